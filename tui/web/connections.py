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
    """Each is for one request, and is cut if that takes long, unless it is a page that follows the game."""

    def __init__(self) -> None:
        self._waiting: dict[Peer, tuple[asyncio.Transport, asyncio.TimerHandle]] = {}
        self._pages: dict[Peer, tuple[asyncio.Transport, str]] = {}
        self._asking: dict[str, asyncio.TimerHandle] = {}  # by code, those whose pages have no stream
        self._opened = 0
        self.pages_by_code: Counter[str] = Counter()  # replaced and never changed, as the screen reads it

    def opened(self, peer: Peer, transport: asyncio.Transport) -> None:
        self._waiting[peer] = transport, asyncio.get_running_loop().call_later(LONGEST_WAIT_S, self.cut, peer)
        if len(self._waiting) > MOST_WAITING:
            self.cut(next(iter(self._waiting)))
        self._opened += 1
        if self._opened % _BETWEEN_COLLECTIONS == 0:
            gc.collect()  # each leaves cycles behind, and this program otherwise seldom collects

    def follows(self, peer: Peer, code: str) -> None:
        if peer not in self._waiting:
            return
        transport, deadline = self._waiting.pop(peer)
        deadline.cancel()
        self._pages[peer] = transport, code
        self._count()
        if len(self._pages) > MOST_PAGES:
            busiest = self.pages_by_code.most_common(1)[0][0]
            self.cut(next(each for each, (_, its) in self._pages.items() if its == busiest))

    def asked(self, code: str) -> None:
        """A page that asks again and again counts as open for a while after each time."""
        if earlier := self._asking.get(code):
            earlier.cancel()
        self._asking[code] = asyncio.get_running_loop().call_later(_ASKS_WITHIN_S, self._stopped_asking, code)
        self._count()

    def _stopped_asking(self, code: str) -> None:
        del self._asking[code]
        self._count()

    def cut(self, peer: Peer) -> None:
        if peer in self._waiting:
            transport, deadline = self._waiting.pop(peer)
            deadline.cancel()
            transport.abort()
        elif peer in self._pages:
            self._pages.pop(peer)[0].abort()
            self._count()

    def cut_all(self) -> None:
        for peer in [*self._waiting, *self._pages]:
            self.cut(peer)

    def _count(self) -> None:
        self.pages_by_code = Counter(code for _, code in self._pages.values()) | Counter(self._asking.keys())
