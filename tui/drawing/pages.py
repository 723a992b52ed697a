"""The lines of the full pages: house rules, the whole log and the overview."""

from collections.abc import Callable, Iterable, Iterator

from campaigns.game import Game
from campaigns.past_step import within_reach
from rules.language.words import quote
from rules.model.house_rules import HOUSE_RULES, HouseRule
from rules.model.pack import both
from rules.views.log import told
from tui.drawing.clocks import clock_lines
from tui.drawing.lines import Frame, Line, cells, pad, paragraph, toned
from tui.drawing.panels import expectations
from tui.drawing.sheet import Item
from tui.drawing.view import View
from tui.words.catalogue import _, language
from tui.words.commands import words
from tui.words.phrases import rule_value, say, status, title, tr
from tui.words.reference import packs_own, rules_in_brief


def section(heading: str, lines: Iterable[Item]) -> Iterator[Item]:
    if listed := list(lines):
        yield from (Item([(heading, "title")]), *listed, Item([]))


def items(lines: Frame, command: str = "") -> Iterator[Item]:
    return (Item(line, command) for line in lines)


def rules_section(
    view: View, width: int, wanted: Callable[[str], bool] = lambda text: True
) -> Iterator[Item]:
    brief = (
        paragraph(text, "", width, (f" {pad(topic, 13)} ", "bold"))
        for topic, text in rules_in_brief(view.pack, view.campaign.rules)
        if wanted(f"{topic} {text}")
    )
    heading = tr("The rules in brief: {game:both}", game=both(view.pack.title))
    return section(heading, (item for each in brief for item in items(each)))


def rules_page(view: View, width: int) -> Iterator[Item]:
    if offered := [each for each in HOUSE_RULES if view.pack.has(each.term.en)]:
        yield from _house_rules(view, offered, width)
    yield Item([(f"{_('Game')}: ", "dim"), (packs_own(view.pack.title), "bold")], f"{words('system')} ")
    yield Item([])
    yield from rules_section(view, width)


def _house_rules(view: View, offered: list[HouseRule], width: int) -> Iterator[Item]:
    key_width = max(cells(each.term.spoken(language())) for each in offered)
    standing = 2 + max(cells(_("printed")), cells(_("assumed")))
    for each in offered:
        key = each.term.spoken(language())
        value, changed = view.house_rule(each.term.en)
        line: Line = [
            (f"{pad(key, key_width)} ", "bold"),
            (f"{rule_value(value):>5}{'*' if changed else ' '} ", "warn" if changed else "accent"),
        ]
        line.append(
            (pad(_("printed") if each.printed else _("assumed"), standing), "good" if each.printed else "dim")
        )
        command, meaning = f"{words('rule')} {key}=", _(each.meaning)
        if key_width + 8 + standing + cells(meaning) <= width:
            yield Item([*line, (meaning, "")], command)
        else:
            yield from items([line, *paragraph(meaning, "", width, ("   ", ""))], command)
    yield Item([])
    note = _(
        "Printed: the rule text gives it. Assumed: the text is silent, so this is our default. "
        "*: changed here."
    )
    yield from items([*paragraph(note, "dim", width), []])


def log_page(game: Game, width: int) -> Iterator[Item]:
    """The latest step first. Enter on one rewinds to just after it, unless a fix has played it again."""
    heading, undoable, undos = "", enumerate(game.steps_to_undo()), dict[int, int]()
    for back, step in within_reach(game.past_steps()):
        while min(undos, default=step.at + 1) > step.at and (found := next(undoable, None)):
            undos = {found[1].at: found[0]}
        count = undos.get(step.at, 0)
        command = f"{words('undo')} {count}" if 0 < count <= game.undo_depth else ""
        events = [each for each in told(step) if each.kind.tone or each.kind.plays]
        if events and heading != (heading := f"{title(step.title)} · {tr('Turn {turn}', turn=step.turn)}"):
            yield Item([(heading, "title")], command, back)
        for event in [each for each in events if each.kind.tone] or events:
            yield from (
                Item(line, command, back) for line in toned(say(event.message), event.kind.tone, width)
            )


def overview_page(view: View, width: int) -> Iterator[Item]:
    campaign = view.campaign
    yield from section(
        _("Next turn"),
        (item for expectation in expectations(view) for item in items(toned(*expectation, width))),
    )
    for heading, notes in (
        (_("Encounter notes"), view.encounter.notes),
        (_("Campaign notes"), campaign.notes),
    ):
        yield from section(heading, (item for note in notes for item in items(paragraph(note, "", width))))
    aloud = (
        item
        for number, text in enumerate(view.encounter.aloud, 1)
        for item in items(paragraph(text, "", width, (f" {number} ", "key")), f"{words('read')} {number}")
    )
    yield from section(_("To read aloud"), aloud)
    clocks = (
        Item(line, f"{words('tick')} {quote(each.name)} ")
        for each in view.clocks
        for line in clock_lines([each], width, 1, for_gm=True)
    )
    yield from section(_("Clocks"), clocks)
    projects = (
        Item([(f" {say(view.progress_of(each))}", "")], f"{words('adjust')} {quote(each.name)} ")
        for each in view.actions.values()
        if each.daily and each.running
    )
    yield from section(_("Projects"), projects)
    ended = (each for each in view.actions.values() if not each.running)
    yield from section(
        _("Ended actions"), (Item([(f" {each.name}: {status(each.status)}", "")]) for each in ended)
    )
    encounters = [
        Item(
            [
                (f" {title(each.name)}", "bold" if each.id == campaign.current else ""),
                (
                    tr(" · turn {turn} · {count:characters}", turn=each.turn, count=len(each.characters)),
                    "dim",
                ),
            ],
            f"{words('switch')} {quote(each.name)}",
        )
        for each in campaign.encounters.values()
    ]
    encounters += [
        Item([(f" {title(each.name)} · {_('ended')}", "dim")], f"{words('reopen')} {quote(each.name)}")
        for each in campaign.ended.values()
    ]
    yield from section(_("Encounters"), encounters)
    for heading, sheets in ((_("Party"), campaign.party), (_("Templates"), campaign.templates)):
        listed = (
            Item(
                [(f" {each.name} ", ""), (tr("{sheet:sheet}", sheet=view.summary(each)), "dim")],
                f"{words('add')} {quote(each.name)} ",
            )
            for each in sheets.values()
        )
        yield from section(heading, listed)
