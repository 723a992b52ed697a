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


@pytest.mark.parametrize("line", ["tirar encuentro", "tira en la tabla de encuentros"])
def test_its_title_rolls_on_it(screen, line):
    before = screen.campaign
    assert "→ Roll 1d6 on the table: Buhonero / Tormenta" in screen.type(f":{line}").flat
    assert screen.type("\r").campaign.position > before.position


def test_a_table_that_is_not_named_is_only_offered(screen):
    before = screen.campaign
    assert "Do you mean this? 1 Roll 1d6 on the table: Buhonero" in screen.type(":roll table\r").flat
    assert screen.type("1").campaign.position > before.position


def test_other_words_do_not(screen):
    assert "on the table" not in screen.type(":tirar tesoro\r").flat


def test_a_table_under_another_heading_is_found_by_that_heading(screen):
    assert "on the table: Patrulla / Fantasma" in screen.type(":tirar líos del canal").flat
