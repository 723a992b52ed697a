"""The board's table: a row for each character, with only the columns that the scene uses."""

from collections.abc import Container, Iterator
from itertools import zip_longest

from msgspec import Struct

from rules.state import Action, Character
from rules.text import split_number
from rules.verbs.hazards import exposure
from tui.drawing.cells import bar, breath_marks, health_style, prospects, typed_tags
from tui.drawing.lines import Frame, Line, cells, clip, fit, pad, width_of
from tui.drawing.view import Row, View
from tui.words.catalogue import _
from tui.words.phrases import status, term, tr

_GUTTER = 3
_ROOMY, _NARROW = 96, 70
_MOST_LINES = 5


class Columns(Struct, frozen=True):
    """Widths in cells. A column of 0 is not shown."""

    initiative: int
    name: int
    bar: int
    points: int
    health: int
    doing: int
    action: int
    progress: int
    hazard: int
    breath: int
    narrow: bool
    roomy: bool


def columns(view: View, width: int) -> Columns:
    cast, narrow, roomy = view.scene.cast.values(), width < _NARROW, width >= _ROOMY
    ranks = [len(str(each.initiative)) + 1 for each in cast if each.initiative is not None]
    longest = max([cells(each.name) for each in cast], default=0) + bool(view.scene.encounter.folded) * 2
    running = [each for each in view.scene.actions.values() if each.running]
    name = min(max(longest, 7), max(9, width // (5 if running else 3)))
    digits = len(str(max([each.max_hp for each in cast], default=0)))
    points, bar_width = (2 * digits + 1, 10) if roomy else (digits, 0 if narrow else 6)
    health = max(bar_width + bool(bar_width) + points, 4 if narrow else 6, cells(status("dead")))
    exposed = any(each.hazards or (each.place and view.scene.places[each.place].hazards) for each in cast)
    hazard = exposed * (6 if narrow else 19 if roomy else 12)
    breath = any(each.breath for each in cast) * (6 if narrow else 11)
    others = (name, health, hazard, breath)
    doing = max(0, width - _GUTTER - max(ranks, default=0) - sum(each + 1 for each in others if each) - 1)
    progress = 2 * len(str(max([each.need for each in running], default=0))) + 1
    prospect = 7 if narrow else 13
    action = min(
        max([cells(each.name) for each in running], default=0), max(0, doing - progress - prospect - 2)
    )
    doing = min(doing, max(46, action + progress + prospect + 14))
    sizes = (max(ranks, default=0), name, bar_width, points, health, doing, action, progress, hazard, breath)
    return Columns(*sizes, narrow, roomy)


def heading(columns: Columns, off_screen: str) -> Line:
    doing = f"{_('Doing')}  {off_screen}"
    titles = [(_("Name"), columns.name), (_("HP") if columns.narrow else _("Health"), columns.health + 1)]
    titles += [(doing, columns.doing), (_("Hazard"), columns.hazard), (_("Breath"), columns.breath)]
    text = " ".join(pad(title, width) for title, width in titles if width)
    return [(" " * (_GUTTER + columns.initiative) + text, "dim")]


def _health(character: Character, columns: Columns) -> Line:
    if not character.up:
        return [(status(character.status), "dim" if character.dead else "alarm")]
    style = health_style(character)
    points = f"{character.hp}/{character.max_hp}" if columns.roomy else str(character.hp)
    meter = [*bar(character.hp / character.max_hp, columns.bar, style), (" ", "")] if columns.bar else []
    return [*meter, (points.rjust(columns.points), "" if style == "good" else style)]


def _action(view: View, action: Action, who: str, columns: Columns) -> Line:
    progress = f"{action.part_of(who).progress}/{action.need}".rjust(columns.progress)
    name = f"{pad(action.name, columns.action)} " if columns.action > 2 else ""
    return [(f"{name}{progress} ", ""), *prospects(view, action, who, terse=columns.narrow)]


def _tags(view: View, character: Character) -> Iterator[tuple[str, str]]:
    scene = view.scene
    for name, turns in character.conditions.items():
        yield f"{name} {turns}" if turns else name, "warn"
    for strangler in character.breath.by if character.breath else ():
        yield tr("strangled by {who}", who=scene.cast[strangler].name), "bad"
    if character.place:
        yield f"@{scene.places[character.place].name}", "accent"
    if character.hidden:
        yield _("hidden"), "dim"
    yield from ((tag, "bold") for tag in typed_tags(view, character))


def _doing(view: View, character: Character, columns: Columns) -> Frame:
    lines = [
        _action(view, each, character.id, columns) for each in view.outlook.running.get(character.id, ())
    ]
    for text, style in _tags(view, character):
        if lines and width_of(lines[-1]) + 2 + cells(text) <= columns.doing:
            lines[-1] = [*lines[-1], ("  ", ""), (text, style)]
        else:
            lines.append([(text, style)])
    return lines


def _hazards(view: View, character: Character, columns: Columns) -> Frame:
    hazards = exposure(view.scene, character)
    if not hazards:
        return []
    down_in = view.outlook.down_in(character)
    countdown = f"↓{down_in}" if down_in else ""
    urgency = "alarm" if down_in == 1 else "warn" if down_in and down_in <= 3 else "dim"
    if columns.narrow:
        return [[(str(sum(hazards.values())), "bad"), (countdown, urgency)]]
    lines: Frame = []
    for kind, damage in hazards.items():
        tail = f" {countdown}" if countdown and not lines else ""
        name = clip(term(kind), columns.hazard - len(f" {damage}{tail}"))
        lines.append([(f"{name} {damage}", "bad"), (tail, urgency)])
    return lines


def _breath(view: View, character: Character, columns: Columns) -> Line:
    marks = breath_marks(view, character)
    if not character.breath or columns.narrow:
        return marks
    if character.breath.paused:
        return [(_("paused"), "dim")]
    median = view.outlook.median_death(character)
    return [*marks, (f" ~{median}" if median else "", "dim")]


def _group(view: View, row: Row, columns: Columns) -> list[Frame]:
    living = [each for each in row if not each.dead]
    counts = [(word, sum(each.status == word for each in row)) for word in ("up", "down", "dead")]
    summary = ", ".join(f"{status(word)}: {count}" for word, count in counts if count)
    share = sum(each.hp for each in living) / sum(each.max_hp for each in row)
    soonest = min(filter(None, map(view.outlook.down_in, living)), default=0)
    exposed = sum(bool(exposure(view.scene, each)) for each in living)
    airless = sum(bool(each.breath) for each in living)
    return [
        [bar(share, columns.bar, "accent")],
        [[(summary, "")]],
        [[(f"({exposed})" + f" ↓{soonest}" * bool(soonest), "bad")]] * bool(exposed),
        [[(f"({airless})", "warn")]] * bool(airless),
    ]


def row_body(view: View, row: Row, columns: Columns) -> Frame:
    """Everything right of the name, which the cursor does not change."""
    character = row[0]
    if len(row) > 1:
        parts = _group(view, row, columns)
    else:
        parts = [[_health(character, columns)], _doing(view, character, columns)]
        parts += [_hazards(view, character, columns), [_breath(view, character, columns)]]
    widths = (columns.health + 1, columns.doing, columns.hazard, columns.breath)
    body = []
    for across in zip_longest(*(part[:_MOST_LINES] for part in parts)):
        line: Line = []
        for cell, width in zip(across, widths, strict=True):
            if width:
                line += [(" ", ""), *fit(cell or [], width)]
        body.append(line)
    return body


def row_lines(view: View, row: Row, columns: Columns, *, cursor: bool, marks: Container[str]) -> Frame:
    character = row[0]
    body = view.remembered(("row", character.id, columns), lambda: row_body(view, row, columns))
    lit = any(each.id == view.scene.encounter.spotlight for each in row)
    gutter = ("●" if character.id in marks else " ") + ("▸" if cursor else " ") + ("»" if lit else " ")
    rank = f"{'' if character.initiative is None else character.initiative} ".rjust(columns.initiative)
    name = character.name if len(row) == 1 else f"{split_number(character.name)[0]} ×{len(row)}"
    style = (
        "cursor"
        if cursor
        else "dim"
        if character.dead and len(row) == 1
        else "bold"
        if character.player
        else ""
    )
    lead: Line = [(gutter, "key"), (rank[: columns.initiative], "dim"), (_name(name, columns.name), style)]
    blank: Line = [(" " * (_GUTTER + columns.initiative + columns.name), "")]
    return [(blank if at else lead) + line for at, line in enumerate(body)]


def _name(name: str, width: int) -> str:
    """A copy's number is what tells it apart, so it is the last thing to be cut."""
    group, number = split_number(name)
    if number is not None and cells(name) > width:
        name = clip(group, width - len(str(number))) + str(number)
    return pad(name, width)
