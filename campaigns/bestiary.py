"""The GM's library: what each campaign may use of it, and the copies that a campaign takes as it adds."""

from collections.abc import Iterator, Mapping
from functools import lru_cache

from campaigns import disk
from campaigns.library_files import OWN, Bestiary, load, path
from campaigns.srd_files import EDITIONS, OF_2014
from rules.language.references import called
from rules.language.verb import Command
from rules.model.ended import EndedScenes
from rules.model.messages import Message, Refusal
from rules.model.records import replace
from rules.model.state import Campaign, Character, Spell
from rules.model.text import fold, unused
from rules.packs.shelf import pack_of
from rules.packs.spellbook import book_of
from rules.play import check_campaign, parse, parse_recorded
from rules.views.commands import ADD

_SHEET_FROM_ELSEWHERE = ("alike", "blank", "origin")  # the arguments with which `add` wants no template
_SHEET_OF_ITS_OWN = ("player", "hp", "max_hp")  # and those with which it can do without one


def edition_of(campaign: Campaign) -> str:
    """Return the edition that a campaign plays, or an empty string if its game is not fifth edition."""
    if not suits(campaign, None):
        return ""
    if not campaign.pack:
        return campaign.system
    return book_of(pack_of(campaign)) or OF_2014


def _parts_for(edition: str) -> list[str]:
    """Return the parts of the library that a game of this edition draws on, in the order of preference."""
    return list(dict.fromkeys([OWN, edition, *EDITIONS])) if edition else [OWN]


def _read(part: str) -> tuple[Bestiary, Message | None]:
    """Return a part of the library, which is empty if it is damaged, and what is wrong with it."""
    try:
        return load(part), None
    except Refusal as refusal:
        return Bestiary(), refusal.message


def readable(part: str) -> Bestiary:
    """Return a part of the library, or an empty one if it is damaged."""
    return _read(part)[0]


def damage_for(campaign: Campaign) -> list[Message]:
    """Return what is wrong with each damaged part of the library that a campaign draws on."""
    return [problem for _, problem in map(_read, _parts_for(edition_of(campaign))) if problem]


def for_campaign(campaign: Campaign) -> Bestiary:
    """Return what a campaign may use: the GM's own first, then its edition's. Damaged parts are left out.

    Monsters that only the other edition has come last, each with its `edition` set. The same object is
    returned until one of the files changes.
    """
    edition = edition_of(campaign)
    files = [path(part) for part in _parts_for(edition)]
    return _joined(edition, tuple((file, disk.signature(file)) for file in files))


@lru_cache(maxsize=2)
def _joined(edition: str, _files: object) -> Bestiary:
    """Return what a game of an edition may use. `_files` only tells the cache when they have changed."""
    own = readable(OWN)
    srd = readable(edition) if edition else Bestiary()
    templates: dict[str, Character] = {}
    for part in _parts_for(edition):
        for name, sheet in _monsters_of(part):
            if name not in templates:
                is_foreign = part not in (OWN, edition)
                templates[name] = replace(sheet, edition=EDITIONS[part].title) if is_foreign else sheet
    return Bestiary(
        templates=_usable(templates, blocks_too=bool(edition)),
        spells=(srd.spells or old_spells(own, edition)) | own.spells,
        spell_texts={name: text for name, text in srd.spell_texts.items() if name not in own.spells}
        | own.spell_texts,
        conditions=srd.conditions | own.conditions,
        rules=srd.rules | own.rules,
    )


def _usable(sheets: dict[str, Character], *, blocks_too: bool) -> dict[str, Character]:
    """Return all these sheets, or only those that were not made from a stat block."""
    return sheets if blocks_too else {name: sheet for name, sheet in sheets.items() if not sheet.text}


def spell_text(campaign: Campaign, name: str) -> str:
    """Return the short text of a spell in the library, or "" if the campaign can draw on none."""
    spell = for_campaign(campaign).spells.get(fold(name))
    return spell.text if spell else ""


