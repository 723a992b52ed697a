"""All the offers of a section, from every finder, with no two that cross."""

from collections.abc import Iterable, Sequence

from campaigns.notebook.offers.checks import checks_in
from campaigns.notebook.offers.dice import dice_in
from campaigns.notebook.offers.loot import loot_in
from campaigns.notebook.offers.offer import NotesOffer
from campaigns.notebook.offers.passages import passages_in
from campaigns.notebook.offers.prose import Found, Prose, on_one_line
from campaigns.notebook.offers.rules import names_around, rules_in
from campaigns.notebook.offers.surroundings import Surroundings
from campaigns.notebook.offers.tables import tables_in
from campaigns.notebook.offers.used import with_keys
from campaigns.notebook.text import Block, Section
from rules.model.records import replace

_PUNCTUATION = " \n\t,;:(-–—"


class _Layout:
    """The offers of a section so far. Each has its own letters, unless it lies wholly within another."""

    def __init__(self, texts: Sequence[Prose]) -> None:
        self.offers: list[NotesOffer] = []
        self._texts = texts
        # For each letter of each block, the innermost offer that covers it.
        self._owners: list[list[NotesOffer | None]] = [[None] * len(prose.text) for prose in texts]

    def cover(self, offer: NotesOffer) -> None:
        """Add an offer as it is, over whatever has its letters so far."""
        self.offers.append(offer)
        owners = self._owners[offer.block]
        owners[offer.start : offer.end] = [offer] * len(owners[offer.start : offer.end])

    def fit(self, finds: Iterable[Found], *, also_within: tuple[str, ...] = ()) -> None:
        """Add offers, each cut down to the letters around its anchor that are not taken."""
        for found in finds:
            offer, prose, owners = (
                found.offer,
                self._texts[found.offer.block],
                self._owners[found.offer.block],
            )
            holder = owners[found.anchor]
            if holder and holder.kind not in ("passage", *also_within):
                continue
            start = end = found.anchor
            while start > offer.start and owners[start - 1] is holder:
                start -= 1
            while end < offer.end and owners[end] is holder:
                end += 1
            if (start, end) != (offer.start, offer.end):
                start = min(found.anchor, end - len(prose.text[start:end].lstrip(_PUNCTUATION + ")")))
                end = max(found.anchor + 1, start + len(prose.text[start:end].rstrip(_PUNCTUATION)))
                text = on_one_line(prose.shown[start:end])
                offer = replace(offer, start=start, end=end, line=prose.line_at(start), text=text)
            self.cover(offer)


def offers_in(section: Section, blocks: Sequence[Block], surroundings: Surroundings) -> list[NotesOffer]:
    """Return what can be acted on in a section, in the order of its text. One that holds another is first."""
    texts = [Prose(index, block) for index, block in enumerate(blocks)]
    layout = _Layout(texts)
    passages = [found.offer for found in passages_in(section, texts, surroundings)]
    people: list[NotesOffer] = []
    tables = list(tables_in(texts))
    # A table that nothing names covers its first row, and leaves that row's letters to the row's own offers.
    unnamed = [
        found
        for found in tables
        if found.offer.block == found.offer.rows[0].block
        and not found.offer.start
        and found.offer.end == len(texts[found.offer.block].text)
    ]
    for offer in (*passages, *people):
        layout.cover(offer)
    named = {id(found) for found in tables} - {id(found) for found in unnamed}
    layout.fit((found for found in tables if id(found) in named), also_within=("character", "monsters"))
    for prose in texts:
        layout.fit(checks_in(prose, surroundings), also_within=("character",))
    layout.fit(loot_in(texts))

    names, cast = names_around(people, surroundings), dict[int, list[NotesOffer]]()
    for offer in sorted(people, key=lambda offer: offer.start):
        cast.setdefault(offer.block, []).append(offer)
    read_aloud = {offer.block for offer in passages}
    for prose in texts:
        if prose.index not in read_aloud:
            rules = rules_in(prose, cast.get(prose.index, []), names, surroundings)
            layout.fit(rules, also_within=("character",))
        layout.fit(dice_in(prose), also_within=("rule",))

    offers = [*(found.offer for found in unnamed), *layout.offers]
    offers.sort(key=lambda offer: (offer.block, offer.start, -offer.end))
    return with_keys(offers, section, surroundings)
