"""A rule pack: how one game rolls, hurts, burns, drowns and falls. docs/packs.md explains each key."""

from collections.abc import Collection
from functools import cached_property
from typing import Annotated, Literal

from msgspec import Meta, Struct, field

from rules.model import limits, terms
from rules.model.terms import Term
from rules.model.text import find, fold

Whole = Annotated[int, Meta(ge=-limits.POINTS, le=limits.POINTS)]
Positive = Annotated[int, Meta(ge=1, le=limits.COUNT)]
Formula = bool | Whole | str
Moment = Literal["turn", "scene", "short", "long", "day", "session"]  # at which something comes back
Back = Literal["turn", "scene", "short", "long", "day", "session", "never"]
Timing = Literal["action", "extra", "between", "reaction", "lair"]
Occasion = Literal["attack", "attacked", "check", "save", "initiative"]
Use = Literal["roll", "prolonged", "extended", "race", "joint", "oppose", "save"]


class Part(Struct, frozen=True, eq=False, dict=True):
    """A table of a pack. It is compared by identity, so that what is worked out from it is cheap to cache."""


class Bilingual(Part, frozen=True):
    """A text in English and in Spanish. Without the Spanish, the English is shown."""

    en: str
    es: str = ""


Text = str | Bilingual


def both(text: Text) -> list[str]:
    """Return a pack's text in English and in Spanish, which is how a message holds it."""
    return [text, text] if isinstance(text, str) else [text.en, text.es or text.en]


class Option(Part, frozen=True):
    """A word that may follow a roll. With a `usual` value it takes a number; without, it is on or off."""

    about: Text = ""
    usual: Whole | None = None
    at_once: bool = False  # only `roll` and `joint` take it
    uses: str = ""  # an ability, which whoever rolls uses first
    told: Text = ""  # what the log says that whoever rolls with it does
    cancels: str = ""  # another option. The GM is told when a roll has both


class RollRule(Part, frozen=True):
    """One kind of roll: its dice, what is added to them, and the degrees that its result can have."""

    dice: str
    degrees: dict[str, Formula]  # the best first
    passes: tuple[str, ...]
    dice_if: dict[str, str] = {}
    add: Formula = 0
    shift: Formula = 0
    tens: Formula | None = None
    difficulty: Formula | None = None
    again: Formula = False
    cancel: Formula = False
    botch: Formula = False
    target: Formula = 0
    critical: Formula | None = None
    gains: dict[str, Formula] = {}
    wipes: tuple[str, ...] = ()
    call: Text = ""
    fumble: Formula | None = None
    steps: Formula = 0  # up the degrees
    passes_if: dict[str, tuple[str, ...]] = {}
    criticals: tuple[str, ...] = ()  # degrees that count as critical, whatever the dice
    takes: dict[str, Formula] = {}  # of damage, by the degree of a save
    tells: dict[str, Text] = {}
    unjudged: tuple[str, ...] = ()  # traits of whose rolls only the result is told, and no degree

    @property
    def is_pool(self) -> bool:
        """Whether the roll counts the dice that reach a difficulty, instead of adding them up."""
        return self.difficulty is not None


class Uses(Part, frozen=True):
    """Which roll each command makes. Left out, it is the first of `roll`, or else the pack's first."""

    roll: tuple[str, ...] = ()
    percentage: str = ""
    prolonged: str = ""
    extended: str = ""
    race: str = ""
    joint: str = ""
    oppose: str = ""
    save: str = ""
    loose: dict[str, Formula] = {}  # the rolls that nobody makes, each with its usual number of dice


class Traits(Part, frozen=True):
    """The game's traits, and how the number on a sheet becomes the number in a roll."""

    usual: tuple[str, ...] = ()
    signed: bool = False
    percent: bool = False
    missing: Whole | None = None
    closed: bool = False  # only the game's own may be missing, and any other word is refused
    scores: tuple[str, ...] = ()
    modifier: Formula = "score"
    falls_back: dict[str, str] = {}
    save_endings: tuple[str, ...] = ()
    noticed_by: dict[str, str] = {}  # for a roll of each, the trait whose passive score notices it
    most_of: dict[str, str] = {}  # for each, the track whose maximum it is, on a sheet without it
    classes: tuple[str, ...] = ()  # as in `fighter 5`, which gives the `level`
    defaults: dict[str, Whole] = {}  # what formulas take these for, on a sheet without them
    derived: dict[str, Formula] = {}  # worked out from others, on a sheet without them


