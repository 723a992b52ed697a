"""What damage and healing do to someone, whatever their cause."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Literal

from rules.dice.formulas import value_of
from rules.dice.purposes import PurposeKind
from rules.engine.step import DamageTaken, Step
from rules.language.switches import term_of
from rules.mechanics.core.damage.surviving import stays_up
from rules.model.events import EventKind, Remark, Tone
from rules.model.house_rules import house_numbers
from rules.model.messages import N_
from rules.model.pack import Pack
from rules.model.records import replace
from rules.model.scene import Scene
from rules.model.state import Character
from rules.model.terms import ALL, FALL, KINDS_JOINER
from rules.packs.circumstances import Ward, warding, word_of
from rules.packs.conditions import halves_damage, is_immune, kinds_that_differ, most_hp
from rules.packs.sheet import armour_of, cannot_be_healed, formula_on
from rules.packs.shelf import pack_of

Hit = Sequence[tuple[int, str]]  # so much damage of each kind, all at once

HARM = PurposeKind("harm")  # the dice of what hurts each turn

HURT = EventKind(
    "hurt",
    N_("{who} takes {taken}{kind:taken}{absorbed:absorbed}: {before} → {hp}{past:past}."),
    without_numbers=N_("{who} takes {kind:damage}."),
    brief=N_("{who:label} {before} → {hp}{absorbed:absorbed}"),
    crowd=N_("{who:names} take {taken} each{kind:from}."),
    if_hp_stays=N_("{who} takes {taken}{kind:taken}{absorbed:absorbed}, and stays at {hp}."),
    plays=True,
)
BOLSTERED = EventKind("bolstered", N_("{who}'s temporary hit points: {points}."))
HEALED = EventKind(
    "healed",
    N_("{who} heals {amount}: {before} → {hp}."),
    without_numbers=N_("{who} is healed."),
    brief=N_("{who:label} {before} → {hp}"),
)
DOWN = EventKind("down", N_("{who} goes down."), Tone.BAD, public=True, stops=True)
DIED = EventKind("died", N_("{who} dies."), Tone.BAD, public=True, stops=True)
RISEN = EventKind("risen", N_("{who} is up again."), Tone.GOOD, public=True)
CUSHIONED = EventKind("cushioned", N_("{who}'s temporary hit points take {points}, leaving {left}."))
OVERKILLED = EventKind("overkilled", N_("{who} is killed outright."), Tone.BAD, public=True, stops=True)
BEYOND_HELP = EventKind("stifled", N_("{who} cannot be helped without air."), Tone.NOTICE, public=True)
WARDED = EventKind("warded", N_("{who}: {name:both} counted."), Tone.QUIET)
NO_KIND = Remark(
    "ward-needs-kind",
    N_("Does {who}'s {name:both} count? The damage has no kind, so not unless the line says `{word}`."),
)
WHICH_KIND = Remark(
    "damage-needs-kind", N_("Is the damage {kinds:any}? Then say so, as that changes it for {who:names}.")
)
BYPASSED = Remark("bypassed", N_("Armour does not stop {kind:term}, as it is a kind of damage: {who:names}."))


def meets_armour(scene: Scene, kind: str) -> bool:
    """Return whether armour absorbs this kind of damage: that of no kind, and falls by a house rule."""
    pack = pack_of(scene.campaign)
    is_cushioned_fall = kind == FALL.en and scene.rules.fall_armour and pack.has("fall_armour")
    return (not kind or is_cushioned_fall) and pack.has("armour")


def _points_and_percent(pack: Pack, table: Mapping[str, int | str], kind: str) -> tuple[int, int]:
    """Return the points and the percentage that a table of resistances or vulnerabilities gives for a kind.

    Points add up, and percentages do not.
    """
    values = [table[key] for key in {kind and pack.find(kind, table), ALL.en} if key and key in table]
    percentages = [int(value.removesuffix("%")) for value in values if isinstance(value, str)]
    return sum(value for value in values if isinstance(value, int)), max(percentages, default=0)


def damage_taken(
    scene: Scene, character: Character, amount: int, kind: str, wards: tuple[Ward, ...] = ()
) -> int:
    """Return the hit points that a character would lose to so much damage of one kind."""
    return total_taken(scene, character, [(amount, kind)], wards=wards)


def _after_defences(
    scene: Scene, pack: Pack, character: Character, amount: int, kind: str, wards: tuple[Ward, ...] = ()
) -> int:
    """Return damage of one kind after a character's immunity, armour, resistance and vulnerability.

    Points apply first, then the percentage resisted, then that of vulnerability, rounding down each time.
    """
    armour = armour_of(pack, character) if meets_armour(scene, kind) else 0
    if kind and (character.immune or character.statuses) and is_immune(pack, character, kind):
        return 0
    is_halved = character.statuses and halves_damage(pack, character, kind)
    ward = warding(pack, wards, kind) if wards else None
    if not (amount and (character.resist or character.vulnerable or is_halved or ward)):
        return max(0, amount - armour)
    points_off, percent_off = _points_and_percent(pack, character.resist, kind)
    points_on, percent_on = _points_and_percent(pack, character.vulnerable, kind)
    if is_halved:
        percent_off = max(percent_off, 50)
    if ward:
        percent_off = max(percent_off, ward.percent)
    resisted = max(0, amount + points_on - points_off - armour) * max(0, 100 - max(0, percent_off)) // 100
    return resisted * (100 + percent_on) // 100


def fate_at_zero(scene: Scene, character: Character) -> Literal["dead", "down", "dying"]:
    """Return what becomes of a character at 0 hit points, by their sheet, the house rules and the pack."""
    pack = pack_of(scene.campaign)
    usual: Literal["down", "dying"] = "dying" if pack.has("dying") else "down"
    if character.at_zero:
        return usual if character.at_zero == "dying" else character.at_zero
    ruled = scene.rules.zero_hp if pack.has("zero_hp") else ""
    npcs_die = ruled == "npcs" or (pack.health and pack.health.npcs_die)
    return "dead" if ruled == "dead" or (npcs_die and not character.player) else usual


def damage_left(scene: Scene, character: Character, hit: Hit, wards: tuple[Ward, ...] = ()) -> int:
    """Return the total damage of a hit after a character's armour, resistances and vulnerabilities."""
    pack = pack_of(scene.campaign)
    return sum([_after_defences(scene, pack, character, amount, kind, wards) for amount, kind in hit])


