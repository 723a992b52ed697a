"""Someone whom the notes name, the sheet that they would have, and the commands that put them in a scene."""

from collections.abc import Sequence
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any

from msgspec import Struct

from campaigns import bestiary
from campaigns.game import Game
from campaigns.importing.fifth_edition.sheets import Converter, is_fifth_edition
from campaigns.importing.markup import Line
from campaigns.importing.notes.among_prose import Sifted, sift
from campaigns.importing.notes.cast_lines import is_a_cast_line, name_and_rest
from campaigns.importing.notes.descriptions import level_and_class
from campaigns.importing.notes.headings import is_only_the_party, is_the_party_in_detail
from campaigns.importing.notes.sections import blocks_in
from campaigns.importing.sheet_commands import arguments_for, fields_to_update, lines_to_make, spell_fields
from campaigns.importing.sheet_fields import context_for
from campaigns.importing.source import ImportRequest
from campaigns.importing.spreadsheets.roster import read_roster
from campaigns.importing.spreadsheets.table import Row, find_table
from campaigns.notebook.offers.known_names import KnownNames, NameKey, SheetInNotes, key_of
from campaigns.notebook.offers.surroundings import Surroundings
from campaigns.notebook.offers.written_sheets import WrittenSheet
from campaigns.notebook.shelf import Shelf
from campaigns.notebook.text import Section
from rules.language.absentees import Absentee, everyone_away, those_meant
from rules.language.references import called
from rules.language.words import in_quotes
from rules.model import limits
from rules.model.ended import EndedScenes
from rules.model.messages import Refusal
from rules.model.records import replace
from rules.model.scene import Scene
from rules.model.state import Campaign, Character, Ended
from rules.model.text import CONTROL, fold, split_number

_MOST_PARTS = 12  # sections under a stat block's heading
_MOST_LINES = 200  # of a stat block, after its hit points
_MOST_TRIED = 4  # sheets of one name


class Model(Struct, frozen=True, kw_only=True):
    """Where a newcomer's sheet comes from: a saved one of this name, some fields, or a stat block."""

    name: str
    saved: Character | None = None  # a template, or one of the library
    args: dict[str, Any] = {}  # of `add`
    note: str = ""
    block: Character | None = None
    may_be_someone: bool = False  # the name may be one person's, and not that of a kind

    @property
    def hit_points(self) -> int | str | None:
        """Their maximum of hit points, as a number or as dice."""
        if sheet := self.block or self.saved:
            return sheet.hp_dice or sheet.max_hp
        full = self.args.get("max_hp") or self.args.get("hp")
        return full and (str(full) if full.dice else full.highest)

    @property
    def is_a_player(self) -> bool:
        """Whether the notes give them as one of the players."""
        return bool(self.args.get("player"))


class Newcomer(Struct, frozen=True, kw_only=True):
    """One or several of a model, as some words of the notes give them."""

    model: Model
    count: str = ""  # a number or dice
    own_name: str = ""  # as in `Corvin (mage)`
    is_hidden: bool = False
    turn: int = 0  # on which they arrive

    @property
    def name(self) -> str:
        """What they are called in a scene, before any number."""
        return self.own_name or (self.model.saved.name if self.model.saved else self.model.name)

    @property
    def is_someone(self) -> bool:
        """Whether they are one person, of whom a campaign has no second."""
        return self.count in ("", "1") and (bool(self.own_name) or self.model.may_be_someone)


