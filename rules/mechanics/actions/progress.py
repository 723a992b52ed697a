"""How ongoing actions roll, advance and end."""

from collections.abc import Collection, Iterable, Mapping, Sequence

from rules.dice.formulas import names_in
from rules.dice.purposes import ACTION_ROLL, Purpose
from rules.dice.rolls import Request, Roll
from rules.engine.step import Step
from rules.mechanics.actions.surfacing import note_done
from rules.mechanics.core.rolling import remark_on_drop
from rules.model.events import EventKind, Tone
from rules.model.messages import N_, Refusal
from rules.model.pack import Oppose, Pack
from rules.model.records import replace
from rules.model.scene import Scene
from rules.model.state import Action, ActionStatus, Character, Spectacular
from rules.odds.at_once import rank
from rules.odds.contest import Marking
from rules.odds.percentages import comparison, stands_in
from rules.odds.progress import after_roll
from rules.packs.conditions import idle_turns
from rules.packs.requests import kind_for, request_for
from rules.packs.shelf import pack_of

ROLLED = EventKind(
    "advanced",
    N_("{who} rolls {result}{spectacular:spectacular} for {action}: {progress} of {need}."),
    without_numbers=N_("{who} goes on with {action}."),
    also=("unseen",),
)
GRADED = EventKind(
    "advanced-by-degree",
    N_("{who} rolls {result} for {action}, {degree:both}: {progress} of {need}."),
    without_numbers=N_("{who} goes on with {action}."),
    also=("unseen",),
)
FINISHED = EventKind("finished", N_("{who} finishes {action}."), Tone.GOOD, public=True, stops=True)
WON = EventKind("won", N_("{who} wins {action}."), Tone.GOOD, public=True, stops=True)
ENDINGS = {
    code: EventKind(code, template, tone, public=True, stops=True, also=("members",))
    for code, template, tone in (
        ("succeeded", N_("{action} succeeds."), Tone.GOOD),
        ("failed", N_("{action} fails."), Tone.BAD),
        ("drawn", N_("{action} is a draw."), Tone.NOTICE),
        ("stopped", N_("{action} is stopped."), Tone.NOTICE),
    )
}


def occupying(scene: Scene) -> dict[str, list[Action]]:
    """Return, by member, the running actions that count toward their limit of two. Projects do not."""
    return by_member(action for action in scene.actions.values() if action.running and not action.daily)


def by_member(actions: Iterable[Action]) -> dict[str, list[Action]]:
    """Group actions by the id of each member who is still at work on them."""
    found: dict[str, list[Action]] = {}
    for action in actions:
        for who in action.working:
            found.setdefault(who, []).append(action)
    return found


def _kind_of_roll(scene: Scene, action: Action, who: str) -> str:
    """Return the pack's name for a member's roll. A percentage will do wherever whole rolls are counted."""
    pack = pack_of(scene.campaign)
    if action.kind == "prolonged" or marking_of(pack, action):
        return pack.roll_for(action.kind)
    return kind_for(pack, action.kind, scene.cast[who], action.part_of(who).trait)


def tie_break(scene: Scene, race: Action) -> Oppose:
    """Return the rule that tells apart the racers who finish on the same turn."""
    return comparison(pack_of(scene.campaign), "race", (_kind_of_roll(scene, race, who) for who in race.who))


def member_request(scene: Scene, action: Action, who: str, harder: int | None = None) -> Request:
    """Return the request for one member's roll for an action.

    `harder` is the penalty on dice for doing two at once, or None for a member who does only this.
    """
    pack, part, options = pack_of(scene.campaign), action.part_of(who), action.options
    kind, bonus = _kind_of_roll(scene, action, who), part.bonus - action.drop
    if stands_in(pack, action.kind, kind):
        if action.difficulty:
            raise Refusal(
                "{who} rolls {trait:term} as a percentage, which has no difficulty. Try `bonus=-10`.",
                who=scene.cast[who].name,
                trait=part.trait,
            )
        # As in `roll`, the bonus comes off the penalty, so that the table calls out the d100 as it falls.
        divided = 0 if harder is None else scene.rules.divided_percent
        options, bonus = options | {"penalty": divided - bonus}, 0
    else:
        if action.difficulty:
            options = options | {"difficulty": action.difficulty}
        if harder and (action.kind == "prolonged" or scene.rules.divided_tests):
            options = options | {"harder": harder}
    request = request_for(
        scene,
        kind,
        scene.cast[who],
        part.trait,
        ACTION_ROLL(action.id),
        bonus=bonus,
        options=options,
        label=action.name,
    )
    marking = marking_of(pack, action) if pack.contest else None
    return replace(request, is_opposed=True) if marking and not marking.has_target else request


