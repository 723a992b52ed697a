"""Fire, electricity and anything else that hurts every turn."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any

from rules.dice.amounts import Amount
from rules.engine.facts import BEARER, Fact
from rules.engine.mechanic import Mechanic, Section
from rules.engine.outlook import Outlook
from rules.engine.step import Harm, Step
from rules.language.kinds import Choice
from rules.language.numbers import Points, looks_like_amount, sign_of
from rules.language.params import NAME, TURNS, WHO
from rules.language.references import DamageKind, Keyword, called
from rules.language.verb import Context, Key, Kind, Param, Shortcut, Verb
from rules.language.words import Word, Words, quote
from rules.mechanics.damage import strongest
from rules.model import terms
from rules.model.events import EventKind, Tone
from rules.model.messages import N_, Message, Refusal
from rules.model.records import replace
from rules.model.scene import Scene
from rules.model.state import Character, Hazard, Place, SavedHazard
from rules.model.terms import ELECTRICITY, FIRE, Term
from rules.model.text import find, fold, unused

EXPOSED = EventKind(
    "exposed",
    N_("{who} is caught in {kind:term}: {damage} a turn{turns:for}."),
    Tone.NOTICE,
    veiled=N_("{who} is caught in {kind:term}."),
    brief=N_("{who}: {kind:term}, {damage} a turn{turns:for}"),
)
RESCUED = EventKind("rescued", N_("{who} is rescued from {kind:term}."), Tone.GOOD, public=True)
SPENT = EventKind("hazard-spent", N_("The {kind:term} on {who} is over."), public=True)
ENDANGERED = EventKind("place-hazard", N_("{place}: {kind:term}, {damage} a turn{turns:for}."), Tone.NOTICE)
SAVED = EventKind("hazard-saved", N_("Hazard {name} is saved: {kind:term}, {damage} a turn{turns:for}."))

SIZES = {
    FIRE.en: (
        Term("small", "pequeño", "pequeña"),
        Term("room", "habitación", "sala", "grande", "large", "big"),
    ),
    ELECTRICITY.en: (Term("domestic", "doméstica"), Term("industrial", "industrial")),
}


class Size(Kind):
    """A size that the rules print for this kind of hazard, or any amount."""

    def take(self, words: Words, context: Context) -> Amount | str:
        sizes = SIZES.get(context.args.get("kind", ""), ())
        if sign_of(words.peek()):
            raise Refusal('Give the whole damage a turn, with no sign, not "{word}".', word=words.peek().text)
        if looks_like_amount(words.peek()) or not sizes:
            return Points().take(words, context)
        return str(Choice(*sizes).take(words, context))

    def fits(self, word: Word, context: Context) -> bool:
        sizes = SIZES.get(context.args.get("kind", ""), ())
        return looks_like_amount(word) or Choice(*sizes).fits(word, context)

    def choices(self, context: Context) -> Iterable[str]:
        return Choice(*SIZES.get(context.args.get("kind", ""), ())).choices(context)

    def spell(self, value: Amount | str, context: Context) -> str:
        sizes = (size for each in SIZES.values() for size in each)
        return str(value) if isinstance(value, Amount) else Choice(*sizes).spell(value, context)


def make_hazard(step: Step, kind: str, size: Amount | str | None, turns: int | None) -> tuple[str, Hazard]:
    saved = (
        each for each in step.campaign.hazards.values() if fold(terms.canonical(each.name)) == fold(kind)
    )
    if size is None and (preset := next(saved, None)):
        return preset.kind, Hazard(preset.damage, turns or preset.turns)
    if size is None:
        sizes = [*SIZES.get(kind, ()), "10", "2d6"]
        raise Refusal("How strong is the {kind:term}? Try {sizes:any}.", kind=kind, sizes=sizes)
    damage = step.total(size) if isinstance(size, Amount) else getattr(step.rules, f"{kind}_{size}")
    return kind, Hazard(damage, turns)


def hazards_on(scene: Scene, character: Character) -> list[Harm]:
    """Their own and their place's. A kind may come twice."""
    harms = [Harm(kind, each.damage, each.turns) for kind, each in character.hazards.items()]
    if place := scene.places.get(character.place):
        harms += [Harm(kind, each.damage, each.turns) for kind, each in place.hazards.items()]
    return harms