class Oppose(Part, frozen=True):
    """What decides an opposed roll."""

    by: tuple[Literal["degree", "total", "lowest", "trait"], ...] = ("degree", "total")
    must_pass: bool = False
    margin: bool = False


class Joint(Part, frozen=True):
    """How the rolls of a group make one result."""

    by: Literal["best", "half", "total"] = "best"
    leader_marks: str = ""  # a track, once for each who fails


class Contest(Part, frozen=True):
    """The rule for a race in which only each turn's highest roll marks."""

    need: Positive = 3
    marks: dict[str, Positive] = {}


class Rounds(Part, frozen=True):
    """What a game calls the time in which everyone acts once, and how it numbers them on the screen."""

    called: Literal["turn", "round"] = "turn"
    first: Annotated[int, Meta(ge=0, le=1)] = 0  # the number of the one in play before any has been stepped
    counted: bool = True  # otherwise no number is shown until one is stepped


class Initiative(Part, frozen=True):
    """The roll for the order of play, and whether effects advance on their bearer's own turn."""

    dice: Formula = 0
    trait: str = ""
    own_turns: bool = False
    dice_if: dict[str, str] = {}


class Health(Part, frozen=True):
    """The rules for hit points: armour, what happens at 0, and healing."""

    kinds: tuple[str, ...] = ()
    armour_trait: str = ""
    at_zero: str = ""  # an effect; left out, the house rule decides
    npcs_die: bool = False
    kills: Formula = False
    regeneration: bool = False
    rerolls: Formula = True
    rest: Annotated[int, Meta(ge=0, le=limits.POINTS)] | Literal["all"] = 0
    lost: Formula | None = None
    down_counts_as: str = ""  # a condition


class Hands(Part, frozen=True):
    """A pool's difficulties with a weapon in each hand."""

    main: Formula
    off: Formula
    harder: Formula = 0  # to split the attack, or to parry with one hand


class AttackRule(Part, frozen=True):
    """How an attack hits, is parried and does damage."""

    roll: str = ""
    trait: str = ""
    against: str = ""
    usual: Whole = 10  # what the forecast takes a missing `against` for
    parry: str = ""
    stopped: Formula = "parry >= attack"
    force: str = ""
    called: bool = False
    doubles: Literal["dice", "total"] = "total"
    fists: Formula = 0
    hands: Hands | None = None
    fallen: Text = ""
    kinds: dict[str, tuple[str, ...]] = {}  # the weapons that deal each, unless their field says another


class HazardRule(Part, frozen=True):
    """Something that hurts every turn, such as fire."""

    kind: str = ""
    damage: Formula | None = None
    sizes: dict[str, Formula] = {}


class Fall(Part, frozen=True):
    """The damage of a fall, and the condition that it leaves."""

    unit: Literal["metres", "feet"] = "metres"
    damage: Formula = 0
    each: Formula = 0
    kind: str = terms.FALL.en
    condition: str = ""


class BreathRule(Part, frozen=True):
    """How long breath is held, and what happens when it runs out."""

    trait: str
    held: Formula = 0
    roll: str = ""
    fatal: Formula | None = None
    then: Literal["dead", "down"] = "dead"
    damage: Formula | None = None
    bonus: Whole = 0
    counter: str = ""
    escape: str = terms.STRENGTH.en


Changes = dict[str, Formula]  # to a roll's options, and its `bonus`, `fails` or `critical`


class Occasions(Part, frozen=True):
    """What a condition changes in each kind of roll. `attacked` is for attacks on its bearer."""

    attack: Changes = {}
    attacked: Changes = {}
    check: Changes = {}
    save: Changes = {}
    initiative: Changes = {}


