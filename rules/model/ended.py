"""The people of ended encounters, who are kept in files and looked up only when they are asked for."""

from collections.abc import Sequence
from typing import Protocol

from rules.model.records import replace
from rules.model.state import Character, Encounter, Ended


class EndedScenes(Protocol):
    """Reads the files of a campaign's ended encounters. Both methods raise `Refusal` if they cannot."""

    def read(self, ended: Ended) -> Encounter:
        """Return an encounter as it was when it ended."""

    def roll_call(self, ended: Ended, letters: str) -> Sequence[Character]:
        """Return, quickly, those in it whose folded name holds these letters.

        Of each sheet, only `id`, `name`, `party` and `dead` are sure to be filled in.
        """


def with_later_notes(ended: Ended, character: Character) -> Character:
    """Return someone from an ended encounter's file, with their notes as they are now."""
    earlier = () if character.id in ended.erased else character.notes
    return replace(character, notes=(*earlier, *ended.notes.get(character.id, ())))


def with_note(ended: Ended, id: str, text: str) -> Ended:
    """Return an ended encounter's record with one more note on someone in it."""
    return replace(ended, notes=ended.notes | {id: (*ended.notes.get(id, ()), text)})


def without_notes(ended: Ended, id: str) -> Ended:
    """Return an ended encounter's record with all the notes on someone in it erased."""
    notes = {other: theirs for other, theirs in ended.notes.items() if other != id}
    return replace(ended, notes=notes, erased=tuple(dict.fromkeys((*ended.erased, id))))


def those_still_in(ended: Ended, whole: Encounter) -> list[Character]:
    """Return the people whose only sheet is in an ended encounter, with their notes as they are now."""
    return [
        with_later_notes(ended, character)
        for character in whole.characters.values()
        if not character.party and character.id not in ended.left
    ]
