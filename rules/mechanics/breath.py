"""Held breath, suffocation and stranglers."""

from collections.abc import Iterable, Sequence
from functools import lru_cache, partial
from typing import Any

from rules.dice.rolls import Request, Roll, dice_request, points_of
from rules.engine.facts import BEARER, Chart, Counter, Fact, Omen, Urgency, Weight, omen_about
from rules.engine.mechanic import Mechanic, Section
from rules.engine.outlook import Outlook
from rules.engine.step import Step
from rules.language.numbers import Changeable, Number
from rules.language.params import WHO, flag, option
from rules.language.verb import Context, Key, Verb
from rules.language.who import Another, name_of, only
from rules.mechanics.damage import die, doomed
from rules.model import limits
from rules.model.events import EventKind, Tone
from rules.model.invalid import Invalid, check_known
from rules.model.messages import N_, Message, Refusal, Wording
from rules.model.records import replace
from rules.model.scene import Scene
from rules.model.state import Breath, Character, Encounter
from rules.model.terms import BREATH, FORTITUDE, Term
from rules.model.work import Work
from rules.odds.pooled import Suffocation, median_tests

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
RECOUNTED = EventKind("breath-set", N_("{who}'s breath: held {held}, failures {failures}{paused:paused}."))

_MOST_MARKS = 6
_BREATH, _HEADING = Message("breath"), Message("Breath")


def breath_request(scene: Scene, character: Character) -> Request:
    return dice_request(scene.rules, "test", character, FORTITUDE.en, purpose=BREATH.en, label=_BREATH)


def in_airless_place(scene: Scene, character: Character) -> bool:
    return bool(character.place) and scene.places[character.place].airless


def lose_air(step: Step, character: Character, *, breath_taken: bool) -> None:
    breath_request(step, character)  # refuses now, not turns later, someone who could not roll
    held = points_of(character, FORTITUDE.en) if breath_taken else 0
    step.put(replace(character, breath=Breath(held=held)))
    if held:
        step.tell(HOLDS, who=character, held=held)
    else:
        step.tell(CHOKES, who=character)


def submerge(step: Step, character: Character, *, breath_taken: bool) -> None:
    """They are now in a place without air."""
    breath = character.breath
    if not breath:
        lose_air(step, character, breath_taken=breath_taken and character.up)
    elif not breath.by and not breath.held:
        step.put(replace(character, breath=replace(breath, lasting=True)))


def relieve(step: Step, character: Character) -> bool:
    """One cause of their lack of air has gone. They breathe if it was the last."""
    breath = character.breath
    if not breath or breath.by or breath.lasting or in_airless_place(step, character):
        return False
    _give_air(step, character)
    return True


def _give_air(step: Step, character: Character) -> None:
    rolled = tuple(each for each in character.rolled if each.purpose != BREATH.en)
    step.tell(BREATHES, who=step.put(replace(character, breath=None, rolled=rolled)))


def _let_go(step: Step, victim: Character, breath: Breath, holding_on: tuple[str, ...]) -> None:
    if holding_on != breath.by:
        victim = step.put(replace(victim, breath=replace(breath, by=holding_on)))
        stifled = holding_on or breath.lasting or in_airless_place(step, victim)
        step.tell(STILL_AIRLESS if stifled else LET_GO, who=victim)
        relieve(step, victim)


def hold(step: Step, who: list[Character], *, breath_taken: bool = True) -> None:
    for character in who:
        if character.breath:
            step.tell(AIRLESS_ALREADY, who=character)
        else:
            lose_air(step, character, breath_taken=breath_taken)


def choke(step: Step, who: list[Character], by: list[Character] | None = None) -> None:
    if not by:
        hold(step, who, breath_taken=False)
        return
    strangler = only(by)
    if not strangler.up or strangler in who:
        raise Refusal("A strangler must be up, and someone else. {who} will not do.", who=strangler.name)
    for victim in who:
        breath_request(step, victim)
        breath = victim.breath or Breath()
        if strangler.id in breath.by:
            step.tell(AIRLESS_ALREADY, who=victim)
            continue
        other_cause = bool(victim.breath) and not breath.by and not in_airless_place(step, victim)
        breath = replace(breath, by=(*breath.by, strangler.id), lasting=breath.lasting or other_cause)
        step.tell(STRANGLED, who=step.put(replace(victim, breath=breath)), strangler=strangler)


