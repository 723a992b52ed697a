"""A scene's copy of its section: making it, showing it, and finding the section in the notes again."""

from collections.abc import Iterable
from textwrap import wrap

from campaigns.notebook.text import Section
from rules.model import limits
from rules.model.state import SectionCopy
from rules.model.text import CONTROL


def storable(line: str) -> str:
    """Return a line with spaces for its tabs and control characters, which a campaign cannot hold."""
    return CONTROL.sub(" ", line.expandtabs(4))


def storable_lines(text: str) -> tuple[str, ...]:
    """Return a text as lines that a campaign can hold. One that is too long is broken at a space."""
    lines: list[str] = []
    for written in text.rstrip().split("\n"):
        line = storable(written.removesuffix("\r"))
        lines += [line] if len(line) <= limits.NOTE_LETTERS else wrap(line, limits.NOTE_LETTERS)
    return tuple(lines)


def _place_of(section: Section) -> tuple[str, str]:
    """Return a section's file and heading as a copy holds them."""
    return storable(section.file)[: limits.NOTE_LETTERS], storable(section.title)[: limits.NOTE_LETTERS]


def copy_of(section: Section) -> SectionCopy:
    """Return the copy of a section that a scene keeps."""
    file, heading = _place_of(section)
    return SectionCopy(file, heading, section.line, section.level, storable_lines(section.source))


def as_section(copy: SectionCopy) -> Section:
    """Return a copy as a section, to be shown when the notes are missing."""
    return Section(copy.file, copy.line, copy.level, copy.heading, "\n".join(copy.text))


def original_of(copy: SectionCopy, sections: Iterable[Section]) -> Section | None:
    """Return the section that a copy was made from, or None if its file no longer has that heading.

    Of several with the heading, it is one whose text is unchanged, and then the nearest to where it stood.
    """
    alike = [
        section
        for section in sections
        if (section.file == copy.file or not section.file.isprintable())
        and _place_of(section) == (copy.file, copy.heading)
    ]
    if len(alike) < 2:
        return alike[0] if alike else None
    return min(
        alike,
        key=lambda section: (storable_lines(section.source) != copy.text, abs(section.line - copy.line)),
    )
