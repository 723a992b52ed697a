"""The themes. Each leaves the terminal its own background and text colour."""

from dataclasses import replace

from rich.style import Style
from textual.color import Color
from textual.theme import BUILTIN_THEMES, Theme

_COLOURS = {
    "terminal": ("ansi_cyan", "ansi_green", "ansi_yellow", "ansi_red"),
    "dark": ("#5fd7ff", "#87d787", "#ffd75f", "#ff5f5f"),
    "light": ("#005faf", "#008700", "#af5f00", "#d70000"),
    "mono": ("ansi_default",) * 4,
}


def theme(name: str) -> Theme:
    """Return the Textual theme for a name in the settings."""
    accent, success, warning, error = _COLOURS[name]
    base = BUILTIN_THEMES["ansi-light" if name == "light" else "ansi-dark"]
    return replace(base, name=name, accent=accent, success=success, warning=warning, error=error)


def line_styles(name: str) -> dict[str, Style]:
    """Return a theme's Rich style for each name that a line's spans may give."""
    accent, good, warn, bad = (Style(color=Color.parse(colour).rich_color) for colour in _COLOURS[name])
    bold = Style(bold=True)
    return {
        "": Style.null(),
        "dim": Style(dim=True),
        "bold": bold,
        "italic": Style(italic=True),
        "bold-italic": Style(bold=True, italic=True),
        "struck": Style(strike=True, dim=True),
        "link": Style(underline=True),
        "cursor": Style(reverse=True),
        "paper": Style(color="#000000", bgcolor="#ffffff"),
        "accent": accent,
        "title": accent + bold,
        "key": accent + bold,
        "offer": accent + Style(underline=True),
        "good": good,
        "warn": warn,
        "callout": warn + bold,
        "bad": bad,
        "alarm": bad + bold,
    }
