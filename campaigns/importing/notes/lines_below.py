"""Gathers the weapons, abilities and fields that stand on lines of their own under a character."""

import re
from collections.abc import Container, Iterator

from msgspec import Struct

from campaigns.fifth_edition_text import section_called
from campaigns.importing.fifth_edition import multiattack
from campaigns.importing.fifth_edition.block import StatBlock
from campaigns.importing.fifth_edition.layout import Layout
from campaigns.importing.fifth_edition.sheets import is_fifth_edition
from campaigns.importing.fifth_edition.shorthand import as_an_action, with_blows_counted
from campaigns.importing.hidden_words import says_hidden
from campaigns.importing.markup import Line, read_line
from campaigns.importing.notes import headings
from campaigns.importing.notes.among_prose import rules_in, sentences_of
from campaigns.importing.notes.asides import is_a_label
from campaigns.importing.notes.bare_lines import clock_on_line
from campaigns.importing.notes.cast_lines import (
    cast_text,
    fields_in_any_game,
    is_a_cast_line,
    is_a_rating,
    name_and_rest,
    name_of,
    reads_as_one_name,
    without_its_role,
)
from campaigns.importing.notes.items import Item
from campaigns.importing.notes.party_sheets import PartySheet, is_a_name, is_of_someone_else
from campaigns.importing.notes.unplayed_lines import CALLS_FOR_A_ROLL, FENCE
from rules.mechanics.core.cast.fields.traits import trait_called
from rules.mechanics.core.cast.scores import THINGS, TRAITS, WEAPONS
from rules.model import terms
from rules.model.pack import Pack
from rules.model.text import find

_ITEM = re.compile(r"\s*(?:[-*+•]|[0-9]+[.)]) ")
_OF_THE_PLACE = re.compile(
    r"[^:0-9]{0,40}\b(?:traps?|trampas?|hazards?|peligros?|loot|treasure|botín|tesoro|rewards?|recompensas?)\b",
    re.IGNORECASE,
)
# As in `Hidden behind the altar`, but not `Hidden door`.
_SAYS_WHERE = re.compile(
    r"(?:(?:s?he|they|it|is|are|están?|se) ){0,2}\w+(?:\.|$| (?:in|on|as|at|behind|under|among|above"
    r"|until|later|if|when|en|tras|bajo|entre|detrás|hasta|si|cuando)\b)",
    re.IGNORECASE,
)
_ARMS = terms.Term("attacks", "ataques", "weapons", "armas", "abilities", "habilidades", "stats")
_MOST_LINES, _LONGEST = 40, 600


class _Below(Struct):
    """The lines under a character that are theirs."""

    taken: list[int] = []  # by their place in the text
    fields: list[str] = []
    actions: list[Line] = []  # as a stat block has them
    has_more_than_weapons: bool = False  # an action says what no field can
    is_hidden: bool = False


def _depth(written: str) -> int:
    """Return how far an item of a list is indented, or -1 for a line that is no item and has no indent."""
    indent = len(written) - len(written.lstrip())
    return indent if indent or _ITEM.match(written) else -1


def _is_someone_else(line: Line, pack: Pack) -> bool:
    """Return whether a line gives a character of its own."""
    return is_of_someone_else(line) if pack.health else is_a_cast_line(line)


def _gives_fields(text: str, pack: Pack, *, is_nested: bool) -> bool:
    """Return whether a line gives fields of a sheet. A word of the GM's own counts only if it `is_nested`."""
    found = fields_in_any_game(text, is_wary=True)
    if found.has_plain_hp:
        return bool(pack.health)
    if text[:1].isdigit() or not found.args.keys() - {"hidden", "visible", "ally", "player"}:
        return False
    scores = found.args.get("scores", {})
    if not pack.health:
        known = (*pack.traits.usual, *pack.tracks, *pack.ranks)
        return any(table == TRAITS and pack.find(name, known) for table, name in scores)
    if is_nested and not found.note:
        return True
    traits = [name for table, name in scores if table == TRAITS]
    if any(
        terms.is_usual_trait(name) or terms.ARMOUR.matches(name) or trait_called(name, pack)
        for name in traits
    ):
        return True
    return not scores or any(table not in (TRAITS, THINGS) for table, _ in scores)


