"""Sorts the lines of one stat block into fields, headings and entries, by their words."""

import re
from collections.abc import Iterable, Iterator
from itertools import pairwise

from campaigns.fifth_edition_text import BlockPart, field_called, section_called
from campaigns.importing.fifth_edition import scores, shorthand
from campaigns.importing.fifth_edition.line_kinds import (
    KIND_OF_CREATURE,
    NUMERIC_FIELDS,
    entry_in,
    field_in,
    has_its_number,
    is_surely_an_action,
    may_be_a_heading,
    split_at_labels,
)
from campaigns.importing.fifth_edition.sentences import begins_with_a_roll
from campaigns.importing.fifth_edition.spellcasting import begins_a_list
from campaigns.importing.markup import SOFT_HYPHEN, Line, ends_mid_word, joined
from rules.model.records import replace

_LONGEST_JOINED = 2000  # letters
_NEAR_BRACKET = 40  # letters
_SENTENCE_END = re.compile(r"[^\W\d_]{3}\. ")
_SHORT_SENTENCE = re.compile(r"([^\W\d_]+(?: [^\W\d_]+){0,4})\. (.+)")


def _is_broken(text: str, rest: str) -> bool:
    """Return whether a page's edge has split a word, a label or some brackets between two lines."""
    if ends_mid_word(text, rest):
        return True
    if text.count("(") > text.count(")"):
        return ")" in rest[:_NEAR_BRACKET] or len(text.rpartition("(")[2]) + len(rest) < _NEAR_BRACKET
    if not text[-1].isalpha():
        return False
    labels = (f"{start} {rest.partition(' ')[0].rstrip(':')}" for start in (text, text.rpartition(" ")[2]))
    return any(label[0].isupper() and (field_called(label) or section_called(label)) for label in labels)


def _unbroken(lines: Iterable[Line]) -> Iterator[Line]:
    """Yield the lines, with any that cannot be judged apart from the next one joined to it."""
    held = Line(0, "")
    for line in lines:
        if line.text and 0 < len(held.text) < _LONGEST_JOINED and _is_broken(held.text, line.text):
            held = replace(held, number=line.number, text=joined(held.text, line.text))
            continue
        if held.text or line.text:
            yield held
        held = line
    yield held


