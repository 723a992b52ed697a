"""Tells the named people whom a section puts on the stage from those whom it only speaks of."""

import re
from collections.abc import Iterator, Sequence

from campaigns.notebook.offers.characters import Mention, searched_text
from campaigns.notebook.offers.prose import any_of
from campaigns.notebook.text import Block
from rules.model.terms import Term

_ENCOUNTER = Term("encounter", "encuentro")
_ENEMIES = Term("enemies", "enemigos", "enemy", "enemigo", "enemiga", "foes", "monsters", "monstruos")
_ARTICLE = r"(?:(?:the|el|la) )?"
_LABEL = re.compile(
    rf"^\W{{0,4}}{any_of(_ENCOUNTER, _ENEMIES)}(?: [0-9]+| \([^()\n]{{0,30}}\))? ?:.*", re.I | re.M
)
_BEFORE_A_SUBJECT = re.compile(rf"\s*{_ARTICLE}", re.IGNORECASE)
_BETWEEN_SUBJECTS = re.compile(rf"(?:,|,?\s(?:and|y|e))\s{_ARTICLE}", re.IGNORECASE)
_AFTER_A_SUBJECT = re.compile(r",?\s[^\W\d_]")
_BEFORE_AN_OWNER = re.compile(rf"\b(?:of|del?) {_ARTICLE}$", re.IGNORECASE)
_AFTER_AN_OWNER = re.compile(r"['’]s\b")
_BEFORE_ONE = re.compile(r"\b(?:an?|una?) $", re.IGNORECASE)
_BETWEEN_FOES = re.compile(
    r"(?: \([^()]*\))?(?:,|,? (?:and|y|e|plus|with|con|led by)) (?:(?:an?|una?) )?", re.I
)
_AFTER_ONE = re.compile(r"$|[,.;:!]| \(| (?:and|y|e|with|con|in|en)\b| \w+(?:ing|ed|an|en)\b")
_REACH = 10  # letters before a name


def principals_among(mentions: Sequence[Mention], blocks: Sequence[Block]) -> list[Mention]:
    """Return the mentions of one named person that list them as an enemy, or open the section with them.

    With them come those such as `a captain` in a list with a counted foe.
    """
    by_block: dict[int, list[Mention]] = {}
    for mention in mentions:
        by_block.setdefault(mention.block, []).append(mention)
    own_prose = (
        index
        for index, block in enumerate(blocks)
        if block.kind in ("paragraph", "item")
        and not (block.quotes or block.callout)
        and searched_text(block).strip()
    )
    first, found, listed = next(own_prose, None), list[Mention](), list[Mention]()
    for index, named in by_block.items():
        text = searched_text(blocks[index])
        found += _listed_as_enemies(named, text)
        listed += _beside_a_count(named, text)
        if index == first:
            found += _subjects(named, text)
    return [mention for mention in found if mention.newcomer.is_someone] + listed


def _beside_a_count(mentions: Sequence[Mention], text: str) -> Iterator[Mention]:
    """Yield each that has `a` for its count in a list with a counted foe, as in `3 bandits and a captain`."""
    lists: list[list[Mention]] = []
    for mention in mentions:
        if not (lists and _BETWEEN_FOES.fullmatch(text, lists[-1][-1].end, mention.start)):
            lists.append([])
        lists[-1].append(mention)
    for together in lists:
        if any(mention.is_sure and mention.newcomer.count for mention in together):
            yield from (mention for mention in together if _is_one(mention, text))


def _is_one(mention: Mention, text: str) -> bool:
    """Return whether a name has `a` before it and is no word of a thing's name, as in `a wolf pelt`."""
    if mention.newcomer.count or not _BEFORE_ONE.search(text, max(0, mention.start - _REACH), mention.start):
        return False
    return bool(mention.newcomer.own_name or _AFTER_ONE.match(text, mention.end))


def _listed_as_enemies(mentions: Sequence[Mention], text: str) -> Iterator[Mention]:
    """Yield those in a line that is labelled as the encounter, but not the owner in `Varela's thugs`."""
    labelled = {place for line in _LABEL.finditer(text) for place in range(*line.span())}
    for mention in mentions:
        before = text[max(0, mention.start - _REACH) : mention.start]
        is_an_owner = _BEFORE_AN_OWNER.search(before) or _AFTER_AN_OWNER.match(text, mention.end)
        if mention.start in labelled and not is_an_owner:
            yield mention


def _subjects(mentions: Sequence[Mention], text: str) -> list[Mention]:
    """Return those with whom a text opens, if it goes on to say something of them."""
    subjects, end = list[Mention](), 0
    for mention in mentions:
        if not (_BETWEEN_SUBJECTS if subjects else _BEFORE_A_SUBJECT).fullmatch(text, end, mention.start):
            break
        subjects.append(mention)
        end = mention.end
    return subjects if _AFTER_A_SUBJECT.match(text, end) else []
