"""Real pages in Chromium, beside the live screen in a pseudo-terminal."""

import itertools
import os
import re
import shutil

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect, sync_playwright

from campaigns import load
from campaigns.seats import SeatFile
from rules import report
from tests.support.phones import LOOPBACK, free_port, paths_of
from tests.support.program import PATIENCE_S, PROGRAM
from tests.support.proxy import Proxy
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
def port():
    return free_port()


@pytest.fixture
def served(game, path, port):
    """How to start the live screen, and how to open a seat's page."""
    play(game, SCENE)
    address, paths = f"{LOOPBACK}:{port}", paths_of(path)

    def start():
        terminal = Terminal([*PROGRAM, str(path), "--serve", address])
        terminal.await_text("online")
        return terminal

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM)

        def page(seat, size=(360, 640), through=port, **options):
            viewport = dict(zip(("width", "height"), size, strict=True))
            opened = browser.new_context(viewport=viewport, **options).new_page()
            opened.goto(f"http://{LOOPBACK}:{through}{paths[seat]}")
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
        shows(beto, "ha cambiado este enlace")
        assert "Dig" not in beto.content()
        terminal.press("q ", "Table rolls")
        shows(ana, "How many successes?")


def test_the_form_works_without_the_script(served):
    start, page = served
    with start() as terminal:
        terminal.press(" ", "2 to go")
        answer(ana := page("Ana", java_script_enabled=False), "How many successes?", "4")
        shows(ana, "You rolled")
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


OUT_OF_SIGHT = """(selector) => [...document.querySelectorAll(selector)].filter((each) => {
  const { top, left, bottom, right } = each.getBoundingClientRect();
  const isCut = each.scrollWidth > each.clientWidth + 1;
  return top < 0 || left < 0 || bottom > innerHeight || right > innerWidth || isCut;
}).map((each) => each.innerText)"""


def out_of_sight(page, selector):
    return page.evaluate(OUT_OF_SIGHT, selector)


def busy_fighters(count):
    """No two share a name, so none folds away."""
    names = [
        f"Sir {letter}aldemar of the Northern Marches" for letter in "ABCDEFGHIJKLMNOPQRSTUVW"[: count - 2]
    ]
    script = [
        "remove npcs",
        *(f'add "{each}" strength=3 fortitude=9' for each in names),
        "set players fortitude=9",
    ]
    script += ["hazard all fire 1", "hold all", "condition all frightened 3", "condition all poisoned"]
    return ";".join([*script, f'spotlight "{names[-1]}"']), ["Ana", "Beto", *names]


@pytest.mark.parametrize("count", [12, 25])
def test_everyone_fits_on_the_tv(served, game, count):
    start, page = served
    script, names = busy_fighters(count)
    play(game, script)
    with start():
        for locale, size in itertools.product(("en", "es"), ((1920, 1080), (1280, 720))):
            tv = page("table", size, locale=locale)
            assert tv.locator("#scene h3").all_inner_texts() == ["Alarm", *names]
            assert out_of_sight(tv, "#scene .card, #scene h3, #whose p") == []
            assert tv.locator("#scene .facts li").last.is_visible()
            assert tv.evaluate("document.documentElement.scrollHeight <= innerHeight")


@pytest.mark.parametrize(("count", "card"), [(10, "Goblin 3\nhurt"), (60, "hurt: 3")])
def test_the_tv_folds_a_group_only_for_lack_of_room_and_still_says_who_is_hurt(served, game, count, card):
    start, page = served
    play(game, f"remove npcs; add Goblin x{count}; damage goblin3 1")
    with start():
        tv = page("table", (1280, 720))
        assert card in tv.locator("#scene").inner_text()
        assert out_of_sight(tv, "#scene .card") == []


