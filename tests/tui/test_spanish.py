import gettext
import io
import re
from string import Formatter

import pytest

from rules.mechanics import RULEBOOK
from rules.model.terms import HELP, NONE, QUIT, SHOW
from tests import catalogue
from tests.support.program import turnkeeper
from tests.support.screen import Screen
from tests.support.table import play
from tui.words.catalogue import use_language


def forms(text):
    return [text] if isinstance(text, str) else list(text)


def fields(template):
    return {(name, style) for _, name, style, _ in Formatter().parse(template) if name}


def test_every_message_is_translated_with_the_same_values():
    spanish = catalogue.translated()
    assert {each.id for each in catalogue.extracted()} == {each.id for each in spanish}, (
        "run `python -m tests.catalogue`"
    )
    for message in filter(lambda each: each.id, spanish):
        for english, translation in zip(forms(message.id), forms(message.string), strict=True):
            assert translation, english
            assert fields(translation) == fields(english), english


def test_the_compiled_catalogue_is_current():
    def entries(data):
        return gettext.GNUTranslations(io.BytesIO(data))._catalog | {"": ""}

    assert entries(catalogue.COMPILED.read_bytes()) == entries(catalogue.compiled(catalogue.translated()))


def test_spanish_messages_recommend_spanish_commands():
    english = {term.en for term in (HELP, NONE, QUIT, SHOW, *(verb.term for verb in RULEBOOK.verbs))}
    for message in catalogue.translated():
        assert english.isdisjoint(re.findall(r"`(\w+)", forms(message.string)[0])), message.id


def test_a_campaign_begun_in_english_reads_in_spanish_log_included(game, path):
    play(game, "add Ana strength=5; hazard Ana fire small; in 3 fall Ana 2.5; next")
    use_language("es")
    screen = Screen(path)
    for text in ("Turno 1 ", "fuego 10", "Ana sufre 10 por fuego", "En 2 turnos, Ana cae 2,5 m"):
        assert text in screen.text
    assert ": prolongada Ana fuerza" in screen.type("op\t").text


def test_the_language_follows_the_locale_unless_told(path, monkeypatch):
    monkeypatch.setenv("LC_ALL", "es_AR.UTF-8")
    assert "Turno 0" in turnkeeper("show", path).stdout
    assert "Turn 0" in turnkeeper("show", path, "--lang", "en").stdout
    assert "director de juego" in turnkeeper("--help").stdout
    assert "Línea 1: Aún no hay nadie" in turnkeeper("run", path, stdin="daño Ana 3").stderr


@pytest.mark.parametrize(("wanted", "word"), [("es", "Turno"), ("fr:es:en", "Turno"), ("en:es", "Turn 0")])
def test_language_comes_before_the_locale(path, monkeypatch, wanted, word):
    monkeypatch.setenv("LANGUAGE", wanted)
    assert word in turnkeeper("show", path).stdout


def test_two_languages_are_drawn_at_once(game, path):
    play(game, "add Ana player; hazard Ana fire 30")
    english = Screen(path)
    use_language("es")
    spanish = Screen(path)
    for _ in range(2):
        assert "Goes down: Ana" in english.type("j").text
        assert "Cae: Ana" in spanish.type("j").text
