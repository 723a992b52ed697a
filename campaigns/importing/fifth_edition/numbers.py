"""Reads a block's fields as a sheet's numbers: its traits and XP."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

from campaigns.importing import cells
from campaigns.importing.fifth_edition.block import GAME, SCORES, StatBlock
from campaigns.importing.fifth_edition.scores import read_scores, score_called
from rules.dice.notation import PLAIN_SIGNS
from rules.model import limits
from rules.model.messages import Refusal
from rules.model.terms import DEXTERITY
from rules.model.text import check_name, fold
from rules.packs.shelf import bundled

_MODIFIER = re.compile(r"([^\W\d_][^+\d-]{1,40}?):? ?([+-]? ?[0-9]{1,3})( ?\([^()]{0,80}\))?")
_XP = re.compile(
    r"\b(?:xp|px):? ?([0-9]{1,3}(?:[ ,.]?[0-9]{3})?)|([0-9]{1,3}(?:[ ,.]?[0-9]{3})?) ?(?:xp|px)\b"
)
_CHALLENGES = ("0", "1/8", "1/4", "1/2", *map(str, range(1, 31)))
_XP_BY_CHALLENGE = (
    *(10, 25, 50, 100, 200, 450, 700, 1100, 1800, 2300, 2900, 3900, 5000, 5900, 7200, 8400, 10000, 11500),
    *(13000, 15000, 18000, 20000, 22000, 25000, 33000, 41000, 50000, 62000, 75000, 90000, 105000, 120000),
    *(135000, 155000),
)
_RATING = r"\b(?:CR|VD|[Cc]hallenge|[Dd]esafío|cr):? ([0-9]{1,2}(?:/[248])?)(?![0-9/]|\.[0-9])"
_XP_IN_BRACKETS = r"(?: \([0-9,. ]{1,8}(?i:xp|px)\))?"


def challenge_as_xp(text: str) -> str:
    """Return some fields with `xp 100` for `CR 1/2`. If they state their own XP, that is what counts."""
    found = re.search(_RATING + _XP_IN_BRACKETS, text)
    if not (found and found[1] in _CHALLENGES):
        return text
    stated = _XP.search(text[: found.start()].lower()) or _XP.search(text[found.end(1) :].lower())
    xp = (
        re.sub(r"\D", "", stated[1] or stated[2]) if stated else _XP_BY_CHALLENGE[_CHALLENGES.index(found[1])]
    )
    return f"{text[: found.start()]}xp {xp}{text[found.end() :]}"


def _save_of(score: str) -> str:
    """Return the trait for saves with a score: `dex_save`, from `dexterity`."""
    return f"{SCORES[score]}_save"


class Numbers:
    """The traits and modifiers that a block's fields give, and those that were missing or `unread`."""

    def __init__(self, block: StatBlock) -> None:
        self.traits: dict[str, int | str] = {}
        self.modifiers: dict[str, int] = {}  # of the six abilities
        self.unread: list[str] = []
        self.unused: dict[str, list[str]] = {}  # by field; an empty text is an aside for the GM to apply
        self._block = block
        self._rules = bundled(GAME)
        scores, saves, self.unused["scores"] = read_scores(
            " ".join(f"{part.title} {part.body}" for part in block.parts if part.key == "scores")
        )
        self._read_armour_and_scores(scores)
        self._read_bonuses(saves)

    @contextmanager
    def _noting_if_unread(self, what: str) -> Iterator[None]:
        """List `what` as unread if the `with` block refuses, and carry on."""
        try:
            yield
        except Refusal:
            self.unread.append(what[: limits.NAME_LETTERS])

    def _read_armour_and_scores(self, scores: dict[str, str]) -> None:
        """Set the traits for armour class and the six scores, and work out the scores' modifiers."""
        written = {"ac": re.split(r"[ (,;]", self._block.field("ac"), maxsplit=1)[0]}
        written |= {name: scores.get(name, "") for name in SCORES}
        for trait, text in written.items():
            with self._noting_if_unread(trait):
                if text.startswith(("+", "-")):
                    self.traits[trait] = cells.modifier(text)
                else:
                    self.traits[trait] = cells.whole_number(text, high=limits.COUNT)
        for name in SCORES:
            value = self.traits.get(name, 10)
            self.modifiers[name] = int(value) if isinstance(value, str) else (value - 10) // 2

    def _read_bonuses(self, saves: dict[str, str]) -> None:
        """Set the traits for saves, skills and initiative, given the saves in the table of scores.

        One that only repeats its score's modifier is left out, as the game falls back on that.
        """
        usual = {_save_of(name): self.modifiers[name] for name in SCORES}
        usual |= {skill: self.modifiers[name] for skill, name in self._rules.traits.falls_back.items()}
        usual["initiative"] = self.modifiers[DEXTERITY.en]
        in_the_table = [(_save_of(name), bonus) for name, bonus in saves.items()]
        for trait, text in (*in_the_table, *self._listed_bonuses()):
            with self._noting_if_unread(trait):
                bonus = cells.modifier(text.replace(" ", ""))
                if int(bonus) != usual.get(trait):
                    self.traits.setdefault(check_name(trait), bonus)

    def _listed_bonuses(self) -> Iterator[tuple[str, str]]:
        """Yield each trait and its bonus as written, from the fields for saves, skills and initiative."""
        for key in ("saves", "skills"):
            for item in re.split(r"[,;] ?", self._block.field(key).translate(PLAIN_SIGNS).rstrip(".")):
                found = _MODIFIER.fullmatch(item.strip())
                if found and found[3]:
                    self.unused.setdefault(key, []).append("")
                if found and key == "skills":
                    name = fold(found[1].strip().replace(" ", "-"))
                    yield self._rules.english(name), found[2]
                elif found and (score := score_called(found[1])):
                    yield _save_of(score), found[2]
                elif not cells.is_blank(item):
                    self.unused.setdefault(key, []).append(item)
        if initiative := self._block.field("initiative").translate(PLAIN_SIGNS):
            yield "initiative", re.split(r"(?<=[0-9])\D", initiative, maxsplit=1)[0]

    @property
    def xp(self) -> int:
        """The XP that the block states, or else that of its challenge rating, or 0."""
        challenge = self._block.field("challenge").lower().replace("\u2044", "/")
        rating, _, rest = challenge.replace("(", " (").partition(" ")
        # In `3 700 XP`, the rating is not the thousands.
        if found := _XP.search(rest if rating in _CHALLENGES else challenge):
            return int(re.sub(r"\D", "", found[1] or found[2]))
        return dict(zip(_CHALLENGES, _XP_BY_CHALLENGE, strict=True)).get(rating, 0)
