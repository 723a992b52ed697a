"""What a pack makes of a character's sheet: their traits' worth, and what their state does to their dice."""

from collections.abc import Collection, Mapping
from functools import lru_cache

from rules.dice.amounts import Amount, Trait
from rules.dice.formulas import names_in, value_of
from rules.dice.notation import read_amount
from rules.model import limits
from rules.model.house_rules import HouseRules, house_numbers
from rules.model.messages import N_, Lacking, Refusal
from rules.model.pack import BreathRule, Formula, Pack, TrackRule
from rules.model.records import replace
from rules.model.state import Character
from rules.model.terms import ARMOUR, find_trait
from rules.packs.conditions import changes_from, levels_of

_NEEDS_DICE = N_(
    "{who}'s {trait:term} is a percentage ({value}), and this rule needs dice. "
    "`roll` and `divide` take percentages."
)
_NO_PERCENTAGES = N_("{who}'s {trait:term} is a percentage ({value}), and this game has none.")


def ruled(pack: Pack, rules: HouseRules, key: str) -> int | bool | str:
    """Return the value of a house rule in this game, which the pack gives if the campaign leaves it open."""
    value: int | bool | str | None = getattr(rules, key)
    if key == "own_turns" and (value is None or not pack.has(key)):
        return pack.initiative.own_turns
    if key == "day_heals" and value is None:
        rest = pack.health.rest if pack.health else 0
        return limits.POINTS if rest == "all" else rest
    assert value is not None
    return value


def spelling_of(pack: Pack, trait: str, traits: Collection[str]) -> str | None:
    """Return the item of `traits` that a word names, by abbreviation or in either language, or None."""
    return find_trait(trait, traits) or pack.find(trait, traits)


def implied_by_a_track(pack: Pack, character: Character, trait: str) -> int | None:
    """Return the maximum of the track that gives a trait away, as hit dice do a level, or None.

    That holds only on the players' side, since a monster's hit dice are no level.
    """
    if not (character.is_on_players_side and (track := pack.traits.most_of.get(trait))):
        return None
    held = pack.find(track, character.tracks)
    return character.tracks[held].max if held else None


def formula_on(pack: Pack, character: Character, formula: Formula, **others: int) -> int:
    """Return the value of a formula for a character. Any name not in `others` is one of their traits."""
    written = replace(character, player=False)  # without the tracks that may depend on this formula
    names = {
        name: points_of(pack, written, name, percent_too=True)
        if on_sheet(pack, written, name)
        else implied_by_a_track(pack, character, name) or pack.traits.defaults.get(name, 0)
        for name in names_in(formula) - others.keys()
    }
    return value_of(formula, names | others)


def start_of(pack: Pack, character: Character, rule: TrackRule) -> int:
    """Return the number at which one of the pack's tracks starts for a character."""
    start = rule.start
    if start is None:
        start = 0 if rule.fills else rule.max
    return max(0, formula_on(pack, character, start or 0))


def traits_of(pack: Pack, character: Character) -> dict[str, int | str]:
    """Return a character's traits, with the tracks that the game gives every player.

    Those tracks are stored only once they have changed.
    """
    if not (character.player and pack.players_tracks):
        return character.traits
    unwritten = (name for name in pack.players_tracks if not spelling_of(pack, name, character.traits))
    return character.traits | {name: start_of(pack, character, pack.tracks[name]) for name in unwritten}


def change_to(pack: Pack, character: Character, trait: str) -> int:
    """Return what a character's conditions add to one of their traits."""
    change = 0
    for status in character.statuses:
        if status.kind == "condition" and (changes := changes_from(pack, status)):
            change += changes.get(spelling_of(pack, trait, changes) or "", 0)
    return change


def armour_of(pack: Pack, character: Character) -> int:
    """Return the damage that a character's armour absorbs, as their conditions have changed it."""
    return max(0, character.armour + change_to(pack, character, ARMOUR.en))


def is_save(pack: Pack, trait: str) -> bool:
    """Whether a trait's name ends as the game's saves do, as `dex_save` does."""
    return bool(pack.saved_trait(trait))


def rests_on(pack: Pack, trait: str, other: str) -> bool:
    """Whether a trait is the `other` trait, its save, or a skill that falls back on it."""
    base = pack.saved_trait(trait) or trait
    return bool(spelling_of(pack, other, [base, pack.traits.falls_back.get(pack.english(base), base)]))


