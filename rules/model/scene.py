"""The working copy of the current encounter."""

from collections.abc import Callable, Container, Iterable, Mapping, Sequence

from msgspec import Struct

from rules.model import party, projects, terms
from rules.model.records import replace
from rules.model.state import Action, Campaign, Character, Encounter, Place, Timer
from rules.model.text import fold, unused

RESERVED_IDS = frozenset(fold(term.en) for term in (*terms.CROWDS, terms.BREATH))


class OwnTurns(Struct, frozen=True):
    """Those whose own turns are being played, apart from everyone else's."""

    starting: Sequence[str] = ()
    ending: Sequence[str] = ()


class Scene:
    """The encounter with the party's sheets filled in, and its tables open to change."""

    def __init__(self, campaign: Campaign) -> None:
        self.cause: Action | None = None  # the action that `winner`, `losers` and `them` refer to
        self.them: Sequence[str] | None = None  # whom a command inside another is for
        self.user = ""  # of the ability or the weapon whose command is running
        self.is_timer_running = False
        self.switches: Mapping[str, bool] = {}  # what the running command says of circumstances
        self.switchable: dict[str, bool] = {}  # each that could have applied, and whether it did
        self.own_turns: OwnTurns | None = None
        self.party_ids: list[str] = []  # for the next to join the party, in a step that is played again
        self.open(campaign)

    def open(self, campaign: Campaign) -> None:
        """Start afresh from a campaign: fill the scene's tables from its current encounter."""
        self.campaign = campaign
        self.rules = campaign.rules
        self.encounter = campaign.encounter
        self.cast = party.cast_of(campaign, self.encounter)
        self.actions = dict(self.encounter.actions)
        for project in campaign.projects.values():
            self.put_action(projects.in_scene(project, self.cast))
        self.places = dict(self.encounter.places)
        self.clocks = campaign.clocks | self.encounter.clocks
        self.timers = list(self.encounter.timers)

    def checkpoint(self) -> Callable[[], None]:
        """Return a function that puts the scene back as it is now."""
        whole = self.campaign, self.rules, self.encounter
        tables = dict(self.cast), dict(self.actions), dict(self.places), dict(self.clocks), list(self.timers)

        def go_back() -> None:
            self.campaign, self.rules, self.encounter = whole
            self.cast, self.actions, self.places, self.clocks, self.timers = tables

        return go_back

    def whole_encounter(self) -> Encounter:
        """Return the encounter as it now stands, with whole sheets and without projects or kept clocks."""
        return replace(
            self.encounter,
            characters=dict(self.cast),
            actions={id: action for id, action in self.actions.items() if not action.daily},
            places=dict(self.places),
            clocks={id: clock for id, clock in self.clocks.items() if id not in self.campaign.clocks},
            timers=tuple(self.timers),
        )

    def snapshot(self) -> Campaign:
        """Return the campaign with all that has been changed in this scene."""
        campaign = projects.store(replace(self.campaign, rules=self.rules), self.actions.values(), self.cast)
        if (kept := {id: self.clocks[id] for id in campaign.clocks if id in self.clocks}) != campaign.clocks:
            campaign = replace(campaign, clocks=kept)
        return party.store(campaign, self.whole_encounter())

    def gather_party(self) -> list[str]:
        """Seat, for a while, those of the party who are not here. Returns their ids."""
        here = {character.party for character in self.cast.values()}
        if not (away := [id for id in self.campaign.party if id not in here]):
            return []
        campaign = self.snapshot()
        seats = {
            id: Character(id=id, party=member) for id, member in zip(self.new_ids(away), away, strict=True)
        }
        self._reopen_with(campaign, campaign.encounter.characters | seats)
        return list(seats)

    def send_back(self, gathered: Container[str]) -> None:
        """Take out of the scene those whom `gather_party` seated, keeping the changes to their sheets."""
        campaign = self.snapshot()
        self._reopen_with(
            campaign,
            {id: character for id, character in campaign.encounter.characters.items() if id not in gathered},
        )

    def _reopen_with(self, campaign: Campaign, characters: dict[str, Character]) -> None:
        """Open the campaign again, with these characters in its current encounter."""
        encounter = replace(campaign.encounter, characters=characters)
        self.open(replace(campaign, encounters=campaign.encounters | {encounter.id: encounter}))

    def starting(self) -> list[Character]:
        """Return those for whom what happens at the start of a turn is to be played."""
        if self.own_turns:
            return [self.cast[id] for id in self.own_turns.starting]
        return self._all_but(self.encounter.round.begun)

    def ending(self) -> list[Character]:
        """Return those for whom what happens at the end of a turn is to be played."""
        if self.own_turns:
            return [self.cast[id] for id in self.own_turns.ending]
        return self._all_but(self.encounter.round.acted)

    def _all_but(self, ids: Iterable[str]) -> list[Character]:
        """Return the cast, leaving out these ids if each plays their own turn in this round."""
        done = set(ids) if self.encounter.round.own_turns else ()
        return (
            [character for id, character in self.cast.items() if id not in done]
            if done
            else list(self.cast.values())
        )

    def active_actions(self, *, daily: bool = False) -> list[Action]:
        """Return the running, unpaused actions that roll each turn, or with `daily` each day."""
        return [
            action
            for action in self.actions.values()
            if action.running and not action.paused and action.daily == daily
        ]

    def members_of(self, action: Action) -> list[Character]:
        """Return the members of an action, with those of a project who are elsewhere."""
        return [*(self.cast[who] for who in action.who), *(self.campaign.party[id] for id in action.away)]

    def inside(self, place: Place) -> list[Character]:
        """Return the characters who are in a place."""
        return [character for character in self.cast.values() if character.place == place.id]

    def is_airless_for(self, character: Character) -> bool:
        """Return whether a character is in a place that has no air."""
        return bool(character.place) and self.places[character.place].airless

    def all_timers(self) -> list[Timer]:
        """Return the scene's timers and the campaign's, the oldest first."""
        if not self.campaign.timers:
            return list(self.timers)
        return sorted((*self.timers, *self.campaign.timers), key=lambda timer: timer.number)

    def timers_of_every_scene(self) -> list[Timer]:
        """Return the timers that this encounter and the others hold, without the campaign's."""
        others = (other for other in self.campaign.encounters.values() if other.id != self.encounter.id)
        return [*self.timers, *(timer for other in others for timer in other.timers)]

    def next_timer_number(self, *, in_every_scene: bool = False) -> int:
        """Return the number after the highest that a timer has here, or in every scene."""
        own = self.timers_of_every_scene() if in_every_scene else self.timers
        return max((timer.number for timer in (*own, *self.campaign.timers)), default=0) + 1

    def put_timer(self, timer: Timer) -> None:
        """Store a timer in place of the one with its number, in the scene or the campaign."""
        self._swap_timer(timer, [timer])

    def drop_timer(self, timer: Timer) -> None:
        """Take a timer out of the scene or the campaign."""
        self._swap_timer(timer, [])

    def _swap_timer(self, timer: Timer, instead: list[Timer]) -> None:
        """Put these timers where the one with a timer's number is."""
        timers = list(self.campaign.timers) if timer.scene else self.timers
        place = [other.number for other in timers].index(timer.number)
        timers[place : place + 1] = instead
        if timer.scene:
            self.campaign = replace(self.campaign, timers=tuple(timers))

    def sort_by_initiative(self) -> None:
        """Put the cast in order of initiative, the highest first and those with none last."""

        def rank(character: Character) -> tuple[bool, int, int]:
            return character.initiative is None, -(character.initiative or 0), character.initiative_group

        self.cast = {character.id: character for character in sorted(self.cast.values(), key=rank)}

    def put(self, character: Character) -> Character:
        """Store a character in the cast, in place of any with that id, and return them."""
        self.cast[character.id] = character
        return character

    def put_action(self, action: Action) -> Action:
        """Store an action in the scene, in place of any with that id, and return it."""
        self.actions[action.id] = action
        return action

    def new_ids(self, names: Iterable[str]) -> list[str]:
        """Return an unused id for each name.

        Characters, places and clocks share no id, as a stored command must tell them apart.
        """
        taken = {*RESERVED_IDS, *map(fold, (*self.cast, *self.places, *self.clocks, *self.encounter.gone))}
        ids = []
        for name in names:
            ids.append(unused(name, taken))
            taken.add(fold(ids[-1]))
        return ids


def scene_of(campaign: Campaign, encounter: Encounter) -> Scene:
    """Return a scene that holds only one encounter, with those of the party who are in it or in a project.

    Otherwise many encounters would each pay for the whole party.
    """
    seated = {
        character.party: campaign.party[character.party]
        for character in encounter.characters.values()
        if character.party
    }
    seated |= {id: campaign.party[id] for project in campaign.projects.values() for id in project.who}
    return Scene(replace(campaign, party=seated, encounters={encounter.id: encounter}, current=encounter.id))
