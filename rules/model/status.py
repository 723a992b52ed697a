"""Whatever lasts on a character or a place: a pack's effect, a condition or a hazard."""

from collections.abc import Iterable
from typing import Literal, get_args

from rules.model.fields import Bonus, Count, Points, Record, Seconds, Signed, Turns
from rules.model.records import replace
from rules.model.terms import FLED

StatusKind = Literal["effect", "condition", "hazard"]


class Save(Record, frozen=True):
    """A roll at the end of each turn, which ends something if it passes."""

    trait: str
    options: dict[str, Signed] = {}


class UntilTurn(Record, frozen=True):
    """Until someone's next turn starts, or `through` that turn."""

    whose: str
    through: bool = False
    due: bool = False  # that turn has started


class Duration(Record, frozen=True):
    """It is over at the first of these limits to be reached. With none, it goes on until it is ended."""

    turns: Turns | None = None
    days: Turns | None = None
    until: UntilTurn | None = None
    seconds: Seconds | None = None

    def after(self, *, turns: int = 0, days: int = 0, seconds: int = 0) -> "Duration | None":
        """What is then left of it. None if it is over."""
        left = Duration(
            self.turns and self.turns - turns,
            self.days and self.days - days,
            self.until,
            self.seconds and self.seconds - seconds,
        )
        is_over = any(each is not None and each <= 0 for each in (left.turns, left.days, left.seconds))
        return None if is_over else left


FOREVER = Duration()


class Source(Record, frozen=True):
    """Who keeps a condition up: someone of the `party`, or else `who`, in that `encounter` or this one."""

    who: str = ""
    encounter: str = ""
    party: str = ""
    concentrating: bool = False


class Status(Record, frozen=True):
    """The GM's `bonus` and `idle` stand in for whatever the pack says of a condition."""

    kind: StatusKind
    name: str
    lasts: Duration = FOREVER
    bonus: Bonus | None = None
    idle: bool | None = None
    harm: Points | str = 0  # each turn; dice are rolled anew
    save: Save | None = None
    counters: dict[str, Count] = {}  # those at 0 are left out
    level: Count = 0
    once: bool = False
    by: Source | None = None
    changes: dict[str, Signed] = {}  # to its bearer's traits

    @property
    def is_flight(self) -> bool:
        """As `flee` gives it: it holds only in the encounter that they have fled from."""
        return self.name in FLED.spellings and self == flight(self.name)

    def lasting_until(self, until: UntilTurn | None) -> "Status":
        return self if until == self.lasts.until else replace(self, lasts=replace(self.lasts, until=until))


def flight(name: str) -> Status:
    return Status("condition", name, idle=True)


def in_order(statuses: Iterable[Status]) -> tuple[Status, ...]:
    """By kind, and then as they were gained, which is as much of their order as a file keeps."""
    return tuple(sorted(statuses, key=lambda each: _KINDS.index(each.kind)))


_KINDS = get_args(StatusKind)
