from rules import RollsNeeded, apply, parse
from rules.engine.rolling import make_rolls
from rules.mechanics.breath.air import breath_request
from rules.model.results import TableResult
from rules.play import carry_out
from tests.support.table import Table


def one_after_the_other(campaign, answers):
    def two_stages(step):
        step.dice.answers = answers
        for who in ("Ana", "Beto"):
            make_rolls(step, [breath_request(step, step.cast[who])])

    try:
        return carry_out(campaign, two_stages)
    except RollsNeeded as needed:
        return needed


def test_rolls_are_numbered_across_the_stages_of_a_command():
    campaign = Table("add Ana player fortitude=6; add Beto player fortitude=6").campaign
    assert one_after_the_other(campaign, {}).owed == [0]
    second = one_after_the_other(campaign, {0: TableResult(5)})
    assert (second.owed, second.requests[1].who) == ([1], "Beto")
    done = one_after_the_other(campaign, {0: TableResult(5), 1: TableResult(2)})
    assert [(each.name, each.result) for each in done.rolls] == [("Ana", 5), ("Beto", 2)]


class HighestFaces:
    def throw(self, who, count, sides):
        return [sides] * count


def test_dice_that_are_handed_in_leave_the_campaigns_own_alone():
    campaign = Table("add Orc hp=99").campaign
    command = parse(campaign, "damage Orc 9d10")
    after = apply(campaign, command, dice=HighestFaces()).campaign
    assert (after.encounter.characters["Orc"].hp, after.position) == (9, campaign.position)
    assert apply(campaign, command).campaign.position == campaign.position + 1
