"""Clocks, which fill when the GM ticks them."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from rules.dice.amounts import Amount
from rules.dice.notation import PLAIN_SIGNS
from rules.dice.purposes import PurposeKind
from rules.engine.analysis import SceneAnalysis
from rules.engine.facts import Dial
from rules.engine.mechanic import Mechanic, Section
from rules.engine.step import Step
from rules.language.durations import count_in
from rules.language.names import Label
from rules.language.numbers import Number, Points, is_modifier, is_numeric, names_the_roll
from rules.language.params import CLOCK_PARAM, NAME, flag
from rules.language.references import CLOCK, called
from rules.language.remarks import near_miss
from rules.language.verb import Context, Key, Param, Verb
from rules.language.words import Word, Words, quote
from rules.mechanics.core.cast.sheets import VISIBLE
from rules.model import limits, whereabouts
from rules.model.events import EventKind, Remark, Tone
from rules.model.invalid import Invalid
from rules.model.messages import N_, Incomplete, Message, Refusal, name_taken, unclear
from rules.model.records import replace
from rules.model.scene import Scene
from rules.model.state import Clock, Encounter
from rules.model.terms import BY, Term
from rules.model.text import fold

MADE = EventKind("clock", N_("Clock {clock}: {filled} of {size}."))
SHOWN = EventKind("clock-shown", MADE.template, public=True)
TICKED = EventKind("clock-ticked", N_("{clock}: {before} → {filled} of {size}."))
LEFT_OVER = EventKind("ticks-left-over", N_("Ticks left over: {count}."), Tone.NOTICE)
SEEN_TICKED = EventKind(
    "clock-seen-ticked", N_("{clock}: {filled} of {size}."), public=True, brief=TICKED.template, plays=True
)
FILLED = EventKind("clock-filled", N_("The clock {clock} is full."), Tone.NOTICE, stops=True)
SEEN_FILLED = EventKind("clock-seen-filled", FILLED.template, Tone.NOTICE, public=True, stops=True)
HIDDEN = Remark("clock-hidden", N_("The players no longer see {clock}."))
LEFT_BEHIND = Remark(
    "clocks-left", N_("Left unfinished there: {actions:names}. `keep` brings a clock along.")
)
TICKS = PurposeKind("ticks")

_SIZE = Term("size", "tamaño")
_SEGMENTS = Term("segments", "segmentos", "segment", "segmento")
_SIZED = Term("of", "de", "with", "con", *_SIZE.spellings, *_SEGMENTS.spellings)
_WRAPPED_SIZE = re.compile(r"\(([0-9]+)\)|([0-9]+)-segments?")


def clock(
    step: Step,
    name: str,
    size: int | tuple[int, int] = 0,
    visible: bool | None = None,
    hidden: bool | None = None,
) -> None:
    """Run `clock`: make a clock, or change its size, its filled segments or who sees it."""
    filled, size = size if isinstance(size, tuple) else (None, size)
    before = called(name, step.clocks.values())
    project = None if before or step.dice.past else called(name, step.campaign.projects.values())
    if project and project.running:
        raise name_taken(project.name)
    if not (before or size):
        raise Incomplete("Give the number of segments, as in `clock {name:quoted} 6`.", name=name)
    if not before and len(step.clocks) >= limits.CLOCKS:
        raise Refusal("There are {limit} clocks, which is the limit. `forget` some.", limit=limits.CLOCKS)
    after = before or Clock(id=step.new_ids([name])[0], name=name, size=size)
    if hidden is not None:
        visible = not hidden
    is_visible = after.visible if visible is None else visible
    size = size or after.size
    after = step.clocks[after.id] = replace(
        after, size=size, filled=min(size, after.filled if filled is None else filled), visible=is_visible
    )
    if after != before:
        step.tell(SHOWN if is_visible else MADE, clock=after.name, filled=after.filled, size=size)
    if before and before.visible and not is_visible:
        step.remark(HIDDEN(clock=after.name))


def tick(step: Step, clock: Clock, ticks: int | Amount = 1) -> None:
    """Run `tick`: fill segments of a clock, or empty them if `ticks` is negative, and tell it."""
    if not isinstance(ticks, int):
        ticks = step.total(ticks, TICKS())
    filled = max(0, min(clock.size, clock.filled + ticks))
    if filled != clock.filled:
        step.clocks[clock.id] = replace(clock, filled=filled)
        told = SEEN_TICKED if clock.visible else TICKED
        step.tell(told, clock=clock.name, before=clock.filled, filled=filled, size=clock.size)
        if filled == clock.size:
            step.tell(SEEN_FILLED if clock.visible else FILLED, clock=clock.name)
        if (over := clock.filled + ticks - clock.size) > 0:
            step.tell(LEFT_OVER, count=over)


def _can_follow(step: Step, clock: Clock, left: Encounter) -> bool:
    """Whether a clock is unfinished, no timer that was left needs it, and its name is free here."""
    is_needed = any(clock.id == timer.clock or clock.id in timer.do for timer in left.timers)
    here = (*step.cast.values(), *step.places.values(), *step.clocks.values())
    taken = {fold(word) for thing in here for word in (thing.id, thing.name)}
    taken.update(map(fold, step.encounter.gone))
    return clock.filled < clock.size and not (is_needed or taken & {fold(clock.id), fold(clock.name)})


def _bring_along(step: Step, left: Encounter) -> None:
    """Move the unfinished clocks of an open scene to this one, and remark on any that must stay."""
    staying = {}
    for clock in left.clocks.values():
        if _can_follow(step, clock, left) and len(step.clocks) < limits.CLOCKS:
            step.clocks[clock.id] = clock
        else:
            staying[clock.id] = clock
    encounters = step.campaign.encounters | {left.id: replace(left, clocks=staying)}
    step.campaign = replace(step.campaign, encounters=encounters)
    _remark_on_unfinished(step, staying.values())


def _remark_on_unfinished(step: Step, left: Iterable[Clock]) -> None:
    """Name those of the clocks that are left behind which are not full."""
    if names := [clock.name for clock in left if clock.filled < clock.size]:
        step.remark(LEFT_BEHIND(actions=names))


def dials(scene: Scene) -> list[Dial]:
    """Return the scene's clocks as the screens draw them."""
    return [Dial(clock.name, clock.filled, clock.size, clock.visible) for clock in scene.clocks.values()]


