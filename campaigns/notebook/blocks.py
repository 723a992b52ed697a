"""Turns a section into the blocks in which it is shown. No text is dropped."""

import re
from functools import lru_cache

from markdown_it.token import Token
from msgspec import Struct

from campaigns.notebook.layout import Place, cells_of, parse_layout
from campaigns.notebook.letters import tidied, with_plain_line_ends
from campaigns.notebook.sections import heading_of
from campaigns.notebook.spans import spans_of, with_comments, with_comments_set_aside
from campaigns.notebook.stretches import front_matter_end
from campaigns.notebook.text import Block, BlockKind, Section, Span
from rules.model.records import replace

_CALLOUT = re.compile(r"\[!(?P<type>[^]\n\x01]{1,80})\][-+]?[ \t]*(?P<title>[^\n]*)\n?")
_TASK_BOX = re.compile(r"\[([ xX])\](?:[ \t]+|$)")
_FENCE_WORD = re.compile(r"[\w+#-]*")


def blocks_of(section: Section) -> list[Block]:
    """Return a section's blocks, in order, starting with its heading if it has one."""
    return list(_blocks_of(section))


@lru_cache(maxsize=64)
def _blocks_of(section: Section) -> tuple[Block, ...]:
    """Return a section's blocks. The latest are remembered, since they are drawn again and again."""
    source = tidied(with_plain_line_ends(section.source))
    blocks, line = [], section.line
    if section.line == 1 and not section.level and (end := front_matter_end(source)):
        properties = source[:end].partition("\n")[2].rpartition("\n")[0]
        blocks.append(Block("code", 2, (Span(properties.expandtabs(4)),), marker="yaml"))
        line, source = line + source.count("\n", 0, end), source[end:]
    source, comments = with_comments_set_aside(source)
    lines = source.split("\n")
    if section.level:
        title, height = heading_of(source)
        spans, _ = _trimmed(spans_of(title, comments))
        blocks.append(Block("heading", line, spans, depth=section.level))
        line, lines = line + height, lines[height:]
    tokens, places = parse_layout(lines, line)
    return (*blocks, *_Builder(places, comments).build(tokens))


class _List(Struct):
    """A list that is being read."""

    line: int
    first_number: str = ""
    items: int = 0


class _Quotation(Struct):
    """A quotation that is being read."""

    line: int
    callout: str = ""
    empty_title: Block | None = None


