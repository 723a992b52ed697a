"""Those who are not in this scene, as the GM looks them up."""

from msgspec import Struct

from rules.language.absentees import Absentee, everyone_away, unreadable
from rules.language.distant import distant
from rules.language.verb import Context
from rules.model import party
from rules.model.ended import EndedScenes, those_still_in
from rules.model.messages import Refusal
from rules.model.records import replace
from rules.model.state import Campaign, Character, Encounter, Ended
from rules.model.text import fold, split_number

__all__ = ["Absentee", "Sighting", "alone", "last_seen", "named", "search", "sheet_of", "unreadable"]


class Sighting(Struct, frozen=True):
    """The scene in which someone was last seen. Its `day` is 0 if that is not known, or none had passed."""

    scene: str
    day: int
    has_ended: bool = False
    is_to_come: bool = False  # it has yet to be played


def search(campaign: Campaign, ended: EndedScenes | None, typed: str) -> list[Absentee]:
    """Return all who are not here and whose name holds each typed word, the likeliest first."""
    parts, whole = [fold(word) for word in typed.split()], fold(typed)
    if not parts:
        return []

    def unlikeliness(person: Absentee) -> tuple[bool, ...]:
        name = person.sheet.name
        begins_a_word = any(fold(word).startswith(parts[0]) for word in name.split())
        return fold(name) != whole, not begins_a_word, split_number(name)[1] is not None

    found = everyone_away(campaign, ended, parts[0])
    fitting = [person for person in found if all(part in fold(person.sheet.name) for part in parts)]
    return sorted(fitting, key=unlikeliness)


def last_seen(campaign: Campaign, ended: EndedScenes | None, person: Absentee) -> Sighting | None:
    """Return where someone was last seen. Someone of the party may be in no scene at all."""
    scene = person.origin or _last_scene_of(campaign, ended, person.sheet)
    if isinstance(scene, Encounter):
        return Sighting(scene.name, scene.last_day, is_to_come=scene.preparing)
    return Sighting(scene.name, scene.last_day, has_ended=True) if scene else None


def _last_scene_of(
    campaign: Campaign, ended: EndedScenes | None, member: Character
) -> Encounter | Ended | None:
    """Return the latest scene that a member of the party was in. On one day, an open one is later."""
    scenes: list[Encounter | Ended] = [
        scene
        for scene in reversed(campaign.encounters.values())
        if not scene.preparing
        and (party.is_in(scene, member.id) or any(gone.party == member.id for gone in scene.left))
    ]
    for record in reversed(campaign.ended.values()):
        try:
            if ended and any(there.party == member.id for there in ended.roll_call(record, "")):
                scenes.append(record)
                break
        except Refusal:
            continue  # the search has said so
    return max(scenes, key=lambda scene: scene.last_day, default=None)


def sheet_of(campaign: Campaign, ended: EndedScenes | None, person: Absentee) -> Character | None:
    """Return someone's whole sheet as it is now, or None if they have left where they were found.

    Raises `Refusal` if their scene's file cannot be read.
    """
    id = person.sheet.id
    if not person.origin:
        return campaign.party.get(id)
    if scene := campaign.encounters.get(person.origin.id):
        return party.cast_of(campaign, scene).get(id)
    record = campaign.ended.get(person.origin.id)
    people = those_still_in(record, ended.read(record)) if record and ended else []
    return next((character for character in people if character.id == id), None)


def alone(campaign: Campaign, sheet: Character) -> Campaign:
    """Return the campaign with only this sheet in its current scene, so that a view can describe it."""
    here = campaign.encounter
    scene = Encounter(id=here.id, name=here.name, characters={sheet.id: party.sheet_of(sheet, sheet.id)})
    return replace(campaign, encounters=campaign.encounters | {scene.id: scene})


def named(person: Absentee, context: Context) -> str:
    """Return the words by which `add` and `note` name someone beyond doubt."""
    return distant(person).spell(context)
