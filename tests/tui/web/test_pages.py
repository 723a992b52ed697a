"""What the pages show: each player's own scene, in their own language, and nothing that is not so."""

import re

import pytest

from campaigns.files import DEMOS
from tests.support.phones import Hosted
from tests.support.screen import Screen
from tests.support.table import play
from tui.live.screens.picker import copy_of_demo

PARTY = """prepare Tunnel; add Ana player strength=3 dexterity=3; add Beto player dice=auto strength=3
add Orc; condition Beto cursed; temp Beto 4; extended Beto strength 99 daily as=Raft; next"""


@pytest.fixture
def gm(game, path):
    play(game, PARTY)
    return Hosted(path)


def test_a_page_follows_its_own_scene_and_the_table_the_gm(gm):
    gm.type(":send Beto Roof\rG:add Crow\r")
    ana, beto, table = (gm.get(each).text for each in ("Ana", "Beto", ""))
    assert ("Orc" in ana, "Crow" in ana) == (True, False)
    assert ("Orc" in beto, "Crow" in beto, "Crow" in table) == (False, True, True)


@pytest.mark.parametrize("line", ["remove Beto", "send Beto Roof", "prepare Lair"])
def test_a_sheet_is_always_whole(gm, line):
    text = gm.type(f":{line}\r").get("Beto").text
    assert all(each in text for each in ("cursed", "+4 temp", "Raft"))


def test_it_is_not_the_turn_of_the_dead_nor_of_whoever_came_before_a_hidden_player(gm, game):
    play(game, "spotlight Ana; set Beto hidden; spotlight Beto")
    assert ["your turn" in gm.get(each).text for each in ("Ana", "Beto")] == [False, True]
    play(game, "kill Beto")
    assert "your turn" not in gm.get("Beto").text


def test_the_gm_is_asked_before_the_pages_get_a_prepared_scene(gm):
    assert "preparing, unseen" in gm.type(":prepare Lair\r:add Lich dexterity=1\r").text
    assert "The players will then see Lair" in gm.type(":attack Ana Lich").text
    assert "Go on?" in gm.type("\r\r ").text
    assert "Lich" not in gm.type("\x1b").get("Ana").text
    assert "against Lich" in gm.type("\ry").get("Ana").text
    assert "Lich" in gm.get("").text
    assert "Lich" not in gm.type("\x1b\x1b").get("").text


@pytest.mark.parametrize(
    "keys", [" y", "\ty", ":say Boo\ry", ":roll Lich dexterity\ry", ":roll Ana strength\ry2\r"]
)
def test_one_undo_takes_a_scene_that_was_opened_by_mistake_off_every_page(gm, keys):
    gm.type(":prepare Lair\r:add Lich dexterity=1\r")
    before = [gm.get(seat).text for seat in ("Ana", "")]
    assert "Lich" in gm.type(keys).get("").text
    gm.wait().type("u")
    assert [gm.get(seat).text for seat in ("Ana", "")] == before


def test_a_forgotten_players_link_opens_nobody_elses_sheet(gm, game):
    link = gm.path_of("Beto")[1:]
    play(game, "remove Beto; forget Beto; add Beto player lore=9")
    assert "This seat is empty" in gm.get(link).text
    play(game, "undo 3")
    assert "cursed" in gm.get(link).text


def test_without_pages_the_footer_says_so_and_nothing_is_asked(game, path):
    play(game, "prepare Lair; add Lich")
    screen = Screen(path)
    assert "Space start; players see it" in screen.text
    assert screen.type(" ").campaign.encounter.turn == 1


def test_one_blast_is_one_line_and_a_crowd_is_one_card(gm, game):
    play(game, "add Guard x12; set guard1-2 hp=3; damage all 8 fire")
    text = gm.get("").text
    assert "Damage from fire: Ana (8), Beto (8), Orc, Guard 1-12. Down: Guard 1, Guard 2." in text
    assert "Guard 3-5: prone." in gm.type(":condition guard3-5 prone\r").get("").text
    assert "Guard ×12 down: 1, 2 hurt: 3-12" in text


