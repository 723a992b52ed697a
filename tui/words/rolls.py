"""A roll that the table owes, in words."""

from rules.dice.rolls import Request
from rules.model.messages import Wording
from tui.words.phrases import say, term


def described(name: str, label: Wording, trait: str, dice: Wording) -> str:
    return " · ".join(filter(None, (name, say(label), term(trait), say(dice))))


def owed(name: str, request: Request) -> str:
    return described(name, request.label, request.trait, request.wording())
