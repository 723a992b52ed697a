"""What a recap leaves out, whom it says it is for, and how each scene was left."""

import pytest

from tests.support.calls import turnkeeper
from tests.support.screen import Screen
from tests.support.table import play
from tui import keys
from tui.live.command_line.screen_names import key_named

TWO_SCENES = (
    "add Ana player hp=20; rename scene Gate; next; damage Ana 3; prepare Cave; switch Cave; damage Ana 9"
)
SCORE = (
    'system blades; add Mara player dice=auto; roll Mara prowl; condition Mara harm 2 "Cut arm"; '
    "use Mara vice; mark Mara stress 9; mark Mara stress 4; regain Mara coin 3"
)


def recap(game, script, *flags):
    return turnkeeper("recap", play(game, script).path, *flags).stdout


def test_hints_and_what_a_fix_changed_are_left_out(game):
    text = recap(game, "add Ana player hp=20; damage Ana 7; fix 1 damage Ana 4; condition Ana glum; days 1")
    assert "Ana takes 4" in text
    assert [said for said in ("New to this", "Now Ana", "day\\_heals") if said in text] == []


def test_an_earlier_scene_shows_the_gm_the_party_as_it_left(game):
    gate, cave = recap(game, TWO_SCENES).split("## Cave")
    assert "| Ana | 17/20 |" in gate
    assert "| Ana | 8/20 |" in cave


@pytest.mark.parametrize("since", ["next", "remove Ana", "prepare Crypt; damage Ana 1"])
def test_an_earlier_scene_shows_the_players_no_later_figures(game, since):
    script = f"add Orc; add Mule; keep Mule; {TWO_SCENES}; {since}"
    gate = recap(game, script, "--players").split("## Cave")[0]
    assert [name for name in ("Orc", "Mule", "Ana") if f"| {name} |" in gate] == ["Orc"]


def test_the_players_see_each_half_of_a_split_party_where_it_is(game):
    script = "add Ana player; add Bo player; next; damage Ana 3; send Bo Cave; switch Cave; damage Bo 9"
    gate, cave = recap(game, script, "--players").split("## Cave")
    assert "| Ana | 17/20 |" in gate
    assert "| Bo | 11/20 |" in cave


def test_after_a_fix_an_earlier_scene_does_not_show_later_wounds(game):
    gate, cave = recap(game, f"{TWO_SCENES}; fix 1 damage Ana 10").split("## Cave")
    assert "7/20" not in gate.replace("17/20", "")
    assert "| Ana | 7/20 |" in cave


@pytest.mark.parametrize("flags", [(), ("--brief",)])
def test_only_the_gms_recap_says_that_it_is_the_gms(game, flags):
    assert "This is the GM's recap" in recap(game, "add Ana player; next", *flags).splitlines()[2]
    assert "GM's" not in turnkeeper("recap", game.path, "--players", *flags).stdout


def test_a_score_tells_harm_in_the_story_and_tracks_at_the_end(game):
    story, standing = recap(game, SCORE, "--brief").split("How they stand")
    assert "Mara suffers harm (Cut arm), at level 2. Mara indulges their vice." in story
    assert "lowest" not in story
    assert "stress 4/9, trauma 1/4, coin 3" in standing
    assert "stress 4/9, trauma 1/4, coin 3" in turnkeeper("recap", game.path, "--brief", "--players").stdout


@pytest.mark.parametrize(
    ("script", "number"),
    [("add Ana player; session", 1), ("next; session", 2), ("next; session 1; session", 2)],
)
def test_play_before_the_first_mark_was_session_1(game, script, number):
    assert play(game, script).campaign.sessions == number


@pytest.mark.parametrize(
    ("word", "shown"),
    [
        *((word, "Tab shows the players'") for word in ("recap", "resumen", "crónica")),
        *((word, "e fix this step") for word in ("log", "registro", "fix", "corregir")),
        ("notes", "Overview"),
        ("rules", "The game and its house rules"),
    ],
)
def test_a_screen_opens_by_its_name(game, word, shown):
    screen = Screen(play(game, "add Orc; damage Orc 1").path).type(f":{word}")
    assert "→ Open" in screen.text
    screen.type("\r")
    assert shown in screen.type("<down>").text


