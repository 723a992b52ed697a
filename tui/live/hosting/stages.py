"""What the pages show of the game as it is saved: each scene, each player's sheet, and their last rolls."""

from collections.abc import Container, Iterator
from itertools import islice

from msgspec import Struct

from campaigns.game import Game
from campaigns.history import Entry
from campaigns.spectator import as_last_seen, public_log
from rules.model.messages import Message
from rules.model.records import replace
from rules.model.results import TableResult
from rules.model.state import Campaign
from rules.views.crowds import gathered
from rules.views.log import LogLine, is_preparation, story, told
from rules.views.players import OPENING, PlayersView, is_narration_the_latest, players_log, players_view
from rules.views.seat import OwnSheet, own_sheets, players_of, seat_of, seats_by_scene
from tui.live.hosting.questions import as_shown
from tui.web.snapshot import Receipt, Stage

_LOG_LINES, _MOST_OUTCOME = 40, 6
_STEPS_SEARCHED = 200  # for the last one that players saw


class OwnPage(Struct, frozen=True):
    """What one player's page shows: their scene, their sheet and their last rolls."""

    stage: Stage
    sheet: OwnSheet | None = None
    receipt: Receipt | None = None


def _as_if_open(campaign: Campaign) -> Campaign:
    """Return the campaign with its current scene no longer being prepared."""
    encounter = replace(campaign.encounter, preparing=False)
    return replace(campaign, encounters=campaign.encounters | {encounter.id: encounter})


class Stages:
    """What each page shows of one saved state. The table follows the GM, and each player their own scene."""

    def __init__(self, game: Game, *, is_opening: bool) -> None:
        """Work out the table's stage and each player's own.

        If `is_opening`, the prepared scene is shown already, though only the coming step saves that.
        """
        self._game = game
        self._opening = game.campaign.current if is_opening else ""
        campaign = _as_if_open(game.campaign) if is_opening else game.campaign
        seen = as_last_seen(campaign, game.steps_to_undo())
        waiting = Stage(PlayersView(campaign.name, is_preparing=True))
        self.table = waiting if campaign.encounter.preparing else self._stage(campaign, campaign.current)
        self.own = dict.fromkeys(players_of(campaign), OwnPage(waiting))
        if not seen:
            return
        for id, seats in seats_by_scene(seen).items():
            stage = self.table if seen is campaign and id == seen.current else self._stage(seen, id)
            receipts = self._receipts(replace(seen, current=id))
            for seat, sheet in own_sheets(seen, id, seats).items():
                self.own[seat] = OwnPage(stage, sheet, receipts.get(seat))

    def _stage(self, campaign: Campaign, id: str) -> Stage:
        """Return one scene as the players may see it, with its log and any passage that was just read out."""
        there = replace(campaign, current=id)
        log = gathered(public_log(there, () if id == self._opening else self._game.past_steps()))
        lines = list(islice(log, _LOG_LINES))
        is_reading = lines and lines[0].is_narration and is_narration_the_latest(story(self._steps_in(id)))
        passage = lines.pop(0).message if is_reading else ""
        return Stage(players_view(there), lines, passage)

    def _steps_in(self, id: str) -> Iterator[Entry]:
        """Yield a scene's recent steps, the latest first, without preparation or asides."""
        steps = (step for step in self._game.past_steps() if not (is_preparation(step) or step.is_aside))
        return (step for step in islice(steps, _STEPS_SEARCHED) if step.encounter == id)

    def _receipts(self, campaign: Campaign) -> dict[str, Receipt]:
        """Return each seat's rolls in the last step that players saw, and what came of them.

        They come from the history, so they follow any fix.
        """
        if campaign.encounter.preparing:
            return {}
        players = {player.id: player for player in players_of(campaign).values()}
        for step in self._steps_in(campaign.current):
            answers = list(_answers_in(step, players))
            lines = [line for line in players_log(campaign, story([step])) if line.event.kind not in OPENING]
            if answers or lines:
                break
        else:
            return {}
        lines.reverse()  # into the order in which they happened
        receipts = {}
        for id, player in players.items():
            theirs = [as_shown(answer) for who, answer in answers if who == id and answer.result is not None]
            if theirs:
                own = [
                    event.message for event in told(step) if event.kind.for_its_owner and event.about == (id,)
                ]
                outcome = _outcome_for(player.name, lines) + own[:_MOST_OUTCOME]
                receipts[seat_of(player)] = Receipt(theirs, outcome)
        return receipts


def _answers_in(step: Entry, ids: Container[str]) -> Iterator[tuple[str, TableResult]]:
    """Yield who rolled and what the table answered, for each roll of these characters that a step used."""
    for command in step.commands:
        for roll in command.rolls:
            if roll.who in ids and roll.answer and not roll.is_discarded:
                yield roll.who, roll.answer


def _outcome_for(name: str, lines: list[LogLine]) -> list[Message]:
    """Return what a step's lines tell this player: of many, how it began for them and how it ended."""
    if len(lines) > _MOST_OUTCOME:
        lines = [line for line in lines if _mentions(line, name)]
    if len(lines) > _MOST_OUTCOME:
        lines = lines[: _MOST_OUTCOME // 2] + lines[-_MOST_OUTCOME // 2 :]
    return [line.message for line in lines]


def _mentions(line: LogLine, name: str) -> bool:
    """Return whether a line of the log has this name as its subject, its target or its rival."""
    values = line.event.values
    named = (values.get(key) or () for key in ("who", "target", "rival"))
    return any(value == name or (isinstance(value, list) and name in value) for value in named)
