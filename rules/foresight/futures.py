"""One future of a fight: what each does on their turn. The rules themselves are those of play."""

from collections.abc import Sequence

from rules.dice.generator import Stream
from rules.engine.dice import UnattendedDice
from rules.engine.step import Step
from rules.foresight.plans import Plans
from rules.foresight.precedents import BlowsByPrecedent
from rules.foresight.shortcuts import Turns
from rules.foresight.sure_saves import ResistingDice
from rules.foresight.tactics import FULL_ATTACK, Tactics
from rules.mechanics import RULEBOOK
from rules.mechanics.abilities.using import Uses, carry_out
from rules.mechanics.core.statuses.lifecycle import end
from rules.mechanics.fights.attacking import is_in_fight
from rules.mechanics.fights.striking import strike
from rules.mechanics.order.initiative import initiative, sharing_turn_with
from rules.model.messages import Refusal
from rules.model.pack import Timing
from rules.model.records import replace
from rules.model.scene import Scene
from rules.model.state import Campaign, Character, Round
from rules.packs.abilities import AbilityState
from rules.packs.conditions import can_act, ended_at_will, has_fled


def is_anyone_armed(scene: Scene) -> bool:
    """Return whether anyone in the fight has a weapon or an ability."""
    for character in scene.cast.values():
        if (character.weapons or character.abilities) and is_in_fight(character):
            return True
    return False


def lacking_initiative(scene: Scene) -> list[Character]:
    """Return those whose place in the order is still to be rolled. Once play starts, the list is it."""
    if scene.encounter.spotlight or scene.encounter.round != Round() or not is_anyone_armed(scene):
        return []
    return [
        character for character in scene.cast.values() if character.initiative is None and not character.dead
    ]


