"""Conditions that last until someone's next turn starts, or through it."""

from collections.abc import Callable, Container

from rules.engine.mechanic import Mechanic, Section
from rules.engine.step import Step
from rules.language.params import option
from rules.language.verb import Context
from rules.language.who import Who, only
from rules.mechanics.condition_changes import lose
from rules.model.events import EventKind
from rules.model.invalid import check_known
from rules.model.messages import N_, Message, Refusal
from rules.model.records import replace
from rules.model.scene import Scene
from rules.model.state import Character, Encounter, Lapse
from rules.model.terms import Term

LASTS_UNTIL = EventKind("lasts-until", N_("{condition} lasts until {whose}'s next turn starts."))
LASTS_THROUGH = EventKind("lasts-through", N_("{condition} lasts until {whose}'s next turn ends."))

UNTIL = replace(
    option(Term("until", "hasta"), Who(), N_("whose next turn ends it, at its start")), exact=True
)
THROUGH = replace(
    option(Term("through", "tras"), Who(), N_("whose next turn ends it, at its end")), exact=True
)


def make_lapse(until: list[Character] | None, through: list[Character] | None) -> Lapse | None:
    if until and through:
        raise Refusal("Give `until` or `through`, not both.")
    whose = until or through
    return Lapse(only(whose).id, through=bool(through)) if whose else None


def set_lapse(step: Step, character: Character, condition: str, lapse: Lapse | None) -> None:
    if character.lapses.get(condition) != lapse:
        others = {name: each for name, each in character.lapses.items() if name != condition}
        step.put(replace(character, lapses=others | ({condition: lapse} if lapse else {})))
        if lapse:
            told = LASTS_THROUGH if lapse.through else LASTS_UNTIL
            step.tell(told, condition=condition, whose=step.cast[lapse.whose])


def lasting(scene: Scene, lapse: Lapse) -> Message:
    name = scene.cast[lapse.whose].name
    return Message("through {who}'s turn", who=name) if lapse.through else Message("until {who}", who=name)


def _end(step: Step, is_over: Callable[[Lapse], bool]) -> None:
    for character in [each for each in step.cast.values() if each.lapses]:
        theirs = {name: each for name, each in character.lapses.items() if name in character.conditions}
        left = {name: each for name, each in theirs.items() if not is_over(each)}
        if left != character.lapses:
            lose(
                step, step.put(replace(character, lapses=left)), [name for name in theirs if name not in left]
            )


class Lapses(Mechanic):
    section = Section.CHARACTERS

    def on_turn_start(self, step: Step, who: Container[str]) -> None:
        _end(step, lambda lapse: lapse.whose in who and not lapse.through)
        for character in [each for each in step.cast.values() if each.lapses]:
            lapses = {
                name: replace(each, due=True) if each.whose in who else each
                for name, each in character.lapses.items()
            }
            step.put(replace(character, lapses=lapses))

    def on_turn_end(self, step: Step, who: Container[str]) -> None:
        _end(step, lambda lapse: lapse.due and lapse.whose in who)

    def settle(self, step: Step) -> None:
        _end(step, lambda lapse: lapse.whose not in step.cast or step.cast[lapse.whose].dead)

    def on_ending(self, step: Step) -> None:
        _end(step, lambda lapse: True)

    def check(self, context: Context, earlier: Encounter | None) -> None:
        for character in context.scene.cast.values():
            for lapse in character.lapses.values():
                check_known(lapse.whose, context.scene.cast, ("characters", character.id, "lapses"))
