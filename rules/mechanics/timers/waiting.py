"""Setting, wording, running and cancelling timers and consequences."""

from collections.abc import Iterable
from contextlib import suppress
from typing import Any, Literal

from rules.dice.rolls import RollsNeeded
from rules.engine.analysis import SceneAnalysis
from rules.engine.gist import as_data, full_gist
from rules.engine.step import Step
from rules.engine.stored import StoredCommand, nowhere
from rules.engine.validity import check_values_and_names
from rules.language import spelling
from rules.language.directory import Nobody
from rules.language.durations import Lasting, Time
from rules.language.kinds import Choice, Either, Nested
from rules.language.numbers import Number
from rules.language.params import ACTION, CLOCK_PARAM, TEXT, TURNS, WHO
from rules.language.references import CLOCK, Reference, called
from rules.language.verb import Command, Context, Gone, Key, Kind, Param, Pointer, Verb
from rules.language.who import Who, members, name_of, only, spell_names
from rules.language.words import Word, Words
from rules.mechanics.core.cast.mechanic import ADD
from rules.mechanics.core.tracks.moving import CannotPay
from rules.mechanics.timers import falling
from rules.mechanics.timers.debts import keep_as_threads
from rules.mechanics.timers.following import gather
from rules.model import limits, terms
from rules.model.events import EventKind, Tone
from rules.model.messages import N_, Lacking, Message, Refusal, does_not_fit, not_racing
from rules.model.pack import Pack
from rules.model.records import replace
from rules.model.scene import Scene
from rules.model.state import Action, Character, Clock, Timer
from rules.model.terms import Term
from rules.model.time import DAY, Span, span_of_seconds
from rules.model.whereabouts import seconds_skipped

SET = EventKind("timer-set", N_("In {turns:turns}, {command:command}."))
SET_FOR_A_TIME = EventKind("timer-set-for-a-time", N_("In {left:span}, {command:command}."))
REPEATING = EventKind("timer-repeats", N_("Every {every:span}, {command:command}."))
ATTACHED = EventKind("consequence-set", N_("If {action} {outcome:outcome}, {command:command}."))
WOUND = EventKind("clock-consequence-set", N_("When {clock} fills, {command:command}."))
PRIZED = EventKind("prize-set", N_("If {who} wins {action}, {command:command}."))
WATCHING = EventKind("fall-consequence-set", N_("When {who:names} {who:goes/go} down, {command:command}."))
FIRED = EventKind("timer-fired", N_("Timer: {command:command}."), Tone.NOTICE, stops=True)
SKIPPED = EventKind(
    "timer-skipped", N_("Skipped, as it can no longer be done: {command:command}."), Tone.NOTICE, stops=True
)
UNFIT = EventKind(
    "timer-unfit", N_("Skipped, as {who} has no {trait:term}: {command:command}."), Tone.BAD, stops=True
)
OWED = EventKind(
    "timer-owed",
    N_("Still owed: {command:command}. Cannot pay: {who:names}."),
    Tone.BAD,
    stops=True,
)
CANCELLED = EventKind("timer-cancelled", N_("Cancelled: {command:command}."))
STOPPED = EventKind(
    "timer-stopped", N_("Stopped, as days pass: every {every:span}, {command:command}."), Tone.NOTICE
)
OUTLIVED = EventKind(
    "timer-outlived", N_("Cancelled, as nobody is left here to fall: {command:command}."), Tone.NOTICE
)
RECALLED = EventKind(
    "timer-recalled",
    N_("Reminder, as what it names is not here: {command:command}."),
    Tone.NOTICE,
    stops=True,
)
REMINDED = EventKind("reminded", N_("Reminder: {text}"), Tone.NOTICE, stops=True)

