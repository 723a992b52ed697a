"""The KEY=VALUE part of a sheet: traits, tracks, resistances, vulnerabilities and immunities."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

from rules.dice.formulas import value_of
from rules.dice.notation import PLAIN_SIGNS
from rules.engine.step import Step
from rules.language.new_words import note_if_new
from rules.language.numbers import (
    Changeable,
    Number,
    OutOf,
    Shift,
    is_numeric,
    no_sign,
    sign_of,
    take_out_of,
    take_shift,
)
from rules.language.references import Keyword, is_stray, kinds_in_use, kinds_of, subjects
from rules.language.remarks import near_miss
from rules.language.things import same_thing
from rules.language.verb import Context, Pairs
from rules.language.words import Word, Words, in_quotes, quote
from rules.mechanics.core.cast.arming import with_weapons
from rules.mechanics.core.cast.granting import with_abilities
from rules.mechanics.core.tracks.changing import with_track
from rules.mechanics.core.tracks.holders import learn, stored_name, track_for, with_thing
from rules.model import limits, terms
from rules.model.events import Remark
from rules.model.messages import N_, Refusal, unclear
from rules.model.pack import Pack
from rules.model.records import replace
from rules.model.state import Character
from rules.model.terms import ALL, NONE, Term
from rules.model.text import find, fold
from rules.packs.sheet import is_score, is_the_games, lacking, spelling_of, traits_of
from rules.packs.tracks import track_called

ONLY_A_TRAIT = Remark("only-a-trait", N_("{word} is taken as a trait. Hit points are written hp=N."))
NOT_TEMPORARY = Remark(
    "not-temporary", N_("{word} is taken as a trait. Give temporary hit points afterwards, with `temp`.")
)
LOW_SCORE = Remark(
    "low-score",
    N_("{trait:term}={score} is a score, worth {worth}. A modifier has a sign: {trait:term}=+{score}."),
)

RESIST = Term("resist", "resistencia", "resiste", "resists")
VULNERABLE = Term("vulnerable", "vulnerable", "vulnerability", "vulnerabilidad")
IMMUNE = Term("immune", "inmune", "immunity", "inmunidad")
WHOLLY = "100%"
TRAITS, IMMUNITIES, WEAPONS, THINGS = "traits", "immune", "weapons", "things"
ABILITIES, CIRCUMSTANCES = "abilities", "circumstances"
_EVERY_KIND = Term(ALL.en, "todo", "todos")
ALSO_WORDS = ("car", "ca", "for")  # these are traits in a name's place only in capitals
_PERCENT = re.compile(r"([0-9]{1,3})%")
MODIFIER = re.compile(r"[+-][0-9]{1,3}")
_POINTS = Changeable(Number(0, limits.POINTS))
_LOWEST_USUAL_SCORE = 6

# By the table of the sheet and the name in it: a number, text, `Shift`, `OutOf`, `Arming` or `Grant`. None
# takes one away.
Scores = Mapping[tuple[str, str], Any]
CLIPPED = Remark(
    "track-clipped",
    N_("{track} stops at {most}. `track {who:quoted} {track:quoted} {value}/{value}` raises that."),
)


def read_trait(text: str) -> int | str:
    """Return a trait's plain number or percentage, or refuse the text."""
    if percent := _PERCENT.fullmatch(text):
        return f"{int(percent[1])}%"
    if text.isascii() and text.isdigit() and len(text) < 12 and int(text) <= limits.COUNT:
        return int(text)
    raise Refusal(
        'A trait is a number from 0 to {limit}, or a percentage such as 40%, not "{word}".',
        limit=limits.COUNT,
        word=text,
    )


def _can_be_modifier(pack: Pack, trait: str) -> bool:
    """Whether a trait may be signed in this game. The number that an attack must reach never is."""
    targets = [pack.attack.against, pack.health.armour_trait if pack.health else ""]
    return pack.traits.signed and not spelling_of(pack, trait, list(filter(None, targets)))


def sheets_named(context: Context) -> list[Character]:
    """Return the sheets that the command changes or copies: its subjects, or the saved one of its name."""
    campaign, name = context.scene.campaign, fold(context.args.get("name", ""))
    saved = (*campaign.templates.values(), *campaign.party.values()) if name else ()
    return [*subjects(context), *(sheet for sheet in saved if fold(sheet.name) == name)]


def _values_of(trait: str, sheets: Iterable[Character], pack: Pack) -> list[int | str]:
    """Return a trait's value on each of these sheets that has it."""
    return [sheet.traits[name] for sheet in sheets if (name := spelling_of(pack, trait, sheet.traits))]


