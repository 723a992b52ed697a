"""The brief recap, and that of the last session."""

import pytest

from campaigns.recap import last_recap_of, read_recap
from tests.support.calls import turnkeeper
from tests.support.screen import Screen
from tests.support.table import play
from tui.plain.recap import brief_markdown

PARTY = "add Hero x4 player dice=auto hp=60 strength=8 dexterity=9 fortitude=4; weapon players sword 6"
SCENE = """
prepare Scene{0}; add Guard x5 hp=9 strength=3 dexterity=3; weapon guard spear 1; say It begins.
prolonged hero1,hero2 strength 9 3 as=Door; race hero3,guard5 dexterity 3 3 as=Chase; next 3
attack hero1 guard1; attack hero2 guard2; attack hero3 guard3; attack guard4 hero4; attack hero4 guard1
hazard guard4 fire 20; next; flee guard5; say It is over.; days 2; end
"""
DUEL = "add Ana player strength=5 dexterity=5; add Orc x3 hp=4; rolled Ana 3 9 3 9; "


def brief(path, *flags):
    return turnkeeper("recap", path, "--brief", *flags).stdout


def test_an_evening_of_five_scenes_fits_sixty_lines(game, path):
    play(game, f"{PARTY}; say Last week.; end; session Caves; {''.join(map(SCENE.format, range(5)))}")
    text = brief(path, "--last", "--players")
    assert (text.count("## Scene"), "Last week" in text, "Last week" in brief(path)) == (5, False, True)
    assert len(text.splitlines()) <= 60
    assert len(turnkeeper("recap", path, "--last", "--players").stdout.splitlines()) > 200


@pytest.mark.parametrize(
    ("script", "told"),
    [
        ("attack Ana orc1; attack Ana orc2", "Ana fights Orc 1 and Orc 2. Ana fells Orc 1 and Orc 2."),
        ("rule zero_hp=npcs; attack Ana orc1", "Ana kills Orc 1."),
        ("attack Ana orc1; blow miss; damage orc1 9", "Orc 1 goes down."),
        ("hazard orc fire 9; next", "Orc 1-3 go down from fire."),
        ("next; set orc run=1; extended orc run 9 as=Swim; succeed Swim orc2", "Orc 2 finishes “Swim”."),
        ("next; flee orc2", "Orc 2 flees."),
        ("next; prolonged Ana strength 9 as=Door; fail Door", "Ana fails at “Door”."),
        (
            "next; add Bea strength=5; prolonged Ana strength 9 as=Boulder; "
            "adjust Boulder join=Bea; succeed Boulder",
            "Ana and Bea succeed at “Boulder”.",
        ),
        (
            "next; set Ana fortitude=1; rolled Ana none; rolled Ana 0 0 0; choke Ana by=orc1; "
            "breath Ana held=0; next 3; release orc1",
            "Orc 1 strangles Ana. Ana is one failure away from suffocating. Ana breathes again.",
        ),
        ("next; set orc1 xp=50; kill orc1; end", "are worth 50 XP"),
        (
            "set Ana fortitude=2; rolled Ana none; rolled Ana 0; choke Ana; next; breathe Ana",
            "Ana runs out of air. Ana breathes again.",
        ),
        ("next; kill orc1; kill Ana", "Orc 1 dies. Ana dies."),
        ("system srd51; rolled Ana none; rolled Ana 15; roll Ana cha 10", "Ana tries charisma: success."),
        ("next; condition Ana harm level=2", "Ana: harm 2."),
        ("roll Ana strength", "Ana passes a test of strength."),
        ("next", "Nothing of note has happened yet."),
        ("next; damage Ana 19", "Ana is left with only 1 hit point."),
        ("system srd51; rolled Ana none; damage Ana 20; rolled Ana 1; next", "one failure away from death."),
        ("next; add Spy hidden; set Spy visible", "Spy is revealed."),
        ("next; damage Ana 1; fix 1 damage Ana 2; days 1; days 2", "3 days pass."),
        (
            "extended Ana strength 9 days=5 as=Raft; days 1",
            "Ana is not done with “Raft”: 1 of 9 (4 days left).",
        ),
    ],
)
def test_what_it_tells(game, path, script, told):
    play(game, DUEL + script)
    assert told in brief(path, "--players")


