"""The slots that take the names of characters, or of the stash."""

import re
from collections.abc import Iterator
from itertools import islice

from rules.language.numbers import is_numeric, looks_like_amount
from rules.language.references import PLACE, is_a_rules_word
from rules.language.slots.slot import Match, naming, some_text, taken_by, text_of
from rules.language.tallies import clock_for, stashed_as, tally_called
from rules.language.things import STASH
from rules.language.verb import Context
from rules.language.who import Who, members, spell_names, starts_with_and
from rules.language.words import Words, quote
from rules.model import limits, terms
from rules.model.messages import Refusal
from rules.model.records import replace
from rules.model.state import Character
from rules.model.text import find, split_number
from rules.packs.sheet import armour_of

THE = terms.Term("the", "el", "la", "los", "las", "both", "ambos", "ambas", "los dos", "las dos")
_BITES = ("bite", "mordisco")
_LYING = ("prone", "derribado", "derribada", "tumbado", "tumbada")
_ALL_THE_PLAYERS = terms.Term("each player", "todos los pj", "los pj", "cada pj", "each pc", "cada jugador")
_THE_OTHER = terms.Term(
    *("the other", "los otros", "las otras", "los demás", "las demás", "the remaining", "the rest of the"),
    *("el resto de", "el resto de los", "el resto de las"),
)
_NUMBERED = re.compile(r"([^\W\d]+s) ((?:[0-9]{1,3}, ){0,8}[0-9]{1,3} (?:and|y) [0-9]{1,3})(?!\S)")
_EACH_ONE = terms.Term("each", "cada uno", "cada una")


def one_name(words: Words, context: Context) -> Iterator[Match]:
    """Take a name, a group or a list with commas.

    A number after a group means that member, if there is one.
    """
    rest, kind = words.after(0), Who()
    if count := rest.spell_out(_ALL_THE_PLAYERS):
        yield count, terms.PLAYERS.en
        return
    if len(rest) > rest.spell_out(THE) and not kind.runs_on(rest, context):
        rest.pop_term(THE)
    first = rest.peek().raw
    is_common = terms.SMALL_WORDS.matches(first) or is_a_rules_word(first, context.pack)
    if is_common and not (terms.ALL.matches(first) or kind.runs_on(rest, context)):
        return
    if looks_like_amount(rest.peek()) and not kind.surely_starts(rest, context):
        return
    if kind.starts_only_by_chance(rest, context):
        return
    if chosen := _members_of_a_plural(rest, context):
        yield len(words) - len(rest) + chosen[0], chosen[1]
        return
    try:
        ids = kind.take(rest, Context(context.scene, numbers_name=True))
    except Refusal:
        return
    yield len(words) - len(rest), kind.spell(ids, context)


def _members_of_a_plural(words: Words, context: Context) -> Match | None:
    """Return the match for words such as `wolves 2 and 3`, if each number is one of that group."""
    if not (found := _NUMBERED.match(words.line, words.position)):
        return None
    group = {split_number(member.name)[1]: member for member in named_in(found[1], context)}
    numbers = [int(number) for number in re.findall("[0-9]+", found[2])]
    if not set(numbers) <= set(group):
        return None
    return len(found[0].split()), spell_names(context.scene, [group[number] for number in numbers])


def _pop_and(words: Words) -> bool:
    """Take an `and` that may join names, and return whether there was one."""
    return starts_with_and(words) and bool(words.pop())


def several_names(words: Words, context: Context) -> Iterator[Match]:
    """Take as many names as follow each other, with `and` or with nothing between them."""
    for count, names in taken_by(one_name, words, context):
        rest = words.after(count)
        joined = _pop_and(rest)
        goes_on = rest and (joined or terms.ALL.matches(names) or Who().surely_starts(rest, context))
        more = next(several_names(rest, context), None) if goes_on and not is_numeric(rest.peek()) else None
        if not more:
            yield count, names
        else:
            is_filler = terms.ALL.matches(names) and not joined  # as in `all guards`
            yield len(words) - len(rest) + more[0], more[1] if is_filler else f"{names},{more[1]}"


def some_npcs(words: Words, context: Context) -> Iterator[Match]:
    """Take names, if none is a player's."""
    for count, names in taken_by(several_names, words, context):
        if not any(character.player for character in named_in(names, context)):
            yield count, names


def who_and_comma(words: Words, context: Context) -> Iterator[Match]:
    """Take names that end in a comma, so that a number after them is not one of theirs."""
    for count, word in enumerate(words.ahead(len(words)), 1):
        if word.raw.endswith(",") and (names := Words(text_of(words, count).rstrip(","))):
            found = several_names(names, replace(context, slots={}))
            yield from ((count, who) for length, who in found if length == count)
            return


def names_up_to_a_comma(words: Words, context: Context) -> Iterator[Match]:
    """Take names that are joined by `and`. A comma ends them, as what follows may begin with a name too."""
    ahead = words.ahead(len(words))
    clause = next((count for count, word in enumerate(ahead, 1) if word.raw.endswith(",")), len(words))
    first = Words(text_of(words, clause).rstrip(","))
    for count, name in one_name(first, context) if first else ():
        rest = words.after(count)
        if count == clause or not _pop_and(rest):
            yield count, name
        elif rest:
            for more, others in names_up_to_a_comma(rest, context):
                yield len(words) - len(rest) + more, f"{name},{others}"


a_place = naming(PLACE)


def people(words: Words, context: Context) -> Iterator[Match]:
    """Take names as `several_names` does, unless they are a place's."""
    for count, names in taken_by(several_names, words, context):
        if not taken_by(a_place, Words(names), context):
            yield count, names