def _may_be_a_change(trait: str, context: Context) -> bool:
    """Whether a typed `+10` may add to a trait, since it is the GM's own and a sheet has it already.

    The sheets are those that the line names, or else all that are here.
    """
    if context.by_id or is_the_games(context.pack, trait):
        return False
    return bool(_values_of(trait, subjects(context) or context.scene.cast.values(), context.pack))


def _every_sheet(context: Context) -> list[Character]:
    """Return every sheet that a command could name. One that is being spelt does not say which it does."""
    campaign = context.scene.campaign
    return [*context.scene.cast.values(), *campaign.party.values(), *campaign.templates.values()]


def _is_a_percentage(value: int | str) -> bool:
    """Whether a trait's value is a percentage."""
    return str(value).endswith("%")


def _keeping_percentage(trait: str, value: int, word: Word, words: Words, context: Context) -> int | str:
    """Return a typed number, as a percentage if that is what the sheets have. In quotes it stays a number.

    With an equals sign it is refused with both spellings, since a history holds plain numbers so.
    """
    had = [] if word.quoted or context.by_id else _values_of(trait, sheets_named(context), context.pack)
    if not any(map(_is_a_percentage, had)):
        return value
    if all(map(_is_a_percentage, had)) and not words.line[: word.start].endswith("="):
        return f"{value}%"
    if context.pack.traits.percent:  # the game rolls both alike
        return value
    raise unclear(*(words.with_instead(word.start, text) for text in (in_quotes(word.raw), f"{value}%")))


def _is_a_track(trait: str, context: Context) -> bool:
    """Whether any of those whom the line names has a track of this name."""
    return any(track_called(context.pack, subject, trait) for subject in subjects(context))


def _take_trait(name: str, words: Words, context: Context) -> int | str | Shift | OutOf:
    """Take a trait's value: a number, a percentage, a modifier, a change, or so many out of a maximum."""
    word, sign, pack = words.peek(), sign_of(words.peek()), context.pack
    if out_of := take_out_of(words):
        return out_of
    if (
        word.raw.isascii()
        and word.raw.isdecimal()
        and (context.by_id or terms.XP.matches(name) or _is_a_track(name, context))
    ):
        return Number(0, limits.POINTS).take(words, context)
    if sign.endswith("="):
        words.push(Word(words.pop().raw.removesuffix("%"), word.start))
        return take_shift(words, context, 0, limits.COUNT)
    is_stored_modifier = context.by_id and pack.traits.signed  # a stored change is written `+=`
    is_modifier = (_can_be_modifier(pack, name) and not _is_a_track(name, context)) or is_stored_modifier
    if is_modifier and MODIFIER.fullmatch(word.text.translate(PLAIN_SIGNS)):
        modifier = f"{int(words.pop().text.translate(PLAIN_SIGNS)):+}"
        if sign and subjects(context) and _may_be_a_change(name, context):
            change = words.with_instead(word.start, f"{sign}={modifier[1:]}").replace(f"={sign}=", f"{sign}=")
            raise unclear(words.with_instead(word.start, in_quotes(modifier)), change)
        return modifier
    if sign:
        if "name" in context.args and not ScorePairs().holds(name, context):  # a new sheet
            raise no_sign(words.pop().text, words.with_instead(word.start, word.raw[1:]))
        words.push(Word(words.pop().raw.removesuffix("%"), word.start))
        return take_shift(words, context, 0, limits.COUNT)
    value = read_trait(words.pop().text)
    if isinstance(value, int):
        value = _keeping_percentage(name, value, word, words, context)
    if isinstance(value, int) and value < _LOWEST_USUAL_SCORE and is_score(pack, name, value):
        worth = value_of(pack.traits.modifier, {"score": value})
        context.remarks.append(LOW_SCORE(trait=name, score=value, worth=f"{worth:+}"))
    return value


def _take_against_kind(table: str, words: Words, context: Context) -> int | str | Shift:
    """Take the points or the percentage of a resistance or a vulnerability."""
    if not (percent := _PERCENT.fullmatch(words.peek().text)):
        points: int | Shift = _POINTS.take(words, context)
        return points
    if table == RESIST.en and int(percent[1]) > 100:
        raise Refusal('A resistance is 100% at most, not "{word}".', word=percent[0])
    return read_trait(words.pop().text)


