"""What each column of the board shows of one row."""

from rules.engine.facts import Counter, Task
from rules.model.state import Character
from rules.model.text import split_number
from rules.views.gm import Row
from tui.drawing.cells import bar, countdown, counter_odds, fact_span, health_style, prospects
from tui.drawing.columns import GUTTER, ColumnWidths, in_all
from tui.drawing.lines import Frame, Line, Span, cells, clip, pad, to_width
from tui.drawing.view import View
from tui.words.catalogue import _
from tui.words.phrases import say, status, term, tr


def _gutter(has_cursor: bool, is_marked: bool, turn: str = " ") -> Span:
    """Draw the three cells that begin a row: its mark, the cursor, and the sign for whose turn it is."""
    return ("●" if is_marked else " ") + ("▸" if has_cursor else " ") + turn, "key"


def line_of_the_dead(row: Row, width: int, has_cursor: bool, is_marked: bool) -> Line:
    """Draw the one row into which the dead are folded."""
    text = tr("Dead: {who:together}", who=[character.name for character in row])
    return [_gutter(has_cursor, is_marked), (clip(text, width - GUTTER), "cursor" if has_cursor else "dim")]


def lead_cell(view: View, row: Row, sizes: ColumnWidths, has_cursor: bool, is_marked: bool) -> Line:
    """Draw the left of a row: its gutter, its initiative, and its name or its group's name and size."""
    character = row[0]
    if any(map(view.is_lit, row)):
        turn = "»"
    elif any(map(view.is_next, row)):
        turn = "›"
    else:
        turn = " "
    rank = "" if character.initiative is None else f"{character.initiative} "
    name = character.name if len(row) == 1 else f"{split_number(character.name)[0]} ×{len(row)}"
    style = "dim" if character.dead and len(row) == 1 else "bold" if character.player else ""
    return [
        _gutter(has_cursor, is_marked, turn),
        (rank.rjust(sizes.initiative), "dim"),
        (_name(name, sizes.name), "cursor" if has_cursor else style),
    ]


def _name(name: str, width: int) -> str:
    """Return a name cut or padded to a width. A copy's number tells it apart, so that is kept."""
    group, number = split_number(name)
    if number is not None and cells(name) > width:
        name = clip(group, width - len(str(number))) + str(number)
    return pad(name, width)


def health_cell(character: Character, sizes: ColumnWidths) -> Line:
    """Draw a character's bar and hit points, or the word for being down or dead."""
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


def armour_cell(view: View, character: Character, sizes: ColumnWidths) -> Line:
    """Draw a living character's armour, if the board has that column."""
    return [(view.armour(character).center(sizes.armour), "")] if sizes.armour and not character.dead else []


def hazards_cell(view: View, character: Character, sizes: ColumnWidths) -> Frame:
    """Draw a character's hazards and the turns until they are down: a line for each, or one total."""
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


def counter_cell(view: View, counter: Counter, who: str, sizes: ColumnWidths) -> Line:
    """Draw a counter such as failed breaths, with its odds if there is room."""
    if counter.paused and sizes.counter_median:
        return [(_("paused"), "dim")]
    has_room = bool(sizes.counter_median)
    odds = counter_odds(view, counter, who, terse=not has_room) if has_room or counter.chance else []
    return [fact_span(counter, counter.value), *odds]


def task_cell(view: View, task: Task, who: str, sizes: ColumnWidths) -> Line:
    """Draw an action in progress: its name, its bar, its count and its prospects."""
    name = [(f"{pad(say(task.label), sizes.action_name)} ", "")] if sizes.action_name else []
    meter = (
        [*bar(task.progress / task.need, sizes.action_bar, "accent"), (" ", "")] if sizes.action_bar else []
    )
    count = (f"{task.progress}/{task.need}".rjust(sizes.progress) + " ", "")
    return to_width(
        [*name, *meter, count, *prospects(view, task, who, terse=not sizes.prospect_words)], sizes.action
    )


def group_cells(view: View, row: Row, sizes: ColumnWidths) -> list[Frame]:
    """Draw the columns of a folded group: its health, any shared armour, and counts of its members."""
    living = [member for member in row if not member.dead]
    counts = [(word, sum(member.status == word for member in row)) for word in ("up", "down", "dead")]
    summary = ", ".join(f"{status(word)}: {count}" for word, count in counts if count)
    share = sum(member.hp for member in living) / sum(member.full_hp for member in row)
    soonest = min(filter(None, (countdown(view, member)[0] for member in living)), default=0)
    exposed = sum(bool(view.harm(member.id)) for member in living)
    airless = sum(bool(view.counters(member.id)) for member in living)
    return [
        [bar(share, sizes.health_bar or sizes.health, "accent")],
        [armour_cell(view, row[0], sizes)] if len(set(map(view.armour, row))) == 1 else [],
        [[(f"({exposed}) ↓{soonest}" if soonest else f"({exposed})", "bad")]] if exposed else [],
        [[(f"({airless})", "warn")]] if airless else [],
        [[(summary, "")]] if view.pack.health else [],
    ]
