"""`add` looks before it makes."""

import pytest

from rules import Refusal, parse
from rules.language import parser, spelling
from rules.play import parse_recorded
from rules.views.gm import GmView
from rules.views.players import players_view
from tests.support.table import Table

GATE = """
add Ana player hp=30; add Ruggart player hp=20; prepare Gate; add Captain Vorn hp=28; add Guard x2 hp=9
damage Vorn 8; switch Gate; next; prepare Roof; remove Ruggart
"""
ROOF = f"{GATE}; switch Roof; next"


def spelt(table, line):
    """The line as it is recorded, once the script, the screen and the history all read it alike."""
    command, context = parse(table.campaign, line), table.analysis.context()
    recorded = spelling.spell(command, context)
    assert parse(table.campaign, recorded).args == command.args
    assert parse_recorded(table.campaign, recorded).args == command.args
    assert GmView(table.campaign).understand(line).reading.command().args == command.args
    return recorded


def offered(table, line):
    with pytest.raises(Refusal) as caught:
        parse(table.campaign, line)
    for reading in caught.value.lines:
        spelt(table, reading)
    return caught.value.lines


@pytest.mark.parametrize(
    ("line", "meant"),
    [
        ("add 3 goblins hp=7", "add Goblin x3 hp=7"),
        ("add 1d4+1 wolves", "add Wolf x1d4+1"),
        ("add 1d4 + 1 wolves", "add Wolf x1d4+1"),
        ("add two thieves", "add Thief x2"),
        ("add a dozen rats", "add Rat x12"),
        ("add 3x bats", "add Bat x3"),
        ("add a goblin", "add Goblin"),
        ("añadir a dos matones", "add Matón x2"),
        ("añadir 3 ratas gigantes pv 4", 'add "Rata gigante" x3 hp=4'),
        ("add wolves x3", "add Wolf x3"),
        ("add goblins 4", "add Goblin x4"),
        ("add 2 hidden cultists", "add Cultist x2 hidden"),
        ("añadir 2 cultistas ocultos", "add Cultista x2 hidden"),
        ("add 2 more guards", "add Guard x2 alike"),
        ("añadir 2 guards más", "add Guard x2 alike"),
        ("add another guard", "add Guard x1 alike"),
        ("add Guard x2", "add Guard x2 alike"),
        ('add "Guard" x2', "add Guard x2 alike=false"),
        ("add Guard x2 blank", "add Guard x2 blank"),
        ("add Ogres x2", "add Ogre x2"),
        ("add ogres", "add Ogre"),
        ('add "ogres"', 'add "ogres"'),
        ("add Guard 12", 'add "Guard 12"'),
        ("add Thug 2", 'add "Thug 2"'),
        ("add Agent 47 hp=5", 'add "Agent 47" hp=5'),
        ("add Two Face", 'add "Two Face"'),
        ("add Cerberus x2", "add Cerberus x2"),
        ("add Og", "add Og"),
        ("in 2 add 3 wolves", "in 2 add Wolf x3"),
    ],
)
def test_a_count_and_a_plural_are_understood(line, meant):
    assert spelt(Table("add Guard x2 hp=9; template Ogre hp=59"), line) == meant


@pytest.mark.parametrize(
    ("line", "readings"),
    [
        ("add Ogre 59", ['add "Ogre 59"', "add Ogre hp=59"]),
        ("add goblin 4", ['add "goblin 4"', "add goblin x4", "add goblin hp=4"]),
        (
            "add goblin 7 15",
            ['add "goblin 7 15"', "add goblin x7 hp=15", "add goblin hp=7 armour=15"],
        ),
        ("template Ogre 12", ['template "Ogre 12"', "template Ogre hp=12"]),
        ("add 21 Savage", ['add "21 Savage"', "add Savage x21"]),
        ("add Ana y Bo", ['add "Ana y Bo"']),
        ("add npcs", ['add "npcs"', "add the players"]),
        ("add todos", ['add "todos"', "add the players"]),
        ("template players hp=3", ['template "players" hp=3']),
    ],
)
def test_a_name_swallows_no_number_and_no_group(line, readings):
    assert offered(Table("add Ana player"), line) == readings


def test_a_vague_count_is_refused():
    assert '"unos" does not say how many' in Table().refusal("añadir unos lobos")


@pytest.mark.parametrize(
    ("added", "typed"),
    [
        ("ratas gigantes", "ratas"),
        ("ratas gigantes", "ratas gigantes"),
        ("mastines", "mastines"),
        ("guardias de la puerta", "guardias de la puerta"),
        ("giant rats", "giant rats"),
        ("mice", "mice"),
    ],
)
def test_the_plural_that_was_typed_finds_the_group(added, typed):
    table = Table(f"add 2 {added} hp=9; damage {typed} 5")
    assert [table[name]["hp"] for name in table.names] == [4, 4]


