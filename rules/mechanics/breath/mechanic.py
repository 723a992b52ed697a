"""The mechanic for breath: its part in the turn, its checks, and what is shown."""

from collections.abc import Collection, Iterable, Sequence
from functools import lru_cache, partial
from typing import Any

from rules.dice.purposes import Purpose
from rules.dice.rolls import Request, Roll
from rules.engine.analysis import SceneAnalysis
from rules.engine.facts import BEARER, Audience, Counter, Expectation, Fact, Urgency, Weight, expected_of
from rules.engine.mechanic import Mechanic, Section
from rules.engine.step import Step
from rules.language.verb import Context, needing
from rules.language.who import name_of
from rules.mechanics.breath import air, odds
from rules.mechanics.breath.air import BREATH_TEST, RELEASE, breath_request, fatal_for, rule_of
from rules.mechanics.core.damage.attrition import doomed
from rules.mechanics.core.damage.wounds import HARM, die, fate_at_zero, hurt, note_hp_change
from rules.model import limits
from rules.model.events import EventKind, Tone
from rules.model.invalid import Invalid, check_known, inside
from rules.model.messages import N_, Message, Refusal, Wording
from rules.model.pack import BreathRule, Pack
from rules.model.records import replace
from rules.model.scene import Scene
from rules.model.state import Breath, Character, Encounter
from rules.model.terms import BREATH, SUFFOCATION
from rules.model.work import finish

BREATH_OUT = EventKind("breath-out", N_("{who} runs out of breath."), Tone.NOTICE, public=True, stops=True)
PASSED = EventKind(
    "breath-passed",
    N_("{who} rolls {result} and holds out without air."),
    without_numbers=N_("{who} holds out."),
)
FAILED = EventKind(
    "breath-failed",
    N_("{who} rolls {result} and chokes: failure {failures} of {fatal}."),
    Tone.NOTICE,
    without_numbers=N_("{who} chokes."),
)
SUFFOCATED = EventKind("suffocated", N_("{who} suffocates and dies."), Tone.BAD, public=True, stops=True)
WEAKENED = EventKind(
    "breath-lost",
    N_("{who} chokes: {failures} of {fatal}."),
    Tone.NOTICE,
    without_numbers=N_("{who} chokes."),
)
GAVE_IN = EventKind(
    "breath-gave-in", N_("{who} rolls {result} and chokes."), Tone.NOTICE, without_numbers=N_("{who} chokes.")
)

_MOST_MARKS = 6
_HEADING = Message("Breath")


def _rolls_for_air(rule: BreathRule, breath: Breath) -> bool:
    """Return whether a breath counter calls for rolls once the held breath is gone.

    Where choking does damage, the first failure is the last roll.
    """
    return bool(rule.roll) and not breath.paused and not (rule.damage is not None and breath.failures)


def _fail_for_air(step: Step, character: Character, breath: Breath, roll: Roll | None) -> None:
    """Count a failure for lack of air, tell it, and apply what follows: death, dropping, or damage."""
    rule, fatal = rule_of(step), fatal_for(step, character)
    failures = 1
    if fatal:
        failures = min(breath.failures + 1, limits.COUNT if rule.then == "dead" else fatal)
    character = step.put(replace(character, breath=replace(breath, failures=failures)))
    if roll and fatal:
        step.tell(
            FAILED, who=character, result=roll.result, failures=failures, fatal=fatal, faces=roll.working
        )
    elif roll:
        step.tell(GAVE_IN, who=character, result=roll.result, faces=roll.working)
    elif fatal and failures > breath.failures:
        step.tell(WEAKENED, who=character, failures=failures, fatal=fatal)
    if fatal and failures >= fatal and rule.then == "dead":
        die(step, character, SUFFOCATED)
    elif fatal and failures >= fatal:
        _drop_for_lack_of_air(step, character, is_first_time=failures > breath.failures)
    elif rule.damage is not None and (character.up or fate_at_zero(step, character) != "down"):
        amount = air.worked_out(step, character, rule.damage)
        points = step.total(amount, HARM(SUFFOCATION.en), announce=False, who=character.id)
        hurt(step, character, max(0, points), SUFFOCATION.en)


def _drop_for_lack_of_air(step: Step, character: Character, *, is_first_time: bool) -> None:
    """Bring a character to 0 hit points. For one already down, run the hooks for that the first time."""
    if character.up:
        note_hp_change(step, character, step.put(replace(character, hp=0)))
    elif is_first_time:
        step.rulebook.on_down(step, character.id)


