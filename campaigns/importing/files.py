"""Hands a file to the reader for its format. Readers whose libraries load slowly are imported only then."""

from pathlib import Path

from campaigns import disk
from campaigns.files import load
from campaigns.importing.source import ImportRequest, ImportSource
from campaigns.importing.text_kinds import Reading, read_text
from campaigns.importing.unread_formats import refuse_if_foreign
from rules.model import party
from rules.model.messages import Message

_WORKBOOKS = (".xlsx", ".xlsm", ".xls", ".ods")
_ZIP = b"PK\x03\x04"


def read_file(path: Path, request: ImportRequest) -> list[Reading]:
    """Return what a file holds: one reading, or one for each chosen sheet of a workbook."""
    suffix = path.suffix.lower()
    if suffix == ".toml":
        return [_read_campaign(path)]
    with disk.reading(path):
        data = disk.read_limited(path)
        refuse_if_foreign(suffix, data)
        if suffix in _WORKBOOKS or data.startswith(_ZIP):
            from campaigns.importing.spreadsheets.workbook import read_workbook

            return [*read_workbook(disk.shown(path), data, request)]
        from campaigns.importing.decoding import decode

        return [read_text(disk.shown(path), decode(data), path, request)]


def _read_campaign(path: Path) -> ImportSource:
    """Return the characters and templates of another campaign's file."""
    campaign = load(path)
    people = list(campaign.party.values())
    for encounter in (campaign.encounter, *campaign.encounters.values()):
        people += [character for character in encounter.characters.values() if not character.party]
    once = {id(person): person for person in people}.values()  # the current encounter came up twice
    left = Message("Left out: its scenes' actions, hazards, places and timers.")
    return ImportSource(
        disk.shown(path),
        [party.sheet_of(person, "") for person in once],
        list(campaign.templates.values()),
        [left],
    )
