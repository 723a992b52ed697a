"""Reads and writes the library's parts: a file for the GM's own, and one for each edition of the SRD."""

from collections.abc import Mapping
from functools import lru_cache
from pathlib import Path

import msgspec
from msgspec import Struct

from campaigns import disk
from campaigns.access import Access
from campaigns.files import data_folder
from campaigns.old_spells import sheets_with_book_spells
from campaigns.srd_marks import copies_among
from rules.model.messages import Refusal
from rules.model.records import replace
from rules.model.state import Character, Spell

OWN = ""  # in place of an edition, for the part that holds the GM's own
_FORMAT = 2


class Passage(Struct, frozen=True):
    """A text that can be looked up, kept whole: a spell, a condition or another rule."""

    name: str
    lines: tuple[str, ...]


class Bestiary(Struct, frozen=True):
    """What a part of the library holds, or what a campaign may use of it. Each is by its folded name."""

    format: int = _FORMAT
    templates: dict[str, Character] = {}
    spells: dict[str, Spell] = {}
    spell_texts: dict[str, Passage] = {}  # a spell may have none, and then has only its short `text`
    conditions: dict[str, Passage] = {}
    rules: dict[str, Passage] = {}
    # Only the GM's own part has this, by edition.
    old_copies: dict[str, "Bestiary"] = {}  # what a library of format 1 held of the SRD


def path(edition: str = OWN) -> Path:
    """Return the path of the file that holds an edition, or the GM's own."""
    return data_folder() / (f"library-{edition}.json" if edition else "library.json")


def has_srd(edition: str) -> bool:
    """Return whether the library has a file for an edition. The file is not read."""
    return bool(disk.signature(path(edition)))


def load(edition: str = OWN) -> Bestiary:
    """Return a part of the library, or refuse it as damaged. A file is read again only if it changes."""
    file = path(edition)
    try:
        return _read(file, disk.signature(file))
    except OSError as error:
        raise Refusal("Cannot read {file}: {cause}.", file=file, cause=disk.cause(error)) from None
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError, Refusal):
        if edition:
            raise Refusal(
                "{file}: It is damaged. Run `turnkeeper download {edition}` to mend it.",
                file=file,
                edition=edition,
            ) from None
        raise Refusal(
            "{file}: It is damaged, or from a later Turnkeeper. Upgrade, or move it away and import again.",
            file=file,
        ) from None


@lru_cache(maxsize=3)
def _read(file: Path, signature: tuple[int, ...]) -> Bestiary:
    """Read a part's file. With no `signature` there is no file, and the part is empty."""
    if not signature:
        return Bestiary()
    part = msgspec.json.decode(disk.read_limited(file), type=Bestiary)
    if part.format not in (1, _FORMAT):
        raise msgspec.ValidationError("unknown format")
    return _with_book_spells(_from_format_1(part)) if part.format == 1 else part


def _with_book_spells(part: Bestiary) -> Bestiary:
    """Return a part of format 1, with its casters' spells taken from the book."""
    return replace(
        part,
        format=_FORMAT,
        templates=sheets_with_book_spells(part.templates),
        old_copies={edition: _with_book_spells(copy) for edition, copy in part.old_copies.items()},
    )


def _from_format_1(library: Bestiary) -> Bestiary:
    """Return the GM's own part for a library that kept everything together, with the SRD's set apart."""
    sheets, spells = copies_among(library.templates), copies_among(library.spells)
    copied_sheets = {key for copies in sheets.values() for key in copies}
    copied_spells = {key for copies in spells.values() for key in copies}
    return Bestiary(
        templates={key: sheet for key, sheet in library.templates.items() if key not in copied_sheets},
        spells={key: spell for key, spell in library.spells.items() if key not in copied_spells},
        old_copies={
            edition: Bestiary(templates=sheets.get(edition, {}), spells=spells.get(edition, {}))
            for edition in (*sheets, *spells)
        },
    )


def save(bestiary: Bestiary, edition: str = OWN) -> None:
    """Replace the file of one part of the library."""
    save_together({edition: bestiary})


def save_together(parts: Mapping[str, Bestiary]) -> None:
    """Replace the files of several parts, by edition. If one cannot be written, none is replaced."""
    if not parts:
        return
    (edition, part), *rest = parts.items()
    file, data = path(edition), msgspec.json.encode(part)
    disk.check_size(len(data))
    # The rest are written while this one waits under its scratch name, so all are on disk before any rename.
    disk.replace(
        file,
        data,
        file.with_suffix(".new"),
        Access.private(file.parent),
        last_check=lambda: save_together(dict(rest)),
    )
