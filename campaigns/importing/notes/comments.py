"""Takes `<!-- -->` and `%% %%` comments out of notes, so that nothing in one is acted on or read out."""

import re
from collections.abc import Iterator

from msgspec import Struct

_CLOSERS = {"<!--": "-->", "%%": "%%"}
_CODE_OR_OPENER = re.compile(
    r"^ *(?P<fence>```|~~~)[^`\n]*$.*?(?:^ *(?P=fence)|\Z)|(?<!`)`++[^`\n]++`++|\\.|(?P<opener><!--|%%)",
    re.DOTALL | re.MULTILINE,
)
_HEADING = re.compile(r"\n#{1,6} ")


class Comment(Struct):
    """One comment in some notes, and the line where it starts."""

    line: int
    text: str  # with its marks
    is_closed: bool

    @property
    def hides_a_heading(self) -> bool:
        """Whether there is a heading inside the comment."""
        return bool(_HEADING.search(self.text))


def _spans(text: str) -> Iterator[tuple[int, int, bool]]:
    """Yield where each comment starts and ends, and whether it is closed. If not, a heading ends it."""
    last_closer = {opener: text.rfind(closer) for opener, closer in _CLOSERS.items()}
    position = 0
    while found := _CODE_OR_OPENER.search(text, position):
        position, opener = found.end(), found["opener"]
        if not opener:
            continue
        is_closed = last_closer[opener] >= position
        if is_closed:
            position = text.index(_CLOSERS[opener], position) + len(_CLOSERS[opener])
        else:
            heading = _HEADING.search(text, position)
            position = heading.start() if heading else len(text)
        yield found.start(), position, is_closed


def _gap_for(comment: str) -> str:
    """Return the line breaks that stand in for a comment. Within a quotation, they stay quoted."""
    later_lines = comment.split("\n")[1:]
    is_quoted = all(line.lstrip().startswith(">") for line in later_lines)
    return ("\n>" if is_quoted else "\n") * len(later_lines)


def without_comments(lines: list[str]) -> tuple[list[str], list[Comment]]:
    """Return as many lines with their comments taken out, and the comments."""
    text, parts, comments = "\n".join(lines), [], []
    line, copied_to = 1, 0
    for start, end, is_closed in _spans(text):
        line += text.count("\n", copied_to, start)
        comments.append(Comment(line, text[start:end], is_closed))
        parts += [text[copied_to:start], _gap_for(text[start:end])]
        line, copied_to = line + text.count("\n", start, end), end
    kept = "".join([*parts, text[copied_to:]]).split("\n")
    for index in range(1, len(kept)):
        # Left blank, it would end a secret quotation early and make a passage of the rest.
        if lines[index].strip() and not kept[index].strip() and kept[index - 1].lstrip().startswith(">"):
            kept[index] = ">"
    return kept, comments
