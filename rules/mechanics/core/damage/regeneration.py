"""Hit points that come back each turn, unless damage of some kind has stopped them."""

from rules.engine.step import DamageTaken, Step
from rules.mechanics.core.damage.wounds import die, restore
from rules.model.events import EventKind, Tone
from rules.model.messages import N_
from rules.model.records import replace
from rules.model.state import Character

STOPPED = EventKind("regen-stopped", N_("{who} does not regenerate."), Tone.NOTICE, public=True)


def note_damage(step: Step, character: Character, taken: DamageTaken) -> None:
    """Stop a character's next regeneration if the damage that they took is of a kind that stops it."""
    if character.regen and any(step.pack.find(kind, character.stopped_by) for kind in taken.kinds if kind):
        step.put(replace(character, regen_stopped=True))


def regenerate(step: Step, character: Character) -> None:
    """Give a character one turn's regeneration, unless damage has stopped it.

    Someone who only goes down at 0 hit points, as a troll does, dies if it is stopped while they are down.
    """
    if character.regen_stopped:
        step.tell(STOPPED, who=step.put(replace(character, regen_stopped=False)))
        if not character.hp and character.at_zero == "down":
            die(step, character)
    elif character.hp < character.full_hp:
        restore(step, character, character.regen)