def release(step: Step, who: list[Character]) -> None:
    named = {each.id for each in who}
    for victim in list(step.cast.values()):
        if breath := victim.breath:
            holding_on = () if victim.id in named else tuple(id for id in breath.by if id not in named)
            _let_go(step, victim, breath, holding_on)


def breathe(step: Step, who: list[Character]) -> None:
    for character in who:
        if character.breath:
            _give_air(step, character)
            if in_airless_place(step, character):
                lose_air(step, step.cast[character.id], breath_taken=True)


def recount(step: Step, who: list[Character], **changes: Any) -> None:
    most = step.rules.failures_survived
    for character in who:
        if not character.breath:
            raise Refusal("{who} is breathing. `hold` or `choke` starts a counter.", who=character.name)
        breath = replace(
            character.breath,
            **{key: step.settled(each, getattr(character.breath, key)) for key, each in changes.items()},
        )
        if "failures" in changes and breath.failures > most:
            raise Refusal("Nobody lives past {most} failures. Give fewer, or `kill`.", most=most)
        if breath != character.breath:
            step.put(replace(character, breath=breath))
            step.tell(
                RECOUNTED, who=character, held=breath.held, failures=breath.failures, paused=breath.paused
            )


def _suffocation(outlook: Outlook, character: Character, breath: Breath) -> Suffocation:
    series = breath_request(outlook.scene, character), outlook.typed_for(character.id, BREATH.en)
    return Suffocation.of(series, breath, outlook.scene.rules.failures_survived)


def dead_by(outlook: Outlook, character: Character, turns: int) -> Work[float]:
    yield
    breath = character.breath
    return _suffocation(outlook, character, breath).dead_after(turns - breath.held) if breath else 0.0


def median_death(outlook: Outlook, character: Character) -> int | None:
    if not (breath := character.breath):
        return None
    turns = breath.held + median_tests(_suffocation(outlook, character, breath))
    return turns if turns <= limits.COUNT else None


