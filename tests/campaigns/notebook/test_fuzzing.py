"""Seeded jumbles of markup are read, searched for offers and drawn, with no crash and no text lost."""

import re
from itertools import count
from random import Random
from types import SimpleNamespace

import pytest

from campaigns.notebook.blocks import blocks_of
from campaigns.notebook.offers.finding import offers_in
from campaigns.notebook.offers.surroundings import Surroundings
from campaigns.notebook.sections import sections_in
from rules.model.text import CONTROL
from tests.support.table import Table
from tui.drawing.notes import section_lines

# Each `@` becomes a word that occurs nowhere else.
# fmt: off
STARTS = [
    "", "", "", "", "# ", "## ", "###", "> ", "> ", "> > ", ">", "- ", "  - ", "1. ", "7) ", "- [ ] ",
    "• ", "    ", "\t", "| ", "> - ", "- > ", "> | ", "> [!note] ", "> [!read]- ", "@: ", "[@]: ", "> # ",
]
WHOLE_LINES = [
    "<tr><td>@</td><td>==@==</td></tr>", "<tr><th>@</th><th>@</th></tr>", "<tbody>",
    "", "", "", "", "---", "===", "***", "```", "~~~", "```encounter", "> ```", "|---|---|", "--|--",
    "%%", "{{descriptive", "{{note", "}}", "<div>", "</div>", "<!--", "-->", ":", "\\page", "| d6 | @ |",
    "-", ">",
]
PARTS = [
    *["@"] * 12, "**@**", "*@*", "_@_", "~~@~~", "`@`", "[@](a.md)", "[@](a '@')", "[[@]]", "[[a#b|@]]",
    "![@](a.png)", "![[@]]", "%% @ %%", "<!-- @ -->", "<b>@</b>", "<@>", "<img alt='@'>", "<td>@</td>",
    "<br>", "<h2>", "*", "**", "_", "`", "[", "]", "[[", "]]", "(", ")", "<", ">", "|", "|", "\\", "%%",
    "<!--", "-->", "#", "&amp;", "&#27;", "&#10;", "&#1;0&#2;", "\x1b[2J", "\x00", "\x010\x02", "\u202e",
    "\x85", "\xa0", "\t", "4 goblins", "Goblin (2)", "DC 13 Dex save or 2d6", "40 gp", "1d4+1",
    "Treasure:", "hp 7", "AC 12", "22 éxitos en 3 tiradas de Fuerza", "fuego pequeño", "cada 30 minutos",
    "Botín:", "竜", "🐉", "0d0", '"',
]
# fmt: on
WORD = re.compile(r"zq[0-9]+x")


def jumble(seed, lines=25):
    dice, numbers = Random(seed), count()

    def line():
        if dice.random() < 0.35:
            return dice.choice(WHOLE_LINES)
        return dice.choice(STARTS) + " ".join(dice.choices(PARTS, k=dice.randint(1, 7)))

    return re.sub("@", lambda _: f"zq{next(numbers)}x", "\n".join(line() for _ in range(lines)))


def check_blocks(source):
    sections = sections_in("a.md", source)
    assert "".join(section.source for section in sections).strip() == source.replace("\u00a0", " ").strip()
    lines, kept = source.split("\n"), []
    for section in sections:
        assert not CONTROL.search(section.title)
        for block in blocks_of(section):
            assert not CONTROL.search(re.sub("[\t\n]", "", block.text))
            assert block.kind == "row" or "\t" not in block.text
            kept += [block.text, block.callout, block.marker]
            kept += [span.link for span in block.spans]
            assert not any(CONTROL.search(text) for text in kept[-len(block.spans) - 2 :])
            for word in WORD.finditer(block.text):
                assert word[0] in lines[block.line_at(word.start()) - 1]
    assert set(WORD.findall(" ".join(kept))) == set(WORD.findall(source))


@pytest.mark.parametrize("batch", range(4))
def test_every_word_is_kept_on_its_own_line_and_no_control_character_passes(batch):
    for seed in range(100 * batch, 100 * batch + 100):
        check_blocks(jumble(seed))


def check_offers_and_drawing(source, campaign, width):
    sections = sections_in("a.md", source)
    surroundings = Surroundings(campaign, SimpleNamespace(sections=sections))
    for section in sections:
        blocks = blocks_of(section)
        offers = offers_in(section, blocks, surroundings)
        assert all(0 <= offer.start <= offer.end <= len(blocks[offer.block].text) for offer in offers)
        drawn = "".join(text for line in section_lines(blocks, offers, width) for text, _style in line)
        assert not CONTROL.search(drawn)
        # Cells that wrap are drawn side by side, so words are counted by a letter that only they have.
        assert drawn.lower().count("z") >= sum(len(WORD.findall(block.text)) for block in blocks)
        spans = [span for block in blocks for span in block.spans if "comment" in span.styles]
        secrets = set(WORD.findall(" ".join(span.text for span in spans)))
        for offer in offers:
            assert offer.kind != "passage" or not secrets & set(WORD.findall(offer.text))


@pytest.mark.parametrize("system", ["standard", "srd51"])
def test_every_word_is_drawn_and_no_passage_holds_a_comment(system):
    campaign = Table(f"system {system}; add Goblin hp=7; template Goblin").campaign
    for seed in range(60):
        check_offers_and_drawing(jumble(seed), campaign, width=(20, 50, 140)[seed % 3])
