"""Importing into the GM's library, and not into a campaign."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from filelock import FileLock, Timeout

from campaigns import bestiary, disk
from campaigns.bestiary import Bestiary
from campaigns.importing.fifth_edition.block import GAME
from campaigns.importing.fifth_edition.sheets import Converter, with_spells
from campaigns.importing.files import read_file
from campaigns.importing.into_campaign import in_use, left_to_the_gm, spells_taken, unused_names
from campaigns.importing.source import Faults, Request, Source, check_count
from campaigns.importing.text_kinds import LabelledNotes, Reading
from rules.mechanics.core.cast.templates import store_new_templates
from rules.model.messages import Message, Refusal
from rules.model.records import replace
from rules.model.state import new_campaign
from rules.model.text import fold
from rules.packs.shelf import bundled
from rules.play import carry_out

_PATIENCE_S = 20


def _only_the_sheets(reading: Reading, request: Request) -> Source:
    if isinstance(reading, Source):
        return reading
    if not (isinstance(reading, LabelledNotes) and reading.notes.blocks):
        raise Refusal(
            "{file} has no stat blocks. Scenes and commands go into a campaign.", file=reading.label
        )
    source, converter, faults = Source(reading.label), Converter(request.spells), Faults()
    for each in reading.notes.blocks:
        assert each.block
        with faults.on_line(each.line):
            source.templates.append(converter.sheet(each.block))
    source.remarks += [*faults.leave(if_any_of=source.templates), *converter.remarks(request.pack)]
    if reading.notes.scenes or reading.notes.own:
        source.remarks.append(Message("Left out: all but its stat blocks."))
    return source


def _shelve(shelf: Bestiary, source: Source) -> Iterator[Message]:
    new, repeated = unused_names(source.templates + source.characters, set(shelf.templates))
    check_count(len(shelf.templates) + len(new))
    if new or repeated:
        checked = carry_out(new_campaign(), lambda step: store_new_templates(step, new)).campaign.templates
        shelf.templates.update({fold(each.name): each for each in checked.values()})
        yield Message("Templates taken from {file}: {count}.", file=source.label, count=len(new))
    if source.spells:
        spells = {fold(each.name): each for each in source.spells if fold(each.name) not in shelf.spells}
        shelf.spells.update(spells)
        yield spells_taken(source.label, len(spells))
    yield from (
        *in_use(repeated),
        *left_to_the_gm(with_spells(each, shelf.spells) for each in new),
        *source.remarks,
    )


def import_to_library(paths: Sequence[Path], *, name_column: str = "") -> list[Message]:
    request, file = Request(bundled(GAME), True, name_column), bestiary.path()
    sources = [_only_the_sheets(each, request) for path in paths for each in read_file(path, request)]
    sources.sort(key=lambda each: not each.spells)
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(file.with_suffix(".lock"), timeout=_PATIENCE_S):
            earlier = bestiary.load()
            shelf = Bestiary(templates=dict(earlier.templates), spells=dict(earlier.spells))
            report = [line for each in sources for line in _shelve(shelf, each)]
            taught = {key: with_spells(each, shelf.spells) for key, each in shelf.templates.items()}
            bestiary.save(replace(shelf, templates=taught))
    except Timeout:
        raise Refusal("Another program is holding the library. Try again in a moment.") from None
    except OSError as error:
        raise Refusal("Cannot create {file}: {cause}.", file=file, cause=disk.cause(error)) from None
    return [*report, Message("The library is {file}. `add` finds them in every campaign.", file=file)]
