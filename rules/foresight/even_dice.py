"""Dice for finding a mean in few tries."""

from collections import Counter
from functools import lru_cache

from rules.dice.generator import faces

_RANKS = 2**32


@lru_cache(maxsize=4096)
def _deck(sides: int, nth: int, deal: int) -> list[int]:
    """Return every face of a die once, in an order that depends on these numbers alone."""
    ranks = faces(f"{sides} {nth} {deal}", sides, _RANKS)
    return sorted(range(1, sides + 1), key=lambda face: ranks[face - 1])


class EvenDice:
    """Dice whose faces come up evenly over the tries of one thing, as cards do from a deck.

    The first d6 of each try comes from one deck, the second from another, and so on. So the dice of one try
    have no bearing on each other, while luck cancels out between tries.
    """

    def __init__(self) -> None:
        self._in_this_try: Counter[int] = Counter()  # dice, by their sides
        self._dealt: Counter[tuple[int, int]] = Counter()  # faces, by their deck

    @property
    def were_thrown(self) -> bool:
        """Whether any die has been thrown."""
        return bool(self._dealt)

    def start_the_next_try(self) -> None:
        """Go back to the first deck of each size of die."""
        self._in_this_try.clear()

    def throw(self, who: str, count: int, sides: int) -> list[int]:
        """Return the next face from each of this try's next decks, whoever they are for."""
        first, thrown = self._in_this_try[sides], []
        self._in_this_try[sides] += count
        for nth in range(first, first + count):
            deal, place = divmod(self._dealt[sides, nth], sides)
            self._dealt[sides, nth] += 1
            thrown.append(_deck(sides, nth, deal)[place])
        return thrown
