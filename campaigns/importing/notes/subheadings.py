"""Tells the subheadings that are places of their own from those that are parts of one scene."""

from collections.abc import Mapping

from msgspec import Struct

from campaigns.importing.hidden_words import says_hidden
from campaigns.importing.notes import headings
from campaigns.importing.notes.asides import is_a_label
from campaigns.importing.notes.bare_lines import item_of, names_extras, sheet_named
from campaigns.importing.notes.cast_lines import name_of
from campaigns.importing.notes.foe_lists import named_foe
from campaigns.importing.notes.items import Heading, Item, NotesSection
from rules.language.directory import singulars
from rules.model.text import fold


class _Branch(Struct):
    """A heading, with the items just under it and its subheadings."""

    heading: Heading
    items: list[Item] = []
    branches: list["_Branch"] = []

    def everything(self) -> list[Item]:
        """Return its items and those of its subheadings, less the numbered ones, which are scenes anyway."""
        return self.items + [item for branch in self.unnumbered() for item in branch.everything()]

    def unnumbered(self) -> list["_Branch"]:
        """Return its subheadings that have no number."""
        return [branch for branch in self.branches if not headings.is_numbered(branch.heading.title)]


def _branches(things: list[Item | Heading]) -> list[_Branch]:
    """Return a branch for every heading, in order."""
    every: list[_Branch] = []
    above: list[_Branch] = []
    for thing in things:
        if isinstance(thing, Heading):
            above = [branch for branch in above if branch.heading.level < thing.level]
            every.append(_Branch(thing))
            if above:
                above[-1].branches.append(every[-1])
            above.append(every[-1])
        elif above:
            above[-1].items.append(thing)
    return every


def gives_foes(item: Item, sheets: Mapping[str, str]) -> bool:
    """Return whether an item is likely to put someone in its scene."""
    if item.kind != "note" or item.is_unplayed:
        return item.kind in ("cast", "table")
    listed = item_of(item.text)
    return headings.is_of_foes(item.text.partition(":")[0]) or bool(
        listed and (sheet_named(listed, sheets) or names_extras(listed) or named_foe(item, sheets))
    )


def _only_names_people(title: str, items: list[Item]) -> bool:
    """Return whether a heading is a word for foes or NPCs, or the name of someone under it."""
    names = {fold(name_of(item_of(item.text) or item.text, ())[0]) for item in items if item.kind != "aloud"}
    is_a_name = not names.isdisjoint((fold(title), *singulars(title)))
    return is_a_name or headings.is_of_foes(title) or headings.is_of_npcs(title)


def _is_a_part(branch: _Branch) -> bool:
    """Return whether a subheading is a part of a scene, as `Tactics` and `Hidden in the loft` are."""
    title, items = branch.heading.title, branch.everything()
    if says_hidden(title) and not any(item.kind == "aloud" for item in items):
        return True
    return headings.is_part_of_a_scene(title) or is_a_label(title) or _only_names_people(title, items)


def _places_in(scene: _Branch, sheets: Mapping[str, str], *, at_least: int) -> list[_Branch]:
    """Return a heading's places, if `at_least` so many have foes or a passage and nothing binds them.

    Foes that belong to no one place bind them. So do commands, which may name someone in another.
    """
    places, shared = [], list(scene.items)
    for branch in scene.unnumbered():
        if not _is_a_part(branch):
            places.append(branch)
        elif not headings.is_of_loot(branch.heading.title):
            shared += branch.everything()
    filled = sum(
        any(item.kind == "aloud" or gives_foes(item, sheets) for item in place.everything())
        for place in places
    )
    if filled < at_least or any(item.kind == "command" for item in scene.everything()):
        return []
    return [] if any(gives_foes(item, sheets) for item in shared) else places


def lines_of_places(things: list[Item | Heading], level: int, sheets: Mapping[str, str]) -> set[int]:
    """Return the lines of the subheadings that are scenes of their own, under the headings of a level.

    Once one heading has several, a single one under a heading with no passage of its own is a scene too.
    """
    scenes = [branch for branch in _branches(things) if branch.heading.level == level]
    places = []
    for scene in scenes:  # one such as `Locations` is no scene, so even a single place must stand by itself
        places += _places_in(
            scene, sheets, at_least=1 if headings.is_of_reference(scene.heading.title) else 2
        )
    for scene in scenes if places else ():
        if not any(item.kind == "aloud" for item in scene.items):
            places += _places_in(scene, sheets, at_least=1)
    return {place.heading.line for place in places}


def may_be_several_places(scene: NotesSection) -> bool:
    """Return whether a scene has people under a subheading that may be another place or a later moment."""
    under: dict[str, list[Item]] = {}
    for item in scene.items:
        if item.subheading or item.kind != "note":
            under.setdefault(item.subheading, []).append(item)
    return len(under) > 1 and any(
        title
        and not _only_names_people(title, [item for item in items if item.kind == "cast"])
        and any(item.kind in ("cast", "table", "command") and not item.is_a_clock for item in items)
        for title, items in under.items()
    )
