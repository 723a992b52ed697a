"""Sorts the lines of one stat block into fields, headings and entries, by their words."""

import re
from collections.abc import Iterable

from campaigns.fifth_edition_text import BlockPart, field_called, section_called
from campaigns.importing.fifth_edition import scores
from campaigns.importing.fifth_edition.block import HIT_POINT_LABEL
from campaigns.importing.fifth_edition.sentences import begins_with_a_roll, is_spanish
from campaigns.importing.fifth_edition.spellcasting import begins_a_list
from campaigns.importing.markup import SOFT_HYPHEN, Line, joined
from rules.model.records import replace

_MOST_LABEL_WORDS, _MOST_TITLE_WORDS = 4, 6
_LABEL_WORD = re.compile(r"[^\W\d_]+")
_IN_ONE_LINE = re.compile(
    rf"[,;·]? (?=(?:initiative|iniciativa|{HIT_POINT_LABEL}|speed|velocidad)\b:? ?[+-]?\d)",
    re.IGNORECASE,
)
_TITLE = re.compile(
    r"(?P<name>[^\W\d_][^.:()\d]{0,60})(?P<tag>\([^()]{0,80}\))?(?P<end>[.:]|$) ?(?P<body>.*)"
)
_SMALL_WORDS = ("a", "an", "and", "at", "by", "for", "from", "in", "of", "on", "or", "the", "to", "with")
_BEGINS_A_SENTENCE = re.compile(
    r"(the|an?|it|its|if|on|each|this|while|hit|miss|trigger|response|(first |second )?failure|success"
    r"|el|la|los|las|una?|si|cada|todas|este|esta|no|se|puede|después|además|impacto|acierto"
    r"|(primer |segundo )?fallo|éxito|detonante|respuesta|legendary action uses|usos de acci\w+)\b",
    re.IGNORECASE,
)


def field_in(text: str) -> BlockPart | None:
    """Return the field that a line gives, such as `Speed 30 ft.`, or None if it begins with no label."""
    words = list(_LABEL_WORD.finditer(text[:60]))[:_MOST_LABEL_WORDS]
    for word in reversed(words):
        if (key := field_called(text[: word.end()])) and key != "scores":
            return BlockPart("field", key, text[: word.end()], text[word.end() :].lstrip(":. "))
    return None


def _is_a_title(name: str, body: str) -> bool:
    """Return whether some words look like an entry's title. In English each has a capital."""
    words = name.split()
    if len(words) > _MOST_TITLE_WORDS or _BEGINS_A_SENTENCE.match(name) or not name[0].isupper():
        return False
    return is_spanish(f"{name} {body}") or all(word[0].isupper() or word in _SMALL_WORDS for word in words)


def entry_in(line: Line, following: str, section: str) -> BlockPart | None:
    """Return the entry that a line begins, such as `Bite. Melee Weapon Attack`, or None.

    The line is taken to follow the end of a sentence. `following` is the next line's text.
    """
    found = _TITLE.fullmatch(line.text)
    if not found or begins_with_a_roll(line.text) or begins_a_list(line.text):
        return None
    name, body = found["name"].strip(), found["body"]
    is_marked = (line.starts_bold or line.level) and not _BEGINS_A_SENTENCE.match(name)
    is_titled = found["end"] == "." and _is_a_title(name, body or following) and bool(body or following)
    is_a_roll = len(name.split()) <= _MOST_TITLE_WORDS and begins_with_a_roll(body or following)
    if is_marked or is_titled or (is_a_roll and not _BEGINS_A_SENTENCE.match(name)):
        return BlockPart("entry", section, f"{name} {found['tag'] or ''}".strip(), body)
    return None


