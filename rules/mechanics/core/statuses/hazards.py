"""Hazards: fire, electricity and anything else that hurts a character, or all in a place, every turn."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from itertools import count
from typing import Any

from rules.dice.amounts import Amount
from rules.dice.formulas import amount_of, value_of
from rules.engine.analysis import SceneAnalysis
from rules.engine.casting import Casting
from rules.engine.facts import BEARER, Audience, Fact, Harm
from rules.engine.mechanic import Mechanic, Section
from rules.engine.step import Step
from rules.engine.switching import switchable
from rules.language.durations import Time, lasting, length_ahead
from rules.language.kinds import Choice
from rules.language.numbers import Points, looks_like_amount, sign_of
from rules.language.params import NAME, TURNS, WHO, flag, option, with_save
from rules.language.references import DamageKind, Keyword, called, kinds_of
from rules.language.saves import with_said_save
from rules.language.verb import Context, Kind, Param, Shortcut, Verb, needing
from rules.language.who import Who, only
from rules.language.words import Word, Words, in_quotes, quote
from rules.mechanics.core.damage.attrition import by_kind, in_force
from rules.mechanics.core.damage.wounds import HARM
from rules.mechanics.core.menus import HAZARD_KEY
from rules.mechanics.core.saving import make_save
from rules.mechanics.core.statuses.harms import dice_of, hazards_on
from rules.mechanics.core.statuses.lifecycle import give
from rules.mechanics.core.statuses.saves import tell_of_save
from rules.mechanics.core.statuses.showing import as_stored, who_keeps_it_up
from rules.mechanics.core.statuses.sources import keeper_of, source_for
from rules.model import terms
from rules.model.events import EventKind, Remark, Tone
from rules.model.house_rules import HouseRules, house_numbers
from rules.model.invalid import Invalid, inside
from rules.model.messages import N_, Incomplete, Message, Refusal, unclear
from rules.model.pack import HazardRule, Pack
from rules.model.records import replace
from rules.model.scene import Scene
from rules.model.state import Bearer, Character, Encounter, Place, SavedHazard
from rules.model.status import Duration, SavedTakes, Status
from rules.model.terms import ELECTRICITY, FIRE, Term
from rules.model.text import fold, unused
from rules.model.time import Span, span_of
from rules.packs.spellbook import spellbook_of

ABLAZE = Term(
    *("burning", "ardiendo", "ablaze", "aflame", "flames", "llamas", "incendio", "incendiado", "incendiada")
)
_UNKNOWN = HazardRule()

EXPOSED = EventKind(
    "exposed",
    N_("{who} is caught in {kind:term}: {damage} a turn{turns:for}."),
    Tone.NOTICE,
    without_numbers=N_("{who} is caught in {kind:term}."),
    brief=N_("{who}: {kind:term}, {damage} a turn{turns:for}"),
)
IN_A_SPELL = EventKind(
    "in-a-spell",
    N_("{who} is caught in {ability:both}: {damage} damage{kind:from} a turn."),
    Tone.NOTICE,
    without_numbers=N_("{who} is caught in {ability:both}."),
)
BESIDE = Remark(
    "hazard-beside", N_("{who} also has {kind:term} from another source ({damage}), and takes both.")
)
SAME_SPELL = Remark("hazard-same-spell", N_("{who} is in that spell twice, so only the stronger counts."))
KEPT_UP = EventKind("hazard-kept-up", "{who} ({kind:term}): {does:facts}.", restates=True)
RESCUED = EventKind("rescued", N_("{who} is rescued from {kind:term}."), Tone.GOOD, public=True)
ENDANGERED = EventKind("place-hazard", N_("{place}: {kind:term}, {damage} a turn{turns:for}."), Tone.NOTICE)
SAVED = EventKind("hazard-saved", N_("Hazard {name} is saved: {kind:term}, {damage} a turn{turns:for}."))


def sizes_of(pack: Pack, kind: str) -> list[Term]:
    """Return the sizes that the pack names for a kind of hazard."""
    return [pack.term(size) for size in pack.hazards.get(pack.english(kind), _UNKNOWN).sizes]


def is_ablaze(word: Word, pack: Pack) -> bool:
    """Whether a word such as `burning` or `llamas` means fire here, where the game has no rule for it."""
    is_the_games = pack.english(word.text) in pack.hazards
    return not (word.quoted or is_the_games) and ABLAZE.matches(word.text)


class HazardKind(DamageKind):
    """The argument for a kind of hazard, in which a word such as `burning` is fire."""

    def take(self, words: Words, context: Context) -> str:
        """Take a kind and return it. `burning 5` is refused, as it might be a kind of the GM's own."""
        if len(words) > 1 and words.spell_out(terms.LASTING) and is_ablaze(words.peek(1), context.pack):
            words.pop()
        word, saved = words.peek(), context.scene.campaign.hazards.values()
        if context.by_id or not is_ablaze(word, context.pack) or called(word.text, saved):
            return super().take(words, context)
        words.pop()
        is_led = terms.LASTING.matches(words.line[: word.start].split()[-1])  # as in `en llamas`
        if words and looks_like_amount(words.peek()) and not (is_led or length_ahead(words)):
            kinds = in_quotes(word.text), FIRE.spoken(context.language)
            raise unclear(*(words.with_instead(word.start, kind) for kind in kinds))
        return FIRE.en

    def spell(self, value: str, context: Context) -> str:
        """Return the kind as it is typed, in quotes if it would pass for fire or for part of a name."""
        may_be_misread = is_ablaze(Word(value, 0), context.pack) or value[0].isupper()
        return in_quotes(value) if may_be_misread and not context.by_id else super().spell(value, context)


