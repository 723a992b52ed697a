"""What a command would do, told without throwing a die."""

from collections.abc import Mapping

from msgspec import Struct

from rules.dice.rolls import RollsNeeded
from rules.engine.outlook import Outlook
from rules.engine.rehearsal import briefs, effect
from rules.engine.step import UNCHANGED, Step
from rules.engine.validity import check_values_and_names
from rules.language.verb import Command
from rules.mechanics import RULEBOOK
from rules.mechanics.actions.odds import ActionOdds
from rules.model import limits
from rules.model.messages import Message
from rules.model.records import replace
from rules.model.state import Action, Typed
from rules.model.work import Work
from rules.odds.search import first_turn

EASY_EVEN_HARD = (0.8, 0.5, 0.2)
USUAL_TURNS = 3


class Preview(Struct):
    """What a command would do. `after` is the rehearsal in which it was tried."""

    after: Step
    told: list[Message]
    remarks: list[Message] = []
    action: Action | None = None  # one that it starts or adjusts

    def odds(self) -> ActionOdds:
        return ActionOdds(Outlook(self.after, self.after.rulebook))


def preview(outlook: Outlook, command: Command) -> Preview:
    """Raises `Refusal` if the command would be refused."""
    scene, trial = outlook.scene, outlook.rehearsal()
    if not command.verb.previewed:
        return Preview(trial, [Message(command.verb.help)])
    try:
        trial.run(command)
        RULEBOOK.finish(trial)
        check_values_and_names(trial.snapshot(), scene.campaign)
    except RollsNeeded:
        pass  # the odds are told before any roll is made
    changed = (each for id, each in trial.actions.items() if each.running and each != scene.actions.get(id))
    told = briefs(trial.events) or [Message(UNCHANGED.template)] * (not trial.prospect)
    if isinstance(held := command.args.get("command"), Command):
        told += effect(outlook.rehearsal(), held)
    action = next(changed, None) if trial.encounter.id == scene.encounter.id else None
    return Preview(trial, told, [each.message for each in trial.remarks], action)


def rolls_called_for(outlook: Outlook, command: Command, answers: Mapping[int, Typed]) -> RollsNeeded | None:
    """The first stage of a command's rolls, with these answers in. Raises `Refusal`."""
    trial = outlook.rehearsal()
    trial.answers = answers
    try:
        trial.run(command)
    except RollsNeeded as needed:
        return needed
    return None


def suggested_needs(outlook: Outlook, command: Command) -> Work[list[int]]:
    """The needs that would make a prolonged, extended or joint action easy, even and hard."""
    asked = replace(command, args=command.args | {"need": limits.COUNT})
    trial = preview(outlook, asked)

    def missed(need: int) -> Work[float]:
        if action := trial.action:
            timed = trial.after.put_action(replace(action, need=need, turns=action.turns or USUAL_TURNS))
            return 1 - (yield from trial.odds().done_by(timed, limits.COUNT))
        yield
        tried = preview(outlook, replace(asked, args=asked.args | {"need": need}))
        return 1 - float(tried.after.verdict["chance"])

    needs = []
    for chance in EASY_EVEN_HARD:
        harder = (yield from first_turn(missed, 1 - chance, limits.COUNT)) or limits.COUNT
        easier = max(1, harder - 1)
        gaps = [abs(1 - chance - (yield from missed(easier))), abs(1 - chance - (yield from missed(harder)))]
        needs.append(easier if gaps[0] <= gaps[1] else harder)
    return needs
