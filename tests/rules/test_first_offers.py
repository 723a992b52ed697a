"""What is offered for a line that is not understood does no harm."""

import pytest

from rules import Refusal, apply, parse
from rules.views.gm import GmView
from tests.support.table import Table

CAST = (
    "prepare Dunas; prepare Pozo visible; add Pell player strength=4 dexterity=4; "
    "add Tam player strength=4 dexterity=4; "
    "add Escorpión strength=4 dexterity=4; damage Pell 9"
)


def lines_for(cast, typed):
    """The line that is carried out, or else those that are offered besides writing it in the log."""
    view = GmView(Table(cast).campaign)
    try:
        return [view.understand(typed).line]
    except Refusal as refusal:
        return [line for line in view.offers(typed, refusal) if not line.startswith("log ")]


def offers(typed):
    view = GmView(Table(CAST).campaign)
    with pytest.raises(Refusal) as refused:
        view.understand(typed)
    return view.offers(typed, refused.value)


@pytest.mark.parametrize(
    ("typed", "first", "never"),
    [
        ("el escorpión pica a Pell", "attack", {"give"}),
        ("Escorpión mauls Pell for 8", "damage", {"heal"}),
        ("Tam bandages Pell for 5", "heal", {"damage", "attack"}),
        ("Tam soothes Pell for 5", "log", {"damage", "attack", "heal"}),
        ("Tam scorches Pell for 5 fire", "damage", {"heal"}),
        ("Tam va a las dunas", "send", set()),
    ],
)
def test_no_offer_is_the_opposite_of_the_line(typed, first, never):
    verbs = [line.split()[0] for line in offers(typed)]
    assert (verbs[0], never & set(verbs)) == (first, set())


def test_a_length_is_left_out_only_by_an_offer_that_takes_another():
    assert list(offers("duermen 8 horas").values()) == [[], []]
    assert list(offers("duermen 3 horas").values()) == [["3", "horas"], []]


def test_ending_a_fight_without_initiative_ends_the_targets():
    table = Table("add Ana player dice=auto dexterity=1 strength=1; add Orc hp=90; attack Ana Orc")
    assert GmView(table.campaign).has_come_to_blows
    table.play_line("initiative all none")
    assert not GmView(table.campaign).is_fight


FIFTH = (
    "system srd52; add Zahra player hp=30 level=3 action surge; add Bo player hp=10 level=3; add Orc hidden; "
    "give Zahra 2 potions of healing, 1 gp; damage Zahra 9; damage Bo 10"
)


@pytest.mark.parametrize(
    ("typed", "lines"),
    [
        ("Zahra drinks a potion", ['use Zahra "healing potion"']),
        ("Zahra gets a level of exhaustion", ["condition Zahra exhaustion level+=1"]),
        ("Zahra takes the crown worth 500 gp", ['give Zahra 1 "crown (500 gp)"']),
        ("Zahra finds a bout of exhaustion", ["condition Zahra exhaustion"]),
        ("Bo stands up", []),
        ("Orc leers at Zahra", []),
    ],
)
def test_a_sentence_is_taken_for_nothing_but_these(typed, lines):
    assert lines_for(FIFTH, typed) == lines


def test_players_who_lack_the_trait_are_offered_a_roll():
    campaign = Table("add Ana player dice=auto lore=3; add Bo player dice=auto; add Orc").campaign
    (offer,) = apply(campaign, parse(campaign, "roll all lore difficulty=7")).offers
    assert (offer.line, offer.is_unfinished) == ("roll Bo difficulty=7", True)
    assert len(Table(f"{offer.line} 3 dice", campaign=campaign).rolls) == 1


@pytest.mark.parametrize(("condition", "parries"), [("inconsciente", 0), ("asleep", 0), ("prone", 1)])
def test_the_helpless_do_not_parry(condition, parries):
    table = Table("add Ana dexterity=40 strength=1; add Orc dexterity=3; weapon Orc axe 1")
    table.play(f"condition Orc {condition}; attack Ana Orc")
    assert sum(roll.request.who == "Orc" for roll in table.rolls) == parries


INN = (
    "add Inés player dice=auto percepción=7 medicina=1; add Tomé player medicina=7; add Ermitaño fuerza=9; "
    "set all destreza=4; set Inés fuerza=3; give stash 6 raciones; note scene Tesoro: cáliz de plata"
)
PASS = (
    "system srd51; add Pim player hp=27 stealth=+8; weapon Pim axe +6 1d12+4; give Pim 20 arrows; "
    "add Wolf x3 hp=11 ac=13; weapon Wolf bite +4 2d4; add Hrolf hp=68 ac=16"
)
TRAIN = "system blades; add Moth player dice=auto attune=2; add Bo player; add Inspectors; clock Vault 8"


@pytest.mark.parametrize(
    ("cast", "typed", "lines"),
    [
        (INN, "Tomé tira medicina para curar a Inés", ["roll Tomé medicina"]),
        (INN, "el ermitaño es el padre de Inés", []),
        (INN, "Inés tira percepción en secreto", []),
        (INN, "el ermitaño está maldito en secreto", []),
        (INN, "el ermitaño está oculto", ["set Ermitaño hidden"]),
        (INN, "Inés roba el cáliz de plata", ["give Inés 1 cáliz de plata"]),
        (INN, "todos comen una ración", ["spend stash ración 2"]),
        (PASS, "Pim takes the +1 longsword", ['give Pim 1 "+1 longsword"']),
        (PASS, "Pim takes 20 arrows", ["give Pim 20 arrows"]),
        (PASS, "Hrolf breathes on everyone", []),
        (PASS, "wolves 2 and 3 attack Pim", ["attack Wolf2-3 Pim"]),
        (PASS, "Pim attacks Hrolf with advantage, nat 20", ["attack Pim Hrolf rolled=20! adv"]),
        (PASS, "Pim sneaks, got 19", ["roll Pim stealth rolled=19"]),
        (TRAIN, "Inspectors status -2", ["note campaign Inspectors status -2"]),
        (TRAIN, "Moth starts a project: decode the ledger, 8 clock", ['clock "decode the ledger" 8']),
    ],
)
def test_a_line_from_play_is_taken_for_nothing_but_these(cast, typed, lines):
    assert lines_for(cast, typed) == lines


@pytest.mark.parametrize(("difficulty", "is_told"), [(10, False), (12, True)])
def test_a_difficulty_past_the_die_is_remarked_on(difficulty, is_told):
    table = Table(f"{INN}; roll Inés destreza difficulty={difficulty}")
    assert ("past-the-die" in [event.code for event in table.events]) == is_told


def test_everyones_experience_is_marked_by_the_players():
    table = Table(TRAIN)
    given = Table(GmView(table.campaign).understand("everyone 2 xp").line, campaign=table.campaign)
    marked = Table("mark players xp 2", campaign=table.campaign)
    assert given.campaign.party == marked.campaign.party


def test_a_die_that_has_been_used_is_told_in_plain_words():
    table = Table(f"{TRAIN}; use Bo assist Moth; roll Moth attune")
    assert "condition-used" in [event.code for event in table.events]


@pytest.mark.parametrize(
    ("ticks", "told"),
    [("3+2*critical", "3, or 5 on a critical"), ("result/2+2*critical", "as much as the roll earns")],
)
def test_ticks_that_hang_on_a_roll_are_told_in_words(ticks, told):
    assert (
        f"Vault ticks by {told}" in Table(f"{TRAIN}; in 2 min roll Moth attune then tick Vault {ticks}").said
    )
