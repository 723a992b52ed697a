from pathlib import Path

import pytest

from campaigns.game import Game
from campaigns.notebook.offers.carrying_out import NeedsSomeone, carry_out, lines_for, tick
from campaigns.notebook.offers.used import is_used
from campaigns.notebook.sections import sections_in
from rules.model.messages import Refusal
from rules.model.scene import Scene
from tests.support.offers import offers, offers_of, take
from tests.support.sweeps import sampled

SAMPLES = Path(__file__).parent / "samples"
WINDOW = "Colgarse: 22 éxitos en 3 tiradas de Fuerza, si falla cae 6 metros."
HOARD = "## Crypt\nBones.\n\nTreasure: 40 gp\n\nIn the urn, 40 gp.\n\n## Hall\nHoard: 40 gp\n"
TABLE = "## Road (d6)\n1. rain\n2-5. 10 gp\n6. hail\n"
MONSTERS = ("Goblin", "Wolf", "Ghoul", "Troll", "Priest", "Mage", "Ogre", "Skeleton", '"Giant Rat"')


@pytest.fixture
def game(game):
    game.play("add Ana player hp=30 strength=5 dexterity=5")
    return game


def ticks(game, text):
    return [is_used(game.campaign, offer) for offer in offers(game, text, "loot")]


def test_an_offer_for_someone_must_ask_who(game):
    with pytest.raises(NeedsSomeone):
        lines_for(game, offers(game, WINDOW)[0])


def test_several_lines_are_given_in_the_gms_language_and_undone_as_one(game):
    game.language, before = "es", game.campaign
    (offer,) = offers(game, WINDOW)
    lines = lines_for(game, offer, ["Ana"])
    assert lines == [
        "prolongada Ana fuerza meta=22 turnos=3 como=Colgarse",
        "cuando Colgarse falla caer ellos 6",
    ]
    carry_out(game, offer, lines)
    assert is_used(game.campaign, offer)
    assert len(game.campaign.encounter.timers) == 1
    game.play("undo")
    assert game.campaign == before


def test_a_second_person_can_try_the_same_action(game):
    game.play("add Bea player strength=5")
    for name in ("Ana", "Bea"):
        take(game, offers(game, WINDOW)[0], name)
    assert [action.name for action in Scene(game.campaign).actions.values()] == ["Colgarse", "Colgarse 2"]


def test_a_trait_that_the_notes_do_not_name_is_typed_at_the_end(game):
    game.language = "es"
    (line,) = lines_for(game, offers(game, "Descifrar (7 tiradas exitosas, una por día).")[0], ["Ana"])
    with pytest.raises(Refusal):
        game.play(line)
    game.play(line + "destreza")
    assert [project.trait for project in game.campaign.projects.values()] == ["dexterity"]


def test_an_offer_that_is_refused_is_not_ticked(game):
    before = game.campaign
    with pytest.raises(Refusal):
        take(game, offers(game, WINDOW)[0], "Zacarías")
    assert game.campaign == before


def test_a_line_that_was_played_is_ticked_in_the_same_step(game):
    offer = offers(game, HOARD)[0]
    game.play(offer.command)
    tick(game, offer)
    assert ticks(Game(game.path), HOARD) == [True, False, False]
    game.play("undo")
    assert (ticks(game, HOARD), game.campaign.stash) == ([False] * 3, {})


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("Bones.", "Bones,\nand more bones.", [True, False, False]),
        ("Bones.", "A purse of 40 gp.", [False, True, False, False]),
        ("## Crypt", "## The old crypt", [True, False, False]),
        ("Treasure: 40 gp\n\nIn", "Loot: 40 gp\n\nIn", [True, False, False]),
        ("\n", "\r\n", [True, False, False]),
    ],
)
def test_a_tick_outlasts_edits_to_the_notes(game, old, new, expected):
    take(game, offers(game, HOARD)[0])
    assert ticks(game, HOARD.replace(old, new)) == expected


def test_the_same_line_in_another_section_is_not_ticked(game):
    twins = "## Crypt\n40 gp\n## Hall\n40 gp\n"
    take(game, offers(game, twins)[1])
    assert ticks(game, twins) == [False, True]


@pytest.mark.parametrize("text", ["Treasure: 40 gp\n", "## Crypt\nTreasure: 40 gp\n"])
def test_a_tick_follows_a_renamed_file_but_not_a_copy(game, text):
    def loot_in(*files):
        sections = [section for file in files for section in sections_in(file, text)]
        return [offer for section in sections for offer in offers_of(game, section, sections)]

    take(game, loot_in("crypt.md")[0])
    assert [is_used(game.campaign, offer) for offer in loot_in("done/tomb.md")] == [True]
    assert [is_used(game.campaign, offer) for offer in loot_in("crypt.md", "tomb.md")] == [True, False]


