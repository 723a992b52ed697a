"""A step that may be fixed: the campaign as it then stood, the step's dice, and the steps since."""

from collections.abc import Iterable, Iterator
from typing import Literal

import msgspec
from msgspec import Raw, Struct

from campaigns import bestiary
from campaigns.changes import Patching, difference, patched
from campaigns.history import NOT_PLAYED, Entry
from rules.engine.played import Played, Recalled
from rules.engine.step import Outside
from rules.language.results import read_result, spell_result
from rules.model import limits
from rules.model.messages import Message, Refusal
from rules.model.records import replace
from rules.model.results import TableResult
from rules.model.state import Campaign
from rules.model.text import fold
from rules.model.work import Work
from rules.packs.shelf import pack_of
from rules.play import play_again
from rules.views.commands import CROSS_OFF

_STEPS_AT_ONCE = 20


def as_discards(commands: list[Played]) -> Played:
    """Return all that is left of a step that is no longer played: the results typed ahead that it took."""
    return Played("", rolls=[roll for played in commands for roll in played.rolls if roll.ahead])


def as_it_was(outside: Outside, after: Campaign) -> Outside:
    """Return the outside world for a replay. A pack's file still holds what the step took from it."""
    return replace(outside, find_pack=lambda name: (after.system, after.pack))


class StepDie(Struct, frozen=True):
    """A roll or a rolled amount, and which of the step's commands made it."""

    command: int
    recalled: Recalled

    @property
    def rank(self) -> int:
        """Its place in the order: rolls, then amounts, and last what the GM only judged or counted."""
        if not (roll := self.recalled.roll):
            return 1
        return 2 if roll.request.asks in ("verdict", "number") else 0

    def result(self, language: str) -> str:
        """Return what it came to, as that would be typed."""
        if not (roll := self.recalled.roll):
            return str(self.recalled.total)
        return spell_result(roll.answer, language) if roll.answer else str(roll.result)

    def about(self) -> list[Message]:
        """Return what tells it from the step's other dice: who rolled what, or else the amount's dice."""
        if not (roll := self.recalled.roll):
            return [Message("{text}", text=str(self.recalled.amount))]
        trait = [Message("{kind:term}", kind=roll.request.trait)] if roll.request.trait else []
        return [Message("{text}", text=roll.name), *trait]


class PastStep(Struct, frozen=True):
    """A step of the history, with all that is needed to correct it."""

    entry: Entry
    before: Campaign
    later: list[Entry]  # in the order of play

    @property
    def ticks(self) -> list[Played]:
        """The commands by which the step also ticked an offer of the notes."""
        added = self.entry.commands[1:]
        return [played for played in added if played.line.partition(" ")[0] == CROSS_OFF.term.en]

    def dice(self, outside: Outside) -> list[StepDie]:
        """Return the step's rolls and rolled amounts, in the order in which `roll=` numbers them."""
        commands = self.entry.commands
        if not any(played.rolls or played.amounts for played in commands):
            return []
        campaign, after, dice = self.before, patched(self.before, [self.entry.difference], forward=True), []
        borrowed = {fold(template.name): template for template in after.templates.values()}
        for number, played in enumerate(commands):
            lent = bestiary.lend_for(campaign, played.line, borrowed)
            applied = play_again(lent, played, as_it_was(outside, after))
            campaign = applied.campaign
            dice += [StepDie(number, recalled) for recalled in applied.recalled]
        return sorted(dice, key=lambda die: die.rank)

    def with_roll(self, number: int, text: str, outside: Outside) -> list[Played]:
        """Return the step's commands, with one of its dice given the result that the GM has typed."""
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

    def with_its_dice(self, played: Played, outside: Outside) -> Played:
        """Return another command with this step's dice. What was made of them afterwards is left behind.

        A total that the GM has corrected holds only if the command has the same amount.
        """
        old = self.entry.commands
        rolls = [replace(roll, extra=0, passes=False) for command in old for roll in command.rolls]
        still_rolled = set()
        if any(amount.answer for command in old for amount in command.amounts):
            words = played.line.replace("=", " ").split()
            same = (
                die for die in self.dice(outside) if die.recalled.amount and str(die.recalled.amount) in words
            )
            still_rolled = {(die.command, die.recalled.at) for die in same}
        amounts = [
            amount
            for number, command in enumerate(old)
            for place, amount in enumerate(command.amounts)
            if not amount.answer or (number, place) in still_rolled
        ]
        return replace(played, rolls=rolls, amounts=amounts)


def within_reach(story: Iterable[Entry]) -> Iterator[tuple[int, Entry]]:
    """Yield each entry with how many steps back it is. That is 0 if it is no step, or is past fixing."""
    back, is_past = 0, False
    for entry in story:
        back += not entry.is_aside
        is_past = is_past or back > limits.FIXED_STEPS or entry.played == NOT_PLAYED
        yield 0 if is_past or entry.is_aside else back, entry


def left_by(fix: Entry, now: Campaign, story: Iterable[Entry]) -> Entry:
    """Return the last step of the story that a fix has just left, standing in the fix's place for undo.

    It takes in the results typed ahead that the fix used up after it. With no such step, return the fix.
    """
    patching, used_up = Patching(now, forward=False), list[Played]()
    for entry in story:
        patching.apply(entry.difference)
        if entry.is_aside:
            used_up[:0] = [played for played in entry.commands if played.rolls]
        elif entry.played == NOT_PLAYED:
            break
        else:
            return replace(
                fix,
                parent=entry.parent,
                events=entry.events,
                change=Raw(msgspec.json.encode(difference(patching.result(), now))),
                played=Raw(msgspec.json.encode([*entry.commands, *used_up])),
            )
    return fix


def find(now: Campaign, story: Iterable[Entry], steps: int) -> Work[PastStep]:
    """Find the step that is so many back in the history. Refuse one that is out of reach."""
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
