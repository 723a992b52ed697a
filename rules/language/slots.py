"""What each slot of a rewrite's pattern takes, such as `<who>` or `<amount>`."""

import re
from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice

from rules.language.durations import SECONDS, Time, length_ahead
from rules.language.new_words import is_known, known_conditions
from rules.language.numbers import is_modifier, is_numeric, looks_like_amount, starts_copies
from rules.language.references import (
    CLOCK,
    PLACE,
    RUNNING_ACTION,
    SCENE,
    called,
    clocks_elsewhere,
    is_a_rules_word,
)
from rules.language.saves import HALVES_IT
from rules.language.sayings import lists_in, verbs_begun_by, verbs_said_by
from rules.language.singulars import ordinals_as_copies
from rules.language.tallies import clock_for, stashed_as, tally_called
from rules.language.thing_slots import THING_SLOTS
from rules.language.things import STASH
from rules.language.traits import TraitName
from rules.language.verb import Context, Kind
from rules.language.who import Who, members, spell_names, starts_with_and
from rules.language.words import Words, in_quotes, quote
from rules.model import limits, terms
from rules.model.messages import Refusal
from rules.model.records import replace
from rules.model.state import Character
from rules.model.text import SHORTEST_START, begins, find, fold, has_word, is_slip_for
from rules.model.whereabouts import elsewhere
from rules.packs.sheet import spelling_of
from rules.packs.tracks import tracks_of

Match = tuple[int, str]  # how many words, and what to write for them
Slot = Callable[[Words, Context], Iterator[Match]]  # yields each way in which it takes the next words

_PARTICIPLE = re.compile(r"[^\W\d]{2,}(?:ed|ing|[ai]d[oa]s?|ando|iendo)")
# How a verb may end, and how its participles then do.
_VERB_ENDINGS = {
    "": ("ed", "ing"),
    "e": ("ed", "ing", "ido", "ida"),
    **dict.fromkeys(("a", "ar"), ("ado", "ada", "ando")),
    **dict.fromkeys(("er", "ir"), ("ido", "ida", "iendo")),
}
_THE = terms.Term("the", "el", "la", "los", "las", "both", "ambos", "ambas", "los dos", "las dos")
_OF_DAMAGE = terms.Term("damage", "de daño", "de daño de", "de daño por", "daño", "de")
_DC_AND_DAMAGE = re.compile(
    r"(?:dc|cd)[ =]?(?P<dc>[0-9]{1,2}) (?:(?:or|o|against|contra|vs) )?(?:takes? )?"
    r"(?P<amount>[0-9]{1,3}(?:d[0-9]{1,3}(?:[-+][0-9]{1,3})?)?) (?P<rest>.+)",
    re.IGNORECASE,
)
_DOWN_TO_A_LEVEL = r"(?P<condition>\w+) (?:goes|drops|falls) (?:down )?to (?:level )?(?P<level>[0-9])"
_BEFORE_A_VERB = terms.Term(
    *("will", "se", "is", "are", "now", "just", "also", "of"),
    *("le", "les", "está", "están", "ya", "ahora", "también", "de"),
)
_BRANCHES = terms.Term("if", "si", *terms.THEN.spellings, *terms.ELSE.spellings)
_BITES = ("bite", "mordisco")
_LYING = ("prone", "derribado", "derribada", "tumbado", "tumbada")
_NEW = terms.Term("new", "nuevo", "nueva", "nuevos", "nuevas")
_ALL_THE_PLAYERS = terms.Term("each player", "todos los pj", "los pj", "cada pj", "each pc", "cada jugador")
_THE_OTHERS = terms.Term(
    "the others", "los demás", "las demás", "los otros", "las otras", "el resto", "the rest"
)
_EACH_ONE = terms.Term("each", "cada uno", "cada una")
# The words that may lead a newcomer's name, and the flag of `add` that each stands for.
_SIDES = {
    "player": terms.Term("player", "jugador", "jugadora", "pc", "pj"),
    "npc": terms.Term("npc", "pnj"),
    "hidden": terms.Term("hidden", "oculto"),
}
_MADE_BY_THEIR_OWN_VERB = ("clock", "place", "note", "weapon", "condition", "template", "track", "ability")
_MOST_PASSED_OVER, _MOST_BEFORE_A_VERB = 4, 5
_STATS = (terms.HIT_POINTS, terms.ARMOUR_CLASS, terms.ARMOUR, *terms.SIX_SCORES.values())
_STAT = "|".join(word for term in _STATS for word in term.spellings if " " not in word)
_POINTS = "|".join(word for word in (*terms.HIT_POINTS.spellings, "dmg") if " " not in word)
_IS_A_SENTENCE = re.compile(r"\b(?:is|es|has|tiene)\b")
_GIVES_A_STAT = re.compile(rf"\b(?:{_STAT})[ :=]*[0-9]|[0-9] ?(?:de )?(?:{_STAT})\b", re.IGNORECASE)


def matches(slot: str, words: Words, context: Context) -> list[Match]:
    """Return each way in which a slot takes the next words. It is kept, as most patterns begin alike."""
    key = slot, words.line[words.position :]
    if key not in context.slots:
        context.slots[key] = list(SLOTS[slot](words, context))
    return context.slots[key]


