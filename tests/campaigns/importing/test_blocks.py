import json
from random import Random

import pytest

from campaigns import Game, create, library_files
from campaigns.importing import request_for, take_in
from campaigns.importing.into_library import import_to_library
from campaigns.importing.text_kinds import read_text
from rules import Refusal, new_campaign, report
from rules.language.words import in_quotes
from rules.model import limits
from rules.model.state import Ability, MoreDamage, Weapon
from rules.views.gm import GmView
from tests.support.blocks import HEXER, SPELLS, WYRM, WYRM_IN_MARKDOWN
from tests.support.table import Table, play, refusal_of
from tui.words.phrases import say

HEAD = "Beast\nArmor Class 12\nHit Points 30\nActions\n"


@pytest.fixture
def read(srd, imported):
    def sheet(text):
        imported(text, "block.txt")
        return list(srd.campaign.templates.values())[-1]

    return sheet


@pytest.mark.parametrize(
    "text",
    [
        WYRM,
        WYRM_IN_MARKDOWN,
        "\ufeff" + WYRM.replace("\n", "\r\n"),
        WYRM.replace("\n", "\r"),
        WYRM.replace(" ", "\u00a0"),
    ],
    ids=["from a PDF", "Markdown", "from Windows", "CR", "hard spaces"],
)
def test_a_block_gives_a_sheet_however_it_is_laid_out(read, text):
    sheet = read(text)
    assert (sheet.name, sheet.max_hp, sheet.xp, sheet.immune) == ("Marsh Wyrm", 114, 3900, ("poisoned",))
    assert list(sheet.traits.values()) == [17, 21, 8, 17, 10, 13, 15, "+6", "+4", "+2", 2]
    assert sheet.resist == {"cold": "50%", "acid": "100%"}
    assert (sheet.notes, sheet.circumstances) == ((), {"nonmagical resistance": ""})
    prone = "condition them prone unless=str dc=15"
    assert sheet.weapons == {
        "bite": Weapon("2d10+5", bonus=8, kind="piercing", times=1, more=(MoreDamage("1d6", "acid"),)),
        "claw": Weapon("2d6+5", bonus=8, kind="slashing", times=2, reach="melee", then=prone),
    }
    foul = "condition them poisoned for 1 min unless=con save=con dc=14"
    assert sheet.abilities == {
        "legendary resistance": Ability("boost self pass", 2, timing="reaction"),
        "acid breath": Ability("damage them 6d8 acid save=dex dc=14", recharge=5, targets=2),
        "foul breath": Ability(foul, source="acid breath", targets=3),
        "rake": Ability("attack self them with=claw", source="legendary", timing="between"),
        "sink": Ability(
            source="legendary", cost=2, timing="between", text="The wyrm vanishes under the mud."
        ),
    }
    assert sheet.by_hand == ("mire walker", "sink")


@pytest.mark.parametrize(
    "scores",
    [
        "STR\nDEX\nCON\nINT\nWIS\nCHA\n9 (-1) 14 (+2) 12 (+1) 12 (+1) 16 (+3) 11 (+0)",
        "STR\n9 (-1)\nDEX\n14 (+2)\nCON\n12 (+1)\nINT\n12 (+1)\nWIS\n16 (+3)\nCHA\n11 (+0)",
        "FUE DES CON\n9 14 12\nINT SAB CAR\n12 16 11",
        "Strength: 9, Dexterity: 14, Constitution: 12, Intelligence: 12, Wisdom: 16, Charisma: 11",
    ],
)
def test_the_six_scores_are_read_in_any_layout(read, scores):
    assert list(read(f"Imp\nAC\n12\nHP\n5\n{scores}").traits.values()) == [12, 9, 14, 12, 12, 16, 11]


