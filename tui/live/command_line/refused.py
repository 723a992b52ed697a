"""A line that was refused on Enter: what is said of it, and what is offered in its place."""

from campaigns.game import Game
from rules.model.messages import Refusal, Unclear
from tui.drawing.recipes import examples_in_place_of
from tui.drawing.view import View
from tui.live.command_line.afterthoughts import fixes_asked_for
from tui.live.command_line.readings import Readings, readings_for
from tui.live.command_line.scene_tables import tables_asked_for
from tui.live.core.editor import Editor
from tui.words.catalogue import _
from tui.words.phrases import say

_MOST_EXAMPLES = 2


def before_its_lines(refusal: Refusal) -> str:
    """Return the sentences of a refusal that come before it asks which of some lines is meant, or ""."""
    is_a_question = isinstance(refusal, Unclear) or refusal.message.template.endswith("{lines:commands}?")
    if not (refusal.lines and is_a_question):
        return ""
    reason, stop, _question = say(refusal.message).partition("`")[0].rpartition(". ")
    return reason + stop.strip()


class RefusedLine:
    """A line with its refusal, and the tables of the notes and the fixes that it may ask for."""

    def __init__(self, game: Game, view: View, line: str, refusal: Refusal) -> None:
        self.view, self.line, self.refusal = view, line, refusal
        self.tables = tables_asked_for(game, view, line)
        self.fixes = fixes_asked_for(game, line)

    def answer(self, editor: Editor, noted: list[str]) -> tuple[str, Readings]:
        """Return what to tell the GM, and the lines to offer. `noted` are those from the scene's notes."""
        view, refusal = self.view, self.refusal
        asked_for = [*self.fixes, *(table.line for table in self.tables), *noted]
        examples = [] if refusal.lines else examples_in_place_of(view, self.line)[:_MOST_EXAMPLES]
        left_out = view.offers(self.line, refusal)
        offered = [*asked_for, *examples, *left_out]
        readings = readings_for(view, editor, offered, left_out)
        question = _("Which do you mean?") if len(readings.lines) > 1 else _("Do you mean this?")
        if asked_for or view.steps_in(self.line) or (isinstance(refusal, Unclear) and offered):
            return question, readings
        if offered and (reason := before_its_lines(refusal)):
            return f"{reason} {question}", readings
        return say(refusal.message), readings
