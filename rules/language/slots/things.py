"""The slots of a rewrite's pattern that take things, such as the `40 mp` of `Nix recibe 40 mp`."""

from collections.abc import Iterator

from rules.language.goods import ONE, Lot, Lots, countable_names, is_a_count, starts_with_an_article
from rules.language.new_words import is_known
from rules.language.numbers import sign_of
from rules.language.slots.slot import Match, Slot, text_of
from rules.language.things import (
    EXPERIENCE,
    known_things,
    same_thing,
    things_in_the_notes,
    things_meant,
    things_near,
)
from rules.language.verb import Context
from rules.language.who import Who, members
from rules.language.words import Word, Words, in_quotes
from rules.model.messages import Refusal
from rules.model.state import Character
from rules.model.terms import COIN_OF_METAL, THEM, Term
from rules.packs.abilities import AbilityState, abilities_of
from rules.packs.sheet import spelling_of
from rules.packs.tracks import tracks_of

_PRONOUNS = Term("it", "them")


def _lots_ahead(words: Words, context: Context) -> tuple[int, tuple[Lot, ...]]:
    """Return how many of the next words are a list of things, and its lots. There may be none."""
    rest = words.without(0)
    try:
        lots = Lots().take(rest, context.afresh())
    except Refusal:
        return 0, ()
    return sum(word.start < rest.position for word in words.ahead(len(words))), lots


def _is_a_track(name: str, context: Context) -> bool:
    """Whether someone here has a track of this name. Tracks have sentences of their own."""
    pack = context.pack
    names = [track for character in context.scene.cast.values() for track in tracks_of(pack, character)]
    return bool(spelling_of(pack, name, names) or same_thing(name, names))


def _is_a_thing(name: str, context: Context) -> bool:
    """Whether a name is experience, or a known thing's, or a word of one that is no kind of damage."""
    known = known_things(context.scene)
    if same_thing(name, (*known, *things_in_the_notes(context.scene))) or EXPERIENCE.matches(name):
        return not _is_a_track(name, context)
    return bool(things_near(name, known)) and _may_be_a_thing(name, context)


def _may_be_a_thing(name: str, context: Context) -> bool:
    """Whether a name is no track's, begins with no kind of damage, and holds no condition or pronoun."""
    if any(_PRONOUNS.matches(word) or is_known("condition", word, context) for word in name.split()):
        return False
    return bool(name) and not (_is_a_track(name, context) or is_known("kind", name.split()[0], context))


def _any_things(words: Words, context: Context) -> Iterator[Match]:
    """Take a list of things, whatever they are called."""
    count, lots = _lots_ahead(words, context)
    if lots:
        yield count, text_of(words, count)


def _things(words: Words, context: Context) -> Iterator[Match]:
    """Take a list of things that are known, or else that begins with a count or an article."""
    count, lots = _lots_ahead(words, context)
    is_counted = is_a_count(words.peek()) or starts_with_an_article(words)
    if lots and all(
        _is_a_thing(lot.name, context) or (is_counted and _may_be_a_thing(lot.name, context)) for lot in lots
    ):
        yield count, text_of(words, count)


def _known_things(words: Words, context: Context) -> Iterator[Match]:
    """Take a list of things, if each is known or is one of someone's abilities."""
    count, lots = _lots_ahead(words, context)
    abilities = [name for character in context.scene.cast.values() for name in character.abilities]
    if lots and all(_is_a_thing(lot.name, context) or same_thing(lot.name, abilities) for lot in lots):
        yield count, text_of(words, count)


def _opening_things(words: Words, context: Context) -> Iterator[Match]:
    """Take things as `_things` does, unless they are someone who acts, as in `el orco empuja a Ana`."""
    for lot in _lots_ahead(words, context)[1][:1]:
        if _is_a_thing(lot.name, context) or not (lot.name and Who().surely_starts(Words(lot.name), context)):
            yield from _things(words, context)


def _lying_about(words: Words, context: Context, *, in_the_stash: bool) -> Iterator[Match]:
    """Take things as `_things` does, if the stash has any of them, or else if it has none."""
    stash = context.scene.campaign.stash
    if (
        any(things_meant(lot.name, stash) for lot in _lots_ahead(words, context)[1] if lot.name)
        == in_the_stash
    ):
        yield from _things(words, context)


def _noted(words: Words, context: Context, *, is_whole: bool) -> Iterator[Match]:
    """Take a thing that the scene's notes list and nobody has yet, by its whole name or else by a part."""
    count, lots = _lots_ahead(words, context)
    if len(lots) != 1 or not lots[0].amount or things_meant(lots[0].name, known_things(context.scene)):
        return
    noted = things_in_the_notes(context.scene)
    if bool(same_thing(lots[0].name, noted)) == is_whole:
        for name in things_meant(lots[0].name, noted):
            yield count, f"{lots[0].amount} {in_quotes(name)}"


def _uncounted(words: Words, context: Context) -> Iterator[Match]:
    """Take the name of one known thing, with no count."""
    count, lots = _lots_ahead(words, context)
    is_counted = any(map(is_a_count, words.ahead(count)))
    if len(lots) != 1 or is_counted:
        return
    names = (lots[0].name, *_coins_of(lots[0].name, context))
    if name := next((name for name in names if _is_a_thing(name, context)), None):
        yield count, in_quotes(name)


