"""The screen's offer of a campaign's edition of the SRD, and the download that follows if it is taken."""

from typing import TYPE_CHECKING

from campaigns import library_files
from campaigns.srd_files import EDITIONS
from rules.model.events import Tone
from tui.drawing.lines import Frame, paragraph, toned
from tui.words import download as words
from tui.words.catalogue import _
from tui.words.phrases import tr

if TYPE_CHECKING:
    from tui.live.core.download_process import Downloading, News


class SrdOffer:
    """The offer of one edition, with its download while that runs, and afterwards how it ended."""

    KEY = "f2"  # no key that is typed in a line or pressed in rhythm may reach the network

    def __init__(self, name: str) -> None:
        self.name = name
        self.edition = EDITIONS[name]
        self.news: News | None = None  # as it was at the last poll
        self.is_outcome_shown = False
        self.was_mentioned = False
        self._downloading: Downloading | None = None
        self._is_stopping = False
        self._had_it = self.is_in_library

    @property
    def is_in_library(self) -> bool:
        """Whether the library has this edition."""
        return library_files.has_srd(self.name)

    @property
    def is_running(self) -> bool:
        """Whether a download is under way."""
        return self._downloading is not None

    @property
    def can_be_stopped(self) -> bool:
        """Whether a download is under way, and has not been asked to stop."""
        return self.is_running and not self._is_stopping

    @property
    def is_open(self) -> bool:
        """Whether the edition is missing, and is not on its way."""
        return not (self.is_running or self.is_in_library)

    def start(self) -> None:
        """Start the download, unless one is under way."""
        from tui.live.core.download_process import Downloading, News  # only this key pays for the import

        if not self.is_running:
            self._downloading, self.news = Downloading(self.name), News()
            self._is_stopping = self.is_outcome_shown = False

    def stop(self) -> None:
        """Ask any download to stop."""
        if self._downloading:
            self._downloading.stop()
            self._is_stopping = True

    def poll(self) -> bool:
        """Take up the download's news or a change to the library, and return whether there was any."""
        before = self.news, self._had_it
        if self._downloading:
            self.news = self._downloading.news
            if self.news.is_last:
                self._downloading, self.is_outcome_shown = None, True
        self._had_it = self.is_in_library
        return (self.news, self._had_it) != before

    def offer_lines(self, width: int) -> Frame:
        """Draw the key, with what it would fetch and from where."""
        return paragraph(words.offer(self.edition), "", width, (f"   {self.KEY.upper()}  ", "key"))

    def news_lines(self, width: int, height: int) -> Frame:
        """Draw the download's progress, or how it ended until that is put away.

        If a failure's addresses would not fit the `height`, it says where to find them.
        """
        if self.news and self.is_running:
            text = words.progress(self.edition, self.news.arrived)
            return toned(_("Stopping the download…") if self._is_stopping else text, Tone.NOTICE, width)
        if not (self.news and self.is_outcome_shown):
            return []
        if self.news.failure:
            why = toned(self.news.failure, Tone.BAD, width)
            whole = why + self.by_hand_lines(width)
            pointer = toned(_("`:download` shows how to do it by hand."), Tone.ROUTINE, width)
            return whole if len(whole) <= height else why + pointer
        done = tr("{edition} is in your library. `:download` shows the report.", edition=self.edition.title)
        return toned(done, Tone.GOOD, width)

    def by_hand_lines(self, width: int) -> Frame:
        """Draw how to import the files by hand, with their addresses."""
        advice, *addresses = words.by_hand(self.edition)
        lines = paragraph(advice, "", width, ("   ", ""))
        for address in addresses:
            lines += paragraph(address, "dim", width, ("", ""))  # with no indent to get into a copy
        return lines
