"""What the modes of one open campaign share, and how a command gets from them to the file."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

from campaigns.game import REDONE, UNDONE, Game
from rules.dice.rolls import Request, RollsNeeded
from rules.language.switches import to_repeat
from rules.model.events import Event, Tone
from rules.model.messages import Message, Refusal
from rules.model.results import TableResult
from rules.model.state import Campaign
from rules.model.work import Work, finish
from rules.packs.shelf import pack_of
from rules.play import Applied, parse
from rules.views.commands import ADD, FIX, NEXT, REDO, UNDO, UNTIL, typing_ahead
from rules.views.log import results_in
from rules.views.step import Offer, StepView
from tui.drawing.view import View
from tui.live.core.held_answers import HeldAnswers
from tui.live.core.reactions import ReactionOffers
from tui.live.core.selection import Selection
from tui.words.phrases import say, tr
from tui.words.rounds import use_rounds_of

if TYPE_CHECKING:
    from tui.live.core.srd_offer import SrdOffer

_MOST_ANTICIPATED = 300
_WORDS_BEFORE_AN_ADD = 5
_STEPS_WITH_OFFERS_KEPT = 200


class TableMustRoll(Exception):
    """Raised when the table must roll before `line` can be carried out.

    `needed` is None if the rolls are those of the coming turn.
    """

    def __init__(self, line: str, needed: RollsNeeded | None) -> None:
        super().__init__(line)
        self.line = line
        self.needed = needed


class Controller:
    """One open campaign as the screen has it: the game, its view, the selection, status and offers."""

    def __init__(self, game: Game) -> None:
        self.game = game
        use_rounds_of(pack_of(game.campaign))
        self.selection = Selection()
        self.status: list[tuple[str, Tone]] = []
        self.logged: list[tuple[str, Tone]] = []  # the part of the status that the log tells too
        self._remarks: list[tuple[Event, tuple[str, Tone]]] = []  # the last step's, with their status lines
        self.urgent = False  # the status is not in the log, so all of it must show
        self.trouble: Message | None = None  # why the file cannot be read or saved just now
        self.shown: Campaign = game.campaign  # what the GM had in front of them at the last key
        self.recalled: list[str] = []
        self.last_command = ""  # the one to repeat
        self.last_selection: tuple[str, ...] = ()  # as that command left it
        self.blow_landed = False
        self.has_attacked = False  # in the last step
        self.offers: list[Offer] = []  # commands that the last step calls for, if the GM wishes
        self.reactions = ReactionOffers(game)
        self.last_moves: dict[str, str] = {}  # by group, the weapon or ability that was last chosen
        self.held = HeldAnswers(game)
        self.is_serving = False
        self.srd: SrdOffer | None = None  # the offer of the SRD, once something has called for it
        self._owed_before: list[Offer] = []  # the offers that had outlasted earlier steps, at the last one
        self._version = game.version  # of the step that the offers are for
        # By version, `offers` and `_owed_before` as they were left, for undo and redo to bring back.
        self._left_offers: dict[int, tuple[list[Offer], list[Offer]]] = {}
        self._line = ""  # the last that was performed
        self._view: View | None = None
        self._folds_the_dead = True
        self._known: tuple[int, ...] | None = None  # the file's signature when it was last read or saved
        self._sighted: tuple[int, ...] | None = None  # its signature at the last poll
        if not game.look():  # otherwise the lock, which is slow to import, can wait for the first poll
            self._refresh()
        self._tell_notices()

    @property
    def view(self) -> View:
        """The view of the campaign as it now stands.

        It is made anew, and the selection follows, on a change.
        """
        if self._view is None or self._view.campaign is not self.game.campaign:
            if self._view:
                self._view.forget()
            self._view = View(
                self.game.campaign,
                self.game.language,
                folds_the_dead=self._folds_the_dead,
                ended=self.game.ended,
            )
            use_rounds_of(self._view.pack)
            self.selection.follow(self._view)
        return self._view

    def fold_the_dead(self, folds: bool) -> None:
        """Set whether the dead share one row. It holds only on this screen, and is no step."""
        self.view.forget()
        self._folds_the_dead, self._view = folds, None

    def view_for(self, line: str) -> View:
        """Return the view against which to read a line.

        For a line that adds someone, the GM's library counts among its templates.
        """
        view = self.view
        if not any(map(ADD.term.matches, line.split()[:_WORDS_BEFORE_AN_ADD])):
            return view
        from campaigns import bestiary  # only `add` pays for the import

        def do_blocks_suit() -> bool:
            """Return whether the line may draw on the library's stat blocks."""
            try:
                command = parse(view.campaign, line, self.game.language)
            except Refusal:
                command = None
            return bestiary.suits(view.campaign, command)

        suits = view.remembered(("blocks suit", line), do_blocks_suit)  # each key asks many times

        def with_library() -> View:
            """Return a view with the library's templates."""
            lent = bestiary.with_all(view.campaign, blocks_too=suits)
            return view if lent is view.campaign else View(lent, self.game.language, ended=view.ended)

        return view.remembered(("library", suits), with_library)

    def srd_offer(self) -> "SrdOffer | None":
        """Return the offer of the campaign's edition of the SRD, or None if it plays another game."""
        if self.view.pack.attack.against != "ac":
            return None
        from campaigns.bestiary import edition_of  # other games never pay for the imports
        from tui.live.core.srd_offer import SrdOffer

        edition = edition_of(self.game.campaign)
        if not self.srd or (self.srd.name != edition and not self.srd.is_running):
            self.srd = SrdOffer(edition)
        return self.srd

    def poll_download(self) -> bool:
        """Take up any news of the SRD, and return whether there is some."""
        if not (self.srd and self.srd.poll()):
            return False
        if not self.srd.is_running:  # the view remembers the library as it was
            self.view.forget()
            self._view = None
        return True

    @property
    def offer(self) -> str:
        """The wording of the first command on offer, or an empty string."""
        return say(self.offers[0].label) if self.offers else ""

    def offer_also(self, offers: list[Offer]) -> None:
        """Put back the offers that were waiting behind one that has been taken, if they still stand."""
        self.offers += [
            offer
            for offer in offers
            if self.view.still_stands(offer) and not (offer.revises or offer in self.offers)
        ]

    @property
    def blow_awaits_damage(self) -> bool:
        """Whether a blow has landed with its damage still to deal, and the selection has not moved since.

        The cursor is then still on the attacker, who is not the one to be damaged.
        """
        return self.blow_landed and not self.selection_has_moved

    @property
    def selection_has_moved(self) -> bool:
        """Whether the cursor or the marks are no longer as the last command left them."""
        return self.selection.state() != self.last_selection

    def remember_command(self, line: str) -> None:
        """Note a command that has been carried out as the one to repeat, with the selection that it left."""
        self.last_command, self.last_selection = to_repeat(self.view.context(), line), self.selection.state()

    def finish_command(self, line: str) -> None:
        """Clear the marks after a command that was for them, and remember it to be repeated."""
        self.selection.clear()
        self.remember_command(line)

    def who(self) -> str:
        """Return the marked rows, or else the cursor's, spelt as a command's WHO."""
        return self.view.spell(self.selection.targets(self.view))

    def fighters(self) -> str:
        """Return the selection as WHO for an attack: with all who share the cursor's turn, if nobody is
        marked.

        Those who cannot act are left out, unless none can.
        """
        view, chosen = self.view, self.selection.targets(self.view)
        if chosen and not self.selection.marks and chosen[0].initiative_group:
            chosen = view.fighting_with(chosen[0])
        return view.spell([character for character in chosen if view.can_act(character)] or chosen)

    def tell(self, message: Message, tone: Tone) -> None:
        """Put a message on the status line, in place of what was there."""
        self.status, self.urgent = [(say(message), tone)], True

    def poll(self) -> bool:
        """Take up a change to the campaign's file, and return whether there was one.

        It waits until the file has stopped changing, as an editor may be halfway through saving.
        """
        signature = self.game.on_disk()
        steady = signature == self._sighted
        self._sighted = signature
        if signature == self._known or not steady:
            return False
        self._refresh()
        return True

    def anticipate(self) -> None:
        """Have the game work out the next turn ahead of time.

        It does so only for a cast whose turn is over before a key could feel the wait.
        """
        if not self.trouble and len(self.game.campaign.encounter.characters) <= _MOST_ANTICIPATED:
            self.game.anticipate()

    def refresh_now(self) -> None:
        """Take up any change to the file at once, as a step is about to read it anyway."""
        if self.game.on_disk() != self._known:
            self._refresh()

    def _refresh(self) -> None:
        """Read the campaign's file again, and tell the GM if it has changed or cannot be read."""
        before, self._known = self.game.campaign, self.game.on_disk()
        try:
            self.game.refresh()
            self.trouble = None
        except Refusal as refusal:
            self.trouble = refusal.message
        else:
            self._known = self.game.as_left
        if self.game.campaign is not before:
            self.status, self.offers, self.has_attacked = [], [], False
            if not self.game.notices:
                self.tell(Message("The campaign has changed elsewhere."), Tone.NOTICE)
        self._tell_notices()

    def _tell_notices(self) -> None:
        """Move the game's waiting notices to the status line."""
        self.tell_once(self.game.notices)

    def tell_once(self, notices: list[Message]) -> None:
        """Put notices at the top of the status, and empty their list."""
        if notices:
            self.status = [(say(notice), Tone.NOTICE) for notice in notices] + self.status
            self.urgent = True
            notices.clear()

    def perform(
        self, line: str, answers: Mapping[int, TableResult] | None = None, seen: Campaign | None = None
    ) -> None:
        """Carry out a line to its end. Raises `Refusal`, or `TableMustRoll` if the table must roll."""
        finish(self.performing(line, answers, seen))

    def performing(
        self, line: str, answers: Mapping[int, TableResult] | None = None, seen: Campaign | None = None
    ) -> Work[None]:
        """Carry out a line, pausing between its steps, where it may be dropped.

        Raises `Refusal`, or `TableMustRoll` if the table must roll. `seen` is the campaign that `answers`
        were given for.
        """
        self.status, self._line = [], line
        verb = "".join(line.split()[:1])
        try:
            if UNDO.term.matches(verb) or REDO.term.matches(verb):
                # These apply only to the state that was on screen.
                acting = self.view.encounter.spotlight
                self._take_up_step((yield from self.game.travel(line, self.shown)))
                self._follow_the_turn_from(acting)
            elif FIX.term.matches(verb):
                yield from self._fixing(line, answers, seen or self.shown)
            else:
                yield from self._stepping(line, answers, seen)
        finally:
            self._tell_notices()

    def _follow_the_turn_from(self, acting: str) -> None:
        """Move the cursor to whoever acts now, as Tab would have, if that is no longer `acting`."""
        view = self.view
        if view.encounter.spotlight != acting and view.encounter.spotlight in view.row_of:
            self.selection.move_to(view, view.row_of[view.encounter.spotlight])
            self.offers = self.offers or view.usual_attack()

    def _fixing(self, line: str, answers: Mapping[int, TableResult] | None, seen: Campaign) -> Work[None]:
        """Carry out a `fix`, and keep the offers that wait for someone to choose a move."""
        try:
            applied = yield from self.game.fix(line, answers or {}, seen)
        except RollsNeeded as needed:
            raise TableMustRoll(line, needed) from None
        waiting, self.offers = self.offers, []
        self._take_up_step(applied)
        self.offer_also([offer for offer in waiting if offer.chooser])

    def _stepping(
        self, line: str, answers: Mapping[int, TableResult] | None, seen: Campaign | None
    ) -> Work[None]:
        """Play and save each step of an ordinary command, pausing between them."""
        steps = 0
        try:
            for applied in self.game.steps(line, answers=answers or {}, seen=seen):
                waits = StepView(applied.events).waits_for_table
                if waits and not steps:
                    raise TableMustRoll(line, None)
                line = applied.rest
                if not waits:
                    steps += 1
                self._take_up_step(applied)
                if steps > 1:
                    undoing = tr("({count:turns}; `undo {count}` takes them back.)", count=steps)
                    self.status.append((undoing, Tone.QUIET))
                if applied.then:
                    yield
        except RollsNeeded as needed:
            is_for_turn = parse(self.game.campaign, line, self.game.language).verb in (NEXT, UNTIL)
            if is_for_turn and set(needed.owed) & set(self.view.coming_rolls.owed):
                raise TableMustRoll(line, None) from None
            if answers and not steps:  # the turn's own rolls, from the pages; a timer now asks for more
                self.held.of_command(self.game.campaign, line).update(answers)
            raise TableMustRoll(line, needed) from None

    def type_ahead(self, request: Request, result: TableResult, seen: Campaign, *, amends: bool) -> None:
        """Save the answer to a roll of the coming turn: as a step, or as part of the last one."""
        command = typing_ahead(request, result)
        try:
            self._take_up_step(
                self.game.amend(command, seen) if amends else next(self.game.steps(command, seen=seen))
            )
        finally:
            self._tell_notices()

    def _take_up_step(self, applied: Applied) -> None:
        """Bring the screen up to date with a step that was just saved: its status, offers and cursor."""
        self.trouble, self.shown = None, self.game.campaign
        self._known = self.game.as_left
        if self.srd:
            self.srd.is_outcome_shown = False
        self.held.drop_those_not_due(self.view)
        step = StepView(applied.events)
        self.blow_landed, self.has_attacked = step.leaves_damage_to_deal, bool(step.blows)
        self._renew_offers(applied, step)
        if self.view.has_reactions:
            self.reactions.look()
        if step.passes_the_turn_on and not self.offers:
            self.offers = self.view.usual_attack()
        self.set_headline(
            step.headline(), [] if self.view.encounter.preparing else results_in(applied.events)
        )
        if applied.events[0].code == UNDONE.code and any(self.view.coming_rolls.known):
            self.status.append((tr("Table rolls are kept; a digit changes one."), Tone.QUIET))
        if step.in_focus in self.view.row_of:
            self.selection.move_to(self.view, self.view.row_of[step.in_focus])

    def _renew_offers(self, applied: Applied, step: StepView) -> None:
        """Work out what is on offer after a step. Undo and redo bring back what was owed where they land."""
        left = self._left_offers
        if kept := [offer for offer in self.offers if offer.outlasts_the_turn or offer.revises]:
            left[self._version] = kept, self._owed_before
        if len(left) > _STEPS_WITH_OFFERS_KEPT:
            del left[next(iter(left))]
        self._version = self.game.version
        if applied.events[0].code in (UNDONE.code, REDONE.code):
            owed, self._owed_before = left.get(self._version, ([], []))
        elif applied.revises:  # the step brings its own anew, and those from before it are still owed
            owed = self._owed_before = [offer for offer in self._owed_before if offer in self.offers]
        else:
            lasting = [] if step.steps_the_turn else self.offers
            owed = [offer for offer in lasting if offer.outlasts_the_turn and offer.line != self._line]
            self._owed_before = owed
        offers = sorted([*owed, *applied.offers], key=lambda offer: not offer.revises)
        self.offers = list(filter(self.view.still_stands, offers))

    def note_own_change(self) -> None:
        """Take up a step that this screen saved by other means, such as an import, as no outside change."""
        self.trouble, self.shown, self._known = None, self.game.campaign, self.game.as_left
        self.status, self.offers, self.has_attacked = [], [], False
        self.last_command = ""  # or an older one would be repeated in its place
        self.held.drop_those_not_due(self.view)

    @property
    def remarks_shown(self) -> list[Event]:
        """The last step's remarks that the status tells in full, and which the log need not repeat."""
        return [] if self.trouble else [event for event, line in self._remarks if line in self.status]

    def set_headline(self, told: list[Event], in_the_log: list[Event]) -> None:
        """Put a step's chief events on the status line, and note which of them the log tells too."""
        self.status = [
            (say(event.outcome), Tone.NOTICE if event.is_remark else max(event.kind.tone, Tone.ROUTINE))
            for event in told
        ]
        self.logged = [
            line
            for line, event in zip(self.status, told, strict=True)
            if event in in_the_log and not event.is_remark
        ]
        self._remarks = [
            (event, line) for line, event in zip(self.status, told, strict=True) if event.is_remark
        ]
        self.urgent = any(event.is_remark for event in told)
