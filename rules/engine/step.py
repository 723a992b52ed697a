"""One command being carried out: the working copy, its dice, and the record of what happens."""

from collections.abc import Callable, Collection, Mapping
from functools import partial
from typing import Any, Protocol

from msgspec import Struct

from rules.dice.amounts import Amount, rolled
from rules.dice.generator import DiceSource
from rules.dice.rolls import Request, Roll, spell_faces
from rules.engine.branch import Branch
from rules.language.numbers import Shift
from rules.language.params import OPTIONS
from rules.language.verb import Command, Context, Lexicon
from rules.model import limits
from rules.model.events import Event, EventKind, Tone
from rules.model.messages import N_, Message
from rules.model.pack import Pack
from rules.model.records import replace
from rules.model.scene import OwnTurns, Scene
from rules.model.state import Action, Campaign, Character, Encounter, Ended, Typed
from rules.model.work import Work
from rules.odds.amounts import damage_chances
from rules.packs.shelf import Finder, find_bundled, pack_of

Archive = Callable[[Ended], Encounter]
LastStep = Callable[[], tuple[Campaign, list[Event]]]  # the campaign before it, and what happened

THROWN = EventKind("thrown", N_("{dice} comes to {total}."), brief=N_("{dice}: {lowest} to {highest}"))
UNCHANGED = EventKind("unchanged", N_("Nothing to change."), Tone.QUIET)


class Harm(Struct, frozen=True):
    """Damage that someone takes each turn, for so many more turns or for good."""

    kind: str
    damage: int
    turns: int | None = None
    dice: Amount | None = None  # rolled anew each turn; `damage` is then their mean

    def __str__(self) -> str:
        return str(self.dice or self.damage)


class Blow(Struct, frozen=True):
    """Damage as it was taken, after whatever lessened it."""

    damage: int
    critical: bool = False


class Rules(Protocol):
    """What one mechanic may ask of all of them. `Rulebook` answers, and `Mechanic` explains each."""

    def lexicon(self, pack: Pack) -> Lexicon: ...
    def rolls(self, scene: Scene) -> list[Request]: ...
    def rolls_ahead(self, scene: Scene, character: Character) -> list[tuple[str, range]]: ...
    def harms(self, scene: Scene, character: Character) -> list[Harm]: ...
    def play_turn(self, step: "Step") -> None: ...
    def play_own_turns(self, step: "Step", turns: OwnTurns) -> None: ...
    def play_day(self, step: "Step") -> None: ...
    def play_harm(self, step: "Step") -> None: ...
    def settle(self, step: "Step") -> None: ...
    def on_damage(self, step: "Step", before: Character, blow: Blow) -> None: ...
    def on_down(self, step: "Step", id: str) -> None: ...
    def on_healing(self, step: "Step", id: str) -> None: ...
    def on_removal(self, step: "Step", leaving: Collection[str]) -> None: ...
    def on_ending(self, step: "Step") -> None: ...
    def on_copy(self, character: Character) -> Character: ...
    def check(self, context: Context, earlier: Encounter | None) -> None: ...
    def check_playable(self, scene: Scene) -> None: ...


