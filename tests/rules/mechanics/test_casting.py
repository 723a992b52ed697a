"""Casting the spells of a game's book."""

import tomllib

import pytest

from rules.language.spelling import spell
from rules.model.records import replace
from rules.model.state import new_campaign
from rules.packs.abilities import usable_called
from rules.packs.book_files import book_text
from rules.packs.shelf import bundled, bundled_text, own
from rules.packs.spellbook import book_of, spellbook_of
from rules.play import parse
from tests.support.screen import Screen
from tests.support.sweeps import sampled
from tests.support.table import Table, play, refusal_of

SCENE = "add Mage hp=50 ac=12 slots1=2/2 slots3=1/1 slots4=1/1; add Orc x3 hp=900 ac=10"
EDITIONS = ("srd51", "srd52")


@pytest.fixture
def table():
    return Table(f"system srd51; {SCENE}")


@pytest.mark.parametrize("edition", EDITIONS)
def test_the_quick_reading_of_a_book_finds_every_entry_under_each_name(edition):
    book = spellbook_of(bundled(edition))
    entries = tomllib.loads(book_text(edition))
    assert book.spanish.keys() == entries.keys() | bundled(edition).spells.keys()
    for name, entry in entries.items():
        assert book.rule(name).level == entry["level"]
        assert {book.find(word) for word in (name, *entry.get("es", ()))} == {name}


@pytest.mark.parametrize("edition", sampled(EDITIONS, one_in=2))
@pytest.mark.slow
def test_every_spell_can_be_cast_at_its_own_level_and_at_the_highest(edition):
    slots = " ".join(f"slots{level}=1/1" for level in range(1, 10))
    start = Table(
        f"system {edition}; add Mage hp=900 ac=12 level=17 spell-dc=19 {slots}; add Orc hp=900 ac=1"
    )
    start.play('damage Orc 300; add Corpse; kill Corpse; ability Mage "channel divinity" uses=1')
    pack, mage, failures = bundled(edition), start.scene.cast["Mage"], []
    for name in spellbook_of(pack).spanish:
        if name == "divine smite":  # which changes the last step, and so has a test with a history
            continue
        ability = usable_called(pack, mage, name)
        target = "Orc" if "them" in ability.rule.do.split()[:3] else ""
        target = "Corpse" if ability.spell.raises_the_dead else target
        for level in {ability.spell.level, 9} if ability.spell.level else {0}:
            table = Table(campaign=start.campaign)
            line = f'use Mage "{name}" {target} {f"level={level}" if level else ""}'
            if not table.attempt(line):
                failures.append((line, table.refusal(line)))
            elif "Skipped" in table.said or ("*" in table.said) == ability.spell.is_whole:
                failures.append((line, table.said))
            elif level and table.scene.cast["Mage"].traits[f"slots{level}"]:
                failures.append((line, "no slot was spent"))
    assert not failures


def test_a_number_is_asked_for_once_and_what_follows_from_it_never(table):
    assert "dc=N" in table.refusal("use Mage fireball Orc1")
    table.play("use Mage fireball Orc1 dc=15")
    assert table["Mage"]["traits"]["spell-dc"] == 15
    assert "(+7)" in table.play("cast Mage fire bolt Orc1").events[1].values["faces"]
    assert "modifier=N" in table.refusal("use Mage cure wounds Orc1")
    assert "1d8+4" in table.play("set Mage level=5; use Mage cure wounds Orc1").said


def test_a_cantrip_says_what_level_it_took_the_caster_for(table):
    assert "as at level 7" in table.play("use Mage sacred flame Orc1 dc=30").said
    said = table.play("set Mage level=11; use Mage sacred flame Orc1").said
    assert "3d8" in said and "as at level" not in said


def test_a_higher_slot_is_offered_and_adds_dice(table):
    table.play("use Mage fireball Orc1 dc=15")
    assert "`use Mage fireball Orc1 level=4`" in table.refusal("use Mage fireball Orc1")
    assert "9d6" in table.play("use Mage fireball Orc1 level=4").said
    assert "`use Mage fireball Orc1 free`" in table.refusal("use Mage fireball Orc1")
    assert "8d6" in table.play("use Mage fireball Orc1 free").said


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("use Mage fireball Orc1 level=2 dc=9", "needs level 3"),
        ("use Mage fire bolt Orc1 level=2", "is a cantrip"),
        ("use Mage fire bolt Orc attack=5", "too many targets"),
        ("use Mage fireball Orc1 dc=9 adv", "not a spell that rolls to hit"),
        ("use Mage rope", "has no abilities"),
        ("use Mage fire Orc1", "does not single out"),
        ("use Mage firebal1 Orc1", "fireball"),
    ],
)
def test_a_mistake_is_refused_with_its_cause(table, line, cause):
    assert cause in table.refusal(line)


