"""How long someone lasts without air."""

from rules.engine import prognosis
from rules.engine.analysis import SceneAnalysis
from rules.engine.facts import Chart
from rules.mechanics.breath.air import BREATH_TEST, breath_request, fatal_for, rule_of
from rules.model import limits
from rules.model.messages import Message
from rules.model.records import replace
from rules.model.state import Breath, Character
from rules.model.work import Work
from rules.odds.success_counts import Suffocation, median_tests


def _quick_odds(analysis: SceneAnalysis, character: Character, breath: Breath) -> Suffocation | None:
    """Return the odds of suffocation if they come down to counting failures of one roll, or else None."""
    scene = analysis.scene
    rule, fatal = rule_of(scene), fatal_for(scene, character)
    if fatal is None or rule.damage is not None or (rule.roll and rule.bonus):
        return None
    series = (
        (breath_request(scene, character), analysis.typed_for(character.id, BREATH_TEST))
        if rule.roll
        else None
    )
    return Suffocation.of(series, max(1, fatal - breath.failures))


def _ending_odds(
    analysis: SceneAnalysis, character: Character, breath: Breath
) -> Work[prognosis.EndingOdds | None]:
    """Work out how lack of air ends for a character by playing it in every way.

    A paused counter is judged as if it went on.
    """
    going_on = replace(character, breath=replace(breath, paused=False))
    return prognosis.ending_odds(analysis, going_on, prognosis.STAYING_UP)


def overcome_by(analysis: SceneAnalysis, character: Character, turns: int) -> Work[float]:
    """Work out the chance that lack of air has killed or dropped a character within so many turns."""
    yield
    if not (breath := character.breath):
        return 0.0
    if counted := _quick_odds(analysis, character, breath):
        return counted.dead_after(turns - breath.held)
    found = yield from _ending_odds(analysis, character, breath)
    return found.by(turns) if found else 0.0


def median_turns(analysis: SceneAnalysis, character: Character, breath: Breath) -> Work[int | None]:
    """Work out the median number of turns until lack of air overcomes a character, or None."""
    if counted := _quick_odds(analysis, character, breath):
        turns = breath.held + median_tests(counted)
        return turns if turns <= limits.COUNT else None
    found = yield from _ending_odds(analysis, character, breath)
    return found.median if found else None


def chances(analysis: SceneAnalysis, character: Character, breath: Breath) -> Work[dict[str, float] | None]:
    """Work out the chance of each way in which lack of air can end, or None if it cannot be found."""
    if counted := _quick_odds(analysis, character, breath):
        return {rule_of(analysis.scene).then: counted.dead_after(limits.COUNT - breath.held)}
    found = yield from _ending_odds(analysis, character, breath)
    return found.chances if found else None


def chart(analysis: SceneAnalysis, character: Character, breath: Breath) -> Work[Chart | None]:
    """Work out the chance, turn by turn, that a character without air is still alive or up, as a chart."""

    def lasting(turns: int) -> Work[float]:
        """Work out the chance that they are not overcome within so many turns."""
        overcome = yield from overcome_by(analysis, character, turns)
        return min(1 - overcome, 0.9999) if overcome else 1.0  # a sliver of risk must not round away

    yield
    rule = rule_of(analysis.scene)
    kills = rule.fatal is not None and rule.then == "dead"
    if not (kills or character.up) or not (yield from chances(analysis, character, breath)):
        return None
    median = (yield from median_turns(analysis, character, breath)) or 8
    caption = Message("chance of being alive") if kills else Message("chance of being up")
    return Chart(caption, lasting, range(1, max(4, median + median // 2) + 1))
