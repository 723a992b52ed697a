import pytest

from rules.language.plurals import name_for_one, singular

PAIRS = """
mastines Mastín; capitanes Capitán; ratas gigantes Rata gigante; matones Matón; guardias Guardia;
ladrones Ladrón; sacerdotes Sacerdote; lobos huargos Lobo huargo; guardias de la puerta Guardia de la puerta;
hombres lobo Hombre lobo; jueces Juez; aprendices Aprendiz; jabalíes Jabalí; elementales Elemental;
troles Trol; cazadores Cazador; rehenes Rehén; jóvenes Joven; dragones rojos Dragón rojo; zombis Zombi;
guardaespaldas Guardaespaldas; espíritus Espíritu; linces Lince; héroes Héroe; burgueses Burgués;
mujeres Mujer; cadáveres Cadáver; serpientes Serpiente; lobos feroces Lobo feroz; peones Peón;
giant rats Giant rat; thieves Thief; zombies Zombie; harpies Harpy; ogres Ogre; drones Drone;
knights of the rose Knight of the rose; wolves Wolf; dwarves Dwarf; slaves Slave; witches Witch;
bosses Boss; foxes Fox; guardsmen Guardsman; women Woman; men Man; mice Mouse; marines Marine;
apprentices Apprentice; princes Prince; manticores Manticore; vampires Vampire; spies Spy; oozes Ooze;
chaos knights Chaos knight; glass golems Glass golem; octopuses Octopus; horses Horse; eagles Eagle;
gargoyles Gargoyle; crocodiles Crocodile; heroes Hero; shades Shade; half-orcs Half-orc; apes Ape;
men-at-arms Man-at-arms; Giant Rats Giant Rat; Ladrones Ladrón
"""


def pairs():
    for pair in PAIRS.split(";"):
        words = pair.split()
        yield " ".join(words[: len(words) // 2]), " ".join(words[len(words) // 2 :])


@pytest.mark.parametrize(("plural", "one"), list(pairs()))
def test_a_plural_becomes_its_singular(plural, one):
    assert name_for_one(plural) == one


@pytest.mark.parametrize("name", ["boss", "Cerberus", "goblin", "lobo gris", "cyclops", "undead", "marqués"])
def test_a_singular_is_left_alone(name):
    assert singular(name) == name
