"""What happened, as Markdown, by encounter and turn."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby

from campaigns.recap import Recap
from rules.model.events import Tone
from rules.views.log import LogLine
from tui.words.catalogue import _
from tui.words.phrases import say, title, tr
from tui.words.recap import brief_sections, heading_of, how_they_stand
from tui.words.rounds import round_number, use_rounds_of

_MARKUP = re.compile(r"[\\`*_\[\]<>|#~&$]|^[-+=]|(?<=:)/|(?<=www)\.")
_LIST_NUMBER = re.compile(r"^([0-9]+)([.)])")


def _escaped(text: str) -> str:
    """Return text with a backslash before anything that Markdown would take for markup."""
    return _LIST_NUMBER.sub(r"\1\\\2", _MARKUP.sub(r"\\\g<0>", text))


def _head(recap: Recap) -> Iterator[str]:
    """Yield a recap's heading, and under the GM's a warning that it is not to be handed out."""
    yield f"# {_escaped(heading_of(recap))}"
    if not recap.for_players:
        warning = _(
            "This is the GM's recap, with the secrets. `turnkeeper recap --players` gives the players'."
        )
        yield f"\n*{_escaped(warning)}*"


def markdown(recap: Recap) -> Iterator[str]:
    """Yield the whole recap as Markdown: each scene's notes, its turns, and how everyone stands."""
    use_rounds_of(recap.pack)
    yield from _head(recap)
    yield from _quoted_notes(recap.notes)
    column = _("Health") if recap.pack and recap.pack.health else _("State")
    for chapter in recap.chapters:
        # The players are not told an unnamed scene's number, and any other would not be the GM's.
        yield f"\n## {_escaped(title(chapter.title) or _('Scene with no name'))}"
        yield from _quoted_notes(chapter.notes)
        yield from _log_by_turn(chapter.lines)
        if chapter.standing:
            yield f"\n### {_('How they stand')}\n\n| {_('Name')} | {column} |\n|---|---|"
        for person in chapter.standing:
            yield f"| {_escaped(person.name)} | {_escaped('; '.join(map(say, person.facts)))} |"
    if recap.still_open:
        yield from _bullet_list(_("Still open"), map(say, recap.still_open))
    if recap.went_back and (states := how_they_stand(recap)):
        yield from _bullet_list(_("How they stand"), states)


def brief_markdown(recap: Recap) -> Iterator[str]:
    """Yield the brief recap as Markdown: a list under each heading."""
    use_rounds_of(recap.pack)
    yield from _head(recap)
    for heading, paragraphs in brief_sections(recap):
        yield from _bullet_list(heading, paragraphs)


def _bullet_list(heading: str, items: Iterable[str]) -> Iterator[str]:
    """Yield a Markdown heading, and a bullet for each item."""
    yield f"\n## {_escaped(heading)}\n"
    yield from (f"- {_escaped(item)}" for item in items)


def _quoted_notes(notes: Iterable[str]) -> Iterator[str]:
    """Yield each note as a Markdown quotation."""
    return (f"\n> {_escaped(note)}" for note in notes)


def _log_by_turn(lines: list[LogLine]) -> Iterator[str]:
    """Yield the log's lines as Markdown bullets under a heading for each turn, the weighty ones in bold."""
    for turn, group in groupby(lines, lambda line: line.turn):
        # What comes before the first turn is play as much as preparation, so it has no heading.
        yield f"\n### {tr('Turn {turn}', turn=turn)}\n" if round_number(turn) else ""
        for line in group:
            text = _escaped(say(line.message))
            yield f"- **{text}**" if line.tone >= Tone.GOOD else f"- {text}"
