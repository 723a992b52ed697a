"""Finds the dangers that the rules play: hazards, explosions, falls and lack of air."""

import re

from msgspec import Struct

from campaigns.notebook.offers import game_words
from campaigns.notebook.offers.dice import can_be_thrown
from campaigns.notebook.offers.prose import ALONE, DICE, any_of, as_dice, on_one_line, whole
from campaigns.notebook.offers.stated_damage import damage_in
from campaigns.notebook.offers.surroundings import Surroundings
from rules.language.goods import THE
from rules.language.synonyms import synonyms_of
from rules.language.words import in_quotes
from rules.mechanics.core.statuses.hazards import A_TURN, ABLAZE, REROLL, rolls_afresh, sizes_of
from rules.model import terms
from rules.model.records import replace

_WORD = rf"(?!{any_of(terms.SMALL_WORDS, 'que')}\b)[^\W\d]+"
_NAME = rf"(?P<name>{_WORD}(?: (?:(?:del?|of) (?:{any_of(THE)} )?)?{_WORD}){{0,2}})"
_IN_A_PLACE = re.compile(rf"\b(?:en|in|on|into) {any_of(THE)} {_NAME}(?= ?(?:[,;:(]|$))", re.IGNORECASE)
_EACH_TURN = re.compile(
    rf"{ALONE}(?P<amount>{DICE}|[0-9]{{1,3}})(?: [^\W\d]+){{0,4}}? ?"
    rf"(?:{any_of(A_TURN)}|(?:/|per |each |a |por |cada ){any_of(terms.TURNS, terms.ROUNDS)})(?!\w)",
    re.IGNORECASE,
)
_DENIED = re.compile(r"(?:\b(?:no|not|never|nunca)|n['’]t) (?:hay |se )?$", re.IGNORECASE)
_ABLAZE = whole(ABLAZE)
_EXPLODES = whole("explode", "explosion", "explosión", *synonyms_of("explode"))
_NO_AIR = whole(
    "asfixia", "asfixian", "sin aire", "suffocation", "suffocate", "suffocates", "no air", "airless"
)
_TAKES_AIR = whole("tomar aire", "coger aire", "aguantar la respiración", "hold their breath", "hold breath")
_FLOOD = any_of("se inunda", "se inundan", "floods", "fills with water", "se llena de agua")
_FLOODS = re.compile(rf"\b{_FLOOD}\b(?: {any_of(THE)} {_NAME})?", re.IGNORECASE)
_WHAT_FLOODS = re.compile(rf"\b{any_of(THE)} {_NAME} $", re.IGNORECASE)
# With any more words, as in `everyone nearby`, only the GM knows who is meant.
_EVERYONE = re.compile(
    r"(?:\b(?:(?:a|para) todos|(?:to|on|for) (?:all|everyone|everybody))(?= ?(?:[,;:)]|$))"
    r"|(?:^|(?<=[,;:] )|(?<= y )|(?<= and ))"
    r"(?:todos (?:sufren|reciben)|every(?:one|body) (?:takes|suffers))\b)",
    re.IGNORECASE,
)
_HAS_A_TARGET = re.compile(r"\b(?:dc|cd) ?[0-9]", re.IGNORECASE)
_UNITS = {
    "metres": any_of("m", "metro", "metros", "metres", "meters"),
    "feet": any_of("ft", "feet", "foot", "pies"),
}
_FALL = any_of(terms.FALL, "caer", "drop", "drops", "falling", *synonyms_of("fall"))
_FALLS = {
    unit: re.compile(
        rf"\b{_FALL} (?:de |of |desde )?([0-9]{{1,3}}) ?{said}\b|\b([0-9]{{1,3}})[ -]{said}\.? {_FALL}\b",
        re.IGNORECASE,
    )
    for unit, said in _UNITS.items()
}


class Danger(Struct, frozen=True):
    """The command for a danger, and where a sentence names it."""

    command: str
    anchor: int
    hazard: str = ""  # the command without its size, which the next sentence may change


def place_in(text: str) -> str:
    """Return the place that a sentence names, as in `en la planta baja`, in quotes. It is "" if none."""
    said = _IN_A_PLACE.search(text.rstrip())
    return in_quotes(on_one_line(said["name"])) if said else ""


