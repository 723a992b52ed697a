"""The last session in brief, as the GM or as the players may read it."""

import os
from collections.abc import Callable, Iterator
from functools import partial

from campaigns.recap import Recap, last_recap_of, save_beside
from rules.model.events import Tone
from rules.model.messages import Refusal
from tui.drawing.lines import paragraph, toned
from tui.drawing.sheet import SheetLine
from tui.live.core.controller import Controller
from tui.live.core.display import Display
from tui.live.core.page import Page
from tui.live.core.stack import KeyTable, Stack
from tui.plain.recap import brief_markdown
from tui.words.catalogue import _
from tui.words.phrases import say, tr
from tui.words.recap import brief_sections, heading_of

_MOST_STEPS = 2000  # far more than an evening, and still read before a key is missed
_SWITCH, _SAVE, _COPY = "tab", "s", "c"


class RecapPage(Page):
    """The page of the brief recap, which can be switched to the players' version, saved or copied."""

    def __init__(self, stack: Stack, controller: Controller, number: int | None = None) -> None:
        super().__init__(stack, "", self._lines, version=lambda: (controller.game.version, self._for_players))
        self._controller = controller
        self._number = number  # of the session, if it is not simply the last
        self._for_players = False
        self._said: tuple[str, Tone] | None = None

    def _recap(self) -> Recap:
        """Read the session's recap from the history, for the GM or for the players."""
        return last_recap_of(
            self._controller.game, for_players=self._for_players, most_steps=_MOST_STEPS, number=self._number
        )

    def _lines(self, width: int) -> Iterator[SheetLine]:
        """Yield the recap's items, and set the title to say whom it is for."""
        self.title = _("Recap, for the players") if self._for_players else _("Recap, with the secrets")
        try:
            recap = self._recap()
        except Refusal as refusal:
            yield from map(SheetLine, toned(say(refusal.message), Tone.BAD, width))
            return
        yield from map(SheetLine, paragraph(heading_of(recap), "bold", width, ("", "")))
        if not self._for_players:
            warning = _("This is the GM's recap, with the secrets. Tab shows the players'.")
            yield from map(SheetLine, paragraph(warning, "dim", width, ("", "")))
        for heading, paragraphs in brief_sections(recap):
            yield from (SheetLine([]), SheetLine([(heading, "title")]))
            for text in paragraphs:
                yield from map(SheetLine, paragraph(text, "", width, (" • ", "dim")))
        if self._for_players:  # the hints are about commands, which only the GM types
            return
        if recap.hint:
            yield from map(SheetLine, ([], *paragraph(say(recap.hint), "dim", width, ("", ""))))
        if not recap.session:
            hint = tr(
                "`session` marks the start of a night. Without one, this is the last {count:steps}.",
                count=_MOST_STEPS,
            )
            yield from map(SheetLine, ([], *paragraph(hint, "dim", width, ("", ""))))

    def press(self, key: str) -> None:
        """Clear the last notice, and then handle the key."""
        self._said = None
        super().press(key)

    def extra_keys(self) -> KeyTable:
        """Return the keys that switch the recap's reader, save it and copy it, or none during a search."""
        if self.is_typing:
            return {}
        return {
            _SWITCH: self._switch_reader,
            _SAVE: partial(self._export, self._save),
            _COPY: partial(self._export, self._copy),
        }

    def _switch_reader(self) -> None:
        """Switch between the GM's recap and the players'."""
        self._for_players = not self._for_players

    def _export(self, send: Callable[[str], str]) -> None:
        """Hand the recap as Markdown to `send`, and tell the GM how it went."""
        try:
            done = send("\n".join(brief_markdown(self._recap())) + "\n")
        except Refusal as refusal:
            self._said = say(refusal.message), Tone.BAD
            return
        if self._for_players:
            self._said = done, Tone.GOOD
        else:
            self._said = f"{done} {_('It has your secrets in it.')}", Tone.NOTICE

    def _copy(self, text: str) -> str:
        """Copy the text to the clipboard, and return what to tell the GM."""
        self.stack.copy(text)
        if os.environ.get("TMUX"):
            return _(
                "Under tmux this copies only after `tmux set -g set-clipboard on`. s saves it to a file."
            )
        return _("Copied, if your terminal lets programs copy.")

    def _save(self, text: str) -> str:
        """Save the text in a file beside the campaign, and return what to tell the GM."""
        file = save_beside(self._controller.game.path, text, for_players=self._for_players)
        return tr("Saved as {file}.", file=file)

    def show(self, display: Display) -> None:
        """Show the recap with any notice, and hints for switching, saving and copying it."""
        super().show(display)
        if said := self._said:
            display.panel = lambda width, height: toned(*said, width)
        if not self.is_typing:
            other = _("with the secrets") if self._for_players else _("for the players")
            display.keys[:0] = [("Tab", other), (_SAVE, _("save to a file")), (_COPY, _("copy"))]
