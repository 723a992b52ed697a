"""Every word that a pack can put on a page is in the page's language, whichever the table speaks."""

import re
from contextlib import suppress

import pytest
from msgspec import Struct
from msgspec.structs import astuple

from campaigns import Game
from rules import Refusal, RollsNeeded
from rules.model import terms
from rules.model.pack import Bilingual
from rules.packs.shelf import bundled
from tests import catalogue
from tests.support.commands import under_every_game
from tests.support.phones import Hosted
from tui.words.catalogue import use_language

OWN_WORDS = "Ana Bo Test Zork zork"
ALIKE_IN_BOTH = "invisible trauma vs min df kh kl"


def words_in(*texts):
    text = re.sub(r"\{\w+(:\w+)?\}", " ", " ".join(texts))
    return set(re.findall(r"[^\W\d_]{2,}", text.lower()))


def texts_in(part):
    """The pack's own sentences."""
    if isinstance(part, Bilingual):
        yield part
    elif isinstance(part, Struct | dict | tuple):
        within = (
            astuple(part) if isinstance(part, Struct) else part.values() if isinstance(part, dict) else part
        )
        for each in within:
            yield from texts_in(each)


def names_in(pack):
    kinds = pack.health.kinds if pack.health else ()
    degrees = [degree for roll in pack.rolls.values() for degree in roll.degrees]
    counters = [counter for effect in pack.effects.values() for counter in effect.counters]
    named = (*pack.conditions, *pack.effects, *pack.tracks, *pack.abilities, *pack.hazards)
    return [*traits_of(pack), *kinds, *degrees, *counters, *named]


def traits_of(pack):
    return [*pack.traits.usual, *pack.traits.falls_back, *pack.traits.derived]


def vocabulary(pack, language):
    """The words of the program's sentences and of the pack's in one language, and its names in that."""
    messages = [(each.string if language == "es" else each.id) for each in catalogue.translated() if each.id]
    sentences = [form for each in messages for form in ([each] if isinstance(each, str) else each)]
    own = [getattr(each, language) for each in texts_in(pack)]
    english = words_in(*names_in(pack))
    spanish = words_in(*(word for each in names_in(pack) for word in pack.spanish.get(each, ())))
    spanish |= words_in(*(each.es for each in (*terms.TRAITS, *terms.DAMAGE_KINDS)))
    ours, theirs = (spanish, english) if language == "es" else (english, spanish)
    general = [each.spoken(language) for each in (terms.FLED, terms.ALL, terms.SUFFOCATION)]
    written = words_in(*(re.sub("`[^`]*`", "", each) for each in (*sentences, *own)), *general)
    # A sentence may quote a name of the other language, as an example. That does not excuse it on a page.
    cognates = {"mental", "no"}
    return (written - theirs) | ours | cognates | words_in(OWN_WORDS, ALIKE_IN_BOTH)


def lines_for(pack, language):
    """Commands that between them put each of the pack's names on a sheet, in the log or in a question."""

    def spelt(names):
        return [f'"{pack.spoken(name, language)}"' for name in names]

    for trait in spelt(pack.traits.usual):
        yield f"set Ana {trait}=3"
    for trait in spelt(traits_of(pack)):
        yield from (f"roll Ana {trait}", f"extended Ana {trait} 99", "next", 'stop "ACTION"')
    for ending in pack.traits.save_endings[language == "es" :][:1]:
        for trait in spelt(pack.traits.scores):
            yield from (f'set Ana {trait[:-1]}{ending}"=+1', f'roll Ana {trait[:-1]}{ending}"')
    first = spelt(pack.traits.usual)[0]
    for option in spelt(name for name, each in pack.options.items() if each.usual is None):
        yield f"roll Ana {first} {option[1:-1]}"
    for track in spelt(pack.tracks):
        yield from (f"track Ana {track} 2", f"spend Ana {track} 1", f"spend Ana {track} 1")
    for ability in spelt(pack.abilities):
        yield from (f"ability Ana {ability}", f"use Ana {ability}", f"use Ana {ability} Bo")
        yield f"use Ana {ability} {first}"
    for name in spelt(pack.conditions):
        labelled = (
            [f'condition Ana {name[:-1]} (zork)" level=2'] if pack.condition(name[1:-1]).recalls else []
        )
        yield from (f"condition Ana {name} save={first}", *labelled, f"roll Ana {first}", "clear Ana")
    for kind in spelt(pack.health.kinds if pack.health else ()):
        yield from (f"set Ana resist.{kind[1:-1]}=1", f"weapon Ana zork 1 kind={kind}", "attack Ana Zork")
        yield from (f"damage Ana 2 {kind}", f"ability Ana zork do damage them 1 {kind}")
        yield from (f"hazard Ana {kind} 2 1", "next")
    yield from ["set Ana resist.all=1"] if pack.health else []
    yield from ("fall Ana 10", "flee Bo", "choke Ana", "next", "breathe Ana")
    yield from ("rest Ana short", "set Ana hp=0", "next", "next")


def answer(gm, page):
    if "How much damage?" in page.text:
        return gm.answer("Ana", "3 fire")
    if "Roll for me" in page.text:
        return gm.answer("Ana", "", roll="yes", modifier="0")
    return gm.answer("Ana", "1")


@pytest.mark.slow
@under_every_game
@pytest.mark.parametrize("table_language", ["en", "es"])
def test_no_word_on_a_page_is_in_the_other_language(path, game_name, table_language):
    use_language(table_language)
    pack, game = bundled(game_name), Game(path, table_language)
    points = " hp=9999" if pack.health else ""
    for line in (
        f"system {game_name}",
        f"add Ana player{points}",
        "add Bo player",
        f"add Zork{points}",
        "next",
    ):
        game.play(line)
    gm, seen = Hosted(path), {"en": set(), "es": set()}

    def look():
        for language, words in seen.items():
            words |= words_in(gm.get("Ana", language).text)

    for line in lines_for(pack, table_language):
        running = [each.name for each in game.campaign.encounter.actions.values() if each.running]
        line = line.replace("ACTION", "".join(running[:1]))
        try:
            with suppress(Refusal):
                game.play(line)
        except RollsNeeded:
            gm.poll().wait(20).type(f":{line}\r")
            while (page := gm.get("Ana")).token:
                look()
                assert answer(gm, page).status == 303
            gm.wait(20).type("h\r\x1b\x1b" if len(gm.stack.modes) > 1 else "")
            game.refresh()
        look()
    shown = [
        *pack.traits.usual,
        *pack.conditions,
        *pack.abilities,
        *(pack.health.kinds if pack.health else ()),
    ]
    assert words_in(*shown) <= seen["en"]
    assert {language: words - vocabulary(pack, language) for language, words in seen.items()} == {
        "en": set(),
        "es": set(),
    }
