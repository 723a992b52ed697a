"""From the text of an amount to its tree.

amount  = sum, then any of `half` and `double`
sum     = product, then any of `+` or `-` and a product
product = factor, then any of `*`, `x` or `/` and a factor
factor  = a signed factor | (amount) | dice | a trait | a number | a stat block's `7 (2d6)`
"""

import re
from collections.abc import Iterable, Mapping

from rules.dice.amounts import Amount, Arithmetic, Dice, Flat, Sign, Trait, negated
from rules.model import limits
from rules.model.events import Event, Remark
from rules.model.messages import N_, Incomplete, Refusal
from rules.model.terms import Term
from rules.model.text import fold

HALF = Term("half", "mitad", "halved")
DOUBLE = Term("double", "doble", "doubled")

PLAIN_SIGNS = str.maketrans("\u2212\u2010\u2011\u2013\u2014×÷", "-----*/")  # the minus sign, hyphens, dashes

NUMBER = re.compile(r"[0-9]+")
_DICE = re.compile(r"([0-9]*)d([0-9]+|%|f(?=[kd][hl]|x|(?![^\W\d_])))", re.IGNORECASE)
_LETTERED_SIDES = {"f": 3, "%": 100}
_SELECTION = re.compile(r"([kd][hl]) *([0-9]*)", re.IGNORECASE)
_TIMES = re.compile(r"x(?![^\W\d_])|x(?=d[0-9%f])", re.IGNORECASE)
WORD = re.compile(r"[^\W\d_]\w*")
_DISPUTED = re.compile(r"r[ro]?[0-9<>=]|r$|[<>]", re.IGNORECASE)
_GOES_ON = re.compile(r"[-+*/()!<>]|x(?:$|[0-9(]|d[0-9%f])|[kd][hl][0-9]*(?![^\W\d_x])|r[ro]?[0-9<>]", re.I)
_LEFT_OPEN = re.compile(r"(?:[-+*/(]|(?:^|[0-9)%!f])(?:x|[kd][hl]))$", re.IGNORECASE)
_STARTS = re.compile(r"[-+(]*(?:[0-9]|d[0-9%]|df$)|\(", re.IGNORECASE)


PART_ONLY = Remark("part-only", N_("Only {part} is worked out first. `half` and `double` take the whole."))
OFF_AVERAGE = Remark("off-average", N_("{number} is used, though {dice} does not average that."))


def starts_amount(word: str) -> bool:
    """Return whether a word looks like the start of an amount: a number, dice or a bracket."""
    return bool(_STARTS.match(word.translate(PLAIN_SIGNS)))


def goes_on_with(word: str) -> bool:
    """Whether this word belongs to an amount before it, and not to the next argument."""
    return bool(_GOES_ON.match(word.translate(PLAIN_SIGNS))) or HALF.matches(word) or DOUBLE.matches(word)


def is_left_open(word: str) -> bool:
    """Whether an amount that ends in this word must go on."""
    return bool(_LEFT_OPEN.search(word.translate(PLAIN_SIGNS)))


def read_amount(
    text: str,
    traits: Iterable[str] | None = None,
    remarks: list[Event] | None = None,
    named: Mapping[Term, Amount] | None = None,
) -> Amount:
    """Parse the text of an amount. Refuses one that cannot be read, or is past a limit.

    + `named` gives words that stand for whole amounts.
    """
    check_length(text)
    reader = AmountReader(text, traits, named)
    amount = reader.whole().checked()
    check_length(str(amount))
    if remarks is not None:
        remarks += reader.remarks
    return amount


def check_length(text: str) -> None:
    """Refuse the text of an amount if it is too long."""
    if len(text) > limits.AMOUNT_LETTERS:
        raise Refusal("An amount is at most {limit} letters long.", limit=limits.AMOUNT_LETTERS)


