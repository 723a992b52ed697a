"""An offer: some words of the notes, and the command that they stand for."""

import sys
from typing import Literal

from msgspec import Struct

OfferKind = Literal["monsters", "character", "check", "rule", "table", "loot", "dice", "passage"]


class TableRow(Struct, frozen=True):
    """One result of a table to roll on, and the block that holds it."""

    lowest: int
    highest: int
    block: int
    # Where it lies in the block's text, since rows that are written as `3-4.` may share a block.
    start: int = 0
    end: int = sys.maxsize

    def holds(self, offer: "NotesOffer") -> bool:
        """Return whether an offer is one of this row's own."""
        return offer.kind != "table" and offer.block == self.block and self.start <= offer.start < self.end


class NotesOffer(Struct, frozen=True, kw_only=True):
    """Something in a section that can be acted on. It covers `start` to `end` in the text of one block."""

    kind: OfferKind
    block: int  # its index in the section's blocks
    start: int
    end: int
    line: int
    text: str
    # In English, as a script takes it, with a line for each command. `them` stands for whoever is to act,
    # and `trait` for a trait that the notes do not name.
    command: str | None = None
    is_lit: bool = True  # otherwise it is only listed, as a plain list and a doubtful monster are
    details: dict[str, int | str | bool | None] = {}  # its kind's further keys in JSON
    # The words that say whom it befalls, as `Quien pifie` does. The marked rows are then not taken.
    only_for: str = ""
    left_to_the_gm: tuple[str, ...] = ()  # conditions that its sentence names and its command does not give
    rows: tuple[TableRow, ...] = ()
    key: str = ""  # by which its use is remembered; `offers_in` gives it
