import pytest

from rules.mechanics import RULEBOOK
from rules.model.scene import Scene
from tests.support.screen import Screen
from tests.support.table import play
from tui.keys import KEYS
from tui.live.core.verb_menu import options_of

# In English, then in Spanish. A GM's fingers know these, so they never change.
RELEASED = """
in=ie when=wc cancel=ca set=sp remove=rq keep=kc clear=cl save=ag template=ta forget=fo kill=im revive=er
hazard=hp hazard_fire=ff hazard_electricity=ee preset=pr explode=xx hold=ha choke=cf breathe=br
release=rs breath=el prolonged=pp extended=ee race=rc succeed=sl fail=ff adjust=aa pause=pp resume=rr
roll=rt joint=jc oppose=oo divide=dd dual=ub rolled=ls switch=si prepare=pp copy=cc end=et reopen=rr
initiative=ii order=oo spotlight=sf fold=fp note=nn note_scene=ee note_campaign=cc log=la say=sb
rename=rr rename_scene=ou rename_campaign=am
"""
MENUS = [options for key in KEYS if len(options := options_of(key, RULEBOOK.verbs)) > 1]


def test_released_letters_stay():
    letters = {f"{each.label.replace(' ', '_')}={each.letters}" for menu in MENUS for each in menu}
    assert set(RELEASED.split()) <= letters


@pytest.mark.parametrize("language", [0, 1])
def test_no_two_options_of_a_menu_share_a_letter(language):
    for menu in MENUS:
        assert len({each.letters[language] for each in menu}) == len(menu)


def test_enter_picks_what_it_always_has():
    assert {menu[0].label for menu in MENUS} >= {
        *("in", "set", "hazard", "hold", "prolonged", "succeed", "roll", "switch", "initiative", "note")
    }


def test_initiative_for_everyone_is_three_keys(game, path):
    play(game, "add Ana player dexterity=5; add Orc x2 dexterity=3")
    screen = Screen(path).type("vt\r")
    assert "Table rolls" in screen.flat
    assert all(
        each.initiative is not None for each in Scene(screen.type("\x1b\x1bva\r").campaign).cast.values()
    )