def old_spells(own: Bestiary, edition: str) -> dict[str, Spell]:
    """Return the SRD's spells in a library of format 1. They serve an edition until it has its own."""
    copies = sorted(own.old_copies.items(), key=lambda pair: pair[0] == edition)
    return {name: spell for _, copy in copies for name, spell in copy.spells.items()}


def _monsters_of(part: str) -> Iterator[tuple[str, Character]]:
    """Yield a part's monsters. Of two with one name, the first is better."""
    own = readable(OWN)
    if part == OWN:
        yield from own.templates.items()
    else:
        yield from readable(part).templates.items()
        yield from own.old_copies.get(part, Bestiary()).templates.items()


def _in_the_library(name: str, campaign: Campaign, command: Command) -> Character | None:
    """Return the library's monster with a folded name, if there is one that this `add` may use."""
    return _usable(for_campaign(campaign).templates, blocks_too=suits(campaign, command)).get(name)


def _refuse_if_damage_may_hide(name: str, campaign: Campaign, command: Command) -> None:
    """Refuse an `add` that needs a sheet, if a damaged part comes before any that has the folded name."""
    if any(map(command.args.get, _SHEET_OF_ITS_OWN)):
        return
    for part, problem in map(_read, _parts_for(edition_of(campaign))):
        if name in part.templates:
            return
        if problem:
            raise Refusal(
                "{problem} To add {name} without the library, give `hp=` or say `blank`.",
                problem=problem,
                name=command.args["name"],
            )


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
    return _with_templates(campaign, _usable(for_campaign(campaign).templates, blocks_too=blocks_too))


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
        lent = with_all(campaign, blocks_too=suits(campaign, command))
    return command if command and lent is campaign else parse(lent, line, language, ended)


def check_library_for(campaign: Campaign, command: Command) -> None:
    """Refuse a command that adds someone whose sheet may be in a damaged part of the library."""
    for name, add in _wanted_by(campaign, command):
        _refuse_if_damage_may_hide(name, campaign, add)


def lend(campaign: Campaign, command: Command) -> Campaign:
    """Return the campaign with a copy of each monster that a command adds, so that it plays alone.

    Damaged parts are passed over, so the caller uses `check_library_for` or reports `damage_for`.
    """
    return _lend(campaign, command, {}, from_the_library=True)


def lend_for(
    campaign: Campaign, line: str, borrowed: Mapping[str, Character], *, or_from_the_library: bool = False
) -> Campaign:
    """Do as `lend` does for a line of the history, from what was `borrowed` at the time, by folded name."""
    if ADD.term.en not in line.split():
        return campaign
    command = parse_recorded(campaign, line)
    if or_from_the_library:
        check_library_for(_lend(campaign, command, borrowed, from_the_library=False), command)
    return _lend(campaign, command, borrowed, from_the_library=or_from_the_library)


def _wanted_by(campaign: Campaign, command: Command) -> Iterator[tuple[str, Command]]:
    """Yield the folded name and the `add` for each sheet that a command would take and the campaign lacks."""
    own = (*campaign.templates.values(), *campaign.party.values())
    for inner in command.and_those_inside():
        if inner.verb.term is not ADD.term or called(inner.args["name"], own):
            continue
        if not any(map(inner.args.get, _SHEET_FROM_ELSEWHERE)):
            yield fold(inner.args["name"]), inner


def _lend(
    campaign: Campaign, command: Command, borrowed: Mapping[str, Character], *, from_the_library: bool
) -> Campaign:
    """Return the campaign with the templates that a command lacks, taken first from those `borrowed`."""
    wanted = {}
    for name, add in _wanted_by(campaign, command):
        if sheet := borrowed.get(name) or (from_the_library and _in_the_library(name, campaign, add)):
            wanted[name] = sheet
    lent = _with_templates(campaign, wanted)
    if lent is not campaign:
        check_campaign(lent, campaign)
    return lent
