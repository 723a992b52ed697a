"""A file of notes as values, once it has been sorted into scenes."""

from textwrap import wrap
from typing import Literal

from msgspec import Struct

from campaigns.importing.fifth_edition.block import StatBlock
from campaigns.importing.notes.comments import Comment
from campaigns.importing.spreadsheets.table import Table
from rules.model import limits
from rules.model.messages import Message
from rules.model.state import SectionCopy
from rules.model.text import CONTROL


class Item(Struct):
    """One thing in some notes: a note, a passage, a command, a character's line, a table or a stat block."""

    line: int
    kind: Literal["note", "aloud", "command", "cast", "table", "block"]
    text: str = ""
    table: Table | None = None
    block: StatBlock | None = None
    is_of_the_party: bool = False
    is_hidden: bool = False  # the lines around it say so
    is_unplayed: bool = False  # it is a row to roll on, or data for another tool
    is_a_clock: bool = False  # its command stands for an item such as `Alarm: 6-clock`
    is_kept: bool = False  # that clock is the campaign's
    is_only_a_template: bool = False  # its character comes only if a table's row is rolled
    is_among_clocks: bool = False  # it is under a heading such as `Clocks`
    subheading: str = ""  # the nearest above it within its scene
    sheet: str = ""  # the template that a character's line names
    own_name: str = ""  # of the one who is made from that template
    lines: tuple[str, ...] = ()  # of a sheet that runs over several


class Heading(Struct):
    """A Markdown heading, with its line and its level."""

    line: int
    level: int
    title: str


class NotesSection(Struct):
    """A heading, and the items under it."""

    line: int
    title: str
    items: list[Item] = []
    level: int = 0
    written: list[str] = []  # its lines, with the heading and any subheadings that are no scenes
    name: str = ""  # of its scene
    is_for_reference: bool = False  # its heading is one such as `Factions`, or is under that one

    @property
    def is_a_scene(self) -> bool:
        """Whether it has something to play, and is not only for reference."""
        return self.has_more_than_notes and not self.is_for_reference

    @property
    def has_more_than_notes(self) -> bool:
        """Whether it holds anything but notes and stat blocks."""
        return any(item.kind not in ("note", "block") for item in self.items)

    @property
    def only_lists_clocks(self) -> bool:
        """Whether it has clocks, and nothing but notes outside a heading such as `Clocks`."""
        played = [item for item in self.items if item.kind not in ("note", "block")]
        return any(item.is_a_clock for item in played) and all(
            item.is_among_clocks and (item.is_a_clock or item.kind == "aloud") for item in played
        )

    @property
    def shown_title(self) -> str:
        """Its heading as the reader shows it."""
        return self.title.replace("`", "")[: limits.NOTE_LETTERS]

    def copy_in(self, file: str) -> SectionCopy:
        """Return the copy that its scene keeps, in lines that a campaign can hold."""
        text: list[str] = []
        for written in "\n".join(self.written).rstrip().split("\n"):
            line = CONTROL.sub(" ", written.expandtabs(4))
            text += [line] if len(line) <= limits.NOTE_LETTERS else wrap(line, limits.NOTE_LETTERS)
        return SectionCopy(file, self.shown_title, self.line, self.level, tuple(text))


class Notes(Struct):
    """A whole text, sorted into the campaign's items, scenes and stat blocks, with what to report of it."""

    own: list[Item]  # the campaign's: above the first scene, or under a heading that is none
    scenes: list[NotesSection]
    blocks: list[Item]
    written: list[str] = []  # the lines of the text
    first_heading: int = 0  # the line of the first that is more than the file's title
    nearly: dict[int, Message] = {}  # why each of these lines made nothing, though it came close
    without_numbers: list[str] = []  # those whom a list only names
    passed_over: dict[int, str] = {}  # by line, how each item begins that is among characters and gave none
    unplayed: dict[str, list[str]] = {}  # the parts of each player's sheet that are only a note
    uncarried: dict[str, list[str]] = {}  # counts that became only a note, by whose they are
    rules_left: dict[str, list[str]] = {}  # sentences like rules that became only a note, by whose they are
    only_templates: list[str] = []  # those who come only if a row of a table is rolled
    taken_as_the_party: str = ""  # a heading such as `Characters`, for want of a surer one
    no_scenes: list[str] = []  # headings that have only notes under them
    for_reference: list[str] = []  # headings that have more, but are never scenes
    asides: list[int] = []  # the first lines of quotations that are wholly or partly for the GM
    odd_comments: list[Comment] = []  # those that may hide more than was meant
