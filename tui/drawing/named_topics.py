"""Finds the spells and conditions that a sheet or a text names, so that they can be looked up from it."""

import re
from collections.abc import Iterable, Iterator

from campaigns import bestiary
from campaigns.fifth_edition_text import parts_of
from rules.model.state import Character
from rules.model.text import fold
from tui.drawing.topics import CONDITION, SPELL, Topic, all_topics
from tui.drawing.view import View

_WORD = re.compile(r"[^\W_]+(?:['’/-][^\W_]+)*")
_OF_CASTING = re.compile(r"\b(?:casts?|spellcasting|cantrips|lanza|lanzar|conjuros)\b", re.IGNORECASE)
_MOST_WORDS_OF_A_NAME = 5


def _named_in(text: str, by_name: dict[str, Topic], *, lists_spells: bool) -> Iterator[Topic]:
    """Yield each topic that a text names, taking the longest name at each place.

    A spell of one word, such as Light, counts only before the word `spell`, unless the text `lists_spells`.
    """
    words, start = [fold(word) for word in _WORD.findall(text)], 0
    while start < len(words):
        ends = range(min(len(words), start + _MOST_WORDS_OF_A_NAME), start, -1)
        end = next((end for end in ends if "".join(words[start:end]) in by_name), start + 1)
        topic = by_name.get("".join(words[start:end]))
        is_sure = lists_spells or end > start + 1 or words[end : end + 1] == ["spell"]
        if topic and (topic.kind == CONDITION or is_sure):
            yield topic
        start = end


def _by_name(view: View) -> dict[str, Topic]:
    """Return the spells and conditions by each of their spellings. Only fifth edition has any."""
    if not bestiary.edition_of(view.campaign):
        return {}
    topics = (topic for topic in reversed(all_topics(view)) if topic.kind in (SPELL, CONDITION))
    return {spelling: topic for topic in topics for spelling in topic.spellings}


def _once_each(topics: Iterable[Topic]) -> list[Topic]:
    """Return the topics in order, without repeats."""
    return list({(topic.kind, topic.name): topic for topic in topics}.values())


def named_on_sheet(view: View, character: Character) -> list[Topic]:
    """Return the conditions that someone has now, then their spells, and then what else their block names."""
    if not (by_name := _by_name(view)):
        return []
    held = [*(status.known_as for status in character.bearing("condition").values()), *character.abilities]
    named = [by_name[fold(name)] for name in held if fold(name) in by_name]
    for part in parts_of(character.text):
        text = f"{part.title} {part.body}"
        named += _named_in(text, by_name, lists_spells=bool(_OF_CASTING.search(text)))
    return _once_each(named)


def named_by(view: View, topics: Iterable[Topic]) -> list[Topic]:
    """Return the other spells and conditions that the pages of these topics name."""
    named: list[Topic] = []
    for topic in topics:
        if topic.template:
            named += named_on_sheet(view, topic.template)
        else:
            found = _named_in(" ".join(topic.text), _by_name(view), lists_spells=False)
            named += (other for other in found if other.name != topic.name)
    return _once_each(named)
