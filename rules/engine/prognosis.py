"""What becomes of one character if nobody steps in, found by playing their turns in every way they can go.

It uses the turn itself, so the odds of an effect take in all else that is happening to its bearer.
"""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

import msgspec
from msgspec import Struct

from rules.engine.branch import Branch
from rules.engine.outlook import Outlook
from rules.engine.step import Step
from rules.model import limits, party
from rules.model.house_rules import HouseRules
from rules.model.messages import Refusal
from rules.model.pack import Pack
from rules.model.records import replace
from rules.model.state import Campaign, Character, Encounter, Place, Round
from rules.model.work import Work, finish
from rules.odds.distribution import HALF, clamp

# Beside the purposes of their rolls, these can be followed to an end.
LIFE, FOOTING = "life", "footing"
DEAD, DOWN = "dead", "down"

_ID = "they"
_SURELY_OVER = 1e-13
_MOST_REMEMBERED = 50_000

State = bytes  # a character, their place, and whether their own turn is under way
_decode = msgspec.json.Decoder(tuple[Character, Place | None, bool]).decode


class _Move(Struct, frozen=True, gc=False):
    chance: float
    to: State
    endings: dict[str, str]
    drops: bool
    dies: bool

    def ends(self, purpose: str, *, with_footing: bool) -> str:
        return self.endings.get(purpose) or (
            DEAD if self.dies else DOWN if self.drops and with_footing else ""
        )


class Course(Struct, frozen=True):
    chances: dict[str, float]  # of each way in which it can end
    ended_by: list[float]  # after 0, 1, 2 ... turns, until nothing changes

    @property
    def median(self) -> int | None:
        return next((turn for turn, chance in enumerate(self.ended_by) if chance >= HALF), None)

    def by(self, turns: int) -> float:
        return self.ended_by[min(turns, len(self.ended_by) - 1)]


_moves: dict[tuple[Pack, HouseRules, State], tuple[int, list[_Move]]] = {}
_courses: dict[tuple[object, ...], Course | None] = {}


def _remember(table: dict[Any, Any], key: object, value: object) -> None:
    if len(table) >= _MOST_REMEMBERED:
        table.clear()
    table[key] = value


def _alone(outlook: Outlook, character: Character) -> State:
    """Without what makes them anyone in particular, so that all who fare alike share their odds."""
    scene, place = outlook.scene, outlook.scene.places.get(character.place)
    purposes = (purpose for purpose, _ in outlook.rulebook.rolls_ahead(scene, character) if character.rolled)
    own = [purpose for purpose in purposes if purpose not in scene.actions]
    sheet = replace(
        party.sheet_of(character, _ID),
        name=_ID,
        hidden=False,
        notes=(),
        dice="auto",
        hp_dice="",
        hazards=character.hazards,
        place=_ID if place else "",
        breath=character.breath and replace(character.breath, by=(), lasting=True),
        rolled=tuple(
            replace(each, purpose=use) for use in own for each in outlook.typed_for(character.id, use)
        ),
    )
    so_far = scene.encounter.round
    has_begun = so_far.own_turns and character.id in so_far.begun and character.id not in so_far.acted
    return msgspec.json.encode((sheet, place and replace(place, id=_ID, name=_ID), has_begun))


def _turns_from(outlook: Outlook, state: State) -> Iterator[_Move]:
    before, place, has_begun = _decode(state)
    so_far = Round(begun=(_ID,), own_turns=True) if has_begun else Round()
    encounter = Encounter(
        id=_ID, round=so_far, characters={_ID: before}, places={_ID: place} if place else {}
    )
    whole = outlook.scene.campaign
    campaign = Campaign(
        system=whole.system,
        pack=whole.pack,
        rules=outlook.scene.rules,
        current=_ID,
        encounters={_ID: encounter},
    )
    branch: Branch | None = Branch()
    while branch:
        step = Step(campaign, outlook.rulebook)
        step.branch = branch
        outlook.rulebook.play_turn(step)
        after, endings = step.cast[_ID], {purpose: way for (_, purpose), way in step.endings.items()}
        to = msgspec.json.encode((after, step.places.get(_ID), False))
        yield _Move(branch.chance, to, endings, before.up and not after.up, after.dead)
        branch = branch.following()


