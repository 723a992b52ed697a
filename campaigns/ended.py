"""Looking into the files of ended encounters. None is opened until someone is looked for."""

import re
import tomllib
from collections.abc import Mapping, Sequence
from contextlib import suppress

from campaigns import disk
from campaigns.store import Store
from rules.model.messages import Refusal
from rules.model.state import Character, Encounter, Ended
from rules.model.text import fold

_KEY = r"""[\w-]++|"(?:[^"\\\n]|\\.)*+\""""
_AS_WRITTEN = re.compile(rf"format = \d+\n(?s:.*?)\n\[encounters\.(?:{_KEY})\]\n")
_SHEET = re.compile(rf"\n\[encounters\.(?:{_KEY})\.characters\.({_KEY})\]((?:\n[^\[\n].*+)*+)")
_FIELD = re.compile(rf"\n(name|party|dead) = ({_KEY})")


def _unquoted(text: str) -> str:
    """Return what a TOML key or string says."""
    return str(tomllib.loads(f"_ = {text}")["_"]) if "\\" in text else text.strip('"')


def _skimmed(text: str) -> list[Character] | None:
    """Return who is in an ended encounter's file, or None unless it is laid out as the program writes it.

    Reading a hundred files in full would make a key wait, so this looks only at what a roll call needs.
    """
    sheets = _SHEET.findall(text)
    if not _AS_WRITTEN.match(text) or len(sheets) != text.count("characters"):
        return None
    people = []
    for key, body in sheets:
        id, fields = _unquoted(key), {name: _unquoted(value) for name, value in _FIELD.findall(body)}
        name, party, dead = fields.get("name", id), fields.get("party", ""), fields.get("dead") == "true"
        people.append(Character(id=id, name=name, party=party, dead=dead))
    return people


class EndedFiles:
    """The `EndedScenes` of a saved campaign. `unsaved` holds any that a batch has ended, by file."""

    def __init__(self, store: Store, unsaved: Mapping[str, Encounter] | None = None) -> None:
        self._store = store
        self._unsaved = {} if unsaved is None else unsaved
        self._read: dict[str, tuple[tuple[int, ...], Encounter | Refusal]] = {}  # with the file's signature
        self._rolls: dict[str, tuple[str, list[Character]]] = {}  # with all the folded names in one text

    def read(self, ended: Ended) -> Encounter:
        """Return an encounter as it was when it ended, reading it again only if its file has changed."""
        if ended.file in self._unsaved:
            return self._unsaved[ended.file]
        folder = self._store.folder
        signature = disk.signature(folder.ended_path(ended.file))
        if ended.file not in self._read or self._read[ended.file][0] != signature:
            try:
                self._read[ended.file] = signature, folder.read_ended(ended)[0]
            except Refusal as refusal:
                self._read[ended.file] = signature, refusal
        if isinstance(outcome := self._read[ended.file][1], Refusal):
            raise outcome.with_traceback(None)
        return outcome

    def roll_call(self, ended: Ended, letters: str) -> Sequence[Character]:
        """Return those in an ended encounter whose folded name holds these letters."""
        if ended.file not in self._rolls:
            people = self._people_in(ended)
            self._rolls[ended.file] = " ".join(fold(person.name) for person in people), people
        names, people = self._rolls[ended.file]
        return [person for person in people if letters in fold(person.name)] if letters in names else ()

    def _people_in(self, ended: Ended) -> list[Character]:
        """Return who is in an ended encounter: by skimming its file, or failing that by reading it."""
        if ended.file not in self._read:
            with suppress(OSError, ValueError, Refusal):  # reading it says what is wrong
                text = disk.read_limited(self._store.folder.ended_path(ended.file)).decode()
                if (people := _skimmed(text)) is not None:
                    return people
        return list(self.read(ended).characters.values())
