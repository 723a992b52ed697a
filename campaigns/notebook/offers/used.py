"""Which offers have been used. The campaign remembers each by a key that outlasts edits to the notes.

A key has three digests: of the offer's file and words, of its section's heading, and of its line. If the
heading or the line is reworded, the other two still tell which offer it was.
"""

import re
from collections import Counter
from collections.abc import Sequence
from hashlib import blake2s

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


def _used_by_words(surroundings: Surroundings) -> dict[str, list[str]]:
    """Return the keys that have been used, under the first of their digests."""
    keys: dict[str, list[str]] = {}
    for key in surroundings.campaign.used:
        keys.setdefault(key.partition("-")[0], []).append(key)
    return keys


def _headings(surroundings: Surroundings, file: str) -> tuple[dict[tuple[int, str], str], set[str]]:
    """Return a file's headings as digests: by line and title, and as a set. Namesakes differ by order."""
    seen, digests = Counter[str](), {}
    for section in surroundings.sections_of(file):
        digests[section.line, section.title] = _digest(3, section.title, seen[section.title])
        seen[section.title] += 1
    return digests, set(digests.values())


def with_keys(offers: Sequence[NotesOffer], section: Section, surroundings: Surroundings) -> list[NotesOffer]:
    """Return a section's offers with their keys. One that was used before an edit keeps its key."""
    by_place, headings = surroundings.cached(_headings, section.file)
    heading = by_place.get((section.line, section.title)) or _digest(3, section.title, 0)
    lines = {number: _digest(3, text) for number, text in enumerate(section.source.split("\n"), section.line)}
    seen, fresh = Counter[tuple[str, str]](), []
    for offer in offers:
        words, line = _digest(5, section.file, offer.kind, offer.text), lines.get(offer.line, "")
        fresh.append((words, _digest(3, line, seen[words, line])))
        seen[words, line] += 1

    taken = {f"{words}-{heading}-{line}" for words, line in fresh}
    used = surroundings.cached(_used_by_words)
    keyed = []
    for offer, (words, line) in zip(offers, fresh, strict=True):
        key, earlier = f"{words}-{heading}-{line}", used.get(words, [])
        for old in () if key in earlier else earlier:
            old_heading, _, old_line = old.partition("-")[2].partition("-")
            if old not in taken and (
                old_heading == heading or (old_line == line and old_heading not in headings)
            ):
                taken.add(key := old)
                break
        keyed.append(replace(offer, key=key))
    return keyed
