"""An import makes what the manual describes, and leaves all else to the reader."""

import pytest

from campaigns import Game
from campaigns.importing import request_for, take_in
from campaigns.importing.into_library import import_to_library
from campaigns.importing.text_kinds import read_text
from campaigns.notebook.copies import copy_of, original_of
from campaigns.notebook.shelf import shelf_of
from rules.mechanics.core.cast import adding
from rules.model.records import replace
from tests.support.blocks import HEXER
from tests.support.table import play


@pytest.fixture
def read(imported):
    return lambda text, name="notes.md": imported(text, name)


def foes(game):
    return {
        scene.name: [character.name for character in scene.characters.values() if not character.party]
        for scene in game.campaign.encounters.values()
    }


def players(game):
    return [member.name for member in game.campaign.party.values() if member.player]


@pytest.mark.parametrize(
    "lines",
    [
        "Roll a d3, and use only that row:\n\n1. Hermit - 2 HP\n2. 2 guards",
        "What comes (1d4):\n- 2 guards\n- Hermit: hp 2\n  - Dog: hp 1",
        "### Wandering monsters\n- 2 guards\n### Here",
        "### Sucesos (d6)\n1-2. Ermitaño: pv 2\n3. 1d4 ratas (PV 6)\n### Aquí",
        "| d6 | Name | HP |\n|---|---|---|\n| 1 | Hermit | 2 |",
        "```encounter\ncreatures:\n  - Guard\n  - 3: Goblin\n```",
    ],
)
def test_a_row_to_roll_on_or_another_tools_data_joins_no_scene(game, read, lines):
    play(game, "template Guard hp=7")
    read(f"## Hall\n{lines}\n\nAlways here:\n\n- Cat: hp 1\n")
    assert foes(game) == {"Hall": ["Cat"]}


@pytest.mark.parametrize("above", ["The trap does 2d6 damage.", "Ogre: hp 30, club 2d8", "Roll initiative:"])
def test_other_dice_above_a_list_do_not_make_it_a_table(game, read, above):
    read(f"## Hall\n{above}\n1. Cat: hp 1\n- Dog: hp 2")
    assert foes(game)["Hall"][-2:] == ["Cat", "Dog"]


@pytest.mark.parametrize(
    ("heading", "is_the_party"),
    [
        ("Party (level 5)", True),
        ("The party so far", True),
        ("Jugadores de los jueves", True),
        ("Grupo: nivel 3", True),
        ("Grupo de bandidos", False),
        ("Crew quarters", False),
        ("Party's enemies", False),
        ("Partying sailors", False),
    ],
)
def test_a_heading_that_starts_with_a_word_for_the_party(game, read, heading, is_the_party):
    read(f"## {heading}\n- Ana: hp 9")
    assert players(game) == (["Ana"] if is_the_party else [])


def test_a_party_with_a_crowd_under_it_is_a_scene(game, read):
    read("## Party at the docks\n- 4 sailors: hp 9\n- Bosun: hp 12")
    assert (players(game), list(foes(game))) == ([], ["Party at the docks"])


@pytest.mark.parametrize("above", ["## Party\n- Ana: hp 9\n## Players arrive", "## Inn\n### Players arrive"])
def test_a_heading_that_tells_what_the_players_do_makes_nobody_a_player(game, read, above):
    read(f"{above}\n- Innkeeper: hp 9")
    assert "Innkeeper" not in players(game)


def test_a_player_with_something_hidden_is_still_of_the_party(game, read):
    read("## Party (level 5)\n- Ana: hp 9. Has a hidden knife.")
    assert players(game) == ["Ana"]


def test_a_list_of_npcs_is_no_scene_and_is_read_once(game, read):
    for _ in range(2):
        read("## PNJ\n- Varela: pv 40\n- 2 primos: pv 3\n## Muelle\n- Rata: pv 1\n### PNJ\n- Gato: pv 2")
    assert foes(game) == {"Muelle": ["Rata", "Gato"]}
    assert ([member.name for member in game.campaign.party.values()], players(game)) == (
        ["Varela", "Primo 1", "Primo 2"],
        [],
    )


