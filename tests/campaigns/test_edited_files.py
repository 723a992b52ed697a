import re
from pathlib import Path
from random import Random

import pytest
from hypothesis import given

from campaigns import Game, files, load
from campaigns.toml.document import Document
from campaigns.toml.reader import has_comments, read_campaign
from campaigns.toml.writer import Writer
from rules import Refusal
from tests.support.commands import scripts, seeds
from tests.support.program import ROOT
from tests.support.table import Table, play, refusal_of
from tui.plain.show import describe
from tui.words.phrases import say

INN = (ROOT / "campaigns/demos/inn.toml").read_text("utf-8")
ANA = "[encounters.Inn.characters.Ana]\n"


def edit(path, old, new):
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new))


def hp(game):
    return game.campaign.encounter.characters["Ana"].hp


@pytest.mark.parametrize("while_open", [True, False])
def test_an_edit_is_a_step_of_its_own(game, path, while_open):
    play(game, "add Ana")
    edit(path, "\nhp = 20", "\nhp = 11")
    game = game if while_open else Game(path)
    assert [hp(play(game, line)) for line in ("damage Ana 1", "undo", "undo", "redo")] == [10, 11, 20, 11]


@pytest.mark.parametrize("steps", [1, 3])
def test_an_editor_that_saves_an_old_version_loses_nothing(game, path, steps):
    old = play(game, "add Ana").store.path.read_text()
    play(game, "damage Ana 1;" * steps)
    path.write_text(old)
    game.refresh()
    assert "earlier version" in say(game.store.notices[0])
    assert [hp(game), hp(play(game, "undo"))] == [20, 20 - steps]


def test_a_hand_written_file_is_left_alone_until_a_step_and_then_kept_once(tmp_path):
    path = tmp_path / "inn.toml"
    path.write_text(INN, "utf-8")
    game = Game(path)
    game.refresh()
    assert path.read_text("utf-8") == INN
    (notice,) = play(game, "next; next").store.notices
    assert Path(notice.values["file"]).read_text("utf-8") == INN
    assert not play(Game(path), "next").store.notices


def test_a_mistake_in_an_ended_encounters_file_is_named(game):
    play(game, "add Orc strength=5; prolonged Orc strength 9; end")
    edit(next(game.store.folder.path.glob("ended-*")), 'who = ["Orc"]', 'who = ["Ork"]')
    assert '"Ork" is not in the file' in refusal_of(game.play, "reopen 1")


def test_a_hash_inside_text_is_no_comment():
    assert not has_comments(b'a = "#1 \\" #"\nb = \'#\'\nc = """\n# "x"\n"""')
    assert has_comments(b'a = "#1" # so')


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: "\ufeff" + text,
        lambda text: text.replace("\n", "\r\n"),
        lambda text: text.replace("\n", "\n\n\t"),
        lambda text: text.replace("format = 1\n", "").rstrip(),
        lambda text: text.replace('who = "Nbâssea"', 'who = ["NBASSEA"]').replace('"Hall"', '"hall"'),
        lambda text: (
            text.replace("hp = 28", "HP = 28.0")
            .replace("armour", "Armor")
            .replace('"extended"', '"Extended"')
        ),
        lambda text: text.replace("strength", "Fuerza").replace("fall Nixmahr", "CAER nix"),
        lambda text: text.replace('"Nbâssea"', '"Nba\u0302ssea"'),
    ],
)
def test_a_file_as_people_save_it_reads_like_the_clean_one(saved):
    assert saved(INN) != INN
    assert read_campaign(saved(INN).encode()) == read_campaign(INN.encode())


