"""A monster as a stat block: its present numbers, its own words, and what is left of each action."""

from collections.abc import Iterator

from msgspec import Struct

from campaigns.fifth_edition_text import Part, parts_of
from rules.model.state import Character, MoreDamage, Weapon
from rules.views.moves import Move
from tui.drawing.cells import bar, fact_span, health_style
from tui.drawing.lines import Frame, Line, cells, led, paragraph, to_width
from tui.drawing.side_sheet import score_lines, within
from tui.drawing.view import View
from tui.words.catalogue import _, language
from tui.words.phrases import say

BY_HAND = "*"
_SHOWN_LIVE = ("ac", "hp", "scores", "speed", "saves")
_IN_A_FIGHT = ("vulnerable", "resists", "immune", "conditions")
_BAR = 10


class _Piece(Struct):
    """It is drawn `short` until there is room for it `whole`. The lower its `rank`, the sooner."""

    short: Frame
    whole: Frame
    rank: int = 0


def _numbers(view: View, character: Character, speed: str, width: int) -> Frame:
    share = character.hp / max(1, character.full_hp)
    armour = [(f"  {_('AC')} ", "dim"), (view.armour(character), "bold")] if view.armour(character) else []
    points: Line = [
        (" ", ""),
        *bar(share, _BAR, health_style(share)),
        (f" {character.hp}/{character.full_hp}", ""),
    ]
    return [[*points, *armour, (f"  {speed}", "dim")], *score_lines(view, character, width)[0]]


def _now(view: View, character: Character, width: int) -> Frame:
    """Conditions, slots and the like, and the GM's own notes."""
    facts = view.facts_beside_moves(character.id)
    spans = [
        fact_span(each, each.tag or f"{say(each.label)} {say(each.value).partition(',')[0]}")
        for each in facts
    ]
    lines: Frame = []
    for text, style in spans:
        if lines and sum(cells(each) for each, _style in lines[-1]) + cells(text) + 2 <= width:
            lines[-1].append((f"  {text}", style))
        else:
            lines.append([(f" {text}", style)])
    return lines + [line for each in character.notes for line in paragraph(each, "accent", width)]


def _gist(view: View, weapon: Weapon) -> str:
    parts = (MoreDamage(weapon.damage, weapon.kind), *weapon.more)
    damage = " + ".join(
        f"{each.damage} {view.pack.in_language(each.kind, language())}" for each in parts if each.damage
    )
    return f"{weapon.bonus:+}, {damage}"


def _entry(view: View, character: Character, part: Part, move: Move | None, width: int) -> _Piece:
    weapon, ability = character.weapons.get(part.name), character.abilities.get(part.name)
    is_spent = move is not None and not move.is_ready
    left = f"{say(move.left[0])} " if move and move.left and part.key != "legendary" else ""
    times = f"×{weapon.times} " if weapon and (weapon.times or 0) > 1 and part.key != "legendary" else ""
    lead: Line = [
        (f"{BY_HAND} " if part.name in character.by_hand else "", "warn"),
        (
            f"{part.title if part.key == 'legendary' else part.title.partition(' (')[0]} ",
            "dim" if is_spent else "bold",
        ),
        (times + left, "warn" if is_spent else "accent"),
    ]
    gist = _gist(view, weapon) if weapon and part.key != "legendary" else part.body.replace("\n", " ")
    if ability and ability.do.startswith(("damage", "condition")) and move:
        gist = say(move.about[-1]).split(" ", 2)[-1]
    tag = part.title.partition(" (")[2] if part.key != "legendary" else ""
    whole = led(lead, f"({tag} {part.body}" if tag else part.body, width)
    if not (weapon or ability or part.name in character.by_hand or "\n" in part.body):
        return _Piece([], whole, 3)  # such as a multiattack, which its weapons show
    rank = 4 if weapon else 3 if ability else 2
    return _Piece(
        [to_width([(" ", ""), *lead, (gist, "")], width)], whole, rank - (part.name in character.by_hand)
    )


def _pieces(view: View, character: Character, width: int) -> Iterator[_Piece]:
    parts, moves = parts_of(character.text), {each.key: each for each in view.moves(character)}
    speed = next((each.body for each in parts if each.kind == "field" and each.key == "speed"), "")
    top = _numbers(view, character, speed, width) + _now(view, character, width)
    yield _Piece(top, top)
    if cells(speed) > width - 32:
        yield _Piece([], led([(f"{_('Speed')} ", "dim")], speed, width), 4)
    for each in parts:
        if each.kind == "entry":
            yield _entry(view, character, each, moves.get(each.name), width)
        elif each.kind == "heading":
            yield _Piece([], [[(f" {each.title}", "title")]], {"legendary": -1, "traits": 4}.get(each.key, 0))
        elif each.kind == "prose":
            yield _Piece([], paragraph(each.body, "dim", width), 6)
        elif each.key not in _SHOWN_LIVE:
            whole = led([(f"{each.title} ", "dim")], each.body, width)
            yield _Piece(whole[:1], whole, 1) if each.key in _IN_A_FIGHT else _Piece([], whole, 5)
    written = " ".join(character.text).lower()
    for move in (each for name, each in moves.items() if name.lower() not in written):  # given since
        whole = led([(f"{move.name} ", "bold")], ", ".join(map(say, [*move.left, *move.about])), width)
        yield _Piece(whole[:1], whole, 3)


def whole_block(view: View, character: Character, width: int) -> Frame:
    lines = [line for each in _pieces(view, character, width) for line in each.whole]
    key = paragraph(_("You play this yourself, wholly or in part."), "dim", width, (f" {BY_HAND} ", "warn"))
    is_marked = any(each.name in character.by_hand for each in parts_of(character.text))
    return lines + (key if is_marked else [])


def fitted_block(view: View, character: Character, width: int, height: int) -> Frame:
    """Everything gets a line before anything gets its whole text."""
    pieces = list(_pieces(view, character, width))
    drawn = [each.short for each in pieces]
    spare = height - sum(map(len, drawn))
    for at, piece in sorted(enumerate(pieces), key=lambda each: each[1].rank):
        if (more := len(piece.whole) - len(piece.short)) <= spare:
            drawn[at], spare = piece.whole, spare - more
    return within([line for each in drawn for line in each], height)
