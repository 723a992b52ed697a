"""The lines of a story that outlast their scene, which are about days, things and threads."""

from collections.abc import Iterable

from rules.mechanics.downtime.days import PASSED, PASSED_UNSEEN
from rules.mechanics.threads import CLOSED, CLOSED_SEEN, OPENED_SEEN
from rules.model.records import replace
from rules.model.state import Campaign
from rules.views.accounts import COUNTED
from rules.views.log import LogLine
from rules.views.players import players_log

# What changes the campaign, and so is told even if it happened between scenes.
LASTING = {OPENED_SEEN.code, CLOSED_SEEN.code, PASSED_UNSEEN.code, *COUNTED}
THREAD_CLOSINGS = (CLOSED, CLOSED_SEEN)


def threads_opened(log: Iterable[LogLine]) -> set[str]:
    """Return the texts of the threads that a log shows to the players for the first time."""
    return {line.event.values["text"] for line in log if line.event.kind is OPENED_SEEN}


def players_story(campaign: Campaign, whole: list[LogLine]) -> list[LogLine]:
    """Return the players' log for the brief recap, in the order of play. `whole` has the latest first.

    What a prepared scene did to their days, things and threads is told once that scene has been played.
    """
    played: set[str] = set()
    lines: list[LogLine] = []
    for line in whole:
        if line.is_play:
            played.add(line.encounter)
        is_owed = line.is_preparation and line.encounter in played and line.event.code in LASTING
        lines.append(_brought_to_light(line) if is_owed else line)
    log = list(players_log(campaign, lines, LASTING))[::-1]
    return sorted(log, key=lambda line: line.step)


def _brought_to_light(line: LogLine) -> LogLine:
    """Return a line of preparation as it would have been in open play."""
    event = replace(line.event, code=PASSED.code) if line.event.kind is PASSED_UNSEEN else line.event
    return replace(line, event=event, is_preparation=False)


def left_untold(earlier: Iterable[LogLine]) -> list[LogLine]:
    """Return what preparation did to the days, things and threads since play last stopped.

    `earlier` has the lines before a session, the latest first. Their own night's recap could not tell these.
    """
    untold: list[LogLine] = []
    for line in earlier:
        if line.is_play:
            return untold
        if line.is_preparation and line.event.code in LASTING:
            untold.append(line)
    return []  # nothing was ever played, so this was only setting up