class Models:
    """Works out the sheets that names and numbers in the notes stand for, each only once."""

    def __init__(self, surroundings: Surroundings) -> None:
        self._surroundings, self._campaign = surroundings, surroundings.campaign
        self._context = context_for(self._campaign)
        self._by_key: dict[tuple[NameKey, str], Model | None] = {}
        self._read: dict[tuple[WrittenSheet, Section], Model | None] = {}

    @cached_property
    def names(self) -> KnownNames:
        """Every name that may be a monster's."""
        return KnownNames(self._campaign, self._surroundings.sections)

    def called(self, key: NameKey, file: str) -> Model | None:
        """Return the monster that a name stands for in a file of the notes, if there is one.

        A template comes first, then numbers in that file, then the library, and then other files.
        """
        if (key, file) not in self._by_key:
            entries = self.names.in_notes.get(key, [])
            self._by_key[key, file] = (
                _saved(self.names.templates.get(key))
                or self._first_of([entry for entry in entries if entry.section.file == file])
                or _saved(self.names.library.get(key))
                or self._first_of(entries)
            )
        return self._by_key[key, file]

    def _first_of(self, entries: Sequence[SheetInNotes]) -> Model | None:
        """Return the first of some sheets that can be read, unless it is a player's."""
        if any(map(self._is_of_the_party, entries[:1])):  # which is quicker to tell than to read it
            return None
        models = (self.written_as(entry.written, entry) for entry in entries[:_MOST_TRIED])
        model = next(filter(None, models), None)
        return None if model and model.is_a_player else model

    def entry_for(self, written: WrittenSheet, line: int, file: str) -> SheetInNotes | None:
        """Return where among all the notes a sheet stands, which was found on a line of a file."""
        entries = self.names.in_notes.get(key_of(written.name), [])
        return next((entry for entry in entries if (entry.section.file, entry.line) == (file, line)), None)

    def written_as(self, written: WrittenSheet, entry: SheetInNotes) -> Model | None:
        """Return what a written sheet gives, or None if its words turn out to be no sheet."""
        key = replace(written, start=0, end=0), entry.section
        if key not in self._read:
            try:
                self._read[key] = self._model_of(written, entry)
            except Refusal:  # a number that no sheet can hold
                self._read[key] = None
        return self._read[key]

    def _model_of(self, written: WrittenSheet, entry: SheetInNotes) -> Model | None:
        """Read a written sheet as a stat block if it is one, and otherwise as fields."""
        key, is_of_the_party = key_of(written.name), self._is_of_the_party(entry)
        is_a_kind = written.is_one_of_a_kind or written.count not in ("", "1")
        is_a_kind = is_a_kind or key in self.names.library or key in self.names.templates
        model = Model(name=written.name, may_be_someone=is_of_the_party or not is_a_kind)
        is_a_class = written.is_under_its_name and level_and_class(written.name)
        if is_a_class and is_of_the_party and not _heads_the_party(entry.section):  # the heading has the name
            model = replace(model, name=name_and_rest(entry.section.title)[0][: limits.NAME_LETTERS])
        if written.is_under_its_name and not is_of_the_party and (block := self._stat_block(entry)):
            return replace(model, block=replace(block, name=written.name))
        fields = CONTROL.sub(" ", written.fields)
        if written.is_a_line and not is_a_cast_line(Line(0, f"{written.name}: {fields}")):
            return None
        found = self._in_a_row(written) if written.is_a_row else sift(fields, self._context)
        if not (found.has_plain_hp if self._surroundings.pack.health else found.args):
            return None
        if "hp" in found.args and not (found.args.get("max_hp") or found.args["hp"]).highest:
            return None
        args = found.args | ({"player": True} if is_of_the_party else {})
        return replace(model, args=args, note=found.note[: limits.NOTE_LETTERS])

    def _in_a_row(self, written: WrittenSheet) -> Sifted:
        """Return the fields in a row of a table, which is read as a spreadsheet's would be."""
        rows = [Row(line, text.split("\t")) for line, text in enumerate(written.fields.split("\n"), 1)]
        sheets = read_roster(
            "", find_table(iter(rows), ""), ImportRequest(self._campaign, False, "")
        ).characters
        if not sheets:
            return Sifted()
        args = arguments_for(sheets[0])
        return Sifted(args, note=" ".join(sheets[0].notes), has_plain_hp="hp" in args)

    def _is_of_the_party(self, entry: SheetInNotes) -> bool:
        """Whether a sheet stands under the party's heading, or under one just below that."""
        section, sections = entry.section, self._surroundings.sections
        above = (sections[place] for place in reversed(range(entry.place or 0)))
        parent = next(
            (other for other in above if other.level < section.level or other.file != section.file), section
        )
        is_a_member = entry.written.is_under_its_name and parent.file == section.file
        return _heads_the_party(section) or (is_a_member and _heads_the_party(parent))

    def _stat_block(self, entry: SheetInNotes) -> Character | None:
        """Return the sheet of the stat block that holds some hit points, if it has attacks or abilities."""
        if not is_fifth_edition(self._surroundings.pack):
            return None
        section, sections = entry.section, self._surroundings.sections
        later = () if entry.place is None else sections[entry.place + 1 : entry.place + 1 + _MOST_PARTS]
        parts = [section, *(part for part in later if part.file == section.file)]
        lines = [
            line for part in parts for line in part.source.replace("\r", "").removesuffix("\n").split("\n")
        ]
        for found in blocks_in(lines[: entry.line - section.line + _MOST_LINES]):
            if entry.line - section.line in found.lines and found.block.entries:
                spells = {fold(spell.name): spell for spell in self._campaign.spells.values()}
                block = replace(found.block, name=entry.written.name)
                sheet = Converter(bestiary.for_campaign(self._campaign).spells | spells).sheet(block)
                return sheet if sheet.max_hp or sheet.hp_dice else None
        return None


def _heads_the_party(section: Section) -> bool:
    """Whether a section's heading is the party's."""
    return is_only_the_party(section.title) or is_the_party_in_detail(section.title)


