"""Reading the SRD's spells, conditions and glossary, each with its whole text."""

import json

import pytest

from campaigns.importing.files import read_file
from campaigns.importing.source import ImportRequest
from campaigns.importing.text_kinds import LabelledNotes
from rules.model.state import new_campaign

SPELLS = """# Spells

## Gaining Spells

You learn them.

### Preparing Spells

You rest.

## Spell Descriptions

#### Call Pony

_Level 2 Conjuration (Paladin)_

**Casting Time:** Bonus Action, which you take after a whistle
**Range:** 30 feet
**Component:** V, S
**Duration:** Concentration, up to 1 hour

A pony comes, and deals 2d6 Fire damage.

## Pale Pony

_Large Fey, Neutral_

**AC** 11
**HP** 15 (2d10 + 4)
**Speed** 60 ft.

<table>
  <tr><td>MOD</td><td>SAVE</td><td colspan="4"></td></tr>
  <tr><td>STR</td><td>18</td><td>+4</td><td>+6</td><td>DEX</td><td>12</td><td>+1</td><td>+1</td></tr>
</table>

#### Actions

**_Kick._** _Melee Attack Roll:_ +4, reach 5 ft. _Hit:_ 1d8 Bludgeoning damage.

#### Spark

_Evocation Cantrip (Wizard)_

**Casting Time:** Action
**Range:** Self
**Components:** V
**Duration:** Instantaneous

<table>
  <thead><tr><th>1d4</th><th>Colour</th></tr></thead>
  <tbody><tr><td>1</td><td>Red &amp; gold</td></tr></tbody>
</table>
"""
GLOSSARY = """# Rules Glossary

## Rules Definitions

#### Cover

A wall helps.

#### Dash [Action]

You run.

### Prone [Condition]

You lie down.
"""


@pytest.fixture
def read(tmp_path):
    def reading(text, name="saved.txt", encoding="utf-8", newline="\n"):
        (tmp_path / name).write_text(text, encoding, newline=newline)
        (source,) = read_file(tmp_path / name, ImportRequest(new_campaign(), True, ""))
        return source

    return reading


def test_a_spell_gives_its_level_timing_and_concentration_but_no_command(read):
    source = read(SPELLS)
    figures = [(spell.name, spell.level, spell.timing, spell.concentration) for spell in source.spells]
    assert figures == [("Call Pony", 2, "extra", True), ("Spark", 0, None, False)]
    assert (source.spells[0].amounts, source.edition) == ({}, "srd52")


def test_a_summoned_creature_stays_in_its_spell(read):
    source = read(SPELLS)
    assert (source.templates, source.remarks) == ([], [])
    assert {"### Pale Pony", "- **STR** 18 (+4), save +6", "### Actions"} <= set(source.spell_texts[0].lines)


def test_a_table_in_html_becomes_markdown(read):
    assert read(SPELLS).spell_texts[1].lines[-3:] == ("| 1d4 | Colour |", "|---|---|", "| 1 | Red & gold |")


def test_what_stands_above_the_spells_is_kept_as_rules(read):
    (rule,) = read(SPELLS).rules
    assert (rule.name, rule.lines[-1]) == ("Gaining Spells", "You rest.")


def test_a_spell_with_no_level_is_reported_and_joins_no_other(read):
    source = read(SPELLS.replace("_Evocation Cantrip (Wizard)_", ""))
    assert (len(source.spells), len(source.remarks)) == (1, 1)
    assert "Kick" in source.spell_texts[0].lines[-1]


def test_the_glossary_gives_conditions_and_rules(read):
    source = read(GLOSSARY)
    assert [(entry.name, entry.lines) for entry in source.conditions] == [("Prone", ("You lie down.",))]
    assert [(entry.name, entry.lines[0]) for entry in source.rules] == [
        ("Cover", "A wall helps."),
        ("Dash", "_Action_"),
    ]


@pytest.mark.parametrize("text", [SPELLS, GLOSSARY])
def test_a_chapter_is_known_however_it_was_saved(read, text):
    assert read(text, encoding="utf-8-sig", newline="\r\n") == read(text)


def test_notes_about_spells_are_still_notes(read):
    assert isinstance(read(SPELLS.replace("## Spell Descriptions", "## The tower")), LabelledNotes)


def test_a_spell_in_json_keeps_all_its_text(read):
    long = "Word " * 600 + "end."
    spell = {
        "index": "mist",
        "name": "Mist",
        "level": 1,
        "school": {"name": "Illusion"},
        "url": "/api/2014/spells/mist",
        "casting_time": "1 action",
        "ritual": True,
        "range": "Self",
        "components": ["V", "M"],
        "material": "Dew.",
        "duration": "Up to 1 hour",
        "concentration": True,
        "desc": [long, "| a | b |", "|---|---|"],
        "higher_level": ["It grows."],
    }
    source = read(json.dumps([spell]), encoding="utf-8-sig")
    assert source.edition == "srd51"
    assert "\n".join(source.spell_texts[0].lines) == (
        "_Level 1 Illusion_\n\n- **Casting Time:** 1 action or ritual\n- **Range:** Self\n"
        "- **Components:** V, M (Dew)\n- **Duration:** Concentration, up to 1 hour\n\n"
        f"{long}\n\n| a | b |\n|---|---|\n\n_At Higher Levels._ It grows."
    )


def test_conditions_in_json_are_read_without_control_characters(read):
    prone = {"name": "Prone", "desc": ["- You\x1bcrawl.", "- You miss."], "url": "/api/2014/conditions/prone"}
    source = read(json.dumps([prone]))
    assert (source.conditions[0].lines, source.edition) == (("- You crawl.", "- You miss."), "srd51")