_OUTCOMES: dict[str, Literal["succeeded", "failed", "drawn"]] = {
    "succeeds": "succeeded",
    "fails": "failed",
    "draws": "drawn",
}
_ENDED_BY = {"succeed": "succeeded", "fail": "failed", "stop": "stopped"}
_FILLS = Term("fills", "se llena", "llena", "is full", "full", "lleno")
_A_DAY = Term("day", "día")
_WINS = Term("wins", "gana")


class HowItEnds(Kind):
    """The argument that says how an action ends: `succeeds`, `fails`, `draws`, or a racer and `wins`."""

    _plain = Choice(
        Term("succeeds", "triunfa", "logra", "tiene éxito", "éxito"),
        Term("fails", "falla"),
        Term("draws", "empata", "is drawn", "acaba en empate"),
    )

    def take(self, words: Words, context: Context) -> str | tuple[str, ...]:
        """Take an ending and return its word, or the racer's ids for `NAME wins`."""
        wins_at = next(
            (
                place
                for place, word in enumerate(words.ahead(limits.NAME_WORDS))
                if _WINS.matches(word.raw) and place
            ),
            0,
        )
        is_plain = any(map(words.spell_out, self._plain.options)) or self._plain.fits(words.peek(), context)
        if not wins_at or (is_plain and wins_at > 1):
            return str(self._plain.take(words, context))
        racer = Who().take(words, replace(context, numbers_name=True))
        if not words.pop_term(_WINS):
            raise does_not_fit(words.peek().text, [_WINS])
        return racer

    def choices(self, context: Context) -> Iterable[str]:
        """Return `NAME wins` for each racer, and then the plain endings that suit the action."""
        scene, action = context.scene, context.scene.actions[context.args["action"]]
        racers = (spell_names(scene, [scene.cast[id]]) for id in action.racers if not action.is_group)
        plain = list(self._plain.choices(context))
        return [
            *(f"{name} {_WINS.spoken(context.language)}" for name in racers),
            *plain[: 3 if action.kind == "race" else 2],
        ]

    def spell(self, value: str | tuple[str, ...], context: Context) -> str:
        """Return the ending as it is typed: its word, or `NAME wins`."""
        if isinstance(value, str):
            return self._plain.spell(value, context)
        return f"{Who().spell(value, context)} {_WINS.spoken(context.language)}"

    def resolve(self, value: str | tuple[str, ...], scene: Scene) -> str | Character:
        """Return a plain ending as it is, or else the one character who is to win."""
        return value if isinstance(value, str) else only(Who().resolve(value, scene))

    def usage(self, language: str) -> str:
        """Return the plain endings and `X wins`, as alternatives in a usage line."""
        return f"{self._plain.usage(language)}|X {_WINS.spoken(language)}"

    def repointed(self, value: str | tuple[str, ...], pointer: Pointer) -> str | tuple[str, ...]:
        """Return a plain ending unchanged, or the winner's ids replaced as the pointer says."""
        return value if isinstance(value, str) else Who().repointed(value, pointer)


class FillingClock(Reference):
    """The argument that names the clock that a `when` waits for."""

    def starts(self, words: Words, context: Context) -> bool:
        """Return whether a clock is named next.

        If an action answers to the name too, `fills` must come after it.
        """
        rest, trial = words.after(0), Context(context.scene, context.language, context.by_id)
        try:
            id = self.take(rest, trial)
        except Refusal:
            return False
        says_fills = bool(rest and rest.spell_out(_FILLS))
        return id in context.scene.clocks and (says_fills or not ACTION.kind.starts(words, trial))


class TimerNumber(Number):
    """The argument that is a timer's number, with or without `#`."""

    def read(self, word: Word, context: Context) -> int:
        """Return the number in a word, ignoring a leading `#`."""
        return self.parse(word.text.removeprefix("#"))  # as Next turn prints it

    def repointed(self, value: int, pointer: Pointer) -> int:
        """Return the number that the pointer gives for this timer."""
        return int(pointer.id("timers", str(value)))


