"""A one-key choice between the verbs that share a key."""

from collections.abc import Callable, Sequence

from msgspec import Struct

from rules.language.verb import Key, Verb
from rules.model.terms import Term
from tui.live.chooser import Chooser, Entry
from tui.live.stack import Stack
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


def menu(stack: Stack, key: Key, options: list[Option], chosen: Callable[[Option], None]) -> Chooser:
    entries = [Entry(each.label, each.letter, "" if each.shortcut else _(each.verb.help)) for each in options]
    return Chooser(stack, _(key.label).capitalize(), entries, lambda at: chosen(options[at]))
