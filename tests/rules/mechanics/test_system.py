import pytest

from tests.support.table import Table


@pytest.mark.parametrize(
    ("script", "game", "cause"),
    [
        ("add Ana fortitude=3; hold Ana; prepare Other", "fate", "no air"),
        ("add Ana; hazard Ana fire 3", "blades", "hazard of fire"),
        ("add Ana; kill Ana", "fate", "not up"),
        ("add Ana; in 3 explode Ana", "srd52", "has no “explode”"),
        ("system srd52; add Ana player; damage Ana 20; remove Ana", "d100", "dying"),
        ("system srd52; add Ana; extended Ana str 3 dc=12", "blades", 'no option "dc"'),
    ],
)
def test_a_game_cannot_take_over_what_it_lacks(script, game, cause):
    assert cause in Table(script).refusal(f"system {game}")


@pytest.mark.parametrize(
    ("game", "line"),
    [("blades", "damage Ana 1"), ("fate", "hold Ana"), ("srd52", "dual Ana attack"), ("d100", "explode Ana")],
)
def test_a_verb_that_the_game_lacks_is_refused_as_such(game, line):
    assert "has no" in Table(f"system {game}; add Ana").refusal(line)


@pytest.mark.parametrize(
    ("line", "refusal"),
    [
        ("roll Orc adv", 'Name the trait first, and then "adv".'),
        ("roll Orc stelth", '"stelth" does not fit here. Try stealth.'),
        ("fall Orc 3m", '"3m" is not a height. Give feet, such as 30.'),
        (
            "rule pool_sides=6",
            '"pool_sides" does not fit here. For example: `rule default_hp=12`',
        ),
        (
            "roll Orc 1d6 dc=3",
            "Dice of your own are only added up. Name a trait instead, or leave the rest out.",
        ),
    ],
)
def test_what_could_be_misread_under_d20_is_refused(line, refusal):
    assert Table("system srd52; add Orc dex=14").refusal(line) == refusal


@pytest.mark.parametrize(
    ("line", "remark"),
    [
        ("add Rat dex=2", "is a score, worth -4"),
        ("roll Orc luck", "has no luck"),
        ("rolled Orc 7; roll Orc dex", ""),
    ],
)
def test_what_is_suspicious_under_d20_is_pointed_out(line, remark):
    table = Table(f"system srd52; add Orc dex=14; {line}")
    assert [remark in table.said for each in table.events if each.is_remark] == [True] * bool(remark)


@pytest.mark.parametrize("words", ["15", "dc 15", "DC15", "vs 15", "cd=15"])
def test_ways_to_give_a_dc(words):
    assert Table(f"system srd52; add Orc; roll Orc dex {words}").verdict["chance"] == pytest.approx(0.3)


def test_modifiers_change_as_modifiers_and_armour_is_a_trait():
    table = Table("system srd52; add Orc dex=+1 ac=13; set Orc dex-=3 armour=15; damage Orc 4")
    assert (table["Orc"]["traits"], table["Orc"]["hp"]) == ({"dex": "-2", "ac": 15}, 16)


def test_initiative_under_d20():
    table = Table(
        "system srd52; add A dex=+100; add B dex=+100 initiative=+200; add C dex=-100; initiative all"
    )
    assert [(table[name]["initiative"] - 1) // 20 for name in "ABC"] == [5, 10, -5]


def test_a_fall_leaves_only_the_hurt_prone():
    table = Table("system srd51; add Orc x2 hp=99; fall orc1 9ft; fall orc2 10 feet")
    assert [table[name]["conditions"] for name in table.names] == [{}, {"prone": None}]


@pytest.mark.parametrize("sum", ["strength+brawl", "strength + brawl", "fuerza +pelea", "str+ brawl"])
def test_a_sum_of_traits(sum):
    assert Table(f"system d10; add Ana strength=3 brawl=2; roll Ana {sum}").rolls[0].request.dice == 5


def test_a_botch_wipes_progress():
    table = Table("system d10; add Ana s=5; extended Ana s 9 as=Job; rolled Ana 4 -1 2")
    assert [table.play("next")["Job"]["remaining"] for _ in range(3)] == [5, 9, 7]


def test_someone_called_like_dice_is_still_rolled_for():
    assert Table("add D20 strength=3; roll d20 strength").rolls[0].name == "D20"


def test_the_log_shows_the_faces():
    table = Table("add Ana s=3 hp=99; roll Ana s")
    assert table.said.endswith(f"[{' '.join(map(str, table.rolls[0].faces))}]")
    faces = table.play("damage Ana 3d6").events[0].values["faces"].split()
    assert (len(faces), sum(map(int, faces))) == (3, 99 - table["Ana"]["hp"])


def test_the_start_of_a_games_own_kind_is_that_kind():
    assert Table("system srd51; add Orc resist.slashing=50%; damage Orc 10 slash")["Orc"]["hp"] == 15


def test_a_difficulty_needs_no_equals_sign():
    assert (
        Table("system d10; add Ana s=3; extended Ana s 8 4 difficulty 7; next").rolls[0].request.difficulty
        == 7
    )
