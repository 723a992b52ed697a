"""Finds the section to which a link leads. It looks only among the notes, and never at the disk."""

import posixpath
import re
from collections.abc import Mapping, Sequence
from urllib.parse import unquote

from campaigns.notebook.letters import for_comparing
from campaigns.notebook.sections import is_only_front_matter
from campaigns.notebook.text import Section
from campaigns.notes_files import is_notes

_WEB_ADDRESS = re.compile(r"[a-z][a-z0-9+.-]{0,30}://|//|www\.|mailto:", re.IGNORECASE)


def is_web_address(link: str) -> bool:
    """Return whether a link leads to the web, and so is never followed."""
    return bool(_WEB_ADDRESS.match(link))


def follow(section: Section, link: str, files: Mapping[str, Sequence[Section]]) -> Section | None:
    """Return where a link in a section leads. If its note lacks the heading, that is the note's start."""
    if is_web_address(link):
        return None
    note, _, anchor = link.partition("#")
    note, anchor = unquote(note).strip().replace("\\", "/"), unquote(anchor).rpartition("#")[2]
    if not note:
        return _under(anchor, files.get(section.file, ()))
    if file := _file_named(note, section.file, files):
        sections = files[file]
        return _under(anchor, sections) or _start_of(sections)
    # In notes that are all one file, `[[The crypt]]` can only mean a heading.
    return None if anchor or "/" in note else _under(note, files.get(section.file, ()))


def _start_of(sections: Sequence[Section]) -> Section:
    """Return the section at which a note is opened: its first, unless that is only front matter."""
    return sections[1] if is_only_front_matter(sections[0]) and len(sections) > 1 else sections[0]


def _key(path: str) -> str:
    """Return the form in which the paths of notes are compared."""
    return for_comparing(path.rpartition(".")[0] if is_notes(path) else path)


def _file_named(note: str, here: str, files: Mapping[str, Sequence[Section]]) -> str | None:
    """Return the file at a path from this one, or else the nearest whose path ends like that."""
    beside = posixpath.normpath(posixpath.join(posixpath.dirname(here), note))
    if beside in files:
        return beside
    keys = {file: _key(file) for file in files}
    beside, ending = _key(beside), "/" + _key(note).lstrip("/")
    matches = [file for file, key in keys.items() if key == beside]
    matches = matches or [file for file, key in keys.items() if f"/{key}".endswith(ending)]

    def distance(file: str) -> tuple[int, int]:
        shared = posixpath.commonprefix([file, here])
        return -shared.count("/"), file.count("/")

    return min(matches, key=distance, default=None)


def _under(anchor: str, sections: Sequence[Section]) -> Section | None:
    """Return the section with a heading, as it is written or as GitHub spells it, or with a block's `^id`."""
    if anchor.startswith("^"):
        return next((section for section in sections if f" {anchor}" in section.source), None)
    wanted = _letters(anchor)
    return next((section for section in sections if wanted and _letters(section.title) == wanted), None)


def _letters(heading: str) -> str:
    """Return only the letters and digits of a heading."""
    return "".join(filter(str.isalnum, for_comparing(heading)))
