"""The preview as it is drawn above the command line: a line's outcome, its remarks and its keys."""

from functools import partial
from itertools import islice

from campaigns.game import Game
from rules.foresight.preview import Preview
from rules.model.events import Tone
from rules.model.messages import Refusal
from rules.views.commands import FIX, UNDO
from tui.drawing.lines import Frame, clip, clip_middle, paragraph, toned
from tui.live.command_line import fixing, preview
from tui.live.command_line.hints import Hints
from tui.live.command_line.readings import as_a_question, in_words
from tui.live.command_line.refused import before_its_lines
from tui.live.command_line.scene_tables import find_table, may_ask
from tui.words.phrases import say

PREVIEW_ROWS = 2
INSTEAD_KEY = "f1"  # takes what the preview offers; any letter or digit might be part of the line
SWITCH_KEYS = ("f3", "f4", "f5", "f6", "f7", "f8", "f9")  # for the circumstances that the preview lists
_TIMERS_LISTED = 9


def outcome_lines(game: Game, hints: Hints, width: int, height: int) -> Frame:
    """Return the lines that say what Enter will do with a line, or what is wrong with it."""
    view, outcome, ask = hints.view, hints.outcome, hints.background.ask
    if hints.reading and hints.reading.verb.term.en == "cancel" and not outcome:
        listed = (f"#{number} {say(timer)}" for number, timer in islice(view.timers(), _TIMERS_LISTED))
        return [[(f"   {text}", "")] for text in listed] or [[]]
    lines = []
    if isinstance(outcome, Preview) and hints.reading and hints.reading.verb is UNDO:
        steps = hints.reading.context.args.get("steps", 1)
        landing = ask("landing", lambda: preview.undo_landing(game, steps))
        lines = paragraph(landing if isinstance(landing, str) else "…", "good", width, (" → ", "good"))
    elif isinstance(outcome, Preview) and hints.reading and hints.reading.verb is FIX:
        foreseen = ask("fix", partial(fixing.foreseen, game, hints.reading.command()))
        lines = fixing.outcome_lines(foreseen, width, height)
        return lines + [[]] * (PREVIEW_ROWS - len(lines))
    elif isinstance(outcome, Preview):
        text = preview.summary(outcome, ask("odds", lambda: preview.slow_odds(outcome)))
        lines = paragraph(text, "good", width, (" → ", "good"))
        if len(lines) > PREVIEW_ROWS:
            lines = paragraph(clip_middle(text, 2 * width - 16), "good", width, (" → ", "good"))
    else:
        lines = _doubt_lines(game, hints, outcome, width)
    remarks = " ".join(map(say, outcome.remarks)) if isinstance(outcome, Preview) else ""
    below = toned(remarks, Tone.NOTICE, width) if remarks else []
    if isinstance(outcome, Preview) and outcome.switches:
        below = preview.switch_lines(outcome, SWITCH_KEYS, width) + below
    if isinstance(outcome, Preview) and outcome.instead:
        below += paragraph(say(outcome.instead.label), "bold", width, (f"   {INSTEAD_KEY.upper()}  ", "key"))
    advice = ask("advice", lambda: preview.need_advice(view, hints.reading))
    if isinstance(advice, str) and advice:
        below += paragraph(advice, "accent", width, ("   ", ""))
    if below:
        return (lines[:PREVIEW_ROWS] or [[]]) + below
    return (lines + [[]] * PREVIEW_ROWS)[:PREVIEW_ROWS]


def _doubt_lines(game: Game, hints: Hints, refusal: Refusal | None, width: int) -> Frame:
    """Return the preview of a line that is no command: the table that it names, or what is wrong."""
    view, line, ask = hints.view, hints.line, hints.background.ask
    table = ask("table", partial(find_table, game, view, line)) if may_ask(view, line) else ""
    if isinstance(table, str) and table:
        return paragraph(clip(in_words(view, table), 2 * width - 16), "good", width, (" → ", "good"))
    if not refusal:
        return []
    text, reason = say(refusal.message), before_its_lines(refusal)
    if reason:
        question = ask("choices", partial(as_a_question, view, refusal.lines))
        text = clip(f"{reason} {question if isinstance(question, str) else '…'}".strip(), 2 * width - 16)
    return paragraph(text, "warn", width, (" ? ", "warn"))
