"""Makes a sheet of each row of a table.

Only a name or hit points can refuse a row; other odd cells are left.
"""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from campaigns.importing.cells import is_blank, without_aside
from campaigns.importing.fifth_edition.defences import is_at_times
from campaigns.importing.hidden_words import says_hidden
from campaigns.importing.hit_points import Written, read_hit_points, with_hit_points
from campaigns.importing.sheet_fields import FieldsOfCells
from campaigns.importing.source import Faults, ImportRequest, ImportSource
from campaigns.importing.spreadsheets import headings
from campaigns.importing.spreadsheets.columns import Columns, sort_columns
from campaigns.importing.spreadsheets.table import Row, Table
from campaigns.importing.spreadsheets.weapons_and_defences import weapon_from, with_defences
from rules.model.messages import Message, Refusal
from rules.model.records import replace
from rules.model.state import Character
from rules.model.text import check_name, check_text, fold

_QUOTED_LETTERS = 30


def read_roster(
    label: str, table: Table, request: ImportRequest, *, is_in_notes: bool = False
) -> ImportSource:
    """Return a sheet for each row of a table, with remarks on what was left out or assumed."""
    return _Roster(table, request).read(label, leaves_odd_rows=is_in_notes or request.templates)


class _Roster:
    """Reads the rows of one table, and gathers what the report must say about them."""

    def __init__(self, table: Table, request: ImportRequest) -> None:
        self.table = table
        self.request = request
        self.columns: Columns = sort_columns(table, request)
        self.odd: dict[int, list[Message]] = defaultdict(list)  # by column
        self._cells = FieldsOfCells(request.campaign)
        self.without_hp: list[str] = []
        self.taken_as_unhurt: list[str] = []

    def read(self, label: str, *, leaves_odd_rows: bool) -> ImportSource:
        """Return the table's sheets and the remarks on them.

        Faulty rows refuse it, unless it `leaves_odd_rows` and has others.
        """
        sheets, names, faults = [], set(), Faults()
        for row in self.table.rows:
            with faults.on_line(row.line):
                sheet = self._sheet(row)
                if fold(sheet.name) in names and not self.request.templates:
                    raise Refusal("{name} is given twice. Rename one.", name=sheet.name)
                names.add(fold(sheet.name))
                sheets.append(sheet)
        left = faults.leave(if_any_of=sheets if leaves_odd_rows else [])
        return ImportSource(
            label, sheets, [], [*left, *self._remarks_on_columns(sheets), *self._remarks_on_hit_points()]
        )

    def _sheet(self, row: Row) -> Character:
        """Return the character that a row describes."""
        header, name = self.table.header, row.cells[self.table.name_index]
        if any(row.cells[len(header) :]):
            raise Refusal(
                "It has more cells than the header. Put quotes around text that holds the separator."
            )
        if name and name == header[self.table.name_index] and any(map(headings.is_known, row.cells)):
            raise Refusal("A second table starts here. Give it a sheet of its own.")
        name = check_name(name.replace("\r\n", " ").replace("\n", " "))
        now, most = self._hit_points(row, self.columns.now), self._hit_points(row, self.columns.most)
        lone = None if now and most else now or most
        if not (now or most):
            self.without_hp.append(name)
        elif self.columns.now is not None and lone and lone.out_of is None and not lone.dice:
            self.taken_as_unhurt.append(name)
        fields: dict[str, Any] = {"player": headings.names_the_players(header[self.table.name_index])}
        fields |= self._fields(row)
        if not (fields["player"] or self.request.templates) and any(map(says_hidden, row.cells)):
            fields.setdefault("hidden", True)
        sheet = self._with_written_fields(Character(name=name, **fields), row)
        return with_hit_points(self._with_defences(self._with_weapon(sheet, row), row), now, most)

    def _leave_out_cell(self, row: Row, index: int) -> None:
        """Note for the report that a row's cell could not be read."""
        cell = row.cells[index]
        word = cell if len(cell) <= _QUOTED_LETTERS else f"{cell[:_QUOTED_LETTERS]}..."
        self.odd[index].append(Message('"{word}" (line {line})', word=word, line=row.line))

    def _with_written_fields(self, sheet: Character, row: Row) -> Character:
        """Return the sheet with what its row gives in the words of `add`, such as `sword 5, bow 3`."""
        for index, lead in self.columns.written:
            if not is_blank(cell := row.cells[index]):
                try:
                    sheet = self._cells.onto(sheet, f"{lead} {cell.removesuffix('.0')}")
                except Refusal:
                    self._leave_out_cell(row, index)
        return sheet

    def _with_weapon(self, sheet: Character, row: Row) -> Character:
        """Return the sheet with the weapon that its row describes, if that can be read."""
        given = {
            key: row.cells[index]
            for key, index in self.columns.weapon.items()
            if not is_blank(row.cells[index])
        }
        try:
            return replace(sheet, weapons=weapon_from(given) | sheet.weapons) if given else sheet
        except Refusal:
            for key in given:
                self._leave_out_cell(row, self.columns.weapon[key])
            return sheet

    def _with_defences(self, sheet: Character, row: Row) -> Character:
        """Return the sheet with the resistances, immunities and vulnerabilities that its row lists."""
        for key, index in self.columns.defences:
            try:
                sheet = with_defences(sheet, key, check_text(" ".join(row.cells[index].split())))
            except Refusal:
                self._leave_out_cell(row, index)
        return sheet

    def _hit_points(self, row: Row, index: int | None) -> Written | None:
        """Return the hit points in a row's cell, or None if it is blank or there is no such column."""
        if index is None or is_blank(row.cells[index]):
            return None
        try:
            return read_hit_points(row.cells[index])
        except Refusal as problem:
            raise Refusal(
                "column {column}: {problem}", column=self.table.header[index], problem=problem.message
            ) from None

    def _fields(self, row: Row) -> dict[str, Any]:
        """Return the sheet's fields that a row's ordinary columns give, such as traits and notes."""
        fields: dict[str, Any] = {}
        for column in self.columns.others:
            if is_blank(cell := row.cells[column.index]):
                continue
            try:
                value = column.read(cell if column.field == "notes" else without_aside(cell))
            except Refusal:
                self._leave_out_cell(row, column.index)
                continue
            if column.key:
                fields.setdefault(column.field, {})[column.key] = value
            elif column.field == "notes":
                fields["notes"] = (*fields.get("notes", ()), *value)
            else:
                fields[column.field] = value
        return fields

    def _remarks_on_columns(self, sheets: list[Character]) -> Iterator[Message]:
        """Yield the report's lines on how columns were read, and on the cells and rows that were left out."""
        table, columns = self.table, self.columns
        if not self.request.name_column and headings.is_a_guess_at_names(table.header[table.name_index]):
            yield Message(
                "The names are from column {column}; --name picks another.",
                column=table.header[table.name_index],
            )
        held = {trait for sheet in sheets for trait in sheet.traits}
        if traits := [
            column.key for column in columns.others if column.field == "traits" and column.key in held
        ]:
            yield Message("Traits: {traits:terms}.", traits=traits)
        if unsure := [sheet.name for sheet in sheets if any(map(is_at_times, sheet.notes))]:
            yield Message(
                "Resistances that hold only at times are in the notes, for you to apply: {who:everyone}.",
                who=unsure,
            )
        if unsure := [column.key for column in columns.others if column.may_be_modifiers]:
            yield Message(
                "A number with no sign is a score, not a modifier, in: {traits:terms}.", traits=unsure
            )
        yield from self._cells.remarks
        if columns.ignored:
            yield Message(
                "Left out, as they are mostly not numbers: columns {columns:all}.", columns=columns.ignored
            )
        if columns.repeated:
            yield Message(
                "Left out, as an earlier column means the same: {columns:all}.", columns=columns.repeated
            )
        for index, cells in sorted(self.odd.items()):
            yield Message(
                "Left out of column {column}, which cannot hold them: {cells:all}.",
                column=table.header[index],
                cells=cells,
            )
        if len(table.left) == 1:
            yield Message("Left out, as it is no character: line {line}.", line=table.left[0])
        elif table.left:
            yield Message("Left out, as they are no characters: lines {lines:all}.", lines=table.left)

    def _remarks_on_hit_points(self) -> Iterator[Message]:
        """Yield the report's lines on hit points that were missing, assumed or not used."""
        if not self.request.pack.health:
            if self.table.has_hp:
                yield Message("This game has no hit points, so those in the file are not used.")
            return
        if not self.table.has_hp:
            yield Message("There is no `hp` or `pv` column, so everyone has the default hit points.")
        elif self.without_hp:
            yield Message("Hit points were empty, so the default applies: {who:names}.", who=self.without_hp)
        if self.taken_as_unhurt:
            yield Message(
                "Taken as unhurt, as only current or only maximum hit points are given: {who:names}.",
                who=self.taken_as_unhurt,
            )
        if self.columns.doubtful:
            yield Message(
                "Not counted in hit points: {columns:all}. To bring wounds in, write 12/20 under `hp`.",
                columns=self.columns.doubtful,
            )