class Size(Kind):
    """The argument for a hazard's strength: a size that the pack names for its kind, or any amount."""

    def __init__(self, *, may_reroll: bool = True) -> None:
        self._may_reroll = may_reroll

    def _sizes(self, context: Context) -> Choice:
        """Return the choice of sizes for the kind of hazard that the line has named."""
        return Choice(*sizes_of(context.pack, context.args.get("kind", "")))

    def take(self, words: Words, context: Context) -> Amount | str:
        """Read the name of a size, or an amount with no sign. Dice said to be per turn set `reroll`."""
        if sign_of(words.peek()):
            raise Refusal('Give the whole damage a turn, with no sign, not "{word}".', word=words.peek().text)
        if looks_like_amount(words.peek()) or not self._sizes(context).options:
            amount = Points().take(words, context)
            says_reroll = any(REROLL.term.matches(word.key or word.raw) for word in words.ahead(len(words)))
            if self._may_reroll and amount.dice and words.spell_out(A_TURN) and not says_reroll:
                context.args[REROLL.name] = True
            return amount
        return str(self._sizes(context).take(words, context))

    def fits(self, word: Word, context: Context) -> bool:
        """Return whether a word is an amount, or one of the sizes of this kind of hazard."""
        return looks_like_amount(word) or self._sizes(context).fits(word, context)

    def choices(self, context: Context) -> Iterable[str]:
        """Return the sizes of this kind of hazard."""
        return self._sizes(context).choices(context)

    def spell(self, value: Amount | str, context: Context) -> str:
        """Write an amount as it is, or a size in the GM's language."""
        return str(value) if isinstance(value, Amount) else context.pack.term(value).spoken(context.language)


def rolls_afresh(pack: Pack, rules: HouseRules) -> bool:
    """Whether a game rolls the dice of every hazard anew each turn."""
    return bool(pack.health and value_of(pack.health.rerolls, house_numbers(rules)))


