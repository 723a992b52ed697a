"""Bringing someone here from another scene, so that there is still only one of them."""

from rules.engine.step import Step
from rules.engine.stored import StoredCommand
from rules.language.absentees import answers_to
from rules.language.references import called
from rules.mechanics.core.cast.seating import KEPT, keep_in_party, unseat
from rules.mechanics.core.statuses.lifecycle import within_maximum
from rules.model import party
from rules.model.events import Remark, Tone
from rules.model.messages import N_, Refusal, name_taken
from rules.model.records import replace
from rules.model.state import Character, Encounter

LEFT_THERE = Remark("left-there", N_("{who} is no longer in {encounter:title}."), Tone.ROUTINE)
ACTIONS_QUIT = Remark("actions-quit", N_("{who} drops out of {actions:names} there."))
TIMERS_STRANDED = Remark("timers-stranded", N_("Still waiting there, and naming {who}: {count:timers}."))


def fetch(step: Step, name: str, origin: Encounter) -> Character:
    """Return the sheet of someone in another scene, who is to be seated here.

    An NPC who is not kept leaves that scene. While this one is being prepared they are kept instead, and
    stay there too, since players who saw them vanish would learn of the preparation.
    """
    character, here = _person_in(step, origin, name), step.encounter
    if called(character.name, (*step.cast.values(), *step.places.values())):
        raise name_taken(character.name)
    if character.party:
        return replace(step.campaign.party[character.party], party=character.party)
    step.open(replace(step.snapshot(), current=origin.id))
    if here.preparing:
        member = keep_in_party(step, character).party
        sheet = replace(party.sheet_of(character, member), party=member)
        step.tell(KEPT, who=character.name)
    else:
        sheet = _leave(step, character)
    step.open(replace(step.snapshot(), current=here.id))
    return sheet


def _person_in(step: Step, origin: Encounter, name: str) -> Character:
    """Return who has a name in a scene, or else the one who answers to it. Refuses if that is nobody."""
    cast = party.cast_of(step.campaign, origin).values()
    whole = called(name, cast)
    found = [whole] if whole else [character for character in cast if answers_to(character.name, name)]
    if len(found) > 1:
        names = [character.name for character in found]
        raise Refusal('"{word}" fits several: {names:any}. Type more of the name.', word=name, names=names)
    if not found:
        raise Refusal("{name} is not in {encounter:title}.", name=name, encounter=origin.name)
    return found[0]


def _leave(step: Step, character: Character) -> Character:
    """Take an NPC out of the open scene and return their sheet. Only the GM hears what they leave behind."""
    actions = [
        action.name for action in step.actions.values() if action.running and character.id in action.who
    ]
    timers = sum(_names(step, StoredCommand(timer.do), character.id) for timer in step.timers)
    told, remarked, offered = len(step.events), len(step.remarks), len(step.offers)
    unseat(step, [character])
    del step.events[told:], step.remarks[remarked:], step.offers[offered:]  # they are of the wrong scene
    step.remark(LEFT_THERE(who=character.name, encounter=step.encounter.name))
    if actions:
        step.remark(ACTIONS_QUIT(who=character.name, actions=actions))
    if timers:
        step.remark(TIMERS_STRANDED(who=character.name, count=timers))
    untimed = tuple(status for status in character.statuses if not status.lasts.until)
    return party.sheet_of(within_maximum(replace(character, statuses=untimed)), character.id)


def _names(step: Step, stored: StoredCommand, id: str) -> bool:
    """Whether a stored command of the open scene names the character with this id."""
    command = stored.outline(step.context())
    values = (
        [value for inner in command.and_those_inside() for value in inner.args.values()] if command else []
    )
    return any(isinstance(value, tuple) and id in value for value in values)
