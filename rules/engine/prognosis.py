"""What becomes of one character if nobody steps in: the chance of each way in which something can end.

It follows the moves of `alone.py`, so the odds of an effect take in all else that happens to its bearer.
"""

from collections import defaultdict
from typing import Any

from msgspec import Struct

from rules.dice.purposes import Purpose
from rules.engine.alone import (
    LoneState,
    LoneTurn,
    cushion_refilled,
    moves_from,
    remember,
    state_of,
    with_cushion,
)
from rules.engine.analysis import SceneAnalysis
from rules.model import limits
from rules.model.messages import Refusal
from rules.model.state import Character
from rules.model.work import Work, finish
from rules.odds.distribution import HALF, clamp

DEAD, DOWN = "dead", "down"

_SURELY_OVER = 1e-13


class Followed(Struct, frozen=True):
    """What is followed to its end: the status that a roll is for, or else the character. Death ends all."""

    purpose: Purpose | None = None
    until_down: bool = False

    def ending_in(self, move: LoneTurn) -> str:
        """Return the way in which what is followed ends in this turn, or "" if it goes on.

        Harm comes before saves, so whoever drops on a turn has dropped before they could save.
        """
        if self.until_down and move.drops:
            return DEAD if move.dies else DOWN
        if self.purpose and (way := move.endings.get(self.purpose)):
            return way
        return DEAD if move.dies else ""


STAYING_ALIVE, STAYING_UP = Followed(), Followed(until_down=True)


class EndingOdds(Struct, frozen=True):
    """The chance of each way in which something can end, and of its having ended by each turn."""

    chances: dict[str, float]  # of each way in which it can end
    ended_by: list[float]  # after 0, 1, 2 ... turns, until nothing changes

    @property
    def median(self) -> int | None:
        """The first turn by which it has ended at least half of the time, or None if there is none."""
        return next((turn for turn, chance in enumerate(self.ended_by) if chance >= HALF), None)

    def by(self, turns: int) -> float:
        """Return the chance that it has ended within so many turns."""
        return self.ended_by[min(turns, len(self.ended_by) - 1)]


State = tuple[LoneState, int]  # with the hit points left, if those are counted apart from it, or else 0
Onward = list[tuple[float, str, State]]  # each chance, how it ends if it does, and where it leads

_known: dict[tuple[object, ...], EndingOdds | None] = {}


class _Transitions:
    """Where each state leads, for as long as there are few enough ways to go through."""

    def __init__(self, analysis: SceneAnalysis, followed: Followed) -> None:
        self._analysis = analysis
        self._followed = followed
        self._played = 0
        self.known: dict[State, Onward] = {}

    def work_out(self, state: State) -> Work[Onward | None]:
        """Find and keep where a state leads in one turn.

        Return None if that turn would be refused, or if too many ways have now been played.
        """
        lone, hp_left = state
        try:
            ways, moves = yield from moves_from(self._analysis, lone)
        except Refusal:  # as that turn will be, until the GM puts it right
            return None
        self._played += ways
        self.known[state] = [(move.chance, *self._result_of(move, hp_left)) for move in moves]
        return self.known[state] if self._played <= limits.FORETOLD_STEPS else None

    def _result_of(self, move: LoneTurn, hp_left: int) -> tuple[str, State]:
        """Return how what is followed ends in a move, or "" if it goes on, and the state that comes next."""
        way = self._followed.ending_in(move)
        if not hp_left:
            return way, (move.to, 0)
        lost, refilled = cushion_refilled(move.to)
        return way or (DOWN if lost >= hp_left else ""), (refilled, hp_left - lost)


def _follow(
    start: State, transitions: _Transitions, horizon: int, *, to_the_median: bool
) -> Work[EndingOdds | None]:
    """Spread the chances from a starting state turn by turn, up to `horizon`, and return the odds.

    Return None if some state's turn cannot be worked out.
    """
    states, ended_by, may_last = {start: 1.0}, [0.0], False
    chances: dict[str, float] = defaultdict(float)
    while len(ended_by) <= horizon and sum(states.values()) >= _SURELY_OVER:
        following: dict[State, float] = defaultdict(float)
        for state, chance in states.items():
            if not (onward := transitions.known.get(state) or (yield from transitions.work_out(state))):
                return None
            for odds, way, to in onward:
                if way:
                    chances[way] += chance * odds
                elif to == state and len(onward) == 1:
                    may_last = True  # nothing will ever change
                else:
                    following[to] += chance * odds
            yield
        states = following
        ended_by.append(
            clamp(sum(chances.values()), possible=bool(chances), certain=not (states or may_last))
        )
        if to_the_median and ended_by[-1] >= HALF:
            break
    is_sure = len(chances) == 1 and not may_last and sum(states.values()) < _SURELY_OVER
    return EndingOdds(
        {way: clamp(total, possible=True, certain=is_sure) for way, total in chances.items()}, ended_by
    )


def _odds_from(
    analysis: SceneAnalysis, start: State, followed: Followed, horizon: int, *, to_the_median: bool = False
) -> Work[EndingOdds | None]:
    """Return what `_follow` finds from a state, which is worked out only once."""
    key = analysis.pack, analysis.scene.rules, start, followed, horizon, to_the_median
    if key in _known:
        return _known[key]
    found = yield from _follow(start, _Transitions(analysis, followed), horizon, to_the_median=to_the_median)
    remember(_known, key, found)
    return found


def ending_odds(
    analysis: SceneAnalysis, character: Character, followed: Followed, horizon: int = limits.COUNT
) -> Work[EndingOdds | None]:
    """Return the odds of each way in which what is followed ends, or None if they are too much work."""
    return (yield from _odds_from(analysis, (state_of(analysis, character), 0), followed, horizon))


def chance_by(
    analysis: SceneAnalysis, character: Character, followed: Followed, turns: int
) -> Work[float | None]:
    """Return the chance that what is followed has ended within so many turns, or None if unknown."""
    found = yield from ending_odds(analysis, character, followed, 1 if turns == 1 else limits.COUNT)
    return found.by(turns) if found else None


def median_turns(analysis: SceneAnalysis, character: Character, followed: Followed) -> Work[int | None]:
    """Return the median of the turns until what is followed ends, or None if there is none to give."""
    found = yield from ending_odds(analysis, character, followed)
    return found.median if found else None


def median_turns_to_wear_down(analysis: SceneAnalysis, character: Character) -> Work[int | None]:
    """Return the median of the turns until harm has taken all of a character's hit points, or else None.

    Each turn is played once, whatever hit points are left. So nothing but harm may change those or read them.
    """
    start = with_cushion(analysis, character), character.hp + character.temp_hp
    found = yield from _odds_from(analysis, start, STAYING_UP, limits.COUNT, to_the_median=True)
    return found.median if found else None


def reported(work: Work[EndingOdds | None], ways: tuple[str, ...]) -> dict[str, Any]:
    """Work out the odds, and return them as keys for JSON. Each of `ways` is there, even at 0."""
    found = finish(work)
    if not found:
        return {"chances": None, "median_turns": None}
    return {"chances": dict.fromkeys(ways, 0.0) | found.chances, "median_turns": found.median}
