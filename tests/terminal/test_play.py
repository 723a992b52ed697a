"""The installed program in real pseudo-terminals, with keys sent in bursts of raw bytes."""

import pytest

from campaigns import files, load
from rules import report
from tests.support.program import PATIENCE_S, PROGRAM, turnkeeper
from tests.support.table import play
from tests.support.terminal import Terminal

pytestmark = pytest.mark.slow

UP, DOWN, HOME = "\x1b[A", "\x1b[B", "\x1b[H"


def opened(*arguments, wanted="Turn ", size=(80, 24), **env):
    terminal = Terminal([*PROGRAM, *map(str, arguments)], *size, env)
    terminal.await_text(wanted)
    return terminal


def test_a_scene_built_by_keys_with_table_rolls_out_of_order_survives_quitting(path):
    with opened(path) as terminal:
        terminal.press("aNbâssea player strength 10 fortitude 3\raOrc [Elite] strength 4\r", "Orc [Elite]")
        terminal.press(f"zfs\r{UP}ops 22 3 Hang on\rbc\r ", "Table rolls")
        terminal.press(f"{DOWN}1\r", "1 to go")
        terminal.press("9\r", "Turn 1 ")
        board = terminal.text.splitlines()[:4]
        terminal.send("q")
        assert terminal.exits_within(PATIENCE_S)
    assert "9/22" in board[2] and "×···" in board[2] and " 10 " in board[3]
    with opened(path) as terminal:
        assert terminal.text.splitlines()[:4] == board


@pytest.mark.parametrize(
    ("burst", "hp"),
    [
        ("d12\x7f5\r", 5),
        ("d9\x1bd3\r", 17),
        ("d9\x03\r\r7\r\x03", 7),
        ("d9\x1bc\x03d2\r", 18),
        ("d9\x1bh1\x1bd4\r\x1b[A", 16),
        ("d9\x1bd1" + "+0" * 20 + "\r", 19),
        ("\x1b[200~d5\rq\x1bu\r\x1b[201~\x1bd1\r", 19),
    ],
)
def test_a_burst_does_what_the_same_keys_do_slowly(game, path, burst, hp):
    play(game, "add Ana")
    with opened(path) as terminal:
        terminal.press(burst + " ", "Turn 1 ")
    assert load(path).encounter.characters["Ana"].hp == hp


@pytest.mark.parametrize(
    ("burst", "hp"),
    [
        ("17 9 fire\r\r4 d5\r", 30),
        ("17 9\r=AOrc\r", 21),
        (f"AOrc\r7 to hit, 99 damage\x17\x7f\x7f{HOME}1\r", 21),
        (":atack Ana Orc\r17 4\r\x1bOP17 9\r", 21),
    ],
)
def test_a_number_in_a_burst_lands_only_where_it_was_aimed(game, path, burst, hp):
    play(game, "system srd52; add Ana player hp=30; add Orc hp=30 ac=12; weapon Ana sword +5 1d8+3")
    with opened(path, wanted="Round 1 ") as terminal:
        terminal.press(burst + " ", "Round 2 ")
    characters = load(path).encounter.characters
    assert (characters["Orc"].hp, characters["Ana"].rolled) == (hp, ())


@pytest.mark.parametrize("prefix", [[], ["sh", "-c", "trap '' HUP; exec \"$@\"", "sh"]])
def test_the_process_ends_with_its_terminal_even_if_hangups_are_ignored(path, prefix):
    with Terminal([*prefix, *PROGRAM, str(path)]) as terminal:
        terminal.await_text("Turn 0 ")
        terminal.press(" ", "Turn 1 ")
        terminal.hang_up()
        assert terminal.exits_within(PATIENCE_S)
    assert load(path).encounter.turn == 1


def test_two_screens_play_one_campaign_and_follow_each_other(path):
    with opened(path) as old, opened(path) as new:
        new.press("   ", "Turn 3 ")
        old.await_text("Turn 3 ")
        old.press("u", "Turn 2 ")
        new.await_text("Turn 2 ")
        assert old.listen(0.5) == 0


