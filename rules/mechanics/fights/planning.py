"""Who strikes at whom, with what, and which rolls each blow may call for."""

from msgspec import Struct

from rules.dice.amounts import Amount, Arithmetic, Flat, with_dice_twice
from rules.dice.checks import names_used
from rules.dice.effort import check_damage_dice
from rules.dice.formulas import amount_of, value_of
from rules.dice.purposes import PurposeKind
from rules.dice.rolls import Request
from rules.mechanics.core.cast.sheets import critical_damage_of, damage_of
from rules.mechanics.core.damage.surviving import last_stand_of
from rules.mechanics.fights.reach import usual_reach, weapons_for
from rules.model import terms
from rules.model.house_rules import house_numbers
from rules.model.messages import Message, Refusal
from rules.model.pack import Pack
from rules.model.records import replace
from rules.model.results import TableResult
from rules.model.scene import Scene
from rules.model.state import Character, MoreDamage, Proviso, Reach, Weapon
from rules.model.terms import Term
from rules.model.text import begins, find
from rules.packs.circumstances import Ward, added_damage, holding_for_weapon, wards_against
from rules.packs.conditions import can_act
from rules.packs.features import blows_granted
from rules.packs.influence import damage_from_conditions
from rules.packs.requests import request_for
from rules.packs.sheet import on_sheet, points_of
from rules.packs.shelf import pack_of

# The subject of each is the other party to the blow.
AIM, PARRY, FORCE = PurposeKind("attack"), PurposeKind("parry"), PurposeKind("force")
VERDICT, BLOW_DAMAGE = PurposeKind("verdict"), PurposeKind("blow damage")

FISTS = Term("fists", "puños", "fist", "puño")
NO_WEAPON = Weapon(0)


class AttackOrder(Struct, frozen=True, omit_defaults=True):
    """An attack as the GM ordered it. Histories hold it, so that its blows can be settled again."""

    targets: dict[str, tuple[str, ...]]  # by attacker
    weapon: str = ""
    bonus: int = 0
    parry: str = ""
    options: dict[str, int] = {}
    reach: Reach | None = None
    called: tuple[TableResult, ...] = ()  # for its first blow: the roll to hit, then the damage or the force
    divided: bool = False  # it is the second of two actions
    switches: dict[str, bool] = {}  # of circumstances
    count: int = 0  # of blows, if the line says


class PlannedBlow(Struct, frozen=True):
    """A blow, before any die is thrown."""

    by: str
    target: str
    name: str | None  # of the weapon: "" for fists, and None if the player keeps track of it
    damage: Amount
    damage_with_dice_twice: Amount
    kind: str
    aim: Request
    parry: Request | None
    force: Request | None
    is_judged: bool  # by the GM, as the target lacks the number to reach
    more: tuple[MoreDamage, ...] = ()
    then: str = ""
    text: str = ""
    reach: Reach | None = None  # if the attack or the weapon says
    called_damage: TableResult | None = None
    offers: Proviso | None = None
    wards: tuple[Ward, ...] = ()
    last_stand: str = ""  # the circumstance that may keep the target up
    added: tuple[str, ...] = ()  # the circumstances whose damage it includes, which one hit a turn has
    plain: "PlannedBlow | None" = None  # the same blow without those


def calls_damage(pack: Pack, fighter: Character) -> bool:
    """Return whether a fighter calls out their damage at the table, in a game that has them do so."""
    return pack.attack.called and fighter.rolls_at_table


def second_is_force(pack: Pack) -> bool:
    """Return whether what the table calls out after a hit is a roll of force, and not the damage itself."""
    return bool(pack.attack.force) and not pack.attack.called


def full_attack(pack: Pack, fighter: Character) -> list[tuple[str, str]]:
    """Return each blow of a fighter's usual attack: its weapon, and its hand if that counts.

    The weapon is "" for fists.
    """
    weapons = fighter.weapons
    main = next((name for name, weapon in weapons.items() if not weapon.off), "")
    off = next((name for name, weapon in weapons.items() if weapon.off), "")
    if not off:
        hands = {main: ""}
    elif main:
        hands = {main: "main", off: "off"}
    else:
        hands = {off: "off"}
    hands |= {name: "" for name, weapon in weapons.items() if weapon.times and name not in hands}
    is_stated = any(weapon.times for weapon in weapons.values())
    usual = 1 if is_stated else blows_granted(pack, fighter)
    blows = []
    for name, hand in hands.items():
        blows += [(name, hand)] * (weapons.get(name, NO_WEAPON).times or (1 if hand == "off" else usual))
    return blows


