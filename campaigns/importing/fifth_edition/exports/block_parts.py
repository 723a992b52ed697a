"""Puts an export's fields and texts into a block, as they would be printed."""

from campaigns.fifth_edition_text import FIELD_LABELS, BlockPart
from campaigns.importing.fifth_edition.block import SCORES, StatBlock
from campaigns.importing.fifth_edition.layout import Layout
from campaigns.importing.markup import plain, read_line
from rules.model import limits
from rules.model.records import replace

_HEADINGS = {
    "traits": "Traits",
    "actions": "Actions",
    "bonus": "Bonus Actions",
    "reactions": "Reactions",
    "legendary": "Legendary Actions",
}


def signed(number: str) -> str:
    """Return a number with a plus before it, unless it has a sign or is no number."""
    return f"+{number}" if number[:1].isdecimal() else number


def add_prose(block: StatBlock, text: str, section: str = "traits") -> None:
    """Add each line of a text to a block as prose."""
    block.parts += [BlockPart("prose", section, "", line) for line in map(plain, text.splitlines()) if line]


def add_fields(block: StatBlock, **fields: str) -> None:
    """Add to a block each field that is not empty, by its key, under its usual label."""
    for key, value in fields.items():
        if value := plain(value[: limits.BLOCK_LETTERS + 1]):
            block.parts.append(BlockPart("field", key, FIELD_LABELS[key].partition(",")[0].title(), value))


def add_scores(block: StatBlock, scores: list[str]) -> None:
    """Add the six scores to a block as one field. One that is missing or odd is left out, and so reported."""
    given = zip(SCORES.values(), scores, strict=True)
    if listed := ", ".join(f"{short.upper()} {score}" for short, score in given if score.isdecimal()):
        first_label, _, rest = listed.partition(" ")
        block.parts.append(BlockPart("field", "scores", first_label, rest))


def add_entries(block: StatBlock, section: str, entries: list[tuple[str, str]], about: str = "") -> None:
    """Add a section to a block: its heading, the prose `about` it, and each entry's title and text.

    A text may hold further entries, as a choice of breaths does.
    """
    if entries:
        block.parts.append(BlockPart("heading", section, _HEADINGS[section]))
        add_prose(block, about, section)
    for title, text in entries[: limits.BLOCK_LETTERS]:
        first, *rest = text[: limits.BLOCK_LETTERS + 1].strip().splitlines() or [""]
        name, bracket, tags = plain(title).rstrip(".:").partition("(")
        title = (name.replace(".", "") or "? ") + bracket + tags.replace(") (", ", ")
        entry = BlockPart("entry", section, title.strip(), plain(first))
        lines = [replace(read_line(0, line), is_listed=True) for line in rest]
        block.parts += Layout(section, entry).read(lines).parts
