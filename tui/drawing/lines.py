"""Lines of styled text, measured in terminal cells. Text is never parsed as markup."""

from collections.abc import Callable, Iterable
from functools import lru_cache

from msgspec import Struct
from rich.cells import cell_len, chop_cells, set_cell_size

from rules.model.events import Tone

Span = tuple[str, str]  # text, and the name of a style in the stylesheet
Line = list[Span]
Frame = list[Line]

TONES = {Tone.QUIET: "dim", Tone.ROUTINE: "", Tone.NOTICE: "warn", Tone.GOOD: "good", Tone.BAD: "alarm"}
# So that colour never carries the meaning alone.
SIGNS = {Tone.QUIET: " ", Tone.ROUTINE: " ", Tone.NOTICE: "•", Tone.GOOD: "+", Tone.BAD: "!"}


class Listing(Struct, frozen=True):
    """Lines that scroll under a heading. Only those on screen are ever drawn."""

    height: int
    line: Callable[[int], Line]
    heading: Callable[[range], Line]  # given the lines that are on screen
    cursor: range = range(0)  # the lines to keep in sight


@lru_cache(maxsize=4096)
def cells(text: str) -> int:
    """Return how many terminal cells a text takes."""
    return cell_len(text)


def width_of(line: Line) -> int:
    """Return how many terminal cells a line takes."""
    width = 0
    for text, _ in line:
        width += cells(text)
    return width


def clip(text: str, width: int) -> str:
    """Return a text cut to at most `width` cells, ending in `…` if it was cut."""
    if cells(text) <= width:
        return text
    return set_cell_size(text, width - 1) + "…" if width > 0 else ""


def clip_middle(text: str, width: int) -> str:
    """Return a sentence cut to `width` in its middle, so that the number at its end is kept."""
    if cells(text) <= width:
        return text
    words = text.split(" ")
    tail = words.pop()
    while words and cells(f"{words[-1]} {tail}") <= width // 3:
        tail = f"{words.pop()} {tail}"
    head = clip(text, width - cells(tail) - 1)
    whole_words = head.rpartition(" ")[0]  # half of a number would be another number
    if whole_words:
        head = f"{whole_words} …"
    return clip(f"{head} {tail}", width)


def pad(text: str, width: int) -> str:
    """Return a text cut or padded to exactly `width` cells."""
    text = clip(text, width)
    return text + " " * (width - cells(text))


def to_width(line: Line, width: int) -> Line:
    """Return a line cut or padded to exactly `width` cells."""
    spare = width - width_of(line)
    if spare >= 0:
        return [*line, (" " * spare, "")] if spare else line
    fitted: Line = []
    for text, style in line:
        if cells(text) >= width:
            return [*fitted, (clip(text + " ", width), style)]
        fitted.append((text, style))
        width -= cells(text)
    return fitted


def spread(left: Line, right: Line, width: int) -> Line:
    """Return a line with one part at each edge. The left is cut if they do not fit."""
    return to_width(to_width(left, max(0, width - width_of(right))) + right, width)


def rule(title: str, width: int, note: str = "") -> Line:
    """Draw a horizontal rule with a title at its left, and a note at its right if there is room."""
    left: Line = [(f" {title} ", "title"), ("─" * max(0, width - cells(title) - 2), "dim")]
    if not note or cells(title) + cells(note) + 8 > width:
        return to_width(left, width)
    return [left[0], ("─" * (width - cells(title) - cells(note) - 4) + f" {note} ", "dim")]


@lru_cache(maxsize=1024)
def wrap(text: str, width: int) -> tuple[str, ...]:
    """Return a text in rows of at most `width` cells, broken at spaces where it can be."""
    width = max(2, width)
    if cells(text) <= width:
        return (text,)
    rows: list[str] = []
    for word in text.split(" "):
        if rows and cells(rows[-1]) + 1 + cells(word) <= width:
            rows[-1] += f" {word}"
        else:
            rows += chop_cells(word, width) or [""]
    return tuple(rows)


def paragraph(text: str, style: str, width: int, lead: Span = (" ", "")) -> Frame:
    """Draw a text wrapped after a `lead`, with later rows hanging under the first."""
    indent = cells(lead[0])
    return [
        [(" " * indent, "") if index else lead, (row, style)]
        for index, row in enumerate(wrap(text, width - indent))
    ]


def toned(text: str, tone: Tone, width: int) -> Frame:
    """Draw a paragraph in a tone's colour, led by its sign."""
    return paragraph(text, TONES[tone], width, (f" {SIGNS[tone]} ", TONES[tone]))


def key_hints(pairs: Iterable[tuple[str, str]], width: int) -> Line:
    """Draw a line of keys with their meanings: as many as fit, and always the last."""
    *others, last = ([(f" {key}", "key"), (f" {meaning} ", "dim")] for key, meaning in pairs)
    line: Line = []
    for hint in others:
        if width_of(line + hint + last) <= width:
            line += hint
    return to_width(line + last, width)


def off_screen(above: int, below: int) -> str:
    """Return how many rows are out of sight each way, as in `↑2 ↓5`."""
    return " ".join(f"{arrow}{count}" for arrow, count in (("↑", above), ("↓", below)) if count)


def window(cursor: int, count: int, most: int) -> range:
    """Return the rows of a list to show, with the cursor as near the middle as the ends allow."""
    first = max(0, min(cursor - most // 2, count - most))
    return range(first, min(count, first + most))


def pointer(is_here: bool) -> Span:
    """Draw the start of a row of a list, which is an arrow if the cursor is on it."""
    return " ▸ " if is_here else "   ", "key"


def led(lead: Line, text: str, width: int, style: str = "") -> Frame:
    """Draw a paragraph whose first words, the `lead`, have styles of their own."""
    start = "".join(piece for piece, _style in lead)
    if cells(start) > width - 2:
        return [[(" ", ""), *lead], *(paragraph(text, style, width, ("   ", "")) if text else [])]
    first, *others = text.split("\n")
    # Dots stand in for the lead, so that the first row breaks where it would with the lead before it.
    head = wrap(f"{'.' * (cells(start) - 1)} {first}", width - 1)[0][cells(start) :]
    rest = (first[len(head) :].strip(), *others)
    more = [line for passage in rest if passage for line in paragraph(passage, style, width, ("   ", ""))]
    return [[(" ", ""), *lead, (head, style)], *more]
