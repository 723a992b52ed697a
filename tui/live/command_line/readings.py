"""The lines that are offered in place of a refused one, and the keys that pick them."""

from msgspec import Struct

from rules.model.messages import Refusal
from rules.views.commands import ATTACK
from tui.drawing.lines import Frame, paragraph
from tui.drawing.view import View
from tui.live.core.editor import Editor
from tui.words.phrases import tr

_BEFORE_A_NUMBER = tuple(" =+-*/,(#")
_IN_A_ROLL = "0123456789+-! "


class Readings(Struct, frozen=True):
    """Some lines to carry out in place of a refused one.

    Each is picked by its digit, or by its function key. Where a digit may well be meant as a number, only
    the function key picks.
    """

    lines: tuple[str, ...] = ()
    is_unfinished: bool = False  # a digit may be the next part of the refused line
    leads_to_a_roll: bool = False  # a digit may begin the roll that the GM expected to be asked for
    left_out: dict[str, list[str]] = {}  # the typed words that each line drops

    @property
    def labels(self) -> list[str]:
        """The key that is shown for each line."""
        prefix = "F" if self.is_unfinished or self.leads_to_a_roll else ""
        return [f"{prefix}{number}" for number in range(1, len(self.lines) + 1)]

    def by_key(self) -> dict[str, str]:
        """Return the line that each key picks."""
        function_keys = {f"f{number}": line for number, line in enumerate(self.lines, 1)}
        return function_keys | dict(zip(map(str.lower, self.labels), self.lines, strict=True))

    def drawn(self, width: int) -> Frame:
        """Draw each line whole, after its key, and under it any typed words that it drops."""
        frame: Frame = []
        for label, line in zip(self.labels, self.lines, strict=True):
            frame += paragraph(line, "bold", width, (f"   {label}  ", "key"))
            if words := self.left_out.get(line):
                note = tr("leaves out: {words}", words=" ".join(words))
                frame += paragraph(note, "warn", width, (" " * (len(label) + 5), ""))
        return frame


def readings_for(view: View, refused: Editor, lines: list[str], left_out: dict[str, list[str]]) -> Readings:
    """Return the lines to offer for a refused one, with what a digit could mean besides picking one.

    If it is a line that asks the table for rolls, with one of them typed too soon, that line comes first.
    """
    if meant := _before_an_early_roll(view, refused.text):
        lines = [meant, *(line for line in lines if line != meant)]
    is_unfinished = refused.before.endswith(_BEFORE_A_NUMBER) or bool(refused.after)
    leads_to_a_roll = any(_leads_to_a_roll(view, line) for line in lines)
    return Readings(tuple(lines), is_unfinished, leads_to_a_roll, left_out)


def _before_an_early_roll(view: View, refused: str) -> str:
    """Return a line without the numbers at its end, if it has some and would then ask for a roll, or ""."""
    start = refused.rstrip(_IN_A_ROLL)
    has_number = any(letter.isdecimal() for letter in refused[len(start) :])
    is_apart = refused[len(start) :].startswith(" ")  # and no part of a name such as Orc2
    return start if has_number and is_apart and _leads_to_a_roll(view, start) else ""


def _leads_to_a_roll(view: View, line: str) -> bool:
    """Return whether a line may ask the table for a roll as soon as it is carried out."""
    try:
        command = view.understand(line).reading.command()
        needed = view.rolls_called_for(command, {})
    except Refusal:
        return False
    if needed and needed.owed:
        return True
    # A rehearsal stops at the first roll, and so never reaches the parry.
    may_be_parried = command.verb.term is ATTACK.term and view.pack.attack and view.pack.attack.parry
    return bool(may_be_parried) and any(character.rolls_at_table for character in view.cast.values())
