"""Weapons and money that a character's line lists after a full stop."""

PARTY = "## Personajes\n- **Inés** (Marta): Fuerza 4, PV 24. {}. 30 monedas de plata.\n"


def test_a_weapon_with_no_damage_is_named_with_the_form_that_works(game, imported):
    assert "no damage is given: espada" in imported(PARTY.format("Espada y daga"), "notas.md")
    assert game.campaign.party["Inés"].things["monedas de plata"] == 30


def test_that_form_arms_both_hands(game, imported):
    assert "no damage" not in imported(PARTY.format("espada 5, daga 3 mano izquierda"), "notas.md")
    weapons = game.campaign.party["Inés"].weapons.values()
    assert [(weapon.damage, weapon.off) for weapon in weapons] == [(5, False), (3, True)]
