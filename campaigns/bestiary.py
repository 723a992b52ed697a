"""The GM's library: monsters and spells for every campaign. It is read only when someone is added."""

from collections.abc import Mapping
from functools import lru_cache
from pathlib import Path

import msgspec
from msgspec import Struct

from campaigns import disk
from campaigns.access import Access
from campaigns.library import data_folder
from rules.language.references import called
from rules.language.verb import Command
from rules.model.messages import Refusal
from rules.model.records import replace
from rules.model.state import Campaign, Character, Spell
from rules.model.text import fold, unused
from rules.packs.shelf import pack_of
from rules.play import check_campaign, parse
from rules.views.commands import ADD

_FORMAT = 1


class Bestiary(Struct, frozen=True):
    """Both tables are by folded name."""

    format: int = _FORMAT
    templates: dict[str, Character] = {}
    spells: dict[str, Spell] = {}


def path() -> Path:
    return data_folder() / "library.json"


def load() -> Bestiary:
    return _read(file := path(), disk.signature(file))


@lru_cache(maxsize=1)
def _read(file: Path, signature: tuple[int, ...]) -> Bestiary:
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
    file, data = path(), msgspec.json.encode(bestiary)
    disk.check_size(len(data))
    disk.replace(file, data, file.with_suffix(".new"), Access.private(file.parent))


def suits(campaign: Campaign, command: Command | None) -> bool:
    """In another game, a line that gives numbers of its own wants no fifth-edition block."""
    is_bare = command is not None and command.args.keys() <= {"name", "copies"}
    return is_bare or pack_of(campaign).attack.against == "ac"


def _with(campaign: Campaign, sheets: Mapping[str, Character]) -> Campaign:
    """The campaign's own come first."""
    own = {fold(each.name) for each in (*campaign.templates.values(), *campaign.party.values())}
    templates, ids = dict(campaign.templates), set(map(fold, campaign.templates))
    for sheet in (each for key, each in sheets.items() if key not in own):
        ids.add(fold(id := unused(sheet.name, ids)))
        templates[id] = replace(sheet, id=id)
    return replace(campaign, templates=templates) if len(templates) > len(campaign.templates) else campaign


def with_all(campaign: Campaign, *, blocks_too: bool) -> Campaign:
    """For finding one as a line is typed."""
    return _with(
        campaign, {key: each for key, each in load().templates.items() if blocks_too or not each.text}
    )


def lend(campaign: Campaign, command: Command) -> Campaign:
    """With a copy of each that the command would add, so that the file still plays alone."""
    own = (*campaign.templates.values(), *campaign.party.values())
    adding = [
        each
        for each in command.and_those_inside()
        if each.verb.term is ADD.term and not called(each.args["name"], own)
    ]
    found = (
        (each, load().templates.get(fold(each.args["name"]))) for each in adding if not each.args.get("alike")
    )
    wanted = {fold(it.name): it for each, it in found if it and (suits(campaign, each) or not it.text)}
    lent = _with(campaign, wanted)
    if lent is not campaign:
        check_campaign(lent, campaign)
    return lent


def lend_for(campaign: Campaign, line: str) -> Campaign:
    """For a line of the history, which is in English."""
    return lend(campaign, parse(campaign, line)) if ADD.term.en in line.split() else campaign
