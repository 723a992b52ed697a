"""A known condition with a label, and the words that a condition's name never takes in."""

import pytest

from campaigns import Game
from rules import Refusal, parse, report
from rules.language.spelling import spell
from rules.language.verb import Context
from rules.play import parse_recorded
from rules.views.gm import GmView
from tests.support.table import Table, play

FIGHT = """system srd52; add Ana player dice=auto hp=30 ac=12; add Bo hp=20 ac=10; add Wolf hp=11 ac=10
add Goblin x2 hp=7; add Orc hp=9 immune=poisoned; weapon Ana bow 1d8 bonus=3"""
BLADES = "system blades; add Ana player"
STANDARD = "add Ana player strength=4 fortitude=3"


def conditions(table, who="Ana"):
    return list(table[who]["conditions"])


def offered(scene, line):
    with pytest.raises(Refusal) as caught:
        parse(Table(scene).campaign, line)
    return caught.value.lines


@pytest.mark.parametrize("name", ["concentrating on bless", "concentrada en bendición"])
class TestConcentration:
    def test_damage_calls_for_a_save(self, name):
        table = Table(f"{FIGHT}; condition Ana {name}; damage Ana 24")
        assert f"constitution save against 12 to stay {name}" in table.said
        assert conditions(table) == [name]

    @pytest.mark.parametrize(
        "end", ["damage Ana 30", "condition Ana stunned by Bo", "clear Ana concentrating", "rest all long"]
    )
    def test_it_ends_with_what_it_keeps_up(self, name, end):
        table = Table(f"{FIGHT}; condition Ana {name}; condition Wolf slowed by=Ana; {end}")
        assert name not in conditions(table)
        assert conditions(table, "Wolf") == []

    @pytest.mark.parametrize("scene", [FIGHT, f"{STANDARD}; add Wolf"])
    @pytest.mark.parametrize("second", ["concentrating on haste", "concentrating"])
    def test_a_second_replaces_it(self, name, scene, second):
        table = Table(f"{scene}; condition Ana {name}; condition Wolf slowed by=Ana; condition Ana {second}")
        assert (conditions(table), conditions(table, "Wolf")) == ([second], [])

    def test_giving_it_more_time_keeps_the_spell(self, name):
        table = Table(
            f"{FIGHT}; condition Ana {name} 3; condition Wolf slowed by=Ana; condition Ana {name} 5"
        )
        table.play("condition Ana concentrating +2 turns")
        assert (table["Ana"]["conditions"], conditions(table, "Wolf")) == ({name: 7}, ["slowed"])


def test_a_labelled_condition_sways_a_roll_once_however_many_there_are():
    table = Table(f"{FIGHT}; condition Ana poisoned (spider); condition Ana poisoned by gas; roll Ana str")
    assert conditions(table) == ["poisoned (spider)", "poisoned by gas"]
    assert [(cause.name, cause.what) for cause in table.rolls[0].request.causes] == [
        ("poisoned (spider)", "dis")
    ]
    assert conditions(table.play("clear Ana envenenada by gas")) == ["poisoned (spider)"]
    assert conditions(table.play("condition Ana poisoned; clear Ana poisoned")) == []


def test_immunity_counts_whether_it_is_on_the_sheet_or_comes_from_a_labelled_condition():
    table = Table(f"{FIGHT}; condition Bo petrified by Wolf; condition Ana,Bo,Orc poisoned (spider)")
    assert [who for who in table.names if "poisoned (spider)" in conditions(table, who)] == ["Ana"]


def test_by_ties_a_condition_to_someone_only_where_the_game_asks_who():
    table = Table(f"{FIGHT}; condition Ana grappled by the orc; condition Wolf paralyzed by Orc")
    assert "cannot act" in table.said
    assert conditions(table) == ["grappled"]
    assert (conditions(table.play("kill Orc")), conditions(table, "Wolf")) == ([], ["paralyzed by Orc"])
    assert "by=Bo" in table.play("condition Bo concentrating; condition Ana paralyzed by Bo").said


def test_the_gm_is_warned_of_a_label_that_names_someone_hidden():
    table = Table(f"{FIGHT}; set Wolf hidden; condition Ana frightened by the wolf")
    assert "Wolf is hidden, but the players will see" in table.said


def test_a_condition_whose_numbers_would_add_up_only_changes_its_label():
    table = Table(f"{FIGHT}; condition Ana exhaustion 2 forced march; condition Ana exhaustion +1")
    assert table["Ana"]["levels"] == {"exhaustion (forced march)": 3}
    assert table.play("condition Ana exhaustion +1 cold; rest all long")["Ana"]["levels"] == {
        "exhaustion (cold)": 3
    }


