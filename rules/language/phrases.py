"""The rules' own phrases for the numbers of a roll: `22 successes in 3 rolls`, `-2 dice each`.

A phrase says which argument it is, so it may stand before or after the others. A kind that is `Phrased`
takes those on either side of its own words.
"""

import re
from typing import Any

from msgspec import Struct

from rules.dice.formulas import names_in
from rules.dice.notation import PLAIN_SIGNS
from rules.language.durations import length_ahead
from rules.language.numbers import Number
from rules.language.references import subjects
from rules.language.verb import Context, Kind, Param
from rules.language.words import Word, Words
from rules.model import terms
from rules.model.messages import Incomplete, Refusal
from rules.model.pack import Pack
from rules.model.terms import Term
from rules.model.text import fold
from rules.packs.sheet import is_percentage

SUCCESSES = Term("successes", "éxitos", "success", "éxito")
GOOD_ROLLS = Term(
    *("successful rolls", "tiradas exitosas", "successful roll", "tirada exitosa"),
    *("tiradas con éxito", "tirada con éxito"),
)
ROLLS = Term("rolls", "tiradas", "roll", "tirada")
DICE = Term("dice", "dados", "die", "dado")
_EACH = Term("each", "cada uno", "cada una", "por cabeza")
_SIGNS = {"-": Term("fewer", "menos", "less"), "+": Term("more", "más")}
TOGETHER = Term(
    *("between them", "entre todos", "entre todas", "entre los dos", "entre las dos", "entre ambos"),
    *("entre los tres", "entre las tres", "in total", "en total"),
)
DAILY = Term("one a day", "una por día", "one per day", "one each day", "una al día", "una cada día")
_FIRST_TO = Term("first to", "el primero que llegue a", "the first to", "first to reach", "el primero a")
_WITHIN = Term("in", "en", "within")
_OF = Term("of", "de")

_COUNT = re.compile(r"[-+]?[0-9]{1,9}")
_SIGNED_DICE = re.compile(r"[-+][0-9]{1,3}d")
_PUNCTUATION = ",.;:()"


class Phrase(Struct, frozen=True):
    """One phrase of a line. Its `count` is as it was typed, with any sign, and is empty if it has none."""

    unit: Term
    count: str
    words: int  # how many say it
    is_for_each: bool = False

    @property
    def is_signed(self) -> bool:
        """Whether its count has a sign."""
        return self.count.startswith(("+", "-"))


def _wording_ahead(words: Words, term: Term, skipped: int = 0) -> int:
    """Return how many words spell a term after the `skipped` ones, or 0. Punctuation is ignored."""
    for length, spelling in term.phrases:
        said = [word.raw.strip(_PUNCTUATION) for word in words.ahead(skipped + length)[skipped:]]
        if len(said) == length and fold("".join(said)) == spelling:
            return length
    return 0


def pop_wording(words: Words, term: Term) -> bool:
    """Take the next words if they spell a term, with any punctuation, and say whether they did."""
    words.drop(length := _wording_ahead(words, term))
    return bool(length)


def word_before(words: Words, position: int | None = None) -> Word:
    """Return what stands last in the line before a position, or before the next word."""
    line = words.line[: words.position if position is None else position].rstrip()
    start = line.rfind(" ") + 1
    return Word(line[start:], start)


def phrase_ahead(words: Words) -> Phrase | None:
    """Return the phrase that the next words say, if they say one. They are not taken."""
    for unit in (TOGETHER, DAILY):
        if (length := _wording_ahead(words, unit)) and words.peek().raw.islower():
            return Phrase(unit, "", length)
    units: tuple[Term, ...] = (GOOD_ROLLS, SUCCESSES, ROLLS, DICE)
    if lead := _wording_ahead(words, _FIRST_TO):
        units = (GOOD_ROLLS, SUCCESSES)
    elif lead := _wording_ahead(words, _WITHIN):
        units = (GOOD_ROLLS, ROLLS)
    count = words.peek(lead).raw.lstrip("(").translate(PLAIN_SIGNS) if len(words) > lead else ""
    if not lead and _SIGNED_DICE.fullmatch(count):
        return _with_its_ending(Phrase(DICE, count[:-1], 1), words)
    for unit in units if _COUNT.fullmatch(count) else ():
        if length := _wording_ahead(words, unit, lead + 1):
            phrase = Phrase(unit, count, lead + 1 + length)
            return _with_its_ending(phrase, words) if unit is DICE else phrase
    return None


