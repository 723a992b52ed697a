"""Makes the library's passages, whose lines are Markdown with no HTML in it."""

import re
from collections.abc import Iterable, Iterator
from html.parser import HTMLParser
from itertools import groupby

from campaigns.importing.fifth_edition.block import SCORES
from campaigns.library_files import Passage
from rules.model import limits
from rules.model.messages import Refusal
from rules.model.text import CONTROL, check_name

_SCORE_LABELS = frozenset(short.upper() for short in SCORES.values())
_HEADS_OF_SCORES = frozenset(("MOD", "SAVE", ""))
_CELLS_TO_A_SCORE = 4
_SPAN = re.compile("[1-9]")


class _HtmlTable(HTMLParser):
    """The rows of a table in HTML, and any words of it that are in no cell."""

    def __init__(self, source: str) -> None:
        super().__init__()
        self.rows: list[list[str]] = []
        self.has_header = False
        self.stray = ""
        self._span = 0  # how many columns the open cell takes, if one is open
        self.feed(source)
        self.close()

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        """Begin a row or a cell. Any other tag parts two words."""
        if tag == "tr":
            self.rows.append([])
            self._span = 0
        elif tag in ("td", "th") and self.rows:
            span = dict(attrs).get("colspan") or ""
            self._span = int(span) if _SPAN.fullmatch(span) else 1
            self.rows[-1] += [""] * self._span
            self.has_header |= tag == "th" and len(self.rows) == 1
        elif tag == "br":
            self.handle_data(" ")

    def handle_endtag(self, tag: str) -> None:
        """End a cell."""
        if tag in ("td", "th"):
            self._span = 0

    def handle_data(self, data: str) -> None:
        """Add some words to the open cell."""
        if self._span:
            self.rows[-1][-self._span] += data
        else:
            self.stray += data


def _score_lines(rows: list[list[str]]) -> list[str]:
    """Return a stat block's table of scores as a list, or nothing if the table is of another kind."""
    cells = [cell for row in rows if not _HEADS_OF_SCORES.issuperset(row) for cell in row if cell]
    if len(cells) % _CELLS_TO_A_SCORE or not _SCORE_LABELS.issuperset(cells[::_CELLS_TO_A_SCORE]):
        return []
    scores = (cells[start : start + _CELLS_TO_A_SCORE] for start in range(0, len(cells), _CELLS_TO_A_SCORE))
    return [f"- **{label}** {score} ({modifier}), save {save}" for label, score, modifier, save in scores]


def _table_lines(source: str) -> list[str]:
    """Return a table in HTML as Markdown."""
    table = _HtmlTable(source)
    rows = [[" ".join(cell.split()).replace("|", "\\|") for cell in row] for row in table.rows if row]
    lines = _score_lines(rows)
    if not lines:
        lines = [f"| {' | '.join(row)} |" for row in rows]
        if table.has_header:
            lines.insert(1, "|---" * len(rows[0]) + "|")
    return ["", *lines, "", " ".join(table.stray.split())]


def _without_html(lines: Iterable[str]) -> Iterator[str]:
    """Yield the lines, with each table of HTML rewritten."""
    table: list[str] = []
    for line in lines:
        if table or line.lstrip().startswith("<table"):
            table.append(line)
        else:
            yield line
        if table and "</table>" in line:
            yield from _table_lines("\n".join(table))
            table = []
    if table:
        yield from _table_lines("\n".join(table))


def _listed_if_fields(paragraph: list[str]) -> list[str]:
    """Return a paragraph's lines, as a list if each has a bold label, so that none runs on into the next."""
    are_fields = len(paragraph) > 1 and all(line.startswith("**") for line in paragraph)
    return [f"- {line}" for line in paragraph] if are_fields else paragraph


def passage_of(name: str, lines: Iterable[str]) -> Passage:
    """Return some lines of Markdown as a passage. One that is too long is refused, and never cut."""
    tidy = (CONTROL.sub(" ", line).rstrip() for line in _without_html(lines))
    paragraphs = (_listed_if_fields(list(run)) for has_words, run in groupby(tidy, bool) if has_words)
    text = "\n\n".join(map("\n".join, paragraphs))
    if len(text) > limits.BLOCK_LETTERS:
        raise Refusal(
            "Its text has more than {limit} letters, which is the limit.", limit=limits.BLOCK_LETTERS
        )
    return Passage(check_name(name), tuple(text.split("\n")))


def parted(paragraphs: Iterable[str]) -> Iterator[str]:
    """Yield the lines of some paragraphs, with a blank before each that does not go on a table or a list."""
    last = ""
    for paragraph in paragraphs:
        if not (paragraph.startswith(("|", "- ")) and paragraph[0] == last[:1]):
            yield ""
        yield from paragraph.splitlines()
        last = paragraph
