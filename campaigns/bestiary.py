"""The GM's library: monsters and spells for every campaign. It is read only when someone is added."""

from collections.abc import Mapping
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

import msgspec
from msgspec import Struct

from campaigns import disk
from campaigns.access import Access
from campaigns.files import data_folder
from rules.language.references import called
from rules.language.verb import Command
from rules.model.ended import EndedScenes
from rules.model.messages import Refusal
from rules.model.records import replace
from rules.model.state import Campaign, Character, Spell
from rules.model.text import fold, unused
from rules.packs.shelf import pack_of
from rules.play import check_campaign, parse, parse_recorded
from rules.views.commands import ADD

EDITIONS = {"srd51": "SRD 5.1", "srd52": "SRD 5.2.1"}  # each one's title, by the name of its pack
OWN = ""  # in place of an edition, for the part that holds the GM's own
_FORMAT = 1
_SHEET_FROM_ELSEWHERE = ("alike", "blank", "origin")  # the arguments with which `add` wants no template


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


def path(edition: str = OWN) -> Path:
    """Return the path of the file that holds an edition, or the GM's own."""
    return data_folder() / (f"library-{edition}.json" if edition else "library.json")


def has_srd(edition: str) -> bool:
    """Return whether the library has a file for an edition. The file is not read."""
    return bool(disk.signature(path(edition)))


def edition_of(campaign: Campaign) -> str:
    """Return the edition that a campaign plays, or an empty string if its game is not fifth edition."""
    if not suits(campaign, None):
        return ""
    name = fold(pack_of(campaign).extends) if campaign.pack else campaign.system
    return name if name in EDITIONS else "srd51"  # which a pack that extends nothing is a copy of


def load(edition: str = OWN) -> Bestiary:
    """Return a part of the library, which is read again only if its file has changed."""
    return _read(file := path(edition), disk.signature(file))


def for_campaign(campaign: Campaign) -> Bestiary:
    """Return what a campaign may use: the GM's own first, then its edition's. Damaged parts are left out.

    The same object is returned until one of the files changes.
    """
    edition = edition_of(campaign)
    return _joined(edition, tuple((path(part), disk.signature(path(part))) for part in (OWN, edition)))


@lru_cache(maxsize=2)
def _joined(edition: str, _files: object) -> Bestiary:
    """Return the GM's own laid over an edition. `_files` only tells the cache when they have changed."""
    joined = Bestiary()
    for name in dict.fromkeys((edition, OWN)):
        with suppress(Refusal):  # `add` says what is wrong with it
            part = load(name)
            joined.templates.update(
                {key: sheet for key, sheet in part.templates.items() if edition or not sheet.text}
            )
            joined.spells.update(part.spells)
            joined.spell_texts.update(part.spell_texts)
            joined.conditions.update(part.conditions)
            joined.rules.update(part.rules)
    return joined


@lru_cache(maxsize=3)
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


def save(bestiary: Bestiary, edition: str = OWN) -> None:
    """Replace the file of a part of the library."""
    file, data = path(edition), msgspec.json.encode(bestiary)
    disk.check_size(len(data))
    disk.replace(file, data, file.with_suffix(".new"), Access.private(file.parent))


def _in_the_library(name: str, campaign: Campaign, command: Command) -> Character | None:
    """Return the library's monster with a folded name, if there is one that this `add` may use."""
    sheet = load().templates.get(name)
    return sheet if sheet and (suits(campaign, command) or not sheet.text) else None


def suits(campaign: Campaign, command: Command | None) -> bool:
    """Return whether an `add` may use a stat block: only in a fifth-edition game, and never for a player."""
    return pack_of(campaign).attack.against == "ac" and not (command and command.args.get("player"))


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


def parse_with_library(
    campaign: Campaign, line: str, language: str, ended: EndedScenes | None = None
) -> Command:
    """Read a line with the library among the templates, as the screen reads one that adds someone."""
    try:
        command = parse(campaign, line, language, ended)
    except Refusal:
        command = None
    lent = campaign
    if not command or any(inner.verb.term is ADD.term for inner in command.and_those_inside()):
        with suppress(Refusal):  # `lend` says what is wrong with the library, if it is needed
            lent = with_all(campaign, blocks_too=suits(campaign, command))
    return command if command and lent is campaign else parse(lent, line, language, ended)


def lend(campaign: Campaign, command: Command) -> Campaign:
    """Return the campaign with a copy of each monster that a command adds, so that it plays alone."""
    return _lend(campaign, command, {}, from_the_library=True)


def lend_for(
    campaign: Campaign, line: str, borrowed: Mapping[str, Character], *, or_from_the_library: bool = False
) -> Campaign:
    """Do as `lend` does for a line of the history, from what was `borrowed` at the time, by folded name."""
    if ADD.term.en not in line.split():
        return campaign
    return _lend(campaign, parse_recorded(campaign, line), borrowed, from_the_library=or_from_the_library)


def _lend(
    campaign: Campaign, command: Command, borrowed: Mapping[str, Character], *, from_the_library: bool
) -> Campaign:
    """Return the campaign with the templates that a command lacks, taken first from those `borrowed`."""
    own = (*campaign.templates.values(), *campaign.party.values())
    wanted = {}
    for inner in command.and_those_inside():
        if inner.verb.term is not ADD.term or called(inner.args["name"], own):
            continue
        if any(map(inner.args.get, _SHEET_FROM_ELSEWHERE)):
            continue
        name = fold(inner.args["name"])
        if sheet := borrowed.get(name) or (from_the_library and _in_the_library(name, campaign, inner)):
            wanted[name] = sheet
    lent = _with_templates(campaign, wanted)
    if lent is not campaign:
        check_campaign(lent, campaign)
    return lent