@pytest.mark.parametrize("word", ["players", "party", "jugadores", "grupo", "a todos los jugadores"])
def test_the_players_are_brought_here(word):
    table = Table(ROOF)
    assert spelt(table, f"add {word}") == "add the players"
    assert table.play(f"add {word}").names == ["Ana", "Ruggart"]
    assert "all here already" in table.play(f"add {word}").said


@pytest.mark.parametrize(
    "typed", ["Vorn", "vorn", '"Captain Vorn"', "the captain", "a Vorn", "Vorn from Gate"]
)
def test_an_npc_moves_here_with_their_wounds(typed):
    table = Table(ROOF)
    spelt(table, f"add {typed}")
    assert table.play(f"add {typed}")["Captain Vorn"]["hp"] == 20
    assert "no longer in Gate" in table.said
    assert "Captain Vorn" not in table.play("switch Gate").names


def test_a_prepared_scene_takes_nobody_from_the_players_sight():
    table = Table(f"{GATE}; add Vorn")
    assert table["Captain Vorn"]["hp"] == 20
    table.play("damage Vorn 5; switch Gate")
    assert table["Captain Vorn"]["hp"] == 15
    assert "Captain Vorn" in [person.name for person in players_view(table.campaign).people]


def test_someone_hidden_arrives_hidden():
    table = Table(f"{ROOF}; switch Gate; set Vorn hidden; switch Roof; add Vorn")
    assert table["Captain Vorn"]["hidden"]
    assert not any(event.is_seen_play for event in table.events)


def test_what_they_leave_behind_is_told_and_strikes_nobody_else():
    there = "set Vorn strength=3; extended Vorn strength need=50 as=Winch; in 1 damage Vorn 5"
    table = Table(f"{ROOF}; switch Gate; {there}; switch Roof; add Vorn")
    assert "drops out of Winch" in table.said and "1 timer" in table.said
    table.play('switch Gate; add "Captain Vorn" hp=9; next')
    assert table["Captain Vorn"]["hp"] == 9


def test_a_timer_brings_someone_in():
    table = Table(f"{ROOF}; in 1 add Vorn; in 1 add players; next")
    assert table.names == ["Ana", "Captain Vorn", "Ruggart"]


@pytest.mark.parametrize(
    ("before", "line", "name"),
    [
        ("", "add Vorn hp=5", "Vorn"),
        ("", 'add "Vorn"', "Vorn"),
        ("", "add Vorn x1", "Vorn 1"),
        ("", "add Guard", "Guard"),
        ("template Captain hp=3", "add Captain", "Captain"),
        ("switch Gate; kill Vorn; switch Roof", "add Vorn", "Vorn"),
        ("prepare Tower; add Count Dracula; switch Roof", "add Dracula", "Dracula"),
    ],
)
def test_someone_new_is_made(before, line, name):
    table = Table(f"{ROOF}; {before}")
    spelt(table, line)
    assert table.play(line).names == ["Ana", name]


def test_a_weaker_match_is_only_offered():
    table = Table(f"{ROOF}; add Lady Vorn hp=5; send Lady Gate")
    assert offered(table, "add rug") == ['add "rug"', "add Ruggart"]
    assert offered(table, "add Vorn") == [
        'add "Vorn"',
        'add "Captain Vorn" from=Gate',
        'add "Lady Vorn" from=Gate',
    ]
    assert "Rug is someone new, and not Ruggart" in table.play("add Rug").said


@pytest.mark.parametrize(
    ("line", "meanings"),
    [
        ("add goblin x4", ['"Goblin Warrior" x4', '"goblin" x4']),
        ("add 4 hidden goblins", ['"Goblin Warrior" x4 hidden', '"Goblin" x4 hidden']),
        ("add goblin x4 hp=7", []),
        ("add Goblin", []),
    ],
)
def test_a_template_with_the_word_is_pointed_out_for_the_screen_to_offer(line, meanings):
    reading = parser.read(line, Table("template Goblin Warrior hp=10").analysis.context())
    assert [text for shorthand in reading.context.shorthands for text in shorthand.meanings] == meanings


def test_a_word_for_someone_of_the_party_who_is_here_makes_nobody():
    assert offered(Table("add Old Tom player"), "add Tom") == ['add "Tom"']


@pytest.mark.parametrize(
    "recorded", ["add players", "add Vorn", 'add "Captain Vorn"', "add rug", "add wolves x3", "add all"]
)
def test_a_line_of_an_older_history_makes_what_it_made(recorded):
    args = parse_recorded(Table(ROOF).campaign, recorded).args
    assert args["name"] == recorded.removeprefix("add ").removesuffix(" x3").strip('"')
    assert args.keys() <= {"name", "copies"}
