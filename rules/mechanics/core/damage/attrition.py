"""What the harm of the coming turns will do: what is certain of it, and what is likely."""

from collections.abc import Iterable, Iterator
from functools import partial

from msgspec import Struct

from rules.engine import prognosis
from rules.engine.analysis import SceneAnalysis
from rules.engine.facts import Expectation, Harm, Urgency, expected_of
from rules.mechanics.core.damage.wounds import damage_taken, fate_at_zero
from rules.model.events import Tone
from rules.model.messages import N_, Message
from rules.model.pack import Pack
from rules.model.state import Character
from rules.model.status import Status
from rules.model.work import Work
from rules.odds.amounts import damage_chances, gathered
from rules.odds.attrition import Loss, median_turns_to_lose


def strongest(pack: Pack, harms: Iterable[Harm], turns_ahead: int = 1) -> dict[str, Harm]:
    """By kind, on a coming turn. Of two of a kind, the stronger counts."""
    by_kind: dict[str, Harm] = {}
    for harm in harms:
        if harm.turns is None or harm.turns >= turns_ahead:
            spelling = (by_kind and pack.find(harm.kind, by_kind)) or harm.kind
            if spelling not in by_kind or harm.damage > by_kind[spelling].damage:
                by_kind[spelling] = harm
    return by_kind


def _loss(analysis: SceneAnalysis, character: Character, turns_ahead: int = 1) -> tuple[int, int]:
    """The least and the most that their harms will take from them on a coming turn."""
    least = most = 0
    for kind, harm in strongest(analysis.pack, analysis.harms.get(character.id, ()), turns_ahead).items():
        taken = damage_taken(analysis.scene, character, harm.dice.lowest if harm.dice else harm.damage, kind)
        least += taken
        most += damage_taken(analysis.scene, character, harm.dice.highest, kind) if harm.dice else taken
    return least, most


def _has_a_say(pack: Pack, status: Status) -> bool:
    """It may end a harm, or change what that takes."""
    if status.kind == "condition":
        return (
            bool(status.changes)
            or pack.condition(status.name).halves_damage
            or bool(pack.condition(status.name).traits)
        )
    return status.kind == "effect" or status.save is not None


def _is_left_to_harms(analysis: SceneAnalysis, character: Character) -> bool:
    """Whether nothing else changes their hit points, and no roll can end a harm."""
    if character.regen or any(_has_a_say(analysis.pack, each) for each in character.statuses):
        return False
    breath = analysis.pack.breath
    return not (character.breath and breath and (breath.damage is not None or breath.then == "down"))


def down_in(analysis: SceneAnalysis, character: Character) -> int | None:
    """The turns until their harms bring them down, if they ever will and no die has a say."""
    if (
        not character.up
        or not (harms := analysis.harms.get(character.id))
        or is_up_to_dice(analysis, character)
    ):
        return None
    hp, passed = character.hp + character.temp_hp, 0
    # The loss is the same each turn until one of the harms ends.
    for end in (*sorted({each.turns for each in harms if each.turns}), None):
        each_turn, _ = _loss(analysis, character, passed + 1)
        if each_turn and (end is None or each_turn * (end - passed) >= hp):
            return passed - (-hp // each_turn)
        if end:
            hp, passed = hp - each_turn * (end - passed), end
    return None


def is_up_to_dice(analysis: SceneAnalysis, character: Character) -> bool:
    """Whether they are being harmed in a way that `down_in` cannot count."""
    harms = analysis.harms.get(character.id)
    return bool(harms and (any(each.dice for each in harms) or not _is_left_to_harms(analysis, character)))


def _chances_of_loss(analysis: SceneAnalysis, character: Character, kind: str, harm: Harm) -> Loss:
    rolled = damage_chances(harm.dice).items() if harm.dice else [(harm.damage, 1.0)]
    taken = ((damage_taken(analysis.scene, character, total, kind), chance) for total, chance in rolled)
    return tuple(gathered(taken).items())


def likely_down_in(analysis: SceneAnalysis, character: Character) -> Work[int | None]:
    """The median number of turns until they are down."""
    if not (character.up and is_up_to_dice(analysis, character)):
        return down_in(analysis, character)
    harms = analysis.harms[character.id]
    if any(each.turns for each in harms) or not _is_left_to_harms(analysis, character):
        return (yield from prognosis.median_turns(analysis, character, prognosis.STAYING_UP))
    by_kind = strongest(analysis.pack, harms).items()
    losses = tuple(_chances_of_loss(analysis, character, kind, harm) for kind, harm in by_kind)
    return (yield from median_turns_to_lose(character.hp + character.temp_hp, losses))


class Threats(Struct):
    """Those whom the coming turn's harm will surely kill or bring down, may do so, or will only hurt."""

    dead: list[Character] = []
    down: list[Character] = []
    at_risk: list[Character] = []
    hurt: list[Character] = []


def threats(analysis: SceneAnalysis) -> Threats:
    found, scene = Threats(), analysis.scene
    found.dead += [e for e in scene.starting() if e.regen_stopped and not e.hp and e.at_zero == "down"]
    for character in (
        each for each in scene.starting() if each.id in analysis.harms and each not in found.dead
    ):
        least, most = _loss(analysis, character)
        hp = min(character.full_hp, character.hp + (0 if character.regen_stopped else character.regen))
        has_effects = bool(character.bearing("effect"))
        if not most or (has_effects and not character.up):  # their effect tells how they fare
            continue
        if most < hp + character.temp_hp:
            if least:
                found.hurt.append(character)
        elif least < max(1, hp + character.temp_hp) or has_effects or (hp and not character.up):
            if character.up:
                found.at_risk.append(character)
        elif fate_at_zero(scene, character) == "dead":
            found.dead.append(character)
        elif character.up:
            found.down.append(character)
    return found


def doomed(analysis: SceneAnalysis) -> set[str]:
    return {each.id for each in analysis.once(threats).dead}


def expectations(analysis: SceneAnalysis) -> Iterator[Expectation]:
    def names(characters: list[Character]) -> list[str]:
        return [each.name for each in characters]

    found = analysis.once(threats)
    yield from expected_of(names(found.dead), Urgency.DEATH, Tone.BAD, N_("Dies: {who:names}."))
    yield from expected_of(names(found.down), Urgency.GOING_DOWN, Tone.BAD, N_("Goes down: {who:names}."))
    for each in found.at_risk:
        dies = fate_at_zero(analysis.scene, each) == "dead"
        risk = N_("{who} may die: {chance:percent}.") if dies else N_("{who} may go down: {chance:percent}.")
        chance = partial(prognosis.chance_by, analysis, each, prognosis.STAYING_UP, 1)
        yield Expectation(Urgency.GOING_DOWN, Tone.BAD, Message(risk, who=each.name), chance)
    yield from expected_of(names(found.hurt), Urgency.ROUTINE, Tone.QUIET, N_("Takes damage: {who:names}."))
