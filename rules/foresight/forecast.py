"""The scene played on from now, many times over. It is the one figure that is sampled."""

from collections.abc import Iterator, Mapping
from math import sqrt

from msgspec import Struct

from rules.dice.generator import Generator
from rules.engine.dice import UnattendedDice
from rules.engine.step import Step
from rules.mechanics import RULEBOOK
from rules.mechanics.fights.attacking import is_in_fight
from rules.mechanics.fights.planning import Attack, plan_blows
from rules.mechanics.fights.striking import strike
from rules.mechanics.order.rounds import light_next, start_turns
from rules.model.messages import Refusal
from rules.model.scene import Scene
from rules.model.state import Campaign, Character, Round
from rules.packs.conditions import can_act

FUTURES, USUAL_TURNS = 1000, 10

_SEED = "forecast"  # no campaign's, so that it tells nothing of the dice to come
_SURE = 1.96  # standard errors, for 19 times in 20


class Tally(Struct):
    """In how many of the futures so far each thing has come about."""

    futures: int = 0
    down: dict[str, int] = {}  # or dead
    dead: dict[str, int] = {}
    players: int = 0  # any of that side is still up
    npcs: int = 0

    def share(self, count: int) -> float:
        return count / self.futures if self.futures else 0.0

    @property
    def margin(self) -> float:
        """At its widest, which is for an even chance."""
        return min(1.0, _SURE * sqrt(0.25 / self.futures)) if self.futures else 1.0

    def add(self, cast: Mapping[str, Character]) -> None:
        self.futures += 1
        for id, each in cast.items():
            self.down[id] = self.down.get(id, 0) + (not each.up)
            self.dead[id] = self.dead.get(id, 0) + each.dead
        sides = {each.is_on_players_side for each in cast.values() if each.up}
        self.players += True in sides
        self.npcs += False in sides


def is_anyone_armed(scene: Scene) -> bool:
    return any(each.weapons and is_in_fight(each) for each in scene.cast.values())


def _attack(step: Step, fighter: Character, dice: Generator) -> None:
    if not (targets := fighter.targets):
        side = fighter.is_on_players_side
        foes = [id for id, each in step.cast.items() if each.is_on_players_side != side and is_in_fight(each)]
        if not foes:
            return
        targets = (foes[dice.throw("", 1, len(foes))[0] - 1],)
    attack = Attack({fighter.id: targets})
    try:
        planned_blows = plan_blows(step, attack)
    except Refusal:  # `assumptions` names them
        return
    strike(step, attack, planned_blows, {})
    RULEBOOK.finish(step)


def _fight_a_round(step: Step, dice: Generator) -> None:
    acted = step.encounter.round.acted
    acting = [id for id in step.encounter.round.acting if id not in acted]
    if acting:
        start_turns(step, acting)
    while acting or (acting := light_next(step)):
        for id in acting:
            if id in step.cast and can_act(step.pack, step.cast[id]):
                _attack(step, step.cast[id], dice)
        acting = []


def _standing(step: Step) -> tuple[object, ...]:
    return dict(step.cast), dict(step.actions), dict(step.places), list(step.timers)


def future(campaign: Campaign, number: int, turns: int) -> Mapping[str, Character]:
    """How everyone ends up. It is one long step, as checking each part would take most of the time."""
    dice = Generator(_SEED, number)
    step = Step(campaign, RULEBOOK, dice=UnattendedDice(dice))
    for _ in range(turns):
        before, throws, was_whole = _standing(step), dice.throws, step.encounter.round == Round()
        if is_anyone_armed(step):
            _fight_a_round(step, dice)
        RULEBOOK.play_turn(step)
        RULEBOOK.finish(step)
        if was_whole and dice.throws == throws and _standing(step) == before:
            break  # nothing will ever change
        step.events.clear()
    return step.cast


def tallies(campaign: Campaign, turns: int = USUAL_TURNS, futures: int = FUTURES) -> Iterator[Tally]:
    """The same tally, after each future. Raises `Refusal` if a turn would be refused."""
    tally = Tally()
    for number in range(futures):
        tally.add(future(campaign, number, turns))
        yield tally
