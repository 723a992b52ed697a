"""Styles by name. The background is always the terminal's own."""

_MONO = {
    "": "none",
    "dim": "dim",
    "bold": "bold",
    "title": "bold",
    "key": "bold",
    "cursor": "reverse",
    "accent": "none",
    "good": "none",
    "warn": "none",
    "bad": "none",
    "alarm": "bold",
}


def _coloured(accent: str, good: str, warn: str, bad: str) -> dict[str, str]:
    plain = {"accent": accent, "good": good, "warn": warn, "bad": bad}
    return _MONO | plain | {"title": f"bold {accent}", "key": f"bold {accent}", "alarm": f"bold {bad}"}


THEMES = {
    "terminal": _coloured("cyan", "green", "yellow", "red"),
    "dark": _coloured("color(81)", "color(114)", "color(221)", "color(203)"),
    "light": _coloured("color(25)", "color(28)", "color(130)", "color(160)"),
    "mono": _MONO,
}

# Each stands for one cell, so that the layout does not change.
ASCII = str.maketrans("■·─│▸●»•→↓↑×…▁▂▃▄▅▆▇█", "#.-|>*>*>v^x~_.-=+*%#")
