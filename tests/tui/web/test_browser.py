"""Real pages in Chromium, beside the live screen in a pseudo-terminal."""

import os
import shutil

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect, sync_playwright

from campaigns import load
from rules import report
from tests.support.phones import LOOPBACK, free_port, paths_of
from tests.support.program import PATIENCE_S, PROGRAM
from tests.support.table import play
from tests.support.terminal import Terminal

CHROMIUM = shutil.which("chromium")
_CAN_RUN = CHROMIUM or os.environ.get("TURNKEEPER_REQUIRE_BROWSER")
pytestmark = [pytest.mark.slow, pytest.mark.skipif(not _CAN_RUN, reason="chromium is not installed")]

SCENE = (
    "add Ana player strength=6 dexterity=5; add Beto player strength=5 dexterity=6; weapon all sword 4; "
    "add Orc dexterity=9 strength=2; add Rat x2; kill rat1; damage Beto 12; clock Alarm 4 visible; "
    "prolonged Ana strength 40 as=Climb; prolonged Beto strength 40 as=Dig; spotlight Ana"
)


@pytest.fixture
def served(game, path):
    """How to start the live screen, and how to open a seat's page."""
    play(game, SCENE)
    address, paths = f"{LOOPBACK}:{free_port()}", paths_of(path)

    def start():
        terminal = Terminal([*PROGRAM, str(path), "--serve", address])
        terminal.await_text("online")
        return terminal

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM)

        def page(seat, size=(360, 640), **options):
            viewport = dict(zip(("width", "height"), size, strict=True))
            opened = browser.new_context(viewport=viewport, **options).new_page()
            opened.goto(f"http://{address}{paths[seat]}")
            return opened

        yield start, page
        browser.close()


def shows(page, text):
    expect(page.locator("main")).to_contain_text(text, use_inner_text=True, timeout=1000 * PATIENCE_S)


def answer(page, question, result):
    shows(page, question)
    page.fill("[name=result]", result)
    page.keyboard.press("Enter")


def test_two_players_in_two_languages(served, game, path):
    start, page = served
    with start() as terminal:
        ana, beto = page("Ana", locale="en-GB"), page("Beto", locale="es-MX")
        shows(ana, "It is your turn")
        terminal.await_text("2 online")
        terminal.send(" ")  # the GM's one key
        shows(beto, "¿Cuántos éxitos?")
        beto.fill("[name=result]", "2")
        answer(ana, "How many successes?", "4")
        terminal.await_text("1 to go")
        beto.keyboard.press("Enter")
        terminal.await_text("Turn 1 ")
        shows(beto, "Turno 1")
        assert [each["remaining"] for each in report(load(path))["actions"].values()] == [36, 38]

        game.play("rolled Orc 3")
        terminal.await_text("elsewhere")
        terminal.press(":attack Orc Beto\r", "parry Orc's 3")
        answer(beto, "contra Orc", "3")
        shows(ana, "Orc attacks, and Beto parries.")
    shows(ana, "No connection")
    game.play("say Dawn breaks")
    with start() as terminal:
        shows(ana, "Dawn breaks")
        expect(ana.locator("#offline")).to_be_hidden()
        terminal.press("Pjr\r", "The old link is dead")
        shows(beto, "Este enlace no lleva a ningún asiento")
        assert "Dig" not in beto.content()
        terminal.press("q ", "Table rolls")
        shows(ana, "How many successes?")


def test_the_form_works_without_the_script(served):
    start, page = served
    with start() as terminal:
        terminal.press(" ", "2 to go")
        answer(ana := page("Ana", java_script_enabled=False), "How many successes?", "4")
        shows(ana, "Your last roll")
        terminal.await_text("1 to go")


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_it_is_accessible_and_fits(served, scheme):
    start, page = served
    with start() as terminal:
        terminal.press(" ", "2 to go")
        for each in (page("Ana", color_scheme=scheme), page("table", (1920, 1080), color_scheme=scheme)):
            assert [found["id"] for found in Axe().run(each).response["violations"]] == []
            assert each.evaluate("document.documentElement.scrollWidth <= innerWidth")
        assert each.evaluate("document.documentElement.scrollHeight <= innerHeight")
