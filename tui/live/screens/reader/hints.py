"""The keys that the reader's last row suggests, the most useful just now first."""

from rules.model.messages import N_
from tui import keys
from tui.live.screens.reader.open_section import OpenSection
from tui.settings import Settings
from tui.words.catalogue import _

Hints = list[tuple[str, str]]

_ENTER_DOES = {
    "monsters": N_("add them"),
    "character": N_("add or update"),
    "check": N_("roll"),
    "rule": N_("start it"),
    "table": N_("roll on it"),
    "loot": N_("give it"),
    "dice": N_("roll"),
    "passage": N_("read aloud"),
}


def outline_hints(settings: Settings, *, has_a_section: bool) -> Hints:
    """Return the hints for the outline."""
    prepare = [("p", _("prepare"))] if has_a_section else []
    help, back = (settings.label(keys.HELP), _("help")), ("Esc", _("back"))
    return [
        ("↑↓", _("move")),
        (_("Enter"), _("read")),
        *prepare,
        ("/", _("search")),
        help,
        ("←→", _("file")),
        back,
    ]


def section_hints(opened: OpenSection, settings: Settings, *, can_go_back: bool) -> Hints:
    """Return the hints for a section, by what is picked and what is in sight."""
    hints: Hints = []
    if stop := opened.stop:
        hints.append((_("Enter"), _(_ENTER_DOES[stop.offer.kind]) if stop.offer else _("follow the link")))
    picking = [("Tab 1-9" if opened.numbered() else "Tab", _("pick"))] if opened.layout.stops else []
    outline = [("o", _("outline"))]
    hints += outline + picking if stop else picking + outline
    if can_go_back:
        hints.append((_("Backspace"), _("return")))
    help, back = (settings.label(keys.HELP), _("help")), ("Esc", _("back"))
    hints += [("p", _("prepare")), help, ("/", _("search")), ("←→", _("section"))]
    if any(not table.is_lit for table in opened.tables_in_sight()):
        hints.append(("r", _("roll on the list")))
    return [*hints, (_("Space"), _("page")), ("e", _("edit")), (settings.label(keys.UNDO), _("undo")), back]
