"""Places, which hold hazards or a lack of air for whoever is inside."""

from collections.abc import Iterable
from typing import Any

from rules.dice.amounts import Amount
from rules.engine.facts import BEARER, Fact, Omen, Urgency
from rules.engine.mechanic import Mechanic, Section
from rules.engine.outlook import Outlook
from rules.engine.step import Step
from rules.language.kinds import Either
from rules.language.names import ALL_A_NAME, Name
from rules.language.numbers import looks_like_amount
from rules.language.params import NAME, TURNS, WHO, flag
from rules.language.references import PLACE, DamageKind, called, kinds_in_use
from rules.language.remarks import near_miss
from rules.language.verb import Context, Key, Param, Verb, needing
from rules.language.who import name_of
from rules.language.words import Word, Words, in_quotes, quote
from rules.mechanics import hazards
from rules.mechanics.breath import air
from rules.mechanics.wounds import hurt
from rules.model.events import EventKind, Remark, Tone
from rules.model.invalid import check_known
from rules.model.messages import N_, Message, Refusal, name_taken
from rules.model.records import replace
from rules.model.scene import Scene
from rules.model.state import Character, Encounter, Place
from rules.model.terms import CROWDS, Term, canonical, match
from rules.model.text import begins, find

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

MOVE = Term("move", "mover")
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
        return bool(saved) or context.pack.english(canonical(word.text)) in context.pack.hazards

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


def _set_hazards(step: Step, before: Place, after: Place) -> None:
    step.places[after.id] = after
    for kind in before.hazards:
        if kind not in after.hazards:
            step.tell(CALMED, place=after.name, kind=kind)


def place(
    step: Step,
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
    is_new_kind = kind[:1].isupper() and size is not None and not find(kind, kinds_in_use(step))
    if is_new_kind and not called(name, step.places.values()):  # as in `place Guest Room 2`
        step.remark(ODD_HAZARD(kind=kind))
    here = called(name, step.places.values()) or _name_place(step, name)
    if safe:
        _set_hazards(step, here, replace(here, hazards={}))
        airless = bool(airless)
    if kind or size is not None:
        _change_hazard(step, step.places[here.id], kind, size, turns)
    if airless is not None and airless != here.airless:
        step.places[here.id] = replace(step.places[here.id], airless=airless)
        step.tell(FLOODED if airless else AIRED, place=here.name)
        for character in inside(step, here):
            if airless:
                air.submerge(step, character, breath_taken=not gasp)
            else:
                air.relieve(step, character)


def _name_place(step: Step, name: str) -> Place:
    if called(name, step.cast.values()) or match(name, (*CROWDS, OUT)):
        raise name_taken(name)
    (id,) = step.new_ids([name])
    step.places[id] = Place(id=id, name=name)
    step.tell(NAMED, place=name)
    return step.places[id]


def _change_hazard(step: Step, here: Place, kind: str, size: Amount | str | None, turns: int | None) -> None:
    if not kind:
        raise Refusal("Name the kind of hazard first, as in `place {name:quoted} fire 10`.", name=here.name)
    kind, made = hazards.make_hazard(step, kind, size, turns)
    kind = step.pack.find(kind, here.hazards) or kind
    if not made.damage:
        _set_hazards(step, here, replace(here, hazards={k: v for k, v in here.hazards.items() if k != kind}))
    else:
        hazards.set_place_hazard(step, here, kind, made)


def move(step: Step, who: list[Character], place: Place | Term, gasp: bool = False) -> None:
    goal = place if isinstance(place, Place) else Place()
    for before in who:
        if before.place == goal.id:
            continue
        after = step.put(replace(before, place=goal.id))
        if before.place:
            step.tell(LEFT, who=after, place=step.places[before.place].name)
        if goal.id:
            step.tell(ENTERED, who=after, place=goal.name)
        if air.in_airless_place(step, before):
            air.relieve(step, after)
        elif goal.airless:
            air.submerge(step, after, breath_taken=not gasp)
        for kind, hazard in goal.hazards.items() if step.rules.enter_hurts else ():
            harm = hazards.as_harm(kind, hazard)
            hurt(step, after, step.total(harm.dice) if harm.dice else harm.damage, kind)


def rescue(step: Step, who: list[Character], kind: str = "") -> None:
    for character in who:
        ended = [each for each in character.hazards if not kind or step.pack.find(kind, [each])]
        step.put(replace(character, hazards={k: v for k, v in character.hazards.items() if k not in ended}))
        for each in ended:
            step.tell(hazards.RESCUED, who=character, kind=each)
        here = step.places.get(character.place, Place())
        if step.pack.find(kind, here.hazards) if kind else here.hazards or here.airless:
            move(step, [step.cast[character.id]], OUT)
        elif not ended:
            step.tell(SAFE, who=character)


_GASP = flag(Term("gasp", "desprevenido"), N_("no time to take a breath"), needs="breath")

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
                needs="breath",
            ),
            flag(Term("safe", "seguro", "a salvo"), N_("end its hazards and give it air")),
            _GASP,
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
    section = Section.HARM
    verbs = needing("health", VERBS)

    def count_down(self, step: Step) -> None:
        for each in list(step.places.values()):
            _set_hazards(step, each, replace(each, hazards=hazards.one_turn_older(each.hazards)))

    def on_death(self, character: Character) -> Character:
        return replace(character, place="")

    def check(self, context: Context, earlier: Encounter | None) -> None:
        for each in context.scene.cast.values():
            check_known(each.place, context.scene.places, ("characters", each.id, "place"))

    def facts(self, outlook: Outlook, character: Character) -> Iterable[Fact]:
        if place := outlook.scene.places.get(character.place):
            tag = f"@{place.name}"
            yield Fact(
                label=Message("place"),
                value=place.name,
                tag=tag,
                public=tag,
                weight="info",
                edit=(MOVE, BEARER, ""),
            )

    def expects(self, outlook: Outlook) -> Iterable[Omen]:
        if places := list(outlook.scene.places.values()):
            yield Omen(Urgency.BACKGROUND, Tone.QUIET, Message("Places: {places:places}.", places=places))

    def report_character(self, outlook: Outlook, character: Character) -> dict[str, Any]:
        return {"place": name_of(outlook.scene, character.place) or None}

    def report(self, outlook: Outlook) -> dict[str, Any]:
        return {
            "places": {
                each.name: hazards.reported(
                    {kind: hazards.as_harm(kind, it) for kind, it in each.hazards.items()}
                )
                | {"airless": each.airless}
                for each in outlook.scene.places.values()
            }
        }
