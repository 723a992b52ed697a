"""The story in a log: what was tried and how it ended, who felled whom, who fell or fled, what was said."""

from collections.abc import Iterable, Iterator
from itertools import groupby

from rules.mechanics import clocks, notes
from rules.mechanics.actions import progress, starting
from rules.mechanics.breath.mechanic import SUFFOCATED
from rules.mechanics.core.cast.mechanic import REVEALED
from rules.mechanics.core.damage import wounds
from rules.mechanics.core.damage.mechanic import REVIVED
from rules.mechanics.core.statuses.lifecycle import GAINED
from rules.mechanics.downtime import days
from rules.mechanics.fights.striking import STRUCK
from rules.model.events import Event
from rules.model.messages import N_, Message
from rules.model.scene import Scene
from rules.model.state import Action
from rules.model.terms import FLED, SUFFOCATION
from rules.views.log import LogLine

Paragraph = list[Message]

_TOLD_ALONE = {each.code for each in (notes.SAID, notes.LOGGED, days.SESSION)}
_TOLD_AS_THEY_ARE = {each.code for each in (progress.WON, REVEALED, clocks.FILLED, clocks.SEEN_FILLED)}
_STARTS = {starting.STARTED.code, starting.BEGUN_BY_DAYS.code}
_ENDINGS = {each.code for each in progress.ENDINGS.values()}
_TIME = {days.PASSED.code, days.PASSED_UNSEEN.code}
_DEATHS = {wounds.DIED.code, wounds.OVERKILLED.code, SUFFOCATED.code}
_RISINGS = {wounds.RISEN.code, REVIVED.code}

_FELLED, _KILLED = N_("{by} fells {who:names}."), N_("{by} kills {who:names}.")
_FELL, _DIED = N_("Down{kind:from}: {who:names}."), N_("Dead{kind:from}: {who:names}.")
_FINISHED = N_("Finished {by}: {who:names}.")
_FLED, _ROSE = N_("Fled: {who:names}."), N_("Up again: {who:names}.")


class _Stretch:
    """What happened between two things that were said. Those who met the same fate are told together."""

    def __init__(self) -> None:
        self.deeds: Paragraph = []
        self._fates: dict[tuple[str, str, str], list[str]] = {}

    def befalls(self, template: str, who: str, *, by: str = "", kind: str = "") -> None:
        if who not in (named := self._fates.setdefault((template, by, kind), [])):
            named.append(who)

    def forget(self, template: str, *, by: str) -> None:
        self._fates.pop((template, by, ""), None)

    def paragraphs(self) -> list[Paragraph]:
        fates = [Message(it, by=by, kind=kind, who=who) for (it, by, kind), who in self._fates.items()]
        return [each for each in (self.deeds, fates) if each]


def in_brief(lines: Iterable[LogLine]) -> list[Paragraph]:
    """From one encounter's log, in the order in which it happened."""
    told: list[Paragraph] = []
    stretch, members = _Stretch(), dict[str, list[str]]()
    for _step, step in groupby(lines, lambda line: line.step):
        blow: Event | None = None  # the last that was struck in this step
        harms: dict[str, str] = {}  # the kind of damage that each has last taken in it
        for line in step:
            event, values = line.event, line.event.values
            if event.code in _TOLD_ALONE or event.code in _TIME:
                told += stretch.paragraphs()
                stretch = _Stretch()
                if event.code in _TOLD_ALONE:
                    told.append([line.message])
                if event.code in _TIME:
                    stretch.deeds.append(line.message)
            elif event.code in _STARTS:
                members[values["action"]] = values["who"]
            elif event.code == STRUCK.code:
                blow = event
            elif event.code == wounds.HURT.code:
                harms[values["who"]] = values["kind"]
            else:
                stretch.deeds += _deed(line, members)
                _note_fate(stretch, event, blow, harms)
    return told + stretch.paragraphs()


def _deed(line: LogLine, members: dict[str, list[str]]) -> Iterator[Message]:
    code, action = line.event.code, line.event.values.get("action")
    if code in _ENDINGS and action in members:
        yield Message(
            line.event.kind.template,
            action=Message("{action} ({who:names})", action=action, who=members[action]),
        )
    elif code in _ENDINGS or code in _TOLD_AS_THEY_ARE:
        yield line.message


def _note_fate(stretch: _Stretch, event: Event, blow: Event | None, harms: dict[str, str]) -> None:
    who, is_death = event.values.get("who", ""), event.code in _DEATHS
    if is_death or event.code == wounds.DOWN.code:
        if blow and blow.values["target"] == who:
            stretch.befalls(_KILLED if is_death else _FELLED, who, by=blow.values["who"])
        else:
            kind = SUFFOCATION.en if event.code == SUFFOCATED.code else harms.get(who, "")
            stretch.befalls(_DIED if is_death else _FELL, who, kind=kind)
    elif event.code == progress.FINISHED.code:
        stretch.befalls(_FINISHED, who, by=event.values["action"])
    elif event.code == progress.ENDINGS["succeeded"].code:
        stretch.forget(_FINISHED, by=event.values["action"])  # they all have
    elif event.code in _RISINGS:
        stretch.befalls(_ROSE, who)
    elif event.code == GAINED.code and event.values["condition"] in FLED.spellings:
        stretch.befalls(_FLED, who)


def progress_of(scene: Scene, action: Action) -> Message:
    who = [each.name for each in scene.members_of(action) if each.id not in action.finished]
    return Message(
        N_("{action} ({who:names}): {progress} of {need}{turns:days_left}")
        if action.daily
        else N_("{action} ({who:names}): {progress} of {need}{turns:left}"),
        action=action.name,
        who=who,
        progress=action.need - action.remaining,
        need=action.need,
        turns=action.turns,
    )


def still_open(scene: Scene, *, for_players: bool) -> list[Message]:
    """Players are not told an NPC's count, nor of anything that someone hidden has a part in."""

    def is_theirs(action: Action) -> bool:
        members = scene.members_of(action)
        among = all if action.racers else any
        return among(each.player for each in members) and not any(each.hidden for each in members)

    is_secret = for_players and scene.encounter.preparing
    actions = [each for each in scene.actions.values() if each.running and (each.daily or not is_secret)]
    dials = [each for each in clocks.dials(scene) if each.filled < each.size and not is_secret]
    return [progress_of(scene, each) for each in actions if not for_players or is_theirs(each)] + [
        Message("{action}: {progress} of {need}", action=each.name, progress=each.filled, need=each.size)
        for each in dials
        if each.visible or not for_players
    ]
