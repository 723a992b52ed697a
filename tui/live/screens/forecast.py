"""The forecast on screen. It fills in while the GM watches, and starts again if the scene changes."""

from collections.abc import Callable, Iterator

from campaigns.forecast_process import Forecasting
from rules.foresight.forecast import USUAL_TURNS
from rules.foresight.outlook import outlook_of
from rules.model import limits
from rules.model.events import Tone
from tui.drawing.forecast import forecast_page
from tui.drawing.lines import toned
from tui.drawing.sheet import SheetLine
from tui.live.core.controller import Controller
from tui.live.core.display import Display
from tui.live.core.page import Page
from tui.live.core.stack import KeyTable, Stack, move_keys
from tui.words.catalogue import _
from tui.words.phrases import tr


class ForecastPage(Page):
    """The page of the forecast, on which `+` and `-` change how many turns it looks ahead."""

    def __init__(self, stack: Stack, controller: Controller, chosen: Callable[[str], None]) -> None:
        super().__init__(
            stack, "", self._lines, version=lambda: self._drawn, chosen=chosen, enter_does=_("mend it")
        )
        self._controller = controller
        self._turns = USUAL_TURNS
        self._begin_forecast()

    def _begin_forecast(self) -> None:
        """Start a forecast of the scene as it now stands."""
        self._view = self._controller.view
        self._assumed = self._view.assumptions()
        self._outlook = outlook_of(self._view.campaign)
        self._forecasting = Forecasting(self._view.campaign, self._turns)
        self._drawn: object = object()
        self.title = tr("Forecast: in {count:turns}", count=self._turns)

    def _start_again(self) -> None:
        """Stop the running forecast, and start another."""
        self._forecasting.stop()
        self._begin_forecast()

    def _lines(self, width: int) -> Iterator[SheetLine]:
        """Yield the page's items, for the futures that have been played so far."""
        if self._forecasting.has_failed:
            problem = _("The forecast stopped short. `turnkeeper forecast FILE` says why.")
            yield from map(SheetLine, toned(problem, Tone.BAD, width))
        yield from forecast_page(
            self._view, self._assumed, self._outlook, self._forecasting.tally, self._turns, width
        )

    def extra_keys(self) -> KeyTable:
        """Return the keys that look more or fewer turns ahead, or none during a search."""
        return {} if self.is_typing else move_keys(self._add_turns, {"+": 1, "right": 1, "-": -1, "left": -1})

    def _add_turns(self, more: int) -> None:
        """Look so many turns further ahead, within the limits, and start the forecast again."""
        turns = max(1, min(limits.FORECAST_TURNS, self._turns + more))
        if turns != self._turns:
            self._turns = turns
            self._start_again()

    def poll(self) -> bool:
        """Start again if the scene has changed, and return whether there are new figures to draw."""
        if self._view is not self._controller.view:
            self._start_again()
        before, self._drawn = self._drawn, (self._forecasting.tally.futures, self._forecasting.is_done)
        return self._drawn != before

    def close(self) -> None:
        """Stop the forecast, and close the page."""
        self._forecasting.stop()
        super().close()

    def show(self, display: Display) -> None:
        """Show the forecast, with a hint for `+` and `-` unless a search is being typed."""
        super().show(display)
        if not self.is_typing:
            display.keys.insert(0, ("+ -", _("turns")))
