"""Makes the scenes, the party and the templates that some notes describe."""

from functools import partial

from campaigns.batch import Batch
from campaigns.importing.fifth_edition.sheets import Converter
from campaigns.importing.hidden_words import says_hidden
from campaigns.importing.into_campaign import as_read, in_use, left_to_the_gm, seat_new, take_templates
from campaigns.importing.notes import ledger
from campaigns.importing.notes.cast_lines import (
    gives_hit_points,
    mentions_hit_points,
    read_cast_line,
    seems_a_sheet,
)
from campaigns.importing.notes.ledger import Ledger, Origin
from campaigns.importing.notes.report import passages, remarks_on, scene_as_made
from campaigns.importing.notes.sections import Item, Notes, NotesSection
from campaigns.importing.sheet_fields import read_copies
from campaigns.importing.source import Faults, ImportRequest
from campaigns.importing.spreadsheets.roster import read_roster
from rules.engine.step import Step
from rules.language.references import called
from rules.language.verb import Command
from rules.language.who import spell_names
from rules.language.words import in_quotes
from rules.mechanics.core.cast.mechanic import SET
from rules.mechanics.core.cast.seating import bring_in, fresh_encounter, keep, keep_clock
from rules.model import whereabouts
from rules.model.events import Event
from rules.model.messages import Message, Refusal
from rules.model.records import replace
from rules.model.scene import Scene
from rules.model.state import Campaign, Character, Encounter
from rules.model.text import check_name, check_text, fold, unused
from rules.packs.shelf import pack_of
from rules.views.commands import ADD
from rules.views.log import NOTES_READ, PREPARATION

# Beside those that open a scene.
_PLAYING = (
    *("next", "until", "pass", "wait", "rest", "days", "session"),
    *("switch", "prepare", "copy", "end", "reopen", "send"),
)


def _is_empty(encounter: Encounter) -> bool:
    """Return whether an encounter has nothing in it but its name."""
    return encounter == Encounter(encounter.id, encounter.name, preparing=encounter.preparing)


def _hint(campaign: Campaign) -> Message:
    """Return advice on how to write a character's line in this campaign's game."""
    if pack_of(campaign).health:
        return Message("A character's line looks like `Ana: hp 20`.")
    return Message("A character's line has a name and a rating, or you can use `add`.")