def _coins_of(metal: str, context: Context) -> list[str]:
    """Return the game's coins that a metal stands for, as `gold` does for `gp`."""
    return [coin for coin in context.pack.coins if coin == COIN_OF_METAL.get(metal.lower())]


def _as_spent(lot: Lot) -> str:
    """Return a lot as `spend` takes it: the name, and then the count."""
    return f"{in_quotes(lot.name)} {lot.amount or 'all'}"


def _spent(words: Words, context: Context) -> Iterator[Match]:
    """Take some of one known thing, and write it as `spend` takes it."""
    count, lots = _lots_ahead(words, context)
    if len(lots) == 1 and _is_a_thing(lots[0].name, context):
        yield count, _as_spent(lots[0])


def _for_each_player(words: Words, context: Context) -> Iterator[Match]:
    """Take a count of one known thing, and write as much for every living player, as `spend` takes it."""
    count, lots = _lots_ahead(words, context)
    players = sum(one.player and not one.dead for one in context.scene.cast.values())
    if len(lots) == 1 and str(lots[0].amount).isdecimal() and _is_a_thing(lots[0].name, context):
        yield count, f"{in_quotes(lots[0].name)} {int(str(lots[0].amount)) * players}"


def _paid(words: Words, context: Context) -> Iterator[Match]:
    """Take what `_spent` does, or a count of any other one thing, and write it as `spend` takes it."""
    count, lots = _lots_ahead(words, context)
    if len(lots) == 1 and (name := lots[0].name):
        is_countable = _is_a_thing(name, context) or same_thing(name, countable_names(context))
        if is_countable or is_a_count(words.peek()):
            yield count, _as_spent(lots[0])


def _paid_thing(words: Words, context: Context) -> Iterator[Match]:
    """Take what `_paid` does, unless it is a track."""
    if not any(_is_a_track(lot.name, context) for lot in _lots_ahead(words, context)[1]):
        yield from _paid(words, context)


def _signed(sign: str, slot: Slot) -> Slot:
    """Return a slot that takes a known thing with this sign before its count, as another slot writes it."""

    def signed(words: Words, context: Context) -> Iterator[Match]:
        if sign_of(words.peek()) == sign:
            unsigned = words.without(1)
            unsigned.push(Word(words.peek().raw[1:], words.position + 1))
            if unsigned.peek().raw and any(_spent(unsigned, context)):
                yield from slot(unsigned, context)

    return signed


def _user_and_lot(words: Words, context: Context) -> tuple[Character, Lot] | None:
    """Return the one character and the known thing that all the words name, as in `Ana a potion`."""
    rest = words.after(0)
    try:
        who = members(context.scene, Who().take(rest, Context(context.scene)))
    except Refusal:
        return None
    count, lots = _lots_ahead(rest, context) if rest else (0, ())
    is_whole = len(who) == len(lots) == 1 and count == len(rest)
    return (who[0], lots[0]) if is_whole and _is_a_thing(lots[0].name, context) else None


def _abilities_paid_from(user: Character, name: str, context: Context) -> list[AbilityState]:
    """Return the abilities, their own or the game's, that someone pays from the thing which words mean."""
    sources = things_meant(name, user.things)
    return [
        ability for ability in abilities_of(context.pack, user).values() if ability.rule.source in sources
    ]


def _user_and_ability(words: Words, context: Context) -> Iterator[Match]:
    """Take someone and one of a thing, and write the ability that is paid from it, used on themselves."""
    if (found := _user_and_lot(words, context)) and found[1].amount == ONE:
        user, lot = found
        for ability in _abilities_paid_from(user, lot.name, context):
            target = in_quotes(user.name) if THEM.en in ability.rule.do.split() else ""
            yield len(words), f"{in_quotes(user.name)} {in_quotes(ability.name)} {target}"


def _user_and_thing(words: Words, context: Context) -> Iterator[Match]:
    """Take someone and a thing from which they pay no ability, and write them as `spend` takes them."""
    found = _user_and_lot(words, context)
    if found and not _abilities_paid_from(found[0], found[1].name, context):
        yield len(words), f"{in_quotes(found[0].name)} {_as_spent(found[1])}"


def _purpose(words: Words, context: Context) -> Iterator[Match]:
    """Take all the words that are left, if they hold no number and no name, as `for the rooms` does."""
    rests = [words.without(index) for index in range(len(words))]
    if not any(rest.peek().raw[0].isdigit() or Who().surely_starts(rest, context) for rest in rests):
        yield len(words), ""


THING_SLOTS: dict[str, Slot] = {
    "any-things": _any_things,
    "things": _things,
    "known-things": _known_things,
    "opening-things": _opening_things,
    "stashed": lambda words, context: _lying_about(words, context, in_the_stash=True),
    "unstashed": lambda words, context: _lying_about(words, context, in_the_stash=False),
    "noted": lambda words, context: _noted(words, context, is_whole=True),
    "partly-noted": lambda words, context: _noted(words, context, is_whole=False),
    "uncounted": _uncounted,
    "spent": _spent,
    "for-each-player": _for_each_player,
    "paid": _paid,
    "paid-thing": _paid_thing,
    "things-more": _signed("+", _things),
    "things-fewer": _signed("-", _spent),
    "user-and-ability": _user_and_ability,
    "user-and-thing": _user_and_thing,
    "purpose": _purpose,
}
