"""What the GM's notes ask of the rules: a roll on one of their tables, and a tick on what has been used."""

import re

from msgspec import Struct

from rules.dice.amounts import Amount
from rules.dice.purposes import PurposeKind
from rules.engine.mechanic import Mechanic, Section
from rules.engine.step import Step
from rules.language.numbers import Points
from rules.language.verb import Context, Kind, Param, Verb
from rules.language.words import Word, Words, in_quotes
from rules.model.events import EventKind, Tone
from rules.model.messages import N_, Incomplete, Refusal
from rules.model.records import replace
from rules.model.terms import Term

ROW_ROLLED = EventKind("row-rolled", N_("{total} on the table ({dice}): {text}"), Tone.NOTICE)
NO_ROW = EventKind("no-row", N_("{total} on the table ({dice}), which has no such row."), Tone.NOTICE)
CROSSED_OFF = EventKind("crossed-off", N_("Ticked in the notes."), Tone.QUIET)

_TABLE = PurposeKind("table")
_RANGE = re.compile(r"([0-9]{1,4})(?:-([0-9]{1,4}))?")
_KEY = re.compile(r"[0-9a-f]{10}(?:-[0-9a-f]{6}){3}")


class Row(Struct, frozen=True):
    """What a table gives for any total from `lowest` to `highest`."""

    lowest: int
    highest: int
    text: str

    def __str__(self) -> str:
        totals = str(self.lowest) if self.lowest == self.highest else f"{self.lowest}-{self.highest}"
        return f"{totals} {in_quotes(self.text)}"


class Rows(Kind):
    """The rest of the line as the rows of a table: `1-2 "wolves" 3 "rain"`."""

    def take(self, words: Words, context: Context) -> tuple[Row, ...]:
        """Take and return every row."""
        rows = []
        while words:
            word = words.pop()
            totals = _RANGE.fullmatch(word.text)
            if not totals:
                raise Refusal(
                    'A row starts with its number, as in `1-2 "wolves"`, not "{word}".', word=word.text
                )
            if not words:
                raise Incomplete("Say what row {word} holds.", word=word.text)
            rows.append(Row(int(totals[1]), int(totals[2] or totals[1]), words.pop().text))
        return tuple(rows)

    def fits(self, word: Word, context: Context) -> bool:
        """Return whether a word can start a row."""
        return bool(_RANGE.fullmatch(word.text))

    def spell(self, value: tuple[Row, ...], context: Context) -> str:
        """Return the rows as they are typed."""
        return " ".join(map(str, value))


class TableDice(Points):
    """The dice of a table. They are one word, since a row's number comes next."""

    def take(self, words: Words, context: Context) -> Amount:
        """Take one word, and return its dice."""
        dice: Amount = super().take(Words(words.pop().raw), context)
        return dice


class OfferKey(Kind):
    """What an offer of the notes is known by."""

    def read(self, word: Word, context: Context) -> str:
        """Return a key, and refuse any other word."""
        if not _KEY.fullmatch(word.text):
            raise Refusal('"{word}" is not the key of anything in the notes.', word=word.text)
        return word.text


def roll_on_table(step: Step, dice: Amount, rows: tuple[Row, ...]) -> None:
    """Throw a table's dice, and tell the GM the row that comes up."""
    step.verdict["total"] = total = step.total(dice, _TABLE(), announce=False)
    if step.dice.is_rehearsal and dice.dice:
        return
    if row := next((row for row in rows if row.lowest <= total <= row.highest), None):
        step.tell(ROW_ROLLED, dice=str(dice), total=total, text=row.text)
    else:
        step.tell(NO_ROW, dice=str(dice), total=total)


def cross_off(step: Step, key: str) -> None:
    """Remember that an offer of the notes has been used."""
    if key not in step.campaign.used:
        step.campaign = replace(step.campaign, used=(*step.campaign.used, key))
    step.tell(CROSSED_OFF)


TABLE = Verb(
    Term("table", "tabla"),
    N_("Roll on a table, and write its row in your own log."),
    (
        Param(Term("dice", "dados"), TableDice(), N_("which dice"), required=True),
        Param(Term("rows", "filas"), Rows(), N_("each row's numbers and text"), required=True),
    ),
    roll_on_table,
)
CROSS_OFF = Verb(
    Term("crossoff", "tachar"),
    N_("Tick an offer of your notes as used. The reader does this for you."),
    (Param(Term("key", "clave"), OfferKey(), N_("the offer's key"), required=True),),
    cross_off,
    deferrable=False,
)


class FromNotes(Mechanic):
    """The verbs that the reader of notes gives."""

    section = Section.CAMPAIGN
    verbs = (TABLE, CROSS_OFF)