@pytest.mark.parametrize(
    ("text", "weapon"),
    [
        ("Sword: +5 to hit, 1d8+3 slashing", Weapon("1d8+3", bonus=5, kind="slashing")),
        (
            "Lanza. +4 al ataque, alcance 1,5 m. Impacto: 5 (1d6+2) puntos de daño perforante.",
            Weapon("1d6+2", bonus=4, kind="piercing", reach="melee"),
        ),
        (
            "Arco corto. Tirada de ataque a distancia: +4, alcance 24/96 m. Acierto: 5 (1d6 + 2) de daño "
            "perforante más 3 (1d6) de daño de veneno.",
            Weapon("1d6+2", bonus=4, kind="piercing", reach="ranged", more=(MoreDamage("1d6", "poison"),)),
        ),
        (
            "Zarpa. Tirada de ataque cuerpo a cuerpo: +6, alcance 3 m. Acierto: 7 (2d6) de "
            "daño cortante, y el "
            "objetivo tiene el estado de derribado.",
            Weapon("2d6", bonus=6, kind="slashing", then="condition them prone"),
        ),
        (
            "Sting. Melee Attack Roll: +3, reach 5 ft. 1 Piercing damage, and the target has the Poisoned "
            "condition until the start of the beast's next turn.",
            Weapon(1, bonus=3, kind="piercing", reach="melee", then="condition them poisoned until=self"),
        ),
    ],
)
def test_an_attack_in_any_wording_is_a_weapon(read, text, weapon):
    sheet = read(HEAD + text)
    assert (list(sheet.weapons.values()), sheet.by_hand) == ([weapon], ())


@pytest.mark.parametrize(
    ("text", "command"),
    [
        (
            "Wisdom Saving Throw: DC 13, each creature in a 15-foot Cone. Failure: 7 (2d6) "
            "Psychic damage, and "
            "the target has the Stunned condition until the end of the beast's next turn. "
            "Success: Half damage.",
            "damage them 2d6 psychic save=wis dc=13 else condition them stunned through=self",
        ),
        (
            "Tirada de salvación de Destreza: CD 21, todas las criaturas en un cono de 9 m. "
            "Fallo: 14 (4d6) de "
            "daño de frío. Éxito: mitad del daño.",
            "damage them 4d6 cold save=dex dc=21",
        ),
        (
            "El objetivo deberá superar una tirada de salvación de Fuerza con CD 12 o sufrirá "
            "7 (2d6) de daño "
            "contundente y será derribado.",
            "damage them 2d6 bludgeoning save=str dc=12 saved=none else condition them prone",
        ),
        ("The target regains 9 (2d8) hit points.", "heal them 2d8"),
    ],
)
def test_an_action_with_a_save_is_an_ability(read, text, command):
    sheet = read(f"{HEAD}Blast. {text}")
    assert (sheet.abilities["blast"].do, sheet.by_hand) == (command, ())


@pytest.mark.parametrize(
    ("text", "command"),
    [
        (
            "The target must succeed on a DC 12 Wisdom saving throw or dance a jig.",
            "roll them wis_save dc=12",
        ),
        (
            "The target must succeed on a DC 12 Wisdom saving throw or be stunned if it is an elf.",
            "roll them wis_save dc=12",
        ),
        (
            "If the beast takes 9 damage or more, the beast must succeed on a DC 9 Wisdom "
            "saving throw or be prone.",
            "",
        ),
        ('It does "undo" then kill all do kill them.', ""),
    ],
)
def test_what_is_not_understood_is_shown_and_reported_but_never_guessed(srd, imported, text, command):
    assert "play these yourself, wholly or in part: trick." in imported(
        f"{HEAD}Trick (1/Day). {text}", "b.txt"
    )
    table = Table("add Beast; add Ana", campaign=srd.campaign)
    assert table["Beast"]["abilities"]["trick"]["do"] == (command or None)
    assert text in table.play(f"use Beast trick {command and 'Ana'}").said
    assert (table["Beast"]["abilities"]["trick"]["uses"], table["Ana"]["conditions"]) == (0, {})


def test_damage_with_a_condition_is_not_added_but_recalled_on_a_hit(srd, read):
    hit = "Hit: 3 (1d6) slashing damage, plus 2 (1d4) fire damage if the beast is angry."
    assert not read(f"{HEAD}Claw. Melee Attack Roll: +9, reach 5 ft. {hit}").weapons["claw"].more
    assert (
        hit in Table("add Beast; add Ana ac=1; rolled Beast 15; attack Beast Ana", campaign=srd.campaign).said
    )


