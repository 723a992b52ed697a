"""What every reader is asked, what it hands back, and how it refuses."""

from collections.abc import Iterator, Mapping, Sized
from contextlib import AbstractContextManager, contextmanager

from msgspec import Struct

from rules.model import limits
from rules.model.messages import Message, Refusal
from rules.model.pack import Pack
from rules.model.state import Character, Spell

_MOST_FAULTS = 20  # told in full


class Request(Struct, frozen=True):
    pack: Pack
    templates: bool
    name_column: str
    spells: Mapping[str, Spell] = {}  # those that are known already, by folded name
    sheets: Mapping[str, str] = {}  # the names of templates and of the library's monsters, likewise


class Source(Struct):
    """What was read from one file, or from one sheet of a workbook."""

    label: str
    characters: list[Character] = []
    templates: list[Character] = []
    remarks: list[Message] = []
    spells: list[Spell] = []


class Faults:
    """What stops an import, gathered so that the GM can mend it all in one go."""

    def __init__(self) -> None:
        self._found: list[tuple[Message | str, Message]] = []

    @contextmanager
    def at(self, place: Message | str) -> Iterator[None]:
        try:
            yield
        except Refusal as problem:
            self._found.append((place, problem.message))

    def on_line(self, number: int) -> AbstractContextManager[None]:
        return self.at(Message("Line {line}", line=number))

    def _told(self) -> list[Message]:
        found = sorted(
            self._found, key=lambda each: 0 if isinstance(each[0], str) else each[0].values.get("line", 0)
        )
        told = [Message("{place}: {problem}", place=at, problem=it) for at, it in found[:_MOST_FAULTS]]
        if rest := [at for at, _ in found[_MOST_FAULTS:]]:
            told.append(Message("More like these: {places:everyone}.", places=rest[: limits.CHARACTERS]))
        return told

    def refuse_any(self) -> None:
        if self._found:
            raise Refusal("Nothing was imported. {problems:sentences}", problems=self._told())

    def leave(self, *, if_any_of: Sized) -> list[Message]:
        """For templates, where a few odd ones should not keep the rest out."""
        if not if_any_of:
            self.refuse_any()
        return [Message("Left out. {told}", told=each) for each in self._told()]


def check_count(count: int) -> None:
    if count > limits.CHARACTERS:
        raise Refusal("It has more than {limit} characters, which is the limit.", limit=limits.CHARACTERS)
