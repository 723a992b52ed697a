"""Explosions, and the fire that they may leave."""

from typing import Any

from rules.engine.mechanic import Mechanic, Section
from rules.engine.step import Step
from rules.language.kinds import Choice
from rules.language.params import WHO
from rules.language.verb import Param, Verb
from rules.language.who import Who, members
from rules.mechanics.core.damage.wounds import hurt
from rules.mechanics.core.menus import HAZARD_KEY
from rules.mechanics.core.statuses.hazards import hazard, make_hazard, set_place_hazard, sizes_of
from rules.model.events import EventKind, Tone
from rules.model.messages import N_
from rules.model.pack import Pack
from rules.model.records import replace
from rules.model.scene import Scene
from rules.model.state import Character, Place
from rules.model.terms import FIRE, Term

EXPLODED = EventKind(
    "exploded",
    N_("An explosion!"),
    Tone.NOTICE,
    public=True,
    brief=N_("explosion, {damage} of fire"),
    each=True,
    restates=True,
    also=("who",),
)


class Blast(Who):
    """The argument for who is caught in an explosion, which resolves to the characters and the places named.

    A place can explode with nobody in it, and keeps the fire.
    """

    def resolve(self, value: tuple[str, ...], scene: Scene) -> Any:
        """Return the characters who are caught, and the places that were named."""
        places = [scene.places[id] for id in value if id in scene.places]
        caught = members(scene, value) if places else super().resolve(value, scene)
        return caught, places


def explode(step: Step, who: tuple[list[Character], list[Place]], fire: str | None = None) -> None:
    """Run `explode`: deal the explosion's damage, and leave any `fire` on the places or the survivors."""
    caught, places = who
    # A place is seen to explode whoever is in it.
    step.tell(EXPLODED, who=[] if places else caught, damage=step.rules.explosion)
    for character in caught:
        hurt(step, character, step.rules.explosion, FIRE.en)
    if fire:
        for place in places:
            set_place_hazard(step, place, make_hazard(step, FIRE.en, fire, None))
        burning = {place.id for place in places}
        survivors = (step.cast[character.id] for character in caught if character.place not in burning)
        hazard(step, [character for character in survivors if not character.dead], FIRE.en, fire)


def _with_sizes(verb: Verb, pack: Pack) -> Verb:
    """Return the `explode` verb with a parameter for the pack's sizes of fire."""
    fire = Param(FIRE, Choice(*sizes_of(pack, FIRE.en)), N_("a fire left behind"))
    return replace(verb, params=(*verb.params, fire))


VERBS = (
    Verb(
        Term("explode", "explotar", "explosión"),
        N_("An explosion. With a size, it leaves a fire."),
        (replace(WHO, kind=Blast()),),
        explode,
        HAZARD_KEY,
        "xx",
        needs="explode",
        adapt_to_pack=_with_sizes,
    ),
)


class Explosions(Mechanic):
    """The `explode` verb."""

    section = Section.HARM
    verbs = VERBS
