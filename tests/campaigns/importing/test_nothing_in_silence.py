"""What an import makes of a party, a foe or a clock that is written in the GM's own way, or says of it."""

import pytest

from tests.support.offers import commands
from tests.support.table import Table, play

SHEETS = "- Pip (Lurk): Prowl 2, Finesse 2\n- Mother Vesk: Attune 3\n"
GATE = "\n## The gate\n> Fog.\n"


def cast(game):
    scenes = game.campaign.encounters.values()
    return {one.name: one for scene in scenes for one in scene.characters.values()}


@pytest.fixture
def haunted(srd):
    return play(srd, "add Ghost hp 45; save Ghost; add Mimic hp 58; save Mimic; remove Ghost,Mimic")


@pytest.mark.parametrize("heading", ["Scoundrels", "Los granujas", "The Scoundrels (tier 1)"])
def test_a_games_own_word_heads_the_party_even_beside_the_crew(game, imported, heading):
    play(game, "system blades")
    report = imported(f"## Crew\nTier 1, rep 4.\n\n## {heading}\n{SHEETS}{GATE}", "notes.md")
    assert [member.name for member in game.campaign.party.values() if member.player] == ["Pip", "Mother Vesk"]
    assert "Nobody is a player" not in report


def test_notes_that_make_no_player_say_so_and_add_tells_of_those_who_wait(game, imported):
    play(game, "system blades")
    assert "Nobody is a player yet. If those in Our lot" in imported(
        f"{GATE}## Our lot\n{SHEETS}", "notes.md"
    )
    for name in ("Pip", "Mother Vesk", "Pip player"):
        assert "waits in Our lot" in Table(f"add {name}", campaign=game.campaign).said
    play(game, 'add Pip from="Our lot"; add Vesk')
    assert (game.campaign.party["Pip"].traits["prowl"], cast(game)["Vesk"].traits) == (2, {})


def test_two_scenes_of_the_notes_may_each_add_someone_of_one_name(game, imported):
    imported(
        "".join(f"## {place}\n```turnkeeper\nadd Porter\n```\n" for place in ("Gate", "Hall")), "notes.md"
    )
    assert [len(scene.characters) for scene in game.campaign.encounters.values()] == [1, 1]


@pytest.mark.parametrize(
    "stats", ["use Ghost stats", "as Ghost", "ghost stats", "uses the Ghost stat block", "como un Ghost"]
)
def test_a_foe_takes_the_stats_that_their_line_names(haunted, imported, stats):
    imported(f"{GATE}\n- Lady Isaude, the diva ({stats})\n", "notes.md")
    assert [(one.name, one.hp, one.notes) for one in cast(haunted).values()] == [
        ("Lady Isaude", 45, ("the diva",))
    ]


@pytest.mark.parametrize(
    ("lines", "told"),
    [
        ("- 2 Ghosts\n  - they wail\n- the diva, who sings", "only a note: the diva, who sings. To add"),
        ("**Enemies:**\n1. a thing in the pit\n2. its keeper", "only a note: a thing in the pit"),
        ("- Lord Strake, the target", "not added: Lord Strake."),
        ("- 3 ushers (use Ghost stats)", "Line 5 is only a note"),
    ],
)
def test_an_item_that_gives_no_character_is_reported(haunted, imported, lines, told):
    assert told in imported(f"{GATE}\n{lines}\n", "notes.md")


def test_a_clock_may_follow_someone_on_their_line(game, imported):
    play(game, "system blades")
    report = imported(
        f"{GATE}\n- Lord Strake, the target. 4-clock: Get him alone\n"
        "- Captain Rhee (Tier 2 master duelist). Rhee's guard: 6-clock\n- Vault (Tier 2 lock)\n",
        "notes.md",
    )
    clocks = {clock.name: clock.size for clock in game.campaign.encounter.clocks.values()}
    assert (clocks, list(cast(game))) == ({"Get him alone": 4, "Rhee's guard": 6}, ["Captain Rhee"])
    assert "Lord Strake" in report
    assert "Vault" in report


@pytest.mark.parametrize(
    ("text", "is_hidden"),
    [
        ("- 1 Mimic, disguised as a trunk", True),
        ("- 1 Mimic (disfrazado de baúl)", True),
        ("> A mimic snarls.\n\n- 1 Mimic\n\nSecret: the mimic is afraid.", False),
    ],
)
def test_a_foe_in_disguise_starts_hidden_however_the_scene_is_made(haunted, imported, text, is_hidden):
    assert commands(haunted, text, "monsters")[0].endswith(" hidden") == is_hidden
    report = imported(f"## Backstage\n{text}\n", "notes.md")
    assert (cast(haunted)["Mimic"].hidden, "hidden" in report) == (is_hidden, is_hidden)
