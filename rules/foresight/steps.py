"""The steps in a line that says several things, such as `Ana takes 3 and the orc dies`."""

import re
from contextlib import suppress
from functools import cache

from rules.engine.analysis import SceneAnalysis
from rules.foresight.meaning import LineReader, Meaning
from rules.language.patterns import fits
from rules.language.sayings import verbs_said_by
from rules.language.verb import Command, Context
from rules.language.who import Who, members
from rules.language.words import Words, has_open_quote
from rules.model.messages import Refusal

BETWEEN_STEPS = "; "
_JOINT = re.compile(r"(?:[,.;]? (?:and then|y luego|and|y|then|luego)|[,.]) |; ?", re.IGNORECASE)
_MOST_JOINTS = 5  # this bounds the work that one key can cause


def steps_in(analysis: SceneAnalysis, typed: str) -> list[str]:
    """Return the lines that a refused one is made of, or nothing unless each is understood by itself.

    What follows a semicolon may be left as it was typed, since the step before it may bring what it names.
    """
    reader, context = LineReader(analysis), analysis.context()

    @cache
    def meaning_of(part: str) -> Meaning | None:
        """Return what a part of the line means, or None if it is refused."""
        with suppress(Refusal):
            return reader.understand(part)
        return None

    @cache
    def split(line: str) -> list[str]:
        """Return the steps of a line, with the first as long as it can be."""
        for joint in reversed(_joints(line)):
            said, rest = line[: joint.start()], line[joint.end() :].strip()
            has_words = any(word.isalpha() for word in rest.split())  # bare dice belong to what went before
            if not (has_words and (first := meaning_of(said))) or first.reading.ends_in_text:
                continue
            is_sure_end = joint[0].startswith(";")
            if _is_conditional(first.reading.command()) and not is_sure_end:
                continue
            for following in _with_its_subject(rest, said, context):
                if later := meaning_of(following):
                    return [first.line, later.line]
                if several := split(following):
                    return [first.line, *several]
            if is_sure_end:
                return [first.line, rest]
        return []

    return split(typed) if len(_joints(typed)) <= _MOST_JOINTS else []


def has_come_about(analysis: SceneAnalysis, line: str) -> bool:
    """Whether a step only kills those who are dead by now, as the second of `Orc takes 9 and dies` may."""
    verb, _space, names = line.partition(" ")
    context = analysis.context()
    named = members(context.scene, Who().first_of(Words(names), context))
    is_a_kill = any(said.term.en == "kill" for said in verbs_said_by(verb, context))
    return is_a_kill and bool(named) and all(character.dead for character in named)


def _is_conditional(command: Command) -> bool:
    """Whether a command waits for a time or hangs on a save, as the words after it may do too."""
    return "save" in command.args or any(isinstance(value, Command) for value in command.args.values())


def _joints(line: str) -> list[re.Match[str]]:
    """Return the places, outside quotes, at which one step might end and another begin."""
    return [joint for joint in _JOINT.finditer(line) if not has_open_quote(line[: joint.start()])]


def _with_its_subject(rest: str, said: str, context: Context) -> list[str]:
    """Return the ways to read what follows a sentence: with its subject if it names no other, and alone."""
    sentence = next(fits("<who> <rest>", Words(said), context), None)
    if not sentence or _names_someone(sentence["rest"], context) or _names_someone(rest.split()[0], context):
        return [rest]
    return [f"{sentence['who']} {rest}", rest]


def _names_someone(text: str, context: Context) -> bool:
    """Whether a name of someone in the scene begins at any word of a text."""
    words = Words(text)
    return any(Who().surely_starts(words.after(place), context) for place in range(len(words)))
