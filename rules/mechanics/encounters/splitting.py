"""A party that splits: sending some to another scene, and who then goes where the GM goes."""

from collections.abc import Iterable

from msgspec import Struct

from rules.engine.step import Step
from rules.language.durations import Time
from rules.language.names import Name
from rules.language.params import ANYONE
from rules.language.references import SCENE, called, printed_as
from rules.language.verb import Context, Param, Verb
from rules.language.who import Who, starts_with_and
from rules.language.words import Word, Words, in_quotes, quote
from rules.mechanics.core.cast.mechanic import remove
from rules.mechanics.core.cast.seating import STRANDED, bring_in, fresh_encounter, seat
from rules.mechanics.core.menus import ENCOUNTER_KEY
from rules.mechanics.core.statuses.lifecycle import give, within_maximum
from rules.model import limits, party, whereabouts
from rules.model.events import EventKind, Remark, Tone
from rules.model.messages import N_, Message, Refusal, name_taken
from rules.model.records import replace
from rules.model.scene import Scene
from rules.model.state import Breath, Character, Encounter
from rules.model.terms import ENCOUNTER, TO, Term
from rules.model.time import DAY

SENT = EventKind("sent", N_("Sent to {encounter:title}: {who:names}."), Tone.NOTICE)
BEHIND = Remark("scene-behind", N_("This scene is {count:turns} behind the rest of the party."))
LONG_BEHIND = Remark("scene-long-behind", N_("This scene is {behind:span} behind the rest of the party."))
ALL_SENT = Remark("all-sent", N_("No player is left in this scene."))
NOT_HERE = Remark("not-here", N_("Left out, as they are elsewhere: {who:names}."))
STILL_LISTED = Remark(
    "still-listed",
    N_("Elsewhere, but kept here for what you have prepared: {who:names}. `remove` takes them out."),
)

_LEAST_WAITED = 50  # turns. Fewer are more likely a fight, to be played out
_BEFORE_A_PLACE = (*TO.spellings, "into", "the", "el", "la")


class Companions(Struct, frozen=True):
    """The players who are with the GM, and the scene where they are."""

    members: tuple[str, ...]
    origin: Encounter


def companions(step: Step) -> Companions | None:
    """Return the living players in this scene and their time, or None unless the party is split."""
    if not whereabouts.is_split(step.campaign):
        return None
    members = tuple(
        character.party for character in step.cast.values() if character.player and not character.dead
    )
    return Companions(members, step.encounter)


