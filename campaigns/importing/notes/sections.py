"""Sorts a file of notes into scenes, and what is in each. Nothing is checked against a campaign yet."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from itertools import chain, islice
from textwrap import wrap
from typing import Literal

from markdown_it import MarkdownIt
from markdown_it.token import Token
from msgspec import Struct

from campaigns.importing.fifth_edition.block import StatBlock
from campaigns.importing.fifth_edition.boundaries import FoundBlock, find_blocks
from campaigns.importing.hidden_words import says_hidden
from campaigns.importing.markup import Line, plain, read_line
from campaigns.importing.notes.asides import is_a_label
from campaigns.importing.notes.bare_lines import clock_command, item_of, names_extras, sheet_named
from campaigns.importing.notes.cast_lines import is_a_cast_line, name_and_rest, says_player
from campaigns.importing.notes.comments import Comment, without_comments
from campaigns.importing.notes.passages import is_quoted, read_quotation, warns_off, with_boxes_quoted
from campaigns.importing.source import ImportRequest
from campaigns.importing.spreadsheets.table import NoNames, Row, Table, find_table
from rules.model import limits
from rules.model.messages import Refusal
from rules.model.pack import Pack
from rules.model.terms import Term
from rules.model.text import fold

_PARTY = Term(
    *("party", "grupo", "the party", "el grupo", "players", "the players", "pcs", "player characters"),
    *("jugadores", "los jugadores", "pjs", "personajes jugadores"),
    *("crew", "the crew", "banda", "la banda"),
)
_NOT_PLAYERS = re.compile(r"(?i)\b(npcs?|pnjs?|foes?|enem\w+|villa\w+|monst\w+|all(y|ies)|aliad\w+)\b")
_FENCE = re.compile(r" *(`{3,}|~{3,}) *([\w-]*)")
_NO_BLOCKS_IN = ("turnkeeper", "statblock", "yaml", "json")
_NEW_ITEM = re.compile(r"([-*+•|]|[0-9]+[.)]) ?")


class Item(Struct):
    """One thing in some notes: a note, a passage, a command, a character's line, a table or a stat block."""

    line: int
    kind: Literal["note", "aloud", "command", "cast", "table", "block"]
    text: str = ""
    table: Table | None = None
    block: StatBlock | None = None
    is_of_the_party: bool = False
    is_hidden: bool = False  # the lines around it say so
    sheet: str = ""  # the template that a character's line names


class NotesSection(Struct):
    """A heading, and the items under it."""

    line: int
    title: str
    items: list[Item] = []

    @property
    def is_a_scene(self) -> bool:
        """Whether it holds anything but notes and stat blocks."""
        return any(item.kind not in ("note", "block") for item in self.items)


class Notes(Struct):
    """A whole text, sorted into the campaign's items, scenes and stat blocks, with what to report of it."""

    own: list[Item]  # the campaign's: above the first scene, or under a heading that is none
    scenes: list[NotesSection]
    blocks: list[Item]
    unread_fences: list[int] = []  # of stat blocks in YAML
    no_scenes: list[str] = []  # headings that have only notes under them
    asides: list[int] = []  # the first lines of quotations that are wholly or partly for the GM
    odd_comments: list[Comment] = []  # those that may hide more than was meant


class _Heading(Struct):
    """A Markdown heading, with its line and its level."""

    line: int
    level: int
    title: str


def split_lines(text: str) -> list[str]:
    """Return the lines of a text, and refuse one that is too long."""
    lines = text.split("\n") if len(text) <= limits.NOTES_BYTES else []
    if len(text) > limits.NOTES_BYTES or len(lines) > limits.NOTES_LINES:
        raise Refusal(
            "A text is at most 2 MB and {limit} lines, which is the limit.", limit=limits.NOTES_LINES
        )
    return lines


def _outside_code(raw: list[str]) -> Iterator[Line]:
    """Yield each line without markup. Fenced commands or data become headings, so that they end any block."""
    is_inside = False
    for number, text in enumerate(raw, 1):
        fence = _FENCE.match(text)
        if is_inside or (fence and fence[2].lower() in _NO_BLOCKS_IN):
            yield Line(number, "```", level=1)
            is_inside = not (is_inside and fence and not fence[2])  # a bare fence closes it
        else:
            yield read_line(number, "" if fence else text)


