"""Makes the scenes, the party and the templates that some notes describe."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from itertools import groupby

from campaigns.batch import Batch
from campaigns.importing.fifth_edition.sheets import Converter
from campaigns.importing.into_campaign import in_use, left_to_the_gm, seat_new, take_templates
from campaigns.importing.notes import ledger
from campaigns.importing.notes.cast_lines import gives_hit_points, how_to_write_one, name_of
from campaigns.importing.notes.casting import Casting
from campaigns.importing.notes.items import Item, Notes, NotesSection
from campaigns.importing.notes.ledger import Ledger, Origin
from campaigns.importing.notes.report import (
    in_plain_view,
    lack_of_players,
    passages,
    people,
    remarks_on,
    scene_as_made,
    where_the_rest_is,
)
from campaigns.importing.source import Faults, ImportRequest
from campaigns.importing.spreadsheets.roster import read_roster
from rules.engine.step import Step
from rules.language.references import called
from rules.language.verb import Command
from rules.mechanics.core.cast.seating import bring_in, fresh_encounter, keep, keep_clock
from rules.model import whereabouts
from rules.model.events import Event
from rules.model.messages import Message, Refusal
from rules.model.records import replace
from rules.model.scene import Scene
from rules.model.state import Character, Encounter
from rules.model.text import check_name, check_text, fold, unused
from rules.packs.shelf import pack_of
from rules.views.commands import ADD
from rules.views.log import NOTES_READ, PREPARATION
from rules.views.things import loads

# Beside those that open a scene.
_PLAYING = (
    *("next", "until", "pass", "wait", "rest", "days", "session"),
    *("switch", "prepare", "copy", "end", "reopen", "send"),
)


def _is_empty(encounter: Encounter) -> bool:
    """Return whether an encounter has nothing in it but its name."""
    return encounter == Encounter(encounter.id, encounter.name, preparing=encounter.preparing)


def _keep_clock_called(step: Step, name: str) -> None:
    """Make the scene's clock of this name the campaign's."""
    if clock := called(name, step.clocks.values()):
        keep_clock(step, clock)


class Preparing:
    """Carries out some notes in a batch, and gathers the `report`.

    Every command is tried, so that all the bad ones can be told at once. Any other line that cannot be read
    is only a note.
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
        self._shown_as = origin.shown_as if origin else ""
        self._left: list[str] = []  # characters whose names are in use
        self._not_repeated: list[str] = []  # commands of the scene in hand

    def run(self) -> None:
        """Make the templates, the party and the scenes, or refuse with every faulty line.

        A paste that has no scenes goes into the open one.
        """
        batch, told = self._batch, len(self._batch.events)
        own = self._without_what_the_reader_shows(self._notes.own)
        written = [item.text for item in own]
        self._make_templates()
        outdated = self._ledger.outdated_notes(written)
        kept = tuple(note for note in batch.campaign.notes if note not in outdated)
        batch.campaign = replace(batch.campaign, notes=kept)
        if self._is_in_play:
            self._carry_out_items(own, "")
            self.report += people(batch.campaign, self._newcomers())
            self.report += passages(batch.campaign.encounter.aloud[len(self._start.encounter.aloud) :])
        else:
            self._make_party_and_notes(own)
            made = [self._make_scene(section) for section in self._notes.scenes]
            self._return_to_open_scene(list(filter(None, made)))
        self._faults.refuse_any()
        notes = set(batch.campaign.notes)
        batch.campaign = self._ledger.closed(batch.campaign, [text for text in written if text in notes])
        self.report += [*in_use(self._left), *remarks_on(self._notes)]
        self.report += lack_of_players(batch.campaign, self._notes)
        if stale := self._ledger.scenes_no_longer_written():
            self.report.append(Message("No longer in the file, but kept: {who:names}.", who=stale))
        self.report += self._converter.remarks(pack_of(batch.campaign))
        if self._shown_as and not self.report:
            self.report.append(Message("It prepares no scene, and adds nobody."))
        if self._notes.scenes or not self._notes.blocks:
            read = [] if batch.campaign == self._start else [Event(NOTES_READ.code, {"file": self._label})]
            if not (self.report or read):
                self.report.append(Message("There is nothing new in it."))
            batch.events[told:] = [PREPARATION(), *read]
        if self._shown_as:
            self.report.append(where_the_rest_is(self._label))

    def _without_what_the_reader_shows(self, items: list[Item]) -> list[Item]:
        """Return the campaign's items, less the prose under the headings of a file that the reader shows."""
        if not self._shown_as:
            return items
        first = self._notes.first_heading
        return [item for item in items if item.kind not in ("note", "aloud") or item.line < first]

    @contextmanager
    def _or_only_a_note(self, line: int) -> Iterator[None]:
        """Take back whatever is refused inside the `with` block, and keep the reason for the report."""
        before = self._batch.campaign
        try:
            yield
        except Refusal as refusal:
            self._batch.campaign, self._notes.nearly[line] = before, refusal.message

    def _newcomers(self) -> list[Character]:
        """Return those who have joined the current scene since the import began."""
        before = self._start.encounter.characters
        return [character for id, character in Scene(self._batch.campaign).cast.items() if id not in before]

    def _make_templates(self) -> None:
        """Store the notes' stat blocks as templates."""
        sheets = []
        for item in self._notes.blocks:
            assert item.block
            # A text that is only one stat block has nothing else to give.
            is_all = len(self._notes.blocks) == 1 and not (self._notes.scenes or self._notes.own)
            with self._faults.on_line(item.line) if is_all else self._or_only_a_note(item.line):
                sheets.append(self._converter.sheet(item.block))
        if sheets:
            replaces = self._is_pasted or bool(self._notes.scenes)
            take = partial(take_templates, label=self._label, sheets=sheets, replaces=replaces)
            self._batch.change(lambda step: self.report.extend(take(step)))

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

    def _make_party_and_notes(self, items: list[Item]) -> None:
        """Carry out the items that belong to no scene, such as the party and the campaign's notes.

        This is done in a scene that is then thrown away, so that commands can name the party.
        """
        campaign = self._batch.campaign
        name = unused("-", set(map(fold, (*campaign.encounters, *campaign.ended))))
        self._open_in_secret(Encounter(name, name), with_all_the_party=True)
        self._carry_out_items(items, "")
        campaign = self._batch.campaign
        new = [member for id, member in campaign.party.items() if id not in self._start.party]
        self.report += people(campaign, [member for member in new if member.player])
        if npcs := [member for member in new if not member.player]:
            self.report += [Message("In no scene until you `add` them:"), *people(campaign, npcs)]
        if clocks := [clock.name for id, clock in campaign.clocks.items() if id not in self._start.clocks]:
            self.report.append(Message("Clocks kept from scene to scene: {who:names}.", who=clocks))
        if campaign.stash != self._start.stash:
            stash = next(loads(campaign, self._batch.language))
            self.report.append(Message("In the stash: {things:names}.", things=list(stash.things.values())))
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
        with self._or_only_a_note(section.line):
            campaign, heading = self._batch.campaign, check_name(section.name)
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
            is_copied = bool(self._shown_as)
            items = [item for item in section.items if not (is_copied and item.kind == "note")]
            self._carry_out_items(items, name)
            campaign, made = self._batch.campaign, self._batch.campaign.encounter
            made = replace(
                made,
                imported=ledger.digest_of_scene(made),
                section=section.copy_in(self._shown_as) if is_copied else None,
            )
            self._batch.campaign = replace(campaign, encounters=campaign.encounters | {made.id: made})
            self._ledger.record_scene(section, made.id)
            self.report += scene_as_made(campaign, made, heading, self._not_repeated, is_afresh=bool(earlier))
            self.report += in_plain_view(section, made)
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
        for is_a_run, run in groupby(items, lambda item: item.kind in ("note", "aloud", "cast")):
            if is_a_run:
                self._take_run(list(run), scene)
                continue
            for item in run:
                is_fenced = item.kind == "command" and not item.is_a_clock
                with self._faults.on_line(item.line) if is_fenced else self._or_only_a_note(item.line):
                    self._carry_out_once(item, scene)

    def _take_run(self, items: list[Item], scene: str) -> None:
        """Add the characters of a run of lines in one step, and write down its notes and passages."""
        is_outside = not (scene or self._is_in_play)
        lines, unread = [], []
        for item in items:
            if item.kind == "cast" and self._lacks_hit_points(item):
                unread.append((item, how_to_write_one(pack_of(self._batch.campaign))))
            elif item.kind == "cast" and not (is_outside and self._is_a_crowd_that_was_kept(item)):
                lines.append(item)
        if lines:
            casting = Casting(self._start, self._ledger, self._batch.language, self._converter)
            told = len(self._batch.events)
            self._batch.change(partial(casting.run, items=lines))
            self._report_remarks(self._batch.events[told:])
            self.report += left_to_the_gm(casting.with_actions)
            self._left += casting.left
            unread += casting.unread
            self._notes.unplayed |= casting.unplayed
            self._notes.rules_left |= casting.rules_left
            self._notes.uncarried |= casting.uncarried
        reasons = {item.line: reason for item, reason in unread}
        self._notes.nearly |= reasons
        if lines and is_outside:
            self._batch.change(lambda step: keep(step, list(step.cast.values())))
            for item in lines:
                if item.line not in reasons:
                    self._ledger.record_line(item)
        texts = [
            item for item in items if item.kind != "cast" or (item.line in reasons and not self._shown_as)
        ]
        self._write_down(texts, is_of_a_scene=bool(scene))

    def _is_a_crowd_that_was_kept(self, item: Item) -> bool:
        """Return whether a line has a count and was read before, so that it would make more copies."""
        return self._ledger.has_run(item) and bool(name_of(item.text, ())[1])

    def _report_remarks(self, events: list[Event]) -> None:
        """Put in the report those of a step's events that warn the GM of something."""
        self.report += [event.message for event in events if event.is_remark and event.kind.tone]

    def _lacks_hit_points(self, item: Item) -> bool:
        """Return whether the game has hit points, and a line gives neither them nor a template."""
        return bool(pack_of(self._batch.campaign).health) and not (item.sheet or gives_hit_points(item.text))

    def _checked_texts(self, items: list[Item]) -> list[Item]:
        """Return the notes and passages that can be stored."""
        checked = []
        for item in items:
            with self._or_only_a_note(item.line):
                checked.append(replace(item, text=check_text(item.text)))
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
        """Run an item's command, or add the characters of its table or stat block."""
        if item.kind == "command":
            command = self._batch.parse(item.text)
            self._run_command(command)
            if item.is_kept:
                self._batch.change(lambda step: _keep_clock_called(step, command.args["name"]))
        elif item.table:
            request = replace(self._request, campaign=self._batch.campaign)
            source = read_roster(self._label, item.table, request, is_in_notes=True)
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

    def _run_command(self, command: Command) -> None:
        """Run a command, and refuse one that plays.

        An `add` of someone in the party only brings them into the scene, so that their sheet stays as it is.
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
        else:
            self._report_remarks(self._batch.command(command))