class Layout:
    """Sorts the lines of a stat block into its `parts`."""

    def __init__(self, section: str = "traits", begun: BlockPart | None = None) -> None:
        self.parts: list[BlockPart] = [begun] if begun else []
        self.ends_at = 0  # the last line that is surely of the block, and not prose after it
        self._section = section
        self._has_entries = bool(begun)
        self._scores: list[str] = []
        self._after_gap = True

    def read(self, lines: Iterable[Line]) -> "Layout":
        """Sort these lines into `parts`, and return the layout itself."""
        pending = list(lines)[::-1]
        while pending:
            line = pending.pop()
            if line.text.count("(") > line.text.count(")") and pending and ")" in pending[-1].text[:40]:
                rest = pending.pop()
                line = replace(line, number=rest.number, text=joined(line.text, rest.text))
            if line.text:
                next_two = reversed(pending[-2:])
                self._sort_line(line, next((later.text for later in next_two if later.text), ""))
            self._after_gap = not line.text
        self._close_scores()
        self.parts = [replace(part, body=part.body.replace(SOFT_HYPHEN, "")) for part in self.parts]
        return self

    def _sort_line(self, line: Line, following: str) -> None:
        """Add a line as scores, a heading, a field or an entry, or else as more of what came before."""
        if not self._has_entries and scores.is_of_scores(line.text, has_begun=bool(self._scores)):
            self._scores.append(line.text)
            self.ends_at = line.number
            return
        self._close_scores()
        last = self.parts[-1] if self.parts else None
        is_mid_sentence = last and last.kind == "entry" and not last.body.endswith((".", ")", "!", ":"))
        may_begin = not is_mid_sentence or self._after_gap or line.starts_bold or self._is_in_a_list()
        entry = entry_in(line, following, self._section)
        field = None if self._has_entries else field_in(line.text)
        if section := section_called(line.text):
            self._section, self._has_entries = section, True
            self._add(line, BlockPart("heading", section, line.text.rstrip(":.")))
        elif field and not (entry and len(entry.body.split()) > 2 and not field_called(entry.title)):
            pieces = _IN_ONE_LINE.split(line.text) if field.key in ("ac", "hp") else [line.text]
            self._add(line, *filter(None, map(field_in, pieces)))
        elif entry and (may_begin or begins_with_a_roll(entry.body)):
            self._has_entries = True
            self._add(line, entry)
        else:
            self._continue_part(line)

    def _is_in_a_list(self) -> bool:
        """Return whether the last line read was a list of spells, which ends with no full stop."""
        return begins_a_list(self.parts[-1].body.rpartition("\n")[2])

    def _add(self, line: Line, *parts: BlockPart) -> None:
        """Add the parts that a line begins, and count that line as surely of the block."""
        self.parts += parts
        self.ends_at = line.number

    def _continue_part(self, line: Line) -> None:
        """Add a line that begins nothing to the part before it, or as prose if that part cannot go on."""
        last = self.parts[-1] if self.parts else BlockPart("heading", "", "")
        is_apart = self._after_gap or line.is_listed or begins_a_list(line.text)
        if (
            last.kind == "heading"
            or last.key == "scores"
            or (last.kind != "entry" and last.body and is_apart)
        ):
            self.parts.append(BlockPart("prose", self._section, "", line.text))
            return
        is_unfinished = not last.body.endswith((".", ")", "!"))
        if last.body and is_apart and not (is_unfinished and line.text[0].islower() and not line.is_listed):
            body = f"{last.body}\n{line.text}"
        else:
            body = joined(last.body, line.text)
        self.parts[-1] = replace(last, body=body)
        if not self._after_gap or not last.body or begins_a_list(line.text):
            self.ends_at = line.number

    def _close_scores(self) -> None:
        """Add the lines of scores gathered so far as one field, or as prose if they cannot be read."""
        if text := " ".join(self._scores):
            label, value = scores.as_field(text)
            is_read = field_called(label) == "scores"
            self.parts.append(
                BlockPart("field", "scores", label, value) if is_read else BlockPart("prose", "", "", text)
            )
        self._scores = []
