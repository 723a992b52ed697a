"""Turns the set phrases of a Spanish stat block into the English that is read."""

import re
from functools import cache

from campaigns.importing.hit_points import ANY_WORD
from rules.model.terms import SIX_SCORES
from rules.model.text import fold

# Without accents. A word that ends in `-` may have any gender and number.
_WORDS = {
    "acido": "acid",
    "contundentes?": "bludgeoning",
    "frio": "cold",
    "fuego": "fire",
    "relampago|rayo|electrico": "lightning",
    "necrotico": "necrotic",
    "perforantes?": "piercing",
    "veneno": "poison",
    "psiquico": "psychic",
    "radiante": "radiant",
    "cortantes?": "slashing",
    "trueno": "thunder",
    "cegad-": "blinded",
    "hechizad-|encantad-": "charmed",
    "ensordecid-": "deafened",
    "asustad-": "frightened",
    "agarrad-": "grappled",
    "incapacitad-": "incapacitated",
    "paralizad-": "paralyzed",
    "petrificad-": "petrified",
    "envenenad-": "poisoned",
    "derribad-|tumbad-": "prone",
    "apresad-": "restrained",
    "aturdid-": "stunned",
    "inconscientes?": "unconscious",
    "cansancio|agotamiento": "exhaustion",
    **{fold(score.es): score.en for score in SIX_SCORES},
    "cd": "dc",
}
_ENDING = "(?:ra|ran|n)?"
_NEXT = "(?:siguiente|proximo)"
_PHRASES = (
    (r"(?:puntos? )?de dano (?:de |por )?strength", "force damage"),
    (r"(?:puntos? )?de dano (?:de |por )?([a-z]+)", r"\1 damage"),
    (r"tirada de salvacion de (\w+):", r"\1 saving throw:"),
    (r"tirada de salvacion de (\w+),? (?:con |de |con una )?dc (?:de )?([0-9]+)", r"dc \2 \1 saving throw"),
    (r"salvacion(?: de)? (\w+),? \(?dc ([0-9]+)\)?", r"dc \2 \1 save"),
    (
        rf"(?:debe{_ENDING}|tendran? que) (?:superar|tener exito en|hacer|realizar|efectuar) una",
        "must make a",
    ),
    (
        r"si (?:la )?fallan?(?: la tirada)?,? [oy] (?:solo )?la mitad(?: del?(?: ese)? dano)?"
        r"(?: si (?:la superan?|tienen? exito))?",
        "on a failed save, or half as much",
    ),
    (
        r"(?:(?:puede|podra)n? )?repe?i?t\w+ la tirada(?: de salvacion)? al final de cada uno de sus turnos",
        "repeats the save at the end of each of its turns",
    ),
    (
        r"(?<=turns),? y,? si (?:tiene exito|la supera),? (?:se librara?|termina(?:ra)?) d?el efecto"
        r"|(?<=turns),? y (?:se librara?|termina(?:ra)?) d?el efecto si (?:tiene exito|la supera)",
        ", ending the effect on itself on a success",
    ),
    (r"si (?:la )?fallan?(?: la tirada)?,", "on a failure,"),
    (r"(?:la )?mitad(?: del? dano)? si (?:la superan?|tienen? exito|salvan?)", "half on a success"),
    (r"a impactar|al ataque|para impactar|para golpear|al impacto", "to hit"),
    (r"tirada de ataque", "attack roll"),
    (r"cuerpo a cuerpo", "melee"),
    (r"a distancia", "ranged"),
    (r"alcance 0 ?(?:m|metros|pies)", "reach 0 ft"),
    (r"alcance 1[,.]5 ?(?:m|metros)|alcance 5 pies", "reach 5 ft"),
    (r"(?:impacto|acierto)(?=:)", "hit"),
    (r"fallo(?=:)", "failure"),
    (r"exito: (?:solo )?(?:la )?mitad del? dano", "success: half damage"),
    (r"hasta el (?:final|fin) del?", "until the end of"),
    (r"hasta el (?:principio|inicio|comienzo) del?", "until the start of"),
    (rf"su {_NEXT} turno", "its next turn"),
    (rf"{_NEXT} turno de(?:l| la) ([a-z ]+)", r"the \1's next turn"),
    (r"si el objetivo es una criatura", "if the target is a creature"),
    (r"una criatura(?= repeats)", "a creature"),
    (r"el objetivo|la criatura", "the target"),
    (r"(?:tiene|tendra)n? el estado(?: de)?", "is"),
    (rf"(?:queda|cae|esta){_ENDING}|seran?|es", "is"),
    (r"(?:sufr|recib)(?:e|en|ira|iran|iendo|ir)", "takes"),
    (rf"recupera ([0-9d+-]+) (?:{ANY_WORD})", r"regains \1 hit points"),
    (r"al (?:principio|inicio|comienzo) de (?:su turno|cada uno de sus turnos)", "at the start of its turn"),
    (r"realiza|hace|efectua|lleva a cabo", "makes"),
    (r"ataque(s?)", r"attack\1"),
    (r"con (?:sus?|el|la|los|las)", "with its"),
    (r"(?:usar?|utilizar?)(?: sus?)?", "uses"),
    (r"unos?|una|un", "one"),
    *zip(("dos", "tres", "cuatro", "cinco", "seis"), ("two", "three", "four", "five", "six"), strict=True),
    *zip(
        ("mas", "o", "u", "y", "e", "si", "durante"),
        ("plus", "or", "or", "and", "and", "if", "for"),
        strict=True,
    ),
    *zip(("minutos?", "horas?", "dias?"), ("minute", "hour", "day"), strict=True),
    *zip(("linea", "cono|esfera|emanacion", "exhala"), ("line", "cone", "exhales"), strict=True),
    (r"todas las criaturas|cada criatura", "each creature"),
)


@cache
def _changes() -> list[tuple[re.Pattern[str], str]]:
    """Return each Spanish pattern with its English, in the order in which they are applied."""
    words = [(word.replace("-", "[oa]s?"), english) for word, english in _WORDS.items()]
    return [(re.compile(rf"\b(?:{phrase})(?![a-z])"), english) for phrase, english in (*words, *_PHRASES)]


def in_english(text: str) -> str:
    """Return a text with its set phrases in English. It must be in lower case, without accents."""
    for phrase, english in _changes():
        text = phrase.sub(english, text)
    return text
