"""The singular of a plural name, in English or Spanish.

A name does not say which language it is in, so each ending has one rule, and its exceptions are listed.
"""

import re
from functools import lru_cache

from rules.model.text import fold


def _set_of(words: str) -> frozenset[str]:
    """Return the words of a text."""
    return frozenset(words.split())


# The words before one of these are the ones that take the plural, as in `knights of the rose`.
_LINKS = frozenset(("of", "with", "in", "from", "at", "on", "de", "del", "con", "sin", "en", "a", "al"))

_IRREGULAR = {
    "children": "child",
    "mice": "mouse",
    "lice": "louse",
    "geese": "goose",
    "oxen": "ox",
    "people": "person",
    "cyclopes": "cyclops",
    "fungi": "fungus",
    "succubi": "succubus",
    "incubi": "incubus",
    "homunculi": "homunculus",
    "larvae": "larva",
    "men-at-arms": "man-at-arms",
    "jovenes": "joven",
    "virgenes": "virgen",
    "dioses": "dios",
    "semidioses": "semidiós",
    "abades": "abad",
    "huespedes": "huésped",
    "canes": "can",
    "clanes": "clan",
    "reyes": "rey",
    "bueyes": "buey",
    "gules": "gul",
    "azules": "azul",
    "gandules": "gandul",
    "comunes": "común",
    "faquires": "faquir",
    "martires": "mártir",
    "tahures": "tahúr",
    "grises": "gris",
    "heroes": "hero",
    "tribus": "tribu",
    "espiritus": "espíritu",
}

_UNCHANGED = _set_of("""
    abdomen amen carmen omen specimen chaos cyclops mantis ibis nemesis gris tres seis dios ciempies
    guardaespaldas guardabosques guardacostas cazarrecompensas cazavampiros cazadragones lanzallamas
    saltamontes matasanos portaestandartes azotamentes
""")

# These lose only their `s`, whatever their ending would otherwise say.
_ONLY_AN_S = _set_of("""
    zombie pixie nixie brownie genie valkyrie faerie selkie kelpie rookie magpie hippie groupie especie axe
    battleaxe apache mapache fantoche derviche chinche coche avalanche posse house muse recluse apprentice
    accomplice novice face menace mace piece voice device justice police sacrifice complice alce drone clone
    crone cone cyclone throne bone stone one zone anemone monodrone duodrone tridrone crane plane mane thane
    hurricane bane dane marine machine vine mine feline canine concubine wolverine porcupine heroine engine
    undine swine pine libertine shrine line spine carnivore herbivore manticore spore commodore nightmare
    mare hare sphere whale male female scale nightingale crocodile exile missile projectile reptile juvenile
    mole vole tadpole
""")

# The first that fits is used. Each is what the plural ends in, and what the singular has there.
_ENDINGS = (
    ("men", "man"),
    ("(?<=ss)", ""),
    ("(?<=[^aeo]us)", ""),
    ("(?<=és)", ""),
    ("(?<=thie)ves", "f"),
    ("(?<=[lr])ves", "f"),
    ("(?<=kni)ves", "fe"),
    ("(?<=wi)ves", "fe"),
    ("(?<=..)ies", "y"),
    ("(?<=[íú])es", ""),
    ("(?<=[cs]h|ss|us|zz)es", ""),
    ("(?<=x)es", ""),
    ("(?<=[aeiou])ces", "z"),
    ("ones", "ón"),
    ("anes", "án"),
    ("ines", "ín"),
    ("enes", "én"),
    ("eses", "és"),
    ("(?<=[aeo]r)es", ""),
    ("(?<=[aeio]l)es", ""),
    ("(?<=dad)es", ""),
    ("s", ""),
)
_SHORTEST_PLURAL = 4


@lru_cache(maxsize=1024)
def singular(plural: str) -> str:
    """Return the singular of a name, or the name as it is if it does not look plural.

    In Spanish the noun comes first and its adjectives agree with it. In English only the last word changes.
    """
    words = plural.split()
    end = next((index for index, word in enumerate(words) if index and word.lower() in _LINKS), len(words))
    head, rest = words[:end], words[end:]
    if head and _one_word(head[0]) != head[0]:
        return " ".join([*map(_one_word, head), *rest])
    return " ".join([*head[:-1], *map(_one_word, head[-1:]), *rest])


def is_plural(name: str) -> bool:
    """Whether a name looks plural."""
    return singular(name) != name


def name_for_one(plural: str) -> str:
    """Return what each of several is called: the singular, with a capital."""
    name = singular(plural)
    return name[:1].upper() + name[1:]


def _one_word(word: str) -> str:
    """Return the singular of one word, with any capital that it begins with."""
    folded = fold(word)
    if folded in _UNCHANGED or (len(word) < _SHORTEST_PLURAL and folded != "men"):
        return word
    if folded.removesuffix("s") in _ONLY_AN_S or word.lower() == "héroes":
        return word[:-1] if folded.endswith("s") else word
    if folded in _IRREGULAR:
        return word[0] + _IRREGULAR[folded][1:]
    for ending, single in _ENDINGS:
        if found := re.search(f"{ending}$", word, re.IGNORECASE):
            stem = word[: found.start()]
            return stem + single if stem else word[0] + single[1:]
    return word


_UNCOUNTED = _set_of("gold silver copper platinum electrum money food oro plata cobre platino dinero comida")
_LONGEST_ABBREVIATION = 2
_SPANISH = re.compile(r"[áéíóúñ]| del? ")
_UNACCENTED = str.maketrans("áéó", "aeo")


def plural(name: str, language: str) -> str:
    """Return the plural of a name, in Spanish if it looks so or that is the language, and else in English."""
    words = name.split()
    ends = (index for index, word in enumerate(words) if word.lower() in _LINKS or not word[0].isalpha())
    end = max(1, next(ends, len(words)))
    if language == "es" or _SPANISH.search(name):
        return " ".join([*map(_spanish_plural, words[:end]), *words[end:]])
    return " ".join([*words[: end - 1], _english_plural(words[end - 1]), *words[end:]])


def _has_no_plural(word: str) -> bool:
    """Whether a word is an abbreviation such as `gp`, or is for something that is not counted."""
    return len(word) <= _LONGEST_ABBREVIATION or fold(word) in _UNCOUNTED or not word[-1].isalpha()


def _spanish_plural(word: str) -> str:
    """Return the plural of one Spanish word."""
    if _has_no_plural(word) or word.endswith("s"):
        return word
    if word.endswith("z"):
        return f"{word[:-1]}ces"
    if word[-1] in "lrndjyíú":
        return f"{word[:-2]}{word[-2:].translate(_UNACCENTED)}es"
    return f"{word}s"


def _english_plural(word: str) -> str:
    """Return the plural of one English word."""
    if _has_no_plural(word):
        return word
    if word.endswith(("s", "x", "ch", "sh")):
        return f"{word}es"
    return re.sub("(?<=[^aeiou])y$", "ie", re.sub("(?<=kni)fe$", "ve", word)) + "s"
