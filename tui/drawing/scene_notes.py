"""The scene's section of the GM's notes, as the board shows it."""

from collections.abc import Collection, Sequence
from typing import TYPE_CHECKING

from msgspec import Struct

from campaigns.notebook.offers.offer import NotesOffer
from campaigns.notebook.text import Block
from rules.model.events import Tone
from rules.model.text import CONTROL
from tui.drawing.lines import Frame, cells, clip, paragraph, rule, toned
from tui.drawing.notes import section_lines
from tui.words.catalogue import _
from tui.words.phrases import tr

if TYPE_CHECKING:
    from campaigns.notebook.in_scene import Arrival


class Excerpt(Struct, frozen=True):
    """As much of a scene's section as a board could have room for."""

    title: str
    blocks: Sequence[Block]
    offers: Sequence[NotesOffer]
    is_cut: bool
    is_a_copy: bool
    letters: str  # all that the scene's copy says, as `letters_of` gives it
    arrivals: Sequence["Arrival"] = ()


def letters_of(text: str) -> str:
    """Return only the letters and figures of a text, so that it can be compared whatever its markup."""
    return "".join(filter(str.isalnum, text.casefold()))


def excerpt_lines(
    excerpt: Excerpt, notes: Sequence[str], used: Collection[str], more_key: str, width: int, height: int
) -> Frame:
    """Draw a section under its title, after the latest of the scene's own notes that it does not hold."""
    own = [note for note in notes if letters_of(note) not in excerpt.letters or not letters_of(note)]
    typed = [paragraph(note, "accent", width, (" • ", "accent")) for note in own[-height:]]
    while len(typed) > 1 and sum(map(len, typed)) > height // 2:
        del typed[0]
    missing = _("The notes are missing. This is the scene's copy.")
    blocks = excerpt.blocks
    lines = [
        *(toned(missing, Tone.NOTICE, width) if excerpt.is_a_copy else []),
        *(line for note in typed for line in note),
        *section_lines(
            blocks,
            excerpt.offers,
            width,
            is_used=lambda offer: offer.key in used,
            first=1 if blocks and blocks[0].kind == "heading" else 0,
            most=height,
        ),
    ]
    has_more = excerpt.is_cut or len(lines) >= height or len(typed) < len(own)
    hint = tr("{key}: more", key=more_key) if has_more and more_key else ""
    title = clip(CONTROL.sub(" ", excerpt.title), width - cells(hint) - 8)
    return [rule(title, width, hint), *lines][:height]
