"""Bringing characters and templates in from other files, as one step or not at all."""

from collections.abc import Sequence
from pathlib import Path

from msgspec import Struct

from campaigns import disk
from campaigns.game import Game
from campaigns.library import load
from rules.engine.step import Step
from rules.language.references import called
from rules.mechanics import cast
from rules.mechanics.sheets import with_new_hp
from rules.mechanics.templates import store_template
from rules.model import party
from rules.model.messages import Message
from rules.model.state import Character
from rules.model.text import fold


class _Source(Struct):
    path: Path
    characters: list[Character]
    templates: list[Character] = []
    remarks: list[Message] = []


def _read(path: Path) -> _Source:
    if path.suffix.lower() == ".toml":
        campaign = load(path)
        casts = (each.characters.values() for each in (campaign.encounter, *campaign.encounters.values()))
        people = [*campaign.party.values(), *(each for group in casts for each in group if not each.party)]
        once = {id(each): each for each in people}.values()
        left = Message("Left: its encounters' actions, hazards, places and timers.")
        return _Source(
            path, [party.sheet_of(each, "") for each in once], list(campaign.templates.values()), [left]
        )
    from campaigns.roster import read_roster  # its decoder is slow to import

    with disk.reading(path):
        roster = read_roster(disk.read_limited(path))
    remarks = [Message("Traits: {traits:terms}.", traits=roster.traits)] if roster.traits else []
    if roster.ignored:
        remarks.append(
            Message("Left, as they are mostly not numbers: columns {columns:all}.", columns=roster.ignored)
        )
    if roster.footers:
        remarks.append(Message("Left, as it is no character: line {line}.", line=roster.footers[0]))
    if not roster.has_hp:
        remarks.append(Message("There is no `hp` or `pv` column, so everyone has the default hit points."))
    return _Source(path, roster.sheets, [], remarks)


def _take(step: Step, source: _Source) -> list[Message]:
    taken, new, repeated = cast.names_in_use(step), [], []
    for sheet in source.characters:
        if fold(sheet.name) in taken:
            repeated.append(sheet.name)
        else:
            new.append(sheet if sheet.max_hp else with_new_hp(step, sheet, None, None))
            taken.add(fold(sheet.name))
    cast.check_room(step, len(new))
    for each in cast.seat(step, new):
        step.tell(cast.ADDED, who=[each], sheet=cast.summary(step.pack, each))
    templates = []
    for template in source.templates:
        if called(template.name, step.campaign.templates.values()):
            repeated.append(template.name)
        else:
            store_template(step, template)
            templates.append(template.name)
    lines = [Message("From {file}, took {count:characters}.", file=source.path, count=len(new))]
    lines += [Message("Characters: {who:everyone}.", who=[each.name for each in new])] if new else []
    players = [each.name for each in new if each.player]
    lines += [Message("Of them, players: {who:everyone}.", who=players)] if players else []
    lines += [Message("Templates: {names:everyone}.", names=templates)] if templates else []
    lines += (
        [Message("Left, as the name is already in use: {who:everyone}.", who=repeated)] if repeated else []
    )
    return lines + source.remarks


def import_files(game: Game, paths: Sequence[Path]) -> list[Message]:
    """Returns what was taken and what was left."""
    sources = [_read(path) for path in paths]
    lines: list[Message] = []
    game.change(lambda step: lines.extend(line for source in sources for line in _take(step, source)))
    return lines
