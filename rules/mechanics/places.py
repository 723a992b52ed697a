"""Places, which hold hazards or a lack of air for whoever is inside."""

from collections.abc import Collection, Iterable
from typing import Any

from rules.dice.amounts import Amount
from rules.engine.analysis import SceneAnalysis
from rules.engine.facts import BEARER, Audience, Expectation, Fact, Urgency
from rules.engine.mechanic import Mechanic, Section
from rules.engine.step import Step
from rules.language.durations import Time
from rules.language.kinds import Either
from rules.language.params import NAME, TURNS, WHO, flag, option
from rules.language.references import PLACE, DamageKind, called
from rules.language.verb import Context, Key, Param, Verb, needing
from rules.language.who import Who, name_of
from rules.mechanics.core.damage.wounds import HARM, hurt
from rules.mechanics.core.statuses import hazards, lifecycle
from rules.mechanics.core.statuses.harms import as_harm
from rules.mechanics.core.statuses.place_words import AIRLESS, PlaceName
from rules.model.events import EventKind, Remark, Tone
from rules.model.invalid import check_known
from rules.model.messages import N_, Message, Refusal, name_taken
from rules.model.records import replace
from rules.model.state import Character, Encounter, Place
from rules.model.terms import CROWDS, OUT, Term, match

NAMED = EventKind("place-named", N_("New place: {place}."))
FLOODED = EventKind("place-airless", N_("{place} has no air."), Tone.NOTICE)
AIRED = EventKind("place-aired", N_("{place} has air."))
ENTERED = EventKind("entered", N_("{who} enters {place}."), public=True)
LEFT = EventKind("left", N_("{who} leaves {place}."), public=True)
SAFE = EventKind("safe", N_("{who} needs no rescue."), Tone.QUIET)

NEEDS_AIR = Remark("needs-air", N_("{who} has no air. `breathe {who:quoted}` gives them some."))
MOVE = Term("move", "mover")


def place(
    step: Step,
    name: str,
    kind: str = "",
    size: Amount | str | None = None,
    turns: int | Time | None = None,
    airless: bool | None = None,
    safe: bool = False,
    gasp: bool = False,
    entering: list[Character] | None = None,
    reroll: bool = False,
) -> None:
    """Run `place`: make a place if it is new, change its hazard or its air, and move in any who are named."""
    if turns and not kind:
        raise Refusal("Turns belong to a hazard, as in `place {name:quoted} fire small 3`.", name=name)
    here = called(name, step.places.values()) or _make_place(step, name)
    if safe:
        lifecycle.end(step, here, here.statuses)
        airless = bool(airless)
    if kind or size is not None:
        _change_hazard(step, step.places[here.id], kind, size, turns, reroll=reroll)
    if airless is not None and airless != here.airless:
        step.places[here.id] = replace(step.places[here.id], airless=airless)
        step.tell(FLOODED if airless else AIRED, place=here.name)
        for character in step.inside(here):
            step.rulebook.on_air_change(step, character.id, had_air=airless, is_forewarned=not gasp)
    if entering:
        move(step, entering, step.places[here.id], gasp)


def _make_place(step: Step, name: str) -> Place:
    """Make a place of this name, tell it and return it. Refuse a character's name or a reserved word."""
    if called(name, step.cast.values()) or match(name, (*CROWDS, OUT)):
        raise name_taken(name)
    (id,) = step.new_ids([name])
    step.places[id] = Place(id=id, name=name)
    step.tell(NAMED, place=name)
    return step.places[id]


def _change_hazard(
    step: Step, here: Place, kind: str, size: Amount | str | None, turns: int | Time | None, *, reroll: bool
) -> None:
    """Put a hazard on a place, or end that kind of hazard there if its damage is 0."""
    if not kind:
        raise Refusal("Name the kind of hazard first, as in `place {name:quoted} fire 10`.", name=here.name)
    made = hazards.make_hazard(step, kind, size, turns, reroll=reroll)
    if made.harm:
        hazards.set_place_hazard(step, here, made)
    else:
        lifecycle.end(
            step, here, [status for status in here.statuses if step.pack.find(made.name, [status.name])]
        )


def move(step: Step, who: list[Character], place: Place | Term, gasp: bool = False) -> None:
    """Run `move`: take characters into a place or out of one, with any change of air and harm on entering.

    With `gasp`, they have no time to take a breath.
    """
    goal = place if isinstance(place, Place) else Place()
    for before in who:
        if before.place == goal.id:
            continue
        after = step.put(replace(before, place=goal.id))
        if before.place:
            step.tell(LEFT, who=after, place=step.places[before.place].name)
        if goal.id:
            step.tell(ENTERED, who=after, place=goal.name)
        had_air = not step.is_airless_for(before)
        if goal.airless or not had_air:
            step.rulebook.on_air_change(step, after.id, had_air=had_air, is_forewarned=not gasp)
        if step.rules.enter_hurts:
            for harm in [as_harm(step, status) for status in goal.statuses]:
                points = step.total(harm.dice, HARM(harm.kind)) if harm.dice else harm.damage
                hurt(step, after, points, harm.kind)


