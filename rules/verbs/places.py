"""Places, which hold hazards or a lack of air for whoever is inside."""

from collections.abc import Iterable

from msgspec.structs import replace

from rules.dice.amounts import Amount
from rules.events import EventKind, Remark, Tone
from rules.grammar.kinds import Either
from rules.grammar.names import ALL_A_NAME, Name
from rules.grammar.numbers import looks_like_amount
from rules.grammar.params import NAME, TURNS, WHO, flag
from rules.grammar.references import PLACE, DamageKind, called, kinds_in_use
from rules.grammar.verb import Context, Key, Param, Verb
from rules.grammar.words import Word, Words, in_quotes, quote
from rules.messages import N_, Refusal
from rules.remarks import near_miss
from rules.scene import Scene
from rules.state import Character, Place
from rules.terms import CROWDS, Term, canonical, match
from rules.text import begins, find
from rules.verbs import breath, hazards
from rules.verbs.damage import hurt

NAMED = EventKind("place-named", N_("New place: {place}."))
CALMED = EventKind("place-calmed", N_("{place}: the {kind:term} is over."))
FLOODED = EventKind("place-airless", N_("{place} has no air."), Tone.NOTICE)
AIRED = EventKind("place-aired", N_("{place} has air."))
ENTERED = EventKind("entered", N_("{who} enters {place}."), public=True)
LEFT = EventKind("left", N_("{who} leaves {place}."), public=True)
SAFE = EventKind("safe", N_("{who} needs no rescue."), Tone.QUIET)

NEW_BESIDE = Remark("new-beside", N_("{place} is a new place, and not {other}."))
ODD_HAZARD = Remark(
    "odd-hazard", N_('"{kind}" is taken as a hazard. If it is part of the name, put the name in quotes.')
)

OUT = Term("out", "fuera")
_ON = Term("on", "en", "with", "con")


class PlaceName(Name):
    """A place, old or new. Timers hold an old one by id, so that they find it after a change of name."""

    def take(self, words: Words, context: Context) -> str:
        name = super().take(words, context)
        if self._is_led_hazard(words, context):
            words.pop()
        places = context.scene.places
        if context.by_id:
            return places[name].name if name in places else name
        place = called(name, places.values()) or called(name.removeprefix("@"), places.values())
        return place.name if place else name

    def ends(self, words: Words, context: Context) -> bool:
        sized = len(words) > 1 and looks_like_amount(words.peek(1))
        known = self._is_hazard(words.peek(), context) or self._is_led_hazard(words, context)
        return sized or known or super().ends(words, context)

    def _is_hazard(self, word: Word, context: Context) -> bool:
        saved = called(word.text, context.scene.campaign.hazards.values())
        return bool(saved) or canonical(word.text) in hazards.SIZES

    def _is_led_hazard(self, words: Words, context: Context) -> bool:
        """As in `Hall on fire`."""
        return len(words) > 1 and bool(words.spell_out(_ON)) and self._is_hazard(words.peek(1), context)

    def doubt(self, name: str, context: Context) -> None:
        places = context.scene.places.values()
        if called(name.removeprefix("@"), places):
            return
        if other := next((each for each in places if begins(name, each.name) and " " in name), None):
            context.remarks.append(NEW_BESIDE(place=name, other=other.name))
        elif any(each.isdigit() for each in name.split()[2:]):
            context.remarks.append(ALL_A_NAME(name=name))
        else:
            context.remarks += near_miss(name, (each.name for each in places if not each.name[-1].isdigit()))

    def choices(self, context: Context) -> Iterable[str]:
        return PLACE.choices(context)

    def spell(self, value: str, context: Context) -> str:
        place = called(value, context.scene.places.values())
        return in_quotes(place.id if place else value) if context.by_id else quote(value)


def inside(scene: Scene, place: Place) -> list[Character]:
    return [each for each in scene.cast.values() if each.place == place.id]


def count_down(scene: Scene) -> None:
    for each in list(scene.places.values()):
        _set_hazards(scene, each, replace(each, hazards=hazards.one_turn_older(each.hazards)))


def _set_hazards(scene: Scene, before: Place, after: Place) -> None:
    scene.places[after.id] = after
    for kind in before.hazards:
        if kind not in after.hazards:
            scene.tell(CALMED, place=after.name, kind=kind)


