"""A block's text as the finders read it: without what is commented out, and sentence by sentence."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from functools import cached_property

from msgspec import Struct

from campaigns.notebook.offers.offer import NotesOffer, OfferKind
from campaigns.notebook.text import Block
from rules.model.terms import Term
from rules.model.text import CONTROL

DICE = r"[0-9]{0,3}[dD](?:[0-9]{1,3}|%)(?: ?[-+\u2212] ?[0-9]{1,3}(?![0-9]*[dD][0-9]))?(?!\w)"
ALONE = r"(?<![\w.,+/-])"  # before a number, so that it is not the end of another

_ODD_SPACE = re.compile(r"[^\S\n\t]")
_SENTENCE_END = re.compile(r"(?<!\bft)(?<!\bvs)[.!?…][\"'”»)]{0,3}(?=\s|$)|\t|\n")
_LABEL = re.compile(r"[^\W\d][\w ]{0,30}:")
_WRAPPED_LETTERS = 60  # a line that is shorter than this was ended on purpose
_ACCENTED = {"á": "[aá]", "é": "[eé]", "í": "[ií]", "ó": "[oó]", "ú": "[uú]", " ": r"\s"}


def any_of(*words: Term | str) -> str:
    """Return a pattern for any of some words or terms, the longest first, with or without their accents."""
    spellings = {text for word in words for text in (word.spellings if isinstance(word, Term) else [word])}
    patterns = (
        "".join(_ACCENTED.get(letter) or re.escape(letter) for letter in spelling)
        for spelling in sorted(spellings, key=lambda spelling: (-len(spelling), spelling))
    )
    return f"(?:{'|'.join(patterns) or '(?!)'})"


def whole(*words: Term | str) -> re.Pattern[str]:
    """Return what finds any of some words or terms as whole words, in either case."""
    return re.compile(rf"\b{any_of(*words)}(?!\w)", re.IGNORECASE)


def as_dice(written: str) -> str:
    """Return dice as a command takes them."""
    dice = "".join(written.lower().split()).replace("\u2212", "-").replace("%", "100")
    return dice if dice[0].isdigit() else f"1{dice}"


def on_one_line(text: str) -> str:
    """Return a text with single spaces, and nothing that a command cannot hold."""
    return " ".join(CONTROL.sub(" ", text).split())


class Found(Struct, frozen=True):
    """An offer, and the position of the word that makes it one. Other offers may take its other words."""

    offer: NotesOffer
    anchor: int


class Sentence(Struct, frozen=True):
    """A sentence or a cell, with spaces for its line breaks, and where it starts in its block."""

    text: str
    start: int

    @property
    def end(self) -> int:
        """The position just after it."""
        return self.start + len(self.text)


class Prose:
    """One block, ready to be searched. Every position in its `text` is the same in the block's."""

    def __init__(self, index: int, block: Block) -> None:
        self.index, self.block, self.shown = index, block, block.text
        pieces = (
            re.sub(r"[^\n\t]", " ", span.text)
            if block.kind == "code" or {"comment", "struck"}.intersection(span.styles)
            else span.text
            for span in block.spans
        )
        self.text = _ODD_SPACE.sub(" ", "".join(pieces))
        self._breaks = [found.start() for found in re.finditer("\n", self.text)]

    def lines(self) -> Iterator[Sentence]:
        """Yield each of its lines."""
        starts = [0, *(position + 1 for position in self._breaks)]
        return map(Sentence, self.text.split("\n"), starts)

    @cached_property
    def sentences(self) -> list[Sentence]:
        """Its sentences, without their full stops. One may run over a line break where a long line wraps."""
        sentences, start, line_start = [], 0, 0
        for mark in _SENTENCE_END.finditer(self.text + "\t"):
            if mark[0] == "\n":
                is_long, line_start = mark.start() - line_start >= _WRAPPED_LETTERS, mark.end()
                runs_on = is_long or self.text[line_start : line_start + 1].islower()
                if runs_on and not _LABEL.match(self.text, line_start):
                    continue
            # To the grammar, which reads parts of a sentence, a double quote would join words.
            written = self.text[start : mark.start()].replace("\n", " ").replace('"', "'")
            if written.strip():
                sentences.append(Sentence(written.strip(), mark.start() - len(written.lstrip())))
            start = mark.end()
        return sentences

    def line_at(self, position: int) -> int:
        """Return the line of the file on which a position lies."""
        return self.block.line + bisect_left(self._breaks, position)

    def offer(
        self, kind: OfferKind, start: int, end: int, commands: Iterable[str], **details: int | str | None
    ) -> NotesOffer:
        """Return an offer that covers some of this block."""
        return NotesOffer(
            kind=kind,
            block=self.index,
            start=start,
            end=end,
            line=self.line_at(start),
            text=on_one_line(self.shown[start:end]),
            command="\n".join(commands) or None,
            details={**details},
        )
