"""What a forecast can say of a fight before any future is played."""

from msgspec import Struct

from rules.foresight.assumptions import players_without_attacks
from rules.mechanics.encounters.experience import worth_in_xp
from rules.mechanics.fights.attacking import is_in_fight
from rules.model.scene import Scene
from rules.model.state import Campaign, Character
from rules.packs.sheet import implied_by_a_track, on_sheet
from rules.packs.shelf import pack_of


class Experience(Struct, frozen=True):
    """The XP of the foes who are still in a fight, and the players' budget for each difficulty."""

    foes: int
    low: int
    moderate: int
    high: int
    without_xp: list[str]  # the names of the foes who add nothing
    without_level: list[str]  # and of the players


class Outlook(Struct, frozen=True):
    """Whether any player is alive, whether their fight can be judged, and its XP if they have a budget."""

    has_players: bool
    can_judge: bool
    xp: Experience | None


def _experience(scene: Scene, players: list[Character]) -> Experience | None:
    """Return the foes' XP beside the players' budget, or None if there is no foe or no budget for them."""
    pack = pack_of(scene.campaign)
    if not (budget := pack.budget):
        return None
    rows, without_level = [], []
    for player in players:
        level = player.traits.get(on_sheet(pack, player, budget.trait) or "")
        level = implied_by_a_track(pack, player, budget.trait) if level is None else level
        if isinstance(level, int) and 1 <= level <= len(budget.levels):
            rows.append(budget.levels[level - 1])
        else:
            without_level.append(player.name)
    foes = [fighter for fighter in filter(is_in_fight, scene.cast.values()) if not fighter.is_on_players_side]
    if not (rows and foes):
        return None
    low, moderate, high = map(sum, zip(*rows, strict=True))
    without_xp = [foe.name for foe in foes if not worth_in_xp(foe)]
    return Experience(sum(map(worth_in_xp, foes)), low, moderate, high, without_xp, without_level)


def outlook_of(campaign: Campaign) -> Outlook:
    """Return the outlook for a campaign's current scene."""
    scene = Scene(campaign)
    players = [character for character in scene.cast.values() if character.player and not character.dead]
    return Outlook(bool(players), not players_without_attacks(scene), _experience(scene, players))
