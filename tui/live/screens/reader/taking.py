"""Taking up an offer: showing the GM its passage or its command, which then waits for Enter."""

from collections.abc import Sequence

from campaigns.notebook.copies import storable_lines
from campaigns.notebook.offers.carrying_out import Outcome, carry_out, lines_for
from campaigns.notebook.offers.offer import NotesOffer
from campaigns.notebook.offers.used import adds_someone
from rules.model.events import Tone
from rules.model.messages import Message, Refusal
from rules.model.state import Encounter
from rules.model.text import CONTROL
from tui.drawing.lines import clip
from tui.live.command_line.offered import open_offered
from tui.live.core.chooser import Chooser, ChooserEntry
from tui.live.core.controller import Controller
from tui.live.core.opening_question import ask_before_opening
from tui.live.core.stack import Stack
from tui.live.screens.passage import PassagePage
from tui.live.screens.reader.open_section import OpenSection
from tui.words.catalogue import _
from tui.words.commands import words

_USED_ONCE = ("loot", "monsters")  # so that no hoard is paid twice by a slip
_ROWS_QUOTED = 9


def take(stack: Stack, controller: Controller, opened: OpenSection, offer: NotesOffer) -> None:
    """Show an offer's passage, or put its command on the command line. A table's row is then marked."""

    def done(outcome: Outcome) -> None:
        """Go to the row that came up, if one did."""
        if outcome.row:
            opened.come_to(offer, outcome.row)

    def propose() -> None:
        """Open the command line."""
        open_offered(stack, controller, offer, opened.section, done)

    if offer.kind == "passage" and offer.command:
        stack.push(PassagePage(stack, (offer.text,), 0, lambda: _send(stack, controller, offer)))
    elif (offer.kind in _USED_ONCE or adds_someone(offer)) and opened.is_used(
        controller.game.campaign, offer
    ):
        again = [ChooserEntry(_("Use it again"), _("y"))]
        stack.push(Chooser(stack, _("You have used this already"), again, lambda place: propose(), row=None))
    else:
        propose()


def _as_the_scenes_own(scene: Encounter, passage: NotesOffer) -> list[str]:
    """Return the `read` lines for a passage that the scene holds, or none if it does not hold it."""
    pieces = tuple(filter(None, storable_lines(passage.text)))
    for first in range(len(scene.aloud)):
        if scene.aloud[first : first + len(pieces)] == pieces:
            return [f"{words('read')} {first + place + 1}" for place in range(len(pieces))]
    return []


def _send(stack: Stack, controller: Controller, passage: NotesOffer) -> None:
    """Give the players a passage that the GM has just seen, and tick it.

    The scene's own passage is read as the board would read it, which also starts a prepared scene.
    """
    seen = controller.game.campaign
    own = _as_the_scenes_own(seen.encounter, passage)
    if seen.encounter.preparing and not own:
        controller.tell(
            Message("Nothing was sent, as this scene is still a secret. Start it first."), Tone.BAD
        )
        return
    lines = own or lines_for(controller.game, passage)

    def send() -> None:
        """Carry out the passage's lines, or start afresh if their numbers may mean something else by now."""
        controller.refresh_now()
        if controller.game.campaign is not seen:
            _send(stack, controller, passage)
            return
        try:
            carry_out(controller.game, passage, lines)
        except Refusal as refusal:
            controller.tell(refusal.message, Tone.BAD)
            return
        controller.note_own_change()
        controller.tell(Message("The players have the passage."), Tone.GOOD)

    ask_before_opening(stack, controller, lines[0], send)


def choose_a_table(
    stack: Stack, controller: Controller, opened: OpenSection, tables: Sequence[NotesOffer]
) -> None:
    """Ask on which of several tables or lists to roll, by their first rows, and take that one up."""
    entries = []
    for number, table in enumerate(tables, 1):
        rows = ", ".join(opened.layout.blocks[row.block].text for row in table.rows[:_ROWS_QUOTED])
        entries.append(ChooserEntry(clip(CONTROL.sub(" ", rows), 70), str(number) if number < 10 else " "))
    stack.push(
        Chooser(
            stack, _("Roll on which?"), entries, lambda place: take(stack, controller, opened, tables[place])
        )
    )
