"""The scenes in which each rewrite's example is typed."""

from functools import cache

from rules import Refusal, parse
from rules.language.phrasebook import REWRITES, rewrites_of
from rules.language.thing_sentences import THING_SENTENCES, THINGS_FIRST, THINGS_OTHERWISE
from rules.packs import shelf
from tests.support.table import Table

CAST = """
add Ana player dice=auto fortitude=3 strength=5 dexterity=5 arrows=5/9
add Bea player dice=auto fortitude=3; add Spy hidden; add "Long John"
add Orc strength=3 dexterity=3 fortitude=3; add Guard x2; add Rat; kill Rat; track Ana strain 1/6 fills
condition Ana prone; clock Alarm 1/6; prepare Tower; prepare "Scene 2: Road"; switch 1
condition Bea derribada; template "Cave Bear"
"""
FIGHT = """
todo ring the bell
weapon Ana bow 3; weapon Orc bite 2; weapon Spy mordisco 2; weapon Spy daga 1 off; set Orc ac=12
set Spy strength=2 dexterity=2; hazard Spy fire 1; initiative Spy 3
damage Ana 9; weapon Ana sword 5; ability Ana spark do damage them 2; place Cellar; place Hall; move Bea Hall
"""
THINGS = """
give stash 20 gp, a brass key; give Ana 20 gp, 2 potions; ability Ana sip from=potion do heal self 2
note scene Loot: a green jade idol
"""
FIFTH = """
set Bea hit dice 3d8, spell-dc=13, slots1=2/4, Channel Divinity 1/short rest; damage Bea 1
condition Spy concentrating
"""
SCORE = """
give stash 2 rep, 3 heat, 4 coin; extended Bea tinker 8 daily as=Gadget; condition Bea harm 2
give Ana 1 coin; clock Curfew 4 visible; prepare Yard; clock Siege 4; switch 1
"""
SCENES = {
    "standard": f"{CAST} {FIGHT} extended Ana strength 9 as=Door",
    "things": f"{CAST} {FIGHT} {THINGS}",
    "initiative": f"{CAST} initiative all; pass",
    "split": f"{CAST} next; send Bea Tower",
    "burning": f"{CAST} place Forge fire 2",
    "seasoned": f"{CAST} set players level=1; set Ana stealth=3; set Bea sigilo=3; add Golem armour=2; "
    "condition Golem antorcha; condition Golem fatigue level=1",
    "diving": f"{CAST} hold Bea",
    "blades": f"system blades {CAST} {SCORE}",
    "srd51": f"system srd51 {CAST} {FIGHT} {FIFTH}",
    "srd52": f"system srd52 {CAST} {FIGHT} {FIFTH}",
}
# The standard rules have no saves, levels or dice at a rest.
UNDER_FIFTH_EDITION = ("save", " ask", "stealth", "17 9")


@cache
def scene(game):
    return Table(SCENES[game]).campaign


def game_for(rewrite):
    if rewrite.example in [row.example for row in (*THING_SENTENCES, *THINGS_FIRST, *THINGS_OTHERWISE)]:
        return "things"
    if rewrite.line == "add players" or "<their-scene>" in rewrite.pattern:
        return "split"
    if "Golem" in rewrite.gives or rewrite.line.startswith(("set players", "roll {players}")):
        return "seasoned"
    if "Forge" in rewrite.example:
        return "burning"
    if rewrite.line.startswith("breathe"):
        return "diving"
    if rewrite.line in ("pass", "next 1"):
        return "initiative"
    return "srd51" if any(word in rewrite.gives for word in UNDER_FIFTH_EDITION) else "standard"


def command_of(campaign, line):
    try:
        command = parse(campaign, line)
    except Refusal:
        return None
    return command.verb.term.en, command.args


EVERY_REWRITE = [(game_for(rewrite), rewrite) for rewrite in REWRITES]
EVERY_REWRITE += [
    (game, rewrite) for game in shelf.bundled_names() for rewrite in rewrites_of(shelf.bundled(game))
]
