"""The mechanics together: the order of the turn, and each question put to all of them."""

from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from functools import lru_cache
from heapq import merge
from typing import Any, Concatenate, ParamSpec, TypeVar

from rules.dice.purposes import Purpose
from rules.dice.rolls import Request, Roll
from rules.engine.analysis import SceneAnalysis
from rules.engine.facts import Audience, Expectation, Fact, Harm
from rules.engine.mechanic import Mechanic, Section
from rules.engine.rolling import make_rolls
from rules.engine.step import Step, Stretch
from rules.language.verb import Lexicon, Verb
from rules.model.events import EventKind, Tone
from rules.model.messages import N_
from rules.model.pack import Pack
from rules.model.records import replace
from rules.model.scene import OwnTurns, Scene
from rules.model.state import Character, Round
from rules.model.whereabouts import turns_behind

TURNED = EventKind("turn", N_("Turn {turn}."), Tone.QUIET, plays=True)

HookArguments = ParamSpec("HookArguments")
HookResult = TypeVar("HookResult")


@lru_cache(maxsize=32)
def _lexicon(rulebook: "Rulebook", pack: Pack) -> Lexicon:
    """Build the lexicon of a game, once for each pack."""
    return Lexicon(rulebook.verbs, pack, rulebook.purposes)


def _all_but(step: Step, ids: Collection[str]) -> Collection[str]:
    """Return the ids of the cast except these, in the order of the cast."""
    done = set(ids)
    return {id: None for id in step.cast if id not in done}


def _overrides(mechanic: Mechanic, hook: Callable[..., Any]) -> bool:
    """Whether a mechanic's class replaces the base class's version of a hook."""
    return getattr(type(mechanic), hook.__name__) is not hook


class Listeners:
    """Some mechanics, whose hooks are called in the order of their list."""

    def __init__(self, mechanics: Sequence[Mechanic]) -> None:
        self._mechanics = mechanics
        self._by_hook: dict[Callable[..., Any], list[Callable[..., Any]]] = {}

    def of(
        self, hook: Callable[Concatenate[Mechanic, HookArguments], HookResult]
    ) -> Sequence[Callable[HookArguments, HookResult]]:
        """Return the bound method of each mechanic that overrides a hook of `Mechanic`."""
        if hook not in self._by_hook:
            self._by_hook[hook] = [
                getattr(mechanic, hook.__name__) for mechanic in self._mechanics if _overrides(mechanic, hook)
            ]
        return self._by_hook[hook]

    def notify(
        self,
        hook: Callable[Concatenate[Mechanic, HookArguments], None],
        *args: HookArguments.args,
        **kwargs: HookArguments.kwargs,
    ) -> None:
        """Call a hook of `Mechanic` on each mechanic that overrides it."""
        for listener in self.of(hook):
            listener(*args, **kwargs)


def _notifying(
    hook: Callable[Concatenate[Mechanic, HookArguments], None],
) -> Callable[Concatenate["Rulebook", HookArguments], None]:
    """Return a method for `Rulebook` that takes a hook's arguments and passes them to all the mechanics."""

    def notify(rulebook: "Rulebook", /, *args: HookArguments.args, **kwargs: HookArguments.kwargs) -> None:
        for listener in rulebook.listeners.of(hook):
            listener(*args, **kwargs)

    return notify


