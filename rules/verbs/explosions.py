"""Explosions, and the fire that they may leave."""

from typing import Any

from msgspec.structs import replace

from rules.events import EventKind, Tone
from rules.grammar.kinds import Choice
from rules.grammar.params import WHO
from rules.grammar.verb import Param, Verb
from rules.grammar.who import Who, members
from rules.messages import N_
from rules.scene import Scene
from rules.state import Character, Place
from rules.terms import FIRE, Term
from rules.verbs.damage import hurt
from rules.verbs.hazards import HAZARD_KEY, SIZES, hazard, make_hazard, set_place_hazard

EXPLODED = EventKind(
    "exploded", N_("An explosion!"), Tone.NOTICE, public=True, brief=N_("explosion, {damage} of fire")
)


class Blast(Who):
    """As WHO, with the places named: one can explode with nobody in it, and keeps the fire."""

    def resolve(self, value: tuple[str, ...], scene: Scene) -> Any:
        places = [scene.places[id] for id in value if id in scene.places]
        return members(scene, value) if places else super().resolve(value, scene), places


def explode(scene: Scene, who: tuple[list[Character], list[Place]], fire: str | None = None) -> None:
    caught, places = who
    scene.tell(EXPLODED, who=caught, damage=scene.rules.explosion)
    for character in caught:
        hurt(scene, character, scene.rules.explosion, FIRE.en)
    if fire:
        for place in places:
            set_place_hazard(scene, place, *make_hazard(scene, FIRE.en, fire, None))
        burning = {each.id for each in places}
        survivors = (scene.cast[each.id] for each in caught if each.place not in burning)
        hazard(scene, [each for each in survivors if not each.dead], FIRE.en, fire)


VERBS = (
    Verb(
        Term("explode", "explotar", "explosión"),
        N_("An explosion. With a size, it leaves a fire."),
        (replace(WHO, kind=Blast()), Param(FIRE, Choice(*SIZES[FIRE.en]), N_("a fire left behind"))),
        explode,
        HAZARD_KEY,
    ),
)
