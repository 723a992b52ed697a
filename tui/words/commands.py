"""The command language's own words, in the display language."""

from functools import cache

from rules import terms
from rules.grammar.kinds import Choice, Either
from rules.terms import Term
from rules.verbs import VERBS
from rules.verbs.sheets import RESIST
from tui.words.catalogue import language


@cache
def _vocabulary() -> dict[str, Term]:
    params = [param for verb in VERBS for param in verb.params]
    options = [
        each for param in params if isinstance(param.kind, Choice | Either) for each in param.kind.options
    ]
    every = [*options, RESIST, terms.NONE, *(param.term for param in params), *(verb.term for verb in VERBS)]
    return {term.en: term for term in every}


def words(english: str) -> str:
    return _vocabulary()[english].spoken(language()) if english else ""
