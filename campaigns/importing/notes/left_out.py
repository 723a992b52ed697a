"""Finds the lines of a section that may have been meant as characters and gave none, for the report."""

import re
from collections.abc import Callable
from itertools import groupby
from textwrap import shorten

from campaigns.importing.markup import read_line
from campaigns.importing.notes import headings
from campaigns.importing.notes.bare_lines import item_of, name_in_item
from campaigns.importing.notes.cast_lines import cast_text
from campaigns.importing.notes.foe_lists import monsters_named
from campaigns.importing.notes.items import Item, Notes, NotesSection
from rules.model.messages import Message
from rules.model.text import fold

_LISTED = re.compile(r"(\s*)(?:[-*+•]|[0-9]+[.)]) ")
_FIRST_WORDS = 40  # letters


def lines_listed_under(section: NotesSection, is_the_label: Callable[[str], bool]) -> set[int]:
    """Return the lines of the items that are listed under a heading or a label of some kind."""
    lines: set[int] = set()
    is_under_it = False
    for item in section.items:
        if not item_of(item.text):
            is_under_it = is_the_label(item.text)
        elif is_under_it:
            lines.add(item.line)
    return lines


def is_a_scenes_note(item: Item) -> bool:
    """Return whether an item is a note, and neither the party's nor a row of a table."""
    return item.kind == "note" and not (item.is_unplayed or item.is_of_the_party or item.text.startswith("|"))


def report_monsters_left_out(section: NotesSection, sheets: dict[str, str], notes: Notes) -> None:
    """Report each note that counts monsters, or gives one in brackets, which its section does not add."""
    added = " ".join(
        fold(item.sheet or item.text) for item in section.items if item.kind in ("cast", "command")
    )
    for item in section.items:
        if item.own_name:
            notes.nearly.pop(item.line, None)
        elif is_a_scenes_note(item) and any(
            fold(name) not in added for name in monsters_named(item.text, sheets)
        ):
            reason = Message(
                "Monsters in a sentence are not added. `N` and then `p` lets you choose who is there."
            )
            notes.nearly.setdefault(item.line, reason)


def report_people_left_out(scene: NotesSection, notes: Notes) -> None:
    """Report each name that starts an item of a scene's list, if nothing else tells of its line."""
    told_of = lines_listed_under(scene, headings.is_of_loot)
    added = " ".join(
        fold(f"{item.own_name} {item.text}") for item in scene.items if item.kind in ("cast", "command")
    )
    for item in filter(is_a_scenes_note, scene.items):
        name = "" if item.line in told_of or item.line in notes.nearly else name_in_item(item.text)
        if name and fold(name) not in added:
            notes.without_numbers.append(name)
            notes.passed_over.pop(item.line, None)


def report_items_passed_over(items: list[Item], title: str, raw: list[str], notes: Notes) -> None:
    """Report each item that gave nothing, in a list that gave characters or is under a label of foes.

    One that is indented under a character is about them.
    """
    label = title
    indents = {item.line: len(found[1]) for item in items if (found := _LISTED.match(raw[item.line - 1]))}
    for is_a_list, group in groupby(items, lambda item: item.line in indents):
        run = list(group)
        if not is_a_list:
            label = run[-1].text
            continue
        depths = [indents[item.line] for item in run if item.kind == "cast"]
        if not (depths or headings.is_of_foes(label)):
            continue
        deepest = max(depths, default=indents[run[0].line])
        made = {item.line for item in run if item.kind == "cast"}
        for item in filter(is_a_scenes_note, run):
            if indents[item.line] <= deepest and not (item.line in made or item.line in notes.nearly):
                words = cast_text(read_line(0, item.text)).partition(". ")[0].rstrip(".")
                notes.passed_over.setdefault(item.line, shorten(words, _FIRST_WORDS, placeholder="…"))
