"""Lines that could easily be taken the wrong way. Each is carried out as it was meant, or not at all."""

from functools import cache

import pytest

from rules import Refusal
from rules.views.gm import GmView
from tests.support.nonsense import meaning_of
from tests.support.phrases import command_of
from tests.support.table import Table
from tui.words.phrases import say

CAST = """add Ana player hp 30, strength 3, dexterity 3, gp 5, sword 5
add Wolf strength 2, dexterity 2, claws 2; add Goblin x3; place Bridge; clock Alarm 6
template Ogre hp=59; damage Ana 5; next"""


@cache
def scene(game):
    return Table(f"system {game}; {CAST}".replace("dexterity 2", "dexterity 2, stealth 4")).campaign


def offers(campaign, typed):
    view = GmView(campaign)
    with pytest.raises(Refusal) as caught:
        view.understand(typed)
    assert say(caught.value.message)
    return [command_of(campaign, line) for line in view.suggestions(typed, caught.value)]


NOT_CARRIED_OUT = """
mata el wolf a ana|kill wolf with ana|damage wolf by ana 5|cura ana a wolf 5
g1 17 to hit|17 to hit wolf|ana +2 to hit|ana +2 damage|ana +2 al daño
wolf stealth 15|ana strength 3|ana saca 40 gp
kill a goblin|el goblin muere|the goblin takes 4|a goblin dies|a wolf attacks ana
hazard ana fire 1d6 in 2 rounds|add 2 wolves for 1 hour
ana strength 15 en 3 turnos
new scene|new encounter|new troll|scene over|scene 2|fin de la sesión|session over
damage wolf 5 con espada|damage wolf 5 en la pierna|dmg wolf 5 each|damage ana 5 por turno|damage ana 5 prone
ana is grappled by wolf and restrained|ana aturdido por este turno|ana is poisoned (save ends)
add ogre to bridge|add ogre asleep|add Vorn back
add troll speed 40 ft hp 59|place ana on ledge
wolf is not dead|ana coge 40 mp
"""


@pytest.mark.parametrize("game", ["standard", "srd51"])
@pytest.mark.parametrize("typed", NOT_CARRIED_OUT.strip().replace("\n", "|").split("|"))
def test_a_doubtful_line_is_not_carried_out(game, typed):
    assert not meaning_of(scene(game), typed)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("ana takes 5 from g1", "damage Ana 5"),
        ("ana takes 5 direct", "damage Ana 5 direct"),
        ("ana is attacked by wolf", "attack Wolf Ana"),
        ("wolf bites ana", "attack Wolf Ana"),
        ("the wolf takes 4", "damage Wolf 4"),
        ("the goblins take 4", "damage goblin 4"),
        ("ana is stunned in 2 rounds", "in 2 condition Ana stunned"),
        ("add troll in 2 rounds", "in 2 add troll"),
        ("troll arrives in 2 rounds", "in 2 remind troll arrives"),
        ("add hidden ogre", "add ogre hidden"),
        ("new ogre", "add ogre"),
        ("ana dexterity save 15", "roll Ana dexterity save dc=15"),
        ("ana hits g1 17 9", "attack Ana g1 17 9"),
        ("9 to g1", "damage g1 9"),
        ("dmg goblins 28 fire dex save 15 for half", "damage goblin 28 fire save=dex dc=15"),
        ("dmg g1,g2 28 fire dex 15", "damage g1,g2 28 fire save=dex dc=15"),
        ("wolf frightened 1 min wis 15", "condition Wolf frightened for 1 min save=wis dc=15"),
        ("wolf init 12", "initiative Wolf 12"),
        ("ana se cura 2d6", "heal Ana 2d6"),
        ("ana se ahoga", "choke Ana"),
        ("cada día ana se cura 2", "every 1 day heal Ana 2"),
    ],
)
def test_a_plain_line_needs_no_other_key(typed, meant):
    command = meaning_of(scene("srd51"), typed)
    assert command
    assert (command.verb.term.en, command.args) == command_of(scene("srd51"), meant)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("the goblin takes 4", ["damage g1 4", "damage goblin 4"]),
        ("ana arde", ["hazard Ana fire small"]),
        ("ana -2 dados", ['condition Ana "-2 dados" -2']),
    ],
)
def test_what_may_be_meant_is_offered(typed, meant):
    offered = offers(scene("standard"), typed)
    assert all(command_of(scene("standard"), line) in offered for line in meant)


@pytest.mark.parametrize("typed", ["wolf is not dead", "3 goblins wander by", "ana birla 40 zorps"])
def test_nothing_is_offered_that_would_turn_a_line_round(typed):
    assert [verb for verb, _ in offers(scene("standard"), typed)] == ["log"]


