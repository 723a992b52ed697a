"""How dice fell, and what the table says that it rolled."""

from typing import Annotated, Literal

from msgspec import Meta, field

from rules.model import limits
from rules.model.fields import Count, Record, Signed

Face = Annotated[int, Meta(ge=-1, le=limits.SIDES)]


class BonusDie(Record, frozen=True):
    """One die of a bonus, as it fell."""

    sides: Signed  # with a minus sign if it is taken off
    face: Face


class Thrown(Record, frozen=True):
    """How the dice fell. `tops` counts top faces, among dice of which only the highest is kept."""

    natural: Annotated[int, Meta(ge=-limits.POINTS, le=limits.POINTS)]
    faces: tuple[Face, ...] = ()
    tops: Count = 0
    extra: Signed = 0  # a player's own modifier, beyond what their sheet adds
    bonus: tuple[BonusDie, ...] = ()

    @property
    def added(self) -> int:
        """What the extra modifier and the dice of a bonus come to."""
        return self.extra + sum([die.face if die.sides > 0 else -die.face for die in self.bonus])


class TableResult(Record, frozen=True):
    """The answer to a roll. Without a result or a verdict, the program is to roll it."""

    result: Signed | None = None
    spectacular: bool = False
    purpose: str = field(default="", name="for")  # the key of the one roll that it is typed ahead for
    verdict: Literal["hit", "miss"] | None = None  # for an attack, instead of a result
    kind: str = ""  # of damage
    thrown: Thrown | None = None  # if the dice are known, the roll is judged by them
    fumble: bool = False


def marked(result: object, *, spectacular: bool) -> str:
    """Return a result as it is typed: `4`, or `4!` if it is spectacular."""
    return f"{result}!" if spectacular else str(result)
