"""Arguments that name things: `40 mp`, `300gp`, `a brass key`, and lists of them."""

import re
from collections.abc import Iterable
from contextlib import suppress

from msgspec import Struct

from rules.dice.amounts import Amount, Flat
from rules.language.new_words import is_known, note_if_new
from rules.language.numbers import Points, is_numeric, looks_like_amount, sign_of
from rules.language.things import (
    EXPERIENCE,
    STASH,
    known_things,
    same_thing,
    things_in_the_notes,
    things_meant,
    things_near,
)
from rules.language.verb import Context, Kind
from rules.language.who import Who, starts_with_and
from rules.language.words import Word, Words, in_quotes, quote
from rules.model import limits, terms
from rules.model.messages import N_, Incomplete, Refusal, Unclear, unclear
from rules.model.scene import Scene
from rules.model.state import Character
from rules.model.terms import Term
from rules.model.text import check_name, find, fold
from rules.packs.sheet import is_the_games

FROM = Term("from", "de", "desde")
PAYING = Term("paying", "pagando")
FOUND = Term("found", "hallado")
EVERYTHING = Term(terms.ALL.en, "todo", *terms.ALL.spellings, "toda", "everything")
ONE = Flat(1)

THE = Term("the", "el", "la", "los", "las", "his", "her", "their", "su", "sus")
_OF = Term("of", "de", "del")
_MEASURES = Term("m", "metros", "metres", "meters", "ft", "feet", "pies", "kg", "lb")
_ENDS_A_NAME = Term("each", "apiece", "cada", "between", "among", "entre", "e", "desde", "no", "not")
COUNT_WORDS = {
    word: count
    for count, words in {
        1: "a an one un una uno another otro otra",
        2: "two dos",
        3: "three tres",
        4: "four cuatro",
        5: "five cinco",
        6: "six seis",
        7: "seven siete",
        8: "eight ocho",
        9: "nine nueve",
        10: "ten diez",
        11: "eleven once",
        12: "twelve doce",
        15: "fifteen quince",
        20: "twenty veinte",
        30: "thirty treinta",
        40: "forty cuarenta",
        50: "fifty cincuenta",
        100: "cien",
        1000: "mil",
    }.items()
    for word in words.split()
}
# After a count, or in place of one, these would be taken for the start of a name.
_VAGUE = Term(
    *("some", "unos", "unas", "several", "varios", "varias", "few", "half", "mitad", "medio", "media"),
    *("hundred", "thousand", "dozen", "docena", "couple", "pair", "par", "more", "más", "k"),
)
_FIGURES = r"[0-9]{1,3}(?:[.,][0-9]{3})+|[0-9]{1,18}"
_RUN_TOGETHER = re.compile(rf"({_FIGURES})([^\W\d_]{{2,}}[,.;]?)")
_MARKS = ",.;"
_UP_TO_A_COMMA = re.compile(r"(?:[^,]|(?<=[0-9]),(?=[0-9]))+,*|,+")
_MOST_NEAR = 3
_BONUSES = ("+1", "+2", "+3")


class NearAThing(Unclear):
    """The refusal of a new name that may be a slip for a known thing's, or short for it."""


class Lot(Struct, frozen=True):
    """So much of one thing. An amount of None is all that there is, and with no name, of everything."""

    amount: Amount | None
    name: str


def _split_off_marks(words: Words) -> None:
    """Make a word of its own of the comma or full stop that ends the next word."""
    word = words.peek()
    if len(word.raw) > 1 and word.raw[-1] in _MARKS:
        words.pop()
        words.push(Word(word.raw[-1], word.end - 1))
        words.push(Word(word.raw[:-1], word.start))


def _split_at_commas(words: Words) -> None:
    """Part the next few words at each comma that has no space after it, as in `40 mp,llave`."""
    ahead = words.ahead(limits.NAME_WORDS)
    words.drop(len(ahead))
    for word in reversed(ahead):
        pieces = [] if '"' in word.raw else list(_UP_TO_A_COMMA.finditer(word.raw))
        for piece in reversed([Word(found[0], word.start + found.start()) for found in pieces] or [word]):
            words.push(piece)


