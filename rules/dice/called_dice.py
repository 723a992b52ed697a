"""Reads all the dice of a roll as a player calls them, such as `6 6 2`, where only one of them counts."""

from rules.dice.amounts import Dice
from rules.dice.checks import Check
from rules.dice.rolls import Request
from rules.dice.throws import Total
from rules.model.messages import Refusal
from rules.model.results import marked

_MOST_DIGITS = 12


def die_that_counts(request: Request, text: str) -> str:
    """Return the result that some faces come to, as it would be typed, or nothing for any other text.

    Refuses faces that the roll's dice could not have shown.
    """
    check, said = request.test, text.rstrip("! ").replace(",", " ").split()
    dicing = check.dicing
    if request.is_open or not (isinstance(dicing, Total) and check.counts_tops and check.is_called_by_face):
        return ""
    are_faces = all(word.isascii() and word.isdecimal() and len(word) <= _MOST_DIGITS for word in said)
    if not (said and are_faces and isinstance(dicing.amount, Dice)):
        return ""
    faces = [int(word) for word in said]
    if len(faces) == 1:
        # A phone's keypad may have no space, so `662` will do, but not a number that could be their sum.
        faces = [int(digit) for digit in said[0]]
        is_a_sum = int(said[0]) <= dicing.count * dicing.sides
        return "" if is_a_sum or not _are_its_dice(dicing, faces) else _result_of(check, faces)
    if not _are_its_dice(dicing, faces):
        raise Refusal(
            "This roll is {dice}. Give each of those dice, or only the one that counts.",
            dice=f"{dicing.count}d{dicing.sides}",
        )
    return _result_of(check, faces)


def _are_its_dice(dicing: Total, faces: list[int]) -> bool:
    """Whether there is one face for each of a roll's dice, which such a die can show."""
    return len(faces) == dicing.count and all(1 <= face <= dicing.sides for face in faces)


def _result_of(check: Check, faces: list[int]) -> str:
    """Return the result of a roll whose dice fell so, as it would be typed."""
    thrown = check.dicing.throw(lambda count, sides: faces)
    return marked(thrown.natural, spectacular=check.of_thrown(thrown).critical)
