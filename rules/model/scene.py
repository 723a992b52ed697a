"""The working copy of the current encounter."""

from collections.abc import Callable, Container, Iterable, Sequence

from msgspec import Struct

from rules.model import party, projects, terms
from rules.model.records import replace
from rules.model.state import Action, Campaign, Character, Encounter, Place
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
        self.own_turns: OwnTurns | None = None
        self.party_ids: list[str] = []  # for the next to join the party, in a step that is played again
        self.open(campaign)

    def open(self, campaign: Campaign) -> None:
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
        """What puts everything back as it is now."""
        whole = self.campaign, self.rules, self.encounter
        tables = dict(self.cast), dict(self.actions), dict(self.places), dict(self.clocks), list(self.timers)

        def go_back() -> None:
            self.campaign, self.rules, self.encounter = whole
            self.cast, self.actions, self.places, self.clocks, self.timers = tables

        return go_back

    def whole_encounter(self) -> Encounter:
        return replace(
            self.encounter,
            characters=dict(self.cast),
            actions={id: each for id, each in self.actions.items() if not each.daily},
            places=dict(self.places),
            clocks={id: each for id, each in self.clocks.items() if id not in self.campaign.clocks},
            timers=tuple(self.timers),
        )

    def snapshot(self) -> Campaign:
        campaign = projects.store(replace(self.campaign, rules=self.rules), self.actions.values(), self.cast)
        if (kept := {id: self.clocks[id] for id in campaign.clocks if id in self.clocks}) != campaign.clocks:
            campaign = replace(campaign, clocks=kept)
        return party.store(campaign, self.whole_encounter())

    def gather_party(self) -> list[str]:
        """Seat, for a while, those of the party who are not here. Returns their ids."""
        here = {each.party for each in self.cast.values()}
        if not (away := [id for id in self.campaign.party if id not in here]):
            return []
        campaign = self.snapshot()
        seats = {id: Character(id=id, party=it) for id, it in zip(self.new_ids(away), away, strict=True)}
        self._reopen_with(campaign, campaign.encounter.characters | seats)
        return list(seats)

    def send_back(self, gathered: Container[str]) -> None:
        campaign = self.snapshot()
        self._reopen_with(
            campaign, {id: e for id, e in campaign.encounter.characters.items() if id not in gathered}
        )

    def _reopen_with(self, campaign: Campaign, characters: dict[str, Character]) -> None:
        encounter = replace(campaign.encounter, characters=characters)
        self.open(replace(campaign, encounters=campaign.encounters | {encounter.id: encounter}))

    def starting(self) -> list[Character]:
        """Those for whom what happens at the start of a turn is to be played."""
        if self.own_turns:
            return [self.cast[id] for id in self.own_turns.starting]
        return self._all_but(self.encounter.round.begun)

    def ending(self) -> list[Character]:
        """Likewise, for the end of a turn."""
        if self.own_turns:
            return [self.cast[id] for id in self.own_turns.ending]
        return self._all_but(self.encounter.round.acted)

    def _all_but(self, ids: Iterable[str]) -> list[Character]:
        done = set(ids) if self.encounter.round.own_turns else ()
        return (
            [each for id, each in self.cast.items() if id not in done] if done else list(self.cast.values())
        )

    def active_actions(self, *, daily: bool = False) -> list[Action]:
        """Those that roll each turn, or else each day."""
        return [e for e in self.actions.values() if e.running and not e.paused and e.daily == daily]

    def members_of(self, action: Action) -> list[Character]:
        """Those of a project who are elsewhere too."""
        return [*(self.cast[who] for who in action.who), *(self.campaign.party[id] for id in action.away)]

    def inside(self, place: Place) -> list[Character]:
        return [each for each in self.cast.values() if each.place == place.id]

    def is_airless_for(self, character: Character) -> bool:
        return bool(character.place) and self.places[character.place].airless

    def next_timer_number(self) -> int:
        return max((each.number for each in self.timers), default=0) + 1

    def sort_by_initiative(self) -> None:
        def rank(each: Character) -> tuple[bool, int, int]:
            return each.initiative is None, -(each.initiative or 0), each.initiative_group

        self.cast = {each.id: each for each in sorted(self.cast.values(), key=rank)}

    def put(self, character: Character) -> Character:
        self.cast[character.id] = character
        return character

    def put_action(self, action: Action) -> Action:
        self.actions[action.id] = action
        return action

    def new_ids(self, names: Iterable[str]) -> list[str]:
        """Ids for characters, places or clocks, which a stored command must tell apart."""
        taken = {*RESERVED_IDS, *map(fold, (*self.cast, *self.places, *self.clocks, *self.encounter.gone))}
        ids = []
        for name in names:
            ids.append(unused(name, taken))
            taken.add(fold(ids[-1]))
        return ids


def scene_of(campaign: Campaign, encounter: Encounter) -> Scene:
    """With only this encounter's share of the party, or many encounters would each pay for all of it."""
    seated = {each.party: campaign.party[each.party] for each in encounter.characters.values() if each.party}
    seated |= {id: campaign.party[id] for each in campaign.projects.values() for id in each.who}
    return Scene(replace(campaign, party=seated, encounters={encounter.id: encounter}, current=encounter.id))