def _with_its_ending(dice: Phrase, words: Words) -> Phrase:
    """Return a phrase of dice with any `fewer` or `more`, and any `each`, that follows it."""
    for sign, term in _SIGNS.items():
        if not dice.is_signed and (length := _wording_ahead(words, term, dice.words)):
            dice = Phrase(DICE, sign + dice.count, dice.words + length)
    each = _wording_ahead(words, _EACH, dice.words)
    return Phrase(DICE, dice.count, dice.words + each, is_for_each=bool(each))


def counts_dice(pack: Pack, name: str) -> bool:
    """Whether `trait` or `bonus` is a number of dice in a game's usual roll."""
    return name in names_in(pack.rolls[pack.roll_for("roll")].dice)


def _param(name: str, context: Context) -> Param | None:
    """Return the argument that has this name in the verb that is being read, if there is one."""
    return (
        next((param for param in context.verb.params if param.name == name), None) if context.verb else None
    )


def _argument_of(phrase: Phrase, context: Context) -> str:
    """Return the name of the argument that a phrase gives, or "" if it can give none here."""
    if phrase.unit is DICE:
        if not context.args.keys() & {"trait", "action"}:  # only the trait tells whether its roll has dice
            return ""
        is_drop = phrase.is_for_each and phrase.count.startswith("-") and _param("drop", context)
        return "drop" if is_drop else "bonus" if phrase.is_signed else ""
    return "" if phrase.is_signed else {ROLLS: "turns", DAILY: "daily"}.get(phrase.unit, "need")


def take_phrases(words: Words, context: Context) -> bool:
    """Take each phrase that comes next into the argument that it gives, and say whether there was any."""
    left = len(words)
    while not context.by_id and (phrase := phrase_ahead(words)):
        _check_verb_fits(phrase, words, context)
        if not (param := _param(_argument_of(phrase, context), context)):
            break
        if phrase.unit is DICE:
            _check_bonus_is_dice(phrase, words, context)
        words.drop(phrase.words)
        if phrase.unit is TOGETHER:  # it only says what the verb does anyway
            continue
        if param.name in context.args:
            raise Refusal("{key} is given twice. Keep one.", key=param.term)
        context.args[param.name] = param.kind.take(Words(_as_value(phrase, param)), context)
    return len(words) < left


def _as_value(phrase: Phrase, param: Param) -> str:
    """Return what a phrase says as it would be typed after the argument's key."""
    if phrase.unit is DAILY:
        return terms.YES.en
    if param.name == "drop":
        return phrase.count[1:]
    is_a_change = phrase.is_signed and param.kind.takes_changes
    return f"{phrase.count[0]}={phrase.count[1:]}" if is_a_change else phrase.count


def _said(phrase: Phrase, words: Words) -> str:
    """Return the phrase that comes next, as it was typed."""
    return " ".join(word.raw for word in words.ahead(phrase.words)).strip(_PUNCTUATION)


def _check_bonus_is_dice(phrase: Phrase, words: Words, context: Context) -> None:
    """Refuse more or fewer dice for a roll whose bonus is no number of dice."""
    trait, pack = context.args.get("trait"), context.pack
    is_percent = isinstance(trait, str) and any(is_percentage(pack, who, trait) for who in subjects(context))
    if is_percent or not counts_dice(pack, "bonus"):
        rest = words.after(phrase.words).line
        raise Refusal(
            '"{word}" does not fit, as this roll is no pool of dice. For a bonus, write {lines:commands}.',
            word=_said(phrase, words),
            lines=[f"{words.line[: words.position]}{phrase.count} {rest}".strip()],
        )


