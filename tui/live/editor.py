"""One line of text being typed."""

import re

from rules import limits
from rules.text import CONTROL
from tui.drawing.lines import Line, cells

_LAST_WORD = re.compile(r"\S*\s*$")


class Editor:
    def __init__(self, text: str = "") -> None:
        self.set(text)

    def set(self, text: str) -> None:
        self.before, self.after = text, ""

    @property
    def text(self) -> str:
        return self.before + self.after

    def insert(self, text: str) -> None:
        self.before += text[: max(0, limits.LINE_LETTERS + 1 - len(self.text))]

    def press(self, key: str) -> None:
        before, after = self.before, self.after
        match key:
            case "backspace":
                self.before = before[:-1]
            case "delete":
                self.after = after[1:]
            case "left":
                self.before, self.after = before[:-1], before[-1:] + after
            case "right":
                self.before, self.after = before + after[:1], after[1:]
            case "home" | "ctrl+a":
                self.before, self.after = "", before + after
            case "end" | "ctrl+e":
                self.set(before + after)
            case "ctrl+u":
                self.before = ""
            case "ctrl+k":
                self.after = ""
            case "ctrl+w":
                self.before = before[: -limits.NOTE_LETTERS] + _LAST_WORD.sub(
                    "", before[-limits.NOTE_LETTERS :], 1
                )
            case _ if len(key) == 1:
                self.insert(key)

    def draw(self, width: int) -> Line:
        """Scrolled, if need be, so that the cursor is in sight."""
        before, after = CONTROL.sub("?", self.before[-width:]), CONTROL.sub("?", self.after[:width])
        if cells(before) > width - 2:
            while before and cells(before) > width - 3:
                before = before[1:]
            before = f"…{before}"
        return [(before, "bold"), (after[:1] or " ", "cursor"), (after[1:], "bold")]
