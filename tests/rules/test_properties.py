from itertools import chain
from random import Random

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from campaigns.changes import difference, patched
from campaigns.toml.document import Document
from campaigns.toml.reader import read_campaign, read_encounter
from campaigns.toml.writer import Writer
from rules import Refusal, parse
from rules.foresight.preview import preview
from rules.language import spelling
from rules.language.verb import Context
from rules.mechanics import RULEBOOK
from rules.model.records import replace
from tests.support.commands import (
    CAST,
    UNDER_WAY,
    random_line,
    scripts_under,
    seeds,
    start_under,
    under_every_game,
)
from tests.support.table import Table
from tui.words.phrases import say, tr

pytestmark = pytest.mark.slow

FEWER = settings(max_examples=settings().max_examples // 3)  # as each runs under every game


def test_the_random_lines_carry_out_every_verb():
    needing_a_file = {"undo", "redo", "blow", "boost", "smite", "read", "fix"}
    wanted, done = {verb.term.en for verb in RULEBOOK.verbs} - needing_a_file, set()
    # These are seldom drawn in the order that they need.
    in_order = [
        ["stop Rope", "stop Door", "system srd51", "circumstance Ana pack-tactics"],
        ["choke Ana by=guard1", "breath Ana held=2", "escape Ana", "clock Alarm 4", "tick Alarm"],
        ["track Ana strain 9 fills", "mark Ana strain", "set Ana a=1/2", "spend Ana a", "regain Ana a"],
        ["ability Ana mend do heal self 1", "use Ana mend", "prepare Crypt", "switch 1"],
    ]
    random = Random(1)
    drawn = ([random_line(random) for _ in range(40)] for _ in range(500))
    for script in chain(in_order, drawn):
        table = Table()
        done.update(line.split()[0] for line in [*CAST, *UNDER_WAY, *script] if table.attempt(line))
        if done == wanted:
            break
    assert done == wanted


@under_every_game
@FEWER
@given(data=st.data())
def test_hit_points_stay_in_range_and_the_dead_do_nothing(game_name, data):
    script = data.draw(scripts_under(game_name))
    table = Table()
    for line in script:
        table.attempt(line)
        scene = table.scene
        for each in scene.cast.values():
            assert 0 <= each.hp <= each.max_hp
            if each.dead:
                assert not (each.bearing("hazard") or each.breath)
                assert not any(action.running and each.id in action.who for action in scene.actions.values())
    assert all(
        tr(each.message.template, **each.message.values, chance=0.5)
        for each in RULEBOOK.expects(table.analysis)
    )
    assert set(table.report["characters"]) == {each.name for each in table.scene.cast.values()}


@under_every_game
@FEWER
@given(data=st.data())
def test_every_state_survives_saving_and_loading(game_name, data):
    script = data.draw(scripts_under(game_name))
    table, writer = Table(), Writer()
    for line in script:
        if table.attempt(line):
            document = Document(table.campaign, "abc", 3)
            text = writer.campaign(document)
            loaded = read_campaign(text.encode())
            assert loaded == document, line
            assert Writer().campaign(loaded) == text, line
    for encounter in table.ended.values():
        assert read_encounter(Writer().encounter(encounter, table.campaign).encode()) == (encounter, [])


@under_every_game
@FEWER
@given(data=st.data())
def test_a_change_leads_exactly_forward_and_back(game_name, data):
    script = data.draw(scripts_under(game_name))
    table = Table()
    for line in script:
        before = table.campaign
        if table.attempt(line):
            stored = msgspec.json.encode(difference(before, table.campaign))
            for start, goal, forward in ((before, table.campaign, True), (table.campaign, before, False)):
                reached = patched(start, [msgspec.json.decode(stored)], forward=forward)
                assert repr(reached) == repr(goal), line  # unlike ==, it minds the order of a table


@under_every_game
@FEWER
@given(data=st.data(), seed=seeds)
def test_the_order_of_the_list_never_changes_the_turn(game_name, data, seed):
    script = data.draw(scripts_under(game_name))
    table, random = Table(), Random(seed)
    for line in script[:48]:
        if not line.startswith(("in ", "when ")):
            table.attempt(line)
    table.attempt("rolled all 3 0 4! 1 2 5 0 0 3")
    encounter = table.campaign.encounter
    shuffled = dict(random.sample(list(encounter.characters.items()), len(encounter.characters)))
    encounters = table.campaign.encounters | {encounter.id: replace(encounter, characters=shuffled)}
    other = Table(campaign=replace(table.campaign, encounters=encounters))
    for _ in range(4):
        assert table.attempt("next") == other.attempt("next")
        assert table.campaign == other.campaign


@under_every_game
@FEWER
@given(data=st.data())
def test_a_command_reads_back_from_its_spelling_in_either_language(game_name, data):
    reads_back(data.draw(scripts_under(game_name)))


def test_a_prize_reads_back():
    reads_back([*CAST, "race Ana,Beto strength 9 as=Chase", "when Chase Beto wins damage losers 3"])


def reads_back(script):
    table = Table()
    for line in script:
        before = Table(campaign=table.campaign)
        if not table.attempt(line):
            continue
        command = parse(before.campaign, line)
        english = spelling.spell(command, Context(before.scene, "en"))
        spanish = spelling.spell(command, Context(before.scene, "es"))
        assert spelling.spell(parse(before.campaign, spanish), Context(before.scene, "en")) == english, (
            spanish
        )
        before.ended = table.ended
        before.play_line(english)
        assert before.campaign == table.campaign, english


@under_every_game
@FEWER
@given(data=st.data(), seed=seeds)
def test_no_preview_depends_on_the_dice_to_come(game_name, data, seed):
    script = data.draw(scripts_under(game_name))

    def told(table, line):
        try:
            return [say(each) for each in preview(table.analysis, parse(table.campaign, line)).told]
        except Refusal as refusal:
            return say(refusal.message)

    table = Table()
    for line in script:
        assert told(table, line) == told(Table(campaign=replace(table.campaign, seed=seed + 2)), line)
        table.attempt(line)


@under_every_game
@FEWER
@given(seed=seeds)
def test_mangled_lines_are_carried_out_or_refused_and_what_is_saved_opens(game_name, seed):
    random, table = Random(seed), Table(";".join(start_under(game_name)))
    junk = [
        *'"=,-.!%#x \t\x00\x1b²٣ß\u0301',
        "9" * 5000,
        "d",
        "1d0",
        "none",
        "",
        "''",
        '""',
        "=",
        "all",
        "-1",
        "\ud800",
    ]
    for _ in range(150):
        words = random_line(random, game_name).split(" ")
        for _ in range(random.randrange(3)):
            at = random.randrange(len(words))
            cut = random.randrange(len(words[at]) + 1)
            other = random.choice(random_line(random, game_name).split(" "))
            piece = random.choice(junk)
            words[at] = random.choice(
                [piece, other, words[at][:cut], words[at][:cut] + piece + words[at][cut:]]
            )
        line = " ".join(words)
        if table.attempt(line):
            assert (
                read_campaign(Writer().campaign(Document(table.campaign)).encode()).campaign == table.campaign
            ), line