@pytest.mark.parametrize("sentences", [2, 25, 45])
def test_a_passage_is_whole_on_the_tv_and_in_large_type_until_play_goes_on(served, game, sentences):
    start, page = served
    with start():
        tv = page("table", (1280, 720))
        game.play(f"say {'The rain falls on the old grey roofs. ' * sentences}")
        shows(tv, "grey roofs")
        assert out_of_sight(tv, "#passage p") == []
        assert tv.evaluate("parseFloat(getComputedStyle(document.querySelector('#passage p')).fontSize)") > 22
        game.play("damage Orc 1")
        shows(tv, "Orc takes damage")
        assert tv.locator("#passage p").count() == 0


def test_a_page_asks_whether_the_highest_total_was_a_natural_20(served, game):
    start, page = served
    play(game, "stop Climb; stop Dig; system srd52; set Orc ac=30; weapon Ana sword 1d8 bonus=5")
    with start() as terminal:
        terminal.send(":attack Ana Orc\r")
        answer(ana := page("Ana"), "d20+5", "25")
        ana.get_by_text("Yes, a natural 20").click()
        answer(ana, "How much damage?", "4")
        shows(ana, "a critical")
        assert ana.locator("#doubt button").count() == 0


def test_a_page_whose_link_is_unknown_says_so_and_stops_trying(served, path):
    start, page = served
    with start():
        ana = page("Ana")
    SeatFile(path).path.unlink()
    with start():
        shows(ana, "does not lead to a seat")
        tries = []
        ana.on("request", tries.append)
        ana.wait_for_timeout(3000)
        assert tries == []


@pytest.mark.parametrize(
    ("locale", "foreign"), [("es", "poison|cold|prone|wisdom"), ("en", "veneno|frío|derrib|sabid")]
)
def test_a_phone_shows_the_question_and_what_came_of_it_in_one_language(served, game, locale, foreign):
    start, page = served
    play(game, "stop Climb; stop Dig; system srd52; set Orc ac=12; set Ana wisdom=9; set Beto sabiduría=9")
    play(game, "weapon Ana longsword 1d8 bonus=5 kind=cold; hazard Ana poison 1 save=wisdom; daño Ana 1 frío")
    play(game, "condition Ana prone; estado Beto derribado; peligro Beto veneno 1; say Go")
    with start() as terminal:
        ana = page("Ana", locale=locale)
        terminal.send(":attack Ana Orc with=longsword adv\r")
        shows(ana, "d20+5")
        assert out_of_sight(ana, "#ask h2, #ask .what, #ask button") == []
        answer(ana, "d20+5", "7")
        expect(ana.locator("#ask .outcome")).to_contain_text("Orc", timeout=1000 * PATIENCE_S)
        assert out_of_sight(ana, "#ask .outcome, #ask .rolled") == []
        for each in (ana, page("Beto", locale=locale), page("table", locale=locale)):
            assert not re.findall(foreign, each.locator("main").inner_text())


@pytest.mark.parametrize("trouble", ["hangs", "404", "200"])
def test_a_page_says_that_it_is_stale_and_recovers(served, game, port, trouble):
    start, page = served
    with start(), Proxy(port) as proxy:
        ana = page("Ana", through=proxy.port)
        shows(ana, "8/20")
        proxy.mood = trouble
        game.play("heal Beto 3")
        shows(ana, "may be out of date")
        proxy.mood = "passes"
        shows(ana, "11/20")
        expect(ana.locator("#offline")).to_be_hidden(timeout=1000 * PATIENCE_S)


def test_it_plays_through_a_tunnel_that_buffers(served, port):
    start, page = served
    with start() as terminal, Proxy(port) as proxy:
        proxy.mood = "buffers"
        ana = page("Ana", through=proxy.port)
        terminal.press(" ", "2 to go")
        answer(ana, "How many successes?", "4")
        terminal.await_text("1 to go")
        shows(ana, "You rolled")


def test_it_plays_with_many_tabs_open(served):
    start, page = served
    with start() as terminal:
        tabs = [page("Ana")]
        for _ in range(7):
            tabs.append(tabs[0].context.new_page())
            tabs[-1].goto(tabs[0].url)
        terminal.press(" ", "2 to go")
        answer(tabs[0], "How many successes?", "4")
        for each in tabs:
            shows(each, "You rolled")
