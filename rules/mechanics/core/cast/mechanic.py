"""Who is in the encounter: adding, changing, keeping and removing characters."""

from collections.abc import Iterable
from typing import Any

from rules.dice.amounts import Amount
from rules.engine.analysis import SceneAnalysis
from rules.engine.facts import BEARER, Fact
from rules.engine.mechanic import Mechanic, Section
from rules.engine.step import Step
from rules.language.absentees import FROM, ORIGIN, absentees
from rules.language.look_up import ALIKE, BLANK
from rules.language.newcomers import COMPANY, CharacterName, Company, Newcomer, ThePlayers
from rules.language.numbers import Copies, Shift
from rules.language.own_names import NAMED
from rules.language.params import ANYONE, CLOCK_PARAM, NAME, flag, option
from rules.language.references import CLOCK, ClockReference, clocks_elsewhere
from rules.language.verb import Context, Key, Param, Verb
from rules.language.words import Words, quote
from rules.mechanics.core.cast.adding import ADDED, add, add_players, remark_on_telling_numbers
from rules.mechanics.core.cast.seating import keep, keep_clock, keep_in_party, unseat
from rules.mechanics.core.cast.sheets import (
    HIT_POINTS_ROLL,
    NEW_SETTINGS,
    SETTINGS,
    VISIBLE,
    check_maximum,
    with_settings,
)
from rules.mechanics.core.cast.summaries import changes, summary
from rules.mechanics.core.damage.wounds import note_hp_change, set_temp
from rules.mechanics.core.menus import CHARACTER_KEY
from rules.model import terms
from rules.model.events import EventKind, Tone
from rules.model.invalid import Invalid
from rules.model.messages import N_, Lacking, Message, Refusal
from rules.model.records import replace
from rules.model.scene import Scene
from rules.model.state import Character, Clock
from rules.model.terms import Term
from rules.packs.sheet import traits_of

__all__ = ["ADD", "ADDED", "CastOfCharacters", "remove"]

CHANGED = EventKind("sheet-changed", N_("{who}: {changes:facts}."))
EventKind("changed", N_("{who} is now: {sheet:sheet}."))  # in histories of format 1
REMOVED = EventKind("removed", N_("{who} leaves the scene."), public=True)
REVEALED = EventKind("revealed", N_("{who} is revealed."), Tone.NOTICE, public=True)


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
    # Someone who hides once the scene is open has been seen already.
    toggled = [before for before in who if before.hidden != step.cast[before.id].hidden]
    remark_on_telling_numbers(
        step, [before for before in toggled if before.hidden or not step.encounter.opened]
    )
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
    for character in who:
        step.tell(REMOVED, who=character)
    unseat(step, who)


def _addable(context: Context) -> Iterable[str]:
    """Return the names that `add` suggests: templates, and people who are not here."""
    away = (person.sheet for person in absentees(context.scene.campaign))
    return [quote(sheet.name) for sheet in (*context.scene.campaign.templates.values(), *away)]


def _open_clocks(scene: Scene) -> dict[str, Clock]:
    """Return the clocks of every scene. This scene's come first, so a shared name means one here."""
    away = {clock.id: clock for _, clock in clocks_elsewhere(scene) if clock.id not in scene.clocks}
    return scene.clocks | away


class ClockAlone(ClockReference):
    """The argument of `keep` when it names a clock, and no character."""

    def starts(self, words: Words, context: Context) -> bool:
        """Return whether the line names a clock. Someone who answers to the name comes first."""
        whole, trial = words.line[words.position :].strip(), Context(context.scene, by_id=context.by_id)
        is_a_clock = self.is_whole_name(whole, trial) or super().starts(words, trial)
        return is_a_clock and not ANYONE.kind.starts(words, trial)


_KEEP_CLOCK = Verb(
    Term("keep", "conservar"),
    N_("Keep a clock for the campaign, from scene to scene."),
    (replace(CLOCK_PARAM, kind=ClockAlone(CLOCK.sort, _open_clocks, CLOCK.if_none)),),
    keep_clock,
    CHARACTER_KEY,
    "oj",
)
_ADD_WORDS = ("add", "añadir", "agregar")
_ADD_PLAYERS = Verb(
    Term(*_ADD_WORDS),  # a term of its own, since a command with `ADD`'s term is taken to have a name
    N_("Bring the players here."),
    (Param(terms.PLAYERS, ThePlayers(), N_("who"), required=True),),
    add_players,
)
ADD = Verb(
    Term(*_ADD_WORDS),
    N_("Add a character, numbered copies, the players, or someone from the party or another scene."),
    (
        replace(NAME, kind=Newcomer(), offer=_addable),
        Param(Term("copies", "copias"), Copies(), N_("copies")),
        replace(option(NAMED, CharacterName(), N_("their own name")), lower_case=True),
        Param(Term("others", "otros"), Company(), N_("others to add"), bare=False, keyword=COMPANY),
        *NEW_SETTINGS,
        replace(flag(ALIKE, N_("with the sheet of the last of their group")), exact=True, lower_case=True),
        replace(flag(BLANK, N_("someone new, from no template")), exact=True, lower_case=True),
        replace(option(FROM, ORIGIN, N_("the scene that they are in"), keyword="origin"), exact=True),
    ),
    add,
    Key("add", "a", N_("add")),
    variant=_ADD_PLAYERS,
)
SET = Verb(
    Term("set", "poner", "cambiar"),
    N_("Change a sheet. `none` takes a trait away."),
    (ANYONE, *SETTINGS),
    change,
    CHARACTER_KEY,
    "sp",
    owns_numbers=True,
)

VERBS = (
    ADD,
    SET,
    Verb(Term("remove", "quitar"), N_("Take out of the scene."), (ANYONE,), remove, CHARACTER_KEY, "rq"),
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
