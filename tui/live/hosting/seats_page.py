"""The seats: who may connect, and each player's link."""

from collections.abc import Callable
from itertools import zip_longest

from campaigns.seats import TABLE, SeatFile
from rules.model.events import Tone
from rules.model.messages import N_, Refusal
from rules.views.seat import players_of
from tui.drawing.lines import (
    Frame,
    Line,
    Listing,
    cells,
    pad,
    paragraph,
    pointer,
    rule,
    to_width,
    toned,
    width_of,
    window,
    wrap,
)
from tui.drawing.qr import qr_lines
from tui.live.core.chooser import Chooser, ChooserEntry
from tui.live.core.controller import Controller
from tui.live.core.display import Display
from tui.live.core.stack import KeyTable, Mode, Stack, cancel_keys, list_steps, move_keys
from tui.live.hosting.host import Hosting
from tui.live.hosting.server_switch import Serving
from tui.web import addresses
from tui.words.catalogue import _
from tui.words.phrases import say, tr

_REACHES = {
    "w": (
        addresses.EVERY_NETWORK,
        N_("the local network"),
        N_("for phones on this Wi-Fi; it is not encrypted"),
    ),
    "m": (addresses.THIS_MACHINE, N_("this machine only"), N_("for a second screen, or a tunnel")),
}
_LEAST_LIST_WIDTH, _LONGEST_NAME = 24, 18
_ROWS_AROUND = 4  # the header, the title, the link and the keys


def open_seats(stack: Stack, controller: Controller, serving: Serving) -> None:
    """Open the page of seats, and first ask who may connect if the server is not running.

    Nothing listens until the GM has chosen, so no choice is made by Enter alone.
    """

    def serve(place: int) -> None:
        """Start the server for the chosen reach, near its last port, and open the page of seats."""
        game, host = controller.game, list(_REACHES.values())[place][0]
        try:
            port = SeatFile(game.path).seat(game.id, players_of(game.campaign)).port or addresses.USUAL_PORT
            serving.start(addresses.listen_near(host, port))
        except Refusal as refusal:
            controller.tell(refusal.message, Tone.BAD)
        else:
            open_seats(stack, controller, serving)

    if serving.hosting:
        stack.push(SeatsPage(stack, controller, serving.hosting, serving.stop))
    else:
        entries = [ChooserEntry(_(name), letter, _(use)) for letter, (_host, name, use) in _REACHES.items()]
        stack.push(Chooser(stack, _("Who may open the players' page?"), entries, serve, row=None))


