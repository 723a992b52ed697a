"""The rolls that a corrected story needs, and that were never made."""

from collections.abc import Mapping

from rules.dice.rolls import Request, RollsNeeded
from rules.engine.played import Played, Rolled
from rules.engine.replaying import Again
from rules.engine.step import Outside
from rules.model.messages import Refusal
from rules.model.records import replace
from rules.model.results import TableResult
from rules.model.scene import Scene
from rules.model.state import Campaign, Character
from rules.play import Applied, play_again


class NewRolls:
    """Answers them from what is typed ahead, or has the table asked. They are numbered across the whole fix.

    Its tables are replaced and never changed, so a shallow copy keeps it as it stands.
    """

    def __init__(self, now: Campaign, answers: Mapping[int, TableResult]) -> None:
        self._here = Scene(now).cast
        self._answers = dict(answers)
        self._spare = {id: character.rolled for id, character in self._here.items() if character.rolled}
        self._made: list[tuple[Request, TableResult | None]] = []
        self.spent: list[Rolled] = []  # what they have taken of the results that are typed ahead

    def play(
        self, campaign: Campaign, played: Played, outside: Outside, again: Again, new_ids: Mapping[str, str]
    ) -> Applied:
        """Play a command again. `new_ids` says what the ids of today's characters are in the corrected story.

        Raises `Refusal`, or `RollsNeeded` in terms of today's characters.
        """
        old_ids = {new: old for old, new in new_ids.items() if new}
        first = len(self._made)
        while True:
            answers = {place - first: answer for place, answer in self._answers.items() if place >= first}
            spare = {new_ids.get(id) or id: results for id, results in self._spare.items()}
            try:
                applied = play_again(campaign, played, outside, again, answers, spare)
            except RollsNeeded as needed:
                requests = [_with_ids(request, old_ids) for request in needed.requests]
                self._ask(requests, needed, self._here if played.line else {})
            else:
                self._spare = {old_ids.get(id, id): results for id, results in spare.items()}
                return self._noted(applied, old_ids)

    def _ask(self, requests: list[Request], needed: RollsNeeded, here: Mapping[str, Character]) -> None:
        """Leave to the program any roll that cannot be asked for. If there is none, raise `RollsNeeded`."""
        first = len(self._made)
        owed = {first + place: requests[place] for place in needed.owed}
        absent = [place for place, request in owed.items() if not _can_be_asked(request, here)]
        if any(owed[place].asks == "verdict" for place in absent):
            raise Refusal("Whoever it named is no longer there.") from None
        if not absent:
            every = [*(request for request, _ in self._made), *requests]
            known = [*(answer for _, answer in self._made), *needed.known]
            raise RollsNeeded(every, known, list(owed), first + needed.stage) from None
        self._answers = self._answers | dict.fromkeys(absent, TableResult())

    def _noted(self, applied: Applied, old_ids: Mapping[str, str]) -> Applied:
        """Note a command's new rolls. What they used was typed later, so its record must not claim it."""
        made = [(_with_ids(roll.request, old_ids), roll.answer or TableResult()) for roll in applied.rolls]
        self._made = [*self._made, *made]
        (went,) = applied.replayed
        count = len(went.rolls) - len(applied.rolls)
        old, new = went.rolls[:count], went.rolls[count:]
        self.spent = [*self.spent, *(roll for roll in new if roll.ahead)]
        went = replace(went, rolls=old + [replace(roll, ahead="") for roll in new])
        return replace(applied, replayed=[went])


def _with_ids(request: Request, ids: Mapping[str, str]) -> Request:
    """Return a request with other ids for whoever rolls, and for whomever they roll against."""
    if not ids:
        return request
    return replace(
        request, who=ids.get(request.who, request.who), against=ids.get(request.against, request.against)
    )


def _can_be_asked(request: Request, here: Mapping[str, Character]) -> bool:
    """Return whether a roll's maker and its target are both still here, and the table makes it."""
    is_here = request.who in here and (not request.against or request.against in here)
    return is_here and request.is_asked_of(here[request.who])
