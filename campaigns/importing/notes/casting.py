"""Adds the characters of a run of lines to a scene in one step, in time proportional to their number."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from campaigns.bestiary import lend
from campaigns.importing.fifth_edition.sheets import Converter
from campaigns.importing.hidden_words import says_hidden
from campaigns.importing.notes.among_prose import counted_parts, rules_in, unplayed_parts
from campaigns.importing.notes.asides import is_a_label
from campaigns.importing.notes.cast_lines import CastLine, name_in_brackets, name_of, read_cast_line
from campaigns.importing.notes.items import Item
from campaigns.importing.notes.ledger import Ledger
from campaigns.importing.sheet_fields import read_copies
from campaigns.importing.source import check_count
from rules.engine.step import Step
from rules.language.references import called
from rules.language.verb import Command
from rules.mechanics.core.cast.mechanic import ADD
from rules.mechanics.core.cast.templates import store_template
from rules.model.messages import Message, Refusal
from rules.model.records import replace
from rules.model.state import Campaign, Character
from rules.model.text import check_name, check_text, fold, split_number

_OF_ACTIONS = ("weapons", "abilities", "tracks", "traits", "by_hand", "notes")


def _group_of(name: str) -> str:
    """Return what the names of numbered copies share."""
    return fold(split_number(name)[0])


def _words_of(sheet: Character) -> Iterator[tuple[str, str]]:
    """Yield the words that a sheet makes known to the lines after it."""
    yield from (("weapon", name) for name in sheet.weapons)
    yield from (("trait", name) for name in sheet.traits)
    yield from (("thing", name) for name in sheet.things)


class Casting:
    """Runs `add` for each line, and gathers what came of that.

    `add` looks at everyone in the scene. So of the newcomers it is shown only those that can matter to a
    line: its namesakes, the party, and the first to have each weapon, trait or thing. Of the new templates
    it is shown only that of the line's name.
    """

    def __init__(self, start: Campaign, ledger: Ledger, language: str, converter: Converter) -> None:
        """Get ready to add to a campaign, which was `start` when the import began."""
        self.unread: list[tuple[Item, Message]] = []
        self.left: list[str] = []  # members of the party, whose sheets stay as they are
        self.unplayed: dict[str, list[str]] = {}  # the parts of each player's sheet that are only a note
        self.uncarried: dict[str, list[str]] = {}  # counts that became only a note, by whose they are
        self.rules_left: dict[str, list[str]] = {}  # sentences like rules that became only a note
        self._start, self._ledger, self._language = start, ledger, language
        self.with_actions: list[Character] = []  # one of each line whose actions were read as a stat block's
        self._converter = converter
        self._everyone: dict[str, Character] = {}
        self._always_shown: list[str] = []
        self._groups: dict[str, list[Character]] = defaultdict(list)
        self._new_templates: dict[str, Character] = {}  # by folded name
        self._words: set[tuple[str, str]] = set()

    def run(self, step: Step, items: list[Item]) -> None:
        """Add the characters of these lines to the step's scene. One that is refused goes into `unread`."""
        self._everyone, self._always_shown = dict(step.cast), list(step.cast)
        known = set(step.campaign.templates)
        for item in items:
            step.cast = {id: self._everyone[id] for id in self._always_shown}
            campaign = step.campaign
            try:
                self._add(step, item)
            except Refusal as refusal:
                step.campaign = campaign
                self.unread.append((item, refusal.message))
            else:
                self._take_from(step)
                self._set_aside_templates(step, known)
            check_count(len(self._everyone))
        step.cast = self._everyone
        self._show_templates(step, self._new_templates.values())

    def _set_aside_templates(self, step: Step, known: set[str]) -> None:
        """Take out of the step the templates whose ids are not `known`, and keep them."""
        templates = step.campaign.templates
        if new := [sheet for id, sheet in templates.items() if id not in known]:
            self._new_templates |= {fold(sheet.name): sheet for sheet in new}
            earlier = {id: sheet for id, sheet in templates.items() if id in known}
            step.campaign = replace(step.campaign, templates=earlier)

    def _show_templates(self, step: Step, sheets: Iterable[Character]) -> None:
        """Put templates that were set aside back in the step."""
        templates = step.campaign.templates | {sheet.id: sheet for sheet in sheets}
        step.campaign = replace(step.campaign, templates=templates)

    def _take_from(self, step: Step) -> None:
        """Keep what a line has done to those in the step."""
        for character in step.cast.values():
            if character.id not in self._everyone:
                self._groups[_group_of(character.name)].append(character)
                words = set(_words_of(character))
                if character.party or not words <= self._words:
                    self._always_shown.append(character.id)
                    self._words |= words
            self._everyone[character.id] = character

    def _add(self, step: Step, item: Item) -> None:
        """Add the characters that a line gives, with their note."""
        templates = [item.sheet] if item.sheet else [sheet.name for sheet in step.campaign.templates.values()]
        name, copies = name_of(item.text, templates)
        name = check_name(item.sheet or name)
        if made := self._new_templates.get(fold(name)):
            self._show_templates(step, [made])
        step.cast |= {namesake.id: self._everyone[namesake.id] for namesake in self._groups[_group_of(name)]}
        line = replace(read_cast_line(item.text, step.snapshot(), (), self._language, item.lines), name=name)
        is_player = item.is_of_the_party or bool(line.fields.args.get("player"))
        is_a_secret = is_a_label(item.text.partition(": ")[0])
        is_hidden = not is_player and (item.is_hidden or is_a_secret or says_hidden(item.text))
        if member := None if copies else called(item.own_name or name, self._start.party.values()):
            self._bring_in(step, member, is_hidden=is_hidden)
            return
        notes = [check_text(note) for note in line.notes]
        command = self._command(step, item, line, is_player=is_player, is_hidden=is_hidden)
        step.campaign, were_here = lend(step.campaign, command), set(step.cast)
        if item.sheet and not called(
            name, (*step.campaign.templates.values(), *step.campaign.party.values())
        ):
            raise Refusal("The sheet of {name} cannot be used in this game.", name=name)
        step.run(command)
        newcomers = [character for id, character in step.cast.items() if id not in were_here]
        if item.block and newcomers:
            armed = self._converter.with_actions(newcomers[0], item.block)
            given = {key: getattr(armed, key) for key in _OF_ACTIONS}
            newcomers = [step.put(replace(newcomer, **given)) for newcomer in newcomers]
            self.with_actions.append(replace(armed, name=name))
        template = called(name, step.campaign.templates.values())
        is_a_kind = (copies or item.is_only_a_template) and not (is_player or item.sheet)
        if is_a_kind and (not template or self._ledger.may_remake(template)):
            sheet = replace(newcomers[0], name=name, hidden=False, ally=False)
            if item.is_only_a_template:
                sheet = replace(sheet, notes=(*sheet.notes, *notes))
            store_template(step, sheet)
            self._ledger.record_template(called(name, step.campaign.templates.values()))
        if is_a_kind and item.is_only_a_template:
            step.cast = {id: character for id, character in step.cast.items() if id in were_here}
            return
        for newcomer in newcomers if notes else ():
            step.put(replace(newcomer, notes=(*newcomer.notes, *notes)))
        if is_player and step.pack.has("spells"):
            parts = (part for note in notes for part in unplayed_parts(note))
            if unplayed := [part for part in parts if part != name_in_brackets(item.text)]:
                self.unplayed[name] = unplayed
        elif counted := [part for note in notes for part in counted_parts(note)]:
            self.uncarried[name] = counted
        if name not in self.unplayed and (rules := [rule for note in notes for rule in rules_in(note)]):
            self.rules_left[name] = rules

    def _command(
        self, step: Step, item: Item, line: CastLine, *, is_player: bool, is_hidden: bool
    ) -> Command:
        """Return the `add` that a line stands for."""
        args = {"name": line.name, **line.fields.args}
        if is_player:
            args["player"] = True
        if is_hidden:
            args = {key: value for key, value in args.items() if key != "visible"} | {"hidden": True}
        if item.own_name and not called(
            item.own_name, (*self._everyone.values(), *self._start.party.values())
        ):
            args["named"] = check_name(item.own_name)
        if line.copies:
            args["copies"] = read_copies(line.copies)
        template = called(line.name, step.campaign.templates.values())
        if template and not called(line.name, step.campaign.party.values()):
            # One scene's guards are not given the weapons of another's, nor a player a monster's stat block.
            is_one_more = not line.copies and self._groups[_group_of(line.name)]
            is_of_another_line = not (item.sheet or is_one_more) and self._ledger.is_from_a_line(template)
            if is_of_another_line or (is_player and template.text):
                args["blank"] = True
        return Command(ADD.under(step.pack), args, tuple(line.fields.remarks))

    def _bring_in(self, step: Step, member: Character, *, is_hidden: bool) -> None:
        """Bring a member of the party into the scene, and leave their sheet as it is."""
        self.left.append(member.name)
        if not any(character.party == member.id for character in step.cast.values()):
            step.run(Command(ADD, {"name": member.name}))
        for character in list(step.cast.values()):
            if is_hidden and character.party == member.id and not character.player:
                step.put(replace(character, hidden=True))
