"""What the overview begins with."""

import pytest

from campaigns.recap import latest_passages
from tests.support.screen import Screen
from tests.support.table import play


def test_it_begins_with_the_last_night_even_once_the_next_is_marked(game, path):
    play(game, "add Ana player; say Long ago.; session; say The bell tolls.; todo Find the bell; session")
    text = Screen(path).type("N").text
    assert text.index("The bell tolls.") < text.index("1 Find the bell (secret)")
    assert "Long ago" not in text


def test_a_long_night_is_cut_to_its_end(game, path):
    play(game, "; ".join(f"say Part {number} of a story that goes on and on." for number in range(30)))
    text = Screen(path).type("N").text
    assert ("Part 29" in text, "Part 9" in text) == (True, False)


def test_it_reads_only_the_end_of_a_long_history(game):
    play(game, "say Hello.")
    steps = iter(list(game.past_steps()) * 5000)
    assert latest_passages(game.campaign, steps)
    assert len(list(steps)) > 4500


def test_it_lists_what_falls_due_the_soonest_first(game, path):
    play(game, "next; in 10 days remind Revenge; in 2 days remind Market; end")
    text = Screen(path).type("N").text
    assert text.index("Coming due") < text.index("Market") < text.index("Revenge")


@pytest.mark.parametrize("keys", ["2\r", "jj\r\r"])
def test_a_thread_is_closed_by_its_number_or_its_line(game, path, keys):
    play(game, "todo Find the bell; todo Ring it")
    Screen(path).type(f"N{keys}")
    game.refresh()
    assert [thread.text for thread in game.campaign.threads] == ["Find the bell"]
