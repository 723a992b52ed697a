"""Clocks, which fill when the GM ticks them."""

import re
from collections.abc import Iterable
from typing import Any

from rules.dice.notation import PLAIN_SIGNS
from rules.engine.analysis import SceneAnalysis
from rules.engine.facts import Dial
from rules.engine.mechanic import Mechanic, Section
from rules.engine.step import Step
from rules.language.durations import count_in
from rules.language.names import Label
from rules.language.numbers import Number, is_modifier, is_numeric
from rules.language.params import CLOCK_PARAM, NAME, flag
from rules.language.references import CLOCK, called
from rules.language.remarks import near_miss
from rules.language.verb import Context, Key, Param, Verb
from rules.language.words import Words, quote
from rules.mechanics.core.cast.sheets import VISIBLE
from rules.model import limits
from rules.model.events import EventKind, Remark, Tone
from rules.model.invalid import Invalid
from rules.model.messages import N_, Incomplete, Message, Refusal, name_taken, unclear
from rules.model.records import replace
from rules.model.scene import Scene
from rules.model.state import Clock, Encounter
from rules.model.terms import BY, Term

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


def tick(step: Step, clock: Clock, ticks: int = 1) -> None:
    """Run `tick`: fill segments of a clock, or empty them if `ticks` is negative, and tell it."""
    filled = max(0, min(clock.size, clock.filled + ticks))
    if filled != clock.filled:
        step.clocks[clock.id] = replace(clock, filled=filled)
        told = SEEN_TICKED if clock.visible else TICKED
        step.tell(told, clock=clock.name, before=clock.filled, filled=filled, size=clock.size)
        if filled == clock.size:
            step.tell(SEEN_FILLED if clock.visible else FILLED, clock=clock.name)
        if (over := clock.filled + ticks - clock.size) > 0:
            step.tell(LEFT_OVER, count=over)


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
                Number(-limits.COUNT),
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
