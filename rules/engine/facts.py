"""What a mechanic has to show: facts about a character, and what it expects of the next turn."""

from collections.abc import Callable
from enum import Enum, IntEnum, auto
from typing import Literal

from msgspec import Struct

from rules.dice.amounts import Amount
from rules.dice.purposes import Purpose
from rules.model.events import Tone
from rules.model.messages import Message, Wording
from rules.model.state import Character
from rules.model.status import SavedTakes
from rules.model.terms import Term
from rules.model.work import Work

Weight = Literal["faint", "plain", "marked", "info", "warning", "danger", "alarm"]


class Audience(Enum):
    """Who may know a fact. The GM knows them all."""

    GM = auto()
    OWNER = auto()  # its bearer's player, on their own sheet
    TABLE = auto()


def table_if_player(character: Character) -> Audience:
    """Return the audience of a fact that the table may know of a player, but not of an NPC."""
    return Audience.TABLE if character.player else Audience.GM


class Fact(Struct, frozen=True, kw_only=True):
    """Something that is true of a character."""

    label: Wording  # with `value`, its line on the sheet
    value: Wording = ""
    tag: Wording = ""  # on the board, if it belongs there
    audience: Audience = Audience.GM
    at_table: Wording = ""  # all that the table is told of it
    weight: Weight = "plain"
    edit: tuple[Term | str, ...] = ()  # the start of the command that changes it, with `BEARER` for WHO
    purpose: Purpose | None = None  # of the roll that it calls for each turn


BEARER = Term("who", "quién")


class Chart(Struct, frozen=True):
    """The data for a chart of a chance, turn by turn."""

    caption: Message
    chance_by: Callable[[int], Work[float | None]]
    turns: range  # those worth showing
    daily: bool = False  # they are days


class Task(Fact, frozen=True, kw_only=True):
    """A fact about progress toward a goal. Its odds are worked out only if a screen asks."""

    progress: int
    need: int
    turns: int | None
    paused: bool
    is_race: bool
    is_own: bool  # its odds are its bearer's, and not the same for all its members
    daily: bool  # `turns` and the median are days
    chance: Callable[[], Work[float | None]]  # to make the deadline, or to win
    median: Callable[[], Work[int | None]]
    chart: Callable[[], Work[Chart | None]]


class Counter(Fact, frozen=True, kw_only=True):
    """A fact that counts toward someone's end. Its `value` is a few marks, in a column of the board."""

    spoken: Message  # the marks, in words
    paused: bool
    median: Callable[[], Work[int | None]] | None = None
    chance: Callable[[], Work[float | None]] | None = None  # that it kills them; shown instead of a median
    chart: Callable[[], Work[Chart | None]]


class Harm(Struct, frozen=True):
    """Damage that someone takes each turn, for so many more turns or for good."""

    kind: str
    damage: int
    turns: int | None = None
    dice: Amount | None = None  # rolled anew each turn; `damage` is then their mean
    saved: SavedTakes | None = None  # what is left of it, if its bearer passes this turn's save
    name: str = ""  # of the status that does it
    source: str = ""  # harms of one kind add up only if this differs; of the rest, the strongest counts

    def after_saving(self, points: int) -> int:
        """Return what is left of so much of its damage when its save, if it has one, is passed."""
        return points if self.saved is None else points // 2 if self.saved == "half" else 0

    def __str__(self) -> str:
        return str(self.dice or self.damage)


class Dial(Struct, frozen=True):
    """A clock, as it is drawn."""

    name: str
    filled: int
    size: int
    visible: bool


class Urgency(IntEnum):
    """The order of the Next turn panel."""

    DEATH = auto()
    RISK_OF_DEATH = auto()
    GOING_DOWN = auto()
    DUE = auto()
    DEADLINE = auto()
    WARNING = auto()
    ROLLS = auto()
    ENDING = auto()
    LATER = auto()
    GOING_ON = auto()
    BACKGROUND = auto()
    ROUTINE = auto()


class Expectation(Struct, frozen=True):
    """A line of the Next turn panel. With a `chance`, which fills its `{chance}`; without, it is certain."""

    urgency: Urgency
    tone: Tone
    message: Message
    chance: Callable[[], Work[float | None]] | None = None


def expected_of(names: list[str], urgency: Urgency, tone: Tone, template: str) -> list[Expectation]:
    """Return one expectation about all of `names`, who fill its `{who}`, or none if there is nobody."""
    return [Expectation(urgency, tone, Message(template, who=names))] if names else []
