"""Picks a character's fields out of the prose around them, which becomes their note."""

import re
from collections.abc import Sequence
from functools import cached_property
from typing import Any

from msgspec import Struct

from campaigns.importing.fifth_edition.numbers import challenge_as_xp
from campaigns.importing.fifth_edition.shorthand import with_blows_counted
from campaigns.importing.hidden_words import says_hidden
from campaigns.importing.hit_points import ABBREVIATIONS, ANY_WORD, PHRASES
from campaigns.importing.notes import descriptions
from campaigns.importing.notes.belongings import is_a_belonging
from campaigns.importing.sheet_fields import arguments_of, reading_after
from rules.dice.notation import OFF_AVERAGE
from rules.language.reading import Reading, read_argument
from rules.language.things import known_things
from rules.language.verb import Context
from rules.language.words import Words
from rules.mechanics.core.cast.arming import Arming
from rules.mechanics.core.cast.fields.features import FEATURES
from rules.mechanics.core.cast.fields.field import CARRIES, is_mark
from rules.mechanics.core.cast.scores import THINGS, WEAPONS
from rules.model import terms
from rules.model.events import Event
from rules.model.messages import Refusal
from rules.model.records import replace
from rules.model.terms import Term

_SURE_HP = re.compile(
    r"(?<![^\W\d])(?:{0})[ :=]*[0-9]|[0-9] ?(?:{0})\b".format("|".join((*ABBREVIATIONS, *PHRASES))), re.I
)
_BRACKETS = re.compile(r"\((?:[^()]|\([^()]*\))*\)|\[[^][]*\]")
_SENTENCE_ENDS = re.compile(r"\.+(?: |$)")
_DASH = re.compile(r" [-–—]+ (?![0-9]+(?:$|[,;)]))")  # and not the minus of `1d6 - 1`
_PART_ENDS = re.compile(rf"[,;](?![0-9])| [·•] |{_DASH.pattern}|(?<=[^\W\d]): (?=(?i:{ANY_WORD}) )")
_BETWEEN_PARTS = ",;:·•-–— "
_AND = re.compile(r"^(?:and|y) ")
_LABEL = re.compile(r"([^\W\d_][^\d:,()]*): (?=[^\W\d_])")
_PLAIN_NUMBER = re.compile(r"([^\W\d_]+)[ :=]+[0-9]+")
_SCORE_AND_MODIFIER = re.compile(r"(?P<field>(?P<name>[^\W\d_]+):? [0-9]{1,2}) ?\([-+\u2212][0-9]{1,2}\)")
_HIDDEN = Term("ocultos", "ocultas")
_SKILLS = Term("skills", "habilidades", "stats", "atributos", "traits", "rasgos", "características")
_TRAITS = Term("traits", "rasgos", "dotes")
_ARMS = Term(
    *("weapons", "armas", "weapon", "arma", "attacks", "ataques", "attack", "ataque"),
    *("wields", "empuña"),
)
_CARRIES = re.compile(rf"(?:{'|'.join(CARRIES.spellings)}):? ", re.IGNORECASE)
_ENDS_IN_MONEY = re.compile(r"\), .*[0-9] ?(?:[cegps]p|m[cop]|p[ocp]|monedas|coins)$")
_WEAK_TO = re.compile(r"(?:weak(?:ness)? to|débil al?) ", re.IGNORECASE)
_LIST_AND = re.compile(r" (?:and|y) ")
_COUNTED = re.compile(r"[0-9][0-9.,]{0,10} (?!(?:años|years?|m|cm|kg|ft|lbs?)\b)[^\W\d_]+(?: [^\W\d_]+){0,2}")
_TWO_WEAPONS = re.compile(r"\b(?:two weapons|dual.wield\w*|dos armas)\b", re.IGNORECASE)
_OF_A_RULE = re.compile(
    r"\b(?:(?:dc|cd|dificultad|difficulty|recharge|recarga) [0-9]|[0-9]{0,3}d[0-9]{1,3}\b|[0-9]/(?:day|día)"
    r"|multiattack|multiataque|(?:[2-4]|two|three|four|dos|tres|cuatro) (?:\w+ )?(?:attacks|ataques)"
    r"|half (?:damage|on|as much)|mitad (?:del? daño|si)|regenera\w* [0-9])",
    re.IGNORECASE,
)


class Sifted(Struct):
    """The fields of a text, as arguments of `add`, and all else that it says."""

    args: dict[str, Any] = {}
    remarks: list[Event] = []
    note: str = ""
    has_plain_hp: bool = False  # hit points stand among fields, and not at the start of a sentence


