"""The players' screen. It follows the game, changes nothing, and is drawn from the players' view alone."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

from campaigns.spectator import Spectator
from rules.views.players import Person
from tui.drawing.cells import bar, health_style
from tui.drawing.clocks import clock_lines
from tui.drawing.lines import Line, Listing, Span, cells, off_screen, pad, paragraph, spread, to_width, wrap
from tui.drawing.panels import top_row
from tui.live.core.display import Display
from tui.live.core.stack import KeyTable, Mode, Stack, list_steps, move_keys
from tui.words import rolls
from tui.words.catalogue import _
from tui.words.phrases import day, say, tr
from tui.words.rounds import use_rounds_of

_HEALTH = 17


def _health(person: Person, narrow: bool) -> Line:
    """Return as much of someone's health as the players may see: a word, or a bar and the points."""
    if not person.health:
        return []
    if person.status != "up":
        return [(say(person.health), "dim" if person.status == "dead" else "alarm")]
    if not person.points:
        return [(say(person.health), "good" if person.health.template == "unhurt" else "warn")]
    hp, most = person.points
    meter = [] if narrow else [*bar(hp / most, 8, health_style(hp / most)), (" ", "")]
    return [*meter, (f"{hp}/{most}", "")]


def _details(person: Person, width: int) -> Iterator[Span]:
    """Yield the lines of someone's facts and coming rolls. A line breaks between facts where it can."""
    line = ""
    for fact in map(say, (*person.tracks, *person.facts)):
        if line and cells(f"{line} · {fact}") > width:
            yield line, ""
            line = ""
        line = f"{line} · {fact}" if line else fact
    yield line, ""
    for roll in person.rolls:
        yield tr("rolls next: {roll}", roll=rolls.described("", roll.label, roll.trait, roll.dice)), "accent"


def _rows(people: list[Person], width: int) -> Iterator[Line]:
    """Yield the lines of the players' table: each person's name, health and details, in columns."""
    names = min(width // 4, max((cells(person.name) for person in people), default=0))
    health = 0
    if any(person.health for person in people):
        health = _HEALTH if width >= 70 else 12
    room = width - names - health - 5
    for person in people:
        lead = [
            (" » " if person.has_spotlight else "   ", "key"),
            (pad(person.name, names + 2), "bold" if person.is_player else ""),
            *to_width(_health(person, width < 70), health),
        ]
        for detail, style in _details(person, room):
            for text in wrap(detail, room):
                yield [*lead, (text, style)]
                lead = [(" " * (names + health + 5), "")]


class Watch(Mode):
    """The read-only mode that shows the players the scene."""

    def __init__(self, stack: Stack, path: Path) -> None:
        super().__init__(stack)
        self._spectator = Spectator(path)
        self._top = 0
        self._rows_shown = 1

    def key_table(self) -> KeyTable:
        """Return the keys that scroll and quit."""
        return {**move_keys(self._scroll, list_steps(page=10)), "q": self.close, "ctrl+c": self.close}

    def _scroll(self, rows: int) -> None:
        """Scroll by so many rows. Drawing brings it back within the list."""
        self._top += rows

    def poll(self) -> bool:
        """Take up any change to the watched campaign, and return whether there is something new to draw."""
        return self._spectator.poll()

    def show(self, display: Display) -> None:
        """Fill the display with the players' scene: top row, table, clocks and log."""
        view = self._spectator.view
        use_rounds_of(self._spectator.pack)
        state = (
            (_("waiting"), "warn") if self._spectator.is_lost or view.is_preparing else (_("watching"), "dim")
        )
        display.header = lambda width, height: [
            top_row(
                view.campaign,
                " · ".join(filter(None, (view.encounter, day(view.day)))),
                view.turn,
                state,
                width,
            )
        ]
        display.board, display.keys = self._listing, [("↑↓", _("move")), ("q", _("quit"))]
        display.clocks = partial(clock_lines, view.clocks, for_gm=False) if view.clocks else None
        display.log, display.log_version = self._spectator.log, self._spectator.version

    def _listing(self, width: int) -> Listing:
        """Return the table of people as a listing, or a notice while the GM prepares a scene."""
        view = self._spectator.view
        if view.is_preparing:
            lines = paragraph(_("The GM is preparing a scene."), "", width, ("   ", ""))
        else:
            lines = list(_rows(view.people, width))
            if view.tallies:
                lines += paragraph(" · ".join(map(say, view.tallies)), "accent", width, ("   ", ""))
            for text in view.threads:
                lines += paragraph(tr("Still to do: {text}", text=text), "dim", width, ("   ", ""))
        self._top = max(0, min(self._top, len(lines) - self._rows_shown))

        def heading(shown: range) -> Line:
            """Return the row that counts the lines out of sight, and note how many are in sight."""
            self._rows_shown = len(shown)
            return spread([], [(off_screen(shown.start, max(0, len(lines) - shown.stop)), "key")], width)

        return Listing(len(lines), lines.__getitem__, heading, range(self._top, self._top + self._rows_shown))
