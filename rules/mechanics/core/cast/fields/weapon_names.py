"""Words that surely name a weapon."""

from collections.abc import Sequence

from rules.language.directory import singulars
from rules.model.text import fold

_ENGLISH = """
axe battleaxe greataxe handaxe hatchet bow longbow shortbow crossbow sling dart javelin blade sword
longsword shortsword greatsword broadsword sabre saber scimitar rapier cutlass katana dagger knife sickle
scythe club greatclub cudgel mace maul flail morningstar hammer warhammer staff quarterstaff spear pike
lance halberd glaive trident pitchfork whip chain pistol revolver musket rifle shotgun gun bite claw talon
fang tusk horn gore sting tail tentacle slam fist hoof hooves beak mallet harpoon stiletto blowgun falchion
claymore baton pincer kick punch blunderbuss
"""
_SPANISH = """
hacha arco ballesta honda dardo jabalina espada espadón mandoble sable cimitarra estoque alfanje florete
daga cuchillo navaja puñal hoz guadaña garrote porra clava maza mangual lucero martillo bastón lanza pica
alabarda tridente horca látigo cadena pistola revólver mosquete arcabuz escopeta mordisco garra colmillo
cuerno cornada aguijón cola tentáculo golpetazo puño pico machete mazo palo vara cayado arpón hachuela
estilete trabuco fusil carabina zarpa zarpazo mordedura coz tenaza pinza puñetazo patada
"""
_ADJECTIVES = """
short long great light heavy hand war battle broad bastard two-handed rusty silver silvered magic poisoned
throwing fire eldritch
"""
_THROWN = "javelin dart dagger knife spear axe handaxe jabalina dardo daga cuchillo lanza hacha puñal"
_IN_SPANISH = frozenset(map(fold, _SPANISH.split()))
_WEAPONS = _IN_SPANISH | frozenset(_ENGLISH.split())
_BEFORE_A_WEAPON = frozenset(_ADJECTIVES.split())


def is_a_weapon(word: str) -> bool:
    """Whether a word is the name of a familiar weapon, or its plural."""
    return not _WEAPONS.isdisjoint((fold(word), *singulars(word)))


def is_carried_by_the_handful(name: str) -> bool:
    """Whether a name is the plural of a weapon that is thrown, and so of which someone may count theirs."""
    return not singulars(name).isdisjoint(map(fold, _THROWN.split()))


def begins_with_a_weapon(name: Sequence[str]) -> bool:
    """Whether a name's first word is the weapon, as in `espada corta` or `sword of fire`.

    In English it is otherwise something else, such as a `club owner`.
    """
    if len(name) == 1 or name[1] == "of":
        return is_a_weapon(name[0])
    return not _IN_SPANISH.isdisjoint((fold(name[0]), *singulars(name[0])))


def describes_a_weapon(word: str) -> bool:
    """Whether a word is one that often begins a weapon's name, as `short` does."""
    return fold(word) in _BEFORE_A_WEAPON
