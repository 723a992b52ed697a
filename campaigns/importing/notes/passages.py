"""Finds what of a quotation may be read to the players.

Where it is unclear whether a part is secret, it is.
"""

import re
from collections.abc import Iterator

from markdown_it import MarkdownIt
from msgspec import Struct

from campaigns.importing.markup import SOFT_HYPHEN, plain
from campaigns.importing.notes.asides import is_a_label, start_of_aside, start_of_italic_aside
from campaigns.markdown_links import without_links
from rules.model.text import CONTROL

_QUOTE_MARKS = re.compile(r"(?:\s*>)+ ?")
_CALLOUT = re.compile(r"\s*(?:[-*+] )?\[! ?(?P<kind>[^]]*)\][-+]?(?P<title>.*)")
_SAYS_ALOUD = re.compile(
    r"\b(?:read.?(?:aloud|out)|aloud|voz.alta|boxed|read to (?:the )?p|leer a los)"
    r"|^\W*(?:read|(?:para )?leer)\W*$",
    re.IGNORECASE,
)
_DENIES = re.compile(r"\b(?:not?|never|nunca|don['’]t|secret\w*|hidden|ocult\w+|spoiler)\b", re.IGNORECASE)
_LAYOUT = re.compile(r"^\s*(?:#{1,6} |[-_*:= ]+$)")
_NEVER_SHOWN = re.compile(
    r" ?(?:~~[^~]{1,2000}~~|\|\|[^|]{1,2000}\|\||\^\[[^][]{0,2000}\]|\[\^[^][]{1,40}\]|\^[\w-]{1,40}$)",
    re.MULTILINE,
)
# Markup that hides text in some editor, and whose end is not certain.
_CONCEALING = re.compile(
    r"%%|<!--|\{\{|\[!|^!(?=\W?\w)|\|\||~~|\^\[|^\[[^][]+\]: "
    r"|<(?:details|script|style|template|aside|del|s|strike|secret\w*|spoiler|gm|dm)\b"
    r"|<\w+\b[^<>]{0,200}(?:secret|hidden|spoiler|none|[gd]m\b)",
    re.IGNORECASE | re.MULTILINE,
)
_FORMATTING_TAG = re.compile(
    r"</?(?:(?P<gap>br|p|div|hr)|a|b|big|center|cite|em|font|i|img|mark|q|small|span|strong|su[bp]|u)\b",
    re.IGNORECASE,
)
_TIMES_SIGN = re.compile(r"(?<=[0-9])\*(?=[0-9])")
_HIGHLIGHT = re.compile(r"==(\S[^=]{0,2000})==")
_BOX_START = re.compile(r"\s*\{\{descriptive[\w,]*", re.IGNORECASE)
_TAG = re.compile(r"<[^<>]*>")

_markdown = MarkdownIt("commonmark")


class Quotation(Struct):
    """A quotation, divided between the players and the GM."""

    passage: str  # for the players
    aside: str  # the rest of it, for the GM


def is_quoted(line: str) -> bool:
    """Return whether a line begins with `>`."""
    return line.lstrip().startswith(">")


def unquoted(line: str) -> str:
    """Return a line without the `>` marks that begin it."""
    marks = _QUOTE_MARKS.match(line)
    return line[marks.end() :] if marks else line


def with_boxes_quoted(lines: list[str]) -> list[str]:
    """Return the lines with each Homebrewery `{{descriptive` box written as a quotation."""
    lines, start, depth = list(lines), None, 0
    for index, line in enumerate(lines):
        if start is None and _BOX_START.match(line):
            start, depth = index, 0
        depth += line.count("{{") - line.count("}}")
        if start is not None and depth <= 0:
            lines[start] = _BOX_START.sub("", lines[start], count=1)
            lines[index] = lines[index].replace("}}", "")
            lines[start : index + 1] = [f"> {boxed}" for boxed in lines[start : index + 1]]
            start = None
    return lines


def warns_off(line: str) -> bool:
    """Return whether a line, whatever its markup, says that the quotation under it is for the GM."""
    return is_a_label(plain(_TAG.sub(" ", unquoted(line)))) or "<details" in line.lower()


def _is_to_read_aloud(callout: re.Match[str]) -> bool:
    """Return whether a callout's type or title says to read it aloud, and nothing there forbids that."""
    kind, title = callout["kind"], plain(callout["title"])
    whole = f"{kind}. {title}"
    is_for_the_gm = _DENIES.search(whole) or start_of_aside(title) < len(title)
    is_for_the_gm = is_for_the_gm or (is_a_label(kind) and kind.lower() not in ("note", "nota"))
    return not is_for_the_gm and bool(_SAYS_ALOUD.search(kind) or _SAYS_ALOUD.search(title))


def _pieces(markdown: str) -> Iterator[str]:
    """Yield the text that inline Markdown shows, with its line breaks."""
    markdown = _TIMES_SIGN.sub(r"\\*", _HIGHLIGHT.sub(r"\1", without_links(markdown)))
    for token in _markdown.parseInline(markdown)[0].children or ():
        if token.type in ("softbreak", "hardbreak"):
            yield "\n"
        elif token.type == "html_inline" and (tag := _FORMATTING_TAG.match(token.content)):
            yield "\n" if tag["gap"] else ""
        elif token.type != "image":
            yield token.content


def _on_one_line(text: str) -> str:
    """Return a text with single spaces, and no line breaks, control characters or soft hyphens."""
    return " ".join(CONTROL.sub(" ", text).replace(SOFT_HYPHEN, "").split())


def read_quotation(lines: list[str]) -> Quotation:
    """Divide a quotation between the players and the GM. Its lines that lack a `>` are in neither part."""
    texts = [_LAYOUT.sub("", unquoted(line)) for line in lines if is_quoted(line)]
    if callout := _CALLOUT.match(texts[0]):
        if not _is_to_read_aloud(callout):
            return Quotation("", _on_one_line(" ".join(texts)))
        texts[0] = ""
    # An unquoted line may still label what is quoted after it.
    labels = (
        index for index, line in enumerate(lines) if not is_quoted(line) and start_of_aside(line) < len(line)
    )
    open_lines = sum(map(is_quoted, lines[: next(labels, len(lines))]))
    written = "\n".join(texts[:open_lines])
    markdown = _NEVER_SHOWN.sub("", written)
    concealed = _CONCEALING.search(markdown)
    open_letters = start_of_italic_aside(markdown[: concealed.start()] if concealed else markdown)
    shown = "".join(_pieces(markdown[:open_letters]))
    end = start_of_aside(shown)
    aside = [shown[end:], markdown[open_letters:], *texts[open_lines:], *_NEVER_SHOWN.findall(written)]
    passage = _on_one_line(shown[:end])
    return Quotation(passage if any(map(str.isalnum, passage)) else "", _on_one_line(" ".join(aside)))