@pytest.mark.parametrize(
    ("text", "blows"),
    [
        (
            "It makes three attacks: one with its bite, one with its tail, and one with its claws or spear.",
            "btc",
        ),
        ("It makes two Claw attacks and one Bite attack, or it makes three Spear attacks.", "ccb"),
        ("It makes two attacks, using Tail or Spear in any combination.", "tt"),
        ("It makes two attacks, only one of which can be a bite.", "cc"),
        ("It makes as many bite attacks as it has heads.", ""),
    ],
)
def test_a_multiattack_is_its_first_choice(read, text, blows):
    attacks = "".join(f"{each}. +4 to hit, 1d6 piercing\n" for each in ("Bite", "Claw", "Tail", "Spear"))
    sheet = read(f"{HEAD}Multiattack. {text}\n{attacks}")
    assert "".join(name[0] * (each.times or 0) for name, each in sheet.weapons.items()) == blows
    assert "multiattack" in sheet.by_hand


def test_regeneration_has_what_stops_it(read):
    sheet = read(
        "Beast\nAC 12\nHP 30\nRegeneration. The beast regains 5 hit points at the start of its "
        "turn. If the beast "
        "takes cold or fire damage, this trait doesn't function on its next turn. The beast dies only if it "
        "starts its turn with 0 hit points and doesn't regenerate."
    )
    assert (sheet.regen, sheet.stopped_by, sheet.at_zero, sheet.by_hand) == (5, ("cold", "fire"), "down", ())


@pytest.mark.parametrize("order", [("block", "spells"), ("spells", "block")])
def test_the_gms_own_spells_show_their_text_whichever_is_imported_first(srd, imported, order):
    for each in order:
        imported(*{"block": (HEXER, "h.txt"), "spells": (json.dumps(SPELLS), "s.json")}[each])
    table = Table("add Bog Hexer; add Ana", campaign=Game(srd.path).campaign)
    hexer = table["Bog Hexer"]
    assert hexer["by_hand"] == ["spellcasting", "ember", "glow", "mend flesh", "bog burst"]
    assert srd.campaign.spells["Mend Flesh"].text in table.play("use hexer mend flesh").said
    assert (hexer["traits"]["wis_save"], hexer["traits"]["initiative"]) == ("+5", "+4")
    assert "slots2" in table.play("use hexer bog burst Ana").refusal("use hexer bog burst Ana")


def test_the_text_stays_and_the_forecast_names_what_it_leaves_out(srd, read):
    read(WYRM)
    campaign = play(srd, "add Marsh Wyrm; add Ana player").campaign
    assert "Mire Walker. Mud never slows the wyrm." in report(campaign)["characters"]["Marsh Wyrm"]["text"]
    assert {"mire walker", "sink"} <= set(GmView(campaign).left_out_of_the_forecast()["Marsh Wyrm"])


def test_the_end_of_an_encounter_tells_the_xp_of_those_who_fell_or_fled(srd, read):
    read(HEXER)
    play(srd, "add Ana player; add Bo player; add Bog Hexer x4; set hexer4 ally")
    script = "kill hexer1,hexer4; flee hexer2; end"
    assert "worth 900 XP: 450 for each player" in Table(script, campaign=srd.campaign).said


def test_the_library_lends_only_what_is_used(srd, tmp_path):
    (tmp_path / "all.md").write_text(f"{WYRM}\n{HEXER}", "utf-8")
    (tmp_path / "spells.json").write_text(json.dumps(SPELLS))
    import_to_library([tmp_path / "all.md"])
    said = " ".join(map(say, import_to_library([tmp_path / "spells.json", tmp_path / "all.md"])))
    assert "Replaced in the library: Marsh Wyrm, Bog Hexer" in said
    play(srd, "template Marsh Wyrm hp=5; add marsh wyrm; in 1 add bog hexer x2")
    library_files.path().unlink()
    cast = play(Game(srd.path), "next").campaign.encounter.characters
    assert [each.hp for each in cast.values()] == [5, 33, 33]
    assert cast["Bog Hexer 1"].abilities["mend flesh"].source == "slots1"
    assert not play(srd, "undo 2").campaign.templates.get("Bog Hexer")