def take_count(words: Words, context: Context) -> Amount | None:
    """Take a count if one comes next: figures, dice, a word such as `two`, or the `300` of `300gp`."""
    _split_off_marks(words)
    word = words.peek()
    if joined := _RUN_TOGETHER.fullmatch(word.raw):
        words.pop()
        words.push(Word(joined[2], word.start + joined.start(2)))
        words.push(word := Word(joined[1], word.start))
    is_a_sum = len(words) > 1 and words.peek(1).raw[0] in "+-*/" and not _has_a_bonus(words.without(1))
    if re.fullmatch(_FIGURES, word.raw) and not is_a_sum:
        count = int(re.sub("[.,]", "", words.pop().raw))
        if count > limits.THING_COUNT:
            raise Refusal("{word} is past the limit of {limit}.", word=word.raw, limit=limits.THING_COUNT)
        return Flat(count)
    if fold(word.raw) in COUNT_WORDS:
        return Flat(COUNT_WORDS[fold(words.pop().raw)])
    if sign_of(word) and is_numeric(word):
        raise Refusal(
            "The command says which way it goes, so give no sign. Write {lines:commands}.",
            lines=[words.with_instead(words.pop().start, word.raw.lstrip("+-=\u2212"))],
        )
    return Points().take(words, context) if Points().fits(word, context) else None


def _has_a_bonus(words: Words) -> bool:
    """Whether the next words have the form of a magic item's name, as `+1 longsword` does."""
    return len(words) > 1 and words.peek().raw in _BONUSES and words.peek(1).raw[0].isalpha()


def _starts_with_a_bonus(words: Words, context: Context) -> bool:
    """Whether a `+1` with no count before it begins a name. One that may be a count instead is refused."""
    if not _has_a_bonus(words):
        return False
    bonus, rest = words.peek(), words.without(1)
    name = take_name(rest, context)
    if same_thing(f"{bonus.raw} {name}", known_things(context.scene)):
        return True
    is_counted = things_meant(name, countable_names(context)) or name in context.pack.coins
    if is_counted or is_never_a_thing(name, context):
        return False
    if is_known("weapon", name, context) and context.pack.has("spells"):
        return True
    meant = (in_quotes(f"{bonus.raw} {name}"), f"{bonus.raw[1:]} {name}")
    raise unclear(*(rest.with_instead(bonus.start, lot) for lot in meant))


def is_a_count(word: Word) -> bool:
    """Whether a word is figures, dice, or a count in letters."""
    return looks_like_amount(word) or fold(word.raw) in COUNT_WORDS


def _name_length(words: Words, context: Context) -> int:
    """Return how many of the next words are one thing's name. The longest known name goes first."""
    ahead, known = words.ahead(limits.NAME_WORDS), known_things(context.scene)
    texts = [word.raw for word in ahead]
    length = 0
    for count in range(len(ahead), 1, -1):
        if texts[count - 1] not in _MARKS and same_thing(" ".join(texts[:count]).rstrip(_MARKS), known):
            length = count
            break
    while length < len(ahead) and not (length and texts[length - 1][-1] in _MARKS):
        word, rest = ahead[length], words.without(length + 1)
        if word.quoted or word.key is not None or word.raw in _MARKS:
            break
        if context.is_branch and words.without(length).spell_out(terms.ELSE):
            break
        if length and is_numeric(word) and rest and _MEASURES.matches(rest.peek().raw.rstrip(_MARKS)):
            length += 1  # as in `rope 50 ft`
        elif length and _OF.matches(word.raw) and rest:
            is_whole = things_meant(" ".join(texts[:length]), known)
            if is_whole and _names_a_holder(rest, context):  # as in `10 mp de Nix`
                break
            length += THE.matches(rest.peek().raw)
        elif _ends_a_name(word) or (length and _starts_the_sharers(words.without(length), context)):
            break
        length += 1
    return min(length, len(ahead))


