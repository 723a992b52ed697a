"""Which of a fighter's weapons an attack means by `ranged` or `melee`."""

from functools import lru_cache

from rules.language.directory import singulars
from rules.model.pack import Pack
from rules.model.state import Character, Reach, Weapon
from rules.model.terms import Term
from rules.model.text import fold

# A weapon whose sheet does not give its reach is ranged if one of these is a word of its name.
_RANGED_NAMES = Term(
    *("bow", "arco", "shortbow", "longbow", "crossbow", "ballesta", "sling", "honda", "blowgun", "cerbatana"),
    *("dart", "darts", "dardo", "dardos", "javelin", "jabalina", "gun", "pistol", "pistola", "revolver"),
    *("rifle", "fusil", "shotgun", "escopeta", "musket", "mosquete", "arquebus", "arcabuz"),
)
_THROWN_OR_THRUST = Term("javelin", "jabalina", "javelins", "jabalinas")


def _reach_of(name: str, weapon: Weapon) -> Reach:
    """Return a weapon's reach, as its sheet gives it or else as its name suggests."""
    written = name.replace("-", " ").replace("_", " ").split()
    words = [form for word in written for form in (fold(word), *singulars(word))]
    return weapon.reach or ("ranged" if any(map(_RANGED_NAMES.matches, words)) else "melee")


def weapons_for(fighter: Character, reach: Reach) -> list[str]:
    """Return the names of a fighter's weapons that have this reach."""
    return [name for name, weapon in fighter.weapons.items() if _reach_of(name, weapon) == reach]


@lru_cache(maxsize=256)
def usual_reach(pack: Pack, name: str) -> Reach | None:
    """Return the reach of a weapon whose name has one of the game's in it, as `silver mace` does, or None."""
    listed = {fold(weapon) for weapons in pack.attack.kinds.values() for weapon in weapons}
    parts = [name, *name.split()]
    is_listed = any(not listed.isdisjoint({fold(part), *singulars(part)}) for part in parts)
    if not is_listed or any(map(_THROWN_OR_THRUST.matches, parts)):
        return None
    return _reach_of(name, Weapon(0))
