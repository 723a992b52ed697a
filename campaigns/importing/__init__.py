"""Brings characters, templates and scenes in from other files, as one step or not at all.

`files` and `text_kinds` tell what a file is. A reader in `spreadsheets`, `notes` or `fifth_edition` turns it
into values and changes nothing. Then `take_in` puts those into a campaign, or `into_library` into the
library.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from campaigns import bestiary, disk, library_files
from campaigns.batch import Batch
from campaigns.game import Game
from campaigns.importing.files import read_file
from campaigns.importing.into_campaign import take_source
from campaigns.importing.notes.ledger import Origin
from campaigns.importing.notes.scenes import Preparing
from campaigns.importing.source import Faults, ImportRequest, ImportSource
from campaigns.importing.text_kinds import Commands, LabelledNotes, Reading
from campaigns.notes_files import as_remembered, remember_in
from rules.model.messages import Message, Refusal
from rules.model.state import Campaign
from rules.model.text import fold

__all__ = ["import_files"]


def request_for(campaign: Campaign, *, templates: bool = False, name_column: str = "") -> ImportRequest:
    """Return what a reader needs to know of a campaign and the library, with the GM's options."""
    library = bestiary.for_campaign(campaign)
    spells = library.spells | {fold(spell.name): spell for spell in campaign.spells.values()}
    # Notes that name a monster which the game cannot use say so.
    own = bestiary.readable(library_files.OWN).templates
    sheets = (*(own | library.templates).values(), *campaign.templates.values())
    return ImportRequest(campaign, templates, name_column, spells, {fold(e.name): e.name for e in sheets})


def import_files(
    game: Game, paths: Sequence[Path], *, templates: bool = False, name_column: str = ""
) -> list[Message]:
    """Import files into a game as one step, and return the report of what was taken and what was left.

    With `templates`, everyone becomes a template and nobody joins the encounter.
    """
    request = request_for(game.campaign, templates=templates, name_column=name_column)
    readings = [(path, reading) for path in paths for reading in read_file(path, request)]
    report: list[Message] = []
    with game.batch() as batch:
        for path, reading in readings:
            shown_as, problems = (
                _remember(batch, game, path) if isinstance(reading, LabelledNotes) else ("", [])
            )
            with _naming_the_file(path, reading):
                origin = Origin(path, game.path.parent, game.past_steps, shown_as)
                report += [*take_in(batch, reading, request, origin), *problems]
    return report


def _remember(batch: Batch, game: Game, path: Path) -> tuple[str, list[Message]]:
    """Have the campaign remember a file of notes. Return its name in the reader, or else why it has none."""
    try:
        batch.change(lambda step: remember_in(step, game.path, path))
    except Refusal as refusal:
        return "", [Message("`N` cannot show it. {problem}", problem=refusal.message)]
    return disk.shown(as_remembered(game.path, path)), []


@contextmanager
def _naming_the_file(path: Path, reading: Reading) -> Iterator[None]:
    """Put the file's name on any refusal of its notes or commands."""
    if isinstance(reading, ImportSource):
        yield
    else:
        with disk.reading(path):
            yield


def take_in(
    batch: Batch, reading: Reading, request: ImportRequest, origin: Origin | None = None
) -> list[Message]:
    """Put what was read into the batch, and return the report. With no `origin`, it was pasted."""
    report: list[Message] = []
    if isinstance(reading, ImportSource):
        batch.change(lambda step: report.extend(take_source(step, reading, as_templates=request.templates)))
    elif isinstance(reading, LabelledNotes):
        preparing = Preparing(batch, reading.label, reading.notes, request, origin)
        preparing.run()
        report = preparing.report
    else:
        report = _run_commands(batch, reading)
    if isinstance(reading, LabelledNotes) or bestiary.suits(request.campaign, None):
        report += [
            Message("Nothing was taken from this part of the library. {problem}", problem=problem)
            for problem in bestiary.damage_for(request.campaign)
        ]
    return report


def _run_commands(batch: Batch, commands: Commands) -> list[Message]:
    """Run each line in the batch, and return its notices. All the faulty lines are refused together."""
    faults, report = Faults(), []
    for number, line in commands.lines:
        with faults.on_line(number):
            report += [event.message for event in batch.command(batch.parse(line)) if event.kind.tone]
    faults.refuse_any()
    return report