def test_a_deleted_files_tick_does_not_pass_to_another_heading(game):
    sections = sections_in("gone.md", "## Well\nTreasure: 40 gp\n")
    take(game, offers_of(game, sections[0], sections)[0])
    assert ticks(game, HOARD) == [False] * 3


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("Forcing the cellar door takes 12 successes in 3 rolls of Strength.", "Forcing the cellar door"),
        ("Climbing will take 12 successes of Strength, or fall 6 metres.", "Climbing"),
        ("Levantar la viga requiere 20 éxitos en 4 tiradas de Fuerza.", "Levantar la viga"),
        ("It takes 12 successes in 3 rolls of Strength.", "Strength"),
        ("During the storm it takes 12 successes in 3 rolls of Strength.", "Strength"),
        ("Javier necesita 12 éxitos en 3 tiradas de Fuerza.", "Strength"),
    ],
)
def test_an_action_is_named_after_the_task_that_opens_its_sentence(game, text, name):
    game.play("add Javier player strength=5")
    take(game, offers(game, text)[0], "Ana")
    assert [action.name for action in Scene(game.campaign).actions.values()] == [name]


def test_a_tick_outlasts_a_fix_of_an_earlier_step(game):
    game.play("damage Ana 5")
    take(game, offers(game, HOARD)[0])
    game.play("fix 2 damage Ana 3")
    assert (ticks(game, HOARD), game.campaign.stash) == ([True, False, False], {"gp": 40})


def rows_logged(game):
    events = (event for step in game.past_steps() for event in step.events if event.code == "row-rolled")
    return [(event.values["total"], event.values["text"]) for event in events]


def test_a_roll_on_a_table_returns_and_logs_its_row(game):
    table, coins = offers(game, TABLE)
    for _ in range(20):
        outcome = take(game, table)
        total, text = rows_logged(game)[0]
        assert text == {1: "rain", 6: "hail"}.get(total, "10 gp")
        assert outcome.row.holds(coins) == (text == "10 gp")
        assert not any(event.kind.public for event in outcome.events)
    assert len({text for _, text in rows_logged(game)}) == 3


def test_a_roll_on_a_table_falls_the_same_way_after_a_fix(game):
    game.play("damage Ana 5")
    for _ in range(4):
        take(game, offers(game, TABLE)[0])
    rolled = rows_logged(game)
    game.play("fix 5 damage Ana 1d4")
    assert rows_logged(game) == rolled


@pytest.mark.parametrize("language", ["en", "es"])
@pytest.mark.parametrize(
    ("sample", "system"),
    sampled([("sal-y-ceniza", "standard"), ("barrow", "srd51"), ("mill", "srd51")], one_in=3),
)
@pytest.mark.slow
def test_every_offer_of_the_samples_can_be_carried_out(path, sample, system, language):
    game, text = Game(path, language), (SAMPLES / f"{sample}.md").read_text("utf-8")
    game.play(f"system {system}")
    for name in ("Bea", "Cy"):
        game.play(f"add {name} player dice=auto hp=200 strength=5 dexterity=5 fortitude=5")
    for name in MONSTERS if system == "srd51" else ():
        game.play(f"template {name} hp=9")
    sections, done = sections_in("notes.md", text), set()
    for section in sections:
        # Offers change as people are added, so they are found anew each time, as the reader does.
        while waiting := [
            offer for offer in offers_of(game, section, sections) if offer.command and offer.key not in done
        ]:
            offer, is_for_two = waiting[0], any(word in waiting[0].command for word in ("race", "drop="))
            take(game, offer, *(("Bea", "Cy") if is_for_two else ("Cy",)), trait="strength")
            assert is_used(game.campaign, offer)
            done.add(offer.key)
            if offer.kind in ("rule", "check"):  # or Cy would have more actions than anyone can
                game.play("undo")
    assert len(done) > 10


@pytest.mark.parametrize(("correction", "is_ticked"), [("give stash 350 gp", True), ("none", False)])
def test_a_retyped_step_keeps_its_tick_and_a_dropped_one_loses_it(game, correction, is_ticked):
    (offer,) = offers(game, "Treasure: 35 gp", "loot")
    carry_out(game, offer, lines_for(game, offer))
    game.play("damage Ana 1")
    game.play("fix 2 give stash 36 gp")
    game.play(f"fix 2 {correction}")
    assert is_used(game.campaign, offer) == is_ticked
    game.play("undo")
    assert is_used(game.campaign, offer)
