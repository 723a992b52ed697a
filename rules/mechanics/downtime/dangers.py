"""Who is in danger while time passes, and what that does to the NPCs, whom no wait stops for."""

from rules.engine.step import Step
from rules.mechanics.core.damage.wounds import HURT, damage_taken
from rules.model import limits
from rules.model.events import Event
from rules.model.messages import Message
from rules.model.pack import Pack
from rules.model.records import replace
from rules.model.scene import OwnTurns
from rules.model.state import Character

_WORK_OF_A_TURN = 10  # beside 1 for each who takes it


def is_dying(pack: Pack, character: Character) -> bool:
    """Return whether a character has the pack's effect that begins at 0 hit points."""
    return bool(pack.health and pack.health.at_zero in character.bearing("effect"))


def danger_to(step: Step, character: Character) -> Message | None:
    """Return a phrase for what goes on harming a character turn by turn, or None if nothing does."""
    who = character.name
    if character.dead:
        return None
    if harms := step.rulebook.harms(step, character):
        return Message("{who} is caught in {kind:term}", who=who, kind=harms[0].kind)
    if character.breath:
        return Message("{who} has no air", who=who)
    if step.pack.health and is_dying(step.pack, character):
        return Message(
            "{who} is in danger ({effect:both})", who=who, effect=step.pack.both(step.pack.health.at_zero)
        )
    return None


def npcs_in_danger(step: Step) -> list[Character]:
    """Return the characters outside the party whom something harms turn by turn."""
    return [
        character for character in step.cast.values() if not character.party and danger_to(step, character)
    ]


def _dice_may_hurt(step: Step, character: Character) -> bool:
    """Return whether a character who is up has a harm whose dice could get past their defences."""
    harms = step.rulebook.harms(step, character) if character.up else []
    return any(harm.dice and damage_taken(step, character, harm.dice.highest, harm.kind) for harm in harms)


def _harm_fingerprint(step: Step, character: Character) -> object:
    """Return all that a turn of danger could change in a character, to compare before and after."""
    harms = [(harm.kind, str(harm)) for harm in step.rulebook.harms(step, character)]
    return character.hp, character.temp_hp, character.breath, list(character.bearing("condition")), harms


class Suffering:
    """The turns of the NPCs who are in danger during one wait, for as long as a turn can change anything."""

    def __init__(self, step: Step) -> None:
        self._step = step
        self._settled: dict[str, object] = {}  # by id, how someone stood through a turn that changed nothing
        self._work = 0

    def _unsettled(self) -> list[Character]:
        """Return the NPCs in danger for whom another turn might change something. A preview has none."""
        step = self._step
        in_danger = [] if step.dice.is_rehearsal else npcs_in_danger(step)
        return [
            character
            for character in in_danger
            if self._settled.get(character.id) != _harm_fingerprint(step, character)
        ]

    def play_a_turn(self) -> bool:
        """Play one turn of their dangers. Return False if there was none to play."""
        step = self._step
        if not (
            before := {character.id: _harm_fingerprint(step, character) for character in self._unsettled()}
        ):
            return False
        starting = [character.id for character in step.starting() if character.id in before]
        ending = [character.id for character in step.ending() if character.id in before]
        rollers = {roll.request.who for roll in step.rulebook.play_dangers(step, OwnTurns(starting, ending))}
        for character in [step.cast[id] for id in starting if id in step.cast]:
            is_up_to_dice = character.id in rollers or _dice_may_hurt(step, character)
            if before[character.id] == _harm_fingerprint(step, character) and not is_up_to_dice:
                self._settled[character.id] = before[character.id]
        self._work += _WORK_OF_A_TURN + len(before)
        return True

    def beyond_the_limit(self) -> list[str]:
        """Return the ids of those still suffering if the step has played all the turns that it may."""
        return [character.id for character in self._unsettled()] if self._work > limits.WORK_IN_A_WAIT else []


def with_harm_summed(events: list[Event]) -> list[Event]:
    """Return the events with one line for each NPC and kind of damage, where the first of them stood."""
    kept: list[Event] = []
    first_at: dict[object, int] = {}
    for event in events:
        if event.code != HURT.code or not event.npc:
            kept.append(event)
        elif (subject := (event.about, event.values["kind"])) not in first_at:
            first_at[subject] = len(kept)
            kept.append(event)
        else:
            first = kept[first_at[subject]]
            so_far = {key: value for key, value in first.values.items() if key != "faces"}
            sums = {key: so_far[key] + event.values[key] for key in ("taken", "absorbed", "past")}
            kept[first_at[subject]] = replace(first, values=so_far | sums | {"hp": event.values["hp"]})
    return kept
