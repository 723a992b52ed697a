"""From an empty folder through an import, a fight and a week of days to the recap, by keys alone."""

import pytest

from tests.support.program import PROGRAM
from tests.support.terminal import Terminal

pytestmark = pytest.mark.slow

PARTY = "Character;Current HP;Max HP;Strength;Dexterity;Lore;Player\nAna;12;20;6;7;6;yes\n"
BESTIARY = "Monster,Hit Points,STR,DEX,CR\nCave Goblin,7 (2d6),3,3,1/4\nOgre,59,9,2,2\n"
ENTER, TAB, UP, BACK = "\r", "\t", "\x1b[A", "\x03"


def test_a_whole_evening(tmp_path, monkeypatch):
    (tmp_path / "files").mkdir()
    (tmp_path / "files/party.csv").write_text(PARTY)
    (tmp_path / "files/bestiary.csv").write_text(BESTIARY)
    (tmp_path / "empty").mkdir()
    monkeypatch.chdir(tmp_path / "empty")
    steps = [
        (f"nSalt Road{ENTER}", "Which game?"),
        (ENTER, "Nobody is here yet"),
        (f"I../files/p{TAB}{ENTER}", "Imported"),
        (BACK, "12/20"),
        (f"I../files/b{TAB}{UP}{ENTER}", "Imported"),
        (f"{BACK}enCaves{ENTER}", "Session 1 (Caves) begins"),
        (f"Wsword 5{ENTER}", "sword"),
        ("agob", "Cave Goblin  7 hp"),
        (ENTER * 2, "Added Cave Goblin"),
        (f"kAcave{ENTER}", "Table rolls"),
        (f"3{ENTER}4{ENTER}", "Cave Goblin goes down"),
        (f"oelore 4 daily Codex{ENTER}", "days"),
        (f":rule day_heals=1{ENTER}D7{ENTER}", "Codex, day 1"),
        (f"0{ENTER}4{ENTER}", "Codex, day 3"),
        (f"4{ENTER}", "Day 7"),
        (f"L{TAB}", "Recap, for the players"),
    ]
    with Terminal(PROGRAM) as terminal:
        terminal.await_text("No campaigns here yet")
        for keys, seen in steps:
            terminal.press(keys, seen)
        for told in (
            "Session 1 (Caves)",
            "Ana fells Cave Goblin",
            "7 days",
            "Ana succeeds at “Codex”",
            "Ana: 19/20",
        ):
            assert told in terminal.text
