import random
import time
from itertools import combinations

import pytest

from tests.support.offers import commands, offers, offers_by_section, take


@pytest.fixture
def fifth(game):
    game.play("system srd51")
    return game


@pytest.mark.parametrize(
    ("text", "is_halved"),
    [
        ("DC 14 Dex save, 3d6 poison damage, half on a success.", True),
        ("DC 14 Dex save or take 3d6 poison damage. Half on a success.", True),
        ("Dexterity Saving Throw: DC 14. Failure: 10 (3d6) Poison damage. Success: Half damage.", True),
        ("3d6 poison damage, halved by a DC 14 Dex save.", True),
        ("Salvación de Destreza CD 14 o 3d6 de veneno. Si la supera, la mitad.", True),
        ("TS Des CD 14 o 3d6 de veneno (medio daño si salva).", True),
        ("DC 14 Dex save or 3d6 poison and move at half speed.", False),
        ("DC 14 Dex save or 3d6 poison. Half the room is dark.", False),
        ("Half the floor is trapped, DC 14 Dex save or 3d6 poison.", False),
    ],
)
def test_a_save_is_for_half_when_the_notes_say_so_whatever_saves_the_party_has(fifth, text, is_halved):
    fifth.play("add Tobin player dex save +7")
    command = "damage them 3d6 poison save=dexterity dc=14"
    assert commands(fifth, text, "check") == [command if is_halved else f"{command} saved=none"]


@pytest.mark.parametrize("text", ["DC 15 thieves' tools to disarm.", "CD 15 con herramientas de ladrón."])
def test_thieves_tools_are_rolled_as_a_skill(fifth, text):
    assert commands(fifth, text, "check") == ["roll them thieves-tools dc=15"]


@pytest.mark.parametrize(
    ("text", "command"),
    [
        ("DC 13 Dex save or 2d6 bludgeoning.", "damage them 2d6 bludgeoning save=dexterity dc=13 saved=none"),
        (
            "Make a DC 15 Dexterity saving throw, taking 22 (4d10) fire damage on a failed save, or half.",
            "damage them 4d10 fire save=dexterity dc=15",
        ),
        ("CD 15 de Sabiduría", "roll them wisdom dc=15"),
        ("A DC\u00a014 Wisdom (Perception) check finds it.", "roll them perception dc=14"),
        ("Sleight of Hand (DC 12)", "roll them sleight-of-hand dc=12"),
        ("Se lee con carbón (CD Investigación 15).", "roll them investigation dc=15"),
        ("Trampas CD 15 con ácido.", "roll them trait dc=15"),
        (
            "Con save DC 12, or poisoned for an hour.",
            "roll them constitution_save dc=12 else condition them poisoned for 1 h",
        ),
        (
            "DC 14 Dex save, 3d10 bludgeoning and prone on a failure, half on a success.",
            "damage them 3d10 bludgeoning save=dexterity dc=14 else condition them prone",
        ),
        (
            "Salvación de Destreza CD 14, 3d6 de fuego y derribado si falla.",
            "damage them 3d6 fire save=dexterity dc=14 saved=none else condition them prone",
        ),
        ("DC 15 Athletics to free the restrained man, who dies on a failure.", "roll them athletics dc=15"),
        ("Arcana DC 14 to undo it, or 2d6 fire.", "roll them arcana dc=14 else damage them 2d6 fire"),
    ],
)
def test_a_check_keeps_its_trait_and_what_a_failure_leads_to(fifth, text, command):
    assert commands(fifth, text, "check") == [command]


@pytest.mark.parametrize(
    ("text", "rolled"),
    [
        ("DC 25 Persuasion or DC 20 Intimidation", ["persuasion dc=25", "intimidation dc=20"]),
        ("Athletics DC 12 or Acrobatics DC 15", ["athletics dc=12", "acrobatics dc=15"]),
        ("Athletics DC 12, Acrobatics DC 15", ["athletics dc=12", "acrobatics dc=15"]),
    ],
)
def test_each_check_of_a_sentence_has_its_own_trait(fifth, text, rolled):
    assert commands(fifth, text, "check") == [f"roll them {words}" for words in rolled]


@pytest.mark.parametrize(
    ("text", "left"),
    [
        ("DC 14 Dex save or 2d6 fire, prone and blinded.", ("blinded",)),
        ("DC 14 Dex save. Failure: stunned.", ("stunned",)),
        ("DC 14 Dex save or prone. The cook is poisoned.", ()),
    ],
)
def test_an_offer_knows_which_conditions_of_its_sentence_it_does_not_give(fifth, text, left):
    assert [offer.left_to_the_gm for offer in offers(fifth, text)] == [left]


