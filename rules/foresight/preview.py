"""What a command would do, told without throwing a die."""

from collections.abc import Mapping
from contextlib import suppress

from rules.dice.rolls import RollsNeeded
from rules.engine.analysis import SceneAnalysis
from rules.engine.opening import is_play
from rules.engine.rehearsal import briefs, effect
from rules.engine.step import UNCHANGED, Offer, Step
from rules.engine.validity import check_values_and_names
from rules.foresight.switches import Switch, switches_of
from rules.language.references import printed_as
from rules.language.spelling import spell
from rules.language.verb import Command
from rules.language.who import members, name_of
from rules.language.words import in_quotes
from rules.mechanics import RULEBOOK
from rules.mechanics.actions.odds import ActionOdds
from rules.mechanics.core.menus import ENCOUNTER_KEY
from rules.mechanics.fights.dividing import offer_to_divide
from rules.model import limits
from rules.model.messages import Message, Refusal
from rules.model.records import replace
from rules.model.results import TableResult
from rules.model.scene import Scene
from rules.model.state import Action, Character
from rules.model.work import Work
from rules.odds.search import first_turn
from rules.packs.sheet import is_percentage

EASY_EVEN_HARD = (0.8, 0.5, 0.2)
USUAL_TURNS = 3
_NEARLY_EVERY_DIE = 0.8


class Preview:
    """What a command would do, from the rehearsal in which it was tried."""

    def __init__(
        self, trial: Step, told: list[Message], action: Action | None = None, instead: Offer | None = None
    ) -> None:
        self._trial = trial
        self.told = told
        self.remarks = [remark.message for remark in trial.remarks]
        self.action = action  # one that it starts or adjusts
        self.instead = instead  # another line, which the GM may prefer
        self.as_a_need = ""  # the line that takes a very low difficulty for the successes needed
        self.switches: list[Switch] = []
        self.seconds = 0  # that it lets pass
        self.prospect = trial.prospect
        self.chance: float | None = trial.verdict.get("chance")

    def odds(self, action: Action | None = None) -> ActionOdds:
        """Return the odds of the actions after the command, with any `action` in place of its namesake."""
        if action:
            self._trial.put_action(action)
        return ActionOdds(SceneAnalysis(self._trial, self._trial.rulebook))

    def name_of(self, id: str) -> str:
        """Return the name that a character has after the command."""
        return name_of(self._trial, id)


def preview(analysis: SceneAnalysis, command: Command) -> Preview:
    """Try a command on a copy of the scene and return what it would do. Raises `Refusal` as it would."""
    scene, trial = analysis.scene, analysis.rehearsal()
    if not command.verb.previewed:
        return Preview(trial, [Message(command.verb.help)])
    try:
        trial.run(command)
        RULEBOOK.finish(trial)
        check_values_and_names(trial.snapshot(), scene.campaign)
    except RollsNeeded:
        pass  # the odds are told before any roll is made
    changed = (
        action for id, action in trial.actions.items() if action.running and action != scene.actions.get(id)
    )
    told = briefs(trial.events)
    if not (told or trial.prospect):
        told = [Message(UNCHANGED.template)]
    seen = _newly_seen(trial, scene, command)
    told += seen
    if isinstance(held := command.args.get("command"), Command):
        told += effect(analysis.rehearsal(), held)
    action = next(changed, None) if trial.encounter.id == scene.encounter.id else None
    shown = Preview(trial, told, action, offer_to_divide(trial, command))
    shown.switches = switches_of(command, trial.switchable)
    shown.seconds = trial.campaign.waited - scene.campaign.waited
    if as_a_need := _difficulty_as_a_need(trial, command):
        shown.remarks.append(
            Message(
                "At difficulty {difficulty}, nearly every die succeeds.",
                difficulty=command.args["difficulty"],
            )
        )
        shown.instead, shown.as_a_need = shown.instead or as_a_need, as_a_need.line
    if seen and command.verb.term.en == "switch" and trial.encounter.is_unplayed:
        line = trial.context().line("prepare", in_quotes(trial.encounter.name))
        shown.instead = Offer(line, Message("go there unseen, until you press Space"))
    return shown


