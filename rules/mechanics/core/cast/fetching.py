"""Bringing someone here from another scene, so that there is still only one of them."""

from rules.engine.step import Step
from rules.engine.stored import StoredCommand
from rules.language.absentees import answers_to
from rules.language.references import called
from rules.mechanics.core.cast.seating import KEPT, enrol, keep_in_party, unseat
from rules.mechanics.core.statuses.lifecycle import within_maximum
from rules.model import party
from rules.model.ended import those_still_in, with_later_notes
from rules.model.events import Remark, Tone
from rules.model.messages import N_, Refusal, name_taken
from rules.model.records import replace
from rules.model.state import Character, Encounter, Ended

LEFT_THERE = Remark("left-there", N_("{who} is no longer in {encounter:title}."), Tone.ROUTINE)
ACTIONS_QUIT = Remark("actions-quit", N_("{who} drops out of {actions:names} there."))
TIMERS_STRANDED = Remark("timers-stranded", N_("Still waiting there, and naming {who}: {count:timers}."))


def fetch(step: Step, name: str, origin: Encounter | Ended) -> Character:
    """Return the sheet of someone in another scene, who is to be seated here.

    An NPC who is not kept leaves that scene. While this one is being prepared they are kept instead, and
    stay there too, since players who saw them vanish would learn of the preparation.
    """
    character, here = person_in(step, origin, name), step.encounter
    if called(character.name, (*step.cast.values(), *step.places.values())):
        raise name_taken(character.name)
    if character.party:
        return replace(step.campaign.party[character.party], party=character.party)
    if isinstance(origin, Ended):
        return _out_of_ended(step, character, origin)
    step.open(replace(step.snapshot(), current=origin.id))
    if here.preparing:
        member = keep_in_party(step, character).party
        sheet = replace(party.sheet_of(character, member), party=member)
        step.tell(KEPT, who=character.name)
    else:
        sheet = _leave(step, character)
    step.open(replace(step.snapshot(), current=here.id))
    return sheet


def _out_of_ended(step: Step, character: Character, origin: Ended) -> Character:
    """Record that someone has left an ended scene, and return their sheet.

    While this scene is being prepared they are kept, so that they can be found before it is played.
    """
    notes = {id: theirs for id, theirs in origin.notes.items() if id != character.id}
    put_ended(step, replace(origin, left=(*origin.left, character.id), notes=notes))
    sheet = _for_the_road(character)
    if not step.encounter.preparing:
        return sheet
    step.tell(KEPT, who=sheet.name)
    return replace(sheet, party=enrol(step, sheet))


def put_ended(step: Step, record: Ended) -> None:
    """Replace the campaign's record of an ended scene."""
    step.campaign = replace(step.campaign, ended=step.campaign.ended | {record.id: record})


def read_ended(step: Step, record: Ended) -> Encounter:
    """Return a scene as it was when it ended, which may have been in this very step. Raises `Refusal`."""
    if record.file in step.archived:
        return step.archived[record.file]
    if not step.outside.archive:
        raise Refusal("Ended scenes are kept beside a saved campaign.")
    return step.outside.archive(record)


def brought_up_to_date(step: Step, record: Ended, reopened: Encounter) -> Encounter:
    """Return a scene that is being reopened, with the notes written since and without those who have left."""
    characters = {id: with_later_notes(record, sheet) for id, sheet in reopened.characters.items()}
    reopened, campaign = replace(reopened, characters=characters), step.snapshot()
    if not record.left:
        return reopened
    step.open(
        replace(campaign, encounters=campaign.encounters | {reopened.id: reopened}, current=reopened.id)
    )
    for character in [character for character in step.cast.values() if character.id in record.left]:
        _leave(step, character)
    reopened = step.snapshot().encounter
    step.open(campaign)
    return reopened


def person_in(step: Step, origin: Encounter | Ended, name: str) -> Character:
    """Return who has a name in a scene, or else the one who answers to it. Refuses if that is nobody."""
    if isinstance(origin, Ended):
        archived, members = read_ended(step, origin), step.campaign.party
        kept = [there.party for there in archived.characters.values() if there.party in members]
        cast = [*those_still_in(origin, archived), *(replace(members[id], party=id) for id in kept)]
    else:
        cast = list(party.cast_of(step.campaign, origin).values())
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
    return _for_the_road(character)


def _for_the_road(character: Character) -> Character:
    """Return someone's sheet without what belongs to their scene, or was to end with a turn in it."""
    untimed = tuple(status for status in character.statuses if not status.lasts.until)
    return party.sheet_of(within_maximum(replace(character, statuses=untimed)), character.id)


def _names(step: Step, stored: StoredCommand, id: str) -> bool:
    """Whether a stored command of the open scene names the character with this id."""
    command = stored.outline(step.context())
    values = (
        [value for inner in command.and_those_inside() for value in inner.args.values()] if command else []
    )
    return any(isinstance(value, tuple) and id in value for value in values)
