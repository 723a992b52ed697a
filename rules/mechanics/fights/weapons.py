"""Weapons on a sheet, or on a template."""

from functools import lru_cache
from typing import Any

from rules.dice.amounts import Amount
from rules.engine.facts import BEARER, Fact
from rules.engine.step import Step
from rules.engine.stored import StoredCommand
from rules.language.bearers import BEARERS
from rules.language.kinds import Either
from rules.language.params import BONUS, THEN, flag, option
from rules.language.references import DamageKind, kinds_of
from rules.language.traits import TraitSum
from rules.language.verb import Key, Param, Verb
from rules.language.words import quote
from rules.mechanics.core.cast.sheets import critical_damage_of
from rules.mechanics.core.damage.arguments import MORE
from rules.mechanics.fights.weapon_words import (
    REACH_FLAGS,
    TIMES,
    CriticalDice,
    WeaponDamage,
    WeaponName,
    weapons_in_use,
)
from rules.model import limits, terms
from rules.model.events import EventKind, Remark
from rules.model.invalid import Invalid, Path, inside
from rules.model.messages import N_, Message, Refusal
from rules.model.records import replace
from rules.model.state import Character, MoreDamage, Weapon
from rules.model.terms import NONE, Term
from rules.model.text import find
from rules.packs.influence import REACHES

ARMED = EventKind("armed", N_("{who:names}: {weapon}, {does:facts}."))
DISARMED = EventKind("disarmed", N_("{who:names}: no more {weapon}."))
TEMPLATE_ARMED = EventKind("template-armed", N_("Template {name}: {weapon}, {does:facts}."))
TEMPLATE_DISARMED = EventKind("template-disarmed", N_("Template {name}: no more {weapon}."))
OTHER_HAND = Remark(
    "other-hand",
    N_("This takes the place of the {weapon} of {who:names}. To hold two, give each its own name."),
)
PIERCES = Remark("weapon-pierces", N_("Armour does not stop {kind:term}, as it is a kind of damage."))


def check_weapons(sheet: Character, path: Path) -> None:
    if len(sheet.weapons) > limits.WEAPONS:
        raise Invalid(path, Message("A sheet holds at most {limit} weapons.", limit=limits.WEAPONS))
    for name, each in sheet.weapons.items():
        with inside((*path, "weapons", name, "damage")):
            for part in (each, *each.more):
                critical_damage_of(part)


def described(weapon: Weapon, then: str) -> list[Message]:
    parts = [Message("{bonus} to hit", bonus=f"{weapon.bonus:+}")] if weapon.bonus else []
    parts.append(Message("damage {amount}", amount=weapon.damage))
    if weapon.dice:
        parts.append(Message("criticals from {dice}", dice=weapon.dice))
    if weapon.kind:
        parts.append(Message("{kind:term}", kind=weapon.kind))
    parts += [Message("+ {amount} {kind:term}", amount=each.damage, kind=each.kind) for each in weapon.more]
    if weapon.reach:
        parts.append(Message("melee") if weapon.reach == "melee" else Message("ranged"))
    if weapon.trait:
        parts.append(Message("rolls {trait:term}", trait=weapon.trait))
    if weapon.off:
        parts.append(Message("off hand"))
    if weapon.times:
        parts.append(Message("blows: {count}", count=weapon.times))
    if then:
        parts.append(Message("then {line}", line=then))
    return parts


def _with_weapon(sheet: Character, name: str, given: Weapon | None) -> Character:
    name = find(name, sheet.weapons) or name
    if given:
        return replace(sheet, weapons=sheet.weapons | {name: given})
    return replace(sheet, weapons={key: each for key, each in sheet.weapons.items() if key != name})


def _changes_hands(sheet: Character, name: str, given: Weapon) -> bool:
    had = find(name, sheet.weapons)
    return bool(had and sheet.weapons[had].off != given.off)


def _as_saved(damage: Amount) -> int | str:
    return str(damage) if damage.dice else damage.highest


