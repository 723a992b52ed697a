"""Saves that are rolled each turn: to end a hazard or a condition, or to lessen that turn's harm."""

from collections.abc import Iterable, Sequence
from functools import partial
from typing import Any

from rules.dice.purposes import Purpose
from rules.dice.rolls import Request, Roll
from rules.engine import prognosis
from rules.engine.analysis import SceneAnalysis
from rules.engine.facts import Expectation, Fact, Urgency, table_if_player
from rules.engine.mechanic import Mechanic, Section
from rules.engine.step import Step, Stretch
from rules.mechanics.core.damage.attrition import in_force
from rules.mechanics.core.rolling import tell_if_sure_to_fail
from rules.mechanics.core.saving import Weathered, save_request, tell_save
from rules.mechanics.core.statuses.harms import hazards_on
from rules.mechanics.core.statuses.lifecycle import end, purpose_of, remove
from rules.model import limits
from rules.model.events import EventKind, Tone
from rules.model.invalid import Invalid
from rules.model.messages import N_, Message, Refusal
from rules.model.results import TableResult
from rules.model.scene import Scene
from rules.model.state import Character
from rules.model.status import Status
from rules.model.work import Work
from rules.odds.at_once import single
from rules.packs.requests import check_options
from rules.packs.shelf import pack_of

SAVED = "saved"

SAVE_SET = EventKind(
    "save-set",
    N_("{who} rolls {trait:term} each turn to end it: {chance:percent}."),
    Tone.QUIET,
    restates=True,
)
LESSENS = {
    "half": EventKind(
        "save-halves",
        N_("{who} rolls {trait:term} each turn to take half: {chance:percent}."),
        Tone.QUIET,
        restates=True,
    ),
    "none": EventKind(
        "save-spares",
        N_("{who} rolls {trait:term} each turn to take none: {chance:percent}."),
        Tone.QUIET,
        restates=True,
    ),
}
SAVE_DROPPED = EventKind("save-dropped", N_("{who} no longer rolls to end {name:term}."), Tone.NOTICE)
SHAKEN_OFF = EventKind(
    "save-passed",
    N_("{who} rolls {result} and saves against {name:term}."),
    Tone.GOOD,
    without_numbers=N_("{who} saves against {name:term}."),
    stops=True,
)
STILL_SUFFERS = EventKind(
    "save-failed",
    N_("{who} rolls {result} and fails to save against {name:term}."),
    without_numbers=N_("{who} fails to save against {name:term}."),
)


def _name_of(status: Status) -> str:
    """Return what a save is said to be against: a condition with its label, or a hazard's kind."""
    return status.known_as if status.kind == "hazard" else status.name


def _request_for_save(scene: Scene, character: Character, status: Status) -> Request:
    """Return the request for a character's save against a status, which must have one."""
    assert status.save
    return save_request(
        scene, character, status.save, purpose_of(status), Message("{kind:term}", kind=_name_of(status))
    )


def tell_of_save(step: Step, character: Character, status: Status) -> None:
    """Tell the save that a status now has and its chance, or that it no longer has one."""
    if not status.save:
        step.tell(SAVE_DROPPED, who=character, name=_name_of(status))
        return
    request = _request_for_save(step, character, status)
    step.tell(
        LESSENS[status.saved] if status.saved else SAVE_SET,
        who=character,
        trait=request.trait,
        chance=single(request),
    )


def _statuses_with_saves(character: Character) -> list[Status]:
    """Return the statuses that a living character saves against, in the order of rolling: hazards first."""
    theirs = [status for status in character.statuses if status.save]
    return sorted(theirs, key=lambda status: status.kind != "hazard") if theirs and not character.dead else []


def _is_outdone(scene: Scene, character: Character, hazard: Status) -> bool:
    """Return whether a spell's hazard does nothing for now, as another casting of it counts instead."""
    if not hazard.spell:
        return False
    return all(
        harm.name != hazard.name for harm in in_force(pack_of(scene.campaign), hazards_on(scene, character))
    )


def _conditions_to_shake_off(scene: Scene, character: Character) -> list[Status]:
    """Return a character's conditions whose saves have any chance to pass."""
    return [
        status
        for status in _statuses_with_saves(character)
        if status.kind == "condition" and single(_request_for_save(scene, character, status)) > 0
    ]


def _saved_against(scene: Scene, request: Request) -> Status | None:
    """Return the status that a request is a save against, or None if it is some other roll."""
    theirs = _statuses_with_saves(scene.cast[request.who])
    return (
        next((status for status in theirs if purpose_of(status) == request.purpose), None) if theirs else None
    )