def arrive(step: Step, coming: Companions) -> list[Character]:
    """Settle who is in the scene that the GM has just come to, and return the players who are to join it."""
    encounter, campaign = step.encounter, step.snapshot()
    stranded = [campaign.party[id] for id in coming.members if not whereabouts.scene_holding(campaign, id)]
    if not encounter.is_unplayed:
        others = (scene.split for scene in campaign.encounters.values() if scene.id != encounter.id)
        sent = {id for split in others if split for id in split.sent if id not in coming.members}
        _leave_out(step, [character for character in step.cast.values() if character.party in sent])
        encounter = step.encounter
    if encounter.split and encounter.split.players:  # it is already someone's
        if skipped := encounter.split.skipped:
            step.remark(LONG_BEHIND(behind=(skipped, "seconds")))
            if days := min(skipped // DAY, limits.COUNT):
                step.offer("days", days, label=_letting_pass(days, "days"))
            else:
                step.offer(
                    "wait", Time(skipped).spoken(step.language), label=_letting_pass(skipped, "seconds")
                )
        elif behind := whereabouts.turns_behind(campaign, encounter):
            _offer_to_catch_up(step, behind)
        return stranded
    step.encounter = replace(encounter, split=whereabouts.starting_from(coming.origin, encounter.turn))
    if encounter.is_unplayed:
        _keep_only(step, coming.members)
        return [campaign.party[id] for id in coming.members if id not in encounter.absent]
    if stranded:
        step.remark(STRANDED(who=[member.name for member in stranded]))
    return []


def _offer_to_catch_up(step: Step, turns: int) -> None:
    """Remark that this scene is behind the rest of the party, and offer to let that time pass."""
    if turns < _LEAST_WAITED:
        step.remark(BEHIND(count=turns))
        step.offer("next", turns, label=_letting_pass(turns, "turns"))
    else:
        seconds = min(limits.SECONDS, turns * step.pack.turn_seconds)
        step.remark(LONG_BEHIND(behind=(seconds, "seconds")))
        step.offer("wait", Time(seconds).spoken(step.language), label=_letting_pass(seconds, "seconds"))


def _letting_pass(count: int, unit: str) -> Message:
    """Return the label of an offer to let so many turns, seconds or days pass."""
    return Message("let {length:span} pass", length=(count, unit))


def _has_a_part(step: Step, character: Character) -> bool:
    """Whether something has been prepared for a character here."""
    is_at_work = any(character.id in action.who for action in step.actions.values() if not action.daily)
    return bool(is_at_work or character.place or character.breath or character.bearing("hazard"))


def _leave_out(step: Step, others: list[Character]) -> None:
    """Take players who are elsewhere off this scene's list, unless something here concerns them."""
    if expected := [character.name for character in others if _has_a_part(step, character)]:
        step.remark(STILL_LISTED(who=expected))
    if leaving := [character for character in others if not _has_a_part(step, character)]:
        absent, told = step.encounter.absent, len(step.events)
        remove(step, leaving)
        del step.events[told:]
        step.encounter = replace(step.encounter, absent=absent)
        step.remark(NOT_HERE(who=[character.name for character in leaving]))


def _keep_only(step: Step, members: tuple[str, ...]) -> None:
    """Leave out all players but these members, and make this their scene once it opens."""
    _leave_out(
        step,
        [
            character
            for character in step.cast.values()
            if character.player and character.party not in members
        ],
    )
    campaign = step.snapshot()
    for member in members:
        if scene := whereabouts.scene_holding(campaign, member):
            campaign = whereabouts.with_players_in(campaign, scene.id, [member])
    step.open(campaign)


def send(step: Step, who: list[Character], encounter: str) -> None:
    """Move characters to another encounter, or a new one, while the GM stays here."""
    campaign, here = step.snapshot(), step.encounter.id
    known = printed_as(encounter, campaign.encounters.values())
    if known and known.id == here:
        raise Refusal("They are in {encounter:title} already.", encounter=known.name)
    target = known or fresh_encounter(campaign, encounter)
    players = [character.party for character in who if character.player]
    if players:
        step.open(whereabouts.with_all_placed(campaign))
    breaths = {character.id: _own_breath(step, character) for character in who}
    remove(step, who)
    step.tell(SENT, who=who, encounter=target.name)
    campaign = step.snapshot()
    if not known:
        campaign = replace(campaign, encounters=campaign.encounters | {target.id: target})
    if players:
        campaign = whereabouts.with_players_in(campaign, target.id, players, sent=True)
    told, remarked = len(step.events), len(step.remarks)
    step.open(replace(campaign, current=target.id))
    if target.is_unplayed and (players or not known):
        _leave_out_the_others(step)
    for character in who:
        _take_in(step, character, breaths[character.id])
    if players:  # seating them has cleared it
        step.open(whereabouts.with_players_in(step.snapshot(), target.id, players, sent=True))
    del step.events[told:], step.remarks[remarked:]  # they would be logged in the wrong scene
    step.open(replace(step.snapshot(), current=here))
    if players and not whereabouts.has_players(step.cast.values()):
        step.remark(ALL_SENT())
        step.offer(
            "switch", quote(target.name), label=Message("go to {encounter:title}", encounter=target.name)
        )


def _own_breath(scene: Scene, character: Character) -> Breath | None:
    """Return a character's held breath, unless it is due only to a strangler or a place."""
    breath = character.breath
    if not breath or (not breath.lasting and (breath.by or scene.is_airless_for(character))):
        return None
    return replace(breath, by=())


def _leave_out_the_others(step: Step) -> None:
    """Mark as absent from this scene every player who was not sent to it."""
    theirs = step.encounter.split.players if step.encounter.split else ()
    if listed := [
        character for character in step.cast.values() if character.player and character.party not in theirs
    ]:
        remove(step, listed)
    others = (
        member.id for member in step.campaign.party.values() if member.player and member.id not in theirs
    )
    step.encounter = replace(step.encounter, absent=tuple(dict.fromkeys((*step.encounter.absent, *others))))


def _take_in(step: Step, leaver: Character, breath: Breath | None) -> None:
    """Seat someone who was sent to this scene, with their breath and their hazards."""
    there = next(
        (character for character in step.cast.values() if leaver.party and character.party == leaver.party),
        None,
    )
    if not there and called(leaver.name, (*step.cast.values(), *step.places.values())):
        raise name_taken(leaver.name)
    if not there and leaver.party:
        (there,) = bring_in(step, [step.campaign.party[leaver.party]])
    if not there:
        untimed = tuple(status for status in leaver.statuses if not status.lasts.until)
        (there,) = seat(step, [party.sheet_of(within_maximum(replace(leaver, statuses=untimed)), leaver.id)])
    there = step.put(replace(step.cast[there.id], breath=breath or there.breath))
    for hazard in leaver.bearing("hazard").values():
        there = give(step, there, hazard)


class Destination(Name):
    """The name of an encounter, old or new. The start of an old one is a shorthand for it."""

    may_name = ("encounters",)

    def take(self, words: Words, context: Context) -> str:
        """Take an encounter's name and return it, pointing out when it is only part of an old one's."""
        is_more_of_who = len(words) > 1 and (starts_with_and(words) or Who().surely_starts(words, context))
        if is_more_of_who and not self._is_known(words, context):
            raise Refusal(
                'Put commas between the names before "{word}".', word=words.peek(len(words) - 1).text
            )
        while len(words) > 1 and words.peek().raw in _BEFORE_A_PLACE and not self._is_known(words, context):
            words.pop()
        first, name = words.peek(), super().take(words, context)
        word = Word(quote(name), 0)
        if SCENE.fits(word, context):
            whole = context.scene.campaign.encounters[SCENE.read(word, context)].name
            if SCENE.is_whole_name(name, context):
                return whole
            if not first.quoted:
                context.point_out("begun-encounter", words, first.start, in_quotes(whole))
        return name

    def _is_known(self, words: Words, context: Context) -> bool:
        """Whether all the words that are left are an encounter's whole name."""
        return SCENE.is_whole_name(" ".join(word.text for word in words.ahead(len(words))), context)

    def choices(self, context: Context) -> Iterable[str]:
        """Return the names of the campaign's other encounters."""
        others: Iterable[Encounter] = context.scene.campaign.encounters.values()
        return [quote(character.name) for character in others if character.id != context.scene.encounter.id]


SEND = Verb(
    Term("send", "enviar", "mandar"),
    N_("Split the party: move some to another scene, or a new one. You stay here."),
    (ANYONE, Param(ENCOUNTER, Destination(), N_("to which scene"), required=True, keyword="encounter")),
    send,
    ENCOUNTER_KEY,
    "dv",
    deferrable=False,
)
