"""Names that are typed after the one with which a key has begun the line."""

import pytest

from tests.support.screen import Screen


@pytest.fixture
def screen(game, path):
    for name in ("Ana", "Bo", "Cid"):
        game.play(f"add {name} player hp=10")
    return Screen(path)


def hurt(screen):
    return [one.name for one in screen.campaign.party.values() if one.hp < 10]


@pytest.mark.parametrize(("key", "meant"), [("1", ["Bo", "Cid"]), ("2", ["Ana", "Bo", "Cid"])])
def test_they_are_offered_without_it_and_with_it(screen, key, meant):
    assert "Which do you mean?" in screen.type("dBo and Cid 3\r").flat
    assert not hurt(screen)
    assert hurt(screen.type(key)) == meant


@pytest.mark.parametrize("joint", [",", "and "])
def test_a_comma_or_and_joins_them(screen, joint):
    assert hurt(screen.type(f"d{joint}Bo 3\r")) == ["Ana", "Bo"]
