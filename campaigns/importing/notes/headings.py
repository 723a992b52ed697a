"""What a heading in some notes says of the lines under it."""

import re
from collections.abc import Iterable

from rules.model.terms import TREASURE, Term
from rules.model.text import fold

_PLAYERS = Term(*("party", "players", "pcs", "player characters", "jugadores", "pjs", "personajes jugadores"))
_BAND = Term("grupo", "crew", "banda", "tripulación")  # foes have these too
_NPCS = r"npcs?|pnjs?|non.player characters|personajes no jugadores|dramatis personae"
_STARTS_WITH_THE_PARTY = re.compile(
    rf"\W*(?:(?:the|our|el|la|los) )?(?:(?P<players>{'|'.join(_PLAYERS.spellings)})"
    rf"|{'|'.join(_BAND.spellings)})(?![\w'’])(?P<rest>.*)",
    re.IGNORECASE,
)
_A_DETAIL = re.compile(
    r" ?[(\[:,.·|–—-]| [0-9]"
    r"| (?:members|roster|sheets?|stats|level|(?:de )?(?:nivel|jugadores|aventureros))\b",
    re.IGNORECASE,
)
_NOT_PLAYERS = re.compile(
    rf"\b(?:{_NPCS}|foes?|enem\w+|villa\w+|monst\w+|rival\w*|all(?:y|ies)|aliad\w+)\b", re.IGNORECASE
)
_OF_NPCS = re.compile(
    rf"\W*(?:(?:the|key|main|major|important|notable|recurring|other|los|otros) )?"
    rf"(?:{_NPCS})(?:['’]s)?\b(?!:.)",
    re.IGNORECASE,
)
_OF_CHARACTERS = re.compile(
    r"\W*(?:(?:the|our|los|nuestros) )?"
    r"(?:characters|heroes|adventurers|personajes|héroes|aventurer[oa]s|protagonistas)(?: \([^()]*\))?\W*",
    re.IGNORECASE,
)
_OF_FOES = re.compile(
    r"\W*(?:(?:the|los) )?(?:foes|enemies|villains|monsters|enemigos|villanos|monstruos|adversarios)\W*",
    re.IGNORECASE,
)
_CLOCKS = r"clocks|projects|relojes|proyectos"
_OF_CLOCKS = re.compile(
    r"\W*(?:(?:the|los|active|open|ongoing|current|progress|faction|crew|campaign|score|long.term) ){0,2}"
    rf"(?:{_CLOCKS})(?: (?:and|&|y) (?:{_CLOCKS}))?"
    r"(?: (?:activos|abiertos|en marcha|a largo plazo|de (?:la )?(?:progreso|facci\w+|campaña|banda)))?"
    r"(?: \([^()]*\))?\W*",
    re.IGNORECASE,
)
# A reward is only promised, so elsewhere it does not count as treasure.
_LOOT = "|".join((*TREASURE.spellings, "rewards?|payoff|recompensas?"))
_OF_LOOT = re.compile(rf"\W*(?:(?:the|el|la) )?(?:{_LOOT})\W*", re.IGNORECASE)
_PART_OF_A_SCENE = re.compile(
    r"\W*(?:(?:if|when|once|after|before|si|cuando|tras|después|antes|al \w+r|read.aloud|(?:para )?leer)\b.*"
    r"|(?:wave|phase|round|turn|stage|oleada|fase|ronda|turno|asalto) \w+\b.*"
    rf"|(?:(?:the|el|la|los|las) )?(?:\w+ (?:wave|phase|oleada|fase)|{_LOOT}|{_CLOCKS}"
    r"|description|boxed text|intro(?:duction)?|overview|summary|background|setup|features|terrain|tactics"
    r"|creatures?|combat|fight|battle|encounter|reinforcements|developments?|aftermath|outcomes?|traps?"
    r"|hazards?|clues?|hooks?|dialogue|success|failure|victory|defeat|conclusion"
    r"|descripción|introducción|resumen|trasfondo|terreno|tácticas?|criaturas?|combate|pelea|batalla"
    r"|encuentro|refuerzos|desarrollo|desenlace|consecuencias|trampas?|peligros?|pistas?|ganchos?|diálogos?"
    r"|éxito|fracaso|victoria|derrota|conclusión)(?: ?[(:].*)?)\W*",
    re.IGNORECASE,
)
_FACTIONS = r"factions?|facci(?:ón|ones)|organi[sz]ations|organizaciones"
_REFERENCE = (
    rf"{_FACTIONS}|rumou?r(?:e?s)|background|backstory|lore|history|timeline|glossary|locations|places"
    r"|contacts|house rules|trasfondo|antecedentes|cronología|glosario|lugares|localizaciones|contactos"
    r"|reglas de la casa"
)
_A_LIST_OF = (
    r"\W*(?:(?:the|key|main|major|other|rival|adventure|campaign|list of|lista de|el|l[ao]s|otr[ao]s) )"
    r"{{0,2}}(?:{0})(?: (?:list|status(?:es)?|involved|in play|implicadas|principales|(?:and|&|y) \w+))?"
    r"(?: \([^()]*\))?\W*"
)
_OF_FACTIONS = re.compile(_A_LIST_OF.format(_FACTIONS), re.IGNORECASE)
_OF_REFERENCE = re.compile(_A_LIST_OF.format(_REFERENCE), re.IGNORECASE)
_NUMBERED = re.compile(
    r"\(?[A-Z]?[0-9]{1,3}[a-z]?(?:[-.][0-9]{1,3})?[.):](?: |$)"
    r"|(?i:room|area|scene|encounter|sala|área|zona|escena|encuentro) [A-Z]?[0-9]"
)