def test_it_keeps_the_secrets_of_the_whole_one(game, path):
    play(game, f"{DUEL}add SECRET hidden hp=1 lore=3; log SECRET; clock SECRET 4")
    play(game, "prolonged SECRET lore 9 daily as=SECRETJOB; days 1; attack Ana SECRET")
    assert ("SECRET" in brief(path, "--players"), brief(path).count("SECRET") > 2) == (False, True)


def test_a_scene_prepared_out_of_an_unnamed_one_stays_secret_until_it_is_played(game, path):
    play(game, "add Ana player; days 3; prepare Ambush; add Lich")
    text = turnkeeper("recap", path, "--players").stdout
    assert ("3 days" in text, "Ambush" in text, "Lich" in text) == (True, False, False)
    assert not play(game, "next").campaign.encounter.preparing


def test_with_no_session_it_says_so(game, path):
    play(game, "say Hello")
    done = turnkeeper("recap", path, "--last")
    assert ("Hello" in done.stdout, "whole campaign" in done.stderr) == (True, True)


def test_the_gm_reads_it_on_the_screen(game, path):
    play(game, "session; say The bell tolls.; log A lie.")
    screen = Screen(path).type("L")
    assert "A lie" in screen.text
    assert ("bell tolls" in screen.type("\t").text, "A lie" in screen.text) == (True, False)


def test_it_follows_the_order_of_play_from_scene_to_scene(game, path):
    play(game, "add Ana player; rename encounter Inn; say One.; prepare Road; say Two.; switch Inn; days 2")
    assert brief(path, "--players").split("\n\n")[1:] == [
        *("## Inn", "- One.", "## Road", "- Two.", "## Inn", "- 2 days pass.\n")
    ]


def test_one_key_saves_it_without_overwriting_and_one_copies_it(game, path):
    play(game, "session; say The bell tolls.; log A lie.")
    screen = Screen(path)
    assert "It has your secrets in it." in screen.type("Ls").flat
    screen.type("\tssc")
    saved = {each.name: each.read_text("utf-8") for each in path.parent.glob("*.md")}
    assert sorted(saved) == ["game-recap-1.md", "game-recap-2.md", "game-recap-gm-1.md"]
    assert screen.app.clipboard == saved["game-recap-2.md"] == brief(path, "--last", "--players")
    assert ("A lie" in saved["game-recap-gm-1.md"], "A lie" in screen.app.clipboard) == (True, False)


def test_the_gm_and_the_players_are_told_of_a_trauma(game, path):
    play(game, "system blades; add Ana player; next; mark Ana stress 9")
    assert "Ana's stress is full. Ana takes trauma (1)." in brief(path)
    assert "Ana takes trauma (1)." in brief(path, "--players")


PAIR = "add Ana player hp=30; add Bo player hp=30; give players 20 silver; next; "


def test_things_are_summed_and_what_stays_in_the_party_is_not_counted(game, path):
    play(game, f"{PAIR}give party 40 silver; share silver; give Bo 3 silver from=Ana; give Ana 1 torch")
    play(game, "give Bo 2 torches; spend players silver 2; spend players silver 2; give players 30 xp")
    play(game, "add Orc; give Orc 9 rubies; kill Orc")
    assert brief(path, "--players").split("## In all\n\n")[1].splitlines() == [
        "- The party gains 40 silver and 3 torches.",
        "- The party spends 8 silver.",
        "- Ana and Bo earn 30 XP each.",
        "- Dead: Orc.",
    ]


