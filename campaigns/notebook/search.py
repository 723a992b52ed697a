"""Searches the notes, titles first, without regard to case or accents."""

import re
from collections.abc import Iterator
from itertools import zip_longest

from campaigns.markdown_links import without_links
from campaigns.notebook.letters import for_comparing
from campaigns.notebook.sections import is_only_front_matter, name_of
from campaigns.notebook.text import Section

_GAPS = re.compile(r"[|#>\[\]]+")
_EMPHASIS = re.compile(r"[*_`]+")
_WORDS_BEFORE, _WORDS_AFTER = 2, 30


class Search:
    """A search of some sections, which keeps their comparable text from one key to the next."""

    def __init__(self) -> None:
        self._sections: list[Section] = []
        self._titles: list[str] = []
        self._sources: dict[int, str] = {}  # by the `id` of one of `_sections`

    def find(self, text: str, sections: list[Section]) -> list[Section]:
        """Return the sections that have every word of a text, the best first and otherwise in order.

        One plain letter is in nearly every text, so it is sought only in titles.
        """
        words = for_comparing(text).split()
        if not words:
            return []
        if sections is not self._sections:
            kept = self._sources.keys() & map(id, sections)
            self._sources = {key: self._sources[key] for key in kept}
            self._sections, self._titles = sections, list(_titles(sections))
        phrase, longest = " ".join(words), max(words, key=len)
        is_one_letter = len(phrase) == 1 and phrase.isascii()
        ranks: list[list[Section]] = [[], [], [], [], []]
        for section, title in zip(sections, self._titles, strict=True):
            if longest in title and all(word in title for word in words):
                ranks[0 if title == phrase else 1 if f" {phrase}" in f" {title}" else 2].append(section)
            elif not is_one_letter and longest in (source := self._source(section)):
                if phrase in source:
                    ranks[3].append(section)
                elif all(word in source for word in words):
                    ranks[4].append(section)
        return [section for rank in ranks for section in rank]

    def _source(self, section: Section) -> str:
        """Return a section's comparable text, which is worked out when it is first needed."""
        source = self._sources.get(id(section))
        if source is None:
            source = self._sources[id(section)] = for_comparing(section.source)
        return source


def words_around(section: Section, text: str) -> str:
    """Return the words of a section around the first place that has a text, or else its longest word.

    A link gives the words that it shows, unless the text is only in where it leads.
    """
    wanted = for_comparing(text).split()
    lines = section.source.split("\n")[1 if section.level else 0 :]
    for sought in (" ".join(wanted), max(wanted, key=len)):
        if line := next((line for line in lines if sought in for_comparing(line)), ""):
            shown = without_links(line)
            shown = shown if sought in for_comparing(shown) else line.replace("|", " · ")
            words, first = (
                _GAPS.sub(" ", _EMPHASIS.sub("", shown.replace("]]", ""))).split(),
                sought.split()[0],
            )
            place = next((index for index, word in enumerate(words) if first in for_comparing(word)), 0)
            start = max(0, place - _WORDS_BEFORE)
            return ("…" if start else "") + " ".join(words[start : place + _WORDS_AFTER])
    return ""


def _titles(sections: list[Section]) -> Iterator[str]:
    """Yield each section's comparable title. A file's name is part of that of the section which opens it."""
    named = ""
    for section, following in zip_longest(sections, sections[1:]):
        title = for_comparing(section.title)
        if section.file == named:
            yield title
        elif following and following.file == section.file and is_only_front_matter(section):
            yield ""
        else:
            named, name = section.file, for_comparing(name_of(section.file))
            yield title if name in title else f"{title} {name}"
