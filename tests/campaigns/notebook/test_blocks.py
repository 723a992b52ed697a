"""Notes are cut into sections and blocks as their writer meant, and no text is dropped."""

import pytest

from campaigns.notebook.blocks import blocks_of
from campaigns.notebook.sections import sections_in
from campaigns.notebook.text import Span


def blocks(source):
    return [block for section in sections_in("crypt.md", source) for block in blocks_of(section)]


def outline(source):
    return [(section.line, section.level, section.title) for section in sections_in("a/crypt.md", source)]


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("", [(1, 0, "crypt")]),
        ("Cold.\n# One #\n\n### **Two** [[b|c]]", [(1, 0, "crypt"), (2, 1, "One"), (4, 3, "Two c")]),
        ("One\n===\n\nTwo\n---\ntext", [(1, 1, "One"), (4, 2, "Two")]),
        ("# One\n\nTwo lines\nof text\n---\n", [(1, 1, "One")]),
        ("# One\n- item\n---\n#tag\n##Two", [(1, 1, "One"), (5, 2, "Two")]),
        ("---\ntags: a\n# b\n---\n# One", [(1, 0, "crypt"), (5, 1, "One")]),
        ("# One\n```\n# no\n```\n%%\n# no\n%%\n<!--\n# no\n-->\n# Two", [(1, 1, "One"), (11, 1, "Two")]),
        ("# One\n%% never closed\n# Two", [(1, 1, "One"), (3, 1, "Two")]),
        ("# One\n- ```\n  # no\n  ```\n# Two\n```\n# Three", [(1, 1, "One"), (5, 1, "Two"), (7, 1, "Three")]),
        ("# One `%%`\n# Two `%%`", [(1, 1, "One %%"), (2, 1, "Two %%")]),
        ("<h2>One</h2>\n> # quoted\n# Two %% a trap %%", [(1, 2, "One"), (3, 1, "Two")]),
    ],
)
def test_the_headings_that_start_sections(source, expected):
    assert outline(source) == expected


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("<div class='x'>\n<b>Two</b> ogres<br>wait\n</div>", ["Two ogres wait"]),
        ("Ask <the mayor> or <a name>", ["Ask <the mayor> or <a name>"]),
        ("| a | b |\n|---|---|\n| 1 | [[x|y]] | more |\nAfter", ["a\tb", "1\ty\tmore", "After"]),
        ("- Roll:\n| 1 | rats |", ["Roll:", "1\trats"]),
        ("| 1 | rats |\n| 2 | bats |", ["1\trats", "2\tbats"]),
        ("Pay ==40 gp== if a == b == c", ["Pay 40 gp if a == b == c"]),
        ("---\nhp: 7\n---\nText", ["hp: 7", "Text"]),
        ("![A map](map.png) ![[cave.png]] <img alt='Door'>", ["[A map] [cave.png] [Door]"]),
        ("[[a/Crypt#Door]] [[Crypt|there]] [b](c.md 'd')", ["Crypt › Door there b (d)"]),
        ("[^1]: A footnote", ["[^1]: A footnote"]),
        ("2d6*10 gp and 1d4*10 sp", ["2d6*10 gp and 1d4*10 sp"]),
        ("4\u00a0goblins&nbsp;and&#10;\x1b[31m", ["4 goblins and  [31m"]),
        ("    An *indented* line", ["An indented line"]),
        ("```ad-note Beware\ntext\n```", ["ad-note Beware\ntext"]),
    ],
)
def test_what_is_shown(source, expected):
    assert [block.text for block in blocks(source)] == expected


def test_text_that_is_nested_very_deeply_is_kept():
    assert blocks("> " * 200 + "deep")[0].text.endswith("deep")


def test_a_table_in_html_is_a_table():
    source = "<table>\n<tr><th>d2</th><th>What</th></tr>\n<tbody>\n"
    source += "<tr>\n<td>1</td>\n<td>a | b</td>\n</tr>\n</table>"
    assert [
        (block.kind, block.is_header, block.line, block.group, block.text) for block in blocks(source)
    ] == [
        ("row", True, 2, 2, "d2\tWhat"),
        ("row", False, 4, 2, "1\ta | b"),
    ]


def test_spans_have_styles_and_links():
    assert blocks("**Two *big*** [[Ogre#Lair|ogres]] %% or *three* %%")[0].spans == (
        Span("Two ", ("bold",)),
        Span("big", ("bold", "italic")),
        Span(" "),
        Span("ogres", link="Ogre#Lair"),
        Span(" "),
        Span("%% or *three* %%", ("comment",)),
    )


def test_a_comment_stays_one_across_blocks():
    spans = [span for block in blocks("> Seen %% one\n\n> two\n- three %% seen") for span in block.spans]
    assert "".join(span.text for span in spans if not span.styles).split() == ["Seen", "seen"]


def test_items_have_markers_depths_and_lines():
    found = blocks("1. a\n1. b\n   - [x] c\n   - [ ] d\n\n• e")
    assert [(block.marker, block.depth, block.line, block.text) for block in found] == [
        ("1.", 1, 1, "a"),
        ("2.", 1, 2, "b"),
        ("[x]", 2, 3, "c"),
        ("[ ]", 2, 4, "d"),
        ("-", 1, 6, "e"),
    ]


def quoting(source):
    return [(block.text, block.quotes, block.callout, block.group) for block in blocks(source)]


def test_a_line_with_no_mark_is_not_quoted_and_does_not_end_a_callout():
    assert quoting("> [!Secret]- Trap\n> One\nTwo\n> Three\n\n> Four") == [
        ("Trap", 1, "secret", 1),
        ("One", 1, "secret", 1),
        ("Two", 0, "", 0),
        ("Three", 1, "secret", 1),
        ("Four", 1, "", 6),
    ]


def test_a_homebrewery_box_is_a_callout():
    assert quoting("{{descriptive,wide\nSnow.\n{{note\nA trap.\n}}\n}}\nAfter") == [
        ("Snow.", 1, "descriptive", 1),
        ("A trap.", 2, "note", 1),
        ("After", 0, "", 0),
    ]