@lru_cache(maxsize=256)  # a crowd that shares its marks is measured once
def _draw_counter(breath: Breath, fatal: int | None) -> tuple[Wording, Weight]:
    """Draw a breath counter for the board, as turns held or marks of failure, and say how grave it is."""
    if breath.held and not breath.failures:
        return Message("held {held}", held=breath.held), ("warning" if breath.held == 1 else "info")
    if not fatal:
        return (Message("choking"), "alarm") if breath.failures else (Message("no air"), "warning")
    weight: Weight = "alarm" if breath.failures >= fatal - 1 else "warning"
    if fatal > _MOST_MARKS or breath.held:
        return f"{breath.held or ''} ×{breath.failures}/{fatal}".lstrip(), weight
    return "×" * breath.failures + "·" * (fatal - breath.failures), weight


def _as_players_see_it(character: Character, breath: Breath, fatal: int | None) -> Message:
    """Return the players' line for someone without air, which has numbers only for a player."""
    if character.player and breath.held:
        return Message("held {held}", held=breath.held)
    if character.player and fatal:
        return Message("no air ×{failures}/{fatal}", failures=breath.failures, fatal=fatal)
    return Message("no air")


def _penalty_fact(pack: Pack, rule: BreathRule, breath: Breath) -> Fact:
    """Return the fact that shows the penalty to rolls from failures of breath, such as exhaustion."""
    name, bonus = pack.both(rule.counter or BREATH.en), f"{rule.bonus * breath.failures:+}"
    tag = Message("{name:both} {count} ({bonus})", name=name, count=breath.failures, bonus=bonus)
    label = Message("{text:both}", text=name)
    return Fact(
        label=label,
        value=f"{breath.failures} ({bonus})",
        tag=tag,
        weight="warning",
        edit=(BREATH, BEARER, ""),
    )


