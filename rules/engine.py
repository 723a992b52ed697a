"""The one way through: a command applied to a campaign."""

from collections.abc import Callable, Mapping
from typing import Any

from msgspec import Struct

from rules import validity
from rules.events import Event
from rules.grammar import parser
from rules.grammar.verb import Command, Context
from rules.messages import Refusal
from rules.rolls import Roll, RollsNeeded
from rules.scene import UNCHANGED, Archive, Scene
from rules.state import Campaign, Encounter, Typed
from rules.verbs import VERBS, upkeep


class Applied(Struct, frozen=True):
    campaign: Campaign
    events: list[Event]
    rolls: list[Roll] = []
    verdict: dict[str, Any] = {}
    then: Command | None = None  # what is left of `next 5` or `until`, each turn being its own step
    archived: dict[str, Encounter] = {}  # ended encounters, by the name of the file that is to hold them

    @property
    def rest(self) -> str:
        """`then`, as a line."""
        return parser.spell(self.then, Context(Scene(self.campaign))) if self.then else ""


def parse(campaign: Campaign, line: str, language: str = "en") -> Command:
    """Read a line in either language. Raises `Refusal`."""
    return parser.parse(line, Context(Scene(campaign, VERBS), language))


def apply(
    campaign: Campaign,
    command: Command,
    *,
    answers: Mapping[int, Typed] | None = None,
    archive: Archive | None = None,
    language: str = "en",
) -> Applied | Refusal | RollsNeeded:
    """Pure. `answers` fill the gaps of an earlier `RollsNeeded`, by position."""
    scene = Scene(campaign, VERBS, language)
    scene.answers, scene.archive = answers or {}, archive
    try:
        return carry_out(scene, command.run)
    except (Refusal, RollsNeeded) as obstacle:
        return obstacle


def carry_out(scene: Scene, change: Callable[[Scene], None]) -> Applied:
    before = scene.campaign
    change(scene)
    upkeep.settle(scene)
    if scene.encounter.preparing and any(each.kind.plays for each in scene.events):
        scene.change_encounter(preparing=False)
    if not scene.events:
        scene.tell(UNCHANGED)
    campaign = scene.result()
    validity.check(campaign, scene.verbs, before)
    return Applied(
        campaign, scene.events + scene.remarks, scene.rolls, scene.verdict, scene.then, scene.archived
    )
