"""The campaign as immutable values. Tables are keyed by id: the name a thing had when it was made."""

from typing import Annotated, Literal

from msgspec import Meta, field

from rules.model import limits
from rules.model.fields import (
    Bonus,
    Count,
    Named,
    Offset,
    Percentage,
    Points,
    Record,
    Seconds,
    Signed,
    Tally,
    Trait,
    Turns,
)
from rules.model.house_rules import HouseRules
from rules.model.pack import Back, Timing
from rules.model.records import replace
from rules.model.results import TableResult
from rules.model.status import Status, StatusKind
from rules.model.terms import MAX_HP
from rules.model.threads import Thread

ActionStatus = Literal["running", "succeeded", "failed", "drawn", "stopped"]
ActionKind = Literal["prolonged", "extended", "race"]
Spectacular = Literal["halve", "finish"]
Reach = Literal["melee", "ranged"]


class MoreDamage(Record, frozen=True):
    """Damage of another kind that a weapon deals in the same hit."""

    damage: Points | str
    kind: str
    dice: str = ""  # as a weapon's


class Proviso(Record, frozen=True):
    """A command that follows a hit only for some targets, and the words that say which."""

    when: str
    do: str  # stored as a weapon's `then` is


class Weapon(Record, frozen=True):
    """A weapon on a sheet: its damage, how it rolls to hit, and what follows a hit."""

    damage: Points | str
    off: bool = False
    bonus: Bonus = 0
    trait: str = ""
    kind: str = ""
    times: Annotated[int, Meta(ge=1, le=limits.BLOWS)] | None = None
    dice: str = ""  # those that a fixed damage stands for. A critical adds them
    reach: Reach | None = None
    more: tuple[MoreDamage, ...] = ()
    then: str = ""  # a command for whoever it hits, stored as an ability's is
    text: str = ""  # for the GM, when it hits
    circumstances: tuple[str, ...] = ()  # the pack's names for those that it has, such as `silvered`
    offers: Proviso | None = None


class Ability(Record, frozen=True):
    """A command with a price. Whatever is left out is as the pack says of an ability by that name."""

    do: str = ""  # the line of a `StoredCommand`
    uses: Turns | None = None
    back: Back | None = None
    recharge: Annotated[int, Meta(ge=2, le=6)] | None = None
    used: Count = 0
    amount: str = ""  # the dice or the number that it goes by, in place of the pack's
    source: str = field(default="", name="from")  # a track, or another ability whose uses it shares
    cost: Points | None = None
    concentration: bool = False
    targets: Turns | None = None  # how many the forecast takes it to catch
    timing: Timing | None = None
    text: str = ""
    # The rest is for a spell: the level that it is cast at, and any numbers that are not the sheet's.
    level: Annotated[int, Meta(ge=0, le=9)] | None = None
    dc: Signed | None = None
    attack: Signed | None = None
    modifier: Signed | None = None
    caster_level: Turns | None = None


class Spell(Named, frozen=True):
    """An imported spell's level and text. Only those that were stored long ago have their figures too."""

    level: Annotated[int, Meta(ge=0, le=9)] = 0
    amounts: dict[
        str, str
    ] = {}  # its damage or healing, by the level of the slot; for a cantrip, the caster's
    heals: bool = False
    save: Literal["str", "dex", "con", "int", "wis", "cha"] | None = None
    halves: bool = False
    reach: Reach | None = None  # if it rolls to hit
    concentration: bool = False
    targets: Turns | None = None
    timing: Timing | None = None
    text: str = ""


class Track(Record, frozen=True):
    """What makes the trait of the same name a track. Whatever is left out is as the pack says."""

    max: Annotated[int, Meta(ge=1, le=limits.POINTS)] | None = None
    back: Back | None = None
    fills: bool | None = None


class Thing(Record, frozen=True):
    """How the GM has said one of a thing, and several. What they have not said follows from its name."""

    one: str = ""
    many: str = ""


Things = dict[str, Annotated[int, Meta(ge=0, le=limits.THING_COUNT)]]  # how many of each, by name


