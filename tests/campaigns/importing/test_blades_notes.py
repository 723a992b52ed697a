"""A score's notes: its clocks, and what the crew counts."""

import pytest

from campaigns.importing.notes.bare_lines import clock_command
from campaigns.recap import read_recap
from tests.support.table import play
from tui.words.phrases import say

SCORE = """## Crew
The Ashen Hounds (Shadows). Tier 1, Rep 3, Heat 2, Wanted 0, Coin 2.

## Party
- **Vex** (Lurk): Prowl 2, Finesse 2, Coin 3

## The gate
The Lampblacks are Tier 2, and add heat 1.

- Clock: Alarm (6)
"""


@pytest.mark.parametrize(
    ("item", "command"),
    [
        ("Clock: Gate lock (4)", 'clock "Gate lock" 4'),
        ("Clock: Alarm, 12 segments", 'clock "Alarm" 12'),
        ("Reloj: Alarma (6)", 'clock "Alarma" 6'),
        ("Captain Rusk, Tier 3 duelist, 8-clock", 'clock "Captain Rusk" 8'),
        ("Vault door: 6-segment clock", 'clock "Vault door" 6'),
        ("Clock: Ghost wakes 8 segments", 'clock "Ghost wakes" 8'),
        ("Faction clock (hidden): Hale closes in, 6 segments, 2 filled", 'clock "Hale closes in" 2/6'),
        ("Odile's project: Decode the ledger (8 segments)", 'clock "Decode the ledger" 8'),
        ("Long-term project: Map the sewers 3/8", 'clock "Map the sewers" 3/8'),
        ("Reloj de facción (oculto): La redada (6 segmentos, 1 lleno)", 'clock "La redada" 1/6'),
        ("Escape (4 segments, visible)", 'clock "Escape" 4 visible'),
        ("Clock: stopped at 4", ""),
        ("Clock: it strikes at dawn", ""),
    ],
)
def test_a_clock_is_read_as_gms_write_one(item, command):
    assert clock_command(item) == command


def test_the_crews_tallies_go_to_the_stash_once(game, imported):
    play(game, "system blades")
    assert "In the stash: 1 tier, 3 rep, 2 heat" in imported(SCORE, "notes.md")
    assert game.campaign.stash == {"tier": 1, "rep": 3, "heat": 2, "coin": 2}
    assert [clock.size for clock in game.campaign.encounter.clocks.values()] == [6]
    assert "Counted already" in imported(SCORE.replace("Rep 3", "Rep 5"), "notes.md")
    assert game.campaign.stash == {"tier": 1, "rep": 3, "heat": 2, "coin": 2}


def test_the_recap_adds_up_coin_but_not_what_the_crew_began_with(game, imported):
    play(game, "system blades")
    imported(SCORE, "notes.md")
    play(game, "rolled Vex 4; roll Vex prowl; spend Vex coin 2; give stash 6 coin")
    accounts = [say(account) for account in read_recap(game.path, for_players=False).accounts]
    assert accounts == ["The party gains 6 coin.", "The party spends 2 coin."]


def test_clocks_need_no_bullet_and_a_tier_makes_an_npc(game, imported):
    play(game, "system blades")
    report = imported(
        "## The gate\n- Sergeant Krop: Tier 2, takes bribes\n- The Eels: Tier 1, heat 3\n\n"
        "Clock: Alarm (6)\nOpen the lock, 4-clock.\n"
        "The wire is live. They\nneed care, 6-clock, or it bites.\n\n"
        "## Factions\n- Lampblacks: Tier 2\n",
        "notes.md",
    )
    (scene,) = game.campaign.encounters.values()
    assert {clock.name: clock.size for clock in scene.clocks.values()} == {"Alarm": 6, "Open the lock": 4}
    assert [character.name for character in scene.characters.values()] == ["Sergeant Krop"]
    assert "A clock has a line to itself" in report


