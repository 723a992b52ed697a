"""Many alike, told once: a numbered group on one card, and all that one blast did on one line."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import TypeVar

from msgspec import Struct

from rules.mechanics.core.damage.wounds import CUSHIONED, DIED, DOWN, HURT, OVERKILLED
from rules.mechanics.core.saving import HALVED, NOT_HALVED
from rules.mechanics.core.statuses.lifecycle import GAINED
from rules.mechanics.explosions import EXPLODED
from rules.mechanics.notes import SAID
from rules.model.events import Tone
from rules.model.messages import N_, Message, Wording
from rules.model.records import replace
from rules.model.text import fold, ranges, split_number
from rules.views.log import LogLine
from rules.views.players import Person

Told = TypeVar("Told", bound=Wording)

_MOST_UNFOLDED = 10  # cards
_MOST_THAT_COULD_FIT = 48  # on a TV
_AFTERMATH = {
    N_("Saved: {who:everyone}."): (HALVED.code,),
    N_("Down: {who:everyone}."): (DOWN.code,),
    N_("Dead: {who:everyone}."): (DIED.code, OVERKILLED.code),
}
_OF_A_BLAST = {HURT.code, NOT_HALVED.code, CUSHIONED.code, EXPLODED.code, *sum(_AFTERMATH.values(), ())}


class Group(Struct, frozen=True):
    """Numbered NPCs. Each state comes with the numbers of those who are in it."""

    name: str
    members: list[Person]
    health: list[tuple[Message, list[str]]]
    facts: list[tuple[Wording, list[str]]]

    @property
    def acting(self) -> list[str]:
        return ranges(each.name for each in self.members if each.has_spotlight)


class Card(Struct, frozen=True):
    shows: Person | Group
    is_a_choice: bool = False  # a page shows either a group's card or its members', as it has room


def cards(people: list[Person]) -> list[Card]:
    """Return a card for each, and in a crowd one for each group too, where its first member stands."""
    by_group: dict[object, list[Person]] = {}
    for at, each in enumerate(people):
        name, number = split_number(each.name)
        folds = number and not each.is_player and len(people) > _MOST_UNFOLDED
        by_group.setdefault(fold(name) if folds else at, []).append(each)
    groups = {member.name: members for members in by_group.values() if len(members) > 1 for member in members}
    made, could_fit = [], len(people) <= _MOST_THAT_COULD_FIT
    for each in people:
        members = groups.get(each.name)
        if members and each is members[0]:
            made.append(Card(_group(members), is_a_choice=could_fit))
        if not members or could_fit:
            made.append(Card(each, is_a_choice=bool(members)))
    return made


def _group(members: list[Person]) -> Group:
    health = [(each.health, each) for each in members if each.health]
    facts = [(fact, each) for each in members if each.status != "dead" for fact in each.facts]
    return Group(split_number(members[0].name)[0], members, _by_state(health), _by_state(facts))


def _by_state(states: list[tuple[Told, Person]]) -> list[tuple[Told, list[str]]]:
    """Return each state once, with the numbers of those in it, as in `1-3, 5`."""
    alike: dict[str, tuple[Told, list[str]]] = {}
    for state, person in states:
        alike.setdefault(repr(state), (state, []))[1].append(f"#{split_number(person.name)[1]}")
    return [(state, [run.lstrip("#") for run in ranges(numbers)]) for state, numbers in alike.values()]


class PageLine(Struct, frozen=True):
    turn: int
    tone: Tone
    message: Message
    is_narration: bool = False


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
                yield PageLine(line.turn, line.tone, line.message, line.event.code == SAID.code)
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