def _text_of(words: Words, count: int) -> str:
    """Return the next `count` words as they were typed."""
    return words.line[words.position : words.peek(count - 1).end]


def _rest(words: Words, context: Context) -> Iterator[Match]:
    """Take all the words that are left."""
    yield len(words), _text_of(words, len(words))


def _opening(words: Words, context: Context) -> Iterator[Match]:
    """Take words as they are written, but for a final comma. It stops short of an `if`, `then` or `else`."""
    for count, word in enumerate(words.ahead(len(words)), 1):
        if _BRANCHES.matches(word.raw):
            return
        yield count, _text_of(words, count).rstrip(",")


def _no_bare_number(words: Words, context: Context) -> Iterator[Match]:
    """Take all the words that are left, unless they are one number, which might be a target or a result."""
    if len(words) > 1 or not words.peek().raw.isdecimal():
        yield from _rest(words, context)


def _text(words: Words, context: Context) -> Iterator[Match]:
    """Take one word, then two, and so on."""
    return ((count, _text_of(words, count)) for count in range(1, len(words) + 1))


def _some(words: Words, context: Context) -> Iterator[Match]:
    """Take a few words, without the small ones at either end."""
    for count in range(1, min(len(words), _MOST_PASSED_OVER) + 1):
        kept = [word.raw for word in words.ahead(count)]
        while kept and terms.SMALL_WORDS.matches(kept[-1]) and kept[-1] != "con":
            kept.pop()
        while len(kept) > 1 and terms.SMALL_WORDS.matches(kept[0]):
            kept.pop(0)
        yield count, " ".join(kept).rstrip(",:")


def _one(words: Words, context: Context) -> Iterator[Match]:
    """Take a name, a group or a list with commas.

    A number after a group means that member, if there is one.
    """
    rest, kind = words.after(0), Who()
    if count := rest.spell_out(_ALL_THE_PLAYERS):
        yield count, terms.PLAYERS.en
        return
    if len(rest) > rest.spell_out(_THE) and not kind.runs_on(rest, context):
        rest.pop_term(_THE)
    first = rest.peek().raw
    is_common = terms.SMALL_WORDS.matches(first) or is_a_rules_word(first, context.pack)
    if is_common and not (terms.ALL.matches(first) or kind.runs_on(rest, context)):
        return
    if looks_like_amount(rest.peek()) and not kind.surely_starts(rest, context):
        return
    try:
        ids = kind.take(rest, Context(context.scene, numbers_name=True))
    except Refusal:
        return
    yield len(words) - len(rest), kind.spell(ids, context)


def _pop_and(words: Words) -> bool:
    """Take an `and` that may join names, and return whether there was one."""
    return starts_with_and(words) and bool(words.pop())


def _who(words: Words, context: Context) -> Iterator[Match]:
    """Take as many names as follow each other, with `and` or with nothing between them."""
    for count, names in matches("one", words, context):
        rest = words.after(count)
        joined = _pop_and(rest)
        goes_on = rest and (joined or terms.ALL.matches(names) or Who().surely_starts(rest, context))
        more = next(_who(rest, context), None) if goes_on and not is_numeric(rest.peek()) else None
        if not more:
            yield count, names
        else:
            is_filler = terms.ALL.matches(names) and not joined  # as in `all guards`
            yield len(words) - len(rest) + more[0], more[1] if is_filler else f"{names},{more[1]}"


def _who_and_comma(words: Words, context: Context) -> Iterator[Match]:
    """Take names that end in a comma, so that a number after them is not one of theirs."""
    for count, word in enumerate(words.ahead(len(words)), 1):
        if word.raw.endswith(",") and (names := Words(_text_of(words, count).rstrip(","))):
            found = _who(names, replace(context, slots={}))
            yield from ((count, who) for length, who in found if length == count)
            return


def _halved_damage(words: Words, context: Context) -> Iterator[Match]:
    """Take all of `dc 14, 3d6 poison damage, half on a success`, and write it as `damage` takes it."""
    found = _DC_AND_DAMAGE.fullmatch(_text_of(words, len(words)).replace(",", "").removesuffix("."))
    rest = Words(found["rest"] if found else "")
    if not (found and rest):
        return
    rest.pop_term(_OF_DAMAGE)
    kind = rest.pop().raw if rest and is_known("kind", rest.peek().raw, context) else ""
    rest.pop_term(_OF_DAMAGE)
    rest.pop_term(_THE)
    if HALVES_IT.matches(" ".join(word.raw for word in rest.ahead(len(rest)))):
        yield len(words), f"{found['amount']} {kind} dc={found['dc']}"


def _fallen(words: Words, context: Context) -> Iterator[Match]:
    """Take names that are joined by `and`. A comma ends them, as what follows may begin with a name too."""
    ahead = words.ahead(len(words))
    clause = next((count for count, word in enumerate(ahead, 1) if word.raw.endswith(",")), len(words))
    for count, name in _one(Words(_text_of(words, clause).rstrip(",")), context):
        rest = words.after(count)
        if count == clause or not _pop_and(rest):
            yield count, name
        elif rest:
            for more, others in _fallen(rest, context):
                yield len(words) - len(rest) + more, f"{name},{others}"


