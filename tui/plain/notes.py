"""`turnkeeper notes`: prints the sections of some notes and what they offer, and changes nothing."""

import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from campaigns.files import load
from campaigns.notebook.blocks import blocks_of
from campaigns.notebook.offers.finding import offers_in
from campaigns.notebook.offers.offer import NotesOffer
from campaigns.notebook.offers.surroundings import Surroundings
from campaigns.notebook.shelf import Shelf
from campaigns.notebook.text import Section
from campaigns.notes_files import as_remembered
from rules.model.messages import Refusal
from rules.packs.shelf import pack_of
from tui.plain.run import print_json
from tui.words.phrases import say, tr
from tui.words.rounds import use_rounds_of


def print_notes(file: Path, path: Path | None, *, as_json: bool) -> None:
    """Print the notes that a campaign remembers, or those at a path. Refuses a path that gives none."""
    campaign = load(file)
    use_rounds_of(pack_of(campaign))
    shelf = Shelf(file, [as_remembered(file, path)] if path else campaign.notebooks)
    if path and shelf.problems and not shelf.sections:
        raise Refusal(shelf.problems[0].template, **shelf.problems[0].values)
    surroundings = Surroundings(campaign, shelf)
    offered = ((section, offers_in(section, blocks_of(section), surroundings)) for section in shelf.sections)
    if as_json:
        print_json({"sections": [_as_json(section, offers) for section, offers in offered]})
    elif shelf.sections:
        for section, offers in offered:
            print(*_as_lines(section, offers), sep="\n")
    elif not shelf.problems:
        print(tr("There are no notes. `turnkeeper import` takes .md and .txt files, or a folder of them."))
    for problem in shelf.problems:
        print(say(problem), file=sys.stderr)


def _as_json(section: Section, offers: list[NotesOffer]) -> dict[str, Any]:
    """Return a section and its offers as scripts get them."""
    listed = [
        {
            "kind": offer.kind,
            "line": offer.line,
            "text": offer.text,
            "command": offer.command,
            **offer.details,
        }
        for offer in offers
    ]
    return {"file": section.file, "line": section.line, "title": section.title, "offers": listed}


def _as_lines(section: Section, offers: list[NotesOffer]) -> Iterator[str]:
    """Yield a line for a section, and one for each offer that is lit, with its commands under it."""
    yield f"{section.file}:{section.line}: {section.title}"
    for offer in offers:
        if offer.is_lit:
            yield f"  {offer.line}: {' '.join(offer.text.split())}"
            yield from (f"      {line}" for line in (offer.command or "").splitlines())
