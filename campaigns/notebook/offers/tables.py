"""Finds tables and lists to roll on."""

import re
from collections.abc import Iterator, Sequence
from itertools import accumulate, groupby, pairwise
from textwrap import shorten

from msgspec import Struct

from campaigns.notebook.offers.dice import can_be_thrown
from campaigns.notebook.offers.offer import NotesOffer, TableRow
from campaigns.notebook.offers.prose import ALONE, DICE, Found, Prose, Sentence, as_dice, on_one_line, whole
from rules.model import limits
from rules.model.records import replace
from rules.views.commands import TABLE, Row

_NATURAL = r"(?i:nat(?:ural|\.)? ?)"
_TOTALS = (
    rf" ?{_NATURAL}?(?P<lowest>[0-9]{{1,3}})"
    rf"(?:(?: ?(?:[-–—\u2212,/]|to|or|a|o) ?{_NATURAL}?(?P<highest>[0-9]{{1,3}})){{1,6}}"
    rf"|(?P<upward>\+)|(?P<downward>[-–](?= ?$)))?(?: {_NATURAL})?"
)
_CELL = re.compile(rf"{_TOTALS}[.)]? ?")
_LINE = re.compile(rf"{_TOTALS}(?:[.):]| [-–—=]|(?(highest)|(?!))) +")
_DICE = re.compile(rf"{ALONE}{DICE}")
_PARTS = re.compile(r"([0-9]+)d([0-9]+)([-+][0-9]+)?")
_BY_CHANCE = whole(
    "random",
    "randomly",
    "aleatorio",
    "aleatorios",
    "aleatoria",
    "aleatorias",
    "al azar",
    "wandering",
    "errantes",
)
_ROLL = whole("roll", "tirada", "die", "dice", "dado")
_TENS_AND_UNITS = "1d66"
_ROW_LETTERS = 600  # in the log; the reader shows all of a row


class _Entry(Struct):
    """A row as it is written. Its `totals` are those that it names, if any."""

    prose: Prose
    start: int
    end: int
    text: str
    totals: tuple[int, int] | None = None
    is_open: bool = False  # as `10+` is


class _Naming(Struct, frozen=True):
    """The words that say that something is rolled on."""

    prose: Prose
    start: int
    end: int


def _numbered(prose: Prose, line: Sentence, said: re.Match[str]) -> _Entry:
    """Return the row of a line that starts with its totals. `00` is 100, and `6-` starts at 0."""
    written = said["lowest"], said["highest"] or said["lowest"]
    lowest, highest = (100 if figures == "00" else int(figures) for figures in written)
    totals = (0 if said["downward"] or lowest > highest else lowest, highest)
    return _Entry(prose, line.start, line.end, line.text[said.end() :], totals, bool(said["upward"]))


def _row_entries(prose: Prose, columns: Sequence[int]) -> list[_Entry]:
    """Return the entries in a row of a table: one for each column of totals, with the cells beside it."""
    cells = prose.text.split("\t")
    starts = [0, *accumulate(len(cell) + 1 for cell in cells)]
    entries = []
    for first, column, last in zip([0, *columns[1:]], columns, [*columns[1:], len(cells)], strict=True):
        if column < len(cells) and (said := _CELL.fullmatch(cells[column])):
            entry = _numbered(prose, Sentence("", starts[first]), said)
            entry.text = "\t".join([*cells[first:column], *cells[column + 1 : last]])
            entry.end = starts[min(last, len(cells))] - 1
            entries.append(entry)
    return entries


def _lines(prose: Prose) -> list[_Entry]:
    """Return the rows in an item or a paragraph. To Markdown, a line with `3-4.` starts no item."""
    entries: list[_Entry] = []
    lines = list(prose.lines())
    is_counted_bare = all(line.text.startswith(f"{number} ") for number, line in enumerate(lines, 1))
    if is_counted_bare and len(lines) > 2:
        return [
            _Entry(prose, line.start, line.end, line.text.partition(" ")[2].lstrip("-–— "), (number, number))
            for number, line in enumerate(lines, 1)
        ]
    for line in lines:
        is_the_item = prose.block.kind == "item" and not line.start
        if ranged := is_the_item and _LINE.match(f"{prose.block.marker} "):
            entries.append(_numbered(prose, line, ranged))
            entries[-1].text = line.text
        elif said := _LINE.match(line.text):
            entries.append(_numbered(prose, line, said))
        elif is_the_item:
            entries.append(_Entry(prose, 0, line.end, line.text))
        elif entries:
            entries[-1].end = line.end
            entries[-1].text = f"{entries[-1].text} {line.text}"[: 2 * _ROW_LETTERS]
    return entries


