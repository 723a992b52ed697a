"""`wait`: minutes or hours in one step."""

from collections.abc import Container
from typing import Any

from rules.engine.step import Step
from rules.language.durations import Lasting, Time, length_ahead
from rules.language.verb import Context, Key, Param, Verb
from rules.language.words import Words
from rules.mechanics.core.statuses.effect_rules import running
from rules.mechanics.downtime.days import add_to_the_day, with_healing_summed
from rules.mechanics.downtime.passing import check_few_timers, danger_to, endangered, let_pass, tell_cut_short
from rules.model import terms
from rules.model.events import Event, EventKind, Remark, Tone
from rules.model.messages import N_, Refusal, unclear
from rules.model.records import replace
from rules.model.terms import Term
from rules.model.time import DAY, MINUTE, in_turns
from rules.model.whereabouts import turns_behind

WAITED = EventKind("waited", N_("Time passes: {length:span}."), Tone.NOTICE, public=True, plays=True)
NEW_DAY = EventKind("new-day", N_("That makes a whole day: it is day {day}."), Tone.NOTICE, public=True)
STANDING_STILL = Remark("standing-still", N_("These go by turns, and stand still meanwhile: {what:names}."))


def wait(step: Step, length: int | Time) -> None:
    each = step.pack.turn_seconds
    seconds = length.seconds if isinstance(length, Time) else length * each
    if seconds >= MINUTE or step.encounter.preparing:  # a turn would show the players the scene
        wait_out(step, seconds)
        return
    step.tell(WAITED, length=(seconds // each, "turns"))
    for _ in range(0 if step.dice.is_rehearsal else seconds // each):
        step.rulebook.play_turn(step)


def wait_out(step: Step, seconds: int, resting: Container[str] = ()) -> bool:
    """False if it was cut short. Those who are `resting` are taking a long rest."""
    if dangers := [danger_to(step, each) for id, each in step.cast.items() if id in endangered(step)]:
        raise Refusal("No time can pass while {dangers:all}. Play it out in turns first.", dangers=dangers)
    check_few_timers(step, seconds, with_turns=True)
    _remark_on_what_stands_still(step)
    told, today = len(step.events), step.campaign.day
    step.tell(WAITED, length=(seconds, "seconds"))
    passed = _pass(step, seconds, resting)
    step.events[told] = Event(WAITED.code, {"length": (passed, "seconds")})
    step.events[told:] = with_healing_summed(step.events[told:])
    if step.campaign.day != today:
        step.events.insert(told + 1, Event(NEW_DAY.code, {"day": step.campaign.day}))
    if passed < seconds:
        tell_cut_short(step, seconds - passed)
    step.offers.clear()  # their moments have gone by
    return passed == seconds


def _pass(step: Step, seconds: int, resting: Container[str]) -> int:
    """What only catches up with the rest of a split party has been added to the day already."""
    each, passed = step.pack.turn_seconds, 0
    if behind := turns_behind(step.snapshot(), step.encounter) if step.encounter.split else 0:
        passed = let_pass(step, min(seconds, behind * each), with_turns=True)
    while passed < seconds and not endangered(step):
        part = let_pass(step, min(seconds - passed, DAY - step.campaign.waited), with_turns=True)
        passed += part
        add_to_the_day(step, part, resting)
    if split := step.encounter.split:
        began = split.began + in_turns(passed, each)
        step.encounter = replace(step.encounter, split=replace(split, began=began))
    return passed


def _remark_on_what_stands_still(step: Step) -> None:
    people = [each.name for each in step.cast.values() if danger_to(step, each) or running(step.pack, each)]
    if what := [*people, *(each.name for each in step.active_actions())]:
        step.remark(STANDING_STILL(what=what))


class WithItsUnit(Lasting):
    """A bare number might be minutes as well as turns."""

    def take(self, words: Words, context: Context) -> Any:
        word = words.peek()
        if word.raw.isdecimal() and not length_ahead(words):
            if len(words) > 1:
                raise Refusal(
                    '"{word}" is no unit of time. Try `min`, `hours` or `turns`.', word=words.peek(1).text
                )
            units = ("min", "h", terms.TURNS.spoken(context.language))
            raise unclear(*(context.line("wait", words.peek().raw, each) for each in units))
        return super().take(words, context)

    def spell(self, value: int | Time, context: Context) -> str:
        if isinstance(value, Time):
            return value.spoken(context.language)
        return f"{value} {terms.TURNS.spoken(context.language)}"


TIME_KEY = Key("time", "Z", N_("wait or rest"))
WAIT = Verb(
    Term("wait", "esperar"),
    N_("Let minutes or hours pass in one step. What runs out ends, and timers run."),
    (
        Param(
            Term("duration", "duración"),
            WithItsUnit(),
            N_("how long: 10 min, or 2 hours"),
            required=True,
            keyword="length",
            offer=lambda context: ["10min", "30min", "1h", "8h"],
            unit=terms.TURNS,
        ),
    ),
    wait,
    TIME_KEY,
    "we",
    deferrable=False,
)
