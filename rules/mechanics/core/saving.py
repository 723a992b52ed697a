"""Saves: how one is given and rolled, whether against damage or to end a status."""

from msgspec import field

from rules.dice.purposes import Purpose, PurposeKind
from rules.dice.rolls import Request, Roll
from rules.engine.rolling import known_for, make_rolls, remark_if_missing
from rules.engine.step import Scratch, Step
from rules.mechanics.core.rolling import tell_if_sure_to_fail, tell_roll
from rules.model.events import EventKind, Tone
from rules.model.messages import N_, Incomplete, Message, Wording
from rules.model.records import replace
from rules.model.scene import Scene
from rules.model.state import Character
from rules.model.status import Save
from rules.model.terms import Term
from rules.odds.at_once import single
from rules.packs.circumstances import SPELL
from rules.packs.requests import kind_for, request_for
from rules.packs.sheet import saving_trait
from rules.packs.shelf import pack_of

SAVE_FOR_HALF = PurposeKind("save")

SAVE_CHANCE = EventKind("save-chance", N_("{who:label} {chance:percent} to save"), Tone.QUIET)
HALVED = EventKind("halved", N_("{who} rolls {result} and saves."), without_numbers=N_("{who} saves."))
NOT_HALVED = EventKind(
    "not-halved", N_("{who} rolls {result} and fails to save."), without_numbers=N_("{who} fails to save.")
)


class Weathered(Scratch):
    """The hazards whose harm a save has lessened on this turn, by bearer's id and kind."""

    hazards: set[tuple[str, str]] = field(default_factory=set)


def save_request(scene: Scene, character: Character, save: Save, purpose: Purpose, label: Wording) -> Request:
    """Return the request for a character's save, by the roll and the trait that the pack uses for it."""
    pack = pack_of(scene.campaign)
    trait = saving_trait(pack, character, save.trait)
    kind = kind_for(pack, "save", character, trait)
    return request_for(
        scene,
        kind,
        character,
        trait,
        purpose,
        options=save.options,
        label=label,
        occasion="save",
        switches=save.switches,
    )


def save_at_once(scene: Scene, character: Character, save: Save) -> Request:
    """Return the request for a save that is rolled now, as against damage, and not each turn."""
    return save_request(scene, character, save, SAVE_FOR_HALF(), Message("save"))


def make_save(step: Step, who: list[Character], trait: str, options: dict[str, int] | None) -> Save | None:
    """Build a save from a typed trait and options, or return None if there is no trait.

    Someone who could not roll it is refused now, and not turns later.
    """
    if not trait:
        if options:
            raise Incomplete("That belongs to a save. Say which trait, as in `save=strength`.")
        return None
    has_circumstances = step.switches.keys() - {SPELL} or any(character.circumstances for character in who)
    save = Save(trait, options or {}, dict(step.switches) if has_circumstances else {})
    for character in who:
        save_at_once(step, character, save)
        remark_if_missing(step, character, trait)
    return save


def changed_save(
    step: Step, character: Character, before: Save | None, trait: str | Term, options: dict[str, int] | None
) -> Save | None:
    """Return a status's save with a new trait or options. What is not named stays, and `none` drops it."""
    if isinstance(trait, Term):
        return make_save(step, [character], "", options)
    if before:
        trait, options = trait or before.trait, before.options | (options or {})
    save = make_save(step, [character], trait, options)
    return replace(save, switches=before.switches | save.switches) if save and before else save


def roll_saves(step: Step, who: list[Character], save: Save, chance: EventKind) -> dict[str, Roll]:
    """Roll a save now for each character, and return the rolls by id.

    A preview also tells each one's odds, with the event `chance`.
    """
    requests = [save_at_once(step, character, save) for character in who]
    if step.dice.is_rehearsal:
        for request, typed in zip(requests, known_for(step, requests), strict=True):
            step.tell(chance, who=step.cast[request.who], chance=single(request, typed))
    return {roll.request.who: roll for roll in make_rolls(step, requests)} if requests else {}


def tell_save(step: Step, roll: Roll) -> None:
    """Tell how a save that was rolled at once went."""
    if roll.request.test.rule.takes:
        tell_roll(step, roll)
    elif not tell_if_sure_to_fail(step, roll):
        who = step.cast[roll.request.who]
        step.tell(HALVED if roll.success else NOT_HALVED, who=who, result=roll.result, faces=roll.working)
