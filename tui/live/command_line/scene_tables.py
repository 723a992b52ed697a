"""A line that asks for a roll on a table in the notes, such as `tirar encuentro`."""

import re
from typing import TYPE_CHECKING

from campaigns.game import Game
from rules.language.things import same_thing
from rules.model.terms import SMALL_WORDS, Term
from rules.model.text import fold
from tui.drawing.view import View

if TYPE_CHECKING:
    from campaigns.notebook.text import Section

_ROLL = Term("roll", "tirar", "tira", "tirada")
_TABLE = Term("table", "tabla")
_MOST_SECTIONS = 5


def tables_asked_for(game: Game, view: View, line: str) -> list[str]:
    """Return the command of each table whose title has all the words after `roll`.

    If the scene's notes have none, it looks under each heading of the notes that has those words.
    """
    campaign = view.campaign
    verb, *words = line.split() or [""]
    if not (words and _ROLL.matches(verb) and (campaign.encounter.section or campaign.notebooks)):
        return []
    # The reader of notes is slow to import, and few lines need it.
    from campaigns.notebook.copies import as_section
    from campaigns.notebook.shelf import shelf_of

    wanted = [word for word in words if not (SMALL_WORDS.matches(word) or _TABLE.matches(word))]
    copy = campaign.encounter.section
    commands = _tables_titled(as_section(copy), wanted) if copy else []
    if wanted and not commands:
        folded, sections = list(map(fold, wanted)), shelf_of(game).sections
        headed = [section for section in sections if all(word in fold(section.title) for word in folded)]
        for section in headed[:_MOST_SECTIONS]:
            commands += _tables_titled(section, wanted)
    return [view.context().line("table", command.partition(" ")[2]) for command in commands]


def _tables_titled(section: "Section", wanted: list[str]) -> list[str]:
    """Return the command of each of a section's tables whose title has all these words."""
    from campaigns.notebook.blocks import blocks_of
    from campaigns.notebook.offers.prose import Prose
    from campaigns.notebook.offers.tables import tables_in

    blocks = blocks_of(section)
    named, bare = tables_in([Prose(index, block) for index, block in enumerate(blocks)])
    commands = []
    for table in (*(found.offer for found in named), *(offer for offer in bare if offer.is_lit)):
        above = blocks[: table.rows[0].block]
        heading = next((block.text for block in reversed(above) if block.kind == "heading"), "")
        title = re.findall(r"\w+", " ".join([heading, *(block.text for block in above[-1:])]))
        if table.command and all(same_thing(word, title) for word in wanted):
            commands.append(table.command)
    return commands
