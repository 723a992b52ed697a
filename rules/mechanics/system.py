"""Choosing the game."""

from collections.abc import Iterable
from typing import Any

from rules.engine import validity
from rules.engine.analysis import SceneAnalysis
from rules.engine.mechanic import Mechanic, Section
from rules.engine.step import Step
from rules.language.kinds import Text
from rules.language.verb import Context, Param, Verb
from rules.mechanics.core.menus import ENCOUNTER_KEY
from rules.mechanics.core.statuses.effects import check_effects
from rules.model.events import EventKind, Remark, Tone
from rules.model.messages import N_, Refusal
from rules.model.pack import both
from rules.model.records import replace
from rules.model.scene import scene_of
from rules.model.state import Campaign
from rules.model.terms import Term
from rules.packs.shelf import bundled_names, pack_of

CHOSEN = EventKind("system", N_("The game is now {game:both}."), Tone.NOTICE)
AS_THEY_WERE = Remark("as-they-were", N_("Sheets keep their numbers, which this game may read differently."))


def system(step: Step, name: str) -> None:
    """Run `system`: change the campaign to another pack.

    Refuse if any encounter could not be played by it.
    """
    before = step.snapshot()
    name, lines = step.outside.find_pack(name)
    if (name, lines) == (before.system, before.pack):
        return
    campaign = replace(before, system=name, pack=lines)
    try:
        _check_playable(step, campaign)
    except Refusal as refusal:
        raise Refusal(
            "{game:both} cannot take over yet. {problem}",
            game=both(pack_of(campaign).title),
            problem=refusal.message,
        ) from None
    step.open(campaign)
    step.tell(CHOSEN, game=both(step.pack.title))
    if name != before.system and any(
        sheet.traits for sheet in (*step.cast.values(), *campaign.party.values())
    ):
        step.remark(AS_THEY_WERE())


def _check_playable(step: Step, campaign: Campaign) -> None:
    """Refuse a campaign whose party or any of whose encounters is invalid under its pack.

    Every encounter is checked, or one that waits could never be entered again.
    """
    for member in campaign.party.values():
        check_effects(pack_of(campaign), member, ())
    validity.check(campaign, step.rulebook)
    for encounter in campaign.encounters.values():
        step.rulebook.check_playable(scene_of(campaign, encounter))


class GameName(Text):
    """The argument that names a pack, by name or path. It suggests the bundled ones."""

    def choices(self, context: Context) -> Iterable[str]:
        """Return the names of the bundled packs."""
        return bundled_names()


SYSTEM = Verb(
    Term("system", "sistema", "game", "juego"),
    N_("Choose the game: a bundled pack, or your own by its name or path."),
    (Param(Term("name", "nombre"), GameName(), N_("which game"), required=True),),
    system,
    ENCOUNTER_KEY,
    "gj",
    deferrable=False,
    previewed=False,
)


class System(Mechanic):
    """The `system` verb, and the game's name in JSON."""

    section = Section.CAMPAIGN
    verbs = (SYSTEM,)

    def report(self, analysis: SceneAnalysis) -> dict[str, Any]:
        """Return the JSON key for the name of the game."""
        return {"system": analysis.scene.campaign.system}
