"""The help's first keys, and commands found by what they are for."""

from functools import cache

import pytest

from campaigns import Game, create
from rules import new_campaign
from rules.packs.shelf import bundled, bundled_names
from tests.support.screen import Screen
from tests.support.table import Table, play
from tui.drawing.first_keys import example_of, first_keys
from tui.drawing.recipes import examples_for, usual_trait
from tui.drawing.view import View
from tui.keys import BY_ID
from tui.words.catalogue import LANGUAGES, use_language
from tui.words.recipes import all_recipes

in_both_languages = pytest.mark.parametrize("language", LANGUAGES)
under_every_pack = pytest.mark.parametrize("name", bundled_names())


@cache
def scene(name):
    trait = usual_trait(View(Table(f"system {name}").campaign))
    sheet = f"{trait}=3 fortitude=3 stamina=2 con=9"
    return f"system {name}; add Ana player {sheet}; add Guard x2 {sheet}; add Guardia x2; clock Doom 4"


@under_every_pack
@in_both_languages
def test_every_example_of_a_command_works_as_it_stands(name, language):
    use_language(language)
    view = View(Table(scene(name)).campaign, language)
    recipes = all_recipes(view.campaign)
    found = {each.line for recipe in recipes for each in examples_for(view, "Ana", recipe.words)}
    assert len(found) == len(recipes)
    assert [line for line in found if view.understand(line).is_spelt_out] == []


@pytest.mark.parametrize("name", ["standard", "srd52", "blades"])
@in_both_languages
def test_the_help_opens_on_a_dozen_keys_whose_examples_work(tmp_path, name, language):
    create(path := tmp_path / "game.toml", new_campaign("Test", 1))
    play(Game(path), f"{scene(name)}; set Ana dice=auto dexterity=3")
    if bundled(name).health:
        play(Game(path), "set all ac=9; weapon Ana club 2")
    use_language(language)
    screen, ids = Screen(path), [id for each in first_keys(bundled(name)).values() for id in each]
    view, shown = screen.controller.view, screen.type("?").flat
    screen.type("\x1b")
    assert len(ids) == 12
    for id in ids:
        key, typed = BY_ID[id].default, example_of(view, id)
        assert not typed or f"{key} {typed}" in shown
        if typed and id not in ("import", "command"):
            before = screen.campaign
            assert screen.type(f"<home>{key}{typed}\r").campaign != before, id
            screen.type("u")


@pytest.mark.parametrize(
    ("language", "typed", "line"),
    [
        ("en", "torch", "condition Ana torch for 1 hour"),
        ("en", "Drowning", "hold Ana"),
        ("en", "curar", "heal Ana 5"),
        ("en", "surprise", "condition Ana stunned 1 idle"),
        ("es", "torch", "estado Ana antorcha durante 1 hora"),
        ("es", "ahogarse", "aguantar Ana"),
    ],
)
def test_a_word_finds_a_command_and_enter_only_writes_it_out(game, language, typed, line):
    play(game, "add Ana player fortitude=3; damage Ana 9")
    use_language(language)
    screen = Screen(game.path)
    before = screen.campaign
    assert f": {line}" in screen.type(f":{typed}\r").text
    assert screen.campaign is before
    assert screen.type("\r").campaign != before


def test_a_sentence_finds_one_too_and_so_does_the_helps_search(game):
    screen = Screen(play(game, "add Ana player").path)
    assert ": condition Ana torch" in screen.type(":how do I light a torch?<down>").text
    assert "Examples condition Ana torch for 1 hour" in screen.type("\x1b?/antorcha").flat