@pytest.mark.parametrize(
    ("language", "said", "unsaid"),
    [("es", "envenenado veneno frío", "poison"), ("en", "poisoned cold prone", "frío")],
)
def test_a_packs_words_are_in_the_pages_language(game, path, language, said, unsaid):
    play(
        game,
        "system srd52; add Ana player dice=auto con=12; next; condition Ana poisoned; estado Ana derribada",
    )
    play(game, "hazard Ana poison 1 save=con; daño Ana 2 frío")
    text = Hosted(path).get("Ana", language).text
    assert all(each in text for each in said.split())
    assert unsaid not in text


@pytest.mark.parametrize("name", DEMOS)
def test_a_demo_that_is_served_asks_its_players(name):
    players = [each for each in Hosted(copy_of_demo(name)).campaign.party.values() if each.player]
    assert all(each.rolls_at_table for each in players)


def test_any_other_campaign_is_only_offered_that(game, path):
    play(game, "add Ana player dice=auto")
    gm = Hosted(path)
    assert not gm.campaign.party["Ana"].rolls_at_table
    assert gm.type("y").campaign.party["Ana"].rolls_at_table


def test_a_sheet_has_the_target_and_says_what_abilities_do_without_their_commands(game, path):
    play(game, "system srd52; add Ana player dice=auto ac=12; add Orc hp=99 ac=9; add Spy hidden")
    play(game, "weapon Ana axe 3; attack Ana Orc; condition Ana shield ac+=5")
    play(game, "ability Ana zap uses=2 do damage them 2d6 fire; ability Ana hex do damage Spy 1")
    text = Hosted(path).get("Ana").text
    assert re.search("ac 12 → 17 target Orc axe damage 3 zap 2/2, .*, 2d6 damage from fire", text)
    assert not re.search("armour|Spy", text)


def test_a_sheet_tells_an_abilitys_save_and_what_follows_it_in_words(game, path):
    play(game, "system srd52; add Ana player; add Spy hidden")
    play(game, "ability Ana roar do damage them 2d6 save=con dc=12 else condition them,Spy prone")
    text = Hosted(path).get("Ana").text
    assert "2d6 damage, constitution save, DC 12, on a failure: prone" in text and "Spy" not in text


def test_a_sheet_has_the_abilities_that_the_game_gives_everyone(game, path):
    play(game, "system blades; add Ana player; say Go")
    assert re.search("push 2 stress .* one more die on the next roll assist", Hosted(path).get("Ana").text)


@pytest.mark.parametrize("vault", ["", "prepare Vault; switch Tunnel"])
def test_someone_sent_away_from_a_prepared_scene_is_not_left_in_the_open_one(gm, game, vault):
    play(game, f"{vault}; prepare Cellar; send Beto Vault; switch Tunnel")
    assert (list(game.campaign.encounter.characters), "Orc" in gm.get("Beto").text) == (["Ana", "Orc"], False)


def test_a_page_follows_the_gm_if_its_player_is_on_the_board_or_dead(gm, game):
    play(game, "hazard Beto fire 1; prepare Vault; prepare Cellar; send Beto Vault; switch Tunnel")
    assert "Orc" in gm.get("Beto").text
    play(game, "kill Ana; prepare Crypt; add Lich; next")
    assert "Lich" in gm.get("Ana").text


@pytest.mark.parametrize(
    ("then", "stays"), [("log Hm", True), ("pass", False), ("damage Orc 1", False), ("next", False)]
)
def test_a_passage_stands_apart_until_play_goes_on(gm, game, then, stays):
    play(game, f"say Dawn breaks; {then}")
    assert (b"<p>Dawn breaks</p>" in gm.get("").raw) == stays