def _ends_a_name(word: Word) -> bool:
    """Whether a word is a count or a small word, and so no part of a name."""
    bare = Word(word.raw.rstrip(_MARKS), word.start)
    is_small = terms.match(bare.raw, (terms.SMALL_WORDS, _ENDS_A_NAME, EVERYTHING, FOUND, PAYING, _VAGUE))
    return bool(is_small) or is_a_count(bare) or not bare.raw[:1].isalpha()


def _names_a_holder(words: Words, context: Context) -> bool:
    """Whether the next word is surely someone here, or a group of them."""
    first = words.peek().raw.partition(",")[0]
    return bool(first) and (
        Who().surely_starts(Words(first), context) or bool(terms.match(first, (STASH, *terms.GROUPS)))
    )


def _starts_the_sharers(words: Words, context: Context) -> bool:
    """Whether the next word names people, in a command that takes some after its thing."""
    return bool(context.verb and context.verb.term.en == "share") and _names_a_holder(words, context)


def take_name(words: Words, context: Context) -> str:
    """Take the name of a thing, which may be of several words, without any article before it."""
    while len(words) > 1 and terms.match(words.peek().raw, (THE, _OF)) and not context.by_id:
        words.pop()
    if not words:
        raise Incomplete("Say which thing, as in `40 silver`.")
    if words.peek().quoted or context.by_id:
        _split_off_marks(words)
        return check_name(words.pop().text)
    if not (length := _name_length(words, context)):
        raise Refusal(
            '"{word}" is no count and no thing. Write it as in `40 silver`.', word=words.peek().text
        )
    taken = [words.pop().raw for _ in range(length - 1)]
    _split_off_marks(words)
    return check_name(" ".join([*taken, words.pop().raw]))


def is_never_a_thing(name: str, context: Context) -> bool:
    """Whether a name is a known condition, a word for hit points or time, or a trait that the game rolls."""
    pack = context.pack
    if pack.find(name, pack.tracks) or same_thing(name, known_things(context.scene)):
        return False
    is_the_rules = terms.match(name, (terms.POINTS, terms.MAX_HP, terms.TURNS, terms.ROUNDS, terms.DAYS))
    is_rolled = terms.is_usual_trait(name) or is_the_games(pack, name)
    return bool(is_the_rules) or is_rolled or is_known("condition", name, context)


def countable_names(context: Context) -> list[str]:
    """Return the known things, and the tracks and plain traits here, which may be given and spent too."""
    scene, pack = context.scene, context.pack
    traits = (
        trait
        for character in scene.cast.values()
        for trait, value in character.traits.items()
        if isinstance(value, int) and not (terms.is_usual_trait(trait) or is_the_games(pack, trait))
    )
    tracks = (word for track in (*pack.tracks, *pack.tallies) for word in pack.both(track))
    return list(dict.fromkeys([*known_things(scene), *traits, *tracks, terms.XP.en]))


def spell_name(name: str, context: Context, *, may_be_new: bool = False) -> str:
    """Return a thing's name as it is typed: in quotes, if it would be read as anything else without them."""
    if context.by_id:
        is_a_keyword = is_a_count(Word(name, 0)) or terms.match(name, (EVERYTHING, terms.ELSE))
        return in_quotes(name) if is_a_keyword else quote(name)
    words, known = Words(name), countable_names(context)
    if _name_length(words, context) < len(words) or not set(name).isdisjoint(f'{_MARKS}"='):
        return in_quotes(name)
    if any(_names_a_holder(words.without(index), context) for index in range(1, len(words))):
        return in_quotes(name)
    is_doubtful = may_be_new and not same_thing(name, known) and things_near(name, known)
    return in_quotes(name) if is_doubtful or is_never_a_thing(name, context) else name


def _has_a_giver(words: Words, context: Context) -> bool:
    """Whether the rest of a line, which follows a thing's name, says whom the things come from."""
    if any(FROM.matches(word.key) for word in words.ahead(len(words)) if word.key):
        return True
    rest = words.without(0)
    with suppress(Refusal):
        if _joins_lots(rest) and len(rest) > 1:
            rest.pop()
            Lots().take(rest, context.afresh())
    return bool(rest) and FROM.matches(rest.peek().raw)


