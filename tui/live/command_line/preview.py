"""The command line's preview: what Enter will do, and what need would be easy, even or hard."""

from collections.abc import Iterator, Sequence

from campaigns.game import Game, gist
from rules.foresight.meaning import Meaning
from rules.foresight.preview import USUAL_TURNS, Preview
from rules.language import parser
from rules.language.reading import Reading
from rules.language.spelling import spell
from rules.language.verb import Command
from rules.model.messages import Incomplete, Refusal
from rules.model.work import Work
from tui.drawing.lines import Frame, Line, width_of
from tui.drawing.view import View
from tui.words.catalogue import _, language
from tui.words.phrases import about, percent, say, span, tr

_WITH_SUGGESTIONS = ("prolonged", "extended", "joint")


def read_ahead(view: View, line: str) -> tuple[Reading | None, Meaning | Refusal | None]:
    """Return the line as far as it reads, and what Enter would do, which is None while it is unfinished."""
    try:
        meaning = view.understand(line)
        return meaning.reading, meaning
    except Refusal as refusal:
        outcome = None if isinstance(refusal, Incomplete) else refusal
    try:
        return parser.read(line, view.context()), outcome
    except Refusal:
        return None, outcome


def switched(view: View, line: str, place: int) -> str:
    """Return a line with one of the circumstances that its preview lists the other way, or "" if none is.

    Its word is taken out of the line, if that is enough.
    """
    meaning = read_ahead(view, line)[1]
    if not (isinstance(meaning, Meaning) and meaning.preview and place < len(meaning.preview.switches)):
        return ""
    switch = meaning.preview.switches[place]
    unsaid = read_ahead(view, shorter := spell(switch.unsaid, view.context()))[1]
    if isinstance(unsaid, Meaning) and unsaid.preview:
        states = {other.term: other.is_on for other in unsaid.preview.switches}
        if states.get(switch.term, not switch.is_on) != switch.is_on:
            return shorter
    return spell(switch.switched, view.context())


def switch_lines(shown: Preview, keys: Sequence[str], width: int) -> Frame:
    """Return the lines that list a preview's circumstances, each on or off, after its key."""
    lines: list[Line] = [[(" ", "")]]
    for key, switch in zip(keys, shown.switches, strict=False):
        state = _("on") if switch.is_on else _("off")
        entry: Line = [
            (f"  {key.upper()} ", "key"),
            (f"{switch.term.spoken(language())}: {state}", "bold" if switch.is_on else "dim"),
        ]
        if len(lines[-1]) > 1 and width_of(lines[-1]) + width_of(entry) > width:
            lines.append([(" ", "")])
        lines[-1] += entry
    return lines


def summary(shown: Preview, odds: object) -> str:
    """Return a preview as one text: its odds, or `…` until they are known, and then what will happen.

    The odds come first, as a narrow screen may have room for little else.
    """
    chances = [odds if isinstance(odds, str) else "…"] if shown.action or shown.prospect else []
    return " · ".join([*chances, *(say(message).removesuffix(".") for message in shown.told)])


def slow_odds(shown: Preview) -> Work[str]:
    """Work out the odds of a previewed attack or action, a slice at a time, and return them in words."""
    if shown.prospect:
        return " · ".join(map(say, (yield from shown.prospect())))
    action, odds = shown.action, shown.odds()
    if not action:
        return ""
    if chances := (yield from odds.chances(action)):
        return " · ".join(_racers(shown, chances))
    if action.turns:
        return tr("chance {chance:percent}", chance=(yield from odds.chance(action)))
    median = yield from odds.median(action)
    return about(median, daily=action.daily) if median else _("no hope")


def _racers(shown: Preview, chances: dict[str, float]) -> Iterator[str]:
    """Yield each racer's name with their chance of winning."""
    return (f"{shown.name_of(id)} {percent(chance)}" for id, chance in chances.items())


def need_advice(view: View, reading: Reading | None) -> Work[str]:
    """Work out what need would make a half-typed action easy, even or hard, and return it in words.

    It is empty for any other line.
    """
    if not reading or reading.verb.term.en not in _WITH_SUGGESTIONS or "trait" not in reading.context.args:
        return ""
    if not any(param.name == "need" for param in reading.verb.params):
        return ""
    args = reading.context.args
    try:
        easy, even, hard = yield from view.suggested_needs(Command(reading.verb, args))
    except Refusal as refusal:
        return "" if "need" in args else say(refusal.message)
    count, daily = args.get("turns") or args.get("days", USUAL_TURNS), "daily" in args or "days" in args
    within = "" if reading.verb.term.en == "joint" else " " + tr("in {span}", span=span(count, daily=daily))
    return tr(
        "Need{within}: easy {easy} · even {even} · hard {hard}",
        within=within,
        easy=easy,
        even=even,
        hard=hard,
    )


def undo_landing(game: Game, steps: int) -> Work[str]:
    """Find where undoing so many steps would land, and return it in words."""
    reach = game.undo_depth
    for back, step in enumerate(game.steps_to_undo() if steps <= reach else ()):
        if back == steps:
            return tr(
                "Back to {encounter:title}, turn {turn}. {what}",
                encounter=step.title,
                turn=step.turn,
                what=gist(step),
            )
        yield
    return tr("Undo reaches back only {count:steps}.", count=reach)
