"""The three kinds of roll: what is to be rolled, and what came of it."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from rules.dice.generator import check_dice
from rules.model.house_rules import HouseRules
from rules.model.messages import Refusal, Wording
from rules.model.state import Character, Typed
from rules.model.terms import find_trait

RollKind = Literal["pool", "test", "percent"]


class Request(Struct, frozen=True):
    """A roll to be made. For a percentage, `difficulty` is the penalty and `need` the skill."""

    who: str
    trait: str
    kind: RollKind
    dice: int
    sides: int
    difficulty: int
    need: int
    purpose: str = ""  # an action's id, "breath", or nothing for a roll settled at once
    label: Wording = ""  # what it is for, in words
    follows: bool = False  # it matters only if the roll before it succeeds

    def succeeds(self, result: int) -> bool:
        return result <= self.need if self.kind == "percent" else result >= self.need

    def result_of(self, face: int) -> int:
        return face + self.difficulty if self.kind == "percent" else face

    def is_exceeded_by(self, typed: Typed) -> bool:
        """Legal, since some tables explode their dice, but more often a slip."""
        return self.kind != "percent" and (typed.result or 0) > self.dice

    def check(self, typed: Typed, name: str) -> None:
        if self.kind == "percent" and typed.result is not None and not 1 <= typed.result <= 100:
            raise Refusal(
                "{who} rolls a d100, which shows 1 to 100, not {result}. Type 100 for 00; "
                "`rolled {who:quoted} none` clears what was typed ahead.",
                who=name,
                result=typed.result,
            )


class Roll(Struct, frozen=True):
    """A roll that has been made, by the character called `name`."""

    request: Request
    name: str
    result: int
    spectacular: bool

    @property
    def success(self) -> bool:
        return self.request.succeeds(self.result)


class RollsNeeded(Exception):
    """The command waits for the table. `known` has what is typed so far, and `owed` the gaps.

    Rolls are numbered across the whole command, so `requests` begins with those of its earlier stages.
    """

    def __init__(self, requests: Sequence[Request], known: Sequence[Typed | None], owed: list[int]) -> None:
        super().__init__(owed)
        self.requests = requests
        self.known = known
        self.owed = owed


class Lacking(Refusal):
    """A character has no such trait, which the GM may want to give on the spot."""


def trait_of(character: Character, trait: str) -> int | str:
    if spelling := find_trait(trait, character.traits):
        return character.traits[spelling]
    raise Lacking(
        "{who} has no {trait:term} (traits: {traits:terms}). Give it with `set {who:quoted} {trait:term}=5`.",
        who=character.name,
        trait=trait,
        traits=list(character.traits),
    )


def points_of(character: Character, trait: str) -> int:
    value = trait_of(character, trait)
    if isinstance(value, str):
        raise Refusal(
            "{who}'s {trait:term} is a percentage ({value}), and this rule needs dice. "
            "`roll` and `divide` take percentages.",
            who=character.name,
            trait=trait,
            value=value,
        )
    return value


def dice_request(
    rules: HouseRules,
    kind: RollKind,
    character: Character,
    trait: str,
    *,
    bonus: int = 0,
    difficulty: int | None = None,
    harder: int = 0,
    need: int | None = None,
    purpose: str = "",
    label: Wording = "",
) -> Request:
    if kind == "pool":
        sides, usual, enough = rules.pool_sides, rules.pool_difficulty, 1
    else:
        sides, usual, enough = rules.test_sides, rules.test_difficulty, rules.test_needed
    dice = check_dice(max(0, points_of(character, trait) + bonus))
    reach = max(1, min(sides, (difficulty or usual) + harder))
    return Request(character.id, trait, kind, dice, sides, reach, need or enough, purpose, label)


def percent_request(character: Character, trait: str, penalty: int) -> Request:
    skill = int(str(trait_of(character, trait)).removesuffix("%"))
    return Request(character.id, trait, "percent", 1, 100, penalty, skill)


def take_typed(queue: list[Typed], purpose: str) -> Typed | None:
    """Take the result meant for this roll, or else the first that is meant for none in particular."""
    for wanted in (purpose, ""):
        for index, typed in enumerate(queue):
            if typed.purpose == wanted:
                return queue.pop(index)
    return None
