"""Notes as values: a section as it was written, and the blocks and spans in which it is shown."""

from typing import Literal

from msgspec import Struct

Style = Literal["bold", "italic", "code", "struck", "comment"]
BlockKind = Literal["heading", "paragraph", "item", "row", "code", "rule"]


class Section(Struct, frozen=True):
    """A heading and the lines under it, up to the next heading. What stands above the first has level 0."""

    file: str  # its path, as it is shown
    line: int  # of its heading, counted from 1
    level: int
    title: str
    source: str  # as it was written, with its heading


class Span(Struct, frozen=True):
    """Some words that all look alike. Those of an image or an embed are styled as a comment."""

    text: str
    styles: tuple[Style, ...] = ()
    link: str = ""  # where it leads, as it was written


class Block(Struct, frozen=True):
    """A heading, a paragraph, an item of a list, a row of a table or some code, without its markup.

    Its text has a line break wherever the file has one, and a tab between a row's cells.
    """

    kind: BlockKind
    line: int  # of its start in the file
    spans: tuple[Span, ...] = ()
    depth: int = 0  # how many lists it is in; for a heading, its level
    marker: str = ""  # an item's bullet, number or box; for code, the word after its fence
    group: int = 0  # the line on which its outermost quotation starts, or else its table or its list
    is_header: bool = False  # of its table; or a paragraph that is the title of its callout
    quotes: int = 0  # how many quotations it is in
    callout: str = ""  # the type of the innermost callout or Homebrewery box that it is in

    @property
    def text(self) -> str:
        """All its words, as they are shown."""
        return "".join(span.text for span in self.spans)

    def line_at(self, position: int) -> int:
        """Return the line of the file on which a position in its text lies."""
        return self.line + self.text.count("\n", 0, position)
