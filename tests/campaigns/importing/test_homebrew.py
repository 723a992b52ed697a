"""Stat blocks and other figures as GMs type them."""

import pytest

from campaigns.importing.into_library import _in_brief
from rules.model.messages import Message
from tests.support.table import play

BELLRINGER = """### The Bellringer
Medium undead, AC 14, HP 52 (8d8+16), Speed 30 ft.
STR 16, DEX 10, CON 14, INT 8, WIS 12, CHA 14
Immune to poison. Vulnerable to thunder. CR 3
**Multiattack.** Two clapper attacks.
**Clapper.** +5 to hit, 1d8+3 bludgeoning.
**Toll (Recharge 5-6).** DC 13 Wis save or take 3d6 psychic and be frightened for 1 minute, half on a success.
"""
HEAD = "### Hulk\nAC 13, HP 60\n"


@pytest.fixture
def read(srd, imported):
    def sheet(text):
        imported(f"## Chapel\n> Water.\n\n{text}", "notes.md")
        (template,) = srd.campaign.templates.values()
        return template

    return sheet


def test_a_block_typed_in_short_is_played_whole(read):
    sheet = read(BELLRINGER)
    assert (sheet.name, sheet.max_hp, sheet.xp, sheet.by_hand) == ("The Bellringer", 52, 700, ())
    assert (sheet.resist, sheet.vulnerable) == ({"poison": "100%"}, {"thunder": "100%"})
    assert sheet.weapons["clapper"].times == 2
    toll = "damage them 3d6 psychic save=wis dc=13 else condition them frightened for 1 min"
    assert sheet.abilities["toll"].do == toll


@pytest.mark.parametrize(
    "head",
    [
        "Hulk\nMedium construct. AC 13, HP 60, Speed 25 ft.",
        "### Hulk\n*Large beast, unaligned* | AC 13 | HP 60 | Speed 50",
        "### Hulk\nHP 60, AC 13, Speed 30 ft., swim 30 ft.",
        "### Hulk\nSmall monstrosity (CR 2), AC 13, 60 HP",
        "### Hulk\nTiny fey\n**AC** 13 **HP** 60",
        "### Hulk (Large construct, CR 5)\nAC: 13 / HP: 60 / Speed: 30",
        "### Hulk\nMedium humanoid (human), neutral evil, AC 13 (leather), HP 60, CR 1/2",
        "### Hulk\nNo muerto mediano, CA 13, PG 60 (9d8), Velocidad 9 m",
        "### Hulk\nMediano, no muerto\nCA 13, PV 60",
    ],
)
def test_a_size_and_type_is_never_the_name(read, head):
    sheet = read(head)
    assert (sheet.name, sheet.max_hp, sheet.traits["ac"], sheet.by_hand) == ("Hulk", 60, 13, ())


def test_a_size_and_type_with_no_name_above_is_reported(srd, imported):
    report = imported("## Chapel\n> Water.\n\n- Medium undead, AC 14, HP 52", "notes.md")
    assert 'Line 4 is only a note: "Medium undead, AC 14, HP 52".' in report
    assert not srd.campaign.templates and not srd.campaign.encounter.characters


def test_a_name_may_have_a_size_in_it(imported):
    report = imported("## Cueva\n- Dragón pequeño: pv 20\n- Huge Giant Crab, AC 15, HP 90", "notes.md")
    assert "Dragón pequeño: 20 hp" in report and "Huge Giant Crab: 90 hp" in report


def test_a_block_on_one_line_keeps_its_name_and_its_weakness(srd, imported):
    report = imported("## Crypt\n**Grave Moth.** Small undead. AC 12, HP 14. Weak to fire.", "notes.md")
    assert "- Grave Moth: 14 hp, ac 12, vulnerable to fire" in report


@pytest.mark.parametrize(
    "defences",
    [
        "Resists fire and cold. Weak to thunder. Immune to poison.",
        "Resistant to fire and cold damage; vulnerable to thunder, immune to poison",
        "- Resists: fire, cold\n- Weak to: thunder\n- Immune: poison",
        "**Immune to** poison. **Weak to** thunder. **Resistance to** fire, cold.",
        "Slam: +6, 2d8+4 bludgeoning\nImmune to poison but weak to thunder. Resists fire, cold.",
        "Resistente al fuego y al frío. Débil a trueno. Inmune al daño de veneno.",
    ],
)
def test_defences_are_read_from_phrases(read, defences):
    sheet = read(HEAD + defences)
    assert sheet.resist == {"fire": "50%", "cold": "50%", "poison": "100%"}
    assert (sheet.vulnerable, sheet.by_hand) == ({"thunder": "100%"}, ())