class Layout:
    """Sorts the lines of a stat block into its `parts`."""

    def __init__(self, section: str = "traits", begun: BlockPart | None = None) -> None:
        self.parts: list[BlockPart] = [begun] if begun else []
        self.source: list[str] = []  # the lines that were given, apart from the table of scores
        self.ends_at = 0  # the last line that is surely of the block, and not prose after it
        self._section = section
        self._has_entries = self._is_one_entry = bool(begun)
        self._fields: set[str] = set()
        self._scores: list[str] = []
        self._after_gap = True
        self._width = 0

    def read(self, lines: Iterable[Line]) -> "Layout":
        """Sort these lines into `parts`, and return the layout itself."""
        given = list(lines)
        self._width = max((len(line.text) for line in given), default=0)
        pending = list(_unbroken(given))[::-1]
        while pending:
            line = pending.pop()
            if line.text and pending and self._is_half_a_title(line, pending[-1]):
                rest = pending.pop()
                line = replace(line, number=rest.number, text=joined(line.text, rest.text))
            if line.text:
                following = next((later for later in reversed(pending[-2:]) if later.text), Line(0, ""))
                pieces = self._in_full(line)
                for piece, after in pairwise([*pieces, following]):
                    self._sort_line(piece, after)
                    self._after_gap = True  # no piece runs on from the one before
            self._after_gap = not line.text
        self._close_scores()
        self.parts = [replace(part, body=part.body.replace(SOFT_HYPHEN, "")) for part in self.parts]
        return self

    @property
    def _last(self) -> BlockPart:
        """The latest part, or an empty heading if there is none yet."""
        return self.parts[-1] if self.parts else BlockPart("heading", "", "")

    def _in_full(self, line: Line) -> list[Line]:
        """Return a line as a book would lay it out, which may take several."""
        if self._is_one_entry:
            return [line]
        # Under a trait, `Immune to fire` may be a part of what the trait does.
        may_have_fields = not self._has_entries or begins_with_a_roll(self._last.body)
        pieces = shorthand.fields_apart(line) if may_have_fields else [line]
        return [entry for piece in pieces for entry in shorthand.entries_apart(piece)]

    def _is_mid_sentence(self, line: Line) -> bool:
        """Return whether a line follows straight on from unfinished words, with no mark of its own."""
        if self._after_gap or line.starts_bold or line.level or self._last.kind == "heading":
            return False
        return not self._last.body.endswith((".", ")", "!", ":"))

    def _is_half_a_title(self, line: Line, rest: Line) -> bool:
        """Return whether a line is the start of a title that the page's edge has broken."""
        is_full = len(f"{line.text} {rest.text.partition(' ')[0]}") > self._width
        is_full = is_full or rest.text.startswith("(") or rest.text[:1].islower()
        if not (is_full and rest.text and "." not in line.text and self._fields) or self._scores:
            return False
        if self._is_mid_sentence(line) or line.level or section_called(line.text) or field_in(line.text):
            return False
        return bool(entry_in(replace(line, text=joined(line.text, rest.text)), "-", self._section))

    def _sort_line(self, line: Line, following: Line) -> None:
        """Add a line as scores, a heading, fields or an entry, or else as more of what came before."""
        if self._is_of_scores(line):
            self._scores.append(line.text)
            self.ends_at = line.number
            return
        self._close_scores()
        self.source.append(line.text)
        if section := self._section_begun(line, following):
            self._section, self._has_entries = section, True
            self._add(line, BlockPart("heading", section, line.text.rstrip(":.")))
        elif fields := self._fields_on(line):
            self._fields.update(field.key for field in fields)
            self._add(line, *fields)
        elif entry := self._entry_begun(line, following):
            self._has_entries = True
            self._add(line, entry)
        else:
            self._continue_part(line)

    def _is_of_scores(self, line: Line) -> bool:
        """Return whether a line is of the table of scores, and not the rest of a list of saves."""
        if self._has_entries or not scores.is_of_scores(line.text, has_begun=bool(self._scores)):
            return False
        follows_saves = self._last.key == "saves" and not self._scores
        return not (follows_saves and ("scores" in self._fields or re.match(r"\w+ [+\u2212-]", line.text)))

    def _section_begun(self, line: Line, following: Line) -> str:
        """Return the key of the section that a line heads, or nothing. An unknown heading gives `other`."""
        text = line.text
        if section := section_called(text):
            # A line may wrap to one word, such as the `attacks` of `from nonmagical attacks`.
            is_running_on = text.endswith(".") or text[0].islower() or following.text[:1].islower()
            is_in_small_letters = self._last.title.islower() and not text.endswith(".")
            is_wrapped = self._is_mid_sentence(line) and is_running_on and not is_in_small_letters
            return "" if is_wrapped else section
        if self._is_one_entry or not self._fields or not may_be_a_heading(text) or field_in(text):
            return ""
        has_ended = self._last.body.endswith((".", "!") if self._has_entries else ")")
        if not (has_ended or self._after_gap) or not self._last.body or line.is_listed:
            return ""
        if entry_in(following, "-", ""):
            return "other"
        is_a_title = line.starts_bold or line.level or begins_with_a_roll(following.text)
        return "other" if text.isupper() and following.text and not is_a_title else ""

    def _fields_on(self, line: Line) -> list[BlockPart]:
        """Return the fields on a line, after any prose that leads in to them, or none if it has none."""
        first = field_in(line.text)
        if first is None:
            if self._has_entries or not (" · " in line.text or self._last.kind == "field"):
                return []
        elif not self._may_begin_field(first, line):
            return []
        lead, *others = split_at_labels(line.text)
        if first is None and (not others or entry_in(line, "", "") or _SENTENCE_END.search(lead)):
            return []
        fields = [field for field in map(field_in, [lead, *others]) if field]
        if first is None:
            self._continue_part(replace(line, text=lead))
        return fields

    def _may_begin_field(self, field: BlockPart, line: Line) -> bool:
        """Return whether a line that starts with a field's label is that field, and not some other text."""
        is_new = field.key not in self._fields
        entry = entry_in(line, "", self._section)
        if not self._has_entries:
            is_an_entry = entry and len(entry.body.split()) > 2 and not field_called(entry.title)
            return not is_an_entry and (is_new or not (field.title.islower() and self._is_mid_sentence(line)))
        if self._is_one_entry or not is_new or not field.title[0].isupper():
            return False
        if self._last.kind == "entry" and self._is_mid_sentence(line) and not self._is_in_a_list():
            return False
        if field.key in NUMERIC_FIELDS:
            return has_its_number(field)
        return not (entry and not field_called(entry.title)) and "." not in line.text

    def _entry_begun(self, line: Line, following: Line) -> BlockPart | None:
        """Return the entry that a line begins, or None. Some take their title from the heading above."""
        last = self._last
        entry = entry_in(line, following.text, self._section)
        is_wrapped = last.kind == "entry" and self._is_mid_sentence(line) and not self._is_in_a_list()
        if not self._fields and not self._has_entries and KIND_OF_CREATURE.match(line.text):
            return None
        if entry and (not is_wrapped or is_surely_an_action(entry)):
            return entry
        if last.kind == "heading" and last.key == "other" and not section_called(last.title):
            return BlockPart("entry", "other", last.title.title(), line.text)
        if self._section == "lair" and line.is_listed:
            if short := _SHORT_SENTENCE.fullmatch(line.text):
                return BlockPart("entry", "lair", short[1], short[2])
            heading, *others = (part for part in self.parts if part.key == "lair" and part.kind != "prose")
            return BlockPart("entry", "lair", f"{heading.title} {len(others) + 1}", line.text)
        return None

    def _is_in_a_list(self) -> bool:
        """Return whether the last line read was a list of spells, which ends with no full stop."""
        return begins_a_list(self._last.body.rpartition("\n")[2])

    def _add(self, line: Line, *parts: BlockPart) -> None:
        """Add the parts that a line begins, and count that line as surely of the block."""
        self.parts += parts
        self.ends_at = line.number

    def _continue_part(self, line: Line) -> None:
        """Add a line that begins nothing to the part before it, or as prose if that part cannot go on."""
        last = self._last
        is_apart = self._after_gap or line.is_listed or begins_a_list(line.text)
        if (
            last.kind == "heading"
            or last.key == "scores"
            or (last.kind != "entry" and last.body and is_apart)
        ):
            self.parts.append(BlockPart("prose", self._section, "", line.text))
            return
        is_unfinished = not last.body.endswith((".", ")", "!"))
        runs_on = (
            is_unfinished and line.text[0].islower() and not (line.is_listed or begins_a_list(line.text))
        )
        body = (
            f"{last.body}\n{line.text}"
            if last.body and is_apart and not runs_on
            else joined(last.body, line.text)
        )
        self.parts[-1] = replace(last, body=body)
        if not self._after_gap or not last.body or begins_a_list(line.text):
            self.ends_at = line.number

    def _close_scores(self) -> None:
        """Add the lines of scores gathered so far as one field, or as prose if they cannot be read."""
        if text := " ".join(self._scores):
            label, value = scores.as_field(text)
            if field_called(label) == "scores":
                self.parts.append(BlockPart("field", "scores", label, value))
                self._fields.add("scores")
            else:
                self.parts.append(BlockPart("prose", self._section, "", text))
        self._scores = []
