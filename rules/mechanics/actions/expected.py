"""What the running actions expect of the next turn."""

from collections.abc import Iterator
from functools import partial

from rules.engine import prognosis
from rules.engine.analysis import SceneAnalysis
from rules.engine.facts import Expectation, Urgency
from rules.mechanics.actions.odds import ActionOdds
from rules.mechanics.core.damage.attrition import down_in
from rules.model import limits
from rules.model.events import Tone
from rules.model.messages import Message
from rules.model.state import Action
from rules.model.work import Work


def expectations(analysis: SceneAnalysis) -> Iterator[Expectation]:
    """Yield the Next turn panel's lines on actions: those that will fail, are due, or go on."""
    active = analysis.scene.active_actions()
    fails_in = {action.id: _turn_all_are_down(analysis, action) for action in active}
    for action in active:
        if fails_in[action.id] == 1:
            message = Message("{action} fails: nobody will be left up.", action=action.name)
            yield Expectation(Urgency.DEADLINE, Tone.BAD, message)
        elif action.turns == 1:
            message = Message(
                "Last turn of {action}: needs {remaining} more ({chance:percent}).",
                action=action.name,
                remaining=action.remaining,
            )
            yield Expectation(
                Urgency.DEADLINE, Tone.NOTICE, message, partial(_chance_on_last_turn, analysis, action)
            )
    for action in active:
        if (turns := fails_in[action.id]) and turns > 1:
            message = Message(
                "{action} fails in {count:turns}, unless someone is kept up.", action=action.name, count=turns
            )
            yield Expectation(Urgency.WARNING, Tone.NOTICE, message)
    if going_on := [action.name for action in active if action.turns != 1 and fails_in[action.id] != 1]:
        yield Expectation(
            Urgency.GOING_ON, Tone.QUIET, Message("Under way: {actions:names}.", actions=going_on)
        )


def _turn_all_are_down(analysis: SceneAnalysis, action: Action) -> int | None:
    """Return the turn on which harm will leave nobody up to endure an action, or None if it ends first.

    This is told apart from the action's chance, which counts only the dice.
    """
    if not action.endure:
        return None
    members = [analysis.scene.cast[who] for who in action.who]
    never = limits.COUNT + 1
    last = max((down_in(analysis, member) or never) if member.up else 1 for member in members)
    return last if last <= (action.turns or 0) else None


def _chance_on_last_turn(analysis: SceneAnalysis, action: Action) -> Work[float]:
    """Work out the chance that an action succeeds on the coming turn, which is its last.

    An endured action is judged after harm and breath, so someone must also stay up through those.
    """
    chance = yield from analysis.once(ActionOdds).done_by(action, 1)
    if not action.endure:
        return chance
    all_lost = 1.0
    for member in [analysis.scene.cast[who] for who in action.who]:
        if member.up:
            all_lost *= (yield from prognosis.chance_by(analysis, member, prognosis.STAYING_UP, 1)) or 0.0
    return chance * (1 - all_lost)
