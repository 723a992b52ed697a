"""Losing air and getting it back."""

from typing import Any

from rules.dice.amounts import Amount
from rules.dice.effort import check_damage_dice
from rules.dice.formulas import amount_of
from rules.dice.purposes import PurposeKind
from rules.dice.rolls import Request
from rules.engine.step import Step
from rules.language.numbers import Changeable, Number
from rules.language.params import WHO, flag, option
from rules.language.verb import Key, Verb
from rules.language.who import Another, only, spell_names
from rules.language.words import quote
from rules.model import limits
from rules.model.events import EventKind, Remark, Tone
from rules.model.messages import N_, Lacking, Message, Refusal
from rules.model.pack import BreathRule, Formula
from rules.model.records import replace
from rules.model.scene import Scene
from rules.model.state import Action, Breath, Character
from rules.model.terms import BREATH, Term
from rules.packs.requests import request_for
from rules.packs.sheet import fatal_failures, names_for
from rules.packs.shelf import pack_of

HOLDS = EventKind(
    "holds", N_("{who} holds their breath: {held:turns}."), without_numbers=N_("{who} holds their breath.")
)
CHOKES = EventKind("chokes", N_("{who} has no air."), Tone.NOTICE, public=True)
STRANGLED = EventKind("strangled", N_("{strangler} strangles {who}."), Tone.NOTICE, public=True)
LET_GO = EventKind("let-go", N_("{who} is let go."))
STILL_AIRLESS = EventKind("still-airless", N_("{who} is let go, but still has no air."))
AIRLESS_ALREADY = EventKind("airless-already", N_("{who} is already without air."), Tone.QUIET)
BREATHES = EventKind("breathes", N_("{who} breathes again."), Tone.GOOD, public=True)
RECOUNTED = EventKind("breath-set", N_("{who}'s breath: held {held}, failures {failures}{paused:paused}."))
STILL_BUSY = Remark("strangled-busy", N_("{who} goes on with {action}, unless you `pause` it."), Tone.QUIET)
STILL_PAUSED = Remark("freed-paused", N_("{action} stays paused, unless you `resume` it."), Tone.QUIET)

BREATH_TEST = PurposeKind("breath", recurs=True, term=BREATH)()

_BREATH = Message("breath")


def rule_of(scene: Scene) -> BreathRule:
    """Return the pack's rule for breath, or refuse if it has none."""
    if rule := pack_of(scene.campaign).breath:
        return rule
    raise Refusal("Someone has no air, and this game has no rule for that.")


def fatal_for(scene: Scene, character: Character) -> int | None:
    """Return how many failures for lack of air overcome a character, or None if no number does."""
    return fatal_failures(pack_of(scene.campaign), scene.rules, character, rule_of(scene))


def worked_out(scene: Scene, character: Character, formula: Formula) -> Amount:
    """Return the amount that a formula of the breath rule comes to for a character."""
    names = names_for(pack_of(scene.campaign), scene.rules, character, rule_of(scene).trait, formula)
    return amount_of(formula, names)


def breath_request(scene: Scene, character: Character) -> Request:
    """Return the request for a character's roll to hold out without air."""
    rule = rule_of(scene)
    return request_for(scene, rule.roll, character, rule.trait, BREATH_TEST, label=_BREATH, occasion="save")


def check_can_choke(scene: Scene, character: Character) -> None:
    """Refuse now, and not turns later, someone who lacks what the breath rule asks of them."""
    rule = rule_of(scene)
    if rule.roll:
        breath_request(scene, character)
    if rule.damage is not None:
        check_damage_dice(worked_out(scene, character, rule.damage))
    fatal_for(scene, character)


def _check_all_can_choke(scene: Scene, who: list[Character]) -> None:
    """Refuse at once all of several characters who lack the trait that the breath rule asks of them."""
    without = []
    for character in who:
        try:
            check_can_choke(scene, character)
        except Lacking:
            without.append(character)
    if len(without) > 1:
        raise Lacking(
            "{names:names} have no {trait:term}. Give it with `set {listed} {trait:term}=5`.",
            names=[character.name for character in without],
            listed=spell_names(scene, without),
            who=without[0].name,
            trait=rule_of(scene).trait,
        )


def lose_air(step: Step, character: Character, *, breath_taken: bool) -> None:
    """Start a character's breath counter and tell it.

    With `breath_taken`, they hold out for some turns first.
    """
    check_can_choke(step, character)
    held = min(limits.COUNT, worked_out(step, character, rule_of(step).held).highest) if breath_taken else 0
    step.put(replace(character, breath=Breath(held=held)))
    if held:
        step.tell(HOLDS, who=character, held=held)
    else:
        step.tell(CHOKES, who=character)


def submerge(step: Step, character: Character, *, breath_taken: bool) -> None:
    """Take the air from a character who is now in an airless place.

    Someone who was already choking by themselves is marked as having another cause, so leaving will not give
    them air.
    """
    breath = character.breath
    if not breath:
        lose_air(step, character, breath_taken=breath_taken and character.up)
    elif not breath.by and not breath.held:
        step.put(replace(character, breath=replace(breath, lasting=True)))


