"""Puts what was read into the campaign, and says what became of it."""

from collections.abc import Iterator

from campaigns.importing.source import Source
from rules.engine.step import Step
from rules.mechanics.core.cast import seating
from rules.mechanics.core.cast.mechanic import ADDED, summary
from rules.mechanics.core.cast.sheets import with_new_hp
from rules.mechanics.core.cast.templates import store_new_templates
from rules.model.messages import Message
from rules.model.state import Character
from rules.model.text import fold


def take(step: Step, sources: list[Source], *, as_templates: bool) -> Iterator[Message]:
    for source in sources:
        people = [] if as_templates else source.characters
        models = source.templates + source.characters if as_templates else source.templates
        new, repeated = _unused(people, seating.names_in_use(step))
        saved, known = _unused(models, {fold(each.name) for each in step.campaign.templates.values()})
        if people or not models:
            yield Message("From {file}, took {count:characters}.", file=source.label, count=len(new))
        if new:
            yield from _seat(step, new)
        if models:
            yield Message("Templates taken from {file}: {count}.", file=source.label, count=len(saved))
        if saved:
            yield from _save(step, saved)
        if repeated or known:
            yield Message("Left, as the name is already in use: {who:names}.", who=repeated + known)
        yield from source.remarks


def _unused(sheets: list[Character], taken: set[str]) -> tuple[list[Character], list[str]]:
    """The sheets whose names are free, and the names of the rest."""
    new, repeated = [], []
    for sheet in sheets:
        if fold(sheet.name) in taken:
            repeated.append(sheet.name)
        else:
            new.append(sheet)
            taken.add(fold(sheet.name))
    return new, repeated


def _seat(step: Step, new: list[Character]) -> Iterator[Message]:
    seating.check_room(step, len(new))
    for each in seating.seat(
        step, [each if each.max_hp else with_new_hp(step, each, None, None) for each in new]
    ):
        step.tell(ADDED, who=[each], sheet=summary(step.pack, each))
    yield Message("Characters: {who:everyone}.", who=[each.name for each in new])
    if players := [each.name for each in new if each.player]:
        yield Message("Of them, players: {who:everyone}.", who=players)
    if any(each.initiative is not None for each in new):
        step.sort_by_initiative()
        yield Message(
            "The order is now by initiative: {who:names}.", who=[each.name for each in step.cast.values()]
        )


def _save(step: Step, sheets: list[Character]) -> Iterator[Message]:
    store_new_templates(step, sheets)
    yield Message("Templates: {names:names}.", names=[each.name for each in sheets])
    if hurt := [each.name for each in sheets if each.hp < each.max_hp]:
        yield Message("A template has no wounds, so these are at their maximum: {who:names}.", who=hurt)
