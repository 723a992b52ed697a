"""Bringing characters, templates and scenes in from other files, as one step or not at all."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from campaigns import bestiary, disk
from campaigns.batch import Batch
from campaigns.game import Game
from campaigns.importing.files import read_file
from campaigns.importing.into_campaign import take
from campaigns.importing.notes.ledger import Origin
from campaigns.importing.notes.scenes import Preparing
from campaigns.importing.source import Faults, Request, Source
from campaigns.importing.text_kinds import Commands, LabelledNotes, Reading
from rules.model.messages import Message
from rules.model.state import Campaign
from rules.model.text import fold
from rules.packs.shelf import pack_of

__all__ = ["import_files"]


def request_for(campaign: Campaign, *, templates: bool = False, name_column: str = "") -> Request:
    library = bestiary.load()
    spells = library.spells | {fold(each.name): each for each in campaign.spells.values()}
    sheets = (*library.templates.values(), *campaign.templates.values())
    return Request(pack_of(campaign), templates, name_column, spells, {fold(e.name): e.name for e in sheets})


def import_files(
    game: Game, paths: Sequence[Path], *, templates: bool = False, name_column: str = ""
) -> list[Message]:
    """Returns what was taken and what was left. With `templates`, nobody joins the encounter."""
    request = request_for(game.campaign, templates=templates, name_column=name_column)
    readings = [(path, each) for path in paths for each in read_file(path, request)]
    readings.sort(key=lambda each: isinstance(each[1], Source) and bool(each[1].spells))
    report: list[Message] = []
    with game.batch() as batch:
        for path, reading in readings:
            with _naming(path, reading):
                report += take_in(batch, reading, request, Origin(path, game.path.parent, game.past_steps))
    return report


@contextmanager
def _naming(path: Path, reading: Reading) -> Iterator[None]:
    if isinstance(reading, Source):
        yield
    else:
        with disk.reading(path):
            yield


def take_in(batch: Batch, reading: Reading, request: Request, origin: Origin | None = None) -> list[Message]:
    """Put what was read into the batch, and return the report. With no `origin`, it was pasted."""
    report: list[Message] = []
    if isinstance(reading, Source):
        batch.change(lambda step: report.extend(take(step, reading, as_templates=request.templates)))
    elif isinstance(reading, LabelledNotes):
        preparing = Preparing(batch, reading.label, reading.notes, request, origin)
        preparing.run()
        report = preparing.report
    else:
        report = _run(batch, reading)
    return report


def _run(batch: Batch, commands: Commands) -> list[Message]:
    faults, report = Faults(), []
    for number, line in commands.lines:
        with faults.on_line(number):
            report += [each.message for each in batch.command(batch.parse(line)) if each.kind.tone]
    faults.refuse_any()
    return report