def test_a_dc_is_not_lit_in_a_game_that_has_none(game):
    assert commands(game, "CD 15 de Fuerza. Destreza, dificultad 7.", "check") == [
        "roll them dexterity difficulty=7"
    ]


@pytest.mark.parametrize(
    ("text", "given"),
    [
        ("Hoard: 2,400 gp, 6 gems (100 gp each) and a +1 sword", ["2400 gp", '6 "gems"', '1 "+1 sword"']),
        ("Botín: 40 mp, el libro de cuentas.", ["40 mp", '1 "libro de cuentas"']),
        ("They find 2d6 gold pieces and 2 silver rings.", ["2d6 gp"]),
        ("## Treasure\n- two torches\n- 5sp\n\nThen:\n- a dragon", ['2 "torches"', "5 sp"]),
        ("Ale costs 4 cp. Flour is 2 cp a pound. A ring (25 gp), a cup worth 9 gp.", []),
        ("| Item | Price |\n|-|-|\n| Rope | 1 gp |", []),
        ("A chest (200 gp), fifty gold, and 35 (1d6 × 10) sp.", ["200 gp", "50 gp", "1d6*10 sp"]),
        ("Treasure: none", []),
        ("The party owes [[Mother Yarrow]] 50 gp. Deben 50 mp a Mora. A 20 gp debt.", []),
        ("Le deben a Mora 50 mp. Deben pagar 5 mp. Deben encontrar las 30 mp.", ["30 mp"]),
        ("He owes 5 gp, but hides 9 gp.", ["9 gp"]),
        ("%% 40 gp %% ~~50 gp~~\n\n```\n60 gp\n```", []),
    ],
)
def test_loot_is_offered_and_prices_are_not(fifth, text, given):
    assert commands(fifth, text, "loot") == [f"give stash {words}" for words in given]


@pytest.mark.parametrize(
    ("text", "dice", "totals"),
    [
        ("| d6 | What |\n|-|-|\n| 1-2 | a |\n| 3–6 | b |", "1d6", [(1, 2), (3, 6)]),
        (
            "| d% | What |\n|-|-|\n| 01–20 | a |\n| 21-99 | b |\n| 00 | c |",
            "1d100",
            [(1, 20), (21, 99), (100, 100)],
        ),
        ("| Roll | What |\n|-|-|\n| 2-6 | a |\n| 7-12 | b |", "2d6", [(2, 6), (7, 12)]),
        ("| 2d6 | What |\n|-|-|\n| 2-9 | a |\n| 10+ | b |", "2d6", [(2, 9), (10, 12)]),
        ("| 2d6 | What |\n|-|-|\n| 6- | a |\n| 7-9 | b |\n| 10+ | c |", "2d6", [(2, 6), (7, 9), (10, 12)]),
        ("| What | d20 |\n|-|-|\n| a | 1-10 |\n| b | 11-20 |", "1d20", [(1, 10), (11, 20)]),
        ("| d3 | A | d3 | A |\n|-|-|-|-|\n| 1 | a | 3 | c |\n| 2 | b |", "1d3", [(1, 1), (2, 2), (3, 3)]),
        ("| D6 | What |\n|-|-|\n| 1 or 2 | a |\n| 3,4,5,6 | b |", "1d6", [(1, 2), (3, 6)]),
        (
            "| d20 | What |\n|-|-|\n| Nat 1 | a |\n| 2-19 | b |\n| Natural 20 | c |",
            "1d20",
            [(1, 1), (2, 19), (20, 20)],
        ),
        ("Tira 1d20:\n- Nat 1: a\n- 2-19: b\n- 20 natural: c", "1d20", [(1, 1), (2, 19), (20, 20)]),
        ("## Names d3\n1 Ana\n2 Bea\n3 Cy", "1d3", [(1, 1), (2, 2), (3, 3)]),
        ("## Puerto (1d4)\n1. a\n2-3. b\n4. c", "1d4", [(1, 1), (2, 3), (4, 4)]),
        ("Roll a d4:\n1-2: a\n3-4: b", "1d4", [(1, 2), (3, 4)]),
        ("Weather (d3):\n\n- a\n  - detail\n- b\n- c", "1d3", [(1, 1), (2, 2), (3, 3)]),
        ("Random events:\n1. a\n2. b\n- aside\n3. c", "1d3", [(1, 1), (2, 2), (3, 3)]),
    ],
)
def test_a_table_has_its_dice_and_its_rows(game, text, dice, totals):
    (table,) = [offer for offer in offers(game, text, "table") if offer.is_lit]
    assert (table.details["dice"], [(row.lowest, row.highest) for row in table.rows]) == (dice, totals)
    game.play(table.command)


