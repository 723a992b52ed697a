"""A fifth-edition stat block as a sheet keeps it, which importers write and the screen reads.

It has a line for each field, heading and entry, in the block's own words:

Speed: 30 ft.
Actions
Bite (Recharge 6). Melee Weapon Attack: ...
  A line that is set in is more of the one above.
"""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import Literal

from msgspec import Struct

from rules.model.terms import HEALTH, HIT_POINTS, SIX_SCORES
from rules.model.text import fold

MORE = "  "

# An everyday word is no label, since it may begin an entry such as Life Drain.
_HIT_POINT_LABELS = [word for word in HIT_POINTS.spellings if not HEALTH.matches(word)]
# For each field, its labels with commas between them. The first is the one to write.
FIELD_LABELS = {
    "ac": "armor class,armour class,ac,clase de armadura,ca",
    "hp": ",".join(dict.fromkeys(("hit points", *_HIT_POINT_LABELS))),
    "speed": "speed,velocidad,vel",
    "initiative": "initiative,iniciativa",
    "saves": "saving throws,saves,tiradas de salvación,salvaciones",
    "skills": "skills,habilidades",
    "vulnerable": "damage vulnerabilities,damage vulnerability,vulnerabilities,vulnerable,"
    "vulnerabilidades,"
    "vulnerabilidad a daño,vulnerabilidad al daño,vulnerabilidades al daño,vulnerabilidades a daño",
    "resists": "damage resistances,damage resistance,resistances,resist,resists,"
    "resistencias,"
    "resistencia a daño,resistencia al daño,resistencias al daño,resistencias a daño",
    "immune": "damage immunities,damage immunity,immunities,immune,"
    "inmunidades,"
    "inmunidad a daño,inmunidad al daño,inmunidades al daño,inmunidades a daño",
    "conditions": "condition immunities,condition immunity,inmunidad a estados,inmunidades a estados,"
    "inmunidad a los estados,inmunidad a condiciones,inmunidades a condiciones",
    "senses": "senses,sentidos",
    "languages": "languages,idiomas",
    "challenge": "challenge rating,challenge,cr,desafío,valor de desafío,vd",
    "proficiency": "proficiency bonus,bonificador por competencia,bonificador de competencia",
    "gear": "gear,equipo",
    "scores": ",".join(label for short in SIX_SCORES.values() for label in short.spellings),
}
SECTION_LABELS = {
    "traits": "traits,special traits,special abilities,features,atributos,rasgos,rasgos especiales,"
    "habilidades especiales",
    "actions": "actions,attacks,acciones,ataques",
    "bonus": "bonus actions,acciones adicionales,acciones bonus",
    "reactions": "reactions,reacciones",
    "legendary": "legendary actions,acciones legendarias",
    "lair": "lair actions,acciones en guarida,acciones de guarida,acciones en la guarida",
    "villain": "villain actions,acciones de villano",
    "other": "mythic actions,acciones míticas",
}
_REACH, _MEANS, _ATTACK = "melee|ranged", "weapon|spell", "attack(?: roll)?:"
_SPANISH_REACH = "(?:cuerpo a cuerpo|a distancia):"
# Patterns for the label of an attack. A player's sheet may have its end, as in `Spell attack: +5`.
END_OF_ATTACK_LABEL = f"(?:{_MEANS}|{_REACH}) {_ATTACK}|{_SPANISH_REACH}"
WHOLE_ATTACK_LABEL = (
    rf"\b(?:{_REACH})(?: (?:{_MEANS}))? {_ATTACK}|\bataque (?:de arma |con arma )?{_SPANISH_REACH}"
)
_FIELDS = {fold(label): key for key, labels in FIELD_LABELS.items() for label in labels.split(",")}
_SECTIONS = {fold(label): key for key, labels in SECTION_LABELS.items() for label in labels.split(",")}
_ENTRY = re.compile(r"([^.(]+(?:\([^)]*\))?)\. ?(.*)")
_LONGEST_LABEL = 40
_NAMING_WORDS = 4


class BlockPart(Struct, frozen=True):
    """One field, heading, entry or line of prose in a stat block.

    A field's `key` says which field it is. The `key` of anything else is its section.
    """

    kind: Literal["field", "heading", "entry", "prose"]
    key: str
    title: str
    body: str = ""  # an entry's may have several lines

    @property
    def name(self) -> str:
        """The title in small letters without its brackets, as a sheet keys its weapons and abilities.

        Prose has no title, and goes by its first words.
        """
        if self.title:
            return short_name(self.title)
        return " ".join(self.body[:_LONGEST_LABEL].lower().split()[:_NAMING_WORDS]).rstrip(",.:;")


def short_name(title: str) -> str:
    """Return a title in small letters and without its brackets: `bite` for `Bite (Recharge 6)`."""
    return " ".join(title.partition("(")[0].lower().split())


@lru_cache(maxsize=1024)
def field_called(label: str) -> str:
    """Return the key of the field that a label names, or nothing."""
    return _FIELDS.get(fold(label), "") if len(label) < _LONGEST_LABEL else ""


@lru_cache(maxsize=1024)
def section_called(heading: str) -> str:
    """Return the key of the section that a heading names, or nothing."""
    return _SECTIONS.get(fold(heading.rstrip(":.")), "") if len(heading) < _LONGEST_LABEL else ""


@lru_cache(maxsize=64)
def parts_of(text: tuple[str, ...]) -> list[BlockPart]:
    """Return the parts of a stored stat block. Its first line, which is the name, is left out."""
    parts, section = list[BlockPart](), "traits"
    for line in text[1:]:
        label, _, value = line.partition(": ")
        if line.startswith(MORE) and parts and parts[-1].kind == "entry":
            parts[-1] = BlockPart("entry", section, parts[-1].title, f"{parts[-1].body}\n{line.strip()}")
        elif line.startswith(MORE):
            parts.append(BlockPart("prose", section, "", line.strip()))
        elif key := field_called(label):
            parts.append(BlockPart("field", key, label, value))
        elif key := section_called(line):
            section = key
            parts.append(BlockPart("heading", section, line))
        elif entry := _ENTRY.fullmatch(line):
            parts.append(BlockPart("entry", section, entry[1], entry[2]))
        elif len(line) < _LONGEST_LABEL and "." not in line:  # a heading that is not a usual one
            section = "other"
            parts.append(BlockPart("heading", section, line))
        else:
            parts.append(BlockPart("prose", section, "", line))
    return parts


def lines_of(parts: Iterable[BlockPart]) -> Iterable[str]:
    """Yield the lines in which a sheet stores these parts."""
    for part in parts:
        first, *rest = part.body.split("\n")
        yield {
            "field": f"{part.title}: {first}",
            "heading": part.title,
            "entry": f"{part.title}. {first}".strip(),
            "prose": MORE + first,
        }[part.kind]
        yield from (MORE + line for line in rest)
