"""The end of the log, in the room that there is for it."""

from collections.abc import Iterable, Iterator
from itertools import groupby

from msgspec import Struct

from rules.model.events import Tone
from rules.model.messages import N_, Message
from rules.views.log import PROSE, LogLine
from tui.drawing.lines import Frame, cells, clip, clip_middle, toned
from tui.words.phrases import names, say
from tui.words.rounds import is_numbered, round_number

RECENT_STEPS = 200  # how far back a screen looks for lines to show
_CROWD = 4
# The events that giving a condition tells, each with its wording for several if it needs another.
_OF_A_CONDITION = {
    "condition": "",
    "condition-carries": "",
    "lasts-until": N_("{condition} lasts until the next turn of each starts."),
    "lasts-through": N_("{condition} lasts until the next turn of each ends."),
}
_BEGINNINGS = ("started", "project-started")
_MARGIN, _SIGN = 4, 3  # for the turn's number, and the tone's


class _Crowd(Struct):
    """One line of the log that stands for the same thing happening to many."""

    tone: Tone
    outcome: Message


_LogEntry = LogLine | _Crowd


def _likeness(line: LogLine) -> object:
    """Return a key that is equal for lines that can be told as one, and unique for any other."""
    event = line.event
    if not event.kind.crowd or line.hides_numbers:
        return id(line)
    return event.code, event.values["taken"], event.values["kind"]


def _given_to_all(step: list[LogLine]) -> list[_LogEntry] | None:
    """Return one entry for each thing told of a condition, if a step only gives the same one to several."""
    if any(line.event.code not in _OF_A_CONDITION or line.hides_numbers for line in step):
        return None
    alike: dict[str, list[LogLine]] = {}
    for line in step:
        shared = {name: value for name, value in line.event.values.items() if name not in ("who", "whose")}
        alike.setdefault(f"{line.event.code} {shared}", []).append(line)
    entries: list[_LogEntry] = []
    for lines in alike.values():
        event = lines[0].event
        whose = "whose" if "whose" in event.values else "who"
        people = list(dict.fromkeys(line.event.values[whose] for line in reversed(lines)))
        if len(people) == 1:
            entries.append(lines[0])
        else:
            template = _OF_A_CONDITION[event.code] or event.kind.template
            entries.append(
                _Crowd(event.kind.tone, Message(template, **event.values | {whose: names(people)}))
            )
    return entries


def _entries(step: Iterable[LogLine]) -> Iterator[_LogEntry]:
    """Yield a step's lines, with each long run of the same thing happening to many as one entry."""
    for _key, lines in groupby(step, _likeness):
        run = list(lines)
        kind = run[0].event.kind
        if len(run) >= _CROWD:
            who = [line.event.values["who"] for line in run[::-1]]
            yield _Crowd(kind.tone, Message(kind.crowd, **run[0].event.values | {"who": who}))
        else:
            yield from run


def _entry_lines(entry: _LogEntry, width: int, *, is_latest: bool, wraps: bool) -> Frame:
    """Draw one entry without the faces of its dice. Outside the last step it is cut to one line.

    Prose is the exception, if the log `wraps`.
    """
    text = say(entry.outcome)
    if isinstance(entry, LogLine) and entry.event.code in PROSE:
        text = text if is_latest or wraps else clip(text, width - _SIGN)
    elif not is_latest:
        if isinstance(entry, LogLine) and entry.event.code in _BEGINNINGS and cells(text) > width - _SIGN:
            text = say(Message(entry.event.kind.brief, **entry.event.values))  # its middle holds the number
        text = clip_middle(text, width - _SIGN)
    return toned(text, entry.tone, width)


def _fitting(entries: list[_LogEntry], width: int, room: int, *, is_latest: bool, wraps: bool) -> Frame:
    """Draw the entries of a step that fit in `room`, in the order in which they happened.

    They are given latest first. The last step keeps its gravest entries, and any other its latest.
    """
    order = sorted(range(len(entries)), key=lambda index: -entries[index].tone if is_latest else 0)
    taken: dict[int, Frame] = {}
    for index in order:
        if room <= 0:
            break
        taken[index] = _entry_lines(entries[index], width, is_latest=is_latest, wraps=wraps)[:room]
        room -= len(taken[index])
    return [line for index in sorted(taken, reverse=True) for line in taken[index]]


def log_lines(lines: Iterable[LogLine], width: int, height: int, *, wraps: bool) -> Frame:
    """Draw the end of the log from its `lines`, which come latest first.

    The last step keeps its gravest lines, whole. Earlier steps are dimmed, and their prose is cut unless the
    log `wraps`.
    """
    steps: list[tuple[int, Frame]] = []
    for _key, group in groupby(lines, lambda line: (line.step, line.turn)):
        step = list(group)
        entries = _given_to_all(step) or list(_entries(step))
        if told := _fitting(entries, width - _MARGIN, height, is_latest=not steps, wraps=wraps):
            dimmed = [[(text, "dim") for text, _style in line] for line in told]
            steps.append((step[0].turn, dimmed if steps else told))
            height -= len(told)
        if height <= 0:
            break
    frame, last_turn = [], None
    for turn, told in reversed(steps):
        for line in told:
            number = round_number(turn) if turn != last_turn and is_numbered(turn) else ""
            frame.append([(f"{number:>{_MARGIN}}", "dim"), *line])
            last_turn = turn
    return frame
