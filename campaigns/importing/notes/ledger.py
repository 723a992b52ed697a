"""Remembers which scenes, notes and changes came from which file, so that notes can be read twice."""

import os
from collections import Counter
from collections.abc import Callable, Iterable
from functools import cached_property
from hashlib import blake2s
from pathlib import Path

import msgspec
from msgspec import Struct

from campaigns.history import Entry
from campaigns.importing.notes.items import Item, Notes, NotesSection
from campaigns.toml.writer import Writer
from rules.model import party
from rules.model.records import replace
from rules.model.state import Campaign, Character, Encounter, Ended, NotesFile, NotesScene
from rules.model.text import CONTROL, fold
from rules.views.log import NOTES_READ

_SHARED_TABLES = ("party", "templates", "clocks", "hazards", "projects")
_SHARED_VALUES = ("name", "notes", "rules", "system", "pack")


def _digest(value: object) -> str:
    """Return a short hash of a value."""
    return blake2s(msgspec.json.encode(value), digest_size=5).hexdigest()


def _digest_of_sheet(sheet: Character) -> str:
    """Return a hash of a sheet, which saving it and opening it again does not change."""
    return _digest(msgspec.to_builtins(sheet, order="sorted"))


def _has_only_joined(character: Character) -> bool:
    """Return whether a character is a member of the party to whom nothing has happened in this scene."""
    return character == party.situation_of(Character(character.id, party=character.party or "-"))


def digest_of_scene(encounter: Encounter, format: int = 2) -> str:
    """Return a hash that tells whether a scene has changed. Players who join it later do not change it."""
    cast = {
        id: character for id, character in encounter.characters.items() if not _has_only_joined(character)
    }
    text = Writer().encounter(replace(encounter, characters=cast, imported="", section=None), Campaign())
    return _digest(f"format = {format}\n" + text.partition("\n")[2])


def is_as_made(scene: Encounter | Ended) -> bool:
    """Return whether a scene is still as its notes made it.

    Stored digests were taken under either of two first lines.
    """
    return isinstance(scene, Encounter) and any(
        scene.imported == digest_of_scene(scene, format) for format in (2, 1)
    )


def reaches_past_its_scene(before: Campaign, after: Campaign) -> bool:
    """Return whether a line changed the campaign itself, such as its party or rules, and not only a scene."""
    return any(
        getattr(before, field) != getattr(after, field) for field in (*_SHARED_TABLES, *_SHARED_VALUES)
    )


def without_doing_it_again(start: Campaign, before: Campaign, after: Campaign) -> Campaign:
    """Undo what a repeated line did to the campaign itself, and return the result.

    That is `after`, with whatever the campaign had at the `start` of the import as it was `before` the line.
    """
    kept = {field: getattr(before, field) for field in _SHARED_VALUES}
    for table in _SHARED_TABLES:
        had = getattr(before, table)
        kept[table] = getattr(after, table) | {id: had[id] for id in getattr(start, table) if id in had}
    return replace(after, **kept)


class Origin(Struct, frozen=True):
    """The file that some notes are in, and the campaign that they are read into."""

    file: Path
    folder: Path  # the campaign's
    past_steps: Callable[[], Iterable[Entry]]
    shown_as: str = ""  # its name in the reader, if that shows it

    @property
    def path(self) -> str:
        """The file's path from the campaign's folder, so that the two can be moved together."""
        relative = os.path.relpath(os.path.realpath(self.file), os.path.realpath(self.folder))
        return CONTROL.sub(lambda odd: ascii(odd[0]).strip("'"), relative)

    def scenes_in_the_history(self) -> set[str]:
        """Return the ids of the scenes that this file made. Format 2 recorded that only in the history."""
        wanted, made = os.path.realpath(self.file), set[str]()
        for step in self.past_steps():
            labels = [event.values["file"] for event in step.events if event.code == NOTES_READ.code]
            paths = [start / label for label in labels for start in (Path(), self.folder)]
            if wanted in map(os.path.realpath, paths):
                made |= {id for id, change in step.difference.get("encounters", {}).items() if change}
        return made


def _digest_of_text(section: NotesSection) -> str:
    """Return a hash of a section's items, by which it is known under another heading."""
    return _digest(
        [[item.text, item.table and [row.cells for row in item.table.rows]] for item in section.items]
    )


