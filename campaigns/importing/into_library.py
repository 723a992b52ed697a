"""Imports monsters, spells and rules into the GM's library, which every campaign can draw on."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from filelock import FileLock, Timeout

from campaigns import bestiary, disk, library_files
from campaigns.importing.fifth_edition.block import GAME
from campaigns.importing.fifth_edition.sheets import Converter
from campaigns.importing.files import read_file
from campaigns.importing.into_campaign import in_use, left_to_the_gm, spells_taken, unused_names
from campaigns.importing.library_parts import Share, edition_of_file, shares_of
from campaigns.importing.source import Faults, ImportRequest, ImportSource, check_count
from campaigns.importing.text_kinds import LabelledNotes, Reading
from campaigns.library_files import OWN, Bestiary, save_together
from campaigns.srd_files import EDITIONS
from rules.mechanics.core.cast.templates import store_new_templates
from rules.model.messages import Message, Refusal
from rules.model.records import replace
from rules.model.state import Character, new_campaign
from rules.model.text import fold
from rules.play import carry_out

_PATIENCE_S = 20
_MOST_TOLD_APART = 20  # sheets that each get their own line in the report
_MOST_NAMED_IN_BRIEF = 3


def _only_the_sheets(reading: Reading, request: ImportRequest, *, is_published: bool) -> ImportSource:
    """Return the sheets and spells of a reading, without its scenes. Refuse a text with no stat block.

    A file that `is_published` as one of the SRD's has no scenes or notes of the GM's to miss.
    """
    if isinstance(reading, ImportSource):
        return reading
    if isinstance(reading, LabelledNotes) and reading.notes.nearly and not reading.notes.blocks:
        line, reason = min(reading.notes.nearly.items())
        raise Refusal("{file}, line {line}: {reason}", file=reading.label, line=line, reason=reason)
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
    if not is_published and (reading.notes.scenes or reading.notes.own):
        source.remarks.append(Message("Left out: all but its stat blocks."))
    return source


def read_for_the_library(path: Path, name_column: str = "") -> list[Share]:
    """Return what each part of the library takes from a file."""
    request = ImportRequest(replace(new_campaign(), system=GAME), True, name_column)
    edition = edition_of_file(path)
    sources = [
        _only_the_sheets(reading, request, is_published=bool(edition)) for reading in read_file(path, request)
    ]
    if edition:
        return [Share(edition, source) for source in sources]
    return [share for source in sources for share in shares_of(source)]


def _as_templates(sheets: list[Character]) -> dict[str, Character]:
    """Return sheets as checked templates, by folded name."""
    stored = carry_out(new_campaign(), lambda step: store_new_templates(step, sheets)).campaign.templates
    return {fold(template.name): template for template in stored.values()}


def _taken_from(share: Share, part: Bestiary) -> tuple[Bestiary, list[str]]:
    """Return what a part takes from a share, and the names of the sheets that came twice in it.

    A copy of an edition only fills the gaps in it.
    """
    source, kept = share.source, part if share.is_a_copy else Bestiary()
    sheets, repeated = unused_names(source.templates + source.characters, set())
    check_count(len(part.templates.keys() | {fold(sheet.name) for sheet in sheets}))
    sheets = [sheet for sheet in sheets if fold(sheet.name) not in kept.templates]
    taken = Bestiary(
        templates=_as_templates(sheets) if sheets else {},
        spells={fold(spell.name): spell for spell in source.spells if fold(spell.name) not in kept.spells},
        spell_texts={
            fold(text.name): text for text in source.spell_texts if fold(text.name) not in kept.spell_texts
        },
        conditions={fold(text.name): text for text in source.conditions},
        rules={fold(text.name): text for text in source.rules},
    )
    return taken, repeated


def _laid_over(part: Bestiary, taken: Bestiary) -> Bestiary:
    """Return a part with what it has taken, which replaces anything of the same name."""
    texts = {name: text for name, text in part.spell_texts.items() if name not in taken.spells}
    return replace(
        part,
        templates=part.templates | taken.templates,
        spells=part.spells | taken.spells,
        spell_texts=texts | taken.spell_texts,
        conditions=part.conditions | taken.conditions,
        rules=part.rules | taken.rules,
    )


class _Import:
    """One import into the library, which is all in memory until `save`."""

    def __init__(self, shares: Sequence[Share]) -> None:
        self._editions = list(dict.fromkeys(share.part for share in shares if share.part))
        self._report: list[Message] = []
        self._on_editions: list[Message] = []  # the readers' remarks, which could fill pages
        self._parts = {part: bestiary.readable(part) for part in (OWN, *EDITIONS)}
        self._before = dict(self._parts)
        for part in dict.fromkeys(share.part for share in shares):
            self._check(part)

    def _check(self, part: str) -> None:
        """Refuse to add to the GM's own part if it is damaged. A damaged edition is begun again."""
        try:
            library_files.load(part)
        except Refusal:
            if part == OWN:
                raise
            self._report.append(
                Message(
                    "{file} was damaged, and now holds only what was just read.",
                    file=library_files.path(part),
                )
            )

    def take(self, share: Share) -> None:
        """Put a share into its part, and add to the report."""
        part = self._parts[share.part]
        taken, repeated = _taken_from(share, part)
        self._parts[share.part] = _laid_over(part, taken)
        if share.part == OWN:
            self._report += self._on_own(share, taken, part)
        elif share.is_a_copy:
            self._report.append(_on_a_copy(share, taken))
        self._report += in_use(repeated)
        is_an_edition = share.part or share.differs
        (self._on_editions if is_an_edition else self._report).extend(share.source.remarks)

    def _on_own(self, share: Share, taken: Bestiary, before: Bestiary) -> Iterator[Message]:
        """Yield the report on what the GM's own part took from a share."""
        label = share.source.label
        if not share.differs:
            if taken.templates:
                yield Message("Templates taken from {file}: {count}.", file=label, count=len(taken.templates))
            if taken.spells:
                yield spells_taken(label, len(taken.spells))
        elif names := [entry.name for table in (taken.templates, taken.spells) for entry in table.values()]:
            yield Message("Not as in the SRD, so kept as your own: {who:everyone}.", who=names)
        if count := len(taken.conditions) + len(taken.rules):
            yield Message("Conditions and rules taken from {file}: {count}.", file=label, count=count)
        replaced = [sheet.name for name, sheet in taken.templates.items() if name in before.templates]
        replaced += [spell.name for name, spell in taken.spells.items() if name in before.spells]
        if replaced:
            yield Message(
                "Replaced in the library: {who:names}. Campaigns keep the copies that they took.",
                who=replaced,
            )

    def save(self) -> None:
        """Write the parts that have changed, all of them or none."""
        save_together(
            {
                name: part
                for name, part in self._parts.items()
                if name in self._editions or part != self._before[name]
            }
        )

    def report(self) -> Iterator[Message]:
        """Yield the report: on each share, on what is left to the GM, and on each edition as it now is."""
        own = self._parts[OWN]
        yield from self._report
        new = [
            name
            for name, sheet in own.templates.items()
            if sheet is not self._before[OWN].templates.get(name)
        ]
        yield from _on_what_is_left([own.templates[name] for name in new])
        for edition in self._editions:
            part = self._parts[edition]
            yield Message(
                "The library's {edition} now has monsters: {monsters}; spells: {spells}; "
                "conditions: {conditions}.",
                edition=EDITIONS[edition].title,
                monsters=len(part.templates),
                spells=len(part.spells),
                conditions=len(part.conditions),
            )
            yield from _on_what_is_left(list(part.templates.values()))
            if hiding := [sheet.name for name, sheet in own.templates.items() if name in part.templates]:
                yield Message("Your own come first: {who:names}.", who=hiding)
        yield from _in_brief(self._on_editions)


