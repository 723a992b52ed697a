"""What a heading in some notes says of the lines under it."""

import re

from rules.model.terms import Term

_PLAYERS = Term(*("party", "players", "pcs", "player characters", "jugadores", "pjs", "personajes jugadores"))
_BAND = Term("grupo", "crew", "banda")  # foes have these too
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


def is_numbered(title: str) -> bool:
    """Return whether a heading has the number of a room or a scene, as `2. Kitchen` and `Room 3` have."""
    return bool(_NUMBERED.match(title))
