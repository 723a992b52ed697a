"""Sorts a file of notes into scenes, and what is in each. Nothing is checked against a campaign yet."""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, islice

from markdown_it import MarkdownIt
from markdown_it.token import Token

from campaigns.importing.fifth_edition.boundaries import FoundBlock, find_blocks
from campaigns.importing.hidden_words import says_hidden, tells_of_another_arriving
from campaigns.importing.markup import Line, plain, read_line
from campaigns.importing.notes import headings
from campaigns.importing.notes.asides import is_a_label
from campaigns.importing.notes.bare_lines import (
    clock_in_a_list,
    clock_of_someone,
    clock_on_line,
    clocks_in_prose,
    gives_a_rank,
    gives_a_standing,
    is_long_term,
    item_of,
    lines_listed_as_clocks,
    names_extras,
    ranked_in_bold,
    sheet_named,
    why_no_clock,
    why_no_monster,
    with_rank_apart,
)
from campaigns.importing.notes.belongings import is_a_belonging
from campaigns.importing.notes.cast_lines import (
    cast_text,
    counted_name,
    how_to_write_one,
    is_a_cast_line,
    mentions_hit_points,
    name_of,
    others_named,
    says_player,
)
from campaigns.importing.notes.comments import without_comments
from campaigns.importing.notes.foe_lists import foes_listed, named_foe
from campaigns.importing.notes.items import Heading, Item, Notes, NotesSection
from campaigns.importing.notes.left_out import (
    is_a_scenes_note,
    lines_listed_under,
    report_items_passed_over,
    report_monsters_left_out,
    report_people_left_out,
)
from campaigns.importing.notes.lines_below import sheets_over_lines
from campaigns.importing.notes.outline import Outline, name_scenes
from campaigns.importing.notes.party_sheets import PartySheet, without_sheets
from campaigns.importing.notes.party_tallies import read_supplies, read_tallies
from campaigns.importing.notes.passages import is_quoted, read_quotation, warns_off, with_boxes_quoted
from campaigns.importing.notes.unplayed_lines import (
    FENCE,
    counted_only_in_rows,
    lines_of_data,
    rows_to_roll_on,
)
from campaigns.importing.source import ImportRequest, check_count
from campaigns.importing.spreadsheets.table import NoNames, Row, Table, find_table
from rules.model import limits
from rules.model.messages import Message, Refusal
from rules.model.pack import Pack
from rules.model.records import replace
from rules.model.text import fold

_NO_BLOCKS_IN = ("turnkeeper", "statblock", "yaml", "json")
_DICE_COLUMN = re.compile(
    r"(?:roll|tirada|dado)?\W*(?:[0-9]?d[0-9%]{1,3})\W*|roll|tirada|dado", re.IGNORECASE
)
_COUNT_COLUMN = re.compile(r"#|count|qty\.?|quantity|how many|cantidad|cant\.?|cuántos", re.IGNORECASE)
_STEM = 4  # letters of a name, which its plural has too
_NEW_ITEM = re.compile(r"([-*+•|]|[0-9]+[.)]) ?")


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
        fence = FENCE.match(text)
        if is_inside or (fence and fence[2].lower() in _NO_BLOCKS_IN):
            yield Line(number, "```", level=1)
            is_inside = not (is_inside and fence and not fence[2])  # a bare fence closes it
        else:
            yield read_line(number, "" if fence else text)


def blocks_in(raw: list[str]) -> list[FoundBlock]:
    """Return the stat blocks in the lines of a text."""
    if not re.search(r"(?i)\b(armou?r|ac|armadura|ca)\b", "\n".join(raw)):
        return []
    found = find_blocks(list(_outside_code(raw)), is_a_cast_line)
    return [block for block in found if not _is_an_item(raw[block.lines.start : block.lines.start + 2])]


def _is_an_item(lines: list[str]) -> bool:
    """Return whether two lines are an item and one nested in it, as a character of a list begins."""
    return len(lines) == 2 and bool(re.match(r"[-*+] ", lines[0]) and re.match(r"\s+[-*+] ", lines[1]))