class SavedHazard(Named, frozen=True, kw_only=True):
    """A hazard that the campaign keeps by name: its kind, its damage and how long it lasts."""

    kind: str
    damage: Points | str
    turns: Turns | None = None
    seconds: Seconds | None = None


class Breath(Record, frozen=True):
    """The count of someone who is without air: how long they have held out, and who strangles them."""

    held: Count = 0
    failures: Count = 0
    by: tuple[str, ...] = ()
    lasting: bool = False  # air was gone before the strangler or the place, so it outlasts them
    paused: bool = False


class Bearer(Named, frozen=True):
    """A character or a place."""

    statuses: tuple[Status, ...] = ()

    def bearing(self, kind: StatusKind) -> dict[str, Status]:
        """Return its statuses of one kind, by name."""
        return (
            {status.name: status for status in self.statuses if status.kind == kind} if self.statuses else {}
        )

    @property
    def hazard_kinds(self) -> list[str]:
        """The kind of damage of each of its hazards."""
        return [status.known_as for status in self.statuses if status.kind == "hazard"]

    @property
    def is_situation(self) -> bool:
        """Whether it is only what an encounter stores of a member of the party. A place never is."""
        return False


class Character(Bearer, frozen=True):
    """A sheet, and its bearer's situation in one encounter."""

    party: str = ""  # the id of their sheet in the campaign's party, if they are kept
    player: bool = False
    ally: bool = False  # an NPC on the players' side
    hidden: bool = False
    dice: Literal["table", "auto"] | None = None
    hp: Points = 0
    max_hp: Points = 0
    hp_dice: str = ""
    dead: bool = False
    armour: Points = 0
    temp_hp: Points = 0
    regen: Points = 0
    stopped_by: tuple[str, ...] = ()  # kinds of damage that stop it for a turn
    regen_stopped: bool = False
    at_zero: Literal["dead", "down", "dying"] | None = None  # instead of the game's rule
    resist: dict[str, Points | Percentage] = {}
    vulnerable: dict[str, Points | Percentage] = {}
    traits: dict[str, Trait] = {}
    tracks: dict[str, Track] = {}
    things: Things = {}
    immune: tuple[str, ...] = ()  # to conditions, and to any damage that is called the same
    weapons: dict[str, Weapon] = {}
    abilities: dict[str, Ability] = {}
    circumstances: dict[str, str] = {}  # by the pack's name, each with its dice or its kinds, or with ""
    spent_circumstances: tuple[str, ...] = ()  # those that count once a turn, and have done so
    notes: tuple[str, ...] = ()
    xp: Points = 0
    text: tuple[str, ...] = ()  # the lines of their stat block
    by_hand: tuple[str, ...] = ()  # its entries of which some or all is for the GM to play
    edition: str = ""  # the title of the SRD that it was taken from, if that was not the campaign's
    # The rest belongs to one encounter, even for someone who is in several.
    initiative: Annotated[int, Meta(ge=-limits.POINTS, le=limits.POINTS)] | None = None
    place: str = ""
    breath: Breath | None = None
    rolled: tuple[TableResult, ...] = ()
    initiative_group: Tally = field(default=0, name="band")  # those with the same number share a turn
    targets: tuple[str, ...] = ()

    @property
    def is_situation(self) -> bool:
        """Whether it is only what an encounter stores of someone whose sheet is in the party."""
        return bool(self.party) and not self.max_hp

    @property
    def full_hp(self) -> int:
        """Their maximum of hit points, as any condition that was given with `max_hp+=` has changed it."""
        if not self.statuses:
            return self.max_hp
        change = sum(status.changes.get(MAX_HP.en, 0) for status in self.statuses)
        return max(1, min(limits.POINTS, self.max_hp + change)) if change else self.max_hp

    @property
    def status(self) -> Literal["up", "down", "dead"]:
        """Whether they are up, down at 0 hit points, or dead."""
        return "dead" if self.dead else "up" if self.hp else "down"

    @property
    def up(self) -> bool:
        """Whether they are alive and have hit points left."""
        return self.hp > 0 and not self.dead

    @property
    def is_on_players_side(self) -> bool:
        """Whether they are a player or an ally."""
        return self.player or self.ally

    @property
    def rolls_at_table(self) -> bool:
        """Whether the table rolls their dice, as it does a player's unless the sheet says otherwise."""
        return self.dice == "table" if self.dice else self.player


