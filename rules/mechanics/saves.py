"""Saves: a roll at the end of each turn, which ends a hazard or a condition if it passes."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from typing import Any

from rules.dice.rolls import Request, Roll, borne_name
from rules.engine import prognosis
from rules.engine.facts import Fact, Omen, Urgency
from rules.engine.mechanic import Mechanic, Section
from rules.engine.outlook import Outlook
from rules.engine.rolling import known_for, make_rolls, remark_if_missing
from rules.engine.step import Step
from rules.mechanics.condition_changes import lose
from rules.model import limits
from rules.model.events import EventKind, Tone
from rules.model.invalid import Invalid
from rules.model.messages import N_, Message, Refusal
from rules.model.records import replace
from rules.model.scene import Scene
from rules.model.state import Character, Save, Typed
from rules.model.work import Work
from rules.odds.instant import single
from rules.packs.requests import check_options, kind_for, request_for
from rules.packs.sheet import saving_trait
from rules.packs.shelf import pack_of

# What begins the purpose of such a roll. The name of the hazard or the condition follows.
HAZARD_SAVE, CONDITION_SAVE = "hazard:", "condition:"
SAVED, OVER = "saved", "over"

SAVE_SET = EventKind(
    "save-set",
    N_("{who} rolls {trait:term} each turn to end it: {chance:percent}."),
    Tone.QUIET,
    restates=True,
)
SHAKEN_OFF = EventKind(
    "save-passed",
    N_("{who} rolls {result} and saves against {name:term}."),
    Tone.GOOD,
    veiled=N_("{who} saves against {name:term}."),
    stops=True,
)
STILL_SUFFERS = EventKind(
    "save-failed",
    N_("{who} rolls {result} and fails to save against {name:term}."),
    veiled=N_("{who} fails to save against {name:term}."),
)
HALF_CHANCE = EventKind("half-chance", N_("{who:label} {chance:percent} to take half"), Tone.QUIET)
HALVED = EventKind("halved", N_("{who} rolls {result} and saves."), veiled=N_("{who} saves."))
NOT_HALVED = EventKind(
    "not-halved", N_("{who} rolls {result} and fails to save."), veiled=N_("{who} fails to save.")
)


def _request(scene: Scene, character: Character, purpose: str, save: Save) -> Request:
    pack = pack_of(scene.campaign)
    trait = saving_trait(pack, character, save.trait)
    label = Message("{kind:term}", kind=borne_name(purpose))
    kind = kind_for(pack, "save", character, trait)
    return request_for(scene, kind, character, trait, options=save.options, purpose=purpose, label=label)


def make_save(step: Step, who: list[Character], trait: str, options: dict[str, int] | None) -> Save | None:
    """Refuses now, and not turns later, someone who could not roll it."""
    if not trait:
        if options:
            raise Refusal("That belongs to a save. Say which trait, as in `save=strength`.")
        return None
    save = Save(trait, options or {})
    for character in who:
        _request(step, character, "", save)
        remark_if_missing(step, character, trait)
    return save


def tell_of_save(step: Step, character: Character, save: Save | None) -> None:
    if save:
        request = _request(step, step.cast[character.id], "", save)
        step.tell(SAVE_SET, who=character, trait=request.trait, chance=single(request))


def roll_against_damage(step: Step, who: list[Character], save: Save) -> dict[str, Roll]:
    """Made at once, by those who are up."""
    requests = [replace(_request(step, each, "", save), label=Message("save")) for each in who if each.up]
    if not step.dice:
        for request, typed in zip(requests, known_for(step, requests), strict=True):
            step.tell(HALF_CHANCE, who=step.cast[request.who], chance=single(request, typed))
    return {roll.request.who: roll for roll in make_rolls(step, requests)} if requests else {}


def tell_if_halved(step: Step, roll: Roll) -> bool:
    who = step.cast[roll.request.who]
    step.tell(HALVED if roll.success else NOT_HALVED, who=who, result=roll.result, faces=roll.working)
    return roll.success


def _saves(character: Character) -> list[tuple[str, Save]]:
    saves = []
    for kind, hazard in character.hazards.items():
        if hazard.save and not character.dead:
            saves.append((HAZARD_SAVE + kind, hazard.save))
    for name, rider in character.riders.items():
        if rider.save and not character.dead:
            saves.append((CONDITION_SAVE + name, rider.save))
    return saves


def _end(step: Step, character: Character, purpose: str) -> None:
    name = borne_name(purpose)
    if purpose.startswith(HAZARD_SAVE):
        step.put(
            replace(
                character, hazards={kind: each for kind, each in character.hazards.items() if kind != name}
            )
        )
    else:
        lose(step, character, [name])
    step.endings[character.id, purpose] = SAVED


def _coming(outlook: Outlook) -> Iterator[tuple[Request, Typed | None]]:
    if not any(map(_saves, outlook.scene.cast.values())):
        return iter(())
    coming = zip(outlook.requests, outlook.known, strict=True)
    return (each for each in coming if _is_save(outlook.scene, each[0]))


def _is_save(scene: Scene, request: Request) -> bool:
    return request.purpose.startswith((HAZARD_SAVE, CONDITION_SAVE)) and request.purpose not in scene.actions


class Saves(Mechanic):
    section = Section.HARM
    personal = True

    def rolls(self, scene: Scene) -> Iterable[Request]:
        return [_request(scene, each, *save) for each in scene.ending() for save in _saves(each)]

    def rolls_ahead(self, scene: Scene, character: Character) -> Iterable[tuple[str, range]]:
        return [(purpose, range(1, limits.COUNT + 1)) for purpose, _ in _saves(character)]

    def endure(self, step: Step, rolls: Sequence[Roll]) -> None:
        for roll in (each for each in rolls if _is_save(step, each.request)):
            character, purpose = step.cast[roll.request.who], roll.request.purpose
            if purpose in dict(_saves(character)):
                told, name = SHAKEN_OFF if roll.success else STILL_SUFFERS, borne_name(purpose)
                step.tell(told, who=character, result=roll.result, name=name, faces=roll.working)
                if roll.success:
                    _end(step, character, purpose)

    def check_playable(self, scene: Scene) -> None:
        for each in scene.cast.values():
            for purpose, save in _saves(each):
                try:
                    check_options(pack_of(scene.campaign), save.options, "difficulty")
                    _request(scene, each, purpose, save)
                except Refusal as problem:
                    raise Invalid(("characters", each.id), problem.message) from problem

    def facts(self, outlook: Outlook, character: Character) -> Iterable[Fact]:
        for purpose, save in _saves(character):
            request = _request(outlook.scene, character, purpose, save)
            value = Message(
                "{name}: {trait:term}, {dice}",
                name=request.label,
                trait=request.trait,
                dice=request.wording(terse=True),
            )
            public = Message("a save ends {name:term}", name=borne_name(purpose)) if character.player else ""
            yield Fact(label=Message("save"), value=value, public=public, weight="info", purpose=purpose)

    def expects(self, outlook: Outlook) -> Iterable[Omen]:
        for request, typed in _coming(outlook):
            who = outlook.scene.cast[request.who].name
            message = Message("{who} may save against {name}: {chance:percent}.", who=who, name=request.label)
            yield Omen(Urgency.LATER, Tone.ROUTINE, message, partial(_passes, request, typed))

    def effects(self, outlook: Outlook, character: Character) -> Iterable[tuple[str, dict[str, Any]]]:
        for purpose, _ in _saves(character):
            course = prognosis.course(outlook, character, purpose, until_down=purpose.startswith(HAZARD_SAVE))
            yield outlook.pack.english(borne_name(purpose)), prognosis.reported(course, (SAVED,))


def _passes(request: Request, typed: Typed | None) -> Work[float]:
    yield
    return single(request, typed)