class ConditionRule(Part, frozen=True):
    """What a condition does to its bearer, and how it ends."""

    about: Text = ""  # shown when the GM looks it up
    bonus: Formula = 0
    dice: str = ""  # such as +1d4, which are thrown with a roll
    dice_on: tuple[Occasion, ...] = ()  # the rolls that take its dice, if not all of its bearer's
    once: bool = False  # the first roll that it bears on ends it
    answers: Literal["melee", "ranged"] | None = None  # the only blows against which a reaction gives it
    idle: bool = False
    distracts: bool = True  # if it is idle: what is fragile then ends
    fragile: bool = False
    ended_by: tuple[str, ...] = ()  # other conditions
    save_when_hurt: str = ""
    against: Formula = 0
    attacked: Text = ""
    attacking: Text = ""
    on: Occasions | None = None
    traits: dict[str, Formula] = {}
    max_hp: Formula | None = None
    while_able: bool = False  # `on` counts only while its bearer can act
    halves_damage: bool = False
    resists: tuple[str, ...] = ()  # the kinds of damage that it halves
    damage: Formula = 0  # added to its bearer's hits; of their traits, `melee` and `ranged`
    levels: Annotated[int, Meta(ge=0, le=limits.COUNT)] = 0
    fades: Literal["turn", "short", "long"] | None = None
    kills: bool = False  # its last level
    recalls: tuple[Text, ...] = ()  # by level
    lasts_a_turn: bool = False
    lasts_until_their_turn: bool = False
    lasts_a_scene: bool = False  # it ends when play moves on to another, or a session begins
    incidental: bool = False  # only its whole name means it: it is never suggested, nor found in prose
    offer_to_end: bool = False
    includes: tuple[str, ...] = ()  # other conditions, which count in rolls while this one lasts
    leaves: str = ""  # a condition that they have when this one ends
    immune: tuple[str, ...] = ()  # to these conditions and kinds of damage
    wakes: Formula | None = None  # the hours after which someone who is down regains 1 hit point
    slots: tuple[Positive, ...] = ()  # by level, how many they can have before the next goes up one
    fades_on_revival: bool = False


class LastStand(Part, frozen=True):
    """A save that leaves someone with 1 hit point, when damage would bring them to 0."""

    save: str
    against: Formula
    unless: tuple[str, ...] = ()  # kinds of damage, or `critical`


class CircumstanceRule(Part, frozen=True):
    """Something on a sheet or a weapon that changes a roll or a hit, but only when it holds."""

    about: Text = ""
    word: str = ""  # that switches it in a line, if not its name
    usually: Formula = False  # whether it holds when the line does not say
    anew: bool = False  # repeating a line does not carry it over
    weapon: bool = False  # a weapon can have it
    condition: str = ""  # whoever has this condition has it
    on: Occasions | None = None
    adds: Formula | None = None  # to the damage of one hit a turn
    reach: Literal["melee", "ranged"] | None = None
    resists: Annotated[int, Meta(ge=0, le=100)] = 0  # a percentage of the `kinds`, from what is no spell
    kinds: tuple[str, ...] = ()
    unless: tuple[str, ...] = ()  # circumstances of the blow, which get past what it `resists`
    survives: LastStand | None = None


class TrackRule(Part, frozen=True):
    """A number on a sheet that is spent or filled, such as stress or spell slots."""

    max: Formula | None = None  # without one, it is a track only on a sheet that gives one
    players: bool = False
    start: Formula | None = None  # if it is 0 and the track fills, `mark` adds it to a sheet that lacks it
    public: bool = False  # the whole table sees a player's, and not only they
    fills: bool = False
    whole: bool = False  # any use takes all of it
    back: Back = "never"
    regains: Formula | None = None
    bonus: Formula = 0
    used_up: tuple[Text, ...] = ()
    carries: bool = False  # what is left over when it is used up counts once `used_up` has run
    overdone: Text = ""  # told when an ability clears more than is marked
    title: Text = ""  # what the players' pages call it, if not its name
    marks: tuple[str, ...] = ()  # the usual names of its marks, if each has one, as a trauma does
    causes: dict[str, Text] = {}  # for `mark ... as=CAUSE`: what the log says that its owner does
    die: str = ""  # the trait that holds the sides of the dice that it counts
    sides: dict[str, Positive] = {}  # by class, for a sheet without that trait