class _Read(Struct):
    """The fields at the start of a text, and the text after them."""

    reading: Reading
    rest: str
    is_whole: bool  # no prose follows them in their part


def sift(text: str, context: Context, *, only_for_hp: bool = False, is_wary: bool = False) -> Sifted:
    """Return the fields in a text and the note that is left. Refuses a number that no sheet can hold.

    With `only_for_hp`, it stops as soon as it has the hit points. If it `is_wary`, a field must come first.
    """
    sifter = _Sifter(text, context, only_for_hp=only_for_hp)
    note = sifter.sentences(text, is_wary=is_wary)
    return replace(sifter.found, note=note)


def sift_lines(lines: Sequence[str], context: Context) -> tuple[Sifted, list[str]]:
    """Return the fields of a sheet of several lines, and what is left of each line that is not all fields.

    A line whose label is unknown, as in `Wolf form: fast, str 12`, gives nothing.
    """
    sifter, left = _Sifter(" ".join(lines), context, only_for_hp=False), []
    for line in lines:
        label = _LABEL.match(line)
        left.append(sifter.sentences(line, is_wary=bool(label and not descriptions.LABELS.matches(label[1]))))
    return sifter.found, list(filter(None, left))


def unplayed_parts(note: str) -> list[str]:
    """Return the parts of a note that may have been meant as fields: all but sentences and descriptions."""
    parts: list[str] = []
    if not (note.endswith(".") or descriptions.only_describes(note)):
        while note:
            part, note = _first_part(note)
            parts.append(part)
    return [part for part in parts if not descriptions.only_describes(part)]


def counted_parts(note: str) -> list[str]:
    """Return the parts of a note that are only a number and a word or so, as `30 conchas` is."""
    return [part for part in unplayed_parts(note) if _COUNTED.fullmatch(part)]


def rules_in(note: str) -> list[str]:
    """Return the sentences of a note that look like rules, as those with dice or a difficulty do."""
    return [sentence.rstrip(". ") for sentence in sentences_of(note) if _OF_A_RULE.search(sentence)]


def _masked(text: str) -> str:
    """Return a text with blanks for whatever is in brackets, so that no mark is found there."""
    return _BRACKETS.sub(lambda aside: "_" * len(aside[0]), text)


def sentences_of(text: str) -> list[str]:
    """Return a text's sentences, each with its full stop."""
    ends = [end.end() for end in _SENTENCE_ENDS.finditer(_masked(text))]
    pieces = (text[start:end] for start, end in zip([0, *ends], [*ends, len(text)], strict=True))
    return [piece for piece in pieces if piece.strip()]


def _first_part(text: str) -> tuple[str, str]:
    """Split a text at its first comma, or at any other mark that sets off a part."""
    end = _PART_ENDS.search(_masked(text))
    return (text[: end.start()].strip(), text[end.end() :].strip()) if end else (text, "")


def _without_its_modifier(part: str) -> str:
    """Return the `Str 16` of `Str 16 (+3)`, or else nothing."""
    found = _SCORE_AND_MODIFIER.fullmatch(part)
    return found["field"] if found and terms.is_usual_trait(found["name"]) else ""


def _weapons_of(args: dict[str, Any]) -> dict[tuple[str, str], Arming]:
    """Return the weapons among the arguments of `add`."""
    return {key: given for key, given in args.get("scores", {}).items() if key[0] == WEAPONS}


