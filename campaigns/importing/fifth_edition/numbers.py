"""A block's fields as a sheet's numbers: traits, defences and XP."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

from campaigns.importing import cells
from campaigns.importing.fifth_edition.block import ABILITIES, GAME, Block
from campaigns.importing.fifth_edition.scores import ability_called, read_scores
from campaigns.importing.fifth_edition.sentences import CONDITIONS, KINDS, plainly
from rules.dice.notation import PLAIN_SIGNS
from rules.model import limits
from rules.model.messages import Refusal
from rules.model.text import check_name, fold
from rules.packs.shelf import bundled

_DEFENCES = (
    ("resists", "resist", "50%"),
    ("immune", "resist", "100%"),
    ("vulnerable", "vulnerable", "100%"),
    ("conditions", "", ""),
)
_MODIFIER = re.compile(r"([^\W\d_][^+\d-]{1,40}?):? ?([+-]? ?[0-9]{1,3})")
_XP = re.compile(
    r"\b(?:xp|px):? ?([0-9]{1,3}(?:[ ,.]?[0-9]{3})?)|([0-9]{1,3}(?:[ ,.]?[0-9]{3})?) ?(?:xp|px)\b"
)
_CHALLENGES = ("0", "1/8", "1/4", "1/2", *map(str, range(1, 31)))
_XP_BY_CHALLENGE = (
    *(10, 25, 50, 100, 200, 450, 700, 1100, 1800, 2300, 2900, 3900, 5000, 5900, 7200, 8400, 10000, 11500),
    *(13000, 15000, 18000, 20000, 22000, 25000, 33000, 41000, 50000, 62000, 75000, 90000, 105000, 120000),
    *(135000, 155000),
)


class Numbers:
    def __init__(self, block: Block) -> None:
        self.traits: dict[str, int | str] = {}
        self.modifiers: dict[str, int] = {}  # of the six abilities
        self.tables: dict[str, dict[str, int | str]] = {"resist": {}, "vulnerable": {}}
        self.immune: list[str] = []
        self.at_times: list[str] = []  # defences that have a condition, as notes
        self.unread: list[str] = []
        self._block = block
        self._rules = bundled(GAME)
        self._read_traits()
        self._read_defences()

    @contextmanager
    def _leaving(self, what: str) -> Iterator[None]:
        try:
            yield
        except Refusal:
            self.unread.append(what[: limits.NAME_LETTERS])

    def _read_traits(self) -> None:
        """A save or a skill that only repeats its ability is left out, as the game falls back on that."""
        scores, saves = read_scores(
            " ".join(f"{each.title} {each.body}" for each in self._block.parts if each.key == "scores")
        )
        armour = re.split(r"[ (,;]", self._block.field("ac"), maxsplit=1)[0]
        for trait, text in ({"ac": armour} | {each: scores.get(each, "") for each in ABILITIES}).items():
            with self._leaving(trait):
                is_signed = text.startswith(("+", "-"))
                self.traits[trait] = (
                    cells.modifier(text) if is_signed else cells.whole_number(text, high=limits.COUNT)
                )
        worth = {each: self.traits.get(each, 10) for each in ABILITIES}
        self.modifiers = {
            name: int(it) if isinstance(it, str) else (it - 10) // 2 for name, it in worth.items()
        }
        usual = {f"{each[:3]}_save": self.modifiers[each] for each in ABILITIES}
        usual |= {skill: self.modifiers[each] for skill, each in self._rules.traits.falls_back.items()}
        usual["initiative"] = self.modifiers["dexterity"]
        for trait, text in (*((f"{name[:3]}_save", each) for name, each in saves.items()), *self._listed()):
            with self._leaving(trait):
                if int(value := cells.modifier(text.replace(" ", ""))) != usual.get(trait):
                    self.traits.setdefault(check_name(trait), value)

    def _listed(self) -> Iterator[tuple[str, str]]:
        for key in ("saves", "skills"):
            for item in re.split(r"[,;] ?", self._block.field(key).translate(PLAIN_SIGNS).rstrip(".")):
                found = _MODIFIER.fullmatch(item.strip())
                if found and key == "skills":
                    name = fold(found[1].strip().replace(" ", "-"))
                    yield self._rules.english(name), found[2]
                elif found and (ability := ability_called(found[1])):
                    yield f"{ability[:3]}_save", found[2]
                elif not cells.is_blank(item):
                    self.unread.append(item[: limits.NAME_LETTERS])
        if initiative := self._block.field("initiative").translate(PLAIN_SIGNS):
            yield "initiative", initiative.partition("(")[0]

    def _read_defences(self) -> None:
        for key, table, share in _DEFENCES:
            for clause in _clauses(self._block.field(key)):
                items = [(each, _plain_word(each)) for each in re.split(r",? (?:and|y|e) |, ?", clause)]
                while items and self._always(items[0][1], table, share, has_more=_has_a_condition(items)):
                    items.pop(0)
                if items:
                    rest = clause[clause.find(items[0][0]) :]
                    self.at_times.append(f"{'immune' if key == 'conditions' else key}: {rest}")

    def _always(self, word: str, table: str, share: str, *, has_more: bool) -> bool:
        """In `cold, piercing and slashing from nonmagical attacks`, only the cold always holds."""
        if re.fullmatch(f"{CONDITIONS}|exhaustion", word) and share in ("", "100%") and table != "vulnerable":
            self.immune.append(word)
        elif (
            table
            and re.fullmatch(KINDS, word)
            and not (has_more and word in ("bludgeoning", "piercing", "slashing"))
        ):
            self.tables[table][word] = share
        else:
            return False
        return True

    @property
    def xp(self) -> int:
        challenge = self._block.field("challenge").lower().replace("\u2044", "/")
        if found := _XP.search(challenge.partition("(")[2] or challenge):
            return int(re.sub(r"\D", "", found[1] or found[2]))
        return dict(zip(_CHALLENGES, _XP_BY_CHALLENGE, strict=True)).get(challenge.partition(" ")[0], 0)


def _plain_word(item: str) -> str:
    word = plainly(item, spanish=True).removesuffix(" damage").removeprefix("and ")
    return "force" if word == "strength" else word


def _has_a_condition(items: list[tuple[str, str]]) -> bool:
    return any(" " in word for _, word in items)


def _clauses(field: str) -> list[str]:
    return [each for each in (part.strip(" .") for part in field.split(";")) if not _is_none(each)]


def _is_none(clause: str) -> bool:
    return cells.is_blank(clause) or clause.lower() in ("none", "ninguna", "ninguno")
