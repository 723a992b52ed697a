"""The generated parts of the manual. As a program, it writes them."""

import os
import shutil
import tempfile
from pathlib import Path

from campaigns import files
from rules.language.syntax import usage
from rules.mechanics import RULEBOOK
from rules.model.house_rules import HOUSE_RULES
from rules.model.state import USUAL_SYSTEM
from rules.packs.shelf import bundled
from tests.recording import recording
from tests.support.phones import LOOPBACK, Hosted
from tests.support.program import ROOT
from tests.support.screen import close_screens
from tui.keys import FIXED_KEYS, KEYS
from tui.live.core.verb_menu import options_of
from tui.settings import Settings
from tui.words.phrases import rule_value


def _table(headings, rows):
    lines = [headings, ["---"] * len(headings), *rows]
    return "\n".join("| " + " | ".join(cell.replace("|", "\\|") for cell in line) + " |" for line in lines)


def _does(key):
    """What a key does, with its menu if it has one."""
    options = options_of(key, RULEBOOK.verbs)
    if len(options) < 2:
        return key.label
    return f"{key.label}: " + ", ".join(f"`{option.letter}` {option.label}" for option in options)


def _house_rule(rule):
    default = f"**{rule_value(rule.default)}**" if rule.printed else rule_value(rule.default)
    return [f"`{rule.term.en}`", default, rule.meaning, f"`{rule.term.es}`"]


def reference():
    keys = [[f"`{Settings().label(key)}`", _does(key), f"`{key.id}`"] for key in KEYS]
    keys += [[f"`{key}`", meaning, ""] for key, meaning in FIXED_KEYS.items()]
    parts = [
        "# Keys and commands",
        "These are for the standard rules. `?` lists those of your game, with their options in Spanish\n"
        "under `--lang es`. "
        "[Scripts](scripting.md#the-language) describes how a command is written.",
        "## Keys",
        "A key acts on the marked rows, or else on the cursor's. Menu letters follow the language.",
        _table(["Key", "Does", "Id"], keys),
    ]
    for section, verbs in RULEBOOK.sections_under(bundled(USUAL_SYSTEM)).items():
        rows = [[f"`{usage(verb, 'en')}`", verb.help, f"`{verb.term.es}`"] for verb in verbs]
        parts += [f"## {section.value}", _table(["Command", "Does", "En español"], rows)]
    parts += [
        "## House rules",
        "A bold default is printed in the rules, and the others are assumed.",
        _table(["Key", "Default", "Meaning", "En español"], map(_house_rule, HOUSE_RULES)),
    ]
    return "\n\n".join(parts) + "\n"


def phone(file):
    """The same attack, as its player is asked for it. It needs chromium."""
    from playwright.sync_api import sync_playwright

    with tempfile.TemporaryDirectory() as folder:
        os.environ["XDG_DATA_HOME"] = folder
        gm = Hosted(files.create_in(Path(folder), files.demo("gate")))
        gm.type(":set Ana dice=table\rA\r").poll()
        with sync_playwright() as playwright:
            browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
            page = browser.new_page(viewport={"width": 360, "height": 640}, color_scheme="dark", locale="en")
            page.goto(f"http://{LOOPBACK}:{gm.port}{gm.path_of('Ana')}")
            page.screenshot(path=file)
        close_screens()


GENERATED = {ROOT / "docs/reference.md": reference, ROOT / "docs/play.svg": recording}

if __name__ == "__main__":
    for path, generate in GENERATED.items():
        path.write_text(generate(), "utf-8")
    phone(ROOT / "docs/phone.png")
