"""How statuses wear off: with turns, time and days, and at the start or end of someone's turn."""

from collections.abc import Callable, Collection, Iterable, Sequence

from rules.dice.formulas import amount_of
from rules.dice.purposes import PurposeKind
from rules.dice.rolls import Roll
from rules.engine.analysis import SceneAnalysis
from rules.engine.facts import Expectation, Urgency
from rules.engine.mechanic import Mechanic, Section
from rules.engine.step import Step, Stretch
from rules.language.verb import Context
from rules.mechanics.core.damage.wounds import restore
from rules.mechanics.core.statuses.lifecycle import RAN_OUT, AnyBearer, amend, end, give, keeping_only, remove
from rules.model import limits, party
from rules.model.events import Tone
from rules.model.house_rules import house_numbers
from rules.model.invalid import check_known, check_unlike
from rules.model.messages import Message
from rules.model.records import replace
from rules.model.scene import Scene
from rules.model.state import Character, Encounter
from rules.model.status import FOREVER, Duration, Status, StatusKind, UntilTurn
from rules.model.time import MINUTE, span_of_seconds, turns_left
from rules.model.whereabouts import is_split

_WAKING = PurposeKind("waking")


def age(
    step: Step,
    bearer: AnyBearer,
    kind: StatusKind,
    *,
    turns: int = 0,
    days: int = 0,
    seconds: int = 0,
    is_skipped: bool = False,
) -> None:
    """Count time off a bearer's statuses of one kind, and end those that run out.

    Someone who is down and stable wakes with 1 hit point when that runs out. If the time `is_skipped`, the
    statuses that have counted it already are left alone.
    """
    over, aged = [], []
    for status in bearer.statuses:
        lasts = status.lasts
        if is_skipped and lasts.is_ahead:
            continue
        if status.kind == kind and (
            (turns and lasts.turns) or (days and lasts.days) or (seconds and lasts.seconds)
        ):
            if left := lasts.after(turns=turns, days=days, seconds=seconds, now=step.campaign.waited):
                aged.append(replace(status, lasts=left))
            else:
                over.append(status)
    bearer = amend(step, bearer, aged)
    if over and isinstance(bearer, Character) and bearer.dead:
        remove(step, bearer, over, RAN_OUT)
    elif over:
        bearer = end(step, bearer, over, RAN_OUT)
        if isinstance(bearer, Character) and any(_wakes(step, bearer, status) for status in over):
            restore(step, bearer, 1)


def age_elsewhere(step: Step, id: str, seconds: int) -> None:
    """Count the seconds of `days` off the conditions of a member of the party who is in another scene."""
    age(step, step.cast[id], "condition", seconds=seconds)
    if seconds and is_split(step.campaign):
        timed = [status for status in step.cast[id].bearing("condition").values() if status.lasts.seconds]
        ahead = [replace(status, lasts=replace(status.lasts, is_ahead=True)) for status in timed]
        amend(step, step.cast[id], ahead)


def _wakes(step: Step, character: Character, status: Status) -> bool:
    """Return whether someone who is down regains a hit point when this status, such as stable, ends."""
    is_down = character.status == "down"
    return is_down and status.kind == "condition" and step.pack.condition(status.known_as).wakes is not None


def _roll_time_to_wake(step: Step, character: Character) -> None:
    """Roll how many hours a stable character stays down, and make that the length of their condition.

    This is left until time passes, since no fight lasts that long.
    """
    for status in character.statuses:
        if _wakes(step, character, status) and status.lasts == FOREVER:
            dice = amount_of(step.pack.condition(status.known_as).wakes or 0, house_numbers(step.rules))
            hours = max(1, step.throw(dice, _WAKING(), character.id).natural)
            lasts = Duration(seconds=min(limits.SECONDS, hours * 60 * MINUTE))
            character = give(step, character, replace(status, lasts=lasts))


def _ended_by_a_turn(scene: Scene) -> list[tuple[str, Status, UntilTurn]]:
    """Return each status that someone's turn will end, as its bearer's id, the status, and that turn."""
    return [
        (id, status, status.lasts.until)
        for id, character in scene.cast.items()
        for status in character.statuses
        if status.lasts.until
    ]


def _end_turn_bound(step: Step, is_over: Callable[[UntilTurn], bool]) -> None:
    """End each status that lasts until someone's turn, if `is_over` holds for that turn."""
    for id, status, until in _ended_by_a_turn(step):
        if is_over(until):
            end(step, step.cast[id], [status])


def _ended_by_a_turn_elsewhere(scene: Scene, character: Character) -> dict[str, UntilTurn]:
    """Return, by the name of a party member's condition, the turn in another encounter that is to end it."""
    if not (character.party and character.statuses):
        return {}
    situations = (situation for _encounter, situation in party.elsewhere(scene.campaign, character.party))
    statuses = (status for situation in situations for status in situation.statuses)
    return {status.name: status.lasts.until for status in statuses if status.lasts.until}


def _end_on_leaving(step: Step, leaving: Collection[str], finish: Callable[..., Character]) -> None:
    """End, by calling `finish`, the statuses on those who leave that a turn here was to end.

    One that was only brought along from another scene stays, and is left for that scene to end.
    """
    for id, status, until in _ended_by_a_turn(step):
        if id not in leaving:
            continue
        if until.whose == id and status.name in _ended_by_a_turn_elsewhere(step, step.cast[id]):
            give(step, step.cast[id], status.lasting_until(None))
        else:
            finish(step, step.cast[id], [status])


