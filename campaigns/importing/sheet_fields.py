"""Hands a character's fields to the grammar of `add`, which reads them as it does typed ones."""

from functools import lru_cache
from typing import Any

from campaigns.importing.fifth_edition.shorthand import with_blows_counted
from rules.dice.amounts import Amount
from rules.engine.step import Step
from rules.language.numbers import Copies
from rules.language.reading import Reading, read_argument
from rules.language.verb import Context, Verb
from rules.language.words import Words
from rules.mechanics import RULEBOOK
from rules.mechanics.core.cast.fields.spells import AS_IN_THE_BOOK, NOT_IN_THE_BOOK
from rules.mechanics.core.cast.mechanic import ADD
from rules.mechanics.core.cast.scores import Scores
from rules.mechanics.core.cast.sheets import with_settings
from rules.model import limits
from rules.model.messages import Message, Refusal
from rules.model.pack import Pack
from rules.model.records import replace
from rules.model.scene import Scene
from rules.model.state import Campaign, Character, new_campaign
from rules.model.text import check_text
from rules.packs.shelf import pack_of


@lru_cache(maxsize=8)
def _add_under(pack: Pack) -> Verb:
    """Return `add` as a game has it."""
    return ADD.under(pack)


def context_for(campaign: Campaign, language: str = "en") -> Context:
    """Return what the fields of a new sheet are read against in a campaign."""
    return Context(Scene(campaign), language, verb=_add_under(pack_of(campaign)), is_in_notes=True)


def reading_after(given: dict[str, Any], context: Context) -> Reading:
    """Return a reading of `add` that has got past the name and these arguments, which it leaves unchanged."""
    assert context.verb
    args = {key: dict(value) if isinstance(value, dict) else value for key, value in given.items()}
    return Reading(context.verb, replace(context, args={"name": ""} | args, remarks=[], new_words=[]))


def arguments_of(reading: Reading) -> dict[str, Any]:
    """Return what has been read so far, without the name."""
    return {key: value for key, value in reading.context.args.items() if key != "name"}


class FieldsOfCells:
    """Reads the cells of a table that hold weapons and traits, each text only once."""

    def __init__(self, campaign: Campaign) -> None:
        self._context, self._step = context_for(campaign), Step(campaign, RULEBOOK)
        self._scores: dict[str, Scores] = {}
        self.remarks: list[Message] = []  # on the spells that have been read

    def onto(self, sheet: Character, text: str) -> Character:
        """Return a sheet with a text's weapons and traits, and refuse a text that holds anything else.

        The weapons of an earlier cell stay first.
        """
        if text not in self._scores:
            line = check_text(", ".join(text.splitlines()), limits.LINE_LETTERS)
            self._scores[text] = self._read(with_blows_counted(line))
        after = with_settings(self._step, sheet, self._scores[text])
        return replace(after, weapons=sheet.weapons | after.weapons | sheet.weapons)

    def _read(self, text: str) -> Scores:
        """Return the scores that a text gives."""
        words, reading = Words(f", {text}"), reading_after({}, self._context)  # the comma ends the name
        while words:
            read_argument(words, reading)
        args = arguments_of(reading)
        scores: Scores = args.pop("scores", {})
        if args:
            raise Refusal('"{word}" cannot be stored here.', word=text)
        of_spells = (NOT_IN_THE_BOOK.code, AS_IN_THE_BOOK.code)
        self.remarks += [remark.message for remark in reading.context.remarks if remark.code in of_spells]
        return scores


def read_copies(count: str) -> Amount:
    """Return how many copies a number or some dice ask for, or refuse too few or too many."""
    return Copies().take(Words(f"x{count}"), Context(Scene(new_campaign())))
