"""The themes. Each leaves the terminal its own background and text colour."""

from dataclasses import replace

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
