"""A line is carried out, or offered, only for those whom it is about, and with every word that matters."""

import pytest

from rules import Refusal, parse
from rules.views.gm import GmView
from tests.support.table import Table

FEW = "add Ana player hp=20 strength=4; add Bo player hp=20 strength=4; add Guard x3 hp=9 strength=3"
NAMES = ("Nora", "Orc", "Mastín", "Simón", "Helga", "Theo", "Seth", "Dayna", "Ifrit", "Partygoer", "Rollo")
MANY = FEW + "".join(f"; add {name} hp=9" for name in NAMES)


def answer(script, typed):
    """The line that is carried out, or else those that are offered besides writing it in the log."""
    view = GmView(Table(script).campaign)
    try:
        return view.understand(typed).line
    except Refusal as refusal:
        return [line for line in view.suggestions(typed, refusal) if not line.startswith("log")]


@pytest.mark.parametrize(
    "typed",
    [
        "Ana no muere",
        "no muere",
        "no Ana recibe 3",
        "si Ana recibe 3",
        "Ana or Bo takes 3",
        "Ana o Bo recibe 3",
        "Ana, no Bo, recibe 3",
        "damage Ana or Bo 3",
        "damage Ana, no Bo 3",
        "he dies",
        "Ana casi muere",
    ],
)
def test_a_qualified_line_is_neither_done_nor_offered_without_its_qualifier(typed):
    assert answer(MANY, typed) == []


@pytest.mark.parametrize(
    "typed",
    [
        "set Ana -3 hp",
        "each day Ana takes 1",
        "the guards flee if Ana dies",
        "party takes 3",
        "note the lie",
        "Ana mas Bo recibe 3",
    ],
)
def test_a_bystanders_name_does_not_change_what_a_line_means(typed):
    assert answer(MANY, typed) == answer(FEW, typed) != []


def test_the_start_of_a_name_still_does_where_it_can_be_nothing_else():
    assert answer(MANY, "mast recibe 3") == "damage Mastín 3"
    campaign = Table(MANY).campaign
    assert parse(campaign, "damage no 3").args == parse(campaign, "damage Nora 3").args


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("players but Ana take 3", "damage Bo 3"),
        ("guards except guard 2 take 4", "damage Guard1,Guard3 4"),
        ("los guards menos el guard 1 huyen", "flee Guard2-3"),
        ("everyone but the guards takes 3", "damage Ana,Bo 3"),
        ("todos menos Ana tiran fuerza", ["roll Bo strength", "roll Bo,Guard1-3 strength"]),
        ("daño a todos salvo a Ana 3", ["daño a Bo 3", "daño a Bo,Guard1-3 3"]),
        ("players but guard 1 take 3", []),
    ],
)
def test_some_can_be_left_out_of_a_crowd(typed, meant):
    assert answer(FEW, typed) == meant


def test_a_first_word_that_is_both_a_verb_and_a_name_is_asked_about():
    script = FEW + "; add Cura hp=9; add Mark hp=9; damage Ana 5"
    assert sorted(answer(script, "cura 4 a Ana")) == ["damage Ana 4", "heal Ana 4"]
    assert answer(script, "Mark takes 3") == "damage Mark 3"


def test_a_word_for_the_party_is_not_someone_who_has_it_late_in_their_name():
    assert answer(FEW + '; add "Jefe de grupo" hp=9', "todo el grupo recibe 3") == "damage players 3"


def test_money_that_is_taken_from_someone_is_no_kind_of_damage():
    script = FEW + "; give Ana 20 gp"
    assert answer(script, "take 3 gp from Ana") == "spend Ana gp 3"
    assert answer(script, "hit Ana 3 gp") == ["damage Ana 3 gp"]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("Bo ahoga a Ana", "choke Ana by=Bo"),
        ("Bo is choking Ana", "choke Ana by=Bo"),
        ("Ana is choking", "choke Ana"),
        ("Ana was killed by guard 1", "kill Ana"),
        ("Ana es herida por el guard 1 5", "damage Ana 5"),
        ("Ana huye de Bo", ["flee Ana"]),
        ("Ana deals 5", []),
        ("Ana hace 5 de daño", []),
        ("both guards die", []),
        ("one guard takes 5", []),
        ("end turn", ["pass", "next 1"]),
        ("Ana para el ataque del guard 1", ["attack Guard1 Ana"]),
        ("Ana ataca al guard 1 con Bo", []),
        ("Ana deja de respirar", []),
        ("Ana pierde 2 turnos", []),
        ("Ana salta 5 metros", []),
        ("fuego 5", []),
        ("Ana recibe 5 puntos de vida", ["damage Ana 5", "heal Ana 5"]),
        ("kill Ana's wolf", []),
        ("remove Ana potion", []),
        ("undo 5 damage", []),
        ("Ana takes 5 if she fails", []),
        ("Ana +2 to hit", []),
    ],
)
def test_nothing_is_done_or_offered_to_the_wrong_one(typed, meant):
    assert answer(FEW + "; set all fortitude=3; damage Ana 9", typed) == meant


def test_what_an_npc_is_doing_is_not_shown_to_the_players_as_a_new_condition_unasked():
    assert answer(FEW, "guard 1 está mintiendo") == ["condition Guard1 mintiendo"]
    assert answer(FEW, "guard 1 is cursed") == "condition Guard1 cursed"
    assert answer(FEW, "Ana is limping") == "condition Ana limping"
