"""A step's entry grows with what changed, and not with the lists around it."""

import pytest

from tests.support.table import play


def growth(game, script):
    log = game.store.folder.history.path
    before = log.stat().st_size if log.exists() else 0
    play(game, script)
    return log.stat().st_size - before


@pytest.mark.slow
def test_600_notes_leave_under_a_megabyte(game):
    assert growth(game, ";".join(f"note campaign {n:03} {'a' * 146}" for n in range(600))) < 1_000_000
    assert len(play(game, "undo 599").campaign.notes) == 1


@pytest.mark.slow
def test_a_turn_with_120_characters_and_200_timers_adds_under_30_kb(game):
    play(game, "add Guard x120;" + "in 9 damage guard 1;" * 100 + "in 1 log a;" + "in 9 damage guard 1;" * 99)
    before = game.campaign
    assert growth(game, "next") < 30_000
    assert play(game, "undo").campaign == before


@pytest.mark.parametrize(
    "line", ["order guard7 down", "order guard300 1", "remove guard250", "rolled Ana 1", "roll Ana s"]
)
def test_a_small_change_to_a_long_list_is_small(game, line):
    play(game, f"add Guard x500 s=1; prolonged guard s 999; add Ana s=5; rolled Ana {'2 3 ' * 450}")
    before = repr(game.campaign)
    assert growth(game, line) < 1200
    assert repr(play(game, "undo").campaign) == before
