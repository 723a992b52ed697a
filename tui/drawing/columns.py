"""How the board's width is shared. The deciding numbers come first, and decoration gets what is left."""

from collections.abc import Mapping

from msgspec import Struct

from rules.engine.facts import Harm, Task
from rules.model.state import Character
from tui.drawing.lines import cells
from tui.drawing.view import View
from tui.words.catalogue import _, language, ngettext
from tui.words.phrases import say, status, term, turns

GUTTER = 3
_CHANCE = len(" >99.9%")
_SHORT_TAG, _LONG_TAG = 10, 24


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
        if not self.points:
            return 0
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
        return self.health, self.armour, self.hazards, self.counter + self.counter_median, self.doing

    @property
    def width(self) -> int:
        return GUTTER + self.initiative + self.name + sum(map(_spaced, self.body))


def _spaced(width: int) -> int:
    return width + 1 if width else 0


def in_all(harms: Mapping[str, Harm]) -> str:
    """Dice show as they are if they are alone, and otherwise as their mean."""
    if len(harms) == 1:
        return str(*harms.values())
    total = sum(each.damage for each in harms.values())
    return f"~{total}" if any(each.dice for each in harms.values()) else str(total)


def armour_title(view: View) -> str:
    trait = view.pack.health and view.pack.health.armour_trait
    return view.pack.spoken(trait, language())[:3].upper() if trait else _("Arm")


def columns(view: View, cast: list[Character], width: int) -> Columns:
    running = [each for who in cast for each in view.tasks(who.id)]
    harms = [harm for who in cast if (harm := view.harm(who.id))]
    sizes = _essential(view, cast, running, harms)
    for column, wanted, least in _wishes(view, cast, running, harms, bool(sizes.counter)):
        before = getattr(sizes, column)
        setattr(sizes, column, max(before, wanted))
        size = max(before, wanted) - max(0, sizes.width - width)
        setattr(sizes, column, size if size >= max(least, before) else before)
    sizes.tags += max(0, width - sizes.width - (not sizes.doing))
    return sizes


def _essential(
    view: View, cast: list[Character], running: list[Task], harms: list[dict[str, Harm]]
) -> Columns:
    sizes = Columns(name=min(7, _longest_name(view, cast)))
    sizes.points = len(str(max(each.full_hp for each in cast))) if view.pack.health else 0
    sizes.initiative = max(
        (len(str(each.initiative)) + 1 for each in cast if each.initiative is not None), default=0
    )
    if totals := list(map(in_all, harms)):
        is_rolled = not all(map(str.isdigit, totals))
        sizes.hazard = max(map(len, totals)) + len(" ↓~99" if is_rolled else " ↓99")
    counters = [each for who in cast for each in view.counters(who.id)]
    if counters:
        is_one_kind = len({each.purpose for each in counters}) == 1
        sizes.counter_title = say(counters[0].label).capitalize() if is_one_kind else _("Danger")
        marks = {(each.value, bool(each.chance)) for each in counters}
        sizes.counter = max(
            6, *(cells(say(value)) + (len(" 100%") if has_chance else 0) for value, has_chance in marks)
        )
    if running:
        sizes.progress = 2 * len(str(max(each.need for each in running))) + 1
        sizes.prospect = len(f"{max(each.turns or 0 for each in running)}t") + _CHANCE
    return sizes


def _longest_name(view: View, cast: list[Character]) -> int:
    longest = max(cells(each.name) for each in cast)
    return max(longest + (2 if view.encounter.folded else 0), cells(_("Name")))


def _wishes(
    view: View, cast: list[Character], running: list[Task], harms: list[dict[str, Harm]], has_counters: bool
) -> list[tuple[str, int, int]]:
    """In order: a column, the width that it would like, and the least that is of any use."""
    name = _longest_name(view, cast)
    action = max((cells(say(each.label)) for each in running), default=0)
    kind = max(map(cells, map(term, {kind for each in harms for kind in each})), default=0)
    armour = max(map(len, map(view.armour, cast)))
    armour = armour and max(armour, cells(armour_title(view)))
    has_health = bool(view.pack.health)
    maximum = len(f"/{max(each.full_hp for each in cast)}") if has_health else 0
    median = 4 if has_counters else 0
    tagged = {each.id: facts[0].tag for each in cast if (facts := view.tagged(each.id))}
    beside_task = (cells(say(tag)) + 1 for id, tag in tagged.items() if view.tasks(id))
    short_tag = max((each for each in beside_task if each <= _SHORT_TAG), default=0)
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
