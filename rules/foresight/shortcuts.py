"""The turns of a forecast, less what could change nothing. A test holds them to the long way round.

Most fighters bear nothing that moves with the turns. And what follows from a blow or a turn concerns only
those in it and those who are linked, as by a spell that one keeps on another. So the rest need not be looked
at, unless the scene has something that may concern anyone, such as a timer.
"""

from collections.abc import Callable, Collection, Mapping

from rules.engine.step import Step
from rules.mechanics import RULEBOOK
from rules.mechanics.fights.attacking import is_in_fight
from rules.mechanics.order.rounds import count_as_played, end_turns, start_turns
from rules.model.records import replace
from rules.model.state import Character, Round


class Turns:
    """Plays a forecast's turns the long way round, through every rule for everyone."""

    follows_precedents = False

    def __init__(self, step: Step) -> None:
        self.step = step
        self.sides: dict[bool, list[str]] = {}  # those in the fight, by whether they are with the players
        self.look_round()

    def look_round(self) -> None:
        """Work out anew who is still in the fight."""
        self.sides = {True: [], False: []}
        for id, character in self.step.cast.items():
            if is_in_fight(character):
                self.sides[character.is_on_players_side].append(id)

    def finish(self) -> None:
        """Let the rules settle what has just happened."""
        RULEBOOK.finish(self.step)
        self.look_round()

    def after_blows(self, ids: Collection[str]) -> None:
        """Settle what follows from blows among these characters."""
        self.finish()

    def start(self, ids: list[str]) -> None:
        """Start the turns of these characters."""
        start_turns(self.step, ids)
        self.look_round()

    def end(self, ids: list[str]) -> None:
        """End the turns of those of these characters who are still in the scene."""
        end_turns(self.step, [id for id in ids if id in self.step.cast])
        self.look_round()

    def end_the_round(self) -> None:
        """Play what happens between rounds, and settle it."""
        RULEBOOK.play_turn(self.step)
        self.finish()


def _linked_in(cast: Mapping[str, Character]) -> set[str]:
    """Return the ids of those whose breath or statuses depend on someone, and of those they depend on."""
    ids, members = set[str](), set[str]()
    for id, character in cast.items():
        if character.breath:
            ids.update((id, *character.breath.by))
        for status in character.statuses:
            if status.by:
                ids.update((id, status.by.who))
                members.add(status.by.party)
            if status.lasts.until:
                ids.update((id, status.lasts.until.whose))
    return {
        id for id, character in cast.items() if id in ids or (character.party and character.party in members)
    }


class QuickTurns(Turns):
    """Plays a forecast's turns, skipping the characters for whom nothing can change."""

    follows_precedents = True

    def __init__(self, step: Step) -> None:
        self._has_ties = False  # something in the scene may concern anyone
        self._linked: set[str] = set()
        self._restless: set[str] = set()  # those for whom a turn may change something
        self._begun: list[str] = []  # with nothing to play, and not yet counted
        self._acted: list[str] = []
        self._refills = any(track.back == "turn" for track in step.pack.tracks.values())
        # What a circumstance adds once a turn comes back with the turns, so none of them can be skipped.
        self._adds = any(rule.usually and rule.adds is not None for rule in step.pack.circumstances.values())
        super().__init__(step)

    def look_round(self) -> None:
        """Work out anew who is in the fight, who is plain, and who is linked."""
        super().look_round()
        step = self.step
        self._has_ties = bool(step.all_timers() or step.actions or step.places or self._adds)
        # Whoever was linked stays so, or the rules would read the link from the party's saved sheets.
        self._linked = _linked_in(step.cast) | (self._linked & step.cast.keys())
        self._restless = {id for id, character in step.cast.items() if not self._is_plain(character)}

    def _is_plain(self, character: Character) -> bool:
        """Whether a character bears nothing that moves with the turns, and is linked or tied to nothing."""
        refills = character.regen or character.tracks or character.abilities or self._refills
        is_bound = self._has_ties or character.id in self._linked
        return not (is_bound or character.statuses or (refills and not character.dead))

    def _among(self, ids: Collection[str], play: Callable[[], None]) -> None:
        """Call `play` as if only these characters and the linked were there, and keep what it does."""
        step, everyone = self.step, self.step.cast
        step.cast = {id: everyone[id] for id in (*ids, *sorted(self._linked))}
        play()
        played, step.cast = step.cast, everyone
        for id, character in played.items():
            targets = () if character.dead else everyone[id].targets
            everyone[id] = character if character.targets == targets else replace(character, targets=targets)
            if self._is_plain(character):
                self._restless.discard(id)
            else:
                self._restless.add(id)
        self._note_who_stands(played)

    def _note_who_stands(self, ids: Collection[str]) -> None:
        """Update the sides and the targets for any of these who have left the fight or rejoined it."""
        step = self.step
        for id in ids:
            side = self.sides[step.cast[id].is_on_players_side]
            if is_in_fight(step.cast[id]) == (id in side):
                continue
            if id not in side:
                self.look_round()
                return
            side.remove(id)
            for attacker in step.cast.values():
                if id in attacker.targets:
                    others = [target for target in attacker.targets if target != id]
                    step.put(replace(attacker, targets=tuple(others)))

    def after_blows(self, ids: Collection[str]) -> None:
        """Settle what follows from blows: for everyone if the scene has ties, or else for these at most."""
        if self._has_ties:
            self.finish()
            return
        unsettled = []
        for id in ids:
            character = self.step.cast[id]
            if character.statuses or id in self._restless:
                unsettled.append(id)
            elif character.dead:  # and with nothing on them that could end
                self.step.put(RULEBOOK.on_death(character))
                self._note_who_stands([id])
            elif not character.hp:
                unsettled.append(id)
        if unsettled:
            self._among(unsettled, lambda: RULEBOOK.finish(self.step))

    def start(self, ids: list[str]) -> None:
        """Play the start of these characters' turns, or only note it if nothing can happen in it."""
        if self._restless.isdisjoint(ids):
            self._begun += ids
        else:
            self._play(ids, start_turns)

    def end(self, ids: list[str]) -> None:
        """Play the end of these characters' turns, or only note it if nothing can happen in it."""
        if self._restless.isdisjoint(ids):
            self._acted += ids
        else:
            self._count_the_plain()
            self._play([id for id in ids if id in self.step.cast], end_turns)

    def _play(self, ids: list[str], edge: Callable[[Step, list[str]], None]) -> None:
        """Play the start or end of some turns, among those characters alone unless the scene has ties."""
        if self._has_ties:
            edge(self.step, ids)
            self.look_round()
        else:
            self._among(ids, lambda: edge(self.step, ids))

    def _count_the_plain(self) -> None:
        """Record as played the turns that were skipped because nothing could happen in them."""
        if self._begun or self._acted:
            count_as_played(self.step, self._begun, self._acted)
            self._begun, self._acted = [], []

    def end_the_round(self) -> None:
        """Move straight to the next round if nothing can change for anyone, or else play its end in full."""
        step = self.step
        if not self._restless:
            self._begun, self._acted = [], []
            step.encounter = replace(step.encounter, turn=step.encounter.turn + 1, round=Round())
        else:
            self._count_the_plain()
            super().end_the_round()
