"""Finding a template, or someone who is elsewhere, for `add` by a few letters of any of its words."""

from collections.abc import Iterable

from rules.language.absentees import absentees, those_meant
from rules.language.directory import crowd_called, singulars
from rules.language.references import called
from rules.model.ended import EndedScenes
from rules.model.state import Campaign, Character
from rules.model.text import SHORTEST_START, fold
from rules.views.commands import ADD


def templates_meant(
    campaign: Campaign, typed: str, ended: EndedScenes | None = None
) -> tuple[int, list[Character]]:
    """Return where the name begins in an `add` line, and the sheets that it may be, likeliest first.

    People come before templates. There are none if `add` already takes the name for someone in particular.
    """
    verb, _space, name = typed.lstrip().partition(" ")
    if not (name.strip(' "') and ADD.term.matches(verb)) or name.count('"') > 1:
        return 0, []
    bare = name.replace('"', "")
    parts, whole = [fold(word) for word in bare.split()], fold(bare)
    ended = ended if len(whole) >= SHORTEST_START else None  # or a long campaign would list hundreds
    away, templates = list(absentees(campaign, ended, parts[0])), campaign.templates.values()

    def fitting(sheets: Iterable[Character]) -> list[Character]:
        """Return the sheets whose names fit, those that begin so and the shortest first."""
        found = [
            sheet
            for sheet in sheets
            if parts[0] in fold(sheet.name)
            and _has_words(sheet.name, parts, is_last_whole=name.endswith(" "))
        ]
        return sorted(found, key=lambda sheet: (not fold(sheet.name).startswith(whole), len(sheet.name)))

    found = [*fitting(person.sheet for person in away), *fitting(templates)]
    if exact := called(bare, templates):
        is_settled = name.endswith(" ")
        found.sort(key=lambda sheet: sheet is not exact)
    else:
        is_a_plural = not singulars(bare).isdisjoint(fold(template.name) for template in templates)
        is_settled = bool(is_a_plural or crowd_called(bare) or those_meant(bare, away))
    return len(typed) - len(name), [] if is_settled else found


def _has_words(name: str, parts: list[str], *, is_last_whole: bool) -> bool:
    """Return whether each typed part begins a word of a name, or they all run together begin the name.

    With `is_last_whole`, the last part must be a whole word of it.
    """
    words = [fold(word) for word in name.replace("-", " ").replace("(", " ").split()]
    has_all = all(any(word.startswith(part) for word in words) for part in parts)
    return (has_all or fold(name).startswith("".join(parts))) and (not is_last_whole or parts[-1] in words)
