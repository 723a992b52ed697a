import pytest

from tests.support.notes_game import NotesGame

ANA = "## Jugadores\n- **Ana** (Lucía) — ladrona. Fuerza 7, PV 30, flechas 10/10. Lleva: 3 antorchas.\n"


@pytest.mark.parametrize(
    ("text", "names", "hp"),
    [
        ("- El Gato: mensajero, Destreza 9, PV 20.", ["El Gato"], 20),
        ("Enemigos: la capitana y 2 matones (Fuerza 6, PV 12).", ["Matón 1", "Matón 2"], 12),
        ("Ya está la ronda (2 guardias, PV 18, Destreza 6).", ["Guardia 1", "Guardia 2"], 18),
        ("Here waits Vorn (hp 28, str 6).", ["Vorn"], 28),
        ("Vorn\nHit Points 9.(angry) (str 3. Old)", ["Vorn"], 9),
        ("#### Well Hag\n9 HP, 1 Armor, 12 STR, claws (d8)", ["Well Hag"], 9),
        ("| Name | HP | str |\n|---|---|---|\n| Sam | 4 | 3 |", ["Sam"], 4),
        ('```json\n{\n  "name": "Young Roper",\n  "hp": 45\n}\n```', ["Young Roper"], 45),
    ],
)
def test_numbers_belong_to_the_name_beside_them(tmp_path, text, names, hp):
    notes = NotesGame(tmp_path, text, "standard")
    (offer,) = notes.characters()
    notes.play(offer.command)
    assert offer.details["hp"] == hp
    assert {name: sheet.hp for name, sheet in notes.cast.items()} == dict.fromkeys(names, hp)


@pytest.mark.parametrize(
    "text",
    [
        *("Curan 3 PV por día.", "If reduced below 5 HP, the orc flees.", "A potion of healing (8 HP)"),
        *("```turnkeeper\nadd Widow hp=8 str=2\n```", "Ana: hp 99999999999"),
    ],
)
def test_other_talk_of_hit_points_is_nobody(tmp_path, text):
    assert not NotesGame(tmp_path, text, "standard").characters()


def test_a_sheet_is_brought_up_to_date_without_undoing_play(tmp_path):
    notes = NotesGame(tmp_path, ANA, "standard")
    notes.play(notes.characters()[0].command, "damage Ana 5", "spend Ana flechas 4", "spend Ana antorchas 2")
    notes.rewrite(ANA.replace("PV 30", "PV 34").replace("Fuerza 7", "Fuerza 8"))
    for _ in range(2):
        notes.play(notes.characters()[0].command)
    ana = notes.cast["Ana"]
    assert (ana.player, ana.hp, ana.max_hp, len(ana.notes)) == (True, 29, 34, 1)
    assert (ana.traits["strength"], ana.traits["flechas"], list(ana.things.values())) == (8, 6, [1])
    assert not notes.monsters()


@pytest.mark.parametrize("leaving", ["end", "prepare Calle\nswitch Calle", "keep Varela\nend"])
def test_someone_in_another_scene_is_brought_in_with_their_wounds(tmp_path, leaving):
    notes = NotesGame(tmp_path, "- Varela: Fuerza 8, PV 40", "standard")
    notes.play(notes.characters()[0].command, "damage Varela 15", "next", leaving)
    assert not notes.cast
    notes.play(notes.characters()[0].command)
    assert notes.cast["Varela"].hp == 25


def test_a_word_for_hidden_hides_them(tmp_path):
    notes = NotesGame(tmp_path, "Tras la puerta se esconden 2 matones (PV 12).", "standard")
    notes.play(notes.characters()[0].command)
    assert [sheet.hidden for sheet in notes.cast.values()] == [True, True]


@pytest.mark.parametrize(
    ("text", "name"),
    [
        (
            "# Mother Yarrow\nHerbalist, smells of aniseed. AC 12, HP 27. Calls everyone duckling.",
            "Mother Yarrow",
        ),
        ("## Capitana Mora\nManda en el faro desde hace años.\n\nPV 27, fuerza 4", "Capitana Mora"),
        ("# Mother Yarrow\nBran: a dog. AC 12, HP 27.", "Bran"),
        ("# Kitchen\nVorn, the cook. AC 12, HP 27.", "Vorn"),
    ],
)
def test_numbers_under_one_persons_name_are_theirs(tmp_path, text, name):
    notes = NotesGame(tmp_path, text)
    (offer,) = notes.characters()
    notes.play(offer.command)
    assert {name: sheet.hp for name, sheet in notes.cast.items()} == {name: 27}


def test_a_players_heading_is_their_name_and_their_class_is_not(tmp_path):
    text = "## Party\n### Brakka (Sam)\nDwarf Fighter 4 (Champion)\nAC 18, HP 44\n"
    (offer,) = NotesGame(tmp_path, text, "srd52").characters(1)
    assert offer.details == {"name": "Brakka", "hp": 44}
