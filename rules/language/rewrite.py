"""A rewrite: one way in which GMs say things, and the command that it stands for."""

from typing import Literal

from msgspec import Struct

# When a rewrite is tried. `search.py` goes through them.
Stage = Literal[
    "verb",  # another word for a verb
    "tidying",  # a small change to a line that the grammar refuses; the only stage that scripts have
    "shorthand",  # words that the grammar can read, but that say more on the screen
    "first",  # before the plain reading, which would take its words for a name or a text
    "opening",  # the first words of a line that is no command as it stands, before all the stages below
    "verb to the front",  # for a line that does not begin with a whole verb
    "spacing",  # before a line is taken for a sentence
    "sentence",  # for a line that has no verb, or has it in another place
    "otherwise",  # for a line whose words after the verb do not read as they stand
    "respelling",  # likewise, but each works on what the one before it has made
    "reordering",  # the last resort
    "timing",  # for a sentence that says when it is to happen
    "reminder",  # for what a timer holds, if it is no command
    "skimmed",  # for the known words of a line that is not understood; these are only ever offered
]


class Rewrite(Struct, frozen=True):
    """A line that fits `pattern` may stand for `line`, as `example` stands for the command that it `gives`.

    `patterns.py` explains how a pattern is written.
    """

    pattern: str
    line: str
    example: str
    gives: str
    is_sure: bool = True  # otherwise it is only offered
    may_coin: bool = False  # whether a sentence of this form is plainly meant to bring in a new word
    stage: Stage = "sentence"
