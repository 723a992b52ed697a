import pytest

from campaigns.importing import import_files
from campaigns.notebook.preparing import foes_in, foes_typed, prepare_section
from rules.model.messages import Refusal
from rules.model.records import replace
from rules.views.log import PREPARATION
from tests.support.notes_game import NotesGame

HALL = """## 2. Hall
> Snow has drifted
> against the door.

A shadow falls. Goblins wait.

- 4 goblins
- 1d4 rats
- 1 Troll (arrives round 2)
- Corvin (mage)
- 3 guards by day, or 6 guards by night
- 2-3 scouts

| d4 | Who |
|---|---|
| 1-4 | 2 wolves |

What comes (d2):

1. Two ogres
2. Nothing
"""


def rows(notes):
    return {foe.newcomer.name: foe for foe in foes_in(notes.section(), notes.surroundings)}


def prepare(notes, foes=None):
    return prepare_section(
        notes.game, notes.section(), list((foes or rows(notes)).values()), notes.surroundings
    )


def changed(foe, **fields):
    return replace(foe, newcomer=replace(foe.newcomer, **fields), is_ticked=True)


def test_only_a_plain_count_outside_a_table_starts_ticked(tmp_path):
    foes = rows(NotesGame(tmp_path, HALL))
    assert [name for name, foe in foes.items() if foe.is_ticked] == ["Goblin", "Rat", "Troll"]
    assert [name for name, foe in foes.items() if foe.is_in_a_table] == ["Wolf", "Ogre"]
    assert (len(foes), foes["Guard"].counts, foes["Troll"].newcomer.turn) == (9, ("3", "6"), 1)


@pytest.mark.parametrize(
    ("line", "ticked"),
    [
        ("Ambush! 3 goblins and a mage (Mother Sedge). DC 13 to spot them.", ["Goblin", "Mother Sedge"]),
        ("Here are an ogre, a troll and 2 goblins.", ["Ogre", "Troll", "Goblin"]),
        ("Here are 2 goblins and a wolf pelt.", ["Goblin"]),
        ("Here are 2 goblins or an ogre.", ["Goblin"]),
        ("They tell of an ogre and a troll.", []),
    ],
)
def test_a_in_a_list_with_a_counted_foe_is_a_count_of_one(tmp_path, line, ticked):
    foes = rows(NotesGame(tmp_path, f"## Road\n{line}\n"))
    assert [name for name, foe in foes.items() if foe.is_ticked] == ticked


def test_it_is_one_secret_step_that_keeps_the_text_and_its_passages(tmp_path):
    notes = NotesGame(tmp_path, HALL)
    before = notes.game.campaign
    assert prepare(notes) == "2. Hall"
    scene = notes.game.campaign.encounter
    assert (scene.preparing, scene.section.heading) == (True, "2. Hall")
    assert scene.aloud == ("Snow has drifted against the door.",)
    assert next(notes.game.past_steps()).events[0].code == PREPARATION.code
    notes.play("undo")
    assert notes.game.campaign.encounters == before.encounters


def test_preparing_again_doubles_nothing(tmp_path):
    notes = NotesGame(tmp_path, HALL)
    first = rows(notes)
    prepare(notes, first)
    cast = notes.cast
    for foes in (first, None):
        prepare(notes, foes)
        scene = notes.game.campaign.encounter
        assert (notes.cast, len(scene.timers), len(scene.aloud)) == (cast, 1, 1)
    assert len(notes.game.campaign.encounters) == 1


def test_preparing_again_makes_the_scene_agree_with_the_list(tmp_path):
    notes = NotesGame(tmp_path, HALL)
    prepare(notes)
    notes.play("add Widow hp=3")
    foes = rows(notes)
    foes |= {"Goblin": changed(foes["Goblin"], count="2"), "Rat": replace(foes["Rat"], is_ticked=False)}
    prepare(
        notes, foes | {"Troll": changed(foes["Troll"], turn=0), "Corvin": changed(foes["Corvin"], turn=1)}
    )
    assert list(notes.cast) == ["Goblin 1", "Goblin 2", "Widow", "Troll"]
    assert rows(notes)["Corvin"].newcomer.turn == 1
    notes.play("next 2")
    assert list(notes.cast)[3:] == ["Troll", "Corvin"]
    with pytest.raises(Refusal):
        prepare(notes)


def test_sections_of_one_name_are_scenes_of_their_own(tmp_path):
    notes = NotesGame(tmp_path, "## Hall\n2 wolves\n## Hall\n3 rats\n")
    for index in (0, 1, 0, 1):
        section = notes.section(index)
        prepare_section(notes.game, section, foes_in(section, notes.surroundings), notes.surroundings)
    scenes = notes.game.campaign.encounters.values()
    assert {scene.name: len(scene.characters) for scene in scenes} == {"Hall": 2, "Hall 2": 3}


def test_what_the_gm_adds_is_read_as_the_notes_are(tmp_path):
    notes = NotesGame(tmp_path, "## Bar\nNadie.", "standard")
    (foe,) = foes_typed("2 lobos (pv 8)", notes.section(), notes.surroundings)
    prepare(notes, {"": foe})
    assert {name: sheet.hp for name, sheet in notes.cast.items()} == {"Lobo 1": 8, "Lobo 2": 8}


def test_a_scene_that_an_import_made_is_filled_in(tmp_path):
    notes = NotesGame(tmp_path, "## Gate\n> Snow.\n\nOn the wall stand 2 guards.\n\n- 3 rats\n")
    import_files(notes.game, [notes.file])
    assert prepare(notes) == "Gate"
    assert sorted(notes.cast) == ["Guard 1", "Guard 2", "Rat 1", "Rat 2", "Rat 3"]


@pytest.mark.parametrize(
    ("text", "ticked"),
    [
        ("Llueve.\nEnemigos: la capitana Varela y 2 rats.\nEl Gato mira.", ["Capitana Varela", "Rat"]),
        ("> Llueve.\n\nEl Gato huye de la capitana Varela.", ["El Gato"]),
        ("La capitana Varela y El Gato discuten.", ["Capitana Varela", "El Gato"]),
        ("It rains.\n\n**Encounter:** Corvin (mage), goblins", ["Corvin"]),
        ("Llueve. El Gato huye.", []),
        ("El Gato's letter lies here.", []),
        ("Enemigos: 2 rats de la capitana Varela", ["Rat"]),
        ("Goblins wait.", []),
    ],
)
def test_one_named_person_starts_ticked_as_an_enemy_or_as_the_first_subject(tmp_path, text, ticked):
    people = "## PNJ\n- Capitana Varela: PV 40\n- El Gato: PV 20\n"
    notes = NotesGame(tmp_path, f"## Bar\n{text}\n\n{people}")
    assert [name for name, foe in rows(notes).items() if foe.is_ticked] == ticked
    prepare(notes)
    assert sorted({name.rstrip(" 12") for name in notes.cast}) == ticked


def test_an_imported_scene_lists_and_keeps_what_its_subsections_hold(tmp_path):
    notes = NotesGame(tmp_path, "## Night\n\n### Road\n> Fog.\n\nAmbush: 2 goblins. An ogre snores.\n")
    import_files(notes.game, [notes.file])
    assert {name: foe.is_ticked for name, foe in rows(notes).items()} == {"Goblin": True, "Ogre": False}
    prepare(notes)
    scene = notes.game.campaign.encounter
    assert (sorted(notes.cast), scene.aloud) == (["Goblin 1", "Goblin 2"], ("Fog.",))
    assert "### Road" in scene.section.text
