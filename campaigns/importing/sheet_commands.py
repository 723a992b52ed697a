"""Spells sheets and their fields as commands, for whatever must show a line before it is carried out."""

from typing import Any

from msgspec import structs

from campaigns.importing.sheet_fields import context_for
from rules.dice.amounts import Amount, Flat
from rules.dice.notation import read_amount
from rules.language.numbers import OutOf
from rules.language.spelling import spell
from rules.language.things import same_thing
from rules.language.verb import Command
from rules.language.words import in_quotes, quote
from rules.mechanics.core.cast.arming import Arming
from rules.mechanics.core.cast.scores import IMMUNITIES, RESIST, THINGS, TRAITS, VULNERABLE, WEAPONS, Scores
from rules.model import terms
from rules.model.state import Ability, Campaign, Character, Weapon
from rules.packs.shelf import pack_of
from rules.packs.tracks import track_called

_OF_A_FIRST_ENTRANCE = ("hp", "max_hp", "hidden", "visible", "copies", "scores")
_ABILITY_KEYS = ("uses", "back", "recharge", "source", "cost", "targets", "timing")


def spell_fields(args: dict[str, Any], campaign: Campaign) -> str:
    """Return some arguments of `add`, as they are typed after the name."""
    context = context_for(campaign)
    assert context.verb
    return spell(Command(context.verb, args), context).partition(" ")[2]


def fields_to_update(sheet: Character, args: dict[str, Any], campaign: Campaign) -> dict[str, Any]:
    """Return the arguments of `set` that bring a sheet up to date with those of `add`.

    What play has changed stays so: wounds, spent tracks, things, and whether players have seen them.
    """
    changes = {key: value for key, value in args.items() if key not in _OF_A_FIRST_ENTRANCE}
    full: Amount | None = args.get("max_hp") or args.get("hp")
    if full and not full.dice:
        changes["max_hp"] = full
        if sheet.up and full.highest > sheet.max_hp:
            changes["hp"] = Flat(sheet.hp + full.highest - sheet.max_hp)
    if scores := _scores_to_update(sheet, args.get("scores", {}), campaign):
        changes["scores"] = scores
    return changes


def _scores_to_update(sheet: Character, scores: Scores, campaign: Campaign) -> Scores:
    """Return the scores without those that would give back what has been spent or handed over."""
    kept = {}
    for (table, name), value in scores.items():
        is_a_thing = same_thing(name, sheet.things) or same_thing(name, campaign.things)
        if is_a_thing and (table == THINGS or (table == TRAITS and same_thing(name, sheet.things))):
            continue
        track = track_called(pack_of(campaign), sheet, name) if table == TRAITS else None
        if not track:
            kept[table, name] = value
        elif isinstance(value, OutOf) and value.most != track.most:
            now = track.now if track.fills else track.now + value.most - track.most
            kept[table, name] = OutOf(max(0, min(now, value.most)), value.most)
    return kept


def arguments_for(sheet: Character) -> dict[str, Any]:
    """Return the arguments of `add` or `template` that give a sheet's numbers, defences and weapons."""
    scores: dict[tuple[str, str], object] = {}
    for name, value in sheet.traits.items():
        most = sheet.tracks[name].max if name in sheet.tracks else None
        scores[TRAITS, name] = OutOf(most, most) if most else value
    scores |= {(RESIST.en, kind): amount for kind, amount in sheet.resist.items()}
    scores |= {(VULNERABLE.en, kind): amount for kind, amount in sheet.vulnerable.items()}
    scores |= {(IMMUNITIES, name): terms.YES.en for name in sheet.immune}
    scores |= {(THINGS, name): count for name, count in sheet.things.items()}
    if sheet.xp:
        scores[TRAITS, terms.XP.en] = sheet.xp
    for name, weapon in sheet.weapons.items():
        figures = {
            key: getattr(weapon, key) or None for key in ("bonus", "kind", "more", "off", "reach", "times")
        }
        scores[WEAPONS, name] = Arming(weapon.damage, weapon.dice, **figures)
    given = {
        "hp": read_amount(sheet.hp_dice) if sheet.hp_dice else sheet.max_hp and Flat(sheet.max_hp),
        "scores": scores,
        **{key: getattr(sheet, key) for key in ("player", "ally", "hidden", "armour", "regen", "at_zero")},
        "stopped_by": sheet.stopped_by,
    }
    if 0 < sheet.hp < sheet.max_hp:
        given |= {"hp": Flat(sheet.hp), "max_hp": Flat(sheet.max_hp)}
    return {key: value for key, value in given.items() if value}


def _spell_weapon(weapon: Weapon) -> str:
    """Return a weapon's figures and what follows its hit, as `weapon` takes them after its name."""
    words = [str(weapon.damage), weapon.reach or "", f"bonus={weapon.bonus}"]
    words += [f"kind={quote(weapon.kind)}"] if weapon.kind else []
    words += [f"+ {more.damage} {quote(more.kind)}" for more in weapon.more]
    words += [f"times={weapon.times}"] if weapon.times else []
    return " ".join([*filter(None, words), f"then {weapon.then}"])


def _spell_ability(ability: Ability) -> str:
    """Return an ability's price and command, as they are typed after its name."""
    fields = structs.asdict(ability)
    words = [
        f"{'from' if key == 'source' else key}={quote(str(fields[key]))}"
        for key in _ABILITY_KEYS
        if fields[key]
    ]
    words += ["concentration"] if ability.concentration else []
    words += [f"do {ability.do}"] if ability.do else []
    return " ".join(words)


def lines_to_make(sheet: Character, campaign: Campaign) -> list[str]:
    """Return the commands that make a template of a stat block's sheet. Its prose is not among them."""
    name = in_quotes(sheet.name)
    lines = [f"template {name} {spell_fields(arguments_for(sheet), campaign)}"]
    for title, track in sheet.tracks.items():
        if track.back and track.max:
            lines.append(f"track {name} {in_quotes(title)} {track.max} back={track.back}")
    for title, weapon in sheet.weapons.items():
        if weapon.then:
            lines.append(f"weapon {name} {in_quotes(title)} {_spell_weapon(weapon)}")
    # One that shares another's uses must come after it.
    for title, ability in sorted(sheet.abilities.items(), key=lambda pair: bool(pair[1].source)):
        if words := _spell_ability(ability):
            lines.append(f"ability {name} {in_quotes(title)} {words}")
    return lines
