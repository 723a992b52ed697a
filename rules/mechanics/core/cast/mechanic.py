"""Who is in the encounter: adding, changing, keeping and removing characters."""

from collections.abc import Iterable
from typing import Any

from rules.dice.amounts import Amount, Flat
from rules.dice.purposes import PurposeKind
from rules.engine.analysis import SceneAnalysis
from rules.engine.facts import BEARER, Fact
from rules.engine.mechanic import Mechanic, Section
from rules.engine.step import Step
from rules.language.directory import Directory
from rules.language.newcomers import ALIKE, Newcomer
from rules.language.numbers import Copies, Shift
from rules.language.params import ANYONE, CLOCK_PARAM, NAME, flag
from rules.language.references import CLOCK, Reference, called
from rules.language.verb import Context, Key, Param, Verb
from rules.language.words import Words, quote
from rules.mechanics.core.cast.seating import bring_in, check_room, keep, keep_clock, keep_in_party, seat
from rules.mechanics.core.cast.sheets import (
    HIT_POINTS_ROLL,
    NEW_SETTINGS,
    SETTINGS,
    VISIBLE,
    check_maximum,
    with_new_hp,
    with_settings,
)
from rules.mechanics.core.cast.summaries import HIT_POINT_KEYS, beyond, changes, summary
from rules.mechanics.core.damage.wounds import note_hp_change, set_temp
from rules.mechanics.core.menus import CHARACTER_KEY
from rules.model.events import EventKind, Remark, Tone
from rules.model.invalid import Invalid
from rules.model.messages import N_, Lacking, Message, Refusal
from rules.model.party import sheet_of
from rules.model.records import replace
from rules.model.scene import Scene
from rules.model.state import Character, Departure
from rules.model.terms import Term
from rules.model.text import check_name, fold, split_number
from rules.packs.sheet import traits_of

HEAD_COUNT = PurposeKind("copies")

ADDED = EventKind(
    "added",
    N_("Added {who:names}{sheet:any_sheet}."),
    without_numbers=N_("Added {who:names}."),
    brief=N_("{who:names}{sheet:any_sheet}"),
    is_partly_private=True,
    each=True,
)
CHANGED = EventKind("sheet-changed", N_("{who}: {changes:facts}."))
EventKind("changed", N_("{who} is now: {sheet:sheet}."))  # in histories of format 1
REMOVED = EventKind("removed", N_("{who} leaves the encounter."), public=True)
NO_TEMPLATE = Remark(
    "no-template", N_("No template is called {name}, so the sheet is blank. There is {like:any}.")
)
NOBODY_ALIKE = Remark("nobody-alike", N_("There is no other {name} here whose sheet could be copied."))
REVEALED = EventKind("revealed", N_("{who} is revealed."), Tone.NOTICE, public=True)

_LITTLE_MORE = 4


def _names_for_copies(scene: Scene, name: str, copies: int) -> list[str]:
    """Return names for new copies, numbered on from the highest in use, such as `Goblin 3` and `Goblin 4`."""
    everyone = (*scene.cast.values(), *scene.places.values(), *scene.campaign.party.values())
    siblings = [split_number(named.name) for named in everyone]
    siblings = [(group, number) for group, number in siblings if number and fold(group) == fold(name)]
    group, highest = max(siblings, key=lambda sibling: sibling[1] or 0, default=(name, 0))
    return [check_name(f"{group} {(highest or 0) + offset}") for offset in range(1, copies + 1)]


def _remark_on_templates(step: Step, name: str) -> None:
    """Remark on any templates whose names are close to one that matched none.

    A name is close if it is part of the template's, or all of it and a little more, as in `3 goblins`.
    """
    typed, like = fold(name), []
    for template in step.campaign.templates.values():
        saved = fold(template.name)
        if typed in saved or (saved in typed and len(typed) - len(saved) <= _LITTLE_MORE):
            like.append(template.name)
    if like:
        step.remark(NO_TEMPLATE(name=name, like=sorted(like, key=len)[:3]))


