"""Words that say that the players are not to see an NPC yet."""

import re

_ADJECTIVE = r"hidden|concealed|ocult[oa]s?|escondid[oa]s?"
_OUT_OF_SIGHT = (
    rf"{_ADJECTIVE}|hiding|hides|hide (?:in|inside|behind|under|among|above|on|until)|unseen|invisibles?"
    r"|lurk(?:s|ing)|lurk (?:in|behind|under|among)|out of sight|unnoticed|undetected|camouflaged"
    r"|in ambush|(?:lies?|lying) in wait|se (?:esconden?|ocultan?)|(?:ocultándo|escondiéndo)se"
    r"|(?:agazapad|emboscad|camuflad)[oa]s?|al acecho|acecha(?:n|ndo)?"
    r"|disguised|in disguise|(?:pos|masquerad)(?:es?|ing) as|pretend(?:s|ing)? to be"
    r"|(?:waiting|ready) to ambush"
    r"|disfrazad[oa]s?|(?:se hacen?|haciéndose) pasar por|en (?:una )?emboscada"
    r"|sin ser vist[oa]s?|fuera de (?:la )?vista"
)
_NOT_TO_BE_SHOWN = (
    r"(?:not|\w+n['’]t|never|cannot) (?:yet |to |be |been )*(?:visible|seen|show|shown|reveal|revealed)"
    r"|(?:players|pcs|party) (?:do not|don['’]t|doesn['’]t|can['’]t|cannot|must not) (?:know|see|notice)"
    r"|unrevealed|undiscovered|[gd]m only|s[oó]lo (?:para )?(?:el )?(?:dj|dm|m[aá]ster)"
    r"|no (?:es |son |est[aá]n? )?visibles?"
    r"|no (?:(?:se|l[oa]s?) )*(?:mostrar|revelar|enseñar|ve|ven|vean?)\w{0,3}"
    r"|no (?:l[oa]s? )?han visto|sin (?:descubrir|revelar)|(?:pjs?|jugadores) no (?:l[oa]s? )?(?:saben|ven)"
)
_YET_TO_COME = (
    r"entre bastidores|in the wings|off-?stage|off-?screen|not (?:here|there|present) yet"
    r"|(?:a[uú]n|todavía) no (?:aparecen?|llegan?|ha llegado)"
    r"|(?:arrives?|appears?|enters?|joins?|lleg[ae]n?|aparecen?|entran?) (?:\w+ ){0,3}"
    r"(?:rounds?|turns?|later|asaltos?|rondas?|turnos?|más tarde|después)"
    r"|(?:arrives?|appears?|comes? out|emerges?|llegan?|aparecen?|salen?) "
    r"(?:only |s[oó]lo )?(?:if|when|si|cuando)"
)
_HIDDEN = re.compile(
    rf"\b(?:{_OUT_OF_SIGHT}|{_NOT_TO_BE_SHOWN}|{_YET_TO_COME})\b|🔒"
    r"|(?:^|(?<=[(\[,.;:#]) ?)secret[oa]?s? ?(?:[)\],.;]|$)",  # by itself, and not `knows a secret`
    re.IGNORECASE,
)
_ARRIVAL = re.compile(rf"\b(?:{_YET_TO_COME})\b", re.IGNORECASE)
_NO_NEW_SUBJECT = re.compile(
    r"(?:(?:he|she|it|they|both|all|will|is|are|only|él|ella|ell[oa]s|tod[oa]s|s[oó]lo|están?|se)\W+)*",
    re.IGNORECASE,
)
# With a capital on the next word too, as in `Hidden Blade`, it is part of the name.
_BESIDE_A_NAME = re.compile(
    rf"(?i:\b(?:{_ADJECTIVE})) (?=[^\W\dA-ZÁÉÍÓÚÑ])|\b(?:{_ADJECTIVE}) | (?:{_ADJECTIVE})\b"
)


def says_hidden(text: str) -> bool:
    """Return whether a text says that someone is out of sight, secret or yet to arrive."""
    return bool(_HIDDEN.search(text))


def tells_of_another_arriving(text: str) -> bool:
    """Return whether a sentence hides only a subject of its own, as `The watch arrives later` does."""
    arrival = _ARRIVAL.search(text)
    if not arrival or says_hidden(_ARRIVAL.sub("", text)):
        return False
    return not _NO_NEW_SUBJECT.fullmatch(text[: arrival.start()])


def name_alone(written: str) -> str:
    """Return a name without the word that hides its bearer: `2 cultists` for `2 hidden cultists`."""
    return _BESIDE_A_NAME.sub("", written)
