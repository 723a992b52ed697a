"""Words that surely name a weapon."""

from rules.model.text import fold

_WORDS = """
axe battleaxe greataxe handaxe hatchet bow longbow shortbow crossbow sling dart javelin blade sword
longsword shortsword greatsword broadsword sabre saber scimitar rapier cutlass katana dagger knife sickle
scythe club greatclub cudgel mace maul flail morningstar hammer warhammer staff quarterstaff spear pike
lance halberd glaive trident pitchfork whip chain pistol revolver musket rifle shotgun gun bite claw talon
fang tusk horn gore sting tail tentacle slam fist hoof hooves beak hacha arco ballesta honda dardo jabalina
espada espadón mandoble sable cimitarra estoque alfanje florete daga cuchillo navaja puñal hoz guadaña
garrote porra clava maza mangual lucero martillo bastón lanza pica alabarda tridente horca látigo cadena
pistola revólver mosquete arcabuz escopeta mordisco garra colmillo cuerno cornada aguijón cola tentáculo
golpetazo puño pico
"""
_WEAPONS = frozenset(map(fold, _WORDS.split()))


def is_a_weapon(name: str) -> bool:
    """Return whether a short name begins or ends with a weapon, as `espada corta` and `rusty swords` do."""
    words = list(map(fold, name.split()))
    return len(words) <= 3 and any(
        {word, word.removesuffix("s")} & _WEAPONS for word in (words[0], words[-1])
    )
