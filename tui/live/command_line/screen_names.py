"""The words that, typed alone on the command line, do what a key of the board does."""

from rules.language.verb import Key
from rules.model import limits, terms
from rules.model.terms import Term
from rules.views.commands import FIX
from tui import keys
from tui.words.catalogue import _
from tui.words.phrases import tr

_RECAP = Term("recap", "resumen", "crónica")
_THE_SESSION = Term("of", "de", "the", "la", "session", "sesión", "night", "noche")
_NIGHT_IS_OVER = Term(
    *("end of session", "fin de la sesión", "end of the session", "fin de sesión", "fin de la partida")
)
_EARLIER = Term("previous", "anterior", "last", "pasada", "última", "before")
HOW_MUCH = Term("how", "cuánto", "cuánta", "cuántos", "cuántas")
_MONEY = Term("money", "dinero", "coins", "monedas", *terms.COIN_OF_METAL, *terms.COIN_OF_METAL.values())
_WHAT = Term("what", "qué")
_CARRIES = Term("carry", "lleva", "llevan", "carrying")
_KEYS = {
    terms.HELP: keys.HELP,
    terms.QUIT: keys.QUIT,
    Term("forecast", "pronóstico"): keys.FORECAST,
    _RECAP: keys.RECAP,
    Term("log", "registro"): keys.LOG,
    Term("notes", "notas", "overview"): keys.OVERVIEW,
    Term("rules", "reglas"): keys.RULES,
    Term("seats", "asientos", "phones", "móviles"): keys.SEATS,
    Term("import", "importar"): keys.IMPORT,
    FIX.term: keys.LOG,
}


def _asks_about_things(words: list[str]) -> bool:
    """Whether some words are a question such as `cuánto oro tiene Ana` or `what does Ana carry`."""
    questions = ((HOW_MUCH, _MONEY), (_WHAT, _CARRIES))
    return any(
        asks.matches(word) and any(map(about.matches, words))
        for asks, about in questions
        for word in words[:1]
    )


def session_named(line: str, latest: int) -> int | None:
    """Return the number of the session that a line such as `recap 1` or `recap last session` asks for."""
    words = [word for word in line.split() if not _THE_SESSION.matches(word)]
    if len(words) != 2 or not _RECAP.matches(words[0]):
        return None
    if _EARLIER.matches(words[1]):
        return max(1, latest - 1)
    return int(words[1]) if words[1].isdecimal() and len(words[1]) <= len(str(limits.COUNT)) else None


def key_named(line: str) -> Key | None:
    """Return the key of the board that a whole line stands for, if any."""
    word = line.strip().removeprefix("¿").removesuffix("?") or line.strip()
    if _asks_about_things(word.split()):
        return keys.THINGS
    if session_named(line, 1) is not None or _NIGHT_IS_OVER.matches(word):
        return keys.RECAP
    return next((key for term, key in _KEYS.items() if term.matches(word)), None)


def what_it_opens(line: str) -> str:
    """Return in words the screen that a line opens, or nothing if it opens none."""
    key = key_named(line)
    if key is None or key is keys.QUIT:
        return ""
    if FIX.term.matches(line.strip()):
        return _("Open the list of steps, where e fixes the one that you pick")
    return tr("Open: {screen:said}", screen=key.label)
