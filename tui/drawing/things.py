"""The lines of the page that lists who carries what."""

from collections.abc import Iterator

from rules.language.goods import EVERYTHING, FROM
from rules.language.words import quote
from rules.views.things import Load, loads
from tui.drawing.lines import paragraph
from tui.drawing.sheet import SheetLine
from tui.drawing.view import View
from tui.words.catalogue import _, language
from tui.words.commands import words
from tui.words.phrases import tr


def things_page(view: View, width: int) -> Iterator[SheetLine]:
    """Yield each holder, on whom Enter gives something, and then their things, one to a line."""
    every = list(loads(view.campaign, language()))
    stash = every[0].name
    for load in every:
        heading = _("The stash") if load.is_the_stash else load.name
        if not load.is_here:
            heading = tr("{who} (elsewhere)", who=heading)
        yield SheetLine([(heading, "title")], f"{words('give')} {quote(load.name)} " if load.is_here else "")
        for name, text in load.things.items():
            command = _command_for(load, name, stash)
            yield from (SheetLine(line, command) for line in paragraph(text, "", width, ("  ", "")))
        if not load.things:
            yield SheetLine([(f"  {_('nothing')}", "dim")])


def _command_for(load: Load, thing: str, stash: str) -> str:
    """Return the start of what Enter does with a thing: the party spends it, or takes it from an NPC."""
    if not load.is_here:
        return ""
    if load.is_a_player or load.is_the_stash:
        return f"{words('spend')} {quote(load.name)} {quote(thing)} "
    everything, giver = EVERYTHING.spoken(language()), FROM.spoken(language())
    return f"{words('give')} {stash} {everything} {quote(thing)} {giver}={quote(load.name)}"
