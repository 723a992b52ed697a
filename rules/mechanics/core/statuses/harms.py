"""The harm that a stored hazard does each turn."""

from functools import lru_cache

from rules.dice.amounts import Amount
from rules.dice.effort import check_damage_dice
from rules.dice.notation import read_amount
from rules.engine.facts import Harm
from rules.model.scene import Scene
from rules.model.state import Character
from rules.model.status import Status
from rules.model.time import turns_left
from rules.odds.amounts import mean_damage
from rules.packs.shelf import pack_of


@lru_cache(maxsize=1024)
def dice_of(text: str) -> Amount:
    """Read a hazard's stored damage as an amount, and refuse dice that cannot be used for damage."""
    return check_damage_dice(read_amount(text))


def as_harm(scene: Scene, hazard: Status) -> Harm:
    """Return the harm that a hazard does each turn, and for how many turns."""
    lasts = hazard.lasts
    turns = turns_left(lasts, pack_of(scene.campaign).turn_seconds) if lasts.seconds else lasts.turns
    if isinstance(hazard.harm, int):
        damage, dice = hazard.harm, None
    else:
        amount = dice_of(hazard.harm)
        damage, dice = mean_damage(amount), amount if amount.dice else None
    # Two castings of one spell do not add up, and nor do a place's fire and that of someone in it.
    source = hazard.spell or (hazard.name if hazard.counts_as else "")
    return Harm(hazard.known_as, damage, turns, dice, hazard.saved, hazard.name, source)


def hazards_on(scene: Scene, character: Character) -> list[Harm]:
    """Return the harms of a character's own hazards and those of their place. A kind may come twice."""
    place = scene.places.get(character.place)
    statuses = character.statuses + place.statuses if place else character.statuses
    return [as_harm(scene, status) for status in statuses if status.kind == "hazard"]
