"""The settings of a character's sheet, which `add`, `set` and `template` share."""

from functools import lru_cache
from typing import Any

from rules.dice.amounts import Amount, Flat, with_dice_twice
from rules.dice.effort import check_damage_dice, too_many_outcomes
from rules.dice.notation import read_amount
from rules.dice.purposes import PurposeKind
from rules.engine.step import Step
from rules.language.kinds import Choice
from rules.language.numbers import Changeable, Number, Points, sign_of
from rules.language.params import flag, option
from rules.language.verb import Context, Kind, Param
from rules.language.words import Words
from rules.mechanics.core.cast.scores import ScorePairs, Scores, with_scores
from rules.model import limits
from rules.model.messages import N_, Refusal
from rules.model.records import replace
from rules.model.state import Character, Weapon
from rules.model.terms import Term

HIT_POINTS = PurposeKind("hit points")
VISIBLE = Term("visible", "visible")


def with_settings(
    step: Step, character: Character, scores: Scores | None = None, **settings: Any
) -> Character:
    """Everything but hit points, which mean one thing on a new sheet and another on an old one."""
    if "visible" in settings:
        settings["hidden"] = not settings.pop("visible")
    if "npc" in settings:
        settings["player"] = not settings.pop("npc")
    for name in settings.keys() & {"armour", "regen"}:
        settings[name] = step.new_value(settings[name], getattr(character, name))
    if settings.get("at_zero") == _USUAL.en:
        settings["at_zero"] = None
    character = replace(character, **settings)
    return with_scores(step, character, scores) if scores else character


@lru_cache(maxsize=1024)
def damage_of(weapon: Weapon) -> Amount:
    """Refuses dice that would be too many for exact odds on a critical."""
    amount = Flat(weapon.damage) if isinstance(weapon.damage, int) else read_amount(weapon.damage)
    try:
        check_damage_dice(with_dice_twice(amount))
    except Refusal:
        raise too_many_outcomes(amount) from None
    return amount


def check_maximum(hit_points: Amount | None) -> None:
    if hit_points and not hit_points.highest:
        raise Refusal("Give at least 1 hit point.")


def with_new_hp(step: Step, character: Character, hp: Amount | None, max_hp: Amount | None) -> Character:
    if hp is None and max_hp is None and character.hp_dice:
        hp = read_amount(character.hp_dice)
    full = max_hp or hp
    check_maximum(full)
    most = (
        max(1, step.total(full, HIT_POINTS(character.name), announce=False))
        if full
        else character.max_hp or step.rules.default_hp
    )
    now = step.total(hp, HIT_POINTS(character.name)) if hp and max_hp else most
    if hp and max_hp and hp.lowest > max_hp.highest:
        raise Refusal("{hp} hit points is more than the maximum of {most}.", hp=str(hp), most=str(max_hp))
    return replace(character, hp=min(now, most), max_hp=most, hp_dice=str(full) if full and full.dice else "")


_HP = Term("hp", "pv", "pg", "hit points", "puntos de vida", "puntos de golpe")
_SCORES = Param(Term("traits", "rasgos"), ScorePairs(), N_("traits"), bare=False, keyword="scores")
_REGEN = Term("regen", "regenera", "regenerates")
_ALLY = Term("ally", "aliado", "aliada")
_USUAL = Term("usual", "normal")
AT_ZERO = Choice(Term("dead", "muerto"), Term("down", "caído"), Term("dying", "agoniza"), _USUAL)
_WHO_ROLLS = Choice(Term("table", "mesa"), Term("auto", "auto", "program", "programa"))


def _settings(hit_points: Kind) -> tuple[Param, ...]:
    return (
        flag(Term("player", "jugador", "jugadora", "pj"), N_("a player, who rolls real dice")),
        option(_HP, hit_points, N_("hit points"), needs="health"),
        option(
            Term("armour", "armadura", "armor"),
            Changeable(Number(0, limits.POINTS)),
            N_("armour"),
            needs="armour",
        ),
        replace(_SCORES, needs="health"),
        replace(_SCORES, kind=ScorePairs(has_health=False), needs="no health"),
        replace(flag(_ALLY, N_("an NPC on the players' side"), needs="health"), exact=True, lower_case=True),
        flag(Term("hidden", "oculto", "oculta"), N_("keep off the players' screen")),
        option(Term("dice", "dados"), _WHO_ROLLS, N_("who rolls")),
        option(
            Term("max_hp", "pv_máx", "max", "maximum", "máximo"),
            hit_points,
            N_("most hit points"),
            needs="health",
        ),
        option(Term("at_zero", "a_cero"), AT_ZERO, N_("what 0 hit points does to them"), needs="dying"),
        option(
            _REGEN,
            Changeable(Number(0, limits.POINTS)),
            N_("hit points regained each turn"),
            needs="regeneration",
        ),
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
