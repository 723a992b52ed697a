"""The top row, the Next turn panel and the log."""

from collections.abc import Iterable, Iterator
from itertools import groupby, islice

from campaigns.log import LogLine
from rules.coming import coming
from rules.events import Tone
from rules.messages import Message
from rules.state import Campaign
from tui.drawing.lines import (
    SIGNS,
    TONES,
    Frame,
    Line,
    Span,
    cells,
    clip,
    fit,
    paragraph,
    spread,
    toned,
    width_of,
    wrap,
)
from tui.drawing.view import View
from tui.words.catalogue import _
from tui.words.phrases import say, title, tr

RECENT_STEPS = 200  # how far back a screen looks for lines to show
_CROWD = 4


def top_row(campaign: Campaign, state: Span, width: int) -> Line:
    encounter = campaign.encounter
    turn = " " + tr("Turn {turn}", turn=encounter.turn) + " "
    unnamed = encounter.name.isdigit() and len(campaign.encounters) + len(campaign.ended) == 1
    heading = " · ".join(filter(None, (campaign.name, "" if unnamed else title(encounter.name))))
    room = max(0, width - cells(turn) - cells(state[0]) - 4)
    if cells(heading) > room and not unnamed:
        heading = title(encounter.name)
    left: Line = [(f" {clip(heading, room)} ", "bold")]
    middle = max(min(cells(heading), room) + 2, (width - cells(turn)) // 2)
    return spread([*fit(left, middle), (turn, "cursor")], [state, (" ", "")], width)


def status_lines(told: list[tuple[str, Tone]], width: int, most: int) -> Frame:
    """Sentences, each in its own tone, run together on at most so many lines."""
    gravest = max((tone for _, tone in told), default=Tone.QUIET)
    lines: Frame = [[(f" {SIGNS[gravest]}", TONES[gravest])]]
    for text, tone in told:
        for piece in wrap(text, width - 3):
            if width_of(lines[-1]) + 1 + cells(piece) > width and len(lines) < most:
                lines.append([("  ", "")])
            lines[-1].append((f" {piece}", TONES[tone]))
    return lines


def omens(view: View, width: int) -> Iterator[Frame]:
    for number, omen in enumerate(coming(view.outlook)):
        chance = view.oracle.ask(("omen", number), omen.chance) if omen.chance else None
        text = tr(omen.message.template, **omen.message.values, chance=chance)
        yield toned(text, omen.tone, width)


def next_turn(view: View, width: int, most: int) -> tuple[Frame, bool]:
    """Up to `most` lines, and whether more was left out. Long entries give up their later lines first."""
    entries: list[Frame] = []
    for entry in omens(view, width):
        entries.append(entry)
        if len(entries) > most:
            break
    spare, lines = most - len(entries), []
    for entry in entries[:most]:
        taken = entry[: 1 + max(0, spare)]
        spare -= len(taken) - 1
        lines += taken if taken == entry else [*taken[:-1], [*taken[-1], (" ", ""), *entry[len(taken)][1:]]]
    quiet = paragraph(_("Nothing is about to happen."), "dim", width, ("   ", ""))
    return lines or quiet[:most], len(entries) > most


def _alike(line: LogLine) -> object:
    event = line.event
    if not event.kind.crowd or line.veiled:
        return id(line)
    return event.code, event.values["taken"], event.values["kind"]


def _told(step: list[LogLine]) -> Iterator[tuple[Tone, Message]]:
    for _key, lines in groupby((each for each in step if each.event.kind.tone), _alike):
        run = list(lines)
        kind = run[0].event.kind
        if len(run) >= _CROWD:
            yield (
                kind.tone,
                Message(
                    kind.crowd,
                    **run[0].event.values | {"who": [each.event.values["who"] for each in run[::-1]]},
                ),
            )
        else:
            yield from ((kind.tone, each.message) for each in run)


def _rows_latest_first(lines: Iterable[LogLine], width: int) -> Iterator[tuple[int, Line]]:
    for _at, group in groupby(lines, lambda line: line.step.at):
        step = list(group)
        for tone, message in _told(step):
            yield from ((step[0].step.turn, row) for row in reversed(toned(say(message), tone, width)))


def log_lines(lines: Iterable[LogLine], width: int, height: int) -> Frame:
    """The end of the log. `lines` come latest first."""
    flat = list(islice(_rows_latest_first(lines, width - 4), height))[::-1]
    return [
        [(f"{turn:>4}" if not at or turn != flat[at - 1][0] else "    ", "dim"), *line]
        for at, (turn, line) in enumerate(flat)
    ]
