"""How the board's width is shared. The deciding numbers come first, and decoration gets what is left."""

from collections.abc import Mapping

from msgspec import Struct

from rules.engine.facts import Harm, Task
from rules.model.state import Character
from tui.drawing.cells import death_label
from tui.drawing.lines import cells
from tui.drawing.view import View
from tui.words.catalogue import _, language, ngettext
from tui.words.phrases import say, status, term, turns

GUTTER = 3
_CHANCE = len(" >99.9%")
_SHORT_TAG, _LONG_TAG = 10, 24


class ColumnWidths(Struct):
    """The board's column widths in cells, without the space after each. What has 0 is not shown."""

    initiative: int = 0
    name: int = 0
    health_bar: int = 0
    points: int = 0
    maximum: int = 0
    armour: int = 0
    hazard_kind: int = 0
    hazard: int = 0
    counter: int = 0
    counter_title: str = ""
    counter_median: int = 0
    action_name: int = 0
    action_bar: int = 0
    progress: int = 0
    prospect: int = 0
    prospect_words: int = 0
    tags: int = 0

    @property
    def health(self) -> int:
        """The width of the health column: its bar, points and maximum."""
        if not self.points:
            return 0
        return max(_spaced(self.health_bar) + self.points + self.maximum, cells(status("dead")))

    @property
    def hazards(self) -> int:
        """The width of the hazard column: its kind and damage."""
        return _spaced(self.hazard_kind) + self.hazard

    @property
    def action(self) -> int:
        """The width of one action: its name, bar, progress and prospects."""
        before_prospect = _spaced(self.action_name) + _spaced(self.action_bar) + _spaced(self.progress)
        return before_prospect + self.prospect + self.prospect_words

    @property
    def doing(self) -> int:
        """The width of the Doing column: an action and the tags beside it."""
        return self.action + self.tags

    @property
    def body(self) -> tuple[int, ...]:
        """The widths of the columns to the right of the name."""
        return self.health, self.armour, self.hazards, self.counter + self.counter_median, self.doing

    @property
    def width(self) -> int:
        """The width of a whole row."""
        return GUTTER + self.initiative + self.name + sum(map(_spaced, self.body))


def _spaced(width: int) -> int:
    """Return a column's width with the space after it, or 0 if it is not shown."""
    return width + 1 if width else 0


def in_all(harms: Mapping[str, Harm]) -> str:
    """Return the damage a turn of all these hazards. Dice show as they are if alone, or else as a mean."""
    if len(harms) == 1:
        return str(next(iter(harms.values())))
    total = sum(harm.damage for harm in harms.values())
    return f"~{total}" if any(harm.dice for harm in harms.values()) else str(total)


def armour_title(view: View) -> str:
    """Return the armour column's heading, which is from the game's armour trait if it has one."""
    trait = view.pack.health and view.pack.health.armour_trait
    return view.pack.spoken(trait, language())[:3].upper() if trait else _("Arm")


def columns(view: View, cast: list[Character], width: int) -> ColumnWidths:
    """Share the board's width among its columns: the essential ones first, and then each wish that fits."""
    running = [task for who in cast for task in view.tasks(who.id)]
    harms = [harm for who in cast if (harm := view.harm(who.id))]
    sizes = _essential(view, cast, running, harms)
    for column, wanted, least in _wishes(view, cast, running, harms, bool(sizes.counter)):
        before = getattr(sizes, column)
        setattr(sizes, column, max(before, wanted))
        size = max(before, wanted) - max(0, sizes.width - width)
        setattr(sizes, column, size if size >= max(least, before) else before)
    new_space = 0 if sizes.doing else 1  # before a Doing column that was not shown until now
    sizes.tags += max(0, width - sizes.width - new_space)
    return sizes


def _essential(
    view: View, cast: list[Character], running: list[Task], harms: list[dict[str, Harm]]
) -> ColumnWidths:
    """Return the least widths of the columns that are shown however narrow the board is."""
    sizes = ColumnWidths(name=min(7, _longest_name(view, cast)))
    sizes.points = len(str(max(character.full_hp for character in cast))) if view.pack.health else 0
    sizes.initiative = max(
        (len(str(character.initiative)) + 1 for character in cast if character.initiative is not None),
        default=0,
    )
    if totals := list(map(in_all, harms)):
        is_rolled = not all(map(str.isdigit, totals))
        sizes.hazard = max(map(len, totals)) + len(" ↓~99" if is_rolled else " ↓99")
    counters = [counter for who in cast for counter in view.counters(who.id)]
    if counters:
        is_one_kind = len({counter.purpose for counter in counters}) == 1
        sizes.counter_title = say(counters[0].label).capitalize() if is_one_kind else _("Danger")
        marks = {(counter.value, bool(counter.chance)) for counter in counters}
        sizes.counter = max(
            6, *(cells(say(value)) + (len(" 100%") if has_chance else 0) for value, has_chance in marks)
        )
    if running:
        sizes.progress = 2 * len(str(max(task.need for task in running))) + 1
        sizes.prospect = len(f"{max(task.turns or 0 for task in running)}t") + _CHANCE
    return sizes


def _longest_name(view: View, cast: list[Character]) -> int:
    """Return the width that the name column needs to show every name whole."""
    longest = max(cells(character.name) for character in cast)
    return max(longest + (2 if view.encounter.folded else 0), cells(_("Name")))


def _wishes(
    view: View, cast: list[Character], running: list[Task], harms: list[dict[str, Harm]], has_counters: bool
) -> list[tuple[str, int, int]]:
    """Return what to widen, most wanted first: a column, the width it wants, and the least of any use."""
    name = _longest_name(view, cast)
    action = max((cells(say(task.label)) for task in running), default=0)
    kind = max(map(cells, map(term, {kind for hazards in harms for kind in hazards})), default=0)
    armour = max(map(len, map(view.armour, cast)))
    armour = armour and max(armour, cells(armour_title(view)))
    has_health = bool(view.pack.health)
    maximum = len(f"/{max(character.full_hp for character in cast)}") if has_health else 0
    median = 4 if has_counters else 0
    if has_counters and any(counter.chance for who in cast for counter in view.counters(who.id)):
        median = cells(death_label())
    tagged = {character.id: facts[0].tag for character in cast if (facts := view.tagged(character.id))}
    beside_task = (cells(say(tag)) + 1 for id, tag in tagged.items() if view.tasks(id))
    short_tag = max((tag_width for tag_width in beside_task if tag_width <= _SHORT_TAG), default=0)
    words = max(cells(ngettext("{n} left", "{n} left", 9)) - 2, cells(turns(9)) - 6) if running else 0
    return [
        ("action_name", min(action, 9), min(action, 4)),
        ("name", min(name, 12), 0),
        ("tags", 0 if running else _LONG_TAG // 2, 0),
        ("armour", armour, armour),
        ("hazard_kind", min(kind, 5), min(kind, 4)),
        ("action_name", min(action, 14), 0),
        ("health_bar", 5 if has_health else 0, 5),
        ("action_bar", 5 if running else 0, 5),
        ("tags", short_tag, short_tag),
        ("prospect_words", words, words),
        ("counter_median", median, median),
        ("name", min(name, 24), 0),
        ("hazard_kind", min(kind, 12), 0),
        ("maximum", maximum, maximum),
        ("action_name", min(action, 30), 0),
        ("tags", _LONG_TAG if tagged else 0, 0),
        ("health_bar", 10 if has_health else 0, 10),
        ("action_bar", 10 if running else 0, 10),
        ("name", name, 0),
    ]
