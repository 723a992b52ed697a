"""Tells money and everyday gear from the prose on a sheet, where no label says that they are carried."""

import re
from collections.abc import Iterable

from rules.language.goods import COUNT_WORDS
from rules.language.things import same_thing
from rules.mechanics.core.cast.fields.weapon_names import describes_a_weapon, is_a_weapon
from rules.model.terms import METALS
from rules.model.text import fold

METALS_IN_SPANISH = ("oro", "plata", "cobre", "platino", "electro")
# Other money, as patterns. Words that are as often something else, such as `marks`, are left out.
_OTHER_MONEY = """
real(?:es)? ducados? maraved[ií](?:e?s)? coronas florines flor[ií]n dobl(?:ón|ones|as) cr[eé]ditos? pesos
pesetas? duros d[oó]lar(?:es)? euros? chel[ií]n(?:es)? peniques? denarios? sestercios? dracmas? dinar(?:es)?
francos rublos? rupias? yenes t[aá]leros? cequ[ií]es crowns shillings? ducats? florins? doubloons? credits
dollars? pence pennies guilders? sovereigns denarii sesterces drachmas? dinars? francs? roubles? rubles?
rupees? yen thalers? groats?
"""
_CURRENCIES = "|".join(_OTHER_MONEY.split())

_MONEY = re.compile(
    rf"[0-9][0-9.,]{{0,10}} ?(?:{'|'.join(METALS.values())}|m[cop]|p[oc]|monedas?|coins?"
    rf"|(?:{_CURRENCIES})(?: de (?:{'|'.join(METALS_IN_SPANISH)}))?"
    rf"|(?:gold|silver) (?:{_CURRENCIES})"
    rf"|(?:{'|'.join(METALS)})(?: pieces?| coins?)?"
    rf"|(?:(?:monedas?|piezas?) )?(?:de )?(?:{'|'.join(METALS_IN_SPANISH)}))",
    re.IGNORECASE,
)
_GEAR = """
potion scroll torch arrow bolt ration rope lantern candle lockpick bandage flask vial waterskin backpack
bedroll crowbar tinderbox poción pergamino antorcha flecha virote ración cuerda linterna farol vela ganzúa
venda frasco odre mochila palanca yesquero
"""
# These are named among weapons, but nobody carries one.
_OF_THE_BODY = """
bite claw talon fang tusk horn gore sting tail tentacle slam fist hoof hooves beak pincer kick punch mordisco
garra colmillo cuerno cornada aguijón cola tentáculo golpetazo puño pico zarpa zarpazo mordedura coz tenaza
pinza puñetazo patada
"""
_SIZES = ("corta", "corto", "larga", "largo", "ligera", "pesada")
_OF = ("of", "de")
_MOST_WORDS = 4


def _is_gear(word: str) -> bool:
    """Return whether a word names something that adventurers usually carry."""
    is_wielded = is_a_weapon(word) and not same_thing(word, _OF_THE_BODY.split())
    return is_wielded or bool(same_thing(word, _GEAR.split()))


def is_a_belonging(text: str, known: Iterable[str]) -> bool:
    """Return whether a text is only a sum of money, a piece of gear, or a count of a `known` thing."""
    if _MONEY.fullmatch(text):
        return True
    words = text.lower().split()
    is_counted = bool(words) and (words[0].isdecimal() or fold(words[0]) in COUNT_WORDS)
    name = words[is_counted:]
    if not 0 < len(name) <= _MOST_WORDS:
        return False
    if is_counted and same_thing(" ".join(name), known):
        return True
    if len(name) == 2 and (describes_a_weapon(name[0]) or name[0] == "healing"):
        return _is_gear(name[1])
    if len(name) > 2:  # with no count, `Sword of the King` may be a title
        return is_counted and name[1] in _OF and _is_gear(name[0])
    return _is_gear(name[0]) and (len(name) == 1 or name[1] in _SIZES)
