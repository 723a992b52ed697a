"""Days, rests and shares, above all while the party is split."""

from tests.support.table import Table

SPLIT = "add Ana player; add Bo player; rule day_heals=1; damage Bo 10; condition Bo cursed for 100 h"
SPLIT += "; send Bo Cellar"


def test_days_that_pass_in_each_half_count_once():
    table = Table(f"{SPLIT}; switch Cellar; in 4 days remind dawn; switch 1; days 3")
    before = table.campaign.party["Bo"]
    campaign = Table("switch Cellar; days 3", campaign=table.campaign).campaign
    assert (campaign.day, campaign.party["Bo"].hp, campaign.party["Bo"].statuses) == (3, 13, before.statuses)
    assert before.statuses
    assert campaign.timers == table.campaign.timers != ()


def test_days_beyond_those_of_the_other_half_are_new():
    table = Table(f"{SPLIT}; days 3; switch Cellar; days 5")
    assert (table.campaign.day, table.campaign.party["Bo"].hp) == (5, 15)
    assert Table("switch 1; days 2", campaign=table.campaign).campaign.day == 5


def gold_after(script):
    campaign = Table(f"{SPLIT}; give stash 11 gold; {script}").campaign
    assert list(campaign.encounter.characters) == ["Ana"]
    return [member.things.get("gold", 0) for member in campaign.party.values()]


def test_players_in_another_scene_get_their_share_unless_the_sharers_are_named():
    assert gold_after("share gold") == gold_after("share gold all") == [5, 5]
    assert gold_after("share gold Ana") == [11, 0]


def test_a_long_rest_says_so_if_it_heals_none_of_the_wounded():
    assert "heals nobody" in Table("add Ana player; damage Ana 3; rest Ana long").said
    assert "heals nobody" not in Table("add Ana player; rest Ana long").said


def test_days_where_no_player_is_left_are_refused_and_use_up_no_timer():
    table = Table("add Ana player; add Bo player; in 1 days damage Ana 3; send all Cellar")
    assert "No player is left" in table.said
    assert table.refusal("days 2").endswith("Go to them first, with `switch Cellar`.")
    campaign = table.play("switch Cellar; days 2").campaign
    assert (campaign.day, campaign.party["Ana"].hp) == (2, 17)


def test_a_wait_where_no_player_is_left_is_refused_with_the_way_to_them():
    table = Table("add Ana player; add Bo player; condition Ana glum for 30 min; in 40 min damage Ana 3")
    table.play("send all Cellar")
    assert table.refusal("wait 1 h").endswith("Go to them first, with `switch Cellar`.")
    ana = table.play("switch Cellar; wait 1 h").campaign.party["Ana"]
    assert (ana.hp, ana.statuses, table.campaign.waited) == (17, (), 3600)
