"""How initiative scores are read."""

from collections.abc import Iterable

from rules.dice.amounts import Amount, Trait
from rules.language.numbers import Number, pop_amount, sign_of, typed_amount
from rules.language.traits import TraitName
from rules.language.verb import Context, Kind, Pointer
from rules.language.who import Who
from rules.language.words import Word, Words, in_quotes, quote
from rules.model import limits
from rules.model.messages import Incomplete, Refusal
from rules.model.scene import Scene
from rules.model.state import Character
from rules.model.terms import GROUPS, match, spoken

Called = tuple[tuple[tuple[str, ...], int], ...]  # whom each score is for, and the score


class Score(Kind):
    """The argument for an initiative: a number, dice or a trait, or a sum of them."""

    def take(self, words: Words, context: Context) -> Amount:
        """Read an amount or a trait. A bare `+2` is refused, since it is not a whole score."""
        word, traits = words.peek(), TraitName().in_use(context)
        if sign_of(word).startswith("+"):
            raise Refusal(
                "Give the whole score, or dice such as 1d20{word}.", word=word.text.replace("=", "")
            )
        if match(word.raw, GROUPS):
            raise Refusal('"{word}" stands for a group, and a score belongs here.', word=word.raw)
        if word.quoted:
            return Trait(TraitName().take(words, context))
        amount = typed_amount(pop_amount(words, context), context, traits)
        # A trait by itself may be just the start of its name.
        return (
            Trait(TraitName().read(Word(quote(amount.name), 0), context))
            if isinstance(amount, Trait)
            else amount
        )

    def fits(self, word: Word, context: Context) -> bool:
        """Return True, as any word might be a trait."""
        return True

    def choices(self, context: Context) -> Iterable[str]:
        """Return the traits that could be rolled."""
        return TraitName().choices(context)

    def spell(self, value: Amount, context: Context) -> str:
        """Write a score as it would be typed, quoting a trait that is not one plain word."""
        if not isinstance(value, Trait):
            return str(value)
        spelt = TraitName().spell(value.name, context)
        return spelt if spelt.isalpha() else in_quotes(spoken(value.name, context.language))


class MoreScores(Kind):
    """The further names and numbers of a line such as `initiative Ana 14 Bo 21 goblins 8`."""

    _who, _number = Who(), Number(-limits.POINTS, limits.POINTS)

    def starts(self, words: Words, context: Context) -> bool:
        """Whether the next word names someone, and more follows."""
        return len(words) > 1 and self._who.starts(words, context)

    def take(self, words: Words, context: Context) -> Called:
        """Take each further name with its number."""
        scores = []
        while words and self.starts(words, context):
            who = self._who.take(words, context)
            if not words:
                raise Incomplete("Give a number after each name.")
            scores.append((who, self._number.parse(words.pop().text.removesuffix(","))))
        return tuple(scores)

    def spell(self, value: Called, context: Context) -> str:
        """Return each name followed by its number."""
        return " ".join(f"{self._who.spell(who, context)} {score}" for who, score in value)

    def resolve(self, value: Called, scene: Scene) -> list[tuple[list[Character], int]]:
        """Return the characters for each name, with their number."""
        return [(self._who.resolve(who, scene), score) for who, score in value]

    def repointed(self, value: Called, pointer: Pointer) -> Called:
        """Return the scores with each name replaced, as the pointer says."""
        return tuple((self._who.repointed(who, pointer), score) for who, score in value)

    def usage(self, language: str) -> str:
        """Return three dots, as the arguments before these repeat."""
        return "..."
