"""Conditions, such as stunned. They mean what the table says they mean."""

from collections.abc import Iterable

from rules.events import EventKind
from rules.grammar.names import Label
from rules.grammar.numbers import Shift, settled
from rules.grammar.params import TURNS, WHO, changeable
from rules.grammar.references import subjects
from rules.grammar.verb import Context, Key, Param, Verb
from rules.grammar.words import quote
from rules.messages import N_
from rules.remarks import near_miss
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


def condition(scene: Scene, who: list[Character], name: str, turns: int | Shift = 0) -> None:
    scene.remark(*near_miss(name, _names(scene.cast.values())))
    name = find(name, _names(scene.cast.values())) or name
    for character in who:
        spelling = find(name, character.conditions) or name
        left = settled(scene, turns, character.conditions.get(spelling, 0))
        if character.conditions.get(spelling) != left:
            scene.put(character, conditions=character.conditions | {spelling: left})
            scene.tell(GAINED, who=character, condition=spelling, turns=left)


def clear(scene: Scene, who: list[Character], name: str = "") -> None:
    if name:
        scene.remark(*near_miss(name, _names(who)))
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
            changeable(TURNS),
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
