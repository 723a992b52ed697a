"""Preparing, switching, copying, ending and reopening encounters."""

import re
from collections.abc import Callable, Iterable
from functools import partial
from hashlib import blake2s
from typing import Any

from rules.engine.analysis import SceneAnalysis
from rules.engine.mechanic import Mechanic, Section
from rules.engine.step import Step
from rules.language.params import NAME, flag
from rules.language.references import Reference, called
from rules.language.verb import Context, Param, Verb
from rules.language.words import quote
from rules.mechanics.core.cast.fetching import brought_up_to_date, read_ended
from rules.mechanics.core.cast.seating import bring_in, check_room, fresh_encounter
from rules.mechanics.core.cast.sheets import VISIBLE
from rules.mechanics.core.menus import ENCOUNTER_KEY
from rules.mechanics.encounters import experience, left_behind, splitting
from rules.model import party, whereabouts
from rules.model.events import EventKind, Remark, Tone
from rules.model.messages import N_, Refusal
from rules.model.records import replace
from rules.model.state import FIRST_ENCOUNTER, Campaign, Character, Encounter, Ended, Round
from rules.model.terms import ENCOUNTER, Term
from rules.model.text import fold

ENTERED = EventKind(
    "encounter", N_("Now in {encounter:title}.{preparing:preparing}"), Tone.NOTICE, also=("was",)
)
PRESENT = EventKind("present", N_("Present: {who:names}."), public=True, each=True)
ENDED = EventKind("encounter-ended", N_("{encounter:title} has ended."), Tone.NOTICE, also=("id", "who"))
ACTIONS_LEFT = Remark("actions-left", N_("Left unfinished there: {actions:names}."))
TIMERS_LEFT = Remark("timers-left", N_("Left waiting there: {count:timers}."))
STILL_OPEN = Remark("still-open", N_("Still open, should the party `switch` back: {encounters:names}."))


def _without_encounter(campaign: Campaign, id: str) -> Campaign:
    """Return the campaign without the open encounter of this id."""
    others = {key: encounter for key, encounter in campaign.encounters.items() if key != id}
    return replace(campaign, encounters=others)


def _with_day_of_leaving(campaign: Campaign) -> dict[str, Encounter]:
    """Return the open encounters, with today as the last day of the current one if it has been played."""
    left = campaign.encounters.get(campaign.current)
    if not left or left.preparing or left.is_unplayed:
        return campaign.encounters
    return campaign.encounters | {left.id: replace(left, last_day=campaign.day)}


def _enter(
    step: Step, campaign: Campaign, encounter: Encounter, *, preparing: bool = False, was: str = ""
) -> None:
    """Make an encounter the current one, tell it, and bring in the players who come along.

    `was` is the id that the encounter had before, if it has just been given a name.
    """
    companions = splitting.companions(step)
    encounter = replace(encounter, preparing=preparing)
    encounters = _with_day_of_leaving(campaign) | {encounter.id: encounter}
    step.open(replace(campaign, encounters=encounters, current=encounter.id))
    step.tell(ENTERED, preparing=preparing, encounter=encounter.name, was=was)
    # The party has lived on elsewhere since this encounter was left.
    step.rulebook.on_arrival(step, list(step.cast))
    joining = splitting.arrive(step, companions) if companions else _players_joining(step)
    step.rulebook.settle(step)
    step.rulebook.check_playable(step)
    taken = {fold(named.name) for named in (*step.cast.values(), *step.places.values())}
    if joining := [character for character in joining if fold(character.name) not in taken]:
        step.tell(PRESENT, who=bring_in(step, joining))


def _players_joining(step: Step) -> list[Character]:
    """Return the living players who have not left the current encounter, if it is still at turn 0."""
    players = [] if step.encounter.turn else whereabouts.living_players(step.campaign)
    return [character for character in players if character.id not in step.encounter.absent]


def prepare(step: Step, name: str) -> None:
    """Go to a new encounter, or an unplayed one of that name, unseen by the players."""
    campaign, current = step.snapshot(), step.encounter
    if (earlier := called(name, campaign.encounters.values())) and earlier.is_unplayed:
        if earlier.id != current.id or not current.preparing:
            _enter(step, campaign, earlier, preparing=True)
        return
    blank = not (current.turn or current.split or campaign.encounter.actions or step.timers or step.places)
    blank = blank and not (current.opened and current.clocks)  # a whole score may be played in turn 0
    if current.name.isdigit() and blank and all(character.party for character in step.cast.values()):
        # Nobody named this one or used it, so it becomes the new one instead of being left behind.
        campaign, unnamed = _without_encounter(campaign, current.id), campaign.encounter
        named = replace(unnamed, id=fresh_encounter(campaign, name).id, name=name, opened=False)
        _enter(step, campaign, named, preparing=True, was=current.id)
    else:
        _enter(step, campaign, fresh_encounter(campaign, name), preparing=True)


