"""Imports templates and spells into the GM's library, which every campaign can draw on."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from filelock import FileLock, Timeout

from campaigns import bestiary, disk
from campaigns.bestiary import Bestiary
from campaigns.importing.fifth_edition.block import GAME
from campaigns.importing.fifth_edition.sheets import Converter, with_spells
from campaigns.importing.files import read_file
from campaigns.importing.into_campaign import in_use, left_to_the_gm, spells_taken, unused_names
from campaigns.importing.source import Faults, ImportRequest, ImportSource, check_count
from campaigns.importing.text_kinds import LabelledNotes, Reading
from rules.mechanics.core.cast.templates import store_new_templates
from rules.model.messages import Message, Refusal
from rules.model.records import replace
from rules.model.state import new_campaign
from rules.model.text import fold
from rules.play import carry_out

_PATIENCE_S = 20


def _only_the_sheets(reading: Reading, request: ImportRequest) -> ImportSource:
    """Return the sheets and spells of a reading, without its scenes. Refuse a text with no stat block."""
    if isinstance(reading, ImportSource):
        return reading
    if not (isinstance(reading, LabelledNotes) and reading.notes.blocks):
        raise Refusal(
            "{file} has no stat blocks. Scenes and commands go into a campaign.", file=reading.label
        )
    source, converter, faults = ImportSource(reading.label), Converter(request.spells), Faults()
    for item in reading.notes.blocks:
        assert item.block
        with faults.on_line(item.line):
            source.templates.append(converter.sheet(item.block))
    source.remarks += [*faults.leave(if_any_of=source.templates), *converter.remarks(request.pack)]
    if reading.notes.scenes or reading.notes.own:
        source.remarks.append(Message("Left out: all but its stat blocks."))
    return source


def _add_to_library(shelf: Bestiary, source: ImportSource) -> Iterator[Message]:
    """Add a source's sheets and spells to the library in memory, and yield the report."""
    new, repeated = unused_names(source.templates + source.characters, set(shelf.templates))
    check_count(len(shelf.templates) + len(new))
    if new or repeated:
        checked = carry_out(new_campaign(), lambda step: store_new_templates(step, new)).campaign.templates
        shelf.templates.update({fold(template.name): template for template in checked.values()})
        yield Message("Templates taken from {file}: {count}.", file=source.label, count=len(new))
    if source.spells:
        spells = {fold(spell.name): spell for spell in source.spells if fold(spell.name) not in shelf.spells}
        shelf.spells.update(spells)
        yield spells_taken(source.label, len(spells))
    yield from (
        *in_use(repeated),
        *left_to_the_gm(with_spells(sheet, shelf.spells) for sheet in new),
        *source.remarks,
    )


def import_to_library(
    paths: Sequence[Path], *, name_column: str = "", check_cancelled: Callable[[], None] = lambda: None
) -> list[Message]:
    """Import files into the library and save it, and return the report.

    `check_cancelled` is called until the library is written, and may raise to leave it as it was.
    """
    request, file = ImportRequest(replace(new_campaign(), system=GAME), True, name_column), bestiary.path()
    sources = [_only_the_sheets(reading, request) for path in paths for reading in read_file(path, request)]
    sources.sort(key=lambda source: not source.spells)
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(file.with_suffix(".lock"), timeout=_PATIENCE_S):
            earlier = bestiary.load()
            shelf = Bestiary(templates=dict(earlier.templates), spells=dict(earlier.spells))
            report = [line for source in sources for line in _add_to_library(shelf, source)]
            taught = {key: with_spells(sheet, shelf.spells) for key, sheet in shelf.templates.items()}
            check_cancelled()
            bestiary.save(replace(shelf, templates=taught))
    except Timeout:
        raise Refusal("Another program is holding the library. Try again in a moment.") from None
    except OSError as error:
        raise Refusal("Cannot create {file}: {cause}.", file=file, cause=disk.cause(error)) from None
    return [*report, Message("The library is {file}. `add` finds them in every campaign.", file=file)]
