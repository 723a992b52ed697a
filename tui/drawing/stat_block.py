"""A fifth-edition stat block: its present numbers, its own words, and what is left of each action."""

import re
from collections.abc import Iterator

from msgspec import Struct

from campaigns.fifth_edition_text import BlockPart, parts_of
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
_AREA = re.compile(
    r"\b\d{1,4}[- ](?:foot|ft\.?)[- ](?:long[, -]{1,2}(?:\d{1,3}-foot-wide )?|radius )?"
    r"(?:cone|line|cube|sphere|emanation)"
    r"|\b(?:cono|línea|cubo|esfera|emanación) de \d{1,4}(?:,\d)? (?:pies|metros|m)\b"
    r"|\bwithin \d{1,4} (?:feet|ft\.)",
    re.IGNORECASE,
)


class _Piece(Struct):
    """A part of the block in two lengths. It is drawn `short` until there is room, lowest `rank` first."""

    short: Frame
    whole: Frame
    rank: int = 0


def _numbers(view: View, character: Character, speed: str, width: int) -> Frame:
    """Draw the top of the block: hit points, armour, speed and the six scores."""
    share = character.hp / max(1, character.full_hp)
    armour = [(f"  {_('AC')} ", "dim"), (view.armour(character), "bold")] if view.armour(character) else []
    points: Line = [
        (" ", ""),
        *bar(share, _BAR, health_style(share)),
        (f" {character.hp}/{character.full_hp}", ""),
    ]
    return [[*points, *armour, (f"  {speed}", "dim")], *score_lines(view, character, width)[0]]


def _present_state(view: View, character: Character, width: int) -> Frame:
    """Draw a character's conditions, slots and the like, and then the GM's notes on them."""
    facts = view.facts_beside_moves(character.id)
    spans = [
        fact_span(fact, fact.tag or f"{say(fact.label)} {say(fact.value).partition(',')[0]}")
        for fact in facts
    ]
    lines: Frame = []
    for text, style in spans:
        if lines and sum(cells(shown) for shown, _style in lines[-1]) + cells(text) + 2 <= width:
            lines[-1].append((f"  {text}", style))
        else:
            lines.append([(f" {text}", style)])
    return lines + [line for note in character.notes for line in paragraph(note, "accent", width)]


def _gist(view: View, weapon: Weapon) -> str:
    """Return a weapon's bonus and damage in short, as in `+4, 1d6+2 slashing`."""
    parts = (MoreDamage(weapon.damage, weapon.kind), *weapon.more)
    damage = " + ".join(
        f"{part.damage} {view.pack.in_language(part.kind, language())}" for part in parts if part.damage
    )
    return f"{weapon.bonus:+}, {damage}"


def _area_of(text: str) -> str:
    """Return the words of an action's text that give its area, such as `60-foot cone`, if it has one."""
    return found[0] if (found := _AREA.search(text)) else ""


def _entry(view: View, character: Character, part: BlockPart, move: Move | None, width: int) -> _Piece:
    """Return the piece for a trait or an action: its title and what is left, with its gist or whole text."""
    weapon, ability = character.weapons.get(part.name), character.abilities.get(part.name)
    is_legendary = part.key == "legendary"
    is_spent = move is not None and not move.is_ready
    left = f"{say(move.left[0])} " if move and move.left and not is_legendary else ""
    times = f"×{weapon.times} " if weapon and (weapon.times or 0) > 1 and not is_legendary else ""
    title, _bracket, tag = (part.title, "", "") if is_legendary else part.title.partition(" (")
    lead: Line = [
        (f"{BY_HAND} " if part.name in character.by_hand else "", "warn"),
        (f"{title} ", "dim" if is_spent else "bold"),
        (times + left, "warn" if is_spent else "accent"),
    ]
    gist = _gist(view, weapon) if weapon and not is_legendary else part.body.replace("\n", " ")
    has_a_gist = ability is not None and ability.do.startswith(("damage", "condition"))
    if has_a_gist and move:
        gist = ", ".join(filter(None, (_area_of(part.body), say(move.about[-1]))))
    whole = led(lead, f"({tag} {part.body}" if tag else part.body, width)
    if not (weapon or ability or part.name in character.by_hand or "\n" in part.body):
        return _Piece([], whole, 3)  # such as a multiattack, which its weapons show
    rank = 4 if weapon else 3 if ability else 2
    if part.name in character.by_hand and (weapon or ability or "\n" in part.body):
        rank -= 1
    elif part.name in character.by_hand:
        rank = 5  # such as a way of walking, which matters less in a fight than any action
    if has_a_gist:  # none of its numbers may be cut off
        return _Piece(min(led(lead, gist, width), whole, key=len), whole, rank)
    return _Piece([to_width([(" ", ""), *lead, (gist, "")], width)], whole, rank)


