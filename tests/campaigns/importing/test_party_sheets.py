"""Players' sheets of several lines, lists of foes, and entries that only cast a spell."""

from pathlib import Path

import pytest

from rules.model.scene import Scene

SHEETS = Path(__file__).with_name("sheets")
FANATIC = """
### Zealot
Medium Humanoid, Neutral
AC 13
HP 44 (8d8 + 8)
Speed 30 ft.
STR 11 (+0) DEX 14 (+2) CON 12 (+1) INT 10 (+0) WIS 14 (+2) CHA 13 (+1)
CR 2 (XP 450; PB +2)
Actions
Spellcasting. The zealot casts one of the following spells, using Wisdom as the spellcasting ability \
(spell save DC 12, +4 to hit with spell attacks):
1/Day: Hold Person
Bonus Actions
Spiritual Weapon (2/Day). The zealot casts the Spiritual Weapon spell, using the same spellcasting ability \
as Spellcasting.
Dark Aid (1/Day). The zealot casts Bless or Healing Word, using the same spellcasting ability as Spellcasting.
"""


def member(game, name):
    return next(sheet for sheet in game.campaign.party.values() if sheet.name == name)


def names_in(game, scene):
    encounter = next(one for one in game.campaign.encounters.values() if one.name == scene)
    return [sheet.name for sheet in encounter.characters.values() if not sheet.party]


def test_a_sheet_under_a_heading_is_a_player_of_that_name(srd, imported):
    report = imported((SHEETS / "barrow.md").read_bytes(), "notes.md")
    assert [sheet.name for sheet in srd.campaign.party.values()] == [
        "Brakka",
        "Pip",
        "Sister Maren",
        "Ilvane",
    ]
    brakka, maren = member(srd, "Brakka"), member(srd, "Sister Maren")
    assert (brakka.player, brakka.hp, brakka.traits["level"], brakka.traits["hit-die"]) == (True, 44, 4, 10)
    assert (list(brakka.weapons), list(brakka.resist)) == (["longsword", "javelin"], ["poison"])
    assert brakka.things == {"potions of healing": 2, "rope": 1, "gp": 15}
    assert (brakka.abilities["second wind"].uses, brakka.abilities["second wind"].amount) == (3, "1d10+4")
    assert (maren.traits["slots1"], maren.traits["slots2"], maren.traits["spell-dc"]) == (4, 3, 14)
    assert {"sacred flame", "bless", "channel divinity"} <= set(maren.abilities)
    assert "Only a note on Brakka, and not played: Sap." in report
    assert not srd.campaign.templates


@pytest.mark.parametrize("style", ["bulleted", "tables", "spanish"])
def test_every_style_gives_the_same_bard(srd, imported, style):
    imported((SHEETS / f"{style}.md").read_bytes(), "notes.md")
    oriel = member(srd, "Oriel")
    assert [oriel.traits[name] for name in ("level", "slots1", "slots2", "spell-dc")] == [3, 4, 2, 13]
    assert [weapon.damage for weapon in oriel.weapons.values()] == ["1d8+2", "1d4+2"]
    assert {"healing word", "shatter"} <= set(oriel.abilities)
    assert list(oriel.things.values()) == [1, 12]
    srd.play("damage Oriel 10 cold")
    assert member(srd, "Oriel").hp == 16


def test_a_line_with_an_unknown_label_gives_nothing_and_is_reported(srd, imported):
    report = imported("## Party\n### Ana\nHP 9\nWolf form: fast, str 12\n", "notes.md")
    assert "str" not in member(srd, "Ana").traits
    assert "Only a note on Ana, and not played: Wolf form: fast, str 12." in report


def test_a_heading_over_several_characters_is_nobody(srd, imported):
    imported("## Party\n### Front line\n- Ana: hp 9\n- Bo: hp 8\n## Cave\n", "notes.md")
    assert [sheet.name for sheet in srd.campaign.party.values()] == ["Ana", "Bo"]


def test_a_list_of_foes_fills_its_scene(srd, imported):
    imported(f"## Crypt\nFoes: 1 Zealot (Vesna), 2 Zealots\n\n## Monsters\n{FANATIC}", "notes.md")
    assert names_in(srd, "Crypt") == ["Vesna", "Zealot 1", "Zealot 2"]


@pytest.mark.parametrize("foes", ["2 Zealots if the alarm rings", "1 Zealot (asleep)", "Zealots", "3 Grues"])
def test_a_list_of_foes_that_says_more_adds_nobody_and_says_so(srd, imported, foes):
    report = imported(f"## Crypt\n> Dark.\n\nFoes: 1 Zealot, {foes}\n\n## Monsters\n{FANATIC}", "notes.md")
    assert names_in(srd, "Crypt") == []
    assert f'It adds nobody, as "{foes}"' in report


def test_an_entry_that_only_casts_a_spell_is_that_spell(srd, imported):
    imported(FANATIC, "zealot.md")
    for line in ("add Zealot", "add Ana hp=30 ac=1 wis=-30", 'use Zealot "hold person" Ana'):
        srd.play(line)
    ana = next(sheet for sheet in Scene(srd.campaign).cast.values() if sheet.name == "Ana")
    assert ana.bearing("condition")
    srd.play('use Zealot "spiritual weapon" Ana')
    ana, zealot = (Scene(srd.campaign).cast[id] for id in (ana.id, "Zealot"))
    assert (zealot.abilities["spiritual weapon"].used, list(ana.bearing("condition"))) == (1, [])
    assert (zealot.abilities["bless"].uses, zealot.abilities["healing word"].source) == (1, "bless")


@pytest.mark.parametrize("money", ["reales", "maravedíes", "doblones de oro", "créditos", "shillings"])
def test_any_common_money_is_carried(game, imported, money):
    imported(f"## Grupo\n- Doña Marta: pv 22, Fuerza 3, 100 {money}\n", "notes.md")
    marta = member(game, "Doña Marta")
    assert (marta.things, marta.notes) == ({money: 100}, ())


def test_a_count_that_stays_a_note_is_reported_with_the_form_that_works(game, imported):
    report = imported(
        "## Grupo\n- Ana: pv 22, 30 conchas, 40 años\n- Bo: pv 9, carries 5 perlas\n", "notes.md"
    )
    assert "Only a note on Ana: 30 conchas. To keep count, write “carries 30 conchas”." in report
    assert member(game, "Bo").things == {"perlas": 5}


@pytest.mark.parametrize("item", ["Father Silt (zealot)", "Father Silt, a zealot", "Zealot (Father Silt)"])
def test_an_item_with_a_name_and_a_kind_joins_its_scene(srd, imported, item):
    report = imported(f"## Crypt\n- {item}\n- 2 zealots\n\n## Monsters\n{FANATIC}", "notes.md")
    assert names_in(srd, "Crypt") == ["Father Silt", "Zealot 1", "Zealot 2"]
    assert "is only a note" not in report


@pytest.mark.parametrize(
    "line", ["Ambush: 3 zealots and a dog. DC 13 to spot them.", "- Silt (zealot) comes if the bell rings"]
)
def test_monsters_that_a_sentence_names_are_reported(srd, imported, line):
    report = imported(f"## Crypt\n> Dark.\n\n{line}\n\n## Monsters\n{FANATIC}", "notes.md")
    assert names_in(srd, "Crypt") == []
    assert 'Line 4 is only a note: "' in report and '". Monsters in a sentence are not added.' in report
