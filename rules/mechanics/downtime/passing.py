"""Letting time pass in this encounter, with its timers at their moments, until someone is in danger."""

from itertools import islice

from rules.engine.step import Step, Stretch
from rules.model import limits
from rules.model.events import EventKind, Tone
from rules.model.messages import N_, Message, Refusal
from rules.model.pack import Pack
from rules.model.state import Character, Round
from rules.model.time import in_turns

CUT_SHORT = EventKind(
    "time-cut-short",
    N_("Time stops there, with {left:span} left. In danger: {who:names}."),
    Tone.BAD,
    stops=True,
)


def is_dying(pack: Pack, character: Character) -> bool:
    return bool(pack.health and pack.health.at_zero in character.bearing("effect"))


def danger_to(step: Step, character: Character) -> Message | None:
    """What could not be left to run on while time passes."""
    who = character.name
    if character.dead:
        return None
    if harms := step.rulebook.harms(step, character):
        return Message("{who} is caught in {kind:term}", who=who, kind=harms[0].kind)
    if character.breath:
        return Message("{who} has no air", who=who)
    if step.pack.health and is_dying(step.pack, character):
        return Message(
            "{who} is in danger ({effect:both})", who=who, effect=step.pack.both(step.pack.health.at_zero)
        )
    return None


def endangered(step: Step) -> set[str]:
    """Those of the party."""
    return {id for id, each in step.cast.items() if each.party and danger_to(step, each)}


def _stretch(step: Step, seconds: int, with_turns: bool) -> Stretch:
    return Stretch(seconds, in_turns(seconds, step.pack.turn_seconds) if with_turns else 0)


def check_few_timers(step: Step, seconds: int, *, with_turns: bool) -> None:
    moments = step.rulebook.falling_due(step, _stretch(step, seconds, with_turns))
    if any(islice(moments, limits.TIMERS_IN_A_WAIT, None)):
        raise Refusal(
            "That would run more than {limit} timers. Let less time pass, or `cancel` one that repeats.",
            limit=limits.TIMERS_IN_A_WAIT,
        )


def let_pass(step: Step, seconds: int, *, with_turns: bool) -> int:
    """Returns how many have passed. It stops when a timer puts one more of the party in danger."""
    passed, before = 0, endangered(step)
    while passed < seconds and endangered(step) <= before:
        rest = _stretch(step, seconds - passed, with_turns)
        part = next(step.rulebook.falling_due(step, rest), rest.seconds)
        if with_turns and step.encounter.round != Round():
            part = min(part, step.pack.turn_seconds)
        step.rulebook.play_stretch(step, _stretch(step, part, with_turns))
        passed += part
    return passed


def tell_cut_short(step: Step, left: int) -> None:
    who = [each for id, each in step.cast.items() if id in endangered(step)]
    step.tell(CUT_SHORT, left=(left, "seconds"), who=who)
