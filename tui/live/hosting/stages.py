"""What the pages show of the game as it is saved: each scene, each player's sheet, and their last rolls."""

from collections.abc import Iterator
from itertools import islice

from msgspec import Struct

from campaigns.game import Game
from campaigns.history import Entry
from campaigns.spectator import as_last_seen, public_log
from rules.model.messages import Message
from rules.model.records import replace
from rules.model.state import Campaign
from rules.views.crowds import gathered
from rules.views.log import LogLine, is_preparation, story, told
from rules.views.players import OPENING, PlayersView, is_narration_the_latest, players_log, players_view
from rules.views.seat import OwnSheet, own_sheets, players_of, seat_of, seats_by_scene
from tui.live.hosting.questions import as_shown
from tui.web.snapshot import Receipt, Stage

_LOG_LINES, _MOST_OUTCOME = 40, 6
_STEPS_SEARCHED = 200  # for the last one that players saw


class Own(Struct, frozen=True):
    stage: Stage
    sheet: OwnSheet | None = None
    receipt: Receipt | None = None


def _as_if_open(campaign: Campaign) -> Campaign:
    encounter = replace(campaign.encounter, preparing=False)
    return replace(campaign, encounters=campaign.encounters | {encounter.id: encounter})


class Stages:
    """The table follows the GM, and each player their own scene."""

    def __init__(self, game: Game, *, is_opening: bool) -> None:
        """If `is_opening`, the prepared scene is shown already, though only the coming step saves that."""
        self._game = game
        self._opening = game.campaign.current if is_opening else ""
        campaign = _as_if_open(game.campaign) if is_opening else game.campaign
        seen = as_last_seen(campaign, game.steps_to_undo())
        waiting = Stage(PlayersView(campaign.name, is_preparing=True))
        self.table = waiting if campaign.encounter.preparing else self._stage(campaign, campaign.current)
        self.own = dict.fromkeys(players_of(campaign), Own(waiting))
        if not seen:
            return
        for id, seats in seats_by_scene(seen).items():
            stage = self.table if seen is campaign and id == seen.current else self._stage(seen, id)
            receipts = self._receipts(replace(seen, current=id))
            for seat, sheet in own_sheets(seen, id, seats).items():
                self.own[seat] = Own(stage, sheet, receipts.get(seat))

    def _stage(self, campaign: Campaign, id: str) -> Stage:
        there = replace(campaign, current=id)
        log = gathered(public_log(there, () if id == self._opening else self._game.past_steps()))
        lines = list(islice(log, _LOG_LINES))
        is_reading = lines and lines[0].is_narration and is_narration_the_latest(story(self._steps_in(id)))
        passage = lines.pop(0).message if is_reading else ""
        return Stage(players_view(there), lines, passage)

    def _steps_in(self, id: str) -> Iterator[Entry]:
        steps = (each for each in self._game.past_steps() if not (is_preparation(each) or each.is_aside))
        return (each for each in islice(steps, _STEPS_SEARCHED) if each.encounter == id)

    def _receipts(self, campaign: Campaign) -> dict[str, Receipt]:
        """Of the last step that players saw. They come from the history, so they follow any correction."""
        if campaign.encounter.preparing:
            return {}
        players = {each.id: each for each in players_of(campaign).values()}
        for step in self._steps_in(campaign.current):
            rolls = [
                it
                for each in step.commands
                for it in each.rolls
                if it.who in players and it.answer and not it.is_discarded
            ]
            lines = [it for it in players_log(campaign, story([step])) if it.event.kind not in OPENING][::-1]
            if rolls or lines:
                break
        else:
            return {}
        receipts = {}
        for id, player in players.items():
            theirs = [
                as_shown(it.answer)
                for it in rolls
                if it.who == id and it.answer and it.answer.result is not None
            ]
            if theirs:
                own = [it.message for it in told(step) if it.kind.for_its_owner and it.about == (id,)]
                receipts[seat_of(player)] = Receipt(
                    theirs, _outcome_for(player.name, lines) + own[:_MOST_OUTCOME]
                )
        return receipts


def _outcome_for(name: str, lines: list[LogLine]) -> list[Message]:
    """Return what a step's lines tell this player: of many, how it began for them and how it ended."""
    if len(lines) > _MOST_OUTCOME:
        lines = [each for each in lines if _names(each, name)]
    if len(lines) > _MOST_OUTCOME:
        lines = lines[: _MOST_OUTCOME // 2] + lines[-_MOST_OUTCOME // 2 :]
    return [each.message for each in lines]


def _names(line: LogLine, name: str) -> bool:
    values = line.event.values
    named = (values.get(key) or () for key in ("who", "target", "rival"))
    return any(each == name or (isinstance(each, list) and name in each) for each in named)
