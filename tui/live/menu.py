"""A one-key choice between the verbs that share a key."""

from collections.abc import Callable, Sequence

from msgspec import Struct

from rules.language.verb import Key, Verb
from rules.model.terms import Term
from tui.drawing.lines import Frame, Line, cells, pad, rule
from tui.live.display import Display
from tui.live.stack import CANCEL, Mode, Stack
from tui.words.catalogue import LANGUAGES, _, language


class Option(Struct, frozen=True):
    verb: Verb
    letters: str
    shortcut: Term | None = None

    @property
    def letter(self) -> str:
        return self.letters[LANGUAGES.index(language())]

    @property
    def label(self) -> str:
        return " ".join(term.spoken(language()) for term in (self.verb.term, self.shortcut) if term)


def options_of(key: Key, verbs: Sequence[Verb]) -> list[Option]:
    options = []
    for verb in (form for each in verbs for form in (each, each.variant) if form and form.key == key):
        options += [
            Option(verb, verb.letters),
            *(Option(verb, each.letters, each.term) for each in verb.shortcuts),
        ]
    return options


class Menu(Mode):
    def __init__(
        self, stack: Stack, title: str, options: list[Option], chosen: Callable[[Option], None]
    ) -> None:
        super().__init__(stack)
        self._title = title
        self._options = options
        self._letters = [each.letter for each in options]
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
