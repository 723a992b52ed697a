"""A roll typed just as its question gave way to another, which would take it. It must land nowhere."""

from collections.abc import Callable
from math import inf

# For how long after a grid has moved on.
A_MOMENT_S, UNTIL_SEEN_S = 1.5, inf


class LateRolls:
    """Swallows the keys of rolls that are typed just after a grid has moved on, and tells the GM.

    It takes one entry after another, for as long as they keep coming. Any other key ends it.
    """

    def __init__(
        self,
        now: Callable[[], float],
        seconds: float,
        tell: Callable[[str], None],
        *,
        enter_too: bool = False,
    ) -> None:
        self._now = now
        self._until = now() + seconds
        self._tell = tell
        self._enter_too = enter_too  # as the GM may have been about to press it
        self._typed = ""

    def takes(self, key: str) -> bool:
        """Swallow a key if it is part of a late roll, and return whether it was."""
        if self._now() > self._until or not self._is_part_of_a_roll(key):
            return False
        self._until = self._now() + A_MOMENT_S
        if len(key) == 1:
            self._typed += key
        self._tell(self._typed.strip())
        if key == "enter":
            self._typed, self._enter_too = "", False
        return True

    def _is_part_of_a_roll(self, key: str) -> bool:
        """Return whether a key begins a roll, or carries on the one that is being typed."""
        if self._typed:
            return len(key) == 1 or key in ("enter", "backspace")
        return key.isdecimal() or key in ("+", "-") or (key == "enter" and self._enter_too)
