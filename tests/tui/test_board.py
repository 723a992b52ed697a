from random import Random

import pytest
from hypothesis import given, settings

from campaigns import Game, create, load
from rules import new_campaign, report
from rules.mechanics import RULEBOOK
from tests.support.commands import CAST, random_line, seeds
from tests.support.screen import Screen, close_screens, keys_of
from tests.support.table import play
from tui.keys import KEYS
from tui.live.core.verb_menu import options_of
from tui.words.catalogue import use_language

TABLE = "add Ana player strength=10 dexterity=4 fortitude=3; add Beto player strength=6; add Orc"
OWING = f'{TABLE}; prolonged Ana strength 22 3 as="Hang on"; prolonged Beto strength 9 as=Dig; choke Ana'


@pytest.fixture
def scene(game, path):
    return lambda script, **options: play(game, script) and Screen(path, **options)


def points(screen):
    return [each["hp"] for each in report(screen.campaign)["characters"].values()]


def test_the_routine_takes_32_keys(path):
    screen = Screen(path).type("aGuard x4\rxxxd10\rcstunned 3\r ")
    assert points(screen) == [10, 10, 10, 20]
    assert "stunned 2" in screen.row("Guard 4")
    screen.type("uuu")
    assert (points(screen), screen.presses) == ([20] * 4, 32)
    assert "Undone: Guard 1 takes 10" in screen.text


def test_an_empty_encounter_says_which_key_to_press(path):
    assert "Press a to add" in Screen(path).text


def test_text_stays_text(path):
    assert "Orc [Elite] [/] {x}" in Screen(path).type("aOrc [Elite] [/] {x}\r").row("Orc")


def test_every_verb_is_on_a_key_or_is_what_a_key_does():
    on_keys = {option.verb.term.en for key in KEYS for option in options_of(key, RULEBOOK.verbs)}
    assert {verb.term.en for verb in RULEBOOK.verbs} - on_keys == {
        "next",
        "until",
        "undo",
        "redo",
        "fix",
        "rule",
        "remind",
        "table",
        "crossoff",
        "circumstance",
        "smite",
    }
    assert len({key.default for key in KEYS}) == len(KEYS)


def test_marks_come_back_and_the_last_command_repeats_for_the_new_selection(scene):
    screen = scene("add Guard x4").type("xjxd3\r.")
    assert points(screen) == [14, 20, 14, 20]
    assert points(screen.type("<home>j.Xh1\r")) == [15, 17, 15, 20]
    assert points(screen.type("x\x1b/rd 4\rd2\r")) == [15, 17, 15, 18]


def test_the_line_leads_word_by_word_and_previews(scene):
    screen = scene(TABLE).type("f3")
    assert "3 m × 3 = 9 damage · Ana 20 → 11" in screen.text
    assert "which trait:  strength  dexterity  fortitude" in screen.type("\x1bop").text
    assert "easy 13 · even 15 · hard 18" in screen.type("s\t").text
    assert "chance 0.8%" in screen.type("22 3").text
    assert "drop=2" in screen.type("\x1bxxops 12 ").text
    assert "2d6: 2 to 12" in screen.type("\x1bd2d6").text


def test_a_refusal_keeps_the_line_and_up_recalls_earlier_ones(scene):
    screen = scene(TABLE).type("d5x\r")
    assert ": damage Ana 5x" in screen.text
    assert points(screen.type("\x7f\r:<up>\r")) == [10, 20, 20]


def test_a_missing_trait_can_be_given_without_leaving_the_line(scene):
    screen = scene(TABLE).type("xxxbh\r\r")
    assert ": set Beto,Orc fortitude=" in screen.text
    assert "held 4" in screen.type("4\r\r").row("Orc")


def test_table_rolls_are_taken_in_any_order_and_the_last_completes_the_turn(scene):
    screen = scene(OWING).type(" ")
    assert "Ana · Hang on · strength · 10 dice, 6 or more" in screen.flat
    screen.type("<up>1\r<down>4\r")
    assert "Turn 0 " in screen.text
    screen.type("9\r")
    assert "Turn 1 " in screen.text
    assert ("9/22" in screen.row("Ana"), "×···" in screen.row("Ana"), "4/9" in screen.row("Beto")) == (
        True,
    ) * 3
    assert "[9 → Hang on]" in screen.type("u").text
    assert "→ Hang on" not in screen.type("u").text