class Future:
    """One way in which the scene may go, played with its own dice and no help from the GM.

    It is one long step, as checking each part would take most of the time.
    """

    def __init__(
        self, campaign: Campaign, seed: str, tactics: Tactics, plans: Plans, turns: type[Turns]
    ) -> None:
        self._dice = Stream(seed)
        dice = (
            ResistingDice(self._dice, tactics.sure_saves)
            if tactics.sure_saves
            else UnattendedDice(self._dice)
        )
        self.step = Step(campaign, RULEBOOK, dice=dice)
        self._uses = self.step.scratch(Uses)
        self._pack = self.step.pack
        self._tactics = tactics
        self._plans = plans
        if unranked := lacking_initiative(self.step):
            initiative(self.step, unranked)
        self._turns = turns(self.step)
        self._between: list[str] = []  # those who can act between turns
        self.ended_in: int | None = None  # the turn after which one side was left

    def play(self, turns: int) -> None:
        """Play up to this many turns, stopping early once nothing can change."""
        step, is_fight = self.step, all(self._turns.sides.values())
        for turn in range(1, turns + 1):
            before, throws = self._changeable_state(), self._dice.throws
            was_whole = step.encounter.round == Round()  # nobody had acted in it yet
            if all(self._turns.sides.values()) or any(fighter.targets for fighter in step.cast.values()):
                self._fight_a_round()
            self._turns.end_the_round()
            if is_fight and not self.ended_in and not all(self._turns.sides.values()):
                self.ended_in = turn
            if was_whole and self._dice.throws == throws and self._changeable_state() == before:
                break  # nothing will ever change
            step.events.clear()

    def _changeable_state(self) -> tuple[object, ...]:
        """Return a copy of all that a turn can change, to tell whether one did."""
        step = self.step
        return dict(step.cast), dict(step.actions), dict(step.places), step.all_timers()

    def _fight_a_round(self) -> None:
        """Give a turn to everyone who has yet to act in this round, in order."""
        step = self.step
        if not is_anyone_armed(step):
            return
        self._between = [
            id
            for id, fighter in step.cast.items()
            if fighter.abilities
            and any(ability.timing == "between" for ability in fighter.abilities.values())
        ]
        done, begun = set(step.encounter.round.acted), set(step.encounter.round.begun)
        for id in (*step.encounter.round.acting, *step.cast):
            if id in done or id not in step.cast:
                continue
            ids = [id]
            if step.cast[id].initiative_group:
                ids = [
                    member.id for member in sharing_turn_with(step, step.cast[id]) if member.id not in done
                ]
            done.update(ids)
            self._take_turn(ids, [member for member in ids if member not in begun] if begun else ids)

    def _take_turn(self, ids: list[str], starting: list[str]) -> None:
        """Play one turn that these fighters share, and then their foes' abilities for between turns.

        `starting` are those of them whose turn has not begun already.
        """
        step, has_acted = self.step, False
        self._turns.start(starting)
        for id in ids:
            if (fighter := step.cast.get(id)) and not fighter.dead and can_act(self._pack, fighter):
                has_acted, side = True, fighter.is_on_players_side
                if fighter.statuses:
                    fighter = end(step, fighter, ended_at_will(self._pack, fighter))
                if fighter.abilities or id not in self._tactics.only_attack:
                    self._act(fighter)
                else:
                    self._attack(fighter)
        self._turns.end(ids)
        if not has_acted:
            return
        for id in self._between:
            other = step.cast.get(id)
            if other and other.is_on_players_side != side and can_act(self._pack, other):
                self._use_the_best(other, "between")

    def _choose_foes(self, fighter: Character, most: int) -> tuple[str, ...]:
        """Return the ids of up to `most` foes for a fighter: their own targets, and then others at random."""
        chosen, foes = list(fighter.targets[:most]), self._turns.sides[not fighter.is_on_players_side]
        others = [id for id in foes if id not in chosen]
        while len(chosen) < most and others:
            chosen.append(others.pop(self._dice.throw("", 1, len(others))[0] - 1))
        return tuple(chosen)

    def _choose_a_foe(self, fighter: Character) -> tuple[str, ...]:
        """Return the id of one of a fighter's foes at random, or none if none is left."""
        foes = self._turns.sides[not fighter.is_on_players_side]
        return (foes[self._dice.throw("", 1, len(foes))[0] - 1],) if foes else ()

    def _attack(self, fighter: Character) -> None:
        """Have a fighter make their usual attack, on their targets or else on a random foe."""
        if not (targets := fighter.targets or self._choose_a_foe(fighter)):
            return
        step, ids = self.step, (fighter.id, *targets)
        plan = self._plans.of(step, ids)
        if plan.blows:
            self._uses.count = 0
            if plan.precedents and self._turns.follows_precedents:
                strike(
                    step,
                    plan.attack,
                    plan.blows,
                    BlowsByPrecedent(step, self._dice, plan.blows, plan.precedents),
                )
            else:
                strike(step, plan.attack, plan.blows, {})
            if plan.runs_commands:
                self._turns.finish()
            else:
                self._turns.after_blows(ids)

    def _act(self, fighter: Character) -> None:
        """Play a fighter's turn with abilities: heal the fallen, do the most harm, and use any extras."""
        repertoire = self._tactics.repertoire(fighter)
        if not (repertoire.healing or repertoire.hurting):
            self._attack(fighter)
            return
        healed_with = self._heal(fighter, repertoire.healing)
        if (not healed_with or healed_with.timing != "action") and (now := self._fighter_if_able(fighter.id)):
            self._use_the_best(now, "action")
        for name in repertoire.extras:
            if (now := self._fighter_if_able(fighter.id)) and (
                ready := self._ready_abilities(now, [name], "extra")
            ):
                self._use(now, ready[0], self._choose_foes(now, ready[0].rule.targets or 1))

    def _fighter_if_able(self, id: str) -> Character | None:
        """Return the fighter as they are now, or None if they have gone or cannot act."""
        fighter = self.step.cast.get(id)
        return fighter if fighter and can_act(self._pack, fighter) else None

    def _ready_abilities(self, fighter: Character, names: list[str], *timings: Timing) -> list[AbilityState]:
        """Return those of the named abilities that a fighter has ready, for one of these timings."""
        theirs = self._tactics.abilities(fighter) if names else {}
        return [
            each for name in names if (each := theirs.get(name)) and each.is_ready and each.timing in timings
        ]

    def _heal(self, fighter: Character, names: list[str]) -> AbilityState | None:
        """Have a fighter heal friends who are down, and return the ability that they used, if any.

        One that does not take their action is preferred.
        """
        if not (ready := self._ready_abilities(fighter, names, "extra", "action")):
            return None
        side, healing = fighter.is_on_players_side, min(ready, key=lambda ability: ability.timing == "action")
        friends = (character for character in self.step.cast.values() if character.is_on_players_side == side)
        down = [friend.id for friend in friends if friend.status == "down" and not has_fled(friend)]
        return healing if down and self._use(fighter, healing, down[: healing.rule.targets or 1]) else None

    def _use_the_best(self, fighter: Character, timing: Timing) -> None:
        """Have a fighter use the ready ability of this timing that would do the most damage.

        For their action, they make their usual attack unless an ability does better.
        """
        cast, ready = (
            self.step.cast,
            self._ready_abilities(fighter, self._tactics.repertoire(fighter).hurting, timing),
        )
        foes = self._choose_foes(fighter, max([ability.rule.targets or 1 for ability in ready], default=1))
        if not foes:
            return
        by_name = {ability.name: ability for ability in ready}
        aims = {FULL_ATTACK: foes[:1]} if timing == "action" else {}
        aims |= {ability.name: foes[: ability.rule.targets or 1] for ability in ready}
        choices = {name: [cast[id] for id in ids] for name, ids in aims.items()}
        best = self._tactics.most_harmful(fighter, choices) if ready else None
        is_used = best and self._use(fighter, by_name[best], aims[best])
        if timing == "action" and not is_used:
            self._attack(replace(fighter, targets=fighter.targets or foes[:1]))

    def _use(self, fighter: Character, ability: AbilityState, targets: Sequence[str]) -> bool:
        """Have a fighter use an ability on these targets, and return whether they could."""
        go_back = self.step.checkpoint()
        self._uses.count = 0
        if not targets:
            return False
        try:
            carry_out(self.step, fighter, ability, list(targets))
        except Refusal:
            go_back()
            return False
        self._turns.finish()
        return True
