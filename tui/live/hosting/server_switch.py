"""Whether the players' pages are being served. Until they are, none of the server's libraries is loaded."""

from typing import TYPE_CHECKING

from campaigns.files import is_demo
from rules.model.events import Tone
from rules.model.messages import Message
from rules.model.terms import PLAYERS
from rules.views.step import Offer
from tui.live.core.controller import Controller
from tui.live.core.stack import Stack
from tui.words.commands import words

if TYPE_CHECKING:
    from socket import socket

    from tui.live.hosting.host import Hosting


class Serving:
    """The switch that starts and stops the players' pages. `hosting` is None while they are off."""

    def __init__(self, stack: Stack, controller: Controller) -> None:
        self._stack = stack
        self._controller = controller
        self.hosting: Hosting | None = None

    def start(self, listener: "socket") -> None:
        """Start serving the players' pages on a socket. Raises `Refusal` if the links cannot be kept."""
        from tui.live.hosting.host import Hosting

        self.hosting = Hosting(self._stack, self._controller, listener)
        self._controller.is_serving = True
        self._have_players_roll()

    def _have_players_roll(self) -> None:
        """Offer to have the players roll their own dice, if none does, or their pages would never ask.

        In a demo it is done at once.
        """
        controller, line = self._controller, f"{words('set')} {PLAYERS.en} dice=table"
        players = [character for character in controller.view.cast.values() if character.player]
        if not players or any(player.rolls_at_table for player in players):
            return
        if is_demo(controller.game.campaign):
            controller.perform(line)
            controller.tell(
                Message("The players now roll their own dice, so their pages will ask."), Tone.NOTICE
            )
        else:
            controller.offers = [Offer(line, Message("let the players roll their own dice"))]

    def stop(self) -> None:
        """Stop serving the players' pages, if they are being served."""
        if self.hosting:
            self.hosting.server.stop()
            self.hosting, self._controller.is_serving = None, False