def rescue(step: Step, who: list[Character], kind: str = "", by: list[Character] | None = None) -> None:
    """Run `rescue`: end characters' hazards, or one kind, and pull them out of a dangerous place.

    With `by`, it only ends those that these characters keep up.
    """
    for character in who:
        theirs = character.bearing("hazard").values()
        ended = [status for status in theirs if not kind or step.pack.find(kind, [status.known_as])]
        if by:
            keepers = [keeper.id for keeper in by]
            ended = [status for status in ended if hazards.kept_by(step, status) in keepers]
        lifecycle.remove(step, character, ended)
        for status in ended:
            step.tell(hazards.RESCUED, who=character, kind=status.known_as)
        here = step.places.get(character.place, Place())
        if by:
            is_dangerous = False
        elif kind:
            is_dangerous = bool(step.pack.find(kind, here.bearing("hazard")))
        else:
            is_dangerous = bool(here.statuses) or here.airless
        if is_dangerous:
            move(step, [step.cast[character.id]], OUT)
        elif not ended and character.breath:
            step.remark(NEEDS_AIR(who=character.name))
        elif not ended:
            step.tell(SAFE, who=character)


_GASP = flag(Term("gasp", "desprevenido"), N_("no time to take a breath"), needs="breath")

VERBS = (
    Verb(
        Term("rescue", "rescatar"),
        N_("End someone's hazards, and pull them out of a dangerous place."),
        (WHO, Param(Term("kind", "tipo"), DamageKind(), N_("only this kind")), hazards.BY),
        rescue,
        Key("rescue", "r", N_("rescue")),
    ),
    Verb(
        Term("place", "lugar"),
        N_("Name a place, or change it for all inside. A hazard of 0 ends."),
        (
            replace(NAME, kind=PlaceName()),
            replace(hazards.KIND, required=False),
            hazards.SIZE,
            TURNS,
            replace(flag(AIRLESS, N_("it has no air"), needs="breath"), lower_case=True),
            flag(Term("safe", "seguro", "a salvo"), N_("end its hazards and give it air")),
            _GASP,
            replace(
                option(Term("enter", "entran"), Who(), N_("who goes in now"), keyword="entering"),
                exact=True,
                needs_equals=True,
            ),
            hazards.REROLL,
        ),
        place,
        Key("place", "p", N_("place")),
    ),
    Verb(
        MOVE,
        N_("Go into a place, or out."),
        (WHO, Param(Term("place", "lugar"), Either(PLACE, OUT), N_("where to"), required=True), _GASP),
        move,
        Key("move", "m", N_("move in or out")),
    ),
)


class Places(Mechanic):
    """The verbs for places and rescues, their checks, and what is shown of them."""

    section = Section.HARM
    verbs = needing("health", VERBS)

    def on_fleeing(self, step: Step, fleeing: Collection[str]) -> None:
        """Take those who flee out of their places."""
        move(step, [step.cast[id] for id in fleeing], OUT)

    def on_forgetting_place(self, step: Step, place: Place) -> None:
        """Take everyone out of a place that is about to be deleted."""
        move(step, step.inside(place), OUT)

    def on_death(self, character: Character) -> Character:
        """Return a dead character as being in no place."""
        return replace(character, place="")

    def check(self, context: Context, earlier: Encounter | None) -> None:
        """Raise `Invalid` if someone is in a place that does not exist."""
        for character in context.scene.cast.values():
            check_known(character.place, context.scene.places, ("characters", character.id, "place"))

    def facts(self, analysis: SceneAnalysis, character: Character) -> Iterable[Fact]:
        """Yield the fact that shows which place a character is in, if any."""
        if place := analysis.scene.places.get(character.place):
            tag = f"@{place.name}"
            yield Fact(
                label=Message("place"),
                value=place.name,
                tag=tag,
                audience=Audience.TABLE,
                at_table=tag,
                weight="info",
                edit=(MOVE, BEARER, ""),
            )

    def expects(self, analysis: SceneAnalysis) -> Iterable[Expectation]:
        """Yield the line that lists the scene's places."""
        if places := list(analysis.scene.places.values()):
            yield Expectation(
                Urgency.BACKGROUND, Tone.QUIET, Message("Places: {places:places}.", places=places)
            )

    def report_character(self, analysis: SceneAnalysis, character: Character) -> dict[str, Any]:
        """Return the JSON key for the place that a character is in."""
        return {"place": name_of(analysis.scene, character.place) or None}

    def report(self, analysis: SceneAnalysis) -> dict[str, Any]:
        """Return the JSON key for the places, with each one's hazards and whether it has air."""
        places = {}
        for place in analysis.scene.places.values():
            harms = {hazard.name: as_harm(analysis.scene, hazard) for hazard in place.statuses}
            places[place.name] = hazards.reported(harms) | {"airless": place.airless}
        return {"places": places}
