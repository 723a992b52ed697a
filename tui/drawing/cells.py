"""The small pieces that the board and the sheet share."""

from rules.state import Action, Character
from rules.verbs.typed import spell_result
from tui.drawing.lines import Line, Span
from tui.drawing.view import View
from tui.words import rolls
from tui.words.catalogue import _, ngettext
from tui.words.phrases import percent, tr, turns

_MOST_MARKS = 6


def health_style(character: Character) -> str:
    share = character.hp / character.max_hp
    return "good" if share > 0.5 else "warn" if share > 0.25 else "bad"


def bar(share: float, width: int, style: str) -> Line:
    """Never full unless it is, and never empty unless it is."""
    full = width if share >= 1 else min(width - 1, max(share > 0, round(share * width)))
    return [("■" * full, style), ("·" * (width - full), "dim")]


def chance_span(chance: object) -> Span:
    if not isinstance(chance, float):
        return "…", "dim"
    return percent(chance), "good" if chance >= 0.7 else "warn" if chance >= 0.3 else "bad"


def prospects(view: View, action: Action, who: str, *, terse: bool = False) -> Line:
    """How an action is likely to go for one member: its deadline and chance, or its median turns."""
    outlook, ask = view.outlook, view.oracle.ask
    if action.paused:
        return [(_("paused"), "dim")]
    left: Line = []
    if action.turns:
        words = (
            tr("{count}t", count=action.turns) if terse else ngettext("{n} left", "{n} left", action.turns)
        )
        left = [(f"{words} ", "warn" if action.turns == 1 else "")]
    if action.kind == "race":
        chances = ask(("chances", action.id), lambda: outlook.chances(action))
        lead = left or ([] if terse else [(f"{_('wins')} ", "dim")])
        return [*lead, chance_span(chances[who] if isinstance(chances, dict) else ...)]
    if left:
        return [*left, chance_span(ask(("chance", action.id), lambda: outlook.chance(action)))]
    median = ask(("median", action.id), lambda: outlook.median(action))
    if not isinstance(median, int):
        return [("…", "dim") if median else (_("no hope"), "bad")]
    return [("~" + (tr("{count}t", count=median) if terse else turns(median)), "dim")]


def breath_marks(view: View, character: Character) -> Line:
    breath = character.breath
    if not breath:
        return []
    fatal = view.scene.rules.failures_survived + 1
    if breath.held and not breath.failures:
        return [
            (
                tr("held {held}", held=breath.held),
                "dim" if breath.paused else "warn" if breath.held == 1 else "accent",
            )
        ]
    style = "dim" if breath.paused else "alarm" if breath.failures >= fatal - 1 else "warn"
    if fatal > _MOST_MARKS or breath.held:
        return [(f"{f'{breath.held} ' if breath.held else ''}×{breath.failures}/{fatal}", style)]
    return [("×" * breath.failures + "·" * (fatal - breath.failures), style)]


def typed_tags(view: View, character: Character) -> list[str]:
    """Results typed ahead, each with the roll that it will feed."""
    if not character.rolled:
        return []
    fed = view.fed.get(character.id, [])
    tags = [f"[{spell_result(typed)} → {rolls.purpose(view.scene, purpose)}]" for purpose, typed in fed]
    later = list(character.rolled)
    for _purpose, typed in fed:
        later.remove(typed)
    return tags + (
        [tr("[later: {results}]", results=" ".join(map(spell_result, later[:8])))] if later else []
    )