def test_copying_under_tmux_says_what_it_needs(game, monkeypatch):
    monkeypatch.setenv("TMUX", "set")
    assert "set-clipboard on" in Screen(game.path).type("Lc").flat


TWO_NIGHTS = "add Ana player; next; say The bell tolls.; session; say The ferry sinks."


@pytest.mark.parametrize("first", ["", "session; "])
@pytest.mark.parametrize(
    "line", ["resumen 1", "crónica 1", "resumen de la sesión anterior", "recap 1", "recap last session"]
)
def test_an_earlier_session_is_read_by_its_number_or_as_the_last(game, path, first, line):
    play(game, first + TWO_NIGHTS)
    text = Screen(path).type(f":{line}\r").flat
    assert ("Session 1" in text, "bell tolls" in text, "ferry" in text) == (True, True, False)


def test_a_recap_with_little_in_it_says_how_to_reach_the_one_before(game, path):
    play(game, TWO_NIGHTS)
    assert "For the session before, type" in Screen(path).type("L").flat
    assert "hold no session 7" in Screen(path).type(":recap 7\r").flat


def test_going_back_to_an_earlier_session_is_remarked_on_before_it_is_done(game, path):
    play(game, TWO_NIGHTS)
    assert "This goes back to session 1, from 2." in Screen(path).type(":session 1").flat


@pytest.mark.parametrize("flags", [(), ("--players",)])
def test_the_dead_are_only_dead(game, flags):
    assert "| Orc | dead |" in recap(game, "add Orc; next; condition Orc stunned 3; kill Orc", *flags)


def test_the_preview_of_opening_a_prepared_scene_says_who_will_be_seen(game, path):
    play(game, "add Ana player; next; prepare Crypt; add Abbot; add Ghoul hidden; prepare Tower")
    assert "will see at once: Abbot F1 go there unseen" in Screen(path).type(":switch Crypt").flat


@pytest.mark.parametrize("line", ["¿cuánto oro tiene Ana?", "how much gold does Ana have", "qué lleva Ana"])
def test_a_question_about_money_opens_the_things(line):
    assert key_named(line) is keys.THINGS


@pytest.mark.parametrize("flags", [(), ("--players",)])
def test_the_dead_are_told_from_the_living_in_a_game_without_hit_points(game, flags):
    text = recap(
        game, "system blades; add Mara player; add Jack x2; next; kill Jack 1; prepare Siding", *flags
    )
    assert "| Jack 1 | dead |" in text
    assert "| Jack 2 | dead |" not in text


def test_the_story_tells_of_a_surrender_and_only_the_gm_where_someone_went(game):
    script = "add Ana player; add Bo player; add Orc x2; next; condition Orc 1 surrendered idle"
    script += "; condition Orc 2 rendido; send Bo Cellar"
    assert "Orc 1 and Orc 2 surrender. Bo goes off to Cellar." in recap(game, script, "--brief")
    players = recap(game, "next", "--brief", "--players")
    assert "Orc 1 and Orc 2 surrender." in players
    assert "Cellar" not in players


CREW = "system blades; add Ana player prowl=2; add Bo player tinker=1; next; "
FIFTH = "system srd51; add Ana player hp=20 ac=10 dice=auto; add Bo player hp=20 ac=10; add Orc hp=90; next; "
CLAWS = "weapon Orc claws 1; set Orc dice=auto; "


@pytest.mark.parametrize("flags", [(), ("--players",)])
@pytest.mark.parametrize(
    ("script", "told"),
    [
        (
            f"{CREW}roll Ana prowl rolled=4; rolled Ana 1; rolled Bo 5; joint players prowl",
            "- Ana tries prowl: partial. Ana and Bo try prowl together: partial.\n",
        ),
        (
            f"{CREW}roll Ana prowl rolled=4; roll Bo prowl rolled=4",
            "- Ana tries prowl: partial. Bo tries prowl: partial.\n",
        ),
        (
            f"{CREW}clock Title 8 visible; roll Ana sway rolled=4 then tick Title 2",
            "Ana tries sway: partial (Title, 2 of 8).",
        ),
        (f"{CREW}use Ana recover Bo result=4", "Ana is treated (Bo rolls tinker: partial)."),
        (f"{CREW}use Ana protect Bo", "Ana steps in for Bo."),
        (f"{FIFTH}{CLAWS}attack Orc Ana; attack Orc Bo", "- Orc attacks Ana and Bo.\n"),
        (f"{FIFTH}damage Ana 12 psychic", "Ana is badly hurt from psychic damage."),
        (
            f"{FIFTH}damage Ana 20; heal Ana 5; damage Ana 5",
            "Ana goes down, but gets back up. Ana goes down again.",
        ),
        (
            "add Ana player strength=5; next; prolonged Ana strength 9 as=Gate; prepare X; switch X; next",
            "Ana leaves “Gate” unfinished, at 0 of 9.",
        ),
        (
            "add Ana player strength=5; next; prolonged Ana strength 9 as=Gate; end",
            "Ana leaves “Gate” unfinished, at 0 of 9.",
        ),
    ],
)
def test_the_story_tells_only_what_happened(game, script, told, flags):
    assert told in recap(game, script, "--brief", *flags)