def _people(words: Words, context: Context) -> Iterator[Match]:
    """Take names as `_who` does, unless they are a place's."""
    for count, names in matches("who", words, context):
        if not matches("place", Words(names), context):
            yield count, names


def _some_people(words: Words, context: Context) -> Iterator[Match]:
    """Take names as `_people` does, unless they are of all the players who are here."""
    players = {id for id, character in context.scene.cast.items() if character.player and not character.dead}
    for count, names in matches("people", words, context):
        if players - {character.id for character in _named_in(names, context)}:
            yield count, names


def _stash(words: Words, context: Context) -> Iterator[Match]:
    """Take a word for the stash, such as `the party`, unless it begins someone's name."""
    rest = words.after(0)
    if len(rest) > rest.spell_out(_THE):
        rest.pop_term(_THE)
    word = rest.peek().raw.rstrip(":")
    if STASH.matches(word) and not (Who().is_whole_name(word, context) or Who().runs_on(rest, context)):
        yield len(words) - len(rest) + 1, STASH.en


def _tally(words: Words, context: Context) -> Iterator[Match]:
    """Take one of the game's tallies, unless the GM keeps it on a clock."""
    tally = tally_called(context.scene, words.peek().raw.rstrip(",:"))
    if tally and not clock_for(context.scene, tally):
        yield 1, quote(stashed_as(context.scene, tally, context.language))


def _holder(words: Words, context: Context) -> Iterator[Match]:
    """Take the stash, or else people. Of things, `everyone` means each of the players."""
    if stash := matches("stash", words, context):
        yield from stash
    elif count := words.spell_out(_EACH_ONE):
        yield count, terms.PLAYERS.en
    else:
        for count, names in matches("people", words, context):
            yield count, terms.PLAYERS.en if terms.ALL.matches(names) else names


def _hidden(words: Words, context: Context) -> Iterator[Match]:
    """Take names as `_who` does, if any of those named is hidden."""
    for count, names in matches("who", words, context):
        if any(character.hidden for character in _named_in(names, context)):
            yield count, names


def _players(words: Words, context: Context) -> Iterator[Match]:
    """Take names as `_who` does, if all of those named are players."""
    for count, names in matches("who", words, context):
        if all(character.player for character in _named_in(names, context)):
            yield count, names


def _named_in(names: str, context: Context) -> list[Character]:
    """Return the characters whom some names stand for."""
    return members(context.scene, Who().first_of(Words(names), context))


def _biter(words: Words, context: Context, *, holds_a_bite: bool) -> Iterator[Match]:
    """Take a name as `_one` does, if they hold a bite among their weapons, or else if they do not."""
    for count, names in matches("one", words, context):
        held = (weapon for character in _named_in(names, context) for weapon in character.weapons)
        if any(find(weapon, _BITES) for weapon in held) == holds_a_bite:
            yield count, names


def _dual_fighter(words: Words, context: Context, *, holds_two: bool | None = None) -> Iterator[Match]:
    """Take a name as `_one` does, in a game that has rules for two weapons.

    `holds_two` says whether they must have a weapon in each hand, or must not.
    """
    for count, names in matches("one", words, context) if context.pack.has("dual") else ():
        hands = ({weapon.off for weapon in named.weapons.values()} for named in _named_in(names, context))
        if holds_two in (None, all(len(used) == 2 for used in hands)):
            yield count, names


def _lying(words: Words, context: Context) -> Iterator[Match]:
    """Take names as `_who` does, and write after them the word by which they are prone."""
    for count, names in matches("who", words, context):
        borne = (name for character in _named_in(names, context) for name in character.bearing("condition"))
        yield count, f"{names} {next((name for name in borne if find(name, _LYING)), _LYING[0])}"


def _slot_level(words: Words, context: Context) -> Iterator[Match]:
    """Take a spell slot's level, as in `2`, `2nd` or `2nd-level`, and write its figure."""
    if found := re.fullmatch(r"([1-9])(?:st|nd|rd|th|er|\.?[ºo°])?(?:-level)?", words.peek().raw):
        yield 1, found[1]


def _without_numbers(words: Words, context: Context) -> Iterator[Match]:
    """Take one word, then two, and so on, as far as the first number."""
    for count, text in _text(words, context):
        if is_numeric(words.peek(count - 1)):
            return
        yield count, text


def _named(kind: Kind) -> Slot:
    """Return a slot that takes the name of a clock, a place or another thing of this kind."""

    def slot(words: Words, context: Context) -> Iterator[Match]:
        rest = words.after(0)
        if len(rest.peek().raw) >= SHORTEST_START and kind.starts(rest, context):
            id = kind.take(rest, Context(context.scene))
            yield len(words) - len(rest), kind.spell(id, context)

    return slot


def _word_if(fits: Callable[[Words, Context], object]) -> Slot:
    """Return a slot that takes one word, if the words pass a test."""

    def slot(words: Words, context: Context) -> Iterator[Match]:
        if fits(words, context):
            yield 1, words.peek().raw

    return slot


