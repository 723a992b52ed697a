"""A new word comes into being only on purpose, whatever the verb."""

import pytest

from rules import Refusal, parse
from rules.language import spelling
from rules.language.kinds import Flag, Nested, main_kind
from rules.language.names import Name
from rules.language.traits import TraitName
from rules.mechanics import RULEBOOK
from rules.packs import shelf
from rules.views.gm import GmView
from tests.support.nonsense import check_nonsense_is_not_carried_out, meaning_of
from tests.support.phrases import EVERY_REWRITE, scene
from tests.support.sweeps import sampled
from tests.support.table import Table
from tui.words.examples import EXAMPLES


@pytest.mark.parametrize(
    ("game", "rewrite"), sampled(EVERY_REWRITE, one_in=30), ids=[row.example for _, row in EVERY_REWRITE]
)
def test_no_rewrites_example_is_carried_out_with_nonsense_in_it(game, rewrite):
    check_nonsense_is_not_carried_out(scene(game), rewrite.example)


@pytest.mark.parametrize(
    "typed",
    [
        "nix recibe 40 mp",
        "nix -2 antorchas",
        "nix -2 dados",
        "Nix gets 40 coins",
        "nix takes 4 sonic",
        "nix cursed",
    ],
)
def test_a_sentence_coins_nothing(typed):
    assert not meaning_of(Table("add Nix player").campaign, typed)


def test_a_sentence_is_refused_with_the_word_that_is_not_known_and_its_reading():
    view = GmView(Table("add Nix player").campaign)
    with pytest.raises(Refusal) as caught:
        view.understand("nix takes 4 sonic")
    assert caught.value.message.values["word"] == "sonic"
    assert view.suggestions("nix takes 4 sonic", caught.value)[0] == "damage Nix 4 sonic"


@pytest.mark.parametrize(
    "typed",
    ["nix takes 4 acid", 'nix takes 4 "sonic"', "nix is cursed", "nix está maldecida", "dmg nix 4 sonic"],
)
def test_everyday_words_quotes_participles_and_commands_need_no_other_key(typed):
    assert meaning_of(Table("add Nix player").campaign, typed)


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("damage Nix 4 sonic", "as a kind of damage: sonic"),
        ("condition Nix cursed", "as a condition: cursed"),
        ("set Nix juggling=4 lore=2", "as a trait: juggling, lore"),
    ],
)
def test_a_command_says_once_that_a_word_is_new(line, said):
    table = Table(f"add Nix player; add Bo; {line}")
    assert f"New to this campaign, {said}." in table.said
    assert "New to this campaign" not in table.play(f"clear Nix; prepare Roof; {line}").said


def test_a_coined_word_is_known_to_sentences_from_then_on():
    table = Table("add Nix player; damage Nix 1 sonic; condition Nix cursed; clear Nix; prepare Roof")
    assert meaning_of(table.campaign, "nix takes 4 sonic")
    assert meaning_of(table.campaign, "nix cursed")


# What comes before the new name, for each verb that makes one.
BEFORE_A_NAME = {
    "add": "add",
    "template": "template",
    "condition": "condition Ana",
    "place": "place",
    "weapon": "weapon Ana",
    "ability": "ability Ana",
    "clock": "clock",
    "prolonged": "prolonged Ana strength 9 as",
    "extended": "extended Ana strength 9 as",
    "race": "race Ana,Orc strength 9 as",
    "adjust": "adjust Door as",
    "save": "save Orc as",
    "rename": "rename Orc",
    "prepare": "prepare",
    "copy": "copy",
    "send": "send Orc",
}
NAMES_WHAT_EXISTS = {"clear", "attack", "use", "system"}
VALUES = ("3", "Ana", "strength", "fire", "short", "auto", "dead", "halve")
# What each of these means to a verb depends on its arguments. It is never part of a name in small letters.
UNDERSTOOD = {
    "add": ("x3", "hp 7", "7 hp", "pdv 7", "vida 7", "1d6", "hit points 7", "knife 3", "59"),
    "template": ("hp 7", "7 pv", "2d6", "knife 3"),
    "condition": ("for 3 turns", "1 min", "una hora", "2 days", "+2", "1d4"),
    "place": ("under water", "bajo el agua", "humo", "smoke", "fire", "fuego 5", "sin aire", "on fire"),
    "weapon": ("5", "1d8", "+2 1d6"),
    "clock": ("6", "2/6"),
    "prolonged": ("3 turns", "2 days", "-2 dice"),
    "extended": ("3 turns", "2 days"),
}


