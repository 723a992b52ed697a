"""What the table calls out: a result, a verdict, or damage of a kind."""

import re
from collections.abc import Iterable

from rules.dice.notation import PLAIN_SIGNS, read_amount
from rules.language.numbers import check_slashes
from rules.language.phrases import SUCCESSES
from rules.language.references import kinds_of
from rules.language.verb import Context, Kind
from rules.language.words import Word, Words
from rules.model import limits, terms
from rules.model.messages import Refusal, does_not_fit
from rules.model.pack import Pack
from rules.model.records import replace
from rules.model.results import TableResult, marked
from rules.model.terms import Term
from rules.model.text import closest

AUTO = Term("auto", "auto")
_RESULT = re.compile(r"([+-]?)([0-9]{1,3})([!?]?)")
_SUM = re.compile(r"([0-9]{1,3}(?: *[-+*/] *[0-9]{1,3}){0,20})(!?) *([^\W\d_][\w-]*)?")
HIT, MISS = Term("hit", "acierta", "acierto", "hits"), Term("miss", "falla", "fallo", "misses")
CRITICAL = Term("critical", "crítico", "crit")
TO_HIT = Term("to hit", "al ataque", "para impactar", "para golpear", "para acertar", "de ataque")
HALF = Term("half", "mitad")


def _read_call(text: str, pack: Pack) -> TableResult | None:
    """Return what is called out in a fight: `hit`, `miss`, or a sum with a kind, as in `9+11 fire`."""
    word = text.removesuffix("!")
    if verdict := next((term for term in (HIT, MISS, CRITICAL) if term.matches(word)), None):
        return TableResult(
            None,
            verdict is CRITICAL or (verdict is HIT and word != text),
            verdict="miss" if verdict is MISS else "hit",
        )
    if not (match := _SUM.fullmatch(text.translate(PLAIN_SIGNS))):
        return None
    amount = read_amount(match[1])
    check_slashes(amount, match[1])
    if amount.highest > limits.COUNT:
        raise Refusal("{word} is past the limit of {limit}.", word=match[1], limit=limits.COUNT)
    return TableResult(
        amount.bounds()[0], bool(match[2]), kind=_kind_called(match[3], pack) if match[3] else ""
    )


def _kinds_begun(word: str, pack: Pack) -> list[str]:
    """Return the game's kinds of damage that a word is, or failing that, begins."""
    whole = [kind for kind in kinds_of(pack) if pack.find(terms.canonical(word), [kind])]
    spelt = {kind: terms.match(kind, terms.DAMAGE_KINDS) or pack.term(kind) for kind in kinds_of(pack)}
    return whole or [kind for kind, term in spelt.items() if term.starts_with(word)]


def _kind_called(word: str, pack: Pack) -> str:
    """Return the one kind of damage that a word is or begins, or refuse it."""
    if len(begun := _kinds_begun(word, pack)) == 1:
        return begun[0]
    near = begun or closest(word, kinds_of(pack))
    raise does_not_fit(word, near)


def read_result(text: str, pack: Pack) -> TableResult:
    """Return the result that the table has called out, or refuse a text that is none in this game."""
    match = _RESULT.fullmatch(text.translate(PLAIN_SIGNS))
    if match and (pack.has("signed results") or not match[1]) and (pack.has("fumbles") or match[3] != "?"):
        return TableResult(int(match[1] + match[2]), match[3] == "!", fumble=match[3] == "?")
    if AUTO.matches(text):
        return TableResult()
    if pack.has("called") and (called := _read_call(text, pack)):
        return called
    if pack.has("spectacular"):
        raise Refusal(
            '"{word}" is not a result. Give 0 to {limit}, with ! if it was spectacular.',
            word=text,
            limit=limits.COUNT,
        )
    raise Refusal('"{word}" is not a result. Give a whole number, with ! if it was a critical.', word=text)


def spell_result(typed: TableResult, language: str = "en") -> str:
    """Return a called result as it is typed."""
    if typed.verdict:
        return marked(
            (HIT if typed.verdict == HIT.en else MISS).spoken(language), spectacular=typed.spectacular
        )
    if typed.result is None:
        return AUTO.en
    if typed.fumble:
        return f"{typed.result}?"
    return f"{marked(typed.result, spectacular=typed.spectacular)} {typed.kind}".rstrip()


class Results(Kind):
    """One or more called results, each with any kind of damage after it."""

    def take(self, words: Words, context: Context) -> tuple[TableResult, ...]:
        """Take every result that comes next, each with any kind of damage after it, and return them."""
        results: list[TableResult] = []
        while not results or (words and self.fits(words.peek(), context)):
            results += self.read(words.pop(), context)
            if words and SUCCESSES.matches(words.peek().text):
                words.pop()
            if words and context.pack.has("called") and self._names_kind(words.peek(), results[-1], context):
                results[-1] = replace(results[-1], kind=_kind_called(words.pop().text, context.pack))
        return tuple(results)

    def _names_kind(self, word: Word, last: TableResult, context: Context) -> bool:
        """Whether a word is the kind of damage for the result before it."""
        is_an_option = context.verb and any(param.term.matches(word.text) for param in context.verb.params)
        is_open = last.result is not None and not last.kind and not is_an_option
        return is_open and not self.fits(word, context) and bool(_kinds_begun(word.text, context.pack))

    def read(self, word: Word, context: Context) -> tuple[TableResult, ...]:
        """Return the results in one word, which may have several with commas between them."""
        return tuple(read_result(item.text, context.pack) for item in word.items or [word])

    def spell(self, value: Iterable[TableResult], context: Context) -> str:
        """Return the results as they are typed, with spaces between them."""
        return " ".join(map(spell_result, value))
