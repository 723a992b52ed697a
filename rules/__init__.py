"""The game: immutable state, commands, dice, the turn, odds. No files, screen or clock."""

from rules.dice.rolls import RollsNeeded
from rules.model.messages import Refusal
from rules.model.results import TableResult
from rules.model.state import Campaign, new_campaign
from rules.play import Applied, apply, parse
from rules.views.script import report

__all__ = [
    "Applied",
    "Campaign",
    "Refusal",
    "RollsNeeded",
    "TableResult",
    "apply",
    "new_campaign",
    "parse",
    "report",
]
