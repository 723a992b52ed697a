"""What a sheet says of who someone is, such as their people and class, of which only the level is played."""

import re

from rules.model.terms import Term

_CLASSES = (
    "barbarian|bard|cleric|druid|fighter|monk|paladin|ranger|rogue|sorcerer|warlock|wizard|bárbar[oa]|bard[oa]"
    "|clérig[oa]|druida|guerrer[oa]|monje|monja|paladín|exploradora?|pícar[oa]|hechicer[oa]|bruj[oa]|mag[oa]"
)
_PEOPLE = (
    "(?:(?:high|wood|hill|mountain|rock|forest|lightfoot|stout|variant|half|alt[oa])[ -])?"
    "(?:human|dwarf|elf|drow|halfling|gnome|orc|tiefling|dragonborn|goliath|aasimar|human[oa]|enan[oa]"
    "|(?:semi)?(?:elf|orc)[oa]|median[oa]|gnom[oa]|tiflin|dracónid[oa]|goliat)"
)
_WHO = rf"(?:{_PEOPLE} )?(?:{_CLASSES})(?: {_PEOPLE})?"
_UNPLAYED = "speed|velocidad|darkvision|visión en la oscuridad|proficiency bonus|bonificador por competencia"
_LEVEL = "(?:level|nivel|lvl)"
_ASIDE = r"(?: \([^()0-9]{1,40}\))?"
# Other words may change the meaning, as in `level 3 of the tower`.
_LEVEL_AND_CLASS = re.compile(
    rf"(?:(?:class|clase): )?(?:{_WHO}{_ASIDE} (?:(?:de )?{_LEVEL} )?([0-9]{{1,2}})"
    rf"|{_LEVEL} ([0-9]{{1,2}}) {_WHO}|([0-9]{{1,2}})(?:st|nd|rd|th)[ -]level {_WHO}){_ASIDE}",
    re.IGNORECASE,
)
_ONLY_A_CLASS = re.compile(rf"(?:{_CLASSES}) [0-9]+", re.IGNORECASE)
_THE_LEVEL = re.compile(rf"(?:de )?{_LEVEL} [0-9]+|[0-9]+(?:\w\w[ -]level)?", re.IGNORECASE)
_DESCRIBES = re.compile(
    rf"(?:{_WHO}|{_PEOPLE}){_ASIDE}|(?:{_UNPLAYED}):? \+?[0-9]+ ?(?:ft|feet|m|pies|metros)?"
    r"|(?:played by|(?:jugad|interpretad|llevad)[oa] por|l[oa] (?:juega|lleva))(?: [^\W\d_]+){1,2}",
    re.IGNORECASE,
)
LABELS = Term(
    *("race", "raza", "species", "especie", "class", "clase", "subclass", "subclase", "background"),
    *("trasfondo", "alignment", "alineamiento", "languages", "idiomas", "player", "jugador", "jugadora"),
)


def level_and_class(part: str) -> tuple[str, str] | None:
    """Return the level in a part such as `Dwarf Fighter 4 (Champion)`, and its other words, or None.

    A class with only a number is left to the reader of fields, which adds up several.
    """
    found = None if _ONLY_A_CLASS.fullmatch(part) else _LEVEL_AND_CLASS.fullmatch(part)
    if not found:
        return None
    return found[1] or found[2] or found[3], " ".join(_THE_LEVEL.sub("", part).split())


def only_describes(part: str) -> bool:
    """Return whether a part says who someone is, and so is meant as a note."""
    return bool(_DESCRIBES.fullmatch(part)) or LABELS.matches(part.partition(":")[0])
