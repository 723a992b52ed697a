"""The forecast's page: what it assumes, and then a bar for each side and each character."""

from collections.abc import Iterator

from rules.foresight.assumptions import Assumption
from rules.foresight.forecast import FUTURES, Tally
from rules.language.who import spell_names
from rules.mechanics.fights.attacking import is_on_players_side
from rules.model.events import Tone
from rules.model.scene import Scene
from rules.packs.shelf import pack_of
from tui.drawing.cells import bar
from tui.drawing.lines import Line, cells, pad, paragraph, toned
from tui.drawing.sheet import Item
from tui.words.catalogue import _, language
from tui.words.commands import words
from tui.words.forecast import caveat, sampled, sampled_share
from tui.words.phrases import say

_LONGEST_NAME, _LONGEST_BAR = 24, 30
_SHARE = len(">99%")


def _remedy(scene: Scene, assumption: Assumption) -> str:
    if not assumption.who:
        return ""
    trait = assumption.trait and pack_of(scene.campaign).spoken(assumption.trait, language()) + "="
    return f"{words(assumption.verb)} {spell_names(scene, assumption.who)} {trait}"


def forecast_page(scene: Scene, assumed: list[Assumption], tally: Tally, width: int) -> Iterator[Item]:
    for each in assumed:
        yield from (Item(line, _remedy(scene, each)) for line in toned(say(each.message), Tone.NOTICE, width))
    yield from map(Item, paragraph(caveat(), "dim", width))
    progress = [(" ", ""), *bar(tally.futures / FUTURES, 10, "accent")] * (tally.futures < FUTURES)
    yield Item([*progress, (f" {sampled(tally)}" if tally.futures else " …", "bold")])
    sides = {True: _("Players"), False: _("NPCs")}
    name_width = min(
        _LONGEST_NAME, max(map(cells, (*sides.values(), *(each.name for each in scene.cast.values()))))
    )
    bar_width = max(5, min(_LONGEST_BAR, width - name_width - 2 * _SHARE - cells(_("down") + _("dead")) - 9))

    def share(count: int, word: str, style: str) -> Line:
        return [
            (" " + sampled_share(tally, count).rjust(_SHARE), style if count else "dim"),
            (f" {word}", "dim"),
        ]

    for side, standing in ((True, tally.players), (False, tally.npcs)):
        if members := [
            each for each in scene.cast.values() if is_on_players_side(each) == side and not each.dead
        ]:
            style = "good" if side else "accent"
            yield Item([])
            meter = bar(tally.share(standing), bar_width, style)
            yield Item(
                [
                    (f" {pad(sides[side], name_width + 1)} ", "title"),
                    *meter,
                    *share(standing, _("any still up"), style),
                ]
            )
        for member in members:
            down, dead = tally.down.get(member.id, 0), tally.dead.get(member.id, 0)
            meter = bar(tally.share(down), bar_width, "bad" if side else "warn")
            shares = share(down, _("down"), "bold") + share(dead, _("dead"), "bad") * bool(dead)
            yield Item([(f"  {pad(member.name, name_width)} ", ""), *meter, *shares])
