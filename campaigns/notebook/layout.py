"""Parses the layout of a section: its paragraphs, lists, quotations, tables and Homebrewery boxes.

It is CommonMark, but for what GMs mean otherwise. An indented line is not code, a line with no `>` is not
quoted, and a table's rows may have any number of cells.
"""

import re

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock, paragraph
from markdown_it.token import Token
from msgspec import Struct

from campaigns.notebook.html_tables import HEADER_START, with_markdown_rows
from campaigns.notebook.stretches import stretches_in

_BOX_START = re.compile(r" *\{\{(?P<classes>[\w,:#%.=-]*+) *")
_SPACING = re.compile(r" *(?::+|\\(?:page|column|pagebreak|columnbreak)) *")
_BULLET = re.compile(r"^([ \t>]*+)[•◦▪‣][ \t]")
_UNDER_THE_HEADER = re.compile(r"[ \t|:]*+-[ \t|:-]*+")
_CELL_PART = re.compile(r"\\.|\[\[[^][]{1,800}+\]\]|\|")
_PLAIN_BOXES = ("", "wide")  # these only place their text on the page
_DEEPEST = 24


class Box(Struct, frozen=True):
    """A Homebrewery box, such as `{{descriptive`."""

    kind: str
    line: int  # on which the outermost starts


class Place(Struct, frozen=True):
    """Where a line that the parser is given stands in the file."""

    line: int
    box: Box | None = None  # the innermost
    boxes: int = 0
    resumes_a_quotation: bool = False  # after lines with no `>`, and none that is blank
    is_added: bool = False  # a blank line that the file lacks, which ends a quotation


def parse_layout(lines: list[str], first_line: int) -> tuple[list[Token], list[Place]]:
    """Return the tokens of some lines, and the place of each line that those tokens count."""
    given: list[str] = []
    places: list[Place] = []
    opened: list[tuple[Box | None, int]] = [(None, 0)]
    fenced = _fenced_lines("\n".join(lines), first_line)
    was_quoted = quotation_is_open = False
    for number, line in with_markdown_rows(lines, first_line, fenced):
        if number not in fenced:
            line = _BULLET.sub(r"\1- ", _without_box_marks(line, number, opened))
        is_quoted = number not in fenced and line.lstrip().startswith(">")
        if was_quoted and not is_quoted and line.strip():
            given.append("")
            places.append(Place(number, is_added=True))
        given.append(line)
        places.append(Place(number, *opened[-1], is_quoted and quotation_is_open and not was_quoted))
        was_quoted = is_quoted
        quotation_is_open = is_quoted or (quotation_is_open and bool(line.strip()))
    tokens: list[Token] = []
    _PARSER.block.parse("\n".join(given) + "\n", _PARSER, {}, tokens)
    return tokens, places


def _fenced_lines(text: str, first_line: int) -> set[int]:
    """Return the numbers of the lines that are within fences."""
    fenced: set[int] = set()
    line, counted_to = first_line, 0
    for fence in stretches_in(text):
        first = line + text.count("\n", counted_to, fence.start)
        line, counted_to = first + text.count("\n", fence.start, fence.end), fence.end
        fenced.update(range(first, line + 1))
    return fenced


def _without_box_marks(line: str, number: int, opened: list[tuple[Box | None, int]]) -> str:
    """Return a line, or nothing if it is Homebrewery's markup. A box that it opens or closes is noted."""
    if start := _BOX_START.fullmatch(line):
        classes = [word for word in start["classes"].lower().split(",") if word.isalpha()]
        kinds = [word for word in classes if word not in _PLAIN_BOXES]
        kind = "descriptive" if "descriptive" in kinds else next(iter(kinds), "")
        outer, depth = opened[-1]
        opened.append((Box(kind, outer.line if outer else number), depth + 1) if kind else (outer, depth))
        return ""
    if len(opened) > 1 and line.strip() == "}}":
        opened.pop()
        return ""
    return "" if _SPACING.fullmatch(line) else line


def cells_of(row: str) -> list[str]:
    """Return the cells of a table's row. A bar that is escaped, or in a wikilink, parts nothing."""
    bars = [part.start() for part in _CELL_PART.finditer(row) if part[0] == "|"]
    cells = [row[start + 1 : end].strip() for start, end in zip([-1, *bars], [*bars, len(row)], strict=True)]
    if not cells[0]:
        del cells[0]
    return cells[:-1] if cells and not cells[-1] else cells


def _table(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """Read a table as a token for each row. With bars at both ends of its rows, it needs no header."""

    def row_at(line: int) -> str:
        """Return the text of a line if it can be a row of this table."""
        # When only asked whether one starts here, a table may end the item above it.
        if line >= end or (state.sCount[line] < state.blkIndent and not silent):
            return ""
        text = state.src[state.bMarks[line] + state.tShift[line] : state.eMarks[line]].rstrip()
        return text if "|" in text and not text.startswith((">", "# ", "- ", "* ")) else ""

    if not (first := row_at(start)):
        return False
    has_header = bool(_UNDER_THE_HEADER.fullmatch(row_at(start + 1)))
    if not has_header and not (first[0] == first[-1] == "|" and len(cells_of(first)) > 1):
        return False
    if silent:
        return True
    line = start
    while row := row_at(line):
        if not (has_header and line == start + 1):
            token = state.push("row", "tr", 0)
            token.content, token.map = row, [line, line + 1]
            is_header = line == start and (has_header or row.startswith(HEADER_START))
            token.meta = {"table": start, "is_header": is_header}
        line += 1
    state.line = line
    return True


def _too_deep(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """Read whatever is nested very deeply as a paragraph, where the parser would drop it."""
    return state.level >= _DEEPEST and paragraph(state, start, end, silent)


_PARSER = MarkdownIt("commonmark", {"html": False, "maxNesting": 2 * _DEEPEST})
_PARSER.disable(["code", "lheading", "reference", "html_block"])
_PARSER.block.ruler.before("fence", "too_deep", _too_deep)
_PARSER.block.ruler.before("paragraph", "rows", _table, {"alt": ["paragraph"]})
# The parser sorts its rules when first used, which is not safe once a second thread may be reading.
_PARSER.block.ruler.getRules("")
