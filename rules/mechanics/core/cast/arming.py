"""A weapon as a field of a sheet gives it, and how any weapon is described."""

from collections.abc import Mapping

from msgspec import Struct, structs

from rules.dice.amounts import Amount
from rules.language.directory import singulars
from rules.model.messages import Message, Wording
from rules.model.pack import Pack
from rules.model.records import replace
from rules.model.state import Character, MoreDamage, Reach, Weapon
from rules.model.text import find, fold


class Arming(Struct, frozen=True):
    """What a field says of a weapon. Whatever is None stays as it is on one that is already held."""

    damage: int | str
    dice: str = ""
    bonus: int | None = None
    kind: str | None = None
    more: tuple[MoreDamage, ...] | None = None
    off: bool | None = None
    reach: Reach | None = None
    times: int | None = None
    circumstances: tuple[str, ...] | None = None

    def applied(self, held: Weapon | None) -> Weapon:
        """Return the weapon that this makes, of one that is held or of nothing."""
        given = {key: value for key, value in structs.asdict(self).items() if value is not None}
        return replace(held or Weapon(self.damage), **given)


def as_saved(damage: Amount) -> int | str:
    """Return damage as a file holds it: a number, or the text of its dice."""
    return str(damage) if damage.dice else damage.highest


def _with_usual_kind(pack: Pack, name: str, weapon: Weapon) -> Weapon:
    """Return a weapon with the kind of damage that the pack gives for its name, if it has none."""
    if weapon.kind or not pack.attack.kinds:
        return weapon
    spellings = {fold(name), *singulars(name)}
    kinds = (kind for kind, names in pack.attack.kinds.items() if not spellings.isdisjoint(map(fold, names)))
    return replace(weapon, kind=next(kinds, ""))


def with_weapons(
    pack: Pack, sheet: Character, given: Mapping[str, Arming | None], *, is_new: bool
) -> Character:
    """Return a sheet with these weapons given, changed or, for None, dropped.

    The first weapon on a sheet is the usual one. On a sheet that `is_new` these go first, and they take the
    place of any routine of several blows that it was copied with.
    """
    first, others = {}, dict(sheet.weapons)
    for written, arming in given.items():
        name = find(written, others) or written
        if not arming:
            others.pop(name, None)
        elif not is_new:
            others[name] = _with_usual_kind(pack, name, arming.applied(others.get(name)))
        else:
            first[name] = _with_usual_kind(pack, name, arming.applied(others.pop(name, None)))
    if is_new and any(name not in sheet.weapons and not weapon.off for name, weapon in first.items()):
        others = {name: replace(weapon, times=None) for name, weapon in others.items()}
    return replace(sheet, weapons=first | others)


def described(weapon: Weapon, then: Wording) -> list[Message]:
    """Return the phrases that describe a weapon. `then` is the gist of its command."""
    parts = [Message("{bonus} to hit", bonus=f"{weapon.bonus:+}")] if weapon.bonus else []
    parts.append(Message("damage {amount}", amount=weapon.damage))
    if weapon.dice:
        parts.append(Message("criticals from {dice}", dice=weapon.dice))
    if weapon.kind:
        parts.append(Message("{kind:term}", kind=weapon.kind))
    parts += [Message("+ {amount} {kind:term}", amount=more.damage, kind=more.kind) for more in weapon.more]
    if weapon.reach:
        parts.append(Message("melee") if weapon.reach == "melee" else Message("ranged"))
    if weapon.trait:
        parts.append(Message("rolls {trait:term}", trait=weapon.trait))
    if weapon.off:
        parts.append(Message("off hand"))
    if weapon.times:
        parts.append(Message("blows: {count}", count=weapon.times))
    if then:
        parts.append(Message("then {line}", line=then))
    return parts
