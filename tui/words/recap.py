"""A brief recap's headings and paragraphs, for printing or for the screen."""

from collections.abc import Iterator

from campaigns.recap import Recap
from rules.views.brief import in_brief
from tui.words.catalogue import _
from tui.words.phrases import say, title


def heading_of(recap: Recap) -> str:
    return " · ".join(filter(None, (recap.title, say(recap.session or "")))) or _("Recap")


def brief_sections(recap: Recap) -> Iterator[tuple[str, list[str]]]:
    """A scene in which nothing of note happened is left out."""
    for chapter in recap.chapters:
        if paragraphs := [" ".join(map(say, each)) for each in in_brief(chapter.lines)]:
            is_named = chapter.title and not chapter.title.isdigit()
            yield title(chapter.title) if is_named else _("A scene"), paragraphs
    party = " · ".join(f"{each.name}: {', '.join(map(say, each.facts))}" for each in recap.party)
    if left := [*map(say, recap.still_open), *filter(None, [party])]:
        yield _("Still open"), left
