"""The section that is being read: its rows, how far it is scrolled, and which of its stops is picked."""

from bisect import bisect_left
from collections.abc import Callable
from concurrent.futures import Future, wait
from threading import Lock, Thread

from msgspec import Struct

from campaigns.notebook.blocks import blocks_of
from campaigns.notebook.offers.offer import NotesOffer, TableRow
from campaigns.notebook.offers.surroundings import Surroundings
from campaigns.notebook.offers.used import is_used
from campaigns.notebook.text import Block, Section
from rules.model.records import replace
from rules.model.state import Campaign
from tui.drawing.notes import stops_in
from tui.drawing.notes_layout import Row, Stop, rows_of

_LETTERS_AT_ONCE = 4000  # a longer section is laid out between keys
SLICE_S = 0.005
_LETTERS_MEANWHILE = 1500
_MOST_NUMBERED = 9
_ONE_AT_A_TIME = Lock()


class Layout(Struct, frozen=True):
    """A section as it is shown at one width."""

    blocks: list[Block] = []
    offers: list[NotesOffer] = []
    stops: list[Stop] = []
    rows: list[Row] = []
    row_of: dict[int, int] = {}  # the row on which each stop begins, in the order of the screen
    in_scene: frozenset[str] = frozenset()  # the keys of offers whose people the section's scene has


class Bookmark(Struct, frozen=True):
    """A place in a section, which can be found again after an edit or at another width."""

    lines_down: int = 0  # from the heading
    text: str = ""  # of the block at the top of the screen
    rows_down: int = 0  # from that block's first row
    picked: tuple[int, str] | None = None  # the index and the words of the picked stop


def _laid_out(section: Section, blocks: list[Block], surroundings: Surroundings | None, width: int) -> Layout:
    """Return a section's layout. `blocks` are its blocks, if they are known already."""
    blocks = blocks or blocks_of(section)
    offers, in_scene = [], frozenset[str]()
    if surroundings:
        # The first frame goes without these.
        from campaigns.notebook.in_scene import already_in, arrivals_in, scene_holding
        from campaigns.notebook.offers.finding import offers_in

        offers = offers_in(section, blocks, surroundings)
        if scene := scene_holding(section, surroundings):
            arrivals = arrivals_in(section, blocks, offers, surroundings)
            in_scene = already_in(scene, surroundings.campaign, arrivals)
    stops = stops_in(blocks, offers)
    rows = list(rows_of(blocks, stops, width))
    row_of: dict[int, int] = {}
    for y, row in enumerate(rows):
        for piece in row.pieces:
            for index in piece.stops:
                row_of.setdefault(index, y)
    return Layout(blocks, offers, stops, rows, row_of, in_scene)


