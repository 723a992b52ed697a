"""An ability in words: what it costs, what is left of it, and what it does."""

from typing import Any

from rules.mechanics.core.tracks.verbs import comes_back
from rules.model.messages import N_, Message, Wording
from rules.model.pack import Pack, Timing, both
from rules.packs import tracks
from rules.packs.abilities import AbilityState
from rules.packs.spells import Cast

_TIMINGS: dict[Timing, str] = {
    "extra": N_("a bonus or free action"),
    "between": N_("between turns"),
    "reaction": N_("a reaction"),
    "lair": N_("at initiative 20"),
}


def what_is_left(pack: Pack, ability: AbilityState) -> list[Wording]:
    """Return the phrases that say how many uses an ability has left, and what it costs from a track."""
    parts: list[Wording] = []
    if ability.most == 1:
        parts.append(Message("ready") if ability.uses else Message("spent"))
    elif ability.most:
        parts.append(f"{ability.uses}/{ability.most}")
    if ability.spell and ability.takes_a_slot and (slots := ability.track):
        level = ability.spell.level
        parts.append(Message("level {level} ({left}/{most})", level=level, left=slots.left, most=slots.most))
    elif track := ability.track:
        words = tracks.words_for(pack, track.name)
        now = f"{track.now}/{track.most}" if track.limit else track.now
        parts.append(Message("{cost} {track:both} ({now})", cost=ability.cost, track=words, now=now))
    return parts


def spell_report(cast: Cast) -> dict[str, Any]:
    """Return the JSON for a spell as its caster would cast it."""
    return {
        "level": cast.level,
        "hit": cast.hit or None,
        "times": cast.times,
        "commands": list(cast.lines),
        "whole": cast.is_whole,
        "partly": both(cast.rule.partly)[0] or None,
        "only": both(cast.rule.only)[0] or None,
    }


def terms_of(pack: Pack, ability: AbilityState) -> list[Message]:
    """Return the phrases that say how an ability comes back, what it shares or needs, and when it is used."""
    rule, parts = ability.rule, []
    if rule.recharge:
        parts.append(Message("recharge {reach}", reach="6" if rule.recharge == 6 else f"{rule.recharge}-6"))
    elif rule.uses:
        parts += comes_back(ability.back, is_terse=True)
    if ability.counted_on != ability.name:
        parts.append(Message("shared with {name}", name=ability.counted_on))
    if rule.concentration:
        parts.append(Message("concentration"))
    if ability.spell and ability.timing == "extra":
        parts.append(Message("a bonus action"))
    elif ability.timing in _TIMINGS and pack.rounds.counted:
        parts.append(Message(_TIMINGS[ability.timing]))
    return parts
