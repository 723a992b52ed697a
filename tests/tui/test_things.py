"""Things and money by keys, and the page of who carries what."""

from tests.support.screen import Screen
from tests.support.table import play


def test_giving_the_party_40_coins_and_sharing_them_takes_at_most_20_keys(game, path):
    play(game, "add Ana player; add Bo player; add Cy player")
    screen = Screen(path).type("Mp40 coins\ry")
    assert [member.things for member in screen.campaign.party.values()] == [{"coins": 13}] * 3
    assert screen.campaign.stash == {"coins": 1}
    assert screen.presses <= 20


def test_the_page_lists_who_carries_what_and_enter_spends_it(game, path):
    play(game, "add Ana player carries 3 torches; add Orc carries a key; give stash 40 gp")
    screen = Screen(path).type("$")
    assert "The stash 40 gp Ana 3 torches Orc 1 key" in screen.flat
    assert screen.type("j\r8\r").campaign.stash == {"gp": 32}


def test_a_gift_can_be_undone_and_corrected(game):
    play(game, "add Ana player; add Bo player; give stash 40 gp; share gp; fix 2 give stash 60 gp")
    assert game.campaign.party["Bo"].things == {"gp": 30}
    assert play(game, "undo").campaign.party["Bo"].things == {"gp": 20}