class OpenSection:
    """One section in the reader. A long one is laid out by a thread, as its parser cannot be paused."""

    def __init__(self, section: Section, bookmark: Bookmark | None = None) -> None:
        self.section = section
        self.layout = Layout()
        self.opening = Layout()  # of a long section, to be shown until its layout comes
        self.top = 0
        self.picked: int | None = None  # the index of a stop
        self.rolled = range(0)  # the lines of the file that a roll on a table came to
        self.height = 1
        self._first_place = bookmark or Bookmark()
        self._made_for: tuple[Surroundings | None, int] | None = None
        self._coming: Future[Layout] | None = None

    @property
    def is_ready(self) -> bool:
        """Whether the layout is up to date."""
        return self._coming is None

    @property
    def is_long(self) -> bool:
        """Whether it takes too long to be laid out before the next key."""
        return len(self.section.source) > _LETTERS_AT_ONCE

    def is_used(self, campaign: Campaign, offer: NotesOffer) -> bool:
        """Return whether an offer has been carried out, or the section's scene has its people anyway."""
        return is_used(campaign, offer) or offer.key in self.layout.in_scene

    def fit(self, surroundings: Surroundings | None, width: int, height: int) -> None:
        """Lay the section out again if the width or the campaign has changed, and keep the place.

        With no `surroundings`, a short section goes without its offers, and a long one has only its opening.
        """
        self.height = height
        if self._made_for and self._made_for[0] is surroundings and self._made_for[1] == width:
            return
        self._made_for, blocks = (surroundings, width), self.layout.blocks
        if not self.is_long:
            self._take_up(_laid_out(self.section, blocks, surroundings, width))
            return
        if not self.layout.rows:
            opening = replace(self.section, source=self.section.source[:_LETTERS_MEANWHILE])
            self.opening = _laid_out(opening, [], None, width)
        if surroundings:
            self._begin(lambda: _laid_out(self.section, blocks, surroundings, width))

    def _begin(self, lay_out: Callable[[], Layout]) -> None:
        """Start a thread that makes the layout, unless it is no longer wanted when its turn comes."""
        self.give_up()
        coming: Future[Layout] = Future()

        def run() -> None:
            """Hand the layout to the screen, or else the error that stopped it."""
            with _ONE_AT_A_TIME:
                if coming.set_running_or_notify_cancel():
                    try:
                        coming.set_result(lay_out())
                    except Exception as error:
                        coming.set_exception(error)

        self._coming = coming
        Thread(target=run, daemon=True).start()

    def give_up(self) -> None:
        """Call off a layout that has not been started yet."""
        if self._coming:
            self._coming.cancel()

    def work(self) -> bool:
        """Wait briefly for the layout that is being made, and return whether it has come."""
        if not self._coming or not wait([self._coming], SLICE_S).done:
            return False
        coming, self._coming = self._coming, None
        self._take_up(coming.result())
        return True

    def _take_up(self, layout: Layout) -> None:
        """Show a new layout at the place that the old one had."""
        place, self.layout = self.bookmark, layout
        self.picked = None
        if place.picked and place.picked[0] in layout.row_of:
            index, words = place.picked
            self.picked = index if self._words_of(index) == words else None
        if not (layout.rows and (place.lines_down or place.rows_down)):
            return
        line = self.section.line + place.lines_down
        alike = [index for index, block in enumerate(layout.blocks) if block.text == place.text]
        nearest = min(
            alike or range(len(layout.blocks)), key=lambda index: abs(layout.blocks[index].line - line)
        )
        self.top = min(self._first_row_of(nearest) + place.rows_down, len(layout.rows) - 1)

    def _first_row_of(self, block: int) -> int:
        """Return the row on which a block begins."""
        return bisect_left(self.layout.rows, block, key=lambda row: row.block)

    def _words_of(self, index: int) -> str:
        """Return the words that a stop covers."""
        stop = self.layout.stops[index]
        return self.layout.blocks[stop.block].text[stop.start : stop.end]

    @property
    def bookmark(self) -> Bookmark:
        """The place that is being read."""
        if not self.layout.rows:
            return self._first_place
        index = self.layout.rows[self.top].block
        block = self.layout.blocks[index]
        picked = None if self.picked is None else (self.picked, self._words_of(self.picked))
        if not self.top:
            return Bookmark(picked=picked)
        return Bookmark(
            block.line - self.section.line, block.text, self.top - self._first_row_of(index), picked
        )

    @property
    def shown(self) -> range:
        """The rows that are in sight."""
        return range(self.top, min(len(self.layout.rows), self.top + self.height))

    @property
    def stop(self) -> Stop | None:
        """The stop that is picked, if any."""
        return None if self.picked is None else self.layout.stops[self.picked]

    @property
    def line(self) -> int:
        """The line of the file that is being read: that of the picked stop, or of the top row."""
        if stop := self.stop:
            return self.layout.blocks[stop.block].line_at(stop.start)
        return self.layout.rows[self.top].line if self.layout.rows else self.section.line

    def numbered(self) -> list[int]:
        """Return the indexes of the offers in sight that have a number, in its order."""
        badges = (
            piece.stops[0] for y in self.shown for piece in self.layout.rows[y].pieces if piece.is_badge
        )
        return list(dict.fromkeys(badges))[:_MOST_NUMBERED]

    def tables_in_sight(self) -> list[NotesOffer]:
        """Return the tables and lists of which some part is in sight."""
        if not (shown := self.shown):
            return []
        first, last = self.layout.rows[shown[0]].block, self.layout.rows[shown[-1]].block
        return [
            offer
            for offer in self.layout.offers
            if offer.rows and offer.block <= last and offer.rows[-1].block >= first
        ]

    def scroll(self, rows: int) -> bool:
        """Scroll down, or up if `rows` is negative, and return whether it could. Enter never acts unseen."""
        before, last = self.top, max(self.top, len(self.layout.rows) - self.height)
        self.top = max(0, min(self.top + rows, last))
        if self.picked is not None and self.layout.row_of[self.picked] not in self.shown:
            self.picked = None
        return self.top != before

    def _bring_into_sight(self, row: int) -> None:
        """Scroll a row to the upper part of the screen, unless it is in sight."""
        if row not in self.shown:
            self.top = max(0, min(row - self.height // 3, len(self.layout.rows) - self.height))

    def pick(self, index: int) -> None:
        """Pick a stop, and bring it into sight."""
        self.picked = index
        self._bring_into_sight(self.layout.row_of[index])

    def pick_next(self, direction: int) -> bool:
        """Pick the stop after or before this one, or the nearest in sight. Return whether there was one."""
        row_of = self.layout.row_of
        order = list(row_of)[::direction]
        if self.picked is not None:
            ahead = order[order.index(self.picked) + 1 :]
        elif direction > 0:
            ahead = [index for index in order if row_of[index] >= self.top]
        else:
            ahead = [index for index in order if row_of[index] < self.shown.stop]
        if ahead:
            self.pick(ahead[0])
        return bool(ahead)

    def come_to(self, table: NotesOffer, result: TableRow) -> None:
        """Mark the row that a roll on a table came to, and pick its first stop if it has one."""
        block = self.layout.blocks[result.block]
        start, end = result.start, min(result.end, len(block.text))
        self.rolled, self.picked = range(block.line_at(start), block.line_at(max(start, end - 1)) + 1), None
        self._bring_into_sight(self._first_row_of(result.block + 1) - 1)
        for index in self.layout.row_of:
            stop = self.layout.stops[index]
            is_the_table = stop.offer and stop.offer.rows == table.rows
            if stop.block == result.block and start <= stop.start < end and not is_the_table:
                self.pick(index)
                return
