"""A step that may be fixed: the campaign as it then stood, the step's dice, and the steps since."""

from collections.abc import Iterable, Iterator
from typing import Literal

from msgspec import Struct

from campaigns import bestiary
from campaigns.changes import Patching
from campaigns.history import NOT_PLAYED, Entry
from rules.engine.played import Played, Recalled
from rules.engine.step import Outside
from rules.language.results import read_result
from rules.model import limits
from rules.model.messages import Refusal
from rules.model.records import replace
from rules.model.results import TableResult
from rules.model.state import Campaign
from rules.model.work import Work
from rules.packs.shelf import pack_of
from rules.play import play_again

_STEPS_AT_ONCE = 20


def as_discards(commands: list[Played]) -> Played:
    """All that is left of a step that is no longer played: what it took of the results typed ahead."""
    return Played("", rolls=[each for it in commands for each in it.rolls if each.ahead])


class Die(Struct, frozen=True):
    """A roll or a rolled amount, and which of the step's commands made it."""

    command: int
    recalled: Recalled

    @property
    def rank(self) -> int:
        """Rolls come before amounts, and what the GM only judged or counted comes last."""
        roll = self.recalled.roll
        return 1 if not roll else 2 if roll.request.asks in ("verdict", "number") else 0


class PastStep(Struct, frozen=True):
    entry: Entry
    before: Campaign
    later: list[Entry]  # in the order of play

    def dice(self, outside: Outside) -> list[Die]:
        """In the order in which `roll=` numbers them."""
        campaign, dice = self.before, list[Die]()
        for at, played in enumerate(self.entry.commands if self._has_dice else []):
            applied = play_again(bestiary.lend_for(campaign, played.line), played, outside)
            campaign = applied.campaign
            dice += [Die(at, each) for each in applied.recalled]
        return sorted(dice, key=lambda each: each.rank)

    @property
    def _has_dice(self) -> bool:
        return any(each.rolls or each.amounts for each in self.entry.commands)

    def with_roll(self, number: int, text: str, outside: Outside) -> list[Played]:
        if not (dice := self.dice(outside)):
            raise Refusal("Nothing was rolled in that step. Give a command to put in its place.")
        if number > len(dice):
            raise Refusal("That step has no roll past number {last}.", last=len(dice))
        die, commands = dice[number - 1], self.entry.commands
        played, typed = commands[die.command], read_result(text, pack_of(self.before))
        amount, at = die.recalled.amount, die.recalled.at
        if amount and typed != TableResult(typed.result):
            raise Refusal("{dice} needs a plain number.", dice=str(amount))
        if amount and typed.result is not None and typed.result < amount.bounds()[0]:
            raise Refusal(
                "{dice} cannot come to less than {least}.", dice=str(amount), least=amount.bounds()[0]
            )
        records = played.amounts if amount else played.rolls
        answer = None if typed == TableResult() else typed  # `auto` has it thrown afresh
        ahead: Literal["", "replaced"] = "replaced" if records[at].ahead else ""
        records[at] = replace(records[at], answer=answer, ahead=ahead, faces=(), sides=0)
        return commands

    def with_its_dice(self, played: Played) -> Played:
        """For another command in its place. What was made of them afterwards goes with the old one."""
        old = self.entry.commands
        rolls = [replace(each, extra=0, passes=False) for it in old for each in it.rolls]
        return replace(
            played, rolls=rolls, amounts=[each for it in old for each in it.amounts if not each.answer]
        )


def within_reach(story: Iterable[Entry]) -> Iterator[tuple[int, Entry]]:
    """Each entry with how far back it is. One that is no step has 0, and so has all that is past fixing."""
    back, is_past = 0, False
    for entry in story:
        back += not entry.is_aside
        is_past = is_past or back > limits.FIXED_STEPS or entry.played == NOT_PLAYED
        yield 0 if is_past or entry.is_aside else back, entry


def find(now: Campaign, story: Iterable[Entry], steps: int) -> Work[PastStep]:
    if steps > limits.FIXED_STEPS:
        raise Refusal("A fix reaches back {count:steps} at most.", count=limits.FIXED_STEPS)
    patching, later, reach = Patching(now, forward=False), list[Entry](), 0
    for back, entry in within_reach(story):
        if not (back or entry.is_aside):
            break
        patching.apply(entry.difference)
        if back == steps:
            yield
            return PastStep(entry, patching.result(), later[::-1])
        later.append(entry)
        reach = back or reach
        if len(later) % _STEPS_AT_ONCE == 0:
            yield
    raise Refusal(
        "A fix reaches back only {count:steps} here. It cannot pass an import, an edit by hand, "
        "or play under an earlier Turnkeeper.",
        count=reach,
    )
