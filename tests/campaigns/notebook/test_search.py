import pytest

from campaigns.notebook.search import words_around
from campaigns.notebook.sections import sections_in


@pytest.mark.parametrize(
    ("line", "sought", "shown"),
    [
        ("[[Mother Yarrow|The old woman]] waves.", "woman", "The old woman waves."),
        ("[[Mother Yarrow|The old woman]] waves.", "yarrow", "Mother Yarrow · The old woman waves."),
        ("See [[Yarrow#Secret]].", "secret", "See Yarrow Secret."),
        ("|1|**wolves**|night|", "wolves", "1 wolves night"),
        ("Ask [the cook](cook.md).", "cook", "Ask the cook."),
    ],
)
def test_an_excerpt_keeps_cells_and_the_parts_of_a_link_apart(line, sought, shown):
    (section,) = sections_in("notes.md", f"# Hall\n{line}")
    assert words_around(section, sought) == shown
