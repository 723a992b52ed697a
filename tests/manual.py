"""The generated parts of the manual. As a program, it writes them."""

import os
import re
import shutil
import tempfile
from html import escape
from pathlib import Path

from rich.style import Style

from campaigns import library
from rules.language.syntax import usage
from rules.mechanics import RULEBOOK
from rules.model.house_rules import HOUSE_RULES
from rules.model.state import USUAL_SYSTEM
from rules.packs.shelf import bundled
from tests.support.phones import LOOPBACK, Hosted
from tests.support.program import ROOT
from tests.support.screen import Screen, close_screens
from tui.keys import FIXED_KEYS, KEYS
from tui.live.menu import options_of
from tui.settings import Settings
from tui.words.phrases import rule_value

_CELL_WIDTH, _CELL_HEIGHT, _BACKGROUND = 9, 19, "#16181c"


def _table(headings, rows):
    lines = [headings, ["---"] * len(headings), *rows]
    return "\n".join("| " + " | ".join(cell.replace("|", "\\|") for cell in line) + " |" for line in lines)


def _menu(key):
    options = options_of(key, RULEBOOK.verbs)
    return ", ".join(f"`{each.letter}` {each.label}" for each in options) if len(options) > 1 else ""


def reference():
    keys = [[f"`{Settings().label(key)}`", key.label, _menu(key), f"`{key.id}`"] for key in KEYS]
    keys += [[f"`{key}`", meaning, "", ""] for key, meaning in FIXED_KEYS.items()]
    parts = [
        "# Keys and commands",
        "Generated for the standard rules; `?` lists the keys and commands of [another game](games.md).\n"
        "[Scripts](scripting.md#the-language) describes the language.",
        "## Keys",
        "A key acts on the marked rows, or else on the cursor's. Menu letters follow the language.",
        _table(["Key", "Does", "Menu", "Id"], keys),
    ]
    for section, verbs in RULEBOOK.sections_under(bundled(USUAL_SYSTEM)).items():
        rows = [[f"`{usage(verb, 'en')}`", verb.help, f"`{usage(verb, 'es')}`"] for verb in verbs]
        parts += [f"## {section.value}", _table(["Command", "Does", "En español"], rows)]
    rules = [
        [
            f"`{each.term.en}`",
            rule_value(each.default),
            "printed" if each.printed else "assumed",
            each.meaning,
            f"`{each.term.es}`",
        ]
        for each in HOUSE_RULES
    ]
    parts += ["## House rules", _table(["Key", "Default", "Standing", "Meaning", "En español"], rules)]
    return "\n\n".join(parts) + "\n"


def _span(segment, x, y):
    style, left, top = segment.style or Style.null(), 8 + x * _CELL_WIDTH, 8 + y * _CELL_HEIGHT
    colour = (
        style.color.name if style.color and not style.color.is_default else "#8b9099" if style.dim else "#ddd"
    )
    if style.reverse:
        size = f'width="{segment.cell_length * _CELL_WIDTH}" height="{_CELL_HEIGHT}"'
        yield f'<rect x="{left}" y="{top}" {size} fill="#ddd"/>'
    look = f'fill="{_BACKGROUND if style.reverse else colour}"' + ' font-weight="bold"' * bool(style.bold)
    for word in re.finditer(r"\S+", segment.text):
        yield f'<text x="{left + word.start() * _CELL_WIDTH}" y="{top + 14}" {look}>{escape(word[0])}</text>'


def picture():
    """The fight demo's real frame, as an attack is typed."""
    with tempfile.TemporaryDirectory() as folder:
        path = library.create_in(Path(folder), library.demo("gate"))
        frame = Screen(path, (100, 26), Settings(theme="dark")).type("A").frame()
        close_screens()
    size = f'width="{100 * _CELL_WIDTH + 16}" height="{len(frame) * _CELL_HEIGHT + 16}"'
    font = 'font-family="DejaVu Sans Mono, Menlo, Consolas, monospace" font-size="15"'
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" {size} {font}>',
        f'<rect {size} rx="6" fill="{_BACKGROUND}"/>',
    ]
    for y, line in enumerate(frame):
        x = 0
        for segment in line:
            parts += _span(segment, x, y)
            x += segment.cell_length
    return "\n".join([*parts, "</svg>\n"])


def phone(file):
    """The same attack, as its player is asked for it. It needs chromium."""
    from playwright.sync_api import sync_playwright

    with tempfile.TemporaryDirectory() as folder:
        os.environ["XDG_DATA_HOME"] = folder
        gm = Hosted(library.create_in(Path(folder), library.demo("gate")))
        gm.type(":set Ana dice=table\rA\r").poll()
        with sync_playwright() as playwright:
            browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
            page = browser.new_page(viewport={"width": 360, "height": 640}, color_scheme="dark", locale="en")
            page.goto(f"http://{LOOPBACK}:{gm.port}{gm.path_of('Ana')}")
            page.screenshot(path=file)
        close_screens()


GENERATED = {ROOT / "docs/reference.md": reference, ROOT / "docs/screen.svg": picture}

if __name__ == "__main__":
    for path, generate in GENERATED.items():
        path.write_text(generate(), "utf-8")
    phone(ROOT / "docs/phone.png")
