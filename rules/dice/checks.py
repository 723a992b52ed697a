"""One of a pack's rolls with every number worked out, and what each result of it means."""

from collections.abc import Iterable, Mapping
from functools import lru_cache

from msgspec import Struct

from rules.dice.amounts import Amount, Dice
from rules.dice.formulas import amount_of, holds, names_in, nodes_of, tree_of, value_of
from rules.dice.throws import Dicing, Percentile, Pool, Total
from rules.model import limits
from rules.model.messages import Refusal
from rules.model.pack import Formula, RollRule, Text
from rules.model.results import TableResult

_MOST_TENS = 2
# Among a roll's names. No formula can name them, so no pack's own word can clash.
SURE_TO_FAIL, SURE_CRITICAL = "sure to fail", "sure critical"


_Marks = tuple[bool, bool]  # whether a typed result is a critical, and whether it is a fumble


class Outcome(Struct, frozen=True):
    result: int
    critical: bool
    degree: str
    standing: int  # of its degree: the better, the higher
    passed: bool
    gain: int  # toward an action
    wipes: bool


@lru_cache(maxsize=256)
def names_used(rule: RollRule) -> frozenset[str]:
    before = (
        rule.dice,
        *rule.dice_if,
        *rule.dice_if.values(),
        rule.add,
        rule.shift,
        rule.target,
        *rule.passes_if,
    )
    formulas = (*before, rule.tens or 0, rule.difficulty or 0, *judging_formulas(rule))
    return frozenset().union(*map(names_in, formulas))


def judging_formulas(rule: RollRule) -> Iterable[Formula]:
    """Those that are worked out for each result."""
    marks = (each for each in (rule.fumble, rule.steps) if each)
    return rule.critical or False, *rule.degrees.values(), *rule.gains.values(), *marks