def _after(sign: str, fits: Callable[[str], object]) -> Slot:
    """Return a slot that takes a word without its sign, if the letter after the sign passes a test."""

    def slot(words: Words, context: Context) -> Iterator[Match]:
        word = words.peek().raw
        if word.startswith(sign) and fits(word[1:2]):
            yield 1, word[1:]

    return slot


def _turns(words: Words, context: Context) -> Iterator[Match]:
    """Take a length in turns or by the clock, such as `for 3 rounds`."""
    length = length_ahead(words)
    if length and length.unit is terms.TURNS:
        yield length.words, str(length.count)
    elif length and length.unit is SECONDS:
        yield length.words, Time(length.count).spoken("en")


def _length_in(*units: terms.Term) -> Slot:
    """Return a slot that takes a length of time in one of these units, as it was typed."""

    def slot(words: Words, context: Context) -> Iterator[Match]:
        length = length_ahead(words)
        if length and length.unit in units:
            yield length.words, _text_of(words, length.words)

    return slot


def _turns_until(words: Words, context: Context) -> Iterator[Match]:
    """Take the number of a turn that is still to come, as how many turns there are until then."""
    word, now = words.peek().raw.rstrip(",:"), context.scene.encounter.turn + context.pack.rounds.first
    if word.isdecimal() and len(word) < 4 and int(word) > now:
        yield 1, str(int(word) - now)


def _next_among_turns(words: Words, context: Context) -> Iterator[Match]:
    """Take the verb `next` while characters take turns one by one, when it may mean the next of them."""
    scene = context.scene
    are_in_order = scene.rules.own_turns and any(who.initiative is not None for who in scene.cast.values())
    if words.peek().raw == "next" and (scene.encounter.spotlight or are_in_order):
        yield 1, "next"


def _option(words: Words, context: Context) -> Iterator[Match]:
    """Take one of the game's options for a roll that needs no number, such as `advantage`."""
    pack, word = context.pack, words.peek().raw
    if any(rule.usual is None and pack.term(name).matches(word) for name, rule in pack.options.items()):
        yield 1, word


def _held_weapon(words: Words, context: Context) -> Iterator[Match]:
    """Take a whole word of the name of a weapon that someone here holds."""
    word = words.peek().raw
    held = (weapon for character in context.scene.cast.values() for weapon in character.weapons)
    if not terms.SMALL_WORDS.matches(word) and any(has_word(weapon, word) for weapon in held):
        yield 1, word


def _side(words: Words, context: Context) -> Iterator[Match]:
    """Take a word such as `pc` as its flag, if a newcomer's name follows. A capital makes it that name."""
    word, rest = words.peek().raw.rstrip(":"), words.after(1)
    is_lowered = word.islower() or words.position == 0
    if not (is_lowered and rest) or starts_copies(rest) or _is_setting(rest, context):
        return
    if not (verbs_said_by(rest.peek().raw, context) or rest.peek().raw[:1] in "+-"):
        yield from ((1, flag) for flag, term in _SIDES.items() if term.matches(word))


def _own_verb(words: Words, context: Context) -> Iterator[Match]:
    """Take a word such as `clock`, in small letters, as the verb that makes one."""
    word = words.peek().raw.rstrip(":")
    verb = context.verbs.called(word)
    if word.islower() and verb and verb.term.en in _MADE_BY_THEIR_OWN_VERB:
        yield 1, verb.term.en


def _scene(words: Words, context: Context, *, exists: bool) -> Iterator[Match]:
    """Take all the words as the name of a scene that the campaign has, or else that it has not."""
    name = _text_of(words, len(words))
    if not exists and len(words) == 1 and (name.isdigit() or context.phrasebook.has_word(name)):
        return  # as in `scene over`
    if bool(called(name, context.scene.campaign.encounters.values())) == exists:
        yield len(words), quote(name)


def _numbered_scene(words: Words, context: Context) -> Iterator[Match]:
    """Take a number as the one scene whose name begins with it, as `Scene 2: The road` does."""
    number, scenes = words.peek().raw, context.scene.campaign.encounters.values()
    if not number.isdecimal() or called(number, scenes):
        return
    numbered = []
    for scene in scenes:
        parts = [part.rstrip(".:,)") for part in scene.name.split()]
        if number in parts[: 2 if terms.ENCOUNTER.matches(parts[0]) else 1]:
            numbered.append(scene.name)
    if len(numbered) == 1:
        yield 1, quote(numbered[0])


def _other_scene(words: Words, context: Context) -> Iterator[Match]:
    """Take the last few words as each other scene that has them all in its name."""
    campaign, said = context.scene.campaign, [word.text for word in words.ahead(_MOST_PASSED_OVER)]
    if len(words) > _MOST_PASSED_OVER or PLACE.starts(words, context) or terms.SMALL_WORDS.matches(said[0]):
        return
    for scene in campaign.encounters.values():
        has_all = all(has_word(scene.name, word) or word in scene.name.split() for word in said)
        if scene.id != campaign.current and has_all:
            yield len(words), quote(scene.name)