def test_moving_on_keeps_a_number_but_only_enter_completes_the_turn(scene):
    screen = scene(OWING).type(" 9<down>4\t1<up>")
    assert (screen.campaign.encounter.turn, "0 to go" in screen.text) == (0, True)
    assert "9/22" in screen.type("\r").row("Ana")
    assert "[5 → Hang on]" in screen.type(" 5\x1b").text


def test_an_endured_action_warns_when_its_member_will_not_last(scene):
    screen = scene(f"{TABLE}; prolonged Ana strength 2 3 endure as=Ledge; hazard Ana fire small")
    assert "Ledge fails in 2 turns" in screen.text


def test_a_doubled_enter_or_a_held_space_never_rolls_for_a_player(scene):
    screen = scene(OWING).type("    \r\r5\r\r\r  ")
    assert (screen.campaign.encounter.turn, screen.campaign.position) == (0, 0)
    assert screen.type("rr").campaign.encounter.turn == 1


def test_esc_puts_the_step_off_and_the_answers_are_on_disk(scene, path):
    scene(OWING).type(" 7\r\x1b")
    assert "[7 → Hang on]" in Screen(path).text


def test_a_digit_types_a_roll_ahead_and_can_change_it_but_never_steps(scene):
    screen = scene(f"{OWING}; rolled Ana 1 2; rolled Beto 3 8").type("j5\r")
    assert "[5 → Dig]" in screen.text
    assert "[later: 8]" in screen.text
    assert screen.campaign.encounter.turn == 0


def test_next_3_asks_for_each_turns_rolls(scene):
    screen = scene(f"{TABLE}; prolonged Ana strength 99").type(":next 3\r1\r2\r3\r")
    assert ("Turn 3 " in screen.text, "6/99" in screen.row("Ana")) == (True, True)


def test_a_dual_attack_skips_a_missed_hand_and_leaves_damage_one_key_away(scene):
    screen = scene(TABLE).type("tua\r0\r2\r3\r")
    assert "main hand: misses" in screen.flat
    assert "off hand: hits with 2, strength 3" in screen.flat
    assert points(screen.type("dorc 3\r")) == [20, 20, 17]


def test_the_screen_follows_other_writers_and_hand_edits(scene, game, path):
    screen = scene(TABLE)
    game.play("damage Orc 5")
    assert " 15" in screen.poll().row("Orc")
    path.write_text(path.read_text().replace("hp = 15", "hp = oops"))
    assert "NOT SAVING" in screen.poll().type(" ").text
    assert "hp = oops" in screen.flat
    path.write_text(path.read_text().replace("hp = oops", "hp = 3"))
    assert "The file was edited" in screen.poll().text
    assert points(screen.type("u")) == [20, 20, 15]


@pytest.mark.parametrize(("before", "after"), [("", "u"), (":undo", "\r"), (":undo\rU", ".")])
def test_an_undo_is_not_applied_to_a_state_that_was_never_shown(scene, game, path, before, after):
    screen = scene(OWING).type(before)
    theirs = play(game, "damage Orc 5").campaign
    assert "changed elsewhere" in screen.type(after).flat
    assert load(path) == theirs
    assert screen.type(after).campaign != theirs


def test_the_log_searches_and_rewinds(scene):
    screen = scene(f"{TABLE}; fall Orc 1; next 40; damage Ana 2").type("l/falls\r\r")
    assert ": undo 41" in screen.text
    assert "turn 0. Orc falls 1 m." in screen.text
    assert points(screen.type("\r")) == [20, 20, 17]


@pytest.mark.parametrize("page", ["\r", "l", "?", "R"])
def test_a_command_typed_over_a_page_is_carried_out(scene, page):
    screen = scene(TABLE).type(f"{page}:damage Orc 3\r")
    assert screen.controller.view.cast["Orc"].hp == 17


def test_the_sheet_and_the_house_rules_edit_in_place(scene):
    screen = scene(TABLE).type("\r\r7\r\x1bR/fall_per\r\r5\r\x1bf1\r")
    assert points(screen) == [2, 20, 20]
    assert "Falls 5 a metre" in screen.type("?/Falls\r").flat


