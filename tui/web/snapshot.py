"""All that passes between the live screen and the server's thread. None of it changes once it is made."""

from collections.abc import Callable
from concurrent.futures import Future

from msgspec import Struct

from rules.model.messages import Wording
from rules.views.log import LogLine
from rules.views.players import Asked, PlayersView
from rules.views.seat import OwnSheet


class Question(Struct, frozen=True):
    """A roll that the GM's grid is waiting for. No other of that seat's ever has its `token`."""

    token: str
    asked: Asked
    wanted: Wording  # what sort of number
    mark: Wording  # what a tick beside the number means, if the roll can have one
    is_plain_number: bool
    has_dice: bool
    is_answer: Callable[[str], bool]
    more: int = 0  # how many others wait behind it


class Receipt(Struct, frozen=True):
    """A player's last answer. It has `faces` if the page rolled it."""

    token: str
    asked: Asked
    result: str
    mark: Wording
    faces: list[int]


class Seat(Struct, frozen=True):
    """The table's has only a code."""

    code: str
    name: str = ""
    sheet: OwnSheet | None = None
    question: Question | None = None
    receipt: Receipt | None = None


class Snapshot(Struct, frozen=True):
    view: PlayersView
    log: list[LogLine]  # the latest first
    seats: list[Seat]


class Answer(Struct, frozen=True):
    """With no `text`, the dice are to be rolled for them. The live screen says whether it `counted`."""

    code: str
    token: str
    text: str | None
    counted: Future[bool]
