"""The lines of the full pages: house rules and the whole log."""

from collections.abc import Callable, Iterable, Iterator

from campaigns.fixing.past_step import within_reach
from campaigns.game import Game
from rules.model.house_rules import HOUSE_RULES, HouseRule
from rules.model.pack import both
from rules.views.log import told
from tui.drawing.lines import Frame, Line, cells, pad, paragraph, toned
from tui.drawing.sheet import SheetLine
from tui.drawing.view import View
from tui.words.catalogue import _, language
from tui.words.commands import words
from tui.words.phrases import rule_value, say, title, tr
from tui.words.reference import packs_own, rules_in_brief
from tui.words.rounds import is_numbered


def section(heading: str, lines: Iterable[SheetLine]) -> Iterator[SheetLine]:
    """Yield a heading, its lines and a blank line, or nothing if there are no lines."""
    if listed := list(lines):
        yield from (SheetLine([(heading, "title")]), *listed, SheetLine([]))


def items(lines: Frame, command: str = "") -> Iterator[SheetLine]:
    """Return lines as items of a page, each with the same command for Enter."""
    return (SheetLine(line, command) for line in lines)


def rules_section(
    view: View, width: int, wanted: Callable[[str], bool] = lambda text: True
) -> Iterator[SheetLine]:
    """Return the section of the game's rules in brief, with only the topics whose text is `wanted`."""
    brief = (
        paragraph(text, "", width, (f" {pad(topic, 13)} ", "bold"))
        for topic, text in rules_in_brief(view.pack, view.campaign.rules)
        if wanted(f"{topic} {text}")
    )
    heading = tr("The rules in brief: {game:both}", game=both(view.pack.title))
    return section(heading, (item for lines in brief for item in items(lines)))


def rules_page(view: View, width: int) -> Iterator[SheetLine]:
    """Yield the page of rules: the house rules that the game offers, its name, and its rules in brief."""
    if offered := [rule for rule in HOUSE_RULES if view.pack.has(rule.term.en)]:
        yield from _house_rules(view, offered, width)
    yield SheetLine([(f"{_('Game')}: ", "dim"), (packs_own(view.pack.title), "bold")], f"{words('system')} ")
    yield SheetLine([])
    yield from rules_section(view, width)


def _house_rules(view: View, offered: list[HouseRule], width: int) -> Iterator[SheetLine]:
    """Yield each house rule's name, value, standing and meaning, and then a note that explains them."""
    key_width = max(cells(rule.term.spoken(language())) for rule in offered)
    standing = 2 + max(cells(_("printed")), cells(_("assumed")))
    for rule in offered:
        key = rule.term.spoken(language())
        value, changed = view.house_rule(rule.term.en)
        line: Line = [
            (f"{pad(key, key_width)} ", "bold"),
            (f"{rule_value(value):>5}{'*' if changed else ' '} ", "warn" if changed else "accent"),
        ]
        line.append(
            (pad(_("printed") if rule.printed else _("assumed"), standing), "good" if rule.printed else "dim")
        )
        command, meaning = f"{words('rule')} {key}=", _(rule.meaning)
        if key_width + 8 + standing + cells(meaning) <= width:
            yield SheetLine([*line, (meaning, "")], command)
        else:
            yield from items([line, *paragraph(meaning, "", width, ("   ", ""))], command)
    yield SheetLine([])
    note = _(
        "Printed: the rule text gives it. Assumed: the text is silent, so this is our default. "
        "*: changed here."
    )
    yield from items([*paragraph(note, "dim", width), []])


def log_page(game: Game, width: int) -> Iterator[SheetLine]:
    """Yield the whole log, with the latest step first.

    Enter on a step rewinds to just after it, unless a fix has replayed it.
    """
    heading = ""
    undoable = enumerate(game.steps_to_undo())  # latest first too, so the two are walked together
    undos, reached = next(undoable, (0, None))
    for back, step in within_reach(game.past_steps()):
        while reached and reached.at > step.at:
            undos, reached = next(undoable, (0, None))
        count = undos if reached and reached.at == step.at else 0
        command = f"{words('undo')} {count}" if 0 < count <= game.undo_depth else ""
        events = [event for event in told(step) if event.kind.tone or event.kind.plays]
        if not events:
            continue
        its_heading = title(step.title)
        if is_numbered(step.turn):
            its_heading += f" · {tr('Turn {turn}', turn=step.turn)}"
        if its_heading != heading:
            heading = its_heading
            yield SheetLine([(heading, "title")], command, back)
        for event in [shown for shown in events if shown.kind.tone] or events:
            yield from (
                SheetLine(line, command, back) for line in toned(say(event.message), event.kind.tone, width)
            )