def test_what_happens_between_scenes_is_told_without_naming_the_next(game, path):
    play(game, f'{PAIR}prepare Ambush; switch 1; end; give party 5 gems; todo "Sell them" visible')
    text = brief(path, "--players")
    assert ("5 gems" in text, "To do: Sell them." in text, "Ambush" in text) == (True, True, False)


def test_threads_are_told_as_new_old_or_settled_and_secrets_are_kept(game, path):
    play(game, f'{PAIR}todo "Pay" visible; todo "Who?" visible; session; todo "Run" visible; done pay')
    play(game, 'todo SECRET one; todo SECRET two; done two; prepare Cellar; todo "SECRET three" visible')
    text = brief(path, "--last", "--players")
    assert [line for line in text.splitlines() if line.startswith("-")] == [
        *("- Settled: Pay.", "- To do, from before: Who?", "- To do: Run.")
    ]
    assert brief(path).count("SECRET") == 3


@pytest.mark.parametrize(("turns", "is_told"), [(2, False), (3, True), (6, True)])
def test_a_hazard_is_told_once_its_harm_is_heavy(game, path, turns, is_told):
    play(game, f"{PAIR}hazard Ana fire 4; next {turns}")
    assert brief(path, "--players").count("Ana is badly hurt from fire.") == is_told


def test_only_the_gm_is_told_of_a_correction(game, path):
    play(game, f"{PAIR}give party 4 gems; say Shiny.; fix 2 give party 7 gems")
    text = brief(path, "--players")
    assert ("7 gems" in text, "corrected" in text, "corrected" in brief(path)) == (True, False, True)


def test_days_in_a_prepared_scene_heal_at_once_and_are_told_when_it_is_played(game, path):
    play(game, f"{PAIR}rule day_heals=2; damage Ana 20; condition Ana sore days=2; prepare Port")
    play(game, "days 7; spend Ana silver 14; damage Bo 9")
    text = brief(path, "--players")
    assert ("- Ana: 24/30.\n" in text, "days" in text, "silver" in text) == (True, False, False)
    play(game, "session; next")
    text = brief(path, "--players", "--last")
    assert ("7 days pass." in text, "spends 14 silver" in text) == (True, True)


def test_the_gm_is_told_once_of_rent_that_was_not_paid(game, path):
    play(game, f"{PAIR}every 1 day spend Ana silver 15; days 4")
    assert brief(path).count("Cannot pay: Ana") == 1


@pytest.mark.parametrize(
    ("script", "told"),
    [
        ("fall Ana 5", "Ana is badly hurt from the fall."),
        (
            "set players strength=5; rolled Ana 4; rolled Bo 1; oppose Ana strength Bo",
            "Ana gets the better of Bo.",
        ),
        (
            "damage Ana 12 fire; damage Bo 1; kill Ana; damage Bo 12 fire",
            "Ana is badly hurt from fire. Ana dies. Bo is badly hurt from fire.",
        ),
    ],
)
def test_each_thing_is_told_once_and_in_its_place(game, path, script, told):
    play(game, PAIR + script)
    assert f"- {told}\n" in brief(path, "--players")


def test_a_death_in_a_prepared_scene_does_not_show_once_days_have_passed_there(game, path):
    play(game, "add Ana player; add Bo player; damage Bo 3; next; prepare Lair; kill Bo; days 1")
    assert "Bo: 17/20" in "\n".join(brief_markdown(read_recap(path, for_players=True)))


@pytest.mark.parametrize("for_players", [False, True])
def test_an_open_games_recap_is_that_of_its_file_and_leaves_the_game_no_notice(game, for_players):
    play(game, f"{PARTY}; {SCENE.format(1)}")
    from_the_file = read_recap(game.path, for_players=for_players, last=True, most_steps=99)
    recap = last_recap_of(game, for_players=for_players, most_steps=99)
    assert list(brief_markdown(recap)) == list(brief_markdown(from_the_file))
    assert recap.notices == from_the_file.notices
    assert game.notices == []
