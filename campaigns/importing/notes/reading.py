"""Sorts a file of notes into scenes, and what is in each. Nothing is checked against a campaign yet."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from textwrap import wrap
from typing import Literal

from markdown_it import MarkdownIt
from markdown_it.token import Token
from msgspec import Struct

from campaigns.importing.blocks.block import Block
from campaigns.importing.blocks.finding import Found, find_blocks
from campaigns.importing.blocks.lines import Line, plain, read_line
from campaigns.importing.notes.bare_lines import clock_command, item_of, names_extras, sheet_named
from campaigns.importing.notes.cast_lines import is_a_cast_line, name_and_rest
from campaigns.importing.source import Request
from campaigns.importing.table import NoNames, Row, Table, find_table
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
_FOR_THE_GM = re.compile(
    r"(?i)\W*(gm|dm|dj|secret\w*|m[aá]ster|director|s[oó]lo (para )?(el )?(dj|m[aá]ster))\b"
)
_COMMENT = re.compile(r"<!--.*?(-->|\Z)", re.DOTALL)
_FENCE = re.compile(r" *(`{3,}|~{3,}) *([\w-]*)")
_NO_BLOCKS_IN = ("turnkeeper", "statblock", "yaml", "json")
_A_CALLOUT = re.compile(r"\[!(?P<kind>[\w-]+)\][-+]?")
_NEW_ITEM = re.compile(r"([-*+•|]|[0-9]+[.)]) ?")


class Item(Struct):
    line: int
    kind: Literal["note", "aloud", "command", "cast", "table", "block"]
    text: str = ""
    table: Table | None = None
    block: Block | None = None
    is_of_the_party: bool = False
    sheet: str = ""  # the template that a character's line names


class Section(Struct):
    line: int
    title: str
    items: list[Item] = []

    @property
    def is_a_scene(self) -> bool:
        return any(each.kind not in ("note", "block") for each in self.items)


class Notes(Struct):
    own: list[Item]  # the campaign's: above the first scene, or under a heading that is none
    scenes: list[Section]
    blocks: list[Item]
    unread_fences: list[int] = []  # of stat blocks in YAML
    no_scenes: list[str] = []  # headings that have only notes under them


class _Heading(Struct):
    line: int
    level: int
    title: str


def split_lines(text: str) -> list[str]:
    lines = re.split(r"\r\n?|\n", text) if len(text) <= limits.NOTES_BYTES else []
    if len(text) > limits.NOTES_BYTES or len(lines) > limits.NOTES_LINES:
        raise Refusal(
            "A text is at most 2 MB and {limit} lines, which is the limit.", limit=limits.NOTES_LINES
        )
    return lines


def _outside_code(raw: list[str]) -> Iterator[Line]:
    """What is fenced as commands or data is no stat block, and ends any."""
    opened = ""
    for number, text in enumerate(raw, 1):
        fence = _FENCE.match(text)
        if opened or (fence and fence[2].lower() in _NO_BLOCKS_IN):
            yield Line(number, "```", level=1)
            opened = "" if opened and fence and not fence[2] else opened or "open"
        else:
            yield read_line(number, "" if fence else text)


def blocks_in(raw: list[str]) -> list[Found]:
    if not re.search(r"(?i)\b(armou?r|ac|armadura|ca)\b", "\n".join(raw)):
        return []
    return find_blocks(list(_outside_code(raw)), is_a_cast_line)


def _tokens(raw: list[str]) -> list[Token]:
    """Only its blocks are wanted: text stays as it was written."""
    parser = MarkdownIt("commonmark").enable("table").disable(["inline", "code", "html_block", "reference"])
    return parser.parse("\n".join(raw))


def _table(tokens: list[Token], at: int) -> Table | None:
    """If it has a column of names and one of hit points."""
    rows: list[Row] = []
    while (token := tokens[at := at + 1]).type != "table_close":
        if token.type == "tr_open" and token.map:
            rows.append(Row(token.map[0] + 1, []))
        elif token.type == "inline":
            rows[-1].cells.append(plain(token.content))
    with suppress(NoNames):
        table = find_table((each for each in rows if any(each.cells)), "")
        return table if table.has_hp and table.rows else None
    return None


def _paragraphs(raw: list[str], first: int, kind: Literal["note", "aloud"]) -> Iterator[Item]:
    """Lines that were only wrapped are joined."""
    open_ended: Item | None = None
    for number, written in enumerate(raw, first):
        line, text = read_line(number, written), " ".join(written.split())
        if kind == "note" and is_a_cast_line(line):
            yield Item(number, "cast", re.sub(r"^[0-9]+[.)] ", "", line.text))
            open_ended = None
        elif not line.text or _FENCE.match(text):
            open_ended = None
        elif open_ended and not _NEW_ITEM.match(text) and len(open_ended.text) < limits.NOTE_LETTERS:
            open_ended.text += f" {text}"
        else:
            yield (open_ended := Item(number, kind, text))


def _quotation(raw: list[str], first: int) -> list[Item]:
    """One that begins `GM only`, or is a callout such as `[!secret]`, is for the GM."""
    lines = [each.lstrip("> \t") for each in raw]
    callout = _A_CALLOUT.match(lines[0])
    is_to_read = not callout or re.search("quote|read|aloud|cite|leer", callout["kind"], re.IGNORECASE)
    if _FOR_THE_GM.match(lines[0]) or not is_to_read:
        return list(_paragraphs(lines, first, "note"))
    lines[0] = "" if callout else lines[0]
    passage = " ".join(filter(None, (read_line(0, each).text for each in lines)))
    return [Item(first, "aloud", passage)] if passage else []


def _marked(
    tokens: list[Token], raw: list[str], notes: Notes
) -> Iterator[tuple[range, list[Item | _Heading]]]:
    """What the markup sets apart, with the lines that it takes."""
    taken_to = 0
    for at, token in enumerate(tokens):
        if not token.map or token.map[0] < taken_to:
            continue
        lines, first = range(*token.map), token.map[0] + 1
        found: list[Item | _Heading] | None = None
        if token.type == "heading_open":
            title = plain(tokens[at + 1].content)
            is_meant = token.markup[0] == "#" or (len(lines) == 2 and not title.endswith("."))
            found = [_Heading(first, int(token.tag[1]), title)] if is_meant and title else None
        elif token.type == "fence" and token.info.strip().lower() == "turnkeeper":
            numbered = enumerate(map(str.strip, token.content.splitlines()), first + 1)
            found = [Item(n, "command", text) for n, text in numbered if text and not text.startswith("#")]
        elif token.type == "fence" and token.info.strip().lower() == "statblock":
            notes.unread_fences.append(first)
        elif token.type == "blockquote_open":
            found = [*_quotation(raw[lines.start : lines.stop], first)]
        elif token.type == "table_open" and (table := _table(tokens, at)):
            found = [Item(first, "table", table=table)]
        if found is not None:
            taken_to = lines.stop
            yield lines, found


def _without_comments(raw: list[str]) -> tuple[list[str], list[Item]]:
    """What is commented out makes nothing, but is kept as a note."""
    text, comments, line, counted_to = "\n".join(raw), [], 1, 0
    for each in _COMMENT.finditer(text):
        line, counted_to = line + text.count("\n", counted_to, each.start()), each.start()
        comments.append(Item(line, "note", " ".join(each[0].split())))
    return _COMMENT.sub(lambda each: "\n" * each[0].count("\n"), text).split("\n"), comments


def _in_order(raw: list[str], found: list[Found], notes: Notes) -> list[Item | _Heading]:
    rest = list(raw)
    for each in found:
        rest[each.lines.start : each.lines.stop] = [""] * len(each.lines)
    rest, comments = _without_comments(rest)
    # Front matter would be taken for a rule and a heading.
    matter = rest.index("---", 1) + 1 if rest[0] == "---" and "---" in rest[1:50] else 0
    things: list[Item | _Heading] = [Item(each.lines.start + 1, "block", block=each.block) for each in found]
    for lines, marked in list(_marked(_tokens([""] * matter + rest[matter:]), rest, notes)):
        things += marked
        rest[lines.start : lines.stop] = [""] * len(lines)
    things += [*comments, *list(_paragraphs(rest, 1, "note"))]
    return sorted(things, key=lambda each: each.line)


def _short_enough(item: Item) -> list[Item]:
    if item.kind not in ("note", "aloud") or len(item.text) <= limits.NOTE_LETTERS:
        return [item]
    return [Item(item.line, item.kind, each) for each in wrap(item.text, limits.NOTE_LETTERS)]


def _read_bare_lines(section: Section, sheets: Mapping[str, str], pack: Pack) -> None:
    """A line about a monster that the scene has anyway is a note on how to play it."""
    given = fold(" ".join(each.text for each in section.items if each.kind in ("command", "cast")))
    for each in section.items:
        if not (item := each.kind == "note" and item_of(each.text)):
            continue
        if command := clock_command(item):
            each.kind, each.text = "command", command
        elif (sheet := sheet_named(item, sheets)) and fold(sheet) not in given:
            each.kind, each.text, each.sheet = "cast", item, sheet
            given += fold(name_and_rest(item)[0])
        elif not pack.health and names_extras(item):
            each.kind, each.text = "cast", item


def read_notes(raw: list[str], found: list[Found], request: Request) -> Notes:
    notes = Notes([], [], [])
    things = _in_order(raw, found, notes)
    levels = {each.level for each in things if isinstance(each, _Heading) and not _PARTY.matches(each.title)}
    scene_level = 2 if 2 in levels else 1
    sections, party_level, are_players = [Section(0, "")], 0, True
    for each in things:
        if isinstance(each, Item):
            each.is_of_the_party = bool(party_level) and are_players
            is_a_template = each.kind == "block" and not each.is_of_the_party
            (notes.blocks if is_a_template else notes.own if party_level else sections[-1].items).extend(
                _short_enough(each)
            )
        elif _PARTY.matches(each.title.rstrip(":")):
            party_level, are_players = each.level, True
        elif party_level and each.level > max(party_level, scene_level):
            notes.own.append(Item(each.line, "note", each.title))
            are_players = not _NOT_PLAYERS.search(each.title)
        else:
            party_level = 0
            if each.level <= scene_level:
                sections.append(Section(each.line, each.title if each.level == scene_level else ""))
            if each.level != scene_level:
                sections[-1].items.append(Item(each.line, "note", each.title))
    sheets = {**request.sheets, **{fold(each.block.name): each.block.name for each in found}}
    for section in sections:
        if section.title:
            _read_bare_lines(section, sheets, request.pack)
        if section.title and section.is_a_scene:
            notes.scenes.append(section)
        elif section.items:
            notes.own += [Item(section.line, "note", section.title)] if section.title else []
            notes.own += section.items
            notes.no_scenes += [section.title] if section.title else []
    notes.own.sort(key=lambda each: each.line)
    _check_size(notes)
    return notes


def _check_size(notes: Notes) -> None:
    items = [*notes.own, *(each for scene in notes.scenes for each in scene.items)]
    count = sum(each.kind in ("command", "cast", "table") for each in items)
    if count > limits.NOTES_COMMANDS or len(notes.scenes) > limits.SCENES_IN_NOTES:
        raise Refusal(
            "Notes hold at most {scenes} scenes and {limit} commands, which is the limit.",
            scenes=limits.SCENES_IN_NOTES,
            limit=limits.NOTES_COMMANDS,
        )
