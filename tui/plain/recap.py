"""What happened, as Markdown, by encounter and turn."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby

from campaigns.recap import Recap
from rules.model.events import Tone
from rules.views.log import LogLine
from tui.words.catalogue import _
from tui.words.phrases import say, title, tr
from tui.words.recap import brief_sections, heading_of

_MARKUP = re.compile(r"[\\`*_\[\]<>|#~&$]|^[-+=]|(?<=:)/|(?<=www)\.")
_LIST_NUMBER = re.compile(r"^([0-9]+)([.)])")


def _escaped(text: str) -> str:
    return _LIST_NUMBER.sub(r"\1\\\2", _MARKUP.sub(r"\\\g<0>", text))


def markdown(recap: Recap) -> Iterator[str]:
    yield f"# {_escaped(heading_of(recap))}"
    yield from _notes(recap.notes)
    for number, chapter in enumerate(recap.chapters, 1):
        yield f"\n## {_escaped(title(chapter.title or str(number)))}"
        yield from _notes(chapter.notes)
        yield from _turns(chapter.lines)
        if chapter.standing:
            yield f"\n### {_('How they stand')}\n\n| {_('Name')} | {_('Health')} |\n|---|---|"
        for each in chapter.standing:
            yield f"| {_escaped(each.name)} | {_escaped('; '.join(map(say, each.facts)))} |"
    if recap.still_open:
        yield from _listed(_("Still open"), map(say, recap.still_open))


def brief_markdown(recap: Recap) -> Iterator[str]:
    yield f"# {_escaped(heading_of(recap))}"
    for heading, paragraphs in brief_sections(recap):
        yield from _listed(heading, paragraphs)


def _listed(heading: str, items: Iterable[str]) -> Iterator[str]:
    yield f"\n## {_escaped(heading)}\n"
    yield from (f"- {_escaped(each)}" for each in items)


def _notes(notes: Iterable[str]) -> Iterator[str]:
    return (f"\n> {_escaped(each)}" for each in notes)


def _turns(lines: list[LogLine]) -> Iterator[str]:
    for turn, group in groupby(lines, lambda line: line.turn):
        yield f"\n### {tr('Turn {turn}', turn=turn) if turn else _('Setting the scene')}\n"
        for line in group:
            text = _escaped(say(line.message))
            yield f"- **{text}**" if line.tone >= Tone.GOOD else f"- {text}"
