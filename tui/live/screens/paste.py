"""Several pasted lines: a stat block, notes or commands. They wait for the GM to say yes."""

from collections.abc import Callable, Iterator

from campaigns.importing import request_for, take_in
from campaigns.importing.into_campaign import as_read
from campaigns.importing.source import ImportSource
from campaigns.importing.text_kinds import Commands, LabelledNotes, Reading, read_text
from rules.language.references import called
from rules.language.words import quote
from rules.model.events import Tone
from rules.model.messages import Message, Refusal
from rules.model.state import Campaign, Character
from rules.model.text import CONTROL
from rules.views.gm import GmView
from tui.drawing.lines import Frame, paragraph, rule, toned
from tui.live.core.controller import Controller
from tui.live.core.display import Display
from tui.live.core.opening_question import ask_before_opening
from tui.live.core.stack import KeyTable, Mode, Stack, cancel_keys
from tui.words.catalogue import _
from tui.words.commands import words
from tui.words.phrases import say, tr


def _only_name_in(reading: Reading) -> str:
    """Return the creature's name if the paste is one stat block and no scene, or else an empty string."""
    if isinstance(reading, LabelledNotes) and not reading.notes.scenes:
        names = [found.block.name for found in reading.notes.blocks if found.block]
    else:
        names = [template.name for template in reading.templates] if isinstance(reading, ImportSource) else []
    return names[0] if len(names) == 1 else ""


def _who_will_see(before: Campaign, after: Campaign) -> Iterator[Message]:
    """Yield who will see the scenes, people, passages, notes and clocks that a paste adds."""
    new = [scene for id, scene in after.encounters.items() if id not in before.encounters]
    if secret := [scene.name for scene in new if scene.preparing]:
        yield Message("Only you will see these scenes, until play begins in them: {who:names}.", who=secret)
    if before.current == after.current:
        yield from _who_will_see_those_joining(before, after)
        yield from _who_will_see_the_rest(before, after)


def _who_will_see_the_rest(before: Campaign, after: Campaign) -> Iterator[Message]:
    """Yield who will see the passages, notes and clocks that are added to the current scene."""
    was, scene = before.encounter, after.encounter
    if len(scene.aloud) > len(was.aloud):
        yield Message("The players will get its passages only when you send them.")
    if len(scene.notes) + len(after.notes) > len(was.notes) + len(before.notes):
        yield Message("Only you will see its notes.")
    clocks = [clock for id, clock in scene.clocks.items() if id not in was.clocks]
    if seen := [clock.name for clock in clocks if clock.visible and not scene.preparing]:
        yield Message("The players will see these clocks: {who:names}.", who=seen)
    if unseen := [clock.name for clock in clocks if clock.name not in seen]:
        yield Message("Only you will see these clocks for now: {who:names}.", who=unseen)


def _who_will_see_those_joining(before: Campaign, after: Campaign) -> Iterator[Message]:
    """Yield what the players will see of those who join the current scene."""
    joining = [
        character for id, character in GmView(after).cast.items() if id not in before.encounter.characters
    ]
    seen = [character.name for character in joining if not (character.hidden or after.encounter.preparing)]
    if seen:
        yield Message("They join this scene, and the players will see them: {who:names}.", who=seen)
    if unseen := [character.name for character in joining if character.name not in seen]:
        yield Message("They join this scene, but the players will not see them yet: {who:names}.", who=unseen)


class Pasted(Mode):
    """The question whether to take in several pasted lines.

    It is all tried at once, so that the GM sees what it will do, or all that is wrong with it.
    """

    def __init__(self, stack: Stack, controller: Controller, text: str, begin: Callable[[str], None]) -> None:
        super().__init__(stack)
        self._controller = controller
        self._begin = begin
        self._count = sum(bool(line.strip()) for line in text.splitlines())
        self._request = request_for(controller.game.campaign)
        self._reading: Reading | None = None
        self._monster: Character | None = None
        self._told: list[str] = []
        try:
            self._try_out(read_text(_("the paste"), text, None, self._request))
        except Refusal as refusal:
            self._told = [say(refusal.message)]

    def _try_out(self, reading: Reading) -> None:
        """Take the paste into a trial copy of the game, and keep the lines that tell what it would do."""
        trial = self._controller.game.trial()
        report = take_in(trial, reading, self._request)
        self._reading, name = reading, _only_name_in(reading)
        self._monster = called(name, trial.campaign.templates.values()) if name else None
        if self._monster:
            rest = [message for message in report if not message.template.startswith("Templates")]
            report = [*as_read(trial.campaign, [self._monster]), *rest]
        lines = [CONTROL.sub("?", line) for _, line in reading.lines] if isinstance(reading, Commands) else []
        self._told = [
            *map(say, _who_will_see(self._controller.game.campaign, trial.campaign)),
            *(lines or map(say, report)),
        ]

    def key_table(self) -> KeyTable:
        """Return the keys that cancel the paste or accept it."""
        return {**cancel_keys(self.close), "enter": self._accept}

    def _accept(self) -> None:
        """Close, and take the paste in if it could be read. The GM is asked if it opens a prepared scene."""
        self.close()
        if self._reading:
            lines = self._reading.lines if isinstance(self._reading, Commands) else []
            opening = (line for _, line in lines if self._controller.view.scene_opened_by(line))
            ask_before_opening(self.stack, self._controller, next(opening, ""), self._take_in)

    def _take_in(self) -> None:
        """Take the paste into the game as one step. For a single stat block, begin the line that adds it."""
        assert self._reading
        controller = self._controller
        try:
            with controller.game.batch() as batch:
                take_in(batch, self._reading, self._request)
        except Refusal as refusal:
            controller.tell(refusal.message, Tone.BAD)
            return
        controller.note_own_change()
        if self._monster:
            is_here = called(self._monster.name, controller.view.cast.values())
            self._begin(f"{words('add')} {quote(self._monster.name)} {'x1 ' if is_here else ''}")
        else:
            controller.tell(Message("`u` takes it all back."), Tone.QUIET)

    def show(self, display: Display) -> None:
        """Show the question about the pasted lines, offering Enter only if they could be read."""
        display.panel = self._panel
        does = _("run them") if isinstance(self._reading, Commands) else _("import")
        display.keys = [*([(_("Enter"), does)] if self._reading else []), ("Esc", _("cancel"))]

    def _panel(self, width: int, height: int) -> Frame:
        """Return the panel's lines: what the paste will do, or why it is refused."""
        most = max(2, 2 * height // 3)
        if self._reading:
            lines = [line for text in self._told[:most] for line in paragraph(text, "", width, ("   ", ""))]
        else:
            lines = toned(self._told[0], Tone.BAD, width)
        title = self._monster.name if self._monster else tr("{count} pasted lines", count=self._count)
        return [rule(title, width, "…" if len(lines) > most else ""), *lines[:most]]
