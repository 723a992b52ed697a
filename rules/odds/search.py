"""Finding the turn on which a chance gets high enough."""

from collections.abc import Callable

from rules.model.work import Work


def first_turn(reached: Callable[[int], Work[float]], level: float, horizon: int) -> Work[int | None]:
    """Return the least number up to `horizon` at which a rising chance gets to `level`, or None."""
    low, high = 0, 1
    while (yield from reached(min(high, horizon))) < level:
        if high >= horizon:
            return None
        low, high = high, high + high // 3 + 1
    high = min(high, horizon)
    while high - low > 1:
        middle = (low + high) // 2
        if (yield from reached(middle)) >= level:
            high = middle
        else:
            low = middle
    return high
