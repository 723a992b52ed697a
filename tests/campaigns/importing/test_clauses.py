"""An entry goes without its mark only if all of it is played, and nothing of it is applied as a guess."""

from random import Random

import pytest

from campaigns.fifth_edition_text import BlockPart
from campaigns.importing.fifth_edition import audit
from campaigns.importing.fifth_edition.actions import Actions
from campaigns.importing.fifth_edition.block import StatBlock
from campaigns.importing.fifth_edition.exports.open_data import block_of
from campaigns.importing.fifth_edition.sentences import sentences
from rules.model.state import MoreDamage, Spell

SWING = "Melee Weapon Attack: +5 to hit, reach 5 ft., one target. Hit: 6 (1d8 + 2) slashing damage"
SAVE = "must succeed on a DC 13 Strength saving throw or"
OTHERS = [
    BlockPart("entry", "actions", "Claw", SWING),
    BlockPart("entry", "actions", "Sling", "Ranged Attack Roll: +5, range 30 ft. Hit: 2 (1d4) Cold damage."),
    BlockPart("entry", "actions", "Roar", f"The target {SAVE} be deafened."),
]
SPELLS = {"dread": Spell("Dread", "Dread", level=4, text="Self; 1 minute. It hurts.")}
CASTER = "The beast is a 3rd-level spellcaster (spell save DC 14, +6 to hit with spell attacks).\n"
UNDERSTOOD = [
    ("actions", "Bite", f"{SWING} plus 3 (1d6) fire damage."),
    ("actions", "Bite", f"{SWING}. If the target is a creature, it {SAVE} be knocked prone."),
    (
        "actions",
        "Bite",
        "Melee Attack Roll: +4, reach 10 ft. Hit: 5 (1d6 + 2) Piercing damage, and the target has the "
        "Poisoned condition until the start of the fire beast's next turn.",
    ),
    (
        "actions",
        "Gust (Recharge 5-6)",
        "The fire beast exhales fire in a 30-foot line that is 5 feet wide. Each creature in that line must "
        "make a DC 12 Dexterity saving throw, taking 14 (4d6) fire damage on a failed save, or half as much "
        "damage on a successful one.",
    ),
    (
        "actions",
        "Glare",
        "Wisdom Saving Throw: DC 12, one creature the beast can see within 30 feet. Failure: The target has "
        "the Stunned condition and repeats the save at the end of each of its turns, ending the effect on "
        "itself on a success. After 1 minute, it succeeds automatically.",
    ),
    (
        "legendary",
        "Quake",
        "Strength Saving Throw: DC 12, each creature in a 10-foot Emanation. Failure: 7 (2d6) Force damage. "
        "Success: Half damage. Failure or Success: The beast can't take this action again until the start of "
        "its next turn.",
    ),
    ("actions", "Mend (1/Day)", "The beast magically regains 9 (2d8) hit points."),
    ("actions", "Multiattack", "The beast can use its Roar. It then makes two attacks: two with its claws."),
    ("actions", "Multiattack", "The beast makes two Claw attacks and uses Roar if available."),
    ("actions", "Multiattack", "Fire Beast makes two melee attacks."),
    ("legendary", "Swipe", "The beast makes one claw attack."),
    (
        "traits",
        "Legendary Resistance (3/Day)",
        "If the beast fails a saving throw, it can choose to succeed instead.",
    ),
    (
        "traits",
        "Regeneration",
        "The beast regains 5 hit points at the start of its turn. If the beast takes acid or cold damage, "
        "this trait doesn't function on the beast's next turn.",
    ),
    ("traits", "Spellcasting", f"{CASTER}Cantrips (at will): fire bolt\n3rd level (2 slots): lightning bolt"),
    (
        "actions",
        "Mordisco",
        "Ataque con arma cuerpo a cuerpo: +4 a impactar, alcance 3 m, un objetivo. Impacto: 5 (1d6 + 2) de "
        "daño perforante más 3 (1d6) de daño de fuego.",
    ),
    (
        "actions",
        "Aliento (recarga 6)",
        "La bestia exhala fuego en un cono de 9 m. Todas las criaturas situadas en la zona deberán hacer una "
        "tirada de salvación de Destreza con CD 13; sufrirán 14 (4d6) de daño de fuego si la fallan o la "
        "mitad del daño si la superan.",
    ),
    (
        "actions",
        "Mirada",
        "El objetivo deberá superar una tirada de salvación de Sabiduría con CD 12 o quedará asustado "
        "durante 1 minuto. Una criatura puede repetir la tirada de salvación al final de cada uno de sus "
        "turnos y, si tiene éxito, se librará del efecto.",
    ),
    (
        "actions",
        "Aletazo",
        "La bestia bate las alas. Todas las criaturas a 3 m o menos de ella deberán superar una tirada de "
        "salvación de Destreza con CD 12 o sufrirán 7 (2d6) de daño contundente y serán derribadas.",
    ),
    ("actions", "Ataque múltiple", "La bestia realiza dos ataques de claw."),
]
UNKNOWN = [
    "unless the moon is full",
    "and it sheds a tear",
    "at dusk",
    "in the water",
    "twice",
    "plus 2 (1d4) sonic damage",
    "salvo en luna llena",
    "y llora",
]


