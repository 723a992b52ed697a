"""Leads the GM word by word: what the line wants next, and the choices for it."""

from collections.abc import Iterable

from msgspec import Struct

from rules.language import parser
from rules.language.kinds import Flag, Nested
from rules.language.reading import Reading
from rules.language.verb import Context, Pairs, Param, Verb
from rules.language.who import Who
from rules.language.words import quote, unfinished_word_at
from rules.model.messages import Refusal
from rules.model.state import Character
from rules.model.text import begins_a_word, find, fold, has_word
from rules.views.commands import TARGET, TARGETS, takes_only_a_trait
from tui.drawing.recipes import Example, examples_for
from tui.drawing.view import View
from tui.live.command_line.template_search import templates_meant
from tui.words.catalogue import _, language
from tui.words.phrases import said, tr


class Guide(Struct):
    """What a line wants next at its cursor, and the choices that Tab offers for it."""

    start: int  # where the word being typed begins
    ask: str = ""
    choices: list[str] = []
    reading: Reading | None = None  # of the words before it
    due: Param | None = None
    instead: bool = False  # the choices are other options, not answers to `ask`
    sheets: list[Character] = []  # the templates that the choices name
    examples: list[Example] = []  # the choices, each with what it is for


def _guide_to_examples(view: View, cursor: str, typed: str) -> Guide | None:
    """Return a guide to example lines that may do what some words ask for, if the words are no command."""
    if not (examples := examples_for(view, cursor, typed)):
        return None
    try:
        view.understand(typed)
    except Refusal:
        return Guide(0, choices=[example.line for example in examples], examples=examples)
    return None


def guide(view: View, typed: str, cursor: str = "") -> Guide:
    """Return what the typed text wants next. `cursor` is the id of whom the examples are to name."""
    found = _guide_to_a_command(view, typed)
    if found.reading or found.choices:
        return found
    return _guide_to_examples(view, cursor, typed) or found


def _guide_to_a_command(view: View, typed: str) -> Guide:
    """Return the guide for text that is read as a command: to a verb, a template, a value or an option."""
    context, start = view.context(), unfinished_word_at(typed)
    partial = typed[start:]
    if not typed[:start].strip():
        verbs = _narrowed(Guide(start, _("a command"), _verb_words(context.verbs)), partial)
        names = Guide(start, _("who"), list(Who().choices(context)) if not verbs.choices else [])
        return names if _narrowed(names, partial).choices else verbs
    name_at, sheets = templates_meant(view.campaign, typed, view.ended)
    if sheets:
        return Guide(name_at, _("a template"), [quote(sheet.name) for sheet in sheets], sheets=sheets)
    try:
        reading = parser.read(typed[:start], context)
    except Refusal:
        return Guide(start)
    while reading.inner:
        reading = reading.inner
    key, equals, value = partial.partition("=")
    if equals:
        param = reading.verb.option(key)
        found = Guide(start + len(key) + 1, reading=reading, due=param)
        if param:
            found.ask, found.choices = said(param.ask), list(_values(param, reading.context))
        return _narrowed(found, value)
    return _narrowed(_next_word(start, reading), partial)


def _verb_words(verbs: Iterable[Verb]) -> list[str]:
    """Return the words of these verbs in the current language."""
    return [verb.term.spoken(language()) for verb in verbs]


def _values(param: Param, context: Context) -> Iterable[str]:
    """Yield the values to offer for a parameter: its own suggestions, and then those of its kind."""
    yield from param.offer(context) if param.offer else ()
    yield from param.kind.choices(context)


def _next_word(start: int, reading: Reading) -> Guide:
    """Return the guide to the word after a reading: a required argument, or else what may be added."""
    context, pending = reading.context, reading.pending
    due = next((param for param in pending if param.required), None)
    if due and isinstance(due.kind, Nested):
        return Guide(
            start, said(due.ask), _verb_words(verb for verb in context.verbs if verb.deferrable), reading
        )
    if due:
        return Guide(start, said(due.ask), list(_values(due, context)), reading, due)
    due = next((param for param in pending if param.bare), None)
    choices = [choice for param in pending for choice in _optional_choices(param, context, param is due)]
    own = list(_values(due, context)) if due else []
    if due is TARGETS and not own:  # this ability has no use for any
        due = next((param for param in pending if param.bare and param is not TARGETS), None)
        own = list(dict.fromkeys(_values(due, context))) if due and takes_only_a_trait(context) else []
        return Guide(start, said(due.ask) if due and own else "", own, reading, due)
    if due in (TARGET, TARGETS) and due and own:
        return Guide(start, said(due.ask), own, reading, due)
    if due and own in ([], choices):
        return Guide(start, tr("{ask:said} (optional)", ask=due.ask), choices, reading, due, instead=not own)
    return Guide(start, _("options") if choices else "", choices, reading, due)


def _optional_choices(param: Param, context: Context, due: bool) -> Iterable[str]:
    """Return the choices that stand for an optional parameter: its word, its values, or `key=`."""
    key = param.term.spoken(language())
    if isinstance(param.kind, Flag | Nested):
        return [key]
    if isinstance(param.kind, Pairs) or not param.keyed:
        return _values(param, context) if due or isinstance(param.kind, Pairs) else ()
    suggested = [f"{key}={value}" for value in param.offer(context)] if param.offer else []
    return (list(_values(param, context)) if due else []) or suggested or [f"{key}="]


def _narrowed(found: Guide, partial: str) -> Guide:
    """Cut a guide's choices down to those that fit the half-typed word, and return the guide."""
    if found.due and isinstance(found.due.kind, Who) and '"' not in partial:
        listed, comma, partial = partial.rpartition(",")
        found.start += len(listed + comma)
    wanted = fold(partial).replace('"', "")
    choices = {choice: choice.replace('"', "") for choice in found.choices}
    begun = [choice for choice, text in choices.items() if fold(text).startswith(wanted)]
    found.choices = begun or [
        choice for choice, text in choices.items() if begins_a_word(text, wanted) or has_word(text, wanted)
    ]
    if not found.choices and found.ask == _("options"):
        found.ask = ""
    exact = find(partial, found.choices)
    found.choices.sort(key=lambda choice: choice != exact)
    return found
