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
ARROW_AND_TAB_STEPS = {"down": 1, "tab": 1, "up": -1, "shift+tab": -1}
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
    """One layer of the screen, such as the board, a menu or the command line. The top one gets the keys."""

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
        """Take pasted text. It is never taken for keys, so a mode with no use for it ignores it."""

    def show(self, display: Display) -> None:
        """Fill in this mode's parts of the display, over what the modes beneath it have put there."""
        raise NotImplementedError

    @property
    def is_typing(self) -> bool:
        """Whether letters go into a line of text, and so must never be taken for commands."""
        return False

    def poll(self) -> bool:
        """Look for changes from outside, and return whether there is something new to draw."""
        return False

    def busy(self) -> bool:
        """Return whether the mode has work to do between keys, such as odds or a search."""
        return False

    def work(self) -> bool:
        """Do a short slice of the work between keys, and return whether there is something new to draw."""
        return False

    def close(self) -> None:
        """Take the mode off the stack, if it is there."""
        if self in self.stack.modes:
            self.stack.modes.remove(self)


class Stack:
    """The open modes, from the bottom up, and what they all need of the app."""

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.modes: list[Mode] = []
        self.size = (80, 24)
        self.played: Path | None = None
        self.to_preload: list[str] = []  # modules that the app imports when it has nothing else to do
        self.now: Callable[[], float] = monotonic
        self.late: LateRolls | None = None  # it sees each key before the modes do
        self.edit: Callable[[Editor, str], None] = lambda editor, key: None  # the app puts its own here
        self.copy: Callable[[str], None] = lambda text: None  # likewise, to the clipboard
        self.run_program: Callable[[list[str]], int] = lambda call: 0  # likewise; it gives the exit status
        self.wake: Callable[[], object] = lambda: None  # likewise; any thread may call it to have a poll now

    @property
    def is_typing(self) -> bool:
        """Whether the top mode takes letters as text."""
        return bool(self.modes) and self.modes[-1].is_typing

    def type_into(self, editor: Editor, key: str) -> None:
        """Insert a character into an editor, or have the app apply an editing key such as Backspace."""
        if len(key) == 1:
            editor.insert(key)
        else:
            self.edit(editor, key)

    def push(self, mode: Mode) -> None:
        """Open a mode on top of the others."""
        self.modes.append(mode)

    def press(self, key: str) -> None:
        """Send a key to the top mode, unless it is part of a roll that came too late."""
        if self.late and self.late.takes(key):
            return
        self.late = None
        if self.modes:
            self.modes[-1].press(key)

    def paste(self, text: str) -> None:
        """Send pasted text to the top mode."""
        if self.modes:
            self.modes[-1].paste(text)

    def display(self) -> Display:
        """Return what is to be on the screen, as the modes fill it in from the bottom up."""
        display = Display()
        for mode in self.modes:
            mode.show(display)
        return display

    def poll(self) -> bool:
        """Have every mode look for changes from outside, and return whether any has something new to draw."""
        have_news = [mode.poll() for mode in list(self.modes)]
        return any(have_news)

    def busy(self) -> bool:
        """Return whether any mode has work to do between keys."""
        return any(mode.busy() for mode in self.modes)

    def work(self) -> bool:
        """Do a slice of the topmost busy mode's work, and return whether there is something new to draw."""
        return next((mode.work() for mode in reversed(self.modes) if mode.busy()), False)
