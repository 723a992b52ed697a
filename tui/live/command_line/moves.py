"""The list of someone's weapons and abilities, from which one begins a line."""

from collections.abc import Callable

from rules.language.words import quote
from rules.model.messages import Wording
from rules.model.pack import Timing
from rules.model.state import Character
from rules.model.text import begins, begins_a_word, has_word, split_number
from rules.views.commands import ABILITY, ATTACK, USE
from rules.views.moves import Move
from tui.drawing.lines import Frame, Line, cells, paragraph, width_of
from tui.live.core.chooser import Chooser, ChooserEntry
from tui.live.core.controller import Controller
from tui.live.core.display import Display
from tui.live.core.stack import KeyTable, Stack
from tui.words.catalogue import _, language
from tui.words.phrases import say

KEY = "/"
_DIGITS = "123456789"


def _group_of(character: Character) -> str:
    """Return a character's name without its number."""
    return split_number(character.name)[0]


def _joined(parts: list[Wording]) -> str:
    """Return these phrases in the current language, with commas between them."""
    return ", ".join(map(say, parts))


def users_and_targets(controller: Controller) -> tuple[list[Character], list[Character]]:
    """Return who is to use a move, and on whom, from the selection.

    Marked rows are the targets, if whoever acts is not among them and has a move.
    """
    view, selection = controller.view, controller.selection
    chosen = selection.targets(view)
    acting = view.acting() or (view.rows[selection.row] if view.rows else [])
    is_aimed = selection.marks and acting and not any(character.id in selection.marks for character in acting)
    if is_aimed and view.moves(acting[0]):
        return acting[:1], chosen
    return chosen, []


def summary(controller: Controller, user: Character, width: int) -> Frame:
    """Return up to two lines that name someone's moves, to stand above an attack's line.

    There are none for one plain weapon, which is nothing to choose from.
    """
    moves = controller.view.moves(user)
    if len(moves) <= 1 and all(move.is_weapon for move in moves):
        return []
    lines: list[Line] = [[(f" {KEY} ", "key")]]
    for move in moves:
        left = _joined(move.left)
        if width_of(lines[-1]) + cells(move.name + left) + 5 > width:
            if len(lines) == 2:
                return [lines[0], [*lines[1], (" …", "dim")]]
            lines.append([("   ", "")])
        lines[-1] += [(move.name, "bold" if move.is_ready else "dim"), (f" {left}".rstrip() + "   ", "dim")]
    return lines


class Moves(Chooser):
    """The list of someone's weapons and abilities.

    A digit picks one at once. Letters narrow the list, and Enter picks.
    """

    def __init__(
        self,
        stack: Stack,
        controller: Controller,
        users: list[Character],
        targets: list[Character],
        begin: Callable[[str], None],
        *,
        timing: Timing | None = None,
    ) -> None:
        self._controller = controller
        self._who, self._targets = controller.view.spell(users), controller.view.spell(targets)
        self._begin = begin
        self._occasion = _group_of(users[0]) + (f" {timing}" if timing else "")
        self._every = [move for move in controller.view.moves(users[0]) if timing in (None, move.timing)]
        self._typed = ""
        super().__init__(stack, users[0].name if len(users) == 1 else self._who, [], self._pick)
        self._narrow()

    def _narrow(self) -> None:
        """List the moves that fit the typed letters, with the cursor on the last one chosen if it is ready.

        The order never changes, so that the digits can be learnt.
        """
        typed, last = self._typed, self._controller.last_moves.get(self._occasion)
        begun = [move for move in self._every if not typed or begins(move.name, typed)]
        self._shown = begun or [
            move for move in self._every if has_word(move.name, typed) or begins_a_word(move.name, typed)
        ]
        entries = [self._entry(place, move) for place, move in enumerate(self._shown)]
        if not typed or not self._shown:
            entries.append(ChooserEntry(_("+ ability")))
        self.entries = entries
        ready = [place for place, move in enumerate(self._shown) if move.is_ready]
        first_ready = ready[0] if ready else 0
        self.row = next((place for place in ready if self._shown[place].name == last), first_ready)

    def _entry(self, place: int, move: Move) -> ChooserEntry:
        """Return a move's entry in the list, with its digit and what is left of it."""
        about = _joined([*move.left, *move.about])
        return ChooserEntry(
            move.name + "*" * move.is_partly_played,
            _DIGITS[place] if place < len(_DIGITS) else " ",
            about,
            is_faint=not move.is_ready,
        )

    def key_table(self) -> KeyTable:
        """Return the list's keys, with Backspace to erase what was typed."""
        return super().key_table() | {"backspace": self._erase}

    def press_other(self, key: str) -> None:
        """Narrow the list by a letter, or pick by a digit."""
        if len(key) == 1 and not key.isdecimal():
            self._typed = (self._typed + key).lstrip()
            self._narrow()
        else:
            super().press_other(key)

    def _erase(self) -> None:
        """Delete the last letter that narrows the list."""
        self._typed = self._typed[:-1]
        self._narrow()

    def _pick(self, place: int) -> None:
        """Begin the line that uses the move at this place, or that adds an ability if it is past the last."""
        if place == len(self._shown):
            self._begin(f"{ABILITY.term.spoken(language())} {self._who} {self._typed}")
            return
        move = self._shown[place]
        self._controller.last_moves[self._occasion] = move.name
        targets = [self._targets] if self._targets and move.takes_targets else []
        if move.is_weapon:
            weapon = ATTACK.option("with")
            assert weapon
            words = [
                ATTACK.term.spoken(language()),
                self._who,
                f"{weapon.term.spoken(language())}={quote(move.name)}",
            ]
        elif move.switch:
            words = [ATTACK.term.spoken(language()), self._who, move.switch]
        else:
            words = [USE.term.spoken(language()), self._who, quote(move.name)]
        self._begin(" ".join([*words, *targets]) + " ")

    def _panel(self, width: int, height: int) -> Frame:
        """Return the lines of the list, with whatever has been typed under them."""
        typed = paragraph(self._typed, "accent", width, (f" {KEY} ", "key")) if self._typed else []
        return [*super()._panel(width, height - len(typed)), *typed]

    def show(self, display: Display) -> None:
        """Show the list of moves, with hints for picking by number and finding by letters."""
        super().show(display)
        display.keys = [
            (f"1-9 {_('Enter')}", _("pick")),
            ("a-z", _("find")),
            ("↑↓", _("move")),
            ("Esc", _("cancel")),
        ]
