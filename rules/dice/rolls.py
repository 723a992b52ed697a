"""What is to be rolled, and what came of it."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from rules.dice.bonus_dice import spell_bonus_dice
from rules.dice.checks import Check, Outcome
from rules.dice.purposes import Purpose
from rules.dice.throws import Pool
from rules.model.messages import Message, Refusal, Wording
from rules.model.pack import both
from rules.model.results import TableResult, Thrown
from rules.model.state import Character


class Cause(Struct, frozen=True):
    """What someone's condition, or track, does to a roll."""

    who: str
    name: str
    what: str  # one of the pack's options, or `bonus`, `fails`, `critical` or `recall`
    amount: int
    dice: str = ""  # those of a bonus, such as +1d4


class Request(Struct, frozen=True):
    """A roll to be made. `kind` is the pack's name for it."""

    who: str
    trait: str
    kind: str
    test: Check
    purpose: Purpose
    label: Wording = ""  # what it is for, in words
    follows: bool = False  # it matters only if the roll before it succeeds
    is_opposed: bool = False  # it is measured against other rolls, and not its target
    is_unjudged: bool = False  # the GM gave no number to reach, so only its total is told
    # An attack may be called a hit or a miss. Damage may have a kind. A verdict is the GM's, and is no roll.
    asks: Literal["roll", "attack", "damage", "healing", "number", "verdict"] = "roll"
    against: str = ""  # the other party to a blow, whom the label names
    label_without_rival: Wording = ""  # what it is for, without them
    then: Purpose | None = None  # of the roller's next roll, for damage, if this one lands
    causes: tuple[Cause, ...] = ()
    is_save: bool = False
    most: int | None = None  # of a number that is asked for
    question: Wording = ""  # that asks for a number
    to_come: int = 0  # rolls like it that the same command will ask for afterwards
    called: TableResult | None = None  # its result, if the command's own line gives it
    is_optional: bool = False  # an empty answer has the program roll it
    is_whole: bool = False  # its formula is all of the damage or healing, with nothing that a sheet may lack

    def is_asked_of(self, roller: Character) -> bool:
        """Return whether the table answers this roll, and not the program."""
        if self.asks == "verdict":
            return True
        return roller.rolls_at_table and (self.dice > 0 or self.is_open)

    @property
    def is_open(self) -> bool:
        """Whether any number from 0 up will do, as the dice are the player's own affair."""
        return self.asks in ("damage", "healing", "number")

    @property
    def dice(self) -> int:
        """How many dice are thrown. There are none if it is sure to fail."""
        return 0 if self.test.is_sure_to_fail else self.test.dicing.count

    @property
    def sides(self) -> int:
        """How many sides its dice have."""
        return self.test.dicing.sides

    @property
    def is_pool(self) -> bool:
        """Whether its result is a count of the dice that succeed."""
        return isinstance(self.test.dicing, Pool)

    @property
    def is_percentile(self) -> bool:
        """Whether its dice show 1 to 100, as a d100 does."""
        return not self.is_pool and self.test.dicing.bounds() == (1, 100)

    @property
    def difficulty(self) -> int:
        """What a pool's dice must reach. For a d100, its penalty; for any other roll, its target."""
        if isinstance(self.test.dicing, Pool):
            return self.test.dicing.difficulty
        return self.test.shift if self.is_percentile else self.test.target

    @property
    def need(self) -> int:
        """The target that its result is judged against."""
        return self.test.target

    @property
    def formula(self) -> str:
        """Its dice and modifier as text, such as `d20+3` or `d20+3+1d4`."""
        return f"{self.test.dicing}{self.modifiers}"

    @property
    def modifiers(self) -> str:
        """What is added to its own dice, as text such as `+3+1d4`."""
        return (f"{self.test.add:+}" if self.test.add else "") + spell_bonus_dice(self.test.bonus_dice)

    def wording(self, *, terse: bool = False, for_players: bool = False) -> Wording:
        """Return the words that say what to roll. Players are not told a target that the GM set."""
        if self.asks == "verdict":
            return Message("hit or miss?")
        if self.asks == "damage":
            return Message("damage: {dice}", dice=self.formula) if self.dice else Message("damage")
        if self.asks == "healing":
            return Message("healing: {dice}", dice=self.formula)
        if self.test.is_sure_to_fail:
            return Message("fails without a roll")
        if self.asks == "number":
            return self.question
        dice, reach = self.dice, self.difficulty
        if self.is_pool:
            if terse:
                return f"{dice}d{self.sides} ≥ {reach}"
            if self.sides == 10:
                return Message("{count:dice}, {reach} or more", count=dice, reach=reach)
            return Message("{count}d{sides}, {reach} or more", count=dice, sides=self.sides, reach=reach)
        if self.is_percentile:
            asked = Message("{dice} as it falls, against {skill}%", dice=self.formula, skill=self.need)
            rolled = f"{self.formula} ≤ {self.need}" if terse else asked
            return Message("{dice}{penalty:penalty}", dice=rolled, penalty=self.test.shift)
        words = Message("{dice}", dice=self.formula)
        if self.test.rule.target and not (for_players or self.is_opposed or self.is_unjudged):
            words = Message("{dice} vs {target}", dice=words, target=self.need)
        # Where a pool's best die is called out, the call explains a choice that one die does not offer.
        has_no_best = "kh" in self.test.rule.dice and (dice == 1 or "kl" in self.formula)
        if self.test.rule.call and not (terse or has_no_best):
            return Message("{dice}: {call:both}", dice=words, call=both(self.test.rule.call))
        return words

    def check(self, typed: TableResult, name: str) -> None:
        """Refuse a typed result that cannot be an answer to this roll, which `name` is making.

        Anything else that the dice cannot show is only pointed out.
        """
        result = 1 if typed.result is None or typed.thrown else typed.result
        if self.asks == "verdict" and not typed.verdict:
            raise Refusal("Say whether {who} hits: type hit or miss.", who=name)
        has_stray_verdict = typed.verdict and self.asks not in ("attack", "verdict")
        has_stray_kind = typed.kind and self.asks != "damage"
        if has_stray_verdict or has_stray_kind or (self.is_open and result < 0):
            raise Refusal(
                "That does not answer {who}'s roll ({roll}). Give a number. "
                "`rolled {who:quoted} none` clears what was typed ahead.",
                who=name,
                roll=self.wording(terse=True),
            )
        if self.is_percentile and not self.is_open and not 1 <= result <= 100:
            raise Refusal(
                "{who} rolls a d100, which shows 1 to 100, not {result}. Type 100 for 00; "
                "`rolled {who:quoted} none` clears what was typed ahead.",
                who=name,
                result=result,
            )
        if self.asks == "roll" and self.test.is_called_by_face and not 1 <= result <= self.sides:
            raise Refusal(
                "{who} calls out one d{sides}, which cannot show {result}. "
                "`rolled {who:quoted} none` clears what was typed ahead.",
                who=name,
                sides=self.sides,
                result=result,
            )
        if self.most is not None and result > self.most:
            raise Refusal("{who} has only {left}, not {result}.", who=name, left=self.most, result=result)
        if self.is_pool and result < self.test.dicing.bounds()[0]:
            raise Refusal(
                "{who} counts successes, which cannot be {result}. "
                "`rolled {who:quoted} none` clears what was typed ahead.",
                who=name,
                result=result,
            )


