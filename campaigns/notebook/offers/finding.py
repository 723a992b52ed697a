"""All the offers of a section, from every finder."""

from collections.abc import Sequence

from campaigns.notebook.offers.offer import NotesOffer
from campaigns.notebook.offers.surroundings import Surroundings
from campaigns.notebook.offers.used import with_keys
from campaigns.notebook.text import Block, Section


def offers_in(section: Section, blocks: Sequence[Block], surroundings: Surroundings) -> list[NotesOffer]:
    """Return what can be acted on in a section, in the order of its text."""
    return with_keys([], section, surroundings)
