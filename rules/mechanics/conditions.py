"""Conditions, such as stunned. They mean what the table says they mean."""

from collections.abc import Iterable
from typing import Any

from rules.engine.facts import BEARER, Fact
from rules.engine.mechanic import Mechanic, Section
from rules.engine.outlook import Outlook
from rules.engine.step import Step
from rules.language.names import Label
from rules.language.numbers import Shift
from rules.language.params import TURNS, WHO, changeable
from rules.language.references import subjects
from rules.language.remarks import near_miss
from rules.language.verb import Context, Key, Param, Verb
from rules.language.words import quote
from rules.mechanics.damage import CHARACTER_KEY
from rules.model.events import EventKind
from rules.model.messages import N_, Message
from rules.model.records import replace
from rules.model.state import Character
from rules.model.terms import Term
from rules.model.text import find

GAINED = EventKind("condition", N_("{who}: {condition}{turns:for}."), public=True)
ENDED = EventKind("condition-ended", N_("{who} is no longer {condition}."), public=True)


def condition(step: Step, who: list[Character], name: str, turns: int | Shift = 0) -> None:
    step.remark(*near_miss(name, _names(step.cast.values())))
    name = find(name, _names(step.cast.values())) or name
    for character in who:
        spelling = find(name, character.conditions) or name
        left = step.settled(turns, character.conditions.get(spelling, 0))
        if character.conditions.get(spelling) != left:
            step.put(replace(character, conditions=character.conditions | {spelling: left}))
            step.tell(GAINED, who=character, condition=spelling, turns=left)


def clear(step: Step, who: list[Character], name: str = "") -> None:
    if name:
        step.remark(*near_miss(name, _names(who)))
    for character in who:
        ended = [each for each in character.conditions if not name or find(name, [each])]
        step.put(
            replace(character, conditions={k: v for k, v in character.conditions.items() if k not in ended})
        )
        for each in ended:
            step.tell(ENDED, who=character, condition=each)


def _names(characters: Iterable[Character]) -> list[str]:
    return list({name: None for each in characters for name in each.conditions})


def _in_use(context: Context) -> Iterable[str]:
    return map(quote, _names(context.scene.cast.values()))


def _their_own(context: Context) -> Iterable[str]:
    return map(quote, _names(subjects(context)))


CLEAR = Term("clear", "limpiar")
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
        CLEAR,
        N_("End a condition, or all of them."),
        (WHO, Param(_NAME, Label(), N_("which condition"), offer=_their_own)),
        clear,
        CHARACTER_KEY,
        "cl",
    ),
)


class Conditions(Mechanic):
    section = Section.CHARACTERS
    verbs = VERBS

    def count_down(self, step: Step) -> None:
        for character in list(step.cast.values()):
            if any(character.conditions.values()):
                left = {name: max(0, turns - 1) for name, turns in character.conditions.items() if turns != 1}
                step.put(replace(character, conditions=left))
                for name in character.conditions:
                    if name not in left and not character.dead:
                        step.tell(ENDED, who=character, condition=name)

    def on_copy(self, character: Character) -> Character:
        return replace(character, conditions={})

    def facts(self, outlook: Outlook, character: Character) -> Iterable[Fact]:
        for name, left in character.conditions.items():
            yield Fact(
                label=name,
                value=Message("{count:turns}", count=left) if left else Message("no limit"),
                tag=f"{name} {left}" if left else name,
                public=Message("{name} ({count:turns})", name=name, count=left) if left else name,
                weight="warning",
                edit=(CLEAR, BEARER, quote(name)),
            )

    def report_character(self, outlook: Outlook, character: Character) -> dict[str, Any]:
        return {"conditions": {name: turns or None for name, turns in character.conditions.items()}}
