"""Rewrites the rows of a table in HTML as Markdown's, so that it is drawn and rolled on as any other."""

import re
from collections.abc import Container, Iterator

HEADER_START = "| <th>"  # Markdown's own sign of a header would take a line that the file lacks
_ROW_START = re.compile(r"\s*+<tr\b[^<>]{0,300}+>", re.IGNORECASE)
_CELL_START = re.compile(r"<t[dh]\b[^<>\x01]{0,300}+>", re.IGNORECASE)
_ENDS = re.compile(r"</t[dhr]>", re.IGNORECASE)
_BETWEEN_ROWS = re.compile(r"(?:\s*+</?t(?:head|body|foot)>)++\s*+", re.IGNORECASE)
_TALLEST_ROW = 20


def with_markdown_rows(lines: list[str], first: int, fenced: Container[int]) -> Iterator[tuple[int, str]]:
    """Yield each line with its number. A row of HTML that takes several lines comes as one."""
    index, follows_a_row = 0, False
    while index < len(lines):
        number, line = first + index, lines[index]
        if number not in fenced and line.lstrip().startswith(("```", "~~~")):
            yield from enumerate(lines[index:], number)  # it is never closed, so all the rest is code
            return
        cells, height = ([], 0) if number in fenced else _row_at(lines, index)
        if cells:
            is_header = "<td" not in "".join(lines[index : index + height]).lower()
            yield number, f"{HEADER_START if is_header else '| '}{' | '.join(cells)} |"
            follows_a_row = True
        elif not (follows_a_row and _BETWEEN_ROWS.fullmatch(line)):
            yield number, line
            follows_a_row = False
        index += height or 1


def _row_at(lines: list[str], index: int) -> tuple[list[str], int]:
    """Return the cells of a plain row that starts on a line, and how many lines it takes. Or else none."""
    start = _ROW_START.match(lines[index])
    if not start or "\x01" in start[0]:
        return [], 0
    for height, line in enumerate(lines[index : index + _TALLEST_ROW], 1):
        if line.rstrip().lower().endswith("</tr>"):
            row = " ".join(lines[index : index + height])[start.end() :]
            before, *cells = _CELL_START.split(row)
            if before.strip() or len(cells) < 2 or "<tr" in row.lower():
                break
            return [" ".join(_ENDS.sub("", cell).split()).replace("|", "\\|") for cell in cells], height
    return [], 0