def _after_the_party(title: str) -> re.Match[str] | None:
    """Match a heading that starts with a word for the party, unless it goes on to name others."""
    found = _STARTS_WITH_THE_PARTY.match(title)
    return found if found and not names_others_than_players(found["rest"]) else None


def is_only_the_party(title: str) -> bool:
    """Return whether a heading is a word for the party, and nothing else."""
    found = _after_the_party(title)
    return bool(found and not re.search(r"\w", found["rest"]))


def is_the_party_in_detail(title: str) -> bool:
    """Return whether a heading is a word for the party and a detail, as `Party (level 5)` is."""
    found = _after_the_party(title)
    return bool(found and _A_DETAIL.match(found["rest"]))


def is_one_of(title: str, words: Iterable[str]) -> bool:
    """Return whether a heading is one of some words, with any article and brackets, and nothing else."""
    bare = re.sub(r"(?i)^(?:the|our|el|l[ao]s?|nuestr[oa]s) ", "", title.partition("(")[0].strip(" :"))
    return fold(bare) in map(fold, words)


def may_be_the_party(title: str) -> bool:
    """Return whether a heading starts with a word that only the players go by, as `Party so far` does."""
    found = _after_the_party(title)
    return bool(found and found["players"])


def names_others_than_players(title: str) -> bool:
    """Return whether a heading speaks of NPCs, foes or allies."""
    return bool(_NOT_PLAYERS.search(title))


def is_of_npcs(title: str) -> bool:
    """Return whether a heading is that of a list of the campaign's people, as `NPCs` or `PNJ` is."""
    return bool(_OF_NPCS.match(title))


def is_of_foes(title: str) -> bool:
    """Return whether a heading is a word for foes, and nothing else."""
    return bool(_OF_FOES.fullmatch(title))


def is_of_characters(title: str) -> bool:
    """Return whether a heading lists people who may or may not be the players, as `Characters` does."""
    return bool(_OF_CHARACTERS.fullmatch(title)) and not names_others_than_players(title)


def is_of_clocks(title: str) -> bool:
    """Return whether a heading is that of a list of clocks, as `Faction clocks` or `Proyectos` is."""
    return bool(_OF_CLOCKS.fullmatch(title))


def is_of_loot(title: str) -> bool:
    """Return whether a heading or a label is a word for treasure, and nothing else."""
    return bool(_OF_LOOT.fullmatch(title))


def is_of_factions(title: str) -> bool:
    """Return whether a heading or a label is that of a list of factions."""
    return bool(_OF_FACTIONS.fullmatch(title))


def is_of_reference(title: str) -> bool:
    """Return whether a heading is of matter to look up and not to play, as `Factions` and `Rumours` are."""
    return bool(_OF_REFERENCE.fullmatch(title))


def is_part_of_a_scene(title: str) -> bool:
    """Return whether a heading names a side or a moment of a scene, as `Tactics` and `If they flee` do."""
    return bool(_PART_OF_A_SCENE.fullmatch(title)) or is_of_clocks(title)


def is_numbered(title: str) -> bool:
    """Return whether a heading has the number of a room or a scene, as `2. Kitchen` and `Room 3` have."""
    return bool(_NUMBERED.match(title))
