from string import Formatter

import pytest

from rules.language.patterns import matches
from rules.language.phrasebook import FIRST, OTHERWISE, SENTENCES
from tests.support.table import Table
from tui.drawing.view import View

SAMPLES = {
    **dict.fromkeys(("who", "one"), "Ana"),
    **dict.fromkeys(("rest", "text", "some", "word"), "rope"),
    **dict.fromkeys(("number", "amount"), "2"),
    **dict.fromkeys(("plus", "signed"), "+2"),
    **dict.fromkeys(("condition", "participle"), "stunned"),
    **dict.fromkeys(("track", "draining"), "arrows"),
    **dict.fromkeys(("trait", "trait2", "score"), "strength"),
    **{"one2": "Orc", "turns": "3 turns", "minus": "-2", "filling": "strain", "setting": "hp"},
    **{"place": "Hall", "clock": "Alarm", "action": "Door", "kind": "fire"},
    **{"gained": "+prone", "lost": "-prone", "inflicted": "stun"},
}
SCENE = (
    "add Ana player strength=5 arrows=9/9; add Orc; track Ana strain 6 fills; condition Ana prone; "
    "place Hall; clock Alarm 6; extended Ana strength 9 as=Door"
)


@pytest.fixture(scope="module")
def context():
    return View(Table(SCENE).campaign).context()


@pytest.mark.parametrize("phrase", [*FIRST, *SENTENCES, *OTHERWISE], ids=lambda each: each.pattern)
def test_every_phrase_can_be_said_and_fills_its_command(context, phrase):
    tokens = [each for each in phrase.pattern.split() if not each.startswith("[")]
    said = " ".join(SAMPLES[each[1:-1]] if each[0] == "<" else each.split("|")[0] for each in tokens)
    filled = next(matches(phrase.pattern, said, context))
    assert {name for _, name, _, _ in Formatter().parse(phrase.line) if name} <= set(filled)
