"""The settings of a character's sheet, which `add`, `set` and `template` share."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

from msgspec.structs import replace

from rules import limits, terms
from rules.dice import Amount
from rules.grammar.kinds import Choice, Dice, Number
from rules.grammar.params import flag, option
from rules.grammar.references import Keyword
from rules.grammar.verb import Context, Pairs, Param
from rules.grammar.words import Word, quote
from rules.messages import N_, Refusal
from rules.scene import Scene
from rules.state import Character
from rules.terms import NONE, Term
from rules.text import find

RESIST = Term("resist", "resistencia", "resiste")
_PERCENT = re.compile(r"([0-9]{1,3})%")

# A trait, or with `True` a resistance, and its value; None takes it away.
Scores = Mapping[tuple[bool, str], int | str | None]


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


class ScorePairs(Pairs):
    def read_pair(self, key: str, value: Word, context: Context) -> tuple[Any, Any]:
        prefix, dot, kind = key.partition(".")
        resisted = bool(dot) and RESIST.matches(prefix)
        if RESIST.matches(key):
            raise Refusal("Say what is resisted, as in `resist.fire=4`.")
        name = Keyword().read(Word(quote(kind if resisted else key), 0), context)
        if NONE.matches(value.text):
            return (resisted, name), None
        return (resisted, name), Number(0, limits.POINTS).parse(value.text) if resisted else read_trait(
            value.text
        )

    def knows(self, key: str, value: Word, context: Context) -> bool:
        return value.raw.endswith("%") or find(terms.canonical(key), self._traits(context)) is not None

    def _traits(self, context: Context) -> list[str]:
        met = (trait for each in context.scene.cast.values() for trait in each.traits)
        return list(dict.fromkeys((*(term.en for term in terms.TRAITS), *met)))

    def choices(self, context: Context) -> Iterable[str]:
        given = context.args.get("scores", {})
        keys = [(False, each) for each in self._traits(context)] + [(True, terms.FIRE.en)]
        return [self._key(key, context) for key in keys if key not in given]

    def _key(self, key: tuple[bool, str], context: Context) -> str:
        prefix = f"{RESIST.spoken(context.language)}." if key[0] else ""
        return f"{quote(prefix + terms.spoken(key[1], context.language))}="

    def spell(self, value: Scores, context: Context) -> str:
        none = NONE.spoken(context.language)
        return " ".join(
            f"{self._key(key, context)}{none if each is None else each}" for key, each in value.items()
        )

    def usage(self, language: str) -> str:
        return f"{RESIST.spoken(language)}.X=N X=N|N%"


def _with_scores(character: Character, scores: Scores) -> Character:
    tables: dict[bool, dict[str, Any]] = {False: dict(character.traits), True: dict(character.resist)}
    for (resisted, name), value in scores.items():
        table = tables[resisted]
        table[find(name, table) or name] = value
    traits, resist = ({k: v for k, v in table.items() if v is not None} for table in tables.values())
    return replace(character, traits=traits, resist=resist)


def with_settings(character: Character, scores: Scores | None = None, **settings: Any) -> Character:
    """Everything but hit points, which mean one thing on a new sheet and another on an old one."""
    if "visible" in settings:
        settings["hidden"] = not settings.pop("visible")
    if "npc" in settings:
        settings["player"] = not settings.pop("npc")
    character = replace(character, **settings)
    return _with_scores(character, scores) if scores else character


def check_maximum(hit_points: Amount | None) -> None:
    if hit_points and not hit_points.highest:
        raise Refusal("Give at least 1 hit point.")


def with_new_hp(scene: Scene, character: Character, hp: Amount | None, max_hp: Amount | None) -> Character:
    if hp is None and max_hp is None and character.hp_dice:
        hp = Amount.read(character.hp_dice)
    full = max_hp or hp
    check_maximum(full)
    most = max(1, scene.total(full, announce=False)) if full else character.max_hp or scene.rules.default_hp
    now = scene.total(hp) if hp and max_hp else most
    if hp and max_hp and hp.lowest > max_hp.highest:
        raise Refusal("{hp} hit points is more than the maximum of {most}.", hp=str(hp), most=str(max_hp))
    return replace(
        character, hp=min(now, most), max_hp=most, hp_dice=str(full) if full and full.count else ""
    )


SETTINGS = (
    flag(Term("player", "jugador", "jugadora", "pj"), N_("a player, who rolls real dice")),
    option(Term("hp", "pv"), Dice(), N_("hit points")),
    option(Term("armour", "armadura", "armor"), Number(0, limits.POINTS), N_("armour")),
    Param(Term("traits", "rasgos"), ScorePairs(), N_("traits and resistances"), bare=False, keyword="scores"),
    flag(Term("hidden", "oculto", "oculta"), N_("keep off the players' screen")),
    option(Term("dice", "dados"), Choice(Term("table", "mesa"), Term("auto", "auto")), N_("who rolls")),
    option(Term("max_hp", "pv_máx", "max"), Dice(), N_("most hit points")),
)
