"""What the running actions expect of the next turn."""

from collections.abc import Iterator
from functools import partial

from rules.engine import prognosis
from rules.engine.facts import Omen, Urgency
from rules.engine.outlook import Outlook
from rules.mechanics.actions import progress
from rules.mechanics.actions.odds import ActionOdds
from rules.mechanics.attrition import down_in
from rules.model import limits
from rules.model.events import Tone
from rules.model.messages import Message
from rules.model.state import Action
from rules.model.work import Work


def omens(outlook: Outlook) -> Iterator[Omen]:
    active = progress.active(outlook.scene)
    fails_in = {each.id: _outlasts_its_members(outlook, each) for each in active}
    for action in active:
        if fails_in[action.id] == 1:
            message = Message("{action} fails: nobody will be left up.", action=action.name)
            yield Omen(Urgency.DEADLINE, Tone.BAD, message)
        elif action.turns == 1:
            message = Message(
                "Last turn of {action}: needs {remaining} more ({chance:percent}).",
                action=action.name,
                remaining=action.remaining,
            )
            yield Omen(Urgency.DEADLINE, Tone.NOTICE, message, partial(_last_chance, outlook, action))
    for action in active:
        if (turns := fails_in[action.id]) and turns > 1:
            message = Message(
                "{action} fails in {count:turns}, unless someone is kept up.", action=action.name, count=turns
            )
            yield Omen(Urgency.WARNING, Tone.NOTICE, message)
    if going_on := [each.name for each in active if each.turns != 1 and fails_in[each.id] != 1]:
        yield Omen(Urgency.GOING_ON, Tone.QUIET, Message("Under way: {actions:names}.", actions=going_on))


def _outlasts_its_members(outlook: Outlook, action: Action) -> int | None:
    """The turn on which harm will leave nobody up to endure it. Its chance counts only the dice."""
    if not action.endure:
        return None
    members = [outlook.scene.cast[who] for who in action.who]
    last = max((down_in(outlook, each) or limits.COUNT + 1) if each.up else 1 for each in members)
    return last if last <= (action.turns or 0) else None


def _last_chance(outlook: Outlook, action: Action) -> Work[float]:
    """An endured action is judged after harm and breath, so someone must also stay up through those."""
    chance = yield from outlook.once(ActionOdds).done_by(action, 1)
    all_lost = float(action.endure)
    for member in (outlook.scene.cast[who] for who in action.who if action.endure):
        if member.up:
            all_lost *= (yield from prognosis.chance_by(outlook, member, prognosis.FOOTING, 1)) or 0.0
    return chance * (1 - all_lost)
