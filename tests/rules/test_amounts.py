from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules import Refusal, parse
from rules.dice.amounts import Dice
from rules.dice.amounts import rolled as with_faces
from rules.dice.notation import read_amount
from rules.model import limits
from tests.support.table import Table, refusal_of


def rolled(text, *faces):
    left = list(faces)
    total = read_amount(text).roll(lambda count, sides: [left.pop(0) for _ in range(count)])
    assert not left
    return total


@pytest.mark.parametrize(
    ("text", "faces", "total"),
    [
        ("2 + 3 * 4", [], 14),
        ("(2+3) x 4", [], 20),
        ("10-3-2", [], 5),
        ("15/2", [], 7),
        ("3*5/2", [], 7),
        ("9\u22124", [], 5),
        ("1d8 + 1d6 + 2", [8, 1], 11),
        ("d20", [17], 17),
        ("d%", [100], 100),
        ("4dF", [1, 2, 3, 3], 1),
        ("4d6kh3", [1, 5, 3, 6], 14),
        ("4d6 kl1", [2, 5, 3, 6], 2),
        ("4d6dh1", [1, 5, 3, 6], 9),
        ("4D6 DL 1", [1, 5, 3, 6], 14),
        ("2d6!", [6, 2, 6, 3], 17),
        ("1d6!", [6] * 21, 126),
        ("2d6+3 half", [4, 4], 5),
        ("7 double", [], 14),
        ("15 mitad", [], 7),
        ("7 (2d6)", [], 7),
        ("59 (7d10 + 21) + 3 (1d6)", [], 62),
    ],
)
def test_what_an_amount_comes_to(text, faces, total):
    assert rolled(text, *faces) == total


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("2d6r1", "disagree"),
        ("5d10>7", "disagree"),
        ("2d20kh", "how many"),
        ("2d6kh3", "how many"),
        ("2d6dl2", "how many"),
        ("6/(1d2-1)", "divide by 0"),
        ("2(3+4)", "needs a sign"),
        ("2d6+", "not finished"),
        ("(2d6", "not finished"),
        ("1 2", "not an amount"),
        ("2 d6", "not an amount"),
        ("2.5", "not an amount"),
        ("2**3", "not an amount"),
        ("__import__('os')", "not an amount"),
        ("60d6+60d6", "limit is 100"),
        ("1000*1000", "999999"),
        ("(" * 11 + "1" + ")" * 11, "10 deep"),
        ("1+" * 100_000, "200 letters"),
    ],
    ids=lambda value: value[:20],
)
def test_a_refusal_gives_the_reason(text, named):
    assert named in refusal_of(read_amount, text)


def test_a_whole_trait_name_beats_arithmetic():
    points = {"sleight-of-hand": 5, "sleight": 9, "of": 1, "hand": 1}
    assert read_amount("1+Sleight-of-hand", points).with_traits(points.get).bounds() == (6, 6)
    assert read_amount("sleight-of+hand", points).with_traits(points.get).bounds() == (9, 9)


def test_initiative_takes_traits():
    table = Table("add Ana DEX=50 wits=7; initiative Ana 1d2 + dexterity + wits")
    assert table["Ana"]["initiative"] in (58, 59)
    assert 53 <= table.play("initiative Ana dex+2")["Ana"]["initiative"] <= 62


numbers = st.integers(1, 9).map(lambda number: [str(number)])
dice = st.sampled_from([["d4"], ["2d3"], ["2dF"], ["3d2", "kh2"], ["3d2", "dl1"]])


def _compounds(inner):
    sums = st.tuples(inner, st.sampled_from("+-*x"), inner).map(lambda it: [*it[0], it[1], *it[2]])
    endings = st.sampled_from([[], ["half"], ["double"], ["/", "2"]])
    return sums | st.tuples(inner, endings).map(lambda it: ["(", *it[0], *it[1], ")"])


amounts = st.recursive(numbers | dice, _compounds, max_leaves=4)


def _damage(text):
    try:
        return parse(Table("add Ogre").campaign, f"damage Ogre {text} acid").args
    except Refusal as refusal:
        return refusal.message.template


@pytest.mark.slow
@settings(max_examples=300)
@given(amounts, st.data())
def test_spaces_case_and_the_minus_sign_never_change_an_amount(tokens, data):
    def restyled(token):
        token = data.draw(st.sampled_from(["-", "\u2212", "\u2013"])) if token == "-" else token
        return data.draw(st.sampled_from([token, token.upper()])) + " " * data.draw(st.integers(0, 2))

    tokens = [f" {each}" if each.isalpha() and len(each) > 1 else each for each in tokens]
    clean, careless = "".join(tokens), "".join(map(restyled, tokens))
    assert read_amount(careless) == read_amount(clean)
    assert _damage(careless) == _damage(clean)


@given(amounts)
def test_an_amount_reads_back_from_its_spelling_and_has_the_range_that_it_claims(tokens):
    amount = read_amount(" ".join(tokens))
    assert read_amount(str(amount)) == amount
    sides = [part.sides for part in amount.parts() if isinstance(part, Dice) for _ in range(part.count)]
    totals = set()
    for faces in product(*(range(1, each + 1) for each in sides)):
        left = list(faces)
        totals.add(amount.roll(lambda count, _, left=left: [left.pop(0) for _ in range(count)]))
    assert (min(totals), max(totals)) == amount.bounds()


PIECES = [*"()+-*/xdD%F!r>017²٣.\u2212é ", "kh", "dl", "100", "99999999999", "half"]


@settings(max_examples=1000)
@given(st.lists(st.sampled_from(PIECES), max_size=12), st.sampled_from([1, 1, 1, 5, 40, 10_000]))
def test_any_text_gives_a_value_or_a_refusal(pieces, repeats):
    try:
        amount = read_amount("".join(pieces) * repeats)
    except Refusal:
        return
    for face in (min, max):
        total = amount.roll(lambda count, sides, face=face: [face(1, sides)] * count)
        assert -limits.POINTS <= amount.bounds()[0] <= total <= amount.bounds()[1] <= limits.POINTS


def test_only_fate_dice_show_fate_faces():
    assert with_faces(read_amount("1dF+2d3"), lambda count, sides: [1] * count) == (1, [-1, 1, 1])
