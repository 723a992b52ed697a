"""An odd score below 10 rounds down, so that 9 is worth -1 and 7 is worth -2."""

import json

import pytest


@pytest.mark.parametrize(("printed", "kept"), [("-2", None), ("-1", "-1")])
def test_a_blocks_save_is_kept_only_if_it_differs_from_its_score(srd, imported, printed, kept):
    scores = "STR DEX CON INT WIS CHA\n10 7 10 10 10 10"
    imported(f"Slug\nArmor Class 8\nHit Points 9\n{scores}\nSaving Throws Dex {printed}", "block.txt")
    assert srd.campaign.templates["Slug"].traits.get("dex_save") == kept


def test_improved_initiatives_bonus_is_added_to_the_rounded_score(srd, imported):
    slug = {
        "Name": "Slug",
        "HP": {"Value": 9},
        "AC": {"Value": 8},
        "Abilities": {"Str": 10, "Dex": 7, "Con": 10, "Int": 10, "Wis": 10, "Cha": 10},
        "InitiativeModifier": 5,
    }
    imported(json.dumps(slug), "slug.json")
    assert srd.campaign.templates["Slug"].traits["initiative"] == "+3"
