"""What the finders of offers know besides the text: the campaign, and the rest of the notes."""

from collections.abc import Callable, Hashable, Sequence
from functools import cached_property
from typing import Any, Protocol, TypeVar

from campaigns.notebook.text import Section
from rules.language.verb import Context
from rules.mechanics import RULEBOOK
from rules.model.pack import Pack
from rules.model.scene import Scene
from rules.model.state import Campaign
from rules.packs.shelf import pack_of

Value = TypeVar("Value")


class Shelved(Protocol):
    """Whatever holds notes, as a `Shelf` does."""

    @property
    def sections(self) -> Sequence[Section]:
        """Every section, in order."""


class Surroundings:
    """A campaign as it stands and its notes. Make another when either of them changes."""

    def __init__(self, campaign: Campaign, shelf: Shelved | None = None) -> None:
        self.campaign = campaign
        self.shelf = shelf
        self._worked_out: dict[object, Any] = {}

    @property
    def sections(self) -> Sequence[Section]:
        """Every section of the notes, in order."""
        return self.shelf.sections if self.shelf else ()

    @cached_property
    def pack(self) -> Pack:
        """The pack of the game that the campaign plays."""
        return pack_of(self.campaign)

    @cached_property
    def context(self) -> Context:
        """What a script's line would be read against."""
        return Context(Scene(self.campaign), verbs=RULEBOOK.lexicon(self.pack))

    def sections_of(self, file: str) -> list[Section]:
        """Return the sections of one file, in order."""
        return self.cached(_by_file).get(file, [])

    def cached(self, work_out: Callable[..., Value], *arguments: Hashable) -> Value:
        """Return `work_out(surroundings, *arguments)`. It is called only the first time."""
        key = work_out, arguments
        if key not in self._worked_out:
            self._worked_out[key] = work_out(self, *arguments)
        value: Value = self._worked_out[key]
        return value


def _by_file(surroundings: Surroundings) -> dict[str, list[Section]]:
    """Return the sections under the names of their files."""
    files: dict[str, list[Section]] = {}
    for section in surroundings.sections:
        files.setdefault(section.file, []).append(section)
    return files
