"""What `add` does: it brings in someone who exists, or makes someone new or numbered copies."""

from typing import Any

from rules.dice.amounts import Amount, Flat
from rules.dice.purposes import PurposeKind
from rules.engine.step import Step
from rules.language.directory import Directory
from rules.language.references import called
from rules.language.verb import Command
from rules.mechanics.core.cast.fetching import fetch
from rules.mechanics.core.cast.seating import bring_in, check_room, seat
from rules.mechanics.core.cast.sheets import with_new_hp, with_settings
from rules.mechanics.core.cast.summaries import HIT_POINT_KEYS, beyond, summary
from rules.model import whereabouts
from rules.model.events import EventKind, Remark
from rules.model.messages import N_, Refusal, name_taken
from rules.model.party import sheet_of
from rules.model.records import replace
from rules.model.scene import Scene
from rules.model.state import Character, Encounter, Ended
from rules.model.text import check_name, fold, split_number

HEAD_COUNT = PurposeKind("copies")

ADDED = EventKind(
    "added",
    N_("Added {who:names}{sheet:any_sheet}."),
    without_numbers=N_("Added {who:names}."),
    brief=N_("{who:names}{sheet:any_sheet}"),
    is_partly_private=True,
    each=True,
)
NO_TEMPLATE = Remark(
    "no-template", N_("No template is called {name}, so the sheet is blank. There is {like:any}.")
)
NO_SUCH_KIND = Remark("no-such-kind", N_("No template is called {name}, so the sheet is blank."))
NOBODY_ALIKE = Remark("nobody-alike", N_("There is no other {name} here whose sheet could be copied."))
OTHER_EDITION = Remark(
    "other-edition", N_("{name} is from the {edition}, as your library has none for this edition.")
)
NUMBER_TELLS = Remark(
    "number-gives-away",
    N_("The players will see {who:names}, and may guess at those hidden. `rename` gives another name."),
)
ALL_HERE = Remark("all-here", N_("The players are all here already."))

_LITTLE_MORE = 4
_FOR_A_WHOLE_LIST = {"hidden", "visible", "ally"}


def _names_for_copies(scene: Scene, name: str, copies: int) -> list[str]:
    """Return names for new copies, numbered on from the highest in use, such as `Goblin 3` and `Goblin 4`."""
    everyone = (*scene.cast.values(), *scene.places.values(), *scene.campaign.party.values())
    siblings = [split_number(named.name) for named in everyone]
    siblings = [(group, number) for group, number in siblings if number and fold(group) == fold(name)]
    group, highest = max(siblings, key=lambda sibling: sibling[1] or 0, default=(name, 0))
    return [check_name(f"{group} {(highest or 0) + offset}") for offset in range(1, copies + 1)]


def remark_on_telling_numbers(step: Step, changed: list[Character]) -> None:
    """Remark on those in sight whose number is above a hidden copy's, in the groups of the `changed`."""
    groups = {fold(split_number(character.name)[0]) for character in changed}
    if not groups or not any(character.hidden for character in step.cast.values()):
        return
    copies = [
        (number, fold(group), character)
        for character in step.cast.values()
        for group, number in [split_number(character.name)]
        if number and fold(group) in groups
    ]
    with_a_gap, telling = set(), []
    for _number, group, character in sorted(copies, key=lambda copy: copy[0]):
        if character.hidden:
            with_a_gap.add(group)
        elif group in with_a_gap:
            telling.append(character.name)
    if telling:
        step.remark(NUMBER_TELLS(who=telling))


def _remark_on_templates(step: Step, name: str) -> None:
    """Remark on any templates whose names are close to one that matched none.

    A name is close if it is part of the template's, or all of it and a little more, as in `Goblin B`.
    """
    typed, like = fold(name), []
    for template in step.campaign.templates.values():
        saved = fold(template.name)
        if typed in saved or (saved in typed and len(typed) - len(saved) <= _LITTLE_MORE):
            like.append(template.name)
    if like:
        step.remark(NO_TEMPLATE(name=name, like=sorted(like, key=len)[:3]))


def add(step: Step, name: str, company: Command | None = None, **args: Any) -> None:
    """Run `add` for a name, and then for any `company` that is listed after it, with the same flags."""
    shared = {key: value for key, value in args.items() if key not in ("copies", "named", "alike")}
    if company and not shared.keys() <= _FOR_A_WHOLE_LIST:
        raise Refusal("That may be meant for only some of them. Add one kind at a time.")
    if own_name := args.pop("named", ""):
        args.pop("alike", None)  # their template comes first, and else they are like the last anyway
        _add_named(step, name, own_name, **args)
    else:
        _add(step, name, **args)
    if company:
        kind = company.args["name"]
        if fold(kind) in Directory(step).groups and not called(kind, step.campaign.templates.values()):
            shared["alike"] = True
        step.run(replace(company, args=company.args | shared))


def _like_the_last(step: Step, kind: str) -> Character | None:
    """Return a fresh copy of the sheet of a group's last member, or else of whoever here has that name."""
    group = Directory(step).groups.get(fold(kind))
    last = group[-1] if group else called(kind, step.cast.values())
    return step.rulebook.on_copy(sheet_of(last, last.id)) if last else None


