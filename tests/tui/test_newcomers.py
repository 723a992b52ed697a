"""What a GM tries on a first evening, before they know the program's ways."""

import pytest

from tests.support.screen import Screen
from tests.support.table import play
from tui.drawing.lines import clip_middle
from tui.words.catalogue import use_language
from tui.words.phrases import tr

DUEL = "add Ana dexterity=5 strength=1 fortitude=1; add Bo dexterity=5 strength=1; add Cy"


@pytest.fixture
def scene(game):
    return lambda script: Screen(play(game, script).path)


def test_undoing_a_tab_takes_the_cursor_and_the_offer_back(scene):
    screen = scene(f"{DUEL}; attack Ana Bo").type("\t\tu")
    assert screen.controller.selection.cursor == "Ana"
    assert "y attack Bo" in screen.flat


def test_y_says_when_nothing_is_on_offer(scene):
    assert "Nothing is on offer" in scene(DUEL).type("y").flat


def test_rescuing_someone_who_lacks_only_air_gives_them_air(scene):
    assert not scene(f"{DUEL}; choke Ana").type("r\r").campaign.encounter.characters["Ana"].breath


def test_an_example_is_for_whoever_was_named(scene):
    assert "set Shade visible" in scene(f"{DUEL}; add Shade hidden").type(":unhide shade").flat


@pytest.mark.parametrize(
    ("script", "typed", "seen"),
    [
        ("ability Ana zap do damage them 3", "use ana zap bo cy ana", "Cy takes 3"),
        ("system srd51; set Bo xp=15000; kill Bo", "end", "15000 XP"),
        ("next", "damage, Ana 3", "Ana takes 3"),
        ("next", "next,", "Turn 2"),
        ("choke Ana", "rescue ana", "“breathe Ana” gives them some"),
        ("set Ana hidden", "attack ana bo", "y reveal Ana"),
        ("weapon Ana axe 1; weapon Ana shortbow 2", "attack ana bo with bow", "with shortbow"),
        ("set Bo hidden", "reveal bo", "Bo is revealed"),
        ("place Loft; move Bo Loft", "bo leaves the loft", "Bo leaves Loft"),
        ("add Dee", "dee drowns", "hold Dee 2 Dee"),
        ("system srd51", "bo resists poison", "resists poison 50%"),
        ("prolonged Ana strength 9 as=Beam", "bo joins beam", "Beam (Ana, Bo)"),
        ("system blades; set Ana player", "ana assists bo", "Bo: assisted"),
        (
            "system blades",
            "condition ana harm 2 broken leg\r:condition ana harm 1 cut",
            "harm (broken leg) lv2 harm (cut) lv1",
        ),
    ],
)
def test_lines_that_they_type(scene, script, typed, seen):
    assert seen in scene(f"{DUEL}; {script}").type(f":{typed}\r").flat


def test_a_cut_line_keeps_no_half_of_a_number():
    assert (
        clip_middle("Adult Green Dragon takes 32 from fire: 207 → 175.", 38)
        == "Adult Green Dragon takes … 207 → 175."
    )


def test_the_last_steps_results_are_never_cut(scene):
    name = "Vyrethra the Old and Very Green Dragon of the Weeping Barrow"
    assert "takes 32 from fire: 207 → 175" in scene(f'add "{name}" hp=207; damage Vyrethra 32 fire').flat


@pytest.mark.parametrize(("name", "joined"), [("Inés", "e"), ("Íñigo", "e"), ("Hierro", "y"), ("Beto", "y")])
def test_and_in_spanish(name, joined):
    use_language("es")
    assert tr("{who:together} {who:flees/flee}.", who=["Ana", name]).startswith(f"Ana {joined} {name}")


@pytest.mark.parametrize(
    ("script", "typed", "is_offered"),
    [
        ("use Ana bless Bo,Cy", "clear Bo,Cy blessed", True),
        ("use Ana bless Bo,Cy", "clear Bo blessed", False),
        ("set Bo wis=+30", "use Ana hold Bo", True),
        ("set Bo wis=-30", "use Ana hold Bo", False),
    ],
)
def test_concentration_that_keeps_nothing_up_is_offered_to_end(scene, script, typed, is_offered):
    spell = "ability Ana {} concentration do condition them {} for 1 min by=self"
    spells = f"{spell.format('bless', 'blessed')}; {spell.format('hold', 'held')} unless=wis dc=12"
    screen = scene(f"{DUEL}; system srd51; {spells}; {script}").type(f":{typed}\r")
    assert ("y end Ana's concentration" in screen.flat) == is_offered
