"""Makes a weapon of an action that rolls to hit."""

import re

from msgspec import Struct

from campaigns.importing.fifth_edition import commands
from campaigns.importing.fifth_edition.aims import is_only_an_aim
from campaigns.importing.fifth_edition.audit import Reading
from campaigns.importing.fifth_edition.damage import take_damage, take_more
from campaigns.importing.fifth_edition.effects import read_effect
from campaigns.importing.fifth_edition.sentences import AMOUNT, KINDS, Sentence, has_only, vocabulary
from rules.model import limits
from rules.model.state import MoreDamage, Proviso, Reach, Weapon

_TO_HIT = re.compile(
    r"(?P<label>[^.:]{0,30}attack[^.:]{0,45}: ?|[^.]{0,30}?(?=[+-][0-9]{1,2} to hit\b(?! with)))"
    r"(?P<bonus>[+-] ?[0-9]{1,2})\b(?: to hit)?"
)
_LABEL = vocabulary("melee|ranged|or|weapon|spell|attack|roll|con|de|arma|conjuro")
_IN_THE_SAME_SENTENCE = re.compile(rf"(?:^|[,;]) (?=(?:{AMOUNT}) (?:{KINDS}|damage)|[0-9]+d[0-9+-]+$)")
# Another amount for another way of striking. The first is taken.
_OTHERWISE = re.compile(
    rf"(?: in melee)?,? (?:or )?(?:{AMOUNT})(?: (?:{KINDS}) damage)? "
    r"(?P<when>(?:if|when|while|with|in|at|a dos manos)\b[^,]*)"
)
_BY_CHOICE = re.compile(r"(?:if|when) (?:used|wielded) with two hands(?: to make a melee attack)?|at range")
_PROVISO = re.compile(r"if the target is (?:(?!, ).){1,100}, (?=it |the target |must |is )")
_PROVISO_AS_WRITTEN = re.compile(r"(?:if|si) [^,]{1,120}", re.IGNORECASE)


class Attack(Struct):
    """A weapon that was read from an action, and how much of the action it holds."""

    weapon: Weapon
    reading: Reading


def _reach(aim: str) -> Reach | None:
    """Return `melee` for a reach of up to 5 feet, `ranged` for a range alone, and otherwise None."""
    if re.search(r"\breach [05] ?f", aim):
        return "melee"
    is_ranged = re.search(r"\branged?\b", aim) and not re.search(r"\b(?:reach|melee)\b", aim)
    return "ranged" if is_ranged else None


class _Hit(Struct):
    """What the sentence that begins `Hit:` says."""

    damage: list[MoreDamage]
    effects: list[Sentence]  # what follows the damage, still to be read
    has_other_amounts: bool = False
    is_understood: bool = True  # nothing else is in it, and any other amount is a choice, as for two hands
    differs_at_range: bool = False


def _read_hit(hit: Sentence) -> _Hit:
    """Return the damage of a hit, and what else its sentence holds. Of several amounts, the first."""
    text = hit.plain.removeprefix("hit:").strip()
    damage, rest = take_damage(text)
    if not damage:
        return _Hit([], [Sentence(hit.written, text)])
    other_ways = []
    while found := _OTHERWISE.match(rest):
        other_ways.append(found["when"])
        rest = take_more(rest[found.end() :].replace(", , ", ", "), damage)
    effect = re.match(r"(?:,? and|[,;](?= dc [0-9])) (.*)", rest)
    is_read = bool(effect or not rest)
    return _Hit(
        damage,
        [Sentence(hit.written, effect[1])] if effect else [],
        has_other_amounts=bool(other_ways),
        differs_at_range=any("range" in way for way in other_ways),
        is_understood=is_read and all(map(_BY_CHOICE.fullmatch, other_ways)),
    )


def _circumstances(label: str, aim: str, hit: _Hit) -> tuple[str, ...]:
    """Return `magical` for a spell attack, and `thrown` for a weapon that does the same when it is thrown."""
    if re.search(r"\b(?:spell|conjuro)\b", label):
        return ("magical",)
    has_both = "melee" in label and "ranged" in label and _reach(aim) != "ranged"
    return ("thrown",) if has_both and not hit.differs_at_range else ()


def _for_some_targets(following: list[Sentence]) -> Proviso | None:
    """Return the command for a hit's first sentence and those after it, if it begins `If the target is`."""
    if not following:
        return None
    first, *later = following
    found, written = _PROVISO.match(first.plain), _PROVISO_AS_WRITTEN.match(first.written)
    if not (found and written):
        return None
    rest = re.sub(r"^(?=must |is )", "it ", first.plain[found.end() :])
    effect = read_effect([Sentence(first.written, rest), *later], is_a_hit=True)
    if not (effect.damage or effect.condition):
        return None
    return Proviso(written[0], commands.written(effect.command))


def read_attack(sentences: list[Sentence]) -> Attack | None:
    """Return the weapon that an action's sentences describe, or None if they are no readable attack."""
    if not (sentences and (found := _TO_HIT.match(sentences[0].plain))):
        return None
    first, *rest = sentences
    aim, *own = _IN_THE_SAME_SENTENCE.split(first.plain[found.end() :], maxsplit=1)
    if own:
        rest.insert(0, Sentence(first.written, own[0]))
    if not rest:
        return None
    hit_index = next((index for index, sentence in enumerate(rest) if sentence.plain.startswith("hit:")), 0)
    aim = " ".join([aim, *(sentence.plain for sentence in rest[:hit_index])])
    hit = _read_hit(rest[hit_index])
    is_a_hit = rest[hit_index].plain.startswith("hit:")
    has_unread_damage = not hit.damage and re.match(r"(hit: )?\W*[0-9]", rest[hit_index].plain)
    following = [*hit.effects, *rest[hit_index + 1 :]]
    effect = read_effect(following, is_a_hit=True, is_in_doubt=not hit.is_understood)
    if has_unread_damage or not (hit.damage or effect.command or is_a_hit):
        return None
    unread = effect.unread if hit.is_understood else [rest[hit_index].written, *effect.unread]
    if not (has_only(_LABEL, found["label"]) and is_only_an_aim(aim)):
        unread = [first.written, *(sentence.written for sentence in rest[:hit_index]), *unread]
    main, *more = hit.damage or [MoreDamage(0, "")]
    weapon = Weapon(
        main.damage,
        bonus=int(found["bonus"].replace(" ", "")),
        kind=main.kind,
        reach=_reach(found[0] + aim),
        more=tuple(more),
        then=commands.written(effect.command),
        text=shortened(" ".join(dict.fromkeys(unread))),
        circumstances=_circumstances(found["label"], aim, hit),
        offers=_for_some_targets(following) if hit.is_understood and not effect.command else None,
    )
    held = " ".join([str(weapon.bonus), *(f"{part.damage} {part.kind}" for part in hit.damage), weapon.then])
    return Attack(weapon, Reading(held, has_words_left=bool(unread) or hit.has_other_amounts))


def rolls_to_hit(sentences: list[Sentence]) -> bool:
    """Return whether an action begins with an attack roll, whether or not the rest can be read."""
    return bool(sentences and _TO_HIT.match(sentences[0].plain))


def shortened(text: str) -> str:
    """Return a text on one line, cut to the length of a note. The sheet's stat block keeps all of it."""
    text = " ".join(text.split())
    return text if len(text) <= limits.NOTE_LETTERS else f"{text[: limits.NOTE_LETTERS - 1]}…"