def fall_in(text: str, surroundings: Surroundings) -> Danger | None:
    """Return the fall that a sentence tells of, if it is measured as the game measures them."""
    for unit, pattern in _FALLS.items():
        if surroundings.pack.has(unit) and (said := pattern.search(text)) and int(said[1] or said[2]):
            stated = damage_in(text, surroundings)
            kind = surroundings.pack.fall.kind if surroundings.pack.fall else ""
            command = stated.command(kind) if stated else f"fall them {int(said[1] or said[2])}"
            return Danger(command, said.start())
    return None


def _explosion_in(text: str, surroundings: Surroundings) -> Danger | None:
    """Return the explosion of a sentence: the damage that it states, or else the game's own."""
    said, has_a_rule = _EXPLODES.search(text), surroundings.pack.has("explode")
    if not said:
        return None
    stated = damage_in(text, surroundings)
    # Damage by the turn is a hazard's, and damage with a save is a check's.
    if stated and not _EACH_TURN.match(text, stated.start) and not _HAS_A_TARGET.search(text):
        return Danger(stated.command(terms.FIRE.en if has_a_rule else ""), said.start())
    return Danger("explode them", said.start()) if has_a_rule else None


def _size_beside(kind: game_words.Said, text: str, surroundings: Surroundings) -> str:
    """Return the size that stands next to a kind of hazard, as in `fuego pequeño`, or ""."""
    beside = [*text[: kind.start].split()[-1:], *text[kind.end :].split()[:1]]
    sizes = (terms.match(word.strip(",;:()"), sizes_of(surroundings.pack, kind.word)) for word in beside)
    return next((size.en for size in sizes if size), "")


def _hazard_in(text: str, earlier: str, surroundings: Surroundings) -> Danger | None:
    """Return the hazard of a sentence. With damage and no kind, it is the `earlier` hazard grown."""
    each_turn = _EACH_TURN.search(text)
    written = each_turn["amount"] if each_turn else ""
    amount = written if written.isdecimal() or not written else as_dice(written)
    amount = amount if can_be_thrown(amount) else ""
    if "d" in amount and not rolls_afresh(surroundings.pack, surroundings.context.scene.rules):
        amount += f" {REROLL.term.en}"  # dice by the turn are meant to be rolled each turn
    kinds = surroundings.cached(game_words.damage_kinds).found_in(text)
    kinds += [game_words.Said(terms.FIRE.en, *said.span()) for said in _ABLAZE.finditer(text)]
    for kind in kinds:
        if size := amount or _size_beside(kind, text, surroundings):
            place = place_in(text)
            hazard = f"place {place} {kind.word}" if place else f"hazard them {kind.word}"
            return Danger(f"{hazard} {size}", kind.start, hazard)
    return (
        Danger(f"{earlier} {amount}", each_turn.start(), earlier)
        if each_turn and amount and earlier
        else None
    )


def _air_in(text: str, is_timed: bool) -> Danger | None:
    """Return the lack of air that a sentence tells of. A flood counts only if it says when."""
    if said := _NO_AIR.search(text):
        place = place_in(text)
        return Danger(f"place {place} airless" if place else "choke them", said.start())
    if is_timed and (said := _FLOODS.search(text)):
        named = said if said["name"] else _WHAT_FLOODS.search(text, 0, said.start())
        return Danger(f"place {in_quotes(named['name'])} airless" if named else "hold them", said.start())
    said = _TAKES_AIR.search(text)
    return Danger("hold them", said.start()) if said else None


def danger_in(text: str, earlier_hazard: str, surroundings: Surroundings, *, is_timed: bool) -> Danger | None:
    """Return the danger that a sentence tells of, if the game has a rule for it."""
    pack = surroundings.pack
    danger = (
        _explosion_in(text, surroundings)
        or (_hazard_in(text, earlier_hazard, surroundings) if pack.health else None)
        or (_air_in(text, is_timed) if pack.breath else None)
        or fall_in(text, surroundings)
    )
    if not danger or _DENIED.search(text, 0, danger.anchor):
        return None
    verb, *others = danger.command.split(" ")
    if others[0] == terms.THEM.en and _EVERYONE.search(text.strip()):
        return replace(danger, command=" ".join([verb, "all", *others[1:]]))
    return danger
