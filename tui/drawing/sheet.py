"""A character's whole sheet, each line with the command that would change it."""

from collections.abc import Callable, Hashable, Iterator
from functools import partial

from msgspec import Struct

from rules.grammar.who import spell_names
from rules.grammar.words import quote
from rules.odds.work import Work
from rules.state import Action, Character
from rules.verbs.hazards import exposure
from tui.drawing.cells import bar, breath_marks, chance_span, health_style, prospects, typed_tags
from tui.drawing.lines import Line, cells, pad, paragraph
from tui.drawing.view import View
from tui.words.catalogue import _
from tui.words.commands import words
from tui.words.phrases import status, term, tr, turns

_LABEL = 14
_NO_BREAK = "\u00a0"
_BAR = 10
_CHART_ROWS = 4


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
    if editing:
        for name, value in character.traits.items():
            yield _fact(term(name), str(value), f"{words('set')} {who} {quote(term(name))}=")
    elif character.traits:  # run together, to leave room for the odds
        traits = (f"{term(name)} {value}".replace(" ", _NO_BREAK) for name, value in character.traits.items())
        for line in paragraph(", ".join(traits), "", width):
            yield Item([(text.replace(_NO_BREAK, " "), style) for text, style in line])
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
    if editing:
        yield Item([])
    for note in character.notes:
        yield from map(Item, paragraph(note, "", width))
    if editing:
        yield _fact(_("+ note"), "", f"{words('note')} {who} ")


def _basics(view: View, character: Character, who: str, editing: bool) -> Iterator[Item]:
    def setting(*keys: str) -> str:
        return f"{words('set')} {who} {'='.join(words(each) for each in keys)}"

    points = f" {character.hp}/{character.max_hp} {'' if character.up else status(character.status)}"
    meter = bar(character.hp / character.max_hp, _BAR, health_style(character))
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
    heading: Line = [(f" {action.name} ", "bold"), (f"{part.progress}/{action.need} ", "")]
    yield Item(heading + prospects(view, action, character.id), f"{words('adjust')} {quote(action.name)} ")
    if action.drop:
        yield Item([(tr("  {count:dice} fewer, because of drop={count}", count=action.drop), "dim")])
    median = action.turns or view.oracle.ask(("median", action.id), lambda: outlook.median(action))
    if isinstance(median, int):
        last = action.turns or max(2 * median, _CHART_ROWS)
        caption = (
            _("chance that someone has won") if action.kind == "race" else _("chance of having finished")
        )
        first = last if action.endure else 1
        yield from _chart(view, action.id, caption, lambda n: outlook.done_by(action, n), first, last, width)


def _breath(view: View, character: Character, who: str, width: int) -> Iterator[Item]:
    def alive(turns: int) -> Work[float]:
        dead = yield from view.outlook.dead_by(character, turns)
        return min(1 - dead, 0.9999) if dead else 1.0  # a sliver of risk must not round away

    yield Item([(f" {_('Breath')} ", "bold"), *breath_marks(view, character)], f"{words('breath')} {who} ")
    median = view.outlook.median_death(character)
    last = max(_CHART_ROWS, median + median // 2) if median else 3 * _CHART_ROWS
    yield from _chart(view, (character.id,), _("chance of being alive"), alive, 1, last, width)


def _chart(
    view: View,
    key: Hashable,
    caption: str,
    chance_by: Callable[[int], Work[float]],
    first: int,
    last: int,
    width: int,
) -> Iterator[Item]:
    """A labelled bar for each coming turn, or for every few when there are many."""
    stride = -(-last // _CHART_ROWS)
    ahead = range(last, first - 1, -stride)[::-1]
    labels = [tr("in {count:turns}", count=each) for each in ahead]
    label_width = max(map(cells, labels))
    bar_width = max(3, min(_BAR, width - label_width - len("     >99.9%")))
    yield Item([(f"  {caption}", "dim")])
    for count, label in zip(ahead, labels, strict=True):
        chance = view.oracle.ask(("chart", key, count), partial(chance_by, count))
        meter = bar(chance if isinstance(chance, float) else 0, bar_width, "accent")
        yield Item([(f"   {pad(label, label_width)} ", "dim"), *meter, (" ", ""), chance_span(chance)])
