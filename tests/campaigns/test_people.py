"""People of other scenes and of ended ones: notes on them, and bringing them back."""

import shutil
from pathlib import Path

import pytest

from campaigns import Game
from campaigns.ended import EndedFiles
from rules import report
from rules.views import people
from rules.views.players import players_view
from tests.support.table import play, refusal_of
from tui.words.phrases import say

GATE = (
    'rename encounter Gate; add Ana player; add "Captain Varela" hp=40 strength=3; add Brisa; add Guard x2;'
    "give varela 3 rubies; damage varela 15; note varela limps; next; days 3"
)


@pytest.fixture
def port(game):
    return play(game, f"{GATE}; end; rename encounter Port; next")


def found(game, typed):
    return people.search(game.campaign, game.ended, typed)


def notes_on(game, typed):
    return [people.sheet_of(game.campaign, game.ended, person).notes for person in found(game, typed)]


def cast(game):
    return report(game.campaign)["characters"]


def test_someone_comes_back_with_their_wounds_things_and_notes_and_exists_once(port):
    play(port, "note varela works for the guild; add Varela")
    varela = cast(port)["Captain Varela"]
    assert (varela["hp"], varela["things"]) == (25, {"rubies": 3})
    assert port.campaign.encounter.characters["Captain Varela"].notes == ("limps", "works for the guild")
    assert not found(port, "varela")
    assert list(cast(play(port, "reopen Gate"))) == ["Ana", "Brisa", "Guard 1", "Guard 2"]
    assert [person.origin.name for person in found(Game(port.path), "varela")] == ["Port"]


def test_a_reopened_scene_has_the_notes_written_since_and_no_action_of_someone_who_left(game):
    play(
        game,
        f"{GATE.replace('; days 3', '')}; prolonged varela strength need=90 turns=50; in 5 damage varela 1",
    )
    play(game, "end; note Brisa owes us; add Varela; reopen Gate; next 6")
    assert game.campaign.encounter.characters["Brisa"].notes == ("owes us",)
    assert "Captain Varela" not in cast(Game(game.path))


def test_undo_and_redo_take_back_a_note_and_a_return(port):
    before = port.campaign
    after = play(port, "note varela none; add Varela").campaign
    assert play(port, "undo 2").campaign == before
    assert notes_on(port, "varela") == [("limps",)]
    assert play(port, "redo 2").campaign == after == Game(port.path).campaign


def test_a_fix_before_the_end_reaches_someone_who_has_come_back(game):
    play(game, "add Ana player; add Varela hp=40; damage Varela 15; end; note Varela lies; add Varela")
    game.play("fix 4 damage Varela 5")
    varela = game.campaign.encounter.characters["Varela"]
    assert (varela.hp, varela.notes) == (35, ("lies",))


def test_a_note_can_be_fixed_to_be_on_someone_else(port):
    play(port, "note varela lies; next; fix 2 note Brisa lies")
    assert (notes_on(port, "varela"), notes_on(port, "brisa")) == ([("limps",)], [("lies",)])


@pytest.mark.parametrize("away", ["prepare Port; switch Port", "keep Brisa; remove Brisa", "keep Brisa; end"])
def test_a_note_reaches_someone_in_an_open_scene_or_in_the_party_and_is_played_again(game, away):
    play(game, f"{GATE}; {away}; damage Ana 1; note brisa owes us; fix 2 damage Ana 2")
    assert notes_on(Game(game.path), "brisa") == [("owes us",)]


def test_two_of_one_name_are_never_guessed_between(port):
    play(port, "add Brisa blank hp=7; next; end")
    for line in ("add Brisa", "note Brisa lies"):
        refusal = refusal_of(port.play, line)
        assert ("from=Gate" in refusal, "from=Port" in refusal) == (True, True)
    play(port, "note Brisa from=Gate lies; add Brisa from=Port")
    assert (cast(port)["Brisa"]["hp"], notes_on(port, "brisa")) == (7, [("lies",)])


@pytest.mark.parametrize("line", ["note 2 ran away", "note guard ran away", "note var ran away"])
def test_a_number_or_part_of_a_word_names_nobody_who_is_away(port, line):
    assert "Nobody here is called" in refusal_of(port.play, line)


