"""How the amounts and kinds of harm and healing are read."""

import re
from typing import Any

from rules.dice.amounts import Amount, negated
from rules.language.directory import Directory
from rules.language.new_words import is_known
from rules.language.numbers import Changeable, Points, Shift, looks_like_amount, pop_amount, sign_of
from rules.language.params import SAVE, flag
from rules.language.recorded import is_literal
from rules.language.references import DamageKind, kinds_in_use, kinds_of, subjects
from rules.language.verb import Context, Kind, Param
from rules.language.who import Who
from rules.language.words import Word, Words, in_quotes
from rules.model import limits
from rules.model.messages import N_, Incomplete, Refusal, unclear
from rules.model.terms import AND, OF, ROUNDS, TURNS, Term, match
from rules.packs.sheet import spelling_of
from rules.packs.tracks import track_called

CRITICAL = flag(
    Term("critical", "crítico", "crit"), N_("from a critical hit; it is not doubled"), needs="dying"
)
LEAVE_ONE = flag(Term("leave-one", "deja-uno"), N_("it leaves them 1 hit point at least"), needs="spells")
_PLUS, _KIND = Term("+", "+", "plus", "más"), Term("kind", "tipo")
_NO_KINDS = (TURNS, ROUNDS, Term("dice", "dados", "die", "dado", "each", "apiece", "cada"))
_MARKED = re.compile(r"[0-9]+!")


class HarmOrHealing(Points):
    """An amount of damage or healing. With a minus it might be either, and is refused with both."""

    def take(self, words: Words, context: Context) -> Amount:
        """Take an amount and return it, refusing a typed minus with a `damage` and a `heal` line to pick."""
        if sign_of(words.peek()) == "-" and words.peek().raw[1:] and not context.by_id:
            who, amount = Who().spell(context.args["who"], context), pop_amount(words, context)[1:]
            raise unclear(context.line("damage", who, amount), context.line("heal", who, amount))
        return super().take(words, context)


class TempPoints(Changeable):
    """Temporary hit points. They never add up by themselves, so `+5` is refused for someone who has some."""

    def take(self, words: Words, context: Context) -> Any:
        """Take the temporary hit points and return them, refusing `+5` as unclear if a subject has some."""
        word = words.peek()
        if sign_of(word) != "+":
            return super().take(words, context)
        amount = self.plain.take(words, context)
        if not context.by_id and any(subject.temp_hp for subject in subjects(context)):
            raise unclear(*(words.with_instead(word.start, f"{sign}{amount}") for sign in ("", "+=")))
        return amount


def _means_something_else(word: str, context: Context) -> bool:
    """Whether a word is no known kind of damage, but a name, a weapon, a condition, a unit or the like."""
    if context.by_id or is_known("kind", word, context):
        return False
    is_in_use = is_known("condition", word, context) or is_known("weapon", word, context)
    return is_in_use or bool(match(word, _NO_KINDS)) or Directory(context.scene).surely_names(word)


class KindOfBlow(DamageKind):
    """A blow's kind of damage.

    A trait, as in `damage Harvey 3 sanity`, is refused with the line that lowers it.
    """

    def starts(self, words: Words, context: Context) -> bool:
        """Whether the next word can be a kind of damage, and does not begin a save such as `dex 15`."""
        save = context.verb and context.verb.option(SAVE.term.en)
        return super().starts(words, context) and not (save and save.kind.starts(words, context))

    def take(self, words: Words, context: Context) -> str:
        """Take a kind of damage and return it, refusing as unclear a word that is only a subject's trait."""
        word, pack = words.peek(), context.pack
        kind = super().take(words, context)
        if not (word.quoted or is_literal(context)) and _means_something_else(kind, context):
            raise Refusal(
                '"{word}" is not a kind of damage. If it really is, put it in quotes.', word=word.raw
            )
        is_a_kind = pack.find(kind, (*kinds_of(pack), *pack.hazards, *kinds_in_use(context.scene)))
        is_a_trait = any(spelling_of(pack, kind, subject.traits) for subject in subjects(context))
        if is_a_trait and not (is_a_kind or word.quoted or context.by_id) and "amount" in context.args:
            loss = Shift(negated(context.args["amount"]), 0, 0)
            as_trait = context.line("set", Who().spell(context.args["who"], context), f"{word.raw}{loss}")
            if all(track_called(pack, subject, kind) for subject in subjects(context)):
                as_trait = context.line(
                    "spend", Who().spell(context.args["who"], context), word.raw, context.args["amount"]
                )
            raise unclear(as_trait, words.with_instead(word.start, in_quotes(word.text)))
        return kind

    def spell(self, value: str, context: Context) -> str:
        """Return the kind as it is typed, in quotes if it could be taken for someone's trait."""
        is_a_trait = any(
            spelling_of(context.pack, value, character.traits) for character in context.scene.cast.values()
        )
        spelt = super().spell(value, context)
        return (
            in_quotes(spelt)
            if (is_a_trait or _means_something_else(value, context)) and spelt.isalnum()
            else spelt
        )