def _moves_from(outlook: Outlook, state: State) -> Work[tuple[int, list[_Move]]]:
    """The number of ways that were played, and where they lead. Past the limit, the rest are not played."""
    key = outlook.pack, outlook.scene.rules, state
    if known := _moves.get(key):
        return known
    merged: dict[tuple[object, ...], _Move] = {}
    played = 0
    for played, move in enumerate(_turns_from(outlook, state), 1):
        alike = move.to, *move.endings.items()
        merged[alike] = replace(move, chance=move.chance + merged[alike].chance) if alike in merged else move
        if played > limits.FORETOLD_STEPS:
            break
        yield
    _remember(_moves, key, found := (played, list(merged.values())))
    return found


def _follow(
    outlook: Outlook, start: State, purpose: str, with_footing: bool, horizon: int
) -> Work[Course | None]:
    states, ended_by = {start: 1.0}, [0.0]
    chances: dict[str, float] = defaultdict(float)
    onward: dict[State, list[tuple[float, str, State]]] = {}
    played, may_last = 0, False
    while len(ended_by) <= horizon and sum(states.values()) >= _SURELY_OVER:
        following: dict[State, float] = defaultdict(float)
        for state, chance in states.items():
            if state not in onward:
                try:
                    ways, moves = yield from _moves_from(outlook, state)
                except Refusal:  # as that turn will be, until the GM mends it
                    return None
                if (played := played + ways) > limits.FORETOLD_STEPS:
                    return None
                onward[state] = [
                    (each.chance, each.ends(purpose, with_footing=with_footing), each.to) for each in moves
                ]
            for odds, way, to in onward[state]:
                if way:
                    chances[way] += chance * odds
                elif to == state and len(onward[state]) == 1:
                    may_last = True  # nothing will ever change
                else:
                    following[to] += chance * odds
            yield
        states = following
        ended_by.append(
            clamp(sum(chances.values()), possible=bool(chances), certain=not (states or may_last))
        )
    is_sure = len(chances) == 1 and not may_last and sum(states.values()) < _SURELY_OVER
    return Course(
        {way: clamp(each, possible=True, certain=is_sure) for way, each in chances.items()}, ended_by
    )


def course(
    outlook: Outlook,
    character: Character,
    purpose: str,
    *,
    until_down: bool = False,
    horizon: int = limits.COUNT,
) -> Work[Course | None]:
    """How something ends for them. Death ends everything. None if there are too many ways to go through."""
    start, with_footing = _alone(outlook, character), until_down or purpose == FOOTING
    key = outlook.pack, outlook.scene.rules, start, purpose, with_footing, horizon
    if key in _courses:
        return _courses[key]
    _remember(_courses, key, found := (yield from _follow(outlook, start, purpose, with_footing, horizon)))
    return found


def chance_by(outlook: Outlook, character: Character, purpose: str, turns: int) -> Work[float | None]:
    found = yield from course(outlook, character, purpose, horizon=1 if turns == 1 else limits.COUNT)
    return found.by(turns) if found else None


def median_turns(outlook: Outlook, character: Character, purpose: str) -> Work[int | None]:
    found = yield from course(outlook, character, purpose)
    return found.median if found else None


def reported(work: Work[Course | None], ways: tuple[str, ...]) -> dict[str, Any]:
    """For JSON. Each of `ways` is there, even if it cannot happen."""
    found = finish(work)
    return {
        "chances": found and dict.fromkeys(ways, 0.0) | found.chances,
        "median_turns": found and found.median,
    }
