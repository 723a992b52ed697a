"""An offer that drops words says which, hits nobody else, and leaves the sheets alone."""

import pytest

from rules import Refusal
from rules.views.gm import GmView
from tests.support.table import Table
from tui.live.command_line.readings import Readings

CAMPAIGN = Table(
    'add Ana player dice=auto dexterity=5; add "Cave Rat" x3; add Ahogado x3; damage Ana 9'
).campaign


def offers(typed, campaign=CAMPAIGN):
    view = GmView(campaign)
    with pytest.raises(Refusal) as refused:
        view.understand(typed)
    return view.offers(typed, refused.value)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("daño al segundo ahogado 7", "damage Ahogado2 7"),
        ("daño 7 al ahogado tercero", "damage Ahogado3 7"),
        ("Ana hits the first cave rat for 2", "damage CaveRat1 2"),
        ("la segunda rat recibe 2", "damage CaveRat2 2"),
    ],
)
def test_an_ordinal_names_the_copy(typed, meant):
    assert GmView(CAMPAIGN).understand(typed).line == meant


@pytest.mark.parametrize(
    "typed",
    [
        "Ana le arrea 7 al ahogado herido",
        "Ana le arrea 7 al último ahogado",
        "Ana le arrea 7 al quinto ahogado",
        "la ola hace 3 a los ahogados heridos",
        "la ola hace 3 a los ahogados de la puerta",
        "a wave does 3 to the wounded rats",
        "a wave does 3 to the rats that swim",
        "a wave does 3 to a second rat",
        "a wave does 3 to everyone except her",
        "Ana raises her dexterity up to 8",
    ],
)
def test_no_offer_is_for_more_people_than_were_meant_or_rewrites_a_sheet(typed):
    assert not [line for line in offers(typed) if line.startswith(("damage", "heal", "set"))]


@pytest.mark.parametrize(
    ("typed", "first", "left_out"),
    [
        ("a wave soaks the rats, 3", 'damage "Cave Rat" 3', "wave soaks"),
        ("Ana le arrea 7 al segundo ahogado", "damage Ahogado2 7", "Ana arrea"),
        ("Ana se agacha, destreza dificultad 8", "roll Ana dexterity difficulty=8", "agacha"),
        ("Ana mastica raíces y cura 8", "heal Ana 8", "mastica raíces"),
    ],
)
def test_an_offer_says_which_words_it_drops(typed, first, left_out):
    offered = offers(typed)
    assert next(iter(offered.items())) == (first, left_out.split())
    drawn = Readings(tuple(offered), left_out=offered, words=tuple(offered)).drawn(80, 20)
    assert "".join(text for text, _ in drawn[1]).strip() == f"leaves out: {left_out}"


def test_a_line_that_heals_is_not_offered_as_damage():
    assert "damage Ana 8" not in offers("Ana mastica raíces y cura 8")


def test_sending_some_of_the_party_comes_before_going_with_all():
    campaign = Table("prepare Quay; add Ana player; add Bo player; prepare Belfry; switch Quay").campaign
    assert next(iter(offers("Ana sube al belfry", campaign))) == "send Ana Belfry"
    assert next(iter(offers("Ana y Bo suben al belfry", campaign))) == "switch Belfry"
