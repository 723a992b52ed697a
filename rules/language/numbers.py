"""Arguments that are numbers: whole ones, amounts, heights, head counts, and changes to any of them."""

import re
from collections.abc import Iterable
from typing import Any

from msgspec import Struct

from rules.dice import notation
from rules.dice.amounts import Amount, Arithmetic, Flat, OfRoll, negated
from rules.dice.notation import PLAIN_SIGNS, read_amount
from rules.language.verb import Context, Kind
from rules.language.words import Word, Words
from rules.model import limits, terms
from rules.model.messages import Incomplete, Refusal
from rules.model.terms import CRITICAL, RESULT, Term

_WHOLE = re.compile(r"[+-]?[0-9]{1,18}")
_DECIMAL = re.compile(r"([0-9]{1,6})?(?:[.,]([0-9]{1,6}))?([a-z']*)", re.IGNORECASE)
_MODIFIER = re.compile(r"[+-][0-9]{1,18}")
_COPIES = re.compile(r"[xX×]((?:[0-9(]|[dD][0-9]).*)")
_OUT_OF = re.compile(r"([0-9]{1,18})/([0-9]{1,18})")
_TIMES = ("x", "×")
_OF_ROLL = (RESULT, CRITICAL)
USUAL_DIVISORS = 4  # by more than this, a slash is more likely to mean "out of"


def is_numeric(word: Word) -> bool:
    """Whether a word begins with a digit, after any sign, and is not in quotes."""
    return not word.quoted and word.raw.translate(PLAIN_SIGNS).lstrip("+-")[:1].isdigit()


def is_modifier(word: Word) -> bool:
    """Whether a word is a whole number with a sign."""
    return bool(_MODIFIER.fullmatch(word.raw.translate(PLAIN_SIGNS)))


def looks_like_amount(word: Word) -> bool:
    """Whether a word could begin an amount, such as `3` or `d6`."""
    return not word.quoted and notation.starts_amount(word.raw)


def sign_of(word: Word) -> str:
    """Return the `+=`, `-=`, `+` or `-` that a word begins with, or ""."""
    start = word.raw[:2].translate(PLAIN_SIGNS)
    return next((sign for sign in ("+=", "-=", "+", "-") if start.startswith(sign)), "")


def starts_copies(words: Words) -> bool:
    """Whether the next words are a head count: `x3`, `x1d4+1` or `x 3`, but not `X1B`."""
    if words.peek().raw in _TIMES:
        return len(words) > 1 and looks_like_amount(words.peek(1))
    copies = _COPIES.fullmatch(words.peek().raw)
    return bool(copies and not re.search(r"[^\W\d_dhklxf]", copies[1], re.IGNORECASE))


def pop_amount(words: Words, context: Context) -> str:
    """Take the text of an amount.

    It goes on over a space only at an operator, a bracket, a keep or drop, `half` or `double`.
    """
    counts_heads = context.verb and any(isinstance(param.kind, Copies) for param in context.verb.params)
    last = words.pop()
    text = last.text
    while words and not last.quoted and len(text) <= limits.AMOUNT_LETTERS:
        word, in_brackets = words.peek(), text.count("(") > text.count(")")
        if word.quoted or word.key is not None:
            break
        goes_on = notation.goes_on_with(word.raw) and not (counts_heads and starts_copies(words))
        if not (in_brackets or goes_on or notation.is_left_open(last.raw)):
            break
        last = words.pop()
        text += f" {last.raw}"
    return text


def no_sign(word: str, line: str) -> Refusal:
    """Return the refusal of a signed number that has nothing to change, offering `line` instead."""
    return Refusal(
        '"{word}" has a sign, and there is nothing here for it to change. Write {lines:commands}.',
        word=word,
        lines=[line],
    )


def check_slashes(amount: Amount, text: str) -> None:
    """Refuse a slash that cannot be meant to divide, as in `1d6/1d8` and `20/30`."""
    if not isinstance(amount, Arithmetic):
        return
    is_out_of = not amount.traits and amount.left.highest <= amount.right.lowest > USUAL_DIVISORS
    if amount.sign == "/" and (amount.right.dice or is_out_of):
        raise Refusal('The slash in "{word}" would divide. Give just one of the two.', word=text)
    check_slashes(amount.left, text)
    check_slashes(amount.right, text)


def _of_the_roll(context: Context) -> dict[Term, Amount]:
    """Return what `result` and `critical` stand for: numbers after a roll, and placeholders before it."""
    if context.roll:
        return {term: Flat(int(value)) for term, value in zip(_OF_ROLL, context.roll, strict=True)}
    return {term: OfRoll(term.en) for term in _OF_ROLL if context.is_branch}


