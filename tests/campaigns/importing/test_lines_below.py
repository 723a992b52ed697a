"""What stands under a character's line, and other loose ways to write a foe or a clock."""

import pytest

from campaigns.importing.notes.bare_lines import clock_command
from tests.support.table import play

ACTIONS = """- Multiattack: two claws
- Claw +5, 2d6+3 necrotic
- Salt Breath (recharge 5-6): DC 13 Con save, 4d6 necrotic, half on success
"""


def cast(game):
    scenes = game.campaign.encounters.values()
    return {one.name: one for scene in scenes for one in scene.characters.values()}


def clocks(game):
    scenes = game.campaign.encounters.values()
    return {clock.name: (clock.filled, clock.size) for scene in scenes for clock in scene.clocks.values()}


@pytest.mark.parametrize(
    "written",
    [
        f"**Salt Queen** AC 14, HP 58. Vulnerable to fire.\n{ACTIONS}",
        f"Boss: Salt Queen, AC 14, HP 58\n\n{ACTIONS}",
        f"- Salt Queen (AC 14, HP 58)\n{ACTIONS}",
        f"- Salt Queen (AC 14, HP 58)\n{ACTIONS.replace('- ', '  - ')}",
        f"- Salt Queen\n  - AC: 14\n  - HP: 58\n{ACTIONS.replace('- ', '  - ')}",
        f"Salt Queen — AC 14 — HP 58\nAttacks:\n{ACTIONS.replace('- ', '')}",
    ],
)
def test_the_actions_under_a_foe_are_hers_whatever_her_line_is_like(srd, imported, written):
    report = imported(f"## Throne\n{written}\n- Imp, AC 12, HP 9\n", "notes.md")
    queen, imp = cast(srd).values()
    claw = queen.weapons["claw"]
    assert (queen.name, queen.hp, claw.bonus, claw.damage, claw.times) == ("Salt Queen", 58, 5, "2d6+3", 2)
    assert "4d6" in queen.abilities["salt breath"].do
    assert (imp.hp, imp.weapons) == (9, {})
    assert "claw +5 2d6+3 x2, salt breath" in report
    assert "only a note" not in report and "no numbers" not in report


def test_what_is_the_places_or_anothers_is_not_given_to_the_foe_above(srd, imported):
    lines = "- Axe +5, 1d12\n- Dart trap +5, 2d6\n- Alarm 4\n- Vesna\n  - Staff +2, 1d6"
    lines += "\n- Rocks: DC 13 Dex save, 2d6"
    imported(f"## Hall\nVorn: AC 15, HP 40\n{lines}\n\nPike +3, 1d10\n", "notes.md")
    vorn = cast(srd)["Vorn"]
    assert (list(vorn.weapons), list(vorn.traits), vorn.abilities) == (["axe"], ["ac"], {})


@pytest.mark.parametrize(
    "written",
    [
        "**Ogro** vida 20, fuerza 9\n- Garrote 8\n- Armadura 2",
        "- **Ogro**\n  - vida 20\n  - fuerza 9\n  - garrote 8\n  - armadura 2",
        "### Jefe: Ogro\nVida: 20\nFuerza: 9\nGarrote 8\nArmadura 2",
    ],
)
def test_a_foe_of_the_standard_game_may_run_over_lines(game, imported, written):
    report = imported(f"## Cueva\n{written}\n", "notes.md")
    assert "- Ogro: 20 hp, armour 2, strength 9, garrote 8" in report


@pytest.mark.parametrize(
    ("written", "is_hidden"),
    [
        ("Hidden: Mole AC 12, HP 9\n- Claw +4, 1d8", True),
        ("Secret: Mole, AC 12, HP 9", True),
        ("Mole: AC 12, HP 9\n- Claw +4, 1d8\n- Hidden behind the altar", True),
        ("- Mole (hidden)\n  - HP 9", True),
        ("Hidden in the loft:\n- Mole, HP 9\n  - Claw +4, 1d8", True),
        ("Mole: AC 12, HP 9\n- Claw +4, 1d8\n- Hidden door to the north", False),
    ],
)
def test_a_foe_who_is_said_to_be_hidden_is(srd, imported, written, is_hidden):
    imported(f"## Hall\n{written}\n", "notes.md")
    assert cast(srd)["Mole"].hidden == is_hidden


@pytest.mark.parametrize("blows", ["two attacks", "Two attacks per turn", "2 attacks"])
@pytest.mark.parametrize(
    "form",
    [
        "Orc: AC 13, HP 15, axe +5 1d12+3, {}",
        "Orc: AC 13, HP 15\n- Axe +5, 1d12+3 slashing. {}\n- Roar (1/day): DC 12 Wis save or frightened",
        "| Name | HP | Attack |\n|---|---|---|\n| Orc | 15 | Axe +5, 1d12+3, {} |",
    ],
)
def test_two_attacks_are_two_blows(srd, imported, form, blows):
    imported(f"## Hall\n{form.format(blows)}\n", "notes.md")
    assert cast(srd)["Orc"].weapons["axe"].times == 2


