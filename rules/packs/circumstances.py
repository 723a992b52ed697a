"""What a pack makes of circumstances: who has which, whether each holds, and what it then changes."""

from collections.abc import Iterator, Mapping

from msgspec import Struct

from rules.dice.amounts import Amount
from rules.dice.formulas import amount_of, names_in, value_of
from rules.dice.notation import read_amount
from rules.dice.rolls import Cause
from rules.model.pack import CircumstanceRule, Occasion, Pack
from rules.model.scene import Scene
from rules.model.state import Character, Weapon
from rules.model.status import Status
from rules.packs.conditions import worked_out
from rules.packs.features import traits_missing
from rules.packs.sheet import formula_on, lacking, rests_on
from rules.packs.shelf import pack_of

Switches = Mapping[str, bool]  # what a line says of circumstances, by their words
SPELL = "spell"  # among the switches and in `usually`: a spell's command is running


class Ward(Struct, frozen=True):
    """A resistance that holds against one blow."""

    name: str  # of the circumstance
    percent: int
    kinds: tuple[str, ...]  # with "" if the line says that it holds for damage of no kind


def word_of(pack: Pack, name: str) -> str:
    """Return the word that switches a circumstance. Several may share one."""
    return pack.circumstances[name].word or name


def _statuses_behind(pack: Pack, rule: CircumstanceRule, character: Character) -> list[Status]:
    """Return a character's conditions that give them a circumstance."""
    conditions = character.bearing("condition").values()
    return [status for status in conditions if pack.kind_of(status.known_as) == rule.condition]


def borne_by(pack: Pack, character: Character, weapon: Weapon | None = None) -> dict[str, CircumstanceRule]:
    """Return the circumstances that someone has by their sheet, their conditions or a weapon, by name."""
    of_weapon = weapon.circumstances if weapon else ()
    if not (character.circumstances or of_weapon or character.statuses):
        return {}
    return {
        name: rule
        for name, rule in pack.circumstances.items()
        if name in character.circumstances
        or name in of_weapon
        or (rule.condition and _statuses_behind(pack, rule, character))
    }


def holds(scene: Scene, name: str, switches: Switches) -> bool:
    """Return whether a circumstance that could apply does so, and note it for the preview to list."""
    pack = pack_of(scene.campaign)
    word = word_of(pack, name)
    usually = value_of(pack.circumstances[name].usually, {SPELL: switches.get(SPELL, False)})
    scene.switchable[word] = is_on = switches.get(word, bool(usually))
    return is_on


def holding_for_weapon(
    scene: Scene, fighter: Character, weapon: Weapon, switches: Switches
) -> dict[str, CircumstanceRule]:
    """Return the circumstances that change the reach or the damage of a fighter's blow. A spell has none."""
    pack = pack_of(scene.campaign)
    if switches.get(SPELL) or not (switches or fighter.circumstances or weapon.circumstances):
        return {}
    borne = borne_by(pack, fighter, weapon)
    return {
        name: rule
        for name, rule in pack.circumstances.items()
        if (rule.reach or rule.adds is not None)
        and (name in borne or (rule.weapon and switches.get(word_of(pack, name))))
        and holds(scene, name, switches)
    }


def causes_of_circumstances(
    scene: Scene, bearer: Character, occasion: Occasion, trait: str, switches: Switches
) -> Iterator[Cause]:
    """Yield what those of someone's circumstances that hold do to a roll."""
    pack = pack_of(scene.campaign)
    for name, rule in borne_by(pack, bearer).items():
        changes = getattr(rule.on, occasion) if rule.on else {}
        statuses = _statuses_behind(pack, rule, bearer) if rule.condition else []
        causes = []
        for what, formula in changes.items():
            names = {other: bool(trait and rests_on(pack, trait, other)) for other in names_in(formula)}
            amounts = [
                worked_out(pack, status, formula, **names)
                for status in statuses or [Status("condition", name)]
            ]
            if amount := max(amounts, key=abs):
                causes.append(Cause(bearer.id, name, what, amount))
        if causes and holds(scene, name, switches):
            yield from causes


def added_damage(pack: Pack, character: Character, name: str) -> Amount:
    """Return what a circumstance adds to a hit: the sheet's own amount, or else the pack's by its traits."""
    if given := character.circumstances.get(name):
        return read_amount(given)
    formula = pack.circumstances[name].adds or 0
    if missing := traits_missing(pack, character, formula):
        raise lacking(character, missing[0])
    return amount_of(formula, {trait: formula_on(pack, character, trait) for trait in names_in(formula)})


def kinds_and_exceptions(pack: Pack, character: Character, name: str) -> tuple[list[str], list[str]]:
    """Return the kinds of damage that a circumstance resists for someone, and what gets past it.

    Their sheet may give other kinds than the pack does, and more that gets past.
    """
    rule, words = pack.circumstances[name], character.circumstances.get(name, "").split()
    kinds = [word for word in words if word not in pack.circumstances]
    return kinds or list(rule.kinds), [*rule.unless, *(word for word in words if word in pack.circumstances)]


def wards_against(
    scene: Scene,
    target: Character,
    kinds: list[str],
    switches: Switches,
    striker: Character | None = None,
    weapon: Weapon | None = None,
) -> tuple[Ward, ...]:
    """Return the target's resistances that hold against a blow of these kinds, where "" is no kind."""
    if not (target.circumstances or target.statuses) or switches.get(SPELL):
        return ()
    pack, wards = pack_of(scene.campaign), []
    of_the_blow = borne_by(pack, striker, weapon) if striker else {}
    for name, rule in borne_by(pack, target).items():
        if not rule.resists:
            continue
        resisted, exceptions = kinds_and_exceptions(pack, target, name)
        word = word_of(pack, name)
        passing = {}
        for exception in exceptions:
            is_usual = exception in of_the_blow and bool(value_of(of_the_blow[exception].usually, {SPELL: 0}))
            passing[word_of(pack, exception)] = switches.get(word_of(pack, exception), is_usual)
        is_on = switches.get(word, bool(value_of(rule.usually, {SPELL: 0})))
        if any(kind and pack.find(kind, resisted) for kind in kinds):
            scene.switchable |= passing if is_on and passing else {word: is_on}
        elif "" in kinds:
            scene.switchable |= passing if any(passing.values()) else {word: switches.get(word, False)}
        if is_on and not any(passing.values()):
            wards.append(Ward(name, rule.resists, (*resisted, *([""] if switches.get(word) else []))))
    return tuple(wards)


def warding(pack: Pack, wards: tuple[Ward, ...], kind: str) -> Ward | None:
    """Return the strongest of some wards that covers a kind of damage, if any does."""
    covering = [ward for ward in wards if kind in ward.kinds or (kind and pack.find(kind, ward.kinds))]
    return max(covering, key=lambda ward: ward.percent, default=None)
