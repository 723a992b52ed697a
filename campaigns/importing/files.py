"""Hands a file to the reader for its format. Each is imported only then, as their libraries load slowly."""

from pathlib import Path

from campaigns import disk
from campaigns.importing.source import Request, Source
from campaigns.importing.text_kinds import Reading, read_text
from campaigns.importing.unread_formats import refuse_if_foreign
from campaigns.library import load
from rules.model import party
from rules.model.messages import Message

_WORKBOOKS = (".xlsx", ".xlsm", ".xls", ".ods")
_ZIP = b"PK\x03\x04"


def read_file(path: Path, request: Request) -> list[Reading]:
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


def _read_campaign(path: Path) -> Source:
    campaign = load(path)
    casts = (each.characters.values() for each in (campaign.encounter, *campaign.encounters.values()))
    people = [*campaign.party.values(), *(each for group in casts for each in group if not each.party)]
    once = {id(each): each for each in people}.values()
    left = Message("Left out: its encounters' actions, hazards, places and timers.")
    return Source(
        disk.shown(path),
        [party.sheet_of(each, "") for each in once],
        list(campaign.templates.values()),
        [left],
    )
