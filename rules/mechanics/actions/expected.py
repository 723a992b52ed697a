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
    active = analysis.scene.active_actions()
    fails_in = {each.id: _outlasts_its_members(analysis, each) for each in active}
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
            yield Expectation(Urgency.DEADLINE, Tone.NOTICE, message, partial(_last_chance, analysis, action))
    for action in active:
        if (turns := fails_in[action.id]) and turns > 1:
            message = Message(
                "{action} fails in {count:turns}, unless someone is kept up.", action=action.name, count=turns
            )
            yield Expectation(Urgency.WARNING, Tone.NOTICE, message)
    if going_on := [each.name for each in active if each.turns != 1 and fails_in[each.id] != 1]:
        yield Expectation(
            Urgency.GOING_ON, Tone.QUIET, Message("Under way: {actions:names}.", actions=going_on)
        )


def _outlasts_its_members(analysis: SceneAnalysis, action: Action) -> int | None:
    """The turn on which harm will leave nobody up to endure it. Its chance counts only the dice."""
    if not action.endure:
        return None
    members = [analysis.scene.cast[who] for who in action.who]
    last = max((down_in(analysis, each) or limits.COUNT + 1) if each.up else 1 for each in members)
    return last if last <= (action.turns or 0) else None


def _last_chance(analysis: SceneAnalysis, action: Action) -> Work[float]:
    """An endured action is judged after harm and breath, so someone must also stay up through those."""
    chance = yield from analysis.once(ActionOdds).done_by(action, 1)
    all_lost = float(action.endure)
    for member in (analysis.scene.cast[who] for who in action.who if action.endure):
        if member.up:
            all_lost *= (yield from prognosis.chance_by(analysis, member, prognosis.STAYING_UP, 1)) or 0.0
    return chance * (1 - all_lost)