def _others_without_air(words: Words, context: Context) -> Iterator[Match]:
    """Take `the others`, and write the names of the players who still have no air."""
    airless = [
        character for character in context.scene.cast.values() if character.player and character.breath
    ]
    if airless and (count := words.spell_out(_THE_OTHERS)):
        yield count, spell_names(context.scene, airless)


def _their_scene(words: Words, context: Context) -> Iterator[Match]:
    """Take `the others`, and write the scene that the rest of the party is in, if that is just one."""
    if count := words.spell_out(_THE_OTHERS):
        scenes = {scene.name for scene in elsewhere(context.scene.campaign).values()}
        if len(scenes) == 1:
            yield count, quote(scenes.pop())


def _whole_scene(words: Words, context: Context) -> Iterator[Match]:
    """Take all the words as the name of a scene, unless a place here is called so too."""
    if not PLACE.starts(words, context):
        yield from _scene(words, context, exists=True)


def _new_place(words: Words, context: Context) -> Iterator[Match]:
    """Take the last few words as the name of a place that the scene lacks."""
    name = _text_of(words, len(words))
    if (
        len(words) <= _MOST_PASSED_OVER
        and name.replace(" ", "").isalpha()
        and not PLACE.starts(words, context)
    ):
        yield len(words), quote(name)


def _newcomer(words: Words, context: Context) -> Iterator[Match]:
    """Take all the words, unless the first is one that the language has, as in `new round`."""
    word = words.peek().raw
    is_spoken_for = verbs_said_by(word, context) or terms.match(
        word, (terms.ENCOUNTER, _NEW, *_SIDES.values())
    )
    if not (is_spoken_for or terms.match(word, (terms.TURNS, terms.ROUNDS, terms.DAYS))):
        yield from _rest(words, context)


def _sheet(words: Words, context: Context) -> Iterator[Match]:
    """Take all the words, if they begin with no verb and nobody's name, and give hit points or a score."""
    text = _text_of(words, len(words))
    is_a_stranger = matches("newcomer", words, context) and not matches("who", words, context)
    if is_a_stranger and not _IS_A_SENTENCE.search(text) and _GIVES_A_STAT.search(text):
        yield len(words), text


def _is_condition(words: Words, context: Context) -> bool:
    """Whether the next word is a known condition."""
    return is_known("condition", words.peek().raw, context)


def _is_participle(words: Words, context: Context) -> bool:
    """Whether the next word ends like `stunned` or `aturdido`, and means nothing else in the phrasebook."""
    word = words.peek().raw
    return bool(_PARTICIPLE.fullmatch(word)) and not context.phrasebook.has_word(word)


def _inflicted(words: Words, context: Context) -> Iterator[Match]:
    """Take a verb as the condition that it gives: `stunned` for `stun`, and `aturdido` for `aturdir`.

    The condition must be that very verb's participle: `parar` only begins like `paralyzed`.
    """
    word = fold(words.peek().raw)
    forms = {word}
    for ending, of_participles in _VERB_ENDINGS.items():
        if word.endswith(ending):
            forms.update(word.removesuffix(ending) + other for other in of_participles)
    forms.add(f"{word}{word[-1:]}ed")
    given = (condition for condition in known_conditions(context) if fold(condition) in forms)
    if len(word) > SHORTEST_START and (found := next(given, None)):
        yield 1, quote(found)


def _is_trait(words: Words, context: Context) -> bool:
    """Whether the next word is a trait that can be rolled, or the start of one."""
    word, offered = words.peek().raw, TraitName().offered(context)
    is_begun = len(word) > SHORTEST_START and any(begins(trait, word) for trait in offered)
    return not verbs_said_by(word, context) and (is_begun or bool(spelling_of(context.pack, word, offered)))


def _trait_as_verb(words: Words, context: Context) -> Iterator[Match]:
    """Take one of the game's usual traits in the third person, such as `prowls` or `studies`."""
    for trait in context.pack.traits.usual:
        if fold(words.peek().raw) in (f"{trait}s", f"{trait}es", f"{trait.removesuffix('y')}ies"):
            yield 1, quote(trait)


def _usual_trait(words: Words, context: Context) -> Iterator[Match]:
    """Take the whole of one of the game's usual traits, as its name or in the third person."""
    pack = context.pack
    yield from (
        (1, quote(trait)) for trait in pack.traits.usual if pack.term(trait).matches(words.peek().raw)
    )
    yield from _trait_as_verb(words, context)


def _owner(words: Words, context: Context) -> Iterator[Match]:
    """Take a name that ends in `'s`."""
    for count, text in islice(_text(words, context), limits.NAME_WORDS):
        if text[-2:] in ("'s", "’s") and (name := Words(text[:-2])):
            yield from ((count, who) for length, who in _one(name, context) if length == count)


def _lowered_condition(words: Words, context: Context) -> Iterator[Match]:
    """Take all of `Ana's harm goes down to level 1`, and write it as `clear` takes it.

    They must have just one such condition above that level.
    """
    for count, name in matches("owner", words, context):
        if not (found := re.fullmatch(_DOWN_TO_A_LEVEL, words.line[words.peek(count - 1).end :].strip())):
            continue
        level = int(found["level"])
        borne = [status for who in _named_in(name, context) for status in who.bearing("condition").values()]
        above = [one for one in borne if has_word(one.name, found["condition"]) and (one.level or 0) > level]
        if len(above) == 1:
            yield len(words), f"{name} {quote(above[0].name)} {(above[0].level or 0) - level}"


