"""The one router. Every key goes, in order, to the mode on top, which may change before the next key."""

from pathlib import Path

from tui.drawing.lines import Frame, fill
from tui.settings import Settings

CANCEL = ("escape", "ctrl+c")
_FAR = 10**9


def movement(key: str, page: int) -> int:
    """By how many rows a key moves in a list; 0 if it does not."""
    rows = {
        "down": 1,
        "j": 1,
        "up": -1,
        "k": -1,
        "pagedown": page,
        "pageup": -page,
        "end": _FAR,
        "home": -_FAR,
    }
    return rows.get(key, 0)


class Mode:
    def __init__(self, stack: "Stack") -> None:
        self.stack = stack

    def press(self, key: str) -> None:
        """`key` is a printable character, or a name such as `enter` or `ctrl+c`."""
        raise NotImplementedError

    def paste(self, text: str) -> None:
        """Pasted text is never taken for keys, so a mode with no use for it ignores it."""

    def draw(self, beneath: Frame, width: int, height: int) -> Frame:
        raise NotImplementedError

    def poll(self) -> bool:
        """Look for changes from outside. True if there is something new to draw."""
        return False

    def busy(self) -> bool:
        """Whether odds on screen are still being worked out."""
        return False

    def work(self) -> bool:
        """A short slice of that work. True if there is something new to draw."""
        return False

    def close(self) -> None:
        if self in self.stack.modes:
            self.stack.modes.remove(self)


class Stack:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.modes: list[Mode] = []
        self.size = (80, 24)
        self.played: Path | None = None

    def push(self, mode: Mode) -> None:
        self.modes.append(mode)

    def press(self, key: str) -> None:
        if self.modes:
            self.modes[-1].press(key)

    def paste(self, text: str) -> None:
        if self.modes:
            self.modes[-1].paste(text)

    def draw(self, width: int, height: int) -> Frame:
        self.size = (width, height)
        frame = fill([], width, height)
        for mode in self.modes:
            frame = mode.draw(frame, width, height)
        return frame[:height]

    def poll(self) -> bool:
        return any([mode.poll() for mode in list(self.modes)])  # noqa: C419 - every mode must look

    def busy(self) -> bool:
        return any(mode.busy() for mode in self.modes)

    def work(self) -> bool:
        return next((mode.work() for mode in reversed(self.modes) if mode.busy()), False)
