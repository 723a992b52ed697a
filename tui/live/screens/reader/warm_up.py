"""Getting the finders of offers ready, which is too slow for the reader's first frame to wait for."""

from threading import Thread

from campaigns.notebook.offers.surroundings import Surroundings


def learn_the_names(surroundings: Surroundings) -> None:
    """Import the finders, and have them look over the library and all the notes. They remember both."""
    from campaigns.notebook.offers import finding  # noqa: F401 - it is only to be loaded
    from campaigns.notebook.offers.known_names import KnownNames

    KnownNames(surroundings.campaign, surroundings.sections)


class WarmUp:
    """A thread that gets the finders ready. Nothing else may use them, or import, until it is over."""

    def __init__(self, surroundings: Surroundings) -> None:
        self.is_over = False
        self._thread = Thread(target=learn_the_names, args=(surroundings,), daemon=True)

    def wait(self, seconds: float | None = None) -> bool:
        """Start it if need be, wait so long at most, and return whether it is over."""
        if self.is_over:
            return True
        if not self._thread.ident:
            self._thread.start()
        self._thread.join(seconds)
        self.is_over = not self._thread.is_alive()
        return self.is_over
