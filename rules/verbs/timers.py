"""Commands in waiting: timers, and the consequences of an action."""

from collections.abc import Iterable
from contextlib import suppress

from msgspec.structs import replace

from rules import limits, terms
from rules.events import EventKind, Tone
from rules.grammar import parser
from rules.grammar.kinds import Choice, Either, Nested, Number, Text
from rules.grammar.params import ACTION
from rules.grammar.verb import Command, Context, Key, Kind, Param, Verb
from rules.grammar.who import Nobody, Who, name_of, only, spell_names
from rules.grammar.words import Words
from rules.messages import N_, Message, Refusal
from rules.rolls import Lacking
from rules.scene import Scene
from rules.state import Action, Character, Timer
from rules.terms import Term

SET = EventKind("timer-set", N_("In {turns:turns}: {command:command}"))
ATTACHED = EventKind("consequence-set", N_("If {action} {outcome:outcome}: {command:command}"))
PRIZED = EventKind("prize-set", N_("If {who} wins {action}: {command:command}"))
FIRED = EventKind("timer-fired", N_("Now: {command:command}."), Tone.NOTICE, stops=True)
SKIPPED = EventKind(
    "timer-skipped", N_("Skipped, as it can no longer be done: {command:command}"), Tone.NOTICE, stops=True
)
UNFIT = EventKind(
    "timer-unfit", N_("Skipped, as {who} has no {trait:term}: {command:command}"), Tone.BAD, stops=True
)
CANCELLED = EventKind("timer-cancelled", N_("Cancelled: {command:command}"))
REMINDED = EventKind("reminded", N_("Reminder: {text}"), Tone.NOTICE, stops=True)

_OUTCOMES = {"succeeds": "succeeded", "fails": "failed", "draws": "drawn"}
_WINS = Term("wins", "gana")


class Outcome(Kind):
    """`succeeds`, `fails`, `draws`, or a racer and then `wins`."""

    _plain = Choice(Term("succeeds", "triunfa", "logra"), Term("fails", "falla"), Term("draws", "empata"))

    def take(self, words: Words, context: Context) -> str | tuple[str, ...]:
        racer_named = len(words) > 1 and _WINS.matches(words.peek(1).text)
        if not racer_named:
            return str(self._plain.take(words, context))
        racer = Who().take(words, context)
        words.pop()
        return racer

    def choices(self, context: Context) -> Iterable[str]:
        scene, action = context.scene, context.scene.actions[context.args["action"]]
        racers = (spell_names(scene, [scene.cast[id]]) for id in action.racers)
        plain = list(self._plain.choices(context))
        return [
            *(f"{name} {_WINS.spoken(context.language)}" for name in racers),
            *plain[: 3 if action.racers else 2],
        ]

    def spell(self, value: str | tuple[str, ...], context: Context) -> str:
        if isinstance(value, str):
            return self._plain.spell(value, context)
        return f"{Who().spell(value, context)} {_WINS.spoken(context.language)}"

    def resolve(self, value: str | tuple[str, ...], scene: Scene) -> str | Character:
        return value if isinstance(value, str) else only(Who().resolve(value, scene))

    def usage(self, language: str) -> str:
        return f"{self._plain.usage(language)}|X {_WINS.spoken(language)}"


def command_of(scene: Scene, timer: Timer) -> Command:
    return parser.parse(timer.do, Context(scene, by_id=True))


def wording(scene: Scene, timer: Timer) -> dict[str, str]:
    """What it will do, with today's names, in each language."""
    command = command_of(scene, timer)
    return {language: parser.spell(command, Context(scene, language)) for language in ("en", "es")}


def describe(scene: Scene, timer: Timer) -> Message:
    command = wording(scene, timer)
    if timer.turns:
        return Message(SET.template, turns=timer.turns, command=command)
    action = scene.actions[timer.action].name
    if timer.winner:
        return Message(PRIZED.template, who=name_of(scene, timer.winner), action=action, command=command)
    return Message(ATTACHED.template, action=action, outcome=timer.outcome, command=command)


def next_number(timers: Iterable[Timer]) -> int:
    return max((each.number for each in timers), default=0) + 1


def hold_command(scene: Scene, timer: Timer, command: Command) -> Timer:
    """Try the command now, so that a mistake is refused when it is made and not when it falls due."""
    if len(scene.timers) >= limits.TIMERS:
        raise Refusal("There are {limit} timers, which is the limit. `cancel` some.", limit=limits.TIMERS)
    trial = scene.rehearsal()
    trial.cause = scene.actions.get(timer.action)
    with suppress(Nobody):  # someone may be there by then
        command.run(trial)
    timer = replace(
        timer, number=next_number(scene.timers), do=parser.spell(command, Context(scene, by_id=True))
    )
    scene.timers.append(timer)
    return timer


