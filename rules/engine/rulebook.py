"""The mechanics together: the order of the turn, and each question put to all of them."""

from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from functools import lru_cache
from heapq import merge
from typing import Any

from rules.dice.purposes import Purpose
from rules.dice.rolls import Request, Roll
from rules.engine.analysis import SceneAnalysis
from rules.engine.facts import Expectation, Fact, Harm
from rules.engine.mechanic import Mechanic, Section
from rules.engine.rolling import make_rolls
from rules.engine.step import DamageTaken, Step, Stretch
from rules.language.verb import Context, Lexicon, Verb
from rules.model.events import EventKind, Tone
from rules.model.messages import N_
from rules.model.pack import Moment, Pack
from rules.model.records import replace
from rules.model.scene import OwnTurns, Scene
from rules.model.state import Character, Encounter, Round
from rules.model.whereabouts import turns_behind

TURNED = EventKind("turn", N_("Turn {turn}."), Tone.QUIET, plays=True)


@lru_cache(maxsize=32)
def _lexicon(rulebook: "Rulebook", pack: Pack) -> Lexicon:
    return Lexicon(rulebook.verbs, pack, rulebook.purposes)


def _all_but(step: Step, ids: Collection[str]) -> Collection[str]:
    """In the order of the list."""
    done = set(ids)
    return {id: None for id in step.cast if id not in done}


