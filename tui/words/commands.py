"""The command language's own words, in the display language."""

from functools import cache

from rules.language.kinds import Choice, Either
from rules.model import terms
from rules.model.terms import Term
from rules.views.commands import EVERY_VERB, RESIST, VULNERABLE
from tui.words.catalogue import language


@cache
def _vocabulary() -> dict[str, Term]:
    """Return the term of every verb, argument and fixed option, by its English spelling."""
    params = [param for verb in EVERY_VERB for param in verb.params]
    options = [
        option for param in params if isinstance(param.kind, Choice | Either) for option in param.kind.options
    ]
    every = [
        *options,
        RESIST,
        VULNERABLE,
        terms.NONE,
        *(param.term for param in params),
        *(verb.term for verb in EVERY_VERB),
    ]
    return {term.en: term for term in every}


def words(english: str) -> str:
    """Return a verb, an argument's name or an option as it is typed in the display language."""
    return _vocabulary()[english].spoken(language()) if english else ""