def blocks_in(raw: list[str]) -> list[FoundBlock]:
    """Return the stat blocks in the lines of a text."""
    if not re.search(r"(?i)\b(armou?r|ac|armadura|ca)\b", "\n".join(raw)):
        return []
    return find_blocks(list(_outside_code(raw)), is_a_cast_line)


def _tokens(raw: list[str]) -> list[Token]:
    """Return the Markdown tokens for a text's blocks. What is inside each stays as it was written."""
    parser = MarkdownIt("commonmark").enable("table").disable(["inline", "code", "html_block", "reference"])
    return parser.parse("\n".join(raw))


def _table(tokens: list[Token], opening: int) -> Table | None:
    """Return the table that opens at this token, if it has a column of names and one of hit points."""
    rows: list[Row] = []
    for token in islice(tokens, opening + 1, None):
        if token.type == "table_close":
            break
        if token.type == "tr_open" and token.map:
            rows.append(Row(token.map[0] + 1, []))
        elif token.type == "inline":
            rows[-1].cells.append(plain(token.content))
    with suppress(NoNames):
        table = find_table((row for row in rows if any(row.cells)), "")
        return table if table.has_hp and table.rows else None
    return None


def _paragraphs(raw: list[str], first: int) -> Iterator[Item]:
    """Yield notes and characters' lines. Lines of a note that were only wrapped are joined."""
    open_ended: Item | None = None
    for number, written in enumerate(raw, first):
        line, text = read_line(number, written), " ".join(written.split())
        if is_a_cast_line(line):
            yield Item(number, "cast", re.sub(r"^[0-9]+[.)] (\[[ xX]\] )?", "", line.text))
            open_ended = None
        elif not line.text or _FENCE.match(text):
            open_ended = None
        elif open_ended and not _NEW_ITEM.match(text) and len(open_ended.text) < limits.NOTE_LETTERS:
            open_ended.text += f" {text}"
        else:
            open_ended = Item(number, "note", text)
            yield open_ended


def _line_above(raw: list[str], index: int) -> str:
    """Return the nearest line above an index that is not blank, or nothing."""
    return next((raw[above] for above in range(index - 1, -1, -1) if raw[above].strip()), "")


def _quotation(raw: list[str], lines: range, notes: Notes) -> Iterator[Item]:
    """Yield a quotation's passage, its part for the GM, and what the unquoted lines just under it hold."""
    written, first = raw[lines.start : lines.stop], lines.start + 1
    if is_quoted(written[0]):  # and not an item of a list, such as `- > text`
        quotation = read_quotation(written)
        is_warned_off = warns_off(_line_above(raw, lines.start))
        if quotation.passage:
            yield Item(first, "note" if is_warned_off else "aloud", quotation.passage)
        if quotation.aside:
            yield Item(first, "note", quotation.aside)
        if quotation.aside or is_warned_off:
            notes.asides.append(first)
        written = ["" if is_quoted(line) else line for line in written]
    yield from _paragraphs(written, first)


def _marked_up(
    tokens: list[Token], raw: list[str], notes: Notes
) -> Iterator[tuple[range, list[Item | _Heading]]]:
    """Yield the lines and the items of each heading, fence of commands, quotation and table of characters."""
    taken_to = 0
    for index, token in enumerate(tokens):
        if not token.map or token.map[0] < taken_to:
            continue
        lines, first = range(*token.map), token.map[0] + 1
        found: list[Item | _Heading] | None = None
        if token.type == "heading_open":
            title = plain(tokens[index + 1].content)
            is_meant = token.markup[0] == "#" or (len(lines) == 2 and not title.endswith("."))
            found = [_Heading(first, int(token.tag[1]), title)] if is_meant and title else None
        elif token.type == "fence" and token.info.strip().lower() == "turnkeeper":
            numbered = enumerate(map(str.strip, token.content.splitlines()), first + 1)
            found = [
                Item(number, "command", text)
                for number, text in numbered
                if text and not text.startswith("#")
            ]
        elif token.type == "fence" and token.info.strip().lower() == "statblock":
            notes.unread_fences.append(first)
        elif token.type == "blockquote_open":
            found = [*_quotation(raw, lines, notes)]
        elif token.type == "table_open" and (table := _table(tokens, index)):
            found = [Item(first, "table", table=table)]
        if found is not None:
            taken_to = lines.stop
            yield lines, found


