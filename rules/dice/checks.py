"""One of a pack's rolls with every number worked out, and what each result of it means."""

from collections.abc import Iterable
from functools import lru_cache

from msgspec import Struct

from rules.dice.amounts import Dice
from rules.dice.formulas import amount_of, names_in, nodes_of, tree_of, value_of
from rules.dice.throws import Dicing, Percentile, Pool, Total
from rules.model import limits
from rules.model.messages import Refusal
from rules.model.pack import Formula, RollRule
from rules.model.results import TableResult

_MOST_TENS = 2


class Outcome(Struct, frozen=True):
    result: int
    critical: bool
    degree: str
    standing: int  # of its degree: the better, the higher
    passed: bool
    gain: int  # toward an action
    wipes: bool


def names_used(rule: RollRule) -> frozenset[str]:
    before = (rule.dice, *rule.dice_if, *rule.dice_if.values(), rule.add, rule.shift, rule.target)
    formulas = (*before, rule.tens or 0, rule.difficulty or 0, *judging_formulas(rule))
    return frozenset().union(*map(names_in, formulas))


def judging_formulas(rule: RollRule) -> Iterable[Formula]:
    """Those that are worked out for each result."""
    return rule.critical or False, *rule.degrees.values(), *rule.gains.values()


class Check:
    """It knows nobody, so all who roll alike share one, and what has been worked out about it."""

    def __init__(self, rule: RollRule, names: dict[str, int]) -> None:
        self.rule = rule
        self.trait = names["trait"]
        self.add, self.shift = value_of(rule.add, names), value_of(rule.shift, names)
        self.target = names["need"] if "need" in names else value_of(rule.target, names)
        self.names = names | {"target": self.target}
        self.dicing = _dicing(rule, names)
        self._outcomes: dict[tuple[int, int, int, bool | None], Outcome] = {}

    @property
    def counts_tops(self) -> bool:
        return "tops" in names_in(self.rule.critical or False)

    @property
    def size(self) -> int:
        """How many steps it takes to judge one result."""
        return sum(len(list(nodes_of(tree_of(each)))) for each in judging_formulas(self.rule))

    def of_dice(self, natural: int, tops: int = 0) -> Outcome:
        return self._outcome(natural + self.add + self.shift, natural, tops, None)

    def of_typed(self, typed: TableResult) -> Outcome:
        """What a player calls out holds their modifiers already."""
        if typed.thrown:
            fell = typed.thrown
            return self._outcome(
                fell.natural + fell.extra + self.add + self.shift, fell.natural, fell.tops, None
            )
        called = typed.result or 0
        if typed.verdict:
            hits = typed.verdict == "hit"
            degree = self.rule.passes[-1] if hits else list(self.rule.degrees)[-1]
            return Outcome(0, hits and typed.spectacular, degree, 0, hits, 0, False)
        return self._outcome(called + self.shift, called, 0, typed.spectacular)

    def can_show(self, typed: TableResult) -> bool:
        """A player's own modifier may be anything, so a total that has one is never doubted."""
        lowest, highest = self.dicing.bounds()
        if typed.result is None or typed.thrown or "trait" in names_in(self.rule.add):
            return True
        is_odd_critical = (
            typed.spectacular and self.counts_tops and (typed.result < highest or self.dicing.count < 2)
        )
        return lowest + min(0, self.add) <= typed.result <= highest + max(0, self.add) and not is_odd_critical

    def _outcome(self, total: int, natural: int, tops: int, marked: bool | None) -> Outcome:
        key = total, natural, tops, marked
        if key not in self._outcomes:
            self._outcomes[key] = self._judge(*key)
        return self._outcomes[key]

    def _judge(self, total: int, natural: int, tops: int, marked: bool | None) -> Outcome:
        rule, names = self.rule, self.names | {"total": total, "natural": natural, "tops": tops}
        critical = rule.critical is not None and bool(
            value_of(rule.critical, names) if marked is None else marked
        )
        names["critical"] = critical
        degrees = list(rule.degrees)
        degree = next((each for each in degrees if value_of(rule.degrees[each], names)), degrees[-1])
        passed = degree in rule.passes
        gain = value_of(rule.gains.get(degree, 0), names) if rule.gains else int(passed)
        standing = len(degrees) - degrees.index(degree)
        return Outcome(
            total, critical and passed, degree, standing, passed, max(0, gain), degree in rule.wipes
        )


def _dicing(rule: RollRule, names: dict[str, int]) -> Dicing:
    written = next((dice for when, dice in rule.dice_if.items() if value_of(when, names)), rule.dice)
    amount = amount_of(written, names)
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
