"""What makes a pack playable: every name means something, and every formula can be worked out."""

import re
from collections.abc import Collection, Iterable, Sized
from itertools import product
from string import Formatter
from typing import get_args

from rules.dice.bonus_dice import read_bonus_dice
from rules.dice.checks import Check, names_used
from rules.dice.effort import check_damage_dice, check_roll_dice
from rules.dice.formulas import RESERVED, amount_of, has_dice, names_in, tree_of
from rules.dice.notation import WORD
from rules.model import limits, terms
from rules.model.house_rules import HOUSE_RULES, HouseRules, house_numbers
from rules.model.invalid import Invalid, Path, inside
from rules.model.messages import Message, Refusal, does_not_fit
from rules.model.pack import (
    AttackRule,
    CircumstanceRule,
    ConditionRule,
    EffectRule,
    Formula,
    Occasion,
    Pack,
    RewriteRule,
    RollRule,
    TrackRule,
    Use,
)
from rules.model.text import check_name, closest, fold
from rules.model.time import HOUR
from rules.packs.book_files import book_names

_BEFORE_DICE = ("trait", "bonus", "penalty")
_AFTER_DICE = ("total", "natural", "target")
_OF_AN_EFFECT = ("trait", "airless")
# Those of `rules/language/slots/table.py` that a pack may use. Only `text` can fit in many ways.
PATTERN_SLOTS = (
    *("who", "one", "number", "amount", "plus", "minus", "trait", "track", "condition", "clock", "tally"),
    *("word", "text", "rest", "quoted", "trait-as-verb", "action", "option", "pool", "faces"),
    *("players", "slot-level", "usual-trait", "owner", "fallen", "filling", "signed", "part-of"),
    *("heading", "free-heading", "clock-elsewhere", "lowered-condition"),
    *("clock-to-fill", "some", "segments", "fiction", "fiction-with-clock"),
    *("called", "healed-condition", "strange-name", "participle"),
)
_LONGEST_PATTERN = 8
# Commands that roll have these already.
_TAKEN = (
    "who quién trait rasgo kind tipo need meta turns turnos as como bonus bono drop resta start "
    "difficulty dificultad harder endure resistir save salvación idle inactivo progress progreso join leave "
    "until through with parry racer spectacular critical tops name size penalty"
)
_TAKEN_BY_BLOWS = ("spell", "melee", "ranged", "off", "straight", "then", "else", "saved", "rolled")


def check_pack(pack: Pack, base: Pack | None = None) -> None:
    """Raise `Invalid` at the first thing in a pack that could not be played.

    What the pack inherits from its `base` may name things that the pack has taken away.
    """
    _Checker(pack, base or pack).check()


def _check_among(word: str, known: Collection[str], path: Path) -> None:
    """Raise `Invalid`, suggesting the closest words, unless a word is one of those known."""
    if word not in known:
        problem = Message(
            '"{word}" is not known here. Try {names:any}.', word=word, names=closest(word, known)
        )
        raise Invalid(path, problem)


def _check_count(parts: Sized, path: Path, least: int = 0, most: int = limits.PACK_PARTS) -> None:
    """Raise `Invalid` if a table has fewer entries than `least`, or more than `most`."""
    if not least <= len(parts) <= most:
        raise Invalid(path, Message("give from {low} to {high} of these.", low=least, high=most))


def _checked_tokens(pattern: str, path: Path, most: int = _LONGEST_PATTERN) -> list[str]:
    """Return a pattern's tokens, having checked that they are few and that its slots are known."""
    tokens = [token.strip("[]") for token in pattern.split()]
    if not 1 <= len(tokens) <= most:
        raise Invalid((*path, "pattern"), Message("give from {low} to {high} of these.", low=1, high=most))
    slots = [token.strip("<>") for token in tokens if token.startswith("<")]
    for slot in slots:
        _check_among(slot.removesuffix("2"), PATTERN_SLOTS, (*path, "pattern"))
        if slots.count(slot) > 1 or slot == "text2":
            raise Invalid((*path, "pattern"), Message("{key} is given twice. Keep one.", key=f"<{slot}>"))
    return tokens