def test_next_turn_puts_the_most_urgent_first(scene):
    text = scene(
        f"""{TABLE}; in 1 explode Beto; hazard Orc fire room; choke Ana; breath Ana failures=3
        prolonged Beto strength 3 1 as=Dig; in 4 "dawn" """,
        size=(100, 40),
    ).text
    told = [
        "Ana may suffocate: 88%",
        "Goes down: Orc",
        "explosion hits Beto. (",
        "Last turn of Dig",
        "Must roll",
        "dawn",
    ]
    assert sorted(told, key=text.index) == told


def test_a_group_folds_into_one_row_that_keys_act_on(scene):
    screen = scene("add Guard x30; add Ana").type("gd4\r")
    assert "Guard ×30" in screen.text
    assert points(screen) == [16] * 30 + [20]


def test_tab_passes_the_spotlight_and_the_cursor_goes_with_it(scene):
    screen = scene(TABLE).type("\t\t")
    assert screen.row("Beto").startswith(" ▸»Beto")
    assert "Turn 0 " in screen.text


def test_pasted_lines_never_fire_keys_and_run_only_when_told_to(scene):
    screen = scene(TABLE)
    screen.stack.paste("damage Orc 1\r\n\r\nquux u q\ndamage Orc 2")
    assert "Line 3" in screen.text
    screen.type("\r").stack.paste("damage Orc 1\r\n\r\ndamage Orc 2")
    assert points(screen) == [20, 20, 20]
    assert points(screen.type("\r")) == [20, 20, 17]
    assert points(screen.type("u")) == [20, 20, 20]


@pytest.mark.slow
@settings(max_examples=settings().max_examples // 4)
@given(seed=seeds)
def test_any_keys_at_any_size_fit_the_screen_and_a_burst_does_the_same(tmp_path_factory, seed):
    random = Random(seed)
    use_language(random.choice(["en", "es"]))
    slow, fast = (tmp_path_factory.mktemp("keys") / "game.toml" for _ in range(2))
    for file in (slow, fast):
        create(file, new_campaign("Test", 1))
        play(Game(file), ";".join(CAST))
    board_keys = [
        {"space": " "}.get(key.default, key.default) for key in KEYS if key.id not in ("quit", "suspend")
    ]
    others = [
        "enter",
        "enter",
        "escape",
        "escape",
        "tab",
        "up",
        "down",
        "end",
        "backspace",
        "left",
        *'0135 se"=,',
    ]
    keys = []
    for _ in range(25):
        keys += random.choices(board_keys + others * 2, k=random.randrange(8))
        keys += keys_of(f"\x1b\x1b\x1b:{random_line(random)}\r") if random.random() < 0.7 else []
    screen, burst = Screen(slow), Screen(fast)
    for start in range(0, len(keys), 60):
        size = random.choice([(50, 16), (80, 24), (220, 60), (123, 17), (20, 5), (1, 1)])
        frame = screen.press(keys[start : start + 60], patient=True).resize(*size).frame()
        assert all(sum(each.cell_length for each in line) <= size[0] for line in frame)
    burst.press(keys, looking=False, patient=True)
    assert load(slow) == load(fast)
    close_screens()


def test_rows_far_down_a_long_list_are_drawn_whole(game, path):
    play(
        game,
        "add Guard x300 s=3; hazard guard290 fire 3; hazard guard290 acid 2; extended guard291 s 9 as=Dig",
    )
    text = Screen(path, (100, 40)).type("<end>").flat
    assert "fire 3" in text
    assert "acid 2" in text
    assert "Dig" in text.partition("Next turn")[0]


def test_the_board_says_that_a_roll_which_was_put_off_was_not_made(scene):
    screen = scene("add Ana player strength=4").type(":roll Ana strength\r").press(["escape", "escape"])
    assert "Not done, as its rolls were put off" in screen.flat
    assert "roll Ana strength" in screen.flat
    assert ": roll Ana strength" in screen.type(" :").press(["up"]).flat


@pytest.mark.parametrize("line", ["no, eran 4", "corregir 4", "oops, it was 4"])
def test_a_word_that_the_last_number_was_another_offers_the_fix(scene, line):
    screen = scene("add Orc x2 hp=20; damage Orc2 7").type(f":{line}\r")
    assert "Correct the step: Orc 2 takes 4 damage" in screen.flat
    assert "16/20" in screen.type("1").flat
