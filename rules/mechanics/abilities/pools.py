"""Abilities whose user says how many uses to spend."""

from rules.language.numbers import Number
from rules.language.params import option
from rules.language.references import subjects
from rules.language.verb import Context
from rules.language.words import Words
from rules.model.messages import N_, Incomplete, Refusal
from rules.model.pack import Pack
from rules.model.state import Character
from rules.model.terms import Term
from rules.packs.abilities import AbilityState, ability_called, words_of


def _is_a_pool(ability: AbilityState | None) -> bool:
    """Whether there is an ability, and it is a pool."""
    return bool(ability and ability.feature and ability.feature.is_a_pool)


class _Points(Number):
    """How much of a pool is spent."""

    def starts(self, words: Words, context: Context) -> bool:
        """Return whether a number comes next, in a line that uses a pool."""
        users, name = subjects(context), context.args.get("name", "")
        is_wanted = users and name and _is_a_pool(ability_called(context.pack, users[0], name))
        return bool(is_wanted) and super().starts(words, context)


POOL_AMOUNT = option(
    Term("points", "puntos"), _Points(), N_("how much of a pool"), bare=True, keyword="amount"
)


def check_amount(pack: Pack, user: Character, ability: AbilityState, amount: int) -> None:
    """Refuse a pool with no amount or with more than is left, and an amount for any other ability."""
    if not _is_a_pool(ability):
        if amount:
            raise Refusal(
                "{ability:both} is no pool, so it takes no points.", ability=words_of(pack, ability)
            )
        return
    left, words = ability.track.left if ability.track else ability.uses, words_of(pack, ability)
    if not amount:
        raise Incomplete("Say how many points of {ability:both}, up to {left}.", ability=words, left=left)
    if left is not None and amount > left:
        raise Refusal("{who} has only {left} of {ability:both}.", who=user.name, left=left, ability=words)
