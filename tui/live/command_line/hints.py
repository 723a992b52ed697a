"""What is worked out about the command line's text, once for each change to it."""

from rules.foresight.meaning import Meaning
from rules.language.references import called
from rules.language.search import question_about
from rules.model.messages import Refusal
from rules.model.state import Character
from tui.drawing.background import Background
from tui.drawing.view import View
from tui.live.command_line import preview
from tui.live.command_line.downloading import lacks_a_monster
from tui.live.command_line.guide import Guide, guide
from tui.live.command_line.looking_up import topics_asked
from tui.live.core.editor import Editor


def begins_a_template(editor: Editor, name_at: int, sheets: list[Character]) -> bool:
    """Return whether the name on an `add` line is a search for a template, which Enter only completes.

    A new name starts with a capital, so `ogr` is a search.
    """
    typed = editor.text[name_at:].strip()
    return bool(sheets) and not editor.after and typed[0].islower() and not called(typed, sheets)


def is_a_search(view: View, editor: Editor, found: Guide) -> bool:
    """Return whether the line is one word that has examples, of which Enter takes the first.

    Several words may be a slip, which Enter is to explain. So is a word that the game asks more about.
    """
    is_one_word = bool(found.examples) and len(editor.text.split()) == 1
    return is_one_word and not question_about(editor.text, view.context())


class Hints:
    """Everything worked out about one line of text, against one state."""

    def __init__(self, view: View, editor: Editor, cursor: str) -> None:
        self.view, self.line, self._cursor_at = view, editor.text, len(editor.before)
        self.guide = guide(view, editor.before, cursor)
        self.begins_a_template = begins_a_template(editor, self.guide.start, self.guide.sheets)
        reading, meaning = preview.read_ahead(view, editor.text)
        self.outcome = meaning.preview if isinstance(meaning, Meaning) else meaning
        self.spelt_out = meaning.line if isinstance(meaning, Meaning) and meaning.is_spelt_out else ""
        self.opens = view.scene_opened_by(meaning.line) if isinstance(meaning, Meaning) else ""
        self.lacks_a_monster = lacks_a_monster(view, meaning)
        self.reading = reading or self.guide.reading
        # A word half typed is no mistake yet.
        if isinstance(self.outcome, Refusal) and self.guide.choices and self.guide.start < len(editor.before):
            self.outcome = None
        is_no_command = not isinstance(meaning, Meaning)
        has_examples = bool(self.guide.examples)
        self.topics = topics_asked(view, editor.text, has_examples=has_examples) if is_no_command else []
        self.background = Background()

    def are_for(self, view: View, editor: Editor) -> bool:
        """Return whether these are the hints for a view, and for the line and cursor as they now stand."""
        return (self.view, self.line, self._cursor_at) == (view, editor.text, len(editor.before))
