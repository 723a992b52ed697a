"""An offer of the notes on the command line."""

import pytest

from campaigns.notebook.offers.offer import NotesOffer, TableRow
from campaigns.notebook.text import Section
from rules import report
from tests.support.screen import Screen
from tests.support.table import play
from tui.live.command_line.offered import open_offered
from tui.words.catalogue import use_language

KEY = "0123456789-012345-012345-012345"
SECTION = Section("notes.md", 1, 2, "The pit", "## The pit")


@pytest.fixture
def offering(game, path):
    def opened(command, keys="", **more):
        play(game, "add Ana player strength=6; add Beto player strength=4")
        screen = Screen(path).type(keys)
        screen.outcomes = []
        offer = NotesOffer(
            kind="rule", block=0, start=0, end=1, line=1, text="x", command=command, key=KEY, **more
        )
        open_offered(screen.stack, screen.controller, offer, SECTION, screen.outcomes.append)
        return screen

    return opened


def points(screen):
    return [sheet["hp"] for sheet in report(screen.campaign)["characters"].values()]


def test_the_cursor_waits_at_the_gap_and_one_undo_takes_back_the_tick(offering):
    screen = offering("damage them 3").type("\r")
    assert (points(screen), screen.outcomes) == ([20, 20], [])
    assert "Beto 20 → 17" in screen.type("beto").flat
    assert (points(screen.type("\r")), screen.campaign.used, len(screen.outcomes)) == ([20, 17], (KEY,), 1)
    assert "elsewhere" not in screen.poll().text
    assert (points(screen.type("u")), screen.campaign.used) == ([20, 20], ())


def test_the_marked_rows_fill_the_gap(offering):
    screen = offering("damage them 3", "<home>xx").type("\r")
    assert (points(screen), screen.controller.selection.marks) == ([17, 17], {})


def test_what_befalls_whoever_botches_says_so_and_asks_who_despite_the_marks(offering):
    screen = offering("fall them 4", "<home>xx", only_for="Quien pifie")
    assert "only when it happens: “Quien pifie”" in screen.flat
    assert (points(screen.type("\r")), screen.outcomes) == ([20, 20], [])
    assert points(screen.type("beto\r")) == [20, 8]


def test_the_preview_says_which_condition_is_left_to_the_gm(offering):
    assert "also say “blinded”" in offering("damage them 3", "<home>x", left_to_the_gm=("blinded",)).flat


def test_several_lines_have_one_preview_and_are_one_step(offering):
    screen = offering("add Rat hp=9\ndamage them 3\ndamage them 1").type("beto")
    assert all(part in screen.flat for part in ("+ add Rat", "Beto 20 → 17", "Beto 17 → 16"))
    assert (points(screen.type("\r")), screen.campaign.used) == ([20, 16, 9], (KEY,))
    assert (points(screen.type("u")), screen.campaign.used) == ([20, 20], ())


def test_a_consequence_is_previewed_with_no_complaint_about_who(offering):
    screen = offering("prolonged them strength 9 3 as=Hang\nwhen Hang fails fall them 6").type("ana")
    assert ("If Hang fails" in screen.flat, "nobody" in screen.flat.lower()) == (True, False)


def test_a_line_that_is_refused_stops_them_all(offering):
    screen = offering("damage them 3\ndamage Zed 1").type("ana\r")
    assert ("Zed" in screen.text, points(screen), screen.campaign.used) == (True, [20, 20], ())


def test_another_command_typed_in_its_place_ticks_nothing(offering):
    screen = offering("damage Ana 3\ndamage Ana 1").type("<ctrl+u>damage Beto 0<ctrl+u>add Rat hp=9\r")
    assert (points(screen), screen.campaign.used, screen.outcomes) == ([20, 20, 9], (), [])


def test_a_player_rolls_their_own_dice_for_it(offering):
    screen = offering("roll them strength", ":set Ana dice=table\r").type("ana\r")
    assert (screen.campaign.used, screen.outcomes) == ((), [])
    assert (screen.type("3\r").campaign.used, len(screen.outcomes)) == ((KEY,), 1)


def test_a_table_says_which_row_came_up(offering):
    row = TableRow(1, 4, 2)
    assert offering('table 1d4 1-4 "rain"', rows=(row,)).type("\r").outcomes[0].row == row


def test_the_line_is_in_spanish_before_it_names_anyone(offering):
    use_language("es")
    assert "prolongada fuerza meta=22" in offering("prolonged them strength 22 3").flat


def test_letters_after_a_whole_line_are_a_word_of_their_own(offering):
    screen = offering("condition Ana dazed").type("Beto")
    assert "condition Ana dazed Beto" in screen.flat


def test_figures_go_on_with_the_number_of_a_whole_line(offering):
    assert points(offering("damage Ana 1").type("2\r")) == [8, 20]


def test_a_very_low_difficulty_in_the_notes_may_be_taken_as_a_need(offering):
    screen = offering("roll them strength difficulty=2 else fall them 6").type("ana")
    assert "nearly every die" in screen.flat
    assert "need=2 else" in screen.press(["f1"]).stack.modes[1]._editor.text
