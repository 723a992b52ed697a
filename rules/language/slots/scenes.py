"""The slots that take a scene or a place, or those who are elsewhere."""

import re
from collections.abc import Iterator

from rules.language.references import PLACE, called
from rules.language.slots.slot import MOST_PASSED_OVER, Match, an_opening, taken_by, text_of
from rules.language.verb import Context
from rules.language.who import spell_names
from rules.language.words import Words, quote
from rules.model import terms
from rules.model.text import fold, has_word
from rules.model.whereabouts import elsewhere

_AIR = terms.Term("air", "respirar")
_THE_OTHERS = terms.Term(
    "the others", "los demás", "las demás", "los otros", "las otras", "el resto", "the rest"
)


def a_scene(words: Words, context: Context, *, exists: bool) -> Iterator[Match]:
    """Take all the words as the name of a scene that the campaign has, or else that it has not."""
    name = text_of(words, len(words))
    if not exists and len(words) == 1 and (name.isdigit() or context.phrasebook.has_word(name)):
        return  # as in `scene over`
    if bool(called(name, context.scene.campaign.encounters.values())) == exists:
        yield len(words), quote(name)


def numbered_scene(words: Words, context: Context) -> Iterator[Match]:
    """Take a number as the one scene whose name begins with it, as `Scene 2: The road` does."""
    number, scenes = words.peek().raw, context.scene.campaign.encounters.values()
    if not number.isdecimal() or called(number, scenes):
        return
    numbered = []
    for scene in scenes:
        parts = [part.rstrip(".:,)") for part in scene.name.split()]
        if number in parts[: 2 if terms.ENCOUNTER.matches(parts[0]) else 1]:
            numbered.append(scene.name)
    if len(numbered) == 1:
        yield 1, quote(numbered[0])


def other_scene(words: Words, context: Context) -> Iterator[Match]:
    """Take the last few words as each other scene that has them all in its name."""
    campaign, said = context.scene.campaign, [word.text for word in words.ahead(MOST_PASSED_OVER)]
    if len(words) > MOST_PASSED_OVER or PLACE.starts(words, context) or terms.SMALL_WORDS.matches(said[0]):
        return
    for scene in campaign.encounters.values():
        has_all = all(has_word(scene.name, word) or word in scene.name.split() for word in said)
        if scene.id != campaign.current and has_all:
            yield len(words), quote(scene.name)


def others_without_air(words: Words, context: Context) -> Iterator[Match]:
    """Take `the others`, and write the names of the players who still have no air."""
    return _airless_players(_THE_OTHERS, words, context)


def air_for_all(words: Words, context: Context) -> Iterator[Match]:
    """Take the `air` of `they come up for air`, and write the names of the players who have none."""
    return _airless_players(_AIR, words, context)


def _airless_players(said: terms.Term, words: Words, context: Context) -> Iterator[Match]:
    """Take a term, and write the names of the players who have no air, if there are any."""
    airless = [
        character for character in context.scene.cast.values() if character.player and character.breath
    ]
    if airless and (count := words.spell_out(said)):
        yield count, spell_names(context.scene, airless)


def their_scene(words: Words, context: Context) -> Iterator[Match]:
    """Take `the others`, and write the scene that the rest of the party is in, if that is just one."""
    if count := words.spell_out(_THE_OTHERS):
        scenes = {scene.name for scene in elsewhere(context.scene.campaign).values()}
        if len(scenes) == 1:
            yield count, quote(scenes.pop())


def whole_scene(words: Words, context: Context) -> Iterator[Match]:
    """Take all the words as the name of a scene, unless a place here is called so too."""
    if not PLACE.starts(words, context):
        yield from a_scene(words, context, exists=True)


def new_place(words: Words, context: Context) -> Iterator[Match]:
    """Take the last few words as the name of a place that the scene lacks."""
    name = text_of(words, len(words))
    if (
        len(words) <= MOST_PASSED_OVER
        and name.replace(" ", "").isalpha()
        and not PLACE.starts(words, context)
    ):
        yield len(words), quote(name)


def a_task(words: Words, context: Context) -> Iterator[Match]:
    """Take words as `an_opening` does, and write them as the scene's notes name that task, if they do."""
    encounter = context.scene.encounter
    notes = (*(encounter.section.text if encounter.section else ()), *encounter.notes)
    for count, text in taken_by(an_opening, words, context):
        verb, _, rest = text.partition(" ")
        is_conjugated = rest and verb.endswith(("a", "e", "an", "en"))
        named = (
            found
            for line in (notes if is_conjugated else ())
            for found in re.finditer(rf"\b(\w+r) {re.escape(rest)}\b", line, re.IGNORECASE)
        )
        yield count, next((found[0] for found in named if _stem_of(found[1]) == _stem_of(verb)), text)


def _stem_of(verb: str) -> str:
    """Return what a Spanish infinitive shares with its third person, as `forz` for `fuerzan`."""
    return re.sub("[aei][rn]?$", "", fold(verb)).replace("ue", "o").replace("ie", "e")
