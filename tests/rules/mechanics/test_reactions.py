import pytest

from campaigns.game import Game
from rules import Refusal, RollsNeeded
from rules.model.results import TableResult
from rules.model.work import finish
from rules.views.log import story
from rules.views.players import players_log, players_view
from tests.support.table import Table, play, refusal_of
from tui.words.phrases import say

SHIELD = "timing=reaction from=slots1 do condition self shielded ac+=5 until=self"
FIGHT = f"""
system srd51; add Ilsa player dice=auto hp=27 ac=12 dex=10 slots1=4/4; add Troll hp=80 ac=15
weapon Troll bite 7 bonus=7; ability Ilsa ward {SHIELD}
"""
THREE_BITES = "weapon Troll bite 7 bonus=7 times=3"
DODGE = "ability Ilsa dodge timing=reaction do blow half"


@pytest.fixture
def fight(game):
    return play(game, FIGHT)


def ilsa(game):
    sheet = Table(campaign=game.campaign)["Ilsa"]
    return sheet["hp"], sheet["tracks"]["slots1"]["now"]


def log(game):
    return [say(event.outcome) for event in game.last_step()[1]]


def test_a_guard_turns_the_hit_and_is_part_of_its_step(fight):
    before = play(fight, "rolled Troll 15").campaign
    assert ilsa(play(fight, "attack Troll Ilsa")) == (20, 4)
    assert ilsa(play(fight, "use Ilsa ward")) == (27, 3)
    assert Game(fight.path).campaign == fight.campaign
    assert ilsa(play(fight, "undo")) == (20, 4)
    assert play(fight, "undo").campaign.encounters == before.encounters
    assert ilsa(play(fight, "redo")) == (20, 4)
    assert ilsa(play(fight, "redo")) == (27, 3)


def test_all_that_followed_from_the_hit_is_worked_out_again(fight):
    play(fight, "set Ilsa hp=5; condition Ilsa concentrating")
    play(fight, "weapon Troll bite 7 bonus=7 times=2 then condition them poisoned; rolled Troll 15")
    assert "left when someone dropped" in " ".join(log(play(fight, "attack Troll Ilsa")))
    play(fight, "use Ilsa ward")
    assert len([line for line in log(fight) if line.startswith("Troll")]) == 2
    play(fight, "blow miss number=2")
    assert ilsa(fight) == (5, 3)
    assert set(Table(campaign=fight.campaign)["Ilsa"]["conditions"]) == {"concentrating", "shielded"}


def test_a_guard_that_changes_nothing_comes_afterwards_and_says_so(fight):
    depth = play(fight, "rolled Troll 17; attack Troll Ilsa").undo_depth
    assert ilsa(play(fight, "use Ilsa ward")) == (20, 3)
    assert fight.undo_depth == depth + 1
    assert "What has just happened stands" in " ".join(log(fight))


def test_a_guard_goes_ahead_of_the_first_blow_that_it_turns_and_holds_for_the_rest(fight):
    play(fight, f"{THREE_BITES}; rolled Troll 20 15 14; attack Troll Ilsa; use Ilsa ward")
    assert ilsa(fight) == (20, 3)
    told = [line.split()[1] for line in log(fight) if line.startswith(("Troll", "Ilsa uses"))]
    assert told == ["hits", "uses", "misses", "misses"]


def test_a_blow_that_the_gm_has_let_stand_is_not_turned(fight):
    play(fight, f"{THREE_BITES}; rolled Troll 15 15 9; attack Troll Ilsa; blow 1 hit; use Ilsa ward")
    assert ilsa(fight) == (20, 3)


def test_extra_damage_does_not_keep_a_blow_from_being_turned_but_a_later_ruling_does(fight):
    play(fight, "rolled Troll 15; attack Troll Ilsa; blow +3")
    assert ilsa(play(fight, "use Ilsa ward")) == (27, 3)
    assert ilsa(play(fight, "blow 4")) == (23, 3)


def test_the_stunned_cannot_guard_unless_that_very_blow_stunned_them(fight):
    play(fight, "weapon Troll bite 7 bonus=7 then condition them stunned; rolled Troll 15; attack Troll Ilsa")
    assert ilsa(play(fight, "use Ilsa ward")) == (27, 3)
    play(fight, f"clear Ilsa shielded; {DODGE}; condition Ilsa stunned; rolled Troll 15; attack Troll Ilsa")
    assert "keeps them from acting" in refusal_of(fight.play, "use Ilsa ward")
    assert "could not use dodge" in refusal_of(fight.play, "use Ilsa dodge")