class Delay(Lasting):
    """The argument that says how long a timer waits."""

    def spell(self, value: int | Time, context: Context) -> str:
        """Return the length as it is typed, in days if it is a whole number of them."""
        if not isinstance(value, Time) or value.seconds % DAY:
            return super().spell(value, context)
        days = value.seconds // DAY
        return f"{days} {(_A_DAY if days == 1 else terms.DAYS).spoken(context.language)}"


def command_of(context: Context, timer: Timer) -> Command:
    """Return a timer's command, for the scene as it now stands.

    Raises `Refusal` for one of the campaign's, if what it names is not here.
    """
    stored = StoredCommand(timer.do, travels=bool(timer.scene))
    if timer.scene not in ("", context.scene.encounter.id) and stored.names_a_group:
        raise Gone(timer.do)  # a group of that name here would be strangers
    return _adding_its_source(context.scene, timer, stored.bound(context, terms.TRAIT.en))


def is_only_a_reminder(context: Context, timer: Timer) -> bool:
    """Return whether a timer is the campaign's, and names something that is not in this scene."""
    try:
        return bool(timer.scene) and not command_of(context, timer)
    except Refusal:
        return True


def _by_names(context: Context, timer: Timer) -> Command:
    """Return the command of one of the campaign's timers with names for handles, or a reminder of it."""
    try:
        return _adding_its_source(context.scene, timer, StoredCommand(timer.do, travels=True).named(context))
    except Refusal:  # the game has changed, or the file was edited
        return Command(REMIND, {TEXT.name: timer.do})


def _adding_its_source(scene: Scene, timer: Timer, command: Command) -> Command:
    """Return a timer's command with today's name for whom it adds, if it is an `add`."""
    source = _source(scene, timer)
    return (
        replace(command, args=command.args | {"name": source.name})
        if source and command.verb.term is ADD.term
        else command
    )


def _source(scene: Scene, timer: Timer) -> Character | None:
    """Return the member of the party or the template that a timer's `add` brings in, if it is there."""
    return scene.campaign.party.get(timer.member) or scene.campaign.templates.get(timer.template)


def _with_source(scene: Scene, timer: Timer, command: Command) -> Timer:
    """Return the timer with the id of whom its command adds, if that is an `add`.

    They may be renamed or forgotten before it runs.
    """
    if command.verb.term is not ADD.term:
        return timer
    name, campaign = command.args["name"], scene.campaign
    if "copies" not in command.args and (member := called(name, campaign.party.values())):
        return replace(timer, member=member.id)
    template = called(name, campaign.templates.values())
    return replace(timer, template=template.id) if template else timer


def has_lost_source(scene: Scene, timer: Timer) -> bool:
    """Return whether the member or the template that a timer was to add has been forgotten."""
    return bool(timer.member or timer.template) and not _source(scene, timer)


def wording(context: Context, timer: Timer, them: tuple[str, ...] = ()) -> dict[str, Any]:
    """Return what a timer will do, with today's names.

    It is spelt in each language, and told as a sentence.
    """
    what = recalled(context, timer)
    return _wording(context, timer, them, Message("remember: {text}", text=what) if what else None)


def _wording(context: Context, timer: Timer, them: tuple[str, ...], gist: Message | None) -> dict[str, Any]:
    """Return a timer's command in each language, with `gist` as its sentence, or else with its own."""
    if is_only_a_reminder(context, timer):
        scene, command = nowhere(context.scene), _by_names(context, timer)
    else:
        scene, command = context.scene, command_of(context, timer)
    if them and terms.THEM.en in command.args.get("who", ()):
        others = (id for id in command.args["who"] if id != terms.THEM.en)
        command = replace(command, args=command.args | {"who": (*them, *others)})
    typed = {language: spelling.spell(command, Context(scene, language)) for language in ("en", "es")}
    return typed | {"gist": as_data(gist or full_gist(command, scene, is_a_sentence=True))}


