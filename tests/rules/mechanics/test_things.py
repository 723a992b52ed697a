"""Things and money: giving, spending and sharing them, their names, and what the players may know."""

from collections import Counter
from random import Random

import pytest

from rules import Refusal, apply, parse
from rules.language.plurals import plural
from rules.language.spelling import spell
from rules.mechanics.core.tracks.moving import CannotPay
from rules.views.gm import GmView
from rules.views.seat import own_sheets
from tests.support.table import Table
from tui.words.phrases import say

PARTY = "add Ana player hp=30; add Bo player; add Cy player; add Vorn"
LADEN = f"""{PARTY}; give stash 50 mp, llave de hierro
give Ana 30 mp, 3 antorchas, 2 pociones de curación; give Vorn 5 mp"""


def totals(table):
    report = table.report
    holders = [report["stash"], *(sheet["things"] for sheet in report["characters"].values())]
    return sum(map(Counter, [*holders, *table.campaign.encounter.dropped.values()]), Counter())


def on_the_phone(table, seat="Ana"):
    sheet = own_sheets(table.campaign, table.campaign.current, [seat])[seat]
    return {say(label): say(value) for label, value in sheet.lines}


@pytest.mark.parametrize("seed", range(5))
def test_handing_over_and_sharing_never_alter_a_total(seed):
    random, table = Random(seed), Table(f"{LADEN}; add Rat carries 7 mp; remove Rat; give Bo 9 mp", seed)
    before, done = totals(table), 0
    for _ in range(60):
        taker = random.choice(["Ana", "Bo", "Vorn", "stash", "stash", "players", "Ana,Vorn"])
        giver = random.choice(["Ana", "Bo", "Cy", "Vorn", "Rat", "stash"])
        amount = random.choice(["", "1", "2", "7", "40", "1d6", "all"])
        thing = random.choice(["mp", "mp", "antorcha", "llave", "pociones"])
        done += table.attempt(
            random.choice(
                [
                    f"give {taker} {amount} {thing} from={giver}",
                    f"give {taker} all from={giver}",
                    f"give {taker} {thing} from={giver} paying=2 mp",
                    f"share {amount.replace('all', '')} {thing} {random.choice(['', 'Ana,Vorn'])}",
                ]
            )
        )
        assert totals(table) == before
    assert done >= 10


def test_sharing_leaves_the_remainder():
    table = Table(f"{PARTY}; give party 100 silver; share silver")
    assert [table[name]["things"] for name in ("Cy", "Vorn")] == [{"silver": 33}, {}]
    assert table.report["stash"] == {"silver": 1}


def test_a_count_goes_up_to_nine_figures_and_no_further():
    table = Table(f"{PARTY}; give Ana 999,999,999 gp; spend Ana gp 2000000")
    assert table["Ana"]["things"] == {"gp": 997_999_999}
    assert "room for only 2000000" in table.refusal("give Ana 2000001 gp")


@pytest.mark.parametrize(
    ("one", "many"),
    [
        ("torch", "torches"),
        ("knife", "knives"),
        ("ruby", "rubies"),
        ("potion of healing", "potions of healing"),
        ("brass key", "brass keys"),
        ("poción de curación", "pociones de curación"),
        ("libro de cuentas", "libros de cuentas"),
    ],
)
def test_one_and_many_are_one_thing_that_is_said_rightly(one, many):
    assert plural(one, "en") == many
    assert f"gets 2 {many} (now 3)" in Table(f"{PARTY}; give Ana {one}; give Ana 2 {many}").said
    table = Table(f"{PARTY}; give Ana 2 {many}; spend Ana {one}")
    assert f"spends 1 {one} (1 left)" in table.said
    assert table.play(f"spend Ana {one}")["Ana"]["things"] == {}


def test_a_refusal_says_who_owes_what_and_whether_the_stash_could_pay():
    table = Table(LADEN)
    assert (
        table.refusal("spend Ana mp 31") == "Ana has only 30 mp, not 31. The stash could pay: it has 50 mp."
    )
    assert "cannot pay it either" in table.refusal("spend Ana mp 51")
    with pytest.raises(CannotPay) as caught:
        table.play_line("spend players mp 8")
    debts = [(debt.who, debt.count, debt.thing) for debt in caught.value.debts]
    assert debts == [("Bo", 8, "mp"), ("Cy", 8, "mp")]


