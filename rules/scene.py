"""The working copy of the current encounter while one command is applied."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from copy import copy
from functools import partial
from typing import TYPE_CHECKING, Any

from msgspec.structs import replace

from rules import party, terms
from rules.dice.amounts import Amount
from rules.dice.generator import throw
from rules.events import Event, EventKind, Tone
from rules.messages import N_
from rules.state import Action, Campaign, Character, Encounter, Ended, Typed
from rules.text import fold, unused

if TYPE_CHECKING:
    from rules.grammar.verb import Command, Verb
    from rules.rolls import Roll

Archive = Callable[[Ended], Encounter]

THROWN = EventKind("thrown", N_("{dice} comes to {total}."), brief=N_("{dice}: {lowest} to {highest}"))
UNCHANGED = EventKind("unchanged", N_("Nothing to change."), Tone.QUIET)
RESERVED_IDS = frozenset(fold(term.en) for term in (*terms.CROWDS, terms.BREATH))


class Scene:
    """Rules change this freely: it is thrown away if the command is refused."""

    def __init__(self, campaign: Campaign, verbs: Sequence["Verb"] = (), language: str = "en") -> None:
        self.verbs = verbs
        self.language = language  # for names that the rules make up
        self.blind = False  # a preview, in which no die may be thrown
        self.answers: Mapping[int, Typed] = {}
        self.archive: Archive | None = None
        self.cause: Action | None = None  # of the consequence being run
        self.events: list[Event] = []
        self.remarks: list[Event] = []  # told after the events
        self.rolls: list[Roll] = []
        self.verdict: dict[str, Any] = {}
        self.then: Command | None = None
        self.archived: dict[str, Encounter] = {}
        self._throws: dict[str, int] = {}
        self.open(campaign)

    def open(self, campaign: Campaign) -> None:
        self.campaign = campaign
        self.rules = campaign.rules
        self.encounter = campaign.encounter
        self.cast = party.cast_of(campaign, self.encounter)
        self.actions = dict(self.encounter.actions)
        self.places = dict(self.encounter.places)
        self.timers = list(self.encounter.timers)

    def whole_encounter(self) -> Encounter:
        return replace(
            self.encounter,
            characters=dict(self.cast),
            actions=dict(self.actions),
            places=dict(self.places),
            timers=tuple(self.timers),
            gone=self.encounter.gone,
        )

    def snapshot(self) -> Campaign:
        return party.store(replace(self.campaign, rules=self.rules), self.whole_encounter())

    def result(self) -> Campaign:
        campaign = self.snapshot()
        return replace(campaign, position=campaign.position + 1) if self._throws else campaign

    def rehearsal(self) -> "Scene":
        """A copy in which to try a command, without dice."""
        other = copy(self)
        other.open(self.snapshot())
        other.blind, other.events, other.remarks, other.verdict, other.archived = True, [], [], {}, {}
        return other

    def put(self, character: Character, **changes: Any) -> Character:
        changed = self.cast[character.id] = replace(self.cast[character.id], **changes)
        return changed

    def put_action(self, action: Action, **changes: Any) -> Action:
        changed = self.actions[action.id] = replace(self.actions[action.id], **changes)
        return changed

    def change_campaign(self, **changes: Any) -> None:
        self.campaign = replace(self.campaign, **changes)

    def change_encounter(self, **changes: Any) -> None:
        self.encounter = replace(self.encounter, **changes)

    def new_ids(self, names: Iterable[str]) -> list[str]:
        """Ids for characters or places, which share WHO and so may not share an id."""
        taken = {*RESERVED_IDS, *map(fold, (*self.cast, *self.places, *self.encounter.gone))}
        ids = []
        for name in names:
            ids.append(unused(name, taken))
            taken.add(fold(ids[-1]))
        return ids

    def throw(self, who: str, count: int, sides: int) -> list[int]:
        nth = self._throws[who] = self._throws.get(who, 0) + 1
        return throw(f"{self.campaign.seed} {self.campaign.position} {nth} {who}", count, sides)

    def total(self, amount: Amount, *, announce: bool = True, signed: bool = False) -> int:
        """Unless `signed`, dice never come to less than 0. A preview throws none, and tells their range."""
        if not amount.dice:
            return amount.bounds()[0]
        lowest, highest = amount.bounds() if signed else (amount.lowest, amount.highest)
        total = highest if self.blind else max(lowest, amount.roll(partial(self.throw, "")))
        if announce or self.blind:
            self.tell(THROWN, dice=str(amount), total=total, lowest=lowest, highest=highest)
        return total

    def remark(self, *remarks: Event) -> None:
        self.remarks += [each for each in remarks if each not in self.remarks]

    def tell(self, kind: EventKind, /, **values: Any) -> None:
        """Record an event. Characters and actions are stored by name, with whom they give away."""
        about: list[Character] = []
        for key, value in values.items():
            shape = type(value)
            if shape is Character:
                about.append(value)
                values[key] = value.name
            elif shape is Action:
                # Unless the line is about one of them, it stands or falls with all the members.
                about += [] if about else [self.cast[id] for id in value.who if id in self.cast]
                values[key] = value.name
            elif shape is list and value and type(value[0]) is Character:
                about += value
                values[key] = [each.name for each in value]
        ids = tuple([each.id for each in about])
        hidden = tuple([each.id for each in about if each.hidden])
        self.events.append(Event(kind.code, values, ids, hidden, bool(about) and not about[0].player))