def read(title, text, section="actions"):
    parts = [BlockPart("field", "challenge", "Challenge", "12"), *OTHERS]
    return Actions(
        StatBlock("Fire Beast", [*parts, BlockPart("entry", section, title, text)]), {}, SPELLS
    ).sheet


@pytest.mark.parametrize(("section", "title", "text"), UNDERSTOOD)
def test_an_unknown_clause_anywhere_marks_an_entry_that_was_understood(section, title, text):
    assert read(title, text, section).by_hand == ()
    random, words = Random(text), text.split(" ")
    for place in range(len(words) + 1):
        clause = random.choice(["{}", ", {},", "({})", "{}."]).format(random.choice(UNKNOWN))
        changed = " ".join([*words[:place], clause, *words[place:]]).replace(" ,", ",")
        assert BlockPart("entry", section, title).name in read(title, changed, section).by_hand, changed


def test_the_end_of_a_very_long_sentence_is_not_lost_unnoticed():
    assert read("Bite", f"{SWING}{' ' * 600}and it dies").by_hand == ("bite",)


@pytest.mark.parametrize("lost", ["13", "1d8+2", "slashing", "prone"])
def test_the_last_check_finds_a_fact_that_a_reader_dropped(lost):
    told, held = sentences(f"{SWING}, and it {SAVE} fall prone."), "5 1d8+2 slashing prone dc=13"
    assert audit.is_whole(told, audit.Reading(held))
    assert not audit.is_whole(told, audit.Reading(held.replace(lost, "")))


@pytest.mark.parametrize(
    "rider",
    [
        ". If the target is a Large or smaller creature, it has the Prone condition.",
        f". If the target is a creature other than an elf, it {SAVE} be paralyzed for 1 minute.",
        ". If the target is a Humanoid, it is subjected to the following effect. Constitution Saving Throw: "
        "DC 12. Failure: The target has the Poisoned condition.",
        ". The beast may be charging. The target has the Prone condition.",
        ", and the target is poisoned, should it be an elf.",
        ", and the target is stunned for 1 minute unless it is an elf.",
        ", plus 3 (1d6) fire damage, if the beast is angry.",
        ", or 9 (2d8) slashing damage if the beast is angry, and the target has the Prone condition.",
        ", and the beast howls and is invisible.",
        ". Si el objetivo es Grande o más pequeño, tiene el estado de derribado.",
    ],
)
def test_what_follows_a_hit_only_at_times_is_shown_and_not_applied(rider):
    sheet = read("Bite", SWING + rider)
    bite = sheet.weapons["bite"]
    assert (bite.damage, bite.more, bite.then, sheet.by_hand) == ("1d8+2", (), "", ("bite",))
    assert rider.lstrip(". ") in bite.text


