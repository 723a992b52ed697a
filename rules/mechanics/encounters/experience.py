"""The experience that an encounter's foes are worth."""

from rules.engine.step import Step
from rules.model.events import EventKind, Tone
from rules.model.messages import N_, Message
from rules.model.state import Character
from rules.model.terms import PLAYERS, SURRENDERED, XP
from rules.model.text import find
from rules.packs.conditions import has_fled

EARNED = EventKind(
    "earned",
    N_("The foes who fell, fled or surrendered are worth {total} XP: {share} for each player."),
    Tone.GOOD,
    public=True,
    also=("id",),
)


def _is_beaten(foe: Character) -> bool:
    """Whether a foe has fallen, fled or surrendered."""
    return not foe.up or has_fled(foe) or any(map(SURRENDERED.matches, foe.bearing("condition")))


def worth_in_xp(foe: Character) -> int:
    """Return the experience that a foe is worth: their typed `xp` trait, or else their stat block's."""
    typed = foe.traits.get(find(XP.en, foe.traits) or find(XP.es, foe.traits) or "")
    return typed if isinstance(typed, int) else foe.xp


def tell_of_xp(step: Step) -> None:
    """Tell the experience earned from the foes who were beaten, and offer each player their share."""
    foes = [character for character in step.cast.values() if not character.is_on_players_side]
    players = sum(character.player and not character.dead for character in step.cast.values())
    total = sum(worth_in_xp(foe) for foe in foes if _is_beaten(foe))
    if total and not step.encounter.preparing:
        step.tell(EARNED, total=total, share=total // max(1, players), id=step.encounter.id)
        if players and (share := total // players):
            who, xp = PLAYERS.spoken(step.language), XP.spoken(step.language)
            step.offer("give", who, share, xp, label=Message("give {share} XP to each player", share=share))
