"""How opposed rolls are compared when some of them are percentages, in a game that mostly rolls dice."""

from collections.abc import Iterable

from rules.model.pack import Oppose, Pack, Use

_BY_SKILL = Oppose(by=("trait",), must_pass=True)
_BY_SUCCESS_ALONE = Oppose(by=(), must_pass=True)


def stands_in(pack: Pack, use: Use, kind: str) -> bool:
    """Return whether a kind of roll is the percentage, made in place of the usual roll for this use."""
    return kind == pack.uses.percentage != pack.roll_for(use)


def comparison(pack: Pack, use: Use, kinds: Iterable[str]) -> Oppose:
    """Return the rule that tells which is the best of some rolls of these kinds.

    A success beats a failure. Between percentages the higher skill then wins, but a percentage and a
    number of dice have no common measure, so they are left level.
    """
    are_percentages = [stands_in(pack, use, kind) for kind in kinds]
    if not any(are_percentages):
        return pack.oppose
    return _BY_SKILL if all(are_percentages) else _BY_SUCCESS_ALONE