def prepare_or_begin(step: Step, name: str, visible: bool = False) -> None:
    """Run `prepare`. With `visible`, play begins there at once, as it would after `switch`."""
    prepare(step, name)
    if visible:
        switch(step, step.encounter)


def switch(step: Step, encounter: Encounter) -> None:
    """Run `switch`: go to another encounter, or start playing the one that is being prepared."""
    if encounter.id != step.encounter.id or encounter.preparing:
        campaign = step.snapshot()
        _enter(step, campaign, campaign.encounters[encounter.id])


def copy(step: Step, name: str) -> None:
    """Run `copy`: make a copy of this encounter at turn 0, and go to prepare it."""
    campaign = step.snapshot()
    check_room(step, sum(not character.party for character in step.cast.values()))
    _enter(
        step,
        campaign,
        replace(
            campaign.encounter,
            id=fresh_encounter(campaign, name).id,
            name=name,
            turn=0,
            opened=False,
            read=0,
            last_day=0,
            imported="",
            round=Round(),
            leftovers=(),
            reacted=(),
            lairs_spent=(),
            split=None,
        ),
        preparing=True,
    )


def _file_name(encounter: Encounter) -> str:
    """Return the name of the file that is to hold an ended encounter.

    It depends on the contents, so that ending it twice never overwrites what undo may want back.
    """
    slug = re.sub(r"[^a-z0-9]", "", fold(encounter.name))[:40] or "encounter"
    return f"{slug}-{blake2s(repr(encounter).encode(), digest_size=4).hexdigest()}"


def end(step: Step, following: Encounter | None = None) -> None:
    """Run `end`: archive this encounter, and go to `following`, or else the next, or else a new one."""
    step.rulebook.on_ending(step)
    whole, campaign = replace(step.whole_encounter(), split=None), step.snapshot()
    if whole.timers:  # its file will not hold the kept clocks that they may name
        whole = replace(whole, gone=(*whole.gone, *campaign.clocks))
    if following and following.id == whole.id:
        raise Refusal("That is the scene being ended. Name the one to go on to, or none.")
    left = {id: clock for id, clock in whole.clocks.items() if clock.filled < clock.size}
    record = Ended(id=whole.id, name=whole.name, file=_file_name(whole), last_day=campaign.day, clocks=left)
    step.archived[record.file] = whole
    step.tell(ENDED, encounter=whole.name, id=whole.id, who=list(step.cast.values()))
    experience.tell_of_xp(step)
    if running := [action.name for action in whole.actions.values() if action.running]:
        step.remark(ACTIONS_LEFT(actions=running))
    if whole.timers:
        step.remark(TIMERS_LEFT(count=len(whole.timers)))
    following = following or _next_encounter(campaign)
    campaign = replace(_without_encounter(campaign, whole.id), ended=campaign.ended | {whole.id: record})
    if campaign.encounters and not following:
        step.remark(STILL_OPEN(encounters=[other.name for other in campaign.encounters.values()]))
    _enter(step, campaign, following or _numbered_encounter(campaign))


def _next_encounter(campaign: Campaign) -> Encounter | None:
    """Return the encounter after the current one, or else the first that the party has not left behind."""
    encounters, index = list(campaign.encounters.values()), list(campaign.encounters).index(campaign.current)
    if later := encounters[index + 1 :]:
        return later[0]
    with_players = {encounter.id for encounter in whereabouts.elsewhere(campaign).values()}
    for earlier in encounters[:index]:
        # Nobody has left for a scene that is only being prepared.
        if campaign.encounter.preparing or earlier.is_unplayed or earlier.id in with_players:
            return earlier
    return None


def _numbered_encounter(campaign: Campaign) -> Encounter:
    """Return an empty encounter whose name is a number that no other has."""
    number = int(FIRST_ENCOUNTER) + len(campaign.ended)
    while called(str(number), (*campaign.ended.values(), *campaign.encounters.values())):
        number += 1
    return fresh_encounter(campaign, str(number))