def _is_track(fills: bool | None, words: Words, context: Context) -> bool:
    """Whether the next word names someone's track that fills, that drains, or for None, either."""
    pack, word = context.pack, words.peek().raw
    tracks = (track for who in context.scene.cast.values() for track in tracks_of(pack, who).values())
    names = [track.name for track in tracks if fills in (None, track.fills)]
    return bool(spelling_of(pack, word, names)) or any(
        begins(name, word) and len(word) > SHORTEST_START for name in names
    )


def _is_setting(words: Words, context: Context) -> bool:
    """Whether the next words are an option of `set`, or a trait in use."""
    word = words.peek()
    key = (word.key or word.raw).rstrip("+-")
    if len(words) > 2 and terms.SAVE.matches(words.peek(1).raw) and not is_modifier(words.peek(2)):
        return False  # `dex save 15` is a roll
    if len(words) > 1 and re.fullmatch(r"\+[0-9]+", words.peek(1).raw) and _is_track(True, words, context):
        return False  # `stress +2` is marked, as setting it would pass over what a full track does
    options = (context.pack.term(name) for name, rule in context.pack.options.items() if rule.at_once)
    if len(words) > 1 and terms.match(words.peek(1).raw, options):
        return False  # and so is `sway risky`
    verb = next(verb for verb in context.verbs if verb.term.en == "set")
    is_option = any(words.spell_out(param.term) for param in verb.params if param.keyed) or verb.option(key)
    return bool(is_option or spelling_of(context.pack, key, TraitName().in_use(context)))


def _is_a_trait_in_use(words: Words, context: Context) -> bool:
    """Whether someone here has a trait that is called exactly as the next word."""
    return bool(find(words.peek().raw, TraitName().in_use(context)))


def _is_score(words: Words, context: Context) -> bool:
    """Whether the next word is a setting other than hit points."""
    is_hit_points = words.spell_out(terms.POINTS) and not _is_a_trait_in_use(words, context)
    return not is_hit_points and _is_setting(words, context)


def _hit_points(words: Words, context: Context) -> Iterator[Match]:
    """Take the words for hit points, unless someone has a trait of that name."""
    if (count := words.spell_out(terms.HIT_POINTS)) and not _is_a_trait_in_use(words, context):
        yield count, terms.HIT_POINTS.en


def _verb(words: Words, context: Context) -> Iterator[Match]:
    """Take a word as each verb that it may stand for."""
    return ((1, verb.term.en) for verb in verbs_said_by(words.peek().raw, context))


def _verb_start(words: Words, context: Context) -> Iterator[Match]:
    """Take a word that is no whole verb as each verb that it begins."""
    if not verbs_said_by(word := words.peek().raw, context):
        yield from ((1, verb.term.en) for verb in verbs_begun_by(word, context))


def _lone_verb_start(words: Words, context: Context, *, is_shared: bool) -> Iterator[Match]:
    """Take a last word that begins one verb, or if `is_shared`, several, as `d` does."""
    begun = matches("verb-start", words, context) if len(words) == 1 else []
    if (len(begun) > 1) == is_shared:
        yield from begun


def _before_a_verb(words: Words, context: Context) -> Iterator[Match]:
    """Take a few words up to a verb, without any such as `will` that only lead to it.

    A line that opens with a verb has none, unless that is also a name.
    """
    if verbs_said_by(words.peek().raw, context) and not Who().surely_starts(words, context):
        return
    for count in range(1, min(len(words), _MOST_BEFORE_A_VERB + 1)):
        is_an_aim = terms.TO.matches(words.peek(count - 1).raw)  # as in `17 to hit` and `+2 al daño`
        if verbs_said_by(words.peek(count).raw, context) and not is_an_aim:
            kept = [word.raw for word in words.ahead(count)]
            while len(kept) > 1 and _BEFORE_A_VERB.matches(kept[-1]):
                kept.pop()
            yield count, " ".join(kept)


def _subject(words: Words, context: Context) -> Iterator[Match]:
    """Take the words before a verb, if they begin with names, as in `guard 2 takes 6`."""
    for count, text in matches("before-a-verb", words, context):
        is_spent = any(verb.term.en == "spend" for verb in verbs_said_by(words.peek(count).raw, context))
        stash = matches("stash", Words(text), context) if is_spent else []
        for length, names in stash or matches("who", Words(text), context):
            rest = Words(text).after(length).line
            if not rest.startswith("+"):  # `Ana +2 damage` is a bonus
                yield count, f"{names} {rest}".strip()


def _preamble(words: Words, context: Context) -> Iterator[Match]:
    """Take the words before a verb, if they name nobody, as in `8 fire damage to Tom`."""
    for count, text in matches("before-a-verb", words, context):
        weighty = [word for word in text.split() if not terms.SMALL_WORDS.matches(word)]
        names = (word for word in weighty if Who().surely_starts(Words(word), context))
        names_nobody = all(is_a_rules_word(name, context.pack) for name in names)
        verbs = verbs_said_by(words.peek(count).raw, context)
        takes_any_words = any(param.kind.free_text for verb in verbs for param in verb.params[:1])
        if weighty and names_nobody and not takes_any_words and not matches("who", Words(text), context):
            yield count, text