def _chart(outlook: Outlook, character: Character) -> Work[Chart]:
    def alive(turns: int) -> Work[float]:
        dead = yield from dead_by(outlook, character, turns)
        return min(1 - dead, 0.9999) if dead else 1.0  # a sliver of risk must not round away

    yield
    median = median_death(outlook, character) or 8
    return Chart(Message("chance of being alive"), alive, range(1, max(4, median + median // 2) + 1))


@lru_cache(maxsize=256)  # a crowd that shares its marks is measured once
def _marks(breath: Breath, fatal: int) -> tuple[Wording, Weight]:
    if breath.held and not breath.failures:
        return Message("held {held}", held=breath.held), "warning" if breath.held == 1 else "info"
    weight: Weight = "alarm" if breath.failures >= fatal - 1 else "warning"
    if fatal > _MOST_MARKS or breath.held:
        return f"{breath.held or ''} ×{breath.failures}/{fatal}".lstrip(), weight
    return "×" * breath.failures + "·" * (fatal - breath.failures), weight


def _as_players_see_it(character: Character, breath: Breath, fatal: int) -> Message:
    if not character.player:
        return Message("no air")
    if breath.held:
        return Message("held {held}", held=breath.held)
    return Message("no air ×{failures}/{fatal}", failures=breath.failures, fatal=fatal)


RELEASE = Term("release", "soltar")
BREATH_KEY = Key("breath", "b", N_("breath"))

VERBS = (
    Verb(Term("hold", "aguantar"), N_("Take a breath and hold it."), (WHO,), hold, BREATH_KEY, "ha"),
    Verb(
        Term("choke", "asfixiar", "estrangular"),
        N_("Lose air with no breath taken."),
        (WHO, option(Term("by", "por"), Another(), N_("a strangler"), bare=True)),
        choke,
        BREATH_KEY,
        "cf",
    ),
    Verb(
        Term("breathe", "respirar"), N_("Get air. Failures are cleared."), (WHO,), breathe, BREATH_KEY, "br"
    ),
    Verb(
        RELEASE,
        N_("A strangler lets go, or a victim breaks free."),
        (WHO,),
        release,
        BREATH_KEY,
        "rs",
    ),
    Verb(
        BREATH,
        N_("Change or pause a breath counter."),
        (
            WHO,
            option(Term("held", "aire"), Changeable(Number(0)), N_("turns of breath left"), bare=True),
            option(Term("failures", "fallos"), Changeable(Number(0)), N_("failures so far"), bare=True),
            flag(Term("paused", "pausado", "en pausa"), N_("stop counting")),
        ),
        recount,
        BREATH_KEY,
        "el",
    ),
)


class Breathing(Mechanic):
    section = Section.HARM
    verbs = VERBS

    def rolls(self, scene: Scene) -> Iterable[Request]:
        counting = (each for each in scene.cast.values() if each.breath and not each.breath.paused)
        return [breath_request(scene, each) for each in counting if each.breath and not each.breath.held]

    def rolls_ahead(self, scene: Scene, character: Character) -> Iterable[tuple[str, range]]:
        if character.breath and not character.breath.paused:
            yield BREATH.en, range(character.breath.held + 1, limits.COUNT + 1)

    def endure(self, step: Step, rolls: Sequence[Roll]) -> None:
        tests = {roll.request.who: roll for roll in rolls if roll.request.purpose == BREATH.en}
        for character in list(step.cast.values()):
            breath = character.breath
            if not breath or breath.paused or character.dead:
                continue
            if breath.held:
                step.put(replace(character, breath=replace(breath, held=breath.held - 1)))
                if breath.held == 1:
                    step.tell(BREATH_OUT, who=character)
            elif tests[character.id].success:
                step.tell(PASSED, who=character, result=tests[character.id].result)
            else:
                failures, fatal = breath.failures + 1, step.rules.failures_survived + 1
                step.put(replace(character, breath=replace(breath, failures=failures)))
                step.tell(
                    FAILED, who=character, result=tests[character.id].result, failures=failures, fatal=fatal
                )
                if failures >= fatal:
                    die(step, character, SUFFOCATED)

    def on_death(self, character: Character) -> Character:
        return replace(character, breath=None)

    def settle(self, step: Step) -> None:
        """A strangler who is down or gone lets go."""
        for victim in list(step.cast.values()):
            if victim.breath and victim.breath.by:
                standing = tuple(id for id in victim.breath.by if id in step.cast and step.cast[id].up)
                _let_go(step, victim, victim.breath, standing)

    def check(self, context: Context, earlier: Encounter | None) -> None:
        for each in context.scene.cast.values():
            for strangler in each.breath.by if each.breath else ():
                check_known(strangler, context.scene.cast, ("characters", each.id, "breath", "by"))

    def check_playable(self, scene: Scene) -> None:
        for each in scene.cast.values():
            try:
                if each.breath:
                    breath_request(scene, each)
            except Refusal as problem:
                raise Invalid(("characters", each.id), problem.message) from problem

    def facts(self, outlook: Outlook, character: Character) -> Iterable[Fact]:
        if not (breath := character.breath):
            return
        for id in breath.by:
            name = outlook.scene.cast[id].name
            tag = Message("strangled by {who}", who=name)
            yield Fact(
                label=Message("strangler"), value=name, tag=tag, weight="danger", edit=(RELEASE, BEARER)
            )
        fatal = outlook.scene.rules.failures_survived + 1
        marks, weight = _marks(breath, fatal)
        yield Counter(
            label=_HEADING,
            value=marks,
            public=_as_players_see_it(character, breath, fatal),
            weight="faint" if breath.paused else weight,
            edit=(BREATH, BEARER, ""),
            purpose=BREATH.en,
            spoken=Message("held {held}, failures {failures}", held=breath.held, failures=breath.failures),
            paused=breath.paused,
            median=partial(median_death, outlook, character),
            chart=partial(_chart, outlook, character),
        )

    def expects(self, outlook: Outlook) -> Iterable[Omen]:
        scene, dying = outlook.scene, outlook.once(doomed)
        counting = [
            (each, each.breath)
            for each in scene.cast.values()
            if each.breath and not each.breath.paused and each.id not in dying
        ]
        for character, breath in counting:
            if not breath.held and breath.failures >= scene.rules.failures_survived:
                message = Message("{who} may suffocate: {chance:percent}.", who=character.name)
                yield Omen(Urgency.RISK_OF_DEATH, Tone.BAD, message, partial(dead_by, outlook, character, 1))
        last_breath = [character.name for character, breath in counting if breath.held == 1]
        yield from omen_about(
            last_breath, Urgency.WARNING, Tone.NOTICE, N_("Runs out of breath: {who:names}.")
        )

    def report_character(self, outlook: Outlook, character: Character) -> dict[str, Any]:
        if not (breath := character.breath):
            return {"breath": None}
        return {
            "breath": {
                "held": breath.held,
                "failures": breath.failures,
                "median_turns": median_death(outlook, character),
                "by": [name_of(outlook.scene, id) for id in breath.by],
                "paused": breath.paused,
            }
        }
