"""Keeps the scene's section of the notes ready for the board, at no cost to the first frame or a turn."""

from collections.abc import Sequence
from importlib import import_module
from itertools import takewhile
from pathlib import Path
from typing import TYPE_CHECKING

from campaigns import disk
from rules.model.records import replace
from rules.model.state import SectionCopy
from rules.model.work import Work
from tui.drawing.lines import Frame, rule
from tui.live.core.controller import Controller

if TYPE_CHECKING:
    from campaigns.notebook.shelf import Shelf
    from campaigns.notebook.text import Section
    from tui.drawing.scene_notes import Excerpt

_MOST_LETTERS = 4000  # more than any board has room for
# A large shelf is looked over in parts, and not every time that it is asked.
_LOOKS_AT_FIRST, _LOOKS_AFTER_AN_EDIT = 4, 100
# Together these would hold up a key, so they are imported one at a time.
_FOR_OFFERS = (
    "campaigns.importing",
    "campaigns.notebook.offers.characters",
    "campaigns.notebook.offers.rules",
)
_OVER = object()


def _live_section(copy: SectionCopy, shelf: "Shelf") -> "Section | None":
    """Return a copy's section as the notes now have it, with those under it that the copy has too."""
    from campaigns.notebook.copies import as_section, original_of
    from campaigns.notebook.sections import sections_in

    in_its_file = shelf.sections_of(copy.file) or shelf.sections
    if not (first := original_of(copy, in_its_file)):
        return None
    copied = {section.title for section in sections_in(copy.file, as_section(copy).source)[1:]}
    later = in_its_file[in_its_file.index(first) + 1 :]
    under = takewhile(lambda section: section.file == first.file and section.title in copied, later)
    return replace(first, source=first.source + "".join(section.source for section in under))


class SceneNotes:
    """The section of the scene that is open. It is read between keys, and drawn again only on a change."""

    def __init__(self, controller: Controller, more_key: str) -> None:
        self._controller = controller
        self._more_key = more_key
        self._copy: SectionCopy | None = None
        self._read_for: tuple[object, ...] = ()
        self._reading: Work[None] | None = None
        self._excerpt: Excerpt | None = None
        self._shelf: Shelf | None = None
        self._sections: Sequence[Section] = ()  # those of the shelf when it was read
        self._file, self._signature = Path(), disk.signature(Path())
        self._looks_left = 0
        self._drawn_for: tuple[object, ...] = ()
        self._drawn: dict[tuple[int, int], Frame] = {}

    def follow(self) -> None:
        """Start reading again if the scene has changed, or anything that its offers depend on."""
        campaign = self._controller.game.campaign
        copy = campaign.encounter.section
        wanted = (copy, campaign.notebooks, campaign.system, len(campaign.templates))
        if wanted != self._read_for:
            self._excerpt = self._excerpt if copy == self._copy else None
            self._read_for, self._copy = wanted, copy
            self._reading = self._read(copy) if copy else None

    def _read(self, copy: SectionCopy) -> Work[None]:
        """Make the excerpt, pausing after each slow import or stage so that keys can go first."""
        from campaigns.notebook.copies import as_section
        from campaigns.notebook.shelf import shelf_of

        yield
        self._shelf = shelf = shelf_of(self._controller.game)
        self._file = shelf.path_of(as_section(copy))
        self._signature, self._sections = disk.signature(self._file), shelf.sections
        self._looks_left = 0 if self._excerpt else _LOOKS_AT_FIRST  # the shelf may have been read long ago
        live = _live_section(copy, shelf)
        yield
        from campaigns.notebook.blocks import blocks_of

        yield
        from tui.drawing.scene_notes import Excerpt, letters_of

        whole = live or as_section(copy)
        section = replace(whole, source=whole.source[:_MOST_LETTERS])
        blocks = blocks_of(section)
        letters = letters_of("".join((*copy.text, *(block.text for block in blocks))))
        excerpt = Excerpt(section.title, blocks, (), section != whole, not live, letters)
        self._excerpt = self._excerpt or excerpt
        yield
        for module in _FOR_OFFERS:
            import_module(module)
            yield
        from campaigns.notebook.in_scene import arrivals_in
        from campaigns.notebook.offers.finding import offers_in
        from campaigns.notebook.offers.surroundings import Surroundings

        yield
        surroundings = Surroundings(self._controller.game.campaign, shelf)
        offers = offers_in(section, blocks, surroundings)
        yield
        arrivals = arrivals_in(section, blocks, offers, surroundings)
        self._excerpt = replace(excerpt, offers=offers, arrivals=arrivals)

    @property
    def is_busy(self) -> bool:
        """Whether the section is still being read."""
        return self._reading is not None

    def work(self) -> bool:
        """Do a stage of the reading, and return whether there is something new to draw."""
        before = self._excerpt
        if self._reading and next(self._reading, _OVER) is _OVER:
            self._reading = None
        return self._excerpt is not before

    def poll(self) -> bool:
        """Start reading again if the notes have changed, and return whether they have.

        Only the section's own file is watched, as looking over a large folder would hold up a turn.
        """
        if self._reading or not (self._copy and self._shelf):
            return False
        if (signature := disk.signature(self._file)) != self._signature:
            self._signature, self._looks_left = signature, _LOOKS_AFTER_AN_EDIT
        if self._looks_left:
            self._looks_left = 0 if self._shelf.refresh() else self._looks_left - 1
        if self._shelf.sections is not self._sections:
            self._reading = self._read(self._copy)
        return self.is_busy

    def _used(self, excerpt: "Excerpt") -> frozenset[str]:
        """Return the keys of the offers that have been carried out, or whose people the scene has."""
        campaign = self._controller.game.campaign
        if not excerpt.arrivals:
            return frozenset(campaign.used)
        from campaigns.notebook.in_scene import already_in

        return already_in(campaign.encounter, campaign, excerpt.arrivals).union(campaign.used)

    def lines(self, width: int, height: int) -> Frame:
        """Return the section's lines, or only its title until it has been read."""
        campaign = self._controller.game.campaign
        if not self._excerpt:
            return [rule(self._copy.heading, width)] if self._copy else []
        drawn_for = (self._excerpt, campaign.encounter.notes, self._used(self._excerpt))
        if drawn_for != self._drawn_for:
            self._drawn_for, self._drawn = drawn_for, {}
        if (width, height) not in self._drawn:
            from tui.drawing.scene_notes import excerpt_lines

            self._drawn[width, height] = excerpt_lines(*drawn_for, self._more_key, width, height)
        return self._drawn[width, height]
