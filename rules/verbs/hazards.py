"""Fire, electricity and anything else that hurts every turn."""

from collections.abc import Iterable

from msgspec.structs import replace

from rules import terms
from rules.dice.amounts import Amount
from rules.events import EventKind, Tone
from rules.grammar.kinds import Choice
from rules.grammar.numbers import Points, looks_like_amount, sign_of
from rules.grammar.params import NAME, TURNS, WHO
from rules.grammar.references import DamageKind, Keyword, called
from rules.grammar.verb import Context, Key, Kind, Param, Verb
from rules.grammar.words import Word, Words, quote
from rules.messages import N_, Refusal
from rules.scene import Scene
from rules.state import Character, Hazard, Place, SavedHazard
from rules.terms import ELECTRICITY, FIRE, Term
from rules.text import find, fold, unused
from rules.verbs.damage import dies_at_zero, hurt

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


def make_hazard(scene: Scene, kind: str, size: Amount | str | None, turns: int | None) -> tuple[str, Hazard]:
    saved = (
        each for each in scene.campaign.hazards.values() if fold(terms.canonical(each.name)) == fold(kind)
    )
    if size is None and (preset := next(saved, None)):
        return preset.kind, Hazard(preset.damage, turns or preset.turns)
    if size is None:
        sizes = [*SIZES.get(kind, ()), "10", "2d6"]
        raise Refusal("How strong is the {kind:term}? Try {sizes:any}.", kind=kind, sizes=sizes)
    damage = scene.total(size) if isinstance(size, Amount) else getattr(scene.rules, f"{kind}_{size}")
    return kind, Hazard(damage, turns)


def hazards_on(scene: Scene, character: Character) -> list[tuple[str, Hazard]]:
    """Their own and their place's. A kind may come twice."""
    place = scene.places.get(character.place)
    return [*character.hazards.items(), *(place.hazards.items() if place else ())]


def exposure(scene: Scene, character: Character, turns_ahead: int = 1) -> dict[str, int]:
    """Damage by kind on a coming turn, before resistance. Of two of a kind, the stronger counts."""
    strongest: dict[str, int] = {}
    if not character.hazards and not character.place:
        return strongest
    for kind, hazard in hazards_on(scene, character):
        if hazard.turns is None or hazard.turns >= turns_ahead:
            spelling = (strongest and find(kind, strongest)) or kind
            strongest[spelling] = max(hazard.damage, strongest.get(spelling, 0))
    return strongest


def hurt_all_exposed(scene: Scene) -> None:
    for character in list(scene.cast.values()):
        for kind, damage in exposure(scene, character).items():
            # Someone who lies in a fire has nothing more to lose, and need not fill the log.
            if scene.cast[character.id].hp or dies_at_zero(scene.rules, character):
                hurt(scene, character, damage, kind)


def one_turn_older(hazards: dict[str, Hazard]) -> dict[str, Hazard]:
    return {
        kind: replace(each, turns=each.turns - 1) if each.turns else each
        for kind, each in hazards.items()
        if each.turns != 1
    }


def count_down(scene: Scene) -> None:
    for character in list(scene.cast.values()):
        if any(each.turns for each in character.hazards.values()):
            left = scene.put(character, hazards=one_turn_older(character.hazards)).hazards
            for kind in character.hazards:
                if kind not in left:
                    scene.tell(SPENT, who=character, kind=kind)


def hazard(
    scene: Scene, who: list[Character], kind: str, size: Amount | str | None = None, turns: int | None = None
) -> None:
    kind, made = make_hazard(scene, kind, size, turns)
    for character in who:
        hazards = character.hazards | {find(kind, character.hazards) or kind: made}
        if hazards != character.hazards:
            scene.put(character, hazards=hazards)
            scene.tell(EXPOSED, who=character, kind=kind, damage=made.damage, turns=made.turns or 0)


def set_place_hazard(scene: Scene, place: Place, kind: str, made: Hazard) -> None:
    if place.hazards.get(kind) != made:
        scene.places[place.id] = replace(place, hazards=place.hazards | {kind: made})
        scene.tell(ENDANGERED, place=place.name, kind=kind, damage=made.damage, turns=made.turns or 0)


def preset(scene: Scene, name: str, kind: str, size: Amount | str, turns: int | None = None) -> None:
    kind, made = make_hazard(scene, kind, size, turns)
    presets = scene.campaign.hazards
    earlier = called(name, presets.values())
    id = earlier.id if earlier else unused(name, set(map(fold, presets)))
    saved = SavedHazard(id=id, name=name, kind=kind, damage=made.damage, turns=made.turns)
    scene.change_campaign(hazards=presets | {id: saved})
    scene.tell(SAVED, name=name, kind=kind, damage=made.damage, turns=made.turns or 0)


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
        Term("hazard", "peligro"),
        N_("Hurt every turn, from the next one until rescued."),
        (WHO, KIND, SIZE, TURNS),
        hazard,
        HAZARD_KEY,
        shortcuts=(FIRE, ELECTRICITY),
    ),
    Verb(
        Term("preset", "preajuste"),
        N_("Save a hazard under a name."),
        (replace(NAME, kind=Keyword()), replace(KIND, offer=None), replace(SIZE, required=True), TURNS),
        preset,
        HAZARD_KEY,
    ),
)
