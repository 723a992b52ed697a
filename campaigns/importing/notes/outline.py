"""Sorts the items of some notes under their headings: into scenes, the party and the campaign's own."""

from collections.abc import Container, Mapping, Sequence
from itertools import pairwise
from textwrap import wrap

from campaigns.importing.hidden_words import says_hidden
from campaigns.importing.notes import headings
from campaigns.importing.notes.asides import is_a_label
from campaigns.importing.notes.cast_lines import name_in_brackets, name_of, says_player
from campaigns.importing.notes.items import Heading, Item, Notes, NotesSection
from campaigns.importing.notes.sorts_of_people import is_a_sort_of_person
from campaigns.importing.notes.subheadings import gives_foes, lines_of_places
from campaigns.importing.source import ImportRequest
from rules.model import limits
from rules.model.messages import Message
from rules.model.text import fold, unused

_ROOM_FOR_A_NUMBER = 4  # letters, in the name of a scene whose heading is given twice


def _short_enough(item: Item) -> list[Item]:
    """Return an item as it is, or a long note or passage as several that can each be stored."""
    if item.kind not in ("note", "aloud") or len(item.text) <= limits.NOTE_LETTERS:
        return [item]
    return [Item(item.line, item.kind, piece) for piece in wrap(item.text, limits.NOTE_LETTERS)]


def _party_headings(things: list[Item | Heading], party_words: Sequence[str]) -> set[int]:
    """Return the lines of the headings that are the party's.

    One that says more than the word is not, if it has a crowd, someone hidden or a passage under it. One that
    goes on in plain words, as `Players arrive` does, counts only outside a scene and for want of a surer one.
    """
    every: list[Heading] = []
    like_scenes: set[int] = set()
    for thing in things:
        if isinstance(thing, Heading):
            every.append(thing)
        elif every and _is_a_sign_of_a_scene(thing):
            like_scenes.add(every[-1].line)
    others = [heading for heading in every if heading.line not in like_scenes]
    sure = {heading.line for heading in every if headings.is_only_the_party(heading.title)}
    sure |= {heading.line for heading in others if headings.is_the_party_in_detail(heading.title)}
    highest = min((heading.level for heading in every if heading.level > 1), default=1)
    main = [heading for heading in others if heading.level <= highest]
    # Beside a heading such as `Players`, a game's own word may be said of their rivals.
    if not any(headings.may_be_the_party(heading.title) for heading in every if heading.line in sure):
        sure |= {heading.line for heading in main if headings.is_one_of(heading.title, party_words)}
    return sure or {heading.line for heading in main if headings.may_be_the_party(heading.title)}


def _lists_of_characters(things: list[Item | Heading]) -> dict[int, list[Item]]:
    """Return the items under each main heading such as `Characters`, by its line, unless it is a scene."""
    levels = (thing.level for thing in things if isinstance(thing, Heading) and thing.level > 1)
    highest = min(levels, default=1)
    lists: dict[int, list[Item]] = {}
    under: list[Item] = []
    for thing in things:
        if isinstance(thing, Item):
            under.append(thing)
        elif thing.level <= highest:
            under = []
            if headings.is_of_characters(thing.title):
                lists[thing.line] = under
    return {line: items for line, items in lists.items() if not any(map(_is_a_sign_of_a_scene, items))}


def _are_players(items: list[Item], monsters: Container[str], *, are_others_apart: bool) -> bool:
    """Return whether the characters of a list are surely the players.

    They are if each names a player in brackets, or if the NPCs or foes have another heading.
    """
    lines = [item.text for item in items if item.kind == "cast"]
    if any(item.is_hidden or headings.names_others_than_players(item.text) for item in items):
        return False
    if any(item.kind == "block" for item in items):
        return False
    names_its_players = bool(lines) and all(
        name and fold(name) not in monsters and not is_a_sort_of_person(name)
        for name in map(name_in_brackets, lines)
    )
    return are_others_apart or names_its_players


