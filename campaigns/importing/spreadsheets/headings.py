"""What the usual headings mean, in both languages."""

import re

from campaigns.importing.hit_points import ABBREVIATIONS, ANY_WORD, PHRASES
from rules.model import limits, terms
from rules.model.text import fold


def _key(heading: str) -> str:
    """Return the form in which headings are compared, so that `Hit Points` and `hit_points:` are one."""
    return re.sub(r"[^\w%]|_", "", fold(heading)) if len(heading) < limits.NAME_LETTERS else ""


def _qualified(nouns: str, qualifiers: str) -> str:
    """Return each noun with each qualifier, in both orders. All three lists have commas between items."""
    pairs = ((noun, qualifier) for noun in nouns.split(",") for qualifier in qualifiers.split(","))
    return ",".join(f"{noun} {qualifier},{qualifier} {noun}" for noun, qualifier in pairs)


_HP = ",".join(terms.HIT_POINTS.spellings)
_INITIATIVE = "initiative,iniciativa,init,inic"
_SPELLINGS = {
    "hp": _HP,
    "average_hp": _qualified(_HP, "average,avg,medios,promedio"),
    "current_hp": _qualified(_HP, "current,cur,curr,now,left,remaining,actual,actuales,restantes"),
    "max_hp": _qualified(_HP, "max,maximum,máximo,máxima,máximos,máximo de,total,totales"),
    "temp_hp": _qualified(_HP, "temp,temporary,temporales"),
    "armour": ",".join(terms.ARMOUR.spellings),
    "ac": "ac,ca,armour class,armor class,clase de armadura,armor class (AC),clase de armadura (CA)",
    "initiative": f"{_INITIATIVE},{_qualified(_INITIATIVE, 'roll,score,tirada de')}",
    "initiative_bonus": _qualified(
        _INITIATIVE, "mod,modifier,bonus,mod de,modificador,modificador de,bono,bono de,bonificador de"
    ),
    "player": "player,jugador,jugadora,pc,pj",
    "hidden": "hidden,oculto,oculta,secret,secreto,escondido",
    "visible": "visible,shown,seen,revealed,a la vista,revelado",
    "notes": "notes,notas,note,nota",
    "weapon": "weapon,arma,attack name,weapon name",
    "fields": "weapons,armas,attacks,ataques,attack,ataque,skills,habilidades",
    "spells": "spells,conjuros,hechizos,cantrips,trucos,prepared spells,spells known,conjuros preparados",
    "features": "features,class features,aptitudes,rasgos de clase,feats,dotes",
    "saves": "saves,saving throws,salvaciones",
    "damage": "damage,daño,dmg,weapon damage,daño del arma",
    "to_hit": "to hit,attack bonus,hit bonus,bono de ataque,bonificador de ataque",
    "damage_kind": "damage type,tipo de daño",
    "resists": "resistances,resistance,damage resistances,resistencias,resistencia al daño",
    "immune": "immunities,immunity,damage immunities,condition immunities,inmunidades",
    "vulnerable": "vulnerabilities,vulnerability,damage vulnerabilities,vulnerabilidades",
}
_MEANINGS = {_key(word): meaning for meaning, words in _SPELLINGS.items() for word in words.split(",")}
_MEANINGS |= {_key(f"{phrase} ({short})"): "hp" for phrase in PHRASES for short in ABBREVIATIONS}

_BEINGS = "monster,creature,npc,enemy,combatant,monstruo,criatura,pnj,enemigo,combatiente"
_NAMES = [
    set(map(_key, words.split(",")))
    for words in (
        "name,nombre,character,personaje,character name,nombre del personaje",
        f"{_BEINGS},names,nombres,monsters,creatures,monstruos,criaturas,"
        + _qualified(_BEINGS, "name,nombre del,nombre de,nombre de la"),
    )
]
_THE_PLAYERS = set(map(_key, ("players", "jugadores", "pcs", "pjs", "party", "grupo")))
_SCORE = re.compile(r"(?i)(?:puntuación de )?(\w+?)(?:[ _]score)?")
_SOME_NAME = re.compile(r".*[\s_]name\W*|nombre[\s_].*", re.IGNORECASE)
_PLAYERS_NAME = re.compile(r"player|jugador", re.IGNORECASE)
_ABOUT_HEALTH = re.compile(
    rf"(?<![a-z])({ANY_WORD.replace(' ', '.?')}|wounds?|heridas?|(damage|dmg).taken|daño.recibido)"
    r"(?![a-z])|^(current|actual(es)?|max(imum)?|máx(imos?)?)\W*$",
    re.IGNORECASE,
)

HIT_POINT_MEANINGS = ("hp", "average_hp", "current_hp", "max_hp")


def meaning_of(heading: str) -> str:
    """Return what a heading means, such as `max_hp`, or nothing if it has no use of its own."""
    return _MEANINGS.get(_key(heading), "")


def is_known(heading: str) -> bool:
    """Return whether a heading has a use of its own or is a usual trait."""
    return bool(meaning_of(heading)) or terms.is_usual_trait(_key(heading))


def is_plain_name(heading: str) -> bool:
    """Return whether a heading surely stands over names, as `name` and `personaje` do."""
    return _key(heading) in _NAMES[0]


def names_the_players(heading: str) -> bool:
    """Return whether a heading is a word for the players, such as `PCs`."""
    return _key(heading) in _THE_PLAYERS


def without_score(heading: str) -> str:
    """Return a usual trait's heading without the word `score`: `Dex`, from `Dex Score`."""
    found = _SCORE.fullmatch(heading)
    return found[1] if found and terms.is_usual_trait(found[1]) else heading


def is_about_health(heading: str) -> bool:
    """Return whether a heading mentions hit points or wounds in any way."""
    return bool(_ABOUT_HEALTH.search(heading))


def is_a_guess_at_names(heading: str) -> bool:
    """Return whether the heading of the names is none of the usual ones, so that the GM should be told."""
    return not any(_key(heading) in spellings for spellings in (*_NAMES, _THE_PLAYERS))


def name_columns(header: list[str], wanted: str) -> list[int]:
    """Return the indexes of the columns with the best claim to hold the names.

    `wanted` is the heading or the number of the column that the GM picked, if they did.
    """
    keys = list(map(_key, header))
    if wanted:
        if found := [index for index, heading in enumerate(header) if fold(heading) == fold(wanted)]:
            return found
        return [index for index in range(len(header)) if str(index + 1) == wanted]
    for spellings in _NAMES:
        if found := [index for index, key in enumerate(keys) if key in spellings]:
            return found
    others = [index for index, heading in enumerate(header) if keys[index] and _SOME_NAME.fullmatch(heading)]
    players = [index for index, heading in enumerate(header) if names_the_players(heading)]
    return [index for index in others if not _PLAYERS_NAME.search(header[index])] or others or players
