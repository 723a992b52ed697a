"""The board's table: a row for each character, of as many lines as it needs."""

from bisect import bisect_left, bisect_right
from collections.abc import Container
from itertools import accumulate, zip_longest

from rules.engine.facts import Counter, Task
from rules.model.state import Character
from rules.model.text import split_number
from rules.views.gm import Row
from tui.drawing.cells import bar, fact_span, health_style, prospects
from tui.drawing.columns import GUTTER, Columns, columns
from tui.drawing.lines import Frame, Line, Listing, cells, clip, fit, off_screen, pad, spread, width_of
from tui.drawing.view import View
from tui.words.catalogue import _
from tui.words.phrases import say, status, term

_MOST_LINES = 5


class Table:
    def __init__(self, view: View, width: int) -> None:
        self._view = view
        self._width = width
        self._columns = columns(view, width)
        self._tops = [0, *accumulate(map(self._height, view.rows))]  # the line on which each row begins
        self._bodies: dict[int, Frame] = {}

    def listing(self, cursor: int, marks: Container[str]) -> Listing:
        def line(y: int) -> Line:
            at = bisect_right(self._tops, y) - 1
            row, within, sizes = self._view.rows[at], y - self._tops[at], self._columns
            if within:
                return [(" " * (GUTTER + sizes.initiative + sizes.name), ""), *self._body(at)[within]]
            return _lead(self._view, row, sizes, at == cursor, row[0].id in marks) + self._body(at)[0]

        return Listing(self._tops[-1], line, self._heading, range(*self._tops[cursor : cursor + 2]))

    def _heading(self, shown: range) -> Line:
        sizes = self._columns
        titles = (
            _("Health") if sizes.health_bar else _("HP"),
            _("Arm"),
            _("Hazard"),
            sizes.counter_title,
            _("Doing"),
        )
        parts = [pad(title, width) for title, width in zip(titles, sizes.body, strict=True) if width]
        text = " " * (GUTTER + sizes.initiative) + " ".join([pad(_("Name"), sizes.name), *parts])
        above, below = (
            bisect_left(self._tops, shown.start),
            len(self._tops) - bisect_right(self._tops, shown.stop),
        )
        return spread([(text.rstrip(), "dim")], [(off_screen(above, below), "key")], self._width)

    def _height(self, row: Row) -> int:
        if len(row) > 1:
            return 1
        actions = len(self._view.tasks(row[0].id))
        hazards = len(self._view.harm.get(row[0].id, ())) if self._columns.hazard_kind else 1
        return min(_MOST_LINES, max(1, hazards, len(self._tag_lines(row[0], actions))))

    def _tag_lines(self, character: Character, actions: int) -> Frame:
        """The tags beside each action's line, and then on lines of their own."""
        sizes = self._columns
        lines: Frame = [[] for _ in range(actions)]
        for text, style in [fact_span(each, each.tag) for each in self._view.facts[character.id] if each.tag]:
            room = sizes.tags if len(lines) <= actions else sizes.doing
            if lines and width_of(lines[-1]) + 1 + cells(text) <= room:
                lines[-1] += [(" ", ""), (text, style)]
            else:
                lines.append([(text, style)])
        return lines

    def _doing(self, character: Character) -> Frame:
        actions = self._view.tasks(character.id)
        begun = [_task(self._view, each, character.id, self._columns) for each in actions]
        tags = self._tag_lines(character, len(actions))
        return [(action or []) + rest for action, rest in zip_longest(begun, tags)]

    def _body(self, at: int) -> Frame:
        """Everything right of the name, which the cursor does not change."""
        if at not in self._bodies:
            view, row, sizes = self._view, self._view.rows[at], self._columns
            if len(row) > 1:
                parts = _group(view, row, sizes)
            else:
                parts = [[_health(row[0], sizes)], [_armour(row[0], sizes)], _hazards(view, row[0], sizes)]
                parts += [[_counter(each, sizes) for each in view.counters(row[0].id)], self._doing(row[0])]
            self._bodies[at] = [_across(each, sizes) for each in zip_longest(*parts)]
        return self._bodies[at]


def _across(parts: tuple[Line | None, ...], sizes: Columns) -> Line:
    line: Line = []
    for part, width in zip(parts, sizes.body, strict=True):
        if width:
            line += [(" ", ""), *fit(part or [], width)]
    return line


