"""A verb's syntax on one line, for help, refusals and the manual."""

from rules.language.kinds import Either, Flag, Nested, main_kind
from rules.language.verb import Param, Verb
from rules.model.terms import COMMAND

_MOST_SHOWN = 20


def usage(verb: Verb, language: str) -> str:
    """Return a verb's syntax on one line. A very long one is cut short."""
    params = [_usage(param, language) for param in verb.params]
    if len(params) > _MOST_SHOWN:
        params = [*params[:2], "..."]
    return " ".join([verb.term.spoken(language), *params])


def _usage(param: Param, language: str) -> str:
    """Return one argument's syntax, in square brackets if it is optional."""
    word, kind = param.term.spoken(language), param.kind
    others = [option.spoken(language) for option in kind.options] if isinstance(kind, Either) else []
    shape = main_kind(kind).usage(language)
    if isinstance(kind, Flag):
        text = word
    elif param.keyed and isinstance(kind, Nested):
        text = f"{word} {COMMAND.spoken(language).upper()}"
    elif param.keyed:
        text = f"{word}=" + "|".join([shape or "...", *others])
    else:
        text = "|".join([word.upper() if shape in (None, "N") else str(shape), *others])
    return text if param.required else f"[{text}]"
