"""A weapon from an action that rolls to hit."""

import re

from msgspec import Struct

from campaigns.importing.fifth_edition.damage import take_damage, take_more
from campaigns.importing.fifth_edition.effects import read_effect
from campaigns.importing.fifth_edition.sentences import AMOUNT, KINDS, Sentence
from rules.model import limits
from rules.model.state import MoreDamage, Reach, Weapon

_TO_HIT = re.compile(
    r"[^.:]{0,30}attack[^.:]{0,45}: ?(?P<bonus>[+-] ?[0-9]{1,2})\b(?: to hit)?"
    r"|[^.]{0,30}?(?P<bare>[+-][0-9]{1,2}) to hit\b(?! with)"
)
_IN_THE_SAME_SENTENCE = re.compile(rf"(?:^|[,;]) (?=(?:{AMOUNT}) (?:{KINDS}|damage)|[0-9]+d[0-9+-]+$)")
_USUAL_AIM = re.compile(
    r"(?:[ ,;./0-9]|reach|ranged?|alcance|or|and|ft|feet|pies|m\b|one|target|creature|objetivo|criatura)*"
)
# Another amount for another way of striking. The first is taken.
_OTHERWISE = re.compile(rf"(?: in melee)?,? (?:or )?(?:{AMOUNT}) (?:{KINDS}) damage (?P<when>[^,]*)")
_BY_CHOICE = re.compile(r"(?:if|when) (?:used|wielded) with two hands.*|at range")


class Attack(Struct):
    weapon: Weapon
    is_whole: bool  # nothing of it is left to the GM


def _reach(aim: str) -> Reach | None:
    if re.search(r"\breach 5 ?f", aim):
        return "melee"
    is_ranged = re.search(r"\branged?\b", aim) and not re.search(r"\b(?:reach|melee)\b", aim)
    return "ranged" if is_ranged else None


def _on_a_hit(hit: Sentence) -> tuple[list[MoreDamage], list[Sentence], bool, bool]:
    """Its damage, any effect after that, whether that is all, and whether the rest is only a choice."""
    damage, rest = take_damage(text := hit.plain.removeprefix("hit:").strip())
    if not damage:
        return [], [Sentence(hit.written, text)], True, True
    others = []
    while found := _OTHERWISE.match(rest):
        others.append(found["when"])
        rest = take_more(rest[found.end() :].replace(", , ", ", "), damage)
    effect = re.match(r",? and (.*)", rest)
    is_read = bool(effect or not rest)
    after = [Sentence(hit.written, effect[1])] if effect else []
    return damage, after, is_read and not others, is_read and all(map(_BY_CHOICE.fullmatch, others))


def read_attack(sentences: list[Sentence]) -> Attack | None:
    if not (sentences and (found := _TO_HIT.match(sentences[0].plain))):
        return None
    first, *rest = sentences
    aim, *own = _IN_THE_SAME_SENTENCE.split(first.plain[found.end() :], maxsplit=1)
    rest = [Sentence(first.written, own[0]), *rest] if own else rest
    at = next((at for at, each in enumerate(rest) if each.plain.startswith("hit:")), 0)
    if not rest:
        return None
    aim = " ".join([aim, *(each.plain for each in rest[:at])])
    damage, after, is_plain, is_by_choice = _on_a_hit(rest[at])
    effect = read_effect([*after, *rest[at + 1 :]], is_a_hit=True)
    has_unread_damage = not damage and re.match(r"(hit: )?\W*[0-9]", rest[at].plain)
    if has_unread_damage or not (damage or effect.command):
        return None
    unread = dict.fromkeys([*([] if is_by_choice else [rest[at].written]), *effect.unread])
    main, *more = damage or [MoreDamage(0, "")]
    weapon = Weapon(
        main.damage,
        bonus=int((found["bonus"] or found["bare"]).replace(" ", "")),
        kind=main.kind,
        reach=_reach(found[0] + aim),
        more=tuple(more),
        then=effect.command,
        text=shortened(" ".join(unread)),
    )
    return Attack(weapon, is_plain and not unread and bool(_USUAL_AIM.fullmatch(aim)))


def shortened(text: str) -> str:
    """To show as it is used. The sheet has all of it."""
    text = " ".join(text.split())
    return text if len(text) <= limits.NOTE_LETTERS else f"{text[: limits.NOTE_LETTERS - 1]}…"