def _tokens(raw: list[str]) -> list[Token]:
    """Return the Markdown tokens for a text's blocks. What is inside each stays as it was written."""
    parser = MarkdownIt("commonmark").enable("table").disable(["inline", "code", "html_block", "reference"])
    return parser.parse("\n".join(raw))


def _table(tokens: list[Token], opening: int) -> Table | None:
    """Return the table that opens at this token, if it has a column of names and one of hit points.

    A table to roll on is not one.
    """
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
        is_rolled_on = any(_DICE_COLUMN.fullmatch(heading) for heading in table.header[: table.name_index])
        return table if table.has_hp and table.rows and not is_rolled_on else None
    return None


def _with_named_rows(table: Table, notes: Notes) -> Table:
    """Return a table without its rows that have no name, such as those that carry on the row above."""
    for row in table.rows:
        if not row.cells[table.name_index]:
            notes.nearly[row.line] = Message("A name needs at least one letter.")
    return replace(table, rows=[row for row in table.rows if row.cells[table.name_index]])


def _with_copies(table: Table) -> Table:
    """Return a table with a numbered row for each of those whom a column such as `Count` counts."""
    column = next(
        (index for index, heading in enumerate(table.header) if _COUNT_COLUMN.fullmatch(heading)), None
    )
    if column is None:
        return table
    counts = [row.cells[column].strip("x× ") or "1" for row in table.rows]
    is_a_numbering = table.header[column] == "#" and column < table.name_index
    if is_a_numbering or not all(re.fullmatch("[1-9][0-9]?", count) for count in counts):
        return table
    rows = []
    for row, count in zip(table.rows, counts, strict=True):
        name = row.cells[table.name_index]
        one = counted_name(f"{count} {name}", ())[0]
        for copy in [name] if count == "1" else (f"{one} {number}" for number in range(1, int(count) + 1)):
            cells = [*row.cells[: table.name_index], copy, *row.cells[table.name_index + 1 :]]
            rows.append(Row(row.line, cells[:column] + cells[column + 1 :]))
    check_count(len(rows))
    header = table.header[:column] + table.header[column + 1 :]
    return replace(table, header=header, name_index=table.name_index - (column < table.name_index), rows=rows)


def _starts_afresh(text: str, above: Item | None) -> bool:
    """Return whether a line is more than the wrapped end of a sentence in the note above it."""
    is_labelled = text.lstrip("*_").lower().startswith(("clock:", "reloj:"))
    return not above or is_labelled or above.text.endswith((".", "!", "?", ":", ")"))


def _paragraphs(raw: list[str], first: int) -> Iterator[Item]:
    """Yield notes and characters' lines. Lines of a note that were only wrapped are joined."""
    open_ended: Item | None = None
    for number, written in enumerate(raw, first):
        line, text = read_line(number, written), " ".join(written.split())
        if is_a_cast_line(line):
            yield Item(number, "cast", cast_text(line))
            open_ended = None
        elif not line.text or FENCE.match(text):
            open_ended = None
        elif (_NEW_ITEM.match(text) or _starts_afresh(text, open_ended)) and clock_on_line(text):
            yield Item(number, "note", text)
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
) -> Iterator[tuple[range, list[Item | Heading]]]:
    """Yield the lines and the items of each heading, fence of commands, quotation and table of characters."""
    taken_to = 0
    for index, token in enumerate(tokens):
        if not token.map or token.map[0] < taken_to:
            continue
        lines, first = range(*token.map), token.map[0] + 1
        found: list[Item | Heading] | None = None
        if token.type == "heading_open":
            title = plain(tokens[index + 1].content)
            is_meant = token.markup[0] == "#" or (len(lines) == 2 and not title.endswith("."))
            found = [Heading(first, int(token.tag[1]), title)] if is_meant and title else None
        elif token.type == "fence" and token.info.strip().lower() == "turnkeeper":
            numbered = enumerate(map(str.strip, token.content.splitlines()), first + 1)
            found = [
                Item(number, "command", text)
                for number, text in numbered
                if text and not text.startswith("#")
            ]
        elif token.type == "fence" and token.info.strip().lower() == "statblock":
            notes.nearly[first] = Message("A `statblock` is YAML, which is not read.")
        elif token.type == "blockquote_open":
            found = [*_quotation(raw, lines, notes)]
        elif token.type == "table_open" and (table := _table(tokens, index)):
            found = [Item(first, "table", table=_with_copies(_with_named_rows(table, notes)))]
        if found is not None:
            taken_to = lines.stop
            yield lines, found