class _Sifter:
    """Reads one text, a part at a time. A part that is not all fields is left for the note."""

    def __init__(self, text: str, context: Context, *, only_for_hp: bool) -> None:
        self.found = Sifted()
        self._context, self._only_for_hp = context, only_for_hp
        self._has_sure_hp = bool(_SURE_HP.search(text))
        self._has_an_aside = False  # where a sum may be a price, and a weapon only explains a number

    def sentences(self, text: str, *, is_wary: bool = False) -> str:
        """Take the fields of some sentences, and return the note that is left.

        A later sentence must begin with a field or a label, so that `If hurt, str 4` gives nothing. If it
        `is_wary`, so must the first.
        """
        left, text = [], with_blows_counted(text)
        if self._context.pack.has("spells"):
            text = challenge_as_xp(text)
        for index, sentence in enumerate(sentences_of(text)):
            words = sentence.rstrip(". ")
            if prose := self.parts(words, must_begin_with_one=is_wary or bool(index)):
                left.append((prose, sentence[len(words) :].strip(), index))
        is_a_phrase = len(left) == 1 and left[0][2] == 0  # which needs no full stop
        return left[0][0] if is_a_phrase else " ".join(prose + stop for prose, stop, _ in left)

    def parts(self, text: str, *, must_begin_with_one: bool = False, weapons: bool | None = None) -> str:
        """Take the fields of some parts, and return the other parts.

        If `weapons` is True it takes only those, and if it is False it takes all but those.
        """
        left: list[str] = []
        while text and not (self._only_for_hp and self.found.has_plain_hp):
            if weapons is None and (label := _CARRIES.match(text)):
                unread = self._belongings(text[label.end() :])
                return ", ".join(filter(None, (*left, unread and label[0] + unread)))
            had_weapons = _weapons_of(self.found.args)
            rest = self._take_part(text, weapons=weapons)
            if rest and _weapons_of(self.found.args) != had_weapons and _ENDS_IN_MONEY.search(text):
                # As in `Rapier (damage 5), lute, 8 sp`, which is a list of belongings with no label.
                return ", ".join(filter(None, (*left, self._belongings(rest.lstrip(_BETWEEN_PARTS)))))
            if rest is None and (label := _LABEL.match(text)) and weapons is None:
                labelled = self._labelled(label[1], text[label.end() :])
                if labelled is not None:
                    return ", ".join(filter(None, (*left, labelled)))
            if rest is None and weapons is None and not self._has_an_aside:
                rest = self._take_belongings(text)
            if rest is None and must_begin_with_one:
                return text
            if rest is None:
                part, rest = _first_part(text)
                left.append(part if weapons else self._around_an_aside(part))
            text, must_begin_with_one = rest.lstrip(f"{_BETWEEN_PARTS}."), False
        return ", ".join(filter(None, left))

    def _take_belongings(self, text: str) -> str | None:
        """Take a first part that is all money or gear, and return the text after it, or else None."""
        part, rest = _first_part(text)
        items, had = _LIST_AND.split(_AND.sub("", part)), self.found.args
        if self._only_for_hp or not all(is_a_belonging(item, self._known_things) for item in items):
            return None
        if all(self._take_thing(item[:1].lower() + item[1:]) for item in items):
            return rest
        self.found.args = had
        return None

    @cached_property
    def _known_things(self) -> list[str]:
        """The things that the campaign has met."""
        return known_things(self._context.scene)

    def _belongings(self, text: str) -> str:
        """Take the weapons, things and other fields of a list of what is carried, and return the rest."""
        left = []
        while text:
            part, text = _first_part(text)
            joined = _LIST_AND.search(_masked(part))
            for item in (part[: joined.start()], part[joined.end() :]) if joined else (part,):
                left.append(self._belonging(_AND.sub("", item)))
        return ", ".join(filter(None, left))

    def _belonging(self, item: str) -> str:
        """Take one item of a list of what is carried, and return whatever of it is not understood."""
        if self._take_thing(item):
            return ""
        return self.parts(item, weapons=None if _SURE_HP.search(item) else True)

    def _take_thing(self, item: str) -> bool:
        """Take a thing with any count, and return whether the item was one."""
        read = self._read(f"{CARRIES.en} {item}", item, weapons=None)
        args = arguments_of(read.reading) if read and not read.rest else {}
        if any(table == THINGS for table, _ in args.get("scores", {}).keys() - self._scores_found()):
            self.found.args = args
            return True
        return False

    def _scores_found(self) -> set[tuple[str, str]]:
        """Return the keys of the scores that have been taken so far."""
        return set(self.found.args.get("scores", {}))

    def _labelled(self, label: str, text: str) -> str | None:
        """Take the fields after a label such as `Skills` or `Weapons`, and return what is left.

        Return None if the label is of no such kind.
        """
        if _TRAITS.matches(label) and self._context.pack.has("spells"):
            left = self.parts(f"{FEATURES.en} {text}").removeprefix(f"{FEATURES.en} ")
        elif _SKILLS.matches(label):
            left = self.parts(text)
        elif _ARMS.matches(label) or _TWO_WEAPONS.search(label):
            had = _weapons_of(self.found.args)
            left = self.parts(text, weapons=True)
            new = [(key, arming) for key, arming in _weapons_of(self.found.args).items() if key not in had]
            if _TWO_WEAPONS.search(label) and len(new) == 2 and not any(arming.off for _, arming in new):
                self.found.args["scores"][new[1][0]] = replace(new[1][1], off=True)
        else:
            return None
        return left and f"{label}: {left}"

    def _around_an_aside(self, part: str) -> str:
        """Take the fields of a part such as `ac 15 (chain mail)` or `(Marta)`, and return what is left."""
        if not (aside := _BRACKETS.search(part)):
            return part
        if self._context.pack.has("spells") and descriptions.only_describes(part):
            return part
        before, had = part[: aside.start()].strip(), self.found.args
        prose = self._with_an_aside(before, weapons=None)
        if prose and _SURE_HP.search(aside[0]):  # they are the hit points of whatever that speaks of
            return part if self.found.args is had else f"{prose} {part[aside.start() :]}"
        left = (
            prose,
            self._with_an_aside(aside[0][1:-1].strip(), weapons=False if before else None),
            self.parts(part[aside.end() :].lstrip(_BETWEEN_PARTS)),
        )
        is_about_the_name = not before and aside[0].startswith("(")
        return part if self.found.args is had and not is_about_the_name else ", ".join(filter(None, left))

    def _with_an_aside(self, text: str, *, weapons: bool | None) -> str:
        """Take the fields in or before brackets, and return what is left. Things there need a label."""
        had_one, self._has_an_aside = self._has_an_aside, True
        left = self.parts(text, weapons=weapons)
        self._has_an_aside = had_one
        return left

    def _take_part(self, text: str, *, weapons: bool | None) -> str | None:
        """Take the fields of the first part, and return the text after them, or None if it gives none."""
        part, rest = _first_part(text)
        if self._context.pack.has("spells") and (classed := descriptions.level_and_class(part)):
            part = f"level {classed[0]}"
            text = f"{part}, {classed[1]}, {rest}"
        if self._context.pack.traits.modifier and (bare := _without_its_modifier(part)):
            part, text = bare, f"{bare}, {rest}"
        if weak := _WEAK_TO.match(part):
            part, text = (f"vulnerable {words[weak.end() :]}" for words in (part, text))
        if part.isalpha():  # by itself a word can only be a flag, whatever its case
            text = f"{'hidden' if _HIDDEN.matches(part) else part.lower()}, {rest}"
        if not (read := self._read(_DASH.sub(", ", text), part, weapons=weapons)):
            return None
        args, had = arguments_of(read.reading), self.found.args
        gives_hp = "hp" in args and "hp" not in had
        if gives_hp and not _SURE_HP.search(part) and (self._has_sure_hp or not read.is_whole):
            return None  # an everyday word such as `life` gives way, as in `drains 5 life`
        self.found.args = args
        self.found.remarks += [one for one in read.reading.context.remarks if one.code != OFF_AVERAGE.code]
        self.found.has_plain_hp |= gives_hp and read.is_whole
        return read.rest

    def _read(self, text: str, part: str, *, weapons: bool | None) -> _Read | None:
        """Read the fields that a text begins with, up to the end of its first `part`, or return None.

        Prose may follow hit points or a weapon's bracket. After anything else it may change the meaning, as
        in `speed 30 ft`, and so the part gives nothing.
        """
        words, reading = Words(f", {text}"), reading_after(self.found.args, self._context)
        words.pop()  # the comma ends the name
        so_far = None
        try:
            while words and not is_mark(words.peek()):
                read_argument(words, reading)
                self._check_wanted(arguments_of(reading), part, weapons=weapons)
                done, rest = words.line[: words.position].rstrip(), words.line[words.position :]
                gives_hp = "hp" in reading.context.args and "hp" not in self.found.args
                is_armed = _weapons_of(reading.context.args) != _weapons_of(self.found.args)
                if done.endswith(")") or gives_hp or (is_armed and rest.startswith("(")):
                    so_far = reading_after(arguments_of(reading), self._context), rest
        except Refusal:
            if so_far:
                reading, rest = so_far
                is_whole = rest.startswith(("(", "[")) or says_hidden(_first_part(rest)[0])
                return _Read(reading, _AND.sub("", rest), is_whole)
            if not weapons and self._is_surely_a_field(part):
                raise
            return None
        return _Read(reading, words.line[words.position :], is_whole=True)

    def _check_wanted(self, args: dict[str, Any], part: str, *, weapons: bool | None) -> None:
        """Refuse a trait where only `weapons` are wanted, or a weapon where none are."""
        new = args.get("scores", {}).keys() - self.found.args.get("scores", {}).keys()
        if weapons is not None and any((table == WEAPONS) != weapons for table, _ in new):
            raise Refusal('"{word}" cannot be stored here.', word=part)

    def _is_surely_a_field(self, part: str) -> bool:
        """Whether a part is hit points or a usual trait's plain number, and so must not become a note."""
        plain = _PLAIN_NUMBER.fullmatch(part)
        if plain and terms.is_usual_trait(plain[1]):
            return not self._only_for_hp
        has_only_hp = len(part.split()) == 2 and _SURE_HP.match(part) and "hp" not in self.found.args
        return bool(has_only_hp and self._context.pack.health)
