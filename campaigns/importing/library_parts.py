"""Decides which part of the library takes what was read from a file: an edition's, or the GM's own."""

from codecs import BOM_UTF8
from hashlib import sha256
from pathlib import Path

from msgspec import Struct

from campaigns import disk, srd_files
from campaigns.importing.source import ImportSource
from campaigns.library_files import OWN
from campaigns.srd_marks import copies_among
from rules.model.records import replace
from rules.model.text import fold


class Share(Struct, frozen=True):
    """What one part of the library takes from a source."""

    part: str
    source: ImportSource
    is_a_copy: bool = False  # of an edition, and perhaps less complete than the files that are downloaded
    differs: bool = False  # from the SRD, of which the rest of its file is a copy


def edition_of_file(path: Path) -> str:
    """Return the edition that a file is one of the downloads of, however its lines end, or else nothing."""
    if not path.is_file():  # a pipe can be read only once
        return ""
    with disk.reading(path):
        data = disk.read_limited(path)
    as_published = data.removeprefix(BOM_UTF8).replace(b"\r\n", b"\n")
    editions = (srd_files.edition_of(sha256(version).hexdigest()) for version in {data, as_published})
    return next(filter(None, editions), "")


def shares_of(source: ImportSource) -> list[Share]:
    """Return a source's shares. Of its monsters, only those that are as in the SRD go to an edition.

    What a file says of its own edition is not enough for them, since a GM may have changed some.
    """
    if source.edition and not (source.templates or source.characters):
        return [Share(source.edition, source)]
    sheets = copies_among({fold(sheet.name): sheet for sheet in source.templates})
    spells = copies_among({fold(spell.name): spell for spell in source.spells})
    shares, rest = [], source
    for edition in dict.fromkeys((*sheets, *spells)):
        its_sheets, its_spells = sheets.get(edition, {}), spells.get(edition, {})
        copy = ImportSource(
            source.label,
            templates=list(its_sheets.values()),
            spells=list(its_spells.values()),
            spell_texts=[text for text in source.spell_texts if fold(text.name) in its_spells],
        )
        shares.append(Share(edition, copy, is_a_copy=True))
        rest = replace(
            rest,
            templates=[sheet for sheet in rest.templates if its_sheets.get(fold(sheet.name)) is not sheet],
            spells=[spell for spell in rest.spells if its_spells.get(fold(spell.name)) is not spell],
            spell_texts=[text for text in rest.spell_texts if fold(text.name) not in its_spells],
        )
    return [*shares, Share(OWN, rest, differs=bool(shares))]
