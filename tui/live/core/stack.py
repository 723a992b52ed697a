"""The one router. Every key goes, in order, to the mode on top, which may change before the next key."""

from collections.abc import Callable
from pathlib import Path
from time import monotonic

from tui.live.core.display import Display
from tui.live.core.editor import Editor
from tui.live.core.late_rolls import LateRolls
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

    def show(self, display: Display) -> None:
        raise NotImplementedError

    @property
    def is_typing(self) -> bool:
        """Whether letters go into a line of text, and so must never be taken for commands."""
        return False

    def poll(self) -> bool:
        """Look for changes from outside. True if there is something new to draw."""
        return False

    def busy(self) -> bool:
        """Whether it has work to do between keys, such as odds or a search."""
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
        self.now: Callable[[], float] = monotonic
        self.late: LateRolls | None = None  # it sees each key before the modes do
        self.edit: Callable[[Editor, str], None] = lambda editor, key: None  # the app puts its own here
        self.copy: Callable[[str], None] = lambda text: None  # likewise, to the clipboard
        self.wake: Callable[[], object] = lambda: None  # likewise; any thread may call it to have a poll now

    @property
    def is_typing(self) -> bool:
        return bool(self.modes) and self.modes[-1].is_typing

    def type_into(self, editor: Editor, key: str) -> None:
        if len(key) == 1:
            editor.insert(key)
        else:
            self.edit(editor, key)

    def push(self, mode: Mode) -> None:
        self.modes.append(mode)

    def press(self, key: str) -> None:
        if self.late and self.late.takes(key):
            return
        self.late = None
        if self.modes:
            self.modes[-1].press(key)

    def paste(self, text: str) -> None:
        if self.modes:
            self.modes[-1].paste(text)

    def display(self) -> Display:
        display = Display()
        for mode in self.modes:
            mode.show(display)
        return display

    def poll(self) -> bool:
        return any([mode.poll() for mode in list(self.modes)])  # noqa: C419 - every mode must look

    def busy(self) -> bool:
        return any(mode.busy() for mode in self.modes)

    def work(self) -> bool:
        return next((mode.work() for mode in reversed(self.modes) if mode.busy()), False)
