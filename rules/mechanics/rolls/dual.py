"""Fighting with a weapon in each hand."""

from rules.dice.purposes import PurposeKind
from rules.dice.rolls import Request
from rules.engine.mechanic import Mechanic, Section
from rules.engine.rolling import known_for, make_rolls
from rules.engine.step import Step
from rules.language.kinds import Choice
from rules.language.params import BONUS, WHO
from rules.language.verb import Param, Verb
from rules.language.who import only
from rules.mechanics.core.menus import ROLL_KEY
from rules.mechanics.core.rolling import check_up
from rules.model.events import EventKind, Remark, Tone
from rules.model.messages import N_, Message, Refusal
from rules.model.records import replace
from rules.model.scene import Scene
from rules.model.state import Character
from rules.model.terms import DEXTERITY, STRENGTH, Term
from rules.odds import at_once as odds
from rules.packs.requests import request_for
from rules.packs.shelf import pack_of

DUAL = PurposeKind("dual")

HIT_CHANCE = EventKind(
    "hit-chance", N_("hits: main hand {main:percent} · off hand {off:percent}"), Tone.QUIET
)
PARRY_CHANCE = EventKind("parry-chance", N_("parries: {chance:percent}"), Tone.QUIET)
HIT = EventKind(
    "hand-hit",
    N_("{who}, {main:hand}: hits with {dexterity}, strength {strength}."),
    Tone.NOTICE,
    without_numbers=N_("{who}, {main:hand}: hits."),
    plays=True,
)
MISSED = EventKind("hand-missed", N_("{who}, {main:hand}: misses."), Tone.NOTICE, public=True, plays=True)
PARRIED = EventKind(
    "parried",
    N_("{who} rolls {result} to parry: {success:verdict}."),
    Tone.NOTICE,
    without_numbers=N_("{who} tries to parry: {success:verdict}."),
    plays=True,
)
PARRY_APART = Remark(
    "parry-apart", N_("An attack already rolls the parry of a target who has a weapon."), Tone.QUIET
)
NO_DAMAGE = Remark(
    "dual-no-damage",
    N_("This deals no damage. `attack` does, with both hands after `weapon Ana dagger 3 off`."),
    Tone.QUIET,
)


def _pool_request(
    scene: Scene, fighter: Character, trait: Term, difficulty: int, bonus: int, label: Message
) -> Request:
    """Return the request for a fighter's roll of dexterity or strength, at this difficulty."""
    request = request_for(
        scene,
        pack_of(scene.campaign).roll_for("roll"),
        fighter,
        trait.en,
        DUAL(trait.en),
        bonus=bonus,
        options={"difficulty": difficulty},
    )
    return replace(request, label=label, follows=trait is STRENGTH)


def _attack(step: Step, fighter: Character, harder: int, bonus: int) -> None:
    """Roll dexterity and strength for each hand, and tell the odds and each hit or miss."""
    requests = []
    for main, difficulty in ((True, step.rules.dual_main), (False, step.rules.dual_off)):
        hand = Message("{main:hand}", main=main)
        requests.append(_pool_request(step, fighter, DEXTERITY, difficulty + harder, bonus, hand))
        requests.append(_pool_request(step, fighter, STRENGTH, difficulty, bonus, hand))
    known = known_for(step, requests)
    step.tell(HIT_CHANCE, main=odds.single(requests[0], known[0]), off=odds.single(requests[2], known[2]))
    rolls = make_rolls(step, requests)
    for main, (aim, force) in ((True, rolls[:2]), (False, rolls[2:])):
        if aim.success:
            faces = " / ".join(filter(None, (aim.working, force.working)))
            step.tell(HIT, who=fighter, main=main, dexterity=aim.result, strength=force.result, faces=faces)
        else:
            step.tell(MISSED, who=fighter, main=main, faces=aim.working)


def _parry(step: Step, fighter: Character, hands: str, bonus: int) -> None:
    """Roll dexterity to parry with one hand or both, and tell the odds and the result."""
    rules = step.rules
    alone = {"main": rules.dual_main + rules.dual_harder, "off": rules.dual_off + rules.dual_harder}
    request = _pool_request(
        step, fighter, DEXTERITY, alone.get(hands, rules.pool_difficulty), bonus, Message("parry")
    )
    step.tell(PARRY_CHANCE, chance=odds.single(request, known_for(step, [request])[0]))
    (made,) = make_rolls(step, [request])
    step.tell(PARRIED, who=fighter, result=made.result, success=made.success, faces=made.working)


def dual(step: Step, who: list[Character], move: str, hands: str | None = None, bonus: int = 0) -> None:
    """Run `dual`: attack one target with two weapons, split them between two, or parry."""
    check_up(who)
    if step.dice.is_rehearsal and step.pack.has("parry"):
        step.remark(PARRY_APART() if move == "parry" else NO_DAMAGE())
    if move == "parry":
        _parry(step, only(who), hands or "both", bonus)
    elif hands:
        raise Refusal("An attack uses both hands; only a parry picks one.")
    else:
        _attack(step, only(who), step.rules.dual_harder if move == "split" else 0, bonus)


_MOVES = (Term("attack", "ataque", "atacar"), Term("split", "repartir"), Term("parry", "parada", "parar"))
_HANDS = Choice(
    Term("both", "ambas"),
    Term("main", "útil", "diestra", "main hand", "mano útil"),
    Term("off", "otra", "torpe", "off hand", "otra mano"),
)

VERBS = (
    Verb(
        Term("dual", "dobles", "dos-armas"),
        N_("Two weapons: attack one target, split between two, or parry."),
        (
            WHO,
            Param(Term("move", "maniobra"), Choice(*_MOVES), N_("which move"), required=True),
            Param(Term("hands", "manos"), _HANDS, N_("which hands parry")),
            BONUS,
        ),
        dual,
        ROLL_KEY,
        "ub",
        opens=True,
        needs="dual",
    ),
)


class DualWeapons(Mechanic):
    """The `dual` verb."""

    section = Section.ROLLS
    verbs = VERBS
