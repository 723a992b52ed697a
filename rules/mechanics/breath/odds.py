"""How long someone lasts without air."""

from rules.engine import prognosis
from rules.engine.facts import Chart
from rules.engine.outlook import Outlook
from rules.mechanics.breath.air import breath_request, fatal_for, rule_of
from rules.model import limits
from rules.model.messages import Message
from rules.model.records import replace
from rules.model.state import Breath, Character
from rules.model.terms import BREATH
from rules.model.work import Work
from rules.odds.pooled import Suffocation, median_tests


def _counted(outlook: Outlook, character: Character, breath: Breath) -> Suffocation | None:
    """The quick way, where it all comes down to counting failures of one roll."""
    scene = outlook.scene
    rule, fatal = rule_of(scene), fatal_for(scene, character)
    if fatal is None or rule.damage is not None or (rule.roll and rule.bonus):
        return None
    series = (
        (breath_request(scene, character), outlook.typed_for(character.id, BREATH.en)) if rule.roll else None
    )
    return Suffocation.of(series, max(1, fatal - breath.failures))


def _course(outlook: Outlook, character: Character, breath: Breath) -> Work[prognosis.Course | None]:
    """A paused counter is judged as if it went on."""
    going_on = replace(character, breath=replace(breath, paused=False))
    return prognosis.course(outlook, going_on, BREATH.en, until_down=True)


def overcome_by(outlook: Outlook, character: Character, turns: int) -> Work[float]:
    """The chance that it has killed them, or dropped them where that is the rule."""
    yield
    if not (breath := character.breath):
        return 0.0
    if counted := _counted(outlook, character, breath):
        return counted.dead_after(turns - breath.held)
    found = yield from _course(outlook, character, breath)
    return found.by(turns) if found else 0.0


def median_turns(outlook: Outlook, character: Character, breath: Breath) -> Work[int | None]:
    if counted := _counted(outlook, character, breath):
        turns = breath.held + median_tests(counted)
        return turns if turns <= limits.COUNT else None
    found = yield from _course(outlook, character, breath)
    return found.median if found else None


def chances(outlook: Outlook, character: Character, breath: Breath) -> Work[dict[str, float] | None]:
    if counted := _counted(outlook, character, breath):
        return {rule_of(outlook.scene).then: counted.dead_after(limits.COUNT - breath.held)}
    found = yield from _course(outlook, character, breath)
    return found.chances if found else None


def chart(outlook: Outlook, character: Character, breath: Breath) -> Work[Chart | None]:
    def lasting(turns: int) -> Work[float]:
        overcome = yield from overcome_by(outlook, character, turns)
        return min(1 - overcome, 0.9999) if overcome else 1.0  # a sliver of risk must not round away

    yield
    rule = rule_of(outlook.scene)
    kills = rule.fatal is not None and rule.then == "dead"
    if not (kills or character.up) or not (yield from chances(outlook, character, breath)):
        return None
    median = (yield from median_turns(outlook, character, breath)) or 8
    caption = Message("chance of being alive") if kills else Message("chance of being up")
    return Chart(caption, lasting, range(1, max(4, median + median // 2) + 1))
