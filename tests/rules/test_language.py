import pytest

from rules.mechanics import RULEBOOK
from rules.model.text import fold
from tests.support.table import Table

CAST = (
    'add Marta strength=6 stealth=4; add Guard x12; add "Old Tom"; add "Smith, ""Jo"""; '
    "place Cellar; move guard5 Cellar"
)


def hurt(table):
    return [name for name, each in table.report["characters"].items() if each["hp"] < 20]


@pytest.mark.parametrize(
    ("who", "names"),
    [
        ("GUARD2", ["Guard 2"]),
        ("guard 2", ["Guard 2"]),
        ("guard9-11", ["Guard 9", "Guard 10", "Guard 11"]),
        ("g11-12", ["Guard 11", "Guard 12"]),
        ("már, guard1,guard1", ["Marta", "Guard 1"]),
        ("old tom", ["Old Tom"]),
        ('"Smith, ""Jo""",old', ["Old Tom", 'Smith, "Jo"']),
        ("cellar", ["Guard 5"]),
        ("gu", [f"Guard {n}" for n in range(1, 13)]),
    ],
)
def test_who(who, names):
    assert hurt(Table(CAST).play(f"damage {who} 3")) == names


@pytest.mark.parametrize(
    "line",
    [
        'prolonged marta str 22 3 endure "Hang on"',
        "prolonged Marta strength need 22 turns 3 as Hang on endure",
        'PROLONGADA marta fuerza turnos=3 meta=22 resistir como="Hang on"',
    ],
)
def test_options_can_be_given_in_order_by_word_or_in_spanish(line):
    wanted = Table(CAST).play('prolonged Marta strength need=22 turns=3 endure as="Hang on"')
    assert Table(CAST).play(line).campaign == wanted.campaign


def test_a_name_runs_on_until_an_option():
    table = Table("add Orc [Elite] chief x2 hp 9 armor=1 strength 4 lute 40%")
    assert table["Orc [Elite] chief 2"]["traits"] == {"strength": 4, "lute": "40%"}
    assert table["Orc [Elite] chief 2"]["max_hp"] == 9


@pytest.mark.parametrize(
    ("line", "named"),
    [
        ("dmage Marta 3", "damage"),
        ("damage Mrta 3", "Marta"),
        ("damage Marta", "`damage Ana 8 fire`"),
        ("damage Marta -3", "`heal Marta 3`"),
        ("damage Marta 1000000", "999999"),
        ("damage Marta 101d6", "100"),
        ("damage players 1", "nobody in players"),
        ("prolonged Marta st 3", "strength, stealth"),
        ("prolonged Marta strength ned=3", "need"),
        ("prolonged Marta strength 3 endur", "endure"),
        ("prolonged Marta strength 3 endure", "turns=N"),
        ("prolonged Marta strength 3 bonus=95", "limit is 100"),
        ("hazard Marta fire", "small, room"),
        ("hazard Marta fire huge", "small or room"),
        ("next 1000", "999"),
        ("rule pool_sides=101", "2 to 100"),
        ("rule fire_smal=3", "fire_small"),
        ("place all fire 3", "stands for a group"),
        ("add marta", "already here"),
        ("add " + "a" * 81, "80"),
        ('add "Tom', "never closed"),
        ("add A\x1b[2J", "U+001B"),
        ("add A\u202eb", "U+202E"),
        ("in 2 next", "“next” cannot go inside"),
        ("in 2 hold Marta", "fortitude"),
    ],
)
def test_a_refusal_says_what_would_have_worked(line, named):
    assert named in Table(CAST).refusal(line)


def test_the_campaign_holds_2000_characters():
    assert "2000" in Table("add Rat x500;" * 4).refusal("add Cat")


def test_no_word_means_two_verbs_or_two_options():
    for terms in (
        [verb.term for verb in RULEBOOK.verbs],
        *([p.term for p in verb.params if p.keyed] for verb in RULEBOOK.verbs),
    ):
        spellings = [word for term in terms for word in set(map(fold, term.spellings))]
        assert len(spellings) == len(set(spellings))


def test_a_range_runs_in_the_order_of_its_numbers_whatever_the_order_of_the_list():
    table = Table("add Guard x2 run=5; order guard2 up; race guard1-2 run 5 start=0,3 as=Dash")
    assert table.scene.actions["Dash"].racers["Guard 2"].progress == 3