def _verb_of_subject(words: Words, context: Context) -> Iterator[Match]:
    """Take a verb that is about those named before it. In `Ana kills Orc` it is about someone else.

    `save` is left out, as it is more often a roll than the verb that makes a template. So are the verbs of
    threads, whose words mean something else after a name, as in `Ana hecho polvo`.
    """
    for verb in verbs_said_by(words.peek().raw, context):
        is_left_out = verb.term.en in ("save", "todo", "done")
        if not is_left_out and (lists_in(verb) > 1 or not _names_someone(words.after(1), context)):
            yield 1, verb.term.en


def _names_someone(words: Words, context: Context) -> bool:
    """Whether a character is named next, after any small words. Those are used up."""
    while words and terms.SMALL_WORDS.matches(words.peek().raw):
        words.pop()
    return bool(words) and any(id not in context.scene.places for id in Who().first_of(words, context))


def _verb_lacking_names(words: Words, context: Context) -> Iterator[Match]:
    """Take a verb whose names do not come next, as in `damage 8 to Bea`. A target is never moved forward."""
    verb, rest = context.verbs.called(words.peek().raw), words.after(1)
    if verb and rest and lists_in(verb) and not matches("who", rest, context):
        is_target_first = lists_in(verb) > 1 and terms.TO.matches(rest.peek().raw)
        if not is_target_first:
            yield 1, verb.term.en


def _no_command(words: Words, context: Context) -> Iterator[Match]:
    """Take all the words, in quotes, unless they begin with a verb."""
    if not verbs_said_by(words.peek().raw, context):
        yield len(words), in_quotes(_text_of(words, len(words)))


def _prose(words: Words, context: Context) -> Iterator[Match]:
    """Take all the words, in quotes, unless they look like a command gone wrong."""
    spellings = (spelling for verb in context.verbs for spelling in verb.term.spellings)
    could_follow_a_verb = len(words) == 1 or matches("who", words.after(1), context)
    looks_like_a_command = (
        any(letter.isdigit() for letter in _text_of(words, len(words)))
        or Who().surely_starts(words, context)
        or (could_follow_a_verb and any(is_slip_for(words.peek().raw, spelling) for spelling in spellings))
    )
    if not looks_like_a_command:
        yield from _no_command(words, context)


def _shaped(shape: str) -> Slot:
    """Return a slot that takes the whole words which a regular expression matches."""

    def slot(words: Words, context: Context) -> Iterator[Match]:
        if found := re.match(rf"(?:{shape})(?= |$)", words.line[words.position :], re.IGNORECASE):
            yield len(found[0].split()), found[0]

    return slot


def _heading(words: Words, context: Context) -> Iterator[Match]:
    """Take the words up to a colon, and write them in quotes without it."""
    for count, text in _text(words, context):
        if text.endswith(":"):
            yield count, in_quotes(text.removesuffix(":"))
            return


def _free_heading(words: Words, context: Context) -> Iterator[Match]:
    """Take the words up to a colon as `_heading` does, unless one of them is a name, a track or a tally."""
    for count, heading in _heading(words, context):
        parts = [Words(word.raw.rstrip(":").removesuffix("'s") or word.raw) for word in words.ahead(count)]
        if not any(
            Who().surely_starts(part, context)
            or _is_track(None, part, context)
            or tally_called(context.scene, part.peek().raw)
            for part in parts
        ):
            yield count, heading


def _clock_elsewhere(words: Words, context: Context) -> Iterator[Match]:
    """Take whole words of the name of a clock that is in another scene, unless they name something here."""
    if CLOCK.starts(words, context) or Who().surely_starts(words, context):
        return
    for count, text in islice(_text(words, context), limits.NAME_WORDS):
        for _, clock in clocks_elsewhere(context.scene):
            if all(has_word(clock.name, word) for word in text.split()):
                yield count, quote(clock.name)


def _clock_size(words: Words, context: Context) -> Iterator[Match]:
    """Take a size such as `8-clock` or `8-segment clock`, and write only its number."""
    for count, text in _shaped(r"[0-9]{1,2}-(?:segment )?clock")(words, context):
        yield count, text.partition("-")[0]


def _pool(words: Words, context: Context) -> Iterator[Match]:
    """Take so many of the game's dice, as in `2d` or `2 dice`, and write only how many."""
    for count, text in _shaped(r"[0-9]{1,2}(?:d| dice| die| dados?)")(words, context):
        yield count, text.lower().partition("d")[0].strip()


def _faces(words: Words, context: Context) -> Iterator[Match]:
    """Take several dice as they fell, as in `6 6 2`, and write them with commas."""
    for count, text in _shaped(r"[1-9](?:(?:, ?| )[1-9]){1,11}")(words, context):
        yield count, ",".join(filter(str.isdigit, text))