def action_requests(
    scene: Scene, action: Action, running: Mapping[str, list[Action]], *, idle_below: int = 1
) -> list[Request]:
    """Return a request for each member of an action who is up, and idle for fewer than `idle_below` turns.

    `running` gives each member's actions, since a roll is harder for someone who has two.
    """
    made, pack = [], pack_of(scene.campaign)
    for who in action.working:
        if scene.cast[who].up and idle_turns(pack, scene.cast[who]) < idle_below:
            harder = (
                None
                if action.daily or not pack.has("divide")
                else _penalty_for_two(scene, action, who, running[who])
            )
            made.append(member_request(scene, action, who, harder))
    return made


def _penalty_for_two(scene: Scene, action: Action, who: str, running: list[Action]) -> int | None:
    """Return how much harder an action's roll is for a member who does something else as well, or None."""
    theirs = [other.id for other in running if not other.paused or other.id == action.id]
    if len(theirs) == 1:
        return scene.rules.divided_first if who in action.divided else None
    return scene.rules.divided_first if theirs[0] == action.id else scene.rules.divided_second


def requests(scene: Scene) -> list[Request]:
    """Return the requests for all the coming turn's rolls for actions."""
    actions = scene.active_actions()
    running = by_member(actions)
    return [request for action in actions for request in action_requests(scene, action, running)]


def spectacular_in(pack: Pack, action: Action) -> Spectacular | None:
    """Return what a spectacular success does in this action, or None if it does nothing special."""
    return action.spectacular if action.kind != "prolonged" and pack.has("spectacular") else None


def marking_of(pack: Pack, action: Action) -> Marking | None:
    """Return how victories are marked in a race that the pack plays as a contest, or else None."""
    if action.kind != "race" or not pack.contest:
        return None
    return Marking(
        pack.contest, bool(names_in(pack.rolls[pack.roll_for("race")].target) & action.options.keys())
    )


def advance(step: Step, rolls: Iterable[Roll], *, daily: bool = False) -> None:
    """Add a turn's rolls to the actions, or a day's to the projects, and count down their deadlines.

    Each one that is then complete or out of time ends, unless it is endured.
    """
    by_action: dict[Purpose, list[Roll]] = {}
    for roll in rolls:
        by_action.setdefault(roll.request.purpose, []).append(roll)
    pack = step.pack
    for action in step.active_actions(daily=daily):
        made, marking = by_action.get(ACTION_ROLL(action.id), []), marking_of(pack, action)
        # A shared total would give a hidden helper away, whoever the line is about.
        unseen = [step.cast[who] for who in action.who if step.cast[who].hidden and not action.racers][:1]
        for roll in made:
            progress = (
                _progress_in_contest(action, roll, made, marking)
                if marking
                else _progress_after(pack, action, roll)
            )
            action = _record_roll(step, action, roll, progress, unseen, by_degree=not marking)
            if action.is_group and progress >= action.need:
                tell_finished(step, action, [roll.request.who])
        if action.divided:
            action = replace(action, divided=())
        if action.turns:
            action = replace(action, turns=action.turns - 1)
        step.actions[action.id] = action
        if not action.endure:
            judge(step, action, made)


def _progress_after(pack: Pack, action: Action, roll: Roll) -> int:
    """Return a member's progress after a roll. Only a prolonged action counts on past its need."""
    before, outcome = action.part_of(roll.request.who).progress, roll.outcome
    if action.kind == "prolonged" and not outcome.wipes:
        return before + outcome.gain
    return after_roll(before, action.need, outcome, spectacular_in(pack, action))


def _progress_in_contest(action: Action, roll: Roll, made: Sequence[Roll], marking: Marking) -> int:
    """Return a contestant's victories after a roll. Only the highest of the rolls `made` marks any."""
    next_best = max((other.result for other in made if other is not roll), default=None)
    is_best = next_best is None or roll.result >= next_best
    marks = marking.marks(roll.request.test, roll.result, next_best) if is_best else 0
    return min(action.need, action.part_of(roll.request.who).progress + marks)


def _record_roll(
    step: Step, action: Action, roll: Roll, progress: int, unseen: list[Character], *, by_degree: bool
) -> Action:
    """Tell a member's roll and their new progress, and return the action with that progress."""
    who, need, faces = step.cast[roll.request.who], action.need, roll.working
    if not by_degree or (roll.request.is_pool and not roll.outcome.wipes):
        step.tell(
            ROLLED,
            who=who,
            action=action,
            result=roll.result,
            spectacular=roll.spectacular,
            progress=progress,
            need=need,
            unseen=unseen,
            faces=faces,
        )
    else:
        degree = step.pack.both(roll.outcome.degree)
        step.tell(
            GRADED,
            who=who,
            action=action,
            result=roll.result,
            degree=degree,
            progress=progress,
            need=need,
            unseen=unseen,
            faces=faces,
        )
    if action.racers:
        return replace(
            action, racers=action.racers | {who.id: replace(action.racers[who.id], progress=progress)}
        )
    return replace(action, progress=progress)