class BlowAmount(HarmOrHealing):
    """A blow's damage. In a game where a critical hit matters, `5!` is one."""

    def take(self, words: Words, context: Context) -> Amount:
        """Take a blow's damage and return it; a final `!` sets the critical flag, in a game with dying."""
        if context.pack.has("dying") and _MARKED.fullmatch(words.peek().raw):
            word = words.pop()
            words.push(Word(word.raw.removesuffix("!"), word.start))
            context.args[CRITICAL.name] = True
        return super().take(words, context)


def _is_an_amount_of_a_kind(words: Words, context: Context) -> bool:
    """Return whether the next words are such as `4 fire` or `y 4 de frío`."""
    said = [word for word in words.ahead(4) if not match(word.raw, (AND, OF))]
    if len(said) < 2 or sign_of(said[0]) or OF.matches(words.peek().raw):
        return False
    return looks_like_amount(said[0]) and is_known("kind", said[1].raw, context)


class OtherKinds(Kind):
    """The `+ 1d6 fire` that may follow a kind of damage. Each part is an amount and its kind."""

    def __init__(self, amount: Points) -> None:
        self._amount = amount
        self._kind = DamageKind(kinds_of)

    def starts(self, words: Words, context: Context) -> bool:
        """Return whether a plus comes next, or an amount of a known kind, after a kind has been given."""
        word = words.peek()
        is_plus = _PLUS.matches(word.raw) or (sign_of(word) == "+" and looks_like_amount(word))
        return "kind" in context.args and (is_plus or _is_an_amount_of_a_kind(words, context))

    def take(self, words: Words, context: Context) -> tuple[tuple[Amount, str], ...]:
        """Take each `+ AMOUNT KIND` that follows, and return them as pairs of an amount and a kind."""
        parts = []
        while words and self.starts(words, context):
            if not (words.pop_term(_PLUS) or words.pop_term(AND)) and sign_of(words.peek()) == "+":
                word = words.pop()
                words.push(Word(word.raw[1:], word.start + 1))
            amount = self._amount.take(words, context) if words else None
            if len(words) > 1:
                words.pop_term(OF)
            if amount is None or not words or words.peek().key is not None:
                raise Incomplete("After a plus, give an amount and its kind, as in `+ 1d6 fire`.")
            parts.append((amount, self._kind.take(words, context)))
        if len(parts) >= limits.KINDS_IN_A_HIT:
            raise Refusal("One hit has {limit} kinds of damage at most.", limit=limits.KINDS_IN_A_HIT)
        return tuple(parts)

    def spell(self, value: tuple[tuple[Amount, str], ...], context: Context) -> str:
        """Return the parts as they are typed, each as `+ AMOUNT KIND`."""
        return " ".join(f"+ {amount} {self._kind.spell(kind, context)}" for amount, kind in value)

    def usage(self, language: str) -> str:
        """Return `+ N KIND`, in this language."""
        return f"+ N {_KIND.spoken(language).upper()}"


MORE = Param(
    Term("more", "más"), OtherKinds(Points()), N_("damage of another kind: + 1d6 fire"), only_with="kind"
)
