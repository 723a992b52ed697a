"""Searches the notes, titles first, without regard to case or accents."""

from itertools import zip_longest

from campaigns.notebook.letters import for_comparing
from campaigns.notebook.sections import is_only_front_matter, name_of
from campaigns.notebook.text import Section


class Search:
    """A search of some sections, which keeps their comparable text from one key to the next."""

    def __init__(self) -> None:
        self._sections: list[Section] = []
        self._texts: list[tuple[str, str]] = []  # each one's title and source

    def find(self, text: str, sections: list[Section]) -> list[Section]:
        """Return the sections that have every word of a text, the best first and otherwise in order."""
        words = for_comparing(text).split()
        if not words:
            return []
        if sections is not self._sections:
            self._take(sections)
        phrase, longest = " ".join(words), max(words, key=len)
        ranks: list[list[Section]] = [[], [], [], [], []]
        for section, (title, source) in zip(sections, self._texts, strict=True):
            if longest in title and all(word in title for word in words):
                ranks[0 if title == phrase else 1 if f" {phrase}" in f" {title}" else 2].append(section)
            elif phrase in source:
                ranks[3].append(section)
            elif len(words) > 1 and longest in source and all(word in source for word in words):
                ranks[4].append(section)
        return [section for rank in ranks for section in rank]

    def _take(self, sections: list[Section]) -> None:
        """Work out the comparable texts. A file's name is part of the title of the section that opens it."""
        known = {
            id(section): source for section, (_, source) in zip(self._sections, self._texts, strict=True)
        }
        texts, named = [], ""
        for section, following in zip_longest(sections, sections[1:]):
            title = for_comparing(section.title)
            if section.file != named:
                if following and following.file == section.file and is_only_front_matter(section):
                    title = ""
                else:
                    named, name = section.file, for_comparing(name_of(section.file))
                    title = title if name in title else f"{title} {name}"
            texts.append((title, known.get(id(section)) or for_comparing(section.source)))
        self._sections, self._texts = sections, texts