def _carries_on(line: Line, above: Line) -> bool:
    """Return whether a line that says that someone is hidden may mean those of the line above.

    It does not if it gives someone else's hit points, or if it is a sentence on who else is to arrive.
    """
    name = fold(name_of(cast_text(above), ())[0])
    if name[:_STEM] in fold(line.text):
        return True
    if mentions_hit_points(line.text):
        return False
    return not (above.text.endswith(".") and line.text[0].isupper() and tells_of_another_arriving(line.text))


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
            parent_indent, parent = parents[-1]
            if indent > parent_indent or _carries_on(line, read_line(parent, raw[parent - 1])):
                hidden.add(parent)
        if is_item:
            if is_led_in or says_so or any(parent in hidden for _, parent in parents):
                hidden.add(number)
            parents.append((indent, number))
        elif not parents:
            is_led_in = (says_so or is_a_label(line.text)) and (line.text.endswith(":") or line.starts_bold)
    return hidden


def _items_and_headings(
    raw: list[str], found: list[FoundBlock], sheets: list[PartySheet], notes: Notes, pack: Pack
) -> list[Item | Heading]:
    """Return all the items and headings of a text, in the order of their lines."""
    rest = list(raw)
    for stat_block in found:
        rest[stat_block.lines.start : stat_block.lines.stop] = [""] * len(stat_block.lines)
    rest, comments = without_comments(rest)
    rest = with_boxes_quoted(without_sheets(rest, sheets))
    notes.odd_comments = [comment for comment in comments if comment.hides_a_heading or not comment.is_closed]
    # Front matter would be taken for a rule and a heading.
    matter = rest.index("---", 1) + 1 if rest[0] == "---" and "---" in rest[1:50] else 0
    hidden, rows, data = _lines_said_to_be_hidden(rest), rows_to_roll_on(rest), lines_of_data(rest)
    others = sheets_over_lines(rest, {*range(matter + 1), *rows, *data}, pack)
    rest, sheets = without_sheets(rest, others), [*sheets, *others]
    things: list[Item | Heading] = [
        Item(stat_block.lines.start + 1, "block", block=stat_block.block) for stat_block in found
    ]
    for lines, marked in list(_marked_up(_tokens([""] * matter + rest[matter:]), rest, notes)):
        things += marked
        rest[lines.start : lines.stop] = [""] * len(lines)
    things += [Item(comment.line, "note", " ".join(comment.text.split())) for comment in comments]
    things += [*_paragraphs(rest, 1), *(sheet.item for sheet in sheets)]
    listed = lines_listed_as_clocks(rest)
    for thing in things:
        if isinstance(thing, Item):
            if thing.kind == "note" and thing.line in listed:
                thing.text = listed[thing.line]
            thing.is_hidden |= thing.line in hidden
            thing.is_unplayed = thing.line in rows or thing.line in data
            if thing.kind == "cast" and thing.is_unplayed:
                thing.kind = "note"
            if thing.line in rows and mentions_hit_points(thing.text):
                notes.nearly[thing.line] = Message("A row of a table to roll on joins no scene.")
    return sorted(things, key=lambda thing: thing.line)