def _verb_meant(phrase: Phrase, words: Words, verb: str, pack: Pack) -> str:
    """Return the verb that a phrase belongs to, if that is not this one, or else ""."""
    has_both = pack.roll_for("prolonged") != pack.roll_for("extended")
    if phrase.unit is GOOD_ROLLS:
        return "extended" if verb in ("roll", "joint") or (verb == "prolonged" and has_both) else ""
    if phrase.unit is ROLLS:
        return "prolonged" if verb in ("roll", "joint") else ""
    if phrase.unit is TOGETHER:
        return {"roll": "joint", "extended": "prolonged"}.get(verb, "")
    # `5 successes` alone is how anyone might give an extended action's need.
    rest = words.after(phrase.words)
    is_whole = _wording_ahead(rest, _OF) or ((following := phrase_ahead(rest)) and following.unit is ROLLS)
    return "prolonged" if phrase.unit is SUCCESSES and verb == "extended" and has_both and is_whole else ""


def _check_verb_fits(phrase: Phrase, words: Words, context: Context) -> None:
    """Refuse a phrase that belongs to another kind of action, and offer the line with the right verb."""
    assert context.verb
    pack, said = context.pack, _said(phrase, words)
    action = context.scene.actions.get(context.args.get("action", ""))
    meant = _verb_meant(phrase, words, action.kind if action else context.verb.term.en, pack)
    is_one_roll = pack.roll_for("prolonged") == pack.roll_for("extended")
    if phrase.unit is GOOD_ROLLS and is_one_roll and pack.rolls[pack.roll_for("extended")].gains:
        raise Refusal(
            '"{word}" does not fit, as one roll may gain several successes here. Write {lines:commands}.',
            word=said,
            lines=[f"{words.line[: words.position]}{phrase.count} {words.after(phrase.words).line}".strip()],
        )
    if meant and action:
        raise Refusal('"{word}" is not how {action} is counted.', word=said, action=action.name)
    if meant:
        arguments = words.line.lstrip().removeprefix(context.lead_in).partition(" ")[2]
        raise Refusal(
            '"{word}" belongs to another kind of roll. Write {lines:commands}.',
            word=said,
            lines=[context.line(meant, arguments)],
        )


class Phrased(Kind):
    """Put before another kind among a class's bases, it also takes the phrases on either side of that."""

    argument = ""  # its own name among the command's arguments, which one of the phrases may give

    def take(self, words: Words, context: Context) -> Any:
        """Take and return this argument, and put the phrases around it into theirs."""
        if context.by_id:
            return super().take(words, context)
        if take_phrases(words, context) and self.argument not in context.args:
            _take_deadline(words, context)
            pop_wording(words, _OF)
        if self.argument not in context.args:
            if not words:
                param = _param(self.argument, context)
                assert param
                raise Incomplete(
                    "Missing: {ask:said}. For example: {verb:example}", ask=param.ask, verb=context.verb
                )
            context.args[self.argument] = super().take(words, context)
            take_phrases(words, context)
        return context.args[self.argument]


def _take_deadline(words: Words, context: Context) -> None:
    """Take a length that ends a phrase, as in `22 successes in 3 turns`, if the verb has a deadline."""
    length = length_ahead(words)
    param = length and _param("days" if length.unit is terms.DAYS else "turns", context)
    if not (length and param) or param.name in context.args:
        return
    if param.kind.takes_lengths:
        context.args[param.name] = param.kind.take(words, context)
    else:
        words.drop(length.words)
        context.args[param.name] = param.kind.take(Words(str(length.count)), context)


class Need(Phrased, Number):
    """The successes that a roll or an action needs."""

    argument = "need"


class Bonus(Number):
    """A bonus or a penalty. Where it is a number of dice, it may say so."""

    def surely_starts(self, words: Words, context: Context) -> bool:
        """Whether the next word is a signed number, or signed dice such as `+1d`."""
        return super().surely_starts(words, context) or bool(_SIGNED_DICE.fullmatch(words.peek().raw))

    def take(self, words: Words, context: Context) -> int:
        """Take and return a number, with the `dice` that may follow it."""
        phrase = None if context.by_id else phrase_ahead(words)
        if not (phrase and phrase.unit is DICE):
            return super().take(words, context)
        _check_bonus_is_dice(phrase, words, context)
        words.drop(phrase.words)
        return self.parse(phrase.count)