@pytest.mark.parametrize(("line", "said"), [("add players", "add"), ("keep Alarm", "Alarm is kept")])
def test_a_timer_can_hold_a_verbs_variant(line, said):
    table = Table(f"add Ana player; add Bo; clock Alarm 4; remove Ana; in 1 {line}")
    assert said in table.said
    assert table.play("next").report["timers"] == []


def test_a_weapon_that_is_set_later_does_not_become_the_usual_one():
    assert list(Table("add Orc axe 5; set Orc bow 3")["Orc"]["weapons"]) == ["axe", "bow"]


def test_an_offer_keeps_the_games_options():
    assert offers(scene("srd51"), "wolf mauls ana with disadvantage")[0] == command_of(
        scene("srd51"), "attack Wolf Ana dis"
    )


@pytest.mark.parametrize("line", ["give stash 40 gp; share gp everyone", "give all 20 gp"])
def test_everyone_who_is_paid_is_a_player(line):
    table = Table(f"add Ana player; add Bo player; add Orc; add Spy hidden; {line}")
    assert [table[name]["things"] for name in table.names] == [{"gp": 20}, {"gp": 20}, {}, {}]


def test_a_player_in_another_scene_is_not_left_out_of_a_share():
    table = Table("add Ana player; add Bo player; next; send Bo Roof; give stash 40 gp; share gp")
    assert "each to Ana, Bo" in table.said


def test_a_word_for_a_player_does_not_join_the_last_thing_that_they_carry():
    campaign = Table().campaign
    table = Table(GmView(campaign).understand("pj Ana PV 10, lleva 5 flechas").line)
    assert (table["Ana"]["player"], table["Ana"]["things"]) == (True, {"flechas": 5})


def test_a_scene_that_is_prepared_in_sight_is_open_so_its_threats_follow_the_party():
    table = Table("add Ana player; next; prepare Inn visible; in 2 days damage Ana 3; end; days 3")
    assert table["Ana"]["hp"] == 17


@pytest.mark.parametrize("mark", [",", ":", ";", ".", "!"])
@pytest.mark.parametrize("deed", ["heals Bo{} 7 hp", "hiere a Bo{} 7 de daño", "cura al Bo{} 7"])
def test_whoever_hurts_or_heals_someone_is_never_hurt_or_healed_too(deed, mark):
    view, typed = GmView(Table("add Ana player; add Bo").campaign), f"Ana {deed.format(mark)}"
    try:
        lines = [view.understand(typed).line]
    except Refusal as refusal:
        lines = view.suggestions(typed, refusal)
    assert not [line for line in lines if line.startswith(("heal Ana", "damage Ana"))]


@pytest.mark.parametrize("typed", [", , show alarm:", 'add end roll on turn "'])
def test_stray_marks_are_refused_like_any_other_slip(typed):
    view = GmView(Table("system blades; add Ana player").campaign)
    with pytest.raises(Refusal) as caught:
        view.understand(typed)
    assert all(line.startswith("log") for line in view.suggestions(typed, caught.value))


def refused(table, typed):
    """The word that the screen blames for a line, and the lines that it offers."""
    view = GmView(table.campaign)
    with pytest.raises(Refusal) as caught:
        view.understand(typed)
    return caught.value.message.values.get("word"), list(view.suggestions(typed, caught.value))


@pytest.mark.parametrize("typed", ["Ana quema la puerta", "Ana abre puerta", "Ana muerde la cuerda"])
def test_a_word_that_looks_like_dead_kills_nobody(typed):
    assert refused(Table("add Ana player"), typed)[1] == [f"log {typed}"]


@pytest.mark.parametrize(
    ("typed", "blamed"), [("el viento sopla", "viento"), ("Ana esparce sus monedas", "esparce")]
)
def test_neither_an_article_nor_a_known_thing_is_blamed(typed, blamed):
    table = Table("add Ana player; add Bo player; give Ana 5 monedas de plata")
    assert refused(table, typed)[0] == blamed
    assert refused(table, "Ana le da la mitad de sus monedas a Bo")[0] != "monedas"


def test_going_to_the_scene_that_one_is_in_is_not_offered():
    lines = refused(Table('prepare "El molino" visible; add Ana player'), "el molino cruje")[1]
    assert lines == ["log el molino cruje"]


def test_going_to_prepared_foes_is_offered_in_secret_first():
    table = Table('prepare "La iglesia vieja"; add Abad; prepare Puerto visible; add Ana player')
    assert refused(table, "van a la iglesia")[1] == [
        'prepare "La iglesia vieja"',
        'switch "La iglesia vieja"',
    ]
    assert (
        GmView(table.campaign).understand("switch La iglesia vieja").preview.instead.line
        == 'prepare "La iglesia vieja"'
    )
