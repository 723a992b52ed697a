"""The command line with the command of an offer from the GM's notes on it."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cached_property

from campaigns import bestiary
from campaigns.notebook.offers import carrying_out
from campaigns.notebook.offers.carrying_out import Outcome, lines_for, needs_a_trait, needs_someone
from campaigns.notebook.offers.offer import NotesOffer
from campaigns.notebook.text import Section
from rules.language.things import STASH
from rules.language.words import quote
from rules.model.events import Tone
from rules.model.messages import Message, Refusal
from rules.model.records import replace
from rules.model.text import CONTROL
from rules.views.log import results_in
from rules.views.step import StepView
from tui.drawing.lines import Frame, clip, clip_middle, paragraph
from tui.drawing.view import View
from tui.live.command_line.hints import Hints
from tui.live.command_line.noted import NotedOffer
from tui.live.command_line.prompt import Prompt
from tui.live.core.controller import Controller
from tui.live.core.stack import Stack
from tui.words.phrases import say, tr

_NOBODY = "Nobody"  # marks the gap in a scene with no cast


def open_offered(
    stack: Stack, controller: Controller, offer: NotesOffer, section: Section, done: Callable[[Outcome], None]
) -> None:
    """Open the command line with an offer's command, for the marked rows or else with a gap for who.

    `done` is called once it has been carried out and ticked, with the row that came up if it was a table.
    """
    if offer.command:
        stack.push(OfferedPrompt(stack, controller, offer, done))
    else:
        controller.tell(
            Message("There is no command for that in {scene}.", scene=section.title or section.file),
            Tone.NOTICE,
        )


def _line_to_edit(offer: NotesOffer) -> int:
    """Return the index of the first line of an offer that has something to fill in, or else 0."""
    alone = [replace(offer, command=line) for line in (offer.command or "").split("\n")]
    return next((index for index, part in enumerate(alone) if needs_someone(part) or needs_a_trait(part)), 0)


def _without(names: Sequence[str], line: str) -> tuple[str, int | None]:
    """Return a line with a gap where the first of these names stood, and the place of that gap."""
    for name in names:
        before, found, after = f"{line} ".partition(f" {name} ")
        if found:
            return f"{before}  {after[:-1]}" if after else f"{before} ", len(before) + 1
    return line, None


class OfferedPrompt(Prompt):
    """A command line that holds one line of an offer, and shows its others, which are for the same people.

    They are all one step, which also ticks the offer. If the GM types another verb, that is all that is done.
    """

    def __init__(
        self,
        stack: Stack,
        controller: Controller,
        offer: NotesOffer,
        done: Callable[[Outcome], None],
        *,
        noted: NotedOffer | None = None,
    ) -> None:
        view = controller.view
        marked = [] if offer.only_for else [view.cast[id].name for id in controller.selection.marks]
        if noted and noted.names:
            marked = noted.names
        self._ticked = noted.parts if noted else [offer]
        # The line is first worded for someone here, as one that cannot be read is not translated.
        stand_in = sorted(view.cast.values(), key=lambda character: not character.player)[:1]
        self._names = marked or [character.name for character in stand_in] or [_NOBODY]
        self._offer, self._taken, self._place = offer, done, _line_to_edit(offer)
        self._offered = [CONTROL.sub("?", line) for line in lines_for(controller.game, offer, self._names)]
        line, gap = self._offered[self._place], None
        if needs_someone(offer) and not marked:
            line, gap = _without([*map(view.spell, ([who] for who in stand_in)), quote(self._names[0])], line)
        super().__init__(stack, controller, line, self._tick, {})
        self._editor.set(line, gap)
        self._with_gap = None if gap is None else line

    @cached_property
    def _after_earlier_lines(self) -> View:
        """The view of the campaign as the lines before the edited one would leave it."""
        trial = self._controller.game.trial()
        with suppress(Refusal):  # the preview says so
            for line in self._offered[: self._place]:
                trial.command(trial.parse(line))
        return View(trial.campaign, trial.language, ended=self._controller.game.ended)

    @property
    def _view(self) -> View:
        """The view against which the edited line is read."""
        return (
            self._after_earlier_lines
            if self._place and self._is_offered(self._editor.text)
            else super()._view
        )

    def _begin_a_word(self, text: str) -> None:
        """Put the cursor in place of whoever gets some treasure, so that a name says who does."""
        if self._offer.kind == "loot" and text[0].isalpha():
            verb, receiver, things = self._editor.text.split(" ", 2)
            if STASH.matches(receiver):
                self._editor.set(f"{verb}  {things}", len(verb) + 1)
                return
        super()._begin_a_word(text)

    def _is_offered(self, line: str) -> bool:
        """Return whether a line still has the offer's verb."""
        verbs = self._controller.view.context().verbs
        offered = verbs.called(self._offered[self._place].split()[0])
        return any(verbs.called(word) is offered for word in line.split()[:1])

    def _all_lines(self, line: str) -> list[str]:
        """Return the offer's lines with this one in its place, and the others for its people and trait."""
        if len(self._offered) == 1 or not self._is_offered(line):
            return [line]
        view = self._view
        args = view.understand(line).reading.command().args
        names = [view.cast[id].name for id in args.get("who") or () if id in view.cast]
        if not names and needs_someone(self._offer):
            raise Refusal("Say who this is for.")
        trait = args.get("trait")
        lines = lines_for(self._controller.game, self._offer, names, trait if isinstance(trait, str) else "")
        return [*lines[: self._place], line, *lines[self._place + 1 :]]

    def _preview(self, hints: Hints, width: int, height: int) -> Frame:
        """Return the edited line's preview, and then each other line with what it will do."""
        own = super()._preview(hints, width, height)
        if self._editor.text == self._with_gap:
            own = [*paragraph(tr("Who? Type a name, or press Tab."), "warn", width, (" ? ", "warn")), []]
        if self._offer.only_for and self._is_offered(self._editor.text):
            condition = tr("Use this only when it happens: “{words}”.", words=self._offer.only_for)
            own = [*paragraph(condition, "warn", width, (" ! ", "warn")), *own]
        if self._offer.left_to_the_gm and self._is_offered(self._editor.text):
            left = tr(
                "The notes also say “{words}”, which is left to you.",
                words=", ".join(self._offer.left_to_the_gm),
            )
            own = [*paragraph(left, "warn", width, (" ! ", "warn")), *own]
        if len(self._offered) == 1 or self._refusal or not self._is_offered(self._editor.text):
            return own
        others = self._controller.view.remembered(
            (self, self._editor.text, width), lambda: self._other_lines(width)
        )
        room = max(1, height - len(own))
        if len(others) > room:
            more = tr("… {count} commands in all", count=len(self._offered))
            others = [*others[: room - 1], [(f"   {more}", "warn")]]
        return [*filter(None, own), *others]

    def _other_lines(self, width: int) -> Frame:
        """Draw the lines that go with the edited one. Until that can be read, they are only counted."""
        game = self._controller.game
        drawn: Frame = []
        try:
            lines = self._all_lines(self._view.understand(self._editor.text).line)
        except Refusal:
            return [[(" + ", "key"), (tr("… {count} commands in all", count=len(self._offered)), "dim")]]
        trial = game.trial()
        for index, line in enumerate(lines):
            shown = [[(" + ", "key"), (clip(CONTROL.sub("?", line), width - 3), "bold")]]
            try:
                command = trial.parse(line)
                told = View(bestiary.lend(trial.campaign, command), game.language).preview(command).told
                trial.command(command)
            except Refusal as refusal:
                return [*drawn, *shown, *paragraph(say(refusal.message), "warn", width, (" ? ", "warn"))]
            if index != self._place:
                # What a timer's command will do cannot be tried until it is known whom that is for.
                told = told[:1] if "command" in command.args else told
                text = " · ".join(say(message).removesuffix(".") for message in told)
                drawn += [*shown, [(" → ", "good"), (clip_middle(text, width - 3), "good")]]
        return drawn

    def _start(self, line: str) -> None:
        """Carry out one line as any other is, so that the table can roll for it, or else all as one step."""
        controller = self._controller
        if len(self._offered) == 1 or not self._is_offered(line):
            super()._start(line)
            return
        try:
            outcome = carrying_out.carry_out(controller.game, self._offer, self._all_lines(line))
        except Refusal as refusal:
            self._refusal = say(refusal.message)
            return
        self.close()
        controller.note_own_change()
        logged = [] if controller.view.encounter.preparing else results_in(outcome.events)
        controller.set_headline(StepView(outcome.events).headline(), logged)
        self._leave(outcome)

    def _tick(self, line: str) -> None:
        """Tick the offer as part of the step that a line has just made, if that line was the offer's."""
        controller = self._controller
        if not self._is_offered(line):
            controller.finish_command(line)
            return
        events = controller.game.last_step()[1]
        status, offers = controller.status, controller.offers
        try:
            for offer in self._ticked:
                carrying_out.tick(controller.game, offer)
        except Refusal as refusal:
            controller.tell(refusal.message, Tone.BAD)
            return
        controller.note_own_change()
        controller.status, controller.offers = status, offers
        self._leave(Outcome(events, carrying_out.row_rolled(self._offer, events)))

    def _leave(self, outcome: Outcome) -> None:
        """Clear the marks if the offer was for them, and tell whoever opened it what came of it."""
        if needs_someone(self._offer) and not self._offer.only_for:
            self._controller.selection.clear()
        self._taken(outcome)
