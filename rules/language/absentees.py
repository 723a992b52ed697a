"""The people who are not in this scene, and whom `add` can find by their name."""

from collections.abc import Iterable, Iterator

from msgspec import Struct

from rules.language.references import Reference
from rules.language.verb import Context
from rules.language.words import Word, Words
from rules.model import terms
from rules.model.messages import N_
from rules.model.state import Campaign, Character, Encounter
from rules.model.text import fold, split_number


class Absentee(Struct, frozen=True):
    """Someone who could be brought here, and the scene that holds their sheet unless the party does."""

    sheet: Character
    origin: Encounter | None = None


def absentees(campaign: Campaign) -> Iterator[Absentee]:
    """Yield those who can be found by name: first in the party, and then in other scenes that were played."""
    here = {character.party for character in campaign.encounter.characters.values()}
    for member in campaign.party.values():
        if member.id not in here and can_be_found(member):
            yield Absentee(member)
    for origin in other_scenes(campaign).values():
        if not (origin.is_unplayed or origin.preparing):
            for character in origin.characters.values():
                if not character.party and can_be_found(character):
                    yield Absentee(character, origin)


def other_scenes(campaign: Campaign) -> dict[str, Encounter]:
    """Return, by id, the scenes that someone can be brought from."""
    return {id: other for id, other in campaign.encounters.items() if id != campaign.current}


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
            "encounters", lambda scene: other_scenes(scene.campaign), N_("There is no other encounter.")
        )

    def fits(self, word: Word, context: Context) -> bool:
        """Whether a word names another scene. A stored id always may, as it is read apart from them all."""
        return context.by_id or super().fits(word, context)

    def surely_starts(self, words: Words, context: Context) -> bool:
        """Whether the next word begins the name of another scene."""
        return self.starts(words, context)
