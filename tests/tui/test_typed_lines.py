"""Lines as new users type them: each is understood, or refused with a line that works. None is misread."""

import re
import tomllib
from functools import cache
from pathlib import Path

import pytest

from rules import Refusal, parse
from rules.model.text import fold
from rules.views.gm import GmView
from tests.support.table import Table

FOLDER = Path(__file__).with_name("typed-lines")


def read(name):
    return tomllib.loads((FOLDER / name).read_text("utf-8"))


@cache
def scene(name):
    described = read("scenes.toml")[name]
    return Table(described["script"]).campaign, described["language"]


def outcome(name, line):
    """All that a script could see afterwards, however new names and traits are spelt."""
    campaign, _ = scene(name)
    if (verb := parse(campaign, line).verb.term.en) == "undo":
        return verb
    table = Table(campaign=campaign).play(line)
    rolls = [(each.request.who, each.request.formula, each.request.need) for each in table.rolls]
    texts = [each.values["text"] for each in table.events if "text" in each.values]
    seen = fold(repr((table.report, rolls, texts, table.verdict)))
    return re.sub(r"'(str|dex|fort)\w*':", r"\1", seen)


def results(file):
    """For each line: whether it was understood rightly, wrongly, or refused with or without a line to try."""
    found = {"right": [], "wrong": [], "offered": [], "refused": []}
    for name, entries in read(file).items():
        view = GmView(*scene(name))
        for entry in entries:
            try:
                line = view.understand(entry["typed"]).line
            except Refusal as refusal:
                offered = view.suggestions(entry["typed"], refusal)
                assert all(outcome(name, each) for each in offered)
                found["offered" if offered else "refused"].append(entry["typed"])
            else:
                meant = entry.get("released", entry["exact"])
                is_right = meant and outcome(name, line) == outcome(name, meant)
                found["right" if is_right else "wrong"].append(entry["typed"])
    return found


@pytest.mark.slow
@pytest.mark.parametrize("file", ["first.toml", "second.toml", "third.toml"])
def test_nine_in_ten_work_and_none_is_misread(file):
    found = results(file)
    assert (found["wrong"], found["refused"]) == ([], [])
    assert len(found["right"]) >= 9 * len(found["offered"])
