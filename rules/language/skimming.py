"""Picks out the known words of a line that is not understood, so that readings of them can be offered."""

import re
from itertools import pairwise

from msgspec import Struct

from rules.language.params import DIFFICULTY
from rules.language.phrases import SUCCESSES
from rules.language.sayings import verbs_said_by
from rules.language.slots.names import THE
from rules.language.slots.table import matches
from rules.language.verb import Context, Verb
from rules.language.who import Who, members, starts_with_and
from rules.language.words import Words
from rules.model import terms
from rules.model.text import fold, is_slip_for

# The slots that are looked for, in the order in which they are tried on a word.
_THINGS = ("place", "action", "clock", "encounter")
_TRIED = ("length", "one", "amount", "condition", "kind", "weapon", "trait", "option", *_THINGS, "inflicted")
# The order in which what they found is written.
_WRITTEN = ("amount", "kind", "weapon", "trait", "condition", *_THINGS, "length", "option", "difficulty")
_FILLERS = (
    terms.SMALL_WORDS,
    terms.POINTS,
    terms.Term("half", "mitad", "back", "more", "más", "each", "successes", "éxitos", "le", "les", "se"),
    terms.Term(
        "metres",
        "metros",
        "meters",
        "metro",
        "m",
        "feet",
        "ft",
        "pies",
        "level",
        "levels",
        "nivel",
        "dc",
        "cd",
    ),
)
_NOT, _FROM = terms.Term("not", "no", "never", "nunca"), terms.Term("from", "del", "de", "by", "por")
_DEALS = terms.Term("deals", "deal", "dealt", "does", "did", "hits", "hace", "causa", "inflige")
_CEASES = re.compile(r"\b(?:dejan? de \w+r|stops? \w+ing)\b", re.IGNORECASE)
_DESCRIBES = re.compile(
    r"\b(?:is|are|has|have|es|son|tiene|tienen) (?!\w+(?:ing|ed|en|[ai]d[oa]s?)\b)", re.IGNORECASE
)
_USED_TO_BE = terms.Term("era", "eran")
_MENDS = terms.Term(
    *("cures", "cura", "cured", "bandages", "mends", "patches", "treats", "tends", "restores", "healing"),
    *("venda", "vendan", "sanan", "atiende", "curación", "potion", "poción"),
)
_OF = terms.Term("of", "de")
_MAY_ALSO_BE = {"save": ("roll",), "move": ("switch", "send")}
_PUNCTUATION = ",.:;!?¿¡()"
_SHORTEST_MISSPELT = 4


class Skim(Struct, frozen=True):
    """The known words of a line, in a fixed order, and the verbs that any of its other words may be."""

    names: list[str]  # each is one name, or a list with commas
    others: str
    verbs: list[Verb]
    unknown: list[str]  # the words that mean nothing here

    def opposites(self, context: Context) -> set[str]:
        """Return the verbs that may do the opposite of what the line says, and so are never offered.

        Unless a word says so, nobody heals someone else, and nobody on the players' side hurts another.
        """
        said = {verb.term.en for verb in self.verbs}
        if "heal" in said:
            return set() if "damage" in said else {"damage", "attack"} - said
        if said & {"damage", "attack"}:
            return {"heal"}
        if len(self.names) < 2:
            return set()
        named = (members(context.scene, Who().first_of(Words(names), context)) for names in self.names)
        are_friends = all(character.is_on_players_side for some in named for character in some)
        tells_of_harm = any(
            matches(slot, Words(word), context) for word in self.others.split() for slot in ("kind", "weapon")
        )
        return {"heal", "damage", "attack"} if are_friends and not tells_of_harm else {"heal"}


