"""The server, in a thread of its own so that no client ever holds up a key."""

import asyncio
import logging
import socket
from collections import Counter
from collections.abc import Callable
from threading import Thread
from typing import Any

import uvicorn
from uvicorn.protocols.http.h11_impl import H11Protocol

from tui.web.connections import MOST_WAITING, Connections
from tui.web.site import Site
from tui.web.snapshot import Answer, Snapshot

_MOST_HEADER_BYTES = 16_384
_HEADERS = [
    ("cache-control", "no-store"),
    ("connection", "close"),
    ("referrer-policy", "no-referrer"),
    ("x-content-type-options", "nosniff"),
]


def _counting_protocol(connections: Connections) -> type[asyncio.Protocol]:
    """Return an HTTP protocol for uvicorn that reports each connection to `connections`.

    Uvicorn has no deadline for a request, and its own limit turns away the newcomer.
    """

    class Counted(H11Protocol):
        """Uvicorn's HTTP/1.1 protocol, which also reports when a connection opens and ends."""

        def connection_made(self, transport: Any) -> None:
            """Accept a connection, and put it under the limits."""
            super().connection_made(transport)
            host, port, *_ = transport.get_extra_info("peername") or ("", id(self))  # it may be gone already
            self._peer = host, port
            connections.opened(self._peer, transport)

        def connection_lost(self, exc: Exception | None) -> None:
            """Forget a connection that has ended."""
            super().connection_lost(exc)
            connections.cut(self._peer)

    return Counted


class Server:
    """The web server, which runs in its own thread from the moment that it is made.

    Its public methods are for the live screen's thread. `answered` is called in the server's.
    """

    def __init__(
        self, listener: socket.socket, snapshot: Snapshot, answered: Callable[[Answer], None], language: str
    ) -> None:
        for name in ("uvicorn", "asyncio"):  # what a client does wrong must never be printed on the board
            logging.getLogger(name).addHandler(logging.NullHandler())
        self.host, self.port = listener.getsockname()[:2]
        self._listener = listener
        self._connections = Connections()
        self._site = Site(snapshot, answered, self._connections, language)
        config = uvicorn.Config(
            self._site.app,
            http=_counting_protocol(self._connections),
            ws="none",
            lifespan="off",
            log_config=None,
            access_log=False,
            proxy_headers=False,
            server_header=False,
            date_header=False,
            headers=_HEADERS,
            backlog=MOST_WAITING // 2,  # as many are accepted at once, and none of them is to be cut unread
            h11_max_incomplete_event_size=_MOST_HEADER_BYTES,
        )
        self._server = uvicorn.Server(config)
        self._loop = asyncio.new_event_loop()
        self._thread = Thread(target=self._serve, daemon=True)
        self._thread.start()

    def _serve(self) -> None:
        """Run the server's event loop until it is stopped. This is the body of its thread."""
        with asyncio.Runner(loop_factory=lambda: self._loop) as runner:
            runner.run(self._server.serve([self._listener]))

    @property
    def pages_by_code(self) -> Counter[str]:
        """How many pages are open at each seat, by its code."""
        return self._connections.pages_by_code

    def publish(self, snapshot: Snapshot) -> None:
        """Hand a new snapshot to the server's thread, which updates the open pages."""
        self._loop.call_soon_threadsafe(self._site.publish, snapshot)

    def stop(self) -> None:
        """Stop serving, wait for the thread to end, and free the port."""
        self._loop.call_soon_threadsafe(self._shut)
        self._thread.join()
        self._listener.close()

    def _shut(self) -> None:
        """Tell uvicorn to exit, and cut every connection. It runs in the server's thread."""
        self._server.should_exit = self._server.force_exit = True
        self._connections.cut_all()
