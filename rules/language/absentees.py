"""The people who are not in this scene, and who can be found by their name."""

from collections.abc import Iterable, Iterator
from contextlib import suppress

from msgspec import Struct

from rules.language.references import Reference
from rules.language.verb import Context
from rules.language.words import Word, Words
from rules.model import terms
from rules.model.ended import EndedScenes
from rules.model.messages import N_, Refusal
from rules.model.state import Campaign, Character, Encounter, Ended
from rules.model.terms import Term
from rules.model.text import fold, split_number

FROM = Term("from", "desde")


class Absentee(Struct, frozen=True):
    """Someone who is not here, and the scene that holds their sheet unless the party does.

    If that scene has ended, the sheet has only what a roll call gives.
    """

    sheet: Character
    origin: Encounter | Ended | None = None

    @property
    def is_to_come(self) -> bool:
        """Whether they wait in a scene that has not been played yet."""
        return isinstance(self.origin, Encounter) and (self.origin.is_unplayed or self.origin.preparing)


def everyone_away(campaign: Campaign, ended: EndedScenes | None, letters: str) -> Iterator[Absentee]:
    """Yield all who are not here and whose folded name holds some letters.

    The party comes first, then the open scenes, and then the ended ones from the latest back. A scene whose
    file cannot be read is passed over; `unreadable` tells of those.
    """
    here = {character.party for character in campaign.encounter.characters.values()}
    for member in campaign.party.values():
        if member.id not in here and letters in fold(member.name):
            yield Absentee(member)
    for origin in campaign.encounters.values():
        for character in origin.characters.values() if origin.id != campaign.current else ():
            if not character.party and letters in fold(character.name):
                yield Absentee(character, origin)
    if not ended:
        return
    for record in reversed(campaign.ended.values()):
        with suppress(Refusal):
            for character in ended.roll_call(record, letters):
                if not character.party and character.id not in record.left:
                    yield Absentee(character, record)


def unreadable(campaign: Campaign, ended: EndedScenes | None) -> dict[str, Refusal]:
    """Return, by its name, what is wrong with each ended scene whose people cannot be looked up."""
    problems = {}
    for record in campaign.ended.values():
        try:
            if ended:
                ended.roll_call(record, "\n")  # no name holds that, so nobody is listed
        except Refusal as problem:
            problems[record.name] = problem
    return problems


def absentees(campaign: Campaign, ended: EndedScenes | None = None, typed: str = "") -> Iterator[Absentee]:
    """Yield those whom `add` finds by a name that holds what was typed. None is in a scene yet to come."""
    for person in everyone_away(campaign, ended, fold(typed)):
        if can_be_found(person.sheet) and not person.is_to_come:
            yield person


def other_scenes(campaign: Campaign) -> dict[str, Encounter | Ended]:
    """Return, by id, the scenes that someone can be brought from, whether open or ended."""
    every: dict[str, Encounter | Ended] = {**campaign.encounters, **campaign.ended}
    return {id: other for id, other in every.items() if id != campaign.current}


def can_be_found(character: Character) -> bool:
    """Whether a word of their name may stand for someone: they live, and are not one of a numbered group."""
    return not character.dead and split_number(character.name)[1] is None


def answers_to(name: str, typed: str) -> bool:
    """Whether what was typed is a name, or whole words of it in their order. A small word alone is not."""
    words, wanted = [fold(word) for word in name.split()], [fold(word) for word in typed.split()]
    is_in_it = any(words[start : start + len(wanted)] == wanted for start in range(len(words)))
    return fold(name) == fold(typed) or (is_in_it and not terms.SMALL_WORDS.matches(typed))


def those_meant(typed: str, among: Iterable[Absentee]) -> list[Absentee]:
    """Return those whose whole name was typed, or if there are none, those who answer to it."""
    found = [person for person in among if answers_to(person.sheet.name, typed)]
    return [person for person in found if fold(person.sheet.name) == fold(typed)] or found


class Origin(Reference):
    """The scene that someone is brought from."""

    def __init__(self) -> None:
        super().__init__(
            "encounters", lambda scene: other_scenes(scene.campaign), N_("There is no other scene.")
        )

    def fits(self, word: Word, context: Context) -> bool:
        """Whether a word names another scene. A stored id always may, as it is read apart from them all."""
        return context.by_id or super().fits(word, context)

    def surely_starts(self, words: Words, context: Context) -> bool:
        """Whether the next word begins the name of another scene."""
        return self.starts(words, context)


ORIGIN = Origin()
