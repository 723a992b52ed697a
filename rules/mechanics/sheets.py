"""The settings of a character's sheet, which `add`, `set` and `template` share."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

from rules.dice.amounts import Amount
from rules.dice.notation import read_amount
from rules.dice.rolls import trait_of
from rules.engine.step import Step
from rules.language.kinds import Choice
from rules.language.numbers import Changeable, Number, Points, Shift, is_numeric, sign_of, take_shift
from rules.language.params import flag, option
from rules.language.references import Keyword, is_stray, kinds_in_use, subjects
from rules.language.remarks import near_miss
from rules.language.verb import Context, Kind, Pairs, Param
from rules.language.words import Word, Words, in_quotes, quote
from rules.model import limits, terms
from rules.model.events import Remark
from rules.model.messages import N_, Refusal
from rules.model.records import replace
from rules.model.state import Character
from rules.model.terms import NONE, Term, find_trait
from rules.model.text import find, fold

ONLY_A_TRAIT = Remark("only-a-trait", N_("{word} is taken as a trait. Hit points are written hp=N."))

VISIBLE = Term("visible", "visible")
RESIST = Term("resist", "resistencia", "resiste", "resists")
_HEALTH = Term("health", "salud", "life", "vida")
_ALSO_WORDS = ("car", "ca", "for")  # these are traits in a name's place only in capitals
_PERCENT = re.compile(r"([0-9]{1,3})%")
_RESISTANCE = Changeable(Number(0, limits.POINTS))

# A trait, or with `True` a resistance, and its value; None takes it away.
Scores = Mapping[tuple[bool, str], int | str | Shift | None]


def read_trait(text: str) -> int | str:
    if percent := _PERCENT.fullmatch(text):
        return f"{int(percent[1])}%"
    if text.isascii() and text.isdigit() and len(text) < 12 and int(text) <= limits.COUNT:
        return int(text)
    raise Refusal(
        'A trait is 0 to {limit} dice, or a percentage such as 40%, not "{word}".',
        limit=limits.COUNT,
        word=text,
    )


def _take_trait(name: str, words: Words, context: Context) -> int | str | Shift:
    word, sign = words.peek(), sign_of(words.peek())
    if sign.endswith("="):
        words.push(Word(words.pop().raw.removesuffix("%"), word.start))
        return take_shift(words, context, 0, limits.COUNT)
    if sign:
        raise Refusal(
            "A sign on a trait is kept for modifiers. To change it, write {trait:term}{sign}={number}.",
            trait=name,
            sign=sign,
            number=word.text[1:],
        )
    return read_trait(words.pop().text)


class ScorePairs(Pairs):
    def take_pair(self, key: str, words: Words, context: Context, pairs: dict[Any, Any]) -> None:
        resisted, name = self._read_key(key, words, context)
        given = [each for kind, each in pairs if kind == resisted]
        if find(name, given) if resisted else find_trait(name, given):
            raise Refusal("{key} is given twice. Keep one.", key=terms.spoken(name, context.language))
        if words.pop_term(NONE):
            pairs[resisted, name] = None
        else:
            pairs[resisted, name] = (
                _RESISTANCE.take(words, context) if resisted else _take_trait(name, words, context)
            )

    def _read_key(self, key: str, words: Words, context: Context) -> tuple[bool, str]:
        prefix, dot, kind = key.partition(".")
        if dot and RESIST.matches(prefix):
            return True, self._read_word(kind, words, context, self._resisted(context))
        names_a_kind = len(words) > 1 and words.peek().raw[0].isalpha() and is_numeric(words.peek(1))
        if RESIST.matches(key) and names_a_kind:  # as the sheet prints it: `resists fire 3`
            return True, self._read_word(words.pop().text, words, context, self._resisted(context))
        if RESIST.matches(key) and fold(key) != RESIST.es:  # which is also Spanish for endurance
            raise Refusal("Say what is resisted, as in `resist.fire=4`.")
        if _HEALTH.matches(key) and not self.holds(key, context):
            context.remarks.append(ONLY_A_TRAIT(word=key))
        options = (each.term.spoken(context.language) for each in SETTINGS if each.keyed)
        return False, self._read_word(key, words, context, [*self._traits(context), *options])

    def _read_word(self, word: str, words: Words, context: Context, in_use: list[str]) -> str:
        # A stray sign passes for a name only if it is in use as one, or was typed in quotes.
        is_vouched_for = is_stray(word) and (find(word, in_use) or in_quotes(word) in words.line)
        name = Keyword().read(Word(in_quotes(word) if is_vouched_for else quote(word), 0), context)
        if not context.by_id and not terms.is_usual_trait(name) and len(name) > 1:
            context.remarks += near_miss(name, in_use)
        return name

    def holds(self, key: str, context: Context) -> bool:
        saved = (*context.scene.campaign.templates.values(), *context.scene.campaign.party.values())
        named = [each for each in saved if fold(each.name) == fold(context.args.get("name", ""))]
        return any(find(key, each.traits) for each in (*subjects(context), *named))

    def knows(self, key: str, value: Word, context: Context) -> bool:
        if value.raw.endswith("%") or find(terms.canonical(key), self._traits(context)):
            return True
        is_usual = terms.is_usual_trait(key) and (key.isupper() or fold(key) not in _ALSO_WORDS)
        return (is_usual and is_numeric(value)) or (key in RESIST.spellings and value.raw.islower())

    def _traits(self, context: Context) -> list[str]:
        met = (trait for each in context.scene.cast.values() for trait in each.traits)
        return list(dict.fromkeys((*(term.en for term in terms.TRAITS), *met)))

    def _resisted(self, context: Context) -> list[str]:
        return [*kinds_in_use(context.scene), *(each.en for each in terms.DAMAGE_KINDS)]

    def choices(self, context: Context) -> Iterable[str]:
        given = context.args.get("scores", {})
        keys = [(False, each) for each in self._traits(context)] + [(True, terms.FIRE.en)]
        return [f"{self._key(key, context)}=" for key in keys if key not in given]

    def _key(self, key: tuple[bool, str], context: Context) -> str:
        resisted, name = key
        word = terms.spoken(name, context.language)
        word = in_quotes(word) if is_stray(word) else quote(word)
        return f"{RESIST.spoken(context.language)}.{word}" if resisted else word

    def spell(self, value: Scores, context: Context) -> str:
        def assignment(given: int | str | Shift | None) -> str:
            if isinstance(given, Shift):
                return str(given)
            return f"={NONE.spoken(context.language) if given is None else given}"

        return " ".join(self._key(key, context) + assignment(each) for key, each in value.items())

    def usage(self, language: str) -> str:
        return f"{RESIST.spoken(language)}.X=N X=N|N%"


def _changed_trait(step: Step, character: Character, name: str, shift: Shift) -> int | str:
    before = trait_of(character, name)
    if isinstance(before, int):
        return int(step.settled(shift, before))
    return f"{step.settled(shift, int(before.removesuffix('%')))}%"


def _with_scores(step: Step, character: Character, scores: Scores) -> Character:
    traits: dict[str, Any] = dict(character.traits)
    resist: dict[str, Any] = dict(character.resist)
    for (resisted, name), value in scores.items():
        if resisted:
            kind = find(name, resist) or name
            resist[kind] = step.settled(value, resist.get(kind, 0))
        else:
            value = _changed_trait(step, character, name, value) if isinstance(value, Shift) else value
            traits[find_trait(name, traits) or name] = value
    traits, resist = ({k: v for k, v in table.items() if v is not None} for table in (traits, resist))
    return replace(character, traits=traits, resist=resist)


def with_settings(
    step: Step, character: Character, scores: Scores | None = None, **settings: Any
) -> Character:
    """Everything but hit points, which mean one thing on a new sheet and another on an old one."""
    if "visible" in settings:
        settings["hidden"] = not settings.pop("visible")
    if "npc" in settings:
        settings["player"] = not settings.pop("npc")
    if "armour" in settings:
        settings["armour"] = step.settled(settings["armour"], character.armour)
    character = replace(character, **settings)
    return _with_scores(step, character, scores) if scores else character


def check_maximum(hit_points: Amount | None) -> None:
    if hit_points and not hit_points.highest:
        raise Refusal("Give at least 1 hit point.")


def with_new_hp(step: Step, character: Character, hp: Amount | None, max_hp: Amount | None) -> Character:
    if hp is None and max_hp is None and character.hp_dice:
        hp = read_amount(character.hp_dice)
    full = max_hp or hp
    check_maximum(full)
    most = max(1, step.total(full, announce=False)) if full else character.max_hp or step.rules.default_hp
    now = step.total(hp) if hp and max_hp else most
    if hp and max_hp and hp.lowest > max_hp.highest:
        raise Refusal("{hp} hit points is more than the maximum of {most}.", hp=str(hp), most=str(max_hp))
    return replace(character, hp=min(now, most), max_hp=most, hp_dice=str(full) if full and full.dice else "")


_HP = Term("hp", "pv", "pg", "hit points", "puntos de vida", "puntos de golpe")
_WHO_ROLLS = Choice(Term("table", "mesa"), Term("auto", "auto", "program", "programa"))


def _settings(hit_points: Kind) -> tuple[Param, ...]:
    return (
        flag(Term("player", "jugador", "jugadora", "pj"), N_("a player, who rolls real dice")),
        option(_HP, hit_points, N_("hit points")),
        option(Term("armour", "armadura", "armor"), Changeable(Number(0, limits.POINTS)), N_("armour")),
        Param(
            Term("traits", "rasgos"), ScorePairs(), N_("traits and resistances"), bare=False, keyword="scores"
        ),
        flag(Term("hidden", "oculto", "oculta"), N_("keep off the players' screen")),
        option(Term("dice", "dados"), _WHO_ROLLS, N_("who rolls")),
        option(Term("max_hp", "pv_máx", "max", "maximum", "máximo"), hit_points, N_("most hit points")),
    )


class Unsigned(Points):
    """A new sheet has no hit points yet for a sign to change."""

    def take(self, words: Words, context: Context) -> Amount:
        if sign_of(words.peek()):
            raise Refusal('Give hit points with no sign, not "{word}".', word=words.peek().text)
        return super().take(words, context)


_OPPOSITES = (
    flag(VISIBLE, N_("show on the players' screen")),
    flag(Term("npc", "pnj"), N_("not a player")),
)
NEW_SETTINGS = (*_settings(Unsigned()), *(replace(each, lower_case=True) for each in _OPPOSITES))
SETTINGS = (*_settings(Changeable(Points())), *_OPPOSITES)