def skim(line: str, context: Context) -> Skim:
    """Return what is known in a line. Names with a comma or `and` between them become one list."""
    typed = line.split()
    words = Words(" ".join(word.strip(_PUNCTUATION).removesuffix("'s") or "-" for word in typed))
    found: dict[str, list[str]] = {slot: [] for slot in ("one", *_WRITTEN)}
    is_a_correction = any(map(_USED_TO_BE.matches, typed))  # what it corrects must not be done again
    if is_denied(line) or is_a_correction or _gives_a_bonus(typed):
        return Skim([], "", [], [])
    verbs: list[Verb] = []
    unknown: list[str] = []
    follows_a_name = follows_a_number = is_counting = is_listed = False
    while words:
        if follows_a_name and starts_with_and(words):
            words.pop()
            is_listed, follows_a_number, is_counting = True, False, False
            continue
        word = words.peek().raw
        slot, count, text = _known_at(words, context)
        is_a_further_member = slot == "amount" and is_listed and found["one"][-1][-1].isdigit()
        if slot == "one" and follows_a_number:  # `2 goblins` is a count, so no rewrite may fit
            found["amount"].append(word)
        if is_listed and (slot == "one" or is_a_further_member):
            slot = "one"
            found[slot][-1] += f",{text}"
        elif slot == "kind":  # in `fire bolt 8 fire`, the first is only part of a name
            found[slot] = [text]
        elif slot:
            found["condition" if slot == "inflicted" else slot].append(text)
            if slot == "one" and _owns_something_unknown(typed[-len(words) :][count - 1 :], context):
                found[slot].pop()
        elif follows_a_number and SUCCESSES.matches(word):  # `4 successes` is no score and no damage
            found["amount"].append(SUCCESSES.en)
        elif _MENDS.matches(word) or (follows_a_number and word == "back"):
            verbs += verbs_said_by("heal", context)
        elif meant := verbs_said_by(word, context):
            verbs += meant
        elif not is_filler(word) and (follows_a_number or not context.phrasebook.has_word(word)):
            unknown.append(word)
            if is_counting:  # `40 coins` or `12 de plata` is no amount of damage, so no rewrite may fit
                found["amount"].append(word)
        words.drop(count)
        follows_a_number = slot == "amount"
        is_counting = follows_a_number or (is_counting and _OF.matches(word))
        if slot or not terms.SMALL_WORDS.matches(word):
            follows_a_name = slot == "one"
            is_listed = follows_a_name and typed[-len(words) - 1].endswith(",")
    if terms.TO.matches(typed[0]) or _names_a_source(typed, context):
        found["one"].reverse()  # it names whoever suffers it first
    elif len(found["one"]) == 1 and found["amount"] and _is_only_the_dealer(typed, context):
        return Skim([], "", [], unknown)
    nouns = [word.strip(_PUNCTUATION) for before, word in pairwise(typed) if THE.matches(before)]
    verbs = verbs or [
        verb for word in unknown if word not in nouns for verb in _verbs_misspelt_by(word, context)
    ]
    others = " ".join(text for slot in _WRITTEN for text in found[slot])
    return Skim(found["one"], others, list(filter(_is_worth_trying, verbs)), unknown)


def _gives_a_bonus(typed: list[str]) -> bool:
    """Whether a line has words such as `+2 to hit` or `the +1`, whose number is no damage or healing."""
    return any(
        (word.startswith("+") and terms.TO.matches(after)) or (THE.matches(word) and after.startswith("+"))
        for word, after in pairwise(typed)
    )


def _owns_something_unknown(typed: list[str], context: Context) -> bool:
    """Whether some words begin as `Ana's wolf` does, which is not Ana."""
    is_an_owner = len(typed) > 1 and typed[0].endswith(("'s", "’s"))
    return is_an_owner and not _known_at(Words(" ".join(typed[1:])), context)[0]


def _names_a_source(typed: list[str], context: Context) -> bool:
    """Whether a name follows a word such as `by` or `from`, as in `Ana flees from the orc`."""
    said = [word.strip(_PUNCTUATION) for word in typed if not THE.matches(word)]
    return any(
        _FROM.matches(before) and Who().surely_starts(Words(word), context) for before, word in pairwise(said)
    )


