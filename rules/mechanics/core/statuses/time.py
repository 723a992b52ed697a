"""How statuses wear off: with turns, with days, and at the start or end of someone's turn."""

from collections.abc import Callable, Collection, Container, Sequence

from rules.dice.rolls import Roll
from rules.engine.mechanic import Mechanic, Section
from rules.engine.step import Step
from rules.language.verb import Context
from rules.mechanics.core.statuses.lifecycle import AnyBearer, end, give, keeping_only, remove
from rules.model import party
from rules.model.invalid import check_known, check_unlike
from rules.model.records import replace
from rules.model.scene import Scene
from rules.model.state import Character, Encounter
from rules.model.status import Status, StatusKind, UntilTurn


def _age(step: Step, bearer: AnyBearer, kind: StatusKind, *, turns: int = 0, days: int = 0) -> None:
    over = []
    for each in bearer.statuses:
        if each.kind == kind and ((turns and each.lasts.turns) or (days and each.lasts.days)):
            if left := each.lasts.after(turns=turns, days=days):
                bearer = give(step, bearer, replace(each, lasts=left))
            else:
                over.append(each)
    if over and isinstance(bearer, Character) and bearer.dead:
        remove(step, bearer, over)
    elif over:
        end(step, bearer, over)


def _bound(scene: Scene) -> list[tuple[str, Status, UntilTurn]]:
    """The statuses that someone's turn will end, each with its bearer."""
    return [
        (id, each, each.lasts.until)
        for id, character in scene.cast.items()
        for each in character.statuses
        if each.lasts.until
    ]


def _end_if(step: Step, is_over: Callable[[UntilTurn], bool]) -> None:
    for id, status, until in _bound(step):
        if is_over(until):
            end(step, step.cast[id], [status])


def _bound_elsewhere(scene: Scene, character: Character) -> dict[str, UntilTurn]:
    """By condition, the turn in another encounter that is to end it."""
    if not (character.party and character.statuses):
        return {}
    situations = (each for _encounter, each in party.elsewhere(scene.campaign, character.party))
    return {it.name: it.lasts.until for each in situations for it in each.statuses if it.lasts.until}


def _leave(step: Step, leaving: Collection[str], finish: Callable[..., Character]) -> None:
    """What was to end with a turn here ends now, unless it was only brought along from another scene."""
    for id, status, until in _bound(step):
        if id not in leaving:
            continue
        if until.whose == id and status.name in _bound_elsewhere(step, step.cast[id]):
            give(step, step.cast[id], status.lasting_until(None))
        else:
            finish(step, step.cast[id], [status])


class Durations(Mechanic):
    section = Section.CHARACTERS
    personal = True

    def count_down(self, step: Step) -> None:
        for character in step.ending():
            _age(step, character, "condition", turns=1)
        for character in step.starting():  # with its harm, so that it hurts as many times as it has turns
            _age(step, character, "hazard", turns=1)
        if not step.own_turns:
            for place in list(step.places.values()):
                _age(step, place, "hazard", turns=1)

    def pass_day(self, step: Step, rolls: Sequence[Roll]) -> None:
        for character in [each for each in step.cast.values() if not each.dead]:
            _age(step, character, "condition", days=1)

    def on_turn_start(self, step: Step, who: Container[str]) -> None:
        for id, status, until in _bound(step):
            if until.whose in who and until.through:
                give(step, step.cast[id], status.lasting_until(replace(until, due=True)))
            elif until.whose in who:
                end(step, step.cast[id], [status])

    def on_turn_end(self, step: Step, who: Container[str]) -> None:
        _end_if(step, lambda until: until.due and until.whose in who)

    def settle(self, step: Step) -> None:
        _end_if(step, lambda until: until.whose not in step.cast or step.cast[until.whose].dead)

    def on_arrival(self, step: Step, arriving: Collection[str]) -> None:
        """A turn in the scene that they come from cannot end anything here, so their own next turn does."""
        for id in arriving:
            bound, theirs = _bound_elsewhere(step, step.cast[id]), step.cast[id].bearing("condition")
            for name, until in bound.items():
                if name in theirs and not theirs[name].lasts.until:
                    give(step, step.cast[id], theirs[name].lasting_until(UntilTurn(id, until.through)))

    def on_removal(self, step: Step, leaving: Collection[str]) -> None:
        _leave(step, [id for id in leaving if step.cast[id].party], end)

    def on_ending(self, step: Step) -> None:
        _leave(step, step.cast, remove)  # in silence, as the log is about to be that of another scene

    def on_death(self, character: Character) -> Character:
        return keeping_only(character, "condition")

    def on_copy(self, character: Character) -> Character:
        return keeping_only(character)

    def check(self, context: Context, earlier: Encounter | None) -> None:
        scene = context.scene
        for id, _status, until in _bound(scene):
            check_known(until.whose, scene.cast, ("characters", id, "lapses"))
        for character in [each for each in scene.cast.values() if len(each.statuses) > 1]:
            for kind in ("condition", "hazard"):
                names = [each.name for each in character.statuses if each.kind == kind]
                check_unlike(names, ("characters", character.id, f"{kind}s"))
