"""The bundled spells of SRD 5.2.1."""

import pytest

from rules.packs.spellbook import Spellbook, book_text
from tests.support.table import Table

BOOK = Spellbook(book_text("srd52"), {})


@pytest.fixture(scope="module")
def campaign():
    return Table(
        "system srd52; add Mage hp=60 ac=12 level=5 spell-dc=30 spell-attack=30 spell-modifier=4;"
        "add Orc hp=900 ac=5; damage Orc 100; add Corpse; kill Corpse"
    ).campaign


def test_each_name_finds_its_own_spell():
    assert len(BOOK.spanish) == 339
    for name, spanish in BOOK.spanish.items():
        assert {BOOK.find(word) for word in spanish} == {name}


@pytest.mark.slow
def test_every_command_runs_from_the_highest_slot_and_coins_nothing(campaign):
    for name in BOOK.spanish:
        rule = BOOK.rule(name)
        commands = " ".join(rule.commands)
        if not (rule.hit or commands) or commands.startswith("smite"):  # a smite needs a hit before it
            continue
        target = "Corpse" if "revive" in commands else "Orc" if rule.hit or "them" in commands else ""
        table = Table(f'use Mage "{name}" {target} {"level=9" if rule.level else ""}', campaign=campaign)
        assert f"Mage uses {name}" in table.said
        assert "New to this campaign" not in table.said


@pytest.mark.parametrize(
    ("spell", "told"),
    [
        ('"cure wounds" Orc level=2', "4d8+4"),
        ('"inflict wounds" Orc', "Orc rolls"),
        ('"black tentacles" Orc', "Orc: restrained"),
        ("sunburst Orc", "Orc: blinded"),
        ("hex Orc level=3", "hexed for 8 h"),
    ],
)
def test_a_spell_follows_this_edition(campaign, spell, told):
    assert told in Table(f"use Mage {spell}", campaign=campaign).said


def test_a_delayed_blast_does_not_hurt_at_once(campaign):
    assert Table('use Mage "delayed blast fireball" Orc', campaign=campaign)["Orc"]["hp"] == 800
