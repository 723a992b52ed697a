"""The settings of a character's sheet, which `add`, `set` and `template` share."""

import re
from functools import lru_cache, reduce
from typing import Any

from rules.dice.amounts import Amount, Arithmetic, Dice, Flat, with_dice_twice
from rules.dice.effort import check_damage_dice, too_many_outcomes
from rules.dice.notation import read_amount
from rules.dice.purposes import PurposeKind
from rules.engine.step import Step
from rules.language.kinds import Choice, Each, Either
from rules.language.numbers import USUAL_DIVISORS, Changeable, Number, Points, pop_amount, sign_of
from rules.language.params import flag, option
from rules.language.references import DamageKind, kinds_of
from rules.language.verb import Context, Kind, Param
from rules.language.words import Word, Words
from rules.mechanics.core.cast.fields.reader import Fields, starts_a_field
from rules.mechanics.core.cast.scores import Scores, with_scores
from rules.model import limits, terms
from rules.model.events import Remark
from rules.model.messages import N_, Refusal, unclear
from rules.model.records import replace
from rules.model.state import Character, MoreDamage, Weapon
from rules.model.terms import ARMOUR, MAX_HP, NONE, Term

HIT_POINTS_ROLL = PurposeKind("hit points", is_about_a_name=True)
DIVIDED = Remark("hp-divided", N_("{word} is divided, and comes to {points}."))
_OUT_OF = re.compile(r"([0-9]{1,9}) ?/ ?([0-9]{1,9})")
PLAYER = Term("player", "jugador", "jugadora", "pj")
VISIBLE = Term("visible", "visible")


def with_settings(
    step: Step, character: Character, scores: Scores | None = None, **settings: Any
) -> Character:
    """Return a character with the settings applied.

    Hit points are left to the caller, as new and old sheets differ.
    """
    if "visible" in settings:
        settings["hidden"] = not settings.pop("visible")
    if "npc" in settings:
        settings["player"] = not settings.pop("npc")
    for name in settings.keys() & {"armour", "regen"}:
        settings[name] = step.new_value(settings[name], getattr(character, name))
    if settings.get("stopped_by") is NONE:
        settings["stopped_by"] = ()
    if settings.get("at_zero") == _USUAL.en:
        settings["at_zero"] = None
    is_new = character not in (step.cast.get(character.id), step.campaign.party.get(character.id))
    character = replace(character, **settings)
    if scores:
        character = with_scores(step, character, scores, is_new=is_new)
        for weapon in character.weapons.values():
            critical_damage_of(weapon)  # which refuses too many dice
    return character


@lru_cache(maxsize=1024)
def damage_of(weapon: Weapon | MoreDamage) -> Amount:
    """Return a weapon's damage. Refuses dice that would be too many for exact odds on a critical."""
    amount = Flat(weapon.damage) if isinstance(weapon.damage, int) else read_amount(weapon.damage)
    try:
        check_damage_dice(with_dice_twice(amount))
    except Refusal:
        raise too_many_outcomes(amount) from None
    return amount


@lru_cache(maxsize=1024)
def critical_damage_of(weapon: Weapon | MoreDamage) -> Amount:
    """Return a weapon's damage on a critical that rolls the dice twice.

    A fixed damage stands for their first roll.
    """
    if not weapon.dice:
        return with_dice_twice(damage_of(weapon))
    dice = [part for part in read_amount(weapon.dice).parts() if isinstance(part, Dice)]
    return check_damage_dice(
        reduce(lambda total, each: Arithmetic(total, "+", each), dice, damage_of(weapon))
    )


def check_maximum(hit_points: Amount | None) -> None:
    """Refuse a maximum of hit points that cannot be more than 0."""
    if hit_points and not hit_points.highest:
        raise Refusal("Give at least 1 hit point.")


def with_new_hp(step: Step, character: Character, hp: Amount | None, max_hp: Amount | None) -> Character:
    """Return a new character with hit points: those given, or else the sheet's own, or else the default."""
    if hp is None and max_hp is None and character.hp_dice:
        hp = read_amount(character.hp_dice)
    full = max_hp or hp
    check_maximum(full)
    most = (
        max(1, step.total(full, HIT_POINTS_ROLL(character.name), announce=False))
        if full
        else character.max_hp or step.rules.default_hp
    )
    now = step.total(hp, HIT_POINTS_ROLL(character.name)) if hp and max_hp else most
    if hp and max_hp and hp.lowest > max_hp.highest:
        raise Refusal("{hp} hit points is more than the maximum of {most}.", hp=str(hp), most=str(max_hp))
    return replace(character, hp=min(now, most), max_hp=most, hp_dice=str(full) if full and full.dice else "")


