"""Which abilities are being used, for the rules whose verbs ask whether one is behind them."""

from rules.engine.step import Scratch
from rules.model.results import TableResult


class InUse(Scratch):
    """The abilities whose commands are running, by user's id and name."""

    lasts = "nesting"
    abilities: tuple[tuple[str, str], ...] = ()
    total: int | None = None  # what the line says that the dice of the innermost one came to
    called: TableResult | None = None  # what the line says of its roll, until that is made
    share: tuple[int, int] = (1, 1)  # which of its darts is being played, and of how many