class MemberPart(Record, frozen=True):
    """What one member of an action rolls, and how far they are."""

    trait: str = ""
    bonus: Bonus = 0
    progress: Tally = 0


class Action(Named, frozen=True, kw_only=True):
    """Something that its members roll for each turn, until it ends. Ended ones stay, for scripts to read."""

    kind: ActionKind
    who: tuple[str, ...] = ()
    trait: str = ""
    need: Turns
    progress: Tally = 0
    turns: Count | None = None
    endure: bool = False
    difficulty: Annotated[int, Meta(ge=1, le=limits.SIDES)] | None = None
    drop: Annotated[int, Meta(ge=0, le=limits.DICE)] = 0
    bonus: Bonus = 0
    spectacular: Spectacular = "halve"
    options: dict[str, Signed] = {}  # the pack's own, for each roll
    racers: dict[str, MemberPart] = {}
    divided: tuple[str, ...] = ()  # members who have also attacked this turn, and so roll with a penalty
    paused: bool = False
    status: ActionStatus = "running"
    winner: str = ""
    # A project has these while a scene holds it. They are never saved.
    daily: bool = False
    away: dict[
        str, MemberPart | None
    ] = {}  # members who are elsewhere, by their id in the party; any own count

    @property
    def is_group(self) -> bool:
        """Whether each member has a count of their own, and all can finish."""
        return self.kind == "extended" and (bool(self.racers) or any(self.away.values()))

    @property
    def working(self) -> tuple[str, ...]:
        """The members who have yet to finish."""
        if not self.is_group:
            return self.who
        return tuple(who for who in self.who if self.racers[who].progress < self.need)

    @property
    def finished(self) -> tuple[str, ...]:
        """The members of a group who have reached what it needs."""
        return tuple(who for who in self.who if self.is_group and self.racers[who].progress >= self.need)

    @property
    def concerned(self) -> tuple[str, ...]:
        """Whom its consequence means by `them`."""
        return (self.winner,) if self.winner else self.who

    @property
    def running(self) -> bool:
        """Whether it has yet to end. A paused action is still running."""
        return self.status == "running"

    @property
    def remaining(self) -> int:
        """The progress that is still needed: by the leader of a race, or by the slowest of a group."""
        if not (self.racers or self.is_group):
            return max(0, self.need - self.progress)
        counts = [part.progress for part in (*self.racers.values(), *self.away.values()) if part]
        return max(0, self.need - (min if self.is_group else max)(counts))

    def counted_apart(self) -> "Action":
        """Return the action with a count for each member, which starts from where it stands."""
        if self.racers or self.is_group:
            return self
        part = MemberPart(self.trait, self.bonus, self.progress)
        return replace(self, racers=dict.fromkeys(self.who, part), away=dict.fromkeys(self.away, part))

    def part_of(self, who: str) -> MemberPart:
        """Return what one member rolls and how far they are, whatever the kind of action."""
        return self.racers.get(who) or MemberPart(self.trait, self.bonus, self.progress)


class Place(Bearer, frozen=True):
    """A part of a scene that characters can be in, and whose statuses bear on them."""

    airless: bool = False


class Clock(Named, frozen=True, kw_only=True):
    """A clock of `size` segments, of which some are filled. The players see it if it is `visible`."""

    size: Annotated[int, Meta(ge=1, le=limits.SEGMENTS)]
    filled: Count = 0
    visible: bool = False