def _gives_only_weapons(text: str) -> bool:
    """Return whether all of a line is read as the fields of weapons."""
    found = fields_in_any_game(text, is_wary=True)
    return not found.note and {table for table, _ in found.args.get("scores", {})} == {WEAPONS}


def _lines_under(raw: list[str], title: int, pack: Pack) -> Iterator[Line]:
    """Yield the lines that stand under a title: those nested in its item, or those that follow it closely.

    Of the items beside its own, only actions do. A blank line may come only before the first line, or
    before one with a bold title.
    """
    is_first = True
    for index in range(title + 1, min(len(raw), title + _MOST_LINES)):
        written = raw[index]
        if not written.strip():
            continue
        line, depth = read_line(index + 1, written), _depth(written)
        if line.level or line.is_quoted or line.is_in_a_table or FENCE.match(written):
            return
        if not 0 < len(line.text) <= _LONGEST or depth < _depth(raw[title]):
            return
        if 0 <= _depth(raw[title]) == depth and not as_an_action(cast_text(line), needs_a_price=True):
            return
        if not raw[index - 1].strip() and depth <= 0:
            is_led_in = is_first and (depth == 0 or raw[title].startswith("#"))
            if not (is_led_in or (line.starts_bold and depth < 0)):
                return
        if _is_someone_else(line, pack):
            return
        is_first = False
        yield line


def _read_below(raw: list[str], title: int, pack: Pack) -> _Below:
    """Return those of the lines under a title that read as a weapon, an ability or a field."""
    below, of_another = _Below(), None  # the depth of an item that is not theirs
    has_strayed = False
    for line in _lines_under(raw, title, pack):
        written, text = raw[line.number - 1], cast_text(line)
        depth = _depth(written)
        if of_another is not None and depth > of_another:
            continue
        of_another = None
        if section_called(text) or _ARMS.matches(text.rstrip(":")):
            continue
        may_be_theirs = not (_OF_THE_PLACE.match(text) or clock_on_line(written))
        # After other matters, a save with no price may be the place's, as that of falling rocks is.
        action = as_an_action(text, needs_a_price=has_strayed)
        if action and may_be_theirs and is_fifth_edition(pack):
            below.actions.append(Line(line.number, action, starts_bold=True))
            below.has_more_than_weapons |= not _gives_only_weapons(text)
        elif may_be_theirs and _gives_fields(text, pack, is_nested=_depth(raw[title]) >= 0):
            below.fields.append(text)
        elif _SAYS_WHERE.match(text) and says_hidden(text):
            below.is_hidden = True
            continue
        elif depth < 0 and ": " not in text:  # prose, or the name or the label of others
            break
        else:
            of_another, has_strayed = depth if depth >= 0 else None, True
            continue
        below.taken.append(line.number - 1)
    return below


def _actions_apart(beside: str) -> tuple[str, list[str]]:
    """Split what follows a name into its other sentences and its actions, as if each had a line below it.

    A sentence that goes on with an action's rule stays with it.
    """
    others: list[str] = []
    actions: list[str] = []
    is_open = False
    for sentence in map(str.strip, sentences_of(with_blows_counted(beside))):
        found = fields_in_any_game(sentence, is_wary=True)
        has_fields = found.args.keys() - {"scores"} or any(
            table != WEAPONS for table, _ in found.args.get("scores", {})
        )
        is_apart = has_fields or _OF_THE_PLACE.match(sentence) or is_a_label(sentence.partition(": ")[0])
        if not is_apart and (action := as_an_action(sentence)):
            actions.append(action)
            is_open = not find(action.partition(".")[0], multiattack.NAMES)
        elif not is_apart and is_open and (rules_in(sentence) or actions[-1].endswith(").")):
            actions[-1] += f" {sentence}"
        else:
            others.append(sentence)
            is_open = False
    return " ".join(others), actions