class SeatsPage(Mode):
    """The list of seats, with the link and the QR code of the one under the cursor.

    It shows one link at a time, as the screen is turned to one player after another.
    """

    def __init__(
        self, stack: Stack, controller: Controller, hosting: Hosting, stop: Callable[[], None]
    ) -> None:
        super().__init__(stack)
        self._controller = controller
        self._hosting = hosting
        self._stop = stop
        self._hosts = addresses.hosts_of(hosting.server.host)
        self._seat = next(iter(self._names()))
        self._is_revoking = False
        self._told = ""

    def _names(self) -> dict[str, str]:
        """Return the name of each seat that has a link, with the table's last."""
        players, codes = players_of(self._controller.game.campaign), self._hosting.seats.codes
        return {seat: player.name for seat, player in players.items() if seat in codes} | {
            TABLE: _("The table")
        }

    def key_table(self) -> KeyTable:
        """Return the keys that manage the seats: only Enter while revoking, and none if the seat has gone."""
        seats = self._names()
        if self._seat not in seats:
            return {}
        if self._is_revoking:
            return {"enter": self._revoke}
        return {
            **cancel_keys(self.close),
            **move_keys(self._move, list_steps(page=len(seats)) | {"tab": 1, "shift+tab": -1}),
            "q": self.close,
            "r": self._ask_to_revoke,
            "a": self._next_address,
            "S": self._stop_serving,
        }

    def before_key(self) -> None:
        """Call off a pending revocation, and clear the last notice."""
        self._is_revoking, self._told = False, ""

    def press_other(self, key: str) -> None:
        """Go to the table's seat if the player under the cursor has gone meanwhile."""
        if self._seat not in self._names():
            self._seat = TABLE

    def _move(self, rows: int) -> None:
        """Move to another seat. A move of one row goes round the ends of the list."""
        seats = list(self._names())
        row = seats.index(self._seat) + rows
        self._seat = seats[row % len(seats) if abs(rows) == 1 else max(0, min(row, len(seats) - 1))]

    def _ask_to_revoke(self) -> None:
        """Ask the GM to confirm that this seat's link is to be replaced."""
        self._is_revoking = True

    def _next_address(self) -> None:
        """Show the links with the next of this machine's addresses."""
        self._hosts = [*self._hosts[1:], self._hosts[0]]

    def _stop_serving(self) -> None:
        """Close this page, and stop the server."""
        self.close()
        self._stop()

    def _revoke(self) -> None:
        """Replace the link of the seat under the cursor, and say how it went."""
        try:
            self._hosting.revoke(self._seat)
            self._told = _("The old link is dead. This is the new one.")
        except Refusal as refusal:
            self._told = say(refusal.message)

    def show(self, display: Display) -> None:
        """Show the seats as a page, with hints for managing them or for confirming a revocation."""
        display.page, display.panel = self._listing, None
        display.keys = [
            ("↑↓", _("move")),
            ("r", _("revoke")),
            *([("a", _("another address"))] if len(self._hosts) > 1 else []),
            ("S", _("stop serving")),
            ("Esc", _("back")),
        ]
        if self._is_revoking:
            display.keys = [(_("Enter"), _("revoke")), ("Esc", _("cancel"))]

    def _listing(self, width: int) -> Listing:
        """Return the page: seats and remarks on the left, the QR code on the right, and the link below."""
        codes = self._hosting.seats.codes
        link = addresses.link(self._hosts[0], self._hosting.server.port, codes.get(self._seat, codes[TABLE]))
        link_lines: Frame = [[(f" {text}", "bold")] for text in wrap(link, width - 1)]
        height = self.stack.size[1] - _ROWS_AROUND - len(link_lines) + 1
        code = [] if self.stack.settings.ascii else qr_lines(link, width - _LEAST_LIST_WIDTH, height)
        room = width - (width_of(code[0]) + 1 if code else 0)
        remarks = self._remarks(room, has_code=bool(code))
        listed = [*self._seat_lines(max(1, height - len(remarks))), *remarks]
        lines = [
            [*to_width(left, room), *right] for left, right in zip_longest(listed, code, fillvalue=[("", "")])
        ]
        lines = [*lines[:height], *link_lines]
        return Listing(len(lines), lines.__getitem__, lambda shown: rule(_("Seats"), width))

    def _seat_lines(self, most: int) -> Frame:
        """Return the lines of at most so many seats, round the cursor."""
        names = self._names()
        seats = list(names)
        cursor = seats.index(self._seat) if self._seat in names else 0
        shown = [seats[row] for row in window(cursor, len(seats), most)]
        widest = min(_LONGEST_NAME, max(map(cells, names.values())))
        return [self._seat_line(seat, pad(names[seat], widest)) for seat in shown]

    def _seat_line(self, seat: str, name: str) -> Line:
        """Return a seat's line: its name, and whether a page is connected."""
        here, pages = seat == self._seat, self._hosting.pages_at(seat)
        state = (
            (f"● {_('connected')}{f' ×{pages}' if pages > 1 else ''}", "good")
            if pages
            else (_("not connected"), "dim")
        )
        return [pointer(here), (name, "cursor" if here else ""), ("  ", ""), state]

    def _remarks(self, width: int, *, has_code: bool) -> Frame:
        """Return the lines under the seats: a question, the last news, or what this link is good for."""
        if self._is_revoking:
            asked = tr("Enter cuts off {who}, and makes a new link.", who=self._names().get(self._seat, ""))
            return [[], *toned(asked, Tone.BAD, width - 1)]
        if self._told:
            return [[], *toned(self._told, Tone.NOTICE, width - 1)]
        remarks = [
            _("This link only watches: it is for a TV.")
            if self._seat == TABLE
            else _("Whoever has this link sees this sheet, and answers its rolls.")
        ]
        if self._hosts[0] == addresses.THIS_MACHINE:
            remarks.append(_("It opens on this machine only, or through a tunnel."))
        if not has_code:
            remarks.append(_("The QR code needs an 80×24 window and a font with blocks."))
        lines: Frame = []
        for remark in remarks:
            lines += [[], *paragraph(remark, "dim", width - 2, ("   ", ""))]
        return lines
