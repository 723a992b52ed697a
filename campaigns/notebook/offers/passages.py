"""Finds the passages that may be read aloud. The importer says what of a quotation players may have."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from textwrap import wrap

from campaigns.importing.notes.asides import is_a_label
from campaigns.importing.notes.comments import without_comments
from campaigns.importing.notes.passages import is_quoted, read_quotation, warns_off, with_boxes_quoted
from campaigns.notebook.offers.offer import NotesOffer
from campaigns.notebook.offers.prose import Prose
from campaigns.notebook.offers.surroundings import Surroundings
from campaigns.notebook.text import Section
from rules.language.words import in_quotes
from rules.model import limits
from rules.model.records import replace

_FOLDED = re.compile(r"<(/?)details\b", re.IGNORECASE)


def _lines_under_labels(surroundings: Surroundings, file: str) -> set[int]:
    """Return the lines of a file's headings that lie under one such as `## Secrets`. Its title is not one."""
    sections, lines, label_level = surroundings.sections_of(file), set(), 0
    title_level = 1 if sum(section.level == 1 for section in sections) == 1 else 0
    for section in sections:
        if label_level and section.level > label_level:
            lines.add(section.line)
        else:
            label_level = section.level if section.level > title_level and is_a_label(section.title) else 0
    return lines


def _quotations(lines: list[str]) -> Iterator[range]:
    """Yield the lines of each quotation, with those that run on under it, unless it is kept from players."""
    index, above, folded = 0, "", 0
    while index < len(lines):
        start, index = index, index + 1
        if is_quoted(lines[start]):
            while index < len(lines) and lines[index].strip():
                index += 1
            if not (folded or warns_off(above)):
                yield range(start, index)
        for line in lines[start:index]:
            above = line if line.strip() else above
            for tag in _FOLDED.finditer(line):
                folded = max(0, folded + (-1 if tag[1] else 1))


def passages_in(section: Section, texts: Sequence[Prose], surroundings: Surroundings) -> Iterator[NotesOffer]:
    """Yield an offer for each passage, on its first block. Its `text` is all that the players would get."""
    if ">" not in section.source and "{{" not in section.source:
        return
    is_labelled = section.level and is_a_label(section.title)
    if is_labelled or section.line in surroundings.cached(_lines_under_labels, section.file):
        return
    lines = with_boxes_quoted(without_comments(section.source.replace("\r", "").split("\n"))[0])
    starts = [prose.block.line for prose in texts]
    for quoted in _quotations(lines):
        first, last = (bisect_left(starts, section.line + index) for index in (quoted.start, quoted.stop))
        # A `>` in code or in a comment has no block of its own with anything to read.
        prose = next((prose for prose in texts[first:last] if prose.text.strip()), None)
        if not prose or not (prose.block.quotes or prose.block.callout or "{{" in section.source):
            continue
        if passage := read_quotation(lines[quoted.start : quoted.stop]).passage:
            parts = wrap(passage, limits.NOTE_LETTERS, break_on_hyphens=False)
            offer = prose.offer("passage", 0, len(prose.text), (f"say {in_quotes(part)}" for part in parts))
            yield replace(offer, text=passage)