def recalled(context: Context, timer: Timer) -> Message | None:
    """Return as a sentence the command that a timer now only reminds the GM of, if it has one."""
    stored = StoredCommand(timer.recalls, travels=True)
    is_a_reminder = timer.do.startswith(REMIND.term.en)  # the file may have been edited since
    if not (is_a_reminder and stored.outline(context)):
        return None
    return full_gist(stored.named(context), nowhere(context.scene), is_a_sentence=True)


def _span(pack: Pack, timer: Timer, count: int) -> Span | None:
    """Return `count` as a span of what the timer counts, turns, seconds or whole days, or None for 0."""
    if not count:
        return None
    if timer.seconds and not count % DAY:
        return count // DAY, "days"
    return span_of_seconds(count, pack.turn_seconds) if timer.seconds else (count, "turns")


def describe(analysis: SceneAnalysis, timer: Timer) -> Message:
    """Return the sentence that says when a timer runs and what it does."""
    scene, command = analysis.scene, wording(analysis.context(), timer)
    if left := _span(analysis.pack, timer, timer.seconds or timer.turns or 0):
        if every := _span(analysis.pack, timer, timer.every):
            template = N_("In {left:span}, and every {every:span}, {command:command}.")
            return Message(template, left=left, every=every, command=command)
        return Message(SET_FOR_A_TIME.template, left=left, command=command)
    if timer.falls:
        return Message(WATCHING.template, who=falling.names(scene, timer), command=command)
    if timer.clock:
        return Message(WOUND.template, clock=scene.clocks[timer.clock].name, command=command)
    action = scene.actions[timer.action].name
    if timer.winner:
        return Message(PRIZED.template, who=name_of(scene, timer.winner), action=action, command=command)
    return Message(ATTACHED.template, action=action, outcome=timer.outcome, command=command)


def hold_command(step: Step, timer: Timer, command: Command) -> Timer:
    """Add a timer that holds this command to the scene, and return it.

    The command is tried now, so that a mistake is refused when it is made and not when it falls due.
    """
    if len(step.all_timers()) >= limits.TIMERS:
        raise Refusal("There are {limit} timers, which is the limit. `cancel` some.", limit=limits.TIMERS)
    if not (timer.action or timer.falls) and command.takes_targets:
        raise Refusal("`them` is whoever an action ends for, so it goes with `when`. Name someone.")
    trial = step.rehearsal()
    trial.cause, trial.is_timer_running = step.actions.get(timer.action), True
    if timer.falls:
        trial.them = [trial.put(replace(one, hp=0)).id for one in members(trial, timer.falls)]
    with suppress(Nobody, CannotPay, RollsNeeded):  # by then, someone may be there, or have the money
        trial.run(command)
    step.remark(*(remark for remark in trial.remarks if remark.kind.tone))
    timer = replace(
        _with_source(step, timer, command),
        number=step.next_timer_number(in_every_scene=bool(timer.seconds)),
        do=StoredCommand.of(step, command).line,
        uncounted=seconds_skipped(step.encounter) if timer.seconds else 0,
    )
    step.timers.append(timer)
    return timer


def _counting(length: int | Time) -> Timer:
    """Return a timer for so many turns or so much time, with no command yet."""
    return Timer(seconds=length.seconds, do="") if isinstance(length, Time) else Timer(turns=length, do="")


def after(step: Step, turns: int | Time, command: Command) -> None:
    """Run `in`: set a timer that runs a command once, after some turns or some time."""
    timer = hold_command(step, _counting(turns), command)
    words = wording(step.context(), timer)
    if timer.seconds:
        step.tell(SET_FOR_A_TIME, left=_span(step.pack, timer, timer.seconds), command=words)
    else:
        step.tell(SET, turns=turns, command=words)


def every(step: Step, turns: int | Time, command: Command) -> None:
    """Run `every`: set a timer that runs a command again and again."""
    timer = _counting(turns)
    timer = hold_command(step, replace(timer, every=timer.seconds or timer.turns or 0), command)
    words = wording(step.context(), timer)
    step.tell(REPEATING, every=_span(step.pack, timer, timer.every), command=words)


