"""The players' recap leaves out a player who is hidden, even from its list of who is ailing."""

import pytest

from campaigns.recap import read_recap
from tests.support.table import play
from tui.plain.recap import brief_markdown, markdown


@pytest.mark.parametrize("write", [markdown, brief_markdown])
@pytest.mark.parametrize("ailment", ["damage Ana,Shade 5", "condition Ana,Shade cursed days=3"])
def test_a_hidden_player_is_not_named(game, ailment, write):
    play(game, f"add Ana player; add Shade player hidden; session; next; {ailment}")
    recap = read_recap(game.path, for_players=True)
    assert [standing.name for standing in recap.party] == ["Ana"]
    assert "Shade" not in "\n".join(write(recap))
    assert "Shade" in "\n".join(markdown(read_recap(game.path, for_players=False)))
