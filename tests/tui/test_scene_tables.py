"""Rolling on a table of the scene's notes from the command line."""

import pytest

from campaigns.importing import import_files
from tests.support.screen import Screen

ROAD = """## El camino
> Llueve.

| d6 | Encuentro |
|---|---|
| 1-3 | Buhonero |
| 4-6 | Tormenta |

## Líos del canal
| d6 | Lío |
|---|---|
| 1-3 | Patrulla |
| 4-6 | Fantasma |
"""


@pytest.fixture
def screen(game, path):
    notes = path.with_name("notas.md")
    notes.write_text(ROAD, "utf-8")
    import_files(game, [notes])
    return Screen(path)


@pytest.mark.parametrize("line", ["tirar encuentro", "tira en la tabla de encuentros", "roll table"])
def test_its_title_offers_the_roll(screen, line):
    before = screen.campaign
    assert 'table 1d6 1-3 "Buhonero"' in screen.type(f":{line}\r").flat
    assert screen.type("1").campaign.position > before.position


def test_other_words_do_not(screen):
    assert "table 1d6" not in screen.type(":tirar tesoro\r").flat


def test_a_table_under_another_heading_is_offered_by_that_heading(screen):
    assert 'table 1d6 1-3 "Patrulla"' in screen.type(":tirar líos del canal\r").flat


def test_the_roll_is_offered_with_no_error_before_it(screen):
    assert "Which do you mean?" in screen.type(":tirar encuentros\r").flat
