"""Adding a monster under a name of its own, and several kinds on one line."""

import pytest

from rules import Refusal
from rules.language.spelling import spell
from rules.language.verb import Context
from rules.play import parse, parse_recorded
from rules.views.gm import GmView
from tests.support.table import Table

KINDS = 'template Goblin hp=7\ntemplate Bugbear hp=27\ntemplate "Cult Fanatic" hp=33'
SILT, GOBLINS = [("Father Silt", 33)], [("Goblin 1", 7), ("Goblin 2", 7)]
MADE = [
    ("add Father Silt (cult fanatic)", SILT),
    ("add Father Silt, a cult fanatic", SILT),
    ("add Father Silt the cult fanatic", SILT),
    ("add Cult Fanatic (Father Silt)", SILT),
    ("add cult fanatic named Father Silt", SILT),
    ("add a cult fanatic called Father Silt", SILT),
    ("añadir un cult fanatic llamado Father Silt", SILT),
    ("add Father Silt (cult fanatic) hp 40", [("Father Silt", 40)]),
    ("add goblin hp 9 named Grik", [("Grik", 9)]),
    ("add 2 goblins and a bugbear", [*GOBLINS, ("Bugbear", 27)]),
    ("añadir 2 goblins y un bugbear", [*GOBLINS, ("Bugbear", 27)]),
    ("add goblin x2 and bugbear", [*GOBLINS, ("Bugbear", 27)]),
    ("add a bugbear, 2 goblins, and Father Silt (cult fanatic)", [("Bugbear", 27), *GOBLINS, *SILT]),
    ("add Father Silt (cult fanatic) and 2 goblins", [*SILT, *GOBLINS]),
    ("add Ana (Lucía) hp 12", [("Ana (Lucía)", 12)]),
    ("add Grik the goblin hp 12", [("Grik the goblin", 12)]),
    ('add "Silt (cult fanatic)" hp 12', [("Silt (cult fanatic)", 12)]),
]


def cast_after(script):
    return list(Table(f"{KINDS}\n{script}").scene.cast.values())


@pytest.mark.parametrize(("line", "made"), MADE)
def test_each_comes_with_the_sheet_of_their_kind_as_typed_and_as_spelt(line, made):
    campaign = Table(KINDS).campaign
    command = parse(campaign, line)
    spelt = [spell(command, GmView(campaign, language).context()) for language in ("en", "es")]
    for said in (line, *spelt):
        assert [(character.name, character.hp) for character in cast_after(said)] == made
    assert parse_recorded(campaign, spelt[0]).args == command.args


def test_a_named_one_does_not_join_the_numbered_group():
    cast = cast_after("add 2 goblins\nadd goblin named Grik")
    assert [character.name for character in cast] == ["Goblin 1", "Goblin 2", "Grik"]


def test_a_flag_after_the_list_is_for_them_all():
    assert [character.hidden for character in cast_after("add 2 goblins and a bugbear hidden")] == [True] * 3


@pytest.mark.parametrize(
    "line",
    [
        "add 2 goblins and a bugbear hp 5",
        "add 2 hidden goblins and a bugbear",
        "add 2 goblins named Grik",
        "add Silt (fanatic)",
        "add Silt (cult fanatc)",
        "add Goblin (Bugbear)",
        "add goblin" + " and a goblin" * 12,
    ],
)
def test_a_doubtful_line_is_refused(line):
    table = Table(KINDS)
    with pytest.raises(Refusal):
        table.play_line(line)


def test_a_timer_brings_the_whole_list():
    cast = cast_after("in 1 add 2 goblins and a bugbear named Grol\nnext 2")
    assert [(character.name, character.hp) for character in cast] == [*GOBLINS, ("Grol", 27)]


@pytest.mark.parametrize("language", ["en", "es"])
def test_a_list_that_begins_with_a_group_that_is_here_reads_back(language):
    table = Table("add Guard x3")
    command = parse(table.campaign, "add Guard x2 and 2 bats")
    spelt = spell(command, Context(table.scene, language))
    assert parse(table.campaign, spelt).args == command.args
