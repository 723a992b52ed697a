"""All the offers of a section, from every finder, with no two that cross."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Sequence

from campaigns.notebook.offers import game_words
from campaigns.notebook.offers.characters import characters_in
from campaigns.notebook.offers.checks import checks_in
from campaigns.notebook.offers.dice import dice_in
from campaigns.notebook.offers.loot import loot_in
from campaigns.notebook.offers.monsters import monsters_in
from campaigns.notebook.offers.offer import NotesOffer
from campaigns.notebook.offers.passages import passages_in
from campaigns.notebook.offers.prose import Found, Prose, as_dice, on_one_line
from campaigns.notebook.offers.rules import names_around, rules_in
from campaigns.notebook.offers.surroundings import Surroundings
from campaigns.notebook.offers.tables import tables_in
from campaigns.notebook.offers.used import with_keys
from campaigns.notebook.text import Block, Section
from rules.model.records import replace

_PUNCTUATION = " \n\t,;:(-–—"
_OF_A_FAILURE = re.compile(r"\W*(?:(?:on a|if they|si) )?(?:fail|fall[oa])", re.IGNORECASE)
_LONGEST_SENTENCE = 600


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
            offer = found.offer
            prose, owners = self._texts[offer.block], self._owners[offer.block]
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

    def is_dealt(self, dice: Found) -> bool:
        """Return whether some dice are the damage of the rule that they stand in, which rolls them itself."""
        holder = self._owners[dice.offer.block][dice.anchor]
        if not holder or holder.kind != "rule":
            return False
        played = (line.partition("remind ")[0] for line in (holder.command or "").split("\n"))
        return any(as_dice(dice.offer.text) in line.split() for line in played)

    def slip_in(self, offers: Iterable[NotesOffer]) -> None:
        """Add offers that take no letters from any other, leaving out any that would cross one."""
        for offer in offers:
            owners = self._owners[offer.block][offer.start : offer.end]
            if not any(owner and _cross(offer, owner) for owner in (*owners[:1], *owners[-1:])):
                self.offers.append(offer)


def _cross(one: NotesOffer, other: NotesOffer) -> bool:
    """Return whether two offers of a block share some letters, while neither holds the other."""
    return one.start < other.start < one.end < other.end or other.start < one.start < other.end < one.end


def _by_block(offers: Iterable[NotesOffer]) -> dict[int, list[NotesOffer]]:
    """Return offers in the order of the text, under the index of their block."""
    blocks: dict[int, list[NotesOffer]] = {}
    for offer in sorted(offers, key=lambda offer: offer.start):
        blocks.setdefault(offer.block, []).append(offer)
    return blocks


def _with_conditions_left(offer: NotesOffer, prose: Prose, surroundings: Surroundings) -> NotesOffer:
    """Return a roll or a harm with the conditions that its sentence names and its command does not give."""
    if offer.kind not in ("check", "rule", "dice") or not offer.command:
        return offer
    place = bisect_right(prose.sentences, offer.start, key=lambda sentence: sentence.start)
    own, following = prose.sentences[max(0, place - 1) : place], prose.sentences[place : place + 1]
    text = ". ".join(one.text for one in (*own, *(one for one in following if _OF_A_FAILURE.match(one.text))))
    named = surroundings.cached(game_words.conditions).found_in(text[:_LONGEST_SENTENCE])
    left = {said.word: text[said.start : said.end] for said in named if said.word not in offer.command}
    return replace(offer, left_to_the_gm=tuple(left.values())) if left else offer


def offers_in(section: Section, blocks: Sequence[Block], surroundings: Surroundings) -> list[NotesOffer]:
    """Return what can be acted on in a section, in the order of its text. One that holds another is first."""
    texts = [Prose(index, block) for index, block in enumerate(blocks)]
    passages = list(passages_in(section, texts, surroundings))
    people = [*characters_in(section, blocks, surroundings), *monsters_in(section, blocks, surroundings)]
    lit_people = [offer for offer in people if offer.is_lit]
    named_tables, bare_lists = tables_in(texts)

    # The surer kinds come first, and so keep their letters.
    layout = _Layout(texts)
    for offer in (*passages, *lit_people):
        layout.cover(offer)
    layout.fit(named_tables, also_within=("character", "monsters"))
    for prose in texts:
        layout.fit(checks_in(prose, surroundings), also_within=("character",))
    layout.fit(loot_in(texts))
    names, arriving, read_aloud = (
        names_around(people, surroundings),
        _by_block(lit_people),
        _by_block(passages),
    )
    for prose in texts:
        if prose.index not in read_aloud:
            rules = rules_in(prose, arriving.get(prose.index, []), names, surroundings)
            layout.fit(rules, also_within=("character",))
        layout.fit((dice for dice in dice_in(prose) if not layout.is_dealt(dice)), also_within=("rule",))
    layout.slip_in(offer for offer in people if not offer.is_lit)

    in_order = sorted([*bare_lists, *layout.offers], key=lambda offer: (offer.block, offer.start, -offer.end))
    in_order = [_with_conditions_left(offer, texts[offer.block], surroundings) for offer in in_order]
    return with_keys(in_order, section, surroundings)
