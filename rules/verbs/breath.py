"""Held breath, suffocation and stranglers."""

from collections.abc import Iterable

from msgspec.structs import replace

from rules.events import EventKind, Tone
from rules.grammar.params import WHO, option
from rules.grammar.verb import Key, Verb
from rules.grammar.who import Another, only
from rules.messages import N_, Refusal
from rules.rolls import Request, Roll, dice_request, points_of
from rules.scene import Scene
from rules.state import Breath, Character
from rules.terms import BREATH, FORTITUDE, Term
from rules.verbs.damage import die

HOLDS = EventKind(
    "holds", N_("{who} holds their breath: {held:turns}."), veiled=N_("{who} holds their breath.")
)
CHOKES = EventKind("chokes", N_("{who} has no air."), Tone.NOTICE, public=True)
STRANGLED = EventKind("strangled", N_("{strangler} strangles {who}."), Tone.NOTICE, public=True)
LET_GO = EventKind("let-go", N_("{who} is let go."))
STILL_AIRLESS = EventKind("still-airless", N_("{who} is let go, but still has no air."))
AIRLESS_ALREADY = EventKind("airless-already", N_("{who} is already without air."), Tone.QUIET)
BREATHES = EventKind("breathes", N_("{who} breathes again."), Tone.GOOD, public=True)
BREATH_OUT = EventKind("breath-out", N_("{who} runs out of breath."), Tone.NOTICE, public=True, stops=True)
PASSED = EventKind(
    "breath-passed", N_("{who} rolls {result} and holds out without air."), veiled=N_("{who} holds out.")
)
FAILED = EventKind(
    "breath-failed",
    N_("{who} rolls {result} and chokes: failure {failures} of {fatal}."),
    Tone.NOTICE,
    veiled=N_("{who} chokes."),
)
SUFFOCATED = EventKind("suffocated", N_("{who} suffocates and dies."), Tone.BAD, public=True, stops=True)


def breath_request(scene: Scene, character: Character) -> Request:
    return dice_request(scene.rules, "test", character, FORTITUDE.en, purpose=BREATH.en)


def requests(scene: Scene) -> list[Request]:
    return [
        breath_request(scene, each)
        for each in scene.cast.values()
        if each.breath and not each.breath.held and not each.breath.paused
    ]


def advance(scene: Scene, rolls: Iterable[Roll]) -> None:
    tests = {roll.request.who: roll for roll in rolls if roll.request.purpose == BREATH.en}
    for character in list(scene.cast.values()):
        breath = character.breath
        if not breath or breath.paused or character.dead:
            continue
        if breath.held:
            scene.put(character, breath=replace(breath, held=breath.held - 1))
            if breath.held == 1:
                scene.tell(BREATH_OUT, who=character)
        elif tests[character.id].success:
            scene.tell(PASSED, who=character, result=tests[character.id].result)
        else:
            failures, fatal = breath.failures + 1, scene.rules.failures_survived + 1
            scene.put(character, breath=replace(breath, failures=failures))
            scene.tell(
                FAILED, who=character, result=tests[character.id].result, failures=failures, fatal=fatal
            )
            if failures >= fatal:
                die(scene, character, SUFFOCATED)


def in_airless_place(scene: Scene, character: Character) -> bool:
    return bool(character.place) and scene.places[character.place].airless


def lose_air(scene: Scene, character: Character, *, breath_taken: bool) -> None:
    breath_request(scene, character)  # refuses now, not turns later, someone who could not roll
    held = points_of(character, FORTITUDE.en) if breath_taken else 0
    scene.put(character, breath=Breath(held=held))
    scene.tell(HOLDS if held else CHOKES, who=character, held=held)


def submerge(scene: Scene, character: Character, *, breath_taken: bool) -> None:
    """They are now in a place without air."""
    breath = character.breath
    if not breath:
        lose_air(scene, character, breath_taken=breath_taken and character.up)
    elif not breath.by and not breath.held:
        scene.put(character, breath=replace(breath, lasting=True))


def relieve(scene: Scene, character: Character) -> bool:
    """One cause of their lack of air has gone. They breathe if it was the last."""
    breath = character.breath
    if not breath or breath.by or breath.lasting or in_airless_place(scene, character):
        return False
    _give_air(scene, character)
    return True


def _give_air(scene: Scene, character: Character) -> None:
    rolled = tuple(each for each in character.rolled if each.purpose != BREATH.en)
    scene.tell(BREATHES, who=scene.put(character, breath=None, rolled=rolled))


def _let_go(scene: Scene, victim: Character, breath: Breath, holding_on: tuple[str, ...]) -> None:
    if holding_on != breath.by:
        victim = scene.put(victim, breath=replace(breath, by=holding_on))
        stifled = holding_on or breath.lasting or in_airless_place(scene, victim)
        scene.tell(STILL_AIRLESS if stifled else LET_GO, who=victim)
        relieve(scene, victim)


def release_from_fallen(scene: Scene) -> None:
    for victim in list(scene.cast.values()):
        if victim.breath and victim.breath.by:
            standing = tuple(id for id in victim.breath.by if id in scene.cast and scene.cast[id].up)
            _let_go(scene, victim, victim.breath, standing)


def hold(scene: Scene, who: list[Character], *, breath_taken: bool = True) -> None:
    for character in who:
        if character.breath:
            scene.tell(AIRLESS_ALREADY, who=character)
        else:
            lose_air(scene, character, breath_taken=breath_taken)


def choke(scene: Scene, who: list[Character], by: list[Character] | None = None) -> None:
    if not by:
        hold(scene, who, breath_taken=False)
        return
    strangler = only(by)
    if not strangler.up or strangler in who:
        raise Refusal("A strangler must be up, and someone else. {who} will not do.", who=strangler.name)
    for victim in who:
        breath_request(scene, victim)
        breath = victim.breath or Breath()
        if strangler.id in breath.by:
            scene.tell(AIRLESS_ALREADY, who=victim)
            continue
        other_cause = bool(victim.breath) and not breath.by and not in_airless_place(scene, victim)
        breath = replace(breath, by=(*breath.by, strangler.id), lasting=breath.lasting or other_cause)
        scene.tell(STRANGLED, who=scene.put(victim, breath=breath), strangler=strangler)


def release(scene: Scene, who: list[Character]) -> None:
    named = {each.id for each in who}
    for victim in list(scene.cast.values()):
        if breath := victim.breath:
            holding_on = () if victim.id in named else tuple(id for id in breath.by if id not in named)
            _let_go(scene, victim, breath, holding_on)


def breathe(scene: Scene, who: list[Character]) -> None:
    for character in who:
        if character.breath:
            _give_air(scene, character)
            if in_airless_place(scene, character):
                lose_air(scene, character, breath_taken=True)


BREATH_KEY = Key("breath", "b", N_("breath"))

VERBS = (
    Verb(Term("hold", "aguantar"), N_("Take a breath and hold it."), (WHO,), hold, BREATH_KEY),
    Verb(
        Term("choke", "asfixiar", "estrangular"),
        N_("Lose air with no breath taken."),
        (WHO, option(Term("by", "por"), Another(), N_("a strangler"), bare=True)),
        choke,
        BREATH_KEY,
    ),
    Verb(Term("breathe", "respirar"), N_("Get air. Failures are cleared."), (WHO,), breathe, BREATH_KEY),
    Verb(
        Term("release", "soltar"),
        N_("A strangler lets go, or a victim breaks free."),
        (WHO,),
        release,
        BREATH_KEY,
    ),
)