@pytest.mark.parametrize(
    ("content", "named"),
    [
        ("", "not a Turnkeeper campaign"),
        ('[project]\nname = "x"', "not a Turnkeeper campaign"),
        ("format = 4\nnovelty = 1", "Upgrade Turnkeeper"),
        ("format = 1\nname = The Inn", "Line 2 is not valid TOML: “name = The Inn”"),
        ("format = 1\n[characters.Ana]", "Put it under [encounters.NAME]"),
        ("format = 1\n[rules]\npool_sides = 1", "rules.pool_sides: give a whole number from 2 to 100, not 1"),
        (ANA + ANA, "Line 2 repeats a name"),
        (ANA + ANA.replace("Ana", "ANA"), "ANA is given twice"),
        (ANA + 'hp = "lots"', 'Ana.hp: give a whole number from 0 to 999999, not "lots"'),
        (ANA + "hp = 30\nmax_hp = 20", "more than the maximum"),
        (ANA + "armuor = 3", "Ana.armuor: there is no such key. Try armour"),
        (ANA + "strength = 3", "traits.strength = 5"),
        (ANA + 'name = "A\\u001b[2J"', "Ana.name: There is a control character (U+001B)"),
        (ANA + "breath.held = 2", "Ana has no fortitude"),
        (ANA + 'place = "Hal"\n[encounters.Inn.places.Hall]', '"Hal" is not in the file. Known: Hall'),
        (ANA + "hazards.fire = 10", "a table with damage"),
        (ANA + '[encounters.Inn.actions.A]\nkind = "race"', "actions.A: add need"),
        (
            ANA + '[[encounters.Inn.timers]]\nturns = 1\ndo = "fall Anna 3"',
            'timers.1: Nobody here is called "Anna"',
        ),
        (ANA + '[[encounters.Inn.timers]]\nturns = 1\ndo = "undo"', "“undo” cannot go inside"),
        ('format = 1\n[ended.A]\nfile = "../../x"', "ended.A.file"),
        (ANA + "hp = " + "9" * 5000, "thousands of digits"),
        ("a = " + "[" * 5000, "nested too deeply"),
        ("a." * 50_000 + "a = 1", "nested too deeply"),
        ("".join(ANA.replace("Ana", f"A{n}") for n in range(2001)), "more than 2000 characters"),
        ("#" * (16 * 1024 * 1024 + 1), "16 MB"),
        ('format = 1\nname = "Nbâssea"'.encode("cp1252"), "Line 2 is not UTF-8"),
        (INN.encode("utf-16"), "Save the file as UTF-8"),
    ],
    ids=lambda value: ascii(value[:30]),
)
def test_a_mistake_is_named_and_the_file_is_not_touched(game, path, content, named):
    good = play(game, "add Ana").store.path.read_bytes()
    data = content.encode() if isinstance(content, str) else content
    path.write_bytes(data)
    assert named in refusal_of(game.play, "next")
    assert path.read_bytes() == data
    path.write_bytes(good)
    assert play(game, "next").campaign.encounter.turn == 1


@pytest.mark.slow
@given(scripts, seeds)
def test_a_mangled_file_is_refused_or_can_be_played_and_saved(script, seed):
    random, table = Random(seed), Table()
    for line in script[:48]:
        table.attempt(line)
    values = [
        "0",
        "-1",
        "1",
        "999",
        "1.5",
        "nan",
        "true",
        '""',
        '" "',
        '"Ana"',
        '"all"',
        '"breath"',
        "[]",
        "{}",
        "[1]",
    ]
    values += [
        '["Ana", "Ana"]',
        '"5%"',
        "1979-05-27",
        '"race"',
        '"running"',
        '[""]',
        '"Cellar"',
        "[{}]",
        "[[]]",
    ]
    for _ in range(25):
        rows = random.choice([INN, Writer().campaign(Document(table.campaign))]).splitlines()
        for _ in range(random.randint(1, 2)):
            at, other = random.randrange(len(rows)), random.choice(rows)
            changed = re.sub("= .*", f"= {random.choice(values)}", random.choice([rows[at], other]))
            rows[at] = random.choice(
                ["", changed, f"{rows[at]}\n{changed}", f"{rows[at]}\n{other}", rows[at][:-1]]
            )
        try:
            opened = Table(campaign=read_campaign("\n".join(rows).encode()).campaign)
        except Refusal as refusal:
            assert say(refusal.message)
            continue
        opened.ended = table.ended
        assert list(describe(opened.campaign))
        for line in (
            "set all dice=auto",
            "next 2",
            "remove guard1",
            "switch Bridge",
            "next",
            "end",
            "reopen 1",
        ):
            opened.attempt(line)
        assert (
            read_campaign(Writer().campaign(Document(opened.campaign)).encode()).campaign == opened.campaign
        )


@pytest.mark.parametrize("name", files.DEMOS)
def test_each_demo_is_mid_scene_and_plays_to_an_end(name, tmp_path):
    game = Game(files.create_in(tmp_path, files.demo(name)))
    scene = game.campaign.encounter
    assert any(each.running for each in scene.actions.values()) or scene.round.acting
    game.play("next 12")
    assert not any(each.running for each in load(game.store.path).encounter.actions.values())