def test_harm_takes_a_label_after_its_level_and_fills_its_slots():
    table = Table(f"{BLADES}; condition Ana harm 2 broken leg; condition Ana harm level 2 by sword")
    assert "New" not in table.play("estado Ana daño 2 corte").said
    assert table["Ana"]["levels"] == {"harm (broken leg)": 2, "harm by sword": 2, "daño (corte)": 3}


def test_a_label_is_not_new_and_an_unknown_condition_is():
    assert "New" not in Table(f"{FIGHT}; condition Ana frightened by the dragon").said
    table = Table(f"{FIGHT}; condition Ana jinxed")
    assert "as a condition: jinxed" in table.said
    assert "New" not in table.play("condition Bo jinxed by Ana").said
    assert conditions(table.play("clear Bo jinxed"), "Bo") == []


@pytest.mark.parametrize(
    ("scene", "loose", "exact"),
    [
        (FIGHT, "frightened by the dragon", 'frightened "by the dragon"'),
        (FIGHT, "frightened by goblin 2", 'frightened "by goblin 2"'),
        (FIGHT, "frightened by goblin 2 rounds", 'frightened "by goblin" turns=2'),
        (FIGHT, 'concentrating on "Magic 8" 10', 'concentrating "on Magic 8" turns=10'),
        (FIGHT, "poisoned (big, old spider) for an hour", 'poisoned "(big, old spider)" for 1 h'),
        (FIGHT, "asustada por el dragón un minuto", 'asustada "por el dragón" for 1 min'),
        (FIGHT, "frightened 1 min wis 15", "frightened for 1 min save=wis dc=15"),
        (FIGHT, "frightened wis dc 15", "frightened save=wis dc=15"),
        (FIGHT, "frightened wis save 15 1 min", "frightened for 1 min save=wis dc=15"),
        (FIGHT, "frightened dc 15 wis", "frightened save=wis dc=15"),
        (FIGHT, "frightened DC 15 wis save ends", "frightened save=wis dc=15"),
        (FIGHT, "frightened dc15 wisdom saving throw", "frightened save=wisdom dc=15"),
        (FIGHT, "frightened save wis 15", "frightened save=wis dc=15"),
        (FIGHT, "frightened save=wis 15", "frightened turns=15 save=wis"),
        (FIGHT, "frightened by Wolf wis 15", 'frightened "by Wolf" save=wis dc=15'),
        (FIGHT, "asustada salvación de sab cd 15", "asustada save=sab dc=15"),
        (FIGHT, "poisoned unless con dc 12", "poisoned unless=con dc=12"),
        (FIGHT, "hexed wis 15", "hexed save=wis dc=15"),
        (FIGHT, "Giant Strength 10", '"Giant Strength" turns=10'),
        (FIGHT, "exhaustion level 2", "exhaustion level=2"),
        (FIGHT, "exhaustion 2 levels", "exhaustion level=2"),
        (STANDARD, "stunned strength 7", "stunned save=strength difficulty=7"),
        (STANDARD, "stunned for 3", "stunned turns=3"),
        (STANDARD, '"poisoned(spider)"', '"poisoned(spider)"'),
        (BLADES, "harm 2 broken leg", '"harm (broken leg)" level=2'),
    ],
)
def test_a_line_is_read_and_spelt_as(scene, loose, exact):
    table = Table(scene)
    command = parse(table.campaign, f"condition Ana {loose}")
    assert spell(command, Context(table.scene)) == f"condition Ana {exact}"
    assert parse_recorded(table.campaign, f"condition Ana {exact}").args == command.args


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("wolf frightened 1 min wis 15", "condition Wolf frightened for 1 min save=wis dc=15"),
        ("ana is concentrating on bless", 'condition Ana concentrating "on bless"'),
        ("ana concentrada en bendición", 'condition Ana concentrada "en bendición"'),
        ("cond ana conc on bless", 'condition Ana concentrating "on bless"'),
        ("ana poisoned (spider)", 'condition Ana poisoned "(spider)"'),
        ("ana is paralyzed by Bo", 'condition Ana paralyzed "by Bo"'),
    ],
)
def test_a_sentence_on_the_screen_has_the_same_meaning(typed, meant):
    view = GmView(Table(FIGHT).campaign)
    assert parse(view.campaign, view.understand(typed).line).args == parse(view.campaign, meant).args


def test_a_hazard_takes_its_save_in_the_same_words():
    campaign = Table(FIGHT).campaign
    exact = parse(campaign, "hazard Ana poison 1d6 save=con dc=12")
    assert parse(campaign, "hazard Ana poison 1d6 con 12").args == exact.args


