"""Finding the offers in some notes, and taking them up as the reader does."""

from types import SimpleNamespace

from campaigns.notebook.blocks import blocks_of
from campaigns.notebook.offers.carrying_out import carry_out, lines_for
from campaigns.notebook.offers.finding import offers_in
from campaigns.notebook.offers.surroundings import Surroundings
from campaigns.notebook.sections import sections_in


def offers_of(game, section, sections):
    surroundings = Surroundings(game.campaign, SimpleNamespace(sections=sections))
    return offers_in(section, blocks_of(section), surroundings)


def offers_by_section(game, text):
    sections = sections_in("notes.md", text)
    return [offers_of(game, section, sections) for section in sections]


def offers(game, text, kind=None):
    every = [offer for offered in offers_by_section(game, text) for offer in offered]
    return [offer for offer in every if kind in (None, offer.kind)]


def commands(game, text, kind):
    return [offer.command for offer in offers(game, text, kind) if offer.is_lit]


def take(game, offer, *names, trait=""):
    return carry_out(game, offer, lines_for(game, offer, names, trait))
