"""Puts what was read into the campaign, and says what became of it."""

from collections.abc import Iterable, Iterator
from itertools import groupby

from campaigns.bestiary import edition_of
from campaigns.importing.source import ImportSource
from campaigns.srd_files import EDITIONS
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


def take_source(step: Step, source: ImportSource, *, as_templates: bool) -> Iterator[Message]:
    """Add a source's characters, templates and spells to the campaign, and yield the report."""
    people = [] if as_templates else source.characters
    models = source.templates + source.characters if as_templates else source.templates
    passages = source.conditions + source.rules
    if people or not (models or source.spells or passages):
        yield from _take_people(step, source.label, people)
    if models:
        yield from take_templates(step, source.label, models)
    if source.spells:
        yield from _take_spells(step, source)
    if passages:
        yield Message(
            "Left out, as only the library keeps conditions and rules: {count}. Use `import --library`.",
            count=len(passages),
        )
    if source.edition and edition_of(step.campaign) not in ("", source.edition):
        yield Message(
            "{file} is of the {edition}, and this campaign plays the other edition.",
            file=source.label,
            edition=EDITIONS[source.edition].title,
        )
    yield from source.remarks


def unused_names(sheets: list[Character], taken: set[str]) -> tuple[list[Character], list[str]]:
    """Return the sheets whose names are free, and the names of the rest. The new names join `taken`."""
    new, repeated = [], []
    for sheet in sheets:
        if fold(sheet.name) in taken:
            repeated.append(sheet.name)
        else:
            new.append(sheet)
            taken.add(fold(sheet.name))
    return new, repeated


def in_use(names: list[str]) -> list[Message]:
    """Return the report's line on those left out because their names are in use, if there are any."""
    return [Message("Left out, as the name is already in use: {who:names}.", who=names)] if names else []


def seat_new(step: Step, sheets: list[Character]) -> tuple[list[Character], list[str]]:
    """Add sheets to the scene, and return those added and the names that were already in use."""
    new, repeated = unused_names(sheets, seating.names_in_use(step))
    seating.check_room(step, len(new))
    with_hp = [sheet if sheet.max_hp else with_new_hp(step, sheet, None, None) for sheet in new]
    for character in seating.seat(step, with_hp):
        step.tell(ADDED, who=[character], sheet=summary(step.pack, character))
    if any(sheet.initiative is not None for sheet in new):
        step.sort_by_initiative()
    return new, repeated


def _take_people(step: Step, label: str, people: list[Character]) -> Iterator[Message]:
    """Add characters to the scene, and yield the report on them."""
    new, repeated = seat_new(step, people)
    yield Message("From {file}, took {count:characters}.", file=label, count=len(new))
    if new:
        yield Message("Characters: {who:everyone}.", who=[sheet.name for sheet in new])
    if players := [sheet.name for sheet in new if sheet.player]:
        yield Message("Of them, players: {who:everyone}.", who=players)
    if any(sheet.initiative is not None for sheet in new):
        yield Message(
            "The order is now by initiative: {who:names}.",
            who=[character.name for character in step.cast.values()],
        )
    yield from (*in_use(repeated), *left_to_the_gm(new))


def take_templates(
    step: Step, label: str, sheets: list[Character], *, replaces: bool = False
) -> Iterator[Message]:
    """Store sheets as templates, and yield the report on them.

    With `replaces`, a stat block whose text has changed takes the place of the template of its name.
    """
    known = {fold(template.name): template for template in step.campaign.templates.values()}
    changed = [
        sheet
        for sheet in sheets
        if replaces and fold(sheet.name) in known and known[fold(sheet.name)].text != sheet.text
    ]
    new, repeated = unused_names([sheet for sheet in sheets if sheet not in changed], set(known))
    yield Message("Templates taken from {file}: {count}.", file=label, count=len(new + changed))
    if new:
        store_new_templates(step, new)
        yield Message("Templates: {names:names}.", names=[sheet.name for sheet in new])
    for sheet in changed:
        store_template(step, sheet)
        yield Message("It takes the place of the template {name}.", name=sheet.name)
    if hurt := [sheet.name for sheet in new if sheet.hp < sheet.max_hp]:
        yield Message("A template has no wounds, so these are at their maximum: {who:names}.", who=hurt)
    yield from (*in_use(repeated), *left_to_the_gm(new + changed))


def _take_spells(step: Step, source: ImportSource) -> Iterator[Message]:
    """Store a source's new spells and yield the report."""
    campaign = step.snapshot()
    spells: dict[str, Spell] = {
        fold(spell.name): spell for spell in (*source.spells, *campaign.spells.values())
    }
    step.open(replace(campaign, spells={spell.id: spell for spell in spells.values()}))
    if count := len(spells) - len(campaign.spells):
        step.tell(SPELLS_IMPORTED, count=count)
    yield spells_taken(source.label, count)


def spells_taken(label: str, count: int) -> Message:
    """Return the report's line on how many spells a file gave."""
    return Message(
        "Spells taken from {file}: {count}.",
        file=label,
        count=count,
    )


def left_to_the_gm(sheets: Iterable[Character]) -> list[Message]:
    """Return a line of the report for each sheet that has parts that the GM must play by hand."""
    return [
        Message(
            "{who}: you play these yourself, wholly or in part: {names:everyone}.",
            who=sheet.name,
            names=sheet.by_hand,
        )
        for sheet in sheets
        if sheet.by_hand
    ]


def _what_copies_share(sheet: Character) -> tuple[object, ...]:
    """Return the parts of a sheet that are equal for numbered copies of one character."""
    return split_number(sheet.name)[0], sheet.hp, sheet.traits, sheet.weapons, sheet.notes


def as_read(campaign: Campaign, sheets: list[Character]) -> Iterator[Message]:
    """Yield a line of the report that sums up each sheet, or each run of copies."""
    for _, run in groupby(sheets, _what_copies_share):
        first, *others = run
        sheet = summary(pack_of(campaign), replace(first, hp_dice="", weapons={}))
        if first.text:  # its numbers are on its block
            sheet = {
                key: value
                for key, value in sheet.items()
                if key in ("hp", "max_hp", "player", "ally", "hidden")
            }
        parts: list[Message | str] = [Message("{sheet:sheet}", sheet=sheet)]
        if first.text and "ac" in first.traits:
            parts.append(f"ac {first.traits['ac']}")
        for name, weapon in first.weapons.items():
            bonus = f" {weapon.bonus:+}" if weapon.bonus else ""
            blows = f" x{weapon.times}" if weapon.times and not first.text else ""
            parts.append(f"{name}{bonus} {weapon.damage}{blows}")
            if weapon.off:
                parts.append(Message("off hand"))
        parts += [name for name, ability in first.abilities.items() if ability.do and not first.text]
        parts += [Message('note "{text}"', text=note) for note in first.notes]
        yield Message(
            "- {who:names}: {parts:everyone}", who=[copy.name for copy in (first, *others)], parts=parts
        )