class AmountReader:
    """A recursive-descent parser for one amount, by the grammar at the top of this module."""

    def __init__(
        self, text: str, traits: Iterable[str] | None, named: Mapping[Term, Amount] | None = None
    ) -> None:
        self._named = named or {}
        self.remarks: list[Event] = []
        self._typed = text
        self._rest = " ".join(text.translate(PLAIN_SIGNS).split())
        self._traits = None if traits is None else sorted(traits, key=len, reverse=True)
        self._depth = 0

    def whole(self) -> Amount:
        """Read all of the text as one amount. Refuses it if anything is left over."""
        amount = self._amount()
        if self._rest:
            raise self._refusal()
        return amount

    def _take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        """Consume a pattern if it comes next in the text, and return its match."""
        if match := pattern.match(self._rest):
            self._rest = self._rest[match.end() :].lstrip()
        return match

    def _take_sign(self, sign: str) -> bool:
        """Consume a sign if it comes next in the text, and return whether it did."""
        found = self._rest.startswith(sign)
        self._rest = self._rest.removeprefix(sign).lstrip()
        return found

    def _take_term(self, term: Term) -> bool:
        """Consume the next word if it is a spelling of this term, and return whether it was."""
        word = WORD.match(self._rest)
        return bool(word and term.matches(word[0]) and self._take(WORD))

    def _amount(self) -> Amount:
        """Read a sum, and any `half` or `double` after it."""
        amount = self._sum()
        while True:
            if self._take_term(HALF):
                amount = Arithmetic(amount, "/", Flat(2))
            elif self._take_term(DOUBLE):
                amount = Arithmetic(amount, "*", Flat(2))
            else:
                return amount

    def _sum(self) -> Amount:
        """Read products joined by `+` or `-`. In `2d6+4/2`, remark that only the 4 is halved."""
        amount = self._product()
        while sign := self._sum_sign():
            term = self._product()
            if amount.dice and not term.dice and isinstance(term, Arithmetic) and term.right == Flat(2):
                self.remarks.append(PART_ONLY(part=str(term)))
            amount = Arithmetic(amount, sign, term)
        return amount

    def _sum_sign(self) -> Sign | None:
        """Consume a `+` or `-` if one comes next, and return it."""
        if self._take_sign("+"):
            return "+"
        return "-" if self._take_sign("-") else None

    def _product(self) -> Amount:
        """Read factors joined by `*`, `x` or `/`."""
        amount = self._factor()
        while True:
            if self._take_sign("*") or self._take(_TIMES):
                amount = Arithmetic(amount, "*", self._factor())
            elif self._take_sign("/"):
                amount = Arithmetic(amount, "/", self._factor())
            else:
                return amount

    def _factor(self) -> Amount:
        """Read one factor, with any sign before it."""
        sign = self._sum_sign()
        return negated(self._unsigned()) if sign == "-" else self._unsigned()

    def _unsigned(self) -> Amount:
        """Read one factor without a sign: a bracket, a named amount, a trait, dice or a number."""
        if self._rest.startswith("("):
            return self._bracketed()
        if term := next((name for name in self._named if self._take_term(name)), None):
            return self._named[term]
        if trait := self._known_trait():
            return trait
        if dice := self._take(_DICE):
            return self._dice(int(dice[1] or 1), dice[2].lower())
        if number := self._take(NUMBER):
            return (
                self._stated_average(int(number[0])) if self._rest.startswith("(") else Flat(int(number[0]))
            )
        if self._traits is not None and (word := self._take(WORD)):
            return Trait(word[0])
        raise self._refusal()

    def _bracketed(self) -> Amount:
        """Read an amount in brackets. Refuses brackets that are too deep or left open."""
        self._depth += 1
        if self._depth > limits.BRACKETS:
            raise Refusal("Brackets go at most {limit} deep.", limit=limits.BRACKETS)
        self._take_sign("(")
        amount = self._amount()
        if not self._take_sign(")"):
            raise self._refusal()
        self._depth -= 1
        return amount

    def _known_trait(self) -> Trait | None:
        """Read one of the given traits if it comes next.

        The longest is tried first, so that `sleight-of-hand` is no subtraction.
        """
        for name in self._traits or ():
            typed, after = self._rest[: len(name)], self._rest[len(name) :]
            if name[0].isalpha() and fold(typed) == fold(name) and not after[:1].isalnum():
                self._rest = after.lstrip()
                return Trait(name)
        return None

    def _dice(self, count: int, sides: str) -> Dice:
        """Return dice of this number and these sides, reading any `!` and `kh3` or the like after them."""
        fate = sides == "f"
        faces = _LETTERED_SIDES.get(sides) or int(sides)
        if not (count and 2 <= faces <= limits.SIDES):
            raise Refusal("Roll at least one die, of 2 to {limit} sides.", limit=limits.SIDES)
        explodes = not fate and self._take_sign("!")
        selection = self._take(_SELECTION)
        if not selection:
            return Dice(count, faces, fate, explodes)
        dice = Dice(count, faces, fate, explodes, selection[1].lower(), int(selection[2] or 0))
        if not (dice.selected and 0 < dice.kept <= count):
            raise Refusal("Say how many of the {count:dice} to keep or drop, as in 4d6kh3.", count=count)
        return dice

    def _stated_average(self, number: int) -> Flat:
        """Read the bracketed dice of a stat block's `7 (2d6)`, and return the number before them.

        A number that is not their average is remarked on.
        """
        dice = self._bracketed().checked()
        if not dice.dice or dice.traits:
            raise Refusal('"{word}" needs a sign before its bracket, such as * or +.', word=self._typed)
        if abs(2 * number - sum(dice.bounds())) > 2:
            self.remarks.append(OFF_AVERAGE(number=number, dice=str(dice)))
        return Flat(number)

    def _refusal(self) -> Refusal:
        """Return the refusal for text that cannot be read any further."""
        if not self._rest:
            return Incomplete('The amount "{word}" is not finished.', word=self._typed)
        if _DISPUTED.match(self._rest):
            return Refusal(
                'Dice rollers disagree about what `r`, `<` and `>` mean, so "{word}" is refused. '
                "Roll it at the table, or use kh, kl, dh, dl and !.",
                word=self._typed,
            )
        return Refusal(
            '"{word}" is not an amount. Give a whole number up to {limit}, or dice such as 2d6+1.',
            word=self._typed,
            limit=limits.POINTS,
        )