def _respelling(shape: str, replacement: str) -> Slot:
    """Return a slot that takes all the words, if a regular expression changes any of them."""

    def slot(words: Words, context: Context) -> Iterator[Match]:
        text, changes = re.subn(shape, replacement, _text_of(words, len(words)), flags=re.IGNORECASE)
        if changes:
            yield len(words), text

    return slot


SLOTS: dict[str, Slot] = {
    "rest": _rest,
    "opening": _opening,
    "no-bare-number": _no_bare_number,
    "quoted": lambda words, context: iter([(len(words), in_quotes(_text_of(words, len(words))))]),
    "text": _text,
    "some": _some,
    "word": _word_if(
        lambda words, context: not (is_numeric(words.peek()) or verbs_said_by(words.peek().raw, context))
    ),
    "kind": _word_if(lambda words, context: is_known("kind", words.peek().raw, context)),
    "one": _one,
    "who": _who,
    "who-and-comma": _who_and_comma,
    "halved-damage": _halved_damage,
    "fallen": _fallen,
    "ordinals-as-copies": ordinals_as_copies,
    "people": _people,
    "some-people": _some_people,
    "stash": _stash,
    "holder": _holder,
    "tally": _tally,
    **THING_SLOTS,
    "hidden": _hidden,
    "players": _players,
    "slot-level": _slot_level,
    "biter": partial(_biter, holds_a_bite=True),
    "no-biter": partial(_biter, holds_a_bite=False),
    "fighter": _dual_fighter,
    "two-armed": partial(_dual_fighter, holds_two=True),
    "not-two-armed": partial(_dual_fighter, holds_two=False),
    "lying": _lying,
    "no-numbers": _without_numbers,
    "clock": _named(CLOCK),
    "place": _named(PLACE),
    "encounter": _named(SCENE),
    "action": _named(RUNNING_ACTION),
    "number": _word_if(lambda words, context: is_numeric(words.peek()) and not is_modifier(words.peek())),
    "amount": _word_if(lambda words, context: looks_like_amount(words.peek())),
    "signed": _word_if(lambda words, context: is_modifier(words.peek())),
    "minus": _after("-", str.isdigit),
    "plus": _after("+", str.isdigit),
    "gained": _after("+", str.isalpha),
    "lost": _after("-", str.isalpha),
    "turns": _turns,
    "length": _length_in(terms.TURNS, SECONDS, terms.DAYS),
    "rounds": _length_in(terms.TURNS),
    "time": _length_in(SECONDS),
    "days": _length_in(terms.DAYS),
    "turns-until": _turns_until,
    "next-among-turns": _next_among_turns,
    "option": _option,
    "weapon": _held_weapon,
    "side": _side,
    "own-verb": _own_verb,
    "scene": partial(_scene, exists=True),
    "new-scene": partial(_scene, exists=False),
    "numbered-scene": _numbered_scene,
    "whole-scene": _whole_scene,
    "other-scene": _other_scene,
    "others-without-air": _others_without_air,
    "their-scene": _their_scene,
    "new-place": _new_place,
    "newcomer": _newcomer,
    "sheet": _sheet,
    "dice": _shaped(r"[0-9]*d[0-9%]\S*"),
    "heading": _heading,
    "free-heading": _free_heading,
    "clock-elsewhere": _clock_elsewhere,
    "part-of": _shaped(r"[0-9]{1,2}/[0-9]{1,2}"),
    "clock-size": _clock_size,
    "pool": _pool,
    "faces": _faces,
    "condition": _word_if(_is_condition),
    "participle": _word_if(_is_participle),
    "inflicted": _inflicted,
    "track": _word_if(partial(_is_track, None)),
    "filling": _word_if(partial(_is_track, True)),
    "draining": _word_if(partial(_is_track, False)),
    "trait": _word_if(_is_trait),
    "trait-as-verb": _trait_as_verb,
    "usual-trait": _usual_trait,
    "owner": _owner,
    "lowered-condition": _lowered_condition,
    "score": _word_if(_is_score),
    "unfilled-score": _word_if(
        lambda words, context: _is_score(words, context) and not _is_track(True, words, context)
    ),
    "setting": _word_if(_is_setting),
    "hp": _hit_points,
    "verb": _verb,
    "verb-start": _verb_start,
    "only-verb-start": partial(_lone_verb_start, is_shared=False),
    "shared-verb-start": partial(_lone_verb_start, is_shared=True),
    "before-a-verb": _before_a_verb,
    "subject": _subject,
    "preamble": _preamble,
    "verb-of-subject": _verb_of_subject,
    "verb-lacking-names": _verb_lacking_names,
    "no-command": _no_command,
    "prose": _prose,
    "pc": _word_if(lambda words, context: words.peek().raw == "pc"),  # `Office PC` is a name
    "points-spaced": _respelling(rf"\b([0-9]+)({_POINTS})\b", r"\1 \2"),  # 5hp
    # `goblins 3 and 4`: the start of a group's name will do, so the plural's ending is simply dropped
    "members-of-a-plural": _respelling(r"\b([^\W\d]{3,}?)(?:ves|es|s) ([0-9]+ (?:and|y) [0-9]+)\b", r"\1 \2"),
    "copies-turned-round": _respelling(r" ([0-9]+)x\b", r" x\1"),  # 3x
}
