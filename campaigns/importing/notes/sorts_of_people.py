"""Common nouns for people, which tell what someone is and not who."""

import re

from campaigns.importing.hidden_words import says_hidden
from rules.language.directory import singulars
from rules.model.terms import Term
from rules.model.text import fold

_RANKS = """
boss chief chieftain captain shaman king queen lord lady leader warlord commander lieutenant sergeant general
prince princess matriarch patriarch elder champion priest priestess overlord baron baroness duke duchess
jefe jefa capitán capitana chamán chamana rey reina señor señora líder caudillo cacique cabecilla comandante
teniente sargento príncipe princesa matriarca patriarca campeón sacerdote sacerdotisa barón duque duquesa
"""
_TRADES = """
herbalist alchemist innkeeper barkeep blacksmith smith merchant trader farmer hunter sailor smuggler healer
scholar sage miller cook thief guard soldier knight witch wizard mage necromancer cultist assassin bandit spy
herbolario herbolaria alquimista posadero posadera tabernero tabernera herrero herrera mercader cazador
cazadora marinero contrabandista curandero curandera ladrón ladrona guardia soldado caballero bruja brujo
mago maga nigromante sectario asesino asesina bandido bandida espía
"""
_PEOPLES = """
human elf dwarf halfling gnome orc goblin ogre troll dragon vampire undead ghost demon
humano humana elfo elfa enano enana mediano mediana gnomo orco orca trasgo ogro trol vampiro fantasma demonio
"""
_IN_BRACKETS = re.compile(r" \(([^\W\d_]{2,24}(?: [^\W\d_]{2,24}){0,2})\)")
# With a capital these could pass for a name.
_STATES = Term(
    *("asleep", "dormido", "dormida", "sleeping", "dead", "muerto", "muerta", "wounded", "herido", "herida"),
    *("optional", "opcional", "elite", "élite", "ally", "aliado", "aliada", "invisible", "later", "variant"),
    *("easy", "medium", "hard", "deadly", "manual", "appendix", "reinforcement", "reinforcements"),
)
_OF_RANK = frozenset(map(fold, _RANKS.split()))
_OF_ANY_SORT = _OF_RANK | frozenset(map(fold, (_TRADES + _PEOPLES).split()))


def is_a_rank(word: str) -> bool:
    """Return whether a word is one such as `boss` or `chamanes`."""
    return not _OF_RANK.isdisjoint((fold(word), *singulars(word)))


def is_a_sort_of_person(word: str) -> bool:
    """Return whether a word is a rank, a trade or a people."""
    return fold(word) in _OF_ANY_SORT


def own_name_in(text: str) -> str:
    """Return the name in the brackets that a text begins with, as in ` (Vesna)`, or nothing."""
    found = _IN_BRACKETS.match(text)
    if not (found and found[1].istitle()) or says_hidden(found[1]):
        return ""
    last = found[1].split()[-1]
    return "" if is_a_sort_of_person(last) or _STATES.matches(last) else found[1]
