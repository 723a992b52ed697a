"""One line of text being typed. Keys that move or delete are carried out by the screen's input widget."""

from rules.model import limits
from rules.model.text import CONTROL


class Editor:
    def __init__(self, text: str = "") -> None:
        self.set(text)

    def set(self, text: str, cursor: int | None = None) -> None:
        self.before, self.after = text[:cursor], "" if cursor is None else text[cursor:]

    @property
    def text(self) -> str:
        return self.before + self.after

    def insert(self, text: str) -> None:
        """One letter past the limit is let in, so that a line cut short is refused."""
        room = limits.LINE_LETTERS + 1 - len(self.before) - len(self.after)
        self.before += CONTROL.sub("?", text[: max(0, room)])
