"""A line that is no command, but asks what a monster, a spell, a condition or a rule is."""

from rules.foresight.suggestions import has_name_or_number
from rules.model.messages import Refusal
from rules.model.terms import Term
from rules.model.text import fold
from tui.drawing.topics import MONSTER, SPELL, Topic, topics_with
from tui.drawing.view import View

_ASKING = Term(
    "what is", "qué es", "what's", "whats", "what are", "what does", "look up", "qué son", "qué hace", "q es",
    "qué significa",
)  # fmt: skip
_ARTICLE = Term("a", "un", "an", "the", "una", "el", "la", "estar", "being")
_ENDING = Term("mean", "do")
_MOST_WORDS, _MOST_ON_A_PAGE, _FEWEST_LETTERS = 8, 5, 3


def _subject(words: list[str]) -> str:
    """Return what a question such as `what is a goblin` asks about, or nothing for other words."""
    for count in (2, 1):
        if _ASKING.matches(" ".join(words[:count])) and (rest := words[count:]):
            rest = rest[1:] if rest[1:] and _ARTICLE.matches(rest[0]) else rest
            return " ".join(rest[:-1] if rest[1:] and _ENDING.matches(rest[-1]) else rest)
    return ""


def _called(view: View, name: str) -> list[Topic]:
    """Return the topics that have just this name."""
    return [topic for topic in topics_with(view, name) if fold(name) in topic.spellings]


def topics_asked(view: View, line: str, *, has_examples: bool) -> list[Topic]:
    """Return what a line asks about, or nothing if it is a command or the start of one.

    A name alone must be whole. That of a condition or a rule is left to any examples that it has.
    """
    words = line.strip("¿? ").split()
    if len(words) > _MOST_WORDS or len(line) < _FEWEST_LETTERS:
        return []
    if subject := _subject(words):
        near = topics_with(view, subject) if len(subject) >= _FEWEST_LETTERS else []
        found = _called(view, subject) or (near if len(near) <= _MOST_ON_A_PAGE else [])
    elif view.context().verbs.called(line.strip()) or has_name_or_number(line, view.context()):
        return []
    else:
        named = _called(view, " ".join(words))
        found = [topic for topic in named if topic.kind in (MONSTER, SPELL) or not has_examples]
    try:
        return [] if found and view.understand(line) else found
    except Refusal:
        return found
