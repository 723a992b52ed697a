"""A roll that the table owes, in words."""

from rules.dice.rolls import Request
from rules.model.messages import Wording
from tui.words.phrases import say, term, tr


def described(name: str, label: Wording, trait: str, dice: Wording) -> str:
    """Return a roll on one line: who makes it, what it is for, its trait and its dice."""
    told = tr("{action}", action=label) if isinstance(label, str) else say(label)
    return " · ".join(filter(None, (name, told, term(trait), say(dice))))


def owed(name: str, request: Request) -> str:
    """Return the line that describes a requested roll, for the character of this name."""
    return described(name, request.label, request.trait, request.wording())
