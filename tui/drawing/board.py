"""How the board's parts share the screen."""

from collections.abc import Container

from campaigns import log
from campaigns.store import Store
from tui.drawing import panels, table
from tui.drawing.lines import Frame, fill, paragraph, rule
from tui.drawing.sheet import sheet
from tui.drawing.view import View
from tui.words.catalogue import _
from tui.words.phrases import tr

_WITH_SHEET = 120


class Body:
    """The table, Next turn and the log, with a sheet beside them if there is room."""

    def __init__(self, store: Store, add_key: str, more_key: str) -> None:
        self._store = store
        self._add_key = add_key
        self._more_key = more_key
        self._top = 0
        self.page = 1  # rows on screen, for PgUp and PgDn

    def draw(
        self, view: View, cursor: int, marks: Container[str], width: int, height: int, covered: int
    ) -> Frame:
        """The last `covered` lines will be drawn over, so the log keeps clear of them."""
        side = min(48, width // 4 + 6) if width >= _WITH_SHEET and view.rows else 0
        main = self._main(view, cursor, marks, width - side, height, covered)
        if not side:
            return main
        character = view.rows[cursor][0]

        def draw_sheet() -> Frame:
            lines = (item.line for item in sheet(view, character, side - 1, editing=False))
            panel = [rule(character.name, side - 1), *fill(lines, side - 1, height - 1)]
            return [[("│", "dim"), *line] for line in panel]

        panel = view.remembered(("sheet", character.id, side, height), draw_sheet)
        return [left + right for left, right in zip(main, panel, strict=False)]

    def _main(
        self, view: View, cursor: int, marks: Container[str], width: int, height: int, covered: int
    ) -> Frame:
        reserved = 3 if height < 10 else 5 if height < 18 else max(8, height * 2 // 5)
        rows = self._table(view, cursor, marks, width, max(2, height - reserved))
        left = max(0, height - len(rows))
        key = ("below", width, left, covered, self._store.head)
        return fill(rows, width, height - left) + view.remembered(
            key, lambda: self._below(view, width, left, covered)
        )

    def _table(self, view: View, cursor: int, marks: Container[str], width: int, height: int) -> Frame:
        if not view.rows:
            welcome = tr(
                "Nobody is here yet. Press {key} to add someone: a name, or `Guard x4`.", key=self._add_key
            )
            return [[], *paragraph(welcome, "bold", width, ("   ", "")), []]
        columns = view.remembered(("columns", width), lambda: table.columns(view, width))

        def lines(at: int) -> Frame:
            return table.row_lines(view, view.rows[at], columns, cursor=at == cursor, marks=marks)

        def window(top: int) -> list[Frame]:
            shown: list[Frame] = []
            used = 0
            for at in range(top, len(view.rows)):
                used += len(row := lines(at))
                if used > height - 1 and shown:
                    break
                shown.append(row)
            return shown

        # Scroll by half a page, so that most moves repaint two rows and not all of them.
        shown = window(self._top if self._top <= cursor else len(view.rows))
        if not self._top <= cursor < self._top + len(shown) or self._has_room_above(view, shown, height):
            self._top, used = cursor, len(lines(cursor))
            below = sum(map(len, window(cursor)[1:]))
            while self._top and (used := used + len(lines(self._top - 1))) <= height - 1 - min(
                below, height // 2
            ):
                self._top -= 1
            shown = window(self._top)
        self.page = max(1, len(shown))
        above, after = self._top, len(view.rows) - self._top - len(shown)
        body = [line for row in shown for line in row][: height - 1]
        heading = table.heading(columns, f"↑{above} " * bool(above) + f"↓{after}" * bool(after))
        return [heading, *body, *[[]] * (height - 1 - len(body) if above or after else 0)]

    def _has_room_above(self, view: View, shown: list[Frame], height: int) -> bool:
        return (
            bool(self._top) and self._top + len(shown) == len(view.rows) and sum(map(len, shown)) < height - 1
        )

    def _below(self, view: View, width: int, height: int, covered: int) -> Frame:
        coming, more = panels.next_turn(
            view, width, max(1, height - 1 if height < 6 else height * 3 // 5 - 1)
        )
        lines = [rule(_("Next turn"), width, tr("{key}: more", key=self._more_key) if more else ""), *coming]
        if (left := height - covered - len(lines) - 1) > 0:
            recent = log.everything(self._store, panels.RECENT_STEPS)
            told, notes = panels.log_lines(recent, width, left), view.scene.encounter.notes
            if notes and not told:
                lines += [
                    rule(_("Encounter notes"), width),
                    *(line for each in notes for line in paragraph(each, "", width, ("   ", ""))),
                ]
            else:
                lines += [rule(_("Log"), width), *told]
        return fill(lines, width, height)