def _add_named(
    step: Step,
    kind: str,
    name: str,
    copies: Amount | None = None,
    hp: Amount | None = None,
    max_hp: Amount | None = None,
    blank: bool = False,
    origin: Encounter | Ended | None = None,
    **settings: Any,
) -> None:
    """Seat one of a kind under a name of their own, from its template or else like the last one here."""
    if origin or copies not in (None, Flat(1)):
        raise Refusal("An own name is for one newcomer, as in `add mage named Vesna`.")
    if holder := called(name, (*step.cast.values(), *step.places.values(), *step.campaign.party.values())):
        raise name_taken(holder.name)
    source = None if blank else called(kind, step.campaign.templates.values())
    if not (source or blank):
        source = _like_the_last(step, kind)
    if not (source or blank or hp or max_hp):
        step.remark(NO_SUCH_KIND(name=kind))
    source = source or Character(name=name)
    if source.edition:
        step.remark(OTHER_EDITION(name=source.name, edition=source.edition))
    sheet = replace(with_settings(step, source, **settings), name=name)
    _tell_added(step, seat(step, [with_new_hp(step, sheet, hp, max_hp)]), source, is_new=True)


def _add(
    step: Step,
    name: str,
    copies: Amount | None = None,
    hp: Amount | None = None,
    max_hp: Amount | None = None,
    alike: bool | None = None,
    blank: bool = False,
    origin: Encounter | Ended | None = None,
    **settings: Any,
) -> None:
    """Bring someone in from the party or from an `origin`, or seat someone new or numbered copies.

    A newcomer's sheet is that of the template of their name, or with `alike` that of the last of their group,
    or else blank. `settings` are applied on top.
    """
    holder = called(name, (*step.cast.values(), *step.places.values()))
    member = None if copies else called(name, step.campaign.party.values())
    if holder and not copies:
        raise Refusal(
            "{name} is already here. `add {name:quoted} x1` adds a numbered copy; `set` changes a sheet.",
            name=holder.name,
        )
    if origin and (copies or alike or blank):
        raise Refusal("`from` brings in one person as they are, as in `add Vorn from=Gate`.")
    if member and blank:
        raise name_taken(member.name)
    if source := fetch(step, name, origin) if origin else member and replace(member, party=member.id):
        sheet = with_settings(step, source, **settings)
        added = _bring(step, with_new_hp(step, sheet, hp, max_hp) if hp or max_hp else sheet)
    else:
        group = Directory(step).groups.get(fold(name), [])
        template = None if blank else called(name, step.campaign.templates.values())
        # A lone `Guard 1` is a numbered group, and `Agent 47` is not.
        is_numbered = len(group) > 1 or any(split_number(character.name)[1] == 1 for character in group)
        if is_numbered and not copies:  # or the newcomer would take over the group's name
            copies = Flat(1)
            if alike is None:
                alike = not (template or blank)
        count = step.total(copies, HEAD_COUNT(name)) if copies else 1
        check_room(step, count)
        if alike and copies and (last := _like_the_last(step, name)):
            template = replace(last, name=split_number(last.name)[0]) if group else last
        elif alike:
            step.remark(NOBODY_ALIKE(name=name))
        if not (template or holder or hp or max_hp or settings or blank):
            _remark_on_templates(step, name)
        source = template or Character(name=name)
        if source.edition:
            step.remark(OTHER_EDITION(name=source.name, edition=source.edition))
        model = with_settings(step, source, **settings)
        names = _names_for_copies(step, model.name, count) if copies else [model.name]
        added = seat(
            step, [with_new_hp(step, replace(model, name=new_name), hp, max_hp) for new_name in names]
        )
    _tell_added(step, added, source, is_new=not origin)


def _tell_added(step: Step, added: list[Character], source: Character, *, is_new: bool) -> None:
    """Tell who was added, with their hit points and whatever they have beyond the sheet of `source`."""
    rolled = (
        {"hp_rolled": [character.max_hp for character in added]}
        if added[0].hp_dice and is_new and not added[0].party
        else {}
    )
    whole = summary(step.pack, added[0])
    points = {key: whole[key] for key in HIT_POINT_KEYS if key in whole}
    step.tell(ADDED, who=added, sheet=points | rolled | beyond(whole, summary(step.pack, source)))
    remark_on_telling_numbers(step, [character for character in added if not character.hidden])


def _bring(step: Step, sheet: Character) -> list[Character]:
    """Seat someone who exists already, in the party or not, and return them in a list."""
    if sheet.party:
        return bring_in(step, [sheet])
    seated = seat(step, [sheet])
    step.rulebook.on_arrival(step, [character.id for character in seated])
    return seated


def add_players(step: Step, players: bool) -> None:
    """Run `add players`: bring in each living player who is not here."""
    living = whereabouts.living_players(step.campaign)
    if not living:
        raise Refusal("There are no players yet. Add one as in `add Ana player`.")
    here = {character.party for character in step.cast.values()}
    if away := [member for member in living if member.id not in here]:
        step.tell(ADDED, who=bring_in(step, away), sheet={})
    else:
        step.remark(ALL_HERE())
