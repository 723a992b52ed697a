"""From a command back to a line."""

from typing import Any

from rules.language.durations import Time
from rules.language.kinds import Flag, Nested
from rules.language.numbers import Shift
from rules.language.verb import Command, Context, Param
from rules.language.words import Words
from rules.model.records import replace
from rules.model.terms import ELSE, THEN


def spell(command: Command, context: Context) -> str:
    """Return the line that reads back as this command."""
    given = (param for param in command.verb.params if param.name in command.args)
    words = [_spell_argument(param, command.args[param.name], context) for param in given]
    return " ".join([command.verb.term.spoken(context.language), *words])


def parts(command: Command, context: Context) -> dict[str, str]:
    """Return each argument but WHO, for reading only: without quotes, and with a space for `=`."""
    given = (param for param in command.verb.params if param.name in command.args and param.name != "who")
    return {param.name: _as_prose(param, command.args[param.name], context) for param in given}


def _as_prose(param: Param, value: Any, context: Context) -> str:
    """Return one argument without quotes, and with a space for `=`."""
    if param.kind.free_text and isinstance(value, str) and not param.keyed:
        return value
    words = Words(_spell_argument(param, value, context))
    text = " ".join(word.text for word in words.ahead(len(words)))
    return text.replace("+=", " +").replace("-=", " -").replace("=", " ").strip()


def _spell_argument(param: Param, value: Any, context: Context) -> str:
    """Return one argument as it is typed, with its key if it has one."""
    key = param.term.spoken(context.language)
    if isinstance(param.kind, Nested):
        is_branch = context.is_branch or param.term in (THEN, ELSE)
        return (f"{key} " if param.keyed else "") + spell(value, replace(context, is_branch=is_branch))
    if isinstance(param.kind, Flag) and value:
        return key
    if isinstance(value, Time) and param.keyed:
        return value.as_option(context.language)
    if isinstance(value, Shift):
        return f"{key if param.keyed else ''}{value}"
    return (f"{key}=" if param.keyed else "") + param.kind.spell(value, context)
