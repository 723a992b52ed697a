"""Naming someone who is not in this scene, as `note` may."""

from contextlib import suppress

from msgspec import Struct

from rules.language.absentees import FROM, ORIGIN, Absentee, everyone_away, those_meant, unreadable
from rules.language.directory import Directory, crowd_called
from rules.language.recorded import is_literal
from rules.language.references import called
from rules.language.verb import Context
from rules.language.words import Words, in_quotes, quote
from rules.model import limits, terms
from rules.model.messages import Refusal, unclear
from rules.model.text import fold, split_number

_MOST_OFFERED = 4


class Distant(Struct, frozen=True):
    """The name of someone who is not here, and the id of their scene unless the party holds their sheet."""

    name: str
    origin: str = ""

    def spell(self, context: Context) -> str:
        """Return the words that name them beyond doubt."""
        if not self.origin:
            return in_quotes(self.name)
        return f"{quote(self.name)} {FROM.spoken(context.language)}={ORIGIN.spell(self.origin, context)}"


def distant(person: Absentee) -> Distant:
    """Return how a command names someone who has been found."""
    return Distant(person.sheet.name, person.origin.id if person.origin else "")


def take_distant(words: Words, context: Context) -> Distant | None:
    """Take the name of someone who is elsewhere, or take nothing if the words name nobody who is.

    It takes whole words of a name. Someone here comes first, unless more of the words fit the other.
    """
    if context.by_id or context.depth:
        return None
    scene, first = context.scene, words.peek()
    directory = Directory(scene)
    if first.quoted or is_literal(context):
        if directory.knows(first.text) or directory.is_group(first.text):
            return None
        if member := called(first.text, scene.campaign.party.values()):
            words.pop()
            return Distant(member.name)
    away = [] if is_literal(context) else list(everyone_away(scene.campaign, context.ended, fold(first.text)))
    longest = 1 if first.quoted else min(len(words), limits.NAME_WORDS)
    for count in range(longest if away else 0, 0, -1):
        parts = [word.text for word in words.ahead(count)]
        meant = _those_named(parts, away)
        if _names_someone_here(parts, meant, context):
            return None
        if meant:
            choices = [distant(person).spell(context) for person in meant]
            if count == 1 and not _is_kept(first.text, meant):
                choices = [*_begun_here(first.text, context), *choices]
            if len(choices) > 1:
                before, after = words.line[: first.start], words.line[words.after(count).position :].strip()
                raise unclear(*(f"{before}{choice} {after}".strip() for choice in choices[:_MOST_OFFERED]))
            words.drop(count)
            return distant(meant[0])
    return None


def _those_named(parts: list[str], away: list[Absentee]) -> list[Absentee]:
    """Return those whom some words name. It takes a whole name to end in a small word, or to mean a copy."""
    typed = " ".join(parts)
    return [
        person
        for person in those_meant(typed, away)
        if fold(person.sheet.name) == fold(typed)
        or not (terms.SMALL_WORDS.matches(parts[-1]) or split_number(person.sheet.name)[1] is not None)
    ]


def _begun_here(word: str, context: Context) -> list[str]:
    """Return, in quotes, the name of anyone here whom a word would stand for as the start of a name."""
    with suppress(Refusal):
        cast = context.scene.cast
        return [in_quotes(cast[id].name) for id in Directory(context.scene).look_up(word) if id in cast]
    return []


def _is_kept(name: str, away: list[Absentee]) -> bool:
    """Whether this is the whole name of one of those people who is in the party."""
    return any(not person.origin and fold(person.sheet.name) == fold(name) for person in away)


def check_all_were_read(words: Words, context: Context) -> None:
    """Refuse a name that nobody was found to have, if it may be in a scene whose file cannot be read."""
    for problem in unreadable(context.scene.campaign, context.ended).values():
        raise Refusal(
            'Nobody called "{word}" was found. {problem}', word=words.peek().text, problem=problem.message
        )


def take_with_scene(words: Words, context: Context) -> Distant | None:
    """Take a name that `from=` and another scene follow, if that is what comes next."""
    if context.by_id or context.depth:
        return None
    for count, word in enumerate(words.ahead(limits.NAME_WORDS + 1)):
        if count and word.key and FROM.matches(word.key) and ORIGIN.fits(word.value, context):
            name = " ".join(part.text for part in words.ahead(count))
            words.drop(count + 1)
            return Distant(name, ORIGIN.read(word.value, context))
    return None


def _names_someone_here(parts: list[str], away: list[Absentee], context: Context) -> bool:
    """Whether words surely name someone here. Part of their name gives way to the whole of a kept one's."""
    directory, typed = Directory(context.scene), " ".join(parts)
    if len(parts) > 1:
        cast = [Absentee(character) for character in context.scene.cast.values()]
        return directory.is_spelt_by(parts) or bool(those_meant(typed, cast))
    if directory.knows(typed) or directory.is_group(typed) or crowd_called(typed):
        return True
    return directory.surely_names(typed) and not _is_kept(typed, away)