@pytest.mark.parametrize(
    ("does", "hp"),
    [
        ("set self resist.fire=50%", 17),
        ("condition self ready bonus=20 once", 17),
        ("heal self 1", 8),
        ("temp self 5", 7),
    ],
)
def test_only_a_change_of_defences_comes_before_damage(fight, does, hp):
    play(fight, f"ability Ilsa brace timing=reaction do {does}")
    assert ilsa(play(fight, "damage Ilsa 20 fire save=dex dc=21; use Ilsa brace"))[0] == hp


def test_half_is_of_the_last_blow_that_hit_its_user(fight):
    play(fight, f"{THREE_BITES}; {DODGE}; add Bo hp=30 ac=10; rolled Troll 15 9 19")
    play(fight, "attack Troll Ilsa,Bo; use Ilsa dodge")
    assert (ilsa(fight)[0], Table(campaign=fight.campaign)["Bo"]["hp"]) == (24, 23)
    assert "comes just after a blow" in refusal_of(play(fight, "heal Bo 1").play, "use Ilsa dodge")


def test_half_is_also_of_a_hit_that_was_typed_as_damage(fight):
    play(fight, f"{DODGE}; add Bo hp=30 ac=10")
    whole = ilsa(fight)[0]
    play(fight, "damage Ilsa,Bo 13 bludgeoning; use Ilsa dodge")
    assert (ilsa(fight)[0], Table(campaign=fight.campaign)["Bo"]["hp"]) == (whole - 6, 17)
    assert ilsa(play(fight, "undo"))[0] == whole - 13
    play(fight, "damage Ilsa 4 fire save=dex dc=30")
    assert "comes just after a blow" in refusal_of(fight.play, "use Ilsa dodge")


def test_an_ability_that_is_no_reaction_changes_its_users_own_blow(fight):
    play(fight, "ability Troll rend uses=1 do blow +4; rolled Troll 15; attack Troll Ilsa; use Troll rend")
    assert ilsa(fight)[0] == 16
    assert "no use of rend left" in refusal_of(fight.play, "use Troll rend")


def test_a_timer_cannot_hold_blow(fight):
    with pytest.raises(Refusal):
        fight.play("in 1 blow half")


@pytest.mark.parametrize(("correction", "after"), [("fix 1 roll=1 22", (20, 3)), ("fix 1 none", (27, 4))])
def test_a_fix_of_the_step_keeps_or_drops_its_reaction(fight, correction, after):
    play(fight, f"rolled Troll 15; attack Troll Ilsa; use Ilsa ward; {correction}")
    assert ilsa(fight) == after


def test_a_fix_of_an_earlier_step_pays_once_or_skips_what_cannot_be_paid(fight):
    play(fight, "spend Ilsa slots1 1; rolled Troll 15; attack Troll Ilsa; use Ilsa ward")
    assert ilsa(play(fight, "fix 3 spend Ilsa slots1 2")) == (27, 1)
    assert ilsa(play(fight, "fix 3 spend Ilsa slots1 4")) == (20, 0)


def test_the_dead_can_use_a_reaction_and_nothing_else(fight):
    play(fight, "ability Troll burst timing=reaction do damage them 4; ability Troll roar do damage them 1")
    assert ilsa(play(fight, "kill Troll; use Troll burst Ilsa"))[0] == 23
    assert "Dead: Troll" in refusal_of(fight.play, "use Troll roar Ilsa")


def test_a_hidden_characters_reaction_shows_the_players_nothing(fight):
    play(fight, "add Spy hp=9 ac=12 hidden slots1=1/1; rolled Troll 15")
    seen = players_view(play(fight, f"ability Spy ward {SHIELD}; attack Troll Spy").campaign)
    play(fight, "use Spy ward")
    assert players_view(fight.campaign) == seen
    assert all(event.hidden for event in fight.last_step()[1] if event.kind.public and event.about)


def offers(game):
    finish(game.finding_reactions(found := []))
    return {say(offer.label): offer.line for offer in found}


@pytest.mark.parametrize(
    ("script", "offered"),
    [
        ("rolled Troll 15", ["Ilsa: ward would turn this hit, 15 against 17"]),
        ("rolled Troll 17", []),
        ("rolled Troll 11", []),
        ("spend Ilsa slots1 4; rolled Troll 15", []),
        ("condition Ilsa stunned; rolled Troll 15", []),
        (f"{THREE_BITES}; rolled Troll 15 20 14", ["Ilsa: ward would turn 2 hits, 15 and 14 against 17"]),
        (
            f"{DODGE}; rolled Troll 15",
            ["Ilsa: ward would turn this hit, 15 against 17", "Ilsa: dodge would halve 7 to 3"],
        ),
    ],
)
def test_a_reaction_is_offered_when_it_would_change_the_outcome(fight, script, offered):
    assert list(offers(play(fight, f"{script}; attack Troll Ilsa"))) == offered


