"""One line of text being typed. Keys that move or delete are carried out by the screen's input widget."""

from rules.model import limits
from rules.model.text import CONTROL


class Editor:
    """A line of text, held as the part before the cursor and the part after it."""

    def __init__(self, text: str = "") -> None:
        self.set(text)

    def set(self, text: str, cursor: int | None = None) -> None:
        """Replace the text, and put the cursor at this place or else at the end."""
        if cursor is None:
            cursor = len(text)
        self.before, self.after = text[:cursor], text[cursor:]

    @property
    def text(self) -> str:
        """The whole line."""
        return self.before + self.after

    def insert(self, text: str) -> None:
        """Insert text at the cursor, with `?` for any control character.

        One letter past the limit is let in, so that a line cut short is refused.
        """
        room = limits.LINE_LETTERS + 1 - len(self.before) - len(self.after)
        self.before += CONTROL.sub("?", text[: max(0, room)])
