"""What a GM or a player reads is in words: no command's source, no key of a file, and one language."""

import re

import pytest

from campaigns import files
from rules import parse
from rules.packs.shelf import bundled
from rules.views.log import LogLine, gms_log
from tests.support.phones import Hosted
from tests.support.screen import Screen
from tests.support.table import Table, play
from tui.drawing.log import log_lines
from tui.drawing.side_sheet import side_sheet
from tui.drawing.view import View
from tui.words.catalogue import use_language
from tui.words.phrases import say
from tui.words.rounds import use_rounds_of

JARGON = re.compile(r"\w=\S|\w_\w|slots\d|\dk[hl]\d|hit-di|spell-dc|\bthem\b \d|\bellos\b|save save|[{}]")
ENGLISH = re.compile(
    r"\b(wis|dex|cold|radiant|frightened|shielded|prone|slashing|piercing|level|save|harm)\b"
)
GAMES = {
    "fifth": (
        "system srd51;"
        "add Ilsa player hp 27, level 5, dex 14, wis 12, dex_save +5, slots 4/3/2, spell DC 15,"
        " spells: shield, hold person, fireball, spirit guardians, suggestion;"
        "add Vex player hp 38, level 5, dex 18, rapier +7 1d8+4, Sneak Attack;"
        "add Wyrm hp=200 dex=10 wis=12;"
        "ability Wyrm roar do condition them frightened for 1 min unless=wis save=wis dc=14;"
        "ability Wyrm gust do damage them 2d6 cold save=dex dc=19 saved=none else condition them prone;"
        "weapon Wyrm bite 2d6 piercing then condition them prone unless=dex_save dc=13;"
        "in 3 damage Vex 2d6 cold save=dex dc=12; in 4 spend Ilsa slots1 1;"
        "spend Ilsa slots3 1; condition Ilsa shielded; roll Wyrm dex_save 12 adv"
    ),
    "blades": (
        "system blades; add Mara player prowl=2; add Orlan player tinker=1;"
        'condition Mara "harm (slashed arm)" level=2; in 2 clear Mara harm 1; in 3 mark Orlan stress 2;'
        "roll 2d6kh1"
    ),
}


def text_of(frame):
    return "\n".join("".join(text for text, _style in line) for line in frame)


def all_that_is_read(screen):
    """The board, and each character's sheet and list of moves, less what is quoted as a line to type."""
    view, texts = screen.controller.view, [screen.text]
    for character in view.cast.values():
        texts.append(text_of(side_sheet(view, character, 200, 99)))
        texts += [say(part) for move in view.moves(character) for part in (*move.left, *move.about)]
    return re.sub("`[^`]*`|“[^”]*”|«[^»]*»", "", "\n".join(texts))


@pytest.mark.parametrize("language", ["en", "es"])
@pytest.mark.parametrize("name", GAMES)
def test_no_screen_or_page_shows_source_or_the_other_language(game, name, language):
    play(game, GAMES[name])
    use_language(language)
    screen = Hosted(game.path, size=(140, 50))
    player = next(iter(screen.controller.view.cast.values())).name
    read = all_that_is_read(screen) + re.sub("`[^`]*`", "", screen.get(player, language).text)
    assert JARGON.findall(read) == []
    if language == "es":
        assert ENGLISH.findall(read) == []


@pytest.mark.parametrize(("name", "language"), [("crypt", "en"), ("heist", "es"), ("posada", "es")])
def test_no_demo_shows_source(tmp_path, name, language):
    use_language(language)
    screen = Screen(files.create_in(tmp_path, files.demo(name)), size=(140, 50))
    assert JARGON.findall(all_that_is_read(screen)) == []


def in_fifth_edition(script):
    use_rounds_of(bundled("srd51"))
    return Table(f"system srd51; add Ana hp=9 dex=14; add Bo hp=9 dex=10; {script}")