def test_dice_that_ask_for_too_much_say_so():
    table = Table(f"{LADEN}; spend Ana antorchas 1d4+9")
    assert "antorchas" not in table["Ana"]["things"]
    assert "more than Ana had" in table.said


def test_a_track_is_filled_and_a_plain_trait_becomes_a_thing():
    table = Table("add Ana player gold=30 arrows=5/9 strength=5; give Ana 1 arrow; spend Ana gold 4")
    assert (table["Ana"]["things"], table["Ana"]["traits"]) == ({"gold": 26}, {"arrows": 6, "strength": 5})
    assert "room for only 3" in table.refusal("give Ana 4 arrows")
    assert not table.attempt("spend Ana strength")
    blades = Table("system blades; add Ana player; add Bo player; give party 5 coin; share coin")
    assert (blades["Bo"]["tracks"]["coin"]["now"], blades["Bo"]["things"]) == (2, {})


@pytest.mark.parametrize(
    "what", ["5 hp", "2 strength", "axe 4", "3 antrochas", "2 pociones", "some gold", "5 mp for rooms"]
)
def test_what_is_no_thing_or_may_be_a_slip_is_refused(what):
    assert not Table(LADEN).attempt(f"give Ana {what}")


def test_a_new_thing_is_said_to_be_new_and_quotes_make_a_near_name_new():
    assert "as a thing: antrochas" in Table(f'{LADEN}; give Ana 3 "antrochas"').said
    assert "New" not in Table(f"{LADEN}; give Bo 3 antorchas").said


def test_an_ability_outlasts_the_last_of_its_thing():
    table = Table(f"{PARTY}; give Ana potion; ability Ana drink from=potions do heal self 5; use Ana drink")
    assert table["Ana"]["things"] == {}
    assert "Ana has no potions" in table.refusal("use Ana drink")
    assert table.play("give Ana 2 potions; damage Ana 9; use Ana drink")["Ana"]["hp"] == 26


def test_whoever_drinks_is_the_target_of_the_ability():
    view = GmView(Table(f"{LADEN}; ability Ana curar from=poción do heal them 5").campaign)
    assert view.understand("ana bebe una poción").line == "use Ana curar Ana"


def test_the_dead_and_the_removed_can_be_looted_and_a_template_is_copied():
    table = Table(f"{PARTY}; template Thug carries 3 sp; add Thug x2; kill thug1; remove thug2")
    table.play('give stash all from=thug1; give Ana 2 sp from="Thug 2"')
    assert (table.report["stash"], table["Ana"]["things"]) == ({"sp": 3}, {"sp": 2})


@pytest.mark.parametrize("move", ["send Vorn Tower", "prepare Tower; next; add Vorn; switch 1"])
def test_an_npc_who_goes_to_another_scene_leaves_nothing_behind(move):
    table = Table(f"{LADEN}; next; {move}")
    assert "Vorn" not in table.names
    assert not table.attempt("give Ana mp from=Vorn")
    assert table.play("switch Tower")["Vorn"]["things"] == {"mp": 5}


def test_each_thing_of_a_careless_list_is_said_to_be_new():
    table = Table(f"{PARTY}; give stash 1,500 mp,llave de hierro y sable de Vorn")
    assert table.report["stash"] == {"mp": 1500, "llave de hierro": 1, "sable de Vorn": 1}
    assert "as a thing: mp, llave de hierro, sable de Vorn" in table.said


def test_a_copy_of_a_prepared_scene_hides_nothing():
    table = Table(f"{PARTY}; next; prepare Vault; give stash 90 gp; copy Crypt; switch Vault; next")
    assert on_the_phone(table) == {"the stash": "90 gp"}


def test_a_list_of_what_is_carried_ends_at_a_full_stop():
    table = Table(
        "add Nix Lleva: daga (daño 4), ganzúas, cuerda 15 m y 12 monedas de plata, 30 pv. Sigilo 55%"
    )
    assert table["Nix"]["things"] == {"ganzúas": 1, "cuerda 15 m": 1, "monedas de plata": 12}
    assert (table["Nix"]["hp"], table["Nix"]["traits"]) == (30, {"Sigilo": "55%"})
    assert list(table.scene.cast["Nix"].weapons) == ["daga"]
    assert "carries 4 javelins" in table.refusal("set Nix javelins 4")