def verbs_with_a_name(game):
    for verb in RULEBOOK.lexicon(shelf.pack_of(scene(game))):
        names = [
            param for param in verb.params if isinstance(main_kind(param.kind), Name) and not param.keyed
        ]
        if names and verb.term.en not in NAMES_WHAT_EXISTS:
            yield verb, names[-1]


def understood_by(verb, name_param, campaign):
    """Words that mean something to a verb after a name in quotes."""
    phrases = list(UNDERSTOOD.get(verb.term.en, ()))
    for param in verb.params:
        if param.keyed and param is not name_param and not isinstance(param.kind, Nested):
            values = [""] if isinstance(param.kind, Flag) else VALUES
            if isinstance(main_kind(param.kind), TraitName):  # any word at all could be one
                values = ["strength"]
            for tail in (f"{key} {value}".strip() for key in param.term.spellings for value in values):
                command = command_or_none(campaign, f'{BEFORE_A_NAME[verb.term.en]} "Zorp" {tail}')
                if command and param.name in command.args:
                    phrases.append(tail)
    return phrases


def command_or_none(campaign, line):
    try:
        return parse(campaign, line)
    except Refusal:
        return None


@pytest.mark.parametrize("game", sampled(["standard", "srd51", "blades"], one_in=3))
def test_a_new_name_never_swallows_a_word_that_its_verb_understands(game):
    campaign, tried, swallowed = scene(game), 0, []
    for verb, param in verbs_with_a_name(game):
        for phrase in (
            understood_by(verb, param, campaign) if game != "blades" or verb.term.en != "add" else ()
        ):
            for name in ("Zorp", "zorp", "big zorp"):
                line = f"{BEFORE_A_NAME[verb.term.en]} {name} {phrase}"
                command, tried = command_or_none(campaign, line), tried + 1
                if command and command.args[param.name].lower() != name.lower():
                    swallowed.append(line)
    assert tried > 100
    assert not swallowed


@pytest.mark.parametrize(
    "start", sorted(set(BEFORE_A_NAME.values()) - {"condition Ana", "weapon Ana", "add"})
)
@pytest.mark.parametrize("group", ["players", "Party", "todos"])
def test_a_group_is_no_new_name_unless_it_is_in_quotes(start, group):
    assert not command_or_none(scene("standard"), f"{start} {group}")


@pytest.mark.parametrize(
    ("game", "rewrite"), sampled(EVERY_REWRITE, one_in=4), ids=[row.example for _, row in EVERY_REWRITE]
)
def test_a_script_and_the_screen_never_read_a_line_in_two_ways(game, rewrite):
    campaign = scene(game)
    context = GmView(campaign).context()
    scripted, typed = command_or_none(campaign, rewrite.example), meaning_of(campaign, rewrite.example)
    if scripted and typed and Table(campaign=campaign).attempt(rewrite.example):
        # Only the screen has a table to ask for their hit dice.
        assert spelling.spell(typed, context).removesuffix(" ask") == spelling.spell(scripted, context)


@pytest.mark.parametrize("column", [0, 1], ids=["English", "Spanish"])
def test_each_verb_has_an_example_that_reads_as_it(column):
    names = ("Orc", "Guard", "Door", "Cellar", "Alarm", "Tower", "sword", "spark", "arrows", "strain")
    if column:
        names = (
            "Orco",
            "Guardia",
            "Puerta",
            "Sótano",
            "Alarma",
            "Torre",
            "espada",
            "chispa",
            "flechas",
            "tensión",
        )
    orc, guard, door, cellar, alarm, tower, sword, spark, arrows, strain = names
    table = Table(f"""next; prepare {tower}; switch 1; add Ana player strength=5 dexterity=5 {arrows}=5/9
        add {orc} strength=3; add {guard} x2; track Ana {strain} 6 fills; place {cellar}; clock {alarm} 6
        weapon Ana {sword} 5; ability Ana {spark} do kill them; extended Ana strength 9 as={door}
        in 3 remind dawn""")
    ended = Table(f"switch {tower}; end", campaign=table.campaign)
    fifth = Table("system srd51; add Ana player")
    assert set(EXAMPLES) == {verb.term.en for verb in RULEBOOK.verbs}
    for verb, examples in EXAMPLES.items():
        campaign = {"reopen": ended, "circumstance": fifth, "smite": fifth}.get(verb, table).campaign
        assert parse(campaign, examples[column]).verb.term.en == verb


def test_a_count_of_something_unknown_is_not_offered_as_damage_or_healing():
    view = GmView(Table("add Nix player").campaign)
    with pytest.raises(Refusal) as caught:
        view.understand("nix le birla 40 zorps")
    assert caught.value.message.values["word"] == "birla"
    assert view.suggestions("nix le birla 40 zorps", caught.value) == ["log nix le birla 40 zorps"]
