"""The attacks of a forecast, each planned once for all its futures."""

from contextlib import suppress

import msgspec
from msgspec import Struct

from rules.foresight.precedents import Precedents
from rules.mechanics.fights.planning import AttackOrder, PlannedBlow, plan_blows
from rules.model.house_rules import HouseRules
from rules.model.messages import Refusal
from rules.model.records import replace
from rules.model.scene import Scene
from rules.model.state import Character


class Plan(Struct, frozen=True):
    """An attack and its blows, with the sheets and house rules from which they were planned."""

    sheets: list[Character]
    rules: HouseRules
    attack: AttackOrder
    blows: list[PlannedBlow]
    runs_commands: bool  # a blow that hits may do more than damage
    precedents: list[Precedents]  # for each blow, or none if every one must be judged anew


class Plans:
    """A cache of planned attacks, good wherever those concerned differ only in hit points or initiative."""

    def __init__(self) -> None:
        self._known: dict[tuple[str, ...], Plan] = {}
        self._precedents: dict[bytes, list[Precedents]] = {}  # shared by all who have the same sheets

    def of(self, scene: Scene, ids: tuple[str, ...]) -> Plan:
        """Return the plan of an attack by the first of these on the rest. If refused, it has no blows."""
        sheets = []
        for id in ids:
            sheets.append(replace(scene.cast[id], hp=1, temp_hp=0, targets=(), initiative=None))
        known = self._known.get(ids)
        if not (known and known.sheets == sheets and known.rules is scene.rules):
            known = self._known[ids] = self._plan(scene, sheets)
        return known

    def _plan(self, scene: Scene, sheets: list[Character]) -> Plan:
        """Plan an attack anew, by the first of these sheets on the rest."""
        fighter, *targets = (sheet.id for sheet in sheets)
        attack, blows = AttackOrder({fighter: tuple(targets)}), []
        with suppress(Refusal):  # `assumptions` names them
            blows = plan_blows(scene, attack)
        runs_commands = any(blow.then for blow in blows)
        # A blow may use up a condition or an addition, which changes the next. A pool falls in too many ways.
        may_change = runs_commands or any(sheet.statuses for sheet in sheets)
        precedents = []
        if not (may_change or any(blow.added or blow.aim.is_pool for blow in blows)):
            nameless = [replace(sheet, id="", name="", text=()) for sheet in sheets]
            key = msgspec.json.encode((nameless, scene.rules))
            precedents = self._precedents.setdefault(key, [{} for _ in blows])
        return Plan(sheets, scene.rules, attack, blows, runs_commands, precedents)
