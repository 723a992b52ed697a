"""Where the command line meets the SRD's download: a line that lacks a monster, and the word `download`."""

from collections.abc import Iterator

from campaigns import bestiary
from campaigns.downloading.blanks import is_only_an_unknown_name
from rules.foresight.meaning import Meaning
from rules.model.events import Tone
from rules.model.messages import Refusal
from rules.views.commands import ADD
from tui.drawing.lines import Frame, paragraph, toned
from tui.drawing.sheet import SheetLine
from tui.drawing.view import View
from tui.live.command_line.preview import read_ahead
from tui.live.core.display import Display
from tui.live.core.page import Page
from tui.live.core.srd_offer import SrdOffer
from tui.live.core.stack import KeyTable, Stack, cancel_keys
from tui.words import download as words
from tui.words.catalogue import _
from tui.words.phrases import say, tr


def lacks_a_monster(view: View, meaning: Meaning | Refusal | None) -> bool:
    """Return whether a line adds a blank sheet by a name alone, or is in doubt between that and others."""
    if not isinstance(meaning, Refusal):
        return _adds_a_blank(view, meaning)
    adding = (line for line in meaning.lines if ADD.term.matches(line.partition(" ")[0]))
    return any(_adds_a_blank(view, read_ahead(view, line)[1]) for line in adding)


def damage_lines(view: View, width: int) -> Frame:
    """Draw what is wrong with each damaged part of the library, in which a monster might have been."""
    problems = bestiary.damage_for(view.campaign)
    return [line for problem in problems for line in toned(say(problem), Tone.BAD, width)]


def _adds_a_blank(view: View, meaning: Meaning | Refusal | None) -> bool:
    """Return whether a line is an `add` with no numbers, and with a name that no sheet has."""
    if not (isinstance(meaning, Meaning) and meaning.reading.verb.term is ADD.term):
        return False
    return is_only_an_unknown_name(meaning.reading.command().args, view.campaign)


def asks_for_the_page(line: str, offer: SrdOffer) -> bool:
    """Return whether a line is `download`, alone or with the name of the edition on offer."""
    word, _space, rest = line.strip().partition(" ")
    return words.DOWNLOAD.matches(word) and rest.strip().lower() in ("", "srd", offer.name)


class DownloadPage(Page):
    """The page that tells all about the download, and on which its key starts it."""

    def __init__(self, stack: Stack, offer: SrdOffer) -> None:
        super().__init__(
            stack,
            offer.edition.title,
            self._lines,
            version=lambda: (offer.news, offer.can_be_stopped, offer.is_in_library),
        )
        self._offer = offer

    def _lines(self, width: int) -> Iterator[SheetLine]:
        """Return the page's lines: how things stand, the offer, the way by hand, and the credit."""
        offer, news = self._offer, self._offer.news
        if offer.is_running:
            lines = offer.news_lines(width, self.stack.size[1])
        else:
            lines = toned(news.failure, Tone.BAD, width) if news and news.failure else []
            if offer.is_in_library:
                here = tr("{edition} is in your library.", edition=offer.edition.title)
                lines += toned(here, Tone.GOOD, width)
            for sentence in news.report if news else ():
                lines += toned(sentence, Tone.ROUTINE, width)
            lines += [[], *offer.offer_lines(width)]
        credit = paragraph(words.credit(offer.edition), "dim", width, ("   ", ""))
        return map(SheetLine, [*lines, [], *offer.by_hand_lines(width), [], *credit])

    def extra_keys(self) -> KeyTable:
        """Return the key that starts the download or those that stop it, or none during a search."""
        if self.is_typing:
            return {}
        return (
            cancel_keys(self._offer.stop) if self._offer.can_be_stopped else {SrdOffer.KEY: self._offer.start}
        )

    def close(self) -> None:
        """Close the page. The board need not repeat an outcome that has been seen here."""
        self._offer.is_outcome_shown = False
        super().close()

    def show(self, display: Display) -> None:
        """Show the page, with a hint for the key that starts or stops the download."""
        super().show(display)
        if self._offer.can_be_stopped and not self.is_typing:
            display.keys = [("q", _("play meanwhile")), ("Esc", _("stop the download"))]
        elif not (self._offer.is_running or self.is_typing):
            display.keys.insert(0, (SrdOffer.KEY.upper(), _("download")))