@pytest.mark.parametrize(
    ("scene", "typed", "spellings"),
    [
        (FIGHT, "poisoned blade", ['"poisoned blade"', "poisoned (blade)"]),
        (STANDARD, "poisoned blade 3", ['"poisoned blade" 3', "poisoned (blade) 3"]),
        (BLADES, "harm broken leg 2", ['"harm broken leg" 2', "harm (broken leg) 2"]),
        (FIGHT, "poisoned(spider)", ['"poisoned(spider)"', "poisoned (spider)"]),
        (FIGHT, "grappled by orcc", ['grappled "by orcc"', "grappled by Orc"]),
        (FIGHT, "poisoned (1 min)", ['poisoned "(1 min)"', "poisoned 1 min"]),
        (FIGHT, "poisoned (spider 2)", ['poisoned "(spider 2)"', "poisoned (spider) 2"]),
        (FIGHT, "frightened wis", ['"frightened wis"', "frightened save=wis"]),
        (FIGHT, "prone stunned", ['"prone stunned"', "prone"]),
        (FIGHT, "giant strength 10", ['"giant strength" 10', "giant save=strength dc=10"]),
        (FIGHT, "drained str 2", ['"drained str" 2', "drained save=str dc=2"]),
        (FIGHT, "shield ac 5", ['"shield ac" 5', "shield ac+=5"]),
    ],
)
def test_a_doubtful_name_is_refused_with_spellings_that_can_be_read(scene, typed, spellings):
    lines = offered(scene, f"condition Ana {typed}")
    assert lines == [f"condition Ana {spelling}" for spelling in spellings]
    campaign = Table(scene).campaign
    assert parse(campaign, lines[0]).args != parse(campaign, lines[1]).args


@pytest.mark.parametrize("name", ["concentrating on bless", "poisoned blade", "paralyzed (ghoul)"])
@pytest.mark.parametrize("how", ["{}", "in 1 {}; next", "ability Ana trick do {}; use Ana trick"])
def test_a_name_in_quotes_has_no_rules(name, how):
    line = how.format(f'condition Ana "{name}"')
    table = Table(f"{FIGHT}; {line}; roll Ana str")
    assert not table.rolls[0].request.causes
    assert conditions(table.play('clear Ana "concentrating"; damage Ana 30')) == [name]


def test_a_recorded_name_with_a_bracket_stays_a_mere_name():
    command = parse_recorded(Table(FIGHT).campaign, "condition Ana poisoned(spider)")
    assert command.args["name"] == "poisoned(spider)"


@pytest.mark.parametrize("how", ["in 1 {}; next", "ability Ana trick do {}; use Ana trick"])
def test_a_stored_command_keeps_its_label(how):
    table = Table(f"{FIGHT}; {how.format('condition Ana concentrating on bless')}; damage Ana 4")
    assert "to stay concentrating on bless" in table.said


def test_a_file_and_a_correction_keep_a_label_apart_from_a_name(game, path):
    play(game, f"{FIGHT}; damage Wolf 1")
    play(game, 'condition Ana concentrating on bless; condition Bo "concentrating on bless"')
    play(game, "fix 3 damage Wolf 2")
    sheets = report(play(Game(path), "condition Ana,Bo stunned").campaign)["characters"]
    assert list(sheets["Ana"]["conditions"]) == ["stunned"]
    assert list(sheets["Bo"]["conditions"]) == ["concentrating on bless", "stunned"]
    assert sheets["Wolf"]["hp"] == 9


@pytest.mark.parametrize(
    "words",
    [
        "exhaustion down to 1",
        "exhaustion drops to 1",
        "agotamiento baja a 1",
        "exhaustion down 1",
    ],
)
def test_an_unfinished_label_is_neither_given_nor_offered(words):
    assert not offered(FIGHT, f"condition Ana {words}")


@pytest.mark.parametrize(("label", "kept"), [("by the", ""), ("by Orc and", " by Orc")])
def test_a_label_that_ends_in_a_small_word_is_asked_about(label, kept):
    lines = [f'condition Ana poisoned "{label}" 3', f"condition Ana poisoned{kept} 3"]
    assert offered(FIGHT, f"condition Ana poisoned {label} 3") == lines


@pytest.mark.parametrize("name", ["poisoned by al", "poisoned by vitamin A", "restrained (walled in)"])
def test_a_label_may_end_in_a_name_or_a_bracket(name):
    assert conditions(Table(f"{FIGHT}; add Al; condition Ana {name}")) == [name]
