"""`Mechanic`, the base class of every rule: its verbs, and the hooks by which it takes part in the game.

The turn, the odds and the screens call these hooks, and keep no lists of rules.
"""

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
    """One rule of the game, which overrides the hooks that it needs.

    `Rulebook` calls each hook on the mechanics that override it, in the order of their list.
    """

    section: Section
    verbs: Sequence[Verb] = ()
    # Its part in the turn can be played for some alone: it goes by `Scene.starting` and `Scene.ending`.
    personal = False
    facts_are_secret = False  # all of its `facts` are for the GM, so the players' pages need not ask for them

    # Its part in the turn. `Rulebook.play_turn` gives the order.

    def rolls(self, scene: Scene) -> Iterable[Request]:
        """Return the rolls that this rule needs on the coming turn. Previews ask too, so change nothing."""
        return ()

    def rolls_ahead(self, scene: Scene, character: Character) -> Iterable[tuple[Purpose, range]]:
        """Return the purpose of each roll that a character will make, and on which of the coming turns.

        It is asked to match results that are typed ahead with their rolls. Assume that nothing changes.
        """
        return ()

    def purposes(self, scene: Scene, character: Character) -> Iterable[Purpose]:
        """Return the purposes of a character's rolls for which a result can be typed ahead.

        Only a mechanic that overrides `rolls_ahead` is asked.
        """
        return [purpose for purpose, _ in self.rolls_ahead(scene, character)]

    def harms(self, scene: Scene, character: Character) -> Iterable[Harm]:
        """Return the damage that this rule does to a character each turn.

        Do not deal it: the turn does that, and `down_in` counts it.
        """
        return ()

    def act(self, step: Step, rolls: Sequence[Roll]) -> None:
        """Use the turn's rolls, before any harm. `rolls` holds those of every mechanic."""

    def hurt(self, step: Step) -> None:
        """Deal the turn's harm, after every mechanic's `act`."""

    def after_harm(self, step: Step, rolls: Sequence[Roll]) -> None:
        """Use the turn's rolls, after the harm. `rolls` holds those of every mechanic."""

    def count_down(self, step: Step) -> None:
        """Take one turn off whatever lasts some turns, once the turn's rolls and harm are over."""

    def conclude(self, step: Step) -> None:
        """Judge what depends on how the turn has gone. It is called last, and again after each follow-up."""

    def on_turn_start(self, step: Step, who: Collection[str]) -> None:
        """React to the start of some characters' own turns, given their ids.

        When the turn is stepped, it is called for all whose own turn had not started.
        """

    def on_turn_end(self, step: Step, who: Collection[str]) -> None:
        """React to the end of some characters' own turns, given their ids.

        When the turn is stepped, it is called for all whose own turn had not ended.
        """

    # Its part in a wait, a rest, or the hours of a day.

    def falling_due(self, scene: Scene, stretch: Stretch) -> Iterable[int]:
        """Return, in order, the seconds into a stretch at which this rule will have a follow-up.

        It is asked before time passes, so that the wait can be cut at those moments.
        """
        return ()

    def pass_time(self, step: Step, stretch: Stretch) -> None:
        """Let a stretch of time pass at once.

        Nothing falls due before its end, and its turns count for those that `Scene.starting` and
        `Scene.ending` give.
        """

    def refresh(self, step: Step, who: Collection[str], moment: Moment) -> None:
        """Give the characters with these ids whatever comes back with a rest, a day or a session."""

    # Its part in a day, which no turn touches. The whole party is in the cast meanwhile.

    def before_days(self, step: Step) -> None:
        """Get ready for whole days to pass. It is called once by `days`, before any of them."""

    def daily_rolls(self, scene: Scene) -> Iterable[Request]:
        """Return the rolls that this rule needs for the day that is about to pass."""
        return ()

    def pass_day(self, step: Step, rolls: Sequence[Roll]) -> None:
        """Use the day's rolls, and take one day off whatever lasts some days."""

    # What follows from any command.

    def on_death(self, character: Character) -> Character:
        """Return a dead character without whatever the dead lose under this rule.

        It is called for all the dead before each `settle`, so calling it twice must change nothing more.
        """
        return character

    def put_in_order(self, step: Step) -> None:
        """Move this rule's state to where it now belongs. It is called at the start and the end of a step.

        Reading a file never calls it, so the history's changes still fit the file.
        """

    def settle(self, step: Step) -> None:
        """Catch up with whoever has died, gone down or left.

        It is called after each command and each follow-up, and after a turn's harm if anything happened.
        """

    def follow_up(self, step: Step) -> bool:
        """Do one thing that has fallen due, such as a timer, and return whether there was one.

        It is called after each command and each turn, until every mechanic returns False.
        """
        return False

    def offer(self, step: Step) -> None:
        """Offer the GM any command that the step calls for, once the step and its follow-ups are over."""

    def on_damage(self, step: Step, before: Character, taken: DamageTaken) -> None:
        """React to damage that a character has just taken, and that did not kill them outright.

        `before` is how they were. If it brought them to 0 hit points, that is yet to be told.
        """

    def on_down(self, step: Step, character: Character) -> None:
        """React to a character who has just dropped to 0 hit points, and lived."""

    def on_rising(self, step: Step, before: Character) -> None:
        """React to a character who is up again. `before` is how they were: down, or dead."""

    def on_healing(self, step: Step, character: Character) -> None:
        """React to a character who has just gained hit points."""

    def on_air_change(self, step: Step, character: Character, *, had_air: bool, is_forewarned: bool) -> None:
        """React to a character who has left a place without air, or is now in one.

        It may be the place that has changed. If `is_forewarned`, they had time to take a breath.
        """

    def on_arrival(self, step: Step, arriving: Collection[str]) -> None:
        """React to characters who have just joined the encounter, given their ids.

        When the GM comes to an encounter, it is called for the whole cast.
        """

    def on_fleeing(self, step: Step, fleeing: Collection[str]) -> None:
        """React to characters who are leaving the fight but not the encounter, given their ids."""

    def on_forgetting_place(self, step: Step, place: Place) -> None:
        """Let go of a place that is about to be deleted."""

    def changing_scene(self, step: Step) -> AbstractContextManager[None]:
        """Return a context that surrounds the move to another encounter, to carry things along."""
        return nullcontext()

    def on_removal(self, step: Step, leaving: Collection[str]) -> None:
        """Let go of characters who are about to leave the encounter, given their ids."""

    def on_renaming(self, step: Step, before: Character) -> None:
        """React to a character having been given a new name. `before` has the old one."""

    def on_ending(self, step: Step) -> None:
        """React to the end of the current encounter, just before it is put away."""

    def on_copy(self, character: Character) -> Character:
        """Return a character's sheet as a template or a fresh copy is to hold it, with nothing spent."""
        return character

    # Its saved state. The bounds in the state's annotations are checked already.

    def check(self, context: Context, earlier: Encounter | None) -> None:
        """Raise `Invalid` if this rule's state in an encounter is wrong, with a path from the encounter.

        It is called when a file is read and before a step is saved. `earlier` is the encounter when it was
        last valid, so whatever is unchanged since then can be skipped.
        """

    def check_playable(self, scene: Scene) -> None:
        """Raise `Invalid` if this rule could not play the scene with the sheets as they now are.

        Unlike `check`, it is skipped for an encounter that waits, as the party's sheets change meanwhile.
        """

    def fill_in(self, step: Step) -> None:
        """Add to a file that is being read whatever follows from the rest, and may have been left out.

        Raises `Invalid`.
        """

    def repair(self, context: Context) -> Iterable[Message]:
        """Repair what a release could save but is now invalid, and return a notice of each change.

        It is called when a file or a history is read, and changes `context.scene`.
        """
        return ()

    # What it shows.

    def facts(self, analysis: SceneAnalysis, character: Character) -> Iterable[Fact]:
        """Return what the board and the sheets are to show of a character under this rule."""
        return ()

    def expects(self, analysis: SceneAnalysis) -> Iterable[Expectation]:
        """Return this rule's lines for the Next turn panel, the most urgent first."""
        return ()

    def effects(self, analysis: SceneAnalysis, character: Character) -> Iterable[tuple[str, dict[str, Any]]]:
        """Return this rule's entries under `effects` in a character's JSON, each with its name."""
        return ()

    def report_character(self, analysis: SceneAnalysis, character: Character) -> dict[str, Any]:
        """Return this rule's keys in a character's JSON."""
        return {}

    def report(self, analysis: SceneAnalysis) -> dict[str, Any]:
        """Return this rule's keys at the top of the JSON."""
        return {}
