"""Where each roll's result comes from: the command's line, typed ahead, the table, or the step's dice."""

from collections.abc import Mapping, Sequence

from msgspec import field

from rules.dice.amounts import Dice
from rules.dice.doubts import doubt_about
from rules.dice.rolls import Cause, Request, Roll, RollsNeeded, as_answer, take_typed
from rules.engine.played import Rolled, roll_as_rolled, thrown_again
from rules.engine.step import Scratch, Step
from rules.model.events import Remark, Tone
from rules.model.messages import N_
from rules.model.records import replace
from rules.model.results import BonusDie, TableResult, Thrown
from rules.model.scene import Scene
from rules.model.state import Character
from rules.packs.bonus_dice import bears_on_every_roll
from rules.packs.influence import because, cancelling
from rules.packs.sheet import as_sum, is_the_games, on_sheet

MISSING = Remark("missing-trait", N_("{who} has no {trait:term}, so it counts as {points}."))

BECAUSE = Remark("because", "{why}.", Tone.QUIET)  # only a preview tells it, so it is never stored
KnownResults = list[TableResult | None]


class UsedOnce(Scratch):
    """The `once` conditions that a roll has used up and that have yet to end, by bearer's id and name."""

    conditions: set[tuple[str, str]] = field(default_factory=set)


class _CausesTold(Scratch):
    """What alters a roll and has been remarked on in this step."""

    causes: set[Cause] = field(default_factory=set)


def _from_queues(
    scene: Scene, requests: Sequence[Request], spare: Mapping[str, Sequence[TableResult]] | None = None
) -> tuple[KnownResults, dict[str, list[TableResult]]]:
    """Return the result typed ahead for each roll, and what each character's queue then holds.

    With `spare`, results are taken from that instead of from the sheets. Neither is changed.
    """
    queues = {
        request.who: list(queue)
        for request in requests
        if (queue := scene.cast[request.who].rolled if spare is None else spare.get(request.who))
    }
    known = [
        take_typed(queues[request.who], request.purpose)
        if request.who in queues and not (request.called or request.test.is_sure_to_fail)
        else None
        for request in requests
    ]
    return known, queues


def typed_ahead(scene: Scene, requests: Sequence[Request]) -> KnownResults:
    """Return the result that is typed ahead for each roll, or None, without using any up."""
    return _from_queues(scene, requests)[0]


def known_for(step: Step, requests: Sequence[Request]) -> KnownResults:
    """Return what is already known of a command's next rolls, with None for each that is not.

    That is how it fell before, or the table's answer, or what the line says, or else what is typed ahead.
    """
    if not step.dice.past:
        return _known_anew(step, requests)
    recalled = step.dice.past.look_up(requests, step.blow)
    anew = iter(
        _known_anew(step, [request for request, was in zip(requests, recalled, strict=True) if not was])
    )
    return [was.answer or TableResult() if was else next(anew) for was in recalled]


def _known_anew(step: Step, requests: Sequence[Request]) -> KnownResults:
    """Return for each new roll the table's answer, or the line's, or what is typed ahead, or else None."""
    ahead = _from_queues(step, requests, step.dice.spare)[0]
    typed = [request.called or queued for request, queued in zip(requests, ahead, strict=True)]
    return [step.dice.answers.get(number, result) for number, result in enumerate(typed, len(step.rolls))]


def owed_by_table(scene: Scene, requests: Sequence[Request], known: KnownResults) -> list[int]:
    """Return the indexes of the rolls that the table must be asked for."""
    return [
        index
        for index, request in enumerate(requests)
        if known[index] is None
        and request.is_asked_of(scene.cast[request.who])
        and not _is_moot(requests, known, index)
    ]


def _is_moot(requests: Sequence[Request], known: KnownResults, index: int) -> bool:
    """Return whether a roll is needless, because it follows from one that came to 0."""
    before = known[index - 1]
    return requests[index].follows and before is not None and before.result == 0


def make_rolls(step: Step, requests: Sequence[Request]) -> list[Roll]:
    """Make one stage of a command's rolls together, so that the table is asked for them once.

    In a replay, those that were made before fall as they did. Raises `RollsNeeded` if the table must roll,
    and always in a rehearsal.
    """
    _note_what_bears_on(step, requests)
    if not step.dice.has_table:
        return [_roll(step, request, None) for request in requests]
    if not step.dice.past:
        return _make_anew(step, requests)
    past = step.dice.past
    pairs = list(
        zip(requests, past.take(requests, step.blow), strict=True)
    )  # each with its index in the past
    anew = iter(_make_anew(step, [request for request, index in pairs if index is None]))
    rolls = [
        next(anew) if index is None else _as_it_fell(step, request, past.rolls[index])
        for request, index in pairs
    ]
    for (_, index), roll in zip(pairs, rolls, strict=True):
        if index is not None:
            past.note_roll(index, roll)
    return rolls


def _as_it_fell(step: Step, request: Request, was: Rolled) -> Roll:
    """Replay a roll: judge its recorded dice or typed result, with any boost, against this request."""
    check, typed = request.test, was.answer
    if typed:
        request.check(typed, step.cast[request.who].name)
    if typed or check.is_sure_to_fail:
        roll = _roll(step, request, typed and _with_extra(request, typed, was.extra), was.bonus)
    else:
        thrown = replace(thrown_again(was, check.dicing, step.dice.thrower(request.who)), extra=was.extra)
        thrown = _with_bonus_dice(step, request, thrown, was.bonus)
        roll = Roll(request, step.cast[request.who].name, check.of_thrown(thrown), thrown)
    if was.passes and not roll.success:
        roll = replace(roll, outcome=replace(check.of_typed(TableResult(verdict="hit")), result=roll.result))
    step.recalled.append(roll)
    return roll