def when(step: Step, action: Action, outcome: str | Character, command: Command) -> None:
    """Run `when`: hold a command until an action ends a certain way, or a certain racer wins it."""
    if isinstance(outcome, Character):
        if outcome.id not in action.racers or action.is_group:
            raise not_racing(outcome.name, action.name)
        timer = hold_command(
            step, Timer(action=action.id, outcome="succeeded", winner=outcome.id, do=""), command
        )
        step.tell(PRIZED, who=outcome, action=action, command=wording(step.context(), timer))
        return
    if outcome == "draws" and action.kind != "race":
        raise Refusal("Only a race can be drawn. Try `succeeds` or `fails`.")
    timer = replace(Timer(action=action.id, do="", done=action.finished), outcome=_OUTCOMES[outcome])
    timer = hold_command(step, timer, command)
    step.tell(ATTACHED, action=action, outcome=timer.outcome, command=wording(step.context(), timer))


def when_full(step: Step, clock: Clock, outcome: str, command: Command) -> None:
    """Run `when` for a clock: hold a command until the clock fills."""
    if clock.filled == clock.size:
        raise Refusal("{clock} is full already. `tick` it back first.", clock=clock.name)
    timer = hold_command(step, Timer(clock=clock.id, do=""), command)
    step.tell(WOUND, clock=clock.name, command=wording(step.context(), timer))


def when_fallen(step: Step, who: tuple[str, ...], outcome: str, command: Command) -> None:
    """Run `when` for a fall: hold a command until someone, or the last of several, goes down or dies."""
    timer = Timer(falls=who, do="")
    if falling.have_fallen(step, timer):
        raise Refusal("Down already: {who:names}.", who=[one.name for one in falling.fallen(step, timer)])
    timer = hold_command(step, timer, command)
    step.tell(WATCHING, who=falling.names(step, timer), command=wording(step.context(), timer))


def _has_come_about(scene: Scene, command: Command) -> bool:
    """Return whether the command would end an action in the way that it has ended already."""
    action = scene.actions.get(command.args.get("action", ""))
    return action is not None and action.status == _ENDED_BY.get(command.verb.term.en)


def fire(step: Step, timer: Timer, cause: Action | None) -> None:
    """Run a timer's command. If it is refused, take back what it did and tell that it was skipped.

    `cause` is the action whose end set it off.
    """
    context, fallen = step.context(), tuple(one.id for one in falling.fallen(step, timer))
    what = recalled(context, timer)
    words = _wording(context, timer, cause.concerned if cause else fallen, what)
    if what or is_only_a_reminder(context, timer):
        step.tell(RECALLED, command=words)
        return
    command = command_of(context, timer)
    if _has_come_about(step, command):
        return
    if has_lost_source(step, timer):
        step.tell(SKIPPED, command=words)
        return
    before, told, remarked = step.snapshot(), len(step.events), len(step.remarks)
    them = step.them
    step.cause, step.them, step.is_timer_running = cause, fallen or them, True
    try:
        if command.verb is not REMIND:
            step.tell(FIRED, command=words)
        step.run(command)
        # Or a timer that would break the campaign would have every turn refused.
        check_values_and_names(step.snapshot(), before)
    except Refusal as refusal:
        step.open(before)
        del step.events[told:], step.remarks[remarked:]
        if isinstance(refusal, CannotPay):
            step.tell(OWED, command=words, who=[debt.who for debt in refusal.debts])
            keep_as_threads(step, refusal.unpaid)
        elif isinstance(refusal, Lacking):
            lack = refusal.message.values
            step.tell(UNFIT, command=words, who=lack["who"], trait=lack["trait"])
        else:
            step.tell(SKIPPED, command=words)
    step.them, step.is_timer_running = them, False