def _grids(texts: Sequence[Prose]) -> Iterator[list[_Entry]]:
    """Yield the rows of each table with columns. Its totals are under its dice, or else in the first."""
    for _, table in groupby((prose for prose in texts if prose.block.kind == "row"), _group_of):
        header, *rows = table
        titles = header.text.split("\t")
        named = [_DICE.search(title) for title in titles]
        # A table may go on in further columns, under the same dice.
        dice = next((said[0] for said in named if said), "")
        columns = [column for column, said in enumerate(named) if said and said[0] == dice]
        for tried in (columns, [0]):
            entries = [entry for row in rows for entry in _row_entries(row, tried)] if tried else []
            if 2 * len(entries) > len(rows):
                yield sorted(entries, key=lambda entry: entry.totals or ()) if len(tried) > 1 else entries
                break
        else:
            yield [_Entry(row, 0, len(row.text), row.text) for row in rows]


def _group_of(prose: Prose) -> int:
    """Return what tells one table or list from the next."""
    return prose.block.group


def _lists(texts: Sequence[Prose]) -> list[list[_Entry]]:
    """Return the rows of each list. A numbered one goes on wherever its next number does."""
    lists: list[list[_Entry]] = []
    by_group: dict[tuple[int, int], list[_Entry]] = {}
    numbered: dict[int, list[_Entry]] = {}  # the latest at each depth
    for prose in texts:
        block = prose.block
        entries = _lines(prose) if block.kind in ("item", "paragraph") else []
        if not entries:
            continue
        depth, group = max(1, block.depth), block.group if block.kind == "item" else -block.line
        rows = by_group.get((depth, group))
        if rows is None and depth in numbered and _follows(numbered[depth][-1], entries[0]):
            rows = numbered[depth]
        if rows is None:
            lists.append(rows := [])
        rows += entries
        by_group[depth, group] = rows
        if entries[-1].totals:
            numbered[depth] = rows
    return lists


def _follows(last: _Entry, entry: _Entry) -> bool:
    """Return whether a row's totals start just after another's end."""
    return bool(last.totals and entry.totals and entry.totals[0] == last.totals[1] + 1)


def _bounds(dice: str) -> tuple[int, int]:
    """Return the lowest and the highest that a table's dice can come to."""
    parts = _PARTS.fullmatch(dice)
    assert parts
    count, sides, added = int(parts[1]), int(parts[2]), int(parts[3] or 0)
    return (11, 66) if dice == _TENS_AND_UNITS else (count + added, count * sides + added)


def _written_totals(entries: list[_Entry]) -> list[tuple[int, int]]:
    """Return the totals of the rows if all of them name theirs, and in order. Otherwise there are none."""
    totals = [entry.totals for entry in entries if entry.totals]
    is_in_order = all(earlier[1] < later[0] for earlier, later in pairwise(totals))
    return totals if len(totals) == len(entries) and is_in_order else []


def _introduction(first: _Entry, texts: Sequence[Prose]) -> Iterator[tuple[Prose, int, int]]:
    """Yield where a table's dice may be named, the nearest first: its header, a line above, its heading."""
    index = first.prose.index
    if first.start:
        yield first.prose, 0, first.start
    for above in reversed(texts[max(0, index - 3) : index]):
        if above.block.is_header:
            yield above, 0, len(above.text)
        elif above.block.kind in ("heading", "paragraph") or above.block.depth < first.prose.block.depth:
            yield above, max(0, len(above.text) - _ROW_LETTERS), len(above.text)
        if above.block.kind in ("heading", "item") or (
            above.block.kind == "row" and not above.block.is_header
        ):
            return