class Rulebook:
    """All the mechanics together. It plays turns and days, and passes each hook's call on to them."""

    refresh = _notifying(Mechanic.refresh)
    before_days = _notifying(Mechanic.before_days)
    put_in_order = _notifying(Mechanic.put_in_order)
    offer = _notifying(Mechanic.offer)
    on_damage = _notifying(Mechanic.on_damage)
    on_rising = _notifying(Mechanic.on_rising)
    on_arrival = _notifying(Mechanic.on_arrival)
    on_fleeing = _notifying(Mechanic.on_fleeing)
    on_removal = _notifying(Mechanic.on_removal)
    on_renaming = _notifying(Mechanic.on_renaming)
    on_ending = _notifying(Mechanic.on_ending)
    check = _notifying(Mechanic.check)
    check_playable = _notifying(Mechanic.check_playable)
    fill_in = _notifying(Mechanic.fill_in)

    def __init__(self, *mechanics: Mechanic) -> None:
        self.mechanics = mechanics
        self.sections: dict[Section, list[Verb]] = {section: [] for section in Section}
        for mechanic in mechanics:
            self.sections[mechanic.section] += mechanic.verbs
        self.verbs: Sequence[Verb] = [verb for verbs in self.sections.values() for verb in verbs]
        self.listeners = Listeners(mechanics)
        self._personal = Listeners([mechanic for mechanic in mechanics if mechanic.personal])
        self._open = Listeners([mechanic for mechanic in mechanics if not mechanic.facts_are_secret])
        self._rolling = [mechanic for mechanic in mechanics if _overrides(mechanic, Mechanic.rolls_ahead)]

    def lexicon(self, pack: Pack) -> Lexicon:
        """Return the verbs that a game has, as the parser needs them."""
        return _lexicon(self, pack)

    def sections_under(self, pack: Pack) -> dict[Section, list[Verb]]:
        """Return the verbs that a game has, each followed by its variants, by section of the help."""
        by_term = {verb.term: verb for verb in self.lexicon(pack)}
        offered: dict[Section, list[Verb]] = {}
        for section, declared in self.sections.items():
            for verb in [by_term[verb.term] for verb in declared if verb.term in by_term]:
                offered.setdefault(section, []).extend(verb.forms)
        return offered

    def play_turn(self, step: Step) -> None:
        """Step the turn: make its rolls, play its phases, and do whatever falls due.

        Who rolls, and how, is settled before anything happens.
        """
        rolls, so_far = make_rolls(step, self.rolls(step)), step.encounter.round
        step.new_turns += not turns_behind(step.campaign, step.encounter)
        step.encounter = replace(step.encounter, turn=step.encounter.turn + 1)
        step.tell(TURNED, turn=step.encounter.turn)
        self._start_turns(step, _all_but(step, so_far.begun))
        self._play_phases(step, self.listeners, rolls)
        self._end_turns(step, _all_but(step, so_far.acted))
        step.encounter = replace(step.encounter, round=Round())
        self._conclude(step)
        while self._follow_up(step):
            self._conclude(step)

    def play_own_turns(self, step: Step, turns: OwnTurns) -> None:
        """Start or end some characters' own turns. `play_turn` then leaves that part out for them."""
        so_far, told = step.encounter.round, len(step.events)
        self._start_turns(step, dict.fromkeys(turns.starting))
        if so_far.own_turns:
            step.own_turns = turns
            owed = [request for ask in self._personal.of(Mechanic.rolls) for request in ask(step)]
            self._play_phases(step, self._personal, make_rolls(step, owed))
            step.own_turns = None
        self._end_turns(step, dict.fromkeys(turns.ending))
        so_far = replace(so_far, begun=(*so_far.begun, *turns.starting), acted=(*so_far.acted, *turns.ending))
        step.encounter = replace(step.encounter, round=so_far)
        if len(step.events) > told:
            self.finish(step)

    def play_dangers(self, step: Step, turns: OwnTurns) -> list[Roll]:
        """Play one turn's rolls and harm for some characters, and return the rolls. Nothing counts down."""
        step.own_turns = turns
        owed = [request for ask in self._personal.of(Mechanic.rolls) for request in ask(step)]
        rolls = make_rolls(step, owed) if owed else []
        self._play_rolls_and_harm(step, self._personal, rolls)
        step.own_turns = None
        return rolls

    def falling_due(self, scene: Scene, stretch: Stretch) -> Iterator[int]:
        """Return, in order, the seconds into a stretch at which any mechanic will have a follow-up."""
        return merge(*(ask(scene, stretch) for ask in self.listeners.of(Mechanic.falling_due)))

    def play_stretch(self, step: Step, stretch: Stretch) -> None:
        """Let a stretch of time pass at once, and do whatever falls due at its end.

        A round that is under way must first be ended by a stretch of one turn.
        """
        so_far = step.encounter.round
        if stretch.turns:
            self._start_turns(step, _all_but(step, so_far.begun))
        self.listeners.notify(Mechanic.pass_time, step, stretch)
        if stretch.turns:
            self._end_turns(step, _all_but(step, so_far.acted))
            step.encounter = replace(step.encounter, round=Round())
        self.finish(step)

    def play_day(self, step: Step) -> None:
        """Make a day's rolls, let the day pass, and do whatever falls due."""
        requests = [request for ask in self.listeners.of(Mechanic.daily_rolls) for request in ask(step)]
        rolls = make_rolls(step, requests) if requests else []
        self.listeners.notify(Mechanic.pass_day, step, rolls)
        self.finish(step)

    def _play_phases(self, step: Step, mechanics: Listeners, rolls: Sequence[Roll]) -> None:
        """Play the middle of a turn for some mechanics: use the rolls, deal the harm, and count down."""
        self._play_rolls_and_harm(step, mechanics, rolls)
        mechanics.notify(Mechanic.count_down, step)

    def _play_rolls_and_harm(self, step: Step, mechanics: Listeners, rolls: Sequence[Roll]) -> None:
        """Call `act`, `hurt` and `after_harm` on some mechanics, and settle if anything happened."""
        told = len(step.events)
        mechanics.notify(Mechanic.act, step, rolls)
        mechanics.notify(Mechanic.hurt, step)
        mechanics.notify(Mechanic.after_harm, step, rolls)
        if len(step.events) > told:
            self.settle(step)

    def _start_turns(self, step: Step, who: Collection[str]) -> None:
        """Tell the mechanics that these characters' own turns start, if there are any."""
        if who:
            self.listeners.notify(Mechanic.on_turn_start, step, who)

    def _end_turns(self, step: Step, who: Collection[str]) -> None:
        """Tell the mechanics that these characters' own turns end, if there are any."""
        if who:
            self.listeners.notify(Mechanic.on_turn_end, step, who)

    def play_harm(self, step: Step) -> None:
        """Deal one turn's harm and nothing else, so that foresight can play it ahead without rolls."""
        self.listeners.notify(Mechanic.hurt, step)

    def _conclude(self, step: Step) -> None:
        """Have the mechanics judge what depends on how the turn has gone."""
        self.listeners.notify(Mechanic.conclude, step)

    def _follow_up(self, step: Step) -> bool:
        """Do the first thing that has fallen due, settle after it, and return whether there was one."""
        for follow_up in self.listeners.of(Mechanic.follow_up):
            if follow_up(step):
                self.settle(step)
                return True
        return False

    def settle(self, step: Step) -> None:
        """Take from the dead what they lose, and have the mechanics catch up with who is down or gone."""
        for character in [member for member in step.cast.values() if member.dead]:
            cleared = self.on_death(character)
            step.put(character if cleared == character else cleared)
        for catch_up in self.listeners.of(Mechanic.settle):
            catch_up(step)

    def finish(self, step: Step) -> None:
        """Do all that follows from a command: settle, and then run follow-ups until none is due."""
        self.settle(step)
        while self._follow_up(step):
            pass

    def rolls(self, scene: Scene) -> list[Request]:
        """Return every roll that the coming turn needs."""
        return [request for ask in self.listeners.of(Mechanic.rolls) for request in ask(scene)]

    def rolls_ahead(self, scene: Scene, character: Character) -> list[tuple[Purpose, range]]:
        """Return the purpose of each roll that a character will make, and on which coming turns."""
        return [roll for ask in self.listeners.of(Mechanic.rolls_ahead) for roll in ask(scene, character)]

    def purposes(self, scene: Scene, character: Character) -> list[Purpose]:
        """Return the purposes of a character's rolls for which a result can be typed ahead."""
        return [purpose for mechanic in self._rolling for purpose in mechanic.purposes(scene, character)]

    def harms(self, scene: Scene, character: Character) -> list[Harm]:
        """Return all the damage that a character takes each turn."""
        return [harm for ask in self.listeners.of(Mechanic.harms) for harm in ask(scene, character)]

    # These four take an id, so that each mechanic gets the record as the one before it left it.

    def on_down(self, step: Step, id: str) -> None:
        """Tell the mechanics that a character has dropped to 0 hit points."""
        for listener in self.listeners.of(Mechanic.on_down):
            listener(step, step.cast[id])

    def on_healing(self, step: Step, id: str) -> None:
        """Tell the mechanics that a character has gained hit points."""
        for listener in self.listeners.of(Mechanic.on_healing):
            listener(step, step.cast[id])

    def on_air_change(self, step: Step, id: str, *, had_air: bool, is_forewarned: bool) -> None:
        """Tell the mechanics that a character has left a place without air, or is now in one."""
        for listener in self.listeners.of(Mechanic.on_air_change):
            listener(step, step.cast[id], had_air=had_air, is_forewarned=is_forewarned)

    def on_forgetting_place(self, step: Step, id: str) -> None:
        """Tell the mechanics that a place is about to be deleted."""
        for listener in self.listeners.of(Mechanic.on_forgetting_place):
            listener(step, step.places[id])

    @contextmanager
    def changing_scene(self, step: Step) -> Iterator[None]:
        """Surround a move to another encounter with each mechanic's `changing_scene` context."""
        with ExitStack() as stack:
            for listener in self.listeners.of(Mechanic.changing_scene):
                stack.enter_context(listener(step))
            yield

    def on_death(self, character: Character) -> Character:
        """Return a dead character without all that the dead lose."""
        for listener in self.listeners.of(Mechanic.on_death):
            character = listener(character)
        return character

    def on_copy(self, character: Character) -> Character:
        """Return a character's sheet as a template or a fresh copy is to hold it."""
        for listener in self.listeners.of(Mechanic.on_copy):
            character = listener(character)
        return character

    def facts(self, analysis: SceneAnalysis, character: Character) -> list[Fact]:
        """Return all that the mechanics have to show of a character."""
        return [fact for ask in self.listeners.of(Mechanic.facts) for fact in ask(analysis, character)]

    def facts_for(self, audience: Audience, analysis: SceneAnalysis, character: Character) -> list[Fact]:
        """Return the facts about a character that are for the table, or those for its own player."""
        facts = (fact for ask in self._open.of(Mechanic.facts) for fact in ask(analysis, character))
        return [fact for fact in facts if fact.audience is audience]

    def expects(self, analysis: SceneAnalysis) -> Iterator[Expectation]:
        """Return the lines of the Next turn panel, the most urgent first.

        They are worked out lazily, as a screen has room for only a few.
        """
        return merge(
            *(ask(analysis) for ask in self.listeners.of(Mechanic.expects)),
            key=lambda expectation: expectation.urgency,
        )