def ended_scenes(surroundings: Surroundings) -> EndedScenes | None:
    """Return what tells who is in the campaign's ended scenes, if its notes are those of a saved one."""
    shelf = surroundings.shelf
    return (
        _ended_beside(shelf.campaign_file)
        if isinstance(shelf, Shelf) and surroundings.campaign.ended
        else None
    )


@lru_cache(maxsize=1)
def _ended_beside(campaign_file: Path) -> EndedScenes:
    """Return the ended scenes of a campaign's file. Theirs never change, so one reading serves."""
    return Game(campaign_file).ended


def _saved(found: tuple[str, Character] | None) -> Model | None:
    """Return the model for a template or a monster of the library, which goes by a name."""
    return Model(name=found[0], saved=found[1]) if found else None


def already_known(newcomer: Newcomer, campaign: Campaign, ended: EndedScenes | None) -> Absentee | None:
    """Return the person whom the campaign already has for a newcomer, whether here or elsewhere."""
    if not newcomer.is_someone:
        return None
    if here := called(newcomer.name, Scene(campaign).cast.values()):
        return Absentee(here, campaign.encounter)
    away = those_meant(newcomer.name, everyone_away(campaign, ended, fold(newcomer.name)))
    return next((person for person in away if fold(person.sheet.name) == fold(newcomer.name)), None)


def lines_to_add(
    newcomer: Newcomer, campaign: Campaign, ended: EndedScenes | None, *, updates: bool = False
) -> list[str]:
    """Return the commands that put a newcomer in the current scene. There are none for someone who is here.

    With `updates`, the sheet of someone whom the campaign has is brought up to date with the model.
    """
    turns_left = newcomer.turn - campaign.encounter.turn
    later = f"in {turns_left} " if turns_left > 0 else ""
    if not (known := already_known(newcomer, campaign, ended)):
        return _lines_to_make_new(newcomer, campaign, later)
    name, lines = in_quotes(known.sheet.name), []
    if known.origin is not campaign.encounter:
        origin = f" from={in_quotes(known.origin.name)}" if known.origin else ""
        hidden = " hidden" if newcomer.is_hidden and not known.sheet.player else ""
        lines.append(f"{later}add {name}{hidden}{origin}")
    # Of someone in an ended scene too little is known here to tell what they have spent.
    if updates and not (lines and later) and not isinstance(known.origin, Ended):
        model = newcomer.model
        if changes := fields_to_update(known.sheet, model.args, campaign):
            lines.append(f"set {name} {spell_fields(changes, campaign)}")
        if model.note and model.note not in known.sheet.notes:
            lines.append(f"note {name} {in_quotes(model.note)}")
    return lines


def _lines_to_make_new(newcomer: Newcomer, campaign: Campaign, later: str) -> list[str]:
    """Return the commands that add someone new, or some copies, now or `later`."""
    model, scene = newcomer.model, Scene(campaign)
    kind = model.saved.name if model.saved else model.name
    numbers = [
        number or 0
        for group, number in (
            split_number(sheet.name) for sheet in (*scene.cast.values(), *campaign.party.values())
        )
        if fold(group) == fold(kind)
    ]
    is_numbered = newcomer.count not in ("", "1") or (bool(numbers) and not model.is_a_player)
    is_renamed = bool(newcomer.own_name and (model.saved or model.block))
    # A timer cannot rename whom it adds, so they come now and wait out of sight.
    is_hidden = newcomer.is_hidden or bool(later and is_renamed)
    args = {key: value for key, value in model.args.items() if key != "hidden"}
    if is_hidden and not model.is_a_player:
        args = {key: value for key, value in args.items() if key != "visible"} | {"hidden": True}
    if model.is_a_player and (saved := called(kind, campaign.templates.values())) and saved.text:
        args["blank"] = True  # a player never starts from a monster's stat block
    name = kind if is_renamed else newcomer.name
    copies = f"x{newcomer.count or 1}" if is_numbered and name == kind else ""
    if copies:  # or a count among the fields would be a second one
        args.pop("copies", None)
    adding = " ".join(filter(None, ("add", in_quotes(name), copies, spell_fields(args, campaign))))
    is_made = model.block and not called(kind, campaign.templates.values())
    lines = lines_to_make(model.block, campaign) if model.block and is_made else []
    lines.append(adding if is_renamed else later + adding)
    if is_renamed:
        added = f"{kind} {max(numbers) + 1}" if copies else kind
        lines.append(f"rename {in_quotes(added)} {in_quotes(newcomer.own_name)}")
        lines += (
            [f"{later}set {in_quotes(newcomer.own_name)} visible"] if later and not newcomer.is_hidden else []
        )
    if model.note and not (copies or later):
        lines.append(f"note {in_quotes(newcomer.name)} {in_quotes(model.note)}")
    return lines
