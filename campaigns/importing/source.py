"""What every reader is asked, what it hands back, and how it refuses."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import reduce

from msgspec import Struct

from rules.model import limits
from rules.model.messages import Message, Refusal
from rules.model.pack import Pack
from rules.model.state import Character

_MOST_FAULTS = 20


class Request(Struct, frozen=True):
    pack: Pack
    templates: bool
    name_column: str


class Source(Struct):
    """What was read from one file, or from one sheet of a workbook."""

    label: str
    characters: list[Character] = []
    templates: list[Character] = []
    remarks: list[Message] = []


class Faults:
    """What stops an import, gathered so that the GM can mend it all in one go."""

    def __init__(self) -> None:
        self._found: list[Message] = []

    @contextmanager
    def at(self, place: Message | str) -> Iterator[None]:
        try:
            yield
        except Refusal as problem:
            self._found.append(Message("{place}: {problem}", place=place, problem=problem.message))

    def refuse_any(self) -> None:
        if not self._found:
            return
        told = self._found[:_MOST_FAULTS]
        if more := len(self._found) - len(told):
            told.append(Message("More like these: {count}.", count=more))
        joined = reduce(lambda first, rest: Message("{first} {rest}", first=first, rest=rest), told)
        raise Refusal("Nothing was imported. {problems}", problems=joined)


def check_count(count: int) -> None:
    if count > limits.CHARACTERS:
        raise Refusal("It has more than {limit} characters, which is the limit.", limit=limits.CHARACTERS)
