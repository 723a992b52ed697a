"""From a line to a command. `reading.py` is the grammar, and `search.py` rewrites what it refuses."""

from itertools import dropwhile

from msgspec.structs import asdict

from rules.language.reading import Reading, check_deferrable
from rules.language.recorded import Recorded, is_literal
from rules.language.sayings import verbs_said_by
from rules.language.verb import Command, Context, Mention
from rules.language.who import Who
from rules.language.words import Words, has_open_quote, in_quotes, without_final_stop
from rules.model import limits, terms
from rules.model.messages import Refusal, Unclear
from rules.model.text import check_text


def parse(line: str, context: Context) -> Command:
    """Return the command that a line gives. Raises `Refusal`."""
    return read(line, context).command()


def read(line: str, context: Context) -> Reading:
    """Return as much of a command as a line gives, finished or not. Raises `Refusal`."""
    from rules.language.search import best_reading  # most first frames read no line

    line = check_text(line.replace("\t", " "), limits.LINE_LETTERS)
    bare = line if is_literal(context) else without_final_stop(line)
    reading = best_reading(bare, context)
    if reading.ends_in_text:
        return reading if bare == line else best_reading(line, context)
    if ";" in line and not (is_literal(context) or reading.has_semicolons_only_in_fields):
        _check_it_is_one_command(line, context)
    return reading


def _check_it_is_one_command(line: str, context: Context) -> None:
    """Refuse a line in which a verb or a name follows a semicolon, since a new name would swallow that."""
    for place, letter in enumerate(line):
        rest = Words(line[place + 1 :]) if letter == ";" and not has_open_quote(line[:place]) else None
        if rest and (verbs_said_by(rest.peek().raw, context) or Who().surely_starts(rest, context)):
            raise Refusal("Give one command to a line. A name that holds a semicolon needs double quotes.")


def mentions(line: str, context: Context) -> list[Mention]:
    """Return what a line names, as far as it can be read."""
    from rules.language.search import mentions_so_far

    try:
        return read(line, context).context.mentions
    except Refusal:
        return mentions_so_far(line, context)


def parse_inner(line: str, context: Context) -> Command:
    """Parse a command that is to run inside another step, and refuse a verb that cannot."""
    command = parse(line, context)
    check_deferrable(command.verb, in_an_ability=bool(context.user) and not context.is_branch)
    return command


def parse_recorded(line: str, context: Context) -> Command:
    """Parse a line that was spelt for a history, by this release or an earlier one.

    Earlier ones left out the quotes that a doubtful line now needs. They meant its first reading.
    """
    line, context = _with_traits_quoted(line), Recorded(**asdict(context))
    for _ in range(len(Words(line))):  # each word may raise one doubt
        try:
            return parse(line, context)
        except Unclear as doubt:
            line = doubt.lines[0]
    return parse(line, context)


def _with_traits_quoted(line: str) -> str:
    """Quote a key such as `vida=` on a recorded sheet. It is a trait, as hit points are recorded as `hp=`."""
    words = Words(line)
    from_its_verb = dropwhile(
        lambda word: word.raw not in ("add", "set", "template"), words.ahead(len(words))
    )
    for word in reversed(list(from_its_verb)):
        key = (word.key or "").rstrip("+-")
        if key != terms.HIT_POINTS.en and terms.HIT_POINTS.matches(key) and not word.quoted:
            line = line[: word.start] + in_quotes(key) + line[word.start + len(key) :]
    return line
