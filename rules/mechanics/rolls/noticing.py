"""Whose passive score notices a roll, as passive Perception does a roll of Stealth."""

import re

from rules.dice.rolls import Roll
from rules.engine.step import Step
from rules.model.events import EventKind, Tone
from rules.model.messages import N_
from rules.model.pack import Pack
from rules.model.state import Character
from rules.model.text import fold
from rules.packs.conditions import borne_as
from rules.packs.sheet import points_of

NOTICED = EventKind("noticed", N_("Passive {trait:both} notices {who}: {watchers:everyone}."), Tone.NOTICE)
MATCHED = EventKind(
    "matched-passive",
    N_("{who}'s roll ties with the passive {trait:both} of {watchers:everyone}."),
    Tone.NOTICE,
)
UNNOTICED = EventKind(
    "unnoticed", N_("No passive {trait:both} notices {who}. The highest is {highest}."), Tone.NOTICE
)

_WITHOUT_A_ROLL = 10


def passive_score(pack: Pack, character: Character, trait: str) -> int:
    """Return a passive score: the sheet's own figure, or its stat block's, or else 10 plus the trait."""
    names = fold(f"passive {trait}"), fold(f"{pack.spoken(trait, 'es')} pasiva")
    for name, value in character.traits.items():
        if isinstance(value, int) and fold(re.sub("[-_]", " ", name)) in names:
            return value
    printed = re.compile(f"(?:{'|'.join(map(re.escape, names))})[:* ]{{0,4}}([0-9]{{1,2}})")
    for line in character.text:
        if found := printed.search(fold(line)):
            return int(found[1])
    return _WITHOUT_A_ROLL + points_of(pack, character, trait)


def _is_awake(pack: Pack, character: Character) -> bool:
    """Whether a character is up, and without the condition that being down counts as."""
    senseless = pack.health.down_counts_as if pack.health else ""
    return character.up and not (senseless and borne_as(pack, character, senseless))


def tell_who_notices(step: Step, roll: Roll) -> None:
    """Tell the GM who on the other side notices a roll, if the pack says that it can be noticed.

    A tie is told apart, as games differ on who wins it.
    """
    pack, roller = step.pack, step.cast[roll.request.who]
    trait = pack.traits.noticed_by.get(pack.english(roll.request.trait))
    if not (trait and step.dice.has_table):
        return
    scores = {
        other.name: passive_score(pack, other, trait)
        for other in step.cast.values()
        if other.is_on_players_side != roller.is_on_players_side and _is_awake(pack, other)
    }
    above = [f"{name} ({score})" for name, score in scores.items() if score > roll.result]
    level = [f"{name} ({score})" for name, score in scores.items() if score == roll.result]
    for told, watchers in ((NOTICED, above), (MATCHED, level)):
        if watchers:
            step.tell(told, trait=pack.both(trait), who=roller, watchers=watchers)
    if scores and not (above or level):
        step.tell(UNNOTICED, trait=pack.both(trait), who=roller, highest=max(scores.values()))