def test_a_plain_list_can_be_rolled_on_and_is_not_lit(game):
    (names,) = offers(game, "They meet 1d6 sailors:\n- Ana\n- Bea\n- Cy", "table")
    assert (names.is_lit, names.command) == (False, 'table 1d3 1 "Ana" 2 "Bea" 3 "Cy"')


@pytest.mark.parametrize(
    ("text", "command"),
    [
        ("El Gremio se venga en 10 días.", 'in 10 days remind "El Gremio se venga"'),
        ("Check every 30 minutes.", 'every 30 min remind "Check every 30 minutes"'),
        ("After two rounds, the bell rings.", 'in 2 remind "the bell rings"'),
        ("Los barriles explotan en el turno 5.", "in 5 explode them"),
        ("Fuego pequeño.", "hazard them fire small"),
        ("The cellar floods in 3 rounds.", 'in 3 place "cellar" airless'),
        ("Humo: asfixia en el piso de arriba.", 'place "piso de arriba" airless'),
        ("Posada: 2 mp por día y cabeza.", "every 1 day spend players mp 2"),
        ("El establo cuesta 3 mp al día.", "every 1 day spend stash mp 3"),
        ("Curan 3 PV por día.", "rule day_heals=3"),
        (
            "Remar: 12 éxitos entre los dos, -2 dados cada uno.",
            'prolonged them trait need=12 drop=2 as="Remar"',
        ),
        (
            "Abrir la reja: acción extendida de Destreza, 4 éxitos.",
            'extended them dexterity need=4 as="Abrir la reja"',
        ),
        ("Acción prolongada de Fuerza, 4 tiradas exitosas.", "prolonged them strength need=4"),
        ("Acción extendida opuesta de Fuerza, 4 éxitos.", "race them strength need=4"),
        ("Levantar la viga: acción conjunta de Fuerza, 6 éxitos.", "joint them strength need=6"),
        ("Los matones huyen si cae la capitana.", 'when "Capitana Varela" falls flee Matón'),
        ("Si muere Varela, suena la campana.", 'when "Capitana Varela" falls remind "suena la campana"'),
    ],
)
def test_a_rule_keeps_its_time_and_its_condition(game, text, command):
    game.play('add "Capitana Varela"')
    game.play("add Matón x4")
    assert commands(game, text, "rule") == [command]


@pytest.mark.parametrize(
    "text",
    [
        "It is a 10 minute walk.",
        "Salen por la mañana.",
        "If the roof falls, run.",
        "Hay fuego en la chimenea.",
        "El barril no explota.",
        "He left in a second boat.",
    ],
)
def test_ordinary_prose_is_no_rule(game, text):
    assert commands(game, text, "rule") == []


def test_a_danger_with_a_condition_that_no_timer_can_wait_for_is_offered_whole(game):
    (offer,) = offers(game, "Quien pifie cae 4 metros.")
    assert (offer.text, offer.command) == ("Quien pifie cae 4 metros", "fall them 4")
    assert offer.only_for == "Quien pifie"
    assert [offer.only_for for offer in offers(game, "Whoever botches falls 4 m. Cae 4 metros.")] == [
        "Whoever botches",
        "",
    ]


@pytest.mark.parametrize(
    ("text", "command"),
    [
        ("En 5 turnos explota el barril de pólvora: 3d10 de daño a todos.", "in 5 damage all 3d10 fire"),
        ("The keg explodes: everyone takes 12 damage.", "damage all 12 fire"),
        ("The keg explodes: 2d6 damage to everyone nearby.", "damage them 2d6 fire"),
        ("Explotan 3 barriles.", "explode them"),
        ("1d6 de fuego por turno a todos.", "hazard all fire 1d6 reroll"),
        ("Cae 4 metros: 2d6 de daño.", "damage them 2d6 fall"),
    ],
)
def test_a_danger_deals_the_damage_that_is_stated_to_those_who_are_named(game, text, command):
    game.play("add Ana")
    (offer,) = offers(game, text)
    assert offer.command == command
    take(game, offer, "Ana")


