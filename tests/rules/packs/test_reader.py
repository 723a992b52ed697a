import re
from random import Random

import pytest
from hypothesis import given

from rules import Refusal, new_campaign
from rules.dice.formulas import amount_of, value_of
from rules.foresight.samples import doubts
from rules.model.records import replace
from rules.packs.reader import lines_of, read_pack
from rules.packs.shelf import bundled, bundled_table, bundled_text
from rules.views.gm import GmView
from tests.support.commands import GAMES, random_line, seeds, start_under
from tests.support.program import ROOT
from tests.support.table import Table, refusal_of
from tui.words.phrases import say

SMALL = """title = "Small"
[rolls.move]
dice = "2d6"
add = "trait + bonus"
degrees = { hit = "total >= 7", miss = "otherwise" }
passes = ["hit"]
"""


def read(text):
    return read_pack(text.encode() if isinstance(text, str) else text, bundled_table)


def under(text):
    return Table(campaign=replace(new_campaign("Test", 1), system="own", pack=lines_of(text.encode())))


@pytest.mark.parametrize("name", GAMES)
def test_a_bundled_pack_passes_the_checks_and_speaks_spanish(name):
    pack = read(bundled_text(name))
    words = [*pack.options, *pack.notes, *pack.effects, *pack.conditions, *pack.traits.falls_back]
    words += [degree for each in pack.rolls.values() for degree in each.degrees]
    assert {each for each in words if pack.spoken(each, "es") == each} <= {"invisible"}
    texts = [text for each in pack.notes.values() for text in (each.printed, each.assumed) if text]
    assert all(each.es for each in (pack.about, *texts))


def test_no_game_but_the_default_is_named_in_the_source():
    names = "|".join(each for each in GAMES if each not in ("standard", "d10", "d100", "fate"))  # dice, too
    for file in (
        file for package in ("rules", "campaigns", "tui") for file in (ROOT / package).rglob("*.py")
    ):
        if file.parent.name == "fifth_edition" or file.name == "srd_files.py":
            continue  # they read one game's own format, or list its files
        assert not re.search(rf"\b({names})\b|\"(d10|fate)\"", file.read_text("utf-8")), file


@pytest.mark.parametrize(
    ("formula", "value"),
    [
        ("a + b * 2", 13),
        ("(a - 10) / 2", -4),
        ("a / 0", 0),
        ("min(a, b, 4) + max(a,b)", 8),
        ("a < b and not b < a", 1),
        ("a > b or a == 3 and b != 5", 0),
        ("a ≥ 3", 1),
        ("1 + (a = 3)", 2),
        ("-a", -3),
        ("2 <= a =< 4", 1),
        ("2 <= b <= 4", 0),
        ("otherwise", 1),
    ],
)
def test_a_formula(formula, value):
    assert value_of(formula, {"a": 3, "b": 5}) == value


@pytest.mark.parametrize(
    ("formula", "amount"),
    [
        ("(a)d(b)", "3d5"),
        ("a d6kh1 + b", "3d6kh1+5"),
        ("min(2, b) d6", "2d6"),
        ("max(d(b)!, d6)", "max(1d5!,1d6)"),
        ("(a - b)d6", "0d6"),
    ],
)
def test_a_formula_with_dice(formula, amount):
    assert str(amount_of(formula, {"a": 3, "b": 5})) == amount


@pytest.mark.parametrize(
    ("wrong", "right", "told"),
    [
        ("degres", "degrees", "At rolls.move.degres: there is no such key. Try degrees"),
        ("totl >=", "total >=", 'At rolls.move.degrees.hit: "totl" is not known here. Try total'),
        ('["hitt"]', '["hit"]', 'At rolls.move.passes: "hitt" is not known here. Try hit'),
        ('"2d"', '"2d6"', "At rolls.move.dice: the formula"),
        ("2d6", '"2d6"', "Line 3 is not valid TOML"),
        ("total over 7", "total >= 7", 'cannot be read from "over 7" on'),
        ("7-9", "total >= 7", "At rolls.move.degrees.hit: compare it with the dice"),
        (",\nmiss", ", miss", "Close it on that same line"),
        ("fall = false\npasses", "passes", "belongs at the top"),
        ("again = True\npasses", "passes", "in small letters"),
        ("total >= 1d6", "total >= 7", "dice cannot be rolled here"),
        ('"total < 7"', '"otherwise"', 'make the last one "otherwise"'),
        ('"100d100"', '"2d6"', "too many outcomes"),
        ('"101d6"', '"2d6"', "the limit is 100"),
        ('"7"', '"2d6"', "there are no dice here"),
        ('extends = "srd53"\ntitle', "title", "Try srd52 or srd51"),
        ("[fall]\n[rolls", "[rolls", "Harm needs hit points"),
        ("[options]\nneed = {}\n[rolls", "[rolls", "At options.need: need is taken"),
        ('[health]\nat_zero = "dying"\n[rolls', "[rolls", "At health.at_zero"),
        ("__import__('os')", "trait + bonus", "At rolls.move.add"),
    ],
)
def test_a_mistake_is_refused_with_its_key(wrong, right, told):
    assert told in refusal_of(read, SMALL.replace(right, wrong, 1))


@pytest.mark.parametrize(
    "text",
    [
        SMALL + "#" * 70_000,
        SMALL + "".join(f"[conditions.c{n}]\n" for n in range(101)),
        SMALL + "".join(f"[effects.e{n}]\n" for n in range(13)),
        SMALL.replace("trait + bonus", "1+" * 200 + "1"),
        SMALL.replace("trait + bonus", "(" * 11 + "1" + ")" * 11),
        "a = " + "[" * 20_000,
    ],
    ids=["bytes", "entries", "parts", "letters", "brackets", "depth"],
)
def test_a_pack_past_a_limit_is_refused(text):
    assert re.search("at most|limit|from 0 to 12|too deeply", refusal_of(read, text))


