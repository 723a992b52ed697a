"""Those who are not in this scene, each with where they were last seen."""

from collections.abc import Sequence

from rules.model.state import Character
from rules.views.people import Sighting
from tui.drawing.lines import Frame, cells, pad, pointer
from tui.words.catalogue import _
from tui.words.phrases import day, status, tr

_LONGEST_NAME = 30


def whereabouts(sheet: Character, seen: Sighting | None) -> str:
    """Return the words for whether someone is dead, and where and when they were last seen."""
    if not seen:
        place = _("in no scene")
    elif seen.is_to_come:
        place = tr("prepared in {encounter:title}", encounter=seen.scene)
    elif seen.has_ended:
        place = tr("last seen in {encounter:title} (ended)", encounter=seen.scene)
    else:
        place = tr("last seen in {encounter:title}", encounter=seen.scene)
    return " · ".join(
        filter(None, (status("dead") if sheet.dead else "", place, day(seen.day) if seen else ""))
    )


def people_lines(found: Sequence[tuple[Character, Sighting | None]], chosen: int) -> Frame:
    """Draw a row for each person, with a pointer on the chosen one."""
    widest = min(_LONGEST_NAME, max((cells(sheet.name) for sheet, _seen in found), default=0))
    return [
        [
            pointer(row == chosen),
            (pad(sheet.name, widest), "cursor" if row == chosen else "accent"),
            (f"  {whereabouts(sheet, seen)}", "dim"),
        ]
        for row, (sheet, seen) in enumerate(found)
    ]
