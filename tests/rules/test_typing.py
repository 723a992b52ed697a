"""Signs, slashes, names and small words, as every verb takes them, in scripts too."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules import Refusal, parse
from rules.dice.amounts import Flat
from rules.foresight.samples import doubts
from rules.language import parser, spelling
from rules.language.kinds import Each, Flag, Nested, main_kind
from rules.language.numbers import OutOf, Shift
from rules.language.verb import Pairs
from rules.mechanics import RULEBOOK
from rules.mechanics.abilities.words import Quoted
from rules.model.records import replace
from rules.packs import shelf
from rules.views.gm import GmView
from tests.support.commands import under_every_game
from tests.support.table import Table, play, refusal_of

STANDARD = """add Ana player dice=auto hp=30 strength=7 dexterity=7 acrobatics=5 speed=3; add "Old Tom"
add Guard x3 hp=40 strength=2 dexterity=2; add Thief Acrobatics=5; add "Dire Rat" x2
weapon Ana sword 5; weapon Ana "short bow" 3; weapon Ana knife 1 off; place "Great Hall"; clock Alarm 6"""
SRD = """system srd51; add Ana player dice=auto hp=30 ac=12 dex=14 speed=30; add Orc x2 hp=60 ac=5 con_save=+5
weapon Ana bow 1d8 bonus=3"""


def outcome(scene, line):
    table = Table(f"{scene}; {line}")
    return table.report, table.verdict


@pytest.mark.parametrize(
    ("scene", "loose", "exact"),
    [
        (STANDARD, "set Ana hp=20/40", "set Ana hp=20 max_hp=40"),
        (STANDARD, "set Ana hp 20 / 40", "set Ana hp=20 max_hp=40"),
        (STANDARD, "set Ana hp=30/2", "set Ana hp=15"),
        (STANDARD, "set Ana hp to 9, strength +1", "set Ana hp=9 strength=8"),
        (STANDARD, "set Ana temp=5", "temp Ana 5"),
        (STANDARD, "temp Ana 5; temp Ana -2", "temp Ana 3"),
        (STANDARD, "set Ana immune fire; damage Ana 5 fire", "set Ana resist.fire=100%"),
        (STANDARD, "add Bo hp 30, str 7", "add Bo hp=30 str=7"),
        (STANDARD, "add Bo, with hp 30", "add Bo hp=30"),
        (STANDARD, "condition Ana shield +5", "condition Ana shield bonus=5"),
        (STANDARD, "condition Ana dazed for two rounds", "condition Ana dazed 2"),
        (STANDARD, "estado Ana y Tom aturdidos un asalto", 'condition Ana,"Old Tom" aturdidos 1'),
        (STANDARD, "condition g1 g3 prone", "condition guard1,guard3 prone"),
        (STANDARD, "condition Ana dazed until Tom; next", "condition Ana dazed 1; next"),
        (STANDARD, "condition Ana dazed until the end of Tom's turn; next", "next"),
        (STANDARD, "condition Ana dazed 3; condition Ana dazed +2 turns", "condition Ana dazed 5"),
        (STANDARD, "damage rats 2; damage rat2 1", 'damage "Dire Rat" 2; damage "Dire Rat 2" 1'),
        (STANDARD, "damage guard 1, 3", "damage guard1 3"),
        (STANDARD, "damage guard 1 and 3 for 5", "damage guard1,guard3 5"),
        (STANDARD, "daño a Tom 3", 'damage "Old Tom" 3'),
        (STANDARD, "kill all guards", "kill guard"),
        (STANDARD, "damage Ana 9; heal Ana to full", "say nothing"),
        (STANDARD, "move Tom into the hall", 'move "Old Tom" "Great Hall"'),
        (STANDARD, "attack Ana g1 g2", "attack Ana guard1,guard2"),
        (STANDARD, "attack g1 g2 Ana", "attack guard1,guard2 Ana"),
        (STANDARD, "attack Ana g2 sword", "attack Ana guard2 with=sword"),
        (STANDARD, "attack Ana g2 with bow +1", 'attack Ana g2 with="short bow" bonus=1'),
        (STANDARD, "roll Ana strength -1", "roll Ana strength bonus=-1"),
        (STANDARD, "clock Alarm 2/8", "clock Alarm 8; tick Alarm 2"),
        (STANDARD, "rename Tom to Young Tom", 'rename "Old Tom" "Young Tom"'),
        (STANDARD, "race Ana,Thief acro 8 start Thief 3", "race Ana,Thief acrobatics 8 start=0,3"),
        (STANDARD, "add Guard", "add Guard x1 hp=40 strength=2 dexterity=2"),
        (SRD, "set Ana ac +5", "set Ana ac=17"),
        (SRD, "set Ana dex +5; roll Ana dex", "set Ana dex=+5; roll Ana dex"),
        (SRD, "weapon Ana bow +5 to hit, 1d8+3", "weapon Ana bow 1d8+3 bonus=5"),
        (SRD, "atacar Ana a orc1 con ventaja", "attack Ana orc1 adv"),
        (SRD, "roll orc1 con save dc 15", "roll orc1 con_save dc=15"),
        (SRD, "roll Ana dex +2", "roll Ana dex bonus=2"),
        (SRD, "condition orc1 held save con dc 15", "condition orc1 held save=con dc=15"),
    ],
    ids=lambda each: each[:40] if "\n" not in each else "",
)
def test_it_means_the_same(scene, loose, exact):
    assert outcome(scene, loose) == outcome(scene, exact)


@pytest.mark.parametrize(
    "name",
    ["Two Face", "Guard Captain", "Office PC", "A Stranger", "Agent", "Mad Max"],
)
def test_a_name_stays_a_name(name):
    assert name in Table(f'{STANDARD}; add "Agent 47"; add {name}').names


@pytest.mark.parametrize("name", ["on fire", "in cover", "surprise round", "hidden until dawn", "en llamas"])
def test_so_does_a_condition(name):
    assert Table(f"{STANDARD}; condition Ana {name}")["Ana"]["conditions"] == {name: None}


@pytest.mark.parametrize(
    ("scene", "line", "offered"),
    [
        (STANDARD, "clock Alarm +2", ["tick Alarm 2", "clock Alarm 8"]),
        (STANDARD, "in 2 clock Alarm +2", ["in 2 tick Alarm 2", "in 2 clock Alarm 8"]),
        (STANDARD, "next 10 min", ["wait 10 min"]),
        (STANDARD, "damage Ana 3 speed", ["set Ana speed-=3", 'damage Ana 3 "speed"']),
        (STANDARD, "damage Ana -3", ["damage Ana 3", "heal Ana 3"]),
        (STANDARD, "set Ana hp=35/30", ["set Ana hp=30/30", "set Ana hp=35/35"]),
        (STANDARD, "next +3", ["next 3"]),
        (
            "system fate; add Ana",
            "roll Ana fight +2",
            ["roll Ana fight bonus=+2", "roll Ana fight dc=+2"],
        ),
    ],
)
def test_it_is_refused_with_lines_that_work(scene, line, offered):
    with pytest.raises(Refusal) as caught:
        Table(f"{scene}; {line}")
    assert caught.value.lines == offered
    assert all(Table(scene).attempt(each) for each in offered)


AWAY = f"{STANDARD}; keep Tom; remove Tom"
RACE = "race Ana,Thief acrobatics 8"


@pytest.mark.parametrize(
    ("scene", "line", "readings"),
    [
        (STANDARD, "add 21 Savage", ['add "21 Savage"', "add Savage x21"]),
        (STANDARD, "add Bea, Cid", ['add "Bea, Cid"', "add Bea"]),
        (AWAY, "add Tom hp=5", ['add "Tom" hp=5', 'add "Old Tom" hp=5']),
        (STANDARD, "condition Ana Thief dazed", ['condition Ana "Thief dazed"', "condition Ana,Thief dazed"]),
        (
            SRD,
            "condition Ana prone and stunned",
            ['condition Ana "prone and stunned"', "condition Ana prone"],
        ),
        (SRD, "condition Ana shield ac+5", ['condition Ana "shield ac+5"', "condition Ana shield ac+=5"]),
        (SRD, "condition Ana shield ac +5", ['condition Ana "shield ac" +5', "condition Ana shield ac+=5"]),
        (
            f"{STANDARD}; condition Ana dazed 3",
            "condition Ana dazed +2",
            ["condition Ana dazed turns=+2", "condition Ana dazed bonus=+2"],
        ),
        (f"{STANDARD}; temp Ana 2", "temp Ana +5", ["temp Ana 5", "temp Ana +=5"]),
        (STANDARD, "weapon Ana dagger 1d4 x2", ["weapon Ana dagger 1d4*2", "weapon Ana dagger 1d4 times=2"]),
        (SRD, "weapon Ana bow 1d8+3 +5", ["weapon Ana bow 1d8+3+5", "weapon Ana bow 1d8+3 bonus=+5"]),
        (STANDARD, f"{RACE} start 3", [f"{RACE} start 3,3", f"{RACE} start 0,3"]),
        (SRD, "set Ana speed +10", ['set Ana speed "+10"', "set Ana speed +=10"]),
    ],
    ids=lambda each: each if isinstance(each, str) and "\n" not in each else "",
)
def test_a_doubtful_line_is_refused_alike_in_a_script_and_on_the_screen(scene, line, readings):
    table = Table(scene)
    context = table.analysis.context()
    for read in (table.play, GmView(table.campaign).understand):
        with pytest.raises(Refusal) as caught:
            read(line)
        assert caught.value.lines == readings
    for reading in readings:
        command = parse(table.campaign, reading)
        assert parse(table.campaign, spelling.spell(command, context)).args == command.args


@pytest.mark.parametrize(
    ("scene", "recorded", "meant"),
    [
        (AWAY, "add Tom", 'add "Tom"'),
        (SRD, "set Ana speed=+10", 'set Ana speed="+10"'),
        (STANDARD, "race Ana,Thief acrobatics need=8 start=3", f"{RACE} start 3,3"),
        (STANDARD, "add Rat hp=9 vida=7", 'add Rat hp=9 "vida"=7'),
    ],
    ids=lambda each: each if "\n" not in each else "",
)
def test_a_line_of_an_older_history_keeps_its_meaning(scene, recorded, meant):
    table = Table(scene)
    assert parser.parse_recorded(recorded, table.analysis.context()).args == parse(table.campaign, meant).args


def test_an_older_stored_command_keeps_a_trait_called_vida():
    table = Table(STANDARD)
    stored = parser.parse("add Rat hp=9 vida=7", replace(table.analysis.context(), by_id=True))
    assert stored.args == parse(table.campaign, 'add Rat hp=9 "vida"=7').args


@pytest.mark.parametrize(
    "line",
    [
        "weapon Ana spear 1d6/1d8",
        "heal Ana 20/30",
        "heal Ana to 20",
        "set Ana hp by 5",
        "tick Alarm to 4",
        "damage all but Ana 3",
        "damage a Ana Tom 3 4",
        "attack Ana g1 axe",
        "damage old 3; add Old Ann; damage old 3",
    ],
)
def test_it_is_refused(line):
    with pytest.raises(Refusal):
        Table(f"{STANDARD}; {line}")


@pytest.mark.parametrize(
    ("scene", "line", "told"),
    [
        (STANDARD, "set Ana hp=30/2", "is divided"),
        (STANDARD, "add Bo temp=5", "taken as a trait"),
        (STANDARD, "add Bo alike", "no other Bo"),
        (STANDARD, "set Ana immune=2", "immune 2"),
        (STANDARD, "weapon Ana sword 5 off", "takes the place"),
        (STANDARD, "damage guard1 99; flee guard1", "Left behind"),
        ("system d10; add Mar", "rolled Mar 8!", "counts for nothing"),
        (STANDARD, "set Ana dice=table; rolled Ana 2; initiative Ana ask", "cannot show 2"),
    ],
)
def test_a_suspicious_line_goes_through_with_a_remark(scene, line, told):
    assert told in Table(f"{scene}; {line}").said


def test_a_shared_turn_survives_new_initiative():
    table = Table(f"{STANDARD}; initiative guard shared; initiative all")
    assert len({table[f"Guard {n}"]["initiative"] for n in (1, 2, 3)}) == 1
    assert len({each.initiative_group for each in table.scene.cast.values()}) == 2
    table.play("initiative guard shared=no")
    assert {each.initiative_group for each in table.scene.cast.values()} == {0}


def test_sharing_a_turn_that_has_begun_gives_no_second_one():
    table = Table("add Guard x2; add Ana; pass; initiative guard 9 shared; pass")
    assert table.report["spotlight"] == "Ana"


def test_the_off_hand_alone_attacks_at_eight():
    table = Table(f"{STANDARD}; weapon guard1 knife 1 off; attack guard1 Tom")
    assert table.rolls[0].request.difficulty == 8


def test_a_fixed_damage_gains_its_dice_on_a_critical(game):
    play(game, f"{SRD}; weapon orc1 axe 9 (1d12+3); set Ana hp=99; rolled orc1 15; attack orc1 Ana")
    assert game.campaign.party["Ana"].hp == 90
    assert 78 <= play(game, "blow critical").campaign.party["Ana"].hp < 90
    assert 78 <= play(game, "set Ana hp=99; rolled orc1 20!; attack orc1 Ana").campaign.party["Ana"].hp < 90


def test_a_blow_by_its_number(game):
    play(game, f"{STANDARD}; rolled Ana 3 1 3 1; attack Ana Tom")
    assert "`blow half number=2` or `blow 1`" in refusal_of(game.play, "blow 2 half")
    assert [each["hit"] for each in game.play("blow 1 miss")[0].verdict["blows"]] == [False, True]
    assert [each["damage"] for each in game.play("blow 14 half")[0].verdict["blows"]] == [0, 7]


FAILED = "add Ana strength=1; prolonged Ana strength 50 1 as=Door; when Door fails damage Ana 2; next"


@pytest.mark.parametrize(
    ("line", "status"), [("succeed Door", "succeeded"), ("adjust Door turns=2", "running")]
)
def test_an_action_that_has_failed_can_go_on(line, status):
    table = Table(f"{FAILED}; {line}")
    assert (table["Door"]["status"], table["Ana"]["hp"]) == (status, 18)
    assert "has already run" in table.said


def test_but_not_by_its_own_consequence():
    table = Table(
        "add Ana strength=1; prolonged Ana strength 50 1 as=Door; when Door fails succeed Door; next"
    )
    assert table["Door"]["status"] == "failed"


OWN_PACK = """title = "Own"
[uses]
roll = ["check", "morale"]
[rolls.check]
dice = "1d20"
add = "trait + bonus"
degrees = { success = "total >= 15", failure = "otherwise" }
passes = ["success"]
[rolls.morale]
dice = "2d6"
add = "bonus"
degrees = { holds = "total <= trait", breaks = "otherwise" }
passes = ["holds"]
[effects.fading]
counters = { left = 20 }
start = { left = "1 + trait" }
each_turn = { left = 1 }
ends.gone = { when = "left >= 4" }
"""


def test_a_trait_that_a_roll_is_called_after_takes_that_roll(game, tmp_path):
    (tmp_path / "own.toml").write_text(OWN_PACK)
    play(game, f"system {tmp_path}/own.toml; add Gob morale=7")
    assert game.play("roll Gob morale")[0].verdict["chance"] == pytest.approx(21 / 36)


def test_a_counter_that_starts_from_a_trait_is_not_said_to_end_at_once():
    assert not [
        each for each in doubts(shelf.own(tuple(OWN_PACK.splitlines()))) if "as soon as" in each.template
    ]


# A sign or a slash, in every numeric argument of every verb.

_SCENE = """add Ana strength=5 dexterity=5; add Bo strength=5 dexterity=5; clock Alarm 6
prolonged Ana strength 9 9 as=Door"""
_WORDS = {
    **dict.fromkeys(("who", "bearers", "subject"), "Ana"),
    **dict.fromkeys(("trait", "second"), "strength"),
    "name": '"New"',
    "kind": "acid",
    "action": "Door",
    "clock": "Alarm",
    "command": "kill Bo",
}
# Here a sign means what the number does anyway: so much more harm, healing or initiative.
_CHANGES_ALREADY = {
    "damage amount",
    "heal amount",
    "smite amount",
    "temp amount",
    "revive hp",
    "weapon damage",
    "weapon dice",
}
_CHANGES_ALREADY |= {"roll amount", "rolled result", "initiative score", "race start"}


def _with_argument(verb, param, value):
    words = []
    for each in verb.params:
        if each is param:
            key = "luck" if isinstance(each.kind, Pairs) else each.term.en
            words.append(f"{key}={value}" if each.keyed or isinstance(each.kind, Pairs) else value)
        elif each.required or (each.name == "kind" and param.name == "size"):
            words.append(f"{each.term.en}=3" if each.keyed else _WORDS.get(each.name, "3"))
    return " ".join([verb.term.en, *words])


def _read(campaign, verb, param, value):
    """The argument, or None if the line is refused or gives the number to another."""
    try:
        found = parse(campaign, _with_argument(verb, param, value)).args.get(param.name)
    except Refusal:
        return None
    if isinstance(param.kind, Pairs):
        return next(iter(found.values()))
    return found[0] if found and isinstance(param.kind, Each) else found


def _numeric_arguments(campaign):
    verbs = RULEBOOK.lexicon(shelf.pack_of(campaign))
    return [
        (verb, param)
        for verb in (*verbs, *filter(None, (each.variant for each in verbs)))
        for param in verb.params
        if not (param.kind.free_text or isinstance(param.kind, Flag | Nested | Quoted))
        and _read(campaign, verb, param, "3") is not None
    ]


@pytest.mark.slow
@under_every_game
@settings(max_examples=4)
@given(number=st.integers(1, 9), sign=st.sampled_from("+-"), most=st.integers(10, 24))
def test_a_sign_or_a_slash_is_understood_or_refused(game_name, number, sign, most):
    campaign = Table(f"system {game_name}; {_SCENE}").campaign
    arguments = _numeric_arguments(campaign)
    assert len(arguments) > 35
    for verb, param in arguments:
        where, kind = f"{verb.term.en} {param.name}", main_kind(param.kind)
        signed = _read(campaign, verb, param, f"{sign}{number}")
        if isinstance(signed, Shift):
            assert signed.by.bounds()[0] == int(f"{sign}{number}"), where
        elif param.term.en == "rolled":  # what the table called out, which may be less than 0
            continue
        elif signed is not None and where not in _CHANGES_ALREADY:
            is_modifier = (
                isinstance(kind, Pairs) or getattr(kind, "one", getattr(kind, "plain", kind)).low < 0
            )
            assert is_modifier, where
            assert int(signed) == int(f"{sign}{number}"), where
        slashed = _read(campaign, verb, param, f"{number}/{most}")
        meant = {"hp": Flat(number), "size": (number, most)}.get(param.name)
        meant = OutOf(number, most) if param.name in ("scores", "most") else meant
        assert slashed in (None, meant), where