def reopen(step: Step, encounter: Ended) -> None:
    """Run `reopen`: bring an ended encounter back from its file, and go to it."""
    campaign, whole = step.snapshot(), read_ended(step, encounter)
    members, local = (
        campaign.party,
        {fold(character.name) for character in whole.characters.values() if not character.party},
    )
    # The party has lived on since, so its sheets win; anyone it has lost stays as they were.
    characters = {}
    for id, character in whole.characters.items():
        if character.party in members and fold(members[character.party].name) not in local:
            characters[id] = party.situation_of(character)
        else:
            characters[id] = replace(character, party="", player=False)
    check_room(step, sum(not character.party for character in characters.values()))
    absent = tuple(id for id in whole.absent if id in members)
    whole = replace(whole, id=encounter.id, name=encounter.name, characters=characters, absent=absent)
    whole = brought_up_to_date(step, encounter, _without_clocks_kept_since(campaign, whole))
    still_ended = {id: record for id, record in campaign.ended.items() if id != whole.id}
    _enter(step, replace(campaign, ended=still_ended), whole)


def _without_clocks_kept_since(campaign: Campaign, ended: Encounter) -> Encounter:
    """Return an ended encounter without the clocks whose name or id a campaign's clock now has."""
    taken = {fold(word) for clock in campaign.clocks.values() for word in (clock.id, clock.name)}
    outlived = [id for id, clock in ended.clocks.items() if taken & {fold(id), fold(clock.name)}]
    clocks = {id: clock for id, clock in ended.clocks.items() if id not in outlived}
    return replace(ended, clocks=clocks, gone=(*ended.gone, *outlived))


def _changing_scene(move: Callable[..., None], step: Step, **arguments: Any) -> None:
    """Run a verb that changes the scene inside the mechanics' hook, so that they can bring things along."""
    if whereabouts.is_split(step.campaign):
        step.open(whereabouts.with_all_placed(step.snapshot()))
    before = step.snapshot()
    with step.rulebook.changing_scene(step):
        move(step, **arguments)
    left_behind.tell_of_hazards(step, before)


class OpenEncounter(Reference):
    """The argument that names an open encounter.

    It suggests the current one only while it is being prepared.
    """

    def choices(self, context: Context) -> Iterable[str]:
        """Return the names of the other open encounters, and this one's while it is being prepared."""
        here = context.scene.encounter
        return [name for name in super().choices(context) if name != quote(here.name) or here.preparing]


_OPEN = OpenEncounter(
    "encounters",
    lambda scene: scene.campaign.encounters,
    N_("There is no other scene. `prepare` makes one."),
)
_ENDED = Reference("encounters", lambda scene: scene.campaign.ended, N_("No scene has ended yet."))

VERBS = tuple(
    Verb(term, help, params, partial(_changing_scene, run), ENCOUNTER_KEY, letters, deferrable=False)
    for term, help, params, run, letters in (
        (
            Term("switch", "ir"),
            N_("Go to another scene. This one waits as it is."),
            (Param(ENCOUNTER, _OPEN, N_("which scene"), required=True, keyword="encounter"),),
            switch,
            "si",
        ),
        (
            Term("prepare", "preparar"),
            N_("Make a scene and go to it, or go back to preparing one. The players join."),
            (NAME, replace(flag(VISIBLE, N_("play it now, in the players' sight")), lower_case=True)),
            prepare_or_begin,
            "pp",
        ),
        (
            Term("copy", "copiar"),
            N_("Copy this scene, from its start, and go to the copy."),
            (NAME,),
            copy,
            "cc",
        ),
        (
            Term("end", "terminar"),
            N_("End this scene and go to the next."),
            (Param(ENCOUNTER, _OPEN, N_("the one to go on to"), keyword="following"),),
            end,
            "et",
        ),
        (
            Term("reopen", "reabrir"),
            N_("Bring an ended scene back."),
            (Param(ENCOUNTER, _ENDED, N_("which scene"), required=True, keyword="encounter"),),
            reopen,
            "rr",
        ),
    )
)


class Encounters(Mechanic):
    """The verbs that move between encounters, and the list of encounters in JSON."""

    section = Section.CAMPAIGN
    verbs = (*VERBS, splitting.SEND)

    def report(self, analysis: SceneAnalysis) -> dict[str, Any]:
        """Return the JSON keys for the campaign's encounters, and for where a split party is."""
        campaign = analysis.scene.campaign
        return {
            "campaign": campaign.name,
            "encounter": campaign.encounter.name,
            "encounters": [encounter.name for encounter in campaign.encounters.values()],
            "ended": [ended.name for ended in campaign.ended.values()],
            "elsewhere": {
                campaign.party[id].name: encounter.name
                for id, encounter in whereabouts.elsewhere(campaign).items()
            },
        }