def total_taken(
    scene: Scene, character: Character, hit: Hit, margin: int = 0, wards: tuple[Ward, ...] = ()
) -> int:
    """Return the hit points that a character would lose to a hit.

    A pack may work them out from the damage and the `margin` of the attack.
    """
    pack, damage = pack_of(scene.campaign), damage_left(scene, character, hit, wards)
    if not (pack.health and pack.health.lost is not None and any(amount for amount, _ in hit)):
        return damage
    names = {**house_numbers(scene.rules), "damage": damage, "margin": margin}
    return max(0, formula_on(pack, character, pack.health.lost, **names))


def hurt(
    step: Step,
    character: Character,
    amount: int,
    kind: str = "",
    *,
    more: Hit = (),
    critical: bool = False,
    margin: int = 0,
    wards: tuple[Ward, ...] = (),
    leaves_one: bool = False,
) -> int:
    """Deal damage to a character, tell it and whatever follows, and return the damage as it was taken.

    `more` holds further parts of the same hit, of other kinds. Temporary hit points are lost first.
    """
    before, hit = step.cast[character.id], [(amount, kind), *more]
    if before.dead:
        return 0
    taken = total_taken(step, before, hit, margin, wards)
    cushioned = min(before.temp_hp, taken)
    lost, past = taken - cushioned, max(0, taken - cushioned - before.hp)
    if leaves_one and before.hp:
        lost, past = min(lost, before.hp - 1), 0
    after = step.put(replace(before, hp=max(0, before.hp - lost), temp_hp=before.temp_hp - cushioned))
    stopped, kinds = 0, [kind]
    if more or taken != amount:
        lessened = [_after_defences(step, step.pack, before, *part, wards) for part in hit]
        stopped = max(0, sum(points for points, _ in hit) - sum(lessened))
        kinds = [part_kind for (_, part_kind), left in zip(hit, lessened, strict=True) if left]
        kind = KINDS_JOINER.join(dict.fromkeys(part_kind for _, part_kind in hit))
    step.tell(
        HURT, who=after, taken=taken, kind=kind, absorbed=stopped, before=before.hp, hp=after.hp, past=past
    )
    if cushioned:
        step.tell(CUSHIONED, who=after, points=cushioned, left=after.temp_hp)
    if wards:
        _tell_of_wards(step, before, hit, wards)
    if (
        not after.hp
        and before.circumstances
        and stays_up(step, before, DamageTaken(taken, critical, tuple(kinds)))
    ):
        after = step.cast[before.id]
    if taken and not after.hp and _kills_outright(step, after, taken, past):
        die(step, after, OVERKILLED)
    elif taken:
        step.rulebook.on_damage(step, before, DamageTaken(taken, critical, tuple(kinds)))
        note_hp_change(step, before, step.cast[before.id])
    return taken


