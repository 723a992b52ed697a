"""A forecast's figures in words."""

from rules.foresight.forecast import Tally
from tui.words.catalogue import _
from tui.words.phrases import tr


def caveat() -> str:
    return _("It knows no tactics and no healing. Each attacks their target, or else any foe.")


def sampled(tally: Tally) -> str:
    return tr(
        "Sampled from {count} futures: ±{margin:decimal} points, 19 times in 20.",
        count=tally.futures,
        margin=f"{100 * tally.margin:.1f}",
    )


def sampled_share(tally: Tally, count: int) -> str:
    """No finer than a sample allows."""
    share = tally.share(count)
    if not tally.futures:
        return "…"
    return "<1%" if 0 < share < 0.01 else ">99%" if 0.99 < share < 1 else f"{share:.0%}"
