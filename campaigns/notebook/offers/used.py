"""Which offers have been used. The campaign remembers each by a key that outlasts edits to the notes.

A key has four digests: of the offer's words, its file, its section's heading and its line. If the file is
renamed, or the heading or the line is reworded, the other three still tell which offer it was.
"""

import re
from collections import Counter
from collections.abc import Sequence
from hashlib import blake2s
from typing import NamedTuple

from campaigns.notebook.offers.offer import NotesOffer
from campaigns.notebook.offers.surroundings import Surroundings
from campaigns.notebook.text import Section
from rules.model.records import replace
from rules.model.state import Campaign
from rules.views.commands import ADD, CROSS_OFF

_ADDING = re.compile(rf"^(?:in \w+ (?:\w+ )?)?{ADD.term.en} ", re.MULTILINE)


def is_used(campaign: Campaign, offer: NotesOffer) -> bool:
    """Return whether an offer that `offers_in` gave has been carried out."""
    return offer.key in campaign.used


def adds_someone(offer: NotesOffer) -> bool:
    """Return whether an offer puts anyone in the scene, now or by a timer."""
    return bool(_ADDING.search(offer.command or ""))


def ticking(offer: NotesOffer) -> str:
    """Return the command that records an offer as used."""
    return f"{CROSS_OFF.term.en} {offer.key}"


def _digest(size: int, *parts: object) -> str:
    """Return a hash of some values, of so many bytes. How they are spaced does not count."""
    text = "\n".join(" ".join(str(part).split()) for part in parts)
    return blake2s(text.encode(errors="replace"), digest_size=size).hexdigest()


class _Key(NamedTuple):
    """The digests by which an offer is known."""

    words: str
    file: str
    heading: str
    line: str

    def __str__(self) -> str:
        """Return the key as the campaign keeps it."""
        return "-".join(self)


def _used_by_words(surroundings: Surroundings) -> dict[str, list[_Key]]:
    """Return the keys that have been used, under the first of their digests."""
    keys: dict[str, list[_Key]] = {}
    for key in surroundings.campaign.used:
        if len(digests := key.split("-")) == len(_Key._fields):
            keys.setdefault(digests[0], []).append(_Key(*digests))
    return keys


def _files(surroundings: Surroundings) -> set[str]:
    """Return the digests of the names of all the files of notes."""
    return {_digest(3, file) for file in {section.file for section in surroundings.sections}}


def _title(section: Section) -> str:
    """Return a section's heading, or "" if it has none and so goes by its file's name."""
    return section.title if section.level else ""


def _headings(surroundings: Surroundings, file: str) -> tuple[dict[tuple[int, str], str], set[str]]:
    """Return a file's headings as digests: by line and title, and as a set. Namesakes differ by order."""
    seen, digests = Counter[str](), {}
    for section in surroundings.sections_of(file):
        title = _title(section)
        digests[section.line, section.title] = _digest(3, title, seen[title])
        seen[title] += 1
    return digests, set(digests.values())


def _has_become(old: _Key, new: _Key, headings: set[str], surroundings: Surroundings) -> bool:
    """Return whether one edit makes an old key a new one. `headings` are those of the new one's file."""
    if old.file != new.file:
        return old._replace(file=new.file) == new and old.file not in surroundings.cached(_files)
    return old.heading == new.heading or (old.line == new.line and old.heading not in headings)


def with_keys(offers: Sequence[NotesOffer], section: Section, surroundings: Surroundings) -> list[NotesOffer]:
    """Return a section's offers with their keys. One that was used before an edit keeps its key."""
    by_place, headings = surroundings.cached(_headings, section.file)
    heading = by_place.get((section.line, section.title)) or _digest(3, _title(section), 0)
    lines = {number: _digest(3, text) for number, text in enumerate(section.source.split("\n"), section.line)}
    file, seen, fresh = _digest(3, section.file), Counter[tuple[str, str]](), []
    for offer in offers:
        words, line = _digest(5, offer.kind, offer.text), lines.get(offer.line, "")
        fresh.append(_Key(words, file, heading, _digest(3, line, seen[words, line])))
        seen[words, line] += 1

    taken = set(fresh)
    used = surroundings.cached(_used_by_words)
    keyed = []
    for offer, key in zip(offers, fresh, strict=True):
        earlier = used.get(key.words, [])
        for old in () if key in earlier else earlier:
            if old not in taken and _has_become(old, key, headings, surroundings):
                taken.add(key := old)
                break
        keyed.append(replace(offer, key=str(key)))
    return keyed
