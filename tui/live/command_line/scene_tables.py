"""A line that asks for a roll on a table in the scene's notes, such as `tirar encuentro`."""

import re

from rules.language.things import same_thing
from rules.model.terms import SMALL_WORDS, Term
from tui.drawing.view import View

_ROLL = Term("roll", "tirar", "tira", "tirada")
_TABLE = Term("table", "tabla")


def tables_asked_for(view: View, line: str) -> list[str]:
    """Return the command of each table in the scene's notes whose title has all the words after `roll`."""
    campaign = view.campaign
    verb, *words = line.split() or [""]
    if not (words and _ROLL.matches(verb) and campaign.encounter.section):
        return []
    # The reader of notes is slow to import, and few lines need it.
    from campaigns.notebook.blocks import blocks_of
    from campaigns.notebook.copies import as_section
    from campaigns.notebook.offers.prose import Prose
    from campaigns.notebook.offers.tables import tables_in

    wanted = [word for word in words if not (SMALL_WORDS.matches(word) or _TABLE.matches(word))]
    blocks = blocks_of(as_section(campaign.encounter.section))
    named, bare = tables_in([Prose(index, block) for index, block in enumerate(blocks)])
    commands = []
    for table in (*(found.offer for found in named), *(offer for offer in bare if offer.is_lit)):
        above = blocks[: table.rows[0].block]
        heading = next((block.text for block in reversed(above) if block.kind == "heading"), "")
        title = re.findall(r"\w+", " ".join([heading, *(block.text for block in above[-1:])]))
        if table.command and all(same_thing(word, title) for word in wanted):
            commands.append(view.context().line("table", table.command.partition(" ")[2]))
    return commands
