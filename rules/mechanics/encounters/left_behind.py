"""What is told of the players' hazards and held breath, which stay in their scene as the party moves."""

from rules.engine.step import Step
from rules.language.words import quote
from rules.mechanics.core.statuses.hazards import REROLL
from rules.model import party, terms, whereabouts
from rules.model.events import EventKind, Tone
from rules.model.messages import N_, Message
from rules.model.state import Campaign, Character
from rules.model.status import Duration, Status

HAZARD_LEFT = EventKind(
    "hazard-left", N_("{who} leaves this behind in {encounter:title}: {kinds:terms}."), Tone.NOTICE
)
HAZARD_WAITS = EventKind(
    "hazard-waits", N_("{who} still has this from the last time here: {kinds:terms}."), Tone.NOTICE
)
BREATH_LEFT = EventKind("breath-left", N_("{who} was without air in {encounter:title}."), Tone.NOTICE)
BREATH_WAITS = EventKind(
    "breath-waits", N_("{who} is still without air from the last time here."), Tone.NOTICE
)


def tell_of_hazards(step: Step, before: Campaign) -> None:
    """Tell what each player who has just arrived leaves behind or finds again, and offer to undo that."""
    here, earlier = step.encounter, before.encounters.get(step.encounter.id)
    is_new = earlier.preparing if earlier else here.id not in before.ended
    # To come back from preparing another scene is to go on with this one.
    if here.preparing or (before.encounter.preparing and not is_new):
        return
    for player in step.cast.values():
        origin = (
            whereabouts.scene_holding(before, player.party) if player.player and not player.dead else None
        )
        if not origin or origin.id == here.id:
            continue
        (was,) = (one for one in party.cast_of(before, origin).values() if one.party == player.party)
        _tell_what_is_left(step, player, was, origin.name)
        if not is_new:
            _tell_what_waits(step, player, was)


def _tell_what_is_left(step: Step, player: Character, was: Character, origin: str) -> None:
    """Tell of what a player had in the scene that they come from, and has not here."""
    left = [hazard for name, hazard in was.bearing("hazard").items() if name not in player.bearing("hazard")]
    if left:
        step.tell(HAZARD_LEFT, who=player, encounter=origin, kinds=[hazard.known_as for hazard in left])
    for hazard in left:
        _offer_to_bring(step, player, hazard)
    if was.breath and not player.breath:
        step.tell(BREATH_LEFT, who=player, encounter=origin)


def _offer_to_bring(step: Step, player: Character, hazard: Status) -> None:
    """Offer to give a player a hazard again, if its harm and its turns are all that there is to it."""
    if hazard.save or hazard.by or hazard.lasts != Duration(turns=hazard.lasts.turns):
        return
    words = [quote(player.name), quote(step.pack.spoken(hazard.known_as, step.language)), hazard.harm]
    if hazard.lasts.turns:
        words.append(f"{terms.TURNS.spoken(step.language)}={hazard.lasts.turns}")
    if isinstance(hazard.harm, str):
        words.append(REROLL.term.spoken(step.language))
    step.offer(
        "hazard",
        *words,
        label=Message("{who} brings it along: {kind:term}", who=player.name, kind=hazard.known_as),
    )


def _tell_what_waits(step: Step, player: Character, was: Character) -> None:
    """Tell of what a player has here, and had not in the scene that they come from."""
    old = [hazard for name, hazard in player.bearing("hazard").items() if name not in was.bearing("hazard")]
    if old:
        step.tell(HAZARD_WAITS, who=player, kinds=[hazard.known_as for hazard in old])
    for hazard in old:
        label = Message("end it for {who}: {kind:term}", who=player.name, kind=hazard.known_as)
        step.offer(
            "rescue", quote(player.name), quote(step.pack.spoken(hazard.known_as, step.language)), label=label
        )
    if player.breath and not was.breath:
        step.tell(BREATH_WAITS, who=player)
