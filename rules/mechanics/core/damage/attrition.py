"""What the harm of the coming turns will do: what is certain of it, and what is likely."""

from collections.abc import Iterable, Iterator
from functools import partial

from msgspec import Struct

from rules.dice.notation import read_amount
from rules.engine import prognosis
from rules.engine.analysis import SceneAnalysis
from rules.engine.facts import Expectation, Harm, Urgency, expected_of
from rules.mechanics.core.damage.surviving import last_stand_of
from rules.mechanics.core.damage.wounds import damage_taken, fate_at_zero
from rules.model.events import Tone
from rules.model.messages import N_, Message
from rules.model.pack import Pack
from rules.model.records import replace
from rules.model.state import Character
from rules.model.status import Status
from rules.model.terms import MAX_HP
from rules.model.work import Work
from rules.odds.amounts import damage_chances, gathered
from rules.odds.attrition import Loss, median_turns_to_lose


def in_force(pack: Pack, harms: Iterable[Harm], turns_ahead: int = 1) -> list[Harm]:
    """Return the harms that count so many turns ahead: the strongest of each kind and source."""
    kinds: dict[str, dict[str, Harm]] = {}
    for harm in harms:
        if harm.turns is None or harm.turns >= turns_ahead:
            known = pack.find(harm.kind, kinds) if kinds else None
            sources = kinds.setdefault(known or harm.kind, {})
            if harm.source not in sources or harm.damage > sources[harm.source].damage:
                sources[harm.source] = harm if known in (None, harm.kind) else replace(harm, kind=known)
    return [harm for sources in kinds.values() for harm in sources.values()]


def by_kind(pack: Pack, harms: Iterable[Harm]) -> dict[str, Harm]:
    """Return the coming turn's harm of each kind, to be shown. Several sources of one kind are added up."""
    totals: dict[str, Harm] = {}
    for harm in in_force(pack, harms):
        if earlier := totals.get(harm.kind):
            dice = read_amount(f"{earlier}+{harm}") if earlier.dice or harm.dice else None
            harm = Harm(harm.kind, earlier.damage + harm.damage, dice=dice)
        totals[harm.kind] = harm
    return totals


def _loss_range(analysis: SceneAnalysis, character: Character, turns_ahead: int = 1) -> tuple[int, int]:
    """Return the least and the most hit points that a character's harms will take on a coming turn."""
    least = most = 0
    for harm in in_force(analysis.pack, analysis.harms.get(character.id, ()), turns_ahead):
        kind = harm.kind
        taken = damage_taken(analysis.scene, character, harm.dice.lowest if harm.dice else harm.damage, kind)
        lowest = harm.after_saving(harm.dice.lowest if harm.dice else harm.damage)
        least += damage_taken(analysis.scene, character, lowest, kind) if harm.saved else taken
        most += damage_taken(analysis.scene, character, harm.dice.highest, kind) if harm.dice else taken
    return least, most


def _affects_harm(pack: Pack, status: Status) -> bool:
    """Return whether a status may end a harm, or change how much damage it does."""
    if status.kind == "condition":
        return (
            bool(status.changes)
            or pack.condition(status.known_as).halves_damage
            or bool(pack.condition(status.known_as).resists)
            or bool(pack.condition(status.known_as).traits)
        )
    return status.save is not None


def _only_harms_hurt(analysis: SceneAnalysis, character: Character) -> bool:
    """Return whether nothing but harms can change a character's hit points or bring them down."""
    if character.regen or character.bearing("effect") or last_stand_of(analysis.scene, character, {}):
        return False
    breath = analysis.pack.breath
    return not (character.breath and breath and (breath.damage is not None or breath.then == "down"))


def _only_harms_matter(analysis: SceneAnalysis, character: Character) -> bool:
    """Return whether nothing but harms changes a character's hit points, and no roll can end one."""
    may_change = any(_affects_harm(analysis.pack, status) for status in character.statuses)
    return not may_change and _only_harms_hurt(analysis, character)


def _may_lose_maximum(pack: Pack, character: Character) -> bool:
    """Return whether a character's maximum of hit points may change as time passes, taking some with it."""
    return bool(character.breath) or any(
        MAX_HP.en in status.changes or pack.condition(status.known_as).max_hp is not None
        for status in character.statuses
    )


