"""Which of a fighter's weapons an attack means by `ranged` or `melee`."""

from rules.model.state import Character, Reach, Weapon
from rules.model.terms import Term
from rules.model.text import fold

# A weapon whose sheet does not give its reach is ranged if one of these is a word of its name.
_RANGED_NAMES = Term(
    *("bow", "arco", "shortbow", "longbow", "crossbow", "ballesta", "sling", "honda", "blowgun", "cerbatana"),
    *("dart", "darts", "dardo", "dardos", "javelin", "jabalina", "gun", "pistol", "pistola", "revolver"),
    *("rifle", "fusil", "shotgun", "escopeta", "musket", "mosquete", "arquebus", "arcabuz"),
)


def _reach_of(name: str, weapon: Weapon) -> Reach:
    """Return a weapon's reach, as its sheet gives it or else as its name suggests."""
    words = [fold(word) for word in name.replace("-", " ").replace("_", " ").split()]
    return weapon.reach or ("ranged" if any(map(_RANGED_NAMES.matches, words)) else "melee")


def weapons_for(fighter: Character, reach: Reach) -> list[str]:
    """Return the names of a fighter's weapons that have this reach."""
    return [name for name, weapon in fighter.weapons.items() if _reach_of(name, weapon) == reach]
