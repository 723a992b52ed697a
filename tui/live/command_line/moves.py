"""The list of someone's weapons and abilities, from which one begins a line."""

from collections.abc import Callable

from rules.language.words import quote
from rules.model.messages import Wording
from rules.model.state import Character
from rules.model.text import begins, begins_a_word, has_word, split_number
from rules.views.commands import ABILITY, ATTACK, USE
from rules.views.moves import Move
from tui.drawing.lines import Frame, Line, cells, paragraph, width_of
from tui.live.core.chooser import Chooser, Entry
from tui.live.core.controller import Controller
from tui.live.core.display import Display
from tui.live.core.stack import KeyTable, Stack
from tui.words.catalogue import _, language
from tui.words.phrases import say

KEY = "/"
_DIGITS = "123456789"


def _group_of(character: Character) -> str:
    return split_number(character.name)[0]


def _joined(parts: list[Wording]) -> str:
    return ", ".join(map(say, parts))


def users_and_targets(controller: Controller) -> tuple[list[Character], list[Character]]:
    """Marked rows are the targets, if whoever acts is not among them."""
    view, selection = controller.view, controller.selection
    chosen = selection.targets(view)
    acting = view.acting() or (view.rows[selection.row] if view.rows else [])
    is_aimed = selection.marks and acting and not any(each.id in selection.marks for each in acting)
    if is_aimed and view.moves(acting[0]):
        return acting[:1], chosen
    return chosen, []


def summary(controller: Controller, user: Character, width: int) -> Frame:
    """For the attack's line. One plain weapon is nothing to choose from."""
    moves = controller.view.moves(user)
    if len(moves) <= 1 and all(each.is_weapon for each in moves):
        return []
    lines: list[Line] = [[(f" {KEY} ", "key")]]
    for each in moves:
        left = _joined(each.left)
        if width_of(lines[-1]) + cells(each.name + left) + 5 > width:
            if len(lines) == 2:
                return [lines[0], [*lines[1], (" …", "dim")]]
            lines.append([("   ", "")])
        lines[-1] += [(each.name, "bold" if each.is_ready else "dim"), (f" {left}".rstrip() + "   ", "dim")]
    return lines


class Moves(Chooser):
    """A digit picks one at once. Letters narrow the list, and Enter picks."""

    def __init__(
        self,
        stack: Stack,
        controller: Controller,
        users: list[Character],
        targets: list[Character],
        begin: Callable[[str], None],
        *,
        between_turns: bool = False,
    ) -> None:
        self._controller = controller
        self._who, self._targets = controller.view.spell(users), controller.view.spell(targets)
        self._begin = begin
        self._occasion = _group_of(users[0]) + (" between" if between_turns else "")
        self._every = [e for e in controller.view.moves(users[0]) if e.is_between_turns or not between_turns]
        self._typed = ""
        super().__init__(stack, users[0].name if len(users) == 1 else self._who, [], self._pick)
        self._narrow()

    def _narrow(self) -> None:
        """The order never changes, so that the digits can be learnt. The last choice is only pointed at."""
        typed, last = self._typed, self._controller.last_moves.get(self._occasion)
        begun = [each for each in self._every if not typed or begins(each.name, typed)]
        self._shown = begun or [
            e for e in self._every if has_word(e.name, typed) or begins_a_word(e.name, typed)
        ]
        self.entries = [self._entry(at, each) for at, each in enumerate(self._shown)]
        self.entries = (
            [*self.entries, Entry(_("+ ability"))] if not self._typed or not self._shown else self.entries
        )
        ready = [at for at, each in enumerate(self._shown) if each.is_ready]
        self.row = next((at for at in ready if self._shown[at].name == last), ready[0] if ready else 0)

    def _entry(self, at: int, move: Move) -> Entry:
        about = _joined([*move.left, *move.about])
        return Entry(move.name, _DIGITS[at] if at < len(_DIGITS) else " ", about, is_faint=not move.is_ready)

    def key_table(self) -> KeyTable:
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

    def _pick(self, at: int) -> None:
        if at == len(self._shown):
            self._begin(f"{ABILITY.term.spoken(language())} {self._who} {self._typed}")
            return
        move = self._shown[at]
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
        else:
            words = [USE.term.spoken(language()), self._who, quote(move.name)]
        self._begin(" ".join([*words, *targets]) + " ")

    def _listed(self, width: int, height: int) -> Frame:
        typed = paragraph(self._typed, "accent", width, (f" {KEY} ", "key")) if self._typed else []
        return [*super()._listed(width, height - len(typed)), *typed]

    def show(self, display: Display) -> None:
        super().show(display)
        display.keys = [
            (f"1-9 {_('Enter')}", _("pick")),
            ("a-z", _("find")),
            ("↑↓", _("move")),
            ("Esc", _("cancel")),
        ]