def make_hazard(
    step: Step, kind: str, size: Amount | str | None, turns: int | Time | None, *, reroll: bool = False
) -> Status:
    """Build a hazard from its kind and size, or from the saved hazard of that name if there is no size.

    Dice are rolled once, now, unless `reroll` or the game has them rolled afresh each turn.
    """
    saved = (
        preset
        for preset in step.campaign.hazards.values()
        if fold(terms.canonical(preset.name)) == fold(kind)
    )
    if size is None and (preset := next(saved, None)):
        dice = preset.damage if isinstance(preset.damage, int) else str(dice_of(preset.damage))
        lasts = lasting(turns) if turns else Duration(preset.turns, seconds=preset.seconds)
        return Status("hazard", preset.kind, lasts, harm=dice)
    pack, names = step.pack, house_numbers(step.rules)
    rule = pack.hazards.get(pack.english(kind), _UNKNOWN)
    if not isinstance(size, Amount):
        if (printed := rule.damage if size is None else rule.sizes[size]) is None:
            sizes = [*sizes_of(pack, kind), "10", "2d6"]
            raise Refusal("How strong is the {kind:term}? Try {sizes:any}.", kind=kind, sizes=sizes)
        size = amount_of(printed, names)
    if size.dice and (reroll or rolls_afresh(pack, step.rules)):
        damage: int | str = str(dice_of(str(size)))
    else:
        damage = max(0, step.total(size, HARM(kind)))
    kind = terms.canonical(pack.spoken(rule.kind, step.language)) or kind
    return Status("hazard", kind, lasting(turns), harm=damage)


def _length_to_tell(pack: Pack, hazard: Status) -> int | Span | None:
    """Return how long a hazard lasts, for an event: a span of time, or a number of turns (0 for no limit)."""
    return span_of(hazard.lasts, pack.turn_seconds) if hazard.lasts.seconds else hazard.lasts.turns or 0


def reported(harms: Mapping[str, Harm]) -> dict[str, Any]:
    """Return the JSON keys for these harms: the damage of each kind, and its dice if it has any."""
    return {
        "hazards": {kind: harm.damage for kind, harm in harms.items()},
        "hazard_dice": {kind: str(harm.dice) for kind, harm in harms.items() if harm.dice},
    }


def _check_hazards(pack: Pack, bearer: Bearer, section: str) -> None:
    """Raise `Invalid` if a bearer has a hazard with bad dice, or any in a game without hit points."""
    for status in bearer.statuses:
        if status.kind == "hazard" and not pack.health:
            problem = Message("There is a hazard of {kind:term}, and this game has none.", kind=status.name)
            raise Invalid((section, bearer.id, "hazards"), problem)
        if isinstance(status.harm, str):
            with inside((section, bearer.id, "hazards", status.name, "damage")):
                dice_of(status.harm)


def hazard(
    step: Step,
    who: list[Character],
    kind: str,
    size: Amount | str | None = None,
    turns: int | Time | None = None,
    save: str = "",
    options: dict[str, int] | None = None,
    saved: SavedTakes | None = None,
    by: list[Character] | None = None,
    reroll: bool = False,
) -> None:
    """Run `hazard`: expose characters to damage each turn, replacing any of that kind and keeper.

    With `saved`, the save lessens each turn's damage and does not end it. `by` is who keeps it up.
    """
    if saved and not save:
        raise Incomplete("That belongs to a save. Say which trait, as in `save=strength`.")
    made = make_hazard(step, kind, size, turns, reroll=reroll)
    made = replace(made, save=make_save(step, who, save, options))
    for character in who:
        keeper = source_for(step, character, step.cast[only(by).id]) if by else None
        spell = step.scratch(Casting).spell if keeper else ""
        given = _named_on(step, character, replace(made, saved=saved, by=keeper, spell=spell))
        if given not in character.statuses:
            had = character.bearing("hazard").get(given.name)
            character = give(step, character, given)
            told = {"who": character, "kind": made.name, "damage": made.harm}
            if spell:
                step.tell(IN_A_SPELL, ability=_spell_words(step.pack, spell), **told)
            else:
                step.tell(EXPOSED, turns=_length_to_tell(step.pack, made), **told)
            _remark_on_others(step, character, given)
            if given.save or (had and had.save):
                tell_of_save(step, character, given)
            if given.by:
                does = as_stored(who_keeps_it_up(step, given))
                step.tell(KEPT_UP, who=character, kind=made.name, does=does)


def _spell_words(pack: Pack, spell: str) -> list[str]:
    """Return the name of one of the game's spells in English and in Spanish."""
    book = spellbook_of(pack)
    return [spell, book.spoken(spell, "es") if spell in book.spanish else spell]


