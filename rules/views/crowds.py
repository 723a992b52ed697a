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
        """The names of the members who have the spotlight, with runs of numbers shortened."""
        return ranges(member.name for member in self.members if member.has_spotlight)


class Card(Struct, frozen=True):
    """One card on the players' page, for a person or a group."""

    shows: Person | Group
    is_a_choice: bool = False  # a page shows either a group's card or its members', as it has room


def cards(people: list[Person]) -> list[Card]:
    """Return a card for each, and in a crowd one for each group too, where its first member stands."""
    by_group: dict[object, list[Person]] = {}
    for index, person in enumerate(people):
        name, number = split_number(person.name)
        folds = number and not person.is_player and len(people) > _MOST_UNFOLDED
        by_group.setdefault(fold(name) if folds else index, []).append(person)
    groups: dict[str, list[Person]] = {}  # by the name of each member
    for group in by_group.values():
        if len(group) > 1:
            groups |= {member.name: group for member in group}
    made, could_fit = [], len(people) <= _MOST_THAT_COULD_FIT
    for person in people:
        members = groups.get(person.name)
        if members and person is members[0]:
            made.append(Card(_group(members), is_a_choice=could_fit))
        if not members or could_fit:
            made.append(Card(person, is_a_choice=bool(members)))
    return made


def _group(members: list[Person]) -> Group:
    """Return numbered NPCs as one group, with who is in each state. The dead show only their health."""
    health = [(member.health, member) for member in members if member.health]
    facts = [(fact, member) for member in members if member.status != "dead" for fact in member.facts]
    return Group(split_number(members[0].name)[0], members, _by_state(health), _by_state(facts))


def _by_state(states: list[tuple[Told, Person]]) -> list[tuple[Told, list[str]]]:
    """Return each state once, with the numbers of those in it, as in `1-3, 5`."""
    alike: dict[str, tuple[Told, list[str]]] = {}
    for state, person in states:
        alike.setdefault(repr(state), (state, []))[1].append(f"#{split_number(person.name)[1]}")
    return [(state, [run.lstrip("#") for run in ranges(numbers)]) for state, numbers in alike.values()]


class PageLine(Struct, frozen=True):
    """One line of the log on the players' page."""

    turn: int
    tone: Tone
    message: Message
    is_narration: bool = False


def gathered(log: Iterable[LogLine]) -> Iterator[PageLine]:
    """Yield the players' log as lines for their page, the latest first, with each blast on one line."""
    for _, group in groupby(log, lambda line: line.step):
        lines = list(group)
        hurt = [line for line in lines if line.event.code == HURT.code]
        is_of_one_kind = len({line.event.values["kind"] for line in hurt}) == 1
        has_blows = any("target" in line.event.values for line in lines)  # which are told singly
        is_blast = len(hurt) > 1 and is_of_one_kind and not has_blows
        for line in _with_conditions_gathered(lines):
            if not (is_blast and line.event.code in _OF_A_BLAST):
                yield PageLine(line.turn, line.tone, line.message, line.event.code == SAID.code)
            elif line is hurt[-1]:
                yield _blast_line([line for line in reversed(lines) if line.event.code in _OF_A_BLAST])


def _with_conditions_gathered(lines: list[LogLine]) -> Iterator[LogLine]:
    """Yield the lines, with each run of people who gain the same condition made into one line."""

    def grouping_key(line: LogLine) -> object:
        """Return a key that is the same for all who gain one condition for as long, and unique otherwise."""
        return (line.event.values | {"who": ""}) if line.event.code == GAINED.code else id(line)

    for _, group in groupby(lines, grouping_key):
        first, *others = group
        if others:
            who = Message(
                "{who:names}", who=[line.event.values["who"] for line in reversed((first, *others))]
            )
            first = replace(first, event=replace(first.event, values=first.event.values | {"who": who}))
        yield first


def _blast_line(lines: list[LogLine]) -> PageLine:
    """Return one line that tells whom a blast hurt, and who saved, went down or died."""
    hurt = [line.event.values for line in lines if line.event.code == HURT.code]
    who = [f"{values['who']} ({values['taken']})" for values in hurt if "taken" in values]
    who += ranges(values["who"] for values in hurt if "taken" not in values)
    parts = [line.message for line in lines if line.event.code == EXPLODED.code]
    parts.append(Message("Damage{kind:from}: {who:everyone}.", kind=hurt[0]["kind"], who=who))
    for template, codes in _AFTERMATH.items():
        if names := ranges(line.event.values["who"] for line in lines if line.event.code in codes):
            parts.append(Message(template, who=names))
    return PageLine(
        lines[0].turn, max(line.tone for line in lines), Message("{parts:sentences}", parts=parts)
    )