def weapon_for(pack: Pack, fighter: Character, reach: Reach) -> str | None:
    """Return the weapon that a fighter uses at this reach, "" for their usual attack, or None if unclear."""
    fitting = weapons_for(fighter, reach)
    if not fighter.weapons:
        return "" if reach == "melee" or calls_damage(pack, fighter) else None
    if set(fitting) == {name for name, _ in full_attack(pack, fighter)}:
        return ""
    return fitting[0] if len(fitting) == 1 else None


def blows_of(pack: Pack, fighter: Character, attack: AttackOrder) -> list[tuple[str, str]]:
    """Return the weapon and hand of each blow of an attack. Refuse a count that leaves the weapon unclear."""
    blows = _blows_meant(pack, fighter, attack)
    if attack.count in (0, len(blows)):
        return blows
    if len(weapons := dict(blows)) > 1:
        raise Refusal("Say which weapon {who} uses: {names:any}.", who=fighter.name, names=list(weapons))
    return blows[:1] * attack.count


def _blows_meant(pack: Pack, fighter: Character, attack: AttackOrder) -> list[tuple[str, str]]:
    """Return the weapon and hand of each blow: one with the weapon that is meant, or else the usual attack.

    Refuse a name that does not single out a weapon.
    """
    weapon = attack.weapon or (attack.reach and weapon_for(pack, fighter, attack.reach))
    if not weapon:
        return full_attack(pack, fighter)
    exact = find(weapon, fighter.weapons)
    begun = [exact] if exact else [name for name in fighter.weapons if begins(name, weapon)]
    if len(begun) == 1 or (not begun and FISTS.matches(weapon)):
        is_all_they_hold = begun and all(held.off for held in fighter.weapons.values())
        return [(begun[0] if begun else "", "off" if is_all_they_hold else "")]
    raise Refusal(
        '"{word}" does not single out a weapon of {who}. Try {names:any}.',
        who=fighter.name,
        word=weapon,
        names=begun or [*fighter.weapons, FISTS],
    )


def _difficulty_of_hand(scene: Scene, hand: str, *, is_harder: bool) -> dict[str, int]:
    """Return the option that sets a roll's difficulty for the main or off hand, if the game has one."""
    hands, names = pack_of(scene.campaign).attack.hands, house_numbers(scene.rules)
    if not (hands and hand):
        return {}
    usual = value_of(hands.main if hand == "main" else hands.off, names)
    return {"difficulty": usual + (value_of(hands.harder, names) if is_harder else 0)}


def can_parry(pack: Pack, defender: Character) -> bool:
    """Return whether the game has parries, and this defender holds a weapon and can act."""
    return bool(pack.attack.parry and defender.weapons) and can_act(pack, defender)


def _parry_request(scene: Scene, pack: Pack, defender: Character, attacker: str, how: str) -> Request | None:
    """Return the request for a defender's parry with the hand `how`, or None if they make none."""
    if how == "none" or not (can_parry(pack, defender) and on_sheet(pack, defender, pack.attack.parry)):
        return None
    if how == "off" and not any(weapon.off for weapon in defender.weapons.values()):
        raise Refusal("{who} has no weapon in the off hand.", who=defender.name)
    hand = "off" if all(weapon.off for weapon in defender.weapons.values()) else how
    options = _difficulty_of_hand(scene, hand, is_harder=True)
    return request_for(scene, pack.attack_roll, defender, pack.attack.parry, PARRY(attacker), options=options)


def _aim_trait(pack: Pack, fighter: Character, name: str) -> str:
    """Return the trait that a fighter rolls to hit with a weapon.

    Refuse if the roll needs one and has none.
    """
    trait = fighter.weapons.get(name, NO_WEAPON).trait or pack.attack.trait
    if not trait and pack.traits.missing is None and "trait" in names_used(pack.rolls[pack.attack_roll]):
        raise Refusal(
            "This game does not say what {who} rolls to hit. Give a `weapon` with a `trait=`.",
            who=fighter.name,
        )
    return trait