@pytest.mark.parametrize(
    ("text", "follows"),
    [
        ("Trepar: 3 éxitos de destreza o 2 de daño por caída.", ["damage them 2 fall"]),
        ("3 successes of dexterity or 2d6 damage", ["damage them 2d6"]),
        ("3 éxitos de destreza o cae 4 metros", ["fall them 4"]),
        ("3 éxitos de destreza o pierde la carta", ['remind "pierde la carta"']),
        (
            "3 successes of dexterity or 2 damage and a limp",
            ["damage them 2", 'remind "2 damage and a limp"'],
        ),
        ("3 éxitos de destreza o fuerza", []),
        ("3 éxitos de destreza o 5 éxitos de fuerza", []),
    ],
)
def test_an_action_keeps_what_its_failure_leads_to(game, text, follows):
    game.play("add Ana dexterity=5")
    (offer,) = offers(game, text)
    assert [line.partition(" fails ")[2] for line in offer.command.split("\n")[1:]] == follows
    take(game, offer, "Ana")


def test_a_turns_number_counts_from_the_start_of_the_scene(game):
    game.play("next 2")
    assert commands(game, "Explotan en el turno 5. Explota en el turno 1.", "rule") == [
        "in 3 explode them",
        "explode them",
    ]


@pytest.mark.parametrize(
    ("text", "passages"),
    [
        ("> Snow. %%a trap%%\n> GM: it is a mimic.", ["Snow."]),
        ("> Snow.\nThe mimic waits.", ["Snow."]),
        ("> [!quote] Read aloud\n> Reeds [[Hag|hiss]].", ["Reeds hiss."]),
        ("{{descriptive\nTwo torches.\n}}", ["Two torches."]),
        ("> [!tip] Treasure\n> A ruby.", []),
        ("Secret:\n\n> He did it.", []),
        ("## Secrets\n### The cook\n> He did it.\n## Hall\n> Dust.", ["Dust."]),
        ("<details>\n\nSo:\n\n> He did it.\n\n</details>", []),
        ("```\n> He did it.\n```\n\n%%\n> So did she.\n%%", []),
        ("%%\n## Cut\n> He did it.\n%%", []),
    ],
)
def test_a_passage_is_only_what_players_may_have(game, text, passages):
    assert [offer.text for offer in offers(game, text, "passage")] == passages


PIECES = (
    *(
        "DC 13",
        "Dex save",
        "or",
        "2d6",
        "fire",
        "40 gp",
        "Treasure:",
        "en el turno 4",
        "explotan",
        "si cae",
        "0",
    ),
    *(
        "15 éxitos",
        "de Fuerza",
        "si falla",
        "cae 6 metros",
        "por día",
        "2 lobos (PV 6)",
        "lobos",
        "every",
        "d0",
    ),
    *("\n", "\n\n", "\n- ", "\n1. ", "\n3-4. ", "\n> ", "\n## ", "\n| d6 | a |\n|-|-|\n| 1 |", "|", "(", ")"),
    *(",", ".", '"', "**", "999999999999", "00", "²", "İ", "\x1b", "%%", "3 turnos", "in"),
)


@pytest.mark.parametrize("system", ["standard", "srd51", "blades"])
def test_offers_in_any_text_are_in_order_and_never_cross(game, system):
    game.play(f"system {system}")
    chance = random.Random(1)
    for _ in range(60):
        text = " ".join(chance.choices(PIECES, k=40))
        for found in offers_by_section(game, text):
            assert len({offer.key for offer in found}) == len(found), text
            for one, other in combinations(found, 2):
                assert one.block < other.block or one.end <= other.start or other.end <= one.end, text


@pytest.mark.slow
@pytest.mark.parametrize(
    "piece", ["DC 12 ", "1d6 ", "40 gp, ", "en el turno ", "> a\n", "1-2. a\n", "1", "("]
)
def test_time_is_in_proportion_to_the_length(fifth, piece):
    def seconds(times):
        start = time.process_time()
        offers(fifth, "Treasure: " + piece * times)
        return time.process_time() - start

    seconds(10)
    assert seconds(10_000) < 25 * seconds(1000) + 0.1


@pytest.mark.parametrize("text", ["El fuego hace 1d6 de daño por asalto.", "1d6 fire a round in the loft."])
def test_dice_by_the_turn_are_rolled_each_turn(game, text):
    game.play("add Ana")
    (command,) = commands(game, text, "rule")
    events = game.play(command.replace("them", "Ana"))[0].events
    assert [event.values["damage"] for event in events if "damage" in event.values] == ["1d6"]


@pytest.mark.parametrize(
    "pace",
    ["cada tirada son 10 minutos", "media hora por tirada", "each roll takes an hour", "10 min per attempt"],
)
def test_the_time_that_each_roll_takes_is_not_lost(game, pace):
    (command,) = commands(game, f"Achicar requiere 10 éxitos en 4 tiradas de Fuerza, {pace}.", "rule")
    assert command.splitlines()[1:] == [f'remind "{pace}"']
