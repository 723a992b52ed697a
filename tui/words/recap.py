"""A brief recap's headings and paragraphs, for printing or for the screen."""

from collections.abc import Iterator
from contextvars import copy_context

from campaigns.recap import Recap
from tui.words.catalogue import _
from tui.words.phrases import say, translate_words_of


def heading_of(recap: Recap) -> str:
    return " · ".join(filter(None, (recap.title, say(recap.session or "")))) or _("Recap")


def brief_sections(recap: Recap) -> list[tuple[str, list[str]]]:
    """The game's own words are given whole and in the reader's language, however the GM typed them."""
    context = copy_context()
    context.run(translate_words_of, recap.pack)
    return context.run(list, _sections(recap))


def _sections(recap: Recap) -> Iterator[tuple[str, list[str]]]:
    """A scene in which nothing of note happened is left out."""
    for stretch in recap.stretches:
        yield stretch.title or _("What happened"), [" ".join(map(say, each)) for each in stretch.paragraphs]
    party = " ".join(f"{each.name}: {', '.join(map(say, each.facts))}." for each in recap.party)
    if left := [*map(say, recap.still_open), *filter(None, [party])]:
        yield _("Still open"), left
    elif not recap.stretches:
        yield _("What happened"), [_("Nothing of note has happened yet.")]
