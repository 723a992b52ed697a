"""Lines that the scene's notes, or another scene, have the answer to."""

import pytest

from campaigns.notebook.copies import copy_of
from campaigns.notebook.offers.offer import NotesOffer
from campaigns.notebook.sections import sections_in
from rules.model.records import replace
from tests.support.screen import Screen
from tests.support.table import play
from tui import keys
from tui.drawing.view import View
from tui.live.command_line.noted import noted_offers
from tui.live.command_line.offered import open_offered

NOTES = """## El aljibe
Abrir la compuerta requiere 12 éxitos en 3 tiradas de Fuerza, una por minuto.

Tesoro: 150 dinares y un astrolabio de plata.
"""
(SECTION,) = sections_in("notas.md", NOTES)


@pytest.fixture
def screen(game, path):
    play(game, "add Zahra player strength=6 dice=auto; add Nur player strength=4 dice=auto")
    game.change(lambda step: setattr(step, "encounter", replace(step.encounter, section=copy_of(SECTION))))
    return Screen(path, size=(100, 30))


def things(screen, name):
    return next(sheet.things for sheet in screen.campaign.party.values() if sheet.name == name)


def test_a_name_typed_after_a_treasure_gets_it(screen):
    offer = NotesOffer(
        kind="loot",
        block=0,
        start=0,
        end=1,
        line=1,
        text="x",
        command="give stash 150 dinares",
        key="0" * 10 + "-000000" * 3,
    )
    open_offered(screen.stack, screen.controller, offer, SECTION, lambda outcome: None)
    assert things(screen.type("Zahra\r"), "Zahra") == {"dinares": 150}
    assert not screen.campaign.stash


def test_a_sentence_is_offered_the_action_of_the_notes_with_its_pace(screen):
    assert "una por minuto" in screen.type(":Nur abre la compuerta\r").press(["f1"]).flat
    (action,) = screen.type("\r").campaign.encounter.actions.values()
    assert (action.name, action.need, len(action.who)) == ("Abrir la compuerta", 12, 1)
    assert screen.flat.count("Reminder: una por minuto") == 1


@pytest.mark.parametrize("line", ["Nur cierra la compuerta", "Nur no abre la compuerta"])
def test_the_opposite_of_an_action_is_not_offered_it(screen, line):
    assert "need=12" not in screen.type(f":{line}\r").press(["f1"]).flat
    assert not screen.campaign.encounter.actions


@pytest.mark.parametrize(
    ("action", "told", "is_offered"),
    [
        ("Abrir la compuerta", "abrimos la compuerta", True),
        ("Abrir la compuerta", "abraza la compuerta", False),
        ("Abrir la compuerta", "abandona la compuerta", False),
        ("Forzar la reja", "fuerza la reja", True),
        ("Forzar la reja", "frota la reja", False),
        ("Cerrar la reja", "cierra la reja", True),
        ("Cerrar la reja", "corta la reja", False),
        ("Derretir el hielo", "derrite el hielo", True),
        ("Destruir el altar", "destruye el altar", True),
        ("Destruir el altar", "descubre el altar", False),
        ("Cutting the rope", "cuts the rope", True),
        ("Prying the lid", "pries the lid", True),
        ("Lowering the gate", "lowers the gate", True),
        ("Lifting the gate", "left the gate", False),
        ("Closing the gate", "closes the gate", True),
        ("Closing the gate", "climbs the gate", False),
    ],
)
def test_an_action_is_offered_for_the_forms_of_its_own_verb_alone(game, action, told, is_offered):
    play(game, "add Nur player strength=4")
    (section,) = sections_in("notas.md", f"## Sala\n{action} requiere 12 éxitos en 3 tiradas de Fuerza.\n")
    game.change(lambda step: setattr(step, "encounter", replace(step.encounter, section=copy_of(section))))
    assert bool(noted_offers(game, View(game.campaign, "es"), f"Nur {told}")) == is_offered


def test_the_treasure_of_the_notes_is_offered_whole_and_once(screen):
    screen.type(":cogen el botín\r").press(["f1"]).type("\r")
    assert screen.campaign.stash == {"dinares": 150, "astrolabio de plata": 1}
    assert screen.type(":cogen el botín\r").press(["f1"]).campaign.stash["dinares"] == 150
    assert len(screen.campaign.used) == 2


def test_a_line_for_a_player_elsewhere_comes_back_in_their_scene(screen):
    screen.type(":send Nur Dunas\r:Nur loses 3 hp\r")
    assert "The line is not done" in screen.flat
    screen.press(["f1"]).type("\r")
    assert screen.campaign.encounter.name == "Dunas"
    assert sorted(sheet.hp for sheet in screen.campaign.party.values()) == [17, 20]


def test_a_remark_is_on_the_screen_once(screen):
    assert screen.type(":damage Nur 1\r:rest players long\r").flat.count("This rest heals nobody") == 1
    assert screen.type(":damage Nur 1\r").flat.count("This rest heals nobody") == 1


def test_a_healing_potion_offers_the_healing(screen):
    screen.type(':give Nur 2 "pociones de curación"\r:damage Nur 9\r:Nur se bebe una poción\r')
    assert "heals Nur is a step of its own" in screen.flat
    key = screen.stack.settings.label(keys.OFFER)
    assert "Nur 11 → 15" in screen.type(f"{key}4").flat


def test_a_very_low_difficulty_is_offered_as_a_need(screen):
    assert "nearly every die" not in screen.type(":roll Nur strength difficulty 6").flat
    assert "Enter lets you choose" in screen.type("\x7f2 ").flat
    assert screen.type("\r").press(["f1"]).controller.recalled[-1] == "roll Nur strength need=2"
    assert "nearly every die" in screen.type(":roll Nur strength difficulty=2 ").flat
    assert screen.press(["f1"]).controller.recalled[-1] == "roll Nur strength need=2"


def test_sending_a_player_to_a_prepared_scene_says_who_is_in_view_there(game, path):
    play(game, "prepare Dunas; add Djinn; prepare Pozo visible; add Nur player; add Zahra player")
    assert "will see at once: Djinn" in Screen(path).type(":send Nur Dunas ").flat


def test_the_dead_of_a_group_are_not_said_to_attack(game, path):
    play(game, "add Pell player; add Zombie x3 dexterity=4 strength=4; kill Zombie1")
    assert "Zombie 2 and Zombie 3 attack Pell" in Screen(path).type(":zombie mauls Pell\r").flat


@pytest.mark.parametrize("line", ["cuanta vida le queda a tomas", "how many hit points does Tomás have?"])
def test_a_question_about_hit_points_shows_the_sheet(game, path, line):
    play(game, "add Ana player hp=30; add Tomás player hp=38 strength=9; damage Tomás 7")
    page = Screen(path).type(f":{line}\r").flat
    assert "31/38" in page.replace(" ", "")
    assert "strength" in page.lower()
    assert "30/30" not in page.replace(" ", "")
