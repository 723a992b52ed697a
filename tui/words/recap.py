"""A brief recap's headings and paragraphs, for printing or for the screen."""

from collections.abc import Iterator

from campaigns.recap import Recap
from tui.words.catalogue import _
from tui.words.phrases import say


def heading_of(recap: Recap) -> str:
    return " · ".join(filter(None, (recap.title, say(recap.session or "")))) or _("Recap")


def brief_sections(recap: Recap) -> Iterator[tuple[str, list[str]]]:
    """A scene in which nothing of note happened is left out."""
    for stretch in recap.stretches:
        yield stretch.title or _("What happened"), [" ".join(map(say, each)) for each in stretch.paragraphs]
    party = " ".join(f"{each.name}: {', '.join(map(say, each.facts))}." for each in recap.party)
    if left := [*map(say, recap.still_open), *filter(None, [party])]:
        yield _("Still open"), left