class Ledger:
    """What earlier readings of one file did, and what this reading adds. A paste has no earlier ones."""

    def __init__(self, campaign: Campaign, notes: Notes, origin: Origin | None) -> None:
        self._campaign, self._origin = campaign, origin
        path = origin.path if origin else ""
        self._others = [file for file in campaign.files if file.path != path]
        self._file = next((file for file in campaign.files if file.path == path), NotesFile(path))
        self._scenes: dict[str, Encounter | Ended] = {**campaign.encounters, **campaign.ended}
        self._made = [scene for scene in self._file.scenes if scene.encounter in self._scenes]
        self._headings = {fold(section.name) for section in notes.scenes}
        self._lines = dict.fromkeys(self._file.lines)
        self._templates: set[str] = set()  # digests of those that this reading has made
        self._from_lines = {digest for file in campaign.files for digest in file.templates}
        self._keys: dict[int, tuple[str, str]] = {}  # by line: its digest, and as format 2 took it
        in_file, in_scene = Counter[str](), Counter[tuple[str, str]]()
        for section in (NotesSection(0, "", notes.own), *notes.scenes):
            for item in section.items:
                if origin and item.kind in ("command", "cast"):
                    in_file[item.text] += 1
                    in_scene[section.title, item.text] += 1
                    self._keys[item.line] = (
                        _digest([item.text, in_file[item.text]]),
                        _digest([section.title, item.text, in_scene[section.title, item.text]]),
                    )

    @cached_property
    def _made_before_format_3(self) -> set[str]:
        """The ids of the scenes that only the history says this file made."""
        claimed = {scene.encounter for file in self._campaign.files for scene in file.scenes}
        return self._origin.scenes_in_the_history() - claimed if self._origin else set()

    def scene_made_from(self, section: NotesSection) -> Encounter | Ended | None:
        """Return the scene that an earlier reading made of this section, even under another heading."""
        heading, text = fold(section.name), _digest_of_text(section)
        same = [scene for scene in self._made if fold(scene.heading) == heading]
        reworded = [scene for scene in self._without_a_heading() if scene.text == text]
        if found := same or reworded:
            return self._scenes[found[0].encounter]
        if prepared := self._prepared_in_the_reader(section):
            return prepared
        namesake = next((scene for scene in self._scenes.values() if fold(scene.name) == heading), None)
        return namesake if namesake and namesake.id in self._made_before_format_3 else None

    def _prepared_in_the_reader(self, section: NotesSection) -> Encounter | None:
        """Return the scene that the GM has prepared from this section with `p`, if there is one."""
        place = (self._origin and self._origin.shown_as, section.shown_title)
        ours = {scene.encounter for scene in self._made}
        for scene in self._campaign.encounters.values():
            if (
                scene.section
                and (scene.section.file, scene.section.heading) == place
                and scene.id not in ours
            ):
                return scene
        return None

    def _without_a_heading(self) -> list[NotesScene]:
        """Return the scenes that this file made whose headings are no longer in it."""
        return [scene for scene in self._made if fold(scene.heading) not in self._headings]

    def scenes_no_longer_written(self) -> list[str]:
        """Return the names of the scenes that this file made and has no heading for now, unless ended."""
        scenes = (self._scenes[scene.encounter] for scene in self._without_a_heading())
        return [scene.name for scene in scenes if isinstance(scene, Encounter)]

    def record_scene(self, section: NotesSection, id: str) -> None:
        """Record that this section made the scene with this id."""
        self._made = [scene for scene in self._made if scene.encounter != id]
        self._made.append(NotesScene(section.name, id, _digest_of_text(section)))

    def has_run(self, item: Item) -> bool:
        """Return whether this line changed the campaign itself at an earlier reading."""
        key, older_key = self._keys.get(item.line, ("", ""))
        return key in self._file.lines or older_key in self._campaign.imported

    def record_line(self, item: Item) -> None:
        """Record that this line has changed the campaign itself, so that it is not done again."""
        if item.line in self._keys:
            self._lines[self._keys[item.line][0]] = None

    def record_template(self, template: Character | None) -> None:
        """Record that a counted line has made this template."""
        if template:
            self._templates.add(_digest_of_sheet(template))

    def is_from_a_line(self, template: Character) -> bool:
        """Return whether a counted line of any file made this template, and it has not been changed since."""
        digest = _digest_of_sheet(template)
        return digest in self._templates or digest in self._from_lines

    def may_remake(self, template: Character) -> bool:
        """Return whether a template is as an earlier reading of this file made it."""
        digest = _digest_of_sheet(template)
        return digest in self._file.templates and digest not in self._templates

    def outdated_notes(self, written: Iterable[str]) -> set[str]:
        """Return the campaign's notes that only this file wrote, and that it no longer has."""
        still_wanted = {*map(_digest, written), *(note for file in self._others for note in file.notes)}
        outdated = set(self._file.notes) - still_wanted
        return {note for note in self._campaign.notes if outdated and _digest(note) in outdated}

    def closed(self, campaign: Campaign, written: Iterable[str]) -> Campaign:
        """Return the campaign with this reading recorded. `written` are the file's notes for it."""
        ours = {scene.encounter for scene in self._made}
        # The id of a scene that was forgotten may have been given out again.
        files = {
            file.path: replace(
                file, scenes=tuple(scene for scene in file.scenes if scene.encounter not in ours)
            )
            for file in self._campaign.files
        }
        from_files = {note for file in self._campaign.files for note in file.notes}
        typed = set(map(_digest, self._campaign.notes)) - from_files
        notes = tuple(note for note in dict.fromkeys(map(_digest, written)) if note not in typed)
        scenes = tuple(sorted(self._made, key=lambda scene: scene.encounter))
        made = {*self._file.templates, *self._templates}
        templates = (
            tuple(sorted(made & set(map(_digest_of_sheet, campaign.templates.values())))) if made else ()
        )
        if self._origin and (scenes or notes or self._lines or self._file.path in files):
            files[self._file.path] = NotesFile(self._file.path, scenes, notes, tuple(self._lines), templates)
        return replace(campaign, files=tuple(files.values()))
