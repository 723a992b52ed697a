"""Laying a section of notes out in rows of a given width, with the places at which the GM can stop marked."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise, zip_longest

from msgspec import Struct
from rich.cells import cell_len, chop_cells

from campaigns.notebook.offers.offer import NotesOffer
from campaigns.notebook.text import Block, Span
from rules.model.text import CONTROL

_LONGEST_LINE = 84  # cells of prose; a table may be wider
_WRAPPED_BY_HAND = 60  # a line of the file as long as this, with no stop at its end, runs on
_NARROWEST_COLUMN = 8
_BETWEEN_COLUMNS = " │ "
_WORD_OR_GAP = re.compile(r"[^ \n]+| +|\n")


class Stop(Struct, frozen=True):
    """Some words that Tab can reach: an offer, or else a link."""

    block: int
    start: int
    end: int
    offer: NotesOffer | None = None
    link: str = ""
    badge: int = 0  # the cells that are kept before it for its number or its tick


class Piece(Struct, frozen=True, gc=False):
    """Some of a row's text, and the indexes of the stops that cover it. A badge is room for a number."""

    text: str
    style: str = ""
    stops: tuple[int, ...] = ()
    is_badge: bool = False


Pieces = list[Piece]


class Row(Struct, frozen=True):
    """One row of the screen, with the block that it shows and about which line of the file."""

    pieces: Pieces
    block: int
    line: int


def _width(pieces: Pieces) -> int:
    """Return how many cells some pieces take."""
    return sum(cell_len(piece.text) for piece in pieces)


def _style(block: Block, span: Span) -> str:
    """Return the name of the style in which a span is drawn."""
    if "comment" in span.styles:
        return "dim"
    if "struck" in span.styles:
        return "struck"
    if block.kind == "heading":
        return "title"
    if span.link:
        return "link"
    if block.kind == "code" or "code" in span.styles:
        return "warn"
    if block.is_header or "bold" in span.styles:
        return "bold-italic" if "italic" in span.styles else "bold"
    return "italic" if "italic" in span.styles else ""


def _pieces(block: Block, stops: dict[int, Stop]) -> Pieces:
    """Return a block's text, cut wherever a span or one of its stops begins or ends."""
    text = block.text
    styles: dict[int, str] = {}
    position = 0
    for span in block.spans:
        styles[position] = _style(block, span)
        position += len(span.text)
    starting: dict[int, list[int]] = defaultdict(list)
    for index, stop in stops.items():
        starting[max(0, min(stop.start, len(text) - 1))].append(index)
    cuts = {0, len(text), *styles, *starting, *(min(stop.end, len(text)) for stop in stops.values())}
    pieces: Pieces = []
    style = ""
    covering: tuple[int, ...] = ()
    for start, end in pairwise([*sorted(cuts), len(text)]):
        style = styles.get(start, style)
        begun = starting.get(start, [])
        covering = tuple(index for index in (*covering, *begun) if stops[index].end > start)
        pieces += [
            Piece("·" * stops[index].badge, "", (index,), True) for index in begun if stops[index].badge
        ]
        pieces.append(Piece(text[start:end], style, covering))
    return pieces


def _cells(pieces: Pieces) -> list[Pieces]:
    """Return the pieces of a table's row, cell by cell."""
    cells: list[Pieces] = [[]]
    for piece in pieces:
        first, *others = piece.text.split("\t")
        cells[-1].append(Piece(first, piece.style, piece.stops, piece.is_badge))
        cells += [[Piece(text, piece.style, piece.stops)] for text in others]
    return cells


def _words(pieces: Pieces) -> Iterator[Pieces]:
    """Yield each word, run of spaces and line break. A word may have several styles, and holds its badge."""
    word: Pieces = []
    for piece in pieces:
        for text in _WORD_OR_GAP.findall(piece.text.replace("\t", "    ")):
            if text[0] not in " \n":
                word.append(Piece(CONTROL.sub("?", text), piece.style, piece.stops, piece.is_badge))
                continue
            if word:
                yield word
            word = []
            yield [Piece(text, piece.style, piece.stops)]
    if word:
        yield word