class Rulebook:
    def __init__(self, *mechanics: Mechanic) -> None:
        self.mechanics = mechanics
        self.sections = {
            section: [verb for each in mechanics if each.section is section for verb in each.verbs]
            for section in Section
        }
        self.verbs: Sequence[Verb] = [verb for verbs in self.sections.values() for verb in verbs]
        # These are asked about every character on every turn, so only those with an answer are.
        self._harming = self._overriding(Mechanic.harms)
        self._rolling = self._overriding(Mechanic.rolls_ahead)
        self._showing = self._overriding(Mechanic.facts)
        self._minding_damage = self._overriding(Mechanic.on_damage)
        self._burying = self._overriding(Mechanic.on_death)
        self._minding_starts = self._overriding(Mechanic.on_turn_start)
        self._minding_ends = self._overriding(Mechanic.on_turn_end)
        self._settling = self._overriding(Mechanic.settle)
        self._following_up = self._overriding(Mechanic.follow_up)
        self._offering = self._overriding(Mechanic.offer)
        self._personal = [each for each in mechanics if each.personal]

    def lexicon(self, pack: Pack) -> Lexicon:
        return _lexicon(self, pack)

    def sections_under(self, pack: Pack) -> dict[Section, list[Verb]]:
        """For the help: each verb that the game has, and its variant."""
        by_term = {each.term: each for each in self.lexicon(pack)}
        offered = {
            section: [
                form
                for each in verbs
                if (verb := by_term.get(each.term))
                for form in (verb, verb.variant)
                if form
            ]
            for section, verbs in self.sections.items()
        }
        return {section: verbs for section, verbs in offered.items() if verbs}

    def _overriding(self, hook: Callable[..., Any]) -> list[Mechanic]:
        return [each for each in self.mechanics if getattr(type(each), hook.__name__) is not hook]

    def play_turn(self, step: Step) -> None:
        """Who rolls, and how, is fixed before anything happens."""
        rolls, so_far = make_rolls(step, self.rolls(step)), step.encounter.round
        step.new_turns += not turns_behind(step.campaign, step.encounter)
        step.encounter = replace(step.encounter, turn=step.encounter.turn + 1)
        step.tell(TURNED, turn=step.encounter.turn)
        self._start_turns(step, _all_but(step, so_far.begun))
        self._play_phases(step, self.mechanics, rolls)
        self._end_turns(step, _all_but(step, so_far.acted))
        step.encounter = replace(step.encounter, round=Round())
        self._conclude(step)
        while self._follow_up(step):
            self._conclude(step)

    def play_own_turns(self, step: Step, turns: OwnTurns) -> None:
        """Start or end the turns of some, for whom `play_turn` then leaves that part out."""
        so_far, told = step.encounter.round, len(step.events)
        self._start_turns(step, dict.fromkeys(turns.starting))
        if so_far.own_turns:
            step.own_turns = turns
            owed = [request for each in self._personal for request in each.rolls(step)]
            self._play_phases(step, self._personal, make_rolls(step, owed))
            step.own_turns = None
        self._end_turns(step, dict.fromkeys(turns.ending))
        so_far = replace(so_far, begun=(*so_far.begun, *turns.starting), acted=(*so_far.acted, *turns.ending))
        step.encounter = replace(step.encounter, round=so_far)
        if len(step.events) > told:
            self.finish(step)

    def play_dangers(self, step: Step, turns: OwnTurns) -> list[Roll]:
        """Play one turn's rolls and harm for some alone, and return the rolls. Nothing counts down."""
        step.own_turns = turns
        owed = [request for each in self._personal for request in each.rolls(step)]
        rolls = make_rolls(step, owed) if owed else []
        self._play_rolls_and_harm(step, self._personal, rolls)
        step.own_turns = None
        return rolls

    def falling_due(self, scene: Scene, stretch: Stretch) -> Iterator[int]:
        return merge(*(each.falling_due(scene, stretch) for each in self.mechanics))

    def play_stretch(self, step: Step, stretch: Stretch) -> None:
        """Many turns at once, unless a round is under way: that has to be ended by a stretch of one."""
        so_far = step.encounter.round
        if stretch.turns:
            self._start_turns(step, _all_but(step, so_far.begun))
        for each in self.mechanics:
            each.pass_time(step, stretch)
        if stretch.turns:
            self._end_turns(step, _all_but(step, so_far.acted))
            step.encounter = replace(step.encounter, round=Round())
        self.finish(step)

    def refresh(self, step: Step, who: Collection[str], moment: Moment) -> None:
        for each in self.mechanics:
            each.refresh(step, who, moment)

    def play_day(self, step: Step) -> None:
        requests = [request for each in self.mechanics for request in each.daily_rolls(step)]
        rolls = make_rolls(step, requests) if requests else []
        for each in self.mechanics:
            each.pass_day(step, rolls)
        self.finish(step)

    def _play_phases(self, step: Step, mechanics: Sequence[Mechanic], rolls: Sequence[Roll]) -> None:
        self._play_rolls_and_harm(step, mechanics, rolls)
        for each in mechanics:
            each.count_down(step)

    def _play_rolls_and_harm(self, step: Step, mechanics: Sequence[Mechanic], rolls: Sequence[Roll]) -> None:
        told = len(step.events)
        for each in mechanics:
            each.act(step, rolls)
        for each in mechanics:
            each.hurt(step)
        for each in mechanics:
            each.after_harm(step, rolls)
        if len(step.events) > told:
            self.settle(step)

    def _start_turns(self, step: Step, who: Collection[str]) -> None:
        if who:
            for each in self._minding_starts:
                each.on_turn_start(step, who)

    def _end_turns(self, step: Step, who: Collection[str]) -> None:
        if who:
            for each in self._minding_ends:
                each.on_turn_end(step, who)

    def play_harm(self, step: Step) -> None:
        """The part of a turn that no die decides, which foresight can therefore play ahead."""
        for each in self.mechanics:
            each.hurt(step)

    def _conclude(self, step: Step) -> None:
        for each in self.mechanics:
            each.conclude(step)

    def _follow_up(self, step: Step) -> bool:
        if was_due := any(each.follow_up(step) for each in self._following_up):
            self.settle(step)
        return was_due

    def settle(self, step: Step) -> None:
        for character in [each for each in step.cast.values() if each.dead]:
            cleared = character
            for each in self._burying:
                cleared = each.on_death(cleared)
            step.put(character if cleared == character else cleared)
        for each in self._settling:
            each.settle(step)

    def finish(self, step: Step) -> None:
        """All that follows from a command."""
        self.settle(step)
        while self._follow_up(step):
            pass

    def offer(self, step: Step) -> None:
        for each in self._offering:
            each.offer(step)

    def rolls(self, scene: Scene) -> list[Request]:
        return [request for each in self.mechanics for request in each.rolls(scene)]

    def rolls_ahead(self, scene: Scene, character: Character) -> list[tuple[Purpose, range]]:
        return [roll for each in self._rolling for roll in each.rolls_ahead(scene, character)]

    def purposes(self, scene: Scene, character: Character) -> list[Purpose]:
        return [purpose for each in self._rolling for purpose in each.purposes(scene, character)]

    def harms(self, scene: Scene, character: Character) -> list[Harm]:
        return [harm for each in self._harming for harm in each.harms(scene, character)]

    def on_damage(self, step: Step, before: Character, taken: DamageTaken) -> None:
        for each in self._minding_damage:
            each.on_damage(step, before, taken)

    def on_down(self, step: Step, id: str) -> None:
        for each in self.mechanics:
            each.on_down(step, step.cast[id])

    def on_rising(self, step: Step, before: Character) -> None:
        for each in self.mechanics:
            each.on_rising(step, before)

    def on_healing(self, step: Step, id: str) -> None:
        for each in self.mechanics:
            each.on_healing(step, step.cast[id])

    def on_air_change(self, step: Step, id: str, *, had_air: bool, is_forewarned: bool) -> None:
        for each in self.mechanics:
            each.on_air_change(step, step.cast[id], had_air=had_air, is_forewarned=is_forewarned)

    def on_arrival(self, step: Step, arriving: Collection[str]) -> None:
        for each in self.mechanics:
            each.on_arrival(step, arriving)

    def on_fleeing(self, step: Step, fleeing: Collection[str]) -> None:
        for each in self.mechanics:
            each.on_fleeing(step, fleeing)

    def on_forgetting_place(self, step: Step, id: str) -> None:
        for each in self.mechanics:
            each.on_forgetting_place(step, step.places[id])

    @contextmanager
    def changing_scene(self, step: Step) -> Iterator[None]:
        with ExitStack() as stack:
            for each in self.mechanics:
                stack.enter_context(each.changing_scene(step))
            yield

    def on_removal(self, step: Step, leaving: Collection[str]) -> None:
        for each in self.mechanics:
            each.on_removal(step, leaving)

    def on_ending(self, step: Step) -> None:
        for each in self.mechanics:
            each.on_ending(step)

    def on_copy(self, character: Character) -> Character:
        for each in self.mechanics:
            character = each.on_copy(character)
        return character

    def check(self, context: Context, earlier: Encounter | None) -> None:
        for each in self.mechanics:
            each.check(context, earlier)

    def fill_in(self, step: Step) -> None:
        for each in self.mechanics:
            each.fill_in(step)

    def check_playable(self, scene: Scene) -> None:
        for each in self.mechanics:
            each.check_playable(scene)

    def facts(self, analysis: SceneAnalysis, character: Character) -> list[Fact]:
        return [fact for each in self._showing for fact in each.facts(analysis, character)]

    def expects(self, analysis: SceneAnalysis) -> Iterator[Expectation]:
        """The most urgent first. Lazy, as a screen has room for only a few."""
        return merge(
            *(each.expects(analysis) for each in self.mechanics), key=lambda expectation: expectation.urgency
        )
