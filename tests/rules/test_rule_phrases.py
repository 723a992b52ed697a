"""The rules' own phrases, an action's name in small letters, pools of dice, and groups with someone down."""

from functools import cache

import pytest

from rules import Refusal, parse
from rules.language.spelling import spell
from rules.packs import shelf
from tests.support.table import Table, play, refusal_of

CAST = """
add Ana strength=8 dexterity=6 stealth=50%; add Bo strength=7 dexterity=9; add Cy
prolonged Bo strength 15 as=Rock
"""


@cache
def scene():
    return Table(CAST).campaign


def spelt(line):
    table = Table(campaign=scene())
    return spell(parse(table.campaign, line), table.analysis.context())


def offered(table, line):
    with pytest.raises(Refusal) as caught:
        table.play_line(line)
    return [" ".join(offer.split()) for offer in caught.value.lines]


MEANINGS = {
    "prolonged Ana strength need=22 turns=3": [
        "prolongada ana fuerza 22 éxitos en 3 tiradas",
        "prolongada ana 22 éxitos en 3 tiradas de Fuerza.",
        "prolonged ana strength 22 successes in 3 rolls",
        "prolonged ana 22 successes in 3 turns of strength",
        "prolonged ana strength 22 3 rolls",
    ],
    'prolonged Ana strength need=15 as="forzar la puerta"': [
        "prolongada ana fuerza 15 forzar la puerta",
        "prolongada ana 15 éxitos de fuerza forzar la puerta",
        "prolongada ana forzar la puerta: 15 éxitos de Fuerza",
    ],
    'prolonged Ana strength need=15 as="Ana wins"': ["prolonged ana strength 15 as Ana wins"],
    'prolonged Ana strength need=15 as="Entre todos"': ["prolonged ana strength 15 Entre todos"],
    "prolonged Ana strength need=15 as=puerta": ["prolongada ana fuerza 15 puerta"],
    "prolonged Ana strength need=15 turns=3 as=door bonus=-2": [
        "prolonged ana strength 15 door in 3 rolls -2 dice",
        "prolonged ana strength 15 door three turns -2 dice",
        "prolonged ana strength 15 3 door -2",
    ],
    "prolonged Ana strength need=15 as=Door bonus=1": ["prolonged ana strength 15 Door +1 die"],
    "prolonged Ana,Bo strength need=12 drop=2": [
        "prolongada ana,bo fuerza 12 éxitos entre los dos, -2 dados cada uno.",
        "prolonged ana,bo strength 12 -2 dice each",
        "prolonged ana,bo strength 12 drop 2 dice",
        "prolongada ana,bo fuerza 12 2 dados menos cada uno",
    ],
    "joint Ana,Bo strength need=12 drop=2": ["conjunta ana,bo 12 éxitos de fuerza -2 dados cada uno"],
    "extended Ana strength need=7": [
        "extendida ana fuerza 7 tiradas exitosas",
        "extendida ana 7 tiradas exitosas de Fuerza",
        "extended ana strength 7 successful rolls",
        "extended ana strength 7 successes",
    ],
    "extended Ana strength need=7 daily": ["extendida ana fuerza (7 tiradas exitosas, una por día)"],
    "extended Ana strength need=7 spectacular=finish as=door": ["extended ana strength 7 door finish"],
    "race Ana,Bo dexterity need=5": [
        "carrera ana,bo el primero que llegue a 5 tiradas exitosas de Destreza gana"
    ],
    "race Ana,Bo dexterity need=5 as=roofs bonus=-1": [
        "race ana,bo dexterity 5 successful rolls -1 die roofs"
    ],
    "adjust Rock need=22 turns=3": ["ajustar rock 22 éxitos en 3 tiradas"],
    "adjust Rock bonus-=2": ["ajustar rock -2 dados"],
    "adjust Rock drop=2": ["adjust rock -2 dice each"],
    "adjust Rock progress+=2": ["ajustar rock +2 éxitos"],
    "roll Ana strength bonus=-2": [
        "tirada ana fuerza -2 dados",
        "roll ana strength bonus -2 dice",
        "roll ana strength 2 dice fewer",
    ],
    "roll Ana strength need=3": ["tirada ana 3 éxitos de fuerza"],
    "attack Ana Bo bonus=1": ["atacar ana bo +1 dado"],
    "condition Ana hurt bonus=-2": ["condition ana hurt -2 dice"],
    "roll Cy 6 dice bonus=1": ["tirada cy 6 dados +1 dado"],
    "roll 6 dice need=2 difficulty=8": ["tirada 6 dados dificultad 8 meta 2"],
}


@pytest.mark.parametrize(("line", "meaning"), [(line, key) for key in MEANINGS for line in MEANINGS[key]])
def test_a_phrase_gives_its_arguments(line, meaning):
    assert spelt(line) == spelt(meaning) == meaning