def _wrapped(pieces: Pieces, width: int, *, reflows: bool = False) -> Iterator[tuple[Pieces, int]]:
    """Yield pieces in rows of at most `width` cells, each with the count of line breaks before it.

    With `reflows`, a line that seems to have been broken only to fit the GM's editor runs on.
    """
    width = max(2, width)
    row: Pieces = []
    gap: Pieces = []
    used = breaks = breaks_before = written = 0
    for word in _words(pieces):
        if word[0].text == "\n":
            breaks += 1
            if reflows and row and written >= _WRAPPED_BY_HAND and row[-1].text[-1:] not in ".:!?":
                gap = [Piece(" ", word[0].style, word[0].stops)]
            else:
                yield row, breaks_before
                row, gap, used, breaks_before = [], [], 0, breaks
            written = 0
            continue
        size = _width(word)
        written += size
        if word[0].text[0] == " ":
            gap += word
            continue
        if used + _width(gap) + size > width:
            if row:
                yield row, breaks_before
            row, gap, used, breaks_before = [], [], 0, breaks
        row += gap
        used, gap = used + _width(gap), []
        if size <= width:
            row += word
            used += size
            continue
        for piece in word:
            for text in [piece.text] if piece.is_badge else chop_cells(piece.text, width):
                if row and used + cell_len(text) > width:
                    yield row, breaks_before
                    row, used = [], 0
                row.append(Piece(text, piece.style, piece.stops, piece.is_badge))
                used += cell_len(text)
    yield row, breaks_before


def _column_widths(table: list[list[Pieces]], width: int) -> list[int]:
    """Return the width of each column, taking room from the widest. It is empty if they cannot all fit."""
    wanted = [max(2, *map(_width, column)) for column in zip_longest(*table, fillvalue=[])]
    room = width - len(_BETWEEN_COLUMNS) * (len(wanted) - 1)
    for most in range(width, _NARROWEST_COLUMN - 1, -1):
        widths = [min(column, most) for column in wanted]
        if sum(widths) <= room:
            return widths
    return []


def _side_by_side(cells: list[Pieces], widths: list[int]) -> Iterator[Pieces]:
    """Yield the rows of the screen for one row of a table, with each cell wrapped in its column."""
    cells = cells + [[]] * (len(widths) - len(cells))
    columns = [[row for row, _ in _wrapped(cell, width)] for cell, width in zip(cells, widths, strict=True)]
    for parts in zip_longest(*columns, fillvalue=[]):
        row: Pieces = []
        for part, width in zip(parts, widths, strict=True):
            row += [*part, Piece(" " * (width - _width(part))), Piece(_BETWEEN_COLUMNS, "dim")]
        yield row[:-2]


def _one_under_another(cells: list[Pieces], headings: list[str], width: int) -> Iterator[Pieces]:
    """Yield a row of a table that is too wide for the screen, with each cell after its column's heading."""
    for cell, heading in zip_longest(cells, headings[: len(cells)], fillvalue=""):
        label = [Piece(f"{heading}: ", "dim")] if heading else []
        yield from (row for row, _ in _wrapped([*label, *cell], width))
    yield [Piece("─" * min(width, _NARROWEST_COLUMN), "dim")]