def _named_dice(entries: list[_Entry], texts: Sequence[Prose]) -> tuple[str, _Naming] | None:
    """Return the dice that are named above a table and fit its rows, with where they are named."""
    totals = _written_totals(entries)
    for prose, start, end in _introduction(entries[0], texts):
        found = list(_DICE.finditer(prose.text, start, end))
        for said in found if prose.block.is_header else reversed(found):
            dice = as_dice(said[0])
            lowest, highest = _bounds(dice)
            fits = totals[-1][1] == highest if totals else len(entries) == highest - lowest + 1
            is_its_title = prose.block.is_header or prose.block.kind == "heading"
            if can_be_thrown(dice) and (fits or (totals and is_its_title and totals[0][0] <= lowest)):
                return dice, _Naming(prose, *said.span())
    return None


def _said_to_be_rolled(entries: list[_Entry], texts: Sequence[Prose]) -> _Naming | None:
    """Return the word above a table that says that it is rolled on, though it names no dice."""
    for prose, start, end in _introduction(entries[0], texts):
        is_a_title = prose.block.kind == "heading" or prose.text.rstrip().endswith(":")
        pattern = _ROLL if prose.block.is_header else _BY_CHANCE
        end = len(prose.text.partition("\t")[0]) if prose.block.is_header else end
        if (is_a_title or prose.block.is_header) and (said := pattern.search(prose.text, start, end)):
            return _Naming(prose, *said.span())
    return None


def _dice_for(totals: list[tuple[int, int]]) -> str:
    """Return the dice that give just these totals, as 2d6 gives 2 to 12, or "" if none do."""
    count, highest = totals[0][0], totals[-1][1]
    has_no_gaps = all(earlier[1] + 1 == later[0] for earlier, later in pairwise(totals))
    dice = f"{count}d{highest // count}" if has_no_gaps and 1 <= count <= 3 and not highest % count else ""
    return dice if dice and can_be_thrown(dice) else ""


def _table(entries: list[_Entry], texts: Sequence[Prose]) -> tuple[NotesOffer, bool] | None:
    """Return the offer to roll on some rows, and whether any words say to. Those light it, as ranges do."""
    totals = _written_totals(entries)
    dice, naming = _named_dice(entries, texts) or ("", _said_to_be_rolled(entries, texts))
    if not dice and not (totals and (dice := _dice_for(totals))):
        dice, totals = f"1d{len(entries)}", []
    lowest, highest = _bounds(dice)
    first = entries[0]
    is_a_grid = first.prose.block.kind == "row"
    if not can_be_thrown(dice) or (is_a_grid and not totals and (first.totals or not naming)):
        return None
    has_ranges = any(low < high for low, high in totals)
    totals = totals or [(total, total) for total in range(lowest, highest + 1)]
    totals[0] = totals[0][0] or min(lowest, totals[0][1]), totals[0][1]
    if entries[-1].is_open:
        totals[-1] = totals[-1][0], max(highest, totals[-1][0])
    rows, logged = [], []
    for entry, (low, high) in zip(entries, totals, strict=False):
        rows.append(TableRow(low, high, entry.prose.index, entry.start, entry.end))
        cells = filter(None, map(on_one_line, entry.text.split("\t")))
        logged.append(Row(low, high, shorten(" · ".join(cells), _ROW_LETTERS, placeholder="…")))
    thrown = "1d6*10+1d6" if dice == _TENS_AND_UNITS else dice
    command = " ".join(map(str, [TABLE.term.en, thrown, *logged]))
    place = naming or _Naming(first.prose, 0, len(first.prose.text))
    offer = place.prose.offer("table", place.start, place.end, [command], dice=dice)
    return replace(offer, rows=tuple(rows), is_lit=bool(naming) or has_ranges), bool(naming)


def tables_in(texts: Sequence[Prose]) -> tuple[list[Found], list[NotesOffer]]:
    """Return the tables that some words name, on those words, and the others, each on its first row."""
    named, bare = [], []
    for entries in (*_grids(texts), *_lists(texts)):
        if 2 <= len(entries) <= limits.SIDES and (table := _table(entries, texts)):
            offer, is_named = table
            if is_named:
                named.append(Found(offer, offer.start))
            else:
                bare.append(offer)
    return named, bare
