"""A brief recap's headings and paragraphs, for printing or for the screen."""

from collections.abc import Iterator
from contextvars import copy_context

from campaigns.recap import Recap
from rules.model.state import Campaign
from rules.packs.shelf import pack_of
from rules.views.brief import Paragraph
from tui.words.catalogue import _
from tui.words.phrases import say, translate_words_of


def heading_of(recap: Recap) -> str:
    """Return a recap's heading: its title and session, or else just "Recap"."""
    return " · ".join(filter(None, (recap.title, say(recap.session or "")))) or _("Recap")


def brief_sections(recap: Recap) -> list[tuple[str, list[str]]]:
    """Return each heading of a recap with its paragraphs.

    The game's own words are given whole and in the reader's language, however the GM typed them.
    """
    context = copy_context()
    context.run(translate_words_of, recap.pack)
    return context.run(list, _sections(recap))


def in_words(sentences: Paragraph, campaign: Campaign) -> list[str]:
    """Return each sentence of a paragraph in words, with the game's own in the reader's language."""
    context = copy_context()
    context.run(translate_words_of, pack_of(campaign))
    return [context.run(say, sentence) for sentence in sentences]


def how_they_stand(recap: Recap) -> list[str]:
    """Return a sentence for the party's tallies, and one for each player who is not well."""
    states = [f"{_('The stash')}: {', '.join(map(say, recap.tallies))}."] if recap.tallies else []
    return states + [f"{member.name}: {', '.join(map(say, member.facts))}." for member in recap.party]


def _sections(recap: Recap) -> Iterator[tuple[str, list[str]]]:
    """Yield a heading and paragraphs for each stretch of play, the totals, what is open, and the wounds."""
    for stretch in recap.stretches:
        yield (
            stretch.title or _("What happened"),
            [" ".join(map(say, sentences)) for sentences in stretch.paragraphs],
        )
    if recap.accounts:
        yield _("In all"), list(map(say, recap.accounts))
    if recap.still_open:
        yield _("Still open"), list(map(say, recap.still_open))
    if states := how_they_stand(recap):
        yield _("How they stand"), [" ".join(states)]
    if not (recap.stretches or recap.accounts or recap.still_open or recap.party):
        yield _("What happened"), [_("Nothing of note has happened yet.")]