class Step(Scene):
    """Rules change this freely: it is thrown away if the command is refused.

    With no `dice` it is a rehearsal, for a preview: amounts come to their most, and rolls are never made.
    """

    def __init__(
        self, campaign: Campaign, rulebook: Rules, language: str = "en", dice: DiceSource | None = None
    ) -> None:
        super().__init__(campaign)
        self.rulebook = rulebook
        self.language = language  # for names that the rules make up
        self.dice = dice
        self.answers: Mapping[int, Typed] = {}  # from the table, by the number of the roll
        self.rolls_for_all = False  # as in a forecast: the table is not asked, and nothing typed is used
        self.last_step: LastStep | None = None
        self.revises = False  # it stands in for the last step
        self.prospect: Callable[[], Work[list[Message]]] | None = None  # slow odds, for a preview
        self.archive: Archive | None = None
        self.find_pack: Finder = find_bundled
        self.branch: Branch | None = None  # stands in for the dice, when every way is gone through
        self.endings: dict[tuple[str, str], str] = {}  # by bearer and purpose: how an effect has just ended
        self.events: list[Event] = []
        self._faces: list[int] = []  # of dice that the next event will tell of
        self.remarks: list[Event] = []  # told after the events
        self.rolls: list[Roll] = []
        self.verdict: dict[str, Any] = {}
        self.then: Command | None = None
        self.archived: dict[str, Encounter] = {}

    @property
    def pack(self) -> Pack:
        return pack_of(self.campaign)

    def rehearsal(self) -> "Step":
        other = Step(self.snapshot(), self.rulebook, self.language)
        other.archive, other.cause = self.archive, self.cause
        return other

    def context(self, *, by_id: bool = False) -> Context:
        return Context(self, "en" if by_id else self.language, by_id, self.rulebook.lexicon(self.pack))

    def run(self, command: Command) -> None:
        self.remark(*command.remarks)
        given = [param for param in command.verb.params if param.name in command.args]
        arguments: dict[str, Any] = {}
        for param in given:
            value = param.kind.resolve(command.args[param.name], self)
            if param.name.startswith(OPTIONS):
                arguments.setdefault("options", {})[param.name.removeprefix(OPTIONS)] = int(value)
            else:
                arguments[param.name] = value
        command.verb.run(self, **arguments)

    def total(self, amount: Amount, *, announce: bool = True, signed: bool = False, who: str = "") -> int:
        """Unless `signed`, dice never come to less than 0. A rehearsal always tells their range.

        Dice that hurt `who` each turn are their own, so that the list's order never matters.
        """
        if not amount.dice:
            return amount.bounds()[0]
        if self.branch:
            return self.branch.pick(list(damage_chances(amount).items()))
        lowest, highest = amount.bounds() if signed else (amount.lowest, amount.highest)
        total, faces = rolled(amount, partial(self.dice.throw, who)) if self.dice else (highest, [])
        self._faces += faces
        if announce or not self.dice:
            self.tell(THROWN, dice=str(amount), total=max(lowest, total), lowest=lowest, highest=highest)
        return max(lowest, total)

    def settled(self, value: Any, before: int) -> Any:
        """What an argument comes to, whether it is a new value or a change to the one `before`."""
        return value.applied(before, self.total(value.by, signed=True)) if isinstance(value, Shift) else value

    def remark(self, *remarks: Event) -> None:
        self.remarks += [each for each in remarks if each not in self.remarks]

    def tell(self, kind: EventKind, /, **values: Any) -> None:
        """Record an event. Characters and actions are stored by name, with whom they give away."""
        about: list[Character] = []
        if self._faces:
            values["faces"], self._faces = spell_faces(self._faces[: limits.DICE]), []
        elif "faces" in values and not values["faces"]:
            del values["faces"]
        for key, value in values.items():
            shape = type(value)
            if shape is Character:
                about.append(value)
                values[key] = value.name
            elif shape is Action:
                about += [] if about else self._given_away_by(value)
                values[key] = value.name
            elif shape is list and value and type(value[0]) is Character:
                about += value
                values[key] = [each.name for each in value]
        ids = tuple([each.id for each in about])
        hidden = tuple([each.id for each in about if each.hidden])
        self.events.append(Event(kind.code, values, ids, hidden, bool(about) and not about[0].player))

    def _given_away_by(self, action: Action) -> list[Character]:
        """A joint effort stands or falls with all its members. A race can be told without a hidden racer."""
        members = [self.cast[id] for id in action.who if id in self.cast]
        away = [self.campaign.party[id] for id in action.away if id in self.campaign.party]
        is_offstage = not members and not any(each.player for each in away)
        members += [replace(each, hidden=True) for each in away] if is_offstage else away
        return [each for each in members if action.racers and not each.hidden] or members
