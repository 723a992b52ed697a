"""Settling a blow of the last attack again, as tables do once they have seen the dice."""

from collections.abc import Iterable, Sequence
from typing import Any

import msgspec

from rules.dice.amounts import Arithmetic, Flat
from rules.engine.answering import Answering
from rules.engine.played import Ruling
from rules.engine.replaying import go_back, revise
from rules.engine.step import Step
from rules.language.kinds import Either
from rules.language.numbers import Number
from rules.language.params import option
from rules.language.results import CRITICAL, HALF, HIT, MISS
from rules.language.verb import Context, Key, Param, Verb
from rules.language.words import Words
from rules.mechanics.fights.blows import BlowResult
from rules.mechanics.fights.overruling import HOW, How, overruled
from rules.mechanics.fights.planning import AttackOrder, plan_blows
from rules.mechanics.fights.striking import BLOWS, STRUCK, strike
from rules.model import limits, terms
from rules.model.events import Event
from rules.model.messages import N_, Refusal, unclear
from rules.model.records import replace
from rules.model.state import Campaign
from rules.model.terms import Term

NO_ATTACK = N_("The last step was no attack. `undo` back to one, or use `damage` and `heal`.")


def blows_in(events: Iterable[Event]) -> list[Event]:
    """Return those of a step's events that tell of a blow which can be settled again."""
    return [event for event in events if event.kind in BLOWS and event.values["blow"]]


def usual_blow(blows: Sequence[Event]) -> int:
    """Return the index of the blow that `blow` changes by default: the last that hit, or else the last."""
    return max((index for index, event in enumerate(blows) if event.kind is STRUCK), default=len(blows) - 1)


def _check_no_blow_is_meant(step: Step, amount: Arithmetic, count: int) -> None:
    """Refuse `2 half` as unclear if there is a second blow, since it may mean that one or half of 2."""
    number = amount.left.highest
    if amount == Arithmetic(Flat(number), "/", Flat(2)) and 1 <= number <= count:
        context = step.context()
        one = f"{HALF.spoken(step.language)} {_NUMBER.term.spoken(step.language)}={number}"
        raise unclear(context.line("blow", one), context.line("blow", number // 2))


def blow(step: Step, how: How, number: int = 0) -> None:
    """Run `blow`: play the last attack again with the same dice, and with a ruling on one of its blows."""
    if (answering := step.scratch(Answering)).reaction:
        answering.rulings += (HOW.spell(how, Context(step, by_id=True)),)
        return
    if step.depth or step.is_timer_running:
        raise Refusal(
            "`blow` changes the last step, so it can only be typed, or be an ability's whole command."
        )
    if step.dice.past:  # the attack has just been played again with this ruling
        return
    before, events = step.outside.last_step() if step.outside.last_step else (step.campaign, [])
    if not (blows := blows_in(events)):
        raise Refusal(NO_ATTACK)
    if number > len(blows):
        raise Refusal("That attack had only {count:blows}.", count=len(blows))
    if not number and isinstance(how, Arithmetic):
        _check_no_blow_is_meant(step, how, len(blows))
    records = [event.values["blow"] for event in blows]
    record = records[number - 1 if number else usual_blow(blows)]
    ruling = Ruling(record.get("nth", 0), record["at"], HOW.spell(how, Context(step, by_id=True)))
    if commands := step.outside.last_played():
        revise(step, [replace(commands[0], rulings=[*commands[0].rulings, ruling]), *commands[1:]])
    else:
        _settle_from_the_log(step, before, records, ruling)


def _settle_from_the_log(step: Step, before: Campaign, records: list[dict[str, Any]], ruling: Ruling) -> None:
    """Strike the last attack again from the log's record of each blow, with one of them overruled.

    This is for a step that format 1 recorded, which holds no dice.
    """
    now = step.cast
    go_back(step, before)
    for id in step.cast:
        if id in now and not now[id].dead:
            step.put(replace(step.cast[id], rolled=now[id].rolled))
    attack = msgspec.convert(records[0]["attack"], AttackOrder)
    planned_blows = plan_blows(step, attack)
    decided = {entry["at"]: msgspec.convert(entry["landing"], BlowResult) for entry in records}
    decided[ruling.blow] = overruled(step, planned_blows[ruling.blow], decided[ruling.blow], ruling.how)
    strike(step, attack, planned_blows, decided)


class _How(Either):
    """The argument for what to make of a blow. The number of the blow may come first, as in `2 miss`."""

    def take(self, words: Words, context: Context) -> Any:
        """Read a ruling, and store any number before `miss`, `hit` or `critical` as that of the blow."""
        is_verdict = len(words) > 1 and terms.match(words.peek(1).raw, (MISS, HIT, CRITICAL))
        if is_verdict and words.peek().raw.isdecimal():
            context.args[_NUMBER.name] = _NUMBER.kind.take(words, context)
        return super().take(words, context)


_NUMBER = option(
    Term("number", "número"), Number(1, limits.POINTS), N_("which blow; the last hit unless given"), bare=True
)
BLOW = Verb(
    Term("blow", "golpe"),
    N_("Change a blow of the last attack, and all that follows from it."),
    (
        Param(
            Term("as", "como"),
            _How(HOW.other, *HOW.options),
            N_("how, or its damage"),
            True,
            keyword="how",
        ),
        _NUMBER,
    ),
    blow,
    Key("blow", "B", N_("change a blow")),
    needs="health",
    deferrable=False,
    for_abilities=True,
    previewed=False,
)