def tell_finished(step: Step, group: Action, finishers: Sequence[str]) -> None:
    """Tell that some members of a group action have finished, and drop their results typed for it."""
    for who in finishers:
        step.tell(FINISHED, who=step.cast[who], action=group)
    note_done(step, group, finishers)
    _discard_typed(step, group, finishers)


def judge(step: Step, action: Action, rolls: Sequence[Roll] = ()) -> None:
    """End the action if it is complete or out of time."""
    if not action.remaining and action.kind == "race":
        finishers = [who for who, racer in action.racers.items() if racer.progress >= action.need]
        end_race(step, action, finishers, rolls)
    elif not action.remaining:
        end(step, action, "succeeded")
    elif action.turns == 0:
        end(step, action, "failed")


def end_race(step: Step, race: Action, finishers: Sequence[str], rolls: Sequence[Roll] = ()) -> None:
    """End a race with the best of its finishers as the winner, or as a draw if they are level.

    Those who finish together are told apart by their rolls, or by their traits if they made none.
    """
    rule = tie_break(step, race)
    ranks = {roll.request.who: rank(rule, roll.request.test, roll.outcome) for roll in rolls}
    for who in finishers:
        if who not in ranks:
            ranks[who] = (member_request(step, race, who).test.trait,) if rule.by else ()
    ranks = {who: ranks[who] for who in finishers}
    best = max(ranks.values())
    winners = [who for who, rank in ranks.items() if rank == best]
    if len(winners) == 1:
        end(step, race, "succeeded", winners[0])
    else:
        end(step, race, "drawn")


def judge_endured(step: Step, *, daily: bool = False) -> None:
    """End each endured action that has nobody left up, or has run its time.

    This is run once the turn's harm is done, since enduring needs someone still up.
    """
    for action in step.active_actions(daily=daily):
        if action.endure and not any(step.cast[who].up for who in action.who):
            end(step, action, "failed")
        elif action.endure and action.turns == 0:
            judge(step, action)


def end(step: Step, action: Action, status: ActionStatus, winner: str = "") -> None:
    """End an action with this status and any winner, tell it, and drop the results typed for it."""
    step.put_action(replace(action, status=status, winner=winner, paused=False, divided=()))
    if winner:
        step.tell(WON, who=step.cast[winner], action=action)
    else:
        members = [character.name for character in step.members_of(action) if not character.hidden]
        step.tell(ENDINGS[status], action=action, members=members)
    note_done(step, action, action.who)
    _discard_typed(step, action, action.who)


def _discard_typed(scene: Scene, action: Action, members: Iterable[str]) -> None:
    """Drop the results that these members have typed ahead for an action."""
    for who in members:
        if rolled := scene.cast[who].rolled:
            scene.put(
                replace(
                    scene.cast[who], rolled=tuple(typed for typed in rolled if typed.purpose != action.id)
                )
            )


def withdraw(step: Step, action: Action, leaving: Collection[str]) -> None:
    """Take members out of an action.

    It fails if nobody is left, and succeeds if all who stay have finished.
    """
    staying = tuple(who for who in action.who if who not in leaving)
    if len(staying) == len(action.who):
        return
    if action.running and not (staying or action.away):
        end(step, action, "failed")
    _discard_typed(step, action, (who for who in action.who if who in leaving))
    racers = {who: racer for who, racer in action.racers.items() if who not in leaving}
    # With no racer left, the action itself remembers how far the leader got.
    progress = action.need - action.remaining if action.racers and not racers else action.progress
    divided = tuple(who for who in action.divided if who in staying)
    rest = step.put_action(
        replace(step.actions[action.id], who=staying, divided=divided, racers=racers, progress=progress)
    )
    if action.running and rest.is_group and not rest.remaining:
        end(step, rest, "succeeded")
    elif action.running and not action.away:
        remark_on_drop(step, [step.cast[who] for who in staying], action.drop)


def send_away(step: Step, project: Action, leaving: Collection[str]) -> None:
    """Record that members who leave the encounter go on with a project elsewhere."""
    away = {step.cast[who].party: project.racers.get(who) for who in project.who if who in leaving}
    racers = {who: part for who, part in project.racers.items() if who not in leaving}
    who = tuple(id for id in project.who if id not in leaving)
    step.put_action(replace(project, who=who, racers=racers, away=project.away | away))


def drop_the_lost(step: Step, project: Action) -> None:
    """Take out of a project the members elsewhere who have died or been forgotten, and judge it again."""
    party = step.campaign.party
    away = {
        id: part
        for id, part in project.away.items()
        if id in party and not (project.running and party[id].dead)
    }
    if away != project.away:
        project = step.put_action(replace(project, away=away))
        if project.running and not (project.who or away):
            end(step, project, "failed")
        elif project.running and project.is_group:
            judge(step, project)
