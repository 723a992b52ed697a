"""What the forecast takes each fighter's abilities to be good for. It finds out by trying them."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress

import msgspec
from msgspec import Struct

from rules.engine.dice import UnattendedDice
from rules.engine.step import Step
from rules.engine.stored import StoredCommand
from rules.foresight.even_dice import EvenDice
from rules.foresight.sure_saves import saves_turned_by, turns_saves
from rules.mechanics import RULEBOOK
from rules.mechanics.abilities.using import Uses, carry_out
from rules.mechanics.fights.planning import AttackOrder, plan_blows
from rules.mechanics.fights.striking import strike
from rules.model import limits, party
from rules.model.messages import Refusal
from rules.model.records import replace
from rules.model.scene import Scene
from rules.model.state import Campaign, Character, Encounter
from rules.packs.abilities import AbilityState, abilities_of
from rules.packs.shelf import pack_of

_TRIES = 20  # for a mean, so that a d20 shows each face once
_TRIES_FOR_ANY_HARM = 40
_MOST_STATES = 1000
_USER, _OTHER = "user", "other"
FULL_ATTACK = ""  # in place of an ability's name


class Repertoire(Struct, frozen=True):
    """The names of their abilities, by what the forecast can do with them."""

    hurting: list[str] = []
    extras: list[str] = []  # those of `hurting` that come as well as their action
    healing: list[str] = []
    saving: list[str] = []  # they make a failed save pass
    ignored: list[str] = []


class Tactics:
    """Finds out what each fighter's abilities do, and how much damage to expect of them.

    It goes by the sheets as they stand at the start, so every future gets the same answers.
    """

    def __init__(self, campaign: Campaign) -> None:
        self._campaign = campaign
        self._pack = pack_of(campaign)
        self._at_first = Scene(campaign).cast
        self._keys: dict[str, bytes] = {}
        self._sheets: dict[bytes, Character] = {}
        self._repertoires: dict[bytes, Repertoire] = {}
        self._damage: dict[tuple[bytes, str, bytes], float] = {}
        abilities = {id: abilities_of(self._pack, fighter) for id, fighter in self._at_first.items()}
        self.only_attack = {id for id, theirs in abilities.items() if not theirs}  # as they have no ability
        turned = {id: sum(map(saves_turned_by, theirs.values())) for id, theirs in abilities.items()}
        # By id, how many failed saves each can turn.
        self.sure_saves = {id: count for id, count in turned.items() if count}
        self._states: dict[bytes, dict[str, AbilityState]] = {}

    def abilities(self, fighter: Character) -> dict[str, AbilityState]:
        """Return the state of a fighter's abilities as they are now, which futures often have in common."""
        sheet = replace(fighter, hp=1, temp_hp=0, targets=(), initiative=None, notes=(), text=())
        if (key := msgspec.json.encode(sheet)) not in self._states:
            if len(self._states) > _MOST_STATES:
                self._states.clear()
            self._states[key] = abilities_of(self._pack, fighter)
        return self._states[key]

    def _key(self, character: Character) -> bytes:
        """Return a key that is the same for all who have the same sheet, and keep that sheet under it."""
        if character.id in self._keys:
            return self._keys[character.id]
        sheet = RULEBOOK.on_copy(party.sheet_of(self._at_first.get(character.id, character), ""))
        sheet = replace(sheet, name="", hp=limits.POINTS, max_hp=limits.POINTS, notes=(), text=())
        self._sheets[key := msgspec.json.encode(sheet)] = sheet
        if character.id in self._at_first:
            self._keys[character.id] = key
        return key

    def repertoire(self, character: Character) -> Repertoire:
        """Return a fighter's abilities, sorted into those that hurt, heal or turn saves, and the rest."""
        if (key := self._key(character)) not in self._repertoires:
            found, sheet = Repertoire(), self._sheets[key]
            dummy = replace(
                sheet, resist={}, vulnerable={}, immune=(), armour=0, weapons={}, circumstances={}
            )
            for name, ability in self.abilities(sheet).items():
                is_played = bool(ability.rule.do) and ability.timing not in ("reaction", "lair")
                losses = self._losses(sheet, name, dummy, _TRIES_FOR_ANY_HARM)
                if turns_saves(ability):
                    found.saving.append(name)
                elif is_played and any(loss > 0 for loss in losses):
                    found.hurting.append(name)
                    if ability.timing == "extra":
                        found.extras.append(name)
                elif is_played and sum(self._losses(sheet, name, replace(dummy, hp=1), 1)) < 0:
                    found.healing.append(name)
                else:
                    found.ignored.append(name)
            self._repertoires[key] = found
        return self._repertoires[key]

    def most_harmful(self, user: Character, choices: Mapping[str, Sequence[Character]]) -> str | None:
        """Return the choice with the most mean damage, or the first of equals. None if it does no damage.

        Each is the name of an ability, or `FULL_ATTACK`, with the foes that it would catch.
        """
        means = {name: self._damage_to(user, name, foes) for name, foes in choices.items()}
        best = max(means, key=means.__getitem__)
        return best if means[best] > 0 else None

    def _damage_to(self, user: Character, name: str, foes: Sequence[Character]) -> float:
        """Return the mean damage of an ability, or of a `FULL_ATTACK`, added up over these foes."""
        total, own = 0.0, self._key(user)
        for theirs, count in Counter(map(self._key, foes)).items():
            if (key := (own, name, theirs)) not in self._damage:
                losses = list(self._losses(self._sheets[own], name, self._sheets[theirs], _TRIES))
                self._damage[key] = sum(losses) / len(losses) if losses else 0.0
            total += count * self._damage[key]
        return total

    def _losses(self, user: Character, name: str, other: Character, tries: int) -> Iterator[int]:
        """Yield the hit points that `other` loses to each try of an ability, until one cannot be played.

        What throws no dice is tried only once.
        """
        cast = {id: replace(sheet, id=id, name=id) for id, sheet in ((_USER, user), (_OTHER, other))}
        alone = replace(self._campaign, encounters={"": Encounter(characters=cast)}, current="", projects={})
        dice = EvenDice()
        step = Step(alone, RULEBOOK, dice=UnattendedDice(dice))
        ability = self.abilities(user).get(name)
        if ability and not StoredCommand.of_ability(ability.rule.do).takes_targets(step.context()):
            return
        with suppress(Refusal):
            for _ in range(tries):
                go_back = step.checkpoint()
                step.scratch(Uses).count = 0
                _play(step, ability)
                yield other.hp - step.cast.get(_OTHER, other).hp
                if not dice.were_thrown:
                    return
                go_back()
                dice.start_the_next_try()


def _play(step: Step, ability: AbilityState | None) -> None:
    """Have the user play an ability on the other at no cost to a track, or else make a full attack."""
    if ability:
        carry_out(step, step.cast[_USER], replace(ability, track=None), [_OTHER])
    else:
        attack = AttackOrder({_USER: (_OTHER,)})
        strike(step, attack, plan_blows(step, attack), {})