def _marked(part: BlockPart, width: int) -> _Piece:
    """Return the piece for a field, a heading or some prose that holds words which the sheet did not use."""
    whole = paragraph(f"{part.title} {part.body}".strip(), "", width, (f" {BY_HAND} ", "warn"))
    return _Piece(whole[:1], whole, 1)


def _pieces(view: View, character: Character, width: int) -> Iterator[_Piece]:
    """Yield the pieces of a character's block in order, and last any moves that its text does not name."""
    parts, moves = parts_of(character.text), {move.key: move for move in view.moves(character)}
    speed = next((part.body for part in parts if part.kind == "field" and part.key == "speed"), "")
    top = _numbers(view, character, speed, width) + _present_state(view, character, width)
    yield _Piece(top, top)
    if cells(speed) > width - 32:
        yield _Piece([], led([(f"{_('Speed')} ", "dim")], speed, width), 4)
    for part in parts:
        if part.kind == "entry":
            yield _entry(view, character, part, moves.get(part.name), width)
        elif part.name in character.by_hand:
            yield _marked(part, width)
        elif part.kind == "heading":
            yield _Piece([], [[(f" {part.title}", "title")]], {"legendary": -1, "traits": 4}.get(part.key, 0))
        elif part.kind == "prose":
            yield _Piece([], paragraph(part.body, "dim", width), 6)
        elif part.key not in _SHOWN_LIVE:
            whole = led([(f"{part.title} ", "dim")], part.body, width)
            yield _Piece(whole[:1], whole, 1) if part.key in _IN_A_FIGHT else _Piece([], whole, 5)
    written = " ".join(character.text).lower()
    given_since = [found for name, found in moves.items() if name.lower() not in written]
    for move in given_since:
        is_only_named = move.is_partly_played and not (move.left or move.about)
        lead: Line = [(f"{BY_HAND} ", "warn")] if is_only_named else []
        about = ", ".join(map(say, [*move.left, *move.about]))
        whole = led([*lead, (f"{move.name} ", "bold")], about, width)
        yield _Piece(whole[:1], whole, 3)


def whole_block(view: View, character: Character, width: int) -> Frame:
    """Draw all of a character's stat block, with a key to the mark for what the GM plays by hand."""
    lines = [line for piece in _pieces(view, character, width) for line in piece.whole]
    key = paragraph(_("You play this yourself, wholly or in part."), "dim", width, (f" {BY_HAND} ", "warn"))
    is_marked = any(part.name in character.by_hand for part in parts_of(character.text))
    return lines + (key if is_marked else [])


def fitted_block(view: View, character: Character, width: int, height: int) -> Frame:
    """Draw a stat block within a height. Every piece is drawn short before any is drawn whole."""
    pieces = list(_pieces(view, character, width))
    drawn = [piece.short for piece in pieces]
    spare = height - sum(map(len, drawn))
    for index, piece in sorted(enumerate(pieces), key=lambda numbered: numbered[1].rank):
        if (more := len(piece.whole) - len(piece.short)) <= spare:
            drawn[index], spare = piece.whole, spare - more
    return within([line for lines in drawn for line in lines], height)
