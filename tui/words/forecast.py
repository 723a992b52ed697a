"""A forecast's figures in words."""

from rules.foresight.forecast import Tally
from rules.foresight.outlook import Outlook
from tui.words.catalogue import _
from tui.words.phrases import tr


def caveat() -> str:
    """Return the sentence that says how the forecast assumes that everyone fights."""
    return _(
        "Each heals a fallen friend if they can, or else does what hurts most, to their target or any foe."
    )


def verdict(outlook: Outlook, tally: Tally) -> str:
    """Return the chance that no player dies, in words, or nothing if there is no such figure to give."""
    if not (outlook.has_players and outlook.can_judge):
        return ""
    return tr("No player dies: {chance}.", chance=sampled_share(tally, tally.nobody_dies))


def budget(outlook: Outlook) -> list[str]:
    """Return the sentences that set the foes' XP beside the players' budget, if they have one."""
    if not (xp := outlook.xp):
        return []
    sentences = [
        tr(
            "The foes are worth {foes} XP. The players' budget is {low} for a fight of low difficulty, "
            "{moderate} for moderate and {high} for high.",
            foes=xp.foes,
            low=xp.low,
            moderate=xp.moderate,
            high=xp.high,
        )
    ]
    if xp.without_xp:
        sentences.append(tr("No XP, so they are not counted: {who:names}.", who=xp.without_xp))
    if xp.without_level:
        sentences.append(
            tr("No level that the budget has, so they add nothing: {who:names}.", who=xp.without_level)
        )
    return sentences


def sampled(tally: Tally) -> str:
    """Return the sentence that gives how many futures were sampled, and the margin of error."""
    return tr(
        "Sampled from {count} futures: ±{margin:decimal} points, 19 times in 20.",
        count=tally.futures,
        margin=f"{100 * tally.margin:.1f}",
    )


def sampled_share(tally: Tally, count: int) -> str:
    """Return a count of futures as a whole percentage, which is as fine as a sample allows."""
    share = tally.share(count)
    if not tally.futures:
        return "…"
    return "<1%" if 0 < share < 0.01 else ">99%" if 0.99 < share < 1 else f"{share:.0%}"


def length(tally: Tally, turns: int) -> str:
    """Return a sentence on how long the fight lasts, or nothing if there is no fight."""
    if median := tally.median_turns:
        return tr("The fight lasts about {count:turns}.", count=median)
    both_stand = tally.players + tally.npcs > 1.5 * tally.futures
    return tr("The fight is likely to go on past {count:turns}.", count=turns) if both_stand else ""


def hp_lost(tally: Tally, id: str) -> str:
    """Return the hit points that a character loses on average, in words, or nothing if it is none."""
    points = round(tally.share(tally.lost.get(id, 0)))
    return tr("-{points} hp", points=points) if points else ""