def test_darts_and_rays_are_shared_in_turn(table):
    table.play("use Mage magic missile Orc1,Orc2")
    assert (table.said.count("Orc 1 takes"), table.said.count("Orc 2 takes")) == (2, 1)
    table.play("use Mage scorching ray Orc1,Orc2 level=4 attack=5")
    assert [blow["target"] for blow in table.verdict["blows"]] == ["Orc 1"] * 3 + ["Orc 2"] * 2
    assert not table["Mage"]["weapons"]


def test_a_spell_that_rolls_to_hit_is_an_attack_and_pays_however_it_is_started(table):
    table.play('ability Mage "guiding bolt"; set Mage spell-attack=+5; rolled Mage 20!')
    assert "8d6" in table.play("attack Mage Orc1 with guiding bolt").said
    assert table["Mage"]["tracks"]["slots1"]["now"] == 1
    assert table.play("use Mage guiding bolt Orc2 rolled=15,9")["Orc 2"]["hp"] == 891


def test_concentration_ends_with_the_spells_time(table):
    assert "concentrating" in table.play("use Mage detect magic; wait 9 min")["Mage"]["conditions"]
    assert not table.play("wait 1 min")["Mage"]["conditions"]


def test_the_gms_own_ability_comes_first(table):
    table.play("ability Mage fireball do damage them 1; use Mage bola de fuego Orc1")
    assert (table["Orc 1"]["hp"], table["Mage"]["tracks"]["slots3"]["now"]) == (899, 1)


def test_a_whole_name_that_begins_one_of_their_spells_is_doubtful_unless_in_quotes(table):
    table.play('ability Mage "shield of faith"')
    assert "more than one thing" in table.refusal("use Mage shield")
    command = parse(table.campaign, 'use Mage "shield"')
    assert parse(table.campaign, spell(command, table.analysis.context())).args["name"] == "shield"


@pytest.mark.parametrize("edition", EDITIONS)
@pytest.mark.parametrize("level", [1, 9])
def test_divine_smite_adds_to_the_last_hit(game, edition, level):
    play(game, f"system {edition}; {SCENE}; set Mage slots9=1/1; weapon Mage mace 5; rolled Mage 19")
    mage = Table(campaign=play(game, f"attack Mage Orc1; use Mage divine smite level={level}").campaign)
    assert mage["Orc 1"]["hp"] < 895
    assert mage["Mage"]["tracks"][f"slots{level}"]["now"] == (1 if level == 1 else 0)


def test_a_spell_is_spelt_in_the_gms_language(table):
    command = parse(table.campaign, "use Mage fireball Orc1 dc=15 level=4")
    line = spell(command, replace(table.analysis.context(), language="es"))
    assert '"bola de fuego"' in line and parse(table.campaign, line, "es").args == command.args


def test_a_pack_adds_and_replaces_spells():
    lines = ('extends = "srd52"', "[spells.fireball]", "level = 1", 'do = "damage them {7 * level} cold"')
    table = Table(SCENE, campaign=replace(new_campaign(), pack=lines))
    assert table.play("use Mage fireball Orc1 level=3")["Orc 1"]["hp"] == 879


@pytest.mark.parametrize("edition", EDITIONS)
def test_a_copy_of_a_pack_from_before_there_were_books_has_its_editions(edition):
    lines = [line for line in bundled_text(edition).splitlines() if not line.startswith("spellbook")]
    assert book_of(own(tuple(lines))) == edition


def test_a_pack_that_names_no_bundled_book_is_refused():
    assert "spellbook" in refusal_of(own, ('extends = "srd51"', 'spellbook = "../standard"'))


def test_the_standard_game_has_no_spells():
    assert "has no abilities" in Table("add Ana; add Orc").refusal("use Ana fireball Orc")


@pytest.mark.parametrize(
    "line",
    [
        "mage casts magic missile on the orcs",
        "mage casts mag mis at orcs",
        "mage lanza proyectil mágico a los orcs",
        "lanzar mage proyectil mágico contra orc",
    ],
)
def test_the_screen_reads_a_sentence(game, line):
    screen = Screen(play(game, f"system srd51; {SCENE}").path).type(f":{line}\r")
    assert all(Table(campaign=screen.campaign)[f"Orc {number}"]["hp"] < 900 for number in (1, 2, 3))


def test_the_screen_asks_for_the_dc_and_offers_the_next_slot(game):
    screen = Screen(play(game, f"system srd51; {SCENE}").path).type(":mage casts fireball on the orcs\r")
    assert "spell save DC" in screen.flat
    mage = Table(campaign=screen.type("15\r").campaign)["Mage"]
    assert (mage["traits"]["spell-dc"], mage["tracks"]["slots3"]["now"]) == (15, 0)
    assert "level=4" in screen.type(":mage casts fireball on the orcs\r").flat