def _is_a_sign_of_a_scene(item: Item) -> bool:
    """Return whether an item is a passage, a counted line, or a character whom another line hides."""
    if item.kind == "cast":
        return bool(name_of(item.text, ())[1]) or (item.is_hidden and not says_hidden(item.text))
    return item.kind == "aloud"


class Outline:
    """The headings of a text, and what each makes of the items under it."""

    def __init__(
        self, things: list[Item | Heading], notes: Notes, monsters: Mapping[str, str], request: ImportRequest
    ) -> None:
        self._things, self._raw, self._notes = things, notes.written, notes
        self._players = {fold(member.name) for member in request.campaign.party.values() if member.player}
        self._headings = [thing for thing in things if isinstance(thing, Heading)]
        self._of_the_party = _party_headings(things, request.pack.party_words)
        self._in_doubt: set[int] = set()  # the lines of headings that may or may not be the party's
        if not self._of_the_party:
            self._sort_lists_of_characters(monsters)
        levels = {heading.level for heading in self._headings if heading.line not in self._of_the_party}
        self._scene_level = 2 if 2 in levels else min(levels, default=1)
        self._places = lines_of_places(things, self._scene_level, monsters)
        self._top = NotesSection(0, "")
        self._sections: dict[int, NotesSection] = {}  # by the line of the heading

    def _sort_lists_of_characters(self, monsters: Mapping[str, str]) -> None:
        """Take each heading such as `Characters` for the party's, or else hold it in doubt."""
        are_others_apart = any(
            headings.is_of_npcs(heading.title) or headings.is_of_foes(heading.title)
            for heading in self._headings
        )
        lists = _lists_of_characters(self._things)
        for line, items in lists.items():
            if _are_players(items, monsters, are_others_apart=are_others_apart):
                self._of_the_party.add(line)
            elif len(lists) == 1 and self._is_the_only_party(items, monsters):
                self._of_the_party.add(line)
                self._notes.taken_as_the_party = next(one.title for one in self._headings if one.line == line)
            else:
                self._in_doubt.add(line)

    def _is_the_only_party(self, listed: list[Item], monsters: Mapping[str, str]) -> bool:
        """Return whether a list has several sheets, foes stand elsewhere, and nobody else is a player."""
        names = {fold(name_of(item.text, ())[0]) for item in listed if item.kind == "cast"}
        if len(names) < 2 or (self._players and names.isdisjoint(self._players)):
            return False
        items = [thing for thing in self._things if isinstance(thing, Item)]
        if any(item.kind == "cast" and says_player(item.text) for item in items):
            return False
        inside = {item.line for item in listed}
        has_foes = any(gives_foes(item, monsters) for item in items if item.line not in inside)
        return has_foes and _are_players(listed, monsters, are_others_apart=True)

    def _leave_out(self, item: Item) -> None:
        """Make a note of a line or a table whose people may be players, and say how to mark them."""
        if item.kind == "table" or (item.kind == "cast" and not says_player(item.text)):
            item.kind, item.table = "note", None
            self._notes.nearly[item.line] = Message(
                "If these are the players, make their heading `## Party`. If not, make it `## NPCs`."
            )

    def sections(self) -> list[NotesSection]:
        """Return what is under no scene's heading, and then each possible scene.

        The party, the NPCs of no scene and the stat blocks go straight into the notes.
        """
        above: list[Heading] = []
        owners: list[tuple[int, NotesSection | None]] = []  # from each heading's line on
        for thing in self._things:
            if isinstance(thing, Heading):
                above = [heading for heading in above if heading.level < thing.level] + [thing]
                if self._starts_a_section(thing) and not self._is_among_people(above):
                    self._sections[thing.line] = self._section_under(above)
                else:
                    self._place(Item(thing.line, "note", thing.title), above)
                owners.append((thing.line, self._scene_under(above)))
            else:
                self._keep_secret(thing, above)
                self._place(thing, above)
        for (start, section), (end, _) in pairwise([*owners, (len(self._raw) + 1, None)]):
            if section:
                section.written += self._raw[start - 1 : end - 1]
        lower = (heading.line for heading in self._headings if heading.level >= self._scene_level)
        self._notes.first_heading = next(lower, 0)
        return [self._top, *self._sections.values()]

    def _starts_a_section(self, heading: Heading) -> bool:
        """Return whether a heading is of the scenes' level, or is a place, a room or factions below that."""
        stands_apart = headings.is_numbered(heading.title) or headings.is_of_factions(heading.title)
        is_apart = heading.level > self._scene_level and stands_apart
        return heading.level == self._scene_level or is_apart or heading.line in self._places

    def _section_under(self, above: list[Heading]) -> NotesSection:
        """Return the empty section that the last of these headings starts."""
        own = above[-1]
        is_a_faction = any(headings.is_of_factions(heading.title) for heading in above)
        is_for_reference = is_a_faction or headings.is_of_reference(own.title)
        return NotesSection(own.line, own.title, level=own.level, is_for_reference=is_for_reference)

    def _people_heading(self, above: list[Heading]) -> Heading | None:
        """Return the heading of the party, or of the campaign's NPCs, that governs what is under these."""
        for heading in reversed(above):
            is_high = heading.level <= self._scene_level
            if heading.line in self._of_the_party or (is_high and headings.is_of_npcs(heading.title)):
                return heading
            if heading.line in self._in_doubt:
                return heading
            if is_high:
                break
        return None

    def _is_among_people(self, above: list[Heading]) -> bool:
        """Return whether what is under these headings is the party, or NPCs who are in no scene."""
        return self._people_heading(above) is not None

    def _scene_under(self, above: list[Heading]) -> NotesSection | None:
        """Return the innermost scene that these headings start, if any."""
        return next((self._sections[one.line] for one in reversed(above) if one.line in self._sections), None)

    def _keep_secret(self, item: Item, above: list[Heading]) -> None:
        """Keep from the players what stands under a heading such as `GM only`, or `Hidden` within a scene."""
        titles = [heading.title for heading in above if heading.level >= self._scene_level]
        if item.kind == "aloud" and any(map(is_a_label, titles)):
            item.kind = "note"
            self._notes.asides.append(item.line)
        item.is_hidden = item.is_hidden or any(
            says_hidden(heading.title) or is_a_label(heading.title)
            for heading in above
            if heading.level > self._scene_level
        )

    def _place(self, item: Item, above: list[Heading]) -> None:
        """Put an item with the stat blocks, the campaign's own, or its scene."""
        people = self._people_heading(above)
        if above and above[-1].line not in self._sections:
            item.subheading = above[-1].title
        item.is_among_clocks = any(headings.is_of_clocks(heading.title) for heading in above[-2:])
        if people and people.line in self._of_the_party:
            lower = (heading.title for heading in above if heading.level > people.level)
            item.is_of_the_party = not any(map(headings.names_others_than_players, lower))
        elif people and people.line in self._in_doubt:
            self._leave_out(item)
        if item.kind == "block" and not item.is_of_the_party:
            self._notes.blocks.append(item)
        elif not people:
            (self._scene_under(above) or self._top).items += _short_enough(item)
        elif item.line != people.line and (item.text or item.kind != "note"):
            self._notes.own += _short_enough(item)


def name_scenes(scenes: list[NotesSection]) -> None:
    """Give each scene a title that can be its name: one that is short enough, and that no other has."""
    taken: set[str] = set()
    for scene in scenes:
        if len(scene.title) > limits.NAME_LETTERS or fold(scene.title) in taken:
            short = wrap(scene.title, limits.NAME_LETTERS - _ROOM_FOR_A_NUMBER)[0]
            scene.name = unused(short, taken)
        else:
            scene.name = scene.title
        taken.add(fold(scene.name))
