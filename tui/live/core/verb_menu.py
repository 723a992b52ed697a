"""A one-key choice between the verbs that share a key."""

from collections.abc import Callable, Sequence

from msgspec import Struct

from rules.language.verb import Key, Shortcut, Verb
from tui.live.core.chooser import Chooser, ChooserEntry
from tui.live.core.stack import Stack
from tui.words.catalogue import LANGUAGES, _, language


class MenuOption(Struct, frozen=True):
    """One entry of a key's menu: a verb, or a verb with one of its shortcuts."""

    verb: Verb
    letters: str
    shortcut: Shortcut | None = None

    @property
    def letter(self) -> str:
        """The letter that picks the entry in the current language."""
        return self.letters[LANGUAGES.index(language())]

    @property
    def label(self) -> str:
        """The verb's word, and the shortcut's if there is one, in the current language."""
        return " ".join(part.term.spoken(language()) for part in (self.verb, self.shortcut) if part)

    @property
    def help(self) -> str:
        """What the entry does, in the current language."""
        help = (self.shortcut or self.verb).help
        return _(help) if help else ""


def options_of(key: Key, verbs: Sequence[Verb]) -> list[MenuOption]:
    """Return the entries of a key's menu, with those of the key's `first` verb at the top."""
    options = []
    for verb in verbs:
        for form in verb.forms:
            if form.key == key:
                options.append(MenuOption(form, form.letters))
                options += [MenuOption(form, shortcut.letters, shortcut) for shortcut in form.shortcuts]
    return sorted(options, key=lambda option: option.verb.term.en != key.first)


def menu(stack: Stack, key: Key, options: list[MenuOption], chosen: Callable[[MenuOption], None]) -> Chooser:
    """Return a chooser of a key's options, which calls `chosen` with the one that is picked."""
    entries = [ChooserEntry(option.label, option.letter, option.help) for option in options]
    return Chooser(stack, _(key.label).capitalize(), entries, lambda place: chosen(options[place]))