def _tell_of_wards(step: Step, character: Character, hit: Hit, wards: tuple[Ward, ...]) -> None:
    """Tell which circumstances lessened a hit, and ask about any that may have if it had a kind."""
    pack = step.pack
    covering = [warding(pack, wards, kind) for amount, kind in hit if amount]
    for name in dict.fromkeys(ward.name for ward in covering if ward):
        step.tell(WARDED, who=character, name=pack.both(name))
    if any(amount and not kind for amount, kind in hit):
        ask_about_wards(step, character, wards)


def ask_about_wards(step: Step, character: Character, wards: tuple[Ward, ...]) -> None:
    """Remark on each ward that damage of no kind gets past only because the line says nothing of it."""
    for ward in wards:
        if "" not in ward.kinds:
            word = term_of(step.pack, word_of(step.pack, ward.name)).spoken(step.language)
            step.remark(NO_KIND(who=character.name, name=step.pack.both(ward.name), word=word))


def ask_about_kind(step: Step, targets: Iterable[Character]) -> None:
    """Ask in a preview whether damage of no kind is of one that its targets would not take as it is.

    In a game with armour nothing is asked, since plain damage is there the usual sort.
    """
    pack = step.pack
    if pack.has("armour"):
        return
    alike: dict[tuple[str, ...], dict[str, None]] = {}
    for target in targets:
        if kinds := kinds_that_differ(pack, target):
            alike.setdefault(kinds, {})[target.name] = None
    for kinds, names in alike.items():
        step.remark(WHICH_KIND(kinds=[pack.spoken(kind, step.language) for kind in kinds], who=list(names)))


def remark_on_armour(step: Step, targets: Iterable[Character], kind: str) -> None:
    """Remark on those whose armour does nothing against this kind of damage."""
    if meets_armour(step, kind) or not step.pack.has("armour"):
        return
    if armoured := [target.name for target in targets if armour_of(step.pack, target)]:
        step.remark(BYPASSED(kind=kind, who=armoured))


def _kills_outright(step: Step, character: Character, taken: int, past: int) -> bool:
    """Return whether the pack's rule for massive damage kills a character whom a hit has left at 0.

    `past` is the damage left over. The rule skips those whose sheet says that they only go down, and those
    who die at 0 anyway.
    """
    health = step.pack.health
    if (
        not (health and health.kills)
        or character.at_zero == "down"
        or fate_at_zero(step, character) == "dead"
    ):
        return False
    names = {**house_numbers(step.rules), "damage": taken, "past": past, "max_hp": character.full_hp}
    return bool(value_of(health.kills, names))


def restore(step: Step, before: Character, points: int) -> None:
    """Heal a character by some points, up to their maximum, and tell it. Lack of air may prevent it."""
    if cannot_be_healed(step.pack, step.rules, before):
        step.tell(BEYOND_HELP, who=before)
    elif (hp := min(most_hp(step.pack, before), before.hp + points)) > before.hp:
        after = step.put(replace(before, hp=hp))
        step.tell(HEALED, who=after, amount=hp - before.hp, before=before.hp, hp=hp)
        note_hp_change(step, before, after)


def note_hp_change(step: Step, before: Character, after: Character) -> None:
    """Follow up a change of hit points: kill, or tell of going down or getting up, and run the hooks."""
    if after.dead:
        return
    if not after.hp and fate_at_zero(step, after) == "dead":
        die(step, after)
    elif before.up and not after.up:
        step.tell(DOWN, who=after)
        step.rulebook.on_down(step, after.id)
    elif after.up and not before.up:
        step.tell(RISEN, who=after)
        step.rulebook.on_rising(step, before)
    if after.hp > before.hp:
        step.rulebook.on_healing(step, after.id)


def die(step: Step, character: Character, how: EventKind = DIED) -> None:
    """Mark a character as dead, and tell it with the event `how`."""
    step.tell(how, who=step.put(replace(step.cast[character.id], dead=True)))


def set_temp(step: Step, character: Character, points: int) -> Character:
    """Set a character's temporary hit points, tell it, and return the changed character."""
    character = step.put(replace(character, temp_hp=points))
    step.tell(BOLSTERED, who=character, points=points)
    return character
