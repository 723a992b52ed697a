"""A fix never winds the program's dice back, so that nobody can know how the next ones will fall."""

from tests.support.table import Table, play

BLOW = "damage Orc 10d100"
START = f"add Orc hp=5000; {BLOW}"


def damage_taken(table):
    return 5000 - table["Orc"]["hp"]


def first_two_blows():
    table = Table(START)
    first = damage_taken(table)
    second = damage_taken(table.play(BLOW)) - first
    assert first != second
    return first, second


def test_the_dice_of_a_dropped_step_do_not_come_up_again(game):
    _, second = first_two_blows()
    play(game, f"{START}; fix 1 none; {BLOW}")
    assert damage_taken(Table(campaign=game.campaign)) == second


def test_a_step_put_into_the_past_throws_new_dice(game):
    play(game, f"{START}; fix 1 before {BLOW}")
    assert damage_taken(Table(campaign=game.campaign)) == sum(first_two_blows())
