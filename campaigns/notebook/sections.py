"""Cuts a file of notes into sections, by a quick scan of its headings."""

import re
from collections.abc import Iterator
from itertools import pairwise

from campaigns.notebook.letters import tidied, with_plain_line_ends
from campaigns.notebook.stretches import front_matter_end, stretches_in
from campaigns.notebook.text import Section

# `#tag` is a tag, but `##Title` is a heading whose space was left out.
_HEADING = re.compile(
    r"\n {0,3}+(?:(?P<hashes>#(?=[ \t])|#{2,6}+(?!#))(?P<title>[^\n]*)"
    r"|(?P<underline>={2,}+|-{3,}+)[ \t]*+(?=\n|\Z)"
    r"|(?P<html><[hH](?P<rank>[1-6])\b[^\n]*))"
)
_NO_TITLE = re.compile(r"\s*(?:$|[>|#]|[-*+] |\d{1,9}[.)] .*[.:]$|[-=_*]{3}|```|~~~|\{\{|\}\}|<!--|%%)")
_MARKUP = re.compile(r"[*_`~\[<&\\%]")
_PLAIN_TITLE = re.compile(r"(?:[A-Za-z0-9À-ÿ.,:;'()!?¡¿-]++ ?)++(?<! )")
_LONGEST_UNDERLINED = 120


def sections_in(file: str, source: str) -> list[Section]:
    """Return the sections of a file, in order. There is always at least one."""
    source = with_plain_line_ends(source).replace("\u00a0", " ")
    starts = list(_headings(source))
    if not starts or source[: starts[0][0]].strip():
        starts.insert(0, (0, 0, ""))
    sections = []
    line = source.count("\n", 0, starts[0][0]) + 1
    for (start, level, title), (end, _, _) in pairwise([*starts, (len(source), 0, "")]):
        text = source[start:end]
        sections.append(Section(file, line, level, title or name_of(file), text))
        line += text.count("\n")
    return sections


def name_of(file: str) -> str:
    """Return the name by which a file of notes is known: no folder and no ending."""
    name = file.rpartition("/")[2]
    return name.rpartition(".")[0] or name


def is_only_front_matter(section: Section) -> bool:
    """Return whether a section holds nothing but its file's front matter."""
    return not section.level and 0 < front_matter_end(section.source) >= len(section.source.rstrip())


def heading_of(source: str) -> tuple[str, int]:
    """Return the heading with which a section's source starts, as written, and how many lines it takes."""
    first, _, rest = source.partition("\n")
    found = _HEADING.match("\n" + first)
    if found and not found["underline"]:
        return _written_title(found), 1
    underline = _HEADING.match("\n" + rest.partition("\n")[0])
    return first.strip(), 2 if underline and underline["underline"] else 1


def _headings(source: str) -> Iterator[tuple[int, int, str]]:
    """Yield where each heading starts, its level, and its title."""
    body = front_matter_end(source)
    stretches = stretches_in(source, body)
    stretch = next(stretches, None)
    # With a line break put first, a match starts at the position that its line has in the source.
    for found in _HEADING.finditer("\n" + source, body):
        start = found.start()
        while stretch and stretch.end <= start:
            stretch = next(stretches, None)
        if stretch and stretch.start < start:
            continue
        if not found["underline"]:
            if title := _written_title(found):
                yield start, int(found["rank"] or len(found["hashes"])), _title(title)
        elif title := _underlined(source, start, body):
            yield start - len(title) - 1, 1 if found["underline"][0] == "=" else 2, _title(title)


def _written_title(heading: re.Match[str]) -> str:
    """Return what a heading's line holds, without the hashes at either end."""
    title = (heading["html"] or heading["title"]).strip()
    bare = title.rstrip("#")
    return bare.rstrip() if bare.endswith(" ") else title


def _underlined(source: str, underline: int, body: int) -> str:
    """Return the line above an underline if it is a title. Under a longer paragraph, that is only a rule."""
    start = source.rfind("\n", 0, max(0, underline - 1)) + 1
    title = source[start : max(0, underline - 1)]
    above = source[source.rfind("\n", 0, max(0, start - 1)) + 1 : start]
    stands_alone = start <= body + 1 or not above.strip() or above.startswith("#") or source[underline] == "="
    is_title = len(title) <= _LONGEST_UNDERLINED and not _NO_TITLE.match(title)
    closes_a_comment = "-->" in title or "%%" in title
    is_a_heading_already = _HEADING.match("\n" + title)
    return title if stands_alone and is_title and not (closes_a_comment or is_a_heading_already) else ""


def _title(written: str) -> str:
    """Return the words that a heading shows, without its markup or comments."""
    if _PLAIN_TITLE.fullmatch(written):
        return written
    written = tidied(written)
    if _MARKUP.search(written):
        from campaigns.notebook.spans import words_of  # only a title with markup pays for the import

        written = words_of(written)
    return " ".join(written.split())