def _lines_said_to_be_hidden(raw: list[str]) -> set[int]:
    """Return the numbers of the lines that another line hides.

    That is a line such as `Hidden in the loft:` above their list, or a line that carries theirs on.
    """
    hidden: set[int] = set()
    is_led_in = False
    parents: list[tuple[int, int]] = []  # the indent and number of each item that is open
    for number, written in enumerate(raw, 1):
        if not (line := read_line(number, written)).text:
            continue
        if line.level or line.is_quoted or line.is_in_a_table:
            if is_led_in:
                hidden.add(number)
            is_led_in, parents = False, []
            continue
        indent, is_item = len(written) - len(written.lstrip()), line.is_listed or is_a_cast_line(line)
        is_wrapped = not is_item and bool(raw[number - 2].strip())
        while parents and parents[-1][0] >= indent and not is_wrapped:
            parents.pop()
        says_so = says_hidden(line.text)
        if says_so and parents and not is_a_cast_line(line):
            hidden.add(parents[-1][1])
        if is_item:
            if is_led_in or says_so or any(parent in hidden for _, parent in parents):
                hidden.add(number)
            parents.append((indent, number))
        elif not parents:
            is_led_in = (says_so or is_a_label(line.text)) and (line.text.endswith(":") or line.starts_bold)
    return hidden


def _items_and_headings(raw: list[str], found: list[FoundBlock], notes: Notes) -> list[Item | _Heading]:
    """Return all the items and headings of a text, in the order of their lines."""
    rest = list(raw)
    for stat_block in found:
        rest[stat_block.lines.start : stat_block.lines.stop] = [""] * len(stat_block.lines)
    rest, comments = without_comments(rest)
    rest = with_boxes_quoted(rest)
    notes.odd_comments = [comment for comment in comments if comment.hides_a_heading or not comment.is_closed]
    # Front matter would be taken for a rule and a heading.
    matter = rest.index("---", 1) + 1 if rest[0] == "---" and "---" in rest[1:50] else 0
    hidden = _lines_said_to_be_hidden(rest)
    things: list[Item | _Heading] = [
        Item(stat_block.lines.start + 1, "block", block=stat_block.block) for stat_block in found
    ]
    for lines, marked in list(_marked_up(_tokens([""] * matter + rest[matter:]), rest, notes)):
        things += marked
        rest[lines.start : lines.stop] = [""] * len(lines)
    things += [Item(comment.line, "note", " ".join(comment.text.split())) for comment in comments]
    things += list(_paragraphs(rest, 1))
    for thing in things:
        if isinstance(thing, Item):
            thing.is_hidden = thing.line in hidden
    return sorted(things, key=lambda thing: thing.line)


def _short_enough(item: Item) -> list[Item]:
    """Return an item as it is, or a long note or passage as several that can each be stored."""
    if item.kind not in ("note", "aloud") or len(item.text) <= limits.NOTE_LETTERS:
        return [item]
    return [Item(item.line, item.kind, piece) for piece in wrap(item.text, limits.NOTE_LETTERS)]


def _read_bare_lines(section: NotesSection, sheets: Mapping[str, str], pack: Pack) -> None:
    """Turn a section's listed notes that name a clock, a template or some extras into items that make them.

    A line about a monster that the scene has anyway stays a note on how to play it.
    """
    given = fold(" ".join(item.text for item in section.items if item.kind in ("command", "cast")))
    for entry in section.items:
        item = item_of(entry.text) if entry.kind == "note" else ""
        if not item:
            continue
        if command := clock_command(item):
            entry.kind, entry.text = "command", command
        elif (sheet := sheet_named(item, sheets)) and fold(sheet) not in given:
            entry.kind, entry.text, entry.sheet = "cast", item, sheet
            given += fold(name_and_rest(item)[0])
        elif not pack.health and names_extras(item):
            entry.kind, entry.text = "cast", item