def place(
    scene: Scene,
    name: str,
    kind: str = "",
    size: Amount | str | None = None,
    turns: int | None = None,
    airless: bool | None = None,
    safe: bool = False,
    gasp: bool = False,
) -> None:
    if turns and not kind:
        raise Refusal("Turns belong to a hazard, as in `place {name:quoted} fire small 3`.", name=name)
    is_new_kind = kind[:1].isupper() and size is not None and not find(kind, kinds_in_use(scene))
    if is_new_kind and not called(name, scene.places.values()):  # as in `place Guest Room 2`
        scene.remark(ODD_HAZARD(kind=kind))
    here = called(name, scene.places.values()) or _name_place(scene, name)
    if safe:
        _set_hazards(scene, here, replace(here, hazards={}))
        airless = bool(airless)
    if kind or size is not None:
        _change_hazard(scene, scene.places[here.id], kind, size, turns)
    if airless is not None and airless != here.airless:
        scene.places[here.id] = replace(scene.places[here.id], airless=airless)
        scene.tell(FLOODED if airless else AIRED, place=here.name)
        for character in inside(scene, here):
            if airless:
                breath.submerge(scene, character, breath_taken=not gasp)
            else:
                breath.relieve(scene, character)


def _name_place(scene: Scene, name: str) -> Place:
    if called(name, scene.cast.values()) or match(name, (*CROWDS, OUT)):
        raise Refusal("{name} is taken. Pick another name.", name=name)
    (id,) = scene.new_ids([name])
    scene.places[id] = Place(id=id, name=name)
    scene.tell(NAMED, place=name)
    return scene.places[id]


def _change_hazard(
    scene: Scene, here: Place, kind: str, size: Amount | str | None, turns: int | None
) -> None:
    if not kind:
        raise Refusal("Name the kind of hazard first, as in `place {name:quoted} fire 10`.", name=here.name)
    kind, made = hazards.make_hazard(scene, kind, size, turns)
    kind = find(kind, here.hazards) or kind
    if not made.damage:
        _set_hazards(scene, here, replace(here, hazards={k: v for k, v in here.hazards.items() if k != kind}))
    else:
        hazards.set_place_hazard(scene, here, kind, made)


def move(scene: Scene, who: list[Character], place: Place | Term, gasp: bool = False) -> None:
    goal = place if isinstance(place, Place) else Place()
    for before in who:
        if before.place == goal.id:
            continue
        after = scene.put(before, place=goal.id)
        if before.place:
            scene.tell(LEFT, who=after, place=scene.places[before.place].name)
        if goal.id:
            scene.tell(ENTERED, who=after, place=goal.name)
        if breath.in_airless_place(scene, before):
            breath.relieve(scene, after)
        elif goal.airless:
            breath.submerge(scene, after, breath_taken=not gasp)
        for kind, hazard in goal.hazards.items() if scene.rules.enter_hurts else ():
            hurt(scene, after, hazard.damage, kind)


def rescue(scene: Scene, who: list[Character], kind: str = "") -> None:
    for character in who:
        ended = [each for each in character.hazards if not kind or find(kind, [each])]
        scene.put(character, hazards={k: v for k, v in character.hazards.items() if k not in ended})
        for each in ended:
            scene.tell(hazards.RESCUED, who=character, kind=each)
        here = scene.places.get(character.place, Place())
        if find(kind, here.hazards) if kind else here.hazards or here.airless:
            move(scene, [scene.cast[character.id]], OUT)
        elif not ended:
            scene.tell(SAFE, who=character)


_GASP = flag(Term("gasp", "desprevenido"), N_("no time to take a breath"))

VERBS = (
    Verb(
        Term("rescue", "rescatar"),
        N_("End someone's hazards, and pull them out of a dangerous place."),
        (WHO, Param(Term("kind", "tipo"), DamageKind(), N_("only this kind"))),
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
            flag(
                Term("airless", "irrespirable", "flooded", "inundado", "no air", "sin aire"),
                N_("it has no air"),
            ),
            flag(Term("safe", "seguro", "a salvo"), N_("end its hazards and give it air")),
            _GASP,
        ),
        place,
        Key("place", "p", N_("place")),
    ),
    Verb(
        Term("move", "mover"),
        N_("Go into a place, or out."),
        (WHO, Param(Term("place", "lugar"), Either(PLACE, OUT), N_("where to"), required=True), _GASP),
        move,
        Key("move", "m", N_("move in or out")),
    ),
)
