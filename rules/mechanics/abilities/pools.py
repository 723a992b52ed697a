"""Abilities whose user says how many uses to spend."""

from rules.engine.step import Step
from rules.language.numbers import Number
from rules.language.params import option
from rules.language.references import subjects
from rules.language.verb import Context
from rules.language.words import Words
from rules.model.messages import N_, Incomplete, Refusal
from rules.model.records import replace
from rules.model.state import Ability, Character
from rules.model.terms import Term
from rules.packs.abilities import AbilityState, ability_called, words_of
from rules.packs.features import as_held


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


def with_points(step: Step, user: Character, ability: AbilityState, amount: int) -> AbilityState:
    """Return an ability with the points that are spent of its pool in its command.

    Refuses a pool with no amount or with more than is left, and an amount for any other ability.
    """
    pack = step.pack
    if not _is_a_pool(ability):
        if amount:
            raise Refusal(
                "{ability:both} is no pool, so it takes no points.", ability=words_of(pack, ability)
            )
        return ability
    left, words = ability.track.left if ability.track else ability.uses, words_of(pack, ability)
    if not amount:
        raise Incomplete("Say how many points of {ability:both}, up to {left}.", ability=words, left=left)
    if left is not None and amount > left:
        raise Refusal("{who} has only {left} of {ability:both}.", who=user.name, left=left, ability=words)
    spent = replace(user.abilities.get(ability.name, Ability(source=ability.rule.source)), amount=str(amount))
    held = as_held(pack, user, pack.abilities[pack.english(ability.name)], spent, step.language)
    return replace(ability, rule=replace(ability.rule, do=held.do))
