"""The odds of the running actions. They take today's dice and difficulties to hold."""

from functools import partial

from rules.dice.rolls import points_of
from rules.engine.facts import Chart
from rules.engine.outlook import Outlook
from rules.mechanics.actions import progress
from rules.model import limits
from rules.model.messages import Message
from rules.model.state import Action
from rules.model.work import Work
from rules.odds.distribution import HALF, die_chance
from rules.odds.extended import extended_by
from rules.odds.pooled import Series, prolonged_by
from rules.odds.race import RaceOdds, race_odds
from rules.odds.runner import Runner, Test
from rules.odds.search import first_turn


class ActionOdds:
    def __init__(self, outlook: Outlook) -> None:
        self._outlook = outlook
        self.scene = outlook.scene
        self.running = progress.by_member(each for each in self.scene.actions.values() if each.running)
        self._rolls_of: dict[str, list[Series]] = {}
        self._races: dict[str, RaceOdds] = {}

    def _series(self, action: Action) -> list[Series]:
        """A paused action is judged as if it went on."""
        if action.id not in self._rolls_of:
            requests = progress.action_requests(self.scene, action, self.running)
            self._rolls_of[action.id] = [
                (each, self._outlook.typed_for(each.who, action.id)) for each in requests
            ]
        return self._rolls_of[action.id]

    def _runner(self, action: Action, series: Series) -> Runner:
        request, typed = series
        spectacular_from = self.scene.rules.test_spectacular
        test = Test(request.dice, die_chance(request), request.need, spectacular_from, action.spectacular)
        return Runner(test, action.need - action.part_of(request.who).progress, typed)

    def _race(self, action: Action) -> Work[RaceOdds]:
        if action.id not in self._races:
            entrants = [
                (self._runner(action, each), points_of(self.scene.cast[each[0].who], each[0].trait))
                for each in self._series(action)
            ]
            odds = yield from race_odds(tuple(entrants), action.turns or limits.COUNT)
            self._races[action.id] = odds
        return self._races[action.id]

    def done_by(self, action: Action, turns: int) -> Work[float]:
        """The chance that a running action has succeeded after so many more turns."""
        deadline = action.turns or limits.COUNT
        if action.kind == "race":
            race = yield from self._race(action)
            return race.won_by[turns] if turns < min(deadline, len(race.won_by) - 1) else race.chance
        series, turns = self._series(action), min(turns, deadline)
        if not series or (action.endure and turns < deadline):
            return 0.0
        if action.kind == "extended":
            return (yield from extended_by(self._runner(action, series[0]), turns))
        yield
        return prolonged_by(series, action.remaining, turns)

    def chance(self, action: Action) -> Work[float | None]:
        return (yield from self.done_by(action, action.turns)) if action.running and action.turns else None

    def median(self, action: Action) -> Work[int | None]:
        if not action.running:
            return None
        return (yield from first_turn(lambda n: self.done_by(action, n), HALF, action.turns or limits.COUNT))

    def chances(self, action: Action) -> Work[dict[str, float] | None]:
        """Each racer's chance to win, by id."""
        if not action.running or action.kind != "race":
            return None
        race = yield from self._race(action)
        racing = (request.who for request, _ in self._series(action))
        return dict.fromkeys(action.who, 0.0) | dict(zip(racing, race.wins, strict=True))

    def chance_for(self, action: Action, who: str) -> Work[float | None]:
        """That this member wins the race, or else that the action makes its deadline."""
        chances = yield from self.chances(action)
        return chances[who] if chances else (yield from self.chance(action))

    def chart(self, action: Action) -> Work[Chart | None]:
        median = action.turns or (yield from self.median(action))
        if not median:
            return None
        last = action.turns or max(2 * median, 4)
        caption = (
            Message("chance that someone has won") if action.racers else Message("chance of having finished")
        )
        return Chart(caption, partial(self.done_by, action), range(last if action.endure else 1, last + 1))