class Roll(Struct, frozen=True):
    """A roll that has been made, by the character called `name`. It is `thrown` if its dice are known."""

    request: Request
    name: str
    outcome: Outcome
    thrown: Thrown | None = None
    answer: TableResult | None = None  # as the table gave it, or as it was typed ahead

    @property
    def typed(self) -> TableResult | None:
        """What the table called out, where that is all that is known of it."""
        return None if self.thrown else self.answer

    @property
    def faces(self) -> list[int]:
        """The faces of its dice, if they are known."""
        return list(self.thrown.faces) if self.thrown else []

    @property
    def result(self) -> int:
        """The number that it came to, with its modifiers."""
        return self.outcome.result

    @property
    def spectacular(self) -> bool:
        """Whether it is a critical."""
        return self.outcome.critical

    @property
    def success(self) -> bool:
        """Whether it passed."""
        return self.outcome.passed

    @property
    def is_failed_save(self) -> bool:
        """Whether it was a saving throw that did not pass."""
        return self.request.is_save and not self.outcome.passed

    @property
    def working(self) -> str:
        """The faces as text, and what was added to them, as in `4 6 (+2)` or `14 (+2) (+d4: 3)`."""
        add = self.request.test.add + (self.thrown.extra if self.thrown else 0)
        working = spell_faces(self.faces) + (f" ({add:+})" if add and self.faces else "")
        for die in self.thrown.bonus if self.thrown else ():
            working += f" ({'+' if die.sides > 0 else '-'}d{abs(die.sides)}: {die.face})"
        return working


def as_answer(request: Request, thrown: Thrown) -> TableResult:
    """Return thrown dice as the result that the table would call out, with the dice behind it."""
    outcome = request.test.of_typed(TableResult(thrown=thrown))
    return TableResult(outcome.result - request.test.shift, outcome.critical, thrown=thrown)


def spell_faces(faces: Sequence[int]) -> str:
    """Return faces as text, with spaces between them."""
    return " ".join(map(str, faces))


class RollsNeeded(Exception):
    """Raised when a command must wait for the table's rolls.

    `known` has what is typed so far, and `owed` the gaps. Rolls are numbered across the whole command, so
    `requests` begins with those of its earlier stages.
    """

    def __init__(
        self,
        requests: Sequence[Request],
        known: Sequence[TableResult | None],
        owed: list[int],
        stage: int = 0,
    ) -> None:
        super().__init__(owed)
        self.stage = stage  # the number of the first roll of the latest stage
        self.requests = requests
        self.known = known
        self.owed = owed


def take_typed(queue: list[TableResult], purpose: Purpose) -> TableResult | None:
    """Remove from the queue and return the result typed ahead for this roll, if there is one.

    Failing one that is meant for this roll, it is the first that is meant for none in particular.
    """
    for wanted in (purpose.key, ""):
        for index, typed in enumerate(queue):
            if typed.purpose == wanted:
                return queue.pop(index)
    return None