class Check:
    """It knows nobody, so all who roll alike share one, and what has been worked out about it."""

    def __init__(self, rule: RollRule, names: dict[str, int]) -> None:
        self.rule = rule
        self.trait = names["trait"]
        self.add, self.shift = value_of(rule.add, names), value_of(rule.shift, names)
        self.target = names["need"] if "need" in names else value_of(rule.target, names)
        self.names = names | {"target": self.target}
        self.dicing = _dicing(rule, names)
        self.passes = next((it for when, it in rule.passes_if.items() if holds(when, names)), rule.passes)
        self.is_sure_to_fail = SURE_TO_FAIL in names
        self._outcomes: dict[tuple[int, int, int, _Marks | None], Outcome] = {}

    @property
    def counts_tops(self) -> bool:
        return "tops" in names_in(self.rule.critical or False)

    @property
    def is_called_by_face(self) -> bool:
        """Whether the table calls out what one die shows, and not a total with their own modifier in it."""
        rule, dice = self.rule, self.dicing.amount if isinstance(self.dicing, Total) else None
        if not (isinstance(dice, Dice) and dice.kept == 1) or dice.explodes or dice.fate:
            return False
        is_judged_by_face = any("natural" in names_in(each) for each in rule.degrees.values())
        return not rule.add or (is_judged_by_face and "trait" not in names_in(rule.add))

    def can_be_critical(self, called: int) -> bool:
        """Whether a `!` can stand beside this result. Two top faces need dice that could show them."""
        if not self.counts_tops:
            return self.rule.critical is not None
        dicing = self.dicing
        has_two = isinstance(dicing, Total) and dicing.keeps_highest and dicing.count > 1
        return has_two and called >= dicing.bounds()[1]

    @property
    def size(self) -> int:
        """How many steps it takes to judge one result."""
        return sum(len(list(nodes_of(tree_of(each)))) for each in judging_formulas(self.rule))

    def of_dice(self, natural: int, tops: int = 0) -> Outcome:
        return self._outcome(natural + self.add + self.shift, natural, tops, None)

    def of_typed(self, typed: TableResult) -> Outcome:
        """Judge what a player calls out. Unless it is a face, it holds their modifiers already."""
        if typed.thrown:
            fell = typed.thrown
            return self._outcome(
                fell.natural + fell.extra + self.add + self.shift, fell.natural, fell.tops, None
            )
        called = typed.result or 0
        if typed.verdict:
            hits = typed.verdict == "hit"
            degree = self.rule.passes[-1] if hits else list(self.rule.degrees)[-1]
            is_critical = typed.spectacular or SURE_CRITICAL in self.names
            return Outcome(0, hits and is_critical, degree, 0, hits, 0, False)
        total = called + self.shift + (self.add if self.add and self.is_called_by_face else 0)
        return self._outcome(
            total, called, 0, (typed.spectacular and self.can_be_critical(called), typed.fumble)
        )

    def can_show(self, typed: TableResult) -> bool:
        """A player's own modifier may be anything, so a total that has one is never doubted."""
        lowest, highest = self.dicing.bounds()
        if typed.result is None or typed.thrown or "trait" in names_in(self.rule.add):
            return True
        return lowest + min(0, self.add) <= typed.result <= highest + max(0, self.add)

    def _outcome(self, total: int, natural: int, tops: int, marked: _Marks | None) -> Outcome:
        key = total, natural, tops, marked
        if key not in self._outcomes:
            self._outcomes[key] = self._judge(*key)
        return self._outcomes[key]

    def _judge(self, total: int, natural: int, tops: int, marked: _Marks | None) -> Outcome:
        rule, names = self.rule, self.names | {"total": total, "natural": natural, "tops": tops}
        critical = rule.critical is not None and bool(marked[0] if marked else value_of(rule.critical, names))
        if rule.fumble is not None:
            names["fumble"] = bool(marked[1] if marked else value_of(rule.fumble, names))
        names["critical"] = critical
        degrees = list(rule.degrees)
        degree = self._degree(degrees, names)
        passed = degree in self.passes and not self.is_sure_to_fail
        gain = value_of(rule.gains.get(degree, 0), names) if rule.gains else int(passed)
        if rule.criticals:
            critical = degree in rule.criticals
        critical = passed and (critical or SURE_CRITICAL in names)
        standing = len(degrees) - degrees.index(degree)
        return Outcome(total, critical, degree, standing, passed, max(0, gain), degree in rule.wipes)

    def _degree(self, degrees: list[str], names: dict[str, int]) -> str:
        if self.is_sure_to_fail:
            return next((each for each in degrees if each not in self.passes), degrees[-1])
        last = len(degrees) - 1
        at = next((at for at, each in enumerate(self.rule.degrees.values()) if value_of(each, names)), last)
        return degrees[max(0, min(last, at - value_of(self.rule.steps, names)))]

    def told_of(self, outcome: Outcome) -> list[Text]:
        """What the pack has to say of this result."""
        names = self.names | {each: each == outcome.degree for each in self.rule.degrees}
        return [text for when, text in self.rule.tells.items() if holds(when, names)]


def dice_given(usual: Formula, others: Mapping[str, str], names: Mapping[str, int]) -> Amount:
    return amount_of(next((dice for when, dice in others.items() if holds(when, names)), usual), names)


def _dicing(rule: RollRule, names: dict[str, int]) -> Dicing:
    amount = dice_given(rule.dice, rule.dice_if, names)
    if rule.tens is not None:
        if amount != Dice(1, limits.SIDES):
            raise Refusal('`tens` goes with `dice = "1d100"`.')
        return Percentile(max(-_MOST_TENS, min(_MOST_TENS, value_of(rule.tens, names))))
    if rule.difficulty is None:
        return Total(amount)
    if not isinstance(amount, Dice) or amount != Dice(amount.count, amount.sides):
        raise Refusal("with a `difficulty`, give plain dice such as (trait + bonus)d10.")
    reach = (names.get("difficulty") or value_of(rule.difficulty, names)) + names.get("harder", 0)
    again, cancel, botch = (bool(value_of(each, names)) for each in (rule.again, rule.cancel, rule.botch))
    return Pool(amount.count, amount.sides, max(1, min(amount.sides, reach)), again, cancel, botch)


@lru_cache(maxsize=256)
def retargeted(check: Check, target: int) -> Check:
    return Check(check.rule, check.names | {"need": target})
