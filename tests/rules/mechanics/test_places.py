import pytest

from rules import Refusal, parse
from rules.language.spelling import spell
from rules.language.verb import Context
from rules.play import parse_recorded
from tests.support.table import DIVERS, Table


@pytest.mark.parametrize(
    ("script", "hp"),
    [
        ("place Hall fire small; move Ana Hall; next; place hall fire room; next; move Ana out; next", 20),
        ("place Hall fire small; rule enter_hurts=true; move Ana Hall", 40),
        ("place Hall fire small; move Ana Hall; hazard Ana fire 4; next", 40),
        ("place Hall fire small; move Ana Hall; rescue Ana; next", 50),
        ("place Hall acid 5 2; move Ana Hall; next 3", 40),
    ],
)
def test_hit_points(script, hp):
    assert Table(f"add Ana hp=50 armour=5 strength=5; {script}")["Ana"]["hp"] == hp


def test_a_place_that_floods_or_drains_changes_it_for_all_inside():
    table = Table(f"{DIVERS}; place Hall; move Ana Hall; place Hall airless")
    assert table["Ana"]["breath"]["held"] == 3
    assert table.play("place Hall safe")["Ana"]["breath"] is None


OLD_PLACES = 'add Ana; place Well; place "Sala de humo"; preset Lava fire 9'


@pytest.mark.parametrize(
    ("line", "name", "hazards", "airless"),
    [
        ("place Tunnel under water", "Tunnel", {}, True),
        ("place Tunnel is underwater", "Tunnel", {}, True),
        ("place Hall flooded", "Hall", {}, True),
        ("place Hall with no air", "Hall", {}, True),
        ("lugar Túnel bajo el agua", "Túnel", {}, True),
        ("lugar Cripta inundada", "Cripta", {}, True),
        ("lugar Cripta Inundada", "Cripta Inundada", {}, False),
        ("place Great Hall is on fire small", "Great Hall", {"fire": 10}, False),
        ("lugar Almacén en llamas 4", "Almacén", {"fire": 4}, False),
        ("lugar Almacén ardiendo pequeño", "Almacén", {"fire": 10}, False),
        ("lugar Almacén fuego pequeño", "Almacén", {"fire": 10}, False),
        ("lugar Piso de arriba lleno de humo 2", "Piso de arriba", {"humo": 2}, False),
        ("lugar Sala de humo fuego 3", "Sala de humo", {"fire": 3}, False),
        ("place Well Smoke 3", "Well", {"Smoke": 3}, False),
        ("place Pit Lava", "Pit", {"fire": 9}, False),
        ("place Hall of Fire", "Hall of Fire", {}, False),
        ("place the cold room", "the cold room", {}, False),
        ("place Inn on Main Street", "Inn on Main Street", {}, False),
        ('place "Tunnel under water"', "Tunnel under water", {}, False),
    ],
)
def test_a_name_ends_at_a_word_for_a_hazard_or_for_having_no_air(line, name, hazards, airless):
    table = Table(OLD_PLACES)
    command = parse(table.campaign, line)
    assert parse(table.campaign, spell(command, Context(table.scene))).args == command.args
    place = table.play(line).report["places"][name]
    assert (place["hazards"], place["airless"]) == (hazards, airless)


@pytest.mark.parametrize("line", ["place Hall on fire", "lugar Hall en llamas", "place Hall burning"])
def test_a_fire_has_the_games_strength_or_else_is_asked_for_one(line):
    assert Table(f"system srd52; {line}").report["places"]["Hall"]["hazard_dice"] == {"fire": "1d4"}
    assert "How strong is the fire?" in Table().refusal(line)


@pytest.mark.parametrize(
    ("line", "spellings"),
    [
        ("place Cellar smoke", ["place Cellar smoke 1d6", 'place "Cellar smoke"']),
        ("lugar Piso de arriba humo", ['lugar "Piso de arriba" humo 1d6', 'lugar "Piso de arriba humo"']),
        ("place Pit of acid", ["place Pit acid 1d6", 'place "Pit of acid"']),
        ("place Wall of fire 5", ['place Wall "fire" 5', 'place "Wall of fire 5"']),
        ("place Guest Room 2", ['place Guest "Room" 2', 'place "Guest Room 2"']),
        ("place Hall burning 5", ['place Hall "burning" 5', "place Hall fire 5"]),
    ],
)
def test_a_hazard_that_may_be_part_of_the_name_is_refused_with_both_spellings(line, spellings):
    with pytest.raises(Refusal) as caught:
        parse(Table().campaign, line)
    assert caught.value.lines == spellings
    assert Table(spellings[0]).report["places"] != Table(spellings[1]).report["places"]


@pytest.mark.parametrize("kind", ["Room", "burning", "underwater", "smoke"])
def test_a_recorded_line_keeps_its_own_kind_of_hazard(kind):
    args = parse_recorded(Table().campaign, f"place Hall {kind} 2").args
    assert (args["name"], args["kind"], str(args["size"])) == ("Hall", kind, "2")


def test_only_a_new_place_is_said_to_be_new():
    table = Table("place Hall")
    assert "New place: Hall" in table.said
    assert "New" not in table.play("place hall fire small").said
