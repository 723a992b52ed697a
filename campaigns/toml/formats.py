"""Which format a file needs."""

import re
from collections.abc import Collection, Iterable, Iterator
from fnmatch import fnmatchcase
from functools import lru_cache
from itertools import chain
from typing import Any

from rules.model.state import Campaign, Character, Encounter, Timer
from rules.model.status import Status
from rules.model.toml import parse_toml

FIRST_FORMAT, LATEST_FORMAT = 1, 2
_NEWLY_HELD = (
    "roll",
    "joint",
    "oppose",
    "divide",
    "dual",
    "attack",
    "escape",
    "spend",
    "regain",
    "mark",
    "track",
    "use",
    "boost",
)
_NEW_PACK_KEYS = (
    *(
        "turn_seconds",
        "abilities/*",
        "tracks/*",
        "rests/*",
        "traits/defaults/*",
        "traits/derived/*",
        "oppose/margin",
        "initiative/dice_if/*",
    ),
    *("health/lost", "health/down_counts_as", "options/*/at_once", "effects/*/leaves"),
    *(f"rolls/*/{key}*" for key in ("fumble", "steps", "passes_if", "criticals", "takes", "tells")),
    *(
        f"conditions/*/{key}*"
        for key in ("on/", "traits/", "levels", "max_hp", "halves", "lasts", "offer", "distracts")
    ),
)
_NEW_WORDS = re.compile(
    r"\b(for [0-9]|once|ask|alike|immune|(level|by|unless|lasting|temp_hp)[-+]?=)|=[0-9]+/[0-9]"
    r"|stopped_by=|^damage .*(save=| [+] )|^condition .*[-+]=|^clear .* [0-9]"
)


def format_for(encounters: Collection[Encounter], sheets: Iterable[Character] = ()) -> int:
    """The oldest that can say all of this, so that older programs go on opening what they can."""
    people = (who for each in encounters for who in each.characters.values())
    is_new = any(map(_is_new_encounter, encounters)) or any(map(_is_new_character, chain(people, sheets)))
    return 2 if is_new else FIRST_FORMAT


def _is_new_encounter(encounter: Encounter) -> bool:
    hazards = (each for place in encounter.places.values() for each in place.statuses)
    return (
        bool(encounter.split or encounter.aloud or encounter.imported)
        or any(map(_is_new_timer, encounter.timers))
        or any(map(_is_new_status, hazards))
    )


def _is_new_timer(timer: Timer) -> bool:
    """An older program would make a mere reminder of a command that it cannot read."""
    verb = timer.do.partition(" ")[0]
    is_new_command = verb != "remind" and (verb in _NEWLY_HELD or _NEW_WORDS.search(timer.do))
    return bool(timer.seconds or timer.every or is_new_command)


def _is_new_status(status: Status) -> bool:
    return bool(status.lasts.seconds or status.level or status.once or status.by or status.changes)


def _is_new_character(who: Character) -> bool:
    has_fled_here = who.is_situation and any(each.is_flight for each in who.statuses)
    return bool(
        has_fled_here
        or who.tracks
        or who.immune
        or who.abilities
        or who.stopped_by
        or who.text
        or who.xp
        or any(map(_is_new_status, who.statuses))
        or any(each.thrown or each.fumble for each in who.rolled)
        or any(each.dice or each.reach or each.more or each.then for each in who.weapons.values())
    )


@lru_cache(maxsize=4)
def _is_new_pack(lines: tuple[str, ...]) -> bool:
    keys = _keys_in(parse_toml("\n".join(lines).encode()))
    return any(fnmatchcase(key, new) and "degrees" not in key for key in keys for new in _NEW_PACK_KEYS)


def _keys_in(table: dict[str, Any], start: str = "") -> Iterator[str]:
    for key, value in table.items():
        if isinstance(value, dict):
            yield from _keys_in(value, f"{start}{key.lower()}/")
        else:
            yield start + key.lower()


def format_of(campaign: Campaign) -> int:
    has_time = campaign.untold_days or campaign.waited or campaign.played
    if (
        has_time
        or campaign.clocks
        or campaign.spells
        or campaign.imported
        or not campaign.rules.conditions_apply
        or _is_new_pack(campaign.pack)
        or any(each.seconds for each in campaign.hazards.values())
    ):
        return 2
    return format_for(campaign.encounters.values(), (*campaign.party.values(), *campaign.templates.values()))
