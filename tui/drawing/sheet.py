"""A character's whole sheet, each line with the command that would change it."""

import math
from collections.abc import Hashable, Iterator
from functools import partial

from msgspec import Struct

from rules.engine.facts import Chart, Counter, Task
from rules.language.words import quote
from rules.model.messages import N_
from rules.model.state import Character
from rules.views.commands import IMMUNE
from tui.drawing.cells import bar, chance_span, countdown, counter_odds, fact_span, health_style, prospects
from tui.drawing.lines import Line, Span, cells, pad, paragraph
from tui.drawing.view import View
from tui.words.catalogue import _, language
from tui.words.commands import words
from tui.words.phrases import at_zero, say, span, status, term, tr, typed_term

_LABEL = 14
_ALL_BUT_NONE = 0.01
_BAR = 10
_CHART_ROWS = 4


class SheetLine(Struct):
    """A line of a page. Enter on it opens the command line with `command`."""

    line: Line
    command: str = ""
    step: int = 0  # in the log, how far back its step is, if that can be fixed


def _fact(label: str, value: Line | str, command: str = "") -> SheetLine:
    """Return a line of the sheet: a label, its value, and the command that would change it."""
    return SheetLine(
        [(f" {pad(label, _LABEL)} ", "dim"), *([(value, "")] if isinstance(value, str) else value)], command
    )


def sheet(view: View, character: Character, width: int) -> Iterator[SheetLine]:
    """Yield the lines of a character's whole sheet, for editing."""
    who = view.spell([character])
    yield from health_items(view, character, who)
    yield from _basics(view, character, who)
    yield from _traits(view, character, who)
    yield _fact(_("+ trait"), "", f"{words('set')} {who} ")
    yield from _facts(view, character, who, width)
    if view.pack.health:
        yield _fact(_("+ weapon"), "", f"{words('weapon')} {who} ")
    yield _fact(_("+ ability"), "", f"{words('ability')} {who} ")
    yield SheetLine([])
    for note in character.notes:
        yield from map(SheetLine, paragraph(note, "", width))
    yield _fact(_("+ note"), "", f"{words('note')} {who} ")


def sheet_to_read(view: View, character: Character, width: int) -> Iterator[SheetLine]:
    """Yield the sheet of someone who is not here, with their notes first and no commands."""
    for note in character.notes:
        yield from map(SheetLine, paragraph(note, "", width))
    if character.notes:
        yield SheetLine([])
    yield from health_items(view, character)
    for item in (*_traits(view, character, ""), *_facts(view, character, "", width)):
        yield SheetLine(item.line)


def _traits(view: View, character: Character, who: str) -> Iterator[SheetLine]:
    """Yield a sheet's lines on traits, resistances, vulnerabilities and immunities."""
    for name in view.plain_traits(character):
        yield _fact(
            term(name), view.worth(character, name), f"{words('set')} {who} {quote(typed_term(name))}="
        )
    for kind, points in character.resist.items():
        label = tr("resists {kind:term}", kind=kind)
        yield _fact(
            label, str(points), f"{words('set')} {who} {quote(words('resist') + '.' + typed_term(kind))}="
        )
    for kind, points in character.vulnerable.items():
        key = quote(words("vulnerable") + "." + typed_term(kind))
        yield _fact(_("vulnerable"), f"{term(kind)} {points}", f"{words('set')} {who} {key}=")
    for name in character.immune:
        key = quote(f"{IMMUNE.spoken(language())}.{name}")
        yield _fact(_("immune"), term(name), f"{words('set')} {who} {key}={words('none')}")


def _facts(view: View, character: Character, who: str, width: int) -> Iterator[SheetLine]:
    """Yield a sheet's lines on all that the rules say of a character, with the odds last."""
    for fact in sorted(view.facts(character.id), key=lambda fact: isinstance(fact, Task | Counter)):
        command = view.command_for(fact, who)
        if isinstance(fact, Task | Counter):
            yield from odds_items(view, fact, character, width, command)
        else:
            lead = (f" {pad(say(fact.label), max(_LABEL, cells(say(fact.label))))} ", "dim")
            lines = paragraph(*fact_span(fact, fact.value), width, lead) or [[lead]]
            yield from (SheetLine(line, command) for line in lines)


def _setting(who: str, *keys: str) -> str:
    """Return a `set` command for someone in the display language, with `=` between the words given."""
    return f"{words('set')} {who} {'='.join(words(key) for key in keys)}"