def _lead(view: View, row: Row, sizes: Columns, has_cursor: bool, is_marked: bool) -> Line:
    character = row[0]
    is_lit = any(each.id == view.scene.encounter.spotlight for each in row)
    gutter = ("●" if is_marked else " ") + ("▸" if has_cursor else " ") + ("»" if is_lit else " ")
    rank = "" if character.initiative is None else f"{character.initiative} "
    name = character.name if len(row) == 1 else f"{split_number(character.name)[0]} ×{len(row)}"
    style = "dim" if character.dead and len(row) == 1 else "bold" if character.player else ""
    return [
        (gutter, "key"),
        (rank.rjust(sizes.initiative), "dim"),
        (_name(name, sizes.name), "cursor" if has_cursor else style),
    ]


def _name(name: str, width: int) -> str:
    """A copy's number is what tells it apart, so it is the last thing to be cut."""
    group, number = split_number(name)
    if number is not None and cells(name) > width:
        name = clip(group, width - len(str(number))) + str(number)
    return pad(name, width)


def _health(character: Character, sizes: Columns) -> Line:
    if not character.up:
        return [(status(character.status), "dim" if character.dead else "alarm")]
    style = health_style(character.hp / character.max_hp)
    meter = [*bar(character.hp / character.max_hp, sizes.health_bar, style), (" ", "")]
    points = (str(character.hp).rjust(sizes.points), "" if style == "good" else style)
    return [*meter * bool(sizes.health_bar), points, (f"/{character.max_hp}" * bool(sizes.maximum), "dim")]


def _armour(character: Character, sizes: Columns) -> Line:
    return (
        [(str(character.armour).center(sizes.armour), "")] if character.armour and not character.dead else []
    )


def _hazards(view: View, character: Character, sizes: Columns) -> Frame:
    hazards = view.harm.get(character.id)
    if not hazards:
        return []
    down_in = view.down_in(character)
    urgency = "alarm" if down_in == 1 else "warn" if down_in and down_in <= 3 else "dim"
    countdown = (f" ↓{down_in}" if down_in and down_in <= 99 else "", urgency)
    if not sizes.hazard_kind:
        return [[(str(sum(hazards.values())), "bad"), countdown]]
    lines = [[(f"{clip(term(kind), sizes.hazard_kind)} {damage}", "bad")] for kind, damage in hazards.items()]
    return [[*lines[0], countdown], *lines[1:]]


def _counter(counter: Counter, sizes: Columns) -> Line:
    if counter.paused and sizes.counter_median:
        return [(_("paused"), "dim")]
    median = sizes.counter_median and counter.median()
    return [fact_span(counter, counter.value), (f" ~{median}" if median else "", "dim")]


def _task(view: View, task: Task, who: str, sizes: Columns) -> Line:
    name = [(f"{pad(say(task.label), sizes.action_name)} ", "")] * bool(sizes.action_name)
    meter = (
        [*bar(task.progress / task.need, sizes.action_bar, "accent"), (" ", "")] if sizes.action_bar else []
    )
    count = (f"{task.progress}/{task.need}".rjust(sizes.progress) + " ", "")
    return fit(
        [*name, *meter, count, *prospects(view, task, who, terse=not sizes.prospect_words)], sizes.action
    )


def _group(view: View, row: Row, sizes: Columns) -> list[Frame]:
    living = [each for each in row if not each.dead]
    counts = [(word, sum(each.status == word for each in row)) for word in ("up", "down", "dead")]
    summary = ", ".join(f"{status(word)}: {count}" for word, count in counts if count)
    share = sum(each.hp for each in living) / sum(each.max_hp for each in row)
    soonest = min(filter(None, map(view.down_in, living)), default=0)
    exposed = sum(each.id in view.harm for each in living)
    airless = sum(bool(view.counters(each.id)) for each in living)
    return [
        [bar(share, sizes.health_bar or sizes.health, "accent")],
        [_armour(row[0], sizes)] * (len({each.armour for each in row}) == 1),
        [[(f"({exposed})" + f" ↓{soonest}" * bool(soonest), "bad")]] * bool(exposed),
        [[(f"({airless})", "warn")]] * bool(airless),
        [[(summary, "")]],
    ]
