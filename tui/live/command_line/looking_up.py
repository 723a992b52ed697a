"""A line that is no command, but asks about a monster, a spell, a condition, a rule or hit points."""

from functools import partial

from rules.foresight.suggestions import has_name_or_number
from rules.language.who import Who, members
from rules.language.words import Words
from rules.model.messages import N_, Refusal
from rules.model.state import Character
from rules.model.terms import HIT_POINTS, Term
from rules.model.text import fold
from tui.drawing.lines import Frame
from tui.drawing.topics import MONSTER, SPELL, Topic, topics_with
from tui.drawing.view import View
from tui.live.command_line.screen_names import HOW_MUCH

_ASKING = Term(
    "what is", "qué es", "what's", "whats", "what are", "what does", "look up", "qué son", "qué hace", "q es",
    "qué significa",
)  # fmt: skip
_ARTICLE = Term("a", "un", "an", "the", "una", "el", "la", "estar", "being")
_POINTS = Term(*HIT_POINTS.spellings, "points", "puntos")
_ENDING = Term("mean", "do")
_MOST_WORDS, _MOST_ON_A_PAGE, _FEWEST_LETTERS = 10, 5, 3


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


def _sheets_asked(view: View, words: list[str]) -> list[Topic]:
    """Return the sheets of those whom a question such as `cuánta vida le queda a Tomás` is about."""
    if not (words and HOW_MUCH.matches(words[0]) and any(map(_POINTS.matches, words))):
        return []
    context = view.context()
    names = (Words(" ".join(words[start:])) for start in range(1, len(words)))
    named = next((name for name in names if Who().surely_starts(name, context)), None)
    return [
        Topic(character.name, N_("sheet"), (), partial(_sheet_lines, view, character))
        for character in (members(context.scene, Who().first_of(named, context)) if named else ())
    ]


def _sheet_lines(view: View, character: Character, width: int) -> Frame:
    """Return a character's sheet, to be read."""
    from tui.drawing.sheet import sheet_to_read  # the first frame has no need of it

    return [item.line for item in sheet_to_read(view, character, width)]


def topics_asked(view: View, line: str, *, has_examples: bool) -> list[Topic]:
    """Return what a line asks about, or nothing if it is a command or the start of one.

    A name alone must be whole. That of a condition or a rule is left to any examples that it has.
    """
    words = line.strip("¿? ").split()
    if len(words) > _MOST_WORDS or len(line) < _FEWEST_LETTERS:
        return []
    if sheets := _sheets_asked(view, words):
        found = sheets[:_MOST_ON_A_PAGE]
    elif subject := _subject(words):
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
