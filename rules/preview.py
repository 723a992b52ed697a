"""What a command would do, told without throwing a die."""

from msgspec import Struct
from msgspec.structs import replace

from rules import limits, validity
from rules.events import Event
from rules.grammar.verb import Command
from rules.messages import Message, Refusal
from rules.odds.outlook import Outlook, first_turn
from rules.odds.work import Work
from rules.rolls import Lacking, RollsNeeded
from rules.scene import THROWN, UNCHANGED, Scene
from rules.state import Action
from rules.verbs import upkeep

EASY_EVEN_HARD = (0.8, 0.5, 0.2)
USUAL_TURNS = 3
_MOST_TOLD = 12


class Preview(Struct):
    scene: Scene
    told: list[Message]
    remarks: list[Message] = []
    action: Action | None = None  # one that it starts or adjusts


def preview(scene: Scene, command: Command) -> Preview:
    """Raises `Refusal` if the command would be refused."""
    trial = scene.rehearsal()
    if not command.verb.previewed:
        return Preview(trial, [Message(command.verb.help)])
    try:
        command.run(trial)
        upkeep.settle(trial)
        validity.check_values_and_names(trial.snapshot(), scene.campaign)
    except RollsNeeded:
        pass  # the odds are told before any roll is made
    changed = (each for id, each in trial.actions.items() if each.running and each != scene.actions.get(id))
    told = _briefs(trial.events) or [Message(UNCHANGED.template)]
    if isinstance(held := command.args.get("command"), Command):
        told += effect(scene, held)
    action = next(changed, None) if trial.encounter.id == scene.encounter.id else None
    return Preview(trial, told, [each.message for each in trial.remarks], action)


def effect(scene: Scene, command: Command) -> list[Message]:
    """What a timer's command would do if it ran now, or what it lacks."""
    trial = scene.rehearsal()
    try:
        command.run(trial)
    except Lacking as lacking:
        return [lacking.message]
    except Refusal:
        return []
    return _briefs([each for each in trial.events if each.about or each.code == THROWN.code])


def _briefs(events: list[Event]) -> list[Message]:
    """Whatever follows from an amount of dice is unknown, so only its range is told."""
    thrown = next((at for at, each in enumerate(events) if each.code == THROWN.code), len(events))
    return [Message(each.kind.brief, **each.values) for each in events[: min(thrown + 1, _MOST_TOLD)]]


def suggested_needs(scene: Scene, command: Command) -> Work[list[int]]:
    """The needs that would make a prolonged, extended or joint action easy, even and hard."""
    asked = replace(command, args=command.args | {"need": limits.COUNT})
    trial = preview(scene, asked)

    def missed(need: int) -> Work[float]:
        if action := trial.action:
            timed = trial.scene.put_action(action, need=need, turns=action.turns or USUAL_TURNS)
            return 1 - (yield from Outlook(trial.scene).done_by(timed, limits.COUNT))
        yield
        return 1 - float(
            preview(scene, replace(asked, args=asked.args | {"need": need})).scene.verdict["chance"]
        )

    needs = []
    for chance in EASY_EVEN_HARD:
        harder = (yield from first_turn(missed, 1 - chance, limits.COUNT)) or limits.COUNT
        easier = max(1, harder - 1)
        gaps = [abs(1 - chance - (yield from missed(easier))), abs(1 - chance - (yield from missed(harder)))]
        needs.append(easier if gaps[0] <= gaps[1] else harder)
    return needs
