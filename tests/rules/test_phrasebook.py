"""Every rewrite's example is read as the command that it gives, needs that rewrite, and is carried out."""

import pytest

from rules import Refusal
from rules.foresight import meaning
from rules.language import parser
from rules.language.phrasebook import REWRITES, Phrasebook, rewrites_of
from rules.language.slots.table import SLOTS
from rules.packs import shelf
from rules.packs.checking import PATTERN_SLOTS
from rules.views.gm import GmView
from tests.support.phrases import EVERY_REWRITE, command_of, game_for, scene
from tests.support.sweeps import sampled
from tests.support.table import Table, play, refusal_of

TWO_WAYS = (
    "Siege +1",
    "Orc stealth +7",
    "Ana strain +2",
    "Ana -1 strain",
    "Orc stealth 15",
    "Ana stealth 17",
    "next turn",
    "siguiente",
    "el grupo tiene 5 gp",
)


def readings(campaign, typed):
    """Whether the screen is sure of a line, and the commands that it takes it for or offers."""
    view = GmView(campaign)
    try:
        is_sure, lines = True, [view.understand(typed).line]
    except Refusal as refusal:
        is_sure, lines = False, refusal.lines + view.suggestions(typed, refusal)
    return is_sure, [command_of(campaign, line) for line in lines]


EXAMPLES = [rewrite.example for _, rewrite in EVERY_REWRITE]


@pytest.mark.parametrize(("game", "rewrite"), sampled(EVERY_REWRITE, one_in=6), ids=EXAMPLES)
def test_the_example_gives_its_command_and_that_is_carried_out(game, rewrite):
    campaign = scene(game)
    is_sure, commands = readings(campaign, rewrite.example)
    assert command_of(campaign, rewrite.gives) in filter(None, commands)
    is_one_of_two = rewrite.example in TWO_WAYS  # these are there to raise a question
    assert is_sure == (rewrite.is_sure and not is_one_of_two)
    table = Table(rewrite.gives, campaign=campaign)
    assert "unchanged" not in [event.code for event in table.events]


@pytest.mark.parametrize(("game", "rewrite"), sampled(EVERY_REWRITE, one_in=20), ids=EXAMPLES)
def test_the_example_needs_its_rewrite(game, rewrite, monkeypatch):
    campaign = scene(game)
    monkeypatch.setattr(meaning, "deed_in", lambda typed, context: None)  # it reads some of these too
    with_it = readings(campaign, rewrite.example)
    others = Phrasebook(row for row in (*REWRITES, *rewrites_of(shelf.pack_of(campaign))) if row != rewrite)
    monkeypatch.setattr(meaning, "for_the_screen", lambda pack: others)
    assert readings(campaign, rewrite.example) != with_it


@pytest.mark.parametrize(
    "rewrite", [row for row in REWRITES if row.stage == "verb"], ids=lambda row: row.example
)
def test_each_other_word_for_a_verb_will_do(rewrite):
    campaign, words = scene(game_for(rewrite)), rewrite.pattern.split("|")
    (shown,) = set(words) & set(rewrite.example.split())
    for word in words:
        typed = rewrite.example.replace(shown, word)
        assert command_of(campaign, rewrite.gives) in readings(campaign, typed)[1], typed


@pytest.mark.parametrize(("game", "rewrite"), sampled(EVERY_REWRITE, one_in=6), ids=EXAMPLES)
def test_a_script_has_only_the_tidying(game, rewrite):
    campaign = scene(game)
    is_read_alike = command_of(campaign, rewrite.example) == command_of(campaign, rewrite.gives)
    assert is_read_alike == (rewrite.stage == "tidying" or "<group-and-number>" in rewrite.pattern)


@pytest.mark.parametrize(("game", "rewrite"), sampled(EVERY_REWRITE, one_in=20), ids=EXAMPLES)
def test_a_final_full_stop_changes_only_the_gms_own_text(game, rewrite):
    campaign = scene(game)
    is_sure, commands = readings(campaign, rewrite.example)
    if not (is_sure and GmView(campaign).understand(rewrite.example).reading.ends_in_text):
        assert readings(campaign, rewrite.example + ".") == (is_sure, commands)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("condition Orc prone.", "condition Orc prone"),
        ("damage Orc 3 fire!", "damage Orc 3 fire"),
        ("damage Orc 3 fire;", "damage Orc 3 fire"),
        ("wait 2 turns.", "wait 2 turns"),
        ("prepare Crypt.", "prepare Crypt"),
        ("prepare Ambush!", 'prepare "Ambush!"'),
        ('prepare "The End."', 'prepare "The End.".'),
        ("add Bo Jr.", 'add "Bo Jr."'),
        ("add J.R.", 'add "J.R."'),
        ("log It rains.", 'log "It rains."'),
        ("in 2 remind The roof falls.", 'in 2 remind "The roof falls."'),
    ],
)
def test_a_final_mark_is_no_part_of_the_last_word_in_a_script_or_on_the_screen(typed, meant):
    campaign = scene("standard")
    assert command_of(campaign, typed) == command_of(campaign, meant) is not None
    assert readings(campaign, typed) == (True, [command_of(campaign, meant)])


def test_names_are_placed_in_the_line_as_it_was_typed():
    typed = "in 2 cond Orc pro by=Bea"
    mentions = parser.mentions(typed, GmView(scene("standard")).context())
    assert [typed[mention.start : mention.end].strip() for mention in mentions] == ["Orc", "Bea"]


OWN_PACK = """extends = "standard"
[rewrites.pray]
pattern = "{pattern}"
line = "{line}"
example = "Ana prays for 3"
gives = "heal Ana 3"
"""


def test_a_pack_of_ones_own_adds_a_phrase(game, tmp_path):
    text = OWN_PACK.format(pattern="<who> prays|reza [for|por] <amount>", line="heal {who} {amount}")
    (tmp_path / "own.toml").write_text(text)
    play(game, f"add Ana; damage Ana 5; system {tmp_path}/own.toml")
    assert GmView(game.campaign).understand("ana reza por 3").line == "heal Ana 3"
    assert set(PATTERN_SLOTS) <= set(SLOTS)


@pytest.mark.parametrize(
    ("pattern", "line", "problem"),
    [
        ("<whom> prays", "heal all 3", '"whom" is not known here'),
        ("", "heal all 3", "from 1 to 8"),
        ("<text> and <text2>", "heal all 3", "given twice"),
        ("<who> prays", "heal {one} 3", "one slot of the pattern"),
        ("<who> prays", "heal {who.title} 3", "one slot of the pattern"),
        ("<who> prays", "heal {who 3", "one slot of the pattern"),
    ],
)
def test_a_packs_faulty_phrase_is_refused(game, tmp_path, pattern, line, problem):
    (tmp_path / "own.toml").write_text(OWN_PACK.format(pattern=pattern, line=line))
    assert problem in refusal_of(game.play, f"system {tmp_path}/own.toml")
