"""Mending a past step."""

from contextlib import suppress
from random import Random

import pytest

from campaigns import Game, create
from campaigns.fixing.past_step import within_reach
from campaigns.recap import read_recap
from campaigns.store import Changed
from rules import Refusal, RollsNeeded, TableResult, new_campaign
from rules.model.events import Event
from rules.model.work import finish
from tests.support.commands import random_line, start_under, under_every_game
from tests.support.table import Table, play, refusal_of
from tui.plain.recap import markdown
from tui.words.phrases import say

DUEL = "add Ana player dexterity=7 strength=6; add Guard hp=30; weapon Ana sword 5"


def sheet(game, name):
    return Table(campaign=game.campaign)[name]


def log(game):
    return [say(each.message) for each in game.log()][::-1]


def seen(game):
    return "\n".join(markdown(read_recap(game.path, for_players=True)))


def test_the_log_tells_the_mended_story_and_what_is_different(game):
    play(game, "add Orc; add Elf; damage Orc 30; kill Elf; condition Orc dazed; fix 3 damage Orc 3")
    assert log(game)[2:] == [
        "Orc takes 3: 20 → 17.",
        "Elf dies.",
        "Orc: dazed.",
        "The GM has corrected an earlier step.",
        "Now Orc has 17 hp, not 0; Orc is up.",
    ]
    assert ("goes down" in seen(game), "corrected" in seen(game)) == (False, True)
    assert "goes down" in seen(play(game, "undo"))


def test_a_step_that_can_no_longer_be_done_is_named_and_finds_nobody_else(game):
    play(game, "add Guard; add Guard Captain; say hm; damage Guard 3; fix 2 remove Guard")
    assert sheet(game, "Guard Captain")["hp"] == 20
    assert "Left out, as it can no longer be done: Guard takes 3: 20 → 17." in log(game)


def test_a_roll_that_was_never_made_is_asked_for_and_takes_no_other_steps_result(game):
    play(game, f"{DUEL}; rolled Ana 0 4; attack Ana Guard; roll Ana strength")
    with pytest.raises(RollsNeeded) as caught:
        game.play("fix 2 roll=1 5")
    assert [caught.value.requests[at].trait for at in caught.value.owed] == ["strength"]
    play(game, "rolled Ana 2; fix 3 roll=1 5")
    assert (sheet(game, "Guard")["hp"], game.campaign.encounter.characters["Ana"].rolled) == (23, ())
    assert any("Ana rolls 4" in each for each in log(game))
    play(game, "fix 2 none")
    assert (sheet(game, "Guard")["hp"], game.campaign.encounter.characters["Ana"].rolled) == (23, ())


def test_a_result_that_is_no_longer_needed_never_feeds_another_roll(game):
    play(game, f"{DUEL}; rolled Ana 4 9 3 1; attack Ana Guard; attack Ana Guard; fix 2 roll=1 0")
    assert sheet(game, "Guard")["hp"] == 24
    with pytest.raises(RollsNeeded):
        game.play("fix 2 roll=1 4")
    assert sheet(play(game, "fix 2 none"), "Guard")["hp"] == 24


def test_correcting_what_was_typed_ahead_corrects_the_roll(game):
    play(game, f"{DUEL}; rolled Ana 4 9; attack Ana Guard; fix 2 rolled Ana 4 1")
    assert sheet(game, "Guard")["hp"] == 24


def test_another_target_is_struck_with_the_same_dice(game):
    play(
        game,
        "system srd51; add Orc; add Elf x2 hp=99 ac=1; weapon Orc axe 9d12; rolled Orc 15; attack Orc elf1",
    )
    left = sheet(game, "Elf 1")["hp"]
    play(game, "fix 1 attack Orc elf2")
    assert (sheet(game, "Elf 1")["hp"], sheet(game, "Elf 2")["hp"]) == (99, left)
    assert sheet(play(game, "fix 1 roll=2 10"), "Elf 2")["hp"] == 89


def test_names_are_read_as_they_stood_and_a_fix_crosses_scenes(game):
    play(game, "add Ana player; damage Ana 3; rename Ana Eva; end; add Rat; fix 4 damage Ana 8")
    assert (sheet(game, "Eva")["hp"], sheet(play(game, "reopen 1"), "Eva")["hp"]) == (12, 12)


@pytest.mark.parametrize(
    ("line", "told"),
    [
        ("fix 3 none", "only 2 steps here"),
        ("fix 101 none", "100 steps at most"),
        ("fix 1 undo", "cannot be put into the past"),
        ("fix 1 roll=2 5", "no roll past number 1"),
        ("fix 1 roll=1 1", "2d6 cannot come to less than 2"),
        ("fix 1 roll=1", "Say which roll"),
        ("fix 2 roll=1 4", "Nothing was rolled"),
        ("fix 1 damage Elf 3", "Elf"),
    ],
)
def test_refusals(game, line, told):
    play(game, "add Orc").path.write_text(game.path.read_text().replace("Test", "Edited"))
    before = play(game, "say hm; damage Orc 2d6").campaign
    assert told in refusal_of(game.play, line)
    assert game.campaign == before