def after(scene: Scene, turns: int, command: Command) -> None:
    scene.tell(
        SET, turns=turns, command=wording(scene, hold_command(scene, Timer(turns=turns, do=""), command))
    )


def when(scene: Scene, action: Action, outcome: str | Character, command: Command) -> None:
    if isinstance(outcome, Character):
        if outcome.id not in action.racers:
            raise Refusal("{who} is not racing in {action}.", who=outcome.name, action=action.name)
        timer = hold_command(
            scene, Timer(action=action.id, outcome="succeeded", winner=outcome.id, do=""), command
        )
        scene.tell(PRIZED, who=outcome, action=action, command=wording(scene, timer))
        return
    if outcome == "draws" and not action.racers:
        raise Refusal("Only a race can be drawn. Try `succeeds` or `fails`.")
    timer = hold_command(scene, replace(Timer(action=action.id, do=""), outcome=_OUTCOMES[outcome]), command)
    scene.tell(ATTACHED, action=action, outcome=timer.outcome, command=wording(scene, timer))


def count_down(scene: Scene) -> None:
    scene.timers = [replace(each, turns=each.turns - 1) if each.turns else each for each in scene.timers]


def fire_next(scene: Scene) -> bool:
    """Run the oldest that is due, and forget consequences that can no longer follow."""
    for index, timer in enumerate(scene.timers):
        action = scene.actions.get(timer.action)
        if timer.turns == 0 or (action and not action.running):
            del scene.timers[index]
            if not action or (action.status == timer.outcome and timer.winner in ("", action.winner)):
                _fire(scene, timer, action)
            return True
    return False


def _fire(scene: Scene, timer: Timer, cause: Action | None) -> None:
    command, words = command_of(scene, timer), wording(scene, timer)
    before, told = scene.snapshot(), len(scene.events)
    scene.cause = cause
    try:
        if command.verb is not REMIND:
            scene.tell(FIRED, command=words)
        command.run(scene)
    except Refusal as refusal:
        scene.open(before)
        del scene.events[told:]
        if isinstance(refusal, Lacking):
            scene.tell(UNFIT, command=words, **refusal.message.values)
        else:
            scene.tell(SKIPPED, command=words)


def cancel(scene: Scene, number: int | Term) -> None:
    cancelled = [each for each in scene.timers if number in (each.number, terms.ALL)]
    if isinstance(number, int) and not cancelled:
        numbers = [each.number for each in scene.timers]
        raise Refusal("There is no timer {number}. Set now: {numbers:all}.", number=number, numbers=numbers)
    for timer in cancelled:
        scene.timers.remove(timer)
        scene.tell(CANCELLED, command=wording(scene, timer))


def remind(scene: Scene, text: str) -> None:
    scene.tell(REMINDED, text=text)


def _numbers(context: Context) -> Iterable[str]:
    return [str(each.number) for each in context.scene.timers]


_KEY = Key("timer", "i", N_("timer"))
_COMMAND = Param(
    Term("command", "orden"), Nested(), N_('what happens: a command, or "a reminder"'), required=True
)
TEXT = Param(Term("text", "texto"), Text(), N_("the text"), required=True)
REMIND = Verb(Term("remind", "recordar"), N_("A reminder, for a timer to hold."), (TEXT,), remind)

VERBS = (
    Verb(
        Term("in", "en"),
        N_("Run a command after some turns."),
        (Param(Term("turns", "turnos"), Number(), N_("how many turns"), required=True), _COMMAND),
        after,
        _KEY,
        deferrable=False,
    ),
    Verb(
        Term("when", "cuando"),
        N_("Run a command when an action ends a certain way."),
        (ACTION, Param(Term("outcome", "desenlace"), Outcome(), N_("how it ends"), required=True), _COMMAND),
        when,
        _KEY,
        deferrable=False,
    ),
    Verb(
        Term("cancel", "cancelar"),
        N_("Cancel a timer or consequence by its number."),
        (
            Param(
                Term("number", "número"),
                Either(Number(1, limits.POINTS), terms.ALL),
                N_("which one"),
                True,
                offer=_numbers,
            ),
        ),
        cancel,
        _KEY,
        deferrable=False,
    ),
    REMIND,
)