def test_numbered_subheadings_are_scenes_and_may_share_a_title(game, read):
    floor = "## {}\n### 1. Hall\n- {}: hp 1\n#### Chest\n- Mimic: hp 5\n### Everywhere\n- Fly: hp 1\n"
    for _ in range(2):
        read(floor.format("Up", "Bat") + floor.format("Down", "Rat"))
    assert foes(game) == {
        "Up": ["Fly"],
        "1. Hall": ["Bat", "Mimic"],
        "Down": ["Fly"],
        "1. Hall 2": ["Rat", "Mimic"],
    }


def test_each_scene_keeps_the_section_that_the_reader_shows(game, read):
    read("Intro.\n\n## The **old** mill\nIt creaks.\n- Rat: hp 1\n### Loft\nDusty.\n## Later\nNothing.")
    copy = game.campaign.encounter.section
    assert copy.text == ("## The **old** mill", "It creaks.", "- Rat: hp 1", "### Loft", "Dusty.")
    assert original_of(copy, shelf_of(game).sections).line == 3
    assert not play(game, "undo").campaign.notebooks


def test_a_scene_that_was_prepared_from_the_reader_is_not_made_twice(game, read):
    read("## Mill\nIt creaks.")
    copy = copy_of(shelf_of(game).sections[0])
    play(game, "prepare Mill").change(
        lambda step: setattr(step, "encounter", replace(step.encounter, section=copy))
    )
    assert "Left as it is" in read("## Mill\n- Rat: hp 1")
    assert "Mill 2" not in foes(game)


def test_a_stat_block_of_the_library_gives_another_game_no_blank_sheets(game, read, tmp_path):
    (tmp_path / "hexer.txt").write_text(HEXER, "utf-8")
    import_to_library([tmp_path / "hexer.txt"])
    assert "Bog Hexer cannot be used in this game" in read("## Bog\n- 2 bog hexers")
    assert foes(game) == {"Bog": []}


def test_a_paste_has_no_file_so_its_prose_becomes_notes(game):
    request = request_for(game.campaign)
    with game.batch() as batch:
        take_in(batch, read_text("", "## Hall\nIt creaks.\n- Rat: hp 0\n> Hush.", None, request), request)
    assert game.campaign.encounter.notes == ("It creaks.", "Rat: hp 0")


def test_plain_prose_is_remembered(game, read):
    assert "idea.txt" in read("The widow knows where the bell is.", "idea.txt")
    assert game.campaign.notebooks == ("idea.txt",)


def test_a_counted_line_makes_a_template_that_later_lines_use_only_if_they_give_no_numbers(game, read):
    read("## A\n- 2 hidden thugs: hp 12, club 4. Drunk.\n## B\n- 3 thugs\n## C\n- 2 thugs: hp 20, axe 5")
    later, other = (game.campaign.encounters[name].characters["Thug 2"] for name in "BC")
    assert (later.hp, list(later.weapons), later.hidden, later.notes) == (12, ["club"], False, ())
    assert (other.hp, list(other.weapons)) == (20, ["axe"])


def test_that_template_follows_the_file_until_the_gm_changes_it(game, read):
    read("## A\n- 2 thugs: hp 12, club 4")
    read("## A\n- 2 thugs: hp 9, axe 5")
    campaign = Game(game.path).campaign
    assert list(campaign.templates["Thug"].weapons) == list(campaign.encounter.characters["Thug 1"].weapons)
    assert list(campaign.templates["Thug"].weapons) == ["axe"]
    play(game, "template Thug hp=30")
    read("## A\n- 2 thugs: hp 5")
    assert game.campaign.templates["Thug"].max_hp == 30