@pytest.mark.parametrize(
    ("command", "words"),
    [
        (
            "condition them frightened for 1 min unless=wis save=wis dc=14",
            "frightened, for 1 min, wis save, DC 14, repeated each turn",
        ),
        (
            "damage them 2d6 save=dex_save dc=9 saved=none else condition them prone",
            "2d6 damage, dex save, DC 9, none on a success, on a failure: prone",
        ),
        ("heal self 1d4", "heals 1d4, on whoever uses it"),
        ("damage Bo 3", "Bo takes 3 damage"),
        ("kill them", "the target dies"),
    ],
)
def test_an_ability_is_told_in_words_and_edited_as_source(command, words):
    view = View(in_fifth_edition(f"ability Ana trick do {command}").campaign)
    fact = next(fact for fact in view.facts(next(iter(view.cast))) if say(fact.label) == "trick")
    assert say(fact.value) == words
    assert fact.edit[-1].startswith(" ".join(command.split()[:2]))


def test_a_timer_is_told_as_a_sentence():
    table = Table("system blades; add Orlan player; in 1 mark Orlan stress 2")
    assert table.said.endswith(", Orlan marks 2 stress.")


def test_a_roll_with_no_dc_is_neither_a_success_nor_a_failure():
    assert re.search(r"Ana rolls \d+!? on dex\.", in_fifth_edition("roll Ana dex").said)
    assert re.search("success|failure", in_fifth_edition("roll Ana dex 10").said)


def test_dice_of_which_one_is_kept_are_told_in_words():
    assert Table("roll 2d6kl1").said.startswith("d6 (worst of 2) comes to")


def test_a_divided_roll_asks_with_its_penalty(game):
    play(game, "add Ana player climb=60% swim=40%")
    assert "against 60% (with +10)" in Screen(game.path, size=(120, 30)).type(":divide Ana climb swim\r").flat


def test_the_preview_of_initiative_names_all_who_roll():
    view = View(in_fifth_edition("").campaign)
    told = view.preview(parse(view.campaign, "initiative all")).told
    assert [say(message) for message in told] == ["Initiative is rolled for Ana, Bo."]


def logged(*steps, width=90):
    lines = [LogLine(event, number, "", "", 1) for number, events in enumerate(steps) for event in events]
    return text_of(log_lines(gms_log(reversed(lines)), width, 20, wraps=False))


def test_the_log_tells_once_of_a_condition_that_several_get():
    log = logged(in_fifth_edition("condition all surprised").events)
    assert len(log.splitlines()) == 3 and "Ana, Bo: surprised." in log


def test_the_log_does_not_say_how_far_past_zero_the_dead_went():
    table = in_fifth_edition("damage Ana 30")
    assert "21 past zero" in table.said and "dies" in table.said
    assert "past zero" not in logged(table.events)


def test_a_narrow_log_keeps_what_an_action_needs_and_says_what_it_counts():
    table = Table("add Ana strength=4; extended Ana strength 7 turns=9")
    started = table.events
    use_language("es")
    assert "7 tiradas exitosas" in logged(started, table.play("log x").events, width=52)


def test_a_sheet_tells_a_circumstance_once(game):
    view = Screen(play(game, GAMES["fifth"]).path).controller.view
    assert text_of(side_sheet(view, list(view.cast.values())[1], 200, 99)).count("sneak attack") == 1


def test_a_roll_of_one_die_is_asked_for_without_a_word_on_which_counts(game):
    play(game, "system blades; add Mara player prowl=1; mark Mara stress 4")
    asked = Screen(game.path, size=(110, 26)).type(":use Mara vice\r").flat
    assert "Mara · lowest attribute · d6 (worst of 2)" in asked and "the die that counts" not in asked


@pytest.mark.parametrize(
    ("command", "told"),
    [
        ("condition Orc slow strength=-2", "Orc gets the condition slow (strength -2)"),
        ("condition Orc slow strength-=1d4", "Orc gets the condition slow (strength -1d4)"),
        ("set Orc strength+=2", "the sheet changes for Orc (strength +2)"),
        ("rename Orc Grok", "Orc is renamed Grok"),
        ("tick Alarm 2", "Alarm ticks by 2"),
    ],
)
def test_a_timer_tells_its_command_as_a_sentence_with_the_right_figures(command, told):
    said = Table(f"add Orc strength=5; clock Alarm 4; in 2 {command}").said
    assert said.startswith(f"In 2 turns, {told}.")
