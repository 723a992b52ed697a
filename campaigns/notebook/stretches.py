"""Finds the stretches of some notes in which Markdown means nothing: front matter, fences and comments."""

import re
from collections.abc import Iterator

from msgspec import Struct

_FRONT_MATTER_START = re.compile(r"---[ \t]*\n\s*[\w\"'][^\n:]{0,80}:")
_FRONT_MATTER_END = re.compile(r"\n(?:---|\.\.\.)[ \t]*(?=\n|\Z)")
_COMMENT_ENDS = {"<!--": "-->", "%%": "%%"}
_OPENER = re.compile(r"`++|~{3,}+|<!--|%%|\\.")
_INDENT = re.compile(r"[ \t]*+(?:(?:[-*+]|[0-9]++[.)])[ \t]++)?")
_LONGEST_INDENT = 40
_LONGEST_CODE_IN_A_LINE = 500
_HEADING = re.compile(r"\n#{1,6} ")


class Stretch(Struct, frozen=True):
    """Where a fence or a comment starts and ends, with its marks."""

    start: int
    end: int
    is_comment: bool


def front_matter_end(text: str) -> int:
    """Return where a file's front matter ends, or 0 if it has none."""
    closer = _FRONT_MATTER_START.match(text) and _FRONT_MATTER_END.search(text)
    return closer.end() if closer else 0


def stretches_in(text: str, position: int = 0) -> Iterator[Stretch]:
    """Yield the fences and comments from a position on.

    A stray mark must not swallow the file: a heading ends a comment that is never closed, and a fence that
    is never closed is left out.
    """
    # One character is found many times sooner than several, and most notes have none of these.
    if not any(mark[0] in text and mark in text for mark in ("```", "~~~", *_COMMENT_ENDS)):
        return
    last_closers = {opener: text.rfind(closer) for opener, closer in _COMMENT_ENDS.items()}
    never_closed = set()
    while found := _OPENER.search(text, position):
        mark, position = found[0], found.end()
        if mark in _COMMENT_ENDS:
            if last_closers[mark] >= position:
                position = text.index(_COMMENT_ENDS[mark], position) + len(_COMMENT_ENDS[mark])
            else:
                heading = _HEADING.search(text, position)
                position = heading.start() if heading else len(text)
            yield Stretch(found.start(), position, is_comment=True)
        elif mark[0] not in never_closed and _opens_a_fence(found):
            if end := _fence_end(found):
                position = end
                yield Stretch(found.start(), end, is_comment=False)
            else:
                never_closed.add(mark[0])
        elif mark[0] == "`":
            code, closer, _ = text[position : position + _LONGEST_CODE_IN_A_LINE].partition(mark)
            if closer and "\n" not in code:
                position += len(code) + len(closer)


def _starts_its_line(mark: re.Match[str]) -> bool:
    """Return whether only spaces, or an item's bullet or number, stand before a mark on its line."""
    before = mark.string[max(0, mark.start() - _LONGEST_INDENT) : mark.start()]
    return bool(_INDENT.fullmatch(before.rpartition("\n")[2]))


def _opens_a_fence(mark: re.Match[str]) -> bool:
    """Return whether some backticks or tildes open a fence, and are not just code within a line."""
    if len(mark[0]) < 3 or not _starts_its_line(mark):
        return False
    line_end = mark.string.find("\n", mark.end())
    return line_end >= 0 and (mark[0][0] == "~" or "`" not in mark.string[mark.end() : line_end])


def _fence_end(opener: re.Match[str]) -> int:
    """Return where a fence ends, or 0 if it is never closed."""
    closers = re.compile(rf"\n[ \t]*+({opener[0][0]}{{3,}}+)[ \t]*+(?=\n|\Z)")
    for closer in closers.finditer(opener.string, opener.end()):
        if len(closer[1]) >= len(opener[0]):
            return closer.end()
    return 0