def starts_with_the_roll(word: Word, context: Context) -> bool:
    """Whether a word begins with `result`, in a command that follows from a roll."""
    first = notation.WORD.match(word.raw)
    return bool(context.is_branch and first and RESULT.matches(first[0]) and word.key is None)


def names_the_roll(text: str) -> bool:
    """Whether an amount's text has `result` or `critical` in it."""
    return any(terms.match(word, _OF_ROLL) for word in notation.WORD.findall(text))


def typed_amount(text: str, context: Context, traits: Iterable[str] | None = None) -> Amount:
    """Read an amount, and refuse a doubtful slash unless the command is a stored one."""
    amount = read_amount(text, traits, context.remarks, _of_the_roll(context) if traits is None else None)
    if not context.by_id:
        check_slashes(amount, text)
    return amount


class Number(Kind):
    """A whole number from `low` to `high`. It takes a sign only if it can be less than 0."""

    def __init__(self, low: int = 1, high: int = limits.COUNT) -> None:
        self.low = low
        self.high = high

    def take(self, words: Words, context: Context) -> int:
        """Take one word and return its number, refusing a typed sign where the number cannot be negative."""
        word = words.pop()
        if is_modifier(word) and self.low >= 0 and not context.by_id:
            raise no_sign(word.text, words.with_instead(word.start, word.raw[1:]))
        return self.read(word, context)

    def read(self, word: Word, context: Context) -> int:
        """Return the whole number that a word says, or refuse a word that is not one within the range."""
        return self.parse(word.text)

    def parse(self, text: str) -> int:
        """Return the number that a text says, or refuse one that is out of range."""
        plain = text.translate(PLAIN_SIGNS)
        if _WHOLE.fullmatch(plain) and self.low <= int(plain) <= self.high:
            return int(plain)
        raise Refusal(
            'Give a whole number from {low} to {high}, not "{word}".', low=self.low, high=self.high, word=text
        )

    def fits(self, word: Word, context: Context) -> bool:
        """Whether a word looks like a number, in range or not."""
        return is_numeric(word)

    def surely_starts(self, words: Words, context: Context) -> bool:
        """Whether the next word is a number, which must have a sign if this one can be negative."""
        return is_modifier(words.peek()) if self.low < 0 else is_numeric(words.peek())

    def usage(self, language: str) -> str:
        """Return `N`, which stands for the number in a line of syntax."""
        return "N"


class Points(Kind):
    """An amount of damage or hit points, which cannot be negative."""

    low, high = 0, limits.POINTS
    can_fall_below_0 = False  # by what a roll has come to

    def take(self, words: Words, context: Context) -> Amount:
        """Take a number or dice and return the amount, refusing one that is plainly less than 0."""
        negative, text = sign_of(words.peek()) == "-", pop_amount(words, context)
        amount = typed_amount(text, context)
        if not negative and names_the_roll(text):
            is_kept = self.can_fall_below_0 or amount.dice or not context.roll
            return amount if is_kept else Flat(amount.highest)
        if negative or (not amount.dice and amount.bounds()[0] < 0):
            raise Refusal('"{word}" is less than 0. Give a whole number, or dice such as 2d6+1.', word=text)
        return amount

    def fits(self, word: Word, context: Context) -> bool:
        """Whether a word looks like a number or dice, or starts with a roll's `result` or `critical`."""
        return looks_like_amount(word) or starts_with_the_roll(word, context)

    def usage(self, language: str) -> str:
        """Return `N`, which stands for the amount in a line of syntax."""
        return "N"


class Shift(Struct, frozen=True):
    """A change to a number, which must stay from `low` to `high`."""

    by: Amount
    low: int
    high: int

    def applied(self, before: int, total: int) -> int:
        """Return the number after the change, given the `total` that `by` came to.

        One that may be 0 stops there.
        """
        after = before + total
        after = max(0, after) if self.low == 0 else after
        if not self.low <= after <= self.high:
            raise Refusal(
                "That would make {before} into {after}. It must stay from {low} to {high}.",
                before=before,
                after=after,
                low=self.low,
                high=self.high,
            )
        return after

    def __str__(self) -> str:
        by = self.by
        if isinstance(by, Flat) and by.value < 0:
            return f"-={-by.value}"
        subtracts = isinstance(by, Arithmetic) and (by.left, by.sign) == (Flat(0), "-")
        return f"-={by.right}" if isinstance(by, Arithmetic) and subtracts else f"+={by}"


