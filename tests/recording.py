"""The README's recording: real frames of the program, as an animated SVG."""

import re
import tempfile
from html import escape
from pathlib import Path

from rich.segment import Segment
from rich.style import Style

from campaigns import files
from tests.support.screen import Screen, close_screens
from tui.settings import Settings

_COLUMNS, _ROWS, _SECONDS_A_FRAME = 100, 23, 3
_CELL_WIDTH, _CELL_HEIGHT, _BACKGROUND = 9, 19, "#16181c"
# For each demo, the keys that are pressed, and what the viewer is told of them.
_SCRIPT = {
    "inn": (
        ("", "Three heroes in a burning inn. Next turn says what is about to happen."),
        (" ", "Space steps the turn: every action, fire and held breath goes on at once."),
        ("u", "u takes back any step."),
        (":drown", "A word finds the command for it."),
    ),
    "gate": (
        ("A", "In a fight, A attacks, and shows the odds first."),
        ("\r", "Enter rolls the attack, the parry and any damage."),
        ("\t", "Tab goes to whoever is next."),
    ),
}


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
    for demo, steps in _SCRIPT.items():
        with tempfile.TemporaryDirectory() as folder:
            path = files.create_in(Path(folder), files.demo(demo))
            screen = Screen(path, (_COLUMNS, _ROWS), Settings(theme="dark"))
            for keys, caption in steps:
                yield [
                    *screen.type(keys).frame(),
                    [Segment(f" {caption}".ljust(_COLUMNS), Style(reverse=True))],
                ]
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
