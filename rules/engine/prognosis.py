"""What becomes of one character if nobody steps in: the chance of each way in which something can end.

It follows the moves of `alone.py`, so the odds of an effect take in all else that happens to its bearer.
"""

from collections import defaultdict
from typing import Any

from msgspec import Struct

from rules.dice.purposes import Purpose
from rules.engine.alone import LoneState, LoneTurn, moves_from, remember, state_of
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


Onward = list[tuple[float, str, LoneState]]  # each chance, how it ends if it does, and where it leads

_known: dict[tuple[object, ...], EndingOdds | None] = {}


class _Transitions:
    """Where each state leads, for as long as there are few enough ways to go through."""

    def __init__(self, analysis: SceneAnalysis, followed: Followed) -> None:
        self._analysis = analysis
        self._followed = followed
        self._played = 0
        self.known: dict[LoneState, Onward] = {}

    def work_out(self, state: LoneState) -> Work[Onward | None]:
        """Find and keep where a state leads in one turn.

        Return None if that turn would be refused, or if too many ways have now been played.
        """
        try:
            ways, moves = yield from moves_from(self._analysis, state)
        except Refusal:  # as that turn will be, until the GM puts it right
            return None
        self._played += ways
        self.known[state] = [(move.chance, self._followed.ending_in(move), move.to) for move in moves]
        return self.known[state] if self._played <= limits.FORETOLD_STEPS else None


def _follow(start: LoneState, transitions: _Transitions, horizon: int) -> Work[EndingOdds | None]:
    """Spread the chances from a starting state turn by turn, up to `horizon`, and return the odds.

    Return None if some state's turn cannot be worked out.
    """
    states, ended_by, may_last = {start: 1.0}, [0.0], False
    chances: dict[str, float] = defaultdict(float)
    while len(ended_by) <= horizon and sum(states.values()) >= _SURELY_OVER:
        following: dict[LoneState, float] = defaultdict(float)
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
    is_sure = len(chances) == 1 and not may_last and sum(states.values()) < _SURELY_OVER
    return EndingOdds(
        {way: clamp(total, possible=True, certain=is_sure) for way, total in chances.items()}, ended_by
    )


def ending_odds(
    analysis: SceneAnalysis, character: Character, followed: Followed, horizon: int = limits.COUNT
) -> Work[EndingOdds | None]:
    """Return the odds of each way in which what is followed ends, or None if they are too much work."""
    start = state_of(analysis, character)
    key = analysis.pack, analysis.scene.rules, start, followed, horizon
    if key in _known:
        return _known[key]
    found = yield from _follow(start, _Transitions(analysis, followed), horizon)
    remember(_known, key, found)
    return found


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


def reported(work: Work[EndingOdds | None], ways: tuple[str, ...]) -> dict[str, Any]:
    """Work out the odds, and return them as keys for JSON. Each of `ways` is there, even at 0."""
    found = finish(work)
    if not found:
        return {"chances": None, "median_turns": None}
    return {"chances": dict.fromkeys(ways, 0.0) | found.chances, "median_turns": found.median}
