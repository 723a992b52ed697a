"""Conditions, such as stunned. They mean what the table says they mean."""

from collections.abc import Iterable

from rules.events import EventKind
from rules.grammar.kinds import Label, Number
from rules.grammar.params import WHO
from rules.grammar.references import subjects
from rules.grammar.verb import Context, Key, Param, Verb
from rules.grammar.words import quote
from rules.messages import N_
from rules.scene import Scene
from rules.state import Character
from rules.terms import Term
from rules.text import find
from rules.verbs.damage import CHARACTER_KEY

GAINED = EventKind("condition", N_("{who}: {condition}{turns:for}."), public=True)
ENDED = EventKind("condition-ended", N_("{who} is no longer {condition}."), public=True)


def count_down(scene: Scene) -> None:
    for character in list(scene.cast.values()):
        if any(character.conditions.values()):
            left = {name: max(0, turns - 1) for name, turns in character.conditions.items() if turns != 1}
            scene.put(character, conditions=left)
            for name in character.conditions:
                if name not in left and not character.dead:
                    scene.tell(ENDED, who=character, condition=name)


def condition(scene: Scene, who: list[Character], name: str, turns: int = 0) -> None:
    name = find(name, _names(scene.cast.values())) or name
    for character in who:
        spelling = find(name, character.conditions) or name
        if character.conditions.get(spelling) != turns:
            scene.put(character, conditions=character.conditions | {spelling: turns})
            scene.tell(GAINED, who=character, condition=spelling, turns=turns)


def clear(scene: Scene, who: list[Character], name: str = "") -> None:
    for character in who:
        ended = [each for each in character.conditions if not name or find(name, [each])]
        scene.put(character, conditions={k: v for k, v in character.conditions.items() if k not in ended})
        for each in ended:
            scene.tell(ENDED, who=character, condition=each)


def _names(characters: Iterable[Character]) -> list[str]:
    return list({name: None for each in characters for name in each.conditions})


def _in_use(context: Context) -> Iterable[str]:
    return map(quote, _names(context.scene.cast.values()))


def _their_own(context: Context) -> Iterable[str]:
    return map(quote, _names(subjects(context)))


_NAME = Term("name", "nombre")

VERBS = (
    Verb(
        Term("condition", "estado", "condición"),
        N_("Give a condition, for some turns or until cleared."),
        (
            WHO,
            Param(_NAME, Label(), N_("which condition"), required=True, offer=_in_use),
            Param(Term("turns", "turnos"), Number(), N_("how many turns"), keyed=True),
        ),
        condition,
        Key("condition", "c", N_("condition")),
    ),
    Verb(
        Term("clear", "limpiar"),
        N_("End a condition, or all of them."),
        (WHO, Param(_NAME, Label(), N_("which condition"), offer=_their_own)),
        clear,
        CHARACTER_KEY,
    ),
)
