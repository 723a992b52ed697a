"""A stat block in its parts, before any of it is understood. Every source hands one over."""

from textwrap import wrap

from msgspec import Struct

from campaigns.fifth_edition_text import FIELD_LABELS, MORE, BlockPart, lines_of
from rules.model import limits
from rules.model.messages import Refusal
from rules.model.terms import SIX_SCORES

GAME = "srd51"  # whose words a sheet is given
# The English names of the six scores, each with its abbreviation, in the order of a stat block.
SCORES = {score.en: short.en for score, short in SIX_SCORES.items()}
HIT_POINT_LABEL = FIELD_LABELS["hp"].replace(",", "|")  # for a regular expression

Routine = list[tuple[str, int]]  # the weapons of a multiattack, each with how often


class StatBlock(Struct):
    """A stat block's name and parts. Its numbers are still text, as any of them may be odd."""

    name: str
    parts: list[BlockPart] = []
    source: list[str] = []  # the lines that the parts were made of, if it came as text
    # What only some programs' exports give.
    hp_left: str = ""
    player: bool = False
    notes: str = ""
    routines: list[Routine] = []
    in_doubt: list[str] = []  # entries whose words the export's own numbers contradict

    def field(self, key: str) -> str:
        """Return the text of the field with this key, such as `hp`, or nothing if the block lacks it."""
        return "; ".join(part.body for part in self.parts if part.kind == "field" and part.key == key)

    @property
    def entries(self) -> list[BlockPart]:
        """Its traits and actions, in order."""
        return [part for part in self.parts if part.kind == "entry"]

    def text(self) -> tuple[str, ...]:
        """Return the block's lines as a sheet keeps them, with long ones wrapped."""
        lines = [self.name, *lines_of(self.parts)]
        check_size(sum(map(len, lines)))
        longest = limits.NOTE_LETTERS
        return tuple(
            piece
            for line in lines
            for piece in ([line] if len(line) <= longest else wrap(line, longest, subsequent_indent=MORE))
        )


def check_size(letters: int) -> None:
    """Refuse a stat block that has more letters than the limit."""
    if letters > limits.BLOCK_LETTERS:
        raise Refusal("A stat block has at most {limit} letters.", limit=limits.BLOCK_LETTERS)