def _check_rewrite(rule: RewriteRule, path: Path) -> None:
    """Check a rewrite's pattern, and that its line names only what the pattern has."""
    tokens = _checked_tokens(rule.pattern, path, 1 if rule.stage == "verb" else _LONGEST_PATTERN)
    slots = [token.strip("<>") for token in tokens if token.startswith("<")]
    choices = [token for token in tokens if re.fullmatch(r"\w+(\|\w+)+", token)]
    try:
        fields = [field[1:] for field in Formatter().parse(rule.line) if field[1] is not None]
    except ValueError:
        fields = [("", "", None)]
    if not all(name in (*slots, *choices) and not (form or conversion) for name, form, conversion in fields):
        raise Invalid((*path, "line"), Message("each pair of braces must hold one slot of the pattern."))


def _check_formula_names(words: Iterable[str], taken: Iterable[str], path: Path) -> None:
    """Check that each word can be a name in formulas and commands, and is not yet taken."""
    in_use = set(map(fold, (*RESERVED, *taken)))
    for word in words:
        if not WORD.fullmatch(word) or re.match(r"d([0-9]|f$)", word, re.IGNORECASE):
            raise Invalid((*path, word), Message("give one word, of letters and _."))
        if fold(word) in in_use:
            raise Invalid((*path, word), Message("{name} is taken. Pick another name.", name=word))
        in_use.add(fold(word))


def _check_names(names: Iterable[str], path: Path) -> None:
    """Check that each name, unless it is empty, can be stored just as it is written."""
    with inside(path):
        for name in filter(None, names):
            if check_name(name) != name:
                raise Refusal('"{word}" cannot be stored here.', word=name)