class Timer(Record, frozen=True, kw_only=True):
    """A command that waits: for `turns` or `seconds`, an `action` to end, a `clock` to fill, or a fall."""

    number: Tally = 0
    turns: Turns | None = None
    seconds: Seconds | None = None
    every: Annotated[int, Meta(ge=0, le=limits.SECONDS)] = 0  # what it then starts again from
    action: str = ""
    outcome: Literal["succeeded", "failed", "drawn"] | None = None
    winner: str = ""
    clock: str = ""
    falls: tuple[str, ...] = ()  # the ids and groups of those who are to go down
    do: str  # the line of a `StoredCommand`
    recalls: str = ""  # if `do` is a reminder in place of a command, that command, with handles
    template: str = ""  # for an `add`, the id of what it copies
    member: str = ""  # or of whom it brings in from the party
    done: tuple[str, ...] = ()  # the members of a group for whom it has run
    # Only the campaign's timers have these, and their commands hold handles.
    scene: str = ""  # the id of the encounter where it was set
    first_number: Tally = 0  # the one that it had there, if it has had to take another
    uncounted: Tally = 0  # the seconds that its scene had `skipped` when it was set, and has yet to wait


class Departure(Record, frozen=True):
    """Someone who was removed, so that their name is not taken for the start of another's."""

    was: str  # their id
    name: str
    party: str = ""  # for timers to find them by, should they come back


class Round(Record, frozen=True):
    """How far the spotlight has got in this turn."""

    acting: tuple[str, ...] = ()
    begun: tuple[str, ...] = ()
    acted: tuple[str, ...] = ()
    own_turns: bool = False  # the house rule as it was when the first began, so that nothing advances twice


class Leftover(Record, frozen=True):
    """What was left to pay for someone's abilities between turns, when the last turn ended."""

    who: str
    pool: str  # a track, or an ability with uses
    left: Points


class Split(Record, frozen=True):
    """An encounter's part in a party that has split."""

    players: tuple[str, ...] = ()  # those whose scene it is, by their ids in the party
    sent: tuple[str, ...] = ()  # those of them who were sent here, and so stay whatever else opens
    began: Offset = 0  # add its turn, for the party's time
    skipped: Tally = 0  # the seconds that `days` has let pass in other scenes, and not yet in this one
    waited: Tally = 0  # and those that waits and rests have, which are in the party's time too


class SectionCopy(Record, frozen=True):
    """A scene's copy of its section of the GM's notes, and where that section stood."""

    file: str  # its path, as the reader shows it
    heading: str
    line: Tally = 0  # of the heading, which tells apart sections of one name
    level: Count = 0  # of the heading
    text: tuple[str, ...] = ()  # its lines as they were written, with the heading


class Encounter(Named, frozen=True):
    """One scene of the campaign, with a turn, a cast and timers of its own."""

    turn: Tally = 0
    notes: tuple[str, ...] = ()
    aloud: tuple[str, ...] = ()  # passages to read to the players
    read: Count = 0  # how many of those have been
    section: SectionCopy | None = None  # from which it was prepared
    imported: str = ""  # a digest of it as notes made it, which tells whether it has changed since
    last_day: Tally = 0  # on which the GM last left it
    preparing: bool = False  # kept off the players' screen
    opened: bool = False  # the players have been told how it stood when play began
    spotlight: str = ""
    seen_spotlight: str = ""  # where the players see it, while someone hidden has it
    round: Round = Round()
    leftovers: tuple[Leftover, ...] = ()
    reacted: tuple[str, ...] = ()  # those who have used a reaction since their turn last started
    lairs_spent: tuple[str, ...] = ()  # those whose lairs have acted since initiative 20
    split: Split | None = None
    folded: tuple[str, ...] = ()
    absent: tuple[str, ...] = ()  # players who were taken out, and so do not join by themselves
    gone: tuple[str, ...] = ()  # ids that a timer may still name, and so are not given out again
    left: tuple[Departure, ...] = ()
    dropped: dict[str, Things] = {}  # what was carried by those who were removed, by their names
    unseen_things: dict[str, Things] = {}  # gained while it was prepared, by id in the party or `stash`
    places: dict[str, Place] = {}
    characters: dict[str, Character] = {}
    actions: dict[str, Action] = {}
    clocks: dict[str, Clock] = {}
    timers: tuple[Timer, ...] = ()

    @property
    def is_unplayed(self) -> bool:
        """Whether play has yet to begin in it."""
        return not (self.opened or self.turn)


