"""What a sentence or a sheet implies: the kind of a blow, who gets experience, and a feature's uses."""

import pytest

from rules import Refusal
from rules.views.gm import GmView
from tests.support.table import Table

GHOST = 'system srd51; add Ghost hp 90 ac 11; circumstance Ghost "nonmagical resistance"'


def offers(table, typed):
    view = GmView(table.campaign)
    with pytest.raises(Refusal) as refused:
        view.understand(typed)
    return list(view.suggestions(typed, refused.value))


@pytest.mark.parametrize(("mark", "left"), [("", 85), ("magical", 80)])
def test_a_blow_is_as_magical_as_the_only_weapon(mark, left):
    table = Table(f"{GHOST}; add Ana player hp 9; weapon Ana sword 1d8 slashing {mark}")
    table.play(GmView(table.campaign).understand("Ana hits Ghost for 10").line)
    assert table.scene.cast["Ghost"].hp == left


def test_the_kind_is_asked_for_when_the_sheet_has_no_weapon():
    table = Table(f"{GHOST}; add Ana player hp 9")
    assert "damage Ghost 10 slashing" in offers(table, "Ana hits Ghost for 10")


def test_sharing_experience_is_offered_first():
    table = Table("system srd52; add Ana player hp 9; add Bea player hp 9")
    assert offers(table, "party gains 350 xp")[0] == "share 350 xp found"


@pytest.mark.parametrize(
    ("typed", "offered"), [("Ana death save 1", ["rolled Ana 1 for=dying"]), ("Ana death save", [])]
)
def test_a_death_save_is_never_offered_as_damage_or_healing(typed, offered):
    assert offers(Table("system srd52; add Ana player hp 9; damage Ana 9"), typed) == offered


@pytest.mark.parametrize("name", ["second wind", "rage", "bardic inspiration", "channel divinity"])
def test_a_bare_number_after_a_feature_is_its_uses(name):
    held = Table(f"system srd52; add Ana player hp 9, {name} (3)").scene.cast["Ana"].abilities[name]
    assert (held.uses, held.amount) == (3, "")


@pytest.mark.parametrize("game", ["srd51", "srd52"])
def test_whoever_enters_spirit_guardians_is_hurt_at_once(game):
    table = Table(f"system {game}; add Ana hp 9 spell-dc=15; add Orc hp 90; use Ana spirit guardians")
    table.play("use Ana spirit guardians Orc again")
    orc = table.scene.cast["Orc"]
    assert orc.hp < 90
    assert bool(orc.bearing("hazard")) == (game == "srd51")  # only there does it hurt as a turn starts


@pytest.mark.parametrize("label", ["Prepared", "Prepared spells", "Spells known", "Preparados"])
def test_prepared_spells_are_a_list_of_spells(label):
    table = Table(f"system srd52; add Ana player hp 9, {label}: Magic Missile, Shield")
    assert list(table.scene.cast["Ana"].abilities) == ["magic missile", "shield"]


def test_a_death_save_typed_ahead_says_when_it_counts():
    table = Table("system srd52; add Ana player hp 9; damage Ana 9")
    assert (
        "Ana's death save will be 8. It counts as their next turn starts."
        in table.play("rolled Ana 8 for=dying").said
    )


def test_a_new_level_is_offered_as_the_next_one():
    table = Table("system srd52; add Ana player hp 9 level 4")
    assert offers(table, "Ana levels up") == ["set Ana level=5"]


def test_a_lasting_weapon_with_no_target_gives_an_example():
    table = Table(f"{GHOST}; add Ana player hp 9, level 4, spell-dc 13, slots2 2, spells: spiritual weapon")
    assert offers(table, "Ana casts spiritual weapon") == ['use Ana "spiritual weapon" Ghost']


@pytest.mark.parametrize(("hp", "is_wasted"), [("9", True), ("1/9", False)])
def test_a_potion_at_full_health_is_remarked_on(hp, is_wasted):
    table = Table(f'system srd52; add Ana player hp {hp}; give Ana 1 "healing potion"')
    assert ("changes nothing" in table.play('use Ana "healing potion"').said) == is_wasted


def test_an_ability_that_only_asks_for_a_save_does_not_catch_its_user_unasked():
    table = Table(f"{GHOST}; add Ana player hp 9; ability Ghost toll do roll them wis_save dc=13")
    assert offers(table, "Ghost uses toll on everyone")[0] == "use Ghost toll Ana"


def test_a_count_does_not_run_into_a_things_bonus():
    assert (
        "Ana gets a +1 dagger" in Table("system srd52; add Ana player hp 9").play('give Ana "+1 dagger"').said
    )
