"""Keeps a half-typed line on whom it meant, when the campaign changes under it."""

from rules.language import parser
from rules.language.verb import Context, Mention
from rules.language.words import Words
from rules.model.messages import Refusal
from rules.model.records import replace
from tui.drawing.view import View


def followed(line: str, earlier: View, later: View) -> str | None:
    """Return the line respelt to mean in the `later` view whom it meant in the `earlier`, or None if none
    can.
    """
    mentions, after = parser.mentions(line, earlier.context()), later.context()
    if mentions and earlier.encounter.id != later.encounter.id:
        return None
    for mention in reversed(mentions):
        typed = line[mention.start : mention.end].rstrip()
        if not _still_means(typed, mention, after):
            respelt = mention.kind.spell(mention.value, after)
            if not _still_means(respelt, mention, after):
                return None
            line = line[: mention.start] + respelt + line[mention.start + len(typed) :]
    return line


def _still_means(text: str, mention: Mention, context: Context) -> bool:
    """Return whether a text, read in this context, names just what a mention named."""
    try:
        value = mention.kind.take(Words(text), replace(context, numbers_name=True))
    except Refusal:
        return False
    return set(value) == set(mention.value) if isinstance(value, tuple) else bool(value == mention.value)