def _in_brief(remarks: list[Message]) -> Iterator[Message]:
    """Yield the remarks on a whole edition. Lists of monsters are joined by kind, and cut short."""
    listing: dict[tuple[str, str], list[object]] = {}
    for remark in remarks:
        match list(remark.values.items()):
            case [(key, list(names))]:
                listing.setdefault((remark.template, key), []).extend(names)
            case _:
                yield remark
    for (template, key), listed in listing.items():
        # Each edition may have a monster of one name.
        named = [name for index, name in enumerate(listed) if name not in listed[:index]]
        if rest := named[_MOST_NAMED_IN_BRIEF:]:
            named = [*named[:_MOST_NAMED_IN_BRIEF], Message("and {count} more", count=len(rest))]
        yield Message(template, **{key: named})


def _on_a_copy(share: Share, taken: Bestiary) -> Message:
    """Return the report's line on a copy of an edition."""
    count, new = (
        len(share.source.templates) + len(share.source.spells),
        len(taken.templates) + len(taken.spells),
    )
    return Message(
        "{file} has {count} entries of the {edition}, which go with that edition. New there: {new}.",
        file=share.source.label,
        edition=EDITIONS[share.part].title,
        count=count,
        new=new,
    )


def _on_what_is_left(sheets: list[Character]) -> list[Message]:
    """Return the report on the parts that the GM plays by hand: by name for a few sheets, or else a count."""
    lines = left_to_the_gm(sheets)
    if len(sheets) <= _MOST_TOLD_APART or not lines:
        return lines
    return [
        Message(
            "Monsters with parts that you play yourself: {count}. Each such part has a `*` on its sheet.",
            count=len(lines),
        )
    ]


def import_to_library(
    paths: Sequence[Path], *, name_column: str = "", check_cancelled: Callable[[], None] = lambda: None
) -> list[Message]:
    """Import files into the library, all of them or none, and return the report.

    `check_cancelled` is called until the library is written, and may raise to leave it as it was.
    """
    shares: list[Share] = []
    for path in paths:
        check_cancelled()
        shares += read_for_the_library(path, name_column)
    folder = library_files.path().parent
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with FileLock(library_files.path().with_suffix(".lock"), timeout=_PATIENCE_S):
            importing = _Import(shares)
            for share in shares:
                importing.take(share)
            check_cancelled()
            importing.save()
    except Timeout:
        raise Refusal("Another program is holding the library. Try again in a moment.") from None
    except OSError as error:
        raise Refusal(
            "Cannot write the library in {folder}: {cause}. It is as it was.",
            folder=folder,
            cause=disk.cause(error),
        ) from None
    return [
        *importing.report(),
        Message("The library is in {folder}. `add` finds its monsters.", folder=folder),
    ]