def _read_immunity(key: str, words: Words) -> tuple[str, bool]:
    """Take an immunity's value, and return what it is to and whether it is given or taken away."""
    name, word = key.partition(".")[2], words.pop()
    is_off = name and terms.match(word.text, (terms.NO, NONE))
    is_on = not name or word.text == WHOLLY or terms.YES.matches(word.text)
    if not (is_on or is_off):
        raise Refusal("An immunity is written `immune.fire=yes`. For less, write `resist.fire=50%`.")
    return name or word.text, not is_off


def check_not_given(table: str, name: str, scores: Scores, context: Context) -> None:
    """Refuse a name that a line has already given for one of the sheet's tables, in any spelling."""
    pack, given = context.pack, [other for kind, other in scores if kind == table]
    if spelling_of(pack, name, given) if table == TRAITS else pack.find(name, given):
        raise Refusal("{key} is given twice. Keep one.", key=terms.spoken(name, context.language))


class ScorePairs(Pairs):
    """A sheet's traits, resistances, vulnerabilities and immunities, each as KEY=VALUE."""

    def __init__(self, *, has_health: bool = True) -> None:
        self.has_health = has_health

    def take_pair(self, key: str, words: Words, context: Context, pairs: dict[Any, Any]) -> None:
        """Put one trait, resistance, vulnerability or immunity into `pairs`, as None if it is removed."""
        is_a_trait = self.holds(key, context) or ("." not in key and is_numeric(words.peek()))
        if IMMUNE.matches(key.partition(".")[0]) and not is_a_trait:
            start, (name, is_on) = words.position, _read_immunity(key, words)
            pack, name = context.pack, terms.canonical(name)
            if not (pack.find(name, (*kinds_of(pack), *pack.hazards)) or _EVERY_KIND.matches(name)):
                known = [pack.spoken(condition, context.language) for condition in pack.conditions]
                pairs[IMMUNITIES, self._read_word(name, words, context, known)] = (
                    terms.YES.en if is_on else None
                )
                return
            key = f"{RESIST.en}.{name}"  # damage of the game's own kinds is resisted wholly
            words.push(Word(WHOLLY if is_on else NONE.en, start))
        table, name = self._read_key(key, words, context)
        check_not_given(table, name, pairs, context)
        if words.pop_term(NONE):
            pairs[table, name] = None
        elif table == TRAITS:
            pairs[table, name] = _take_trait(name, words, context)
            if not any(same_thing(name, sheet.things) for sheet in sheets_named(context)):
                note_if_new("trait", name, context)
        else:
            pairs[table, name] = _take_against_kind(table, words, context)

    def _read_key(self, key: str, words: Words, context: Context) -> tuple[str, str]:
        """Return the table of the sheet that a key is for, and the name in it.

        It may take the kind of damage.
        """
        prefix, dot, kind = key.partition(".")
        table = terms.match(prefix, (RESIST, VULNERABLE)) if context.pack.health else None
        names_a_kind = len(words) > 1 and words.peek().raw[0].isalpha() and is_numeric(words.peek(1))
        if table and (dot or names_a_kind):  # the latter as the sheet prints it: `resists fire 3`
            kind = kind if dot else words.pop().text
            known = [*kinds_in_use(context.scene), *kinds_of(context.pack)]
            return table.en, ALL.en if _EVERY_KIND.matches(kind) else self._read_word(
                kind, words, context, known
            )
        if table is RESIST and fold(key) != RESIST.es:  # which is also Spanish for endurance
            raise Refusal("Say what is resisted, as in `resist.fire=4`.")
        if terms.HIT_POINTS.matches(key) and context.pack.health and not self.holds(key, context):
            context.remarks.append(ONLY_A_TRAIT(word=key))
        if fold(key) == "temp" and context.pack.health and not self.holds(key, context):
            context.remarks.append(NOT_TEMPORARY(word=key))
        params = context.verb.params if context.verb else ()
        options = (param.term.spoken(context.language) for param in params if param.keyed)
        return TRAITS, self._read_word(key, words, context, [*self._traits(context), *options])

    def _read_word(self, word: str, words: Words, context: Context, in_use: list[str]) -> str:
        """Return the name of a trait, kind or condition as it is stored, with a remark if it is near one in
        use.
        """
        # A stray sign passes for a name only if it is in use as one, or was typed in quotes.
        is_vouched_for = is_stray(word) and (find(word, in_use) or in_quotes(word) in words.line)
        name = Keyword().read(Word(in_quotes(word) if is_vouched_for else quote(word), 0), context)
        is_known = (
            terms.is_usual_trait(name)
            or is_the_games(context.pack, name)
            or context.pack.find(name, context.pack.conditions)
        )
        if not context.by_id and not is_known and len(name) > 1:
            context.remarks += near_miss(context.pack.english(name), in_use)
        return name

    def holds(self, key: str, context: Context) -> bool:
        """Return whether a subject, or the saved sheet that the command names, has this trait."""
        return any(find(key, sheet.traits) for sheet in sheets_named(context))

    def stands_alone(self, word: Word, context: Context) -> bool:
        """Return whether a word is an `immune.X`, which needs no value, and is not a trait's name."""
        prefix, _dot, name = word.raw.partition(".")
        return (
            bool(name) and prefix.islower() and IMMUNE.matches(prefix) and not self.holds(word.text, context)
        )

    def knows(self, key: str, value: Word, context: Context) -> bool:
        """Return whether `key value`, with no equals sign, is surely a trait, resistance or immunity."""
        is_usual = terms.is_usual_trait(key) and (key.isupper() or fold(key) not in ALSO_WORDS)
        if key.islower() and terms.HEALTH.matches(key) and is_numeric(value):  # in a game without any
            return True
        if value.raw.endswith("%") or find(terms.canonical(key), self._met(context)):
            return True
        if find(terms.canonical(key), self._traits(context)) and (is_usual or key.islower()):
            return True
        return (is_usual and is_numeric(value)) or (
            key in (*RESIST.spellings, *IMMUNE.spellings) and value.raw.islower()
        )

    def _met(self, context: Context) -> list[str]:
        """Return the traits that anyone here has."""
        return list({trait: None for character in context.scene.cast.values() for trait in character.traits})

    def _traits(self, context: Context) -> list[str]:
        """Return the game's usual traits, and then any others that someone here has."""
        pack, met = context.pack, self._met(context)
        usual = (
            spelling_of(pack, usual, met) or pack.spoken(usual, context.language)
            for usual in pack.traits.usual
        )
        return list(dict.fromkeys((*map(terms.canonical, usual), *met)))

    def choices(self, context: Context) -> Iterable[str]:
        """Return a `KEY=` for each known trait and sample resistance or vulnerability not yet given."""
        given = context.args.get("scores", {})
        keys = [(TRAITS, trait) for trait in self._traits(context)]
        keys += [(table.en, terms.FIRE.en) for table in (RESIST, VULNERABLE) if context.pack.health]
        return [f"{self._key(key, context)}=" for key in keys if key not in given]

    def _key(self, key: tuple[str, str], context: Context) -> str:
        """Return the key that is typed for a name in one of the sheet's tables, as in `resist.fire`."""
        table, name = terms.match(key[0], (RESIST, VULNERABLE, IMMUNE)), key[1]
        word = terms.spoken(name, context.language)
        is_other_word_for_hp = terms.HIT_POINTS.matches(word) and context.pack.health
        is_a_weapon = not table and any(find(name, sheet.weapons) for sheet in _every_sheet(context))
        word = in_quotes(word) if is_stray(word) or is_other_word_for_hp or is_a_weapon else quote(word)
        return f"{table.spoken(context.language)}.{word}" if table else word

    def spell(self, value: Scores, context: Context) -> str:
        """Return the scores as they are typed: `KEY=VALUE`, or `KEY+=N` for a change."""

        def assignment(name: str, given: int | str | Shift | OutOf | None) -> str:
            if isinstance(given, Shift):
                return str(given)
            if isinstance(given, str) and MODIFIER.fullmatch(given) and _may_be_a_change(name, context):
                return f"={in_quotes(given)}"
            if isinstance(given, int) and not context.by_id:
                had = _values_of(name, _every_sheet(context), context.pack)
                return f"={in_quotes(str(given)) if any(map(_is_a_percentage, had)) else given}"
            return f"={NONE.spoken(context.language) if given is None else given}"

        return " ".join(self._key(key, context) + assignment(key[1], given) for key, given in value.items())

    def usage(self, language: str) -> str:
        """Return the forms of a trait and an immunity, and of resistances in a game with hit points."""
        against = (f"{table.spoken(language)}.X=N|N%" for table in (RESIST, VULNERABLE) if self.has_health)
        return " ".join(["X=N|N%|N/N", *against, f"{IMMUNE.spoken(language)}.X"])


