"""Puts what was read into the campaign, and says what became of it."""

from collections.abc import Iterable, Iterator
from itertools import groupby

from campaigns.importing.fifth_edition.sheets import with_spells
from campaigns.importing.source import Source
from rules.engine.step import Step
from rules.mechanics.core.cast import seating
from rules.mechanics.core.cast.mechanic import ADDED
from rules.mechanics.core.cast.sheets import with_new_hp
from rules.mechanics.core.cast.summaries import summary
from rules.mechanics.core.cast.templates import store_new_templates, store_template
from rules.model.messages import Message
from rules.model.records import replace
from rules.model.state import Campaign, Character, Spell
from rules.model.text import fold, split_number
from rules.packs.shelf import pack_of
from rules.views.log import SPELLS_IMPORTED


def take(step: Step, source: Source, *, as_templates: bool) -> Iterator[Message]:
    people = [] if as_templates else source.characters
    models = source.templates + source.characters if as_templates else source.templates
    if people or not (models or source.spells):
        yield from _take_people(step, source.label, people)
    if models:
        yield from take_templates(step, source.label, models)
    if source.spells:
        yield from _take_spells(step, source)
    yield from source.remarks


def unused_names(sheets: list[Character], taken: set[str]) -> tuple[list[Character], list[str]]:
    """The sheets whose names are free, and the names of the rest."""
    new, repeated = [], []
    for sheet in sheets:
        if fold(sheet.name) in taken:
            repeated.append(sheet.name)
        else:
            new.append(sheet)
            taken.add(fold(sheet.name))
    return new, repeated


def in_use(names: list[str]) -> list[Message]:
    return [Message("Left out, as the name is already in use: {who:names}.", who=names)] if names else []


def seat_new(step: Step, sheets: list[Character]) -> tuple[list[Character], list[str]]:
    new, repeated = unused_names(sheets, seating.names_in_use(step))
    seating.check_room(step, len(new))
    for each in seating.seat(
        step, [each if each.max_hp else with_new_hp(step, each, None, None) for each in new]
    ):
        step.tell(ADDED, who=[each], sheet=summary(step.pack, each))
    if any(each.initiative is not None for each in new):
        step.sort_by_initiative()
    return new, repeated


def _take_people(step: Step, label: str, people: list[Character]) -> Iterator[Message]:
    new, repeated = seat_new(step, people)
    yield Message("From {file}, took {count:characters}.", file=label, count=len(new))
    if new:
        yield Message("Characters: {who:everyone}.", who=[each.name for each in new])
    if players := [each.name for each in new if each.player]:
        yield Message("Of them, players: {who:everyone}.", who=players)
    if any(each.initiative is not None for each in new):
        yield Message(
            "The order is now by initiative: {who:names}.", who=[each.name for each in step.cast.values()]
        )
    yield from (*in_use(repeated), *left_to_the_gm(new))


def take_templates(
    step: Step, label: str, sheets: list[Character], *, replaces: bool = False
) -> Iterator[Message]:
    """If it `replaces`, a stat block whose text has changed takes the place of the old one."""
    known = {fold(each.name): each for each in step.campaign.templates.values()}
    changed = [
        it for it in sheets if replaces and fold(it.name) in known and known[fold(it.name)].text != it.text
    ]
    new, repeated = unused_names([each for each in sheets if each not in changed], set(known))
    yield Message("Templates taken from {file}: {count}.", file=label, count=len(new + changed))
    if new:
        store_new_templates(step, new)
        yield Message("Templates: {names:names}.", names=[each.name for each in new])
    for each in changed:
        store_template(step, each)
        yield Message("It takes the place of the template {name}.", name=each.name)
    if hurt := [each.name for each in new if each.hp < each.max_hp]:
        yield Message("A template has no wounds, so these are at their maximum: {who:names}.", who=hurt)
    yield from (*in_use(repeated), *left_to_the_gm(new + changed))


def _take_spells(step: Step, source: Source) -> Iterator[Message]:
    campaign = step.snapshot()
    spells: dict[str, Spell] = {fold(each.name): each for each in (*source.spells, *campaign.spells.values())}

    def taught(sheets: dict[str, Character]) -> dict[str, Character]:
        return {id: with_spells(each, spells) for id, each in sheets.items()}

    step.open(
        replace(
            campaign,
            spells={each.id: each for each in spells.values()},
            templates=taught(campaign.templates),
            party=taught(campaign.party),
            encounters={
                id: replace(it, characters=taught(it.characters)) for id, it in campaign.encounters.items()
            },
        )
    )
    if count := len(spells) - len(campaign.spells):
        step.tell(SPELLS_IMPORTED, count=count)
    yield spells_taken(source.label, count)


def spells_taken(label: str, count: int) -> Message:
    return Message(
        "Spells taken from {file}: {count}. Casters get a command for those that hurt or heal.",
        file=label,
        count=count,
    )


def left_to_the_gm(sheets: Iterable[Character]) -> list[Message]:
    return [
        Message(
            "{who}: you play these yourself, wholly or in part: {names:everyone}.",
            who=each.name,
            names=each.by_hand,
        )
        for each in sheets
        if each.by_hand
    ]


def as_read(campaign: Campaign, sheets: list[Character]) -> Iterator[Message]:
    """A line for each, or for each run of copies."""
    for _, run in groupby(
        sheets, lambda it: (split_number(it.name)[0], it.hp, it.traits, it.weapons, it.notes)
    ):
        first, *others = run
        sheet = summary(pack_of(campaign), replace(first, hp_dice=""))
        if first.text:  # its numbers are on its block
            sheet = {
                key: each
                for key, each in sheet.items()
                if key in ("hp", "max_hp", "player", "ally", "hidden")
            }
        parts: list[Message | str] = [Message("{sheet:sheet}", sheet=sheet)]
        parts += [f"ac {first.traits['ac']}"] if first.text and "ac" in first.traits else []
        parts += [
            f"{name} {f'{it.bonus:+} ' if it.bonus else ''}{it.damage}" for name, it in first.weapons.items()
        ]
        parts += [Message('note "{text}"', text=each) for each in first.notes]
        yield Message(
            "- {who:names}: {parts:everyone}", who=[each.name for each in (first, *others)], parts=parts
        )
