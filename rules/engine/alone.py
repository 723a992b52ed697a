"""One character in an encounter of their own, and every way in which a turn of it can go."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Any

import msgspec
from msgspec import Struct, field

from rules.dice.purposes import ACTION_ROLL, Purpose
from rules.engine.analysis import SceneAnalysis
from rules.engine.every_way import BranchDice
from rules.engine.step import Scratch, Step
from rules.model import limits
from rules.model.house_rules import HouseRules
from rules.model.pack import Pack
from rules.model.records import replace
from rules.model.state import Campaign, Character, Encounter, Round
from rules.model.status import Duration, Source, Status
from rules.model.terms import CONCENTRATING
from rules.model.work import Work

LoneState = bytes  # a character's encounter of their own, as JSON

_ID = "they"
_MOST_REMEMBERED = 50_000
_decode = msgspec.json.Decoder(Encounter).decode


class Endings(Scratch):
    """How each status has ended in this step, by its bearer's id and its purpose. The odds count these."""

    ways: dict[tuple[str, Purpose], str] = field(default_factory=dict)


class LoneTurn(Struct, frozen=True, gc=False):
    """One way in which a character's turn alone can go: its chance, where it leads, and what ends in it."""

    chance: float
    to: LoneState
    endings: dict[Purpose, str]
    drops: bool
    dies: bool


_moves: dict[tuple[Pack, HouseRules, LoneState], tuple[int, list[LoneTurn]]] = {}


def remember(table: dict[Any, Any], key: object, value: object) -> None:
    """Put a value in a cache, emptying the cache first if it is full."""
    if len(table) >= _MOST_REMEMBERED:
        table.clear()
    table[key] = value


def _is_idle_count(analysis: SceneAnalysis, status: Status) -> bool:
    """Return whether a status only counts time, as a torch does.

    Such a status decides nothing, and keeping it would make every turn a new state.
    """
    pack, name = analysis.pack, analysis.pack.english(status.known_as)
    endings = (ending.condition for effect in pack.effects.values() for ending in effect.ends.values())
    is_known = name in pack.conditions or name in endings or CONCENTRATING.matches(name)
    count = Status(
        "condition", status.name, Duration(seconds=status.lasts.seconds), counts_as=status.counts_as
    )
    return status == count and not is_known


def _anonymous_status(status: Status, bearer: Character, ids: dict[str, str]) -> Status:
    """Return a status with the ids in it replaced by those in `ids`.

    If someone other than its bearer keeps it up, it is taken to go on.
    """
    by, until = status.by, status.lasts.until
    if by:
        is_their_own = by.party == bearer.party if by.party else by.who == bearer.id
        status = replace(status, by=Source(_ID, concentrating=by.concentrating) if is_their_own else None)
    return status.lasting_until(until and replace(until, whose=ids[until.whose]))


def _anonymous(analysis: SceneAnalysis, character: Character, ids: dict[str, str]) -> Character:
    """Return a character without what names anyone, so that all who fare alike share their odds."""
    ahead = analysis.rulebook.rolls_ahead(analysis.scene, character) if character.rolled else []
    own = [purpose for purpose, _ in ahead if purpose.kind is not ACTION_ROLL]
    return replace(
        character,
        id=_ID,
        name=_ID,
        party="",
        hidden=False,
        notes=(),
        abilities={},
        dice="auto",
        hp_dice="",
        initiative=None,
        initiative_group=0,
        targets=(),
        place=character.place and _ID,
        breath=character.breath and replace(character.breath, by=(), lasting=True),
        rolled=tuple(
            replace(typed, purpose=purpose.key)
            for purpose in own
            for typed in analysis.typed_for(character.id, purpose)
        ),
        statuses=tuple(
            _anonymous_status(status, character, ids)
            for status in character.statuses
            if not _is_idle_count(analysis, status)
        ),
    )


def state_of(analysis: SceneAnalysis, character: Character) -> LoneState:
    """Return an encoded encounter that holds only this character and their place.

    Anyone whose turn ends one of their statuses is there too, as a blank who only takes turns.
    """
    scene, so_far = analysis.scene, analysis.scene.encounter.round
    awaited = dict.fromkeys(status.lasts.until.whose for status in character.statuses if status.lasts.until)
    ids = {id: str(number) for number, id in enumerate(awaited)} | {character.id: _ID}
    cast = {new: Character(id=new, hp=1, max_hp=1) for new in ids.values()}
    begun = tuple(new for id, new in ids.items() if id in so_far.begun)
    acted = tuple(new for id, new in ids.items() if id in so_far.acted)
    place = scene.places.get(character.place)
    encounter = Encounter(
        round=Round(begun=begun, acted=acted, own_turns=so_far.own_turns and _ID in begun),
        characters=cast | {_ID: _anonymous(analysis, character, ids)},
        places={_ID: replace(place, id=_ID, name=_ID)} if place else {},
    )
    state = msgspec.json.encode(encounter)
    if encounter.round.own_turns and _ID in acted:  # the rest of this round is no turn of theirs
        return next(_turns_from(analysis, state)).to
    return state


def _turns_from(analysis: SceneAnalysis, state: LoneState) -> Iterator[LoneTurn]:
    """Play one turn from a state in every way that its dice can fall, and yield each outcome."""
    encounter, whole = _decode(state), analysis.scene.campaign
    campaign = Campaign(
        system=whole.system, pack=whole.pack, rules=analysis.scene.rules, encounters={"": encounter}
    )
    branch: BranchDice | None = BranchDice()
    while branch:
        step = Step(campaign, analysis.rulebook, dice=branch)
        analysis.rulebook.play_turn(step)
        before, after = encounter.characters[_ID], step.cast[_ID]
        endings = {purpose: way for (who, purpose), way in step.scratch(Endings).ways.items() if who == _ID}
        to = msgspec.json.encode(Encounter(characters=step.cast, places=step.places))
        yield LoneTurn(branch.chance, to, endings, before.up and not after.up, after.dead)
        branch = branch.following()


def moves_from(analysis: SceneAnalysis, state: LoneState) -> Work[tuple[int, list[LoneTurn]]]:
    """Return how many ways a turn from this state was played in, and its distinct outcomes.

    Once the count passes the limit, the other ways are not played. Results are cached.
    """
    key = analysis.pack, analysis.scene.rules, state
    if known := _moves.get(key):
        return known
    merged: dict[tuple[object, ...], LoneTurn] = {}
    played = 0
    for played, move in enumerate(_turns_from(analysis, state), 1):
        alike = move.to, *move.endings.items()
        merged[alike] = replace(move, chance=move.chance + merged[alike].chance) if alike in merged else move
        if played > limits.FORETOLD_STEPS:
            break
        yield
    found = played, list(merged.values())
    remember(_moves, key, found)
    return found


def with_cushion(analysis: SceneAnalysis, character: Character) -> LoneState:
    """Return a character's state with so many temporary hit points that harm never reaches their own."""
    return state_of(analysis, replace(character, hp=1, temp_hp=limits.POINTS))


@lru_cache(maxsize=4096)
def cushion_refilled(state: LoneState) -> tuple[int, LoneState]:
    """Return the hit points that a state from `with_cushion` has lost, and that state with them back."""
    encounter = _decode(state)
    character = encounter.characters[_ID]
    cast = encounter.characters | {_ID: replace(character, temp_hp=limits.POINTS)}
    return limits.POINTS - character.temp_hp, msgspec.json.encode(replace(encounter, characters=cast))