def test_a_pack_as_editors_save_it():
    saved = (
        b"\xef\xbb\xbf"
        + SMALL.replace("title", "Title").replace(" = ", "\t=\t").replace("\n", "\r\n").encode()
    )
    assert read("\n".join(lines_of(saved))).title == read(saved).title == "Small"


def test_extending_merges_replaces_degrees_and_takes_tables_away():
    check = 'degrees = { good = "total > 9", bad = true }\npasses = "good"'
    pack = read(f'extends = "srd52"\nfall = false\n[rolls.check]\n{check}')
    assert (pack.fall, list(pack.rolls["check"].degrees), pack.breath.fatal) == (None, ["good", "bad"], 6)
    assert pack.rolls["check"].dice == "1d20"


def test_an_effect_of_ones_own():
    venom = 'damage = 2\ncounters.turns = 3\neach_turn.turns = 1\nends.spent.when = "turns >= 3"'
    table = under(f"{SMALL}[health]\n[effects.venom]\n{venom}").play("add Ana hp=9; condition Ana venom")
    assert table["Ana"]["effects"]["venom"] == {"turns": 0, "chances": {"spent": 1}, "median_turns": 3}
    assert table.play("next 5")["Ana"]["effects"] == {}
    assert table["Ana"]["hp"] == 5


@pytest.mark.parametrize(
    ("old", "new", "doubt"),
    [
        ("miss =", 'great = "total >= 10", miss =', "great never came up"),
        ('"2d6"', '"2d6 + trait"', "counts twice"),
        ("trait + bonus", "trait", "does not name"),
        ("total >= 7", "natural >= 7", "call out a total"),
        ("[rolls", '[effects.x]\ncounters.n = 3\nends.over.when = "n <= 0"\n[rolls', "as soon as it begins"),
    ],
)
def test_what_looks_like_a_slip_is_pointed_out(old, new, doubt):
    assert [doubt in say(each) for each in doubts(read(SMALL.replace(old, new)))] == [True]


@pytest.mark.parametrize("name", GAMES)
def test_nothing_in_a_bundled_pack_looks_like_one(name):
    assert list(doubts(bundled(name))) == []


@pytest.mark.parametrize("line", ["roll Ana x bonus=1", "condition Ana weak bonus=-1", "roll Ana x need=2"])
def test_what_a_pack_would_ignore_is_refused(line):
    pool = SMALL.replace('"2d6"\nadd = "trait + bonus"', '"(trait)d6"\ndifficulty = 6')
    assert "its pack does not use" in under(pool).play("add Ana x=3").refusal(line)


def test_an_effect_may_start_its_counters_and_roll_against_them():
    fading = """[effects.fading]
        roll = "move"
        target = "5 + level"
        counters.level = 4
        start.level = 2
        after = { hit.level = -1, miss.level = 1 }
        ends.over.when = "level == 0"
    """
    table = under(SMALL.replace(">= 7", ">= target") + fading).play(
        "add Ana; condition Ana fading; rolled Ana 6 8 7 6"
    )
    assert [table.play("next").rolls[0].request.need for _ in range(4)] == [7, 8, 7, 6]
    assert table["Ana"]["effects"] == {}


PIECES = [
    *'"[]{}=.,#\n\\',
    *(
        "0",
        "-1",
        "999",
        "1000000",
        "true",
        "false",
        '""',
        "[]",
        "{}",
        "1.5",
        "trait",
        "total",
        "d",
        "d0",
        "/0",
        "!",
        "kh9",
    ),
    *(
        "(trait)d6",
        "100d6",
        "max(",
        "not ",
        "\x00",
        "é",
        '"otherwise"',
        '"1d6"',
        '"trait * 999"',
        '"dying"',
        '"1d6/(1d2-1)"',
    ),
]


def mangled(random, text):
    lines = [each for each in text.splitlines() if not each.startswith(("printed", "assumed"))]
    for _ in range(random.randint(1, 3)):
        at = random.randrange(len(lines))
        key, equals, _ = lines[at].rpartition("= ")
        cut, piece = random.randrange(len(lines[at]) + 1), random.choice(PIECES)
        other = random.choice(lines)
        lines[at] = random.choice(
            [
                "",
                other,
                key + equals + piece,
                key + equals + other.rpartition("= ")[2],
                lines[at][:cut] + piece + lines[at][cut:],
            ]
        )
    return "\n".join(lines)


@pytest.mark.slow
@given(seeds)
def test_a_mangled_pack_is_refused_or_plays(seed):
    random = Random(seed)
    for _ in range(12):
        game = random.choice(GAMES)
        text = mangled(random, bundled_text(game))
        try:
            read(text)
            table = under(text)
        except Refusal as refusal:
            assert say(refusal.message)
            continue
        for line in [
            *start_under(game)[game != "standard" :],
            *(random_line(random, game) for _ in range(25)),
        ]:
            table.attempt(line)
        view = GmView(table.campaign)
        assert all(fact.label for id in table.scene.cast for fact in view.facts(id))
        assert all(each.message for each in view.next_turn())
        assert table.report["system"] in ("own", "standard")


def test_a_pack_that_extends_another_replaces_its_dice_if_whole():
    pack = read('extends = "srd52"\n[rolls.check]\ndice_if = { adv = "3d20kh1" }')
    assert pack.rolls["check"].dice_if == {"adv": "3d20kh1"}
