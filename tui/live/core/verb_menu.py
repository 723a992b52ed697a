"""A one-key choice between the verbs that share a key."""

from collections.abc import Callable, Sequence

from msgspec import Struct

from rules.language.verb import Key, Shortcut, Verb
from tui.live.core.chooser import Chooser, Entry
from tui.live.core.stack import Stack
from tui.words.catalogue import LANGUAGES, _, language


class Option(Struct, frozen=True):
    verb: Verb
    letters: str
    shortcut: Shortcut | None = None

    @property
    def letter(self) -> str:
        return self.letters[LANGUAGES.index(language())]

    @property
    def label(self) -> str:
        return " ".join(each.term.spoken(language()) for each in (self.verb, self.shortcut) if each)

    @property
    def help(self) -> str:
        help = (self.shortcut or self.verb).help
        return help and _(help)


def options_of(key: Key, verbs: Sequence[Verb]) -> list[Option]:
    options = []
    for verb in (form for each in verbs for form in (each, each.variant) if form and form.key == key):
        options += [
            Option(verb, verb.letters),
            *(Option(verb, each.letters, each) for each in verb.shortcuts),
        ]
    return sorted(options, key=lambda each: each.verb.term.en != key.first)


def menu(stack: Stack, key: Key, options: list[Option], chosen: Callable[[Option], None]) -> Chooser:
    entries = [Entry(each.label, each.letter, each.help) for each in options]
    return Chooser(stack, _(key.label).capitalize(), entries, lambda at: chosen(options[at]))
