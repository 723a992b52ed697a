"""Weapons on a sheet, or on a template."""

from functools import lru_cache
from typing import Any

from rules.dice.amounts import Amount
from rules.engine.facts import BEARER, Fact
from rules.engine.gist import as_data
from rules.engine.step import Step
from rules.engine.stored import StoredCommand
from rules.language.bearers import BEARERS
from rules.language.kinds import Either
from rules.language.params import BONUS, THEN, flag, option
from rules.language.references import DamageKind, kinds_of
from rules.language.switches import SWITCH, switch_for, term_of, with_params
from rules.language.traits import TraitSum
from rules.language.verb import Key, Param, Verb
from rules.language.words import quote
from rules.mechanics.core.cast.arming import as_saved, described
from rules.mechanics.core.cast.fields.weapon_figures import OFF_HAND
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
from rules.model.messages import N_, Message, Refusal, Wording
from rules.model.pack import Pack
from rules.model.records import replace
from rules.model.state import Character, MoreDamage, Weapon
from rules.model.terms import NONE, Term
from rules.model.text import find
from rules.packs.circumstances import word_of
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
    """Raise `Invalid` if a sheet has too many weapons, or one whose damage cannot be read."""
    if len(sheet.weapons) > limits.WEAPONS:
        raise Invalid(path, Message("A sheet holds at most {limit} weapons.", limit=limits.WEAPONS))
    for name, held in sheet.weapons.items():
        with inside((*path, "weapons", name, "damage")):
            for part in (held, *held.more):
                critical_damage_of(part)


def _with_weapon(sheet: Character, name: str, given: Weapon | None) -> Character:
    """Return the sheet with the `given` weapon under that name, or without it if none is given."""
    name = find(name, sheet.weapons) or name
    if given:
        return replace(sheet, weapons=sheet.weapons | {name: given})
    return replace(sheet, weapons={key: held for key, held in sheet.weapons.items() if key != name})


def _changes_hands(sheet: Character, name: str, given: Weapon) -> bool:
    """Return whether the `given` weapon would replace one of that name in the other hand."""
    had = find(name, sheet.weapons)
    return bool(had and sheet.weapons[had].off != given.off)


def _for_weapons(pack: Pack) -> list[str]:
    """Return the names of the game's circumstances that a weapon can have."""
    return [name for name, rule in pack.circumstances.items() if rule.weapon]


def _with_circumstances(verb: Verb, pack: Pack) -> Verb:
    """Return the `weapon` verb with a word for each circumstance that a weapon can have."""
    return with_params(
        verb, [replace(switch_for(pack, name), only_with="damage") for name in _for_weapons(pack)]
    )


def _described(pack: Pack, held: Weapon, then: Wording) -> list[Message]:
    """Return the phrases that describe a weapon, with its circumstances."""
    phrases = described(held, then)
    place = len(phrases) - bool(then)
    phrases[place:place] = [Message("{text:both}", text=pack.both(name)) for name in held.circumstances]
    return phrases


def weapon(
    step: Step,
    bearers: tuple[list[Character], Character | None],
    name: str,
    damage: Amount | Term,
    **traits: Any,
) -> None:
    """Run `weapon`: give, replace or drop a weapon, on characters or on a template."""
    who, template = bearers
    if len(reaches := [reach for reach in REACHES if traits.pop(reach, False)]) > 1:
        raise Refusal("A weapon is `melee` or `ranged`. For one that is thrown too, give a second weapon.")
    traits["reach"] = next(iter(reaches), None)
    said = [key.removeprefix(SWITCH) for key in list(traits) if key.startswith(SWITCH) and traits.pop(key)]
    traits["circumstances"] = tuple(
        name for name in _for_weapons(step.pack) if word_of(step.pack, name) in said
    )
    traits["more"] = tuple(MoreDamage(as_saved(amount), kind) for amount, kind in traits.get("more", ()))
    if then := traits.get("then"):
        traits["then"] = StoredCommand.of(step, then, travels=True, is_branch=True).line
        who = [step.cast[bearer.id] for bearer in who]  # one of them may now have a handle
    given = None
    if isinstance(damage, Amount):
        critical_damage_of(given := Weapon(as_saved(damage), **traits))
    elif not any(find(name, sheet.weapons) for sheet in filter(None, (*who, template))):
        held = list({name: None for sheet in filter(None, (*who, template)) for name in sheet.weapons})
        raise Refusal('There is no weapon "{word}" to drop (weapons: {names:terms}).', word=name, names=held)
    if given and (replaced := [sheet for sheet in who if _changes_hands(sheet, name, given)]):
        step.remark(OTHER_HAND(weapon=name, who=[sheet.name for sheet in replaced]))
    gist = StoredCommand.of_weapon(given.then).full_gist(step.context()) if given else ""
    does = as_data(_described(step.pack, given, gist)) if given else []
    changed = [step.put(after) for sheet in who if (after := _with_weapon(sheet, name, given)) != sheet]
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
        flag(OFF_HAND, N_("held in the off hand")),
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
    adapt_to_pack=_with_circumstances,
)


@lru_cache(maxsize=1024)
def weapon_fact(pack: Pack, name: str, held: Weapon, then: str, gist: Wording, language: str) -> Fact:
    """Return a weapon's line on the sheet. It is edited whole, so that nothing of it is lost.

    `then` is its command as it is typed, and `gist` the same in words.
    """
    words = [
        param.term.spoken(language)
        + ("" if value is True else f"={quote(terms.spoken(str(value), language))}")
        for param in WEAPON.params[:-1]
        if param.keyed and (value := param.name == held.reach or getattr(held, param.name, None))
    ]
    words += [
        term_of(pack, word_of(pack, own)).spoken(language)
        for own in _for_weapons(pack)
        if own in held.circumstances
    ]
    words += [f"+ {more.damage} {quote(terms.spoken(more.kind, language))}" for more in held.more]
    words += [THEN.term.spoken(language), then] if then else []
    return Fact(
        label=name,
        value=Message("{parts:everyone}", parts=_described(pack, held, gist)),
        edit=(WEAPON.term, BEARER, quote(name), str(held.damage), *words),
    )
