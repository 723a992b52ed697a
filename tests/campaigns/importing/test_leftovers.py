from collections import Counter
from random import Random

import pytest

from campaigns.fifth_edition_text import parts_of
from campaigns.importing.fifth_edition import layout, sheets
from tests.support.mangling import MANGLINGS, outcome, read_block

HEAD = """Reed Stalker
Large monstrosity (shapechanger), neutral evil
Armor Class 14 (natural armor)
Hit Points 52 (8d10 + 8)
Speed 30 ft., swim 30 ft.
STR DEX CON INT WIS CHA
16 (+3) 14 (+2) 12 (+1) 8 (-1) 12 (+1) 6 (-2)
"""
CLAW = "Claw. Melee Weapon Attack: +5 to hit, reach 5 ft., one target. Hit: 10 (2d6 + 3) slashing damage.\n"
OLDER = f"""{HEAD}Saving Throws Dex +4, Con +3, Wis +3
Skills Perception +3, Stealth +6
Damage Resistances cold; bludgeoning, piercing, and slashing from nonmagical attacks
Damage Immunities poison
Condition Immunities charmed, poisoned
Senses darkvision 60 ft., passive Perception 13
Languages understands the languages of the marsh
Challenge 3 (700 XP)
Still Water. The stalker leaves no ripples when it swims.
Actions
Multiattack. The stalker makes two claw attacks.
{CLAW}Mud Spray (Recharge 5-6). Each creature in a 15-foot cone must make a DC 12 Dexterity saving throw, \
taking 14 (4d6) acid damage on a failed save, or half as much damage on a successful one.
Reactions
Duck Under. The stalker sinks out of sight.
Legendary Actions
The stalker can take 2 legendary actions.
Swipe. The stalker makes one claw attack."""
NEWER = """Kiln Hound
Medium Elemental, Unaligned
AC 15 Initiative +4 (14)
HP 39 (6d8 + 12)
Speed 40 ft.
MOD SAVE MOD SAVE MOD SAVE
Str 15 +2 +2 Dex 14 +2 +4 Con 14 +2 +2
Int 5 -3 -3 Wis 12 +1 +1 Cha 7 -2 -2
Skills Perception +5
Vulnerabilities Cold
Immunities Fire, Poison; Exhaustion, Poisoned
Senses Darkvision 60 ft.; Passive Perception 15
Languages None
CR 2 (XP 450; PB +2)
Traits
Warm Glow. The hound sheds Dim Light in a 10-foot radius.
Actions
Bite. Melee Attack Roll: +4, reach 5 ft. Hit: 6 (1d8 + 2) Piercing damage plus 3 (1d6) Fire damage.
Cinder Cough (Recharge 6). Dexterity Saving Throw: DC 12, each creature in a 15-foot Cone. Failure: 10 (3d6) \
Fire damage. Success: Half damage.
Bonus Actions
Bound Away. The hound takes the Dash action."""
SPANISH = """Sapo de ceniza
Monstruosidad Grande, sin alineamiento
Clase de Armadura: 13 (armadura natural)
Puntos de golpe: 45 (6d10 + 12)
Velocidad: 6 m, nadar 9 m
FUE DES CON INT SAB CAR
16 (+3) 12 (+1) 14 (+2) 3 (-4) 10 (+0) 5 (-3)
Tiradas de salvación: Con +4, Sab +2
Habilidades: Sigilo +3
Inmunidad a daño: fuego
Sentidos: visión en la oscuridad 18 m, Percepción pasiva 10
Desafío: 2 (450 PX)
Piel tibia. El sapo derrite la nieve que pisa.
Acciones
Mordisco. Ataque con arma cuerpo a cuerpo: +5 a impactar, alcance 1,5 m, un objetivo. Impacto: 8 (1d10 + 3) \
de daño perforante.
Eructo de brasas (recarga 6). Tirada de salvación de Destreza: CD 12, todas las criaturas en un cono de 6 m. \
Fallo: 10 (3d6) de daño de fuego. Éxito: la mitad del daño."""
KNOWN = pytest.mark.parametrize("text", [OLDER, NEWER, SPANISH], ids=["older", "newer", "Spanish"])


def read(text):
    sheet, said = read_block(text.split("\n"))
    return sheet, " ".join(line for line in said if "not used" in line)


def outcomes(text, rounds):
    lines, random = text.split("\n"), Random(5)
    clean = read_block(lines)
    for mangle in MANGLINGS * rounds:
        mangled = mangle(lines, random)
        yield outcome(clean, mangled), "\n".join(mangled)


@KNOWN
def test_a_clean_block_leaves_nothing_over(text):
    assert read(text)[1] == ""


@KNOWN
def test_a_mangled_block_gives_the_same_sheet_or_says_what_it_did_not_use(text):
    found = list(outcomes(text, 8))
    assert [mangled for result, mangled in found if result == "silent"] == []
    assert Counter(result for result, _ in found)["same"] > len(found) / 2


def test_without_the_check_some_mangled_blocks_are_misread_in_silence(monkeypatch):
    monkeypatch.setattr(sheets, "leftovers", lambda *_: ())
    assert any(result == "silent" for result, _ in outcomes(OLDER, 20))


def test_words_that_the_layout_drops_are_reported(monkeypatch):
    monkeypatch.setattr(layout, "split_at_labels", lambda text: [text.partition(", swim")[0]])
    assert "swim" in read(HEAD)[1]