class _Checker:
    """The checks of one pack, with the names that its formulas may use."""

    def __init__(self, pack: Pack, base: Pack) -> None:
        self.pack = pack
        self.options = [*pack.options, *base.options]
        self.conditions = [*pack.conditions, *base.conditions]
        self.features = sorted(pack.features | base.features)
        self.traits: list[str] = []
        self.degrees: list[str] = []
        for source in (pack, base):
            traits = source.traits
            self.traits += [*traits.usual, *traits.falls_back, *traits.defaults, *source.tracks]
            self.degrees += [degree for roll in source.rolls.values() for degree in roll.degrees]
        self.formulas = 0
        self.house = {name: value for name, value in house_numbers(HouseRules()).items() if pack.has(name)}

    def check(self) -> None:
        """Check every part of the pack."""
        pack = self.pack
        for name in pack.house_rules:
            _check_among(name, [rule.term.en for rule in HOUSE_RULES], ("house_rules",))
        if pack.spellbook and pack.spellbook not in book_names():
            raise Invalid(("spellbook",), does_not_fit(pack.spellbook, book_names()).message)
        self._check_options_and_traits()
        _check_count(pack.rolls, ("rolls",), least=1)
        for name, rule in pack.rolls.items():
            self._check_roll(rule, ("rolls", name))
        self._check_uses()
        self._check_what_rolls_go_by()
        self._check_time()
        for name, condition in pack.conditions.items():
            self._check_condition(condition, ("conditions", name))
        _check_count(pack.circumstances, ("circumstances",))
        for name, circumstance in pack.circumstances.items():
            self._check_circumstance(name, circumstance, ("circumstances", name))
        for name, track in pack.tracks.items():
            self._check_track(track, ("tracks", name))
        self._check_harm()
        _check_count(pack.effects, ("effects",))
        for name, effect in pack.effects.items():
            self._check_effect(effect, ("effects", name))
        for name, example in pack.examples.items():
            _check_among(example.needs, self.features, ("examples", name, "needs"))
        _check_count(pack.rewrites, ("rewrites",), most=limits.PACK_REWRITES)
        for name, rewrite in pack.rewrites.items():
            _check_rewrite(rewrite, ("rewrites", name))
        _check_count(pack.questions, ("questions",), most=limits.PACK_ENTRIES)
        for name, question in pack.questions.items():
            _checked_tokens(question.pattern, ("questions", name))

    def _check_what_rolls_go_by(self) -> None:
        """Check the tallies, the rolls that nobody makes, and what an option or a group's leader pays."""
        pack = self.pack
        _check_count(pack.tallies, ("tallies",))
        _check_formula_names(pack.tallies, (*_BEFORE_DICE, *_AFTER_DICE, *pack.options), ("tallies",))
        for name in pack.clock_ticks:
            _check_among(name, pack.options, ("clock_ticks",))
        for name, gauge in pack.gauges.items():
            _check_among(name, pack.tallies, ("gauges",))
            if gauge.into:
                last = [other for other, rule in pack.gauges.items() if not rule.into]
                _check_among(gauge.into, last, ("gauges", name, "into"))
        for name, ability in pack.abilities.items():
            if ability.lowers:
                _check_among(ability.lowers, pack.conditions, ("abilities", name, "lowers"))
        for name, dice in pack.uses.loose.items():
            _check_among(name, pack.rolls, ("uses", "loose"))
            self._check_formula(dice, pack.tallies, ("uses", "loose", name))
            self._check_formula(ability.heals_more, ("level",), ("abilities", name, "heals_more"))
        for name, option in pack.options.items():
            if option.uses:
                _check_among(option.uses, pack.abilities, ("options", name, "uses"))
                if not option.at_once:
                    raise Invalid(("options", name, "uses"), Message("it goes with `at_once = true`."))
        if pack.joint.leader_marks:
            _check_among(pack.joint.leader_marks, pack.tracks, ("joint", "leader_marks"))

    def _check_formula(
        self, formula: Formula | None, names: Iterable[str], path: Path, *, dice: bool = False
    ) -> None:
        """Check that a formula parses, uses only `names` and house rules, and has dice only if allowed."""
        if formula is None:
            return
        self.formulas += isinstance(formula, str)
        if self.formulas > limits.PACK_FORMULAS:
            raise Invalid(path, Message("there are more than {limit} formulas.", limit=limits.PACK_FORMULAS))
        known = dict.fromkeys(names, 1) | self.house
        with inside(path):
            for name in sorted(names_in(formula)):
                _check_among(name, known, path)
            if has_dice(tree_of(formula)) and not dice:
                raise Refusal("dice cannot be rolled here.")

    def _check_damage(self, formula: Formula | None, names: Collection[str], path: Path) -> None:
        """Check a formula that may roll dice, and that those dice are within the limits."""
        self._check_formula(formula, names, path, dice=True)
        with inside(path):
            check_damage_dice(amount_of(formula or 0, dict.fromkeys(names, 1) | self.house))

    def _check_options_and_traits(self) -> None:
        """Check the pack's options, Spanish words, traits and initiative."""
        pack, traits = self.pack, self.pack.traits
        _check_count(pack.options, ("options",))
        spellings = dict.fromkeys(word for name in pack.options for word in pack.term(name).spellings)
        phrases = [word for word in spellings if " " in word and word not in pack.options]
        spellings = dict.fromkeys(word for word in spellings if word not in phrases)
        _check_formula_names(spellings, (*_TAKEN.split(), *_AFTER_DICE, *self.house), ("options",))
        _check_names((word for words in pack.spanish.values() for word in words), ("spanish",))
        _check_names((*traits.usual, *traits.scores, *traits.falls_back.values()), ("traits",))
        for name, spell in pack.spells.items():
            if spell.switch:
                _check_among(spell.switch, pack.circumstances, ("spells", name, "switch"))
        _check_names(traits.derived, ("traits", "derived"))
        _check_count(traits.derived, ("traits", "derived"))
        known = [trait for trait in self.traits if trait not in traits.derived]
        for position, (name, formula) in enumerate(traits.derived.items()):  # so that none rests on itself
            self._check_formula(
                formula, [*known, *list(traits.derived)[:position]], ("traits", "derived", name)
            )
        self._check_formula(traits.modifier, ["score"], ("traits", "modifier"))
        self._check_damage(pack.initiative.dice, (), ("initiative", "dice"))
        for when, dice in pack.initiative.dice_if.items():
            self._check_formula(when, self.options, ("initiative", "dice_if", when))
            self._check_damage(dice, (), ("initiative", "dice_if", when))
        for name, option in pack.options.items():
            if abs(option.usual or 0) > limits.COUNT:
                problem = Message("give from {low} to {high}.", low=-limits.COUNT, high=limits.COUNT)
                raise Invalid(("options", name, "usual"), problem)

    def _check_roll(self, rule: RollRule, path: Path) -> None:
        """Check a roll's formulas, and that every result has a degree."""
        before = (*_BEFORE_DICE, *self.pack.options)
        after = (*before, *_AFTER_DICE)
        _check_count(rule.degrees, (*path, "degrees"), least=2)
        _check_count(rule.dice_if, (*path, "dice_if"))
        self._check_formula(rule.dice, before, (*path, "dice"), dice=True)
        for when, dice in rule.dice_if.items():
            self._check_formula(when, before, (*path, "dice_if", when))
            self._check_formula(dice, before, (*path, "dice_if", when), dice=True)
        for key in ("add", "shift", "tens", "difficulty", "again", "cancel", "botch", "target"):
            self._check_formula(getattr(rule, key), before, (*path, key))
        if not rule.is_pool and (rule.again or rule.cancel or rule.botch):
            raise Invalid(path, Message("add {keys:all}.", keys=["difficulty"]))
        self._check_formula(rule.critical, (*after, "tops"), (*path, "critical"))
        self._check_formula(rule.fumble, after, (*path, "fumble"))
        judged = (*after, "critical") if rule.fumble is None else (*after, "critical", "fumble")
        self._check_formula(rule.steps, judged, (*path, "steps"))
        for key, names in (("degrees", judged), ("gains", judged), ("takes", ("damage",))):
            for degree, formula in getattr(rule, key).items():
                _check_among(degree, rule.degrees, (*path, key))
                self._check_formula(formula, names, (*path, key, degree))
        for when, degrees in rule.passes_if.items():
            self._check_formula(when, (*before, *self.options), (*path, "passes_if", when))
            for degree in degrees:
                _check_among(degree, self.degrees, (*path, "passes_if", when))
        tallies = self.pack.tallies if path[-1] in self.pack.uses.loose else ()
        for when in rule.tells:
            names = (*before, *self.options, *self.degrees, *tallies)
            self._check_formula(when, names, (*path, "tells", when))
        for key, degrees in (("passes", rule.passes), ("wipes", rule.wipes), ("criticals", rule.criticals)):
            for degree in degrees:
                _check_among(degree, rule.degrees, (*path, key))
        for degree, formula in list(rule.degrees.items())[:-1]:
            if not names_in(formula) & {"total", "natural", "critical", "fumble"}:
                problem = Message('compare it with the dice, as in "total >= 7".')
                raise Invalid((*path, "degrees", degree), problem)
        if tree_of(last := list(rule.degrees.values())[-1]) != tree_of(True):
            problem = Message(
                'make the last one "otherwise", not "{word}", so that every result has one.', word=last
            )
            raise Invalid((*path, "degrees"), problem)
        with inside(path):
            self._try_dice(rule)

    def _try_dice(self, rule: RollRule) -> None:
        """Build a roll's dice for two sample traits and each on-or-off option, to catch most mistakes now.

        Any other mistake is refused in play.
        """
        usual = self.pack.usual_options
        flags = [{name: 1} for name, option in self.pack.options.items() if option.usual is None]
        for trait, flag in product((2, 6), [{}, *flags]):
            check = Check(rule, self.house | usual | flag | {"trait": trait, "bonus": 0, "penalty": 0})
            check_roll_dice(check)
            if not check.dicing.count and trait == 6:
                raise Refusal("there are no dice here. Give some, such as 2d6.")
            if check.counts_tops and not flag and not getattr(check.dicing, "keeps_highest", False):
                raise Refusal("`tops` goes with dice that keep their highest, such as (trait)d6kh1.")

    def _check_uses(self) -> None:
        """Check that each command's roll exists, and that the pack has what its `extras` need."""
        pack, uses = self.pack, self.pack.uses
        for name in filter(None, (*uses.roll, uses.percentage)):
            _check_among(name, pack.rolls, ("uses",))
        for use in get_args(Use):
            _check_among(pack.roll_for(use), pack.rolls, ("uses", use))
        if pack.contest:
            for degree in pack.contest.marks:
                _check_among(degree, pack.rolls[pack.roll_for("race")].degrees, ("contest", "marks"))
        if (pack.has("dual") or pack.has("divide")) and not pack.rolls[pack.roll_for("roll")].is_pool:
            raise Invalid(("extras",), Message("these need a pool as the usual roll. Write `extras = []`."))
        if pack.has("explode") and not (pack.health and terms.FIRE.en in pack.hazards):
            raise Invalid(("extras",), Message("add {keys:all}.", keys=["[health]", "[hazards.fire]"]))

    def _check_time(self) -> None:
        """Check the length of a turn, and the rests."""
        if HOUR % self.pack.turn_seconds:
            raise Invalid(("turn_seconds",), Message("give a length that divides an hour, such as 6 or 600."))
        for name, rest in (("short", self.pack.rests.short), ("long", self.pack.rests.long)):
            self._check_formula(rest.heals, ("hp", "max_hp"), ("rests", name, "heals"))
            with inside(("rests", name, "adds")):
                traits = names_in(rest.adds)
            self._check_formula(rest.adds, traits, ("rests", name, "adds"))
            _check_names([rest.dice], ("rests", name, "dice"))

    def _check_condition(self, rule: ConditionRule, path: Path) -> None:
        """Check a condition's formulas, its levels and the other conditions that it names."""
        self._check_formula(rule.against, ["damage", "level"], (*path, "against"))
        self._check_formula(rule.bonus, ["level"], (*path, "bonus"))
        self._check_formula(rule.max_hp, ["level", "max_hp"], (*path, "max_hp"))
        for trait, change in rule.traits.items():
            self._check_formula(change, ["level"], (*path, "traits", trait))
        if not rule.levels and (
            rule.fades or rule.kills or rule.recalls or rule.slots or rule.fades_on_revival
        ):
            raise Invalid(path, Message("add {keys:all}.", keys=["levels"]))
        for other in (*rule.includes, *rule.ended_by, *filter(None, [rule.leaves])):
            _check_among(other, self.conditions, path)
        _check_names(rule.immune, (*path, "immune"))
        self._check_formula(rule.damage, ["level", "melee", "ranged", *self.traits], (*path, "damage"))
        _check_names(rule.resists, (*path, "resists"))
        if rule.dice:
            with inside((*path, "dice")):
                read_bonus_dice(rule.dice)
        self._check_damage(rule.wakes, (), (*path, "wakes"))
        for occasion in get_args(Occasion) if rule.on else ():
            own = {"save": ["fails"], "attack": ["critical"], "attacked": ["critical"]}.get(occasion, [])
            reaches = ("melee", "ranged", "keeper") if occasion.startswith("attack") else ()
            for what, formula in getattr(rule.on, occasion).items():
                _check_among(what, [*self.options, "bonus", *own], (*path, "on", occasion))
                self._check_formula(formula, ["level", *reaches, *self.traits], (*path, "on", occasion, what))

    def _check_circumstance(self, name: str, rule: CircumstanceRule, path: Path) -> None:
        """Check a circumstance's word, its formulas, and the conditions and circumstances that it names."""
        _check_names((name, rule.word, *rule.kinds), path)
        if fold(word := rule.word or name) in map(fold, (*_TAKEN.split(), *self.options, *_TAKEN_BY_BLOWS)):
            raise Invalid(path, Message("{name} is taken. Pick another name.", name=word))
        self._check_formula(rule.usually, ["spell"], (*path, "usually"))
        self._check_damage(rule.adds, ["level", *self.traits], (*path, "adds"))
        if rule.condition:
            _check_among(rule.condition, self.conditions, (*path, "condition"))
        for other in rule.unless:
            _check_among(other, self.pack.circumstances, (*path, "unless"))
        if rule.resists and not rule.kinds:
            raise Invalid(path, Message("add {keys:all}.", keys=["kinds"]))
        if rule.survives:
            _check_names([rule.survives.save or " "], (*path, "survives", "save"))
            self._check_formula(rule.survives.against, ["damage"], (*path, "survives", "against"))
        for occasion in get_args(Occasion) if rule.on else ():
            for what, formula in getattr(rule.on, occasion).items():
                _check_among(what, [*self.options, "bonus"], (*path, "on", occasion))
                self._check_formula(formula, ["level", *self.traits], (*path, "on", occasion, what))

    def _check_track(self, rule: TrackRule, path: Path) -> None:
        """Check a track's formulas, and how many commands run when it is used up."""
        if rule.max is None and rule.players:
            raise Invalid(path, Message("add {keys:all}.", keys=["max"]))
        for key in ("max", "start"):
            self._check_formula(getattr(rule, key), self.traits, (*path, key))
        for key in ("regains", "bonus"):
            self._check_formula(getattr(rule, key), ["now", "most", *self.traits], (*path, key))
        if len(rule.used_up) > limits.NESTING:
            raise Invalid(
                (*path, "used_up"), Message("give from {low} to {high} of these.", low=0, high=limits.NESTING)
            )

    def _check_harm(self) -> None:
        """Check the rules for health, attacks, hazards, falls and breath, which all need hit points."""
        pack = self.pack
        if not (health := pack.health):
            hurting = [effect for effect in pack.effects.values() if effect.damage is not None]
            if pack.hazards or pack.fall or pack.breath or hurting:
                raise Invalid((), Message("Harm needs hit points. Add a line with [health]."))
            return
        _check_names((*health.kinds, health.armour_trait), ("health",))
        if health.at_zero:
            _check_among(health.at_zero, pack.effects, ("health", "at_zero"))
        self._check_formula(health.kills, ("damage", "past", "max_hp"), ("health", "kills"))
        self._check_formula(health.lost, ("damage", "margin", *self.traits), ("health", "lost"))
        if health.down_counts_as:
            _check_among(health.down_counts_as, self.conditions, ("health", "down_counts_as"))
        self._check_formula(health.rerolls, (), ("health", "rerolls"))
        self._check_attack(pack.attack)
        for name, hazard in pack.hazards.items():
            _check_names([hazard.kind], ("hazards", name, "kind"))
            self._check_damage(hazard.damage, (), ("hazards", name, "damage"))
            for size, damage in hazard.sizes.items():
                self._check_damage(damage, (), ("hazards", name, "sizes", size))
        if fall := pack.fall:
            _check_names((fall.kind, fall.condition), ("fall",))
            self._check_damage(fall.damage, ["height"], ("fall", "damage"))
            self._check_formula(fall.each, (), ("fall", "each"))
        if breath := pack.breath:
            _check_names((breath.trait or " ", breath.counter, breath.escape), ("breath",))
            if breath.roll:
                _check_among(breath.roll, pack.rolls, ("breath", "roll"))
            for key in ("held", "fatal"):
                self._check_formula(getattr(breath, key), ["trait"], ("breath", key))
            self._check_damage(breath.damage, ["trait"], ("breath", "damage"))

    def _check_attack(self, rule: AttackRule) -> None:
        """Check an attack's roll, traits and formulas."""
        _check_among(self.pack.attack_roll, self.pack.rolls, ("attack", "roll"))
        roll = self.pack.rolls[self.pack.attack_roll]
        _check_names((rule.trait, rule.against, rule.parry, rule.force), ("attack",))
        self._check_formula(rule.stopped, ("attack", "parry"), ("attack", "stopped"))
        self._check_damage(rule.fists, (), ("attack", "fists"))
        if rule.against and "target" not in names_used(roll):
            raise Invalid(("attack", "against"), Message("this needs a `roll` whose degrees name `target`."))
        if rule.hands:
            for key in ("main", "off", "harder"):
                self._check_formula(getattr(rule.hands, key), (), ("attack", "hands", key))

    def _check_effect(self, effect: EffectRule, path: Path) -> None:
        """Check an effect's roll, its counters, what changes them, and its ends."""
        if effect.roll:
            _check_among(effect.roll, self.pack.rolls, (*path, "roll"))
        degrees = self.pack.rolls[effect.roll].degrees if effect.roll else {}
        levelled = [name for name, rule in self.pack.conditions.items() if rule.levels]
        names = (*_OF_AN_EFFECT, *effect.counters, *levelled)
        if effect.leaves:
            _check_among(effect.leaves, levelled, (*path, "leaves"))
        _check_count(effect.counters, (*path, "counters"))
        _check_count(effect.ends, (*path, "ends"))
        _check_formula_names(
            effect.counters, (*_OF_AN_EFFECT, *degrees, "chances", "median_turns"), (*path, "counters")
        )
        _check_names(
            (effect.trait, effect.kind, *(ending.condition for ending in effect.ends.values())), path
        )
        self._check_formula(effect.target, effect.counters, (*path, "target"))
        if effect.target is not None and not (
            effect.roll and "target" in names_used(self.pack.rolls[effect.roll])
        ):
            raise Invalid((*path, "target"), Message("this needs a `roll` whose degrees name `target`."))
        self._check_damage(effect.damage, ["trait"], (*path, "damage"))
        changes: dict[Path, dict[str, Formula]] = {
            ("after", key): counted for key, counted in effect.after.items()
        }
        for degree in effect.after:
            _check_among(degree, degrees, (*path, "after"))
        changes |= {
            ("start",): effect.start,
            ("each_turn",): effect.each_turn,
            ("when_hurt",): effect.when_hurt,
        }
        for key, counted in changes.items():
            for counter, formula in counted.items():
                _check_among(counter, effect.counters, (*path, *key))
                blow = ("damage", "critical") if key == ("when_hurt",) else ()
                self._check_formula(formula, (*names, *blow), (*path, *key, counter))
        for way, ending in effect.ends.items():
            self._check_formula(ending.when, (*names, *degrees), (*path, "ends", way, "when"))