def _is_only_the_dealer(typed: list[str], context: Context) -> bool:
    """Whether a name comes just before a word such as `deals`, so that the damage is not theirs to take."""
    return any(
        _DEALS.matches(word) and Who().surely_starts(Words(before), context)
        for before, word in pairwise(typed)
    )


def is_denied(line: str) -> bool:
    """Whether a line says `not` or `stops breathing`, and so means the opposite of its other words."""
    return any(map(_NOT.matches, line.split())) or bool(_CEASES.search(line))


def only_describes(line: str) -> bool:
    """Whether a line says what someone is or has, as `Orc is Ana's father` does and `is biting` does not."""
    return bool(_DESCRIBES.search(line))


def says_another_deed(word: str, verb: Verb, context: Context) -> bool:
    """Whether a word says that something happens, and that is not what a verb does.

    It does so as another verb, or as the first word that one of the game's own rewrites requires.
    """
    if Who().surely_starts(Words(word), context):
        return False
    forms = (word, word.removesuffix("s"))
    said = {other.term.en for form in forms for other in verbs_said_by(form, context)}
    said.update(*(_MAY_ALSO_BE.get(name, ()) for name in said))
    for rule in context.pack.rewrites.values():
        if fold(word) in _deed_words(rule.pattern):
            said.add(rule.line.split()[0])
    return bool(said) and verb.term.en not in said


def _deed_words(pattern: str) -> list[str]:
    """Return the folded spellings of the first word that a pattern requires, if it requires any."""
    required = (token for token in pattern.split() if token[0] not in "<[")
    return fold(next(required, "")).split("|")


def is_filler(word: str) -> bool:
    """Whether a word is a small one or a unit, which says nothing by itself."""
    return bool(terms.match(word, _FILLERS))


def _known_at(words: Words, context: Context) -> tuple[str, int, str]:
    """Return the slot that takes the next words, how many, and their text. The slot is "" if none does."""
    word = words.peek().raw
    if DIFFICULTY.term.matches(word) and len(words) > 1 and words.peek(1).raw.isdecimal():
        return "difficulty", 2, f"{DIFFICULTY.term.en} {words.peek(1).raw}"
    for slot in _TRIED:
        if slot != "length" and terms.SMALL_WORDS.matches(word) and not terms.ALL.matches(word):
            break
        for count, text in matches(slot, words, context):
            if slot != "one" or _names_people(words, count, text, context):
                return slot, count, text
    return "", 1, ""


def _names_people(words: Words, count: int, names: str, context: Context) -> bool:
    """Whether words that could name someone surely do. The start of a name is too little among prose."""
    is_sure = any(
        Who().surely_starts(Words(word.raw), context) or terms.match(word.raw, terms.GROUPS)
        for word in words.ahead(count)
    )
    return is_sure and not matches("place", Words(names), context)


def _verbs_misspelt_by(word: str, context: Context) -> list[Verb]:
    """Return the verbs that have a word which this one is a slip for.

    The other words for `kill` do not count, as `puerta` and `muerde` are each a letter from one.
    """
    spellings = [spelling for verb in context.verbs for spelling in verb.term.spellings]
    spellings += [other for other, verbs in context.phrasebook.verbs_by_word.items() if "kill" not in verbs]
    near = (
        spelling for spelling in spellings if len(word) >= _SHORTEST_MISSPELT and is_slip_for(word, spelling)
    )
    return [verb for spelling in near for verb in verbs_said_by(spelling, context)]


def _is_worth_trying(verb: Verb) -> bool:
    """Whether a verb says much about a line. One that takes text fits any, and `save` is mostly a roll."""
    return verb.term.en not in ("save", "session", "system") and not any(
        param.required and param.kind.free_text for param in verb.params
    )