def saving_trait(pack: Pack, character: Character, trait: str) -> str:
    """Return the character's own save for a trait, such as `dex_save` for `dex`, or else the trait."""
    saves = {base: name for name in character.traits if (base := pack.saved_trait(name))}
    return saves.get(spelling_of(pack, trait, saves) or "", trait)


def on_sheet(pack: Pack, character: Character, trait: str) -> str | None:
    """Return the trait on their sheet that stands for this one: itself, what it falls back on, or None."""
    if spelling := spelling_of(pack, trait, traits_of(pack, character)):
        return spelling
    if base := pack.saved_trait(trait):
        return spelling_of(pack, saving_trait(pack, character, base), character.traits)
    fallback = pack.traits.falls_back.get(pack.english(trait))
    return fallback and spelling_of(pack, fallback, character.traits)


def is_the_games(pack: Pack, trait: str) -> bool:
    """Whether the pack names a trait, or the trait that it is the save for."""
    return bool(
        spelling_of(
            pack,
            pack.saved_trait(trait) or trait,
            (*pack.traits.usual, *pack.traits.falls_back, *pack.traits.derived),
        )
    )


def lacking(character: Character, trait: str) -> Lacking:
    """Return the refusal for a trait that a character does not have."""
    return Lacking(
        "{who} has no {trait:term} (traits: {traits:terms}). Give it with `set {who:quoted} {trait:term}=5`.",
        who=character.name,
        trait=trait,
        traits=list(character.traits),
    )


def is_percentage(pack: Pack, character: Character, trait: str) -> bool:
    """Whether the character's sheet gives a trait as a percentage."""
    return str(character.traits.get(on_sheet(pack, character, trait) or "")).endswith("%")


def is_score(pack: Pack, trait: str, value: int | str) -> bool:
    """Whether a trait's value is a score, from which the game works out a modifier."""
    return isinstance(value, int) and bool(
        pack.traits.scores and spelling_of(pack, trait, pack.traits.scores)
    )


def as_sum(character: Character, trait: str) -> Amount | None:
    """Return the amount that text such as `strength+brawl` spells, or None if it is one name or no amount."""
    if trait.isalpha() and trait[0] != "d":
        return None
    return _sum_spelled(trait, tuple(character.traits))


@lru_cache(maxsize=512)
def _sum_spelled(trait: str, traits: tuple[str, ...]) -> Amount | None:
    """Return the amount that a text spells with these traits, or None if it is one name or no amount."""
    try:
        amount = read_amount(trait, traits)
    except Refusal:
        return None
    is_one_word = isinstance(amount, Trait) or (trait.replace("-", "").isalpha() and not amount.dice)
    return None if is_one_word else amount


def points_of(pack: Pack, character: Character, trait: str, *, percent_too: bool = False) -> int:
    """Return what a trait, or a sum of traits, brings to a roll, as their conditions have changed it.

    A percentage is refused, unless `percent_too` or the game reads percentages as numbers.
    """
    spelling = trait if trait in character.traits else on_sheet(pack, character, trait)
    points = (
        _points_on_sheet(pack, character, spelling) if spelling else _points_off_sheet(pack, character, trait)
    )
    value = character.traits.get(spelling or "")
    if isinstance(value, str) and value.endswith("%") and not (percent_too or pack.traits.percent):
        problem = _NEEDS_DICE if pack.uses.percentage else _NO_PERCENTAGES
        raise Refusal(problem, who=character.name, trait=trait, value=value)
    if character.statuses and not (spelling and spelling_of(pack, trait, [spelling])):
        points += change_to(pack, character, trait)  # as to a skill that is not on their sheet
    return points


def as_changed(pack: Pack, character: Character, spelling: str) -> int | str:
    """Return a trait's value in the form that the sheet gives it, with what conditions add to it."""
    value = (
        character.traits[spelling] if spelling in character.traits else traits_of(pack, character)[spelling]
    )
    if not (character.statuses and (change := change_to(pack, character, spelling))):
        return value
    if isinstance(value, int):
        return max(0, value + change)
    return f"{max(0, int(value[:-1]) + change)}%" if value.endswith("%") else f"{int(value) + change:+}"