def _with_bonus_dice(step: Step, request: Request, thrown: Thrown, fell: Sequence[BonusDie]) -> Thrown:
    """Return a throw with the dice of the roll's bonus: as they `fell` before, or else thrown now."""
    unused, bonus = list(fell), []
    for die in request.test.bonus_dice:
        if before := next((fallen for fallen in unused if fallen.sides == die), None):
            unused.remove(before)
            bonus.append(before)
        else:
            face = step.dice.total(request.who, request.purpose, Dice(1, abs(die))).natural
            bonus.append(BonusDie(die, face))
    return replace(thrown, bonus=tuple(bonus))


def _with_extra(request: Request, typed: TableResult, extra: int) -> TableResult:
    """Return a typed result with a boost added to it."""
    if not extra or typed.result is None:
        return typed
    if request.test.is_called_by_face and not (typed.thrown or typed.spectacular):
        # The face stays as it fell.
        return as_answer(request, Thrown(typed.result, extra=extra))
    thrown = typed.thrown and replace(typed.thrown, extra=typed.thrown.extra + extra)
    return replace(typed, result=typed.result + extra, thrown=thrown)


def _make_anew(step: Step, requests: Sequence[Request]) -> list[Roll]:
    """Make rolls that have no past, use up what was typed ahead for them, and record them in the step.

    Raises `RollsNeeded` if the table owes any, and always in a rehearsal.
    """
    known = _known_anew(step, requests)
    for request, typed in zip(requests, known, strict=True):
        if typed:
            name = step.cast[request.who].name
            request.check(typed, name)
            if step.dice.is_rehearsal and request.called and (doubt := doubt_about(request, typed, name)):
                step.remark(doubt)
    owed = owed_by_table(step, requests, known)
    if owed or step.dice.is_rehearsal:
        earlier = step.rolls
        raise RollsNeeded(
            [*(roll.request for roll in earlier), *requests],
            [*(_as_known(roll) for roll in earlier), *known],
            [len(earlier) + index for index in owed],
            len(earlier),
        )
    ahead, queues = _from_queues(step, requests, step.dice.spare)
    for who, queue in queues.items():
        if step.dice.spare is None:
            step.put(replace(step.cast[who], rolled=tuple(queue)))
        else:
            step.dice.spare[who] = tuple(queue)
    rolls = [
        _roll(step, request, known[index] or (TableResult(0) if _is_moot(requests, known, index) else None))
        for index, request in enumerate(requests)
    ]
    step.rolls += rolls
    step.record += [roll_as_rolled(roll, step.blow, typed) for roll, typed in zip(rolls, ahead, strict=True)]
    return rolls


def _note_what_bears_on(step: Step, requests: Sequence[Request]) -> None:
    """Note the `once` conditions that these rolls use up, and in a rehearsal what alters them."""
    if step.dice.is_rehearsal:
        remark_on_causes(step, requests)
    for request in requests:
        if request.is_open or request.test.is_sure_to_fail:
            continue
        for status in step.cast[request.who].statuses:
            if status.once and request.kind in step.pack.rolls and bears_on_every_roll(step.pack, status):
                step.scratch(UsedOnce).conditions.add((request.who, status.name))
        for cause in request.causes:
            for status in step.cast[cause.who].statuses:
                if status.once and status.name == cause.name:
                    step.scratch(UsedOnce).conditions.add((cause.who, status.name))


def remark_on_causes(step: Step, requests: Sequence[Request]) -> None:
    """Add a remark for each thing that alters these rolls, unless the step has told of it."""
    told = step.scratch(_CausesTold).causes
    for cause in dict.fromkeys(cause for request in requests for cause in request.causes):
        if cause not in told:
            told.add(cause)
            step.remarks.append(BECAUSE(why=because(step.pack, step.cast[cause.who], cause)))
    for request in requests:
        step.remark(*(BECAUSE(why=words) for words in cancelling(step.pack, request)))


def _as_known(roll: Roll) -> TableResult | None:
    """Return a roll that has been made as the table's answer that would give it."""
    return as_answer(roll.request, roll.thrown) if roll.thrown else roll.answer


def remark_if_missing(step: Step, character: Character, trait: str) -> None:
    """Remark on each trait of a roll that the character lacks, since its name may be a slip.

    The game's own traits may be left off a sheet, and get no remark.
    """
    pack, amount = step.pack, as_sum(character, trait)
    if pack.traits.missing is None:
        return
    for name in amount.traits if amount else [trait]:
        if not (on_sheet(pack, character, name) or is_the_games(pack, name)):
            step.remark(MISSING(who=character.name, trait=name, points=pack.traits.missing))


def _roll(step: Step, request: Request, typed: TableResult | None, fell: Sequence[BonusDie] = ()) -> Roll:
    """Make one roll, from the typed result if there is one, and otherwise with the step's dice.

    A total from the table holds any bonus already. To a face, the program adds its dice, as any that `fell`.
    """
    name, check = step.cast[request.who].name, request.test
    if check.is_sure_to_fail:
        return Roll(request, name, check.of_dice(-check.add - check.shift))
    if typed and (typed.result is not None or typed.verdict):
        if doubt := doubt_about(request, typed, name):
            step.remark(doubt)
        if typed.result is not None and check.awaits_bonus_dice(typed):
            face = typed.thrown or Thrown(typed.result, (typed.result,))
            thrown = _with_bonus_dice(step, request, face, fell)
            return Roll(request, name, check.of_thrown(thrown), thrown, typed)
        return Roll(request, name, check.of_typed(typed), typed.thrown, typed)
    return Roll(request, name, *step.dice.roll(request))