@pytest.mark.parametrize(
    "defences",
    [
        "Immune to fire and cold while it is wet.",
        "**Slippery.** Immune to fire.",
        "**Second Form.** At half its hit points it changes.\nImmune to fire.",
    ],
)
def test_a_defence_that_may_hold_only_at_times_is_left_to_the_gm(read, defences):
    sheet = read(HEAD + defences)
    assert not sheet.resist and (sheet.by_hand or sheet.notes)


@pytest.mark.parametrize(
    "attacks",
    [
        "Attacks: bite +4 (1d6+2 piercing), tail +5 (1d4 bludgeoning)",
        "Bite: +4, 1d6+2 piercing\nTail +5 to hit, 1d4 bludgeoning",
        "- Bite: +4, 1d6+2 perforante\n- Tail: +5 al ataque, 1d4 contundente",
    ],
)
def test_attacks_are_read_in_short(read, attacks):
    weapons = read(HEAD + attacks).weapons
    assert {name: (one.bonus, one.damage, one.kind) for name, one in weapons.items()} == {
        "bite": (4, "1d6+2", "piercing"),
        "tail": (5, "1d4", "bludgeoning"),
    }


@pytest.mark.parametrize(
    "words",
    [
        "15 ft cone, DC 14 Dex save, 3d6 fire, half on a save",
        "Dex save DC 14 or take 3d6 fire damage, half on a successful save.",
        "DC 14 Dex save or 3d6 fire (half on success)",
        "DC 14 Dex save or 3d6 fire. Half damage on a success.",
        "Each creature within 10 ft makes a DC 14 Dex save, taking 3d6 fire on a fail, half on a success.",
        "Salvación de Destreza CD 14 o sufre 3d6 de daño de fuego, mitad si la supera.",
    ],
)
def test_a_save_for_half_is_read_in_short(read, words):
    sheet = read(f"{HEAD}Slam: +6 to hit, 2d8 bludgeoning\nFlare (1/day): {words}")
    flare = sheet.abilities["flare"]
    assert (flare.do, flare.timing, sheet.by_hand) == ("damage them 3d6 fire save=dex dc=14", None, ())


def test_the_wrapped_end_of_a_save_is_no_title(read):
    sheet = read(
        f"{HEAD}Acciones\nAliento. Tirada de salvación de\nDestreza: CD 21. Fallo: 7 de daño de fuego."
    )
    assert list(sheet.abilities) == ["aliento"]


@pytest.mark.parametrize("label", ["Crew: Shadows,", "**The crew:**"])
def test_the_crews_line_above_the_headings_gives_its_figures(game, imported, label):
    play(game, "system blades")
    notes = f"# Moths\n{label} Tier 1, heat 2, wanted 0, rep 4. A lair.\n"
    report = imported(notes + "## Gate\n> Rain.\n\nRivals: Tier 2, rep 3", "notes.md")
    assert game.campaign.stash == {"tier": 1, "heat": 2, "rep": 4}
    assert 'Line 6 is only a note: "Rivals: Tier 2, rep 3".' in report


def test_a_clock_in_the_next_sentence_is_that_of_the_character(game, imported):
    play(game, "system blades")
    report = imported(
        "## Vault\n> Dark.\n\n- Captain Sorrel, duelist, Tier 3. 8-clock to take her down.", "notes.md"
    )
    assert "- Captain Sorrel: Tier 3" in report and "- Also here: Captain Sorrel." in report


@pytest.mark.parametrize(
    ("before", "scene", "players"),
    [
        ("", "- 2 lobos: pv 9", ["Inés", "Tomás"]),
        ("", "> Niebla.", []),
        ("add Ana hp=9 player", "- 2 lobos: pv 9", ["Ana"]),
    ],
)
def test_characters_are_the_party_if_there_is_no_other_and_foes_are_apart(
    game, imported, before, scene, players
):
    play(game, before)
    report = imported(f"## Personajes\n- Inés: pv 30\n- Tomás: pv 38\n## Molino\n{scene}", "notes.md")
    assert [member.name for member in game.campaign.party.values() if member.player] == players
    assert ("Those under Personajes were taken as the players" in report) == ("Inés" in players)


def test_a_monster_of_both_editions_is_listed_once():
    remarks = [Message("Unclear: {who:everyone}.", who=names) for names in (["Hydra"], ["Hydra", "Ooze"])]
    assert [remark.values["who"] for remark in _in_brief(remarks)] == [["Hydra", "Ooze"]]
