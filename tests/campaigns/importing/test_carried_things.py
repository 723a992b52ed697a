"""What a sheet's fields say that someone carries, on the command line and in notes."""

import pytest

from rules import Refusal
from rules.model.scene import Scene
from tests.support.table import play


def sheet(game, name):
    everyone = (*Scene(game.campaign).cast.values(), *game.campaign.party.values())
    return next(character for character in everyone if character.name == name)


@pytest.mark.parametrize("line", ["poner Vorn lleva 5 plata", "añadir Cy lleva 5 plata jugadora"])
def test_a_command_asks_about_a_name_that_is_close_to_a_known_one(game, line):
    play(game, "add Bo; add Vorn; poner Bo lleva 20 monedas de plata")
    with pytest.raises(Refusal) as refused:
        game.play(line)
    known, new = refused.value.message.values["lines"]
    assert (known, new) == (line.replace("plata", '"monedas de plata"'), line.replace("plata", '"plata"'))
    game.play(new)
    assert sheet(game, line.split()[1]).things == {"plata": 5}


@pytest.mark.parametrize(
    ("other", "name"), [("1 cuerda", "monedas de plata"), ("1 anillo de plata", "plata")]
)
def test_notes_use_the_one_known_name_that_has_all_the_words(game, imported, other, name):
    bo = f"- Bo: PV 9. Lleva: 20 monedas de plata, {other}"
    imported(f"## Grupo\n{bo}\n- Vorn: PV 9. Lleva: 5 plata\n", "notes.md")
    assert sheet(game, "Vorn").things == {name: 5}


@pytest.mark.parametrize("thing", ["flechas", "flechas de fuego", "fichas de jugador"])
def test_a_flag_is_no_part_of_a_things_name(game, thing):
    game.play(f"añadir Ana lleva 5 {thing} jugadora")
    assert (sheet(game, "Ana").things, sheet(game, "Ana").player) == ({thing: 5}, True)


@pytest.mark.parametrize(
    ("fields", "name"),
    [
        *(("lleva un hacha (daño 4)", "hacha"), ("pv 9, una espada corta 3", "espada corta")),
        *(("con un hacha 4", "hacha"), ("carries an axe (damage 4)", "axe")),
    ],
)
def test_a_weapon_keeps_no_article(game, fields, name):
    game.play(f"añadir Ana {fields}")
    assert (list(sheet(game, "Ana").weapons), sheet(game, "Ana").things) == ([name], {})


@pytest.mark.parametrize(
    ("written", "things", "notes"),
    [
        ("PV 9. Espada y daga. 30 monedas de plata.", {"espada": 1, "daga": 1, "monedas de plata": 30}, ()),
        ("hp 9, 2 potions of healing, 15 gp", {"potions of healing": 2, "gp": 15}, ()),
        ("hp 9. Rope, 3 torches and 5 gold.", {"rope": 1, "torches": 3, "gold": 5}, ()),
        ("PV 9. Debe 30 monedas de plata.", {}, ("Debe 30 monedas de plata.",)),
        ("PV 9, 40 años, 3 hijos", {}, ("40 años, 3 hijos",)),
        ("hp 9, a ring (25 gp)", {}, ("a ring (25 gp)",)),
        ("hp 9, 50 gp reward", {}, ("50 gp reward",)),
        ("hp 9, claws and bite", {}, ("claws and bite",)),
    ],
)
def test_money_and_gear_need_no_label(game, imported, written, things, notes):
    imported(f"## Party\n- Vorn: {written}\n", "notes.md")
    assert (sheet(game, "Vorn").things, sheet(game, "Vorn").notes) == (things, notes)


@pytest.mark.parametrize(
    "written", ["resistances poison", "Damage Resistances: poison", "Resistencias: veneno"]
)
def test_a_list_of_resistances_halves_the_damage(srd, imported, written):
    imported(f"## Party\n- Vorn: hp 20, {written}, 15 gp\n", "notes.md")
    srd.play("damage Vorn 10 poison")
    assert (sheet(srd, "Vorn").hp, sheet(srd, "Vorn").things) == (15, {"gp": 15})


def test_what_the_party_carries_goes_to_the_stash_once(game, imported):
    notes = "## Grupo\n- Inés: vida 30\n\nLlevan 40 monedas, 6 raciones y una antorcha.\n"
    assert "In the stash" in imported(notes, "notas.md")
    assert sorted(game.campaign.stash.values()) == [1, 6, 40]
    play(game, "spend stash monedas 40")
    assert "Counted already" in imported(notes, "notas.md")
    assert sorted(filter(None, game.campaign.stash.values())) == [1, 6]


@pytest.mark.parametrize("line", ["They carry 10 gp each.", "They owe 40 gp.", "Llevan 3 días sin comer."])
def test_a_doubtful_line_of_the_partys_things_is_reported(game, imported, line):
    assert "What they all carry" in imported(f"## Party\n- Ana: hp 30\n\n{line}\n", "notes.md")
    assert not game.campaign.stash
