"""The README's recording: real frames of the program, as an animated SVG."""

import re
import tempfile
from html import escape
from pathlib import Path

from rich.segment import Segment
from rich.style import Style

from campaigns import Game, files
from campaigns.importing import import_files
from rules.model.state import new_campaign
from tests.support.program import ROOT
from tests.support.screen import Screen, close_screens
from tui.settings import Settings

_COLUMNS, _ROWS, _SECONDS_A_FRAME = 100, 23, 3
_CELL_WIDTH, _CELL_HEIGHT, _BACKGROUND = 9, 19, "#16181c"
# The keys that are pressed once the README's notes are read in, and what the viewer is told of them.
_SCRIPT = (
    ("N", "N shows your notes as you wrote them, and numbers what can be acted on."),
    ("3ana", "A number turns those words into a command, and shows the odds first."),
    ("\r\x1b", "Back on the board, Ana is at the cellar door."),
    (" 5\r", "Space steps the turn, and you type what the player rolled."),
    ("jAana", "In a fight, A attacks, and shows the odds first."),
    ("\x1bu", "u takes back any step."),
)


def _span(segment, x, y):
    style, left, top = segment.style or Style.null(), 8 + x * _CELL_WIDTH, 8 + y * _CELL_HEIGHT
    colour = (
        style.color.name if style.color and not style.color.is_default else "#8b9099" if style.dim else "#ddd"
    )
    if style.reverse:
        size = f'width="{segment.cell_length * _CELL_WIDTH}" height="{_CELL_HEIGHT}"'
        yield f'<rect x="{left}" y="{top}" {size} fill="#ddd"/>'
    look = f'fill="{_BACKGROUND if style.reverse else colour}"' + ' font-weight="bold"' * bool(style.bold)
    for word in re.finditer(r"\S+", segment.text):
        yield f'<text x="{left + word.start() * _CELL_WIDTH}" y="{top + 14}" {look}>{escape(word[0])}</text>'


def _frames():
    notes = re.search(r"```text\n(.*?)```", (ROOT / "README.md").read_text("utf-8"), re.DOTALL)[1]
    with tempfile.TemporaryDirectory() as folder:
        path = files.create_in(Path(folder), new_campaign("The bell", 1))
        path.with_name("notes.md").write_text(notes, "utf-8")
        import_files(Game(path), [path.with_name("notes.md")])
        screen = Screen(path, (_COLUMNS, _ROWS), Settings(theme="dark"))
        for keys, caption in _SCRIPT:
            yield [*screen.type(keys).frame(), [Segment(f" {caption}".ljust(_COLUMNS), Style(reverse=True))]]
        close_screens()


def _drawn(frame):
    for y, line in enumerate(frame):
        x, spans = 0, []
        for segment in line:
            spans += _span(segment, x, y)
            x += segment.cell_length
        yield "".join(spans)


def recording():
    """A viewer that cannot animate, or is asked not to, shows the first frame."""
    frames = list(_frames())
    size = f'width="{_COLUMNS * _CELL_WIDTH + 16}" height="{(_ROWS + 1) * _CELL_HEIGHT + 16}"'
    font = 'font-family="DejaVu Sans Mono, Menlo, Consolas, monospace" font-size="15"'
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" {size} {font}>',
        f"<style>@keyframes shown {{ 0% {{ opacity: 1 }} {100 / len(frames):.3f}%, 100% {{ opacity: 0 }} }}",
        f"g {{ animation: shown {len(frames) * _SECONDS_A_FRAME}s step-end infinite }}",
        "@media (prefers-reduced-motion) { g { animation: none } }</style>",
        f'<rect {size} rx="6" fill="{_BACKGROUND}"/>',
    ]
    for at, frame in enumerate(frames):
        start = f'<g opacity="{int(at == 0)}" style="animation-delay: {at * _SECONDS_A_FRAME}s">'
        parts += [start, *filter(None, _drawn(frame)), "</g>"]
    return "\n".join([*parts, "</svg>\n"])
