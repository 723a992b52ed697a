"""What a fifth-edition table says between fights, and what it is told is left to it."""

import pytest

from rules import Refusal
from rules.mechanics.core.damage.wounds import HURT
from rules.model.messages import Message
from rules.views.gm import GmView
from tests.support.table import Table
from tui.words.phrases import say

PARTY = """
system srd52
add Pip player dice=auto hp=31 hit dice 4d8; damage Pip 21
add Maren player dice=auto hp=31, Channel Divinity 2/short rest; give Maren 2 healing potions
"""


def refusal_for(table, typed):
    with pytest.raises(Refusal) as refused:
        GmView(table.campaign).understand(typed)
    return refused.value


def test_a_potion_that_is_given_heals_the_other_and_costs_the_giver():
    table = Table(f'{PARTY} damage Maren 11; use Maren "healing potion" Pip')
    assert (14 <= table["Pip"]["hp"] <= 20, table["Maren"]["hp"]) == (True, 20)
    assert list(table.campaign.party["Maren"].things.values()) == [1]


def test_an_ability_with_no_command_names_its_targets_and_leaves_its_effect():
    table = Table(f'{PARTY} use Maren "channel divinity" Pip')
    assert "It is used on Pip. Only its use is kept." in table.said


@pytest.mark.parametrize(("told", "number"), [("fails a", 8), ("passes a", 12), ("makes her", 12)])
def test_a_death_save_that_is_only_told_asks_for_the_die(told, number):
    table = Table(f"{PARTY} damage Pip 10")
    assert f"Pip death save {number}" in say(refusal_for(table, f"Pip {told} death save").message)
    assert list(refusal_for(table, f"Pip death save {number}").lines) == [f"rolled Pip {number} for=dying"]


def test_a_number_after_a_comma_is_what_a_spell_heals():
    view = GmView(Table(f"{PARTY} set Maren slots 4/3, spell-modifier +3, spells: healing word").campaign)
    in_full = view.understand("Maren casts healing word on Pip for 7").line
    assert view.understand("Maren healing word Pip, 7").line == in_full


def test_a_monster_with_no_weapon_is_told_how_to_get_one():
    table = Table(f"{PARTY} add Queen hp 50; set Pip ac 12")
    assert "set Queen claw +4 1d6+2" in say(refusal_for(table, "queen attacks Pip").message)
    for line in ("attack Queen Pip with=fists", "attack Queen Pip rolled=hit,5"):
        assert GmView(table.campaign).understand(line).line.startswith("attack Queen Pip ")
    table.play("set Queen claw +4 1d6+2")
    assert GmView(table.campaign).understand("queen attacks Pip").line == "attack Queen Pip"


@pytest.mark.parametrize(
    ("kind", "told"), [("slashing", "slashing damage"), ("fire", "damage from fire"), ("", "damage")]
)
def test_damage_with_no_number_names_its_kind_plainly(kind, told):
    assert say(Message(HURT.without_numbers, who="Orc", kind=kind)) == f"Orc takes {told}."


def test_gold_is_the_games_own_coin():
    table = Table(f"{PARTY} give stash 40 gp")
    assert GmView(table.campaign).understand("split the gold").line == "share gp"


def test_going_to_another_scene_offers_that_scene():
    table = Table(f'{PARTY} prepare "Scene 2: The Guardroom"; prepare Door')
    assert list(refusal_for(table, "go to the guardroom").lines) == ['switch "Scene 2: The Guardroom"']


def test_ending_a_fight_explains_both_choices():
    refusal = refusal_for(Table("add Ana; initiative all"), "end fight")
    assert "The first stops the turns" in say(refusal.message)