def add(
    step: Step,
    name: str,
    copies: Amount | None = None,
    hp: Amount | None = None,
    max_hp: Amount | None = None,
    alike: bool | None = None,
    **settings: Any,
) -> None:
    """Run `add`: bring in a member of the party, or seat a new character or numbered copies.

    A newcomer's sheet is that of the template of their name, or with `alike` that of the last of their group,
    or else blank. `settings` are applied on top.
    """
    holder = called(name, (*step.cast.values(), *step.places.values()))
    member = called(name, step.campaign.party.values())
    if holder and not copies:
        raise Refusal(
            "{name} is already here. `add {name:quoted} x1` adds a numbered copy; `set` changes a sheet.",
            name=holder.name,
        )
    if member and not copies and not any(character.party == member.id for character in step.cast.values()):
        source = member
        member = with_settings(step, source, **settings)
        added = bring_in(step, [with_new_hp(step, member, hp, max_hp) if hp or max_hp else member])
    else:
        group = Directory(step).groups.get(fold(name), [])
        template = called(name, step.campaign.templates.values())
        # A lone `Guard 1` is a numbered group, and `Agent 47` is not.
        is_numbered = len(group) > 1 or any(split_number(character.name)[1] == 1 for character in group)
        if is_numbered and not copies:  # or the newcomer would take over the group's name
            copies = Flat(1)
            if alike is None:
                alike = not template
        count = step.total(copies, HEAD_COUNT(name)) if copies else 1
        check_room(step, count)
        if alike and copies and (last := group[-1] if group else called(name, step.cast.values())):
            sheet = step.rulebook.on_copy(sheet_of(last, last.id))
            template = replace(sheet, name=split_number(last.name)[0] if group else last.name)
        elif alike:
            step.remark(NOBODY_ALIKE(name=name))
        if not (template or holder or hp or max_hp or settings):
            _remark_on_templates(step, name)
        source = template or Character(name=name)
        model = with_settings(step, source, **settings)
        names = _names_for_copies(step, model.name, count) if copies else [model.name]
        added = seat(
            step, [with_new_hp(step, replace(model, name=new_name), hp, max_hp) for new_name in names]
        )
    rolled = (
        {"hp_rolled": [character.max_hp for character in added]}
        if added[0].hp_dice and not added[0].party
        else {}
    )
    whole = summary(step.pack, added[0])
    points = {key: whole[key] for key in HIT_POINT_KEYS if key in whole}
    step.tell(ADDED, who=added, sheet=points | rolled | beyond(whole, summary(step.pack, source)))


def _new_points(step: Step, given: Amount | Shift | None, before: int) -> int:
    """Return hit points after a typed amount or a change such as `+=5`, or `before` if neither was typed."""
    if isinstance(given, Shift):
        return int(step.new_value(given, before))
    return step.total(given, HIT_POINTS_ROLL()) if given else before


def change(
    step: Step,
    who: list[Character],
    hp: Amount | Shift | None = None,
    max_hp: Amount | Shift | None = None,
    temp_hp: Amount | Shift | None = None,
    **settings: Any,
) -> None:
    """Run `set`: change these characters' sheets, and tell what differs.

    Refuse to take away a trait that someone is rolling each turn.
    """
    if isinstance(max_hp, Amount):
        check_maximum(max_hp)
    for before in who:
        most = max(1, _new_points(step, max_hp, before.max_hp))
        now = _new_points(step, hp, before.hp)
        if isinstance(hp, Amount) and not max_hp and now > before.full_hp:
            most = max(most, now)
        after = replace(with_settings(step, before, **settings), max_hp=most)
        after = step.put(replace(after, hp=min(now, after.full_hp)))
        if after.player and not after.party:
            after = keep_in_party(step, after)
        is_revealed = before.hidden and not after.hidden
        was = replace(before, hidden=False) if is_revealed else before
        if after != was:
            told = changes(summary(step.pack, was), summary(step.pack, after))
            step.tell(CHANGED, who=after, changes=[[message.template, message.values] for message in told])
        if (points := _new_points(step, temp_hp, before.temp_hp)) != before.temp_hp and not after.dead:
            after = set_temp(step, after, points)
        if is_revealed:
            step.tell(REVEALED, who=after)
        if after.hp != before.hp:
            note_hp_change(step, before, after)
    try:
        step.rulebook.check_playable(step)
    except Invalid as invalid:
        if not isinstance(invalid.__cause__, Lacking):
            raise
        raise Refusal(
            "{who} is rolling {trait:term} each turn. `stop` the action, or `breathe`, first.",
            **invalid.message.values,
        ) from None