def test_the_recap_tells_of_healing_a_pushed_roll_and_the_crews_heat(game, imported):
    play(game, "system blades")
    imported(SCORE, "notes.md")
    play(game, "rolled Vex 6; roll Vex finesse push; condition Vex harm 2 cut; condition Vex harm 1 sore")
    play(game, "mark Vex healing 5; give stash 8 heat; give stash 2 heat")
    recap = read_recap(game.path, for_players=False)
    story = " ".join(say(told) for paragraph in recap.stretches[0].paragraphs for told in paragraph)
    assert story.startswith("Vex tries finesse: full.")
    assert story.endswith("For Vex, harm (cut) eases to level 1. Vex is rid of harm (sore).")
    assert [say(account) for account in recap.accounts] == [
        "The crew's heat goes from 2 to 3.",
        "The crew's wanted level goes from 0 to 1.",
    ]


def test_a_listed_clock_does_not_run_on_into_the_next_line(game, imported):
    imported("## The loft\n- Clock: Ghost wakes 8 segments\nLoot: a bottle.\n", "notes.md")
    assert [clock.name for clock in game.campaign.encounter.clocks.values()] == ["Ghost wakes"]


def test_a_sentence_makes_its_clock_and_a_clock_is_never_a_character(game, imported):
    play(game, "system blades")
    report = imported(
        "## The vault\nThe ghost lock is an 8-segment clock. It is a 4-clock by day.\n"
        "- Captain Rudge, master duelist, Tier 3\n- Doom clock (hidden): the tide, 6 segments or so\n",
        "notes.md",
    )
    scene = game.campaign.encounter
    assert {clock.name: clock.size for clock in scene.clocks.values()} == {"ghost lock": 8}
    assert [character.name for character in scene.characters.values()] == ["Captain Rudge"]
    assert "Lines 2 and 4 are only notes" in report


def test_a_factions_clock_is_the_campaigns_and_a_second_reading_leaves_its_ticks(game, imported):
    play(game, "system blades")
    notes = "## The gate\n> Fog.\n\n## Downtime\n> Rain.\n\n- Faction clock: Hale closes in, 2/6\n"
    imported(notes, "notes.md")
    play(game, 'switch "The gate"; tick Hale')
    imported(notes.replace("Rain", "Sleet"), "notes.md")
    assert [clock.filled for clock in game.campaign.clocks.values()] == [3]


def test_each_named_trauma_is_marked(game, imported):
    play(game, "system blades")
    imported(
        "## Party\n- Ana: Prowl 2. Trauma: Cold, Haunted. Armor\n- Bea: Sway 1. Trauma: none\n"
        "- Cy: Hunt 1. Trauma: Jumpy, armor\n",
        "notes.md",
    )
    assert [member.traits.get("trauma") for member in game.campaign.party.values()] == [2, None, 1]


FACTIONS = "- Eels: Tier 2, status 0\n- Wardens: Tier 3, status -1. Clock: Wardens close in 2/8\n"


@pytest.mark.parametrize(
    "heading",
    [
        "## Factions",
        "## Facciones",
        "## Rumours",
        "## Locations list",
        "### Factions",
        "## Factions\n### Docks",
    ],
)
def test_reference_matter_is_no_scene_and_its_clocks_are_the_campaigns(game, imported, heading):
    play(game, "system blades")
    for _ in range(2):
        report = imported(f"## The gate\n> Fog.\n\n{heading}\n{FACTIONS}", "notes.md")
        assert "For reference, and so not a scene" in report
        (scene,) = game.campaign.encounters.values()
        assert (scene.name, scene.characters, game.campaign.party) == ("The gate", {}, {})
        assert [(clock.filled, clock.size) for clock in game.campaign.clocks.values()] == [(2, 8)]


@pytest.mark.parametrize("listed", [FACTIONS, "Factions:\n- Eels: Tier 2\n"])
def test_a_faction_that_is_listed_in_a_scene_does_not_stand_in_it(game, imported, listed):
    play(game, "system blades")
    report = imported(f"## The gate\n> Fog.\n\n- Krop: Tier 2\n\n{listed}", "notes.md")
    assert [character.name for character in game.campaign.encounter.characters.values()] == ["Krop"]
    assert "A faction is in no scene" in report


def test_a_place_under_a_list_of_locations_is_still_a_scene(game, imported):
    imported("## Locations\n### The mill\n> Dust.\n\n- Miller: hp 9\n", "notes.md")
    assert [scene.name for scene in game.campaign.encounters.values()] == ["The mill"]
