"""The mechanic for things: what is left behind, and what is shown."""

from collections.abc import Collection, Iterable
from typing import Any

from rules.engine.analysis import SceneAnalysis
from rules.engine.facts import BEARER, Fact
from rules.engine.mechanic import Mechanic, Section
from rules.engine.step import Step
from rules.language.things import counted
from rules.mechanics.core.tracks.giving import GIVE, SHARE
from rules.mechanics.core.tracks.holders import carried
from rules.model.events import Remark
from rules.model.messages import N_, Message
from rules.model.records import replace
from rules.model.state import Campaign, Character
from rules.model.text import fold, unused

LEFT_BEHIND = Remark(
    "things-left", N_("{who} carried {things}. `give stash all from={who:quoted}` takes it.")
)


def in_words(campaign: Campaign, things: dict[str, int], language: str) -> str:
    """Return some things with their counts, with commas between them."""
    return ", ".join(counted(campaign, name, count, language) for name, count in things.items() if count)


class Things(Mechanic):
    """The rules for things and money. `spend` is among the verbs of tracks."""

    section = Section.CHARACTERS
    verbs = (GIVE, SHARE)

    def on_removal(self, step: Step, leaving: Collection[str]) -> None:
        """Keep what was carried by those who leave for good, so that it can still be taken."""
        for character in (step.cast[id] for id in leaving):
            if (things := carried(character)) and not character.party:
                dropped = step.encounter.dropped
                name = unused(character.name, set(map(fold, dropped)))
                step.encounter = replace(step.encounter, dropped=dropped | {name: things})
                step.remark(LEFT_BEHIND(who=name, things=in_words(step.campaign, things, step.language)))

    def facts(self, analysis: SceneAnalysis, character: Character) -> Iterable[Fact]:
        """Yield one line of the sheet for all that a character carries. It has no tag on the board."""
        if character.things and (
            text := in_words(analysis.scene.campaign, character.things, analysis.language)
        ):
            yield Fact(label=Message("carries"), value=text, edit=(GIVE.term, BEARER, ""))

    def report_character(self, analysis: SceneAnalysis, character: Character) -> dict[str, Any]:
        """Return the JSON key for a character's things."""
        return {"things": carried(character)}

    def report(self, analysis: SceneAnalysis) -> dict[str, Any]:
        """Return the JSON key for the stash."""
        return {"stash": dict(analysis.scene.campaign.stash)}
