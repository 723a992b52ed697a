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
from tests.support.table import Table, play
from tui.words.catalogue import use_language


def forms(text):
    return [text] if isinstance(text, str) else list(text)


def fields(template):
    """The values that it shows with their styles, and the names of all, be it only to make a word agree."""
    found = {(name, style) for _, name, style, _ in Formatter().parse(template) if name}
    return {(name, style) for name, style in found if "/" not in style}, {name for name, _ in found}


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


@pytest.mark.parametrize(
    ("script", "text"),
    [
        ("add Marinero x3", "Se añaden Marinero 1-3"),
        ("add Lyra", "Se añade Lyra"),
        ("add Orco x2; hazard all fire 30", "Quedan fuera de combate: Orco 1, Orco 2"),
        ("add Iris; condition Iris miedo; clear Iris", "Iris: termina el estado «miedo»"),
        ("add Iris jugadora fuerza=5; prolonged Iris fuerza 1", "requiere 1 éxito."),
        (
            "add Iris jugadora fuerza=5; prolonged Iris fuerza 9; rolled Iris 4; next",
            "saca 4 en Fuerza; lleva 4 de 9",
        ),
    ],
)
def test_words_agree_in_number_and_need_no_gender(game, path, script, text):
    use_language("es")
    game.language = "es"
    play(game, script)
    assert text in (screen := Screen(path)).flat + screen.type("l").flat


def test_nothing_said_of_a_character_has_a_gender():
    gendered = r"\b(ileso|herido|malherido|muerto|oculto|aliado|jugador)\b(?!`)(?<!^poner \{who\} oculto)"
    assert [each.id for each in catalogue.translated() if re.search(gendered, forms(each.string)[0])] == []


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("ahogar Iris", "Iris has no air."),
        (
            "enfrentada Iris fuerza ladrón1",
            "Iris 50% · Ladrón 1: 6% · neither 44% Iris rolls 4 on 5 dice of strength: success. [4 4 2 5 "
            "4] Ladrón 1 rolls 1 on 3 dice of strength: failure. [3 5 3] Iris beats Ladrón 1.",
        ),
        ("saca Iris 3", "Iris's next rolls: 3."),
        ("tira Iris fuerza", "Iris strength 97% Iris rolls 2 on 5 dice of strength: success. [4 2 6 9 4]"),
        ("daño ladrones 3", "Ladrón 1 takes 3: 20 → 17. Ladrón 2 takes 3: 20 → 17."),
        ("peligro Iris fuego grande", "Iris is caught in fire: 20 a turn."),
        ("peligro Iris fuego pequeña", "Iris is caught in fire: 10 a turn."),
        ("caer Iris 3 metros", "Iris falls 3 m. Iris takes 9 from the fall: 20 → 11."),
        ("prolongada Iris fuerza éxitos=22", "Strength begins (Iris): needs 22."),
        ("cuando Subir tiene éxito mover ellos fuera", "If Subir succeeds, those concerned move: out."),
        (
            "extendida Iris fuerza 4 diaria",
            "Iris is kept from scene to scene. Strength begins (Iris): needs 4, with a roll a day.",
        ),
        ("estado Iris coja días=3", "Iris: coja for 3 days. New to this campaign, as a condition: coja."),
        (
            "regla a_cero_pv=muerto día_cura=2",
            "House rule: zero_hp is now dead (was down). House rule: day_heals is now 2 (was 0).",
        ),
        ("días 2", "Time passes: 2 days, to day 2."),
        ("sesión La cripta", "Session 1 (La cripta) begins."),
    ],
)
def test_what_a_gm_would_type_is_understood(line, said):
    cast = "add Iris fuerza=5 fortaleza=3; add Ladrón x2 fuerza=3; extended ladrón fuerza 3 as=Subir"
    assert Table(cast).play(line).said == said


def test_a_campaign_begun_in_english_reads_in_spanish_log_included(game, path):
    play(game, "add Ana strength=5; hazard Ana fire small; in 3 fall Ana 2.5; next")
    use_language("es")
    screen = Screen(path)
    for text in ("Turno 1 ", "fuego 10", "Ana recibe 10 de daño por fuego", "En 2 turnos, Ana cae 2,5 m"):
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
        assert "Queda fuera de combate: Ana" in spanish.type("j").text
