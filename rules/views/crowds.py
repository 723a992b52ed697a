"""Many alike, told once: a numbered group on one card, and all that one blast did on one line."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import TypeVar

from msgspec import Struct

from rules.mechanics.core.damage.wounds import CUSHIONED, DIED, DOWN, HURT, OVERKILLED
from rules.mechanics.core.saving import HALVED, NOT_HALVED
from rules.mechanics.core.statuses.lifecycle import GAINED
from rules.mechanics.explosions import EXPLODED
from rules.model.events import Tone
from rules.model.messages import N_, Message, Wording
from rules.model.records import replace
from rules.model.text import fold, ranges, split_number
from rules.views.log import LogLine
from rules.views.players import Person

Told = TypeVar("Told", bound=Wording)

_MOST_UNFOLDED = 10  # cards
_AFTERMATH = {
    N_("Saved: {who:everyone}."): (HALVED.code,),
    N_("Down: {who:everyone}."): (DOWN.code,),
    N_("Dead: {who:everyone}."): (DIED.code, OVERKILLED.code),
}
_OF_A_BLAST = {HURT.code, NOT_HALVED.code, CUSHIONED.code, EXPLODED.code, *sum(_AFTERMATH.values(), ())}


class Group(Struct, frozen=True):
    """Numbered NPCs. Each state comes with how many are in it."""

    name: str
    members: list[Person]
    health: list[tuple[Message, int]]
    facts: list[tuple[Wording, int]]

    @property
    def acting(self) -> list[str]:
        return ranges(each.name for each in self.members if each.has_spotlight)


def cards(people: list[Person]) -> list[Person | Group]:
    """A group stands where its first member does."""
    if len(people) <= _MOST_UNFOLDED:
        return list(people)
    groups: dict[object, list[Person]] = {}
    for at, each in enumerate(people):
        name, number = split_number(each.name)
        groups.setdefault(fold(name) if number and not each.is_player else at, []).append(each)
    return [_group(members) if len(members) > 1 else members[0] for members in groups.values()]


def _group(members: list[Person]) -> Group:
    health = [each.health for each in members if each.health]
    facts = [fact for each in members if each.status != "dead" for fact in each.facts]
    return Group(split_number(members[0].name)[0], members, _counted(health), _counted(facts))


def _counted(told: list[Told]) -> list[tuple[Told, int]]:
    by_text = {repr(each): each for each in told}
    return [(by_text[text], count) for text, count in Counter(map(repr, told)).items()]


class PageLine(Struct, frozen=True):
    turn: int
    tone: Tone
    message: Message


def gathered(log: Iterable[LogLine]) -> Iterator[PageLine]:
    """From the players' log, and like it the latest first."""
    for _, group in groupby(log, lambda line: line.step):
        lines = list(group)
        hurt = [each for each in lines if each.event.code == HURT.code]
        is_blast = len(hurt) > 1 and len({each.event.values["kind"] for each in hurt}) == 1
        is_blast = is_blast and not any(
            "target" in each.event.values for each in lines
        )  # blows are told singly
        for line in _with_conditions_gathered(lines):
            if not (is_blast and line.event.code in _OF_A_BLAST):
                yield PageLine(line.turn, line.tone, line.message)
            elif line is hurt[-1]:
                yield _blast([each for each in reversed(lines) if each.event.code in _OF_A_BLAST])


def _with_conditions_gathered(lines: list[LogLine]) -> Iterator[LogLine]:
    def gained(line: LogLine) -> object:
        """The same for all who gain one condition for as long."""
        return line.event.values | {"who": ""} if line.event.code == GAINED.code else id(line)

    for _, group in groupby(lines, gained):
        first, *others = group
        if others:
            who = Message(
                "{who:names}", who=[each.event.values["who"] for each in reversed((first, *others))]
            )
            first = replace(first, event=replace(first.event, values=first.event.values | {"who": who}))
        yield first


def _blast(lines: list[LogLine]) -> PageLine:
    hurt = [each.event.values for each in lines if each.event.code == HURT.code]
    who = [f"{each['who']} ({each['taken']})" for each in hurt if "taken" in each]
    who += ranges(each["who"] for each in hurt if "taken" not in each)
    parts = [each.message for each in lines if each.event.code == EXPLODED.code]
    parts.append(Message("Damage{kind:from}: {who:everyone}.", kind=hurt[0]["kind"], who=who))
    for template, codes in _AFTERMATH.items():
        if names := ranges(each.event.values["who"] for each in lines if each.event.code in codes):
            parts.append(Message(template, who=names))
    return PageLine(
        lines[0].turn, max(each.tone for each in lines), Message("{parts:sentences}", parts=parts)
    )