def health_items(view: View, character: Character, who: str = "") -> Iterator[SheetLine]:
    """Yield a sheet's lines on hit points, armour and regeneration, if the game has health.

    With `who`, the character's name as it is typed, they are for editing and so include what is blank.
    """
    pack, setting, editing = view.pack, partial(_setting, who), bool(who)
    if not pack.health:
        return
    points = f" {character.hp}/{character.full_hp} {'' if character.up else status(character.status)}"
    meter = bar(character.hp / character.full_hp, _BAR, health_style(character.hp / character.full_hp))
    if editing:
        yield _fact(_("hit points"), [*meter, (points, "")], setting("hp", ""))
    else:
        yield SheetLine([(" ", ""), *meter, (points, "")])
    down_in, is_median = countdown(view, character)
    if down_in:
        until_down = N_("down in about {count:turns}") if is_median else N_("down in {count:turns}")
        yield SheetLine([(" " * (_LABEL + 2 if editing else 1), ""), (tr(until_down, count=down_in), "warn")])
    if editing:
        yield _fact(_("maximum"), str(character.max_hp), setting("max_hp", ""))
    if pack.has("armour") and (character.armour or editing):
        yield _fact(_("armour"), str(character.armour), setting("armour", ""))
    if pack.has("dying") and (character.at_zero or editing):
        yield _fact(_("at 0 hp"), at_zero(view.fate_at_zero(character)), setting("at_zero", ""))
    if pack.has("regeneration") and (character.regen or editing):
        yield _fact(_("regenerates"), str(character.regen), setting("regen", ""))
    if character.regen and (character.stopped_by or editing):
        yield _fact(_("stopped by"), ", ".join(map(term, character.stopped_by)), setting("stopped_by", ""))


def _basics(view: View, character: Character, who: str) -> Iterator[SheetLine]:
    """Yield a sheet's lines on the character's name, role, side, dice and whether players see them."""
    setting = partial(_setting, who)
    yield _fact(_("name"), character.name, f"{words('rename')} {who} ")
    role = _("player") if character.player else _("kept NPC") if character.party else _("NPC")
    yield _fact(_("role"), role, setting("npc" if character.player else "player"))
    if view.pack.health and not (character.player or character.ally):
        yield _fact(_("side"), _("foe"), setting("ally"))
    at_table = character.rolls_at_table
    dice = _("table dice") if at_table else _("program dice")
    yield _fact(_("rolls"), dice, setting("dice", "auto" if at_table else "table"))
    if not character.hidden:
        yield _fact(_("to players"), _("visible"), setting("hidden"))


def odds_items(
    view: View, fact: Task | Counter, character: Character, width: int, command: str = ""
) -> Iterator[SheetLine]:
    """Yield a sheet's lines on an action or a counter: where it stands, and a chart of its odds."""
    label: Span = (f" {say(fact.label)} ", "bold")
    if isinstance(fact, Task):
        yield SheetLine(
            [label, (f"{fact.progress}/{fact.need} ", ""), *prospects(view, fact, character.id)], command
        )
        if fact.value:
            yield from map(SheetLine, paragraph(say(fact.value), "dim", width, ("  ", "")))
    else:
        odds = counter_odds(view, fact, character.id) if fact.chance else []
        yield SheetLine([label, fact_span(fact, fact.value), *odds[:1]], command)
    key = ("chart", fact.purpose, character.id)
    if isinstance(chart := view.background.ask(key, fact.chart), Chart):
        yield from _chart(view, key, chart, width)


def _chart(view: View, key: Hashable, chart: Chart, width: int) -> Iterator[SheetLine]:
    """Yield a bar for each coming turn, or for every few. If all are as good as certain, one will do."""
    stride = math.ceil(len(chart.turns) / _CHART_ROWS)
    ahead = chart.turns[::-stride][::-1]  # counted back from the end, so that the last turn is shown
    labels = [tr("in {span}", span=span(turns, daily=chart.daily)) for turns in ahead]
    label_width = max(map(cells, labels))
    bar_width = max(3, min(_BAR, width - label_width - len("     >99.9%")))
    chances = [view.background.ask((key, count), partial(chart.chance_by, count)) for count in ahead]
    sure = [
        round(chance)
        for chance in chances
        if isinstance(chance, float) and min(chance, 1 - chance) < _ALL_BUT_NONE
    ]
    first = -1 if len(sure) == len(chances) and len(set(sure)) == 1 else 0
    yield SheetLine([(f"  {say(chart.caption)}", "dim")])
    for chance, label in list(zip(chances, labels, strict=True))[first:]:
        meter = bar(chance if isinstance(chance, float) else 0, bar_width, "accent")
        yield SheetLine([(f"   {pad(label, label_width)} ", "dim"), *meter, (" ", ""), chance_span(chance)])
