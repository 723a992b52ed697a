"""How far an action has got, and what a night has left open."""

from collections.abc import Container

from rules.engine.facts import Dial
from rules.language.references import clocks_elsewhere
from rules.mechanics import clocks
from rules.mechanics.threads import shown_to_players
from rules.model.messages import N_, Message
from rules.model.scene import Scene
from rules.model.state import Action, Campaign, Ended
from rules.model.threads import Thread


def _working_on(scene: Scene, action: Action) -> list[str]:
    """Return the names of an action's members who have not finished it."""
    return [member.name for member in scene.members_of(action) if member.id not in action.finished]


def progress_of(scene: Scene, action: Action) -> Message:
    """Return a short line with an action's name, who is at it, its progress and the time left."""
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
    """Return an action's progress as a whole sentence, for a recap."""
    return Message(
        N_("{who:together} {who:is/are} not done with “{action}”: {progress} of {need}{turns:days_left}.")
        if action.daily
        else N_("{who:together} {who:is/are} not done with “{action}”: {progress} of {need}{turns:left}."),
        **progress_of(scene, action).values,
    )


def _is_the_players(scene: Scene, action: Action) -> bool:
    """Return whether the players may know an action's count. In a race, all must be players."""
    members = scene.members_of(action)
    among = all if action.racers else any
    return among(member.player for member in members) and not any(member.hidden for member in members)


def left_unfinished(scene: Scene, *, for_players: bool) -> list[Message]:
    """Return a sentence for each action that was still running when play left a scene."""
    return [
        Message(
            "{who:together} {who:leaves/leave} “{action}” unfinished, at {progress} of {need}.",
            **progress_of(scene, action).values,
        )
        for action in scene.encounter.actions.values()
        if action.running and _working_on(scene, action)
        if not for_players or (_is_the_players(scene, action) and not scene.encounter.preparing)
    ]


def still_open(scene: Scene, *, for_players: bool) -> list[Message]:
    """Return a sentence for each running action and each unfinished clock of a scene in play.

    Players are not told an NPC's count, nor of anything that someone hidden has a part in.
    """
    is_prepared = for_players and scene.encounter.preparing
    actions = [
        action for action in scene.actions.values() if action.running and (action.daily or not is_prepared)
    ]
    dials = [dial for dial in clocks.dials(scene) if dial.filled < dial.size and not is_prepared]
    for other in scene.campaign.encounters.values():
        if other.id != scene.encounter.id and other.opened and not other.preparing:
            left = (clock for clock in other.clocks.values() if clock.filled < clock.size)
            dials += [Dial(clock.name, clock.filled, clock.size, clock.visible) for clock in left]
    known = (action for action in actions if not for_players or _is_the_players(scene, action))
    told = [_as_a_sentence(scene, action) for action in known]
    for dial in dials:
        if dial.visible or not for_players:
            told.append(
                Message(
                    "The clock {clock} stands at {filled} of {size}.",
                    clock=dial.name,
                    filled=dial.filled,
                    size=dial.size,
                )
            )
    return told


def clocks_left_behind(scene: Scene) -> list[Message]:
    """Return, for the GM, a sentence for each clock that was left in the latest ended scene to have any."""
    left = [(home, clock) for home, clock in clocks_elsewhere(scene) if isinstance(home, Ended)]
    return [
        Message(
            "The clock {clock} was left at {filled} of {size} in {encounter:title}.",
            clock=clock.name,
            filled=clock.filled,
            size=clock.size,
            encounter=home.name,
        )
        for home, clock in left
        if home is left[0][0]
    ]


def is_secret(thread: Thread, campaign: Campaign) -> bool:
    """Return whether an open thread is kept from the players, for good or until its scene opens."""
    return thread not in shown_to_players(campaign)


def open_threads(campaign: Campaign, new: Container[str], *, for_players: bool) -> list[Message]:
    """Return a sentence for each open thread. `new` has the texts of those that the recap saw opened."""
    shown, told = shown_to_players(campaign), []
    for thread in shown if for_players else campaign.threads:
        if thread not in shown:
            template = N_("To do, in secret: {text}{stop}")
        else:
            template = (
                N_("To do: {text}{stop}")
                if thread.scene or thread.text in new
                else N_("To do, from before: {text}{stop}")
            )
        told.append(Message(template, text=thread.text, stop="" if thread.text[-1:] in ".?!…" else "."))
    return told
