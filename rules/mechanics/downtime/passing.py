"""Letting time pass in this encounter, with its timers at their moments, until someone is in danger."""

from itertools import islice

from rules.engine.step import Step, Stretch
from rules.language.words import quote
from rules.mechanics.downtime.dangers import Suffering, danger_to
from rules.model import limits
from rules.model.events import EventKind, Tone
from rules.model.messages import N_, Refusal
from rules.model.records import replace
from rules.model.state import Round, Split
from rules.model.time import in_turns
from rules.model.whereabouts import elsewhere, has_players, is_split, living_players

CUT_SHORT = EventKind(
    "time-cut-short",
    N_("Time stops there, with {left:span} left. In danger: {who:names}."),
    Tone.BAD,
    stops=True,
)


def _stretch(step: Step, seconds: int, with_turns: bool, is_skipped: bool = False) -> Stretch:
    """Return a stretch of so many seconds, which counts as turns too if `with_turns`."""
    return Stretch(seconds, in_turns(seconds, step.pack.turn_seconds) if with_turns else 0, is_skipped)


def check_few_timers(step: Step, seconds: int, *, with_turns: bool) -> None:
    """Refuse to let so many seconds pass if more timers would run in them than the limit allows."""
    moments = step.rulebook.falling_due(step, _stretch(step, seconds, with_turns))
    if any(islice(moments, limits.TIMERS_IN_A_WAIT, None)):
        raise Refusal(
            "That would run more than {limit} timers. Let less time pass, or `cancel` one that repeats.",
            limit=limits.TIMERS_IN_A_WAIT,
        )


def check_a_player_is_here(step: Step) -> None:
    """Refuse to pass time where a split party has nobody, as its timers would run out without it."""
    if not is_split(step.campaign) or has_players(step.cast.values()):
        return
    away = elsewhere(step.snapshot())
    if scenes := [away[player.id].name for player in living_players(step.campaign) if player.id in away]:
        raise Refusal(
            "No player is here for that time to pass. Go to them first, with {lines:commands}.",
            lines=[step.context().line("switch", quote(name)) for name in dict.fromkeys(scenes)],
        )


def _moved_on(split: Split, stretch: Stretch) -> Split:
    """Return a scene's part in a split party once a stretch of time has passed there."""
    if stretch.is_skipped:
        return replace(split, skipped=max(0, split.skipped - stretch.seconds))
    return replace(split, began=split.began + stretch.turns, waited=max(0, split.waited - stretch.seconds))


def _how_the_party_stands(step: Step) -> dict[str, int]:
    """Return a number for each party member here, by id, which is higher the worse off they are."""
    standing = {}
    for member in step.cast.values():
        if member.party:
            is_down, is_in_danger = not member.up, danger_to(step, member) is not None
            standing[member.id] = 4 * int(member.dead) + 2 * int(is_down) + int(is_in_danger)
    return standing


class Passing:
    """Time passing in one step. It stops when one of the party goes down, dies or comes into danger."""

    def __init__(self, step: Step, *, with_turns: bool) -> None:
        self._step = step
        self._with_turns = with_turns
        self._suffering = Suffering(step)
        self.stopped_for: list[str] = []

    def let_pass(self, seconds: int, *, is_skipped: bool = False) -> int:
        """Let up to so many seconds pass, and return how many did. See `Stretch` for `is_skipped`."""
        step, passed = self._step, 0
        while passed < seconds and not self.stopped_for:
            before = _how_the_party_stands(step)
            rest = _stretch(step, seconds - passed, self._with_turns, is_skipped)
            part = next(step.rulebook.falling_due(step, rest), rest.seconds)
            if self._with_turns and (self._suffering.play_a_turn() or step.encounter.round != Round()):
                part = min(part, step.pack.turn_seconds)
            stretch = _stretch(step, part, self._with_turns, is_skipped)
            step.rulebook.play_stretch(step, stretch)
            if split := step.encounter.split:
                step.encounter = replace(step.encounter, split=_moved_on(split, stretch))
            passed += part
            worse_off = [id for id, now in _how_the_party_stands(step).items() if now > before.get(id, 0)]
            self.stopped_for = worse_off or self._suffering.beyond_the_limit()
        return passed

    def tell_cut_short(self, left: int) -> None:
        """Tell that time has stopped with so many seconds left, and for whom."""
        who = [self._step.cast[id] for id in self.stopped_for if id in self._step.cast]
        self._step.tell(CUT_SHORT, left=(left, "seconds"), who=who)
