"""The words that, typed alone on the command line, do what a key of the board does."""

from rules.language.verb import Key
from rules.model import terms
from rules.model.terms import Term
from rules.views.commands import FIX
from tui import keys
from tui.words.catalogue import _
from tui.words.phrases import tr

_KEYS = {
    terms.HELP: keys.HELP,
    terms.QUIT: keys.QUIT,
    Term("forecast", "pronóstico"): keys.FORECAST,
    Term("recap", "resumen", "crónica"): keys.RECAP,
    Term("log", "registro"): keys.LOG,
    Term("notes", "notas", "overview"): keys.OVERVIEW,
    Term("rules", "reglas"): keys.RULES,
    Term("seats", "asientos", "phones", "móviles"): keys.SEATS,
    Term("import", "importar"): keys.IMPORT,
    Term(
        *("cuánto dinero tienen", "cuánto dinero tenemos", "cuánto dinero hay"),
        *("qué llevan", "how much money do they have"),
    ): keys.THINGS,
    FIX.term: keys.LOG,
}


def key_named(line: str) -> Key | None:
    """Return the key of the board that a whole line stands for, if any."""
    word = line.strip().removeprefix("¿").removesuffix("?") or line.strip()
    return next((key for term, key in _KEYS.items() if term.matches(word)), None)


def what_it_opens(line: str) -> str:
    """Return in words the screen that a line opens, or nothing if it opens none."""
    key = key_named(line)
    if key is None or key is keys.QUIT:
        return ""
    if FIX.term.matches(line.strip()):
        return _("Open the list of steps, where e fixes the one that you pick")
    return tr("Open: {screen:said}", screen=key.label)
