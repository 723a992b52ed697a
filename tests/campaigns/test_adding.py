"""`add` with the library, with undo and with a fix."""

import pytest

from campaigns import bestiary, library_files
from rules import report
from rules.engine.played import Played
from rules.model.state import Character, Weapon
from rules.play import play_again
from tests.support.table import play
from tui.live.command_line.template_search import templates_meant

MOVED = """
add Ana player; prepare Gate; add Captain Vron hp=28; switch Gate; damage Captain 8; next
prepare Roof; switch Roof; add Captain; damage Captain 1
"""


def people(game):
    return report(game.campaign)["characters"]


@pytest.fixture
def library():
    names = ("Mage", "Giant Rat", "Salamander", "Rug of Smothering", "Goblin Warrior", "Swarm of Mages")
    sheets = [
        Character(name, name, hp=40, max_hp=40, text=(name,), weapons={"bite": Weapon(3)}) for name in names
    ]
    library_files.path().parent.mkdir(parents=True)
    library_files.save(
        library_files.Bestiary(templates={sheet.name.lower().replace(" ", ""): sheet for sheet in sheets})
    )


@pytest.mark.parametrize(
    ("script", "name", "weapons"),
    [
        ("system srd51; add Mage hp=22", "Mage", ["bite"]),
        ("system srd51; add Mages x2", "Mage 2", ["bite"]),
        ("system srd51; add 2 giant rats", "Giant Rat 2", ["bite"]),
        ("system srd51; add Mage player hp=22", "Mage", []),
        ("system srd51; add Mage; remove Mage; add Mage player", "Mage", []),
        ("system srd51; add Mage blank", "Mage", []),
        ("system srd51; add Sal", "Sal", []),
        ("system srd51; add goblin x4", "goblin 4", []),
        ("add Mage x2", "Mage 2", []),
    ],
)
def test_the_library_gives_way_to_what_the_gm_writes(game, library, script, name, weapons):
    assert list(people(play(game, script))[name]["weapons"]) == weapons


def test_a_batch_reads_the_library_as_a_single_line_does(game, library):
    with play(game, "system srd51").batch() as batch:
        batch.command(batch.parse("add Mages x2"))
    assert list(people(game)) == ["Mage 1", "Mage 2"]


def test_an_older_step_keeps_the_block_that_it_borrowed(game, library):
    line = "add Mage player"
    lent = bestiary.lend_for(game.campaign, line, library_files.load().templates)
    after = play_again(lent, Played(line), game.for_replays).campaign
    assert list(after.party["Mage"].weapons) == ["bite"]


@pytest.mark.parametrize(
    ("typed", "names"),
    [
        ("add rug", ["Ruggart", "Rug of Smothering"]),
        ("add ruggart", []),
        ("add mages", []),
        ("add mage", ["Mage", "Swarm of Mages"]),
    ],
)
def test_the_search_puts_people_first_and_leaves_a_settled_name_alone(game, library, typed, names):
    play(game, "add Ruggart player; remove Ruggart")
    _, sheets = templates_meant(
        bestiary.with_all(play(game, "system srd51").campaign, blocks_too=True), typed
    )
    assert [sheet.name for sheet in sheets] == names


def test_undo_puts_someone_back_where_they_were(game):
    play(game, f"{MOVED}; undo 2; switch Gate")
    assert people(game)["Captain Vron"]["hp"] == 20


@pytest.mark.parametrize(
    ("fix", "name", "points"),
    [("fix 6 damage Captain 3", "Captain Vron", 24), ("fix 8 add Captain Vorn hp=28", "Captain Vorn", 19)],
)
def test_a_fix_follows_someone_into_the_next_scene(game, fix, name, points):
    assert people(play(game, f"{MOVED}; {fix}"))[name]["hp"] == points
    assert list(people(play(game, "switch Gate"))) == ["Ana"]
