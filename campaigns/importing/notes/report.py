"""What an import tells the GM about their notes: what was made, and what nearly was."""

from collections.abc import Iterable, Iterator, Sequence
from textwrap import shorten

from campaigns.importing.into_campaign import as_read
from campaigns.importing.markup import read_line
from campaigns.importing.notes.cast_lines import name_of
from campaigns.importing.notes.items import Notes, NotesSection
from campaigns.importing.notes.subheadings import may_be_several_places
from rules.mechanics.core.cast.fields.weapon_names import is_a_weapon
from rules.model.messages import N_, Message
from rules.model.state import Campaign, Character, Encounter
from rules.packs.shelf import pack_of

_MOST_SHEETS = 20  # told in full, for one scene
_MOST_NEAR_MISSES = 5  # told with their reasons
_MOST_LINES = 30  # listed by their numbers
_PASSAGE_LETTERS, _START_LETTERS = 100, 40


def people(campaign: Campaign, sheets: list[Character]) -> list[Message]:
    """Return the lines that tell how some characters were understood. Of a crowd, the last are counted."""
    lines = list(as_read(campaign, sheets))
    if rest := lines[_MOST_SHEETS:]:
        lines[_MOST_SHEETS:] = [
            Message("- And {count} more.", count=sum(len(line.values["who"]) for line in rest))
        ]
    return [*lines, *_weapons_without_damage(campaign, sheets)]


def _weapons_without_damage(campaign: Campaign, sheets: list[Character]) -> Iterator[Message]:
    """Yield a line on the weapons that are only things, as those who carry them have none to fight with."""
    unarmed = (sheet for sheet in sheets if not sheet.weapons) if pack_of(campaign).health else ()
    carried = {name: None for sheet in unarmed for name in sheet.things if is_a_weapon(name.split()[0])}
    if carried:
        yield Message(
            "- Only carried, as no damage is given: {things:everyone}. To fight with them, write "
            "`sword 5, dagger 3 off hand` on the line, or after `set` and the name.",
            things=list(carried),
        )


def scene_as_made(
    campaign: Campaign, made: Encounter, heading: str, not_repeated: list[str], *, is_afresh: bool
) -> Iterator[Message]:
    """Yield the lines that tell what is in a scene that has just been made."""
    yield Message(
        N_("{name} is prepared afresh.") if is_afresh else N_("{name} is prepared."), name=made.name
    )
    if made.name != heading and not is_afresh:
        yield Message("- It has a number, since there is another scene called {name}.", name=heading)
    yield from people(campaign, [character for character in made.characters.values() if not character.party])
    if named := (*made.places.values(), *made.clocks.values(), *made.actions.values()):
        yield Message("- Also here: {who:names}.", who=[thing.name for thing in named])
    if made.timers:
        yield Message("- Timers and consequences: {count}.", count=len(made.timers))
    for line in not_repeated:
        yield Message("- Done at an earlier reading, and not again: `{line}`.", line=line)
    yield from passages(made.aloud)


def in_plain_view(section: NotesSection, made: Encounter) -> Iterator[Message]:
    """Yield a warning of whom the players will see at once, if a scene's notes may tell of several places."""
    seen = [
        character.name for character in made.characters.values() if not (character.party or character.hidden)
    ]
    if seen and may_be_several_places(section):
        yield Message(
            "- Its subheadings make one scene, so these are in plain view from the first roll: {who:names}. "
            "Write `hidden` on their lines, or number the subheadings to make a scene of each.",
            who=seen,
        )


def _has_only_named_sheets(scene: NotesSection) -> bool:
    """Return whether all that a scene plays is characters with names and numbers of their own."""
    return all(
        item.kind == "table"
        or (item.kind == "cast" and not (item.sheet or item.is_hidden or name_of(item.text, ())[1]))
        for item in scene.items
        if item.kind not in ("note", "block")
    )


def lack_of_players(campaign: Campaign, notes: Notes) -> Iterator[Message]:
    """Yield a warning if a campaign has no player, and a scene of its notes may have been meant as them."""
    if not any(member.player for member in campaign.party.values()) and (
        likely := next(filter(_has_only_named_sheets, notes.scenes), None)
    ):
        yield Message(
            "Nobody is a player yet. If those in {name} are the players, `undo` this, "
            "put them under the heading `## Party` and import the notes again.",
            name=likely.name,
        )


def passages(texts: Iterable[str]) -> list[Message]:
    """Return a line of the report for each passage to read aloud, with its first words."""
    return [
        Message("- To read aloud: {text}", text=shorten(text, _PASSAGE_LETTERS, placeholder="…"))
        for text in texts
    ]


