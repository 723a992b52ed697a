"""The one router. Every key goes, in order, to the mode on top, which may change before the next key."""

from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path
from time import monotonic

from tui.live.core.display import Display
from tui.live.core.editor import Editor
from tui.live.core.late_rolls import LateRolls
from tui.settings import Settings

CANCEL = ("escape", "ctrl+c")
_FAR = 10**9

KeyTable = dict[str, Callable[[], object]]  # what each key does


def cancel_keys(action: Callable[[], object]) -> KeyTable:
    """Return a table in which Esc and Ctrl+C call `action`."""
    return dict.fromkeys(CANCEL, action)


def move_keys(move: Callable[[int], object], steps: Mapping[str, int]) -> KeyTable:
    """Return a table in which each key of `steps` calls `move` with its number."""
    return {key: partial(move, step) for key, step in steps.items()}


def scroll_steps(page: int) -> dict[str, int]:
    """Return by how many rows the arrows, Page Up, Page Down, Home and End move in a list."""
    return {"down": 1, "up": -1, "pagedown": page, "pageup": -page, "end": _FAR, "home": -_FAR}


def list_steps(page: int) -> dict[str, int]:
    """Return by how many rows each key moves in a list where `j` and `k` move too."""
    return scroll_steps(page) | {"j": 1, "k": -1}


class Mode:
    def __init__(self, stack: "Stack") -> None:
        self.stack = stack

    def press(self, key: str) -> None:
        """Do what the mode's table says for a key: a printable character, or a name such as `ctrl+c`."""
        action = self.key_table().get(key)
        self.before_key()
        if action:
            action()
        else:
            self.press_other(key)

    def key_table(self) -> KeyTable:
        """Return what each key does in the mode as it now stands."""
        return {}

    def before_key(self) -> None:
        """Drop whatever lasts only until the next key, such as a refusal. The table has been read by now."""

    def press_other(self, key: str) -> None:
        """Take a key that is not in the table, such as a letter of some text. Most modes ignore it."""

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
