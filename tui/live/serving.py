"""Whether the players' pages are being served. Until they are, none of the server's libraries is loaded."""

from typing import TYPE_CHECKING

from tui.live.controller import Controller
from tui.live.stack import Stack

if TYPE_CHECKING:
    from socket import socket

    from tui.live.hosting import Hosting


class Serving:
    def __init__(self, stack: Stack, controller: Controller) -> None:
        self._stack = stack
        self._controller = controller
        self.hosting: Hosting | None = None

    def start(self, listener: "socket") -> None:
        """Raises `Refusal`."""
        from tui.live.hosting import Hosting

        self.hosting = Hosting(self._stack, self._controller, listener)

    def stop(self) -> None:
        if self.hosting:
            self.hosting.server.stop()
            self.hosting = None
