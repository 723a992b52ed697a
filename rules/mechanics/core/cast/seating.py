"""Bringing characters into the encounter and the party, under names that are free, and taking them out."""

from collections.abc import Iterable

from rules.engine.step import Step
from rules.language.references import called, clocks_elsewhere
from rules.model import limits, party, whereabouts
from rules.model.events import EventKind, Remark
from rules.model.messages import N_, Refusal, name_taken
from rules.model.records import replace
from rules.model.scene import Scene
from rules.model.state import Campaign, Character, Clock, Departure, Encounter, Ended
from rules.model.text import find, fold, unused

KEPT = EventKind("kept", N_("{who} is kept from scene to scene."))
STRANDED = Remark("stranded", N_("In no scene now: {who:names}. `add` brings them into this one."))


def check_title(campaign: Campaign, name: str) -> None:
    """Refuse a name for an encounter if another has it, whether open or ended."""
    if ended := called(name, campaign.ended.values()):
        raise Refusal("{name} has ended. `reopen` it, `forget` it, or pick another name.", name=ended.name)
    if holder := called(name, campaign.encounters.values()):
        raise name_taken(holder.name)


def fresh_encounter(campaign: Campaign, name: str) -> Encounter:
    """Return an empty encounter of this name with an unused id. Refuse a name that is taken."""
    check_title(campaign, name)
    return Encounter(id=unused(name, set(map(fold, (*campaign.encounters, *campaign.ended)))), name=name)


def check_room(scene: Scene, newcomers: int) -> None:
    """Refuse if so many newcomers would take the campaign past its limit of characters."""
    if party.head_count(scene.snapshot()) + newcomers > limits.CHARACTERS:
        raise Refusal(
            "A campaign holds at most {limit} characters. `remove` some, or `end` a scene.",
            limit=limits.CHARACTERS,
        )


def names_in_use(scene: Scene) -> set[str]:
    """Return the folded names of the characters and places here, and of the whole party."""
    return {
        fold(named.name)
        for table in (scene.cast, scene.places, scene.campaign.party)
        for named in table.values()
    }


def keep_in_party(scene: Scene, character: Character) -> Character:
    """Make someone here a member of the party, and return them as such."""
    return scene.put(replace(character, party=enrol(scene, character)))


def enrol(scene: Scene, character: Character) -> str:
    """Put a character's sheet in the party, and return its id there. Refuse a name that a member has."""
    members = scene.campaign.party
    if called(character.name, members.values()):
        raise name_taken(character.name)
    wanted = scene.party_ids.pop(0) if scene.party_ids else character.name
    id = unused(wanted, set(map(fold, (*members, *scene.campaign.forgotten))))
    scene.campaign = replace(scene.campaign, party=members | {id: party.sheet_of(character, id)})
    return id


def seat(scene: Scene, sheets: list[Character]) -> list[Character]:
    """Put finished sheets into the encounter under new ids, and return them. Players join the party too."""
    for id, sheet in zip(scene.new_ids(sheet.name for sheet in sheets), sheets, strict=True):
        scene.cast[id] = replace(sheet, id=id)
        if sheet.player and not sheet.party:
            keep_in_party(scene, scene.cast[id])
    return list(scene.cast.values())[len(scene.cast) - len(sheets) :]


def bring_in(step: Step, members: Iterable[Character]) -> list[Character]:
    """Seat members of the party here, and return them.

    If the party is split, they leave their other group.
    """
    seated = seat(step, [replace(member, party=member.id) for member in members])
    arrived = {character.party for character in seated}
    if whereabouts.is_split(step.campaign) and not step.encounter.preparing:
        step.open(whereabouts.without_players(step.snapshot(), arrived))
    if step.campaign.projects:
        step.open(step.snapshot())  # so that their projects count them as here
    step.encounter = replace(
        step.encounter, absent=tuple(id for id in step.encounter.absent if id not in arrived)
    )
    step.rulebook.on_arrival(step, [character.id for character in seated])
    return seated


def unseat(step: Step, who: list[Character]) -> None:
    """Take characters out of the encounter, and remember who has left."""
    leaving = {character.id: character for character in who}
    step.rulebook.on_removal(step, leaving)
    step.campaign = step.snapshot()  # the party keeps their latest sheets
    step.cast = {id: character for id, character in step.cast.items() if id not in leaving}
    absent = (*step.encounter.absent, *(character.party for character in who if character.party))
    left = [departure for departure in step.encounter.left if departure.was not in leaving]
    # A number is never taken for the start of another, so copies need not be remembered.
    left += [
        Departure(character.id, character.name, character.party)
        for character in who
        if character.party or not character.name[-1].isdigit()
    ]
    step.encounter = replace(
        step.encounter, absent=absent, gone=(*step.encounter.gone, *leaving), left=tuple(left)
    )


def keep(step: Step, who: list[Character]) -> None:
    """Run `keep`: make these characters members of the party, so that they last from scene to scene."""
    for character in who:
        if not character.party:
            step.tell(KEPT, who=keep_in_party(step, character))


def keep_clock(step: Step, clock: Clock) -> None:
    """Run `keep` for a clock: make it the campaign's, wherever it is. Refuse if another has that name."""
    campaign = step.snapshot()
    homes = (other for other, theirs in clocks_elsewhere(step) if theirs == clock)
    home = step.encounter if clock.id in step.clocks else next(homes)
    for other in campaign.encounters.values():
        is_taken = called(clock.name, other.clocks.values()) or find(clock.id, other.clocks)
        if is_taken and other.id != home.id:
            raise Refusal(
                "{encounter:title} has a clock called {name} too. `rename` or `forget` it there first.",
                encounter=other.name,
                name=clock.name,
            )
    if isinstance(home, Ended):
        record = replace(home, clocks={id: other for id, other in home.clocks.items() if id != clock.id})
        step.campaign = replace(step.campaign, ended=step.campaign.ended | {home.id: record})
        step.clocks[clock.id] = clock
    elif clock.id not in step.clocks:
        left = replace(home, clocks={id: other for id, other in home.clocks.items() if id != clock.id})
        step.campaign = replace(step.campaign, encounters=step.campaign.encounters | {home.id: left})
        step.clocks[clock.id] = clock
    if clock.id not in campaign.clocks:
        step.campaign = replace(step.campaign, clocks=campaign.clocks | {clock.id: clock})
        step.tell(KEPT, who=clock.name)