def one_turn_older(hazards: dict[str, Hazard]) -> dict[str, Hazard]:
    return {
        kind: replace(each, turns=each.turns - 1) if each.turns else each
        for kind, each in hazards.items()
        if each.turns != 1
    }


def hazard(
    step: Step, who: list[Character], kind: str, size: Amount | str | None = None, turns: int | None = None
) -> None:
    kind, made = make_hazard(step, kind, size, turns)
    for character in who:
        hazards = character.hazards | {find(kind, character.hazards) or kind: made}
        if hazards != character.hazards:
            step.put(replace(character, hazards=hazards))
            step.tell(EXPOSED, who=character, kind=kind, damage=made.damage, turns=made.turns or 0)


def set_place_hazard(step: Step, place: Place, kind: str, made: Hazard) -> None:
    if place.hazards.get(kind) != made:
        step.places[place.id] = replace(place, hazards=place.hazards | {kind: made})
        step.tell(ENDANGERED, place=place.name, kind=kind, damage=made.damage, turns=made.turns or 0)


def preset(step: Step, name: str, kind: str, size: Amount | str, turns: int | None = None) -> None:
    kind, made = make_hazard(step, kind, size, turns)
    presets = step.campaign.hazards
    earlier = called(name, presets.values())
    id = earlier.id if earlier else unused(name, set(map(fold, presets)))
    saved = SavedHazard(id=id, name=name, kind=kind, damage=made.damage, turns=made.turns)
    step.campaign = replace(step.campaign, hazards=presets | {id: saved})
    step.tell(SAVED, name=name, kind=kind, damage=made.damage, turns=made.turns or 0)


HAZARD = Term("hazard", "peligro")
HAZARD_KEY = Key("hazard", "z", N_("hazard"))
KIND = Param(
    Term("kind", "tipo"),
    DamageKind(FIRE, ELECTRICITY),
    N_("any kind, or a saved hazard"),
    required=True,
    offer=lambda context: [quote(each.name) for each in context.scene.campaign.hazards.values()],
)
_A_TURN = Term("a turn", "por turno", "per turn", "each turn", "cada turno")
SIZE = Param(Term("size", "tamaño"), Size(), N_("a size, or damage a turn"), unit=_A_TURN)

VERBS = (
    Verb(
        HAZARD,
        N_("Hurt every turn, from the next one until rescued."),
        (WHO, KIND, SIZE, TURNS),
        hazard,
        HAZARD_KEY,
        "hp",
        shortcuts=(Shortcut(FIRE, "ff"), Shortcut(ELECTRICITY, "ee")),
    ),
    Verb(
        Term("preset", "preajuste"),
        N_("Save a hazard under a name."),
        (replace(NAME, kind=Keyword()), replace(KIND, offer=None), replace(SIZE, required=True), TURNS),
        preset,
        HAZARD_KEY,
        "pr",
    ),
)


@lru_cache(maxsize=256)  # a crowd in one fire shares one
def _fact(kind: str, damage: int, turns: int | None, is_player: bool, language: str) -> Fact:
    name = Message("{kind:term}", kind=kind)
    return Fact(
        label=name,
        value=Message("{damage} a turn{turns:for}", damage=damage, turns=turns),
        public=Message("{kind:term} {damage}", kind=kind, damage=damage) if is_player else name,
        weight="danger",
        edit=(HAZARD, BEARER, quote(terms.spoken(kind, language)), ""),
    )


class Hazards(Mechanic):
    section = Section.HARM
    verbs = VERBS

    def harms(self, scene: Scene, character: Character) -> Iterable[Harm]:
        return hazards_on(scene, character)

    def count_down(self, step: Step) -> None:
        for character in list(step.cast.values()):
            if any(each.turns for each in character.hazards.values()):
                left = step.put(replace(character, hazards=one_turn_older(character.hazards))).hazards
                for kind in character.hazards:
                    if kind not in left:
                        step.tell(SPENT, who=character, kind=kind)

    def on_death(self, character: Character) -> Character:
        return replace(character, hazards={})

    def facts(self, outlook: Outlook, character: Character) -> Iterable[Fact]:
        for kind, damage in strongest(hazards_on(outlook.scene, character)).items():
            own = character.hazards.get(kind)
            yield _fact(kind, damage, own.turns if own else None, character.player, outlook.language)

    def report_character(self, outlook: Outlook, character: Character) -> dict[str, Any]:
        return {"hazards": strongest(hazards_on(outlook.scene, character))}
