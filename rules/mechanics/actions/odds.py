"""The odds of the running actions. Today's dice are taken to hold, but for what lasts just one roll."""

from collections.abc import Iterable
from copy import copy
from functools import cached_property, partial

from rules.dice.purposes import ACTION_ROLL
from rules.dice.rolls import Request, take_typed
from rules.engine.analysis import SceneAnalysis
from rules.engine.facts import Chart
from rules.mechanics.actions import progress
from rules.model import limits
from rules.model.messages import Message
from rules.model.records import replace
from rules.model.results import TableResult
from rules.model.scene import Scene
from rules.model.state import Action, Character
from rules.model.work import Work
from rules.odds.contest import contest_odds
from rules.odds.distribution import HALF
from rules.odds.extended import extended_by
from rules.odds.outcomes import Roller
from rules.odds.plain_pools import adds_successes, as_test
from rules.odds.progress import Effort, done_by, race_between
from rules.odds.race import RaceOdds, race_odds, remembered
from rules.odds.runner import Runner
from rules.odds.search import first_turn
from rules.odds.success_counts import prolonged_by
from rules.packs.conditions import idle_turns


def _known_results(roller: Roller) -> tuple[TableResult, ...]:
    """Return a roller's results that are known ahead, with a roll of no successes for each idle turn."""
    return (TableResult(0),) * roller.idle + roller.typed if roller.idle else roller.typed


def share_of(action: Action, who: str) -> Action:
    """Return one member's part in a group action as an action of its own. Any other is returned whole."""
    if not action.is_group:
        return action
    part = action.racers[who]
    return replace(
        action, who=(who,), racers={}, away={}, trait=part.trait, bonus=part.bonus, progress=part.progress
    )