def test_the_end_of_a_scene_offers_experience_for_those_who_surrendered_too():
    table = Table(f"{PARTY}; add Orc x3 xp=90; next; kill orc1; condition orc2 surrendered")
    (offer,) = apply(table.campaign, parse(table.campaign, "end")).offers
    assert table.play(f"end; {offer.line}")["Bo"]["things"] == {"xp": 60}


def test_a_phone_shows_its_own_things_and_the_stash_but_nothing_from_a_prepared_scene():
    table = Table(f"{PARTY}; next; give Ana 2 gp; give Bo rope; give stash 5 gp")
    seen = {"carries": "2 gp", "the stash": "5 gp"}
    assert on_the_phone(table) == seen
    assert on_the_phone(table.play("prepare Vault; give stash 90 gp, a crown; switch 1")) == seen
    assert on_the_phone(table.play("switch Vault; next"))["the stash"] == "95 gp, 1 crown"


def test_what_an_npc_gets_or_loses_is_no_public_event():
    table = Table(f"{PARTY}; give Vorn 9 rubies")
    assert not any(event.kind.public for event in table.events)
    table.play("give Ana 2 rubies from=Vorn")
    assert [event.values["who"] for event in table.events if event.kind.public] == ["Ana"]


@pytest.mark.parametrize(
    "line",
    [
        'give Ana 2 "bread and butter", 1 "all" paying=3 mp',
        'give Ana 1 "mp de Vorn"',
        "give stash all from=Vorn",
        "give Bo all mp from=Ana",
        "spend Ana poción two",
        "share 9 mp Ana,Bo",
        "share llave de hierro Ana",
        'set Bo axe 4 carries 2 "strength", rope 50 ft',
        "roll Ana strength then give them 2 gold coins else spend them mp 3",
    ],
)
def test_a_command_is_spelt_so_that_it_reads_back(line):
    campaign = Table(f"{LADEN}; set Ana strength=3").campaign
    command = parse(campaign, line)
    for language in ("en", "es"):
        assert parse(campaign, spell(command, GmView(campaign, language).context())).args == command.args


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("ana recibe 40 mp", "give Ana 40 mp"),
        ("ana pierde 3 mp", "spend Ana mp 3"),
        ("ana recibe 4 fuego", "damage Ana 4 fire"),
        ("everyone gets 25mp", "give players 25 mp"),
        ("50 mp a cada uno", "give players 50 mp"),
        ("ana -2 antorchas", "spend Ana antorchas 2"),
        ("ana bebe una poción", "spend Ana poción 1"),
        ("ana gasta dos antorchas", "spend Ana antorchas 2"),
        ("el grupo gasta 8 mp", "spend stash mp 8"),
        ("dar a bo una antorcha", "give Bo 1 antorcha"),
        ("bo recibe 3 mp de ana", "give Bo 3 mp from=Ana"),
        ("give 3 mp to bo", "give Bo 3 mp"),
        ("give ana poisoned", "condition Ana poisoned"),
    ],
)
def test_a_sentence_of_known_things_is_sure(typed, meant):
    view = GmView(Table(LADEN).campaign)
    assert spell(view.understand(typed).reading.command(), view.context()) == meant


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("party gets 23 gp", ["give stash 23 gp"]),
        ("ana recibe 3 antrochas", ['give Ana 3 "antorchas"', 'give Ana 3 "antrochas"']),
        ("split 30mp", ["share 30 mp", "share 30 mp found"]),
        ("vorn da 10 mp a ana", ["give Ana 10 mp"]),
        ("el grupo gasta 60 mp", []),
    ],
)
def test_a_doubtful_sentence_is_only_offered(typed, offered):
    view = GmView(Table(f"{LADEN}; give players 99 mp").campaign)
    with pytest.raises(Refusal) as caught:
        view.understand(typed)
    assert [line for line in view.suggestions(typed, caught.value) if not line.startswith("log")] == offered
