"""What an import tells the GM about their notes."""

from collections.abc import Iterable, Iterator

from campaigns.importing.into_campaign import as_read
from campaigns.importing.notes.bare_lines import item_of
from campaigns.importing.notes.sections import Notes
from rules.model.messages import N_, Message
from rules.model.state import Campaign, Encounter


def scene_as_made(
    campaign: Campaign, made: Encounter, heading: str, not_repeated: list[str], *, is_afresh: bool
) -> Iterator[Message]:
    """Yield the lines that tell what is in a scene that has just been made."""
    yield Message(
        N_("{name} is prepared afresh.") if is_afresh else N_("{name} is prepared."), name=made.name
    )
    if made.name != heading and not is_afresh:
        yield Message("- It has a number, since there is another scene called {name}.", name=heading)
    yield from as_read(campaign, [character for character in made.characters.values() if not character.party])
    if named := (*made.places.values(), *made.clocks.values(), *made.actions.values()):
        yield Message("- Also here: {who:names}.", who=[thing.name for thing in named])
    if made.timers:
        yield Message("- Timers and consequences: {count}.", count=len(made.timers))
    for line in not_repeated:
        yield Message("- Done at an earlier reading, and not again: `{line}`.", line=line)
    for item in filter(None, map(item_of, made.notes)):
        yield Message("- Only a note: {text}", text=item)
    yield from passages(made.aloud)


def passages(texts: Iterable[str]) -> list[Message]:
    """Return a line of the report for each passage to read aloud."""
    return [Message("- To read aloud: {text}", text=text) for text in texts]


def remarks_on(notes: Notes) -> Iterator[Message]:
    """Yield what may not have been read as the GM meant it."""
    if notes.scenes and notes.no_scenes:
        yield Message(
            "Only notes, as a scene needs a character, a command or a quotation: {who:names}.",
            who=notes.no_scenes,
        )
    for line in notes.unread_fences:
        yield Message("Line {line}: a `statblock` is YAML, so it is only a note.", line=line)
    if lines := sorted(set(notes.asides)):
        yield Message(
            "Kept as your notes, and not to be read aloud: some or all of the quotation at line {lines:all}.",
            lines=lines,
        )
    for comment in notes.odd_comments:
        if comment.is_closed:
            yield Message(
                "Line {line}: a comment hides a heading, so that is only a note.", line=comment.line
            )
        else:
            yield Message(
                "Line {line}: a comment is never closed, so all up to the next heading is only a note.",
                line=comment.line,
            )
