"""The mechanic for ongoing actions: their part in the turn and the day, their checks, and what is shown."""

from collections.abc import Collection, Iterable, Sequence
from functools import partial
from typing import Any

from rules.dice.purposes import ACTION_ROLL, Purpose
from rules.dice.rolls import Request, Roll
from rules.engine.analysis import SceneAnalysis
from rules.engine.facts import Audience, Expectation, Fact, Task
from rules.engine.mechanic import Mechanic, Section
from rules.engine.step import Step
from rules.language.verb import Context
from rules.language.who import name_of
from rules.language.words import quote
from rules.mechanics.actions import adjust, expected, progress, starting, surfacing
from rules.mechanics.actions.odds import ActionOdds, share_of
from rules.model import limits
from rules.model.invalid import Invalid, check_known
from rules.model.messages import N_, Message, Refusal, Wording
from rules.model.records import replace
from rules.model.scene import Scene
from rules.model.state import Action, Character, Encounter
from rules.model.terms import BREATH
from rules.model.text import fold
from rules.model.work import finish
from rules.packs.conditions import idle_turns
from rules.packs.shelf import pack_of


class OngoingActions(Mechanic):
    """The rules for prolonged and extended actions, races, and projects, which roll once a day."""

    section = Section.ACTIONS
    verbs = (*starting.VERBS, *adjust.VERBS)

    def rolls(self, scene: Scene) -> Iterable[Request]:
        """Return a request for each member's roll in each action on the coming turn."""
        return progress.requests(scene)

    def rolls_ahead(self, scene: Scene, character: Character) -> Iterable[tuple[Purpose, range]]:
        """Return the purpose of each of a character's actions, and the turns on which they roll for it."""
        theirs = (
            action for action in scene.active_actions() if character.up and character.id in action.working
        )
        first = idle_turns(pack_of(scene.campaign), character) + 1
        return [
            (ACTION_ROLL(action.id), range(first, (action.turns or limits.COUNT) + 1)) for action in theirs
        ]

    def act(self, step: Step, rolls: Sequence[Roll]) -> None:
        """Add the turn's rolls to the actions, and end those that are complete or out of time."""
        progress.advance(step, rolls)

    def conclude(self, step: Step) -> None:
        """End the endured actions that have run their time, or have nobody left up."""
        progress.judge_endured(step)

    def daily_rolls(self, scene: Scene) -> Iterable[Request]:
        """Return the day's rolls for each project. Someone idle for only some turns is over it by then."""
        return [
            replace(request, label=Message("{action}, day {day}", action=action.name, day=scene.campaign.day))
            for action in scene.active_actions(daily=True)
            for request in progress.action_requests(scene, action, {}, idle_below=limits.COUNT)
        ]

    def pass_day(self, step: Step, rolls: Sequence[Roll]) -> None:
        """Add the day's rolls to the projects, and end those that are complete or out of time."""
        progress.advance(step, rolls, daily=True)
        progress.judge_endured(step, daily=True)

    def settle(self, step: Step) -> None:
        """Take the dead out of running actions, and the dead or forgotten out of projects elsewhere."""
        dead = {id for id, character in step.cast.items() if character.dead}
        if dead:
            for action in list(step.actions.values()):
                if action.running:
                    progress.withdraw(step, action, dead.intersection(action.working))
        if step.campaign.projects:
            for project in list(step.actions.values()):
                if project.away:
                    progress.drop_the_lost(step, project)

    def offer(self, step: Step) -> None:
        """Offer air to those who are done with an action, and still have none."""
        surfacing.offer_air(step)

    def on_fleeing(self, step: Step, fleeing: Collection[str]) -> None:
        """Take those who flee out of their actions, though not out of their projects."""
        for action in list(step.actions.values()):
            if action.running and not action.daily:
                progress.withdraw(step, action, fleeing)

    def on_removal(self, step: Step, leaving: Collection[str]) -> None:
        """Take those who leave out of their actions. They go on with their projects elsewhere."""
        for action in list(step.actions.values()):
            if action.daily:
                progress.send_away(step, action, leaving)
            else:
                progress.withdraw(step, action, leaving)

    def check(self, context: Context, earlier: Encounter | None) -> None:
        """Raise `Invalid` if an action's record is unsound, or someone runs more than two."""
        scene = context.scene
        for action in scene.actions.values():
            _check_record(scene, action)
        for who, theirs in progress.occupying(scene).items():
            if len(theirs) > limits.ACTIONS_AT_ONCE:
                raise Invalid(("actions",), Message("{who} has more than two running.", who=who))

    def check_playable(self, scene: Scene) -> None:
        """Raise `Invalid` if a running action could not be rolled in this game."""
        for action in scene.actions.values():
            try:
                if action.running:
                    starting.check_action(scene, action)
            except Refusal as problem:
                raise Invalid(("actions", action.id), problem.message) from problem

    def facts(self, analysis: SceneAnalysis, character: Character) -> Iterable[Fact]:
        """Yield a task for each action that a character is at work on, with its progress and odds."""
        odds = analysis.once(ActionOdds)
        for action in analysis.once(_running_by_member).get(character.id, ()):
            own = share_of(action, character.id)
            yield Task(
                label=action.name,
                value=Message("{count:dice} fewer, because of drop={count}", count=action.drop)
                if action.drop
                else "",
                audience=Audience.GM if action.id in analysis.once(_secret_efforts) else Audience.TABLE,
                at_table=_as_players_see_it(action, character),
                edit=(adjust.ADJUST, quote(action.name), ""),
                purpose=ACTION_ROLL(action.id),
                progress=action.part_of(character.id).progress,
                need=action.need,
                turns=action.turns,
                paused=action.paused,
                is_race=action.kind == "race",
                is_own=bool(action.racers),
                daily=action.daily,
                chance=partial(odds.chance_for, own, character.id),
                median=partial(odds.median, own),
                chart=partial(odds.chart, own),
            )

    def expects(self, analysis: SceneAnalysis) -> Iterable[Expectation]:
        """Return the lines on the actions that will fail, are due, or go on."""
        return expected.expectations(analysis)

    def report(self, analysis: SceneAnalysis) -> dict[str, Any]:
        """Return the JSON key for the actions, by name."""
        return {
            "actions": {action.name: _report(analysis, action) for action in analysis.scene.actions.values()}
        }