def test_another_writers_step_meanwhile_is_never_lost(game):
    play(game, "add Orc; damage Orc 3; say hm")
    fixing = game.fix("fix 2 damage Orc 5", None, game.campaign)
    next(fixing)
    play(Game(game.path), "damage Orc 1")
    with pytest.raises(Changed):
        finish(fixing)
    assert sheet(game, "Orc")["hp"] == 16


def test_the_history_grows_by_about_the_steps_played_again(game):
    def size():
        return game.store.folder.history.path.stat().st_size

    sizes = []
    for script in ("add Orc x12 hp=999; hazard orc fire 1", "damage orc1 1; next 20", "fix 21 damage orc1 2"):
        play(game, script)
        sizes.append(size())
    assert sizes[2] - sizes[1] < 1.1 * (sizes[1] - sizes[0])


def test_a_fix_of_a_secret_step_shows_the_players_nothing(game):
    play(
        game,
        "add Ana player; add Ghost hidden; next; damage Ghost 3; prepare Crypt; add Lich; switch 1; next",
    )
    before = seen(game)
    assert (
        seen(play(game, "fix 5 damage Ghost 30; fix 3 add Dracula; fix 5 before note Ana cursed")) == before
    )


def new_game(folder, game_name, more=""):
    create(path := folder / f"{len(list(folder.iterdir()))}.toml", new_campaign("Test", 1))
    return play(Game(path), ";".join([*start_under(game_name), more]))


def attempt(game, line, answers=None):
    """Whether it made a step."""
    version = game.version
    with suppress(Refusal, RollsNeeded):
        list(game.steps(line, answers=answers))
    return game.version != version


@pytest.mark.slow
@under_every_game
def test_fixing_a_step_to_what_it_was_changes_nothing_and_any_fix_is_undone_exactly(tmp_path, game_name):
    random, game, fixes = Random(game_name), new_game(tmp_path, game_name), 0
    for count in range(2000):
        if fixes == 15:
            break
        answers = {at: TableResult(random.randint(1, 4)) for at in range(random.choice([0, 30, 30]))}
        if not attempt(game, random_line(random, game_name), answers) or count % 2:
            continue
        before, story, back = game.campaign, log(game), random.randint(1, min(12, game.undo_depth))
        reach = max(steps for steps, _ in within_reach(game.store.folder.history.story(game.store.head)))
        back = min(back, reach)  # a fix can be undone, but is no step for another fix
        line = finish(game.past_step(back)).entry.commands[0].line
        game.play(f"fix {back} {line}")
        assert (game.campaign, log(game)) == (before, story), line
        other = random_line(random, game_name)
        if attempt(
            game, f"fix {back} {random.choice(['none', 'roll=1 3', other, f'before {other}'])}", answers
        ):
            after, mended, fixes = game.campaign, log(game), fixes + 1
            assert (play(game, "undo").campaign, log(game)) == (before, story)
            assert (play(game, "redo").campaign, log(game)) == (after, mended)
            assert Game(game.path).campaign == after
    assert fixes == 15


TYPED = [
    *("damage {who} {n}", "heal {who} {n}", "roll {who} strength", "next", "condition {who} dazed {n}"),
    *(
        "attack {who} {other}",
        "prolonged {who} strength 9",
        "oppose {who} strength {other}",
        "clock Alarm {n}",
    ),
]


@pytest.mark.slow
@under_every_game
def test_with_every_roll_typed_a_fixed_game_is_one_that_was_played_rightly(tmp_path, game_name):
    random, compared = Random(game_name), 0

    def line():
        who, other = random.sample(["Ana", "Beto", "guard1"], 2)
        return random.choice(TYPED).format(who=who, other=other, n=random.randint(2, 9))

    for _ in range(8):
        fixed, right = (new_game(tmp_path, game_name, "set all dice=table ac=3") for _game in range(2))
        answers = dict.fromkeys(range(99), TableResult(random.randint(2, 5)))
        lines = [each for each in (line() for _step in range(10)) if attempt(fixed, each, answers)]
        at, meant = random.randrange(len(lines)), line()
        if attempt(fixed, f"fix {len(lines) - at} {meant}", answers):
            for each in (*lines[:at], meant, *lines[at + 1 :]):
                attempt(right, each, answers)
            assert fixed.campaign == right.campaign, (lines, at, meant)
            compared += 1
    assert compared > 2


def test_the_differences_include_who_is_hidden(game):
    play(game, "add Ghost hidden; next; set Ghost visible; fix 1 none")
    assert log(game)[-1] == "Now Ghost is hidden."


def test_a_left_out_step_that_an_older_history_holds_as_typed_is_quoted():
    assert say(Event("no-longer-done", {"line": "cancel 1"}).message).endswith("be done: “cancel 1”.")