def test_one_reaction_is_offered_until_their_turn_starts_again(fight):
    hit = "rolled Troll 19; attack Troll Ilsa"
    assert not offers(play(fight, f"{DODGE}; {hit}; use Ilsa dodge"))
    assert not offers(play(fight, hit))
    assert offers(play(fight, f"pass; {hit}"))


def test_the_spell_is_offered_from_a_higher_slot_once_its_own_are_gone(fight):
    play(fight, "ability Ilsa ward none; ability Ilsa shield; set Ilsa slots2=1/1; spend Ilsa slots1 4")
    [(label, line)] = offers(play(fight, "rolled Troll 15; attack Troll Ilsa")).items()
    assert label == "Ilsa: shield would turn this hit, 15 against 17, from a level 2 slot"
    assert ilsa(play(fight, line)) == (27, 0)


def test_a_boost_is_offered_for_a_save_that_it_would_pass(fight):
    play(fight, "ability Ilsa luck timing=reaction uses=1 do boost self 4; rolled Ilsa 9")
    assert list(offers(play(fight, "damage Ilsa 8 save=dex dc=12"))) == [
        "Ilsa: luck would pass this save, with 13"
    ]


def test_a_parry_is_for_one_melee_blow(fight):
    play(fight, "ability Ilsa ward none; weapon Troll bow 7 bonus=7 ranged")
    play(fight, "ability Ilsa parry timing=reaction do condition self parrying ac+=2 once until=self")
    assert not offers(play(fight, "rolled Troll 13; attack Troll Ilsa with=bow"))
    play(fight, f"{THREE_BITES}; heal Ilsa full; rolled Troll 18 13 12; attack Troll Ilsa; use Ilsa parry")
    assert [line.split()[1] for line in log(fight) if line.startswith("Troll")] == ["hits", "misses", "hits"]
    assert not Table(campaign=fight.campaign)["Ilsa"]["conditions"]


def test_only_the_gm_is_told_an_attacks_total(fight):
    play(fight, "weapon Ilsa staff 2; rolled Ilsa 16 2; attack Ilsa Troll")
    assert "Ilsa hits Troll with staff: 2. [16 vs 15]" in log(fight)
    seen = [say(line.message) for line in players_log(fight.campaign, story(fight.past_steps()))]
    assert "Ilsa hits Troll with staff: 2." in seen


def test_fatal_harm_is_resisted_just_after_it_and_no_later(game):
    play(game, "system blades; add Arlo player prowess=2; condition Arlo harm 4")
    assert Table(campaign=game.campaign)["Arlo"]["status"] == "dead"
    with pytest.raises(RollsNeeded):
        game.play("use Arlo resist prowess")
    list(game.steps("use Arlo resist prowess", answers={0: TableResult(4)}))
    arlo = game.campaign.party["Arlo"]
    assert (arlo.dead, arlo.bearing("condition")["harm"].level, arlo.traits["stress"]) == (False, 3, 2)
    play(game, "fix 1 before say hm")
    assert game.campaign.party["Arlo"] == arlo
    assert "Arlo is dead" in refusal_of(play(game, "kill Arlo").play, "use Arlo resist prowess")


@pytest.mark.parametrize(("scores", "passes"), [((25, 20, 19), 3), ((15, 12, 3), 1), ((25, 22, 20), 4)])
def test_a_lair_acts_once_a_round_after_those_who_have_20(game, scores, passes):
    play(game, "system srd51; add Dragon; add Ana; add Bo; ability Dragon quake timing=lair do damage them 1")
    for name, score in zip(("Dragon", "Ana", "Bo"), scores, strict=True):
        game.play(f"initiative {name} {score}")
    game.play("spotlight none")
    offered = [
        number
        for number in range(1, 7)
        if any(offer.timing == "lair" for offer in game.play("pass")[0].offers)
    ]
    assert offered == [number for number in (passes, passes + 3) if number < 7]
    assert "lair has acted" in refusal_of(play(game, "use Dragon quake Bo").play, "use Dragon quake Bo")
    assert play(game, "pass; pass; pass; use Dragon quake Bo").campaign.encounter.characters["Bo"].hp
