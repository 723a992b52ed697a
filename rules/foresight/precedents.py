"""What the rules made of a blow's dice in earlier futures, so that the same dice are not judged twice.

A blow with a d20 and a d6 can fall in about a hundred ways, and a forecast strikes it thousands of times.
Every die is still thrown, and every result is one that the rules gave. A test holds it to the long way round.
"""

from collections.abc import Sequence

from msgspec import Struct

from rules.dice.generator import Stream
from rules.engine.dice import UnattendedDice
from rules.engine.step import Step
from rules.mechanics.fights.blows import BlowResult, aimed, with_damage
from rules.mechanics.fights.planning import PlannedBlow

_MOST_KEPT = 2000  # for one blow, since a handful of dice seldom falls the same way twice

Fallen = tuple[tuple[int, ...], ...]  # the faces of each throw so far
# After some throws, either the blow's result, or the count and the sides of the dice that it needs next.
Precedents = dict[Fallen, BlowResult | tuple[int, int]]


class _NotingDice:
    """Dice that repeat some throws and then go on with a stream, noting what each throw asked for."""

    def __init__(self, stream: Stream, earlier: Fallen) -> None:
        self._stream, self._earlier = stream, earlier
        self.fallen: Fallen = ()
        self.asked: Precedents = {}

    def throw(self, who: str, count: int, sides: int) -> list[int]:
        """Return the faces of the next throw."""
        nth = len(self.fallen)
        faces = (
            list(self._earlier[nth]) if nth < len(self._earlier) else self._stream.throw(who, count, sides)
        )
        self.asked[self.fallen] = count, sides
        self.fallen += (tuple(faces),)
        return faces


class BlowsByPrecedent(Struct):
    """The blows of one attack, each of which is rolled when its result is asked for."""

    step: Step
    stream: Stream
    blows: Sequence[PlannedBlow]
    precedents: Sequence[Precedents]  # for each blow

    def get(self, place: int) -> BlowResult:
        """Throw the dice of the blow at this place in the attack, and return its result."""
        precedents = self.precedents[place]
        fallen: Fallen = ()
        while isinstance(known := precedents.get(fallen), tuple):
            fallen += (tuple(self.stream.throw("", known[0], known[1])),)
        return known or self._judge(self.blows[place], fallen, precedents)

    def _judge(self, planned: PlannedBlow, fallen: Fallen, precedents: Precedents) -> BlowResult:
        """Have the rules roll a blow whose first dice have fallen, and keep what they make of it."""
        step, usual, dice = self.step, self.step.dice, _NotingDice(self.stream, fallen)
        step.dice = UnattendedDice(dice)
        try:
            result = aimed(step, planned)
            if result.hit:
                result = with_damage(step, planned, result)
        finally:
            step.dice = usual
        if len(precedents) < _MOST_KEPT:
            precedents.update(dice.asked)
            precedents[dice.fallen] = result
        return result