def _shifted(step: Step, before: int | str, shift: Shift) -> int | str:
    """Return a value after a change. It stays a number, a percentage or a modifier, as it was."""
    if isinstance(before, int):
        return int(step.new_value(shift, before))
    if before.endswith("%"):
        return f"{step.new_value(replace(shift, high=limits.COUNT), int(before.removesuffix('%')))}%"
    return f"{step.new_value(replace(shift, low=-limits.COUNT), int(before)):+}"


def _with_trait(
    step: Step, character: Character, name: str, value: int | str | Shift | OutOf | None
) -> Character:
    """Return a character with a trait or track set, changed, or for None, taken away."""
    pack, traits = step.pack, traits_of(step.pack, character)
    spelling, track = spelling_of(pack, name, traits), track_called(pack, character, name)
    if isinstance(value, OutOf):
        return with_track(pack, character, spelling or name, most=value.most, now=value.now)
    if isinstance(value, Shift):
        if not spelling:
            raise lacking(character, name)
        value = _shifted(step, traits[spelling], replace(value, high=limits.POINTS) if track else value)
    if isinstance(value, int) and not track and terms.XP.matches(name) and value > limits.COUNT:
        return replace(_with_trait(step, character, name, None), xp=value)  # too much for a trait
    if isinstance(value, int) and not track:
        Number(0).parse(str(value))
    if isinstance(value, int) and track and not track.is_the_games:
        if value > track.most:
            step.remark(CLIPPED(track=track.name, most=track.most, who=character.name, value=value))
        value = min(value, track.most)
    tracks = character.tracks
    if value is None or (isinstance(value, str) and not value.endswith("%")):
        tracks = {key: track for key, track in tracks.items() if key != spelling}
    if value is None:
        return replace(
            character,
            traits={trait: score for trait, score in character.traits.items() if trait != spelling},
            tracks=tracks,
        )
    return replace(character, traits=character.traits | {spelling or name: value}, tracks=tracks)