def check_new_name(name: str, start: int, words: Words, context: Context) -> None:
    """Note a name that is new, or refuse it if it may be a slip for a known one, or short for one."""
    known = countable_names(context)
    if context.by_id or same_thing(name, known) or EXPERIENCE.matches(name) or name in context.pack.coins:
        return
    if same_thing(name, things_in_the_notes(context.scene)):
        return
    if (near := things_near(name, known)) and '"' not in words.line[start : words.position]:
        raise NearAThing(
            N_('"{word}" is new, and close to {options:any}. Write {lines:commands}.'),
            word=name,
            options=near[:_MOST_NEAR],
            lines=[words.with_instead(start, in_quotes(meant)) for meant in (*near[:_MOST_NEAR], name)],
        )
    note_if_new("thing", name, context)


def _check_no_receiver_ends(name: str, start: int, words: Words, context: Context) -> None:
    """Refuse a new thing for the stash whose last word is someone's name, as in `150 gold Ana`."""
    thing, _space, last = name.rpartition(" ")
    if context.by_id or context.args.get("who") != () or words or not thing or '"' in words.line[start:]:
        return
    is_theirs = _OF.matches(thing.split()[-1]) or same_thing(name, known_things(context.scene))
    if not is_theirs and Who().surely_starts(Words(last), context):
        lots = words.line.rstrip(f"{_MARKS} ").removesuffix(last).split(maxsplit=2)[2]
        raise unclear(context.line("give", last, lots.strip()), words.with_instead(start, in_quotes(name)))


class Holders(Who):
    """The argument that names some characters, or the stash, whose value is a tuple of nobody."""

    def take(self, words: Words, context: Context) -> tuple[str, ...]:
        """Take a word for the stash, unless it is someone's name, or else a list of names."""
        is_led = len(words) > 1 and terms.TO.matches(words.peek().raw) and not context.by_id
        if (
            is_led
            and context.verb
            and context.verb.term.en == "give"
            and not self.is_whole_name("a", context)
        ):
            words.pop()  # the `a` of `dar a Nix` is not Ana
        word = words.peek().raw
        is_a_name = not context.by_id and (self.is_whole_name(word, context) or self.runs_on(words, context))
        is_the_stash = word == STASH.en or (
            self._is_for_the_stash(word, context) and not (context.by_id or is_a_name)
        )
        if is_the_stash:
            words.pop()
            return ()
        return super().take(words, context)

    def _is_for_the_stash(self, word: str, context: Context) -> bool:
        """Whether a word is a usual one for the stash, or one of the game's own."""
        return STASH.matches(word) or bool(find(word, context.pack.stash_words))

    def fits(self, word: Word, context: Context) -> bool:
        """Whether a word is one for the stash, or names someone."""
        return self._is_for_the_stash(word.raw, context) or super().fits(word, context)

    def choices(self, context: Context) -> Iterable[str]:
        """Return the stash, and then the characters."""
        return [STASH.spoken(context.language), *super().choices(context)]

    def spell(self, value: tuple[str, ...], context: Context) -> str:
        """Return the word for the stash, or the names, in quotes if they would pass for that word."""
        if not value:
            own = context.pack.stash_words[:1] if context.language == "en" and not context.by_id else ()
            if own and not self.is_whole_name(own[0], context):
                return own[0]
            is_taken = not context.by_id and self.is_whole_name(STASH.es, context)
            return STASH.en if is_taken else STASH.spoken(context.language)
        names = super().spell(value, context)
        return in_quotes(names) if self._is_for_the_stash(names, context) else names

    def resolve(self, value: tuple[str, ...], scene: Scene) -> list[Character]:
        """Return the characters, or none for the stash."""
        return super().resolve(value, scene) if value else []