@pytest.mark.parametrize(
    ("line", "lines"),
    [
        ("prolonged ana strength 7 successful rolls", ["extended ana strength 7 successful rolls"]),
        ("extended ana strength 22 successes in 3 rolls", ["prolonged ana strength 22 successes in 3 rolls"]),
        ("extended ana 15 successes of strength", ["prolonged ana 15 successes of strength"]),
        ("in 2 roll ana strength 7 successful rolls", ["in 2 extended ana strength 7 successful rolls"]),
        ("adjust rock 9 successes", ["adjust rock need=9 successes", "adjust rock progress=9 successes"]),
        ("adjust rock need 7 successful rolls", []),
        ("roll ana stealth -2 dice", ["roll ana stealth -2"]),
        ("roll ana -2 dice stealth", []),
        ("prolonged ana strength 15 4 successes", []),
        (
            "prolonged ana strength 15 3 endrue",
            ["prolonged ana strength 15 3 endure", 'prolonged ana strength 15 3 as="endrue"'],
        ),
        (
            "prolonged ana strength 15 diffic 7",
            ["prolonged ana strength 15 difficulty 7", 'prolonged ana strength 15 as="diffic 7"'],
        ),
        (
            "prolonged ana strength 15 3 endure the cold",
            [
                'prolonged ana strength 15 3 endure as="the cold"',
                'prolonged ana strength 15 3 as="endure the cold"',
            ],
        ),
    ],
)
def test_a_doubtful_line_is_refused_with_what_it_may_mean(line, lines):
    assert offered(Table(campaign=scene()), line) == lines


@pytest.mark.parametrize(
    "rest",
    [
        "door 3",
        "door 2d6",
        "dificulty",
        "sucesses",
        "with bo",
        "dexterity",
        "halve",
        "hidden",
        "si falla cae",
    ],
)
def test_a_name_in_small_letters_swallows_nothing_that_means_more(rest):
    assert not Table(campaign=scene()).attempt(f"prolonged ana strength 15 {rest}")


def test_a_phrase_is_refused_where_the_game_counts_otherwise():
    assert offered(Table("system srd51; add Ana"), "roll ana stealth +2 dice") == ["roll ana stealth +2"]
    d10 = Table("system d10; add Ana strength=3")
    assert offered(d10, "extended ana strength 7 successful rolls") == ["extended ana strength 7"]


@pytest.mark.parametrize("game_name", ["standard", "d10", "blades"])
def test_someone_rolls_a_pool_as_they_would_a_trait_of_that_size(game_name):
    start = f"system {game_name}; add Ana brawn=6"
    (pool,), (trait,) = (Table(start).play(f"roll ana {what}").rolls for what in ("6 dice", "brawn"))
    assert (len(pool.faces), pool.faces, pool.outcome) == (6, trait.faces, trait.outcome)


def test_a_pool_for_nobody_counts_successes():
    table = Table("roll 6 dice difficulty 8")
    assert "3 on 6 dice: success. [4 8 8 9 7 2]" in table.said
    assert table.verdict["chance"] == pytest.approx(1 - 0.7**6)
    assert "6 on 3 dice: critical. [4 6 6]" in Table("system blades; roll 3 dice").said


def test_a_pool_for_nobody_keeps_its_dice_through_a_fix(game):
    play(game, "roll 6 dice")
    assert "A pool has no total" in refusal_of(game.play, "fix 1 roll=1 9")
    play(game, "add Ana; fix 2 before add Bo")
    assert sorted(Table(campaign=game.campaign).names) == ["Ana", "Bo"]


@pytest.mark.parametrize(("game_name", "dice"), [("srd51", "4d20"), ("fate", "4dF"), ("d100", "4d100")])
def test_a_game_with_no_pools_asks_which_dice(game_name, dice):
    assert offered(Table(f"system {game_name}"), "roll 4 dice") == [f"roll {dice}", "roll 4d6"]


@pytest.mark.parametrize("game_name", shelf.bundled_names())
def test_any_dice_are_rolled_in_an_empty_scene(game_name):
    assert 5 <= Table(f"system {game_name}; roll 2d6+3").verdict["total"] <= 15


FALLEN = "add Ana strength=3; add Guard x2 strength=3; damage guard2 99"


@pytest.mark.parametrize(
    "line",
    ["tirada todos fuerza", "roll ana,guards strength", "joint all strength 3", "prolonged npcs strength 9"],
)
def test_a_group_passes_over_whoever_is_down(line):
    table = Table(FALLEN).play(line)
    assert table.said.endswith("Left out, as they are down: Guard 2.")
    assert table.said.count("Guard 2") == 1
    assert "Guard 1" in table.said


@pytest.mark.parametrize("who", ["guard2", "ana,guard2", "all,guard2"])
def test_someone_who_is_down_and_named_is_refused(who):
    assert "Down, and so cannot act: Guard 2" in Table(FALLEN).refusal(f"roll {who} strength")