def _is_a_count(character: Character, name: str, value: object) -> bool:
    """Whether what is written as a trait is a number for one of the character's things."""
    is_a_number = value is None or isinstance(value, int | Shift)
    return is_a_number and bool(same_thing(name, character.things)) and not find(name, character.traits)


def _with_count(step: Step, character: Character, typed: str, value: int | Shift | None) -> Character:
    """Return a character whose count of a thing is set or changed. A track of that name is set instead."""
    if track := track_for(step.pack, character, typed):
        return _with_trait(step, character, track.name, value)
    name = same_thing(typed, character.things) or stored_name(step, typed)
    if isinstance(value, Shift):
        value = step.new_value(replace(value, high=limits.THING_COUNT), character.things[name])
    count = value if isinstance(value, int) else 0
    learn(step, name, typed, count)
    return with_thing(step.pack, character, name, count)


def _with_immunity(pack: Pack, character: Character, name: str, *, is_given: bool) -> Character:
    """Return a character with an immunity given or taken away."""
    had = pack.find(name, character.immune)
    if is_given:
        return character if had else replace(character, immune=(*character.immune, name))
    return replace(character, immune=tuple(immunity for immunity in character.immune if immunity != had))


def with_scores(step: Step, character: Character, scores: Scores, *, is_new: bool) -> Character:
    """Return a character with the scores written on their sheet, which `is_new` if not yet in play."""
    if weapons := {name: arming for (table, name), arming in scores.items() if table == WEAPONS}:
        character = with_weapons(step.pack, character, weapons, is_new=is_new)
    if abilities := {name: grant for (table, name), grant in scores.items() if table == ABILITIES}:
        character = with_abilities(step.pack, character, abilities)
    for (table, name), value in scores.items():
        if table == THINGS or (table == TRAITS and _is_a_count(character, name, value)):
            character = _with_count(step, character, name, value)
        elif table == TRAITS:
            character = _with_trait(step, character, name, value)
        elif table == IMMUNITIES:
            character = _with_immunity(step.pack, character, name, is_given=value is not None)
        elif table == CIRCUMSTANCES:
            character = replace(character, circumstances=character.circumstances | {name: value})
        elif table not in (WEAPONS, ABILITIES):
            tables: dict[str, Any] = {table: dict(getattr(character, table))}
            theirs, spelling = tables[table], step.pack.find(name, tables[table])
            if value is None:
                theirs.pop(spelling, None)
            else:
                theirs[spelling or name] = (
                    _shifted(step, theirs.get(spelling, 0), value) if isinstance(value, Shift) else value
                )
            character = replace(character, **tables)
    return character