def _size_in_words(words: Words) -> str:
    """Return in figures the size that the next word gives, as in `six segments` or `(6)`, or else ""."""
    if wrapped := _WRAPPED_SIZE.fullmatch(words.peek().raw):
        return wrapped[1] or wrapped[2]
    count = count_in(words.peek().raw) if words.after(1).spell_out(_SEGMENTS) else None
    return str(count or "")


class Segments(Number):
    """The argument for a clock's size, or `2/6` for how many segments are filled too."""

    def take(self, words: Words, context: Context) -> Any:
        """Read a size or `filled/size`. A signed number for an existing clock is refused as unclear."""
        if size := _size_in_words(words):
            words.pop()
            return self.parse(size)
        word, clock = words.peek(), called(context.args["name"], context.scene.clocks.values())
        if is_modifier(word) and clock and not context.by_id:
            by = int(words.pop().raw.translate(PLAIN_SIGNS))
            resized = words.with_instead(word.start, str(max(1, clock.size + by)))
            raise unclear(context.line("tick", quote(clock.name), by), resized)
        filled, slash, size = word.text.partition("/")
        if not slash:
            return super().take(words, context)
        words.pop()
        return Number(0, self.parse(size)).parse(filled), self.parse(size)

    def starts(self, words: Words, context: Context) -> bool:
        """Whether the next words are a size, in figures or as in `six segments`."""
        return bool(_size_in_words(words)) or super().starts(words, context)

    def spell(self, value: int | tuple[int, int], context: Context) -> str:
        """Write a size, or `filled/size`."""
        return "/".join(map(str, value)) if isinstance(value, tuple) else str(value)


class Ticks(Number):
    """The argument for how many segments to fill. After a roll, it may go by the result."""

    def take(self, words: Words, context: Context) -> Any:
        """Read a whole number, or an amount that names the roll's `result` or `critical`."""
        goes_by_the_roll = context.is_branch and names_the_roll(words.peek().raw)
        return Points().take(words, context) if goes_by_the_roll else super().take(words, context)

    def fits(self, word: Word, context: Context) -> bool:
        """Whether a word is a number, or names the roll's `result` or `critical`."""
        return super().fits(word, context) or (context.is_branch and names_the_roll(word.raw))


