"""The reader's outline: its entries, the one that is open, and the way back from links."""

from collections.abc import Sequence

from msgspec import Struct

from campaigns.notebook.copies import as_section, original_of
from campaigns.notebook.shelf import Shelf
from campaigns.notebook.text import Section
from rules.model.state import Encounter, SectionCopy
from tui.live.screens.reader.open_section import Bookmark, OpenSection

_MOST_STEPS_BACK = 100


class Place(Struct, frozen=True):
    """Where the GM is in the notes. With no section, it is the overview."""

    section: Section | None = None
    bookmark: Bookmark = Bookmark()


class Outline:
    """The entries of the reader. Entry 0 is the overview, and the sections follow it.

    If the scene's section is missing from the notes, the scene's copy of it comes first among them.
    """

    def __init__(self, shelf: Shelf, scene: Encounter) -> None:
        self.sections: Sequence[Section] = ()
        self.scenes_own: Section | None = None
        self.entry = 0
        self.open: OpenSection | None = None
        self._shelved: Sequence[Section] | None = None
        self._copy: SectionCopy | None = None
        self._way_back: list[Place] = []
        self.follow(shelf, scene)

    def is_behind(self, shelf: Shelf) -> bool:
        """Return whether the notes have changed since they were last followed."""
        return shelf.sections is not self._shelved

    def follow(self, shelf: Shelf, scene: Encounter) -> bool:
        """Take up a change to the notes or the scene, keeping the place. Return whether there was one."""
        if not self.is_behind(shelf) and scene.section == self._copy:
            return False
        place = self.place
        self.sections = self._shelved = shelf.sections
        self._copy = scene.section
        self.scenes_own = original_of(scene.section, self.sections) if scene.section else None
        if scene.section and not self.scenes_own:
            self.scenes_own = as_section(scene.section)
            self.sections = [self.scenes_own, *self.sections]
        self.return_to(place)
        return True

    def is_a_copy(self, section: Section) -> bool:
        """Return whether a section is only the scene's copy."""
        return self.sections is not self._shelved and section == self.scenes_own

    def entry_of(self, section: Section) -> int:
        """Return the entry of a section, or of what an edit has made of it. It is 0 if its file has gone."""

        def difference(index: int) -> tuple[bool, bool, int]:
            """Return how far a section is from the one that is wanted."""
            other = self.sections[index]
            return (
                other.title != section.title,
                other.source != section.source,
                abs(other.line - section.line),
            )

        in_its_file = [index for index, other in enumerate(self.sections) if other.file == section.file]
        return min(in_its_file, key=difference) + 1 if in_its_file else 0

    @property
    def place(self) -> Place:
        """Where the GM is."""
        return Place(self.open.section, self.open.bookmark) if self.open else Place()

    def go_to(self, entry: int, bookmark: Bookmark | None = None) -> None:
        """Open an entry, or the nearest that there is."""
        self.entry = max(0, min(entry, len(self.sections)))
        section = self.sections[self.entry - 1] if self.entry else None
        if self.open and self.open.section == section:
            return
        if self.open:
            self.open.give_up()
        self.open = OpenSection(section, bookmark) if section else None

    def move(self, entries: int) -> None:
        """Open the entry so many further down, or up if it is negative."""
        self.go_to(self.entry + entries)

    def move_by_file(self, direction: int) -> None:
        """Open the nearest entry below or above this one with which a file starts."""
        sections, entry = self.sections, self.entry + direction
        while 1 < entry <= len(sections) and sections[entry - 1].file == sections[entry - 2].file:
            entry += direction
        self.go_to(entry)

    def return_to(self, place: Place) -> None:
        """Open a place again."""
        self.go_to(self.entry_of(place.section) if place.section else 0, place.bookmark)

    def jump_to(self, section: Section, *, can_return: bool = True) -> None:
        """Open a section, and remember the way back if it is another."""
        place = self.place
        self.go_to(self.entry_of(section))
        if can_return and place.section != self.place.section:
            self._way_back = [*self._way_back[-_MOST_STEPS_BACK:], place]

    @property
    def can_go_back(self) -> bool:
        """Whether a link or a search has been followed."""
        return bool(self._way_back)

    def go_back(self) -> bool:
        """Return to where the last jump was made from, and return whether there was one."""
        if not self._way_back:
            return False
        self.return_to(self._way_back.pop())
        return True