class Ended(Named, frozen=True, kw_only=True):
    """An encounter that has ended, and the file in which it is archived."""

    file: Annotated[str, Meta(pattern="^[a-z0-9-]{1,80}$")]
    last_day: Tally = 0
    # The file never changes, so these hold what has happened to its people since, by their ids.
    left: tuple[str, ...] = ()  # those who have been brought into another scene
    erased: tuple[str, ...] = ()  # those whose notes in the file no longer count
    notes: dict[str, tuple[str, ...]] = {}  # those written since
    clocks: dict[str, Clock] = {}  # those that were left unfinished in it, which `keep` can still bring


class NotesScene(Record, frozen=True):
    """A scene that a file of notes made."""

    heading: str
    encounter: str  # its id
    text: str  # a digest of what stood under the heading, by which it is known if the heading changes


class NotesFile(Record, frozen=True):
    """What reading a file of notes has done, so that reading it again repeats nothing."""

    path: str  # from the campaign's folder
    scenes: tuple[NotesScene, ...] = ()
    notes: tuple[str, ...] = ()  # digests of the campaign's notes that it wrote
    lines: tuple[str, ...] = ()  # digests of its lines that changed the campaign itself
    templates: tuple[str, ...] = ()  # digests of those that its counted lines made


FIRST_ENCOUNTER = "1"
USUAL_SYSTEM = "standard"


class Campaign(Record, frozen=True):
    """All that a file holds of the game."""

    name: str = ""
    system: str = USUAL_SYSTEM
    notes: tuple[str, ...] = ()
    seed: Annotated[int, Meta(ge=-(2**63), le=2**63 - 1)] = 0
    position: Tally = 0  # of the dice generator
    current: str = ""
    day: Tally = 0
    untold_days: Tally = 0  # the last so many passed while a scene was being prepared
    waited: Annotated[int, Meta(ge=0, le=24 * 60 * 60 - 1)] = 0  # seconds, toward the next day
    played: Offset = 0  # seconds of play that the turns of the open encounters do not account for
    sessions: Tally = 0
    threads: tuple[Thread, ...] = ()
    last_thread: Tally = 0  # the highest number that one has had
    pack: tuple[str, ...] = ()  # the lines of a GM's own pack, so that the file plays alone
    imported: tuple[str, ...] = ()  # as `NotesFile.lines`, from format 2, which did not say of which file
    files: tuple[NotesFile, ...] = ()
    notebooks: tuple[str, ...] = ()  # the files and folders of the GM's notes, from this file's folder
    used: tuple[str, ...] = ()  # the keys of the offers of the notes that have been carried out
    forgotten: tuple[str, ...] = ()  # ids in the party that are not given out again, as each had a link
    handles: dict[str, str] = {}  # each that has been given out, and the name of who then had it
    words: dict[str, tuple[str, ...]] = {}  # the conditions and kinds of damage that the GM has made up
    things: dict[str, Thing] = {}  # each that it has met, by the name that it was first given
    stash: Things = {}  # what the party holds in common
    rules: HouseRules = HouseRules()
    party: dict[str, Character] = {}
    projects: dict[str, Action] = {}  # their members are the party's
    clocks: dict[str, Clock] = {}  # those that are kept from scene to scene
    timers: tuple[Timer, ...] = ()  # those in seconds, from the moment that their scenes were open
    encounters: dict[str, Encounter] = {}
    templates: dict[str, Character] = {}
    spells: dict[str, Spell] = {}
    hazards: dict[str, SavedHazard] = {}
    ended: dict[str, Ended] = {}

    @property
    def encounter(self) -> Encounter:
        """The current encounter."""
        return self.encounters[self.current]


def new_campaign(name: str = "", seed: int = 0) -> Campaign:
    """Return a campaign with one empty encounter."""
    first = Encounter(id=FIRST_ENCOUNTER, name=FIRST_ENCOUNTER)
    return Campaign(name=name, seed=seed, current=first.id, encounters={first.id: first})