def some_people(words: Words, context: Context) -> Iterator[Match]:
    """Take names as `people` does, unless they are of all the players who are here."""
    players = {id for id, character in context.scene.cast.items() if character.player and not character.dead}
    for count, names in taken_by(people, words, context):
        if players - {character.id for character in named_in(names, context)}:
            yield count, names


def the_stash(words: Words, context: Context) -> Iterator[Match]:
    """Take a word for the stash, such as `the party`, unless it begins someone's name."""
    rest = words.after(0)
    if len(rest) > rest.spell_out(THE):
        rest.pop_term(THE)
    word = rest.peek().raw.rstrip(":")
    if STASH.matches(word) and not (Who().is_whole_name(word, context) or Who().runs_on(rest, context)):
        yield len(words) - len(rest) + 1, STASH.en


def a_tally(words: Words, context: Context) -> Iterator[Match]:
    """Take one of the game's tallies, unless the GM keeps it on a clock."""
    tally = tally_called(context.scene, words.peek().raw.rstrip(",:"))
    if tally and not clock_for(context.scene, tally):
        yield 1, quote(stashed_as(context.scene, tally, context.language))


def a_holder(words: Words, context: Context) -> Iterator[Match]:
    """Take the stash, or else people. Of things, `everyone` means each of the players."""
    if stash := taken_by(the_stash, words, context):
        yield from stash
    elif count := words.spell_out(_EACH_ONE):
        yield count, terms.PLAYERS.en
    else:
        for count, names in taken_by(people, words, context):
            yield count, terms.PLAYERS.en if terms.ALL.matches(names) else names


def hidden_people(words: Words, context: Context) -> Iterator[Match]:
    """Take names as `several_names` does, if any of those named is hidden."""
    for count, names in taken_by(several_names, words, context):
        if any(character.hidden for character in named_in(names, context)):
            yield count, names


def one_hidden(words: Words, context: Context) -> Iterator[Match]:
    """Take a name as `one_name` does, if any of those named is hidden."""
    for count, name in taken_by(one_name, words, context):
        if any(character.hidden for character in named_in(name, context)):
            yield count, name


def armoured_people(words: Words, context: Context) -> Iterator[Match]:
    """Take names as `several_names` does, if any of those named has armour that absorbs damage."""
    for count, names in taken_by(several_names, words, context) if context.pack.has("armour") else ():
        if any(armour_of(context.pack, character) for character in named_in(names, context)):
            yield count, names


def some_players(words: Words, context: Context) -> Iterator[Match]:
    """Take names as `several_names` does, if all of those named are players."""
    for count, names in taken_by(several_names, words, context):
        if all(character.player for character in named_in(names, context)):
            yield count, names


def without_air(words: Words, context: Context) -> Iterator[Match]:
    """Take names as `several_names` does, if any of those named has no air."""
    for count, names in taken_by(several_names, words, context):
        if any(character.breath for character in named_in(names, context)):
            yield count, names


def rest_of_a_group(words: Words, context: Context) -> Iterator[Match]:
    """Take `the other bandits`, and write those of that group who are still on their feet."""
    rest = words.after(lead := words.spell_out(_THE_OTHER))
    for count, names in taken_by(one_name, rest, context) if lead and rest else ():
        group = named_in(names, context)
        standing = [character for character in group if character.status == "up"]
        if standing and len(group) > 1:
            yield lead + count, spell_names(context.scene, standing)


def an_actor(words: Words, context: Context) -> Iterator[Match]:
    """Take a name as each running action that they take part in."""
    for count, names in taken_by(one_name, words, context):
        ids = {character.id for character in named_in(names, context)}
        for action in context.scene.actions.values():
            if action.running and ids & set(action.who):
                yield count, quote(action.name)


def named_in(names: str, context: Context) -> list[Character]:
    """Return the characters whom some names stand for."""
    return members(context.scene, Who().first_of(Words(names), context))


def in_plain_words(words: Words, context: Context) -> Iterator[Match]:
    """Take one character's name, and write it whole and without quotes, for a text."""
    for count, names in taken_by(one_name, words, context):
        if len(named := named_in(names, context)) == 1:
            yield count, named[0].name


def biter(words: Words, context: Context, *, holds_a_bite: bool) -> Iterator[Match]:
    """Take a name as `one_name` does, if they hold a bite among their weapons, or else if they do not."""
    for count, names in taken_by(one_name, words, context):
        held = (weapon for character in named_in(names, context) for weapon in character.weapons)
        if any(find(weapon, _BITES) for weapon in held) == holds_a_bite:
            yield count, names


def dual_fighter(words: Words, context: Context, *, holds_two: bool | None = None) -> Iterator[Match]:
    """Take a name as `one_name` does, in a game that has rules for two weapons.

    `holds_two` says whether they must have a weapon in each hand, or must not.
    """
    for count, names in taken_by(one_name, words, context) if context.pack.has("dual") else ():
        hands = ({weapon.off for weapon in named.weapons.values()} for named in named_in(names, context))
        if holds_two in (None, all(len(used) == 2 for used in hands)):
            yield count, names


def lying(words: Words, context: Context) -> Iterator[Match]:
    """Take names as `several_names` does, and write after them the word by which they are prone."""
    for count, names in taken_by(several_names, words, context):
        borne = (name for character in named_in(names, context) for name in character.bearing("condition"))
        yield count, f"{names} {next((name for name in borne if find(name, _LYING)), _LYING[0])}"


def an_owner(words: Words, context: Context) -> Iterator[Match]:
    """Take a name that ends in `'s`."""
    for count, text in islice(some_text(words, context), limits.NAME_WORDS):
        if text[-2:] in ("'s", "’s") and (name := Words(text[:-2])):
            yield from ((count, who) for length, who in one_name(name, context) if length == count)
