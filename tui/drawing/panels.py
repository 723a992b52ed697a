"""The top row, the status line and the Next turn panel."""

from collections.abc import Iterator, Sequence
from itertools import islice

from rules.model.events import Tone
from tui.drawing.lines import (
    SIGNS,
    TONES,
    Frame,
    Line,
    Span,
    cells,
    clip,
    clip_middle,
    rule,
    spread,
    to_width,
    toned,
    width_of,
    wrap,
)
from tui.drawing.view import View
from tui.words.catalogue import _, language
from tui.words.phrases import by_the_clock, day, names, title, tr
from tui.words.rounds import is_numbered


def _whose_turn(view: View) -> Line:
    """Draw who is acting and who is next, or nothing if there is no order of play."""
    if not view.next_up:
        return []
    now = (
        [(f" » {names([character.name for character in acting])}", "bold")]
        if (acting := view.acting())
        else []
    )
    coming = [character.name for character in view.cast.values() if view.is_next(character)]
    return [*now, (f" › {names(coming)} ", "dim")]


def _tallies(view: View, room: int) -> Line:
    """Draw what the whole party counts, such as heat. Short of room, those at 0 go, and then all."""
    pack, kept = view.pack, view.tallies()
    for shown in (kept, [tally for tally in kept if kept[tally]]):
        text = " · ".join(f"{pack.spoken(tally, language())} {kept[tally]}" for tally in shown)
        if text and cells(text) <= room:
            return [(f" {text} ", "accent")]
    return []


def gms_top_row(view: View, state: Span, width: int) -> Line:
    """Draw the GM's top row, which adds the day, the time waited, and whose turn it is or the tallies."""
    campaign = view.campaign
    name = campaign.encounter.name
    is_only = name.isdigit() and len(campaign.encounters) + len(campaign.ended) == 1
    waited = by_the_clock(campaign.waited) if campaign.waited else ""
    return top_row(
        campaign.name,
        " · ".join(filter(None, ("" if is_only else title(name), day(campaign.day), waited))),
        campaign.encounter.turn,
        state,
        width,
        _whose_turn(view) or _tallies(view, width * 3 // 5),
    )


def top_row(
    campaign: str, encounter: str, number: int, state: Span, width: int, after: Sequence[Span] = ()
) -> Line:
    """Draw a top row: the names at the left, the turn's number in the middle, and `state` at the right."""
    turn = " " + tr("Turn {turn}", turn=number) + " " if is_numbered(number) else ""
    heading = " · ".join(filter(None, (campaign, encounter)))
    room = max(0, width - cells(turn) - cells(state[0]) - width_of(list(after)) - 4)
    if cells(heading) > room and encounter:
        heading = encounter
    left: Line = [(f" {clip(heading, room)} ", "bold")]
    centred = (width - cells(turn)) // 2
    middle = max(min(cells(heading), room) + 2, min(centred, room + 2) if after else centred)
    return spread([*to_width(left, middle), (turn, "cursor"), *after], [state, (" ", "")], width)


def status_lines(told: list[tuple[str, Tone]], width: int, most: int) -> Frame:
    """Draw sentences run together, each in its own tone, on at most `most` lines."""
    gravest = max((tone for _, tone in told), default=Tone.QUIET)
    lines: Frame = [[(f" {SIGNS[gravest]}", TONES[gravest])]]
    for text, tone in told:
        for piece in wrap(text, width - 3):
            if width_of(lines[-1]) + 1 + cells(piece) > width and len(lines) < most:
                lines.append([("  ", "")])
            lines[-1].append((f" {piece}", TONES[tone]))
    return lines


def expectations(view: View) -> Iterator[tuple[str, Tone]]:
    """Yield the text and tone of each thing that is expected next turn, with its chance once known."""
    for number, expectation in enumerate(view.next_turn()):
        chance = view.background.ask(("omen", number), expectation.chance) if expectation.chance else ...
        yield tr(expectation.message.template, **expectation.message.values, chance=chance), expectation.tone


def next_turn(view: View, width: int, height: int, more_key: str) -> Frame:
    """Draw the Next turn panel, or no lines if nothing is expected.

    Every entry gets a line before any gets a second. One that is cut keeps its last words.
    """
    most = max(0, height - 1)
    entries = list(islice(expectations(view), most + 1))
    spare, lines = most - len(entries), []
    for text, tone in entries[:most]:
        whole = toned(text, tone, width)
        fits = len(whole) - 1 <= max(0, spare)
        spare -= len(whole) - 1 if fits else 0
        lines += whole if fits else toned(clip_middle(text, width - 3), tone, width)
    note = tr("{key}: more", key=more_key) if len(entries) > most and more_key else ""
    return [rule(_("Next turn"), width, note), *lines] if entries else []
