"""The turns of a forecast, less what could change nothing. A test holds them to the long way round.

Most fighters bear nothing that moves with the turns. And unless something links one to another, what follows
from a blow or a turn concerns only those in it, so the rest need not be looked at.
"""

from collections.abc import Callable, Collection

from rules.engine.step import Step
from rules.mechanics import RULEBOOK
from rules.mechanics.fights.attacking import is_in_fight
from rules.mechanics.order.rounds import count_as_played, end_turns, start_turns
from rules.model.records import replace
from rules.model.state import Character, Round


class Turns:
    """The long way round."""

    def __init__(self, step: Step) -> None:
        self.step = step
        self.sides: dict[bool, list[str]] = {}  # those in the fight, by whether they are with the players
        self.look_round()

    def look_round(self) -> None:
        self.sides = {True: [], False: []}
        for id, each in self.step.cast.items():
            if is_in_fight(each):
                self.sides[each.is_on_players_side].append(id)

    def finish(self) -> None:
        RULEBOOK.finish(self.step)
        self.look_round()

    def after_blows(self, ids: Collection[str]) -> None:
        self.finish()

    def start(self, ids: list[str]) -> None:
        start_turns(self.step, ids)
        self.look_round()

    def end(self, ids: list[str]) -> None:
        end_turns(self.step, ids)
        self.look_round()

    def end_the_round(self) -> None:
        RULEBOOK.play_turn(self.step)
        self.finish()


def _is_linked(character: Character) -> bool:
    return bool(character.breath) or any(each.by or each.lasts.until for each in character.statuses)


class QuickTurns(Turns):
    def __init__(self, step: Step) -> None:
        self._has_links = False
        self._begun: list[str] = []  # with nothing to play, and not yet counted
        self._acted: list[str] = []
        self._refills = any(each.back == "turn" for each in step.pack.tracks.values())
        super().__init__(step)

    def look_round(self) -> None:
        super().look_round()
        step = self.step
        bearers = (each for each in step.cast.values() if each.statuses or each.breath)
        self._has_links = bool(step.timers or step.actions or step.places) or any(map(_is_linked, bearers))

    def _are_plain(self, ids: Collection[str]) -> bool:
        for id in ids:
            each = self.step.cast[id]
            if each.statuses or (
                not each.dead and (each.regen or each.tracks or each.abilities or self._refills)
            ):
                return False
        return not self._has_links

    def _among(self, ids: Collection[str], play: Callable[[], None]) -> None:
        """As if nobody else were there."""
        step, everyone = self.step, self.step.cast
        step.cast = {id: everyone[id] for id in ids}
        play()
        played, step.cast = step.cast, everyone
        for id, each in played.items():
            step.put(replace(each, targets=() if each.dead else everyone[id].targets))

    def _note_who_stands(self, ids: Collection[str]) -> None:
        step = self.step
        for id in ids:
            side = self.sides[step.cast[id].is_on_players_side]
            if is_in_fight(step.cast[id]) == (id in side):
                continue
            if id not in side:
                self.look_round()
                return
            side.remove(id)
            for each in [each for each in step.cast.values() if id in each.targets]:
                step.put(replace(each, targets=tuple([it for it in each.targets if it != id])))

    def after_blows(self, ids: Collection[str]) -> None:
        if self._has_links:
            self.finish()
            return
        if not (self._are_plain(ids) and all(self.step.cast[id].up for id in ids)):
            self._among(ids, lambda: RULEBOOK.finish(self.step))
            self._note_who_stands(ids)

    def start(self, ids: list[str]) -> None:
        if self._are_plain(ids):
            self._begun += ids
        else:
            self._play(ids, start_turns)

    def end(self, ids: list[str]) -> None:
        if self._are_plain(ids):
            self._acted += ids
        else:
            self._count_the_plain()
            self._play(ids, end_turns)

    def _play(self, ids: list[str], edge: Callable[[Step, list[str]], None]) -> None:
        if self._has_links:
            edge(self.step, ids)
            self.look_round()
        else:
            self._among(ids, lambda: edge(self.step, ids))
            self._note_who_stands(ids)

    def _count_the_plain(self) -> None:
        if self._begun or self._acted:
            count_as_played(self.step, self._begun, self._acted)
            self._begun, self._acted = [], []

    def end_the_round(self) -> None:
        step = self.step
        if self._are_plain(step.cast):
            self._begun, self._acted = [], []
            step.encounter = replace(step.encounter, turn=step.encounter.turn + 1, round=Round())
        else:
            self._count_the_plain()
            super().end_the_round()
