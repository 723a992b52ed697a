"""What a game has the whole party count, such as heat. It is in the stash, unless a clock has its name."""

from rules.language.references import called
from rules.language.things import same_thing
from rules.model.pack import GaugeRule
from rules.model.scene import Scene
from rules.model.state import Clock
from rules.packs.shelf import pack_of


def tally_called(scene: Scene, word: str) -> str:
    """Return the pack's name for the tally that a word spells, or nothing."""
    pack = pack_of(scene.campaign)
    return next((tally for tally in pack.tallies if pack.term(tally).matches(word)), "")


def gauge_called(scene: Scene, word: str) -> GaugeRule | None:
    """Return the rule of the gauge that a word spells, if it spells one."""
    return pack_of(scene.campaign).gauges.get(tally_called(scene, word))


def clock_for(scene: Scene, tally: str) -> Clock | None:
    """Return the clock on which the GM keeps a tally, if there is one."""
    spellings = pack_of(scene.campaign).term(tally).spellings
    return next(filter(None, (called(spelling, scene.clocks.values()) for spelling in spellings)), None)


def stashed_as(scene: Scene, tally: str, language: str) -> str:
    """Return the name that a tally has in the stash, or will have."""
    campaign, pack = scene.campaign, pack_of(scene.campaign)
    known = (*campaign.stash, *campaign.things)
    names = (same_thing(spelling, known) for spelling in pack.term(tally).spellings)
    return next(filter(None, names), pack.spoken(tally, language))


def tally_of(scene: Scene, tally: str) -> int:
    """Return what a tally stands at."""
    clock = clock_for(scene, tally)
    return clock.filled if clock else scene.campaign.stash.get(stashed_as(scene, tally, "en"), 0)


def tallies_kept(scene: Scene) -> dict[str, int]:
    """Return each of the game's tallies that is not on a clock, once the campaign has counted any."""
    campaign = scene.campaign
    unclocked = [tally for tally in pack_of(campaign).tallies if not clock_for(scene, tally)]
    is_counting = any(stashed_as(scene, tally, "en") in campaign.things for tally in unclocked)
    return {tally: tally_of(scene, tally) for tally in unclocked} if is_counting else {}
