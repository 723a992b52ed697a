"""Words that say that an NPC is out of the players' sight."""

import re

_ADJECTIVE = r"hidden|concealed|ocult[oa]s?|escondid[oa]s?"
_HIDDEN = re.compile(
    rf"\b(?:{_ADJECTIVE}|hiding|hides|hide (?:in|inside|behind|under|among|above|on|until)|unseen|invisibles?"
    r"|lurk(?:s|ing)|lurk (?:in|behind|under|among)|out of sight|unnoticed|undetected|camouflaged"
    r"|in ambush|(?:lies?|lying) in wait|not (?:yet )?(?:visible|seen|revealed)"
    r"|se (?:esconden?|ocultan?)|(?:ocultándo|escondiéndo)se|(?:agazapad|emboscad|camuflad)[oa]s?"
    r"|al acecho|acechan(?:do)?|acecha|no visibles?|sin ser vist[oa]s?|fuera de (?:la )?vista)\b"
    r"|(?:^|(?<=[(,.;:]) ?)secret[oa]?s? ?(?:[),.;]|$)",  # by itself, and not `knows a secret`
    re.IGNORECASE,
)
# With a capital on the next word too, as in `Hidden Blade`, it is part of the name.
_BESIDE_A_NAME = re.compile(
    rf"(?i:\b(?:{_ADJECTIVE})) (?=[^\W\dA-ZÁÉÍÓÚÑ])|\b(?:{_ADJECTIVE}) | (?:{_ADJECTIVE})\b"
)


def says_hidden(text: str) -> bool:
    return bool(_HIDDEN.search(text))


def name_alone(written: str) -> str:
    """Return a name without the word that hides its bearer: `2 cultists` for `2 hidden cultists`."""
    return _BESIDE_A_NAME.sub("", written)
