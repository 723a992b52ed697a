"""The chance to hit, the damage to expect and the chance to drop, against icepool and against play."""

import icepool
import pytest
from icepool import d, d4, d6, d8, d10, d20, d100

from rules.mechanics.fights import odds
from rules.mechanics.fights.planning import AttackOrder, plan_blows
from rules.model.records import replace
from rules.model.work import finish
from tests.support.table import Table

MISSED = -1


def pool(dice, difficulty=6):
    return dice @ (d10 >= difficulty)


def cancelling(dice):
    return (dice @ d10.map(lambda face: (face >= 6) - (face == 1))).clip(0, None)


def standard(aim, parry, force, armour):
    return icepool.map(lambda a, p, f: max(0, f - armour) if a > p else MISSED, aim, parry, force)


def fifth(face, bonus, ac, dice, flat, taken=lambda points: points):
    def blow(natural):
        if natural == 20:
            return (dice + dice + flat).map(taken)
        return (dice + flat).map(taken) if natural > 1 and natural + bonus >= ac else MISSED

    return face.map(blow)


TARGET = "add B hp=12 armour=2 dexterity=5"
CASES = {
    "a sword, parried": (
        f"add A dexterity=7 strength=6; {TARGET}; weapon A sword 5; weapon B spear 3",
        {},
        [standard(pool(7), pool(5), pool(6) + 5, 2)],
    ),
    "two weapons": (
        f"add A dexterity=7 strength=6; {TARGET}; weapon A sword 5; weapon A knife 1d4 off; weapon B spear 3",
        {},
        [standard(pool(7, 7), pool(5), pool(6, 7) + 5, 2), standard(pool(7, 8), pool(5), pool(6, 8) + d4, 2)],
    ),
    "fists": (f"add A dexterity=2 strength=4; {TARGET}", {}, [standard(pool(2), 0, pool(4), 2)]),
    "three claws": (
        "system srd52; add A; add B hp=20 ac=15; temp B 0; weapon A claw 2d6+4 bonus=7 times=3",
        {},
        [fifth(d20, 7, 15, 2 @ d6, 4)] * 3,
    ),
    "advantage and resistance": (
        "system srd51; add A dex=16; add B hp=7 ac=18 resist.cold=50%; weapon A ray 1d8+3 cold trait=dex",
        {"adv": 1},
        [fifth(d20.highest(2, 1), 3, 18, d8, 3, lambda points: points // 2)],
    ),
    "d100": (
        f"system d100; add A fighting=55%; {TARGET}; weapon A axe 2d8",
        {},
        [(d100 <= 55).if_else((2 @ d(8) - 2).clip(0, None), MISSED)],
    ),
    "d10": (
        f"system d10; add A dexterity=3 brawl=2 strength=9; {TARGET}; weapon A bat 7 trait=dexterity+brawl",
        {},
        [(cancelling(5) >= 1).if_else(cancelling(9) + 5, MISSED)],
    ),
}


def in_all(blows, hp):
    total = icepool.Die([0])
    for blow in blows:
        total = icepool.map(lambda so_far, now: so_far if so_far >= hp else so_far + max(0, now), total, blow)
    return total


@pytest.mark.slow
@pytest.mark.parametrize("name", CASES)
def test_the_odds_agree_with_icepool_and_with_play(name):
    script, options, blows = CASES[name]
    table = Table(script)
    scene, hp = table.scene, table["B"]["hp"]
    planned_blows, total = plan_blows(scene, AttackOrder({"A": ("B",)}, options=options)), in_all(blows, hp)
    found = finish(odds.prospect(scene, planned_blows))
    assert odds.hit_chance(scene, planned_blows[0]) == pytest.approx(
        float(blows[0].probability(">=", 0)), abs=1e-9
    )
    assert found.damage == pytest.approx(float(total.mean()), abs=1e-9)
    assert found.drops == pytest.approx(float(total.probability(">=", hp)), abs=1e-9)
    runs = 1500
    played = (
        Table(f"attack A B {' '.join(options)}", campaign=replace(table.campaign, seed=n))
        for n in range(runs)
    )
    mean = sum(blow["damage"] for each in played for blow in each.verdict["blows"]) / runs
    assert mean == pytest.approx(found.damage, abs=4 * float(total.sd()) / runs**0.5)


@pytest.mark.parametrize(("temporary", "drops"), [(0, 0.5), (2, 0.05 * 0.75), (9, 0)])
def test_the_chance_to_drop_counts_temporary_hit_points(temporary, drops):
    """It deals 4 to 5, and on a critical 5 to 7."""
    scene = Table(f"system srd51; add A; add B hp=4 ac=11; weapon A axe 1d2+3; temp B {temporary}").scene
    assert finish(odds.prospect(scene, plan_blows(scene, AttackOrder({"A": ("B",)})))).drops == pytest.approx(
        drops
    )
