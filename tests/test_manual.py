"""Runs the manual's examples. Each page's blocks run in order, in one folder, on `game.toml`."""

import os
import re
import subprocess
from pathlib import Path

import pytest

from campaigns import Game
from rules.model import pack, results, saved_statuses, state
from rules.model.fields import Record
from rules.model.saved import STATUSES
from rules.model.status import Duration, Status
from rules.packs.shelf import bundled, bundled_names
from rules.views.script import report_step
from tests.manual import GENERATED
from tests.support.program import PROGRAM, ROOT
from tests.support.screen import Screen
from tests.support.table import play
from tests.support.terminal import Terminal
from tui.settings import load_settings
from tui.words.catalogue import use_language
from tui.words.phrases import say

PAGES = {page.name: page.read_text("utf-8") for page in (ROOT / "README.md", *(ROOT / "docs").glob("*.md"))}
NAMED_KEYS = {"Enter": "\r", "Intro": "\r", "Esc": "\x1b", "Space": " ", "Espacio": " ", "Tab": "\t"}


def blocks(page):
    found = re.findall(r"^(`{3,})(\w+)\n(.*?)^\1$", PAGES[page], re.MULTILINE | re.DOTALL)
    return [(kind, text) for _fence, kind, text in found]


def run_commands(text, path):
    """A comment gives what the command before it must say."""
    said = ""
    for line in text.splitlines():
        if line.startswith("#"):
            assert line[2:] in said
        else:
            said = " ".join(say(event.message) for step in Game(path).play(line) for event in step.events)


def run_console(text, path):
    env = os.environ | {"PATH": f"{Path(PROGRAM[0]).parent}{os.pathsep}{os.environ['PATH']}"}
    for example in text.split("$ ")[1:]:
        command, *expected = example.splitlines()
        done = subprocess.run(command, shell=True, env=env, capture_output=True, encoding="utf-8", check=True)
        assert set(expected) <= set(done.stdout.splitlines())


def run_toml(text, path):
    Path("example.toml").write_text(text, "utf-8")
    if "[keys]" in text:
        assert load_settings(Path("example.toml")).keys
    else:
        assert play(Game(Path("example.toml")), "rolled Ana 0; next").campaign.party["Ana"].hp == 6


def add_to_pack(text, path):
    with Path("moors.toml").open("a", encoding="utf-8") as file:
        file.write(text)


def run_python(text, path):
    exec(text, {})


RUNNERS = {
    "turnkeeper": run_commands,
    "console": run_console,
    "toml": run_toml,
    "python": run_python,
    "pack": add_to_pack,
    "notes": lambda text, path: Path("notes.md").write_text(text, "utf-8"),
    "csv": lambda text, path: Path("roster.csv").write_text(text, "utf-8"),
}
NOT_RUN = {"sh", "text", "diff"}


@pytest.mark.parametrize("page", [page for page in PAGES if {kind for kind, _ in blocks(page)} - NOT_RUN])
def test_examples(page, path, monkeypatch):
    monkeypatch.chdir(path.parent)
    for kind, text in blocks(page):
        if kind not in NOT_RUN:
            RUNNERS[kind](text, path)


@pytest.mark.parametrize(
    ("page", "language", "system"),
    [
        ("start.md", "en", "standard"),
        ("inicio.md", "es", "standard"),
        ("fifth-edition.md", "en", "srd51"),
        ("fifth-edition.md", "en", "srd52"),
        ("blades.md", "en", "blades"),
    ],
)
def test_a_table_of_keys_goes_as_written(page, language, system, path, monkeypatch):
    monkeypatch.chdir(path.parent)
    use_language(language)
    Game(path).play(f"system {system}")
    for text in (text for kind, text in blocks(page) if kind == "notes"):
        Path({"en": "notes.md", "es": "notas.md"}[language]).write_text(text, "utf-8")
    screen = Screen(path)
    steps = re.findall(r"^\| [a-zñ][^|\n]* \| ([^|\n]+) \| ([^|\n]+) \|$", PAGES[page], re.MULTILINE)
    assert len(steps) > 10
    for keys, seen in steps:
        screen.type("".join(text or NAMED_KEYS[name] for text, name in re.findall(r"`([^`]+)`|(\w+)", keys)))
        assert seen in screen.wait().flat, screen.text


