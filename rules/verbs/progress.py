"""How ongoing actions roll, advance and end."""

from collections.abc import Collection, Iterable, Mapping, Sequence

from msgspec.structs import replace

from rules.events import EventKind, Remark, Tone
from rules.messages import N_
from rules.rolls import Request, Roll, dice_request, points_of
from rules.scene import Scene
from rules.state import Action, Character, Spectacular, Status

ROLLED = EventKind(
    "advanced",
    N_("{who} rolls {result}{spectacular:spectacular} for {action}: {progress} of {need}."),
    veiled=N_("{who} goes on with {action}."),
)
WON = EventKind("won", N_("{who} wins {action}."), Tone.GOOD, public=True, stops=True)
ENDINGS = {
    "succeeded": EventKind("succeeded", N_("{action} succeeds."), Tone.GOOD, public=True, stops=True),
    "failed": EventKind("failed", N_("{action} fails."), Tone.BAD, public=True, stops=True),
    "drawn": EventKind("drawn", N_("{action} is a draw."), Tone.NOTICE, public=True, stops=True),
    "stopped": EventKind("stopped", N_("{action} is stopped."), Tone.NOTICE, public=True, stops=True),
}
ALONE = Remark("alone", N_("{who} works alone, but still rolls {drop:dice} fewer, because of drop={drop}."))


def remark_on_drop(scene: Scene, members: Sequence[Character], drop: int) -> None:
    if drop and len(members) == 1:
        scene.remark(ALONE(who=members[0].name, drop=drop))


def active(scene: Scene) -> list[Action]:
    return [each for each in scene.actions.values() if each.running and not each.paused]


def by_member(actions: Iterable[Action]) -> dict[str, list[Action]]:
    found: dict[str, list[Action]] = {}
    for action in actions:
        for who in action.who:
            found.setdefault(who, []).append(action)
    return found


def member_request(scene: Scene, action: Action, who: str, harder: int = 0) -> Request:
    pooled, part = action.kind == "prolonged", action.part_of(who)
    return dice_request(
        scene.rules,
        "pool" if pooled else "test",
        scene.cast[who],
        part.trait,
        bonus=part.bonus - action.drop,
        difficulty=action.difficulty,
        harder=harder if pooled or scene.rules.divided_tests else 0,
        purpose=action.id,
    )


def action_requests(scene: Scene, action: Action, running: Mapping[str, list[Action]]) -> list[Request]:
    """One roll for each member who is up, divided if they have another action under way."""
    made = []
    for who in action.who:
        if scene.cast[who].up:
            theirs = [each.id for each in running[who] if not each.paused or each.id == action.id]
            place = scene.rules.divided_first if theirs[0] == action.id else scene.rules.divided_second
            made.append(member_request(scene, action, who, place if len(theirs) > 1 else 0))
    return made


def requests(scene: Scene) -> list[Request]:
    actions = active(scene)
    running = by_member(actions)
    return [request for action in actions for request in action_requests(scene, action, running)]


def after_test(remaining: int, result: int, needed: int, spectacular: Spectacular | None) -> int:
    """The successful rolls still wanted after one test."""
    if result < needed:
        return remaining
    left = max(0, remaining - 1 - (result - needed))
    return left if spectacular is None else 0 if spectacular == "finish" else (left + 1) // 2


def advance(scene: Scene, rolls: Iterable[Roll]) -> None:
    by_action: dict[str, list[Roll]] = {}
    for roll in rolls:
        by_action.setdefault(roll.request.purpose, []).append(roll)
    for action in active(scene):
        made = by_action.get(action.id, [])
        # A shared total would give a hidden helper away, whoever the line is about.
        unseen = [scene.cast[who] for who in action.who if scene.cast[who].hidden and not action.racers][:1]
        for roll in made:
            action = _count(scene, action, roll, unseen)
        action = scene.actions[action.id] = replace(action, turns=action.turns and action.turns - 1)
        if not action.endure:
            judge(scene, action, made)


def _count(scene: Scene, action: Action, roll: Roll, unseen: list[Character]) -> Action:
    who = roll.request.who
    part = action.part_of(who)
    progress = part.progress + roll.result
    if action.kind != "prolonged":
        effect = action.spectacular if roll.spectacular else None
        progress = action.need - after_test(
            action.need - part.progress, roll.result, roll.request.need, effect
        )
    scene.tell(
        ROLLED,
        who=scene.cast[who],
        action=action,
        result=roll.result,
        spectacular=roll.spectacular,
        progress=progress,
        need=action.need,
        **({"unseen": unseen} if unseen else {}),
    )
    if action.kind == "race":
        return replace(action, racers=action.racers | {who: replace(part, progress=progress)})
    return replace(action, progress=progress)


def judge(scene: Scene, action: Action, rolls: Sequence[Roll] = ()) -> None:
    """End the action if it is complete or out of time."""
    if not action.remaining and action.kind == "race":
        finishers = [who for who, racer in action.racers.items() if racer.progress >= action.need]
        end_race(scene, action, finishers, rolls)
    elif not action.remaining:
        end(scene, action, "succeeded")
    elif action.turns == 0:
        end(scene, action, "failed")


def end_race(scene: Scene, race: Action, finishers: Sequence[str], rolls: Sequence[Roll] = ()) -> None:
    dice = {roll.request.who: roll.result for roll in rolls}
    ranks = {who: (dice.get(who, 0), points_of(scene.cast[who], race.racers[who].trait)) for who in finishers}
    best = max(ranks.values())
    winners = [who for who, rank in ranks.items() if rank == best]
    if len(winners) == 1:
        end(scene, race, "succeeded", winners[0])
    else:
        end(scene, race, "drawn")


def judge_endured(scene: Scene) -> None:
    """Run once the turn's harm is done, since enduring needs someone still up."""
    for action in active(scene):
        if action.endure and not any(scene.cast[who].up for who in action.who):
            end(scene, action, "failed")
        elif action.endure and action.turns == 0:
            judge(scene, action)


def end(scene: Scene, action: Action, status: Status, winner: str = "") -> None:
    scene.put_action(action, status=status, winner=winner, paused=False)
    if winner:
        scene.tell(WON, who=scene.cast[winner], action=action)
    else:
        scene.tell(ENDINGS[status], action=action)
    _discard_typed(scene, action, action.who)


def _discard_typed(scene: Scene, action: Action, members: Iterable[str]) -> None:
    for who in members:
        if rolled := scene.cast[who].rolled:
            scene.put(scene.cast[who], rolled=tuple(each for each in rolled if each.purpose != action.id))


def withdraw(scene: Scene, action: Action, leaving: Collection[str]) -> None:
    staying = tuple(who for who in action.who if who not in leaving)
    if len(staying) == len(action.who):
        return
    if action.running and not staying:
        end(scene, action, "failed")
    _discard_typed(scene, action, (who for who in action.who if who in leaving))
    racers = {who: racer for who, racer in action.racers.items() if who not in leaving}
    # With no racer left, the action itself remembers how far the leader got.
    progress = action.need - action.remaining if action.racers and not racers else action.progress
    scene.put_action(action, who=staying, racers=racers, progress=progress)
    if action.running:
        remark_on_drop(scene, [scene.cast[who] for who in staying], action.drop)
