"""A character is the same wherever they are written, and notes keep whatever is not a field."""

import pytest

from campaigns.importing.notes.cast_lines import read_cast_line
from rules import new_campaign, parse
from rules.model.state import Weapon
from tests.support.table import play

STANDARD = (
    "standard",
    "Fuerza 7, DES 9, 28 PV, armadura 2. Tocar laúd 40%. Estoque (daño 5), daga 4 mano izquierda",
    "Nombre;Fuerza;DES;PV;Armadura;Tocar laúd;Estoque;Armas\n{name};7;9;28;2;40%;5;daga 4 mano izquierda\n",
    {"strength": 7, "des": 9, "Tocar laúd": "40%"},
    {"estoque": Weapon(5), "daga": Weapon(4, off=True)},
)
FIFTH_EDITION = (
    "srd51",
    "hp 28, AC 18, Dex save +7, init +2, spell DC 15, hit dice 5d10, longsword +7 1d8+6 x2, resists fire, "
    "saves str +7 con +6, Rage, Sneak Attack 3d6, Wild Shape 2/short rest, spells: shield, hold person",
    "Name,HP,AC,Dex save,Init,Spell DC,Hit dice,Attacks,Resistances,Saves,Features,Spells\n"
    "{name},28,18,+7,+2,15,5d10,longsword +7 1d8+6 x2,fire,str +7 con +6,"
    '"Rage, Sneak Attack 3d6, Wild Shape 2/short rest","Shield, Hold Person"\n',
    {"ac": 18, "dex_save": "+7", "initiative": "+2", "spell-dc": 15, "hit-dice": 5, "hit-die": 10}
    | {"str_save": "+7", "con_save": "+6"},
    {"longsword": Weapon("1d8+6", bonus=7, kind="slashing", times=2)},
)


def sheet_of(one):
    weapons = list(one.weapons.items())  # the first is the usual one
    features = one.abilities, one.circumstances
    return one.hp, one.max_hp, one.armour, one.traits, one.tracks, weapons, one.resist, one.notes, features


@pytest.mark.parametrize(("system", "fields", "table", "traits", "weapons"), [STANDARD, FIFTH_EDITION])
def test_notes_add_template_and_a_spreadsheet_give_one_sheet(
    game, imported, system, fields, table, traits, weapons
):
    play(game, f"system {system}; add Ada {fields}; template Bea {fields}; add Bea")
    imported(table.format(name="Cid"))
    ada, bea, cid = game.campaign.encounter.characters.values()
    imported(f"## Hall\n- Dan: {fields}\n", "notes.md")
    dan = game.campaign.encounters["Hall"].characters["Dan"]
    assert (ada.hp, ada.traits, ada.weapons) == (28, traits, weapons)
    assert [sheet_of(other) for other in (bea, cid, dan)] == [sheet_of(ada)] * 3


