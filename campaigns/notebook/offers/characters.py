"""Offers for someone's numbers: to add them, or to bring their sheet up to date."""

from collections.abc import Iterable, Iterator, Sequence

from msgspec import Struct

from campaigns.notebook.offers.head_counts import are_hidden, clause_around, turn_of_arrival
from campaigns.notebook.offers.known_names import SheetInNotes
from campaigns.notebook.offers.newcomers import Models, Newcomer, ended_scenes, lines_to_add
from campaigns.notebook.offers.offer import NotesOffer, OfferKind
from campaigns.notebook.offers.portraits import person_of
from campaigns.notebook.offers.surroundings import Surroundings
from campaigns.notebook.offers.written_sheets import on_a_line, sheets_at
from campaigns.notebook.text import Block, Section

_COMMANDS = "turnkeeper"  # the word after a fence whose lines are commands


class Mention(Struct, frozen=True, kw_only=True):
    """Some words of a block, from `start` to `end`, and whom they give."""

    newcomer: Newcomer
    block: int
    start: int
    end: int
    is_sure: bool = True
    is_a_range: bool = False  # its count is one such as `2-3`
    is_in_a_sheet: bool = False  # it is a name among someone's numbers, which have an offer of their own

    def offer(
        self,
        kind: OfferKind,
        blocks: Sequence[Block],
        commands: Iterable[str],
        *,
        is_lit: bool = True,
        **details: int | str | None,
    ) -> NotesOffer:
        """Return an offer that covers these words, in the section that has these blocks."""
        block = blocks[self.block]
        return NotesOffer(
            kind=kind,
            block=self.block,
            start=self.start,
            end=self.end,
            line=block.line_at(self.start),
            text=block.text[self.start : self.end],
            command="\n".join(commands) or None,
            is_lit=is_lit,
            details={"name": self.newcomer.model.name, **details},
        )


def searched_text(block: Block) -> str:
    """Return a block's text as names are looked for in it: with spaces for no-break spaces and comments."""
    spans = (" " * len(span.text) if "comment" in span.styles else span.text for span in block.spans)
    return "".join(spans).replace("\u00a0", " ").replace("\u202f", " ")


def sheets_in(section: Section, blocks: Sequence[Block], surroundings: Surroundings) -> Iterator[Mention]:
    """Yield everyone whose numbers are written in a section."""
    models = surroundings.cached(Models)
    person = person_of(section)
    lines: list[str] = []
    places: list[tuple[int, int, int]] = []  # each line's block, its start there, and its line in the file
    for index, block in enumerate(blocks):
        if block.kind == "code" and block.marker.lower() == _COMMANDS:
            continue
        start = 0
        for number, line in enumerate(searched_text(block).split("\n"), block.line):
            lines.append(line)
            places.append((index, start, number))
            start += len(line) + 1
    for row, (line, (index, start, number)) in enumerate(zip(lines, places, strict=True)):
        has_health = surroundings.pack.health
        for written in (
            sheets_at(lines, row, person) if has_health else filter(None, [on_a_line(line, 0, len(line))])
        ):
            entry = models.entry_for(written, number, section.file)
            entry = entry or SheetInNotes(written, section, None, number)
            if not (model := models.written_as(written, entry)):
                continue
            clause = clause_around(line, written.start, written.end)
            newcomer = Newcomer(
                model=model,
                count=written.count,
                is_hidden=bool(model.args.get("hidden")) or (not model.block and are_hidden(clause)),
                turn=0 if model.is_a_player else turn_of_arrival(clause, surroundings.pack.rounds.first),
            )
            yield Mention(
                newcomer=newcomer, block=index, start=start + written.start, end=start + written.end
            )


def characters_in(
    section: Section, blocks: Sequence[Block], surroundings: Surroundings
) -> Iterator[NotesOffer]:
    """Yield an offer for everyone whose numbers are written in a section."""
    for mention in sheets_in(section, blocks, surroundings):
        lines = lines_to_add(
            mention.newcomer, surroundings.campaign, ended_scenes(surroundings), updates=True
        )
        yield mention.offer("character", blocks, lines, hp=mention.newcomer.model.hit_points)
