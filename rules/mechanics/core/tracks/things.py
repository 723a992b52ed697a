"""The mechanic for things: what is left behind, and what is shown."""

from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from rules.engine.analysis import SceneAnalysis
from rules.engine.facts import BEARER, Fact
from rules.engine.mechanic import Mechanic, Section
from rules.engine.step import Scratch, Step
from rules.language.things import counted
from rules.mechanics.core.tracks.gauges import settle_gauges
from rules.mechanics.core.tracks.giving import GIVE, SHARE
from rules.mechanics.core.tracks.holders import carried
from rules.model.events import Remark
from rules.model.messages import N_, Message
from rules.model.records import replace
from rules.model.state import Campaign, Character
from rules.model.terms import XP
from rules.model.text import fold, unused

LEFT_BEHIND = Remark(
    "things-left", N_("{who} carried {things}. `give stash all from={who:quoted}` takes it.")
)


def in_words(campaign: Campaign, things: dict[str, int], language: str) -> str:
    """Return some things with their counts, with commas between them."""
    return ", ".join(counted(campaign, name, count, language) for name, count in things.items() if count)


class Leaving(Scratch):
    """The NPCs who have just left a scene with things, and how many characters the other scenes then had."""

    who: tuple[Character, ...] = ()
    scene: str = ""
    heads_elsewhere: int = 0


def _heads_elsewhere(step: Step) -> int:
    """Return how many characters the other open scenes have."""
    others = (scene for id, scene in step.campaign.encounters.items() if id != step.encounter.id)
    return sum(len(scene.characters) for scene in others)


def _leave_behind(step: Step, character: Character) -> None:
    """Keep what a removed character carried in the scene, where it can still be taken, and say so."""
    dropped, things = step.encounter.dropped, carried(character)
    name = unused(character.name, set(map(fold, dropped)))
    step.encounter = replace(step.encounter, dropped=dropped | {name: things})
    step.remark(LEFT_BEHIND(who=name, things=in_words(step.campaign, things, step.language)))


class Things(Mechanic):
    """The rules for things and money. `spend` is among the verbs of tracks."""

    section = Section.CHARACTERS
    verbs = (GIVE, SHARE)

    def on_removal(self, step: Step, leaving: Collection[str]) -> None:
        """Note the NPCs who leave with things. Whether they are only going elsewhere is not yet known."""
        laden = [step.cast[id] for id in leaving if carried(step.cast[id]) and not step.cast[id].party]
        if laden:
            noted = step.scratch(Leaving)
            noted.who, noted.scene = (*noted.who, *laden), step.encounter.id
            noted.heads_elsewhere = _heads_elsewhere(step)

    def settle(self, step: Step) -> None:
        """Settle the gauges, keep what NPCs leave for good, and forget what a scene hid once it is open."""
        if step.campaign.stash:
            settle_gauges(step)
        if step.encounter.unseen_things and not step.encounter.preparing:
            step.encounter = replace(step.encounter, unseen_things={})
        noted = step.scratch(Leaving)
        who, noted.who = noted.who, ()
        if who and (noted.scene, noted.heads_elsewhere) == (step.encounter.id, _heads_elsewhere(step)):
            for character in who:
                _leave_behind(step, character)

    @contextmanager
    def changing_scene(self, step: Step) -> Iterator[None]:
        """Have a scene that is a copy hide nothing, since nothing has been given in it."""
        before = step.campaign.encounters
        yield
        if step.encounter.unseen_things and step.encounter.id not in before:
            step.encounter = replace(step.encounter, unseen_things={})

    def facts(self, analysis: SceneAnalysis, character: Character) -> Iterable[Fact]:
        """Yield one line of the sheet for all that a character carries, and one for their experience."""
        if not character.things:
            return
        gear = {name: count for name, count in character.things.items() if not XP.matches(name)}
        earned = {name: count for name, count in character.things.items() if name not in gear}
        for label, things in ((Message("carries"), gear), (Message("has earned"), earned)):
            if text := in_words(analysis.scene.campaign, things, analysis.language):
                yield Fact(label=label, value=text, edit=(GIVE.term, BEARER, ""))

    def report_character(self, analysis: SceneAnalysis, character: Character) -> dict[str, Any]:
        """Return the JSON key for a character's things."""
        return {"things": carried(character)}

    def report(self, analysis: SceneAnalysis) -> dict[str, Any]:
        """Return the JSON key for the stash."""
        return {"stash": dict(analysis.scene.campaign.stash)}
