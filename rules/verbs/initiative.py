"""The order of the list, the spotlight that passes along it, and folded groups."""

from collections.abc import Container, Iterable
from functools import partial

from rules import limits
from rules.dice.amounts import Amount, Arithmetic, Dice, Flat, Trait
from rules.dice.notation import read_amount
from rules.events import EventKind, Tone
from rules.grammar.kinds import Either
from rules.grammar.numbers import Changeable, Number, Shift, pop_amount, sign_of
from rules.grammar.params import ANYONE, WHO
from rules.grammar.references import TraitName
from rules.grammar.verb import Context, Key, Kind, Param, Verb
from rules.grammar.who import Who, only
from rules.grammar.words import Word, Words, in_quotes, quote
from rules.messages import N_, Refusal
from rules.rolls import points_of
from rules.scene import Scene
from rules.state import Character
from rules.terms import DEXTERITY, NONE, Term, find_trait, spoken
from rules.text import fold, split_number

RANKED = EventKind("initiative", N_("{who}: initiative {value}."))
UNRANKED = EventKind("initiative-cleared", N_("Initiative is cleared: {who:names}."), Tone.QUIET)
REORDERED = EventKind("reordered", N_("Moved to row {row}: {who:names}."), Tone.QUIET)
LIT = EventKind("spotlight", N_("{who} has the spotlight."), Tone.QUIET)
UNLIT = EventKind("spotlight-off", N_("Nobody has the spotlight."), Tone.QUIET)
FOLDED = EventKind("folded", N_("{group} is folded into one row."), Tone.QUIET)
UNFOLDED = EventKind("unfolded", N_("{group} is unfolded."), Tone.QUIET)

NEXT, PREVIOUS = Term("next", "siguiente"), Term("previous", "anterior")
UP, DOWN = Term("up", "arriba"), Term("down", "abajo")


class Score(Kind):
    """An amount, which may name traits."""

    def take(self, words: Words, context: Context) -> Amount:
        word, traits = words.peek(), TraitName().in_use(context)
        if sign_of(word).startswith("+"):
            raise Refusal(
                "Give the whole score, or dice such as 1d20{word}.", word=word.text.replace("=", "")
            )
        if word.quoted:
            return Trait(TraitName().take(words, context))
        amount = read_amount(pop_amount(words, context), traits, context.remarks)
        # A trait by itself may be just the start of its name.
        return (
            Trait(TraitName().read(Word(quote(amount.name), 0), context))
            if isinstance(amount, Trait)
            else amount
        )

    def fits(self, word: Word, context: Context) -> bool:
        return True

    def choices(self, context: Context) -> Iterable[str]:
        return TraitName().choices(context)

    def spell(self, value: Amount, context: Context) -> str:
        if not isinstance(value, Trait):
            return str(value)
        spelt = TraitName().spell(value.name, context)
        return spelt if spelt.isalpha() else in_quotes(spoken(value.name, context.language))


def _score(scene: Scene, character: Character, score: Amount | None) -> int:
    """Traits without dice are added to a pool die."""
    die = Dice(1, scene.rules.pool_sides)
    if score is None:
        dexterity = character.traits.get(find_trait(DEXTERITY.en, character.traits) or "")
        score = Arithmetic(die, "+", Flat(dexterity)) if isinstance(dexterity, int) and dexterity else die
    elif score.traits and not score.dice:
        score = Arithmetic(die, "+", score)
    return scene.total(score.with_traits(partial(points_of, character)).checked(), announce=False)


def initiative(scene: Scene, who: list[Character], score: Amount | Term | None = None) -> None:
    if isinstance(score, Term):
        if ranked := [scene.put(each, initiative=None) for each in who if each.initiative is not None]:
            scene.tell(UNRANKED, who=ranked)
        return
    for character in who:
        value = _score(scene, character, score)
        scene.tell(RANKED, who=scene.put(character, initiative=value), value=value)
    ordered = sorted(scene.cast.values(), key=lambda each: (each.initiative is None, -(each.initiative or 0)))
    scene.cast = {each.id: each for each in ordered}


def order(scene: Scene, who: list[Character], row: int | Shift | Term) -> None:
    before, moved = list(scene.cast), {each.id: each for each in who}
    first = min(before.index(id) for id in moved)
    if isinstance(row, Shift):
        row = first + 1 + scene.total(row.by, signed=True)
    at = max(0, row - 1 if isinstance(row, int) else first + (1 if row is DOWN else -1))
    others = [id for id in before if id not in moved]
    scene.cast = {id: scene.cast[id] for id in (*others[:at], *moved, *others[at:])}
    if list(scene.cast) != before:
        scene.tell(REORDERED, who=who, row=min(at, len(others)) + 1)


def following(scene: Scene, direction: int, passing_over: Container[str] = ()) -> str:
    ids = list(scene.cast)[::direction]
    start = ids.index(scene.encounter.spotlight) + 1 if scene.encounter.spotlight else 0
    return next(
        (id for id in ids[start:] + ids[:start] if not scene.cast[id].dead and id not in passing_over), ""
    )


def spotlight(scene: Scene, holder: list[Character] | Term = NEXT) -> None:
    if isinstance(holder, Term):
        id = "" if holder is NONE else following(scene, 1 if holder is NEXT else -1)
    else:
        id = only(holder).id
    scene.change_encounter(spotlight=id)
    if id:
        scene.tell(LIT, who=scene.cast[id])
    else:
        scene.tell(UNLIT)


def fold_groups(scene: Scene, who: list[Character]) -> None:
    groups = {fold(group): group for group, number in (split_number(each.name) for each in who) if number}
    if not groups:
        raise Refusal("Only numbered copies fold, such as those of `add Guard x4`.")
    folded = {fold(each): each for each in scene.encounter.folded}
    for key, group in groups.items():
        if folded.pop(key, None):
            scene.tell(UNFOLDED, group=group)
        else:
            folded[key] = group
            scene.tell(FOLDED, group=group)
    scene.change_encounter(folded=tuple(folded.values()))


_KEY = Key("initiative", "v", N_("initiative"))
ORDER = Verb(
    Term("order", "ordenar"),
    N_("Move up, down or to a row of the list."),
    (
        ANYONE,
        Param(
            Term("row", "fila"),
            Either(Changeable(Number(1, limits.CHARACTERS)), UP, DOWN),
            N_("where to"),
            True,
        ),
    ),
    order,
    _KEY,
)
SPOTLIGHT = Verb(
    Term("spotlight", "foco"),
    N_("Pass the spotlight. It never steps the turn."),
    (Param(WHO.term, Either(Who(), NEXT, PREVIOUS, NONE), N_("who"), keyword="holder"),),
    spotlight,
    _KEY,
)
FOLD = Verb(
    Term("fold", "plegar"),
    N_("Fold a numbered group into one row, or unfold it."),
    (ANYONE,),
    fold_groups,
    _KEY,
)

VERBS = (
    Verb(
        Term("initiative", "iniciativa"),
        N_("Type or roll initiative, and sort by it."),
        (
            WHO,
            Param(
                Term("score", "valor"),
                Either(Score(), NONE),
                N_("Enter rolls it; or give a number, dice or a trait"),
            ),
        ),
        initiative,
        _KEY,
    ),
    ORDER,
    SPOTLIGHT,
    FOLD,
)
