"""The `wait` verb, which lets minutes or hours pass in one step."""

from collections.abc import Container
from typing import Any

from rules.engine.step import Step
from rules.language.durations import Lasting, Time, length_ahead
from rules.language.verb import Context, Key, Param, Verb
from rules.language.words import Words
from rules.mechanics.core.statuses.effect_rules import running
from rules.mechanics.downtime.dangers import danger_to, npcs_in_danger, with_harm_summed
from rules.mechanics.downtime.days import add_to_the_day, with_healing_summed
from rules.mechanics.downtime.passing import Passing, check_a_player_is_here, check_few_timers
from rules.model import terms
from rules.model.events import Event, EventKind, Remark, Tone
from rules.model.messages import N_, Refusal, unclear
from rules.model.terms import Term
from rules.model.time import DAY, MINUTE
from rules.model.whereabouts import (
    is_split,
    seconds_skipped,
    turns_behind,
    with_the_others_behind,
)

WAITED = EventKind("waited", N_("Time passes: {length:span}."), Tone.NOTICE, public=True, plays=True)
NEW_DAY = EventKind("new-day", N_("That makes a whole day: it is day {day}."), Tone.NOTICE, public=True)
PLAYED_OUT = Remark("played-out", N_("In danger, which goes on turn by turn meanwhile: {who:names}."))
STANDING_STILL = Remark("standing-still", N_("These go by turns, and stand still meanwhile: {what:names}."))


def wait(step: Step, length: int | Time) -> None:
    """Run `wait`: let some time or turns pass. Less than a minute is played turn by turn."""
    turn_seconds = step.pack.turn_seconds
    seconds = length.seconds if isinstance(length, Time) else length * turn_seconds
    if seconds >= MINUTE or step.encounter.preparing:  # a turn would show the players the scene
        wait_out(step, seconds)
        return
    turns = seconds // turn_seconds
    step.tell(WAITED, length=(turns, "turns"))
    for _ in range(0 if step.dice.is_rehearsal else turns):
        step.rulebook.play_turn(step)


def wait_out(step: Step, seconds: int, resting: Container[str] = ()) -> bool:
    """Let some seconds pass at once, and return False if danger to the party cut them short.

    It is refused while one of the party is in danger. Those `resting` are taking a long rest.
    """
    check_a_player_is_here(step)
    if dangers := [
        danger
        for character in step.cast.values()
        if character.party and (danger := danger_to(step, character))
    ]:
        raise Refusal("No time can pass while {dangers:all}. Play it out in turns first.", dangers=dangers)
    check_few_timers(step, seconds, with_turns=True)
    _remark_on_what_goes_by_turns(step)
    told, today, passing = len(step.events), step.campaign.day, Passing(step, with_turns=True)
    step.tell(WAITED, length=(seconds, "seconds"))
    passed = _pass_seconds(step, passing, seconds, resting)
    step.events[told] = Event(WAITED.code, {"length": (passed, "seconds")})
    step.events[told:] = with_harm_summed(with_healing_summed(step.events[told:]))
    if step.campaign.day != today:
        step.events.insert(told + 1, Event(NEW_DAY.code, {"day": step.campaign.day}))
    if passed < seconds:
        passing.tell_cut_short(seconds - passed)
    step.offers.clear()  # their moments have gone by
    return passed == seconds


def _pass_seconds(step: Step, passing: Passing, seconds: int, resting: Container[str]) -> int:
    """Let seconds pass, ending each day that they complete, and return how many passed.

    Time that only catches up with the rest of a split party is in the day already.
    """
    turn_seconds, passed = step.pack.turn_seconds, 0
    behind = turns_behind(step.snapshot(), step.encounter) if step.encounter.split else 0
    if skipped := seconds_skipped(step.encounter):
        passed = passing.let_pass(min(seconds, skipped), is_skipped=True)
    if behind:
        passed += passing.let_pass(min(seconds - passed, behind * turn_seconds))
    while passed < seconds and not passing.stopped_for:
        part = passing.let_pass(min(seconds - passed, DAY - step.campaign.waited))
        passed += part
        add_to_the_day(step, part, resting)
        if is_split(step.campaign):
            step.open(with_the_others_behind(step.snapshot(), waited=part))
    return passed


def _remark_on_what_goes_by_turns(step: Step) -> None:
    """Remark on the NPCs whose dangers go on in a wait, and on the effects and actions that do not."""
    if step.dice.is_rehearsal and (npcs := npcs_in_danger(step)):
        step.remark(PLAYED_OUT(who=[character.name for character in npcs]))
    people = [
        character.name
        for character in step.cast.values()
        if running(step.pack, character) and not danger_to(step, character)
    ]
    if what := [*people, *(action.name for action in step.active_actions())]:
        step.remark(STANDING_STILL(what=what))


class WithItsUnit(Lasting):
    """The argument for a length of time, which needs its unit: a bare number might be minutes or turns."""

    def take(self, words: Words, context: Context) -> Any:
        """Read a length of time, and refuse a number that has no unit after it."""
        word = words.peek()
        if word.raw.isdecimal() and not length_ahead(words):
            if len(words) > 1:
                raise Refusal(
                    '"{word}" is no unit of time. Try `min`, `hours` or `turns`.', word=words.peek(1).text
                )
            units = ("min", "h", terms.TURNS.spoken(context.language))
            raise unclear(*(context.line("wait", words.peek().raw, unit) for unit in units))
        return super().take(words, context)

    def spell(self, value: int | Time, context: Context) -> str:
        """Write a length of time, or a number of turns, with its unit."""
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
