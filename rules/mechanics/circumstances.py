"""Circumstances on a sheet: giving them, showing them, and freeing those that count once a turn."""

from collections.abc import Collection, Iterable
from typing import Any

from rules.dice.amounts import with_dice_twice
from rules.dice.effort import check_damage_dice
from rules.dice.notation import read_amount
from rules.engine.analysis import SceneAnalysis
from rules.engine.facts import BEARER, Audience, Fact
from rules.engine.mechanic import Mechanic, Section
from rules.engine.step import Step
from rules.language.kinds import Text
from rules.language.params import WHO
from rules.language.references import kinds_of
from rules.language.switches import term_of
from rules.language.verb import Context, Kind, Param, Verb
from rules.language.words import Word, Words
from rules.mechanics.core.cast.granting import circumstance_in_words
from rules.model import terms
from rules.model.events import EventKind
from rules.model.invalid import inside
from rules.model.messages import N_, Incomplete, Message, Refusal
from rules.model.pack import Pack
from rules.model.records import replace
from rules.model.state import Character, Encounter
from rules.model.terms import Term
from rules.packs.circumstances import added_damage, kinds_and_exceptions

GIVEN = EventKind("circumstance-given", N_("{who:names}: {name:both}."))
TAKEN_AWAY = EventKind("circumstance-dropped", N_("{who:names}: no more {name:both}."))


class CircumstanceName(Kind):
    """The name of one of the game's circumstances that a sheet can hold."""

    def _terms(self, pack: Pack) -> dict[str, Term]:
        """Return how each is typed, by its name."""
        return {name: term_of(pack, name) for name, rule in pack.circumstances.items() if not rule.condition}

    def take(self, words: Words, context: Context) -> str:
        """Take a name of one word or several, and return it as the pack has it."""
        for name, term in self._terms(context.pack).items():
            if words.spell_out(term):
                words.pop_term(term)
                return name
        return self.read(words.pop(), context)

    def read(self, word: Word, context: Context) -> str:
        """Return the name that one word stands for, or refuse it."""
        for name, term in self._terms(context.pack).items():
            if term.matches(word.text):
                return name
        raise Refusal(
            '"{word}" is not known here. Try {names:any}.', word=word.text, names=list(self.choices(context))
        )

    def choices(self, context: Context) -> Iterable[str]:
        """Return every name in the GM's language."""
        return [term.spoken(context.language) for term in self._terms(context.pack).values()]

    def spell(self, value: str, context: Context) -> str:
        """Return a name as it is typed."""
        return term_of(context.pack, value).spoken(context.language)


def as_held(pack: Pack, name: str, details: str) -> str:
    """Return a circumstance's details as a sheet holds them: dice, or kinds and what gets past them.

    Refuses any that the circumstance cannot have.
    """
    rule = pack.circumstances[name]
    if not details:
        return ""
    if rule.adds is not None:
        check_damage_dice(with_dice_twice(amount := read_amount(details)))
        return str(amount)
    if not rule.resists:
        raise Refusal("{name:both} takes nothing after its name.", name=pack.both(name))
    known = [*kinds_of(pack), *(other for other, its_rule in pack.circumstances.items() if its_rule.weapon)]
    held = []
    for word in details.replace(",", " ").split():
        found = next((other for other in known if pack.term(other).matches(word)), None)
        if not (found := found or pack.find(terms.canonical(word), known)):
            raise Refusal('"{word}" is not known here. Try {names:any}.', word=word, names=known)
        held.append(found)
    return " ".join(dict.fromkeys(held))


def circumstance(step: Step, who: list[Character], name: str, details: str = "") -> None:
    """Run `circumstance`: put one on some sheets, change its details, or take it off with `none`."""
    pack, is_dropped, changed = step.pack, terms.NONE.matches(details), []
    for before in who:
        held = dict(before.circumstances)
        if is_dropped:
            held.pop(name, None)
        else:
            held[name] = as_held(pack, name, details)
        spent = tuple(other for other in before.spent_circumstances if other != name)
        after = replace(before, circumstances=held, spent_circumstances=spent)
        is_an_addition = not is_dropped and pack.circumstances[name].adds is not None
        if is_an_addition and not added_damage(pack, after, name).highest:
            raise Incomplete(
                "Give the dice of {who}'s {name:both}, as in 3d6.", who=after.name, name=pack.both(name)
            )
        if after != before:
            changed.append(step.put(after))
    if changed:
        step.tell(TAKEN_AWAY if is_dropped else GIVEN, who=changed, name=pack.both(name))


CIRCUMSTANCE = Verb(
    Term("circumstance", "circunstancia"),
    N_("Give something that holds only sometimes, or drop it with `none`."),
    (
        WHO,
        Param(Term("name", "nombre"), CircumstanceName(), N_("which circumstance"), required=True),
        Param(Term("details", "detalles"), Text(), N_("its dice, or its kinds and what gets past it")),
    ),
    circumstance,
    needs="circumstances",
    deferrable=False,
)


def _described(pack: Pack, character: Character, name: str) -> Message:
    """Return what a circumstance does for someone, in words."""
    rule = pack.circumstances[name]
    parts = circumstance_in_words(pack, character, name)
    if rule.resists:
        kinds, exceptions = kinds_and_exceptions(pack, character, name)
        parts += [Message("{kind:term}", kind=kind) for kind in kinds]
        parts += [Message("unless {name:both}", name=pack.both(other)) for other in exceptions]
    return Message("{parts:everyone}", parts=parts)


class Circumstances(Mechanic):
    """The mechanic of the circumstances on sheets. The rules of rolls and damage apply them."""

    section = Section.FIGHTS
    verbs = (CIRCUMSTANCE,)

    def on_turn_start(self, step: Step, who: Collection[str]) -> None:
        """Free what counts once a turn, since anyone's turn is a new one."""
        for character in [character for character in step.cast.values() if character.spent_circumstances]:
            step.put(replace(character, spent_circumstances=()))

    def on_turn_end(self, step: Step, who: Collection[str]) -> None:
        """Free what counts once a turn."""
        self.on_turn_start(step, who)

    def on_ending(self, step: Step) -> None:
        """Free what counts once a turn, so that it does not stay spent in the next scene."""
        self.on_turn_start(step, ())

    def on_copy(self, character: Character) -> Character:
        """Return a sheet with no circumstance spent."""
        return replace(character, spent_circumstances=())

    def check(self, context: Context, earlier: Encounter | None) -> None:
        """Raise `Invalid` if a circumstance of this game has details that it cannot have."""
        for character in context.scene.cast.values():
            for name, details in character.circumstances.items():
                if details and name in context.pack.circumstances:
                    with inside(("characters", character.id, "circumstances", name)):
                        as_held(context.pack, name, details)

    def facts(self, analysis: SceneAnalysis, character: Character) -> Iterable[Fact]:
        """Yield a line of the sheet for each of a character's circumstances that the game has."""
        pack = analysis.pack
        for name, details in character.circumstances.items():
            if name in pack.circumstances:
                yield Fact(
                    label=Message("{text:both}", text=pack.both(name)),
                    value=_described(pack, character, name),
                    audience=Audience.OWNER,
                    edit=(CIRCUMSTANCE.term, BEARER, term_of(pack, name), details),
                )

    def report_character(self, analysis: SceneAnalysis, character: Character) -> dict[str, Any]:
        """Return the JSON key for a character's circumstances."""
        return {"circumstances": dict(character.circumstances)}