def _points_on_sheet(pack: Pack, character: Character, spelling: str) -> int:
    """Return what a trait on the sheet brings to a roll. For a score, that is its modifier."""
    value = as_changed(pack, character, spelling)
    if isinstance(value, str):
        return int(value.removesuffix("%"))
    is_scored = pack.traits.scores and is_score(pack, spelling, value)
    return value_of(pack.traits.modifier, {"score": value}) if is_scored else value


def _derived(pack: Pack, character: Character) -> dict[str, int]:
    """Return a character's value for each of the pack's derived traits, unless their sheet gives its own."""
    found: dict[str, int] = {}  # filled in order, as each may rest on those before it
    for name, formula in pack.traits.derived.items():
        written = on_sheet(pack, character, name)
        found[name] = (
            points_of(pack, character, written) if written else formula_on(pack, character, formula, **found)
        )
    return found


def stood_for(pack: Pack, character: Character, trait: str) -> str:
    """Return the derived trait that one such as `lowest` comes to for a character, or else the trait."""
    name = pack.traits.derived and pack.find(trait, pack.traits.derived)
    formula = str(pack.traits.derived[name]) if name else ""
    if not (name and formula.startswith("min(")) or on_sheet(pack, character, name):
        return trait
    values, among = _derived(pack, character), names_in(formula)
    return next((other for other in values if other in among and values[other] == values[name]), trait)


def _points_off_sheet(pack: Pack, character: Character, trait: str) -> int:
    """Return the value of a trait that is not on the sheet, or refuse it if the game gives none.

    It may be a derived trait, a sum of traits, or what the game counts a missing one as.
    """
    if name := pack.traits.derived and pack.find(trait, pack.traits.derived):
        return max(0, min(limits.COUNT, _derived(pack, character)[name]))
    amount = as_sum(character, trait)
    if amount and amount.dice:
        raise Refusal("This takes a trait, not the dice {dice}. The game says what is rolled.", dice=trait)
    if amount:
        return amount.with_traits(lambda part: points_of(pack, character, part)).checked().bounds()[0]
    if pack.traits.missing is None:
        raise lacking(character, trait)
    return pack.traits.missing


def names_for(
    pack: Pack, rules: HouseRules, character: Character, trait: str, formula: Formula
) -> Mapping[str, int]:
    """Return the values of a formula's names: the house rules, and `trait` only if the formula uses it."""
    if "trait" not in names_in(formula):
        return house_numbers(rules)
    return {
        **house_numbers(rules),
        "trait": points_of(pack, character, trait, percent_too=True) if trait else 0,
    }


def fatal_failures(pack: Pack, rules: HouseRules, character: Character, breath: BreathRule) -> int | None:
    """Return the count of failed breaths at which a character dies or drops, or None if none does."""
    if breath.fatal is None:
        return None
    uses_trait = "trait" in names_in(breath.fatal)
    trait = points_of(pack, character, breath.trait, percent_too=True) if uses_trait else 0
    already = (
        levels_of(pack, character).get(breath.counter, 0) if breath.counter and character.statuses else 0
    )
    return max(1, _fatal(breath.fatal, rules, trait) - already)


@lru_cache(maxsize=256)
def _fatal(formula: Formula, rules: HouseRules, trait: int) -> int:
    """Return the value of the pack's formula for fatal failures of breath, kept within bounds."""
    return max(1, min(limits.COUNT, value_of(formula, {**house_numbers(rules), "trait": trait})))


def cannot_be_healed(pack: Pack, rules: HouseRules, character: Character) -> bool:
    """Whether a character has dropped for lack of air, and so cannot be helped until they get some."""
    if not (character.breath and pack.breath and pack.breath.then == "down"):
        return False
    fatal = fatal_failures(pack, rules, character, pack.breath)
    return fatal is not None and character.breath.failures >= fatal


def worth(pack: Pack, character: Character, trait: str) -> str:
    """Return a trait as the sheet shows it: with what conditions make of it, and a score's modifier."""
    own, now = traits_of(pack, character)[trait], as_changed(pack, character, trait)
    text = str(own) if now == own else f"{own} → {now}"
    if text.isdigit() and any(track.die == trait for track in pack.tracks.values()):
        return f"d{text}"
    return f"{text} ({points_of(pack, character, trait):+})" if is_score(pack, trait, own) else text
