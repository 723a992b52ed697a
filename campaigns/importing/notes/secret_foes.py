"""Tells which of a scene's characters only the GM is meant to know of, as a mimic that passes for a trunk."""

import re
from collections.abc import Iterable

from campaigns.importing.hidden_words import says_hidden
from campaigns.importing.notes.asides import is_a_label, labelled_secret
from campaigns.importing.notes.cast_lines import fields_in_any_game, name_and_rest, name_of
from campaigns.importing.notes.items import Item, NotesSection
from rules.language.directory import singulars
from rules.model.text import fold

_MOST_NAME_WORDS = 5


def _names_in(texts: Iterable[str]) -> set[str]:
    """Return each run of words in some texts that could be a name, folded, and its singulars."""
    runs = set()
    for text in texts:
        words = re.findall(r"[^\W_]+", text)
        for start in range(len(words)):
            runs |= {" ".join(words[start : start + length + 1]) for length in range(_MOST_NAME_WORDS)}
    return {form for run in runs for form in (fold(run), *singulars(run))}


class SecretNames:
    """The names that a scene's secrets give, and that its passages to read aloud do not."""

    def __init__(self, secrets: Iterable[str], passages: Iterable[str]) -> None:
        told = _names_in(secrets)
        self._names = told and told - _names_in(passages)

    def __contains__(self, name: str) -> bool:
        """Return whether a name is one of them."""
        return fold(" ".join(re.findall(r"[^\W_]+", name))) in self._names


def _secret_of(note: Item) -> str:
    """Return the part of a note that is marked as only for the GM."""
    is_under_a_label = bool(labelled_secret(note.subheading)) and is_a_label(note.subheading)
    is_led_in = note.is_hidden and not says_hidden(note.text)
    return note.text if note.is_an_aside or is_under_a_label or is_led_in else labelled_secret(note.text)


def hide_secret_foes(scene: NotesSection) -> None:
    """Hide those whom only a scene's secrets name, unless their line says `ally` or `visible`."""
    if not (lines := [item for item in scene.items if item.kind == "cast" and not item.is_hidden]):
        return
    secret = SecretNames(
        (_secret_of(item) for item in scene.items if item.kind == "note"),
        (item.text for item in scene.items if item.kind == "aloud"),
    )
    for item in lines:
        name = item.own_name or item.sheet or name_of(item.text, ())[0]
        if name in secret and not (says_hidden(item.text) or item.is_only_a_template):
            said = fields_in_any_game(name_and_rest(item.text)[1]).args
            if not said.keys() & {"player", "ally", "visible", "hidden"}:
                item.is_hidden = True
                scene.kept_secret.append(name)
