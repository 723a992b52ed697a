"""What is typed for one roll of a grid: how it is read, and how it is drawn."""

from rules.dice.called_dice import die_that_counts
from rules.dice.rolls import Request
from rules.language.calls import DAMAGE, TO_HIT, Call, read_call, read_hit_and_damage
from rules.language.phrases import SUCCESSES
from rules.language.results import HIT, MISS, read_result
from rules.model.messages import Refusal
from rules.model.pack import Pack
from rules.model.results import TableResult
from rules.model.terms import Term
from rules.views.commands import AIM, FORCE
from tui.drawing.lines import Line
from tui.live.core.editor import Editor
from tui.words.catalogue import language

_MOST_SHOWN = 30  # letters of an entry


def in_full(request: Request, text: str) -> str:
    """Return a typed result with its shorthand spelt out: `00` on a d100, or the start of `hit` or `miss`.

    Dice as they fell, such as `6 6 2`, become the one that counts. Too many or too few are refused.
    """
    if counted := die_that_counts(request, text):
        return counted
    if request.is_percentile and text == "00":
        return "100"
    if text and request.asks in ("attack", "verdict"):
        for verdict in (HIT, MISS):
            if verdict.spoken(language()).startswith(text.lower()):
                return verdict.en
    return text


def _labels_for(request: Request) -> list[Term]:
    """Return the labels that are true of a roll's result."""
    is_true = {
        TO_HIT: request.purpose.kind is AIM,
        DAMAGE: request.asks == "damage" or request.purpose.kind is FORCE,
        SUCCESSES: request.is_pool and not request.is_open,
    }
    return [label for label, holds in is_true.items() if holds]


def _check_labels(call: Call, fitting: list[Term]) -> None:
    """Refuse a result that is said to count something which its roll does not."""
    for label in call.labels:
        if label not in fitting:
            raise Refusal(
                '"{word}" does not fit this roll. Give only the number that is asked for.',
                word=label.spoken(language()),
            )


def read_entry(request: Request, text: str, pack: Pack, roller: str) -> tuple[TableResult, str]:
    """Return the result that is typed for a roll, and the text of any damage that is typed with a hit.

    Raises `Refusal` if either cannot be an answer.
    """
    call, damage = read_hit_and_damage(text) if request.then else (read_call(text), None)
    _check_labels(call, _labels_for(request))
    typed = read_result(in_full(request, call.text), pack)
    request.check(typed, roller)
    if not (damage and request.then):
        return typed, ""
    _check_labels(damage, [DAMAGE, SUCCESSES] if request.then.kind is FORCE else [DAMAGE])
    read_result(damage.text, pack)
    return typed, damage.text


def entry_spans(entry: Editor) -> Line:
    """Draw as much of an entry as fits round its cursor, which shows as a gap in the highlight."""
    after = entry.after[: _MOST_SHOWN // 2]
    before = entry.before[len(after) - _MOST_SHOWN :]
    return [
        ("…" if before != entry.before else "", "dim"),
        (before, "cursor"),
        (after[:1], "key"),
        (after[1:], "cursor"),
        ("…" if after != entry.after else "", "dim"),
    ]
