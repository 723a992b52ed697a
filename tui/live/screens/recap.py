"""The last session in brief, as the GM or as the players may read it."""

from collections.abc import Iterator

from campaigns.recap import Recap, read_recap, save_beside
from rules.model.events import Tone
from rules.model.messages import Refusal
from tui.drawing.lines import paragraph, toned
from tui.drawing.sheet import Item
from tui.live.core.controller import Controller
from tui.live.core.display import Display
from tui.live.core.page import Page
from tui.live.core.stack import Stack
from tui.plain.recap import brief_markdown
from tui.words.catalogue import _
from tui.words.phrases import say, tr
from tui.words.recap import brief_sections, heading_of

_MOST_STEPS = 2000  # far more than an evening, and still read before a key is missed
_SWITCH, _SAVE, _COPY = "tab", "s", "c"


class RecapPage(Page):
    def __init__(self, stack: Stack, controller: Controller) -> None:
        super().__init__(stack, "", self._lines, version=lambda: (controller.game.version, self._for_players))
        self._controller = controller
        self._for_players = False
        self._said: tuple[str, Tone] | None = None

    def _recap(self) -> Recap:
        path = self._controller.game.path
        return read_recap(path, for_players=self._for_players, last=True, most_steps=_MOST_STEPS)

    def _lines(self, width: int) -> Iterator[Item]:
        self.title = _("Recap, for the players") if self._for_players else _("Recap, with the secrets")
        try:
            recap = self._recap()
        except Refusal as refusal:
            yield from map(Item, toned(say(refusal.message), Tone.BAD, width))
            return
        yield from map(Item, paragraph(heading_of(recap), "bold", width, ("", "")))
        for heading, paragraphs in brief_sections(recap):
            yield from (Item([]), Item([(heading, "title")]))
            yield from (
                Item(line) for each in paragraphs for line in paragraph(each, "", width, (" • ", "dim"))
            )
        if not recap.session:
            hint = tr(
                "`session` marks the start of a night. Without one, this is the last {count:steps}.",
                count=_MOST_STEPS,
            )
            yield from map(Item, ([], *paragraph(hint, "dim", width, ("", ""))))

    def press(self, key: str) -> None:
        self._said = None
        if self.is_typing or key not in (_SWITCH, _SAVE, _COPY):
            super().press(key)
        elif key == _SWITCH:
            self._for_players = not self._for_players
        else:
            try:
                self._said = (
                    self._send(is_to_copy=key == _COPY),
                    Tone.GOOD if self._for_players else Tone.NOTICE,
                )
            except Refusal as refusal:
                self._said = say(refusal.message), Tone.BAD

    def _send(self, *, is_to_copy: bool) -> str:
        text = "\n".join(brief_markdown(self._recap())) + "\n"
        if is_to_copy:
            self.stack.copy(text)
            done = _("Copied, if your terminal lets programs copy.")
        else:
            file = save_beside(self._controller.game.path, text, for_players=self._for_players)
            done = tr("Saved as {file}.", file=file)
        return done if self._for_players else f"{done} {_('It has your secrets in it.')}"

    def show(self, display: Display) -> None:
        super().show(display)
        if said := self._said:
            display.panel = lambda width, height: toned(*said, width)
        if not self.is_typing:
            other = _("with the secrets") if self._for_players else _("for the players")
            display.keys[:0] = [("Tab", other), (_SAVE, _("save to a file")), (_COPY, _("copy"))]
