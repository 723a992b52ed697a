import pytest

from tests.support.table import play

HEAD = "Beast\nArmor Class 12\nHit Points 30\n"
QUAKE = "Quake. Each creature must succeed on a DC 13 Dexterity saving throw or take 7 (2d6) force damage."


@pytest.fixture
def read(srd, imported):
    def sheet(text):
        imported(HEAD + text, "block.txt")
        return list(srd.campaign.templates.values())[-1]

    return sheet


@pytest.mark.parametrize(
    "text",
    [
        "The beast adds 2 to its AC against one melee attack that would hit it. "
        "To do so, the beast must see the attacker and be wielding a melee weapon.",
        "Trigger: The beast is hit by a melee attack roll while holding a weapon. "
        "Response: The beast adds 2 to its AC against that attack, possibly causing it to miss.",
    ],
)
def test_a_parry_is_a_reaction_that_turns_a_blow(srd, read, text):
    assert not read(f"Reactions\nParry. {text}").by_hand
    play(srd, "add Beast; add Orc; weapon Orc axe 5 melee; rolled Orc 13; attack Orc Beast; use Beast parry")
    assert srd.campaign.encounter.characters["Beast"].hp == 30


def test_a_parry_that_does_more_is_marked(read):
    sheet = read(
        "Reactions\nParry. The beast adds 2 to its AC against one melee attack that would hit it. "
        "It then flees."
    )
    assert (sheet.by_hand, sheet.abilities["parry"].text) == (("parry",), "It then flees.")


@pytest.mark.parametrize(
    ("section", "terms"),
    [("Lair Actions", ("lair", None, None)), ("Villain Actions", ("between", 1, "scene"))],
)
def test_lair_and_villain_actions_have_their_own_timing(read, section, terms):
    quake = read(f"{section}\n{QUAKE}").abilities["quake"]
    assert (quake.timing, quake.uses, quake.back) == terms
    assert quake.do


def test_a_legendary_action_casts_a_spell_at_its_stated_level(read):
    sheet = read(
        "Actions\nSpellcasting. The beast casts one of the following spells (spell save DC 15):\n"
        "At Will: Guiding Bolt\nLegendary Actions\n"
        "Guiding Light. The beast uses Spellcasting to cast Guiding Bolt (level 2 version)."
    )
    assert sheet.abilities["guiding light"].do == 'use self "guiding bolt" them level=2'
    assert "guiding light" not in sheet.by_hand