class _Builder:
    """Makes blocks of the parser's tokens, keeping track of the lists and quotations that they are in."""

    def __init__(self, places: list[Place], comments: list[str]) -> None:
        self._places, self._comments = places, comments
        self._blocks: list[Block] = []
        self._lists: list[_List] = []
        self._quotations: list[_Quotation] = []
        self._last_quotation: _Quotation | None = None
        self._marker = ""  # of an item whose text is still to come

    def build(self, tokens: list[Token]) -> list[Block]:
        """Return the blocks that the tokens stand for."""
        for index, token in enumerate(tokens):
            at = token.map[0] if token.map else 0
            match token.type:
                case "blockquote_open":
                    resumed = self._last_quotation if self._places[at].resumes_a_quotation else None
                    self._quotations.append(resumed or _Quotation(self._places[at].line))
                    self._last_quotation = None
                case "blockquote_close":
                    self._close_quotation()
                case "bullet_list_open" | "ordered_list_open":
                    self._lists.append(_List(self._places[at].line))
                case "bullet_list_close" | "ordered_list_close":
                    self._lists.pop()
                case "list_item_open":
                    self._marker = self._next_marker(token)
                    if tokens[index + 1].type != "paragraph_open":
                        self._add_paragraph(at, "")
                case "paragraph_open":
                    self._add_paragraph(at, tokens[index + 1].content)
                case "heading_open":
                    spans = spans_of(tokens[index + 1].content, self._comments)
                    self._blocks.append(replace(self._block("heading", at, spans), depth=int(token.tag[1])))
                case "row":
                    self._add_row(at, token)
                case "fence":
                    self._add_code(at, token)
                case "hr":
                    self._blocks.append(self._block("rule", at, []))
        return self._blocks

    def _block(self, kind: BlockKind, at: int, spans: list[Span]) -> Block:
        """Return a block that starts at one of the parser's lines, within all that is open there."""
        place = self._places[at]
        around = [_Quotation(place.box.line, place.box.kind)] if place.box else []
        around += self._quotations
        callouts = [quotation.callout for quotation in around if quotation.callout]
        return Block(
            kind,
            place.line,
            tuple(spans),
            depth=len(self._lists),
            group=around[0].line if around else self._lists[0].line if self._lists else 0,
            quotes=place.boxes + len(self._quotations),
            callout=callouts[-1] if callouts else "",
        )

    def _next_marker(self, item: Token) -> str:
        """Return an item's bullet or number. A list whose items all say `1.` is counted up."""
        within = self._lists[-1]
        within.items += 1
        if not item.info:
            return item.markup
        within.first_number = within.first_number or item.info
        if within.items > 1 and item.info == within.first_number:
            return f"{int(item.info) + within.items - 1}{item.markup}"
        return item.info + item.markup

    def _add_paragraph(self, at: int, markdown: str) -> None:
        """Add a paragraph or an item. Any line of it that starts a callout is that callout's title."""
        lines = [line.strip() for line in markdown.split("\n")]
        start = 0
        for index, line in enumerate(lines):
            if self._quotations and (callout := _CALLOUT.match(line)):
                self._add_text(at + start, lines[start:index])
                self._add_title(at + index, callout)
                start = index + 1
        self._add_text(at + start, lines[start:])

    def _add_title(self, at: int, callout: re.Match[str]) -> None:
        """Start a callout, and add its title if it has one."""
        self._quotations[-1].callout = callout["type"].strip().lower()
        self._quotations[-1].empty_title = None
        title = replace(
            self._block("paragraph", at, spans_of(callout["title"], self._comments)), is_header=True
        )
        if title.spans:
            self._blocks.append(title)
        else:
            self._quotations[-1].empty_title = title

    def _close_quotation(self) -> None:
        """End a quotation. A callout with nothing in it still gets a block, so that its type is shown."""
        self._last_quotation = self._quotations.pop()
        title = self._last_quotation.empty_title
        if title and not (self._blocks and self._blocks[-1].line >= title.line):
            self._blocks.append(title)

    def _add_text(self, at: int, lines: list[str]) -> None:
        """Add some lines as an item if one has just begun, or else as a paragraph if they show anything."""
        markdown, marker, self._marker = "\n".join(lines), self._marker, ""
        if marker and not marker[0].isdigit() and (box := _TASK_BOX.match(markdown)):
            markdown, marker = markdown[box.end() :], f"[{box[1].lower()}]"
        spans, lines_left_out = _trimmed(spans_of(markdown, self._comments))
        if spans or marker:
            block = self._block("item" if marker else "paragraph", at, list(spans))
            self._blocks.append(replace(block, line=block.line + lines_left_out, marker=marker))

    def _add_row(self, at: int, row: Token) -> None:
        """Add a table's row, with a tab between its cells."""
        spans: list[Span] = []
        for cell in cells_of(row.content):
            spans += [Span("\t"), *_trimmed(spans_of(cell, self._comments))[0]]
        block = self._block("row", at, spans[1:])
        group = block.group if block.quotes else self._places[row.meta["table"]].line
        self._blocks.append(replace(block, group=group, is_header=row.meta["is_header"]))

    def _add_code(self, at: int, fence: Token) -> None:
        """Add what a fence holds. If more than a word follows its opening, that is its first line."""
        lines = enumerate(fence.content.split("\n")[:-1], at + 1)
        code = "\n".join(line for index, line in lines if not self._places[index].is_added)
        opening = fence.info.strip()
        is_a_word = bool(_FENCE_WORD.fullmatch(opening))
        text = code if is_a_word else f"{opening}\n{code}"
        block = self._block("code", at, with_comments([Span(text.expandtabs(4))], self._comments))
        word = _FENCE_WORD.findall(opening)[0]
        self._blocks.append(replace(block, line=block.line + bool(is_a_word and code), marker=word.lower()))


def _trimmed(spans: list[Span]) -> tuple[tuple[Span, ...], int]:
    """Return some spans with no space at either end, and how many lines were left out at the start."""
    worded = [index for index, span in enumerate(spans) if span.text.strip()]
    if not worded:
        return (), 0
    kept = spans[worded[0] : worded[-1] + 1]
    before = "".join(span.text for span in spans[: worded[0]]) + kept[0].text.removesuffix(
        kept[0].text.lstrip()
    )
    kept[0] = replace(kept[0], text=kept[0].text.lstrip())
    kept[-1] = replace(kept[-1], text=kept[-1].text.rstrip())
    return tuple(kept), before.count("\n")
