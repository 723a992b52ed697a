"""What every reader is asked, what it hands back, and how it refuses."""

from collections.abc import Iterator, Mapping, Sized
from contextlib import AbstractContextManager, contextmanager

from msgspec import Struct

from campaigns.library_files import Passage
from rules.model import limits
from rules.model.messages import Message, Refusal
from rules.model.pack import Pack
from rules.model.state import Campaign, Character, Spell
from rules.packs.shelf import pack_of

_MOST_FAULTS = 20  # told in full


class ImportRequest(Struct, frozen=True):
    """What a reader is told: the campaign, the GM's options, and which spells and sheets are known."""

    campaign: Campaign
    templates: bool
    name_column: str
    spells: Mapping[str, Spell] = {}  # those that are known already, by folded name
    sheets: Mapping[str, str] = {}  # the names of templates and of the library's monsters, likewise

    @property
    def pack(self) -> Pack:
        """The pack of the campaign's game."""
        return pack_of(self.campaign)


class ImportSource(Struct):
    """What was read from one file, or from one sheet of a workbook."""

    label: str
    characters: list[Character] = []
    templates: list[Character] = []
    remarks: list[Message] = []
    spells: list[Spell] = []
    # Only the library keeps the rest.
    spell_texts: list[Passage] = []  # the whole text of each spell, under the same name
    conditions: list[Passage] = []
    rules: list[Passage] = []  # a glossary's other entries
    edition: str = ""  # of the SRD, if the reader can tell that the file is a part of one


class _Fault(Struct, frozen=True):
    """One thing that is wrong with a file, and where: on a line, or in an entry of that name."""

    place: Message | str
    problem: Message

    @property
    def line(self) -> int:
        """The number of its line, or 0 if it is not on one."""
        return 0 if isinstance(self.place, str) else int(self.place.values.get("line", 0))


class Faults:
    """Gathers the refusals of an import, so that the GM can correct them all in one go."""

    def __init__(self) -> None:
        self._found: list[_Fault] = []

    @contextmanager
    def at(self, place: Message | str) -> Iterator[None]:
        """Record any refusal from inside the `with` block as a fault at this place, and carry on."""
        try:
            yield
        except Refusal as problem:
            self._found.append(_Fault(place, problem.message))

    def on_line(self, number: int) -> AbstractContextManager[None]:
        """Record any refusal from inside the `with` block as a fault on this line, and carry on."""
        return self.at(Message("Line {line}", line=number))

    def _messages(self) -> list[Message]:
        """Return a message for each of the first faults, by line, and one that lists where the rest are."""
        faults = sorted(self._found, key=lambda fault: fault.line)
        told = [
            Message("{place}: {problem}", place=fault.place, problem=fault.problem)
            for fault in faults[:_MOST_FAULTS]
        ]
        if rest := [fault.place for fault in faults[_MOST_FAULTS:]]:
            told.append(Message("More like these: {places:everyone}.", places=rest[: limits.CHARACTERS]))
        return told

    def refuse_any(self) -> None:
        """Refuse the import with all the faults, if there are any."""
        if self._found:
            raise Refusal("Nothing was imported. {problems:sentences}", problems=self._messages())

    def leave(self, *, if_any_of: Sized) -> list[Message]:
        """Return the faults as lines of the report, or refuse the import if `if_any_of` is empty.

        This is for templates, where a few odd ones should not keep the rest out.
        """
        if not if_any_of:
            self.refuse_any()
        return [Message("Left out. {told}", told=fault) for fault in self._messages()]


def check_count(count: int) -> None:
    """Refuse a file that has more characters than a campaign can hold."""
    if count > limits.CHARACTERS:
        raise Refusal("It has more than {limit} characters, which is the limit.", limit=limits.CHARACTERS)