class Lots(Kind):
    """Things with their counts, with commas or `and` between them. Its value is a tuple of `Lot`."""

    def take(self, words: Words, context: Context) -> tuple[Lot, ...]:
        """Take one lot, and then another after each comma or `and`."""
        if words.spell_out(EVERYTHING) and (len(words) == 1 or _has_only_a_giver(words.without(1))):
            words.pop()
            return (Lot(None, ""),)
        lots = [self.take_lot(words, context)]
        while _joins_lots(words):
            while _joins_lots(words):
                words.pop()
            if words and words.peek().key is None:
                lots.append(self.take_lot(words, context))
        return tuple(lots)

    def take_lot(self, words: Words, context: Context) -> Lot:
        """Take a name, and any count before it."""
        _split_at_commas(words)
        is_all = len(words) > 1 and words.pop_term(EVERYTHING)
        if len(words) > 1 and not context.by_id:
            words.pop_term(THE)
        amount = None if is_all or _starts_with_a_bonus(words, context) else take_count(words, context)
        start, is_quoted = words.position, bool(words) and words.peek().quoted
        bonus = f"{words.pop().raw} " if _has_a_bonus(words) else ""
        if words and not (is_quoted or context.by_id) and _is_someone(words, context):
            raise _no_thing(words.peek().raw)
        name = take_name(words, context)
        if not (is_quoted or context.by_id) and is_never_a_thing(name, context):
            raise _no_thing(name)
        name = bonus + name
        self.check_name(name, start, words, context)
        if words and not (amount or is_all) and looks_like_amount(words.peek()):
            amount = self.take_later_count(name, words, context)
        return Lot(None if is_all else amount or ONE, name)

    def check_name(self, name: str, start: int, words: Words, context: Context) -> None:
        """Look at a name that has just been taken from `start`. Any will do here."""

    def take_later_count(self, name: str, words: Words, context: Context) -> Amount | None:
        """Take a number that follows a name as its count, if that is allowed. Here it is left."""
        return None

    def fits(self, word: Word, context: Context) -> bool:
        """Return True, since any word may begin the name of a thing."""
        return True

    def choices(self, context: Context) -> Iterable[str]:
        """Return the things that the campaign knows."""
        return map(quote, known_things(context.scene))

    def spell(self, value: tuple[Lot, ...], context: Context) -> str:
        """Return each lot as its count and its name, with commas between them."""
        everything = EVERYTHING.spoken(context.language)
        return ", ".join(
            f"{lot.amount or everything} {spell_name(lot.name, context, may_be_new=True)}"
            if lot.name
            else everything
            for lot in value
        )


class Goods(Lots):
    """Things that are given, and so may be new."""

    def check_name(self, name: str, start: int, words: Words, context: Context) -> None:
        """Note a new name, or refuse a doubtful one, unless it is looked for among a giver's things."""
        if not _has_a_giver(words, context):
            _check_no_receiver_ends(name, start, words, context)
            check_new_name(name, start, words, context)

    def take_later_count(self, name: str, words: Words, context: Context) -> Amount | None:
        """Take the count of `gp 40` for a known thing. For any other it may be a weapon's damage."""
        if same_thing(name, countable_names(context)) and not is_known("weapon", name, context):
            return take_count(words, context)
        if not ((who := context.args.get("who")) and context.verbs.called("weapon")):
            raise Refusal("Put the count before the thing, as in `40 silver`.")
        names, rest = Who().spell(who, context), words.line[words.position :]
        raise unclear(
            context.line("weapon", names, quote(name), rest), context.line("give", names, rest, quote(name))
        )


def _joins_lots(words: Words) -> bool:
    """Whether the next word is a comma or an `and`."""
    return bool(words) and (words.peek().raw in _MARKS or starts_with_and(words))


def _is_someone(words: Words, context: Context) -> bool:
    """Whether the next word is the whole name of someone here, and begins no known thing."""
    word = words.peek().raw
    is_named = any(fold(word) == fold(character.name) for character in context.scene.cast.values())
    return is_named and not things_meant(word, known_things(context.scene))


def _no_thing(word: str) -> Refusal:
    """Return the refusal of a word that means something else to the game."""
    return Refusal('"{word}" is not a thing that can be carried.', word=word)


def starts_with_an_article(words: Words) -> bool:
    """Whether the next word is one such as `the` or `su`."""
    return THE.matches(words.peek().raw)


def _has_only_a_giver(words: Words) -> bool:
    """Whether the next word is the `from` of whoever gives."""
    return FROM.matches(words.peek().key or words.peek().raw)
