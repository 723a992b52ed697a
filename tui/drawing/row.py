"""What each column of the board shows of one row."""

from rules.engine.facts import Counter, Task
from rules.model.state import Character
from rules.model.text import split_number
from rules.views.gm import Row
from tui.drawing.cells import bar, countdown, counter_odds, fact_span, health_style, prospects
from tui.drawing.columns import GUTTER, Columns, in_all
from tui.drawing.lines import Frame, Line, Span, cells, clip, pad, to_width
from tui.drawing.view import View
from tui.words.catalogue import _
from tui.words.phrases import say, status, term, tr


def _gutter(has_cursor: bool, is_marked: bool, turn: str = " ") -> Span:
    return ("●" if is_marked else " ") + ("▸" if has_cursor else " ") + turn, "key"


def line_of_the_dead(row: Row, width: int, has_cursor: bool, is_marked: bool) -> Line:
    text = tr("Dead: {who:together}", who=[each.name for each in row])
    return [_gutter(has_cursor, is_marked), (clip(text, width - GUTTER), "cursor" if has_cursor else "dim")]


def lead_cell(view: View, row: Row, sizes: Columns, has_cursor: bool, is_marked: bool) -> Line:
    character = row[0]
    turn = "»" if any(map(view.is_lit, row)) else "›" if any(map(view.is_next, row)) else " "
    rank = "" if character.initiative is None else f"{character.initiative} "
    name = character.name if len(row) == 1 else f"{split_number(character.name)[0]} ×{len(row)}"
    style = "dim" if character.dead and len(row) == 1 else "bold" if character.player else ""
    return [
        _gutter(has_cursor, is_marked, turn),
        (rank.rjust(sizes.initiative), "dim"),
        (_name(name, sizes.name), "cursor" if has_cursor else style),
    ]


def _name(name: str, width: int) -> str:
    """A copy's number is what tells it apart, so it is the last thing to be cut."""
    group, number = split_number(name)
    if number is not None and cells(name) > width:
        name = clip(group, width - len(str(number))) + str(number)
    return pad(name, width)


def health_cell(character: Character, sizes: Columns) -> Line:
    if not character.up:
        word = status(character.status)
        word = word if cells(word) <= sizes.health else tr("{points} hp", points=0)
        return [(word, "dim" if character.dead else "alarm")]
    style = health_style(character.hp / character.full_hp)
    meter = (
        [*bar(character.hp / character.full_hp, sizes.health_bar, style), (" ", "")]
        if sizes.health_bar
        else []
    )
    points = (str(character.hp).rjust(sizes.points), "" if style == "good" else style)
    return [*meter, points, (f"/{character.full_hp}" if sizes.maximum else "", "dim")]


def armour_cell(view: View, character: Character, sizes: Columns) -> Line:
    return [(view.armour(character).center(sizes.armour), "")] if sizes.armour and not character.dead else []


def hazards_cell(view: View, character: Character, sizes: Columns) -> Frame:
    hazards = view.harm(character.id)
    if not hazards:
        return []
    down_in, is_median = countdown(view, character)
    urgency = "alarm" if down_in == 1 else "warn" if down_in and down_in <= 3 else "dim"
    until_down = (f" ↓{'~' if is_median else ''}{down_in}" if down_in and down_in <= 99 else "", urgency)
    if not sizes.hazard_kind:
        return [[(in_all(hazards), "bad"), until_down]]
    lines = [[(f"{clip(term(kind), sizes.hazard_kind)} {harm}", "bad")] for kind, harm in hazards.items()]
    return [[*lines[0], until_down], *lines[1:]]


def counter_cell(view: View, counter: Counter, who: str, sizes: Columns) -> Line:
    if counter.paused and sizes.counter_median:
        return [(_("paused"), "dim")]
    odds = counter_odds(view, counter, who) if sizes.counter_median or counter.chance else []
    return [fact_span(counter, counter.value), *odds]


def task_cell(view: View, task: Task, who: str, sizes: Columns) -> Line:
    name = [(f"{pad(say(task.label), sizes.action_name)} ", "")] if sizes.action_name else []
    meter = (
        [*bar(task.progress / task.need, sizes.action_bar, "accent"), (" ", "")] if sizes.action_bar else []
    )
    count = (f"{task.progress}/{task.need}".rjust(sizes.progress) + " ", "")
    return to_width(
        [*name, *meter, count, *prospects(view, task, who, terse=not sizes.prospect_words)], sizes.action
    )


def group_cells(view: View, row: Row, sizes: Columns) -> list[Frame]:
    living = [each for each in row if not each.dead]
    counts = [(word, sum(each.status == word for each in row)) for word in ("up", "down", "dead")]
    summary = ", ".join(f"{status(word)}: {count}" for word, count in counts if count)
    share = sum(each.hp for each in living) / sum(each.full_hp for each in row)
    soonest = min(filter(None, (countdown(view, each)[0] for each in living)), default=0)
    exposed = sum(bool(view.harm(each.id)) for each in living)
    airless = sum(bool(view.counters(each.id)) for each in living)
    return [
        [bar(share, sizes.health_bar or sizes.health, "accent")],
        [armour_cell(view, row[0], sizes)] if len(set(map(view.armour, row))) == 1 else [],
        [[(f"({exposed}) ↓{soonest}" if soonest else f"({exposed})", "bad")]] if exposed else [],
        [[(f"({airless})", "warn")]] if airless else [],
        [[(summary, "")]] if view.pack.health else [],
    ]