class ActionOdds:
    """The odds of one scene's running actions, which keeps the rolls and races that it has worked out."""

    def __init__(self, analysis: SceneAnalysis) -> None:
        self._analysis = analysis
        self.scene = analysis.scene
        self.running = progress.occupying(self.scene)
        self._rolls_of: dict[tuple[str, tuple[str, ...]], list[tuple[Request, Roller]]] = {}
        self._races: dict[str, RaceOdds] = {}

    def _rollers(self, action: Action) -> list[tuple[Request, Roller]]:
        """Return each working member's roll for an action, as a request and as a `Roller` for the odds.

        A paused action is judged as if it went on, and someone idle for a while as if they then rolled.
        """
        if (key := (action.id, action.who)) not in self._rolls_of:
            requests = self._requests(self.scene, action)
            self._rolls_of[key] = self._with_later_rolls(action, requests)
        return self._rolls_of[key]

    def _requests(self, scene: Scene, action: Action) -> list[Request]:
        """Return the next roll of each member of an action who will make one."""
        if action.divided:  # which is over before someone idle rolls again
            able = (who for who in action.divided if not idle_turns(self._analysis.pack, scene.cast[who]))
            action = replace(action, divided=tuple(able))
        return progress.action_requests(scene, action, self.running, idle_below=limits.COUNT)

    def _with_later_rolls(self, action: Action, requests: list[Request]) -> list[tuple[Request, Roller]]:
        """Return each of these next rolls with its `Roller`, whose later rolls lack what lasts just one."""
        later = {}
        if action.divided or self._after_one_roll is not self.scene:
            undivided = replace(action, divided=())
            later = {request.who: request.test for request in self._requests(self._after_one_roll, undivided)}
        rolling = []
        for request in requests:
            roller = self._roller(action, request)
            if (usual := later.get(request.who, roller.check)) != roller.check:
                roller = replace(roller, check=usual, first=roller.check)
            rolling.append((request, roller))
        return rolling

    @cached_property
    def _after_one_roll(self) -> Scene:
        """The scene without the conditions that one roll uses up. It is the same scene if there are none."""
        bearers = [
            character
            for character in self.scene.cast.values()
            if any(status.once for status in character.statuses)
        ]
        if not bearers:
            return self.scene
        scene = copy(self.scene)
        scene.cast = self.scene.cast | {
            bearer.id: replace(
                bearer, statuses=tuple(status for status in bearer.statuses if not status.once)
            )
            for bearer in bearers
        }
        return scene

    def _roller(self, action: Action, request: Request) -> Roller:
        """Return a member's roll as the odds take it: its check, results typed ahead, and idle turns."""
        analysis, member = self._analysis, self.scene.cast[request.who]
        if action.daily:
            return Roller(request.test, self._typed_for_days(action, member), 0)
        return Roller(
            request.test,
            analysis.typed_for(member.id, ACTION_ROLL(action.id)),
            idle_turns(analysis.pack, member),
        )

    def _typed_for_days(self, project: Action, member: Character) -> tuple[TableResult, ...]:
        """Return the results typed ahead that will feed a member's rolls for one project, in order.

        Their results typed ahead go round their projects, day after day.
        """
        theirs = [
            action.id for action in self.scene.active_actions(daily=True) if member.id in action.working
        ]
        queue, fed = list(member.rolled), []
        for _day in member.rolled:
            fed += [(id, take_typed(queue, ACTION_ROLL(id))) for id in theirs]
        return tuple(typed for id, typed in fed if typed and id == project.id)

    @cached_property
    def _with_everyone(self) -> "ActionOdds":
        """The odds of a copy of the scene that has the whole party, for projects with members elsewhere."""
        scene = Scene(self.scene.snapshot())
        scene.gather_party()
        return ActionOdds(SceneAnalysis(scene, self._analysis.rulebook))

    def _all_done_by(self, group: Action, turns: int) -> Work[float]:
        """Work out the chance that everyone in a group action has finished within so many turns."""
        chance = 1.0
        for who in group.working:
            chance *= yield from self.done_by(share_of(group, who), turns)
        return chance

    def _runner(self, action: Action, request: Request, roller: Roller) -> Runner | None:
        """Return a member's roll as a `Runner`, whose odds are quick, if it only counts successes."""
        test = as_test(roller.check, progress.spectacular_in(self._analysis.pack, action))
        remaining = action.need - action.part_of(request.who).progress
        return Runner(test, remaining, _known_results(roller)) if test and not roller.first else None

    def _effort(self, action: Action, rollers: Iterable[Roller], start: int) -> Effort:
        """Return these rollers' work on an action as an `Effort`, whose odds suit any kind of roll."""
        spectacular = progress.spectacular_in(self._analysis.pack, action)
        return Effort(tuple(rollers), start, action.need, spectacular, action.endure)

    def _race(self, action: Action) -> Work[RaceOdds]:
        """Work out the odds of a race, or return them if that has been done."""
        if action.id not in self._races:
            self._races[action.id] = yield from self._work_out_race(action)
        return self._races[action.id]

    def _work_out_race(self, action: Action) -> Work[RaceOdds]:
        """Work out the odds of a race or a contest, by the quickest method that suits its rolls."""
        pack, racing, horizon = self._analysis.pack, self._rollers(action), action.turns or limits.COUNT
        starts = [action.part_of(request.who).progress for request, _ in racing]
        rollers = tuple(roller for _, roller in racing)
        if marking := progress.marking_of(pack, action):
            wanted = tuple(action.need - start for start in starts)
            return (yield from remembered(contest_odds, rollers, wanted, marking, horizon))
        entrants = tuple(
            (runner, roller.check.trait)
            for request, roller in racing
            if (runner := self._runner(action, request, roller))
        )
        tie_break = progress.tie_break(self.scene, action)
        if len(entrants) == len(racing) and tie_break.by == ("total", "trait"):
            return (yield from remembered(race_odds, entrants, horizon))
        efforts = tuple(
            self._effort(action, [roller], start) for roller, start in zip(rollers, starts, strict=True)
        )
        return (yield from remembered(race_between, efforts, tie_break, horizon))

    def done_by(self, action: Action, turns: int) -> Work[float]:
        """Work out the chance that a running action has succeeded after so many more turns."""
        if action.away:
            everyone = self._with_everyone
            whole = everyone.scene.actions[action.id]
            return (yield from everyone.done_by(replace(whole, need=action.need, turns=action.turns), turns))
        if action.is_group:
            return (yield from self._all_done_by(action, turns))
        deadline = action.turns or limits.COUNT
        if action.kind == "race":
            race = yield from self._race(action)
            return race.won_by[turns] if turns < min(deadline, len(race.won_by) - 1) else race.chance
        rolling, turns = self._rollers(action), min(turns, deadline)
        if not rolling or (action.endure and turns < deadline):
            return 0.0
        if action.kind == "extended" and (runner := self._runner(action, *rolling[0])):
            return (yield from extended_by(runner, turns))
        yield
        only_counts = all(adds_successes(roller.check) and not roller.first for _, roller in rolling)
        if action.kind == "prolonged" and only_counts:
            return prolonged_by(
                [(request, _known_results(roller)) for request, roller in rolling], action.remaining, turns
            )
        effort = self._effort(action, (roller for _, roller in rolling), action.progress)
        return (yield from done_by(effort, turns))

    def chance(self, action: Action) -> Work[float | None]:
        """Work out the chance that an action makes its deadline, or None if it has none or has ended."""
        return (yield from self.done_by(action, action.turns)) if action.running and action.turns else None

    def median(self, action: Action) -> Work[int | None]:
        """Work out the median number of turns until an action succeeds, or None if there is none."""
        if not action.running:
            return None
        return (
            yield from first_turn(
                lambda turns: self.done_by(action, turns), HALF, action.turns or limits.COUNT
            )
        )

    def chances(self, action: Action) -> Work[dict[str, float] | None]:
        """Work out, by id, each racer's chance to win, or each group member's to make the deadline.

        It is None for any other action.
        """
        if action.running and action.is_group and action.turns:
            chances = dict.fromkeys(action.who, 1.0)
            for who in action.working:
                chances[who] = yield from self.done_by(share_of(action, who), action.turns)
            return chances
        if not action.running or action.kind != "race":
            return None
        race = yield from self._race(action)
        racing = (request.who for request, _ in self._rollers(action))
        return dict.fromkeys(action.who, 0.0) | dict(zip(racing, race.wins, strict=True))

    def chance_for(self, action: Action, who: str) -> Work[float | None]:
        """Work out a member's own chance in a race or a group, or else the action's to make its deadline."""
        chances = yield from self.chances(action)
        return chances[who] if chances else (yield from self.chance(action))

    def chart(self, action: Action) -> Work[Chart | None]:
        """Work out the chance, turn by turn, that an action has finished, as a chart."""
        median = action.turns or (yield from self.median(action))
        if not median:
            return None
        last = action.turns or max(2 * median, 4)
        caption = (
            Message("chance that someone has won") if action.racers else Message("chance of having finished")
        )
        return Chart(
            caption,
            partial(self.done_by, action),
            range(last if action.endure else 1, last + 1),
            action.daily,
        )