def _is_at_a_led_size(words: Words) -> bool:
    """Whether the next words are a small word and then a size, as in `de 6` and `with six segments`."""
    if len(words) < 2 or not (words.peek().raw.islower() and words.spell_out(_SIZED)):
        return False
    is_in_figures = is_numeric(words.peek(1)) and not is_modifier(words.peek(1))
    return is_in_figures or bool(_size_in_words(words.after(1)))


class ClockName(Label):
    """The argument that names a clock, new or old. A name close to an old one's draws a remark."""

    may_name = ("clocks",)

    def take_words(self, words: Words, context: Context) -> str:
        """Take a clock's name and return it, with any word that leads to its size taken too."""
        name = super().take_words(words, context)
        if _is_at_a_led_size(words):
            words.pop()
        return name

    def ends(self, words: Words, context: Context) -> bool:
        """Whether the name ends before the next word, as it does at `de 6` and at `six segments`."""
        return bool(_size_in_words(words)) or _is_at_a_led_size(words) or super().ends(words, context)

    def doubt(self, name: str, context: Context) -> None:
        """Remark on a name that is close to that of an existing clock."""
        context.remarks += near_miss(name, (clock.name for clock in context.scene.clocks.values()))

    def choices(self, context: Context) -> Iterable[str]:
        """Return the names of the existing clocks."""
        return CLOCK.choices(context)


VERBS = (
    Verb(
        CLOCK_PARAM.term,
        N_("Make a clock, or change its size or who sees it."),
        (
            replace(NAME, kind=ClockName()),
            Param(
                _SIZE,
                Segments(1, limits.SEGMENTS),
                N_("how many segments"),
                offer=lambda context: ["4", "6", "8"],
                unit=_SEGMENTS,
            ),
            replace(flag(VISIBLE, N_("show on the players' screen")), lower_case=True),
            replace(
                flag(Term("hidden", "oculto", "oculta"), N_("keep off the players' screen")), lower_case=True
            ),
        ),
        clock,
        Key("clock", "O", N_("clock")),
    ),
    Verb(
        Term("tick", "avanzar", "tic"),
        N_("Fill segments of a clock; with a minus, empty them."),
        (
            CLOCK_PARAM,
            Param(
                Term("ticks", "segmentos"),
                Ticks(-limits.COUNT),
                N_("how many; 1 unless given"),
                lead=BY,
                unit=_SEGMENTS,
            ),
        ),
        tick,
        Key("tick", "T", N_("tick")),
    ),
)


class ProgressClocks(Mechanic):
    """The verbs for clocks, their checks, and their entries in JSON."""

    section = Section.ACTIONS
    verbs = VERBS

    @contextmanager
    def changing_scene(self, step: Step) -> Iterator[None]:
        """Take unfinished clocks from one scene in play to the next, in a game whose clocks follow."""
        before, was_split = step.encounter, whereabouts.is_split(step.campaign)
        yield
        if not step.pack.clocks_follow or before.preparing or before.id == step.encounter.id:
            return
        left = step.campaign.encounters.get(before.id)
        if before.id in step.campaign.ended:
            _remark_on_unfinished(step, before.clocks.values())
        elif left and not (was_split or whereabouts.is_split(step.campaign) or step.encounter.preparing):
            _bring_along(step, left)

    def check(self, context: Context, earlier: Encounter | None) -> None:
        """Raise `Invalid` if there are too many clocks, or one is filled past its size."""
        clocks = context.scene.clocks
        if len(clocks) > limits.CLOCKS:
            raise Invalid(
                ("clocks",), Message("there are more than {limit}, which is the limit.", limit=limits.CLOCKS)
            )
        for clock in clocks.values():
            if clock.filled > clock.size:
                problem = Message("give from {low} to {high}.", low=0, high=clock.size)
                raise Invalid(("clocks", clock.id, "filled"), problem)

    def report(self, analysis: SceneAnalysis) -> dict[str, Any]:
        """Return the JSON key for the clocks, by name."""
        clocks = analysis.scene.clocks.values()
        return {
            "clocks": {
                clock.name: {"filled": clock.filled, "size": clock.size, "visible": clock.visible}
                for clock in clocks
            }
        }