def test_two_attacks_after_several_weapons_are_given_to_none(srd, imported):
    imported("## Hall\nOrc: HP 15, axe +5 1d12+3, bow +3 1d8, two attacks\n", "notes.md")
    assert [bool(weapon.times) for weapon in cast(srd)["Orc"].weapons.values()] == [False, False]


@pytest.mark.parametrize(("challenge", "xp"), [("CR 1/2", 100), ("CR 4", 1100), ("CR 2 (500 XP)", 500)])
def test_a_challenge_rating_gives_xp_and_no_track(srd, imported, challenge, xp):
    imported(f"## Hall\nOrc: AC 13, HP 15, {challenge}\n", "notes.md")
    orc = cast(srd)["Orc"]
    assert (orc.xp or orc.traits["xp"], orc.traits.keys() - {"xp"}, orc.notes) == (xp, {"ac"}, ())


@pytest.mark.parametrize(
    "written", ["Guardias (2): 5 PV", "| Nombre | Cantidad | Vida |\n|---|---|---|\n| Guardia | 2 | 5 |"]
)
def test_a_count_in_brackets_or_in_a_column_makes_so_many(game, imported, written):
    imported(f"## Muelle\n{written}\n", "notes.md")
    assert {name: one.traits for name, one in cast(game).items()} == {"Guardia 1": {}, "Guardia 2": {}}


def test_a_scoundrels_ratings_may_stand_under_the_name(game, imported):
    play(game, "system blades")
    report = imported("## Crew\n**Nyx** (Lurk)\n- Prowl 2, Finesse 1\n- Stress 3\n", "notes.md")
    assert "- Nyx: player, prowl 2, finesse 1, stress 3/9" in report


@pytest.mark.parametrize(
    ("item", "command"),
    [
        ("Escape clock 4", 'clock "Escape" 4'),
        ("Rusk's defence 4-clock", 'clock "Rusk\'s defence" 4'),
        ("Chase clock (8), 2 ticked", 'clock "Chase" 2/8'),
        ("Reloj del ritual 6", 'clock "Ritual" 6'),
        ("Clock - Lock - 4", 'clock "Lock" 4'),
        ("Start a 4-clock", ""),
        ("Tick the alarm clock 2", ""),
        ("The clock tower strikes 4", ""),
    ],
)
def test_a_clock_needs_no_mark_after_its_name(item, command):
    assert clock_command(item) == command


@pytest.mark.parametrize(
    "written", ["Clocks:\n- Alarm 2/6", "| Clock | Segments |\n|---|---|\n| Alarm | 2/6 |"]
)
def test_clocks_may_be_listed_under_a_label_or_in_a_table(game, imported, written):
    play(game, "system blades")
    imported(f"## Ball\n{written}\n\n**Lord Vane** tier 4\n", "notes.md")
    assert (clocks(game), cast(game)["Lord Vane"].traits) == ({"Alarm": (2, 6)}, {"tier": 4})


def test_the_sheets_of_random_encounters_join_no_scene(game, imported):
    notes = "## Random encounters\n### Giant\n10 HP\n## Hall\n### Spirit (room 13)\n6 HP\n- Invisible. Shy.\n"
    imported(notes, "notes.md")
    assert [(one.name, one.traits, one.hidden) for one in cast(game).values()] == [("Spirit", {}, True)]


@pytest.mark.parametrize("between", [" ", "\n"])
@pytest.mark.parametrize(
    "breath",
    [
        "Rime Breath (recharge 5-6): DC 13 Con save, 4d6 cold, half on save.",
        "Rime Breath (Recharge 5-6). DC 13 Con save, 4d6 cold, half on save.",
    ],
)
def test_actions_on_a_foes_own_line_are_read_as_those_below_it(srd, imported, between, breath):
    sentences = [
        "**Hrolf** AC 16, HP 68. Immune to cold.",
        "Two attacks.",
        "Blade +5, 1d10+3 slashing.",
        breath,
    ]
    imported(f"## Belfry\n{between.join(sentences)}\n", "notes.md")
    hrolf = cast(srd)["Hrolf"]
    assert (hrolf.hp, hrolf.weapons["blade"].times) == (68, 2)
    assert hrolf.abilities["rime breath"].do == "damage them 4d6 cold save=con dc=13"


def test_a_rule_that_stays_a_note_is_reported(game, imported):
    report = imported("## Cave\n- Troll: hp 30. He is shy. His bile does 2d6 to all.\n", "notes.md")
    assert "Only a note on Troll, and not played: His bile does 2d6 to all." in report
