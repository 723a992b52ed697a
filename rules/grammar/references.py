"""Arguments that name something in the campaign: a trait, a kind of damage, an action, a place."""

from collections.abc import Callable, Iterable, Mapping
from typing import TypeVar

from rules import terms
from rules.grammar.kinds import is_numeric
from rules.grammar.verb import Context, Kind
from rules.grammar.who import members
from rules.grammar.words import Word, in_quotes, quote
from rules.messages import N_, Refusal
from rules.scene import Scene
from rules.state import Character, Named
from rules.text import check_name, closest, find, fold

AnyNamed = TypeVar("AnyNamed", bound=Named)


def called(name: str, among: Iterable[AnyNamed]) -> AnyNamed | None:
    wanted = fold(name)
    return next((each for each in among if fold(each.name) == wanted), None)


def subjects(context: Context) -> list[Character]:
    """The characters named last on the line."""
    references = context.args.get("rival") or context.args.get("who")
    return members(context.scene, references if isinstance(references, tuple) else ())


class Reference(Kind):
    """One of a table of named things, by its name or the start of it."""

    def __init__(self, table: Callable[[Scene], Mapping[str, Named]], if_none: str) -> None:
        self.table = table
        self.if_none = if_none

    def read(self, word: Word, context: Context) -> str:
        table = self.table(context.scene)
        if context.by_id and self.fits(word, context):
            return word.text
        if context.by_id:
            raise Refusal("{name} is no longer here.", name=word.text)
        if named := called(word.text, table.values()):
            return named.id
        begun = [each for each in table.values() if fold(each.name).startswith(fold(word.text))]
        if len(begun) == 1 and word.text:
            return begun[0].id
        if not table:
            raise Refusal(self.if_none)
        names = [each.name for each in begun] or closest(word.text, (each.name for each in table.values()))
        raise Refusal('"{word}" does not fit here. Try {options:any}.', word=word.text, options=names)

    def fits(self, word: Word, context: Context) -> bool:
        scene = context.scene
        if context.by_id:
            return word.text in (*scene.actions, *scene.places, *scene.encounter.gone)
        return super().fits(word, context)

    def choices(self, context: Context) -> Iterable[str]:
        return [quote(each.name) for each in self.table(context.scene).values()]

    def spell(self, value: str, context: Context) -> str:
        scene = context.scene
        named = None if context.by_id else self.table(scene).get(value) or scene.actions.get(value)
        return quote(named.name if named else value)

    def resolve(self, value: str, scene: Scene) -> Named:
        if named := self.table(scene).get(value):
            return named
        raise Refusal("{name} is no longer here.", name=value)


RUNNING_ACTION = Reference(
    lambda scene: {id: each for id, each in scene.actions.items() if each.running},
    N_("No action is running. Start one with `prolonged`, `extended` or `race`."),
)
PLACE = Reference(lambda scene: scene.places, N_("There are no places yet. Name one with `place NAME`."))


class Keyword(Kind):
    """One word of the GM's choosing, stored in English if it is one of the games' own."""

    def read(self, word: Word, context: Context) -> str:
        if is_numeric(word):
            raise Refusal('A word belongs here, not the number "{word}".', word=word.text)
        return terms.canonical(check_name(word.text))

    def spell(self, value: str, context: Context) -> str:
        shown = terms.spoken(value, context.language)
        return in_quotes(shown) if is_numeric(Word(shown, 0)) else quote(shown)


class TraitName(Keyword):
    def read(self, word: Word, context: Context) -> str:
        trait = super().read(word, context)
        traits = self._traits(context)
        if spelling := find(trait, traits):
            return spelling
        begun = [
            each for each in traits if fold(terms.spoken(each, context.language)).startswith(fold(trait))
        ]
        return begun[0] if len(begun) == 1 and not context.by_id else trait

    def choices(self, context: Context) -> Iterable[str]:
        return [self.spell(each, context) for each in self._traits(context)]

    def _traits(self, context: Context) -> list[str]:
        people = subjects(context) or context.scene.cast.values()
        return list({trait: None for each in people for trait in each.traits})


class DamageKind(Keyword):
    def __init__(self, *offered: terms.Term) -> None:
        self.offered = offered

    def choices(self, context: Context) -> Iterable[str]:
        met = (kind for each in context.scene.cast.values() for kind in (*each.hazards, *each.resist))
        kinds = dict.fromkeys((*(term.en for term in self.offered), *met))
        return [self.spell(each, context) for each in kinds]