def remove(step: Step, who: list[Character]) -> None:
    """Run `remove`: take characters out of the encounter. The party keeps the sheets of its members."""
    leaving = {character.id: character for character in who}
    for character in who:
        step.tell(REMOVED, who=character)
    step.rulebook.on_removal(step, leaving)
    step.campaign = step.snapshot()  # the party keeps their latest sheets
    step.cast = {id: character for id, character in step.cast.items() if id not in leaving}
    absent = (*step.encounter.absent, *(character.party for character in who if character.party))
    left = [departure for departure in step.encounter.left if departure.was not in leaving]
    # A number is never taken for the start of another, so copies need not be remembered.
    left += [
        Departure(character.id, character.name, character.party)
        for character in who
        if character.party or not character.name[-1].isdigit()
    ]
    step.encounter = replace(
        step.encounter, absent=absent, gone=(*step.encounter.gone, *leaving), left=tuple(left)
    )


def _addable(context: Context) -> Iterable[str]:
    """Return the names that `add` suggests: templates, and members of the party who are not here."""
    scene = context.scene
    here = {character.party for character in scene.cast.values()}
    away = (member for member in scene.campaign.party.values() if member.id not in here)
    return [quote(sheet.name) for sheet in (*scene.campaign.templates.values(), *away)]


class ClockAlone(Reference):
    """The argument of `keep` when it names a clock, and no character."""

    def starts(self, words: Words, context: Context) -> bool:
        """Return whether the line names a clock here. Someone who answers to the name comes first."""
        whole, trial = words.line[words.position :].strip(), Context(context.scene, by_id=context.by_id)
        is_a_clock = self.is_whole_name(whole, trial) or super().starts(words, trial)
        return is_a_clock and not ANYONE.kind.starts(words, trial)


_KEEP_CLOCK = Verb(
    Term("keep", "conservar"),
    N_("Keep a clock for the campaign, from scene to scene."),
    (replace(CLOCK_PARAM, kind=ClockAlone(CLOCK.sort, CLOCK.table, CLOCK.if_none)),),
    keep_clock,
    CHARACTER_KEY,
    "oj",
)
ADD = Verb(
    Term("add", "añadir", "agregar"),
    N_("Add a character, numbered copies, or someone from the party."),
    (
        replace(NAME, kind=Newcomer(), offer=_addable),
        Param(Term("copies", "copias"), Copies(), N_("copies")),
        *NEW_SETTINGS,
        replace(flag(ALIKE, N_("with the sheet of the last of their group")), exact=True, lower_case=True),
    ),
    add,
    Key("add", "a", N_("add")),
)
SET = Verb(
    Term("set", "poner", "cambiar"),
    N_("Change a sheet. `none` takes a trait away."),
    (ANYONE, *SETTINGS),
    change,
    CHARACTER_KEY,
    "sp",
)

VERBS = (
    ADD,
    SET,
    Verb(Term("remove", "quitar"), N_("Take out of the encounter."), (ANYONE,), remove, CHARACTER_KEY, "rq"),
    Verb(
        _KEEP_CLOCK.term,
        N_("Keep an NPC in the party, wounds and all; or a clock in the campaign."),
        (replace(ANYONE, offer=CLOCK.choices),),
        keep,
        CHARACTER_KEY,
        "kc",
        variant=_KEEP_CLOCK,
    ),
)


class CastOfCharacters(Mechanic):
    """The verbs that add, change, keep and remove characters, and the tags for allies and the hidden."""

    section = Section.CHARACTERS
    verbs = VERBS

    def facts(self, analysis: SceneAnalysis, character: Character) -> Iterable[Fact]:
        """Yield the tags for a character who is an ally, or is hidden from the players."""
        if character.ally and not (character.player or character.dead):
            ally = Message("ally")
            yield Fact(
                label=Message("side"), value=ally, tag=ally, weight="info", edit=(SET.term, BEARER, "ally=no")
            )
        if character.hidden:
            hidden = Message("hidden")
            yield Fact(
                label=Message("to players"),
                value=hidden,
                tag=hidden,
                weight="faint",
                edit=(SET.term, BEARER, VISIBLE),
            )

    def report_character(self, analysis: SceneAnalysis, character: Character) -> dict[str, Any]:
        """Return the JSON keys for a character's sheet: traits, immunities, text and the like."""
        return {
            "player": character.player,
            "hidden": character.hidden,
            "traits": traits_of(analysis.pack, character),
            "immune": list(character.immune),
            "text": "\n".join(character.text),
            "by_hand": list(character.by_hand),
            "xp": character.xp,
        }
