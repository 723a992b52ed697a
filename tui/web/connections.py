"""Limits on connections. The oldest gives way, so that nobody can keep a player out by holding some open."""

import asyncio
import gc
from collections import Counter

MOST_WAITING, MOST_PAGES = 128, 200
LONGEST_WAIT_S = 10
_ASKS_WITHIN_S = 6
_BETWEEN_COLLECTIONS = 500

Peer = tuple[str, int]


class Connections:
    """The server's open connections.

    Each is for one request, and is cut if that takes long, unless it is a page that follows the game.
    """

    def __init__(self) -> None:
        self._waiting: dict[Peer, tuple[asyncio.Transport, asyncio.TimerHandle]] = {}
        self._pages: dict[Peer, tuple[asyncio.Transport, str]] = {}
        self._asking: dict[str, asyncio.TimerHandle] = {}  # by code, those whose pages have no stream
        self._opened = 0
        self.pages_by_code: Counter[str] = Counter()  # replaced and never changed, as the screen reads it

    def opened(self, peer: Peer, transport: asyncio.Transport) -> None:
        """Note a new connection and start its deadline. If too many are waiting, cut the oldest."""
        self._waiting[peer] = transport, asyncio.get_running_loop().call_later(LONGEST_WAIT_S, self.cut, peer)
        if len(self._waiting) > MOST_WAITING:
            self.cut(next(iter(self._waiting)))
        self._opened += 1
        if self._opened % _BETWEEN_COLLECTIONS == 0:
            gc.collect()  # each leaves cycles behind, and this program otherwise seldom collects

    def follows(self, peer: Peer, code: str) -> None:
        """Keep a connection open as a page that follows the game from the seat with this code.

        If there are too many pages, the oldest of the busiest seat is cut.
        """
        if peer not in self._waiting:
            return
        transport, deadline = self._waiting.pop(peer)
        deadline.cancel()
        self._pages[peer] = transport, code
        self._count_pages()
        if len(self._pages) > MOST_PAGES:
            busiest = self.pages_by_code.most_common(1)[0][0]
            self.cut(next(page for page, (_, page_code) in self._pages.items() if page_code == busiest))

    def asked(self, code: str) -> None:
        """Count a seat as open for a while, because its page has polled for the scene."""
        if earlier := self._asking.get(code):
            earlier.cancel()
        self._asking[code] = asyncio.get_running_loop().call_later(_ASKS_WITHIN_S, self._stopped_asking, code)
        self._count_pages()

    def _stopped_asking(self, code: str) -> None:
        """Stop counting a seat whose page has not polled for a while."""
        del self._asking[code]
        self._count_pages()

    def cut(self, peer: Peer) -> None:
        """Close a connection at once, and forget it."""
        if peer in self._waiting:
            transport, deadline = self._waiting.pop(peer)
            deadline.cancel()
            transport.abort()
        elif peer in self._pages:
            self._pages.pop(peer)[0].abort()
            self._count_pages()

    def cut_all(self) -> None:
        """Close every connection at once."""
        for peer in [*self._waiting, *self._pages]:
            self.cut(peer)

    def _count_pages(self) -> None:
        """Work out `pages_by_code` again: how many pages are open at each seat."""
        self.pages_by_code = Counter(code for _, code in self._pages.values()) | Counter(self._asking.keys())