_SCORES = Param(Term("traits", "rasgos"), Fields(), N_("traits"), bare=False, keyword="scores")
_REGEN = Term("regen", "regenera", "regenerates")
_ALLY = Term("ally", "aliado", "aliada")
_USUAL = Term("usual", "normal")
AT_ZERO = Choice(Term("dead", "muerto"), Term("down", "caído"), Term("dying", "agoniza"), _USUAL)
_WHO_ROLLS = Choice(Term("table", "mesa"), Term("auto", "auto", "program", "programa"))


class _Kinds(Each):
    """Some kinds of damage. The list ends at a comma that has another field after it."""

    def take(self, words: Words, context: Context) -> tuple[Any, ...]:
        """Take the kinds up to the next field, and return them."""
        kinds = list(super().take(Words(words.pop().raw), context))
        while len(words) > 1 and words.peek().raw == "," and not starts_a_field(words.without(1), context):
            words.pop()
            kinds += super().take(Words(words.pop().raw), context)
        return tuple(kinds)


def _settings(hit_points: Kind) -> tuple[Param, ...]:
    """Return the options that new and old sheets share, with hit points read as this kind."""
    return (
        flag(PLAYER, N_("a player, who rolls real dice")),
        option(terms.HIT_POINTS, HitPoints(hit_points), N_("hit points"), needs="health"),
        option(
            ARMOUR,
            Changeable(Number(0, limits.POINTS)),
            N_("armour"),
            needs="armour",
        ),
        replace(_SCORES, needs="health"),
        replace(_SCORES, kind=Fields(has_health=False), needs="no health"),
        replace(flag(_ALLY, N_("an NPC on the players' side"), needs="health"), exact=True, lower_case=True),
        flag(Term("hidden", "oculto", "oculta"), N_("keep off the players' screen")),
        option(Term("dice", "dados"), _WHO_ROLLS, N_("who rolls")),
        option(
            MAX_HP,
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
        replace(
            option(
                Term("stopped_by", "salvo_con"),
                Either(_Kinds(DamageKind(kinds_of)), NONE),
                N_("kinds of damage that stop it for a turn"),
                needs="regeneration",
            ),
            exact=True,
            needs_equals=True,
        ),
    )


class Unsigned(Points):
    """Hit points with no sign, since a new sheet has none yet for a sign to change."""

    def take(self, words: Words, context: Context) -> Amount:
        """Take an amount of hit points and return it, refusing one with a sign."""
        if sign_of(words.peek()):
            raise Refusal('Give hit points with no sign, not "{word}".', word=words.peek().text)
        return super().take(words, context)


class HitPoints(Kind):
    """Hit points, which may also be `20/30`: what is left of a maximum, as the screen prints it."""

    def __init__(self, plain: Kind) -> None:
        self.plain = plain
        self.takes_changes = plain.takes_changes

    def take(self, words: Words, context: Context) -> Any:
        """Take hit points and return them; `20/30` gives 20 and sets `max_hp`, if it can mean that."""
        ahead, start = words.after(0), words.position
        out_of = _OUT_OF.fullmatch(pop_amount(ahead, context))
        if not out_of or context.by_id:
            return self.plain.take(words, context)
        left, most = int(out_of[1]), int(out_of[2])
        if left <= most and "max_hp" not in context.args:
            pop_amount(words, context)
            context.args["max_hp"] = Flat(most).checked()
            return Flat(left)
        amount = self.plain.take(words, context)
        if left < 2 * most and most > USUAL_DIVISORS:
            raise unclear(*(words.with_instead(start, text) for text in (f"{most}/{most}", f"{left}/{left}")))
        context.remarks.append(DIVIDED(word=out_of[0], points=amount.highest))
        return amount

    def fits(self, word: Word, context: Context) -> bool:
        """Return whether a word can be a plain amount of hit points."""
        return self.plain.fits(word, context)

    def usage(self, language: str) -> str:
        """Return `N`, which stands for the hit points in a usage line."""
        return "N"


_OPPOSITES = (
    flag(VISIBLE, N_("show on the players' screen")),
    flag(Term("npc", "pnj"), N_("not a player")),
)
NEW_SETTINGS = (*_settings(Unsigned()), *(replace(param, lower_case=True) for param in _OPPOSITES))
_TEMP_HP = Term("temp_hp", "pv_temporales", "temp", "temporales", "thp", "temp hp")
SETTINGS = (
    *_settings(Changeable(Points())),
    *_OPPOSITES,
    option(_TEMP_HP, Changeable(Points()), N_("temporary hit points"), needs="health"),
)