@pytest.mark.parametrize(
    ("text", "words", "mark"),
    [
        (HEAD.replace("+ 8)", "+ 8) + 20 for each hero"), "+ 20 for each hero", "hit points"),
        (HEAD.replace("14 (+2)", "14 (+4)"), "DEX 14 (+4)", "str"),
        (f"{HEAD}Damage Immunities fier, cold", "fier", "damage immunities"),
        (f"{HEAD}Skills Stealth +4, good at maps", "good at maps", "skills"),
        (f"{HEAD}Challenge 3 (700 XP) Soldier", "Soldier", "challenge"),
        (f"{HEAD}Languages Common Sly. It lies.", "Sly. It lies.", "languages"),
        (f"{HEAD}Morale 7 or better", "Morale 7 or better", "morale 7 or better"),
        (f"{HEAD}Actions\nSly. It lies. {CLAW}", "Claw. Melee Weapon Attack", "sly"),
        (f"{HEAD}Actions\nSly. It lies. Long Leap. It jumps.", "Long Leap", "sly"),
        (f"{HEAD}Actions\n{CLAW}\nDESPERATE MEASURES\nBolt. It runs.", "DESPERATE", "desperate measures"),
        (f"## {HEAD}\n## Sly\n".replace("## Sly", f"## {CLAW}"), "Claw. Melee", "claw. melee weapon attack"),
    ],
)
def test_what_is_not_used_is_named_marked_and_kept(text, words, mark):
    sheet, said = read(text)
    assert words in said
    assert mark in sheet.by_hand
    assert mark in [part.name for part in parts_of(sheet.text)]
    assert sheet.max_hp == 52


def test_an_unknown_immunity_does_not_take_the_next_one_with_it():
    assert read(f"{HEAD}Damage Immunities fier, cold")[0].resist == {"cold": "100%"}


@pytest.mark.parametrize(
    "changes",
    [
        {"nonmagical attacks": "nonmagical\nattacks"},
        {"Con +3, ": "Con +3,\n"},
        {"(2d6 + 3)": "(2d6\n+ 3)"},
        {"(shapechanger), ": "(shapechanger),\n"},
        {"Damage Immunities": "Damage\nImmunities", "Legendary Actions": "Legendary\nActions"},
        {"armor)\n": "armor)", "+ 8)\n": "+ 8) · ", "poison\n": "poison "},
        {"Challenge 3 (700 XP)\n": "", "one claw attack.": "one claw attack.\nCR 3\n700 XP"},
    ],
)
def test_the_usual_accidents_of_copying_change_nothing(changes):
    text = OLDER
    for old, new in changes.items():
        assert old in text
        text = text.replace(old, new)
    assert outcome(read_block(OLDER.split("\n")), text.split("\n")) == "same"


def test_cells_that_come_out_twice_give_one_score():
    table = "STR 16 +3 +3 DEX DEX 14 +2 +5 CON 12 CON 12 +1 +1 INT 8 -1 -1 WIS 12 +1 +1 CHA 6 -2 +1 -2 +1"
    sheet, said = read(f"Imp\nAC 14\nHP 9\n{table}")
    assert (list(sheet.traits.values()), said) == ([14, 16, 14, 12, 8, 12, 6, "+5", "+1"], "")


def test_lair_and_villain_actions_are_marked_entries_of_their_sections():
    sheet, _ = read(
        f"{HEAD}Actions\n{CLAW}Stay Back! It hisses.\nVILLAIN ACTIONS\nAction 1: Flood! The water rises.\n"
        "Lair Actions\n• Reeds lash. Each creature must make a DC 12 Dexterity saving throw or be prone.\n"
        "• A thick fog rolls in from the far side of the marsh."
    )
    entries = {part.name: part.key for part in parts_of(sheet.text) if part.kind == "entry"}
    marked = {"stay back!": "actions", "flood!": "villain", "reeds lash": "lair", "lair actions 2": "lair"}
    assert entries == {"claw": "actions"} | marked
    assert set(sheet.by_hand) == set(marked)


def test_spells_under_an_unknown_heading_are_no_reactions():
    sheet, _ = read(f"{HEAD}Reactions\nDuck. It sinks.\nSMALL MAGIC\nIt casts these spells:\nAt will: light")
    assert sheet.abilities["light"].timing is None


def test_a_block_of_data_in_a_callout_goes_by_its_name():
    sheet, said = read('> ```statblock\n> name: Eel\n> alignment: unaligned\n> ac: 12\n> hp: 15\n> cr: "1"')
    assert (sheet.name, sheet.max_hp, sheet.xp, said) == ("Eel", 15, 200, "")


@pytest.mark.parametrize("beside", [" CR 4 Leader", " (CR 4)", ", Challenge 4", " - VD 4"])
def test_a_challenge_beside_the_name_is_no_part_of_it(beside):
    sheet, _ = read(HEAD.replace("Stalker", "Stalker" + beside) + CLAW)
    assert (sheet.name, sheet.xp) == ("Reed Stalker", 1100)


def test_a_number_on_the_line_of_its_kind_is_reported():
    _, unused = read(HEAD.replace("neutral evil", "neutral evil 1,100 XP") + CLAW)
    assert '"1,100 XP"' in unused


def test_other_numbers_for_the_lair_are_marked():
    text = NEWER.replace("XP 450", "XP 450, or 700 in lair")
    sheet, unused = read(f"{text}\nLegendary Actions\nLegendary Action Uses: 3 (4 in Lair).\nSnap. It barks.")
    assert "cr" in sheet.by_hand
    assert any(mark.startswith("legendary action uses") for mark in sheet.by_hand)
    assert not unused


def test_a_choice_of_two_kinds_of_damage_is_not_made_for_the_gm():
    sheet, _ = read(HEAD + CLAW.replace("slashing", "cold or fire"))
    assert (sheet.weapons["claw"].damage, sheet.weapons["claw"].kind) == ("2d6+3", "")
    assert "claw" in sheet.by_hand
