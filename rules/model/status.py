"""Whatever lasts on a character or a place: a pack's effect, a condition or a hazard."""

from collections.abc import Iterable
from typing import Literal, get_args

from rules.model.fields import Bonus, Count, Points, Record, Seconds, Signed, Turns
from rules.model.records import replace
from rules.model.terms import FLED

StatusKind = Literal["effect", "condition", "hazard"]
SavedTakes = Literal["half", "none"]


class Save(Record, frozen=True):
    """A roll at the end of each turn, which ends something if it passes."""

    trait: str
    options: dict[str, Signed] = {}
    switches: dict[str, bool] = {}  # what the command that gave it said of circumstances


class UntilTurn(Record, frozen=True):
    """A limit that is reached when someone's next turn starts, or with `through`, when it ends."""

    whose: str
    through: bool = False
    due: bool = False  # that turn has started


class Duration(Record, frozen=True):
    """How long a status lasts: until the first of these limits, or with none, until it is ended."""

    turns: Turns | None = None
    days: Turns | None = None
    until: UntilTurn | None = None
    seconds: Seconds | None = None
    time_of_day: Seconds | None = None  # how far into its last day a length in `days` runs
    is_ahead: bool = False  # its `seconds` have counted days that passed in another scene than its bearer's

    def after(self, *, turns: int = 0, days: int = 0, seconds: int = 0, now: int = 0) -> "Duration | None":
        """Return what is left of the duration once this much time has passed, or None if it is over.

        `now` is the time of day by then. What is left of a last day is counted in seconds.
        """
        if self.days == days and self.time_of_day and self.time_of_day > now:
            # The one day ends it for someone who is in no scene, where no seconds pass.
            return replace(self, days=1, seconds=self.time_of_day - now, time_of_day=None)
        left = Duration(
            self.turns and self.turns - turns,
            self.days and self.days - days,
            self.until,
            self.seconds and self.seconds - seconds,
            self.time_of_day,
            self.is_ahead,
        )
        is_over = any(limit is not None and limit <= 0 for limit in (left.turns, left.days, left.seconds))
        return None if is_over else left


FOREVER = Duration()


class Source(Record, frozen=True):
    """Who keeps a status up: someone of the `party`, or else `who`, in that `encounter` or this one."""

    who: str = ""
    encounter: str = ""
    party: str = ""
    concentrating: bool = False


class Status(Record, frozen=True):
    """An effect, a condition or a hazard on a character or a place.

    The GM's `bonus`, `dice` and `idle`, if given, stand in for whatever the pack says of a condition.
    """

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
    counts_as: str = ""  # the condition or kind of damage that its name begins with, before a label
    dice: str = ""  # a bonus such as +1d4
    saved: SavedTakes | None = None  # of a hazard whose save lessens one turn's harm, and does not end it
    spell: str = ""  # the lingering spell that a concentration keeps up, or that a hazard comes from
    slot: Count = 0  # and the level that this was cast at

    @property
    def known_as(self) -> str:
        """The name that its rules go by: `poisoned` for a labelled `poisoned (spider)`."""
        return self.counts_as or self.name

    @property
    def is_flight(self) -> bool:
        """Whether it is the condition that `flee` gives, which holds only in the encounter that was fled."""
        return self.name in FLED.spellings and self == flight(self.name)

    def lasting_until(self, until: UntilTurn | None) -> "Status":
        """Return the status with this as the turn that ends it, and its other limits as they were."""
        return self if until == self.lasts.until else replace(self, lasts=replace(self.lasts, until=until))


def flight(name: str) -> Status:
    """Return the condition of someone who has fled, under this spelling of its name."""
    return Status("condition", name, idle=True)


def in_order(statuses: Iterable[Status]) -> tuple[Status, ...]:
    """Return statuses by kind and then as they were gained, which is all the order that a file keeps."""
    return tuple(sorted(statuses, key=lambda status: _KINDS.index(status.kind)))


_KINDS = get_args(StatusKind)
