"""Tells whether a section is about one person, whose name is its title."""

import re

from campaigns.importing.notes.headings import is_of_characters, is_of_npcs
from campaigns.importing.notes.sorts_of_people import is_a_rank, is_a_sort_of_person
from campaigns.notebook.text import Section
from rules.model.terms import Term

_FORMS_OF_ADDRESS = Term(
    *(
        "mother",
        "father",
        "brother",
        "sister",
        "aunt",
        "uncle",
        "granny",
        "sir",
        "dame",
        "master",
        "mistress",
    ),
    *("madam", "doctor", "madre", "padre", "hermano", "hermana", "fray", "sor", "don", "doña", "tío", "tía"),
    *("abuela", "abuelo", "maese", "maestro", "maestra", "doctora"),
)
_PLACES = Term(
    *("room", "hall", "inn", "tavern", "shop", "mill", "tower", "cave", "camp", "gate", "bridge", "road"),
    *("street", "market", "temple", "house", "hut", "kitchen", "cellar", "forge", "village", "town", "keep"),
    *("castle", "forest", "lair", "fight", "sala", "posada", "taberna", "tienda", "molino", "torre", "cueva"),
    *("campamento", "puerta", "puente", "camino", "calle", "mercado", "templo", "casa", "cocina", "sótano"),
    *("forja", "aldea", "pueblo", "castillo", "bosque", "guarida", "faro", "muelle", "puerto"),
)
_NAME = re.compile(
    r"[^\W\d_a-zà-ÿ][^\W\d_]+(?:[ -](?:(?:the|of|el|la|de|del) )?[^\W\d_a-zà-ÿ][^\W\d_]+){0,3}"
)
_OPENING = re.compile(r"^(?!#)\W{0,4}(?:(?:an?|una?) )?(\w+)(?: (\w+))?[,.]", re.IGNORECASE | re.MULTILINE)
_REACH = 300  # letters at the start of a section


def person_of(section: Section) -> str:
    """Return the title of a section if it is one person's name, and otherwise nothing.

    It is so if it starts with a rank or a form of address, if it heads a note in a folder of people, or if
    it heads a note that opens by saying what they are, as `Herbalist, smells of aniseed` does.
    """
    title, words = section.title, section.title.split()
    if not _NAME.fullmatch(title) or any(map(_PLACES.matches, words)) or _is_of_people(title):
        return ""
    if len(words) > 1 and (_FORMS_OF_ADDRESS.matches(words[0]) or is_a_rank(words[0])):
        return title
    *folders, file = section.file.split("/")
    if file.rpartition(".")[0].casefold() != title.casefold():
        return ""
    opening = _OPENING.search(section.source, 0, _REACH)
    says_what_they_are = opening and any(map(is_a_sort_of_person, opening.groups("")))
    return title if says_what_they_are or any(map(_is_of_people, folders)) else ""


def _is_of_people(title: str) -> bool:
    """Whether a heading or a folder is one such as `NPCs` or `Personajes`."""
    return is_of_npcs(title) or is_of_characters(title)
