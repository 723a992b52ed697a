"""The frame of the reader: the outline of the notes, and how it stands beside a section."""

from collections.abc import Sequence
from pathlib import PurePosixPath

from campaigns.notebook.text import Section
from rules.model.text import CONTROL
from tui.drawing.lines import Frame, Line, Listing, clip, pad, rule, to_width, window
from tui.words.catalogue import _

_LEAST_WIDTH_FOR_BOTH = 76
_DEEPEST_INDENT = 3


def outline_width(width: int) -> int:
    """Return the cells that the outline and its border take beside a section, or 0 if there is no room."""
    return min(36, width // 4 + 4) if width >= _LEAST_WIDTH_FOR_BOTH else 0


def title_of(section: Section) -> str:
    """Return a section's title, or its file's name if it has none."""
    return CONTROL.sub("?", section.title or section.file.rpartition("/")[2])


def _entry(sections: Sequence[Section], index: int, scenes_own: Section | None) -> tuple[str, str]:
    """Return the text and style of a section's entry. The first of each file stands out at the margin."""
    section = sections[index]
    title = f"{'» ' if section is scenes_own else ''}{title_of(section)}"
    if index and sections[index - 1].file == section.file:
        return " " * max(1, min(section.level - 1, _DEEPEST_INDENT)) + title, ""
    if section.level <= 1:
        return title, "bold"
    if sections[0].file == sections[-1].file:
        return f" {title}", ""
    name = CONTROL.sub("?", PurePosixPath(section.file).stem)  # the file has no title of its own
    return f"{name} › {title}", "bold"


def outline_lines(
    sections: Sequence[Section],
    entry: int,
    scenes_own: Section | None,
    size: tuple[int, int],
    *,
    has_keys: bool,
) -> Frame:
    """Draw the outline's heading and the entries round the open one. Entry 0 is the overview."""
    width, height = size
    lines = [rule(_("Outline"), width, f"{entry + 1}/{len(sections) + 1}")]
    for shown in window(entry, len(sections) + 1, height):
        text, style = _entry(sections, shown - 1, scenes_own) if shown else (_("Overview"), "bold")
        if shown == entry:
            lines.append([("▸", "key"), (pad(text, width - 1), "cursor" if has_keys else "title")])
        else:
            lines.append([(" ", ""), (clip(text, width - 1), style)])
    return lines


def still(heading: Line, lines: Frame, cursor: int | None = None) -> Listing:
    """Return a screenful of lines as a listing. Its `cursor` stays in sight if a panel takes some room."""
    row = cursor or 0
    return Listing(len(lines), lines.__getitem__, lambda shown: heading, range(row, row + 1))


def beside(outline: Frame, page: Listing, width: int, height: int) -> Listing:
    """Return the outline, `width` cells wide with its border, beside a screenful of a page."""
    cursor = page.cursor.start
    shown = window(cursor, page.height, height)
    lines: Frame = []
    for y in range(height):
        left = outline[y + 1] if y + 1 < len(outline) else []
        right = page.line(shown[y]) if y < len(shown) else []
        lines.append([*to_width(left, width - 1), ("│", "dim"), *right])
    return still([*outline[0], (" ", ""), *page.heading(shown)], lines, cursor - shown.start)