class Preparing:
    """Carries out some notes in a batch, and gathers the `report`.

    Every line is tried, so that all that is wrong can be told at once.
    """

    def __init__(
        self, batch: Batch, label: str, notes: Notes, request: ImportRequest, origin: Origin | None
    ) -> None:
        """Get ready to carry out notes from the file at `origin`, or from a paste if that is None."""
        self.report: list[Message] = []
        self._batch, self._label, self._notes, self._request = batch, label, notes, request
        self._is_pasted = origin is None
        self._is_in_play = self._is_pasted and not notes.scenes
        self._start = batch.campaign
        self._ledger = Ledger(batch.campaign, notes, origin)
        self._faults, self._converter = Faults(), Converter(request.spells)
        self._headings: set[str] = set()  # folded, so far
        self._left: list[str] = []  # characters whose names are in use
        self._not_repeated: list[str] = []  # commands of the scene in hand

    def run(self) -> None:
        """Make the templates, the party and the scenes, or refuse with every faulty line.

        A paste that has no scenes goes into the open one.
        """
        batch, told = self._batch, len(self._batch.events)
        written = [item.text for item in self._notes.own]
        self._make_templates()
        outdated = self._ledger.outdated_notes(written)
        kept = tuple(note for note in batch.campaign.notes if note not in outdated)
        batch.campaign = replace(batch.campaign, notes=kept)
        if self._is_in_play:
            self._carry_out_items(self._notes.own, "")
            self.report += as_read(batch.campaign, self._newcomers())
            self.report += passages(batch.campaign.encounter.aloud[len(self._start.encounter.aloud) :])
        else:
            self._make_party_and_notes()
            made = [self._make_scene(section) for section in self._notes.scenes]
            self._return_to_open_scene(list(filter(None, made)))
        self._faults.refuse_any()
        notes = set(batch.campaign.notes)
        batch.campaign = self._ledger.closed(batch.campaign, [text for text in written if text in notes])
        self.report += [*in_use(self._left), *remarks_on(self._notes)]
        if stale := self._ledger.scenes_no_longer_written():
            self.report.append(Message("No longer in the file, but kept: {who:names}.", who=stale))
        self.report += self._converter.remarks(pack_of(batch.campaign))
        if self._notes.scenes or not self._notes.blocks:
            read = [] if batch.campaign == self._start else [Event(NOTES_READ.code, {"file": self._label})]
            if not (self.report or read):
                self.report.append(Message("There is nothing new in it."))
            batch.events[told:] = [PREPARATION(), *read]

    def _newcomers(self) -> list[Character]:
        """Return those who have joined the current scene since the import began."""
        before = self._start.encounter.characters
        return [character for id, character in Scene(self._batch.campaign).cast.items() if id not in before]

    def _make_templates(self) -> None:
        """Store the notes' stat blocks as templates."""
        sheets = []
        # Scenes may need any of the blocks. With none, a faulty block is only left out.
        lesser = self._faults if self._notes.scenes else Faults()
        for item in self._notes.blocks:
            assert item.block
            with lesser.on_line(item.line):
                sheets.append(self._converter.sheet(item.block))
        if sheets:
            replaces = self._is_pasted or bool(self._notes.scenes)
            take = partial(take_templates, label=self._label, sheets=sheets, replaces=replaces)
            self._batch.change(lambda step: self.report.extend(take(step)))
        if lesser is not self._faults:
            self.report += lesser.leave(if_any_of=sheets)

    def _open_in_secret(self, encounter: Encounter, *, with_all_the_party: bool = False) -> None:
        """Make an encounter the current one, as preparation, and bring in the living players who are free."""

        def enter(step: Step) -> None:
            """Open the encounter, and bring the party in."""
            campaign, elsewhere = step.snapshot(), whereabouts.elsewhere(self._start)
            made = replace(encounter, preparing=True)
            step.open(replace(campaign, encounters=campaign.encounters | {made.id: made}, current=made.id))
            players = [
                player for player in whereabouts.living_players(campaign) if player.id not in elsewhere
            ]
            bring_in(step, campaign.party.values() if with_all_the_party else players)

        before = self._batch.campaign
        self._batch.change(enter)
        self._batch.campaign = replace(self._batch.campaign, party=before.party)

    def _make_party_and_notes(self) -> None:
        """Carry out the items that belong to no scene, such as the party and the campaign's notes.

        This is done in a scene that is then thrown away, so that commands can name the party.
        """
        campaign = self._batch.campaign
        name = unused("-", set(map(fold, (*campaign.encounters, *campaign.ended))))
        self._open_in_secret(Encounter(name, name), with_all_the_party=True)
        self._carry_out_items(self._notes.own, "")
        campaign = self._batch.campaign
        self.report += as_read(
            campaign, [member for id, member in campaign.party.items() if id not in self._start.party]
        )
        others = {id: encounter for id, encounter in campaign.encounters.items() if id != name}
        self._batch.campaign = replace(campaign, encounters=others, current=self._start.current)

    def _keep_for_the_campaign(self, step: Step) -> None:
        """Keep the scratch scene's characters and clocks for the campaign, and refuse what needs a scene."""
        keep(step, list(step.cast.values()))
        for clock in list(step.clocks.values()):
            keep_clock(step, clock)
        in_trouble = any(character.bearing("hazard") or character.breath for character in step.cast.values())
        if (
            step.places
            or step.timers
            or in_trouble
            or any(not action.daily for action in step.actions.values())
        ):
            raise Refusal("That belongs to a scene. Move it under a heading.")

    def _make_scene(self, section: NotesSection) -> str:
        """Make the scene of one section, and return its id. Return nothing if it is not made."""
        with self._faults.on_line(section.line):
            campaign, heading = self._batch.campaign, check_name(section.title)
            if fold(heading) in self._headings:
                raise Refusal("{name} is given twice. Rename one.", name=heading)
            self._headings.add(fold(heading))
            earlier = self._ledger.scene_made_from(section)
            if earlier and not ledger.is_as_made(earlier):
                self._ledger.record_scene(section, earlier.id)
                self.report.append(
                    Message("Left as it is, since it has been played or changed: {name}.", name=earlier.name)
                )
                return ""
            others = (*campaign.encounters.values(), *campaign.ended.values())
            name = unused(
                heading, {fold(other.name) for other in others if not (earlier and other.id == earlier.id)}
            )
            self._open_in_secret(Encounter(earlier.id, name) if earlier else fresh_encounter(campaign, name))
            self._not_repeated = []
            self._carry_out_items(section.items, name)
            campaign, made = self._batch.campaign, self._batch.campaign.encounter
            made = replace(made, imported=ledger.digest_of_scene(made))
            self._batch.campaign = replace(campaign, encounters=campaign.encounters | {made.id: made})
            self._ledger.record_scene(section, made.id)
            self.report += scene_as_made(campaign, made, heading, self._not_repeated, is_afresh=bool(earlier))
            return made.id
        return ""

    def _return_to_open_scene(self, made: list[str]) -> None:
        """Go back to the scene that was open, or to the first one `made` if that was empty.

        If the notes have no scenes, their new players join it.
        """
        campaign, was = self._batch.campaign, self._start.encounter
        if made and _is_empty(was):
            others = {
                id: encounter
                for id, encounter in campaign.encounters.items()
                if id != was.id or not was.name.isdigit()
            }
            campaign = replace(campaign, encounters=others, current=made[0])
        else:
            campaign = replace(campaign, current=was.id)
        self._batch.campaign = campaign
        members = campaign.party.values()
        new_players = [member for member in members if member.player and member.id not in self._start.party]
        # This also checks the campaign as a whole.
        self._batch.change(lambda step: bring_in(step, [] if self._notes.scenes else new_players))

    def _carry_out_items(self, items: list[Item], scene: str) -> None:
        """Carry out items in order, in the scene of this name or, with no name, outside any."""
        texts: list[Item] = []  # a run of them is written down at once
        for item in items:
            if item.kind == "cast" and self._lacks_hit_points(item):
                texts.append(replace(item, kind="note"))
            elif item.kind in ("note", "aloud"):
                texts.append(item)
            else:
                self._write_down(texts, is_of_a_scene=bool(scene))
                texts = []
                with self._faults.on_line(item.line):
                    self._carry_out_once(item, scene)
        self._write_down(texts, is_of_a_scene=bool(scene))

    def _lacks_hit_points(self, item: Item) -> bool:
        """Return whether the game has hit points, and a line gives neither them nor a template."""
        return bool(pack_of(self._batch.campaign).health) and not (item.sheet or gives_hit_points(item.text))

    def _checked_texts(self, items: list[Item]) -> list[Item]:
        """Return the notes and passages that can be stored, and report any that look like characters."""
        checked = []
        for item in items:
            with self._faults.on_line(item.line):
                checked.append(replace(item, text=check_text(item.text)))
            if item.kind == "note" and (
                mentions_hit_points(item.text) or seems_a_sheet(item.text, item.is_of_the_party)
            ):
                hint = _hint(self._batch.campaign)
                self.report.append(Message("Line {line} is only a note. {hint}", line=item.line, hint=hint))
        return checked

    def _write_down(self, items: list[Item], *, is_of_a_scene: bool) -> None:
        """Store notes and passages in the current scene, or as the campaign's notes if they have none."""
        if not (items := self._checked_texts(items)):
            return
        campaign, here = self._batch.campaign, self._batch.campaign.encounter
        can_be_read_out = is_of_a_scene or self._is_in_play
        aloud = [item.text for item in items if item.kind == "aloud" and can_be_read_out]
        notes = [item.text for item in items if item.kind != "aloud" or not can_be_read_out]
        here = replace(here, aloud=(*here.aloud, *aloud))
        if is_of_a_scene:
            here = replace(here, notes=(*here.notes, *notes))
        else:
            known = set(self._start.notes)
            campaign = replace(
                campaign, notes=(*campaign.notes, *(note for note in notes if note not in known))
            )
        self._batch.campaign = replace(campaign, encounters=campaign.encounters | {here.id: here})

    def _carry_out_once(self, item: Item, scene: str) -> None:
        """Carry out a line. If it changed the campaign itself at an earlier reading, it does not again."""
        batch, before, has_run = self._batch, self._batch.campaign, self._ledger.has_run(item)
        try:
            self._carry_out(item)
            if not (scene or self._is_in_play):
                batch.change(self._keep_for_the_campaign)
        except Refusal:
            batch.campaign = before
            if not has_run:
                raise
        if has_run or ledger.reaches_past_its_scene(before, batch.campaign):
            self._ledger.record_line(item)
        if has_run:
            batch.campaign = ledger.without_doing_it_again(self._start, before, batch.campaign)
            if item.kind == "command":
                self._not_repeated.append(item.text)

    def _carry_out(self, item: Item) -> None:
        """Run an item's command, or add the characters of its line, table or stat block."""
        if item.kind == "command":
            self._run_command(self._batch.parse(item.text))
        elif item.kind == "cast":
            self._add_from_line(item)
        elif item.table:
            request = replace(self._request, campaign=self._batch.campaign)
            source = read_roster(self._label, item.table, request)
            self.report += source.remarks
            self._seat(item, source.characters)
        elif item.block:
            sheets = [self._converter.sheet(item.block)]
            self._seat(item, sheets)
            self.report += left_to_the_gm(sheets)

    def _seat(self, item: Item, sheets: list[Character]) -> None:
        """Add an item's sheets to the scene, as players or hidden if its place in the notes says so."""
        if item.is_of_the_party:
            sheets = [replace(sheet, player=True) for sheet in sheets]
        elif item.is_hidden:
            sheets = [replace(sheet, hidden=not sheet.player) for sheet in sheets]
        self._batch.change(lambda step: self._left.extend(seat_new(step, sheets)[1]))

    def _run_command(self, command: Command) -> bool:
        """Run a command, and refuse one that plays. Return False if it was an `add` of someone in the party.

        That one only brings them into the scene, so that their sheet stays as it is.
        """
        if command.verb.opens or command.verb.term.en in _PLAYING:
            raise Refusal("`{verb}` plays, and notes only prepare. Take it out.", verb=command.verb.term)
        is_one = command.verb.term is ADD.term and "copies" not in command.args
        member = called(command.args["name"], self._start.party.values()) if is_one else None
        if member:
            if len(command.args) > 1:
                self._left.append(member.name)
            if not any(
                character.party == member.id
                for character in self._batch.campaign.encounter.characters.values()
            ):
                self._batch.command(Command(ADD, {"name": member.name}))
            return False
        self.report += [
            event.message for event in self._batch.command(command) if event.is_remark and event.kind.tone
        ]
        return True

    def _add_from_line(self, item: Item) -> None:
        """Add the characters that a line gives, with their note."""
        before: Campaign = self._batch.campaign
        templates = [item.sheet] if item.sheet else [template.name for template in before.templates.values()]
        cast = read_cast_line(item.text, before, templates, self._batch.language)
        name, args = check_name(item.sheet or cast.name), dict(cast.fields.args)
        if item.is_of_the_party:
            args["player"] = True
        is_hidden = not args.get("player") and (item.is_hidden or says_hidden(item.text))
        if is_hidden:
            args = {key: value for key, value in args.items() if key != "visible"} | {"hidden": True}
        template = called(name, before.templates.values())
        if args.get("player") and template and template.text and not called(name, before.party.values()):
            args["blank"] = True  # a player never starts from a monster's stat block
        if cast.copies:
            args["copies"] = read_copies(cast.copies)
        add = Command(ADD.under(pack_of(before)), {"name": name, **args}, tuple(cast.fields.remarks))
        is_added = self._run_command(add)
        people = Scene(self._batch.campaign).cast.values()
        if not is_added:
            if is_hidden and (member := called(name, people)):
                self._batch.command(Command(SET, {"who": (member.id,), "hidden": True}))
            return
        new = [character for character in people if character.id not in before.encounter.characters]

        def note(step: Step) -> None:
            """Give each of the newcomers the line's note."""
            for newcomer in new:
                character = step.cast[newcomer.id]
                step.put(replace(character, notes=(*character.notes, check_text(cast.fields.note))))

        if item.sheet and len(new) == 1 and fold(cast.name) != fold(item.sheet):
            who = spell_names(Scene(self._batch.campaign), new)
            self._run_command(self._batch.parse(f"rename {who} {in_quotes(cast.name)}"))
        if cast.fields.note:
            self._batch.change(note)