def _margin(block: Block, width: int) -> Pieces:
    """Return the bars of the quotations that a block is in."""
    bars = min(max(block.quotes, bool(block.callout)), width // 8)
    return [Piece("│ " * bars, "warn" if block.callout else "accent")] if bars else []


def _table_rows(blocks: dict[int, Block], stops: dict[int, dict[int, Stop]], width: int) -> Iterator[Row]:
    """Yield the rows of one table, whose blocks are given by their indexes."""
    first = next(iter(blocks.values()))
    margin = _margin(first, width)
    width -= _width(margin)
    table = [_cells(_pieces(block, stops[index])) for index, block in blocks.items()]
    widths = _column_widths(table, width)
    headings = first.text.split("\t") if first.is_header else []
    for (index, block), cells in zip(blocks.items(), table, strict=True):
        if widths:
            rows = list(_side_by_side(cells, widths))
        else:
            rows = list(_one_under_another(cells, [] if block.is_header else headings, width))
        if widths and block.is_header:
            rows.append([Piece("─┼─".join("─" * column for column in widths), "dim")])
        yield from (Row([*margin, *row], index, block.line) for row in rows)


def _prose_rows(index: int, block: Block, stops: dict[int, Stop], width: int) -> Iterator[Row]:
    """Yield the rows of any block but a table's, hanging after its indent and its bullet."""
    margin = _margin(block, width)
    if block.kind == "rule":
        yield Row([*margin, Piece("─" * (width - _width(margin)), "dim")], index, block.line)
        return
    bullet = ""
    if block.kind == "item" and block.marker:
        bullet = "• " if block.marker in ("-", "*", "+") else f"{block.marker} "
    levels = 0 if block.kind == "heading" else block.depth - bool(bullet) + (block.kind == "code")
    margin.append(Piece(" " * min(2 * levels, width // 3)))
    room = width - _width(margin) - cell_len(bullet)
    widest = 0
    for row, breaks in _wrapped(_pieces(block, stops), room, reflows=block.kind != "code"):
        yield Row([*margin, Piece(bullet, "accent"), *row], index, block.line + breaks)
        bullet, widest = " " * cell_len(bullet), max(widest, _width(row))
    if block.kind == "heading":
        yield Row([*margin, Piece(("═" if block.depth <= 1 else "─") * widest, "accent")], index, block.line)


def _between(before: Block, block: Block, width: int) -> list[Pieces]:
    """Return the rows that part two blocks: none within a list or under a title, and otherwise a blank."""
    is_in_a_list = block.kind == "item" and before.depth and before.group == block.group
    is_a_title = before.kind == "heading" or (before.is_header and before.kind == "paragraph")
    leads_a_list = before.kind == "paragraph" and block.kind == "item" and before.text.endswith(":")
    if is_in_a_list or is_a_title or leads_a_list:
        return []
    is_in_a_quotation = before.group == block.group and before.callout == block.callout
    return [_margin(min(before, block, key=lambda side: side.quotes), width) if is_in_a_quotation else []]


def rows_of(blocks: Sequence[Block], stops: Sequence[Stop], width: int, first: int = 0) -> Iterator[Row]:
    """Yield the rows of a section from its block `first` on, each worked out only when it is asked for."""
    by_block: dict[int, dict[int, Stop]] = defaultdict(dict)
    for index, stop in enumerate(stops):
        by_block[stop.block][index] = stop

    def table_of(index: int) -> tuple[bool, int]:
        """Return a key that the rows of one table share, and no other block."""
        is_row = blocks[index].kind == "row"
        return is_row, blocks[index].group if is_row else index

    for (is_table, _key), indexes in groupby(range(first, len(blocks)), table_of):
        run = {index: blocks[index] for index in indexes}
        index, block = next(iter(run.items()))
        before = blocks[index - 1] if index > first else None
        parting = _between(before, block, width) if before else []
        if block.callout and not (before and (before.callout, before.group) == (block.callout, block.group)):
            labels = _wrapped(
                [Piece(block.callout.upper(), "callout")], width - _width(_margin(block, width))
            )
            parting += [[*_margin(block, width), *label] for label, _ in labels]
        yield from (Row(pieces, index, block.line) for pieces in parting)
        if is_table:
            yield from _table_rows(run, by_block, width)
        else:
            yield from _prose_rows(index, block, by_block[index], min(width, _LONGEST_LINE))