def _difficulty_as_a_need(trial: Step, command: Command) -> Offer | None:
    """Return the offer to read a pool's very low difficulty as the successes that it needs."""
    args, difficulty = command.args, command.args.get("difficulty")
    takes_a_need = any(param.name == "need" for param in command.verb.params) and "need" not in args
    if not (takes_a_need and isinstance(difficulty, int) and "pool_sides" in trial.pack.house_rules):
        return None
    sides = trial.rules.test_sides if args.get("kind") == "test" else trial.rules.pool_sides
    is_a_percentage = any(
        is_percentage(trial.pack, roller, str(args.get("trait")))
        for roller in members(trial, args.get("who", ()))
    )
    if is_a_percentage or (sides - difficulty + 1) / sides < _NEARLY_EVERY_DIE:
        return None
    others = {name: value for name, value in args.items() if name != "difficulty"}
    line = spell(replace(command, args=others | {"need": difficulty}), trial.context())
    return Offer(
        line, Message("count it as successes needed ({need}), at the usual difficulty", need=difficulty)
    )


def _newly_seen(trial: Step, before: Scene, command: Command) -> list[Message]:
    """Return the sentence that says whom the players will see, if a trial takes any to a prepared scene."""
    prepared = before.campaign.encounters.get(trial.encounter.id)
    cast: list[Character] = []
    if prepared and prepared.preparing and not trial.encounter.preparing:
        cast = list(trial.cast.values())
    elif command.verb.term.en == "send" and any(one.player for one in members(before, command.args["who"])):
        target = printed_as(command.args["encounter"], before.campaign.encounters.values())
        if target and target.preparing:
            cast = [character for character in target.characters.values() if not character.party]
    seen = [character.name for character in cast if not (character.player or character.hidden)]
    return [Message("The players will see at once: {who:names}.", who=seen)] if seen else []


def scene_opened_by(analysis: SceneAnalysis, command: Command) -> str:
    """Return the name of the prepared scene that a command would show the players, if any."""
    scene = analysis.scene
    if scene.encounter.preparing and is_play(command, scene):
        return scene.encounter.name
    if command.verb.key is not ENCOUNTER_KEY:
        return ""
    trial = analysis.rehearsal()
    with suppress(Refusal):
        trial.run(command)
    before = scene.campaign.encounters.get(trial.encounter.id)
    return before.name if before and before.preparing and not trial.encounter.preparing else ""


def rolls_called_for(
    analysis: SceneAnalysis, command: Command, answers: Mapping[int, TableResult]
) -> RollsNeeded | None:
    """Return the rolls that a command would still ask for with these answers in, or None if none.

    Raises `Refusal` if the command would be refused.
    """
    trial = analysis.rehearsal(answers)
    try:
        trial.run(command)
    except RollsNeeded as needed:
        return needed
    return None


def suggested_needs(analysis: SceneAnalysis, command: Command) -> Work[list[int]]:
    """Return the needs that would make a prolonged, extended or joint action easy, even and hard."""
    asked = replace(command, args=command.args | {"need": limits.COUNT})
    trial = preview(analysis, asked)

    def missed(need: int) -> Work[float]:
        """Return the chance that the action fails, if it has this need."""
        if action := trial.action:
            timed = replace(action, need=need, turns=action.turns or USUAL_TURNS)
            return 1 - (yield from trial.odds(timed).done_by(timed, limits.COUNT))
        yield
        tried = preview(analysis, replace(asked, args=asked.args | {"need": need}))
        return 1 - (tried.chance or 0.0)

    needs = []
    for chance in EASY_EVEN_HARD:
        harder = (yield from first_turn(missed, 1 - chance, limits.COUNT)) or limits.COUNT
        easier = max(1, harder - 1)
        easier_gap = abs(1 - chance - (yield from missed(easier)))
        harder_gap = abs(1 - chance - (yield from missed(harder)))
        needs.append(easier if easier_gap <= harder_gap else harder)
    return needs
