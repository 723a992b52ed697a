"""Subheadings that are places of their own, and those that are parts of one scene."""

import pytest

from tests.support.table import play

INN = "### The inn\n> Fog.\n\n"
ROAD = "### The road\n> Reeds.\n\n- 2 thugs: hp 5\n\n"
WARNING = "in plain view from the first roll: Thug 1, Thug 2."


def scenes_of(game):
    return {
        scene.name: [character.name for character in scene.characters.values()]
        for scene in game.campaign.encounters.values()
    }


def test_places_with_their_own_foes_or_passages_are_scenes(game, imported):
    night_two = "## Night two\n### El campanario\n- Silt: hp 9\n"
    report = imported(f"## Night one\n{INN}{ROAD}### The span\nA trap.\n\n{night_two}", "notes.md")
    assert scenes_of(game) == {"The inn": [], "The road": ["Thug 1", "Thug 2"], "El campanario": ["Silt"]}
    assert game.campaign.encounter.aloud == ("Fog.",)
    assert "plain view" not in report
    assert "quotation: The span." in report


@pytest.mark.parametrize(
    "parts",
    [
        "### Read aloud\n> Fog.\n\n### Enemies\n- 2 thugs: hp 5\n",
        "### Descripción\n> Niebla.\n\n### Enemigos\n- 2 thugs: hp 5\n### Si huyen\n> Adiós.\n",
        "### The door\n> Fog.\n\n### Thugs\n- 2 thugs: hp 5\n",
        "- 2 thugs: hp 5\n### The door\n> Fog.\n\n### The altar\n> Blood.\n",
        "### The nave\n- 2 thugs: hp 5\n",
    ],
)
def test_the_parts_of_one_scene_stay_together(game, imported, parts):
    assert "plain view" not in imported(f"## Crypt\n{parts}", "notes.md")
    assert scenes_of(game) == {"Crypt": ["Thug 1", "Thug 2"]}


@pytest.mark.parametrize(
    "parts",
    [
        f"### The inn\nMaud pours ale.\n\n{ROAD}",
        "> Fog.\n\n### Refuerzos\n- 2 thugs: hp 5\n- Spy: hp 3, hidden\n",
        f"{INN}{ROAD}### The ford\n```turnkeeper\ndamage Thug 1 2\n```\n",
    ],
)
def test_where_it_is_unsure_the_report_says_who_will_be_seen(game, imported, parts):
    assert WARNING in imported(f"## Night one\n{parts}", "notes.md")
    assert list(scenes_of(game)) == ["Night one"]


@pytest.mark.parametrize("heading", ["Clocks", "Relojes", "Long-term projects", "Night one\n### Clocks"])
def test_a_heading_of_clocks_holds_the_campaigns_and_is_no_scene(game, imported, heading):
    notes = (
        f"## {heading}\n- Jacks Alerted: 0/6\n- Arrive (8 segments)\n"
        "- Pike's lantern: 2/8 (long-term project)\n"
        "- Marea (4)\n- Doubt: 3\n\n## The gate\n> Fog.\n\n- Odds: 1/6\n"
    )
    play(game, "system blades")
    report = imported(notes, "notes.md")
    assert "scene to scene: Jacks Alerted, Arrive, Pike's lantern, Marea." in report
    assert 'is only a note: "' in report and '". A clock has a line to itself' in report
    assert list(scenes_of(game)) == ["The gate"]
    play(game, "tick Marea")
    imported(notes, "notes.md")
    clocks = [(clock.filled, clock.size) for clock in game.campaign.clocks.values()]
    assert clocks == [(0, 6), (0, 8), (2, 8), (1, 4)]
    assert not game.campaign.encounter.clocks


def test_clocks_listed_within_a_scene_are_that_scenes(game, imported):
    imported("## The gate\n> Fog.\n\n### Clocks\n- Alarm: 1/6\n", "notes.md")
    assert [clock.name for clock in game.campaign.encounter.clocks.values()] == ["Alarm"]
    assert not game.campaign.clocks


def test_a_foe_with_a_clock_gives_both_and_loot_is_nobody(game, imported):
    play(game, "system blades")
    report = imported(
        "## The car\n> Ash.\n\n- **Captain Orsk** - Tier 3, 6-clock to defeat\n- **Porter Mab** - a friend\n"
        "- **Trap** - a live wire\n- 6 coin\n\n### Botín\n- 2 Masks\n- 3 rubies\n",
        "notes.md",
    )
    play(game, "tick Orsk 2; kill Orsk")
    assert scenes_of(game) == {"The car": ["Captain Orsk"]}
    assert [(clock.filled, clock.size) for clock in game.campaign.encounter.clocks.values()] == [(2, 6)]
    assert "so not added: Porter Mab." in report
    assert "but only a note: Trap - a live wire, 6 coin. To add" in report
    assert "is only a note" not in report and "only notes" not in report


@pytest.mark.parametrize("words", ["played by Sam", "jugada por Ana María"])
def test_who_plays_someone_is_meant_as_a_note(srd, imported, words):
    report = imported(f"## Party\n### Brunna\nDwarf Fighter 5, {words}\nAC 18, HP 49\n", "notes.md")
    assert words in report
    assert "not played" not in report
