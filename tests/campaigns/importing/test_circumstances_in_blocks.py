"""The reader of stat blocks finds circumstances, and keeps the mark of any with an unusual text."""

import pytest

from campaigns.fifth_edition_text import BlockPart
from campaigns.importing.fifth_edition.block import StatBlock
from campaigns.importing.fifth_edition.sheets import Converter
from rules import apply, parse
from rules.model.records import replace
from tests.support.table import Table

SWING = "Melee Weapon Attack: +5 to hit, reach 5 ft., one target. Hit: 6 (1d8 + 2) slashing damage"
RESISTS = "The beast has advantage on saving throws against spells and other magical effects."


def sheet_with(*part):
    return Converter({}).sheet(StatBlock("Beast", [BlockPart(*part)]))


@pytest.mark.parametrize(
    ("title", "text", "found", "is_marked"),
    [
        ("Magic Resistance", RESISTS, {"magic resistance": ""}, False),
        ("Magic Resistance", f"{RESISTS} It loses this in sunlight.", {"magic resistance": ""}, True),
        ("Greater Magic Resistance", "The beast passes saves against magical effects.", {}, True),
        ("Magic Weapons", "The beast's weapon attacks are magical.", {"magical": ""}, False),
        ("Holy Arms", "The beast's weapon attacks are magical. They also shine.", {"magical": ""}, True),
        ("Sneak Attack (1/Turn)", "The beast adds 7 (2d6) when unseen.", {"sneak attack": "2d6"}, True),
        ("Sneak Attack", "The beast adds 2d6, or 4d6 at night.", {}, True),
        (
            "Resistencia Mágica",
            "La bestia tiene ventaja en las tiradas de salvación contra conjuros y otros efectos mágicos.",
            {"magic resistance": ""},
            False,
        ),
        (
            "Atacar en Manada",
            "La bestia tiene ventaja en una tirada de ataque contra una criatura si al menos uno de sus "
            "aliados está a 1,5 m o menos de la criatura y no está incapacitado.",
            {"pack tactics": ""},
            False,
        ),
        ("Fortaleza de Muerto Viviente", "Rara vez cae.", {"undead fortitude": ""}, True),
    ],
)
def test_a_trait_is_found_by_its_name(title, text, found, is_marked):
    sheet = sheet_with("entry", "traits", title, text)
    assert (sheet.circumstances, bool(sheet.by_hand)) == (found, is_marked)


@pytest.mark.parametrize(
    ("text", "details"),
    [
        ("cold; bludgeoning, piercing, and slashing from nonmagical attacks", ""),
        (
            "piercing and slashing from nonmagical weapons that aren't adamantine",
            "piercing slashing adamantine",
        ),
        ("contundente, cortante y perforante de ataques no mágicos que no sean de plata", "silvered"),
        ("bludgeoning, piercing, and slashing from nonmagical attacks (from stoneskin)", None),
        ("piercing from magic weapons wielded by good creatures", None),
    ],
)
def test_a_defence_is_taken_only_whole(text, details):
    sheet = sheet_with("field", "resists", "Damage Resistances", text)
    assert sheet.circumstances.get("nonmagical resistance") == details
    assert bool(sheet.notes) == (details is None)


@pytest.mark.parametrize(
    ("rider", "when", "line"),
    [
        (
            "If the target is Large or smaller, it has the Prone condition.",
            "If the target is Large or smaller",
            "condition Ana prone",
        ),
        (
            "If the target is a creature other than an elf, it must succeed on a DC 10 Constitution saving "
            "throw or be paralyzed for 1 minute.",
            "If the target is a creature other than an elf",
            "condition Ana paralyzed for 1 min unless=con dc=10",
        ),
    ],
)
def test_what_follows_for_some_targets_is_offered_and_not_applied(rider, when, line):
    sheet = sheet_with("entry", "actions", "Bite", f"{SWING}. {rider}")
    assert (sheet.by_hand, sheet.weapons["bite"].offers.when) == (("bite",), when)
    table = Table("system srd51; add Ana hp=50 ac=10")
    table.campaign = replace(table.campaign, templates={"beast": replace(sheet, id="beast", max_hp=9, hp=9)})
    table.play("add Beast")
    applied = apply(table.campaign, parse(table.campaign, "attack Beast Ana 15"))
    [offer] = applied.offers
    assert parse(table.campaign, offer.line).args == parse(table.campaign, line).args
    assert not applied.campaign.encounter.characters["Ana"].statuses
