"""All that a rule can declare. The turn, the odds and the screens ask these, and keep no lists."""

from collections.abc import Collection, Iterable, Sequence
from contextlib import AbstractContextManager, nullcontext
from enum import Enum
from typing import Any

from rules.dice.purposes import Purpose
from rules.dice.rolls import Request, Roll
from rules.engine.analysis import SceneAnalysis
from rules.engine.facts import Expectation, Fact, Harm
from rules.engine.step import DamageTaken, Step, Stretch
from rules.language.verb import Context, Verb
from rules.model.messages import N_, Message
from rules.model.pack import Moment
from rules.model.scene import Scene
from rules.model.state import Character, Encounter, Place


class Section(Enum):
    """The parts of the help, in order."""

    TURN = N_("The turn")
    CHARACTERS = N_("Characters")
    HARM = N_("Harm")
    FIGHTS = N_("Fights")
    ACTIONS = N_("Ongoing actions")
    ROLLS = N_("Rolls")
    CAMPAIGN = N_("The campaign")


class Mechanic:
    """A rule overrides what it needs. Within each hook, mechanics go in the order of their list."""

    section: Section
    verbs: Sequence[Verb] = ()
    # Its part in the turn can be played for some alone: it goes by `Scene.starting` and `Scene.ending`.
    personal = False

    # Its part in the turn. `Rulebook.play_turn` gives the order.

    def rolls(self, scene: Scene) -> Iterable[Request]:
        """The rolls that it owes on the coming turn."""
        return ()

    def rolls_ahead(self, scene: Scene, character: Character) -> Iterable[tuple[Purpose, range]]:
        """Each roll's purpose, and the coming turns on which they make it if nothing changes."""
        return ()

    def purposes(self, scene: Scene, character: Character) -> Iterable[Purpose]:
        """Those of their rolls for which a result can be typed ahead."""
        return [purpose for purpose, _ in self.rolls_ahead(scene, character)]

    def harms(self, scene: Scene, character: Character) -> Iterable[Harm]:
        """The damage that it does them each turn. The turn deals it, and `down_in` counts it."""
        return ()

    def act(self, step: Step, rolls: Sequence[Roll]) -> None:
        """Use the turn's rolls, before any harm."""

    def hurt(self, step: Step) -> None:
        """Deal the turn's harm."""

    def after_harm(self, step: Step, rolls: Sequence[Roll]) -> None:
        """Use the turn's rolls, after the harm."""

    def count_down(self, step: Step) -> None:
        """Whatever lasts some turns has one fewer."""

    def conclude(self, step: Step) -> None:
        """Judge what depends on how the turn has gone. It is asked again after each follow-up."""

    def on_turn_start(self, step: Step, who: Collection[str]) -> None:
        """Their own turns start, or the turn is stepped before those have."""

    def on_turn_end(self, step: Step, who: Collection[str]) -> None:
        """Likewise, for the end."""

    # Its part in a wait, a rest, or the hours of a day.

    def falling_due(self, scene: Scene, stretch: Stretch) -> Iterable[int]:
        """After how many seconds of it there will be something to follow up, in order."""
        return ()

    def pass_time(self, step: Step, stretch: Stretch) -> None:
        """Nothing falls due before its end. Turns count for those that `Scene.starting` and `ending` give."""

    def refresh(self, step: Step, who: Collection[str], moment: Moment) -> None:
        """Give them back what a rest, a day or a session does."""

    # Its part in a day, which no turn touches. The whole party is in the cast meanwhile.

    def daily_rolls(self, scene: Scene) -> Iterable[Request]:
        return ()

    def pass_day(self, step: Step, rolls: Sequence[Roll]) -> None:
        """Use the day's rolls, and count down whatever lasts some days."""

    # What follows from any command.

    def on_death(self, character: Character) -> Character:
        """The dead, without what they lose. It must leave alone someone who has lost it already."""
        return character

    def settle(self, step: Step) -> None:
        """Catch up with whoever has died, gone down or left."""

    def follow_up(self, step: Step) -> bool:
        """Do one thing that has fallen due. False if there is none."""
        return False

    def offer(self, step: Step) -> None:
        """The step is over. Offer the GM whatever it calls for."""

    def on_damage(self, step: Step, before: Character, taken: DamageTaken) -> None:
        """They have just taken damage, and lived. If it brought them down, that is yet to be told."""

    def on_down(self, step: Step, character: Character) -> None:
        """They have just dropped to 0 hit points, and lived."""

    def on_rising(self, step: Step, before: Character) -> None:
        """They are up again. `before` is how they were: down, or dead."""

    def on_healing(self, step: Step, character: Character) -> None:
        """They have just gained hit points."""

    def on_air_change(self, step: Step, character: Character, *, had_air: bool, is_forewarned: bool) -> None:
        """They have left a place without air, or are now in one. It may be the place that has changed."""

    def on_arrival(self, step: Step, arriving: Collection[str]) -> None:
        """These have just joined the encounter, or the GM has just come to it."""

    def on_fleeing(self, step: Step, fleeing: Collection[str]) -> None:
        """These are leaving the fight, though not the encounter."""

    def on_forgetting_place(self, step: Step, place: Place) -> None:
        """It is about to be deleted."""

    def changing_scene(self, step: Step) -> AbstractContextManager[None]:
        """It surrounds the move to another encounter, for whatever has to come along."""
        return nullcontext()

    def on_removal(self, step: Step, leaving: Collection[str]) -> None:
        """These are about to leave the encounter."""

    def on_ending(self, step: Step) -> None:
        """The encounter is about to end."""

    def on_copy(self, character: Character) -> Character:
        """Their sheet, as a template is to hold it."""
        return character

    # Its saved state. The bounds in the state's annotations are checked already.

    def check(self, context: Context, earlier: Encounter | None) -> None:
        """Raises `Invalid`, with a path from the encounter. It was valid as it stood `earlier`."""

    def check_playable(self, scene: Scene) -> None:
        """Likewise, for the current encounter alone: the party's sheets change while the others wait."""

    def fill_in(self, step: Step) -> None:
        """Add what follows from the rest, and a file written by hand may leave out. Raises `Invalid`."""

    def mend(self, context: Context) -> Iterable[Message]:
        """Change what a release could save but that is now invalid, and say so."""
        return ()

    # What it shows.

    def facts(self, analysis: SceneAnalysis, character: Character) -> Iterable[Fact]:
        return ()

    def expects(self, analysis: SceneAnalysis) -> Iterable[Expectation]:
        """The most urgent first."""
        return ()

    def effects(self, analysis: SceneAnalysis, character: Character) -> Iterable[tuple[str, dict[str, Any]]]:
        """Its entries under `effects` in a character's JSON."""
        return ()

    def report_character(self, analysis: SceneAnalysis, character: Character) -> dict[str, Any]:
        """Its keys in a character's JSON."""
        return {}

    def report(self, analysis: SceneAnalysis) -> dict[str, Any]:
        """Its keys at the top of the JSON."""
        return {}