def test_the_start_of_a_name_here_and_a_whole_one_elsewhere_are_not_guessed_between(port):
    refusal = refusal_of(play(port, "add Brisandra").play, "note brisa lies")
    assert ("Brisandra" in refusal, "from=Gate" in refusal) == (True, True)


def test_where_and_when_someone_was_last_seen(port):
    play(port, "add Tom; keep Tom; add Mara; days 2; prepare Cave; add Troll")
    play(port, "prepare Inn; switch Inn; days 1")
    seen = [
        people.last_seen(port.campaign, port.ended, found(port, name)[0]) for name in ("bri", "tom", "mara")
    ]
    assert seen == [people.Sighting("Gate", 3, has_ended=True), *[people.Sighting("Port", 5)] * 2]
    assert people.last_seen(port.campaign, port.ended, found(port, "troll")[0]).is_to_come


def test_the_players_learn_nothing_of_a_note_or_of_a_return_that_is_prepared(port):
    before = players_view(port.campaign)
    assert players_view(play(port, "note varela is a spy").campaign) == before
    hidden = players_view(play(port, "prepare Ambush").campaign)
    assert players_view(play(port, "add Varela").campaign) == hidden
    assert cast(play(port, "switch Port; add Varela"))["Captain Varela"]["hp"] == 25


def test_a_batch_finds_those_of_a_scene_that_it_has_ended(game):
    with play(game, GATE).batch() as batch:
        for line in ("end", "add Varela"):
            batch.command(batch.parse(line))
    assert cast(game)["Captain Varela"]["hp"] == 25


def test_a_timer_brings_someone_from_an_ended_scene(port):
    port.play("in 1 add Varela")
    port.anticipate()
    assert cast(play(port, "next"))["Captain Varela"]["hp"] == 25


@pytest.mark.parametrize("spoil", [Path.unlink, lambda file: file.write_bytes(b"\xff[")])
def test_a_missing_or_damaged_file_is_named_and_stops_nothing_else(port, spoil):
    play(port, "add Mara; end")
    spoil(file := port.store.folder.ended_path(port.campaign.ended["1"].file))
    game = Game(port.path)
    assert file.name in refusal_of(game.play, "note varela lies")
    assert "Mara" in cast(play(game, "note mara lies; add Mara"))
    (added,) = game.play("add Varela")
    assert "Gate, whose file cannot be read" in say(added.events[-1].message)


def test_skimming_a_file_finds_the_same_people_as_reading_it(game):
    play(game, 'add Ana player; add "Doña O\'Ruiz"; add Tom; rename Tom Tomás; add Rat x2; kill rat1')
    play(game, 'note Tomás "dead = true [x]"; end')
    (record,) = game.campaign.ended.values()
    skimmed = EndedFiles(game.store).roll_call(record, "")
    whole = game.store.read_ended(record).characters.values()
    assert [(one.id, one.name, one.party, one.dead, 0) for one in whole] == [
        (one.id, one.name, one.party, one.dead, one.max_hp) for one in skimmed
    ]


def test_the_people_of_scenes_that_earlier_releases_ended_are_found(tmp_path):
    compared = 0
    for folder in Path(__file__).parent.glob("format-*"):
        for file in shutil.copytree(folder, tmp_path / folder.name).glob("*.toml"):
            game = Game(file)
            for record in game.campaign.ended.values():
                for person in game.store.read_ended(record).characters.values():
                    listed = [(one.sheet.name, one.origin) for one in found(game, person.name)]
                    assert ((person.name, record) in listed) == (not person.party)
                    compared += not person.party
    assert compared


def test_the_spanish_a_before_a_name_in_small_letters_makes_nobody_new(port):
    assert list(cast(play(port, "añadir a varela"))) == ["Ana", "Captain Varela"]


def test_a_newcomer_with_the_name_of_someone_dead_is_remarked_on(game):
    (added,) = play(game, f"{GATE}; kill Brisa; end").play("add Brisa")
    assert say(added.events[-1].message) == "Brisa is someone new. Brisa died in Gate."


def test_someone_kept_was_last_seen_in_the_scene_that_they_were_taken_out_of(port):
    play(port, "add Brisa; keep Brisa; remove Brisa")
    assert people.last_seen(port.campaign, port.ended, found(port, "brisa")[0]).scene == "Port"
