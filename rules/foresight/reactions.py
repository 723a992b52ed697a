"""The search for reactions that would change the last step's outcome. A screen runs it between keys."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from rules.engine.step import Offer, Outside, Step
from rules.engine.stored import StoredCommand
from rules.language.spelling import spell
from rules.language.verb import Command
from rules.mechanics import RULEBOOK
from rules.mechanics.abilities.boosting import BOOST, PASS, with_last_roll_boosted
from rules.mechanics.abilities.provocation import Provocation, gain
from rules.mechanics.abilities.reacting import SELF, as_reaction, find_answer, guards, rules_on_a_blow
from rules.mechanics.abilities.using import USE
from rules.model.messages import Message, Refusal
from rules.model.records import replace
from rules.model.state import Campaign, Character
from rules.model.work import Work
from rules.packs.abilities import AbilityState, abilities_of, words_of
from rules.packs.conditions import can_act
from rules.packs.spells import slots_of


def _adds_to_own_roll(command: Command) -> bool:
    """Return whether a command boosts its user's roll by a number. Making it pass has an offer of its own."""
    return command.verb is BOOST and command.args["who"] == SELF and command.args["how"] is not PASS


def _candidates(step: Step, user: Character) -> Iterator[tuple[AbilityState, Command]]:
    """Yield each of a character's reactions that could go back, with its command."""
    for ability in abilities_of(step.pack, user).values():
        if ability.timing != "reaction":
            continue
        command = StoredCommand.of_ability(ability.rule.do).outline(step.context())
        if command and (guards(ability, command) or rules_on_a_blow(command) or _adds_to_own_roll(command)):
            yield ability, command


def _paid_use(step: Step, user: Character, ability: AbilityState) -> Command | None:
    """Return the `use` of an ability, from the next free slot if need be. None if they cannot pay."""
    args: dict[str, Any] = {"who": (user.id,), "name": ability.name}
    if not ability.is_ready:
        slots = slots_of(step.pack, user) if ability.takes_a_slot else {}
        own = ability.spell.level if ability.spell else 0
        if not (free := [level for level, track in slots.items() if level > own and track.left]):
            return None
        args["level"] = min(free)
    return Command(USE.under(step.pack), args)


def _gain_from(
    step: Step, last: Provocation, user: Character, ability: AbilityState, command: Command, use: Command
) -> Work[Message | None]:
    """Work out what a reaction would do for its user in the last step, if anything."""
    fate = last.as_it_went.fates[user.id]
    if fate.command is None:
        return None
    if command.verb is not BOOST:
        reaction = as_reaction(step, user, use)
        answer = yield from find_answer(step, last, reaction, ability, command)
        return answer.gain if answer else None
    yield
    with suppress(Refusal):
        boosted = last.tried(with_last_roll_boosted(last.commands, user, command.args["how"])).fates[user.id]
        if can_act(step.pack, last.standing_before(user)):
            return gain(fate, boosted, words_of(step.pack, ability))
    return None


def search(
    campaign: Campaign, outside: Outside, touched: list[str], language: str, found: list[Offer]
) -> Work[None]:
    """Add to `found` an offer of each reaction that would better its user's part in the last step.

    Only those whom the step `touched` are looked at. Each pause comes after one replay at most.
    """
    step = Step(campaign, RULEBOOK, language)
    step.outside = outside
    users = [step.cast[id] for id in touched if id in step.cast and id not in step.encounter.reacted]
    last = None
    for user in users:
        for ability, command in _candidates(step, user):
            if not (use := _paid_use(step, user, ability)):
                continue
            yield
            if not (last := last or Provocation.of(step)):
                return
            yield
            if gained := (yield from _gain_from(step, last, user, ability, command, use)):
                line = spell(use, replace(step.context(), args=use.args))
                if level := use.args.get("level"):
                    gained = Message("{gain}, from a level {level} slot", gain=gained, level=level)
                found.append(
                    Offer(line, label=Message("{who}: {gain}", who=user.name, gain=gained), revises=True)
                )
