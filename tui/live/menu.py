"""A one-key choice between the verbs that share a key."""

from collections.abc import Callable
from string import ascii_lowercase

from msgspec import Struct

from rules.grammar.verb import Key, Verb
from rules.terms import Term
from rules.text import fold
from rules.verbs import VERBS
from tui.drawing.lines import Frame, Line, cells, pad, rule
from tui.live.display import Display
from tui.live.stack import CANCEL, Mode, Stack
from tui.words.catalogue import _, language


class Option(Struct, frozen=True):
    verb: Verb
    shortcut: Term | None = None

    @property
    def label(self) -> str:
        return " ".join(term.spoken(language()) for term in (self.verb.term, self.shortcut) if term)


def options_of(key: Key) -> list[Option]:
    verbs = [verb for verb in VERBS if verb.key == key]
    return [Option(verb, shortcut) for verb in verbs for shortcut in (None, *verb.shortcuts)]


def letters_of(options: list[Option]) -> list[str]:
    """Each gets its initial if that is free, and otherwise a later letter of its word."""
    words = [fold((each.shortcut or each.verb.term).spoken(language())) for each in options]
    letters: dict[int, str] = {}
    for reach in (1, None):
        for at, word in enumerate(words):
            free = [each for each in (word + ascii_lowercase)[:reach] if each not in letters.values()]
            if at not in letters and free:
                letters[at] = free[0]
    return [letters[at] for at in range(len(options))]


class Menu(Mode):
    def __init__(
        self, stack: Stack, title: str, options: list[Option], chosen: Callable[[Option], None]
    ) -> None:
        super().__init__(stack)
        self._title = title
        self._options = options
        self._letters = letters_of(options)
        self._chosen = chosen
        self._row = 0

    def press(self, key: str) -> None:
        if key in CANCEL:
            self.close()
        elif key in ("up", "shift+tab", "down", "tab"):
            self._row = (self._row + (1 if key in ("down", "tab") else -1)) % len(self._options)
        elif key == "enter" or key in self._letters:
            self.close()
            self._chosen(self._options[self._row if key == "enter" else self._letters.index(key)])

    def show(self, display: Display) -> None:
        display.panel = self._listed
        display.keys = [(_("a letter"), _("pick")), ("↑↓ " + _("Enter"), _("pick")), ("Esc", _("cancel"))]

    def _listed(self, width: int, height: int) -> Frame:
        label_width = max(cells(each.label) for each in self._options)
        lines: list[Line] = [
            [
                (f" {'▸' if at == self._row else ' '} {letter}  ", "key"),
                (pad(option.label, label_width), "cursor" if at == self._row else "bold"),
                ("" if option.shortcut else f"  {_(option.verb.help)}", "dim"),
            ]
            for at, (letter, option) in enumerate(zip(self._letters, self._options, strict=True))
        ]
        return [rule(self._title, width), *lines]