@pytest.mark.parametrize(
    "odd",
    [
        "- Cat: hp 2",
        "- Lock: 99-clock",
        "- 0 rats: hp 1",
        "| Name | HP |\n|---|---|\n| Rat | many |",
        "| Name | HP |\n|---|---|\n| | 3 |",
        "Bog Hexer\nAC 12\nHP many",
    ],
)
def test_an_odd_line_is_only_a_note_and_the_report_says_why(game, read, odd):
    assert 'only a note: "' in read(f"## Hall\n- Cat: hp 1\n\n{odd}\n\n## Loft\n- Bat: hp 1")
    assert foes(game) == {"Hall": ["Cat"], "Loft": ["Bat"]}


def test_the_end_of_a_sentence_names_no_stat_block(game, read):
    read("## Hall\nThey\nmust battle this clay golem\nHP 38\nAC 10\n## Yard\nTiny Fey x6\nHP 8\nAC 18\n")
    assert list(game.campaign.templates) == ["Tiny Fey"]


def test_lines_know_of_those_before_them(game, read):
    read("## Hall\n- Cook: hp 9, ladle damage 2\n- 2 rats: hp 1\n- Boy: hp 4, ladle 1\n- 2 rats: hp 2")
    assert foes(game) == {"Hall": ["Cook", "Rat 1", "Rat 2", "Boy", "Rat 3", "Rat 4"]}
    assert list(game.campaign.encounter.characters["Boy"].weapons) == ["ladle"]
    assert [(sheet.name, sheet.max_hp) for sheet in game.campaign.templates.values()] == [("Rat", 1)]


def test_a_crowd_costs_each_line_the_same_and_the_report_stays_short(game, read, monkeypatch):
    seen, check_room = [], adding.check_room
    monkeypatch.setattr(
        adding, "check_room", lambda step, n: (seen.append(len(step.cast)), check_room(step, n))
    )
    names = [f"Orc{first}{second}" for first in "abcdefghij" for second in "abcdefghij"]
    report = read("## Hall\n" + "".join(f"- {name}: hp 9, axe 3\n" for name in names))
    assert (foes(game)["Hall"], len(seen), max(seen)) == (names, 100, 1)
    assert "And 80 more." in report


@pytest.mark.parametrize(
    "line",
    [
        "Dentro hay 3 contrabandistas (PV 8, fuerza 3, destreza 3, cuchillo daño 2) y la capitana.",
        *("Inside are 3 smugglers (hp 8)", "There is an ogre (hp 59) asleep", "Hay un ogro (PV 59)."),
        *("Upstairs drink two smugglers (hp 8).", "Below lurks an ogre (hp 59).", "Here waits Vorn (hp 9)."),
        *("En la torre espera Vorn (PV 9).", "The ogre sleeps (hp 59)."),
    ],
)
def test_a_sentence_makes_nobody(game, read, line):
    read(f"## Hall\n{line}\n\n- Tom Waits: hp 1\n- Level 3 Mage: hp 9\n")
    assert foes(game) == {"Hall": ["Tom Waits", "Level 3 Mage"]}


@pytest.mark.parametrize("heading", ["Personajes", "Characters", "Héroes", "Aventureros"])
@pytest.mark.parametrize(("player", "other"), [("", "Enemigos"), ("", "NPCs"), (" (Lucía)", "Faro")])
def test_characters_are_the_party_where_the_file_shows_it(game, read, heading, player, other):
    read(f"## {heading}\n- **Inés**{player}: PV 14\n## {other}\n- Mora: PV 18\n")
    assert players(game) == ["Inés"]
    assert heading not in foes(game)


@pytest.mark.parametrize(
    "lines",
    [
        *("- Inés: PV 14", "- Inés (Orca): PV 14", "- Inés: PV 14, villana\n## Monstruos"),
        "| Nombre | PV |\n|---|---|\n| Inés | 14 |",
    ],
)
def test_characters_in_doubt_wait_until_their_heading_is_marked(game, read, lines):
    text = f"## Personajes\n{lines}\n## Faro\n- Mora: PV 18\n"
    assert "## Party" in read(text)
    assert (players(game), foes(game)) == ([], {"Faro": ["Mora"]})
    read(text.replace("Personajes", "Party"))
    assert players(game) == ["Inés"]
