"""Open threads: `todo` and `done`."""

import pytest

from rules import Refusal
from rules.views.gm import GmView
from rules.views.players import players_view
from tests.support.table import Table, play

THREE = 'add Ana player hp=20; todo Ana seeks the key; todo "Pay Anselmo" visible; todo Copy the key, 2 times'


def shown(table):
    return players_view(table.campaign).threads


def test_a_thread_is_secret_unless_visible_follows_its_quotation():
    table = Table(f"{THREE}; todo make the door visible")
    assert 'write `todo "make the door" visible`' in table.said
    assert (table.report["todo"][-1], shown(table)) == ("make the door visible", ["Pay Anselmo"])


def test_a_secret_can_be_shown_later_and_none_is_opened_twice():
    table = Table(f'{THREE}; todo "Ana seeks the key" visible')
    assert shown(table) == ["Ana seeks the key", "Pay Anselmo"]
    assert "thread 2" in table.refusal("todo pay anselmo")


@pytest.mark.parametrize("words", ["2", "#2", "anselmo", "pay ans", "the Anselmo", '"Pay Anselmo"'])
def test_done_takes_a_number_or_words(words):
    assert Table(f"{THREE}; done {words}").report["todo"] == ["Ana seeks the key", "Copy the key, 2 times"]


def test_done_never_chooses_between_two():
    table = Table(THREE)
    assert '`done "Ana seeks the key"` or `done "Copy the key, 2 times"`' in table.refusal("done key")
    assert "2 (Pay Anselmo)" in table.refusal("done 4")
    assert "is not an open thread" in table.refusal('done "door"')
    assert "No open thread fits" in table.refusal("done door")


def test_a_number_is_never_given_out_again():
    table = Table(f"{THREE}; done 3; done 1; todo Sleep")
    assert [thread.number for thread in table.campaign.threads] == [2, 4]


def test_a_fix_that_renumbers_the_threads_closes_the_same_one(game):
    play(game, "todo One; todo Two; todo Three; done 2; fix 4 log nothing")
    assert [thread.text for thread in game.campaign.threads] == ["Three"]


def test_a_timer_can_open_and_close_one():
    table = Table(f'{THREE}; in 1 done 2; in 1 todo "Flee" visible; next')
    assert shown(table) == ["Flee"]


@pytest.mark.parametrize(
    "opening", ["switch Cellar", "switch Cellar; next; end", "switch Cellar; prepare Cellar; next"]
)
def test_one_from_a_prepared_scene_waits_for_that_scene(opening):
    table = Table('add Ana player; next; prepare Cellar; todo "Free the ghost" visible; switch 1; next')
    assert shown(table) == []
    assert shown(table.play(opening)) == ["Free the ghost"]


def test_one_from_a_scene_that_is_never_played_is_never_shown():
    table = Table('add Ana player; next; prepare Cellar; todo "Free the ghost" visible; end; next')
    assert (shown(table), table.report["todo"]) == ([], ["Free the ghost"])


@pytest.mark.parametrize(
    "line",
    [
        *("todo el grupo baila", "todo el barco arde", "todo arde", "ana todo", "ana hecho"),
        *("ana pendiente de la puerta", 'pendiente "Huir" visble', 'pendiente visible "Huir"'),
    ],
)
def test_a_doubtful_line_touches_no_thread(line):
    with pytest.raises(Refusal):
        GmView(Table(THREE).campaign, "es").understand(line)


@pytest.mark.parametrize(
    ("line", "meant"),
    [
        ("todo el mundo recibe 3", "daño jugadores 3"),
        ("todo pagar a Urraca", "todo pagar a Urraca"),
        ("pend: el grupo debe 10", 'pendiente "el grupo debe 10"'),
        ("curar Ana todo", "curar Ana todo"),
    ],
)
def test_how_a_spanish_line_is_read(line, meant):
    assert GmView(Table(f"{THREE}; damage Ana 2").campaign, "es").understand(line).line == meant