class Durations(Mechanic):
    """The rules by which statuses run out with turns, time and days, or at someone's turn."""

    section = Section.CHARACTERS
    personal = True

    def count_down(self, step: Step) -> None:
        """Count a turn off conditions at the end of their bearer's turn, and off hazards at its start."""
        seconds = step.pack.turn_seconds
        for character in step.ending():
            age(step, character, "condition", turns=1, seconds=seconds)
        for character in step.starting():  # with its harm, so that it hurts as many times as it has turns
            age(step, character, "hazard", turns=1, seconds=seconds)
        if not step.own_turns:
            for place in list(step.places.values()):
                age(step, place, "hazard", turns=1, seconds=seconds)

    def pass_time(self, step: Step, stretch: Stretch) -> None:
        """Count a stretch of time off the conditions and hazards of characters and places."""
        for character in list(step.cast.values()):
            if character.statuses:
                _roll_time_to_wake(step, character)
        for character in step.ending() if stretch.turns else list(step.cast.values()):
            age(
                step,
                character,
                "condition",
                turns=stretch.turns,
                seconds=stretch.seconds,
                is_skipped=stretch.is_skipped,
            )
        for character in step.starting() if stretch.turns else list(step.cast.values()):
            age(step, character, "hazard", turns=stretch.turns, seconds=stretch.seconds)
        for place in list(step.places.values()):
            age(step, place, "hazard", turns=stretch.turns, seconds=stretch.seconds)

    def pass_day(self, step: Step, rolls: Sequence[Roll]) -> None:
        """Count a day off the conditions of the living."""
        for character in list(step.cast.values()):
            if not character.dead:
                age(step, character, "condition", days=1)

    def on_turn_start(self, step: Step, who: Collection[str]) -> None:
        """End the statuses that last until these turns, and mark as due those that last through them."""
        for id, status, until in _ended_by_a_turn(step):
            if until.whose in who and until.through:
                give(step, step.cast[id], status.lasting_until(replace(until, due=True)))
            elif until.whose in who:
                end(step, step.cast[id], [status])

    def on_turn_end(self, step: Step, who: Collection[str]) -> None:
        """End the statuses that were to last through these characters' turns."""
        _end_turn_bound(step, lambda until: until.due and until.whose in who)

    def settle(self, step: Step) -> None:
        """End the statuses that wait for the turn of someone who has left or died."""
        _end_turn_bound(step, lambda until: until.whose not in step.cast or step.cast[until.whose].dead)

    def on_arrival(self, step: Step, arriving: Collection[str]) -> None:
        """Tie to a newcomer's own next turn the conditions that a turn in their former scene was to end."""
        for id in arriving:
            bound, theirs = (
                _ended_by_a_turn_elsewhere(step, step.cast[id]),
                step.cast[id].bearing("condition"),
            )
            for name, until in bound.items():
                if name in theirs and not theirs[name].lasts.until:
                    give(step, step.cast[id], theirs[name].lasting_until(UntilTurn(id, until.through)))

    def on_removal(self, step: Step, leaving: Collection[str]) -> None:
        """End the statuses that a turn here was to end, on the members of the party who leave."""
        _end_on_leaving(step, [id for id in leaving if step.cast[id].party], end)

    def on_ending(self, step: Step) -> None:
        """Remove the statuses that a turn in this encounter was to end."""
        _end_on_leaving(
            step, step.cast, remove
        )  # in silence, as the log is about to be that of another scene

    def on_death(self, character: Character) -> Character:
        """Return a dead character with their conditions, but no hazards or effects."""
        return keeping_only(character, "condition")

    def on_copy(self, character: Character) -> Character:
        """Return a sheet with no statuses."""
        return keeping_only(character)

    def expects(self, analysis: SceneAnalysis) -> Iterable[Expectation]:
        """Yield lines on the conditions that wear off on the coming turn, or at a known time."""
        ending: dict[str, list[str]] = {}
        timed: dict[tuple[int, str], list[str]] = {}
        length = analysis.pack.turn_seconds
        for character in analysis.scene.cast.values():
            if character.statuses and not character.dead:
                for name, condition in character.bearing("condition").items():
                    if turns_left(condition.lasts, length) == 1:
                        ending.setdefault(name, []).append(character.name)
                    elif condition.lasts.seconds:
                        timed.setdefault((condition.lasts.seconds, name), []).append(character.name)
        for name, who in ending.items():
            message = Message("Wears off: {name:term} ({who:names}).", name=name, who=who)
            yield Expectation(Urgency.ENDING, Tone.NOTICE, message)
        for (seconds, name), who in sorted(timed.items()):
            left = span_of_seconds(seconds, length)
            message = Message(
                "In {left:span}, {name:term} ends ({who:names}).", left=left, name=name, who=who
            )
            yield Expectation(Urgency.LATER, Tone.ROUTINE, message)

    def check(self, context: Context, earlier: Encounter | None) -> None:
        """Raise `Invalid` if a status waits for an unknown character's turn, or someone has one twice."""
        scene = context.scene
        for id, _status, until in _ended_by_a_turn(scene):
            check_known(until.whose, scene.cast, ("characters", id, "lapses"))
        for character in scene.cast.values():
            if len(character.statuses) > 1:
                for kind in ("condition", "hazard"):
                    names = [status.name for status in character.statuses if status.kind == kind]
                    check_unlike(names, ("characters", character.id, f"{kind}s"))