def test_resizing_redraws_and_wide_names_keep_the_columns_straight(game, path):
    play(game, "add Ana; add 龍之介; add Zoë🐉")
    with opened(path, size=(220, 60)) as terminal:
        terminal.resize(50, 16)
        terminal.await_text("? help")
        terminal.press(":damage all 3\r", "17")
        rows = [[terminal.screen.buffer[y][x].data for x in range(50)] for y in (2, 3, 4)]
    assert len({row.index("7") for row in rows}) == 1


@pytest.mark.parametrize(
    ("arguments", "env", "colours"),
    [([], {"NO_COLOR": "1"}, set()), (["--ascii"], {"TERM": "linux"}, {"red", "green", "brown", "cyan"})],
)
def test_plain_terminals(arguments, env, colours):
    with opened("demo", *arguments, **env) as terminal:
        terminal.press(" ", "Turn 2 ")
        cells = [
            cell for row in terminal.screen.buffer.values() for cell in row.values() if cell.data.strip()
        ]
    assert {cell.fg for cell in cells} - {"default"} == colours
    assert {cell.bg for cell in cells} == {"default"}
    assert terminal.text.replace("â", "").isascii() == bool(arguments)
    assert len(files.campaign_files(files.data_folder())) == 1


def test_run_at_a_terminal_asks_for_table_rolls_and_carries_on(game, path):
    play(game, "add Ana player strength=5; prolonged Ana strength 9 as=Dig")
    with opened("run", path, wanted=">") as terminal:
        terminal.press("nope\r", "not a command")
        terminal.press("next\r", "Ana · Dig · strength · 5 dice, 6 or more")
        terminal.press("4\r", "4 of 9")
        terminal.send("quit\r")
        assert terminal.exits_within(PATIENCE_S)


def test_a_week_from_an_empty_folder_to_the_recap(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with opened(wanted="No campaigns here yet") as gm:
        gm.press("nFriday game\r\r", "Turn 0 ")
        gm.press("epGate\raAna player hp 30 strength 6\rnnowes the guild\r", "Note on Ana")
        gm.press("CtGuard hp 2d6+8\raGu\tx3\r", "Guard 3")
        gm.press("epCellar\raAssassin hidden\rpVault fire small\r", "Vault: fire")
        gm.press("epRoof\raThief strength 5\resGate\r", "Now in Gate")
        gm.send("q")
        assert gm.exits_within(PATIENCE_S)
    (file,) = tmp_path.glob("*.toml")
    with opened(wanted="Gate · turn 0") as gm, opened("watch", file) as players:
        gm.press("\r:initiative all\r\t/guard1\rd9\r ", "Turn 1 ")
        players.await_text("Guard 1 takes damage")
        gm.press("ee\r/ana\rmVault\rii5 explode Vault\r ", "Ana takes 10")
        players.await_text("Ana takes 10")
        assert "Cellar" in players.text
        assert not {"Assassin", "explosion", "guild"} & set(players.text.split())
        gm.press(f"ee\r{HOME}xxtos\r5\r nsThe thief gives up.\ree\r", "Roof has ended")
    state = report(load(file))
    assert (state["ended"], state["characters"]["Ana"]["hp"]) == (["Gate", "Cellar", "Roof"], 20)
    full, public = (turnkeeper("recap", file, *flag).stdout for flag in ([], ["--players"]))
    for text in ("## Gate", "## Cellar", "## Roof", "Ana takes 10 from fire", "The thief gives up."):
        assert text in full and text in public
    for text in ("Assassin", "explosion", "owes the guild"):
        assert text in full and text not in public


def test_a_line_longer_than_the_screen_shows_its_end(path):
    with opened(path, size=(50, 16)) as terminal:
        assert terminal.press(":log " + "word " * 30 + "last", "word last").size
