"""A sheet as an event stores it, and what is different between two."""

from typing import Any

from rules.mechanics.core.cast.arming import described
from rules.mechanics.core.tracks.holders import carried
from rules.model.messages import Message
from rules.model.pack import Pack
from rules.model.state import Character
from rules.packs.tracks import tracks_of

Summary = dict[str, Any]

HIT_POINT_KEYS = ("hp", "max_hp", "hp_dice")


def summary(pack: Pack, character: Character) -> Summary:
    """Return a sheet as an event stores it: the fields that are set, with each track as `now/most`."""
    health = (*HIT_POINT_KEYS, "armour", "resist", "vulnerable", "regen", "stopped_by", "at_zero", "xp")
    fields = (*(health if pack.health else ()), "player", "ally", "hidden", "dice", "traits", "immune")
    sheet = {name: value for name in fields if (value := getattr(character, name)) or name == "hp"}
    if tracks := [track for track in tracks_of(pack, character).values() if track.name in character.traits]:
        sheet["traits"] = character.traits | {
            track.name: f"{track.now}/{track.most}" if track.limit else track.now for track in tracks
        }
    if things := carried(character):
        sheet["things"] = things
    if character.weapons:
        sheet["weapons"] = {
            name: [[phrase.template, phrase.values] for phrase in described(weapon, "")]
            for name, weapon in character.weapons.items()
        }
    if features := _features(pack, character):
        sheet["features"] = features
    return sheet


def _features(pack: Pack, character: Character) -> dict[str, str]:
    """Return the abilities and circumstances that a sheet only names, each with any uses and amount."""
    features = {
        name: amount for name, amount in character.circumstances.items() if name in pack.circumstances
    }
    for name, ability in character.abilities.items() if not character.text else ():
        if not ability.do:
            features[name] = " ".join(
                filter(None, [f"×{ability.uses}" if ability.uses else "", ability.amount])
            )
    return features


def beyond(sheet: Summary, other: Summary) -> Summary:
    """Return the entries of one summary that the other lacks or gives another value, hit points aside."""
    more: Summary = {}
    for key, value in sheet.items():
        if isinstance(value, dict):
            more[key] = {
                name: entry for name, entry in value.items() if other.get(key, {}).get(name) != entry
            }
        elif key == "immune":
            more[key] = [immunity for immunity in value if immunity not in other.get(key, ())]
        elif key not in HIT_POINT_KEYS and other.get(key) != value:
            more[key] = value
    return {key: value for key, value in more.items() if value}


def _removed_entries(before: Summary, after: Summary) -> Summary:
    """Return the entries of `before` that `after` lacks altogether.

    One with a new value is not among them.
    """
    gone: Summary = {}
    for key, value in beyond(before, after).items():
        if isinstance(value, dict):
            gone[key] = {name: entry for name, entry in value.items() if name not in after.get(key, {})}
        elif key == "immune" or key not in after:
            gone[key] = value
    return {key: value for key, value in gone.items() if value}


def changes(before: Summary, after: Summary) -> list[Message]:
    """Return phrases for how one summary differs from another, or the whole new sheet if none does."""
    told, new = [], beyond(after, before)
    was = f"{before.get('hp')}/{before.get('max_hp')}"
    now = f"{after.get('hp')}/{after.get('max_hp')}"
    if was != now:
        told.append(Message("{points} hp", points=f"{was} → {now}"))
    for name, value in new.pop("traits", {}).items():
        had = before.get("traits", {}).get(name)
        told.append(
            Message("{trait:term} {change}", trait=name, change=value if had is None else f"{had} → {value}")
        )
    for name, does in new.pop("weapons", {}).items():
        told.append(Message("{weapon} ({does:facts})", weapon=name, does=does))
    if new:
        told.append(Message("{sheet:sheet}", sheet=new))
    gone = _removed_entries(before, after)
    told += [Message("no more {weapon}", weapon=name) for name in gone.pop("weapons", {})]
    if gone:
        told.append(Message("no longer {sheet:sheet}", sheet=gone))
    return told or [Message("{sheet:sheet}", sheet=after)]
