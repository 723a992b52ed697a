"""Fighting with a weapon in each hand."""

from msgspec.structs import replace

from rules.events import EventKind, Tone
from rules.grammar.kinds import Choice
from rules.grammar.params import BONUS, WHO
from rules.grammar.verb import Param, Verb
from rules.grammar.who import only
from rules.messages import N_, Message, Refusal
from rules.odds import instant as odds
from rules.rolls import Request, dice_request, make_rolls, typed_ahead
from rules.scene import Scene
from rules.state import Character
from rules.terms import DEXTERITY, STRENGTH, Term
from rules.verbs.instant import ROLL_KEY
from rules.verbs.ongoing import check_up

HIT_CHANCE = EventKind(
    "hit-chance", N_("hits: main hand {main:percent} · off hand {off:percent}"), Tone.QUIET
)
PARRY_CHANCE = EventKind("parry-chance", N_("parries: {chance:percent}"), Tone.QUIET)
HIT = EventKind(
    "hand-hit",
    N_("{who}, {main:hand}: hits with {dexterity}, strength {strength}."),
    Tone.NOTICE,
    veiled=N_("{who}, {main:hand}: hits."),
    plays=True,
)
MISSED = EventKind("hand-missed", N_("{who}, {main:hand}: misses."), Tone.NOTICE, public=True, plays=True)
PARRIED = EventKind(
    "parried",
    N_("{who} rolls {result} to parry: {success:verdict}."),
    Tone.NOTICE,
    veiled=N_("{who} tries to parry: {success:verdict}."),
    plays=True,
)


def _pool(
    scene: Scene, fighter: Character, trait: Term, difficulty: int, bonus: int, label: Message
) -> Request:
    request = dice_request(scene.rules, "pool", fighter, trait.en, bonus=bonus, difficulty=difficulty)
    return replace(request, label=label, follows=trait is STRENGTH)


def _attack(scene: Scene, fighter: Character, harder: int, bonus: int) -> None:
    requests = [
        _pool(scene, fighter, trait, difficulty + added, bonus, Message("{main:hand}", main=main))
        for main, difficulty in ((True, scene.rules.dual_main), (False, scene.rules.dual_off))
        for trait, added in ((DEXTERITY, harder), (STRENGTH, 0))
    ]
    known = typed_ahead(scene, requests)[0]
    scene.tell(HIT_CHANCE, main=odds.single(requests[0], known[0]), off=odds.single(requests[2], known[2]))
    rolls = make_rolls(scene, requests)
    for main, (aim, force) in ((True, rolls[:2]), (False, rolls[2:])):
        scene.tell(
            HIT if aim.success else MISSED,
            who=fighter,
            main=main,
            dexterity=aim.result,
            strength=force.result,
        )


def _parry(scene: Scene, fighter: Character, hands: str, bonus: int) -> None:
    rules = scene.rules
    alone = {"main": rules.dual_main + rules.dual_harder, "off": rules.dual_off + rules.dual_harder}
    request = _pool(
        scene, fighter, DEXTERITY, alone.get(hands, rules.pool_difficulty), bonus, Message("parry")
    )
    scene.tell(PARRY_CHANCE, chance=odds.single(request, typed_ahead(scene, [request])[0][0]))
    (made,) = make_rolls(scene, [request])
    scene.tell(PARRIED, who=fighter, result=made.result, success=made.success)


def dual(scene: Scene, who: list[Character], move: str, hands: str | None = None, bonus: int = 0) -> None:
    check_up(who)
    if move == "parry":
        _parry(scene, only(who), hands or "both", bonus)
    elif hands:
        raise Refusal("An attack uses both hands; only a parry picks one.")
    else:
        _attack(scene, only(who), scene.rules.dual_harder if move == "split" else 0, bonus)


_MOVES = (Term("attack", "ataque", "atacar"), Term("split", "repartir"), Term("parry", "parada", "parar"))
_HANDS = Choice(
    Term("both", "ambas"),
    Term("main", "útil", "main hand", "mano útil"),
    Term("off", "otra", "torpe", "off hand", "otra mano"),
)

VERBS = (
    Verb(
        Term("dual", "dobles"),
        N_("Two weapons: attack one target, split between two, or parry."),
        (
            WHO,
            Param(Term("move", "maniobra"), Choice(*_MOVES), N_("which move"), required=True),
            Param(Term("hands", "manos"), _HANDS, N_("which hands parry")),
            BONUS,
        ),
        dual,
        ROLL_KEY,
        deferrable=False,
    ),
)