def _running_by_member(analysis: SceneAnalysis) -> dict[str, list[Action]]:
    """Return the running actions, projects included, by the id of each member still at work on them."""
    return progress.by_member(action for action in analysis.scene.actions.values() if action.running)


def _check_record(scene: Scene, action: Action) -> None:
    """Raise `Invalid` if a saved action names someone unknown, or its fields contradict each other."""
    path = ("actions", action.id)
    for who in action.who:
        check_known(who, scene.cast, (*path, "who"))
    if fold(action.id) == BREATH.en:
        raise Invalid(path, Message("{name} is taken. Pick another name.", name=action.id))
    if action.racers and action.kind == "prolonged":
        raise Invalid(path, Message("a prolonged action has one count, and so no racers."))
    if action.daily and action.kind == "race":
        raise Invalid(path, Message("a race cannot be a project."))
    has_members = action.who or action.away
    if action.running and not (has_members and action.trait):
        raise Invalid(path, Message("add {keys:all}.", keys=["trait" if has_members else "who"]))
    if action.running and (action.turns == 0 or not (action.remaining or action.endure)):
        raise Invalid(path, Message('it has no turns or need left. Set `status = "succeeded"` or "failed".'))


def _secret_efforts(analysis: SceneAnalysis) -> set[str]:
    """Return the ids of the actions that players must not see, as they have a hidden helper.

    A shared total would give a hidden helper away; a racer's own count does not.
    """
    scene = analysis.scene
    shared = (
        action
        for action in scene.actions.values()
        if not action.racers and len(action.who) + len(action.away) > 1
    )
    return {action.id for action in shared if any(member.hidden for member in scene.members_of(action))}


def _as_players_see_it(action: Action, character: Character) -> Wording:
    """Return the players' line for a member's action: its name, with its numbers only for a player."""
    if not character.player:
        return Message("{action}", action=action.name)
    return Message(
        N_("{action} {progress}/{need}{turns:days_left}")
        if action.daily
        else N_("{action} {progress}/{need}{turns:left}"),
        action=action.name,
        progress=action.part_of(character.id).progress,
        need=action.need,
        turns=action.turns,
    )


def _report(analysis: SceneAnalysis, action: Action) -> dict[str, Any]:
    """Return an action's entry in the JSON, with its odds."""
    scene, odds = analysis.scene, analysis.once(ActionOdds)
    chances = finish(odds.chances(action))
    return {
        "status": action.status,
        "remaining": action.remaining,
        "winner": name_of(scene, action.winner) or None,
        "chance": finish(odds.chance(action)),
        "median_turns": finish(odds.median(action)),
        "chances": chances and {name_of(scene, id): chance for id, chance in chances.items()},
        "kind": action.kind,
        "who": [character.name for character in scene.members_of(action)],
        "daily": action.daily,
        "counts": {name_of(scene, id): part.progress for id, part in action.racers.items()} or None,
        "need": action.need,
        "turns": action.turns,
        "paused": action.paused,
    }
