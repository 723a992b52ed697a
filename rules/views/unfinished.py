"""How far an action has got, and what a night has left open."""

from rules.mechanics import clocks
from rules.model.messages import N_, Message
from rules.model.scene import Scene
from rules.model.state import Action


def _working_on(scene: Scene, action: Action) -> list[str]:
    return [each.name for each in scene.members_of(action) if each.id not in action.finished]


def progress_of(scene: Scene, action: Action) -> Message:
    return Message(
        N_("{action} ({who:names}): {progress} of {need}{turns:days_left}")
        if action.daily
        else N_("{action} ({who:names}): {progress} of {need}{turns:left}"),
        action=action.name,
        who=_working_on(scene, action),
        progress=action.need - action.remaining,
        need=action.need,
        turns=action.turns,
    )


def _as_a_sentence(scene: Scene, action: Action) -> Message:
    return Message(
        N_("{who:together} {who:is/are} not done with “{action}”: {progress} of {need}{turns:days_left}.")
        if action.daily
        else N_("{who:together} {who:is/are} not done with “{action}”: {progress} of {need}{turns:left}."),
        **progress_of(scene, action).values,
    )


def still_open(scene: Scene, *, for_players: bool) -> list[Message]:
    """Players are not told an NPC's count, nor of anything that someone hidden has a part in."""

    def is_theirs(action: Action) -> bool:
        members = scene.members_of(action)
        among = all if action.racers else any
        return among(each.player for each in members) and not any(each.hidden for each in members)

    is_secret = for_players and scene.encounter.preparing
    actions = [each for each in scene.actions.values() if each.running and (each.daily or not is_secret)]
    dials = [each for each in clocks.dials(scene) if each.filled < each.size and not is_secret]
    return [_as_a_sentence(scene, each) for each in actions if not for_players or is_theirs(each)] + [
        Message(
            "The clock {clock} stands at {filled} of {size}.",
            clock=each.name,
            filled=each.filled,
            size=each.size,
        )
        for each in dials
        if each.visible or not for_players
    ]