def _add_clocks_after(entry: Item, commands: list[str], section: NotesSection) -> None:
    """Put the commands of the clocks that an item gives just after it."""
    if commands:
        after = section.items.index(entry) + 1
        section.items[after:after] = [
            Item(entry.line, "command", made, is_a_clock=True, is_among_clocks=entry.is_among_clocks)
            for made in commands
        ]


def _read_bare_lines(section: NotesSection, sheets: dict[str, str], pack: Pack, notes: Notes) -> None:
    """Turn a section's notes that name a clock, a template or some extras into items that make them.

    A line about a monster that the scene has anyway stays a note on how to play it. The templates that
    counted lines will make are added to `sheets`.
    """
    commands = fold(" ".join(item.text for item in section.items if item.kind == "command"))
    named = [name_of(item.text, ()) for item in section.items if item.kind == "cast"]
    given = {fold(name) for name, _ in named}
    ranked: list[tuple[Item, str]] = []
    loot = lines_listed_under(section, headings.is_of_loot)
    factions = lines_listed_under(section, headings.is_of_factions)
    for entry in list(section.items):
        if entry.kind == "cast":
            _add_clocks_after(entry, clocks_in_prose(entry.text)[0], section)
        if entry.kind != "note" or entry.is_unplayed:
            continue
        item = item_of(entry.text) or ranked_in_bold(entry.text, pack)
        if not entry.is_among_clocks and (command := clock_of_someone(item, pack)) and section.is_a_scene:
            _add_clocks_after(entry, [command], section)
            ranked.append((entry, item))
            continue
        if command := clock_on_line(entry.text) or (
            clock_in_a_list(entry.text) if entry.is_among_clocks else ""
        ):
            # One that the players see would be shown to them before its scene.
            entry.is_kept = is_long_term(entry.text) and not command.endswith(" visible")
            entry.kind, entry.text, entry.is_a_clock = "command", command, True
            continue
        clocks, rest = clocks_in_prose(entry.text)
        _add_clocks_after(entry, clocks, section)
        item = item and (rest if clocks else item)
        is_among_clocks = entry.is_among_clocks and not clocks
        if reason := why_no_clock(rest if clocks else entry.text, is_among_clocks=is_among_clocks):
            notes.nearly[entry.line] = reason
            continue
        if not item:
            continue
        sheet = sheet_named(item, sheets)
        if sheet and fold(sheet) not in given and fold(sheet) not in commands:
            entry.kind, entry.text, entry.sheet = "cast", item, sheet
            given.add(fold(sheet))
        elif not pack.health and names_extras(item) and entry.line not in loot:
            entry.kind, entry.text = "cast", item
        elif not sheet and (reason := why_no_monster(item, sheets)):
            if not (entry.line in loot or is_a_belonging(item, pack.tallies)):
                notes.nearly[entry.line] = reason
        elif not entry.is_of_the_party and gives_a_rank(with_rank_apart(item), pack):
            ranked.append((entry, with_rank_apart(item)))
    for entry, item in ranked if section.is_a_scene else ():  # by themselves, they may be a list of factions
        if entry.line in factions or gives_a_standing(item):
            notes.nearly[entry.line] = Message("A faction is in no scene until you `add` it.")
        else:
            entry.kind, entry.text = "cast", item
    for name, copies in named:
        if copies:
            sheets.setdefault(fold(name), name)


def _read_lists_of_foes(section: NotesSection, sheets: dict[str, str], notes: Notes) -> None:
    """Add to a section the monsters of each line such as `Foes: 2 ogres`, unless it has them otherwise."""
    if any(item.kind in ("cast", "command", "table") for item in section.items):
        return
    items = []
    for item in section.items:
        items.append(item)
        try:
            items += foes_listed(item, sheets) if item.kind == "note" and not item.is_unplayed else []
        except Refusal as refusal:
            notes.nearly.setdefault(item.line, refusal.message)
    section.items = items


