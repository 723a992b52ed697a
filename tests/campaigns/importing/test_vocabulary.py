"""Every importer takes the one list of words for hit points, and of the six scores."""

import pytest

from campaigns.fifth_edition_text import FIELD_LABELS
from rules.model.terms import HIT_POINTS, SIX_SCORES


def hit_points(game):
    return {one.name: (one.hp, one.max_hp) for one in game.campaign.encounter.characters.values()}


@pytest.mark.parametrize("word", HIT_POINTS.spellings)
def test_a_spreadsheet_takes_each_word_for_hit_points(game, imported, word):
    imported(f"name,current {word},{word.title()}\nOrc,3,7 {word}\n")
    assert hit_points(game) == {"Orc": (3, 7)}


@pytest.mark.parametrize("word", HIT_POINTS.spellings)
def test_notes_take_each_word_for_hit_points(game, imported, word):
    imported(f"## Hall\n- Orc: {word} 7\n- Imp, 8 {word} hidden\n- Rat {word.title()} 2\n", "notes.md")
    assert hit_points(game) == {"Orc": (7, 7), "Imp": (8, 8), "Rat": (2, 2)}
    assert game.campaign.encounter.characters["Imp"].hidden


@pytest.mark.parametrize("label", FIELD_LABELS["hp"].split(","))
@pytest.mark.parametrize("between", ["\n", ", "])
def test_a_stat_block_takes_each_label_for_hit_points(srd, imported, label, between):
    imported(f"Beast\nAC 12{between}{label.title()} 30\n", "block.txt")
    assert srd.campaign.templates["Beast"].max_hp == 30


@pytest.mark.parametrize(
    "line",
    [
        "He owes a life 3 times over.",
        "Vorn: a life 3 times over",
        "- The forest, wildlife 3",
        "- Potion: restores 5 health",
        "- Brindis: salud 3 veces",
    ],
)
def test_an_everyday_word_for_hit_points_makes_no_character_of_prose(game, imported, line):
    imported(f"## Hall\n- Orc: hp 7\n\n{line}\n", "notes.md")
    assert list(hit_points(game)) == ["Orc"]
    assert line in game.campaign.encounter.section.text


def test_a_name_may_hold_an_everyday_word_for_hit_points(srd, imported):
    imported("## Hall\n- 2 life stealers: hp 7\n", "notes.md")
    assert hit_points(srd) == {"Life stealer 1": (7, 7), "Life stealer 2": (7, 7)}
    imported("Life Cleric\nAC 12\nHP 30\nLife Drain. +4 to hit, 1d6 necrotic\n", "block.txt")
    cleric = srd.campaign.templates["Life Cleric"]
    assert (cleric.max_hp, list(cleric.weapons)) == (30, ["life drain"])


@pytest.mark.parametrize(("score", "short"), SIX_SCORES.items())
def test_a_stat_block_takes_each_score_in_either_language(srd, imported, score, short):
    saves = {
        "Long": (score.en, f"Each creature must make a DC 13 {score.en} saving throw."),
        "Short": (short.en, f"Each creature must make a DC 13 {short.en} save."),
        "Largo": (short.es, f"Cada criatura debe superar una tirada de salvación de {score.es} CD 13."),
    }
    for name, (label, save) in saves.items():
        imported(f"{name}\nAC 12\nHP 30\n{label.upper()} 15\nActions\nRoar. {save}\n", "block.txt")
        sheet = srd.campaign.templates[name]
        assert sheet.traits[score.en] == 15
        assert sheet.abilities["roar"].do == f"roll them {short.en}_save dc=13"


@pytest.mark.parametrize(
    ("line", "note"),
    [
        ("- Wraith (drains 5 life): hp 30", "drains 5 life"),
        ("- Wraith: health 12, hp 30", "health 12"),
        ("- Wraith: heals 5 health, vida 30", "heals 5 health"),
    ],
)
def test_an_everyday_word_never_takes_the_place_of_the_hit_points(game, imported, line, note):
    imported(f"## Hall\n{line}\n", "notes.md")
    wraith = game.campaign.encounter.characters["Wraith"]
    assert (wraith.max_hp, wraith.notes) == (30, (note,))
