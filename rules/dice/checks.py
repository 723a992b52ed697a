"""One of a pack's rolls with every number worked out, and what each result of it means."""

from collections.abc import Iterable, Mapping
from functools import lru_cache

from msgspec import Struct

from rules.dice.amounts import Amount, Dice, Throw
from rules.dice.bonus_dice import BonusDice
from rules.dice.formulas import amount_of, holds, names_in, nodes_of, tree_of, value_of
from rules.dice.throws import Dicing, Percentile, Pool, Total
from rules.model import limits
from rules.model.messages import Refusal
from rules.model.pack import Formula, RollRule, Text
from rules.model.records import replace
from rules.model.results import BonusDie, TableResult, Thrown

_MOST_TENS = 2
# Among a roll's names. No formula can name them, so no pack's own word can clash.
SURE_TO_FAIL, SURE_CRITICAL = "sure to fail", "sure critical"


_Marks = tuple[bool, bool]  # whether a typed result is a critical, and whether it is a fumble


class Outcome(Struct, frozen=True):
    """What one result of a roll means under its rule: its degree, whether it passes, and what it gains."""

    result: int
    critical: bool
    degree: str
    standing: int  # of its degree: the better, the higher
    passed: bool
    gain: int  # toward an action
    wipes: bool


@lru_cache(maxsize=256)
def names_used(rule: RollRule) -> frozenset[str]:
    """Return every name that a roll's formulas use, such as `trait` and `bonus`."""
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


@lru_cache(maxsize=256)
def takes_bonus_dice(rule: RollRule) -> bool:
    """Return whether dice can be a bonus to a roll: it is a total, to which `bonus` is added."""
    if rule.difficulty is not None or rule.tens is not None:
        return False
    nothing = dict.fromkeys(names_in(rule.add), 0)
    return value_of(rule.add, nothing | {"bonus": 1}) - value_of(rule.add, nothing) == 1


def judging_formulas(rule: RollRule) -> Iterable[Formula]:
    """Return the formulas of a roll that are worked out anew for each result."""
    marks = (formula for formula in (rule.fumble, rule.steps) if formula)
    return rule.critical or False, *rule.degrees.values(), *rule.gains.values(), *marks


