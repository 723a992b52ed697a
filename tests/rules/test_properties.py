from random import Random

import msgspec
from hypothesis import example, given
from msgspec.structs import replace

from campaigns.changes import difference, patched
from campaigns.toml.document import Document
from campaigns.toml.reader import read_campaign, read_encounter
from campaigns.toml.writer import Writer
from rules import Refusal, parse
from rules.coming import coming
from rules.grammar import parser
from rules.grammar.verb import Context
from rules.odds.outlook import Outlook
from rules.preview import preview
from rules.verbs import VERBS
from tests.support.commands import CAST, random_line, random_script, seeds
from tests.support.table import Table
from tui.words.phrases import say, tr


def test_the_random_scripts_carry_out_every_verb():
    done = set()
    for seed in range(150):
        table = Table()
        done |= {line.split()[0] for line in random_script(seed) if table.attempt(line)}
    assert done == {verb.term.en for verb in VERBS} - {"undo", "redo"}


@given(seeds)
def test_hit_points_stay_in_range_and_the_dead_do_nothing(seed):
    table = Table()
    for line in random_script(seed):
        table.attempt(line)
        scene = table.scene
        for each in scene.cast.values():
            assert 0 <= each.hp <= each.max_hp
            if each.dead:
                assert not (each.hazards or each.breath)
                assert not any(action.running and each.id in action.who for action in scene.actions.values())
    assert all(
        tr(each.message.template, **each.message.values, chance=0.5) for each in coming(Outlook(table.scene))
    )
    assert set(table.report["characters"]) == {each.name for each in table.scene.cast.values()}


@given(seeds)
def test_every_state_survives_saving_and_loading(seed):
    table, writer = Table(), Writer()
    for line in random_script(seed):
        if table.attempt(line):
            document = Document(table.campaign, "abc", 3)
            text = writer.campaign(document)
            loaded = read_campaign(text.encode())
            assert loaded == document, line
            assert Writer().campaign(loaded) == text, line
    for encounter in table.ended.values():
        assert read_encounter(Writer().encounter(encounter).encode()) == (encounter, [])


@given(seeds)
def test_a_change_leads_exactly_forward_and_back(seed):
    table = Table()
    for line in random_script(seed):
        before = table.campaign
        if table.attempt(line):
            stored = msgspec.json.encode(difference(before, table.campaign))
            for start, goal, forward in ((before, table.campaign, True), (table.campaign, before, False)):
                reached = patched(start, [msgspec.json.decode(stored)], forward=forward)
                assert repr(reached) == repr(goal), line  # unlike ==, it minds the order of a table


@given(seeds)
def test_the_order_of_the_list_never_changes_the_turn(seed):
    table, random = Table(), Random(seed)
    for line in random_script(seed, 40):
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


@example(129)  # when Chase Beto wins ...
@given(seeds)
def test_a_command_reads_back_from_its_spelling_in_either_language(seed):
    table = Table()
    for line in random_script(seed):
        before = Table(campaign=table.campaign)
        if not table.attempt(line):
            continue
        command = parse(before.campaign, line)
        english = parser.spell(command, Context(before.scene, "en"))
        spanish = parser.spell(command, Context(before.scene, "es"))
        assert parser.spell(parse(before.campaign, spanish), Context(before.scene, "en")) == english, spanish
        before.ended = table.ended
        before.play_line(english)
        assert before.campaign == table.campaign, english


@given(seeds)
def test_no_preview_depends_on_the_dice_to_come(seed):
    def told(table, line):
        try:
            return [say(each) for each in preview(table.scene, parse(table.campaign, line)).told]
        except Refusal as refusal:
            return say(refusal.message)

    table = Table()
    for line in random_script(seed):
        assert told(table, line) == told(Table(campaign=replace(table.campaign, seed=seed + 2)), line)
        table.attempt(line)


@given(seeds)
def test_mangled_lines_are_carried_out_or_refused_and_what_is_saved_opens(seed):
    random, table = Random(seed), Table(";".join(CAST))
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
        words = random_line(random).split(" ")
        for _ in range(random.randrange(3)):
            at = random.randrange(len(words))
            cut = random.randrange(len(words[at]) + 1)
            other = random.choice(random_line(random).split(" "))
            piece = random.choice(junk)
            words[at] = random.choice(
                [piece, other, words[at][:cut], words[at][:cut] + piece + words[at][cut:]]
            )
        line = " ".join(words)
        if table.attempt(line):
            assert (
                read_campaign(Writer().campaign(Document(table.campaign)).encode()).campaign == table.campaign
            ), line