@pytest.mark.parametrize(
    ("text", "command"),
    [
        (f"The target {SAVE} take 7 (2d6) cold damage, if it is wet.", "roll them str_save dc=13"),
        (f"The target {SAVE} take 7 (2d6) cold damage. An elf takes half.", "roll them str_save dc=13"),
        ("The target must succeed on a DC 13 Strength or Dexterity saving throw or fall prone.", ""),
        (
            f"Each creature {SAVE} be stunned until the end of its next turn.",
            "condition them stunned turns=1 unless=str dc=13",
        ),
        (f"If the target is Small, it {SAVE} fall prone.", ""),
        (f"The target {SAVE} be pushed 10 feet and knocked prone.", "condition them prone unless=str dc=13"),
        (f"Each living creature within 5 feet {SAVE} fall prone.", "condition them prone unless=str dc=13"),
    ],
)
def test_an_ability_does_only_its_sure_part(text, command):
    sheet = read("Trick", text)
    assert (sheet.abilities["trick"].do, sheet.by_hand) == (command, ("trick",))


def test_extra_damage_is_read_after_the_amount_for_two_hands():
    sheet = read("Sabre", f"{SWING}, or 7 (1d10 + 2) if used with two hands, plus 7 (2d6) cold damage.")
    assert (sheet.weapons["sabre"].more, sheet.by_hand) == ((MoreDamage("2d6", "cold"),), ("sabre",))


@pytest.mark.parametrize(
    ("text", "blows"),
    [
        ("The beast makes three attacks, either with her sling or claw.", {"sling": 3}),
        ("The beast makes two attacks, using Claw and Sling in any combination.", {"claw": 2}),
        ("The beast makes two Claw attacks. If it is hurt, it makes one Sling attack.", {"claw": 2}),
        ("The beast makes two Claw attacks while it rages.", {}),
    ],
)
def test_a_multiattack_with_a_choice_or_a_proviso_is_marked(text, blows):
    sheet = read("Multiattack", text)
    assert {name: weapon.times for name, weapon in sheet.weapons.items() if weapon.times} == blows
    assert sheet.by_hand == ("multiattack",)


def test_a_legendary_action_shows_its_other_choice():
    text = "The beast makes one claw attack or uses its Roar."
    sheet = read("Either", text, "legendary")
    assert (sheet.abilities["either"].text, sheet.by_hand) == (text, ("either",))


def test_a_reach_of_nothing_is_melee():
    assert read("Bites", SWING.replace("reach 5", "reach 0")).weapons["bites"].reach == "melee"


def test_a_trait_that_takes_a_bonus_action_is_no_reaction():
    sheet = read(
        "Jeer (2/Day)", f"The beast can use a bonus action to jeer at one foe, who {SAVE} cry.", "traits"
    )
    assert sheet.abilities["jeer"].timing == "extra"


@pytest.mark.parametrize("section", ["lair", "other"])
def test_an_action_out_of_turn_is_a_marked_ability(section):
    sheet = read("Rise", "All its allies stand up.", section)
    assert (sheet.abilities["rise"].text, sheet.by_hand) == ("All its allies stand up.", ("rise",))


def test_a_spell_that_is_not_played_whole_is_marked():
    sheet = read(
        "Innate Spellcasting",
        "It casts (spell save DC 14, +6 to hit):\nAt will: fire bolt, wish, dread, "
        "lightning bolt (5th-level version), cure wounds (self only)",
    )
    assert sheet.by_hand == ("innate spellcasting", "wish", "dread", "cure wounds")
    assert sheet.traits == {"spell-dc": 14, "spell-attack": "+6", "caster-level": 12}
    assert sheet.abilities["lightning bolt"].level == 5
    assert (sheet.abilities["dread"].level, sheet.abilities["dread"].text) == (4, SPELLS["dread"].text)


def test_an_exports_only_spell_keeps_its_daily_limit():
    casting = {
        "name": "Innate Spellcasting",
        "desc": "The imp can innately cast doze, requiring no material components.",
        "spellcasting": {"spells": [{"name": "Doze", "usage": {"type": "per day", "times": 1}}]},
    }
    block = block_of({"name": "Imp", "hit_points": 5, "special_abilities": [casting]})
    assert Actions(block, {}, {}).sheet.abilities["doze"].uses == 1
