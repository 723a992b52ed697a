"""What is offered for a line that is not understood does no harm."""

import pytest

from rules import Refusal
from rules.views.gm import GmView
from tests.support.table import Table

CAST = (
    "prepare Dunas; prepare Pozo visible; add Pell player strength=4 dexterity=4; "
    "add Tam player strength=4 dexterity=4; "
    "add Escorpión strength=4 dexterity=4; damage Pell 9"
)


def offers(typed):
    view = GmView(Table(CAST).campaign)
    with pytest.raises(Refusal) as refused:
        view.understand(typed)
    return view.offers(typed, refused.value)


@pytest.mark.parametrize(
    ("typed", "first", "never"),
    [
        ("el escorpión pica a Pell", "attack", {"give"}),
        ("Escorpión mauls Pell for 8", "damage", {"heal"}),
        ("Tam bandages Pell for 5", "heal", {"damage", "attack"}),
        ("Tam soothes Pell for 5", "log", {"damage", "attack", "heal"}),
        ("Tam scorches Pell for 5 fire", "damage", {"heal"}),
        ("Tam va a las dunas", "send", set()),
    ],
)
def test_no_offer_is_the_opposite_of_the_line(typed, first, never):
    verbs = [line.split()[0] for line in offers(typed)]
    assert (verbs[0], never & set(verbs)) == (first, set())


def test_a_length_is_left_out_only_by_an_offer_that_takes_another():
    assert list(offers("duermen 8 horas").values()) == [[], []]
    assert list(offers("duermen 3 horas").values()) == [["3", "horas"], []]


def test_ending_a_fight_without_initiative_ends_the_targets():
    table = Table("add Ana player dice=auto dexterity=1 strength=1; add Orc hp=90; attack Ana Orc")
    assert GmView(table.campaign).has_come_to_blows
    table.play_line("initiative all none")
    assert not GmView(table.campaign).is_fight