class GaugeRule(Part, frozen=True):
    """A tally that measures the party, such as heat, and is nothing that they carry."""

    title: Text  # what the log and the recap call it
    max: Positive | None = None
    into: str = ""  # the gauge that rises by one when this one reaches `max`, and starts again


class AbilityRule(Part, frozen=True):
    """An ability that the game defines: its command, its price and when it comes back.

    In its texts, `{amount}` is its amount, and any other `{formula}` is worked out from its user's traits.
    """

    about: Text = ""  # shown in place of its command
    trait: str = ""  # what its command rolls, unless its user names another
    told: Text = ""  # what the log says that its user does, if not that they use it
    whom: Text = ""  # how it asks for a target
    lowers: str = ""  # the condition that the GM is then offered to lower by a level
    do: Text = ""
    text: Text = ""
    players: bool = False
    track: str = field(default="", name="from")
    cost: Annotated[int, Meta(ge=0, le=limits.POINTS)] | None = None
    amount: str = ""  # unless the sheet gives its own
    partly: Text = ""  # what is left to the GM
    uses: Formula | None = None
    pool: bool = False  # its user says how many uses to spend, and that number is its amount
    short_rest: Formula = 0  # how many uses that gives back, if all of them need a long one
    blows: Annotated[int, Meta(ge=1, le=limits.BLOWS)] = 1  # of an attack, unless the weapon says
    heals_more: Formula = 0  # added to what its user's spells heal, with `level` for the slot's
    back: Back | None = None
    timing: Timing | None = None


class SpellRule(Part, frozen=True):
    """A spell: its level, and its commands, in which each `{formula}` is worked out when it is cast."""

    level: Annotated[int, Meta(ge=0, le=9)] = 0
    es: tuple[str, ...] = ()  # its Spanish names. The first is shown
    timing: Timing | None = None
    concentration: bool = False
    lasts: str = ""
    targets: Positive | None = None  # how many the forecast takes it to catch
    most: Formula | None = None  # how many may be named
    times: Formula | None = None  # rays or darts, which are shared among the targets
    hit: str = ""  # its damage, if it rolls to hit
    reach: Literal["melee", "ranged"] | None = None
    then: str = ""  # for whoever is hit
    do: str | tuple[str, ...] = ()
    partly: Text = ""  # what is left to the GM
    only: Text = ""  # whom it may be aimed at
    creature: str = ""  # the type of creature that is offered when it is cast on nobody
    willing: bool = False  # it helps its target, who may be its caster
    lingers: bool = False  # it may be cast on nobody, and reach others later
    later: str | tuple[str, ...] = ()  # its commands for those others, if those are not `do`
    switch: str = ""  # a circumstance, which is offered when it is cast
    switched: str = ""  # its command while that holds

    @property
    def commands(self) -> tuple[str, ...]:
        """The lines of its `do`, in order."""
        return tuple(filter(None, [self.do])) if isinstance(self.do, str) else self.do

    @property
    def later_commands(self) -> tuple[str, ...]:
        """The lines for those whom it reaches later, in order."""
        lines = tuple(filter(None, [self.later])) if isinstance(self.later, str) else self.later
        return lines or self.commands


class Ending(Part, frozen=True):
    """One way for an effect to end, and what then happens to its bearer."""

    when: Formula
    dies: bool = False
    hp: Positive | None = None
    condition: str = ""


class EffectRule(Part, frozen=True):
    """Something that rolls or counts each turn until it reaches one of its ends, such as dying."""

    roll: str = ""
    roll_title: Text = ""  # what the table is asked for, if not the effect's name
    trait: str = ""
    damage: Formula | None = None
    kind: str = ""
    counters: dict[str, Positive] = {}  # the most that each can reach
    target: Formula | None = None
    start: dict[str, Formula] = {}
    each_turn: dict[str, Formula] = {}
    after: dict[str, dict[str, Formula]] = {}
    when_hurt: dict[str, Formula] = {}
    ends: dict[str, Ending] = {}
    leaves: str = ""  # a condition, of which they gain a level when they live through it


