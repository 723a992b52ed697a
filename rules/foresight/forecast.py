"""The scene played on from now, many times over. It is the one figure that is sampled."""

from collections.abc import Mapping
from itertools import accumulate
from math import sqrt
from typing import TypeVar

from msgspec import Struct

from rules.foresight.futures import Future
from rules.foresight.plans import Plans
from rules.foresight.shortcuts import QuickTurns, Turns
from rules.foresight.tactics import Tactics
from rules.model.records import replace
from rules.model.scene import Scene
from rules.model.state import Campaign, Character
from rules.packs.shelf import pack_of

FUTURES, USUAL_TURNS = 1000, 10
_SEED = "forecast"  # no campaign's, so that it tells nothing of the dice to come
_SURE = 1.96  # standard errors, for 19 times in 20

Counted = TypeVar("Counted")


class Tally(Struct):
    """In how many of the futures so far each thing has come about."""

    futures: int = 0
    down: dict[str, int] = {}  # or dead
    dead: dict[str, int] = {}
    players: int = 0  # any of that side is still up
    npcs: int = 0
    lost: dict[str, int] = {}  # hit points, in all those futures together
    ended_in: dict[int, int] = {}  # by the turn after which one side was left
    nobody_dies: int = 0  # of the players who were alive at the start

    def share(self, count: int) -> float:
        """Return a count as a share of the futures so far, or a total as its average over them."""
        return count / self.futures if self.futures else 0.0

    @property
    def margin(self) -> float:
        """The margin of error of a share, 19 times in 20, at its widest, which is for an even chance."""
        return min(1.0, _SURE * sqrt(0.25 / self.futures)) if self.futures else 1.0

    @property
    def median_turns(self) -> int | None:
        """The median length of the fight in turns. None if it more often goes on."""
        turns = sorted(self.ended_in)
        so_far = zip(turns, accumulate(self.ended_in[turn] for turn in turns), strict=True)
        return next((turn for turn, count in so_far if 2 * count >= self.futures), None)

    def add(
        self, before: Mapping[str, Character], after: Mapping[str, Character], ended_in: int | None
    ) -> None:
        """Count one more future, from its cast before and after, and the turn on which its fight ended."""
        self.futures += 1
        has_lost_a_player, standing = False, set()  # the sides, by whether they are the players'
        for id, character in after.items():
            if is_up := character.up:
                standing.add(character.is_on_players_side)
            self.down[id] = self.down.get(id, 0) + (not is_up)
            self.dead[id] = self.dead.get(id, 0) + character.dead
            if id in before and not before[id].dead:
                hp_left = 0 if character.dead else character.hp
                self.lost[id] = self.lost.get(id, 0) + max(0, before[id].hp - hp_left)
                has_lost_a_player |= character.player and character.dead
        self.players += True in standing
        self.npcs += False in standing
        self.nobody_dies += not has_lost_a_player
        if ended_in:
            self.ended_in[ended_in] = self.ended_in.get(ended_in, 0) + 1

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(
            self.futures + other.futures,
            _summed(self.down, other.down),
            _summed(self.dead, other.dead),
            self.players + other.players,
            self.npcs + other.npcs,
            _summed(self.lost, other.lost),
            _summed(self.ended_in, other.ended_in),
            self.nobody_dies + other.nobody_dies,
        )


def _summed(one: dict[Counted, int], other: dict[Counted, int]) -> dict[Counted, int]:
    """Return two tables of counts added together, key by key."""
    return {key: one.get(key, 0) + other.get(key, 0) for key in one | other}


class Forecast:
    """The numbered futures of one scene, each played for so many turns.

    Each future depends on its number alone, so any of them can be played apart from the rest.
    """

    def __init__(self, campaign: Campaign, turns: int = USUAL_TURNS) -> None:
        # A timer that cannot fall due would still keep every future from its shortcuts.
        horizon = turns * pack_of(campaign).turn_seconds
        near = tuple(timer for timer in campaign.timers if (timer.seconds or 0) <= horizon)
        self._campaign = replace(campaign, timers=near)
        self._turns = turns
        self._before = Scene(campaign).cast
        self._tactics, self._plans = Tactics(campaign), Plans()

    def future(self, number: int, way: type[Turns] = QuickTurns) -> Future:
        """Play the future of this number and return it. Raises `Refusal` if a turn would be refused."""
        played = Future(self._campaign, f"{_SEED} {number}", self._tactics, self._plans, way)
        played.play(self._turns)
        return played

    def tally(self, numbers: range) -> Tally:
        """Play the futures of these numbers, and return the tally of how they came out."""
        tally = Tally()
        for played in map(self.future, numbers):
            tally.add(self._before, played.step.cast, played.ended_in)
        return tally
