"""A character's line that only gives the numbers for a row of a table to roll on."""

import pytest

ROAD = """## El camino
{prose}

| d6 | Encuentro |
|---|---|
| 1-5 | Nada |
| 6 | {row} |

Lobo: Fuerza 4, PV 10
"""


def present(game):
    return [character.name for character in game.campaign.encounter.characters.values()]


@pytest.mark.parametrize("row", ["2 lobos", "1d4 lobos", "Un lobo", "Tres lobos hambrientos"])
def test_it_makes_a_template_and_nobody_is_there_before_the_roll(game, imported, row):
    said = imported(ROAD.format(prose="Tres días de viaje.", row=row), "notas.md")
    assert "only a table brings them: Lobo" in said
    assert (game.campaign.encounter.name, present(game)) == ("El camino", [])
    game.play("add 2 lobos")
    assert [(wolf.name, wolf.hp) for wolf in game.campaign.encounter.characters.values()] == [
        ("Lobo 1", 10),
        ("Lobo 2", 10),
    ]


@pytest.mark.parametrize(("prose", "row"), [("Un lobo cierra el paso.", "2 lobos"), ("", "El lobo aúlla")])
def test_one_whom_the_prose_has_or_no_row_counts_is_there(game, imported, prose, row):
    imported(ROAD.format(prose=prose, row=row), "notas.md")
    assert present(game) == ["Lobo"]