class RestRule(Part, frozen=True):
    """How long a rest takes, and what it heals."""

    minutes: Annotated[int, Meta(ge=1, le=limits.SECONDS // 60)] | None = None
    heals: Formula = 0
    dice: str = ""  # a track. Players spend from it, and call out what that heals
    adds: Formula = 0  # to each of those dice
    needs_hp: bool = False
    ends_temp: bool = False


class Rests(Part, frozen=True):
    """The game's short rest and long rest."""

    short: RestRule = RestRule()
    long: RestRule = RestRule()


class Budget(Part, frozen=True):
    """The XP of foes for each player in a fight of low, moderate and high difficulty, from level 1 up."""

    levels: tuple[Annotated[tuple[Whole, ...], Meta(min_length=3, max_length=3)], ...]
    trait: str = "level"


class ExampleRule(Part, frozen=True):
    """An example of a command, which a GM finds by typing one of its `words`."""

    about: Text
    do: Text  # `{who}`, `{other}` and `{trait}` are filled in
    words: str
    needs: str = ""  # one of the pack's features
    first: bool = False  # it is listed before the examples that every game has


class RewriteRule(Part, frozen=True):
    """One of the game's own ways of saying a command on the screen. A `pattern` stands for a `line`."""

    pattern: str
    line: str
    example: str  # a line that fits the pattern
    gives: str  # the command that the example stands for
    sure: bool = True  # otherwise it is only offered
    coins: bool = False  # whether it is plainly meant to bring in a new name
    stage: Literal["verb", "sentence", "otherwise"] = "sentence"


class QuestionRule(Part, frozen=True):
    """A line that says too little to be a command, and how the screen asks for the rest."""

    pattern: str
    asks: Text


class Note(Part, frozen=True):
    """One topic of the rules in brief: what the game's text says, and what the pack assumes."""

    printed: Text = ""
    assumed: Text = ""


class Pack(Part, frozen=True):
    """All the rules of one game, with its words in both languages."""

    title: Text
    rolls: dict[str, RollRule]
    about: Text = ""
    credit: str = ""
    extends: str = ""
    turn_seconds: Annotated[int, Meta(ge=1, le=60 * 60)] = 6
    rounds: Rounds = Rounds()
    house_rules: tuple[str, ...] = ()
    extras: tuple[Literal["divide", "dual", "explode", "spectacular"], ...] = ()
    options: dict[str, Option] = {}
    uses: Uses = Uses()
    traits: Traits = Traits()
    oppose: Oppose = Oppose()
    joint: Joint = Joint()
    contest: Contest | None = None
    initiative: Initiative = Initiative()
    health: Health | None = None
    attack: AttackRule = AttackRule(called=True)
    hazards: dict[str, HazardRule] = {}
    fall: Fall | None = None
    breath: BreathRule | None = None
    conditions: dict[str, ConditionRule] = {}
    circumstances: dict[str, CircumstanceRule] = {}
    effects: dict[str, EffectRule] = {}
    tracks: dict[str, TrackRule] = {}
    tallies: tuple[str, ...] = ()  # what the whole party counts, in the stash or on a clock of that name
    gauges: dict[str, GaugeRule] = {}
    stash: str = ""  # what English messages call the stash, if the game has another use for that word
    stash_words: tuple[str, ...] = ()  # what commands may call it too. In English they show the first
    party_words: tuple[str, ...] = ()  # what a heading in the notes may call the players
    clock_ticks: dict[str, str] = {}  # what a roll on a clock fills, by option. The first is assumed
    bonus_in_dice: bool = False  # whether a condition's bonus is written as `+1d`
    clocks_follow: bool = False  # unfinished clocks go with the party from one open scene to the next
    ranks: tuple[str, ...] = ()  # traits, any of which makes an NPC of an item in a scene's notes
    abilities: dict[str, AbilityRule] = {}
    spellbook: str | None = None
    coins: tuple[str, ...] = ()  # things that a sentence may name before anyone has had any
    spells: dict[str, SpellRule] = {}
    rests: Rests = Rests()
    budget: Budget | None = None
    examples: dict[str, ExampleRule] = {}
    usage: dict[str, Text] = {}  # by verb, the line that a refusal gives as its example
    rewrites: dict[str, RewriteRule] = {}
    questions: dict[str, QuestionRule] = {}
    notes: dict[str, Note] = {}
    spanish: dict[str, tuple[str, ...]] = {}  # the first is shown; any may be typed

    def roll_for(self, use: Use) -> str:
        """Return the name of the roll that a command makes."""
        named: str = "" if use == "roll" else getattr(self.uses, use)
        return named or next(iter(self.uses.roll or self.rolls))

    @property
    def attack_roll(self) -> str:
        """The name of the roll that an attack makes."""
        return self.attack.roll or self.roll_for("roll")

    @property
    def has_a_book(self) -> bool:
        """Whether the game uses a bundled book of spells.

        A copy of a fifth-edition pack that was made before there were books does so without saying it.
        """
        if self.spellbook is None:
            return self.attack.against == "ac" and "slots1" in self.tracks
        return bool(self.spellbook)

    @property
    def usual_options(self) -> dict[str, int]:
        """The value of each option of a roll when it is not given."""
        return {name: option.usual or 0 for name, option in self.options.items()}

    @cached_property
    def main_conditions(self) -> tuple[str, ...]:
        """The names of the conditions that are not incidental."""
        return tuple(name for name, rule in self.conditions.items() if not rule.incidental)

    @cached_property
    def features(self) -> frozenset[str]:
        """The names of what this game has, which verbs, arguments and examples may say that they need."""
        health = self.health
        conditions_apply = any(rule.on for rule in self.conditions.values())
        has = {
            "": True,
            "health": health,
            "no health": not health,
            "death": health or any(rule.kills for rule in self.conditions.values()),
            "armour": health and not health.armour_trait,
            "dying": health and health.at_zero,
            "regeneration": health and health.regeneration,
            "parry": health and self.attack.parry,
            "called": health and self.attack.called,
            "critical dice": health and self.attack.doubles == "dice",
            "circumstances": any(not rule.condition for rule in self.circumstances.values()),
            "breath": self.breath,
            "spells": self.has_a_book or self.spells,
            "fall": self.fall,
            "metres": self.fall and self.fall.unit == "metres",
            "feet": self.fall and self.fall.unit == "feet",
            "pools": any(roll.is_pool for roll in self.rolls.values()),
            "joint total": self.joint.by == "total",
            "house rules": self.house_rules or health or conditions_apply,
            "day_heals": health,
            "conditions_apply": conditions_apply,
            "straight": conditions_apply and "straight" not in self.options,
            "levels": any(rule.levels for rule in self.conditions.values()),
            "named marks": any(track.marks for track in self.tracks.values()),
            "lower maximum": any(rule.max_hp is not None for rule in self.conditions.values()),
            "several blows": health and any(rule.blows > 1 for rule in self.abilities.values()),
            "fumbles": any(roll.fumble is not None for roll in self.rolls.values()),
            "rest dice": health and (self.rests.short.dice or self.rests.long.dice),
            "signed results": any(
                roll.botch or not (roll.is_pool or roll.tens or name == self.uses.percentage)
                for name, roll in self.rolls.items()
            ),
        }
        has |= {f"ability {name}": True for name in self.abilities}
        return frozenset((*(name for name, is_had in has.items() if is_had), *self.extras, *self.house_rules))

    def has(self, feature: str) -> bool:
        """Return whether the game has a feature. Every game has the empty one."""
        return feature in self.features

    def term(self, word: str) -> Term:
        """Return one of the pack's words with all its spellings."""
        return Term(word, *self.spanish.get(word) or (word,))

    def both(self, word: str) -> list[str]:
        """Return one of the pack's words in English and in Spanish, with spaces for underscores."""
        return [spelling.replace("_", " ") for spelling in (word, self.spoken(word, "es"))]

    def spoken(self, word: str, language: str) -> str:
        """Return how a word that is stored in English is shown in a language."""
        theirs = self.spanish.get(word) if language == "es" else None
        return theirs[0] if theirs else terms.spoken(word, language)

    @cached_property
    def _vocabulary(self) -> dict[str, str]:
        """The English name of each trait, track, ability, kind, condition and effect, by folded spelling."""
        kinds = self.health.kinds if self.health else ()
        words = (*self.traits.usual, *self.traits.falls_back, *kinds, *self.hazards, *self.conditions)
        others = (*self.traits.defaults, *self.traits.derived)
        return {
            fold(spelling): word
            for word in (*self.abilities, *self.tracks, *others, *words, *self.effects)
            for spelling in self.term(word).spellings
        }

    def english(self, word: str) -> str:
        """Return the English name for any spelling of one of the pack's words. Any other is left alone."""
        return self._vocabulary.get(fold(word), word)

    def saved_trait(self, trait: str) -> str:
        """Return `dex` for `dex_save`, and nothing for a trait that is no save."""
        for ending in self.traits.save_endings:
            if trait.casefold().endswith(ending.casefold()):
                return trait[: -len(ending)]
        return ""

    def in_language(self, word: str, language: str) -> str:
        """Return one of its words in that language, however it was typed. Any other is left alone."""
        name, bracket, label = word.partition(" (")
        if bracket and self.kind_of(word):
            return self.in_language(name, language) + bracket + label
        meaning = terms.find_trait(word, self.traits.usual) or self._vocabulary.get(fold(word))
        if not meaning:
            term = terms.match(word, (terms.FLED, terms.ALL, terms.ARMOUR, terms.XP, terms.CONCENTRATING))
            return term.spoken(language) if term else terms.spoken(word, language)
        if meaning in self.tracks and self.tracks[meaning].title:
            english, spanish = both(self.tracks[meaning].title)
            return spanish if language == "es" else english
        spoken = self.spoken(meaning, language)
        is_other_gender = language == "es" and word != meaning and fold(word)[:-1] == fold(spoken)[:-1]
        return word if is_other_gender else spoken

    def find(self, word: str, among: Collection[str]) -> str | None:
        """Return the item of `among` that means the same as a word, which may be in the other language."""
        if not among:
            return None
        if spelling := word if word in among else find(word, among):
            return spelling
        meaning = self._vocabulary.get(fold(word))
        return next((other for other in among if meaning and self.english(other) == meaning), None)

    @cached_property
    def track_moments(self) -> frozenset[str]:
        """The moments at which any of the game's tracks comes back."""
        return frozenset(track.back for track in self.tracks.values())

    @cached_property
    def tracks_give_bonus(self) -> bool:
        """Whether any of the game's tracks adds to rolls."""
        return any(track.bonus for track in self.tracks.values())

    @cached_property
    def players_tracks(self) -> dict[str, TrackRule]:
        """The tracks that every player has, by name."""
        return {name: track for name, track in self.tracks.items() if track.players}

    def condition(self, name: str) -> ConditionRule:
        """Return the rule for a condition. One that the pack does not know does nothing, or only idles."""
        if self.conditions and (kind := self.kind_of(name)):
            return self.conditions[kind]
        return _HELPLESS if name.lower() in terms.HELPLESS_CONDITIONS else _PLAIN_CONDITION

    def kind_of(self, condition: str) -> str:
        """Return the pack's name for a condition, or nothing if it is not one of the pack's."""
        if (kind := self.english(condition)) in self.conditions:
            return kind
        # One that is only recalled can be had several times, as `harm (leg)` and `harm (hand)`.
        kind = self.english(condition.partition(" (")[0])
        return kind if self.conditions.get(kind, _PLAIN_CONDITION).recalls else ""


_PLAIN_CONDITION = ConditionRule()
_HELPLESS = ConditionRule(idle=True)
