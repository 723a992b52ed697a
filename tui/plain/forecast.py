"""A forecast, printed."""

from collections.abc import Iterator

from campaigns.forecast_process import tallies
from rules.foresight.forecast import Tally
from rules.foresight.outlook import outlook_of
from rules.model.state import Campaign
from rules.views.forecast import report_forecast
from rules.views.gm import GmView
from tui.plain.run import print_json
from tui.words.catalogue import _
from tui.words.forecast import budget, caveat, hp_lost, length, sampled, sampled_share, verdict
from tui.words.phrases import say, tr
from tui.words.rounds import use_rounds_of


def print_forecast(campaign: Campaign, turns: int, *, as_json: bool) -> None:
    """Play the scene on in many futures, and print the outcome in sentences or as JSON."""
    view = GmView(campaign)
    use_rounds_of(view.pack)
    assumed = [say(assumption.message) for assumption in view.assumptions()]
    if not as_json:
        print(tr("Forecast: in {count:turns}", count=turns), flush=True)
    *_earlier, tally = tallies(campaign, turns)
    if as_json:
        print_json(report_forecast(view, tally, turns, assumed))
    else:
        outlook = outlook_of(campaign)
        lines = [verdict(outlook, tally), sampled(tally), length(tally, turns), *_figures(view, tally)]
        print(*filter(None, (*lines, *budget(outlook), *assumed, caveat())), sep="\n")


def _figures(view: GmView, tally: Tally) -> Iterator[str]:
    """Yield a line for each side's chance of staying up, and one for how each character fares."""
    for side, count in ((_("Players"), tally.players), (_("NPCs"), tally.npcs)):
        yield f"{side}: {sampled_share(tally, count)} {_('any still up')}"
    for id, character in view.cast.items():
        down, dead = (sampled_share(tally, counts.get(id, 0)) for counts in (tally.down, tally.dead))
        yield f"{character.name}: {down} {_('down')}, {dead} {_('dead')}, {hp_lost(tally, id)}".removesuffix(
            ", "
        )
