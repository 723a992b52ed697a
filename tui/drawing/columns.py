"""How the board's width is shared. The deciding numbers come first, and decoration gets what is left."""

from msgspec import Struct

from rules.state import Action
from tui.drawing.cells import breath_marks
from tui.drawing.lines import cells, width_of
from tui.drawing.view import View
from tui.words.catalogue import _, ngettext
from tui.words.phrases import status, term, turns

GUTTER = 3
_CHANCE = len(" >99.9%")
_LONG_TAG = 24


class Columns(Struct):
    """Widths in cells, without the space after each. What has 0 is not shown."""

    initiative: int = 0
    name: int = 0
    health_bar: int = 0
    points: int = 0
    maximum: int = 0
    armour: int = 0
    hazard_kind: int = 0
    hazard: int = 0
    breath: int = 0
    breath_median: int = 0
    action_name: int = 0
    action_bar: int = 0
    progress: int = 0
    prospect: int = 0
    prospect_words: int = 0
    tags: int = 0

    @property
    def health(self) -> int:
        return max(_spaced(self.health_bar) + self.points + self.maximum, cells(status("dead")))

    @property
    def hazards(self) -> int:
        return _spaced(self.hazard_kind) + self.hazard

    @property
    def action(self) -> int:
        before_prospect = _spaced(self.action_name) + _spaced(self.action_bar) + _spaced(self.progress)
        return before_prospect + self.prospect + self.prospect_words

    @property
    def doing(self) -> int:
        return self.action + self.tags

    @property
    def body(self) -> tuple[int, ...]:
        """The columns right of the name."""
        return self.health, self.armour, self.hazards, self.breath + self.breath_median, self.doing

    @property
    def width(self) -> int:
        return GUTTER + self.initiative + self.name + sum(map(_spaced, self.body))


def _spaced(width: int) -> int:
    return width + 1 if width else 0


def columns(view: View, width: int) -> Columns:
    running = [each for each in view.scene.actions.values() if each.running]
    sizes, wishes = _essential(view, running), _wishes(view, running)
    for column, wanted, least in wishes:
        before = getattr(sizes, column)
        setattr(sizes, column, max(before, wanted))
        size = max(before, wanted) - max(0, sizes.width - width)
        setattr(sizes, column, size if size >= max(least, before) else before)
    sizes.tags += max(0, width - sizes.width - (not sizes.doing))
    return sizes


def _essential(view: View, running: list[Action]) -> Columns:
    cast = view.scene.cast.values()
    sizes = Columns(name=min(7, _longest_name(view)), points=len(str(max(each.max_hp for each in cast))))
    sizes.initiative = max(
        (len(str(each.initiative)) + 1 for each in cast if each.initiative is not None), default=0
    )
    if harm := max((sum(each.values()) + 1 for each in view.outlook.exposure.values()), default=0):
        sizes.hazard = len(f"{harm - 1} ↓99")
    if counters := {each.breath: each for each in cast if each.breath}:
        sizes.breath = max(6, *(width_of(breath_marks(view, each)) for each in counters.values()))
    if running:
        sizes.progress = 2 * len(str(max(each.need for each in running))) + 1
        sizes.prospect = len(f"{max(each.turns or 0 for each in running)}t") + _CHANCE
    return sizes


def _longest_name(view: View) -> int:
    longest = max(cells(each.name) for each in view.scene.cast.values())
    return max(longest + 2 * bool(view.scene.encounter.folded), cells(_("Name")))


def _wishes(view: View, running: list[Action]) -> list[tuple[str, int, int]]:
    """In order: a column, the width that it would like, and the least that is of any use."""
    cast = view.scene.cast.values()
    name = _longest_name(view)
    action = max((cells(each.name) for each in running), default=0)
    kind = max(
        map(cells, map(term, {kind for each in view.outlook.exposure.values() for kind in each})), default=0
    )
    armour = max(len(str(each.armour)) for each in cast) if any(each.armour for each in cast) else 0
    armour = armour and max(armour, cells(_("Arm")))
    maximum = len(f"/{max(each.max_hp for each in cast)}")
    median = 4 * any(each.breath for each in cast)
    tags = any(each.place or each.conditions or each.hidden or each.rolled for each in cast)
    acting = (each for each in cast if each.place and each.id in view.outlook.running)
    place = max((cells(f" @{view.scene.places[each.place].name}") for each in acting), default=0)
    words = bool(running) * max(cells(ngettext("{n} left", "{n} left", 9)) - 2, cells(turns(9)) - 6)
    return [
        ("action_name", min(action, 9), min(action, 4)),
        ("name", min(name, 12), 0),
        ("tags", 0 if running else _LONG_TAG // 2, 0),
        ("armour", armour, armour),
        ("hazard_kind", min(kind, 5), min(kind, 4)),
        ("action_name", min(action, 14), 0),
        ("health_bar", 5, 5),
        ("action_bar", 5 * bool(running), 5),
        ("tags", place, place),
        ("prospect_words", words, words),
        ("breath_median", median, median),
        ("name", min(name, 24), 0),
        ("hazard_kind", min(kind, 12), 0),
        ("maximum", maximum, maximum),
        ("action_name", min(action, 30), 0),
        ("tags", _LONG_TAG * tags, 0),
        ("health_bar", 10, 10),
        ("action_bar", 10 * bool(running), 10),
        ("name", name, 0),
    ]
