"""The examples of commands that a pack offers."""

import re

import pytest

from rules import new_campaign
from rules.model.messages import Refusal
from rules.model.records import replace
from rules.packs.shelf import bundled_text, examples_of
from tui.drawing.recipes import Example, examples_for
from tui.drawing.view import View
from tui.words.catalogue import use_language

BRIBE = """extends = "fate"
[examples.bribe]
about = { en = "grease a palm", es = "untar a alguien" }
do = { en = "note {who} owes {other} {a lot}", es = "nota {who} debe {mucho} a {other}" }
words = "bribe soborno"
"""


def under(text):
    return replace(new_campaign(), pack=tuple(text.split("\n")))


def bundled_examples(name):
    return examples_of(replace(new_campaign(), system=name))


@pytest.mark.parametrize(
    ("language", "example"),
    [
        ("en", Example("note Ana owes Beto {a lot}", "grease a palm")),
        ("es", Example("nota Ana debe {mucho} a Beto", "untar a alguien")),
    ],
)
def test_a_packs_example_is_found_by_its_words_and_filled_in(language, example):
    use_language(language)
    assert examples_for(View(under(BRIBE), language), "", "bribes") == [example]


@pytest.mark.parametrize(("name", "count"), [("blades", 14), ("srd51", 1), ("fate", 0)])
def test_a_copy_of_a_bundled_pack_without_its_examples_still_offers_them(name, count):
    copy = re.sub(r"\[examples\..*?\n\n", "", bundled_text(name), flags=re.DOTALL)
    assert "[examples" not in copy
    assert len(bundled_examples(name)) == count
    assert list(map(repr, examples_of(under(copy)))) == list(map(repr, bundled_examples(name)))


def test_an_example_goes_with_the_ability_that_it_needs():
    assert len(examples_of(under('extends = "blades"'))) == 14
    assert len(examples_of(under('extends = "blades"\nabilities.vice = false'))) == 7
    assert examples_of(under('extends = "blades"\nabilities.vice = false\nabilities.recover = false')) == []


def test_an_example_is_listed_after_the_usual_ones_unless_it_is_first():
    def purposes(more):
        return [found.purpose for found in examples_for(View(under(pack + more)), "", "torch")]

    pack = BRIBE.replace("bribe soborno", "torch")
    assert purposes("") == ["a light that burns down", "grease a palm"]
    assert purposes("first = true") == ["grease a palm", "a light that burns down"]


def test_a_need_that_the_pack_cannot_meet_is_refused_by_its_key():
    with pytest.raises(Refusal) as refused:
        examples_of(under(BRIBE + 'needs = "ability vise"'))
    assert refused.value.message.values["place"] == "examples.bribe.needs"