def test_only_the_gm_is_told_of_hidden_clocks_and_of_the_games_own_rolls(game):
    script = f"{CREW}clock Plot 8; roll Ana sway rolled=4 then tick Plot 2; roll engagement 2"
    script += '; roll asset for "Ana: boat"; rolled Ana 6; use Ana vice'
    gms, players = recap(game, script, "--brief"), recap(game, "next", "--brief", "--players")
    for words in ("(Plot, 2 of 8)", "The engagement roll: ", "The asset roll (Ana: boat): ", "overindulged"):
        assert (words in gms, words in players) == (True, False)


def test_the_players_are_not_told_what_an_npc_left_unfinished(game):
    script = "add Ana player; add Orc strength=5; next; prolonged Orc strength 9 as=Gate; end"
    assert "Orc leaves “Gate”" in recap(game, script, "--brief")
    assert "Gate" not in turnkeeper("recap", game.path, "--brief", "--players").stdout


def test_the_hint_about_sessions_is_only_for_the_gm(game, path):
    screen = Screen(play(game, "add Ana player; next").path).type("L")
    assert "marks the start of a night" in screen.flat
    assert "marks the start of a night" not in screen.type("\t").flat


def test_damage_whose_kind_is_an_adjective_is_called_damage(game):
    assert "Orc takes 14 piercing damage: 90 → 76." in recap(game, f"{FIFTH}damage Orc 14 piercing")


def test_a_scene_of_secret_steps_has_its_place_in_the_order(game):
    script = "add Ana player; prepare Gate visible; next; prepare Roof visible; clock Debt 4; tick Debt"
    text = recap(game, f"{script}; prepare Inn visible; damage Ana 1")
    assert text.index("## Gate") < text.index("Clock Debt") < text.index("## Inn")


def test_the_recap_closes_on_how_they_stand_now_after_going_back(game):
    text = recap(game, f"{TWO_SCENES}; switch Gate; damage Ana 1")
    assert text.endswith("## How they stand\n\n- Ana: 7/20.\n")


def test_the_players_are_given_no_number_for_an_unnamed_scene(game):
    assert "## Scene with no name" in recap(game, "add Ana player; next; damage Ana 1", "--players")


def test_only_the_gm_is_told_of_a_clock_left_in_an_ended_scene(game):
    assert "The clock Debt was left at 1 of 4 in Gate." in recap(
        game, "rename scene Gate; clock Debt 1/4; end"
    )
    assert "Debt" not in recap(game, "", "--players")


def test_each_fights_only_those_they_struck_at(game):
    script = "add Ana player dice=auto; add Bo player dice=auto; add Orc hp=99; add Elf hp=99"
    text = recap(game, f"system srd51; {script}; set all ac=10; attack Ana Orc; attack Bo Elf", "--brief")
    assert "Ana fights Orc. Bo fights Elf." in text


def test_a_running_poison_is_part_of_how_they_stand_and_a_dead_rat_is_no_total(game):
    text = recap(game, "add Ana player; add Rat x2; next; kill rat2; hazard Ana poison 2", "--brief")
    assert "- Ana: poison." in text
    assert "Rat 2 dies." in text
    assert "Dead:" not in text


def test_a_spanish_recap_has_no_vs(game):
    script = "system srd51; add Ana; add Orc ac=12; attack Ana Orc"
    assert " contra 12" in recap(game, script, "--lang", "es")
