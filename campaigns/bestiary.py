"""The GM's library: monsters and spells for every campaign. It is read only when someone is added."""

from collections.abc import Callable, Mapping
from functools import lru_cache
from pathlib import Path

import msgspec
from msgspec import Struct

from campaigns import disk
from campaigns.access import Access
from campaigns.files import data_folder
from rules.language.references import called
from rules.language.verb import Command
from rules.model.messages import Refusal
from rules.model.records import replace
from rules.model.state import Campaign, Character, Spell
from rules.model.text import fold, unused
from rules.packs.shelf import pack_of
from rules.play import check_campaign, parse_recorded
from rules.views.commands import ADD

_FORMAT = 1


class Bestiary(Struct, frozen=True):
    """The monsters and spells of the library, each by its folded name."""

    format: int = _FORMAT
    templates: dict[str, Character] = {}
    spells: dict[str, Spell] = {}


def path() -> Path:
    """Return the path of the library's file."""
    return data_folder() / "library.json"


def load() -> Bestiary:
    """Return the library, which is read again only if its file has changed."""
    return _read(file := path(), disk.signature(file))


@lru_cache(maxsize=1)
def _read(file: Path, signature: tuple[int, ...]) -> Bestiary:
    """Read the library's file. With no `signature` there is no file, and the library is empty."""
    if not signature:
        return Bestiary()
    with disk.reading(file):
        try:
            bestiary = msgspec.json.decode(disk.read_limited(file), type=Bestiary)
        except msgspec.DecodeError:
            bestiary = Bestiary(format=0)
        if bestiary.format != _FORMAT:
            raise Refusal(
                "It is damaged, or from a later Turnkeeper. Upgrade, or move it away and import again."
            )
    return bestiary


def save(bestiary: Bestiary) -> None:
    """Replace the library's file with this library."""
    file, data = path(), msgspec.json.encode(bestiary)
    disk.check_size(len(data))
    disk.replace(file, data, file.with_suffix(".new"), Access.private(file.parent))


def _in_the_library(name: str) -> Character | None:
    """Return the library's monster with a folded name, if there is one."""
    return load().templates.get(name)


def suits(campaign: Campaign, command: Command | None) -> bool:
    """Return whether an `add` may use a stat block. In other games it may only if it gives no numbers."""
    is_bare = command is not None and command.args.keys() <= {"name", "copies"}
    return is_bare or pack_of(campaign).attack.against == "ac"


def _with_templates(campaign: Campaign, sheets: Mapping[str, Character]) -> Campaign:
    """Return the campaign with these sheets as templates, except where it already has the name."""
    own = {fold(sheet.name) for sheet in (*campaign.templates.values(), *campaign.party.values())}
    templates, ids = dict(campaign.templates), set(map(fold, campaign.templates))
    for sheet in (sheet for name, sheet in sheets.items() if name not in own):
        ids.add(fold(id := unused(sheet.name, ids)))
        templates[id] = replace(sheet, id=id)
    return replace(campaign, templates=templates) if len(templates) > len(campaign.templates) else campaign


def with_all(campaign: Campaign, *, blocks_too: bool) -> Campaign:
    """Return the campaign with the whole library as templates, for finding one as a line is typed."""
    sheets = {name: sheet for name, sheet in load().templates.items() if blocks_too or not sheet.text}
    return _with_templates(campaign, sheets)


def lend(
    campaign: Campaign, command: Command, shelf: Callable[[str], Character | None] = _in_the_library
) -> Campaign:
    """Return the campaign with a copy of each monster that a command adds, so that it plays alone."""
    own = (*campaign.templates.values(), *campaign.party.values())
    wanted = {}
    for inner in command.and_those_inside():
        if inner.verb.term is not ADD.term or inner.args.get("alike") or called(inner.args["name"], own):
            continue
        sheet = shelf(fold(inner.args["name"]))
        if sheet and (suits(campaign, inner) or not sheet.text):
            wanted[fold(sheet.name)] = sheet
    lent = _with_templates(campaign, wanted)
    if lent is not campaign:
        check_campaign(lent, campaign)
    return lent


def lend_for(
    campaign: Campaign, line: str, borrowed: Mapping[str, Character], *, or_from_the_library: bool = False
) -> Campaign:
    """Do as `lend` does for a line of the history, from what was `borrowed` at the time, by folded name."""

    def shelf(name: str) -> Character | None:
        return borrowed.get(name) or (_in_the_library(name) if or_from_the_library else None)

    return lend(campaign, parse_recorded(campaign, line), shelf) if ADD.term.en in line.split() else campaign
