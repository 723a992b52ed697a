"""Arguments that name a trait, or a sum of traits."""

from collections.abc import Iterable

from rules.dice.notation import PLAIN_SIGNS
from rules.language.numbers import looks_like_amount, pop_amount, typed_amount
from rules.language.phrases import Phrased
from rules.language.references import Keyword, subjects
from rules.language.verb import Context
from rules.language.who import Who, starts_with_and
from rules.language.words import Word, Words
from rules.model import terms
from rules.model.messages import Incomplete, Refusal, does_not_fit
from rules.model.text import begins, fold, is_slip_for
from rules.packs.sheet import is_the_games, spelling_of, traits_of

_CHECK = terms.Term("check", "chequeo")


def check_no_name_follows(words: Words, context: Context) -> None:
    """Refuse an `and` before a name where a trait is due, so that the list of names is read as going on."""
    if starts_with_and(words) and Who().surely_starts(words.after(1), context):
        raise does_not_fit(words.peek().text, list(TraitName().choices(context)))


class TraitName(Keyword):
    """A trait, in the spelling that is in use for it. The start of just one is enough."""

    def read(self, word: Word, context: Context) -> str:
        """Return the trait that a word spells or clearly begins, or else the word, unless that is refused."""
        if context.user and not word.quoted and terms.TRAIT.matches(word.text):
            if not context.trait:
                raise Incomplete("Say which trait it rolls.")
            return context.trait
        trait, pack = super().read(word, context), context.pack
        traits = self.in_use(context)
        if spelling := spelling_of(pack, trait, traits) or spelling_of(pack, trait.removesuffix("."), traits):
            return spelling
        if context.by_id or (pack.traits.missing is not None and is_the_games(pack, trait)):
            return trait
        begun = [
            known for known in self.offered(context) if begins(terms.spoken(known, context.language), trait)
        ]
        if len(set(map(fold, begun))) == 1:
            return begun[0]
        if pack.traits.missing is not None and not word.quoted:
            self._refuse_slip(trait, begun, context)
        return trait

    def _refuse_slip(self, trait: str, begun: list[str], context: Context) -> None:
        """Refuse a likely slip for a trait, which a game that counts missing traits as 0 would roll without a
        word.
        """
        pack = context.pack
        if any(pack.term(option).matches(trait) for option in pack.options):
            raise Refusal('Name the trait first, and then "{word}".', word=trait)
        if near := begun or [known for known in self.offered(context) if is_slip_for(trait, known)]:
            raise does_not_fit(trait, near)
        self._check_is_listed(trait, context)

    def _check_is_listed(self, trait: str, context: Context) -> None:
        """Refuse a word that is no trait, in a game whose list of traits is closed."""
        pack, offered = context.pack, self.offered(context)
        if not pack.traits.closed or context.by_id or is_the_games(pack, trait):
            return
        if not spelling_of(pack, trait, offered):
            listed = [pack.spoken(usual, context.language) for usual in pack.traits.usual]
            raise does_not_fit(trait, [usual for usual in listed if fold(trait) in fold(usual)] or listed)

    def surely_starts(self, words: Words, context: Context) -> bool:
        """Whether the next word is the whole name of a trait that is in use or is the game's own."""
        word = words.peek().text
        return bool(spelling_of(context.pack, word, self.in_use(context))) or is_the_games(context.pack, word)

    def choices(self, context: Context) -> Iterable[str]:
        """Return the traits that can be rolled, as they are typed."""
        return [self.spell(known, context) for known in self.offered(context)]

    def in_use(self, context: Context) -> list[str]:
        """Return the traits of those whom the line names, or else of everyone here."""
        people = subjects(context) or context.scene.cast.values()
        return list({trait: None for character in people for trait in traits_of(context.pack, character)})

    def offered(self, context: Context) -> list[str]:
        """Return the traits that can be rolled: those in use, and then the game's own if anyone can roll
        those.
        """
        pack, theirs = context.pack, self.in_use(context)
        games = (*pack.traits.usual, *pack.traits.falls_back) if pack.traits.missing is not None else ()
        games += tuple(pack.traits.derived)
        others = [
            pack.spoken(usual, context.language) for usual in games if not spelling_of(pack, usual, theirs)
        ]
        if pack.traits.closed:
            theirs = [trait for trait in theirs if not pack.find(trait, pack.tracks)]
        armour = pack.health and spelling_of(pack, pack.health.armour_trait or " ", [*theirs, *others])
        return [trait for trait in (*theirs, *others) if trait != armour]


def _as_rolled(trait: str, words: Words, context: Context) -> str:
    """Take a `save` or `check` that follows a trait, and return the trait that is then rolled."""
    pack = context.pack
    if not (words and words.peek().raw.islower()) or pack.find(words.peek().raw, pack.uses.roll):
        return trait
    words.pop_term(_CHECK)
    endings = context.pack.traits.save_endings
    if words.pop_term(terms.SAVING_THROW) and endings and not trait.endswith(endings):
        return trait + endings[0]
    return trait


class TraitSum(TraitName):
    """A trait, a sum such as `strength + brawl`, or dice such as `1d8+strength`. Its value is text."""

    def take(self, words: Words, context: Context) -> str:
        """Take a trait, a sum of traits or some dice, and return it as text, refusing a plain number."""
        first = words.peek()
        check_no_name_follows(words, context)
        is_dice = looks_like_amount(first) and not spelling_of(context.pack, first.text, self.in_use(context))
        if first.quoted or not (is_dice or self._goes_on(words)):
            return _as_rolled(super().take(words, context), words, context)
        amount = typed_amount(pop_amount(words, context), context, self.in_use(context))
        if not (amount.traits or amount.dice):
            raise Refusal('A word belongs here, not the number "{word}".', word=first.text)
        for trait in amount.traits:
            self._check_is_listed(trait, context)
        return str(amount)

    def _goes_on(self, words: Words) -> bool:
        """Whether a plus joins another trait to the next word.

        Before a number, a plus begins another argument.
        """
        ahead = " ".join(word.raw for word in words.ahead(3)).translate(PLAIN_SIGNS)
        before, plus, after = ahead.partition("+")
        return bool(plus) and len(before.split()) == 1 and "=" not in before and after.lstrip()[:1].isalpha()

    def spell(self, value: str, context: Context) -> str:
        """Return dice or a sum that looks like an amount as it is, and anything else as a trait is typed."""
        return (
            value if " " not in value and looks_like_amount(Word(value, 0)) else super().spell(value, context)
        )


class RolledTrait(Phrased, TraitSum):
    """The trait of a roll or an action, which may follow a phrase, as in `15 successes of strength`."""

    argument = "trait"
