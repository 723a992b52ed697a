"""A character's whole sheet, each line with the command that would change it."""

from collections.abc import Callable, Hashable, Iterator

from msgspec import Struct

from rules.grammar.who import spell_names
from rules.grammar.words import quote
from rules.odds.work import Work
from rules.state import Action, Character
from rules.verbs.hazards import exposure
from tui.drawing.cells import bar, breath_marks, chance_span, health_style, prospects, typed_tags
from tui.drawing.lines import Line, pad, paragraph
from tui.drawing.view import View
from tui.words.catalogue import _
from tui.words.commands import words
from tui.words.phrases import status, term, tr, turns

_LABEL = 14
_LEVELS = "▁▂▃▄▅▆▇█"
_CHART_POINTS = 12


class Item(Struct):
    """A line of a page. Enter on it opens the command line with `command`."""

    line: Line
    command: str = ""


def _fact(label: str, value: Line | str, command: str = "") -> Item:
    return Item(
        [(f" {pad(label, _LABEL)} ", "dim"), *([(value, "")] if isinstance(value, str) else value)], command
    )


def sheet(view: View, character: Character, width: int, *, editing: bool) -> Iterator[Item]:
    """Unless `editing`, only what is there: no blank fields and no lines to add with."""
    who = spell_names(view.scene, [character])
    yield from _basics(view, character, who, editing)
    for name, value in character.traits.items():
        yield _fact(term(name), str(value), f"{words('set')} {who} {quote(term(name))}=")
    for kind, points in character.resist.items():
        label = tr("resists {kind:term}", kind=kind)
        yield _fact(label, str(points), f"{words('set')} {who} {quote(words('resist') + '.' + term(kind))}=")
    if editing:
        yield _fact(_("+ trait"), "", f"{words('set')} {who} ")
    yield from _situation(view, character, who)
    for action in view.outlook.running.get(character.id, ()):
        yield from _action(view, action, character, width)
    if character.breath:
        yield from _breath(view, character, who, width)
    if character.notes or editing:
        yield Item([])
    for note in character.notes:
        yield from map(Item, paragraph(note, "", width))
    if editing:
        yield _fact(_("+ note"), "", f"{words('note')} {who} ")


def _basics(view: View, character: Character, who: str, editing: bool) -> Iterator[Item]:
    def setting(*keys: str) -> str:
        return f"{words('set')} {who} {'='.join(words(each) for each in keys)}"

    points = f" {character.hp}/{character.max_hp} {'' if character.up else status(character.status)}"
    meter = bar(character.hp / character.max_hp, 10, health_style(character))
    yield _fact(_("hit points"), [*meter, (points, "")], setting("hp", ""))
    if editing:
        yield _fact(_("maximum"), str(character.max_hp), setting("max_hp", ""))
    if character.armour or editing:
        yield _fact(_("armour"), str(character.armour), setting("armour", ""))
    if editing:
        yield _fact(_("name"), character.name, f"{words('rename')} {who} ")
        role = _("player") if character.player else _("kept NPC") if character.party else _("NPC")
        yield _fact(_("role"), role, setting("npc" if character.player else "player"))
        at_table = character.rolls_at_table
        dice = _("table dice") if at_table else _("program dice")
        yield _fact(_("rolls"), dice, setting("dice", "auto" if at_table else "table"))
        seen = _("hidden") if character.hidden else _("visible")
        yield _fact(_("to players"), seen, setting("visible" if character.hidden else "hidden"))


def _situation(view: View, character: Character, who: str) -> Iterator[Item]:
    if character.place:
        yield _fact(
            _("place"), [(view.scene.places[character.place].name, "accent")], f"{words('move')} {who} "
        )
    for name, left in character.conditions.items():
        yield _fact(
            name, [(turns(left) if left else _("no limit"), "warn")], f"{words('clear')} {who} {quote(name)}"
        )
    for kind, damage in exposure(view.scene, character).items():
        own = character.hazards.get(kind)
        text = tr("{damage} a turn{turns:for}", damage=damage, turns=own and own.turns)
        yield _fact(term(kind), [(text, "bad")], f"{words('hazard')} {who} {quote(term(kind))} ")
    if down_in := view.outlook.down_in(character):
        yield _fact("", [(tr("down in {count:turns}", count=down_in), "warn")])
    for tag in typed_tags(view, character):
        yield _fact(_("typed ahead"), tag, f"{words('rolled')} {who} {words('none')}")


def _action(view: View, action: Action, character: Character, width: int) -> Iterator[Item]:
    part, outlook = action.part_of(character.id), view.outlook
    yield Item([])
    heading: Line = [(f" {action.name} ", "bold"), (f"{part.progress}/{action.need} ", "")]
    yield Item(heading + prospects(view, action, character.id), f"{words('adjust')} {quote(action.name)} ")
    if action.drop:
        yield Item([(tr("  {count:dice} fewer, because of drop={count}", count=action.drop), "dim")])
    median = action.turns or view.oracle.ask(("median", action.id), lambda: outlook.median(action))
    if isinstance(median, int):
        last = action.turns or max(2 * median, 6)
        caption = _("won by turn") if action.kind == "race" else _("done by turn")
        yield from _chart(
            view, ("done", action.id), caption, lambda n: outlook.done_by(action, n), last, width
        )


def _breath(view: View, character: Character, who: str, width: int) -> Iterator[Item]:
    def alive(turns: int) -> Work[float]:
        dead = yield from view.outlook.dead_by(character, turns)
        return min(1 - dead, 0.9999) if dead else 1.0  # a sliver of risk must not round away

    yield Item([])
    yield Item([(f" {_('Breath')} ", "bold"), *breath_marks(view, character)], f"{words('breath')} {who} ")
    median = view.outlook.median_death(character)
    last = max(6, median + median // 2) if median else _CHART_POINTS
    yield from _chart(view, ("alive", character.id, last), _("alive at turn"), alive, last, width)


def _chart(
    view: View, key: Hashable, caption: str, chance_by: Callable[[int], Work[float]], last: int, width: int
) -> Iterator[Item]:
    """A bar for each coming turn, or for every few when there are many."""
    points = min(_CHART_POINTS, max(2, (width - 10) // 4))
    stride = -(-last // points)
    ahead = [min(each, last) for each in range(stride, last + stride, stride)]

    def work() -> Work[list[float]]:
        chances = []
        for each in ahead:
            chances.append((yield from chance_by(each)))
        return chances

    chances = view.oracle.ask((key, points), work)
    if isinstance(chances, list):
        bars = "".join((_LEVELS[min(7, int(each * 8))] if each else "·") * 3 + " " for each in chances)
        yield Item([(f"  {bars}", "accent"), chance_span(chances[-1])])
        yield Item([("  " + "".join(f"{f'+{each}':<4}" for each in ahead), "dim")])
        yield Item([(f"  {caption}", "dim")])