@pytest.mark.parametrize(
    ("line", "fields", "note"),
    [
        (
            "Lía (Eva) — espía. Fuerza 3, PV 21. Trepar 50%. Lleva: puñal (daño 2), soga 10 m, 4 velas.",
            "fuerza=3 hp=21 Trepar=50% puñal 2 lleva soga 10 m, 4 velas",
            "Eva, espía",
        ),
        (
            "Bruno: jefe, cruel. PV 9. Pelea con dos armas: hacha (daño 6) y daga (daño 1). Odia el mar.",
            "hp=9 hacha 6 daga 1 off",
            "jefe, cruel. Odia el mar.",
        ),
        ("Bea: PV 9. Estoque (daño 5), laúd, 8 mp.", "hp=9 estoque 5 lleva laúd, 8 mp", ""),
        ("Bea: PV 9. Lleva 3 velas y una soga.", "hp=9 lleva 3 velas, 1 soga", ""),
        ("Bruno: PV 9. Lleva: daga (daño 1) y flechas 20", "hp=9 daga 1", "Lleva: flechas 20"),
        ("Bruno: PV 9. Botín: daga (daño 4).", "hp=9", "Botín: daga (daño 4)."),
        ("Orc: hp 9. If he is hurt, str 18.", "hp=9", "If he is hurt, str 18."),
        ("Orc: hp 9, speed 30 ft, flees at 3 hp", "hp=9", "speed 30 ft, flees at 3 hp"),
        ("Orc: hp 9 (wounded), ac 15 (chain mail)", "hp=9 ac=15", "wounded, chain mail"),
        ("Orc: hp 9, a trap by the door (damage 4)", "hp=9", "a trap by the door (damage 4)"),
        ("Orc: hp 9, Sneak Attack 3d6, heals 2d4", "hp=9", "Sneak Attack 3d6, heals 2d4"),
        ("Orc: hp 9. Skills: stealth 40%, luck 3", "hp=9 stealth=40% luck=3", ""),
        ("Orc: hp 9, knife 3, off hand, [3, 4]", "hp=9 knife 3 off", "[3, 4]"),
        ("Orc · HP 59 (7d10+21) · Ally", "hp=59 ally", ""),
        ("Foes: Vorn and 4 thugs (hp 6, club 2).", "hp=6 club 2", ""),
    ],
)
def test_what_is_no_field_becomes_the_note(line, fields, note):
    campaign = new_campaign()
    read = read_cast_line(line, campaign, (), "en").fields
    assert ({"name": "X"} | read.args, read.note) == (parse(campaign, f"add X {fields}").args, note)


@pytest.mark.parametrize("fields", ["hp 0", "hp 9999999", "hp 9, str 99999"])
def test_a_number_that_no_sheet_can_hold_leaves_its_line_a_note(game, imported, fields):
    assert f'Line 2 is only a note: "Orc: {fields}".' in imported(
        f"## Hall\n- Orc: {fields}\n- Cat: hp 1", "notes.md"
    )
    assert list(game.campaign.encounter.characters) == ["Cat"]


def test_a_cell_that_is_not_all_fields_is_left_out_and_reported(game, imported):
    report = imported("name,hp,weapons\nOrc,9,axe 5\nImp,3,axe 5 when angry\n")
    assert [list(one.weapons) for one in game.campaign.encounter.characters.values()] == [["axe"], []]
    assert '"axe 5 when angry" (line 3)' in report


def test_a_player_in_notes_does_not_start_from_a_stat_block_of_their_name(srd, imported):
    imported("Mage\nAC 12\nHP 40\nDagger. +5 to hit, 1d4+2 piercing\n", "block.txt")
    imported("## Party\n- Mage: hp 22\n", "notes.md")
    assert (srd.campaign.party["Mage"].hp, srd.campaign.party["Mage"].weapons) == (22, {})


@pytest.mark.parametrize("fields", ["hp 9, str 3 (hp 7. Angry)", "Hit Points 9.(hp 7)"])
def test_a_full_stop_among_fields_does_not_stop_the_reading(game, imported, fields):
    imported(f"## Den\n- Orc: {fields}\n", "notes.md")
    assert game.campaign.encounter.characters["Orc"].max_hp == 9


@pytest.mark.parametrize(
    ("written", "level", "note"),
    [
        ("Level 3 Barbarian", 3, "Barbarian"),
        ("maga de nivel 5", 5, "maga"),
        ("level 3 of the tower", None, None),
    ],
)
def test_a_level_beside_a_class_is_read_and_the_class_is_the_note(game, written, level, note):
    read = read_cast_line(f"Gor: hp 9, {written}", play(game, "system srd51").campaign, (), "en").fields
    assert (read.args.get("scores", {}).get(("traits", "level")), read.note) == (level, note or written)


@pytest.mark.parametrize(
    ("text", "file"),
    [("Name,HP,Spells\nAda,9,zap\n", "party.csv"), ("## Party\n- Ada: hp 9, spells: zap\n", "notes.md")],
)
def test_a_spell_that_the_game_lacks_is_in_the_report(game, imported, text, file):
    play(game, "system srd51")
    assert "no such spell: zap" in str(imported(text, file))
