"""All that passes between the live screen and the server's thread. None of it changes once it is made."""

from collections.abc import Callable
from concurrent.futures import Future

from msgspec import Struct

from rules.model.messages import Message, Wording
from rules.model.pack import Pack
from rules.views.crowds import PageLine
from rules.views.players import Asked, PlayersView
from rules.views.seat import OwnSheet


class Reply(Struct, frozen=True):
    """What a player sends. With no `text`, the dice are to be rolled for them, with their `modifier`."""

    text: str | None
    modifier: str = ""
    is_natural_one: bool = False
    is_confirmed: bool = False  # they have said that it was no natural 1 or 20, or that it is their total


class Doubt(Struct, frozen=True):
    """A total that only the lowest or highest face gives, sent with no tick."""

    token: str
    total: str
    face: int


class OddTotal(Struct, frozen=True):
    """Damage or healing that the dice cannot give. If it may be the dice alone, it has a `sum`."""

    token: str
    typed: str
    dice: str
    sum: str = ""  # such as 4+9 = 13
    meant: str = ""  # what that comes to, as it is typed


class Question(Struct, frozen=True):
    """A roll that the GM's grid is waiting for. No other of that seat's ever has its `token`."""

    token: str
    asked: Asked
    wanted: Wording  # what sort of number
    mark: Wording  # what a tick beside the number means, if the roll can have one
    minds_natural_one: bool
    is_plain_number: bool
    has_dice: bool
    problem_with: Callable[[Reply], Message | None]
    face_implied_by: Callable[[Reply], int | None]
    odd_total_in: Callable[[Reply], OddTotal | None]
    modifier: str = ""  # the one that they gave for the same roll before
    number: int = 1  # among the same command's rolls that are just like it
    more: int = 0  # how many others wait behind it


class ShownRoll(Struct, frozen=True):
    """One of a player's results. It has `faces` if the dice are known."""

    result: str
    faces: tuple[int, ...] = ()
    kind: str = ""  # of damage


class Receipt(Struct, frozen=True):
    """A player's latest rolls as they now stand in the game, and what came of them once it is played."""

    rolls: list[ShownRoll]
    outcome: list[Message] = []


class Stage(Struct, frozen=True):
    """One scene, as every page that follows it shows it."""

    view: PlayersView
    log: list[PageLine] = []  # the latest first
    passage: Wording = ""  # what the GM has read out or said, until anything else happens


class Seat(Struct, frozen=True):
    """All that one link shows.

    The table's has only a code and a stage. One that nobody has just now lacks even the stage.
    """

    code: str
    stage: Stage | None = None
    name: str = ""
    sheet: OwnSheet | None = None
    question: Question | None = None
    receipt: Receipt | None = None
    answered: str = ""  # the token of their last answer


class Snapshot(Struct, frozen=True):
    """All that the server knows: the game's pack, every seat, and the codes that were revoked."""

    pack: Pack
    seats: list[Seat]
    revoked: tuple[str, ...] = ()


class Answer(Struct, frozen=True):
    """A reply on its way to the live screen, which says through `counted` whether it was used."""

    code: str
    token: str
    reply: Reply
    counted: Future[bool]
