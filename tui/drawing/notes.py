"""The lines of a section of the GM's notes, with its offers lit, numbered and ticked."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import groupby, islice

from campaigns.notebook.offers.offer import NotesOffer
from campaigns.notebook.text import Block
from tui.drawing.lines import Frame, Line
from tui.drawing.notes_layout import Piece, Row, Stop, rows_of

TICK = "✓"
_NUMBER_CELLS = len("[1] ")
_TICK_CELLS = 2


def _links(blocks: Sequence[Block]) -> Iterator[Stop]:
    """Yield a stop for each link to another note. A web address is none."""
    for index, block in enumerate(blocks):
        start = 0
        for link, spans in groupby(block.spans, lambda span: span.link):
            end = start + sum(len(span.text) for span in spans)
            if link and end > start and "://" not in link and not link.startswith("mailto:"):
                yield Stop(index, start, end, link=link)
            start = end


def stops_in(blocks: Sequence[Block], offers: Iterable[NotesOffer]) -> list[Stop]:
    """Return a section's lit offers, each with room for a number, and its links, in the order of the text."""
    lit = [
        Stop(offer.block, offer.start, offer.end, offer, badge=_NUMBER_CELLS)
        for offer in offers
        if offer.is_lit
    ]
    return sorted([*lit, *_links(blocks)], key=lambda stop: (stop.block, stop.start))


def painted(
    row: Row,
    stops: Sequence[Stop],
    is_used: Callable[[NotesOffer], bool],
    numbers: Mapping[int, int],
    current: int | None = None,
) -> Line:
    """Return a row as a line. `numbers` and `current` name stops by their indexes."""

    def badge(index: int) -> Line:
        """Return a stop's number, if it has room for one, and its tick."""
        offer = stops[index].offer
        tick = TICK if offer and is_used(offer) else " "
        if stops[index].badge == _TICK_CELLS:
            return [(f"{tick} ", "good")]
        return [(f"[{numbers.get(index, '·')}]", "cursor" if index == current else "key"), (tick, "good")]

    def style(piece: Piece) -> str:
        """Return a piece's style. A passage keeps its own, as it is there to be read."""
        shown = piece.style
        for index in piece.stops:
            offer = stops[index].offer
            if offer and offer.kind == "passage":
                continue
            if index == current:
                return "cursor"
            if offer:
                shown = "dim" if is_used(offer) else "offer"
        return shown

    line: Line = []
    for piece in row.pieces:
        line += badge(piece.stops[0]) if piece.is_badge else [(piece.text, style(piece))]
    return line


def section_lines(
    blocks: Sequence[Block],
    offers: Iterable[NotesOffer],
    width: int,
    *,
    is_used: Callable[[NotesOffer], bool] = lambda offer: False,
    first: int = 0,
    most: int | None = None,
) -> Frame:
    """Draw a section from its block `first` on, with its offers lit and ticked but not numbered.

    Only the first `most` lines are worked out.
    """
    stops = [
        Stop(offer.block, offer.start, offer.end, offer, badge=_TICK_CELLS if is_used(offer) else 0)
        for offer in offers
        if offer.is_lit
    ]
    rows = islice(rows_of(blocks, stops, width - 2, first), most)
    return [[(" ", ""), *painted(row, stops, is_used, {})] for row in rows]