def test_in_another_game_a_line_with_its_own_numbers_takes_no_block(tmp_path):
    (tmp_path / "h.txt").write_text(HEXER)
    import_to_library([tmp_path / "h.txt"])
    create(tmp_path / "other.toml", new_campaign())
    assert not play(Game(tmp_path / "other.toml"), "add Bog Hexer hp=9").campaign.templates


def test_a_damaged_library_is_named(srd):
    library_files.path().parent.mkdir(parents=True)
    library_files.path().write_text("{")
    assert "library.json: It is damaged" in refusal_of(srd.play, "add Imp")


def test_a_block_past_the_limit_or_without_a_name_is_refused(srd, imported):
    assert "at most 40000 letters" in refusal_of(
        imported, f"{HEAD}Bite. {'x' * limits.BLOCK_LETTERS}", "b.txt"
    )
    assert "Line 1: A name needs" in refusal_of(imported, HEAD.partition("\n")[2], "b.txt")


@pytest.mark.slow
def test_a_mangled_block_is_refused_or_gives_abilities_that_can_be_used(srd):
    random, words, used = Random(23), (WYRM + HEXER).replace("\n", " \n ").split(" "), 0
    odd = [
        "(",
        ")",
        '"',
        "0",
        "999d999",
        "DC 99",
        "then",
        "else",
        "undo",
        "\x1b[2J",
        "none",
        "them",
        "\n",
        ". ",
    ]
    for _ in range(60):
        mangled = list(words)
        for _change in range(random.randint(1, 25)):
            at = random.randrange(len(mangled))
            mangled[at : at + random.randint(0, 3)] = random.choices(odd + words, k=random.randint(0, 2))
        request, trial = request_for(srd.campaign), srd.trial()
        try:
            assert all(map(say, take_in(trial, read_text("", " ".join(mangled), None, request), request)))
        except Refusal as refusal:
            assert say(refusal.message)
            continue
        for sheet in trial.campaign.templates.values():
            start = Table(campaign=trial.campaign)
            start.play_line(f"add {in_quotes(sheet.name)} x1")
            start.play("add Target hp=900 ac=10")
            for name, each in sheet.abilities.items():
                if not each.do.startswith("boost"):
                    targets = "Target" if "them" in each.do else ""
                    Table(campaign=start.campaign).play_line(
                        f"use {in_quotes(start.names[0])} {in_quotes(name)} {targets}"
                    )
                    used += 1
    assert used > 200


def test_a_homebrewers_shorthand_is_read(read):
    sheet = read(
        "Brute\nAC 12\nHP 30\nResist: fire\nMaul. +5 to hit, 2d6+3 bludgeoning + 1d6 fire\n"
        "Roar (Recharge 6). DC 13 Wis save or frightened 1 round.\n"
        "Claws: Melee Weapon Attack: +4 to hit. Hit: (2d4 + 2) slashing damage."
    )
    assert [(each.damage, len(each.more)) for each in sheet.weapons.values()] == [("2d6+3", 1), ("2d4+2", 0)]
    assert sheet.abilities == {
        "roar": Ability("condition them frightened turns=1 unless=wis dc=13", recharge=6)
    }
    assert sheet.resist == {"fire": "50%"}


def test_a_book_in_markdown_and_html_is_read(srd, read):
    cells = "STR,9,-1,-1,DEX,14,+2,+5,CON,12,+1,+1,INT,12,+1,+1,WIS,16,+3,+3,CHA,11,+0,+0"
    table = "\n".join(f"    <td>{cell}</td>" for cell in cells.split(","))
    sheet = read(
        "# Book\n\n## Imp\n\n### Imp\n\n**AC** 13 **Initiative** +4 (14) <br>\n**HP** 9 (2d8) <br>\n\n"
        f"<table>\n  <tr>\n    <th></th>\n    <th>MOD</th>\n  </tr>\n  <tr>\n{table}\n  </tr>\n</table>\n\n"
        "#### Traits\n\n<hr>\n\n**_Sly._** It lies. <br>\n&emsp;It also steals.\n\nIt never sleeps.\n"
    )
    assert list(sheet.traits.values()) == [13, 9, 14, 12, 12, 16, 11, "+5", "+4"]
    assert " ".join(" ".join(sheet.text[-3:]).split()).endswith(
        "Sly. It lies. It also steals. It never sleeps."
    )
