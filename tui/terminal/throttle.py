"""Keeps a slow link from falling behind the game.

SSH buffers whatever it is given, so a full pipe cannot be felt. Instead, frames are held back while
much is unaccounted for. Bytes count as delivered at a slow link's rate, or as soon as the terminal
answers a query sent after them, so a fast link is never held up.
"""

from collections import deque

QUERY = "\x1b[6n"
_SLOW_BYTES_PER_S = 7000
_ALLOWANCE = 1500


class Throttle:
    def __init__(self) -> None:
        self._sent = 0
        self._delivered = 0.0
        self._since = 0.0
        self._asked_at: deque[int] = deque(maxlen=64)

    def wait(self, now: float) -> float:
        """Seconds until the next frame may go."""
        self._delivered = min(self._sent, self._delivered + (now - self._since) * _SLOW_BYTES_PER_S)
        self._since = now
        return max(0.0, (self._sent - self._delivered - _ALLOWANCE) / _SLOW_BYTES_PER_S)

    def sent(self, count: int) -> None:
        self._sent += count

    def should_ask(self) -> bool:
        """Once for each frame that another is waiting behind."""
        if self._asked_at and self._asked_at[-1] == self._sent:
            return False
        self._asked_at.append(self._sent)
        return True

    def answered(self) -> None:
        if self._asked_at:
            self._delivered = max(self._delivered, self._asked_at.popleft())
