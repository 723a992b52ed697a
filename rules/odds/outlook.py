"""Everything that can be foreseen about one state of the encounter."""

from collections.abc import Callable
from functools import cached_property

from rules import limits
from rules.odds.extended import extended_by
from rules.odds.pooled import Series, Suffocation, median_tests, prolonged_by
from rules.odds.race import RaceOdds, race_odds
from rules.odds.runner import Runner, Test
from rules.odds.spread import HALF, die_chance
from rules.odds.work import Work
from rules.rolls import Request, owed_by_table, points_of, take_typed, typed_ahead
from rules.scene import Scene
from rules.state import Action, Breath, Character, Typed
from rules.terms import BREATH
from rules.verbs import breath, progress, turn
from rules.verbs.damage import absorbed
from rules.verbs.hazards import exposure, hazards_on


def first_turn(reached: Callable[[int], Work[float]], level: float, horizon: int) -> Work[int | None]:
    """The least number up to `horizon` at which a rising chance gets to `level`."""
    low, high = 0, 1
    while (yield from reached(min(high, horizon))) < level:
        if high >= horizon:
            return None
        low, high = high, high + high // 3 + 1
    high = min(high, horizon)
    while high - low > 1:
        middle = (low + high) // 2
        if (yield from reached(middle)) >= level:
            high = middle
        else:
            low = middle
    return high


class Outlook:
    def __init__(self, scene: Scene) -> None:
        self.scene = scene
        self._rolls_of: dict[str, list[Series]] = {}
        self._races: dict[str, RaceOdds] = {}

    @cached_property
    def requests(self) -> list[Request]:
        """The rolls of the coming turn."""
        return turn.requests(self.scene)

    @cached_property
    def known(self) -> list[Typed | None]:
        return typed_ahead(self.scene, self.requests)[0]

    @cached_property
    def owed(self) -> list[int]:
        if not any(each.rolls_at_table for each in self.scene.cast.values()):
            return []
        return owed_by_table(self.scene, self.requests, self.known)

    @cached_property
    def running(self) -> dict[str, list[Action]]:
        """Each character's actions."""
        return progress.by_member(each for each in self.scene.actions.values() if each.running)

    @cached_property
    def exposure(self) -> dict[str, dict[str, int]]:
        """For each character in hazards, the damage of each kind on the coming turn."""
        return {id: harm for id, each in self.scene.cast.items() if (harm := exposure(self.scene, each))}

    @cached_property
    def _typed(self) -> dict[tuple[str, str], tuple[Typed, ...]]:
        """Which typed results will feed each character's rolls, turn after turn, if those go on as today."""
        fed: dict[tuple[str, str], tuple[Typed, ...]] = {}
        for character in self.scene.cast.values():
            if not character.rolled:
                continue
            queue, counter = list(character.rolled), character.breath
            actions = [
                each for each in self.running.get(character.id, []) if character.up and not each.paused
            ]
            for ahead in range(1, limits.COUNT + 1):
                purposes = [each.id for each in actions if ahead <= (each.turns or ahead)]
                purposes += [BREATH.en] if counter and not counter.paused and ahead > counter.held else []
                for purpose in purposes:
                    if typed := take_typed(queue, purpose):
                        fed[character.id, purpose] = (*fed.get((character.id, purpose), ()), typed)
                if not queue:
                    break
        return fed

    def _series(self, action: Action) -> list[Series]:
        """A paused action is judged as if it went on."""
        if action.id not in self._rolls_of:
            requests = progress.action_requests(self.scene, action, self.running)
            self._rolls_of[action.id] = [
                (each, self._typed.get((each.who, action.id), ())) for each in requests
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

    def _suffocation(self, character: Character, counter: Breath) -> Suffocation:
        series = breath.breath_request(self.scene, character), self._typed.get((character.id, BREATH.en), ())
        return Suffocation.of(series, counter, self.scene.rules.failures_survived)

    def dead_by(self, character: Character, turns: int) -> Work[float]:
        yield
        counter = character.breath
        return self._suffocation(character, counter).dead_after(turns - counter.held) if counter else 0.0

    def median_death(self, character: Character) -> int | None:
        if not (counter := character.breath):
            return None
        turns = counter.held + median_tests(self._suffocation(character, counter))
        return turns if turns <= limits.COUNT else None

    def harm(self, character: Character, turns_ahead: int = 1) -> int:
        """What their hazards will take from them on a coming turn."""
        rules, is_next = self.scene.rules, turns_ahead == 1
        hazards = (
            self.exposure.get(character.id, {}) if is_next else exposure(self.scene, character, turns_ahead)
        )
        return sum([each - absorbed(rules, character, each, kind) for kind, each in hazards.items()])

    def down_in(self, character: Character) -> int | None:
        if not character.up or not (hazards := hazards_on(self.scene, character)):
            return None
        hp, passed = character.hp, 0
        for end in (*sorted({each.turns for _, each in hazards if each.turns}), None):
            harm = self.harm(character, passed + 1)
            if harm and (end is None or harm * (end - passed) >= hp):
                return passed - (-hp // harm)
            if end:
                hp, passed = hp - harm * (end - passed), end
        return None
