"""The last session in brief, as the GM or as the players may read it."""

from collections.abc import Iterator

from campaigns.recap import read_recap
from rules.model.events import Tone
from rules.model.messages import Refusal
from tui.drawing.lines import paragraph, toned
from tui.drawing.sheet import Item
from tui.live.controller import Controller
from tui.live.display import Display
from tui.live.page import Page
from tui.live.stack import Stack
from tui.words.catalogue import _
from tui.words.phrases import say, tr
from tui.words.recap import brief_sections, heading_of

_MOST_STEPS = 2000  # far more than an evening, and still read before a key is missed


class RecapPage(Page):
    def __init__(self, stack: Stack, controller: Controller) -> None:
        super().__init__(stack, "", self._lines, version=lambda: (controller.game.version, self._for_players))
        self._controller = controller
        self._for_players = False

    def _lines(self, width: int) -> Iterator[Item]:
        game = self._controller.game
        self.title = _("Recap, for the players") if self._for_players else _("Recap, with the secrets")
        try:
            recap = read_recap(game.path, for_players=self._for_players, last=True, most_steps=_MOST_STEPS)
        except Refusal as refusal:
            yield from map(Item, toned(say(refusal.message), Tone.BAD, width))
            return
        yield from map(Item, paragraph(heading_of(recap), "bold", width, ("", "")))
        for heading, paragraphs in brief_sections(recap):
            yield from (Item([]), Item([(heading, "title")]))
            yield from (
                Item(line) for each in paragraphs for line in paragraph(each, "", width, (" • ", "dim"))
            )
        hints = [
            tr("To send it: turnkeeper recap {file:quoted} --last --brief --players", file=str(game.path))
        ]
        if not recap.session:
            hints.append(
                tr(
                    "`session` marks the start of a night. Without one, this is the last {count:steps}.",
                    count=_MOST_STEPS,
                )
            )
        yield from (Item(line) for each in hints for line in ([], *paragraph(each, "dim", width, ("", ""))))

    def press(self, key: str) -> None:
        if key == "tab" and not self.is_typing:
            self._for_players = not self._for_players
        else:
            super().press(key)

    def show(self, display: Display) -> None:
        super().show(display)
        if not self.is_typing:
            display.keys.insert(
                0, ("Tab", _("with the secrets") if self._for_players else _("for the players"))
            )