class Saves(Mechanic):
    """The rules for the saves that are rolled each turn to end a hazard or a condition."""

    section = Section.HARM
    personal = True

    def rolls(self, scene: Scene) -> Iterable[Request]:
        """Return a request for each save of those whose turns are about to end.

        One that lessens a harm is rolled with that harm, as their turn starts.
        """
        lessening = [
            _request_for_save(scene, character, status)
            for character in scene.starting()
            for status in _statuses_with_saves(character)
            if status.saved and not _is_outdone(scene, character, status)
        ]
        return lessening + [
            _request_for_save(scene, character, status)
            for character in scene.ending()
            for status in _statuses_with_saves(character)
            if not status.saved
        ]

    def rolls_ahead(self, scene: Scene, character: Character) -> Iterable[tuple[Purpose, range]]:
        """Return the purpose of each of a character's saves, which are rolled on every coming turn."""
        return [
            (purpose_of(status), range(1, limits.COUNT + 1)) for status in _statuses_with_saves(character)
        ]

    def act(self, step: Step, rolls: Sequence[Roll]) -> None:
        """Tell how each save that lessens a harm went, and note those that passed for when it is dealt."""
        weathered = step.scratch(Weathered).hazards = set[tuple[str, str]]()
        for roll in rolls:
            if (status := _saved_against(step, roll.request)) and status.saved:
                tell_save(step, roll)
                if roll.success:
                    weathered.add((roll.request.who, status.name))

    def after_harm(self, step: Step, rolls: Sequence[Roll]) -> None:
        """Tell how each save went, and end the statuses that were saved against."""
        for roll in rolls:
            if not (status := _saved_against(step, roll.request)) or status.saved:
                continue
            if tell_if_sure_to_fail(step, roll):
                continue
            character = step.cast[roll.request.who]
            told = SHAKEN_OFF if roll.success else STILL_SUFFERS
            step.tell(told, who=character, result=roll.result, name=_name_of(status), faces=roll.working)
            if roll.success and status.kind == "hazard":  # the save's own line has said that it is over
                remove(step, character, [status], SAVED)
            elif roll.success:
                end(step, character, [status], SAVED)

    def pass_time(self, step: Step, stretch: Stretch) -> None:
        """End every condition whose save could pass, since with so many tries it is taken as passed."""
        if not stretch.turns:
            return
        for character in step.ending():
            # Being rid of one condition may make the save against another possible.
            while over := _conditions_to_shake_off(step, step.cast[character.id]):
                end(step, step.cast[character.id], over, SAVED)

    def check_playable(self, scene: Scene) -> None:
        """Raise `Invalid` if anyone has a save that they could not roll in this game."""
        for character in scene.cast.values():
            for status in _statuses_with_saves(character):
                assert status.save
                try:
                    check_options(pack_of(scene.campaign), status.save.options, "difficulty")
                    _request_for_save(scene, character, status)
                except Refusal as problem:
                    raise Invalid(("characters", character.id), problem.message) from problem

    def facts(self, analysis: SceneAnalysis, character: Character) -> Iterable[Fact]:
        """Yield a fact for each of a character's saves, with its trait and dice."""
        for status in _statuses_with_saves(character):
            request = _request_for_save(analysis.scene, character, status)
            dice = request.wording(terse=True)
            yield Fact(
                label=Message("save"),
                value=Message(
                    "{name}: {trait:term}, {dice}", name=request.label, trait=request.trait, dice=dice
                ),
                audience=table_if_player(character),
                at_table=Message(
                    N_("a save lessens {name:term}") if status.saved else N_("a save ends {name:term}"),
                    name=_name_of(status),
                ),
                weight="info",
                purpose=request.purpose,
            )

    def expects(self, analysis: SceneAnalysis) -> Iterable[Expectation]:
        """Yield a line for each save of the coming turn, with its chance."""
        scene = analysis.scene
        if not any(map(_statuses_with_saves, scene.cast.values())):
            return
        for request, typed in zip(analysis.requests, analysis.known, strict=True):
            if _saved_against(scene, request):
                who = scene.cast[request.who].name
                message = Message(
                    "{who} may save against {name}: {chance:percent}.", who=who, name=request.label
                )
                yield Expectation(
                    Urgency.LATER, Tone.ROUTINE, message, partial(_chance_to_pass, request, typed)
                )

    def effects(self, analysis: SceneAnalysis, character: Character) -> Iterable[tuple[str, dict[str, Any]]]:
        """Yield, for JSON, each status that a character saves against, with the odds that a save ends it."""
        for status in _statuses_with_saves(character):
            if status.saved:
                continue
            followed = prognosis.Followed(purpose_of(status), until_down=status.kind == "hazard")
            odds = prognosis.ending_odds(analysis, character, followed)
            yield analysis.pack.english(status.name), prognosis.reported(odds, (SAVED,))


def _chance_to_pass(request: Request, typed: TableResult | None) -> Work[float]:
    """Work out the chance that a save passes, given any result that was typed ahead."""
    yield
    return single(request, typed)