def kept_by(scene: Scene, hazard: Status) -> str | None:
    """Return the id of whoever keeps a hazard up: "" if they cannot be found, and None if nobody does."""
    if not hazard.by:
        return None
    keeper = keeper_of(scene, hazard.by)
    return keeper.id if keeper else ""


def of_kind(pack: Pack, bearer: Bearer, kind: str) -> list[Status]:
    """Return a bearer's hazards of one kind of damage."""
    return [had for had in bearer.bearing("hazard").values() if pack.find(kind, [had.known_as])]


def _named_on(step: Step, bearer: Bearer, made: Status) -> Status:
    """Return a hazard named as the bearer's of that kind and keeper is, so that it replaces that one.

    One that goes beside another of its kind is numbered, as in `fire (2)`.
    """
    alike = of_kind(step.pack, bearer, made.name)
    for had in alike:
        if kept_by(step, had) == kept_by(step, made):
            return replace(made, name=had.name, counts_as=had.counts_as)
    if not alike:
        return made
    kind, taken = alike[0].known_as, bearer.bearing("hazard")
    names = (f"{kind} ({number})" for number in count(2))
    return replace(made, name=next(name for name in names if name not in taken), counts_as=kind)


def _remark_on_others(step: Step, character: Character, given: Status) -> None:
    """Remark on how a new hazard goes with each other of its kind that a character has."""
    for other in of_kind(step.pack, character, given.known_as):
        if other.name == given.name:
            continue
        if given.spell and other.spell == given.spell:
            step.remark(SAME_SPELL(who=character.name))
        else:
            step.remark(BESIDE(who=character.name, kind=other.known_as, damage=other.harm))


def set_place_hazard(step: Step, place: Place, made: Status) -> None:
    """Put a hazard on a place, in place of any of the same kind, and tell it if that is a change."""
    if (given := _named_on(step, place, made)) not in place.statuses:
        give(step, place, given)
        step.tell(
            ENDANGERED,
            place=place.name,
            kind=given.name,
            damage=given.harm,
            turns=_length_to_tell(step.pack, given),
        )


def preset(step: Step, name: str, kind: str, size: Amount | str, turns: int | Time | None = None) -> None:
    """Run `preset`: save a hazard in the campaign under a name, replacing any of that name."""
    made, presets = make_hazard(step, kind, size, turns), step.campaign.hazards
    earlier = called(name, presets.values())
    id = earlier.id if earlier else unused(name, set(map(fold, presets)))
    saved = SavedHazard(
        id=id, name=name, kind=made.name, damage=made.harm, turns=made.lasts.turns, seconds=made.lasts.seconds
    )
    step.campaign = replace(step.campaign, hazards=presets | {id: saved})
    step.tell(SAVED, name=name, kind=saved.kind, damage=saved.damage, turns=_length_to_tell(step.pack, made))


def _with_the_packs_kinds(verb: Verb, pack: Pack) -> Verb:
    """Return the `hazard` verb with the pack's save, and shortcuts only for its kinds of damage."""
    shortcuts = tuple(shortcut for shortcut in verb.shortcuts if shortcut.term.en in kinds_of(pack))
    verb = with_said_save(with_save(replace(verb, shortcuts=shortcuts), pack))
    return replace(verb, params=(*verb.params, _SAVED, BY, REROLL))


HAZARD = Term("hazard", "peligro")
KIND = Param(
    Term("kind", "tipo"),
    HazardKind(lambda pack: pack.hazards or kinds_of(pack)),
    N_("any kind, or a saved hazard"),
    required=True,
    offer=lambda context: [quote(preset.name) for preset in context.scene.campaign.hazards.values()],
)
A_TURN = Term(
    *("a turn", "por turno", "per turn", "each turn", "cada turno"),
    *("a round", "per round", "each round", "por asalto", "cada asalto", "por ronda", "cada ronda"),
)
SIZE = Param(Term("size", "tamaño"), Size(), N_("a size, or damage a turn"), unit=A_TURN)
_SAVED = replace(
    option(
        Term("saved", "salvado"), Choice(Term("half", "mitad"), terms.NONE), N_("what those who save take")
    ),
    exact=True,
    needs_equals=True,
)
BY = replace(option(Term("by", "por"), Who(), N_("who keeps it up")), exact=True, needs_equals=True)
REROLL = replace(flag(Term("reroll", "repite"), N_("roll its dice anew each turn")), exact=True)