def _may_be_a_name(line: Line, written: str) -> bool:
    """Return whether a line with no numbers stands out as someone's name does."""
    if not (line.level > 2 or (not line.level and (line.starts_bold or _ITEM.match(written)))):
        return False
    name = name_and_rest(without_its_role(cast_text(line)).rstrip(":"))[0]
    is_a_part = headings.is_part_of_a_scene(name) or headings.is_of_foes(name) or is_a_label(name)
    return not is_a_part and reads_as_one_name(name) and is_a_name(name)


def _make_a_sheet(fields: list[str], pack: Pack) -> bool:
    """Return whether some lines give hit points, or a rating in a game that has none."""
    if pack.health:
        return any(fields_in_any_game(text).has_plain_hp for text in fields)
    return any(is_a_rating(text.split()[0].rstrip(":")) for text in fields)


def _sheet_at(raw: list[str], index: int, pack: Pack) -> PartySheet | None:
    """Return the sheet that starts at a line and goes on below it, or None."""
    title = read_line(index + 1, raw[index])
    if not 0 < len(title.text) <= _LONGEST or title.is_quoted or title.is_in_a_table:
        return None
    has_numbers = not title.level and is_a_cast_line(title)
    if not (has_numbers or _may_be_a_name(title, raw[index])):
        return None
    below, text = _read_below(raw, index, pack), cast_text(title)
    name, beside = name_and_rest(text if has_numbers else without_its_role(text).rstrip(":"))
    fields, actions = _actions_apart(beside) if has_numbers and is_fifth_edition(pack) else (beside, [])
    # Plain weapons by themselves are read as fields.
    if below.has_more_than_weapons or not all(fields_in_any_game(one, is_wary=True).args for one in actions):
        beside, below.has_more_than_weapons = fields, True
        below.actions[:0] = [Line(title.number, one, starts_bold=True) for one in actions]
    goes_on = below.taken or below.is_hidden or below.actions
    if not (goes_on and (has_numbers or _make_a_sheet(below.fields, pack))):
        return None
    if title.level and re.search("[0-9]", beside):  # as in `(room 13)`, which is no trait
        beside = ""
    block, lines = None, [beside, *below.fields]
    if below.has_more_than_weapons:
        layout = Layout("actions").read(below.actions)
        block = StatBlock(name_of(name, ())[0], layout.parts, layout.source)
    else:
        lines += [cast_text(read_line(0, raw[action.number - 1])) for action in below.actions]
    lines = list(filter(None, lines))
    # A heading stays, as it may start a scene.
    taken = below.taken if title.level else [index, *below.taken]
    text = text if has_numbers else f"{name}: {'. '.join(lines)}"
    is_hidden = below.is_hidden or says_hidden(title.text) or is_a_label(title.text.partition(": ")[0])
    item = Item(taken[0] + 1, "cast", text, block=block, is_hidden=is_hidden, lines=tuple(lines))
    return PartySheet(item, taken)


def sheets_over_lines(raw: list[str], unplayed: Container[int], pack: Pack) -> list[PartySheet]:
    """Return the characters whose sheets go on below their first line, unless that is one of `unplayed`."""
    sheets: list[PartySheet] = []
    is_fenced, is_rolled_for, taken_to = False, False, -1
    for index, written in enumerate(raw):
        is_fenced ^= bool(FENCE.match(written))
        if written.startswith(("# ", "## ")):
            is_rolled_for = bool(CALLS_FOR_A_ROLL.search(written[:_LONGEST]))
        if is_rolled_for and written.startswith("#"):  # those under `Random encounters` are not all there
            continue
        if index <= taken_to or is_fenced or index + 1 in unplayed:
            continue
        if sheet := _sheet_at(raw, index, pack):
            sheets.append(sheet)
            taken_to = sheet.taken[-1]
    return sheets