def relieve(step: Step, character: Character) -> bool:
    """Let a character breathe if no cause of their lack of air is left, and return whether they did."""
    breath = character.breath
    if not breath or breath.by or breath.lasting or step.is_airless_for(character):
        return False
    _give_air(step, character)
    return True


def _give_air(step: Step, character: Character) -> None:
    """End a character's breath counter, drop the results typed for it, and tell that they breathe."""
    rolled = tuple(typed for typed in character.rolled if typed.purpose != BREATH_TEST.key)
    step.tell(BREATHES, who=step.put(replace(character, breath=None, rolled=rolled)))


def let_go(step: Step, victim: Character, breath: Breath, holding_on: tuple[str, ...]) -> None:
    """Leave a victim with only the stranglers `holding_on`, tell it, and let them breathe if they can."""
    if holding_on != breath.by:
        victim = step.put(replace(victim, breath=replace(breath, by=holding_on)))
        is_airless = holding_on or breath.lasting or step.is_airless_for(victim)
        step.tell(STILL_AIRLESS if is_airless else LET_GO, who=victim)
        relieve(step, victim)
        if victim.up and not holding_on:
            for action in _own_actions(step, victim):
                if action.paused:
                    step.remark(STILL_PAUSED(action=action.name))
                    label = Message("go on with {action}", action=action.name)
                    step.offer("resume", quote(action.name), label=label)


def _own_actions(scene: Scene, character: Character) -> list[Action]:
    """Return the running actions that a character does alone, projects aside."""
    alone = (action for action in scene.actions.values() if action.who == (character.id,))
    return [action for action in alone if action.running and not action.daily]


def hold(step: Step, who: list[Character], *, breath_taken: bool = True) -> None:
    """Run `hold`: start a breath counter for each of these characters who has air."""
    _check_all_can_choke(step, [character for character in who if not character.breath])
    for character in who:
        if character.breath:
            step.tell(AIRLESS_ALREADY, who=character)
        else:
            lose_air(step, character, breath_taken=breath_taken)


def choke(step: Step, who: list[Character], by: list[Character] | None = None) -> None:
    """Run `choke`: take characters' air with no breath taken, or have the strangler `by` grip them."""
    if not by:
        hold(step, who, breath_taken=False)
        return
    strangler = only(by)
    if not strangler.up or strangler in who:
        raise Refusal("A strangler must be up, and someone else. {who} will not do.", who=strangler.name)
    for victim in who:
        check_can_choke(step, victim)
        breath = victim.breath or Breath()
        if strangler.id in breath.by:
            step.tell(AIRLESS_ALREADY, who=victim)
            continue
        other_cause = bool(victim.breath) and not breath.by and not step.is_airless_for(victim)
        breath = replace(breath, by=(*breath.by, strangler.id), lasting=breath.lasting or other_cause)
        step.tell(STRANGLED, who=step.put(replace(victim, breath=breath)), strangler=strangler)
        for action in _own_actions(step, victim):
            if not action.paused:
                step.remark(STILL_BUSY(who=victim.name, action=action.name))
                step.offer("pause", quote(action.name), label=Message("pause {action}", action=action.name))


def release(step: Step, who: list[Character]) -> None:
    """Run `release`: free the victims who are named, and make the stranglers who are named let go."""
    named = {character.id for character in who}
    for victim in list(step.cast.values()):
        if breath := victim.breath:
            holding_on = () if victim.id in named else tuple(id for id in breath.by if id not in named)
            let_go(step, victim, breath, holding_on)


def breathe(step: Step, who: list[Character]) -> None:
    """Run `breathe`: give characters air and clear their failures. In an airless place they hold it anew."""
    for character in who:
        if character.breath:
            _give_air(step, character)
            if step.is_airless_for(character):
                lose_air(step, step.cast[character.id], breath_taken=True)


def recount(step: Step, who: list[Character], **changes: Any) -> None:
    """Run `breath`: change or pause breath counters. Refuse as many failures as would be fatal."""
    for character in who:
        if not character.breath:
            raise Refusal("{who} is breathing. `hold` or `choke` starts a counter.", who=character.name)
        breath = replace(
            character.breath,
            **{key: step.new_value(value, getattr(character.breath, key)) for key, value in changes.items()},
        )
        most = (fatal_for(step, character) or limits.COUNT + 1) - 1
        if "failures" in changes and breath.failures > most:
            raise Refusal("Nobody lives past {most} failures. Give fewer, or `kill`.", most=most)
        if breath != character.breath:
            step.put(replace(character, breath=breath))
            step.tell(
                RECOUNTED, who=character, held=breath.held, failures=breath.failures, paused=breath.paused
            )


RELEASE = Term("release", "soltar")
BREATH_KEY = Key("breath", "b", N_("breath"))

VERBS = (
    Verb(Term("hold", "aguantar"), N_("Take a breath and hold it."), (WHO,), hold, BREATH_KEY, "ha"),
    Verb(
        Term("choke", "asfixiar", "estrangular", "ahogar"),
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