def _read_named_foes(section: NotesSection, sheets: dict[str, str]) -> None:
    """Add to a scene the monster of each item such as `- Vesna (mage)`, unless it has her otherwise."""
    if not section.is_a_scene:  # it may be a list of the campaign's people
        return
    given = {
        fold(item.own_name or name_of(item.text, ())[0]) for item in section.items if item.kind == "cast"
    }
    commands = fold(" ".join(item.text for item in section.items if item.kind == "command"))
    for index, item in enumerate(section.items):
        foe = named_foe(item, sheets) if is_a_scenes_note(item) else None
        if foe and fold(foe.own_name) not in given and fold(foe.own_name) not in commands:
            section.items[index] = foe
            given.add(fold(foe.own_name))


def _mark_sheets_for_rows(section: NotesSection, notes: Notes) -> None:
    """Mark each line with no count that gives the numbers of a creature which the section's table counts."""
    if not (lines := [item for item in section.items if item.kind == "cast" and not item.is_of_the_party]):
        return
    counted = counted_only_in_rows(section.written)
    for item in lines if counted else ():
        name, copies = name_of(item.text, ())
        if not (copies or item.sheet or says_player(item.text)) and fold(name) in counted:
            item.is_only_a_template = True
            notes.only_templates.append(name)


def _as_one_scene(top: NotesSection, title: str, raw: list[str], notes: Notes) -> None:
    """Make a scene of a file that has no heading for one. Its players are the party's."""
    for item in top.items:
        item.is_of_the_party = item.kind == "cast" and says_player(item.text)
    notes.own += [item for item in top.items if item.is_of_the_party]
    top.items = [item for item in top.items if not item.is_of_the_party]
    top.line, top.title, top.written = 1, title, raw
    top.is_for_reference = headings.is_of_reference(title)


def _why_no_character(item: Item, pack: Pack) -> Message | None:
    """Return why a note that was likely meant as a character is none, or None for any other item."""
    is_close = mentions_hit_points(item.text) or (item.is_of_the_party and item.text.startswith(("- ", "* ")))
    return how_to_write_one(pack) if item.kind == "note" and is_close and not item.is_unplayed else None


def read_notes(
    raw: list[str], found: list[FoundBlock], members: list[PartySheet], request: ImportRequest, title: str
) -> Notes:
    """Sort a text into scenes. `title` names the scene of a file with no headings, and a paste has none."""
    notes = Notes([], [], [], raw)
    things = _items_and_headings(raw, found, members, notes, request.pack)
    sheets = {
        **request.sheets,
        **{fold(stat_block.block.name): stat_block.block.name for stat_block in found},
    }
    sections = Outline(things, notes, sheets, request).sections()
    has_headings = len(sections) > 1
    if title and not has_headings:
        _as_one_scene(sections[0], title, raw, notes)
    for thing in things:
        if isinstance(thing, Item) and (reason := _why_no_character(thing, request.pack)):
            notes.nearly.setdefault(thing.line, reason)
        if isinstance(thing, Item) and thing.kind == "cast" and (others := others_named(thing.text)):
            notes.without_numbers.append(others)
    report_items_passed_over(notes.own, "", raw, notes)
    for section in sections:
        if section.title:
            _read_bare_lines(section, sheets, request.pack, notes)
            _read_lists_of_foes(section, sheets, notes)
            _read_named_foes(section, sheets)
            _mark_sheets_for_rows(section, notes)
            report_monsters_left_out(section, sheets, notes)
            report_items_passed_over(section.items, section.title, raw, notes)
        if section.only_lists_clocks:
            notes.own += section.items
            continue
        if section.title and section.is_a_scene:
            report_people_left_out(section, notes)
            notes.scenes.append(section)
            continue
        if section.title and section.items and has_headings:
            notes.own.append(Item(section.line, "note", section.title))
            (notes.for_reference if section.has_more_than_notes else notes.no_scenes).append(section.title)
        notes.own += section.items
    notes.own.sort(key=lambda item: item.line)
    if request.pack.tallies:
        read_tallies(notes, request.campaign)
    read_supplies(notes, request.campaign)
    _check_size(notes)
    name_scenes(notes.scenes)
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
