"""What a spell comes to when a given caster casts it at a given level."""

import re
from collections.abc import Iterator, Mapping
from functools import lru_cache

from msgspec import Struct

from rules.dice.formulas import names_in, value_of
from rules.model import limits
from rules.model.messages import does_not_fit
from rules.model.pack import Formula, Pack, SpellRule
from rules.model.records import replace
from rules.model.state import Ability, Character
from rules.packs.features import features_held
from rules.packs.sheet import implied_by_a_track, points_of, spelling_of
from rules.packs.tracks import TrackState, tracks_of

HIGHEST_LEVEL = 9
TRAITS = {"dc": "spell-dc", "attack": "spell-attack", "modifier": "spell-modifier"}  # by name in a formula
CASTER_LEVEL = "caster-level"
NAMES = ("level", "above", "tier", *TRAITS)  # all that a spell's formulas may use

_BRACES = re.compile(r"\{([^{}]*)\}")
_HEALING = re.compile(r"heal them [0-9]\S*")
_DC_OVER_ATTACK = 8
_TIERS = (1, 5, 11, 17)  # the caster's level at which each begins


class Cast(Struct, frozen=True):
    """A spell with its formulas worked out."""

    name: str  # in English
    rule: SpellRule
    level: int
    lines: tuple[str, ...]  # its commands, after any attack
    later: tuple[str, ...]  # its commands for those whom it reaches later, if it lingers
    switched: str  # its command while its circumstance holds
    hit: str
    then: str
    lasts: str
    times: int
    most: int | None
    attack: int | None
    lacks: tuple[str, ...]  # the caster's numbers that it needs, and that are not known
    assumed_level: int  # what the caster's level was taken to be, if it counts and is not known
    more_healing: tuple[tuple[str, int], ...] = ()  # what each of the caster's features has added

    @property
    def only_holds(self) -> bool:
        """Whether all that it does is to keep conditions on those who fail a save when it is cast."""
        is_plain = self.rule.concentration and self.is_whole and not (self.hit or self.rule.lingers)
        return is_plain and all(" unless=" in line and line.endswith(" by=self") for line in self.lines)

    @property
    def uses_an_ability(self) -> bool:
        """Whether its first command uses one of its caster's abilities, which so pays for it."""
        return bool(self.lines) and self.lines[0].startswith("use self ")

    @property
    def is_played(self) -> bool:
        """Whether it has an attack or a command, and does not just show its text."""
        return bool(self.hit or self.lines)

    @property
    def raises_the_dead(self) -> bool:
        """Whether its first command revives its targets, so that it is cast on the dead."""
        return bool(self.lines) and self.lines[0].startswith("revive them")

    @property
    def is_whole(self) -> bool:
        """Whether nothing of it is left to the GM."""
        return self.is_played and not self.rule.partly


def slot_track(level: int) -> str:
    """Return the name of the track that holds the slots of a level."""
    return f"slots{level}"


def slots_of(pack: Pack, character: Character) -> dict[int, TrackState]:
    """Return a character's tracks of slots by level, from the lowest."""
    tracks = {pack.english(name): track for name, track in tracks_of(pack, character).items()}
    levels = range(1, HIGHEST_LEVEL + 1)
    return {level: tracks[slot_track(level)] for level in levels if slot_track(level) in tracks}


def _trait(pack: Pack, character: Character, name: str) -> int | None:
    """Return the value of a trait, or None if the sheet neither has it nor implies it."""
    if spelling := spelling_of(pack, name, character.traits):
        return points_of(pack, character, spelling, percent_too=True)
    return implied_by_a_track(pack, character, name)


def _numbers_of(pack: Pack, caster: Character, own: Ability) -> dict[str, int]:
    """Return what is known of a caster's DC, attack, modifier and level, with what follows from the rest."""
    level = _trait(pack, caster, "level")
    stated = {name: _trait(pack, caster, trait) for name, trait in TRAITS.items()}
    if (own.dc, own.attack, own.modifier) != (None, None, None):  # it is from a second list of spells
        stated = {"dc": own.dc, "attack": own.attack, "modifier": own.modifier}
    known = {name: value for name, value in stated.items() if value is not None}
    # A monster's proficiency goes by its challenge, so only a character's own `level` gives it.
    proficiency = 2 + (level - 1) // 4 if level else None
    if "dc" in known:
        known.setdefault("attack", known["dc"] - _DC_OVER_ATTACK)
    elif "modifier" in known and proficiency:
        known.setdefault("attack", known["modifier"] + proficiency)
    if "attack" in known:
        known.setdefault("dc", known["attack"] + _DC_OVER_ATTACK)
        if proficiency:
            known.setdefault("modifier", known["attack"] - proficiency)
    if caster_level := own.caster_level or _trait(pack, caster, CASTER_LEVEL) or level:
        known[CASTER_LEVEL] = caster_level
    return known