def take_shift(words: Words, context: Context, low: int, high: int) -> Shift:
    """Take a change such as `+=2`, `-=1d6` or `+3`, to a number that must stay from `low` to `high`."""
    sign = sign_of(words.peek())
    if sign.endswith("="):
        word = words.pop()
        if word.raw[2:]:
            words.push(Word(word.raw[2:], word.start + 2))
        elif not words:
            raise Incomplete("{key} needs a value.", key=sign)
    by = typed_amount(pop_amount(words, context), context)
    return Shift(negated(by) if sign == "-=" else by, low, high)


class Changeable(Kind):
    """A number, or a change to it: `+=2`, `-=1d6`, or just a sign where it cannot be negative."""

    takes_changes = True

    def __init__(self, plain: Number | Points) -> None:
        self.plain = plain
        self.takes_lengths = plain.takes_lengths

    def take(self, words: Words, context: Context) -> Any:
        """Take and return a change if the next word's sign marks one, or else a plain number or amount."""
        sign = sign_of(words.peek())
        if sign.endswith("=") or (sign and self.plain.low >= 0):
            return take_shift(words, context, self.plain.low, self.plain.high)
        return self.plain.take(words, context)

    def fits(self, word: Word, context: Context) -> bool:
        """Whether a word fits the plain number or amount that this kind wraps."""
        return self.plain.fits(word, context)

    def surely_starts(self, words: Words, context: Context) -> bool:
        """Whether the next words surely start the plain number or amount that this kind wraps."""
        return self.plain.surely_starts(words, context)

    def spell(self, value: Any, context: Context) -> str:
        """Return a number or a change as text, as the plain kind spells it."""
        return self.plain.spell(value, context)

    def usage(self, language: str) -> str:
        """Return `N`, which stands for the number or the change in a line of syntax."""
        return "N"


class OutOf(Struct, frozen=True):
    """So many out of a maximum, as in `12/20`."""

    now: int
    most: int

    def __str__(self) -> str:
        return f"{self.now}/{self.most}"


def take_out_of(words: Words) -> OutOf | None:
    """Take the next word if it is one such as `12/20`."""
    if not (written := _OUT_OF.fullmatch(words.peek().raw)):
        return None
    words.pop()
    now, most = int(written[1]), Number(1, limits.POINTS).parse(written[2])
    if now > most:
        raise Refusal("{now} is more than the maximum of {most}.", now=now, most=most)
    return OutOf(now, most)


class Copies(Kind):
    """A head count, such as `x3` or `x1d4`."""

    def take(self, words: Words, context: Context) -> Amount:
        """Take an `x` and its number or dice, and return that amount, refusing too few or too many copies."""
        word = words.pop()
        if word.raw[1:]:
            words.push(Word(word.raw[1:], word.start + 1))
        text = pop_amount(words, context)
        is_plain = text.isascii() and text.isdigit() and len(text) <= limits.AMOUNT_LETTERS
        amount = Flat(int(text)) if is_plain else read_amount(text, remarks=context.remarks)
        if amount.lowest < 1 or amount.highest > limits.COPIES:
            raise Refusal('Give from 1 to {limit} copies, not "{word}".', limit=limits.COPIES, word=text)
        return amount

    def starts(self, words: Words, context: Context) -> bool:
        """Whether the next words are a head count, such as `x3`, `x1d4+1` or `x 3`."""
        return starts_copies(words)

    def choices(self, context: Context) -> Iterable[str]:
        """Return `x4` alone, as an example of a head count."""
        return ("x4",)

    def spell(self, value: Amount, context: Context) -> str:
        """Return the amount with an `x` before it."""
        return f"x{value}"

    def usage(self, language: str) -> str:
        """Return `xN`, which stands for the head count in a line of syntax."""
        return "xN"


class Height(Kind):
    """How far someone falls. It is kept as decimal text, since 0.7 is not exact in binary."""

    def __init__(self, unit: Term, refusal: str) -> None:
        self.unit = unit
        self.refusal = refusal

    def read(self, word: Word, context: Context) -> str:
        """Return a height as decimal text with a point, less its unit and spare zeros, or refuse the word."""
        match = _DECIMAL.fullmatch(word.text)
        if not match or not (match[1] or match[2]) or (match[3] and not self.unit.matches(match[3])):
            raise Refusal(self.refusal, word=word.text)
        return f"{int(match[1] or 0)}.{match[2] or ''}".rstrip("0").rstrip(".")

    def spell(self, value: str, context: Context) -> str:
        """Return the height with a decimal comma in Spanish, and with a point otherwise."""
        return value.replace(".", ",") if context.language == "es" else value