class Breathing(Mechanic):
    """The rules for going without air: held breath, the rolls and failures that follow, and stranglers."""

    section = Section.HARM
    verbs = needing("breath", air.VERBS)
    personal = True

    def rolls(self, scene: Scene) -> Iterable[Request]:
        """Return a request for each character whose held breath is gone, and who must roll for air."""
        airless = [
            (character, character.breath)
            for character in scene.ending()
            if character.breath and not character.breath.held
        ]
        return [
            breath_request(scene, character)
            for character, breath in airless
            if _rolls_for_air(rule_of(scene), breath)
        ]

    def rolls_ahead(self, scene: Scene, character: Character) -> Iterable[tuple[Purpose, range]]:
        """Yield the purpose of a character's roll for air, and the turns after their held breath is gone."""
        if character.breath and _rolls_for_air(rule_of(scene), character.breath):
            yield BREATH_TEST, range(character.breath.held + 1, limits.COUNT + 1)

    def purposes(self, scene: Scene, character: Character) -> Iterable[Purpose]:
        """Return the roll for air of someone who is without it, even while their counter is paused."""
        return [BREATH_TEST] if character.breath else []

    def after_harm(self, step: Step, rolls: Sequence[Roll]) -> None:
        """Count a turn off each held breath, or else apply the turn's roll or failure for air."""
        tests = {roll.request.who: roll for roll in rolls if roll.request.purpose == BREATH_TEST}
        for character in step.ending():
            breath, roll = character.breath, tests.get(character.id)
            if not breath or breath.paused or character.dead:
                continue
            if breath.held:
                step.put(replace(character, breath=replace(breath, held=breath.held - 1)))
                if breath.held == 1:
                    step.tell(BREATH_OUT, who=character)
            elif roll and roll.success:
                step.tell(PASSED, who=character, result=roll.result, faces=roll.working)
            else:
                _fail_for_air(step, character, breath, roll)

    def on_air_change(self, step: Step, character: Character, *, had_air: bool, is_forewarned: bool) -> None:
        """Take the air from someone who is now in an airless place, or give it back if they have left one."""
        if had_air:
            air.submerge(step, character, breath_taken=is_forewarned)
        else:
            air.relieve(step, character)

    def on_fleeing(self, step: Step, fleeing: Collection[str]) -> None:
        """Free those who flee from their stranglers, and make them let go of their victims."""
        air.release(step, [step.cast[id] for id in fleeing])

    def on_death(self, character: Character) -> Character:
        """Return a dead character without their breath counter."""
        return replace(character, breath=None)

    def settle(self, step: Step) -> None:
        """Make the stranglers who are down or gone let go."""
        for victim in list(step.cast.values()):
            if victim.breath and victim.breath.by:
                standing = tuple(id for id in victim.breath.by if id in step.cast and step.cast[id].up)
                air.let_go(step, victim, victim.breath, standing)

    def check(self, context: Context, earlier: Encounter | None) -> None:
        """Raise `Invalid` if a breath counter names a strangler who is not here."""
        for character in context.scene.cast.values():
            if not character.breath:
                continue
            for strangler in character.breath.by:
                check_known(strangler, context.scene.cast, ("characters", character.id, "breath", "by"))

    def fill_in(self, step: Step) -> None:
        """Start a breath counter for anyone who is in an airless place and has none."""
        for character in list(step.cast.values()):
            if not character.breath and not character.dead and step.is_airless_for(character):
                with inside(("characters", character.id)):
                    air.lose_air(step, character, breath_taken=True)

    def check_playable(self, scene: Scene) -> None:
        """Raise `Invalid` if someone without air lacks what the game's breath rule asks of them."""
        for character in scene.cast.values():
            if character.breath:
                try:
                    air.check_can_choke(scene, character)
                except Refusal as problem:
                    raise Invalid(("characters", character.id), problem.message) from problem

    def facts(self, analysis: SceneAnalysis, character: Character) -> Iterable[Fact]:
        """Yield the facts for someone without air: their stranglers, any penalty, and their counter."""
        if not (breath := character.breath):
            return
        for id in breath.by:
            name = analysis.scene.cast[id].name
            tag = Message("strangled by {who}", who=name)
            yield Fact(
                label=Message("strangler"), value=name, tag=tag, weight="danger", edit=(RELEASE, BEARER)
            )
        rule, fatal = rule_of(analysis.scene), fatal_for(analysis.scene, character)
        if rule.bonus and breath.failures:
            yield _penalty_fact(analysis.pack, rule, breath)
        marks, weight = _draw_counter(breath, fatal)
        is_over = not character.up and (rule.then == "down" or not fatal)
        yield Counter(
            label=_HEADING,
            value=marks,
            audience=Audience.TABLE,
            at_table=_as_players_see_it(character, breath, fatal),
            weight="faint" if breath.paused else weight,
            edit=(BREATH, BEARER, ""),
            purpose=BREATH_TEST,
            spoken=Message("held {held}, failures {failures}", held=breath.held, failures=breath.failures),
            paused=breath.paused,
            median=None if is_over else partial(odds.median_turns, analysis, character, breath),
            chart=partial(odds.chart, analysis, character, breath),
        )

    def expects(self, analysis: SceneAnalysis) -> Iterable[Expectation]:
        """Yield lines on who may be overcome on the coming turn, and who runs out of breath."""
        scene, dying = analysis.scene, analysis.once(doomed)
        counting = [
            (character, character.breath)
            for character in scene.ending()
            if character.breath and not character.breath.paused and character.id not in dying
        ]
        for character, breath in counting:
            if not breath.held and (expectation := _risk_of_being_overcome(analysis, character, breath)):
                yield expectation
        last_breath = [character.name for character, breath in counting if breath.held == 1]
        yield from expected_of(
            last_breath, Urgency.WARNING, Tone.NOTICE, N_("Runs out of breath: {who:names}.")
        )

    def effects(self, analysis: SceneAnalysis, character: Character) -> Iterable[tuple[str, dict[str, Any]]]:
        """Yield a character's breath counter for JSON, with the odds of how it ends."""
        if breath := character.breath:
            yield (
                BREATH.en,
                {
                    "held": breath.held,
                    "failures": breath.failures,
                    "chances": finish(odds.chances(analysis, character, breath)),
                    "median_turns": finish(odds.median_turns(analysis, character, breath)),
                },
            )

    def report_character(self, analysis: SceneAnalysis, character: Character) -> dict[str, Any]:
        """Return the JSON key for a character's breath counter, which is None while they breathe."""
        if not (breath := character.breath):
            return {"breath": None}
        return {
            "breath": {
                "held": breath.held,
                "failures": breath.failures,
                "median_turns": finish(odds.median_turns(analysis, character, breath)),
                "by": [name_of(analysis.scene, id) for id in breath.by],
                "paused": breath.paused,
            }
        }


def _risk_of_being_overcome(
    analysis: SceneAnalysis, character: Character, breath: Breath
) -> Expectation | None:
    """Return the warning that lack of air will or may kill or drop a character next turn, or None."""
    rule, fatal = rule_of(analysis.scene), fatal_for(analysis.scene, character)
    is_last_failure = fatal is not None and breath.failures + 1 >= fatal
    most = air.worked_out(analysis.scene, character, rule.damage or 0).highest
    if is_last_failure and not rule.roll and (character.up or rule.then == "dead"):
        certain = N_("Suffocates: {who}.") if rule.then == "dead" else N_("Drops for lack of air: {who}.")
        return Expectation(Urgency.RISK_OF_DEATH, Tone.BAD, Message(certain, who=character.name))
    if is_last_failure and rule.then == "dead":
        message = Message("{who} may suffocate: {chance:percent}.", who=character.name)
    elif character.up and (is_last_failure or most >= character.hp + character.temp_hp):
        message = Message("{who} may drop for lack of air: {chance:percent}.", who=character.name)
    else:
        return None
    return Expectation(
        Urgency.RISK_OF_DEATH, Tone.BAD, message, partial(odds.overcome_by, analysis, character, 1)
    )