def formulas_of(rule: SpellRule) -> Iterator[Formula]:
    """Yield every formula in a spell's entry."""
    for text in (*rule.commands, *rule.later_commands, rule.switched, rule.hit, rule.then, rule.lasts):
        yield from _BRACES.findall(text)
    yield from (formula for formula in (rule.times, rule.most) if formula is not None)


def _filled(text: str, names: Mapping[str, int], lacks: tuple[str, ...]) -> str:
    """Return a text with each formula in braces worked out. A DC that is not known is left out."""
    if "dc" in lacks:
        text = text.replace(" dc={dc}", "")
    text = _BRACES.sub(lambda formula: str(value_of(formula[1], names)), text)
    return re.sub(r"(?<=[0-9])\+0\b", "", text.replace("+-", "-"))


@lru_cache(maxsize=1024)
def _worked_out(
    name: str, rule: SpellRule, level: int, numbers: tuple[tuple[str, int], ...], least: int
) -> Cast:
    """Return a spell as it is cast with these numbers. `least` stands in for a caster's level."""
    known = dict(numbers)
    used = {word for formula in formulas_of(rule) for word in names_in(formula)}
    if unknown := sorted(used - set(NAMES)):
        raise does_not_fit(unknown[0], NAMES)
    if rule.hit:
        used.add("attack")
    lacks = tuple(word for word in TRAITS if word in used and word not in known)
    tier = max(1, sum(known.get(CASTER_LEVEL, least) >= start for start in _TIERS))
    names = dict.fromkeys(TRAITS, 0) | known | {"level": level, "above": level - rule.level, "tier": tier}
    return Cast(
        name,
        rule,
        level,
        lines=tuple(_filled(line, names, lacks) for line in rule.commands),
        later=tuple(_filled(line, names, lacks) for line in rule.later_commands),
        switched=_filled(rule.switched, names, lacks),
        hit=_filled(rule.hit, names, lacks),
        then=_filled(rule.then, names, lacks),
        lasts=_filled(rule.lasts, names, lacks),
        times=1 if rule.times is None else max(1, min(limits.BLOWS, value_of(rule.times, names))),
        most=None if rule.most is None else max(1, value_of(rule.most, names)),
        attack=known.get("attack"),
        lacks=lacks,
        assumed_level=least if "tier" in used and CASTER_LEVEL not in known else 0,
    )


def _with_more_healing(pack: Pack, caster: Character, cast: Cast) -> Cast:
    """Return a spell of healing with what its caster's features add to that. Any other is left alone."""
    if not (cast.level and cast.lines and _HEALING.fullmatch(cast.lines[0])):
        return cast
    added = tuple(
        (name, value_of(rule.heals_more, {"level": cast.level}))
        for name, rule in features_held(pack, caster).items()
        if rule.heals_more
    )
    healing = cast.lines[0] + "".join(f"{points:+}" for _name, points in added)
    return replace(cast, lines=(healing, *cast.lines[1:]), more_healing=added)


def cast_by(pack: Pack, caster: Character, name: str, rule: SpellRule, own: Ability) -> Cast:
    """Return a spell as a caster casts it. `own` is what their sheet says of it."""
    numbers = _numbers_of(pack, caster, own)
    level = max(rule.level, own.level or 0) if rule.level else 0
    # Nobody has slots of a level before they reach twice that, less one.
    least = 1 if CASTER_LEVEL in numbers else 2 * max(slots_of(pack, caster), default=1) - 1
    cast = _worked_out(name, rule, level, tuple(numbers.items()), least)
    if rule.hit and level == rule.level and pack.find(name, caster.weapons):  # which has its own numbers
        return replace(cast, lacks=tuple(word for word in cast.lacks if word != "attack"), assumed_level=0)
    return _with_more_healing(pack, caster, cast)