def cancel(step: Step, number: int | Term) -> None:
    """Run `cancel`: remove the timer with that number, or all of them."""
    gather(step)  # a preview has not done so
    cancelled = [timer for timer in step.all_timers() if number in (timer.number, terms.ALL)]
    if isinstance(number, int) and not cancelled:
        numbers = [timer.number for timer in step.all_timers()]
        raise Refusal("There is no timer {number}. Set now: {numbers:all}.", number=number, numbers=numbers)
    for timer in cancelled:
        step.drop_timer(timer)
        step.tell(CANCELLED, command=wording(step.context(), timer))


def stop_the_frequent(step: Step) -> None:
    """Cancel the timers by the clock that repeat more often than daily, and tell of each."""
    for timer in step.all_timers():
        if timer.seconds and 0 < timer.every < DAY:
            step.drop_timer(timer)
            words = wording(step.context(), timer)
            step.tell(STOPPED, every=_span(step.pack, timer, timer.every), command=words)


def remind(step: Step, text: str) -> None:
    """Run `remind`: tell a reminder, which stops a run of turns."""
    step.tell(REMINDED, text=text)


def _numbers(context: Context) -> Iterable[str]:
    """Return the numbers of the timers, to be offered for `cancel`."""
    return [str(timer.number) for timer in context.scene.all_timers()]


def _clocks_and_people(context: Context) -> Iterable[str]:
    """Return what `when` can wait for besides an action."""
    return [*CLOCK.choices(context), *falling.WhoFalls().choices(context)]


_KEY = Key("timer", "i", N_("timer"))
_COMMAND = Param(terms.COMMAND, Nested(), N_('what happens: a command, or "a reminder"'), required=True)
_LENGTH = replace(TURNS, kind=Delay(), required=True, keyed=False, lead=None)
REMIND = Verb(Term("remind", "recordar"), N_("A reminder, for a timer to hold."), (TEXT,), remind)
_WHEN = Term("when", "cuando")
_OUTCOME = Param(Term("outcome", "desenlace"), Choice(_FILLS), N_("how it ends"), required=True)
_WHEN_FALLEN = Verb(
    _WHEN,
    N_("Run a command when someone goes down or dies."),
    (replace(WHO, kind=falling.WhoFalls()), replace(_OUTCOME, kind=Choice(terms.FALLS_DOWN)), _COMMAND),
    when_fallen,
    deferrable=False,
)
_WHEN_FULL = Verb(
    _WHEN,
    N_("Run a command when a clock fills."),
    (replace(CLOCK_PARAM, kind=FillingClock(CLOCK.sort, CLOCK.table, CLOCK.if_none)), _OUTCOME, _COMMAND),
    when_full,
    variant=_WHEN_FALLEN,
    deferrable=False,
)

VERBS = (
    Verb(
        Term("in", "en"),
        N_("Run a command after some turns, or some time."),
        (_LENGTH, _COMMAND),
        after,
        _KEY,
        "ie",
        deferrable=False,
    ),
    Verb(
        Term("every", "cada"),
        N_("Run a command again and again, until it is cancelled."),
        (_LENGTH, _COMMAND),
        every,
        _KEY,
        "ed",
        deferrable=False,
    ),
    Verb(
        _WHEN,
        N_("Run a command when an action ends a certain way, a clock fills, or someone falls."),
        (
            replace(ACTION, ask=N_("which action or clock, or who"), offer=_clocks_and_people),
            replace(_OUTCOME, kind=HowItEnds()),
            _COMMAND,
        ),
        when,
        _KEY,
        "wc",
        variant=_WHEN_FULL,
        deferrable=False,
    ),
    Verb(
        Term("cancel", "cancelar"),
        N_("Cancel a timer or consequence by its number."),
        (
            Param(
                Term("number", "número"),
                Either(TimerNumber(1, limits.POINTS), terms.ALL),
                N_("which one"),
                True,
                offer=_numbers,
            ),
        ),
        cancel,
        _KEY,
        "ca",
        deferrable=False,
    ),
    REMIND,
)
