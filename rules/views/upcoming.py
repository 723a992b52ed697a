"""What falls due next in the whole campaign. It is for the GM alone."""

from rules.engine.analysis import SceneAnalysis
from rules.mechanics import RULEBOOK
from rules.mechanics.timers.following import gathered
from rules.mechanics.timers.waiting import describe
from rules.model.messages import Message
from rules.model.scene import Scene
from rules.model.state import Campaign


def upcoming(campaign: Campaign) -> list[tuple[int, Message]]:
    """Return the number of each of the campaign's timers, and how long is left and what it does in words.

    The soonest comes first.
    """
    analysis = gathered(SceneAnalysis(Scene(campaign), RULEBOOK))
    timers = sorted(analysis.scene.campaign.timers, key=lambda timer: timer.seconds or 0)
    return [(timer.number, describe(analysis, timer)) for timer in timers]
