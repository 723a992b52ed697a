"""The small pieces that the board and the sheet share."""

from rules.engine.facts import Counter, Fact, Task
from rules.model.messages import Wording
from rules.model.state import Character
from tui.drawing.lines import Line, Span
from tui.drawing.view import View
from tui.words.catalogue import _, ngettext
from tui.words.phrases import percent, say, span, tr

_STYLES = {
    "faint": "dim",
    "plain": "",
    "marked": "bold",
    "info": "accent",
    "warning": "warn",
    "danger": "bad",
    "alarm": "alarm",
}


def health_style(share: float) -> str:
    """Return the style for a share of hit points: good, a warning at half, or bad at a quarter."""
    return "good" if share > 0.5 else "warn" if share > 0.25 else "bad"


def bar(share: float, width: int, style: str) -> Line:
    """Draw a bar filled to a share of its width. It is never full or empty unless the share is."""
    least = 1 if share > 0 else 0
    full = width if share >= 1 else min(width - 1, max(least, round(share * width)))
    return [("■" * full, style), ("·" * (width - full), "dim")]


def chance_span(chance: object) -> Span:
    """Draw a chance as a coloured percentage, or `?` if it is unknown, or `…` while it is worked out."""
    if not isinstance(chance, float):
        return "?" if chance is None else "…", "dim"
    return percent(chance), "good" if chance >= 0.7 else "warn" if chance >= 0.3 else "bad"


def prospects(view: View, task: Task, who: str, *, terse: bool = False) -> Line:
    """Draw how a task is likely to go for its bearer: its deadline and chance, or its median turns."""
    if task.paused:
        return [(_("paused"), "dim")]
    if task.turns or task.is_race:
        chance = view.background.ask(("chance", task.purpose, who if task.is_own else ""), task.chance)
        if not task.turns:
            return [chance_span(chance)] if terse else [(f"{_('wins')} ", "dim"), chance_span(chance)]
        left = (
            _terse(task, task.turns) if terse or task.daily else ngettext("{n} left", "{n} left", task.turns)
        )
        return [(f"{left} ", "warn" if task.turns == 1 else ""), chance_span(chance)]
    median = view.background.ask(("median", task.purpose, who if task.is_own else ""), task.median)
    if not isinstance(median, int):
        return [("…", "dim") if median else (_("no hope"), "bad")]
    return [("~" + (_terse(task, median) if terse else span(median, daily=task.daily)), "dim")]


def _terse(task: Task, count: int) -> str:
    """Return a count of a task's turns or days in short, as in `3t` or `3d`."""
    return tr("{count}d", count=count) if task.daily else tr("{count}t", count=count)


def countdown(view: View, character: Character) -> tuple[int | None, bool]:
    """Return the turns until a character is down, if known, and whether that is only the median."""
    if not (likely := view.likely_down_in(character)):
        return view.down_in(character), False
    median = view.background.ask(("down", character.id), likely)
    return median if isinstance(median, int) else None, True


def death_label() -> str:
    """Return the words that follow the chance that a counter kills."""
    return f" {_('to die')}"


def counter_odds(view: View, counter: Counter, who: str, *, terse: bool = False) -> Line:
    """Draw the chance that a counter kills its bearer, or else its median turns."""
    if counter.chance:
        text, _style = chance_span(view.background.ask(("kills", counter.purpose, who), counter.chance))
        return [(f" {text}", "bad"), ("" if terse else death_label(), "dim")]
    median = view.background.ask(("lasts", counter.purpose, who), counter.median) if counter.median else None
    return [(f" ~{median}", "dim")] if isinstance(median, int) else []


def fact_span(fact: Fact, words: Wording) -> Span:
    """Draw some words in the style that a fact's weight calls for."""
    return say(words), _STYLES[fact.weight]