def _start_of(written: str) -> str:
    """Return the first words of a line, in quotation marks."""
    text = read_line(0, written).text
    start = (
        text if len(text) <= _START_LETTERS else f"{text[:_START_LETTERS].rpartition(' ')[0].rstrip('.,;')}…"
    )
    return f'"{start.rstrip(".")}"'


def _near_misses(nearly: dict[int, Message], written: list[str]) -> Iterator[Message]:
    """Yield how some lines begin, and why they are only notes. Those with one reason are told together."""
    by_reason: list[tuple[Message, list[int]]] = []
    others: list[int] = []
    for line, reason in sorted(nearly.items()):
        if same := next((lines for told, lines in by_reason if told == reason), None):
            same.append(line)
        elif len(by_reason) < _MOST_NEAR_MISSES:
            by_reason.append((reason, [line]))
        else:
            others.append(line)
    for reason, lines in by_reason:
        starts = [_start_of(written[line - 1]) for line in lines[:_MOST_NEAR_MISSES]]
        if len(lines) == 1:
            yield Message(
                "Line {line} is only a note: {start}. {hint}", line=lines[0], start=starts[0], hint=reason
            )
        else:
            yield Message(
                "Lines {lines:all} are only notes: {starts:everyone}. {hint}",
                lines=_first(lines),
                starts=starts + ["…"] * (len(lines) > len(starts)),
                hint=reason,
            )
    if others:
        yield Message("More lines that came close: {lines:all}.", lines=_first(others))


def _first(lines: Sequence[int | str]) -> list[int | str | Message]:
    """Return the first of a long list of lines or names, and then how many more there are."""
    more = len(lines) - _MOST_LINES
    return [*lines[:_MOST_LINES], *([Message("{count} more", count=more)] if more > 0 else [])]


def remarks_on(notes: Notes) -> Iterator[Message]:
    """Yield what may not have been read as the GM meant it."""
    if notes.taken_as_the_party:
        yield Message(
            "Those under {name} were taken as the players, as the notes name no other party. "
            "If they are not, `undo` this and make their heading `## NPCs`.",
            name=notes.taken_as_the_party,
        )
    for name, parts in (*notes.rules_left.items(), *notes.unplayed.items()):
        yield Message("Only a note on {who}, and not played: {parts:everyone}.", who=name, parts=parts)
    if notes.unplayed:
        yield Message(
            "These forms are played: `features: Luck, Ki 3/short rest`, `spells: light`, `axe +5 1d8+3`, "
            "`resists fire` and `carries 2 ropes`. Add any with `set` and the name."
        )
    for name, parts in notes.uncarried.items():
        yield Message(
            "Only a note on {who}: {parts:everyone}. To keep count, write `carries {first}`.",
            who=name,
            parts=parts,
            first=parts[0],
        )
    yield from _near_misses(notes.nearly, notes.written)
    if notes.without_numbers:
        names = _first(list(dict.fromkeys(notes.without_numbers)))
        yield Message("Named with no numbers, and so not added: {who:names}.", who=names)
    if notes.passed_over:
        yield Message(
            "Listed among characters, but only a note: {items:everyone}. "
            "To add one, give it numbers, or a monster's name in brackets.",
            items=_first([words for _, words in sorted(notes.passed_over.items())]),
        )
    if notes.only_templates:
        yield Message(
            "Kept as a template and not in the scene, as only a table brings them: {who:names}.",
            who=list(dict.fromkeys(notes.only_templates)),
        )
    if notes.no_scenes:
        yield Message(
            "Only notes, as a scene needs a character, a command or a quotation: {who:names}.",
            who=notes.no_scenes,
        )
    if notes.for_reference:
        yield Message(
            "For reference, and so not a scene: {who:names}. To play one, give it another heading.",
            who=notes.for_reference,
        )
    if lines := sorted(set(notes.asides)):
        yield Message(
            "Kept as your notes, and not to be read aloud: some or all of the quotation at line {lines:all}.",
            lines=_first(lines),
        )
    for comment in notes.odd_comments[:_MOST_NEAR_MISSES]:
        if comment.is_closed:
            yield Message(
                "Line {line}: a comment hides a heading, so that is only a note.", line=comment.line
            )
        else:
            yield Message(
                "Line {line}: a comment is never closed, so all up to the next heading is only a note.",
                line=comment.line,
            )


def where_the_rest_is(file: str) -> Message:
    """Return the last line of the report on a file that the reader shows."""
    return Message("`N` shows all of {file}, and `p` there prepares any section as a scene.", file=file)
