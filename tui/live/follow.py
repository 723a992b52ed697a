"""Keeps a half-typed line on whom it meant, when the campaign changes under it."""

from rules.grammar import parser
from rules.grammar.verb import Context, Mention
from rules.grammar.words import Words
from rules.messages import Refusal
from rules.scene import Scene
from tui.words.catalogue import language


def followed(line: str, before: Scene, after: Scene) -> str | None:
    """The line that means the same now. None if there is no such line."""
    mentions = parser.mentions(line, Context(before, language()))
    if mentions and before.encounter.id != after.encounter.id:
        return None
    for mention in reversed(mentions):
        typed = line[mention.start : mention.end].rstrip()
        if not _still_means(typed, mention, after):
            respelt = mention.kind.spell(mention.value, Context(after, language()))
            if not _still_means(respelt, mention, after):
                return None
            line = line[: mention.start] + respelt + line[mention.start + len(typed) :]
    return line


def _still_means(text: str, mention: Mention, scene: Scene) -> bool:
    try:
        value = mention.kind.take(Words(text), Context(scene, language(), numbers_name=True))
    except Refusal:
        return False
    return set(value) == set(mention.value) if isinstance(value, tuple) else bool(value == mention.value)