class Check:
    """One of a pack's rolls with its dice, modifier and target worked out, which can judge any result.

    It knows nobody, so all who roll alike share one, and what has been worked out about it.
    """

    def __init__(self, rule: RollRule, names: dict[str, int], bonus_dice: BonusDice = ()) -> None:
        self.rule = rule
        self.bonus_dice = bonus_dice
        self.trait = names["trait"]
        self.add, self.shift = value_of(rule.add, names), value_of(rule.shift, names)
        self.target = names["need"] if "need" in names else value_of(rule.target, names)
        self.names = names | {"target": self.target}
        self.dicing = _dicing(rule, names)
        self.passes = next(
            (passes for when, passes in rule.passes_if.items() if holds(when, names)), rule.passes
        )
        self.is_sure_to_fail = SURE_TO_FAIL in names
        self._outcomes: dict[tuple[int, int, int, _Marks | None], Outcome] = {}

    @property
    def counts_tops(self) -> bool:
        """Whether a critical depends on how many dice show their top face."""
        return "tops" in names_in(self.rule.critical or False)

    @property
    def is_called_by_face(self) -> bool:
        """Whether the table calls out what one die shows, and not a total with their own modifier in it."""
        rule, dice = self.rule, self.dicing.amount if isinstance(self.dicing, Total) else None
        if not (isinstance(dice, Dice) and dice.kept == 1) or dice.explodes or dice.fate:
            return False
        is_judged_by_face = any("natural" in names_in(formula) for formula in rule.degrees.values())
        return not rule.add or (is_judged_by_face and "trait" not in names_in(rule.add))

    def awaits_bonus_dice(self, typed: TableResult) -> bool:
        """Return whether the program has yet to add a bonus's dice, as the table called out only a face."""
        return bool(self.bonus_dice) and self.is_called_by_face and not (typed.thrown and typed.thrown.bonus)

    def can_be_critical(self, called: int) -> bool:
        """Return whether a `!` can stand beside this result. Two top faces need dice that could show them."""
        if not self.counts_tops:
            return self.rule.critical is not None
        dicing = self.dicing
        has_two = isinstance(dicing, Total) and dicing.keeps_highest and dicing.count > 1
        return has_two and called >= dicing.bounds()[1]

    @property
    def size(self) -> int:
        """How many steps it takes to judge one result."""
        return sum(len(list(nodes_of(tree_of(formula)))) for formula in judging_formulas(self.rule))

    def throw(self, throw: Throw) -> Thrown:
        """Throw the roll's own dice and then those of any bonus, and return how they fell."""
        thrown = self.dicing.throw(throw)
        if not self.bonus_dice:
            return thrown
        return replace(thrown, bonus=tuple(BonusDie(die, throw(1, abs(die))[0]) for die in self.bonus_dice))

    def of_dice(self, natural: int, tops: int = 0, added: int = 0) -> Outcome:
        """Return the outcome when the dice come to `natural`, with `tops` of them on their top face.

        `added` is what the dice of any bonus have come to.
        """
        return self._remembered_outcome(natural + added + self.add + self.shift, natural, tops, None)

    def of_thrown(self, thrown: Thrown) -> Outcome:
        """Return the outcome of dice as they fell."""
        return self.of_dice(thrown.natural, thrown.tops, thrown.added if thrown.bonus else thrown.extra)

    def of_typed(self, typed: TableResult) -> Outcome:
        """Return the outcome of what a player calls out.

        Unless it is a face, it holds their modifiers already.
        """
        if typed.thrown:
            return self.of_thrown(typed.thrown)
        called = typed.result or 0
        if typed.verdict:
            hits = typed.verdict == "hit"
            degree = self.rule.passes[-1] if hits else list(self.rule.degrees)[-1]
            is_critical = typed.spectacular or SURE_CRITICAL in self.names
            return Outcome(0, hits and is_critical, degree, 0, hits, 0, False)
        total = called + self.shift + (self.add if self.add and self.is_called_by_face else 0)
        is_critical = typed.spectacular and self.can_be_critical(called)
        return self._remembered_outcome(total, called, 0, (is_critical, typed.fumble))

    def can_show(self, typed: TableResult) -> bool:
        """Return whether the dice could have given a result that was called out.

        A player's own modifier may be anything, so a total that has one is never doubted.
        """
        lowest, highest = self.dicing.bounds()
        if typed.result is None or typed.thrown or "trait" in names_in(self.rule.add):
            return True
        return lowest + min(0, self.add) <= typed.result <= highest + max(0, self.add)

    def _remembered_outcome(self, total: int, natural: int, tops: int, marked: _Marks | None) -> Outcome:
        """Return the outcome of a result, judging it only the first time that it comes up."""
        key = total, natural, tops, marked
        if key not in self._outcomes:
            self._outcomes[key] = self._judge(*key)
        return self._outcomes[key]

    def _judge(self, total: int, natural: int, tops: int, marked: _Marks | None) -> Outcome:
        """Work out a result's outcome from the rule's formulas.

        If the table called it out, `marked` says whether it is a critical or a fumble, in place of the dice.
        """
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
        """Return the first degree whose formula holds, moved up or down by the rule's `steps`."""
        if self.is_sure_to_fail:
            return next((degree for degree in degrees if degree not in self.passes), degrees[-1])
        last = len(degrees) - 1
        formulas = enumerate(self.rule.degrees.values())
        reached = next((index for index, formula in formulas if value_of(formula, names)), last)
        return degrees[max(0, min(last, reached - value_of(self.rule.steps, names)))]

    def told_of(self, outcome: Outcome) -> list[Text]:
        """Return the texts in the rule's `tells` that apply to this outcome."""
        names = self.names | {degree: degree == outcome.degree for degree in self.rule.degrees}
        return [text for when, text in self.rule.tells.items() if holds(when, names)]


def dice_given(usual: Formula, others: Mapping[str, str], names: Mapping[str, int]) -> Amount:
    """Return the dice of the first of `others` whose condition holds, or else the `usual` dice."""
    return amount_of(next((dice for when, dice in others.items() if holds(when, names)), usual), names)


def _dicing(rule: RollRule, names: dict[str, int]) -> Dicing:
    """Return a roll's dice and how they are read: as a total, a pool or a percentile.

    Refuses dice that cannot be read as the rule asks.
    """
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
    again, cancel, botch = (
        bool(value_of(formula, names)) for formula in (rule.again, rule.cancel, rule.botch)
    )
    return Pool(amount.count, amount.sides, max(1, min(amount.sides, reach)), again, cancel, botch)


@lru_cache(maxsize=256)
def retargeted(check: Check, target: int) -> Check:
    """Return the same check against another target."""
    return Check(check.rule, check.names | {"need": target}, check.bonus_dice)