@pytest.mark.slow
@pytest.mark.parametrize(
    ("page", "system", "before"),
    [
        ("fifth-edition.md", "srd51", ":damage Bo 19\r:set wolves max_hp=99 hp=99\r:rolled Ana 19\r"),
        ("blades.md", "blades", ":condition Arlyn harm 1 cut\r"),
    ],
)
def test_a_table_of_commands_goes_through(page, system, before, path):
    Game(path).play(f"system {system}")
    notes = path.with_name("notes.md")
    notes.write_text(dict(blocks(page))["notes"], "utf-8")
    screen = Screen(path).type(f"I{notes}\r\x1b:set players dice=auto\r{before}")
    table = PAGES[page].partition("Type this after `:`")[2].partition("\n\n")[0]
    for line in re.findall(r"`([a-z]+ [^`]+)`", table):
        version = screen.controller.game.version
        assert screen.type(f":{line}\r").controller.game.version != version, screen.text


def test_every_link_leads_somewhere():
    for name, text in PAGES.items():
        folder = ROOT if name == "README.md" else ROOT / "docs"
        for file, anchor in re.findall(r"\]\(([\w./-]*)(?:#([^)]+))?\)", text):
            headings = re.findall(r"^#+ (.*)", (folder / (file or name)).read_text("utf-8"), re.MULTILINE)
            anchors = [re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings]
            assert not anchor or anchor in anchors, f"{name}: {file}#{anchor}"


@pytest.mark.slow
@pytest.mark.parametrize(("page", "turn"), [("README.md", "Turn"), ("inicio.md", "Turno")])
def test_the_one_line_opens_the_demo(page, turn, tmp_path, monkeypatch):
    subprocess.run(["git", "clone", "-q", ROOT, tmp_path], check=True)
    monkeypatch.chdir(tmp_path)
    with Terminal(["sh", "-c", blocks(page)[0][1]]) as terminal:
        terminal.await_text(f"{turn} 1 ", limit_s=600)
        assert terminal.press(" ", f"{turn} 2 ").size


def test_ci_runs_the_readmes_test_command():
    assert blocks("README.md")[-1][1].strip() in (ROOT / ".ci/run").read_text()


@pytest.mark.parametrize("file", GENERATED, ids=lambda file: file.name)
def test_generated_parts_are_current(file):
    assert file.read_text("utf-8") == GENERATED[file](), "run `python -m tests.manual`"


def test_every_key_of_a_pack_is_documented():
    parts = [each for each in vars(pack).values() if isinstance(each, type) and issubclass(each, pack.Part)]
    keys = {name for each in parts for name in each.__struct_fields__}
    assert keys <= set(re.findall(r"\w+", PAGES["packs.md"]))


def test_each_licensed_text_is_credited_in_the_manual():
    credits = [bundled(name).credit for name in bundled_names() if "Creative Commons" in bundled(name).credit]
    assert len(credits) == 4
    assert all(each in " ".join(PAGES["games.md"].split()) for each in credits)


def test_every_key_of_the_file_and_of_the_json_is_documented(game):
    found = (each for module in (state, saved_statuses, results) for each in vars(module).values())
    records = {each for each in found if isinstance(each, type) and issubclass(each, Record)}
    keys = {name for each in records - {Status, Duration} for name in each.__struct_encode_fields__}
    assert keys - {STATUSES} <= set(re.findall(r"\w+", PAGES["file-format.md"]))  # statuses have saved keys
    play(
        game, "add Ana fortitude=3; hold Ana; place Hall; prolonged Ana fortitude 9; in 2 kill Ana; clock A 4"
    )
    turn = game.play("next")[0]
    view = report_step(turn.campaign, turn.rolls, turn.verdict)
    ana = view["characters"]["Ana"]
    parts = (
        view,
        ana,
        ana["breath"],
        view["actions"]["Fortitude"],
        view["places"]["Hall"],
        view["clocks"]["A"],
        ana["effects"]["breath"],
        *view["timers"],
        *view["rolls"],
    )
    assert {key for part in parts for key in part} <= set(re.findall(r"`(\w+)`", PAGES["scripting.md"]))