def weapon(
    step: Step,
    bearers: tuple[list[Character], Character | None],
    name: str,
    damage: Amount | Term,
    **traits: Any,
) -> None:
    who, template = bearers
    if len(reaches := [each for each in REACHES if traits.pop(each, False)]) > 1:
        raise Refusal("A weapon is `melee` or `ranged`. For one that is thrown too, give a second weapon.")
    traits["reach"] = next(iter(reaches), None)
    traits["more"] = tuple(MoreDamage(_as_saved(each), kind) for each, kind in traits.get("more", ()))
    if then := traits.get("then"):
        traits["then"] = StoredCommand.of(step, then, travels=True, is_branch=True).line
        who = [step.cast[bearer.id] for bearer in who]  # one of them may now have a handle
    given = None
    if isinstance(damage, Amount):
        critical_damage_of(given := Weapon(_as_saved(damage), **traits))
    elif not any(find(name, each.weapons) for each in filter(None, (*who, template))):
        held = list({name: None for each in filter(None, (*who, template)) for name in each.weapons})
        raise Refusal('There is no weapon "{word}" to drop (weapons: {names:terms}).', word=name, names=held)
    if given and (replaced := [each for each in who if _changes_hands(each, name, given)]):
        step.remark(OTHER_HAND(weapon=name, who=[each.name for each in replaced]))
    line = given and StoredCommand.of_weapon(given.then).spoken(step.context(), step.language)
    does = [[each.template, each.values] for each in described(given, line or "")] if given else []
    changed = [step.put(after) for each in who if (after := _with_weapon(each, name, given)) != each]
    if changed and given:
        step.tell(ARMED, who=changed, weapon=name, does=does)
    elif changed:
        step.tell(DISARMED, who=changed, weapon=name)
    if template and (after := _with_weapon(template, name, given)) != template:
        check_weapons(after, ("templates", after.id))
        step.campaign = replace(step.campaign, templates=step.campaign.templates | {after.id: after})
        if given:
            step.tell(TEMPLATE_ARMED, name=after.name, weapon=name, does=does)
        else:
            step.tell(TEMPLATE_DISARMED, name=after.name, weapon=name)
    if given and given.kind and step.pack.has("armour"):
        step.remark(PIERCES(kind=given.kind))


WEAPON = Verb(
    Term("weapon", "arma"),
    N_("Give a weapon, change one, or drop it with `none`."),
    (
        BEARERS,
        Param(Term("name", "nombre"), WeaponName(), N_("which weapon"), required=True, offer=weapons_in_use),
        Param(
            Term("damage", "daño"), Either(WeaponDamage(), NONE), N_("its damage: 5, or 1d8+3"), required=True
        ),
        flag(Term("off", "torpe", "off hand", "otra mano", "otra"), N_("held in the off hand")),
        *REACH_FLAGS,
        BONUS,
        option(Term("trait", "rasgo"), TraitSum(), N_("the trait that it rolls")),
        option(Term("kind", "tipo"), DamageKind(kinds_of), N_("a kind of damage"), bare=True),
        MORE,
        TIMES,
        replace(
            option(
                Term("dice", "dados"),
                CriticalDice(),
                N_("the dice behind a fixed damage, for a critical"),
                needs="critical dice",
            ),
            exact=True,
        ),
        replace(THEN, ask=N_("a command for `them`, whom it hits"), only_with="damage"),
    ),
    weapon,
    Key("weapon", "W", N_("weapon")),
    needs="health",
    deferrable=False,
)


@lru_cache(maxsize=1024)
def weapon_fact(name: str, held: Weapon, then: str, language: str) -> Fact:
    """Its line is edited whole, so that nothing of it is lost."""
    words = [
        param.term.spoken(language)
        + ("" if value is True else f"={quote(terms.spoken(str(value), language))}")
        for param in WEAPON.params[:-1]
        if param.keyed and (value := param.name == held.reach or getattr(held, param.name, None))
    ]
    words += [f"+ {each.damage} {quote(terms.spoken(each.kind, language))}" for each in held.more]
    words += [THEN.term.spoken(language), then] if then else []
    return Fact(
        label=name,
        value=Message("{parts:everyone}", parts=described(held, then)),
        edit=(WEAPON.term, BEARER, quote(name), str(held.damage), *words),
    )
