"""The forecast's page: the chance that no player dies, everyone's bars, and then what it assumes."""

from collections.abc import Iterator

from rules.foresight.assumptions import Assumption
from rules.foresight.forecast import FUTURES, Tally
from rules.foresight.outlook import Outlook
from rules.model.events import Tone
from tui.drawing.cells import bar
from tui.drawing.lines import Line, cells, pad, paragraph, toned
from tui.drawing.sheet import SheetLine
from tui.drawing.view import View
from tui.words.catalogue import _, language
from tui.words.commands import words
from tui.words.forecast import budget, caveat, hp_lost, length, sampled, sampled_share, verdict
from tui.words.phrases import say

_LONGEST_NAME, _LONGEST_BAR = 24, 30
_SHARE, _LOSS = len(">99%"), len(" -999 hp")


def _remedy(view: View, assumption: Assumption) -> str:
    """Return the start of the command that gives what the forecast had to assume, or nothing."""
    if not assumption.who:
        return ""
    trait = assumption.trait and view.pack.spoken(assumption.trait, language()) + "="
    return f"{words(assumption.verb)} {view.spell(assumption.who)} {trait}"


def forecast_page(
    view: View, assumed: list[Assumption], outlook: Outlook, tally: Tally, turns: int, width: int
) -> Iterator[SheetLine]:
    """Yield the lines of the forecast: its verdict, its sample, everyone's odds, and its assumptions."""
    if leading := verdict(outlook, tally):
        yield SheetLine([(f" {leading}", "bold")])
    progress = [(" ", ""), *bar(tally.futures / FUTURES, 10, "accent")] if tally.futures < FUTURES else []
    yield SheetLine([*progress, (f" {sampled(tally)}" if tally.futures else " …", "bold")])
    if lasts := length(tally, turns):
        yield SheetLine([(f" {lasts}", "bold")])
    sides = {True: _("Players"), False: _("NPCs")}
    name_width = min(
        _LONGEST_NAME,
        max(map(cells, (*sides.values(), *(character.name for character in view.cast.values())))),
    )
    bar_width = max(
        5, min(_LONGEST_BAR, width - name_width - 2 * _SHARE - cells(_("down") + _("dead")) - 9 - _LOSS)
    )

    def share(count: int, word: str, style: str) -> Line:
        """Draw a count of futures as a percentage, with a word after it."""
        return [
            (" " + sampled_share(tally, count).rjust(_SHARE), style if count else "dim"),
            (f" {word}", "dim"),
        ]

    for side, standing in ((True, tally.players), (False, tally.npcs)):
        if members := [
            character
            for character in view.cast.values()
            if character.is_on_players_side == side and not character.dead
        ]:
            style = "good" if side else "accent"
            yield SheetLine([])
            meter = bar(tally.share(standing), bar_width, style)
            yield SheetLine(
                [
                    (f" {pad(sides[side], name_width + 1)} ", "title"),
                    *meter,
                    *share(standing, _("any still up"), style),
                ]
            )
        for member in members:
            down, dead = tally.down.get(member.id, 0), tally.dead.get(member.id, 0)
            meter = bar(tally.share(down), bar_width, "bad" if side else "warn")
            shares = [*share(down, _("down"), "bold"), (hp_lost(tally, member.id).rjust(_LOSS), "")]
            if dead:
                shares += share(dead, _("dead"), "bad")
            yield SheetLine([(f"  {pad(member.name, name_width)} ", ""), *meter, *shares])
    yield SheetLine([])
    for sentence in budget(outlook):
        yield from map(SheetLine, paragraph(sentence, "", width))
    for assumption in assumed:
        yield from (
            SheetLine(line, _remedy(view, assumption))
            for line in toned(say(assumption.message), Tone.NOTICE, width)
        )
    yield from map(SheetLine, paragraph(caveat(), "dim", width))
