"""How a section of notes is drawn."""

from collections import Counter
from random import Random

import pytest

from campaigns.notebook.blocks import blocks_of
from campaigns.notebook.offers.offer import NotesOffer
from campaigns.notebook.text import Block, Section, Span
from tui.drawing.lines import width_of
from tui.drawing.notes import section_lines

TABLE = [
    Block("row", 1, (Span("d6\tWhat comes"),), group=1, is_header=True),
    Block("row", 3, (Span("1-6\tA cold wind that puts out every torch"),), group=1),
]


def drawn(blocks, width, offers=(), **more):
    return [
        "".join(text for text, _ in line).rstrip() for line in section_lines(blocks, offers, width, **more)
    ]


def test_a_table_is_wrapped_in_its_columns():
    assert drawn(TABLE, 30) == [
        " d6  │ What comes",
        " ────┼───────────────────────",
        " 1-6 │ A cold wind that puts",
        "     │ out every torch",
    ]


def test_an_item_hangs_after_its_bullet_and_a_quotation_has_a_bar():
    blocks = [
        Block("item", 1, (Span("one two three"),), depth=1, marker="-", group=1),
        Block("paragraph", 3, (Span("Snow falls."),), quotes=1, group=3),
    ]
    assert drawn(blocks, 15) == [" • one two", "   three", "", " │ Snow falls."]


def test_a_used_offer_is_ticked():
    offer = NotesOffer(kind="loot", block=0, start=5, end=10, line=1, text="40 gp")
    blocks = [Block("paragraph", 1, (Span("Find 40 gp"),))]
    assert drawn(blocks, 40, [offer]) == [" Find 40 gp"]
    assert drawn(blocks, 40, [offer], is_used=lambda offer: True) == [" Find ✓ 40 gp"]


@pytest.mark.parametrize("width", [12, 20, 50, 140])
def test_no_letter_is_lost_and_no_line_is_too_wide(width):
    blocks = [Block("paragraph", 1, (Span("z" * 200 + " 漢字" * 30), Span("zz", ("bold",)))), *TABLE]
    lines = section_lines(blocks, [], width)
    text = "".join(drawn(blocks, width))
    assert (text.count("z"), text.count("漢"), "torch" in text) == (202, 30, True)
    assert max(map(width_of, lines)) <= width


SCRAPS = (
    "\n",
    "\n\n",
    "\n> ",
    "\n- ",
    "\n  1. ",
    " | ",
    "\n|-|-|\n",
    "**",
    "`",
    "[[",
    "]]",
    "\x1b[2J",
    "\t",
    " ",
)


@pytest.mark.parametrize("seed", range(40))
def test_jumbled_notes_are_drawn_whole_within_the_width(seed):
    dice = Random(seed)
    source = "".join(dice.choices((*SCRAPS, "zq", "z" * 30, "漢", "\n> [!tip] "), k=150))
    blocks, width = blocks_of(Section("a.md", 1, 0, "", source)), dice.choice((30, 50, 100))
    shown, written = Counter("".join(drawn(blocks, width))), Counter("".join(block.text for block in blocks))
    assert all(shown[letter] >= written[letter] for letter in "zq漢")
    assert "\x1b" not in shown
    assert max(map(width_of, section_lines(blocks, [], width))) <= width