VERBS = (
    switchable(
        Verb(
            HAZARD,
            N_("Hurt every turn, from the next one until rescued."),
            (WHO, KIND, SIZE, TURNS),
            hazard,
            HAZARD_KEY,
            "hp",
            shortcuts=(Shortcut(FIRE, "ff"), Shortcut(ELECTRICITY, "ee")),
            adapt_to_pack=_with_the_packs_kinds,
        ),
        "save",
    ),
    Verb(
        Term("preset", "preajuste", "guardar-peligro"),
        N_("Save a hazard under a name."),
        (
            replace(NAME, kind=Keyword()),
            replace(KIND, offer=None),
            replace(SIZE, kind=Size(may_reroll=False), required=True),
            TURNS,
        ),
        preset,
        HAZARD_KEY,
        "pr",
    ),
)


@lru_cache(maxsize=256)  # a crowd in one fire shares one
def _hazard_fact(kind: str, damage: str, turns: int | Span | None, is_player: bool, language: str) -> Fact:
    """Return the fact that shows a hazard. Players are told its damage only if it is on a player."""
    name = Message("{kind:term}", kind=kind)
    return Fact(
        label=name,
        value=Message("{damage} a turn{turns:for}", damage=damage, turns=turns),
        audience=Audience.TABLE,
        at_table=Message("{kind:term} {damage}", kind=kind, damage=damage) if is_player else name,
        weight="danger",
        edit=(HAZARD, BEARER, quote(terms.spoken(kind, language)), ""),
    )


class Hazards(Mechanic):
    """The rules for hazards: their verbs, their harm each turn, their checks, and what is shown."""

    section = Section.HARM
    verbs = needing("health", VERBS)

    def harms(self, scene: Scene, character: Character) -> Iterable[Harm]:
        """Return the harms of a character's own hazards and those of their place."""
        return hazards_on(scene, character)

    def check(self, context: Context, earlier: Encounter | None) -> None:
        """Raise `Invalid` if any character or place has a hazard that cannot be played."""
        scene, pack = context.scene, context.pack
        for character in scene.cast.values():
            _check_hazards(pack, character, "characters")
        for place in scene.places.values():
            _check_hazards(pack, place, "places")

    def facts(self, analysis: SceneAnalysis, character: Character) -> Iterable[Fact]:
        """Yield a fact for each hazard that hurts a character."""
        for harm in in_force(analysis.pack, hazards_on(analysis.scene, character)):
            own = character.bearing("hazard").get(harm.name)
            fact = _hazard_fact(
                harm.kind,
                str(harm),
                _length_to_tell(analysis.pack, own) if own else None,
                character.player,
                analysis.language,
            )
            if own and own.spell:
                spell = Message("{text:both}", text=_spell_words(analysis.pack, own.spell))
                fact = replace(fact, value=Message("{parts:everyone}", parts=[fact.value, spell]))
            if own and (kept := who_keeps_it_up(analysis.scene, own)):
                fact = replace(fact, value=Message("{parts:everyone}", parts=[fact.value, *kept]))
                if fact.edit and (keeper := analysis.scene.cast.get(kept_by(analysis.scene, own) or "")):
                    by = f"{BY.term.spoken(analysis.language)}={in_quotes(keeper.name)}"
                    fact = replace(fact, edit=(*fact.edit[:-1], by, ""))
            yield fact

    def report_character(self, analysis: SceneAnalysis, character: Character) -> dict[str, Any]:
        """Return the JSON keys for the hazards of each kind that hurt a character."""
        return reported(by_kind(analysis.pack, hazards_on(analysis.scene, character)))
