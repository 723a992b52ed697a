"""The save that a circumstance gives someone against dropping to 0 hit points."""

from collections.abc import Collection

from rules.dice.formulas import value_of
from rules.dice.purposes import PurposeKind
from rules.dice.rolls import Request
from rules.engine.rolling import make_rolls
from rules.engine.step import DamageTaken, Step
from rules.mechanics.core.saving import save_request
from rules.model.events import EventKind, Tone
from rules.model.messages import N_, Message
from rules.model.records import replace
from rules.model.scene import Scene
from rules.model.state import Character
from rules.model.status import Save
from rules.odds.at_once import single
from rules.packs.circumstances import Switches, borne_by, holds
from rules.packs.shelf import pack_of

LAST_STAND = PurposeKind("last stand")
STAYS_UP = EventKind(
    "stays-up",
    N_("{name:both}: {who} rolls {result} against {need}, and stays up with 1 hit point."),
    Tone.NOTICE,
    without_numbers=N_("{who} stays up."),
)
GIVES_WAY = EventKind("gives-way", N_("{name:both}: {who} rolls {result} against {need}, and fails."))
MAY_STAY_UP = EventKind("may-stay-up", N_("{who:label} {chance:percent} to stay up"), Tone.QUIET)


def last_stand_of(scene: Scene, character: Character, switches: Switches) -> str:
    """Return the name of a circumstance that holds and may keep a character up, or "" if there is none."""
    if not (character.circumstances and character.up):
        return ""
    borne = borne_by(pack_of(scene.campaign), character)
    return next((name for name, rule in borne.items() if rule.survives and holds(scene, name, switches)), "")


def is_allowed(scene: Scene, name: str, kinds: Collection[str], *, critical: bool) -> bool:
    """Return whether the save of a circumstance can be made against a hit."""
    pack = pack_of(scene.campaign)
    rule = pack.circumstances[name].survives
    assert rule
    is_barred = any(kind and pack.find(kind, rule.unless) for kind in kinds)
    return not (is_barred or (critical and "critical" in rule.unless))


def request_to_stay_up(scene: Scene, character: Character, name: str, damage: int) -> Request:
    """Return the request for the save of a circumstance, against so much damage."""
    pack = pack_of(scene.campaign)
    rule = pack.circumstances[name].survives
    assert rule
    save = Save(rule.save, {"need": value_of(rule.against, {"damage": damage})})
    return save_request(scene, character, save, LAST_STAND(), Message("{text:both}", text=pack.both(name)))


def stays_up(step: Step, before: Character, taken: DamageTaken) -> bool:
    """Roll any save for someone whom damage has just brought to 0, and return whether it left them 1."""
    name = last_stand_of(step, before, step.switches)
    if not (name and is_allowed(step, name, taken.kinds, critical=taken.critical)):
        return False
    request = request_to_stay_up(step, before, name, taken.damage)
    if step.dice.is_rehearsal:
        step.tell(MAY_STAY_UP, who=before, chance=single(request))
    [roll] = make_rolls(step, [request])
    if roll.success:
        step.put(replace(step.cast[before.id], hp=1))
    step.tell(
        STAYS_UP if roll.success else GIVES_WAY,
        who=before,
        name=step.pack.both(name),
        result=roll.result,
        need=request.need,
        faces=roll.working,
    )
    return roll.success
