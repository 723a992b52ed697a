"""The game: immutable state, commands, dice, the turn, odds. No files, screen or clock."""

from rules.engine import Applied, apply, parse
from rules.messages import Refusal
from rules.reports import report
from rules.rolls import RollsNeeded
from rules.state import Campaign, new_campaign

__all__ = ["Applied", "Campaign", "Refusal", "RollsNeeded", "apply", "new_campaign", "parse", "report"]