def down_in(analysis: SceneAnalysis, character: Character) -> int | None:
    """Return the turns until harm brings a character down, or None if it never will or dice decide."""
    if (
        not character.up
        or not (harms := analysis.harms.get(character.id))
        or is_up_to_dice(analysis, character)
    ):
        return None
    hp, passed = character.hp + character.temp_hp, 0
    # The loss is the same each turn until one of the harms ends.
    for end in (*sorted({harm.turns for harm in harms if harm.turns}), None):
        each_turn, _ = _loss_range(analysis, character, passed + 1)
        if each_turn and (end is None or each_turn * (end - passed) >= hp):
            return passed + (hp + each_turn - 1) // each_turn
        if end:
            hp, passed = hp - each_turn * (end - passed), end
    return None


def is_up_to_dice(analysis: SceneAnalysis, character: Character) -> bool:
    """Return whether a character is being harmed in a way that `down_in` cannot count exactly."""
    harms = analysis.harms.get(character.id)
    return bool(harms and (any(harm.dice for harm in harms) or not _only_harms_matter(analysis, character)))


def _chances_of_loss(analysis: SceneAnalysis, character: Character, harm: Harm) -> Loss:
    """Return each number of hit points that a harm can take from a character in a turn, with its chance."""
    rolled = damage_chances(harm.dice).items() if harm.dice else [(harm.damage, 1.0)]
    taken = ((damage_taken(analysis.scene, character, total, harm.kind), chance) for total, chance in rolled)
    return tuple(gathered(taken).items())


def likely_down_in(analysis: SceneAnalysis, character: Character) -> Work[int | None]:
    """Work out the median number of turns until a character is down, or None if that is not in sight."""
    if not (character.up and is_up_to_dice(analysis, character)):
        return down_in(analysis, character)
    harms = analysis.harms[character.id]
    if any(harm.turns for harm in harms) or not _only_harms_matter(analysis, character):
        if _only_harms_hurt(analysis, character) and not _may_lose_maximum(analysis.pack, character):
            return (yield from prognosis.median_turns_to_wear_down(analysis, character))
        return (yield from prognosis.median_turns(analysis, character, prognosis.STAYING_UP))
    losses = tuple(_chances_of_loss(analysis, character, harm) for harm in in_force(analysis.pack, harms))
    return (yield from median_turns_to_lose(character.hp + character.temp_hp, losses))


class Threats(Struct):
    """Those whom the coming turn's harm will surely kill or bring down, may do so, or will only hurt."""

    dead: list[Character] = []
    down: list[Character] = []
    at_risk: list[Character] = []
    hurt: list[Character] = []


def threats(analysis: SceneAnalysis) -> Threats:
    """Sort the characters by what the coming turn's harm will do to them."""
    found, scene = Threats(), analysis.scene
    found.dead += [
        character
        for character in scene.starting()
        if character.regen_stopped and not character.hp and character.at_zero == "down"
    ]
    for character in scene.starting():
        if character.id not in analysis.harms or character in found.dead:
            continue
        least, most = _loss_range(analysis, character)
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
        elif last_stand_of(scene, character, {}):
            found.at_risk.append(character)
        elif fate_at_zero(scene, character) == "dead":
            found.dead.append(character)
        elif character.up:
            found.down.append(character)
    return found


def doomed(analysis: SceneAnalysis) -> set[str]:
    """Return the ids of the characters whom the coming turn's harm will surely kill."""
    return {character.id for character in analysis.once(threats).dead}


def expectations(analysis: SceneAnalysis) -> Iterator[Expectation]:
    """Yield the Next turn panel's lines on who dies, goes down, may do either, or takes damage."""

    def names(characters: list[Character]) -> list[str]:
        """Return these characters' names."""
        return [character.name for character in characters]

    found = analysis.once(threats)
    yield from expected_of(names(found.dead), Urgency.DEATH, Tone.BAD, N_("Dies: {who:names}."))
    yield from expected_of(names(found.down), Urgency.GOING_DOWN, Tone.BAD, N_("Goes down: {who:names}."))
    for character in found.at_risk:
        dies = fate_at_zero(analysis.scene, character) == "dead"
        risk = N_("{who} may die: {chance:percent}.") if dies else N_("{who} may go down: {chance:percent}.")
        chance = partial(prognosis.chance_by, analysis, character, prognosis.STAYING_UP, 1)
        yield Expectation(Urgency.GOING_DOWN, Tone.BAD, Message(risk, who=character.name), chance)
    yield from expected_of(names(found.hurt), Urgency.ROUTINE, Tone.QUIET, N_("Takes damage: {who:names}."))