def _plan_blow(
    scene: Scene,
    attack: AttackOrder,
    fighter: Character,
    name: str,
    hand: str,
    target: Character,
    *,
    is_split: bool,
) -> PlannedBlow:
    """Plan one blow with the weapon `name`: its roll to hit, any parry and roll of force, and its damage.

    `is_split` says that the fighter spreads their blows over several targets, which may be harder.
    """
    pack = pack_of(scene.campaign)
    rule, weapon = pack.attack, fighter.weapons.get(name, NO_WEAPON)
    options = attack.options | _difficulty_of_hand(scene, hand, is_harder=is_split)
    if attack.divided:
        options["harder"] = scene.rules.divided_second
    defence = on_sheet(pack, target, rule.against) if rule.against else None
    if rule.against:
        options["need"] = points_of(pack, target, defence) if defence else rule.usual
    is_judged = bool(rule.against) and not defence
    label = (
        Message("{weapon} → {who}", weapon=name, who=target.name)
        if name
        else Message("at {who}", who=target.name)
    )
    holding = holding_for_weapon(scene, fighter, weapon, attack.switches)
    reaches = [circumstance.reach for circumstance in holding.values() if circumstance.reach]
    reach = reaches[0] if reaches else attack.reach or weapon.reach or usual_reach(pack, name)
    trait, bonus = _aim_trait(pack, fighter, name), attack.bonus + weapon.bonus
    aim = request_for(
        scene,
        pack.attack_roll,
        fighter,
        trait,
        AIM(target.id),
        bonus=bonus,
        options=options,
        label=label,
        occasion="attack",
        target=target,
        reach=reach,
        switches=attack.switches,
    )
    aim = replace(aim, against=target.id, label_without_rival=name or Message("an attack"))
    force = None
    if rule.force:
        options = _difficulty_of_hand(scene, hand, is_harder=False)
        force = request_for(
            scene, pack.attack_roll, fighter, rule.force, FORCE(target.id), options=options, label=label
        )
        force = replace(force, against=target.id, label_without_rival=Message("damage"))
    if force or rule.called:
        aim = replace(aim, then=force.purpose if force and not rule.called else BLOW_DAMAGE(target.id))
    damage = damage_of(weapon) if name else amount_of(rule.fists, house_numbers(scene.rules))
    on_critical = critical_damage_of(weapon) if name else with_dice_twice(damage)
    if bonus_damage := damage_from_conditions(pack, scene.rules, fighter, reach):
        damage, on_critical = (Arithmetic(dice, "+", Flat(bonus_damage)) for dice in (damage, on_critical))
    planned = PlannedBlow(
        fighter.id,
        target.id,
        name or (None if calls_damage(pack, fighter) else ""),
        damage,
        on_critical,
        weapon.kind,
        aim if rule.parry else replace(aim, asks="attack", is_opposed=is_judged),
        _parry_request(scene, pack, target, fighter.id, attack.parry),
        force,
        is_judged,
        weapon.more,
        weapon.then,
        weapon.text,
        reach,
        offers=weapon.offers,
    )
    if target.circumstances:
        kinds = [terms.canonical(kind) for kind in (weapon.kind, *(part.kind for part in weapon.more))]
        wards = wards_against(scene, target, kinds, attack.switches, fighter, weapon)
        planned = replace(planned, wards=wards, last_stand=last_stand_of(scene, target, attack.switches))
    added = [name for name, circumstance in holding.items() if circumstance.adds is not None]
    return _with_additions(pack, fighter, planned, added) if added else planned


def _with_additions(pack: Pack, fighter: Character, plain: PlannedBlow, names: list[str]) -> PlannedBlow:
    """Return a blow with the damage that these circumstances add. Refuse one whose dice are not known."""
    damage, twice = plain.damage, plain.damage_with_dice_twice
    for name in names:
        extra = added_damage(pack, fighter, name)
        if not extra.highest:
            raise Refusal(
                "Give {who} the dice of {name:both} first, with `circumstance`.",
                who=fighter.name,
                name=pack.both(name),
            )
        damage = Arithmetic(damage, "+", extra)
        twice = check_damage_dice(Arithmetic(twice, "+", with_dice_twice(extra)))
    return replace(plain, damage=damage, damage_with_dice_twice=twice, added=tuple(names), plain=plain)


def _with_results(pack: Pack, planned: PlannedBlow, called: tuple[TableResult, ...]) -> PlannedBlow:
    """Return a blow with what the table has called out: its roll to hit, and any damage or force."""
    plain = planned.plain and _with_results(pack, planned.plain, called)
    planned = replace(planned, plain=plain, aim=replace(planned.aim, called=called[0]))
    if len(called) == 1:
        return planned
    if planned.force and second_is_force(pack):
        return replace(planned, force=replace(planned.force, called=called[1]))
    return replace(planned, called_damage=called[1])


def plan_blows(scene: Scene, attack: AttackOrder) -> list[PlannedBlow]:
    """Plan every blow of an attack.

    Each target takes a blow in turn, and the last of them any that are left.
    """
    pack, planned_blows = pack_of(scene.campaign), []
    for id, targets in attack.targets.items():
        fighter = scene.cast[id]
        for index, (name, hand) in enumerate(blows_of(pack, fighter, attack)):
            target = scene.cast[targets[min(index, len(targets) - 1)]]
            planned_blows.append(
                _plan_blow(scene, attack, fighter, name, hand, target, is_split=len(targets) > 1)
            )
    if attack.called:
        planned_blows[0] = _with_results(pack, planned_blows[0], attack.called)
    return planned_blows