def _scene_level(headings: list[_Heading]) -> int:
    """Return the level of heading that starts a scene: `##`, or else the highest in use."""
    levels = {heading.level for heading in headings if not _PARTY.matches(heading.title.rstrip(":"))}
    return 2 if 2 in levels else min(levels, default=1)


def _apply_headings(things: list[Item | _Heading], scene_level: int, notes: Notes) -> None:
    """Keep from the players what stands under a heading such as `GM only`, or `Hidden` within a scene."""
    above: list[_Heading] = []
    for thing in things:
        if isinstance(thing, _Heading):
            above = [heading for heading in above if scene_level <= heading.level < thing.level] + [thing]
            continue
        if thing.kind == "aloud" and any(is_a_label(heading.title) for heading in above):
            thing.kind = "note"
            notes.asides.append(thing.line)
        subheadings = (heading.title for heading in above if heading.level > scene_level)
        thing.is_hidden = thing.is_hidden or any(
            says_hidden(title) or is_a_label(title) for title in subheadings
        )


def _sections(things: list[Item | _Heading], scene_level: int, notes: Notes) -> list[NotesSection]:
    """Sort the items under their headings. The party's, and stat blocks, go straight into `notes`."""
    sections, party_level, are_players = [NotesSection(0, "")], 0, True
    for thing in things:
        if isinstance(thing, Item):
            thing.is_of_the_party = bool(party_level) and are_players
            if thing.kind == "block" and not thing.is_of_the_party:
                notes.blocks.append(thing)
            elif party_level:
                notes.own += _short_enough(thing)
            else:
                sections[-1].items += _short_enough(thing)
        elif _PARTY.matches(thing.title.rstrip(":")):
            party_level, are_players = thing.level, True
        elif party_level and thing.level > max(party_level, scene_level):
            notes.own.append(Item(thing.line, "note", thing.title))
            are_players = not _NOT_PLAYERS.search(thing.title)
        else:
            party_level = 0
            if thing.level <= scene_level:
                sections.append(NotesSection(thing.line, thing.title if thing.level == scene_level else ""))
            if thing.level != scene_level:
                sections[-1].items.append(Item(thing.line, "note", thing.title))
    return sections


def _as_one_scene(top: NotesSection, title: str, notes: Notes) -> None:
    """Make a scene of a file that has no heading for one. Its players are the party's."""
    for item in top.items:
        item.is_of_the_party = item.kind == "cast" and says_player(item.text)
    notes.own += [item for item in top.items if item.is_of_the_party]
    top.items = [item for item in top.items if not item.is_of_the_party]
    top.line, top.title = 1, title


def read_notes(raw: list[str], found: list[FoundBlock], request: ImportRequest, title: str) -> Notes:
    """Sort a text into scenes. `title` names the scene of a file with no headings, and a paste has none."""
    notes = Notes([], [], [])
    things = _items_and_headings(raw, found, notes)
    scene_level = _scene_level([thing for thing in things if isinstance(thing, _Heading)])
    _apply_headings(things, scene_level, notes)
    sections = _sections(things, scene_level, notes)
    has_headings = len(sections) > 1
    if title and not has_headings:
        _as_one_scene(sections[0], title, notes)
    sheets = {
        **request.sheets,
        **{fold(stat_block.block.name): stat_block.block.name for stat_block in found},
    }
    for section in sections:
        if section.title:
            _read_bare_lines(section, sheets, request.pack)
        if section.title and section.is_a_scene:
            notes.scenes.append(section)
            continue
        if section.title and section.items and has_headings:
            notes.own.append(Item(section.line, "note", section.title))
            notes.no_scenes.append(section.title)
        notes.own += section.items
    notes.own.sort(key=lambda item: item.line)
    _check_size(notes)
    return notes


def _check_size(notes: Notes) -> None:
    """Refuse notes that have more scenes or commands than the limit."""
    items = chain(notes.own, *(scene.items for scene in notes.scenes))
    count = sum(item.kind in ("command", "cast", "table") for item in items)
    if count > limits.NOTES_COMMANDS or len(notes.scenes) > limits.SCENES_IN_NOTES:
        raise Refusal(
            "Notes hold at most {scenes} scenes and {limit} commands, which is the limit.",
            scenes=limits.SCENES_IN_NOTES,
            limit=limits.NOTES_COMMANDS,
        )
