"""The table of rewrites: how GMs say things, and the command that each stands for.

`patterns.py` explains a row's first column, and `search.py` says when each stage is tried. Once a line has
its verb at the front, that verb is the English one. A pack may add rows of its own.
`tests/rules/test_phrasebook.py` carries out every example, in a scene that it describes.
"""

import re
from collections.abc import Iterable
from functools import cached_property, lru_cache
from typing import get_args

from rules.language.action_sentences import ACTION_PHRASES
from rules.language.condition_sentences import IS
from rules.language.harm_sentences import LOSSES
from rules.language.hazard_sentences import DAMAGE_EACH_TURN
from rules.language.passives import PASSIVES
from rules.language.rewrite import Rewrite, Stage
from rules.language.roll_sentences import VS
from rules.language.sentences import SENTENCES
from rules.language.synonyms import SYNONYMS
from rules.language.thing_sentences import THINGS_FIRST, THINGS_OTHERWISE
from rules.language.thread_sentences import OPENINGS
from rules.language.time_sentences import AT_A_FALL, LATER
from rules.model.pack import Pack
from rules.model.records import replace
from rules.model.text import fold

_PAST = "ignore|ignores|ignoring|no|ignora|ignorando|sin"
_SHEET = "add|set|template"
_COUNT = "spend|regain|mark|clear"

_BY_STAGE: dict[Stage, list[Rewrite]] = {
    "verb": SYNONYMS,
    "tidying": [
        Rewrite("... <gap-in-a-list> ...", ",", "kill Orc and Bea", "kill Orc,Bea"),
        Rewrite("... <stray> ...", "", "damage Orc for 3", "damage Orc 3"),
    ],
    "shorthand": [
        Rewrite(
            "... <other-verb> ...",
            "{other-verb}",
            "roll Orc strength then dmg them 3",
            "roll Orc strength then damage them 3",
        ),
        Rewrite("... <begun-condition> ...", "{begun-condition}", "clear Ana pro", "clear Ana prone"),
        Rewrite(
            "... <absent-condition> ...",
            "{absent-condition}",
            "clear Ana porne",
            "clear Ana prone",
            is_sure=False,
        ),
        Rewrite("... <begun-weapon> ...", "{begun-weapon}", "weapon Ana sw none", "weapon Ana sword none"),
        Rewrite("... <begun-encounter> ...", "{begun-encounter}", "send Orc tow", "send Orc Tower"),
        Rewrite(
            "... <like-a-template> ...",
            "{like-a-template}",
            "add bear x4",
            'add "Cave Bear" x4',
            is_sure=False,
        ),
        Rewrite("... <rest-with-dice> ...", "{rest-with-dice} ask", "rest Bea short", "rest Bea short ask"),
        Rewrite(
            "... <group-and-number> ...",
            "{group-and-number}",
            "rolled guard 2 3",
            'rolled "Guard" 2 3',
            is_sure=False,
        ),
    ],
    "first": [
        *AT_A_FALL,
        *ACTION_PHRASES,
        Rewrite(
            "remind [me] <turns> <rest>",
            "in {turns} remind {rest}",
            "remind me in 3 turns dawn",
            "in 3 remind dawn",
        ),
        Rewrite(
            "remind [me] <text> <turns>",
            "in {turns} remind {text}",
            "remind me dawn in 3 turns",
            "in 3 remind dawn",
        ),
        Rewrite(
            "remind [me] in|en <number> <rest>",
            "in {number} remind {rest}",
            "remind in 3 dawn",
            "in 3 remind dawn",
        ),
        Rewrite(
            "remind [me] <number> <rest>",
            "in {number} remind {rest}",
            "remind 3 dawn",
            "in 3 remind dawn",
            is_sure=False,
        ),
        Rewrite(
            "roll [for|de] initiative|init|iniciativa",
            "initiative all",
            "roll for initiative",
            "initiative all",
        ),
        Rewrite(
            "roll [for|de] initiative|init|iniciativa [for|de|para] <who>",
            "initiative {who}",
            "roll init for Orc",
            "initiative Orc",
        ),
        Rewrite(
            "rest short|long|corto|largo",
            "rest players {short|long|corto|largo}",
            "descanso largo",
            "rest players long",
        ),
        # Read plainly, `scene` would be the start of a name such as `Scene 2`.
        Rewrite("end [the|la] scene|escena", "end", "end the scene", "end", is_sure=False),
        Rewrite("initiative", "initiative all", "initiative", "initiative all"),
        Rewrite(
            "condition <who> <text> <turns> by|por <one> [<rest>]",
            "condition {who} {text} turns={turns} by={one} {rest}",
            "condition Orc dazed 2 turns by Ana",
            "condition Orc dazed turns=2 by=Ana",
        ),
        Rewrite(
            "every hour|hora <rest>", "every 1 h {rest}", "every hour heal Ana 1", "every 1 h heal Ana 1"
        ),
        Rewrite(
            "every minute|minuto <rest>",
            "every 1 min {rest}",
            "every minute heal Ana 1",
            "every 1 min heal Ana 1",
        ),
        Rewrite(
            "every day|día <rest>", "every 1 day {rest}", "cada día heal Ana 1", "every 1 day heal Ana 1"
        ),
        Rewrite(
            "every week|semana <rest>",
            "every 1 week {rest}",
            "every week heal Ana 1",
            "every 7 days heal Ana 1",
        ),
        Rewrite(
            "every turn|turno|round|ronda|asalto <rest>",
            "every 1 {rest}",
            "every round heal Ana 1",
            "every 1 heal Ana 1",
        ),
        Rewrite(
            "in [el] turn|turno|round|ronda|asalto <turns-until> <rest>",
            "in {turns-until} {rest}",
            "en el turno 4 heal Ana 1",
            "in 4 heal Ana 1",
        ),
        Rewrite(
            "condition <who> <gained> [<rest>]",
            "condition {who} {gained} {rest}",
            "condition Orc +dazed",
            "condition Orc dazed",
        ),
        Rewrite("condition <who> <lost>", "clear {who} {lost}", "condition Ana -prone", "clear Ana prone"),
        Rewrite(
            "condition <who> dead|muerto|muerta",
            "kill {who}",
            "condition Orc dead",
            "kill Orc",
            is_sure=False,
        ),
        Rewrite(
            f"condition <who> [{IS}] not <rest>",
            "clear {who} {rest}",
            "condition Ana not prone",
            "clear Ana prone",
        ),
        Rewrite(
            f"condition <who> [{IS}] no longer <rest>",
            "clear {who} {rest}",
            "condition Ana no longer prone",
            "clear Ana prone",
        ),
        Rewrite(
            f"condition <who> [ya] no [{IS}] <condition>",
            "clear {who} {condition}",
            "estado Ana ya no está prone",
            "clear Ana prone",
        ),
        Rewrite(
            f"condition <who> {IS} <rest>",
            "condition {who} {rest}",
            "condition Orc is dazed",
            "condition Orc dazed",
        ),
        Rewrite(
            "use <one> <word> <one2> <who>",
            "use {one} {word} {one2},{who}",
            "use Ana spark Orc Bea",
            "use Ana spark Orc,Bea",
        ),
        Rewrite("add <side> <rest>", "add {rest} {side}=yes", "add player Cid", "add Cid player"),
        Rewrite("add <number> to|a|al <clock>", "tick {clock} {number}", "add 2 to Alarm", "tick Alarm 2"),
        Rewrite(
            "add <amount> [<hp>] to|a|al <people>", "heal {people} {amount}", "add 3 hp to Ana", "heal Ana 3"
        ),
        Rewrite(
            "add <condition> to|a|al <people>",
            "condition {people} {condition}",
            "add prone to Orc",
            "condition Orc prone",
        ),
        *THINGS_FIRST,
        Rewrite("set <people> to|at|a <number>", "set {people} hp={number}", "set Orc to 5", "set Orc hp=5"),
        Rewrite("add <own-verb> <rest>", "{own-verb} {rest}", "add clock Doom 4", "clock Doom 4"),
        Rewrite(
            "add scene|escena <rest>", "prepare {rest}", "add scene Docks", "prepare Docks", is_sure=False
        ),
        Rewrite("next day|día|morning", "days 1", "next day", "days 1"),
        Rewrite(
            "initiative <one> all|todos [<rest>]",
            "initiative all {rest}",
            "initiative Ana all",
            "initiative all",
        ),
        Rewrite("<next-among-turns> [turn|turno]", "pass", "next turn", "pass"),
        Rewrite("<next-among-turns> [turn|turno]", "next 1", "siguiente", "next 1"),
        Rewrite(
            "session over|ends|end|done|terminada|fin",
            "log session {over|ends|end|done|terminada|fin}",
            "session over",
            "log session over",
            is_sure=False,
        ),
        Rewrite("add <some> <pc> [<rest>]", "add {some} player {rest}", "add Cid pc", "add Cid player"),
    ],
    "opening": [
        *OPENINGS,
        *PASSIVES,
        *LOSSES,
        Rewrite(
            "everyone|everybody|todos <number> xp|px",
            "give players {number} {xp|px}",
            "everyone 2 xp",
            "give players 2 xp",
        ),
        Rewrite(
            "<ordinals-as-copies>", "{ordinals-as-copies}", "the second guard takes 3", "damage Guard2 3"
        ),
    ],
    "verb to the front": [
        Rewrite("<verb> [<rest>]", "{verb} {rest}", "quita Ana prone", "clear Ana prone"),
        Rewrite("<verb-start> <rest>", "{verb-start} {rest}", "da Orc 3", "damage Orc 3"),
        Rewrite("<only-verb-start>", "{only-verb-start}", "initi", "initiative all"),
        Rewrite("<shared-verb-start>", "{shared-verb-start}", "n", "next", is_sure=False),
        Rewrite(
            "<subject> <verb-of-subject> [<rest>]",
            "{verb-of-subject} {subject} {rest}",
            "guard 2 takes 6",
            "damage Guard2 6",
        ),
        Rewrite(
            "<subject> save|guardar [<rest>]", "save {subject} {rest}", "Orc save", "save Orc", is_sure=False
        ),
        Rewrite(
            "<preamble> <verb> [<rest>]",
            "{verb} {preamble} {rest}",
            "8 fire damage to Orc",
            "damage Orc 8 fire",
        ),
    ],
    "spacing": [
        Rewrite("<points-spaced>", "{points-spaced}", "John -5hp", "damage John 5"),
    ],
    "sentence": SENTENCES,
    "otherwise": [
        *THINGS_OTHERWISE,
        *DAMAGE_EACH_TURN,
        Rewrite("next turn|turno|round|ronda|asalto", "next", "next round", "next"),
        Rewrite("end [of|de|del] [the|el|la] round|ronda|asalto", "next 1", "end round", "next 1"),
        Rewrite("end [of|de|del] [the|el] turn|turno", "pass", "end turn", "pass", is_sure=False),
        Rewrite("end [of|de|del] [the|el] turn|turno", "next 1", "end the turn", "next 1", is_sure=False),
        Rewrite(
            "clear <owner> conditions", "clear {owner}", "clear Ana's conditions", "clear Ana", is_sure=False
        ),
        Rewrite("next scene|escena", "end", "next scene", "end", is_sure=False),
        Rewrite(
            "note <rest>",
            "note scene {rest}",
            "note the abbot lied",
            "note scene the abbot lied",
            is_sure=False,
        ),
        Rewrite(
            "rest [<who>] [for|all|toda|por] [the|la] night|noche",
            "rest players long",
            "descansan toda la noche",
            "rest players long",
            is_sure=False,
        ),
        Rewrite(
            "explode <who> <amount>",
            "damage {who} {amount} fire",
            "explode Orc 12",
            "damage Orc 12 fire",
            is_sure=False,
        ),
        Rewrite(
            f"{_COUNT} <who> <amount> [de|of] <track>",
            f"{{{_COUNT}}} {{who}} {{track}} {{amount}}",
            "spend Ana 2 arrows",
            "spend Ana arrows 2",
        ),
        Rewrite(
            f"{_COUNT} <who> a|an|one|un|una <track>",
            f"{{{_COUNT}}} {{who}} {{track}} 1",
            "spend Ana one arrow",
            "spend Ana arrows 1",
        ),
        Rewrite("clear <condition>", "clear all {condition}", "clear prone", "clear all prone"),
        Rewrite(
            f"damage <who> <amount> {_PAST} armour|armor|armadura",
            "damage {who} {amount} direct",
            "damage Orc 4 ignoring armour",
            "damage Orc 4 direct",
        ),
        Rewrite(
            "roll <who> <trait> <trait2> [<rest>]",
            "roll {who} {trait}+{trait2} {rest}",
            "roll Orc strength dexterity",
            "roll Orc strength+dexterity",
            is_sure=False,
        ),
        Rewrite(
            "roll|joint <who> <trait> <number> <rest>",
            "prolonged {who} {trait} {number} {rest}",
            "roll Orc strength 15 successes in 3 turns",
            "prolonged Orc strength 15 3",
            is_sure=False,
        ),
        Rewrite(
            "damage <who> <kind> <amount> [<rest>]",
            "damage {who} {amount} {kind} {rest}",
            "damage Orc fire 8",
            "damage Orc 8 fire",
        ),
        Rewrite(
            "attack a|al <one2> <one> [<rest>]",
            "attack {one} {one2} {rest}",
            "atacar al Orc Ana",
            "attack Ana Orc",
            is_sure=False,
        ),
        Rewrite(
            "hazard <place> <rest>",
            "place {place} {rest}",
            "hazard Cellar fire small",
            "place Cellar fire small",
        ),
        Rewrite(
            "explode [de|of] <amount> [to|on|a|al] <rest>",
            "damage {rest} {amount} fire",
            "explosión de 20 al Orc",
            "damage Orc 20 fire",
            is_sure=False,
        ),
        Rewrite(
            "move <some-people> to|into|a|al [the|el|la|los|las] <other-scene>",
            "send {some-people} {other-scene}",
            "Orc y Bea suben a la tower",
            "send Orc,Bea Tower",
            is_sure=False,
        ),
        Rewrite(
            "move to|a|al <whole-scene>",
            "switch {whole-scene}",
            "go to Scene 2: Road",
            'switch "Scene 2: Road"',
        ),
        Rewrite(
            "move [<people>] to|into|a|al [the|el|la|los|las] <other-scene>",
            "switch {other-scene}",
            "Ana and Bea go to the tower",
            "switch Tower",
            is_sure=False,
        ),
        Rewrite(
            "move <people> [to|into|in|a|al|en] [the|el|la|los|las] <new-place>",
            "place {new-place} enter={people}",
            "Orc goes to the attic",
            "place attic enter=Orc",
            is_sure=False,
        ),
        Rewrite(
            "hold [the|el|la] breath|aliento|respiración [de] <who>",
            "hold {who}",
            "hold breath Orc",
            "hold Orc",
        ),
        Rewrite(
            "hold <who> [his|her|their|its|el|la|su] breath|aliento|respiración|aire",
            "hold {who}",
            "Orc holds his breath",
            "hold Orc",
        ),
        Rewrite("rest [<who>] <days>", "days {days}", "descansan 3 días", "days 3"),
        Rewrite(
            "rest [<who>] <time>", "rest players long", "duermen 8 horas", "rest players long", is_sure=False
        ),
        Rewrite("rest [<who>] <time>", "wait {time}", "rest 2 hours", "wait 2 h", is_sure=False),
        Rewrite(
            "remove [the|el] clock|reloj <clock>", "forget {clock}", "quita el reloj Alarm", "forget Alarm"
        ),
        Rewrite("temp <hp> <rest>", "temp {rest}", "temp hp Ana 5", "temp Ana 5"),
        Rewrite("temp <who> <hp> <rest>", "temp {who} {rest}", "temp Ana hp 5", "temp Ana 5"),
        Rewrite(
            "heal <who> to|a|hasta <number> [<hp>]",
            "set {who} hp={number}",
            "heal Ana to 18",
            "set Ana hp=18",
        ),
        Rewrite(
            f"oppose <one> [{VS}] <one2> <trait> [<trait2>]",
            "oppose {one} {trait} {one2} {trait2}",
            "oppose Ana vs Orc strength",
            "oppose Ana strength Orc",
        ),
        Rewrite(
            f"oppose <trait> <one> [{VS}] <one2>",
            "oppose {one} {trait} {one2}",
            "oppose strength Ana vs Orc",
            "oppose Ana strength Orc",
        ),
        Rewrite(
            "set <who> <signed> <setting>", "set {who} {setting} {signed}", "set Orc -3 hp", "set Orc hp-=3"
        ),
        Rewrite(
            "tick <amount> [<some>] <clock>",
            "tick {clock} {amount} {some}",
            "tick 2 on Alarm",
            "tick Alarm 2",
        ),
        Rewrite("tick <clock> <times>", "tick {clock} {times}", "avanza Alarm tres veces", "tick Alarm 3"),
        Rewrite(
            "adjust <action> <number>",
            "adjust {action} progress={number}",
            "adjust Door 4",
            "adjust Door progress=4",
            is_sure=False,
        ),
    ],
    "respelling": [
        Rewrite(
            "damage|heal|temp <points-spaced>",
            "{damage|heal|temp} {points-spaced}",
            "heal Ana 5hp",
            "heal Ana 5",
        ),
        Rewrite(
            "<members-of-a-plural>",
            "{members-of-a-plural}",
            "damage guards 1 and 2 5",
            "damage guard1,guard2 5",
        ),
        Rewrite(
            f"{_SHEET} <copies-turned-round>",
            f"{{{_SHEET}}} {{copies-turned-round}}",
            "add Ogre 3x",
            "add Ogre x3",
        ),
    ],
    "reordering": [
        Rewrite(
            "<verb-lacking-names> <some> <who> [<rest>]",
            "{verb-lacking-names} {who} {some} {rest}",
            "damage 8 to Orc",
            "damage Orc 8",
        ),
    ],
    "timing": [
        *LATER,
        Rewrite(
            "after|tras|a|dentro [los|las|de] <length> <rest>",
            "in {length} {rest}",
            "a los 3 turnos heal Ana 1",
            "in 3 heal Ana 1",
        ),
        Rewrite(
            "at|on turn|round <turns-until> <rest>",
            "in {turns-until} {rest}",
            "on round 4 heal Ana 1",
            "in 4 heal Ana 1",
        ),
        Rewrite(
            "<no-numbers> in|en|after|dentro [de] <length>",
            "in {length} {no-numbers}",
            "dawn comes in 2 rounds",
            "in 2 remind dawn comes",
        ),
        Rewrite(
            "<text> in|en|after|dentro [de] <length>",
            "in {length} {text}",
            "Orc takes 5 in 2 rounds",
            "in 2 damage Orc 5",
            is_sure=False,
        ),
        Rewrite(
            "timer|temporizador <length> <rest>",
            "in {length} {rest}",
            "timer 1h torch",
            "in 1 h remind torch",
        ),
        Rewrite(
            "timer|temporizador <text> <length>",
            "in {length} {text}",
            "timer torch 1h",
            "in 1 h remind torch",
        ),
        Rewrite(
            "<text> timer|temporizador|lasts|dura <length>",
            "in {length} {text}",
            "torch lasts 1h",
            "in 1 h remind torch",
        ),
    ],
    "reminder": [
        Rewrite("<prose>", "remind {prose}", "in 2 the roof falls in", "in 2 remind the roof falls in"),
        Rewrite(
            "<no-command>", "remind {no-command}", "in 2 Orc howls", "in 2 remind Orc howls", is_sure=False
        ),
    ],
    "skimmed": [
        Rewrite(
            "<one> <one2> [<weapon>] [<option>]",
            "attack {one} {one2} {weapon} {option}",
            "Ana lunges at the Orc",
            "attack Ana Orc",
            is_sure=False,
        ),
        Rewrite(
            "<one> <amount> [<kind>]",
            "damage {one} {amount} {kind}",
            "a bolt of 8 fire scorches Orc and Spy",
            "damage Orc,Spy 8 fire",
            is_sure=False,
        ),
        Rewrite(
            "<one> <one2> <amount> [<kind>] [<weapon>]",
            "damage {one2} {amount} {kind}",
            "Ana smites Orc with 9",
            "damage Orc 9",
            is_sure=False,
        ),
        Rewrite(
            "<one> <one2> <number> [<weapon>]",
            "attack {one} {one2} {weapon} rolled={number}",
            "Ana stabs Orc 3",
            "attack Ana Orc rolled=3",
            is_sure=False,
        ),
        Rewrite(
            "[<one>] <one2> <amount>",
            "heal {one2} {amount}",
            "Ana perks up by 3",
            "heal Ana 3",
            is_sure=False,
        ),
        Rewrite(
            "<one> <amount> <number> [<kind>] <trait>",
            "damage {one} {amount} {kind} save={trait} dc={number}",
            "fireball 8d6 on Orc, dexterity 15",
            "damage Orc 8d6 save=dexterity dc=15",
            is_sure=False,
        ),
        Rewrite(
            "<one> <one2> <trait> [<trait2>]",
            "oppose {one} {trait} {one2} {trait2}",
            "Ana wrestles Orc by strength",
            "oppose Ana strength Orc",
            is_sure=False,
        ),
        Rewrite(
            "<one> <trait> [<option>]",
            "roll {one} {trait} {option}",
            "Orc tries his strength",
            "roll Orc strength",
            is_sure=False,
        ),
        Rewrite(
            "<one> [<one2>] <trait> difficulty <number>",
            "roll {one} {trait} difficulty={number}",
            "Orc sneaks past, dexterity difficulty 8",
            "roll Orc dexterity difficulty=8",
            is_sure=False,
        ),
        Rewrite(
            "<one> <number> <condition>",
            "condition {one} {condition} level={number}",
            "Orc has 2 levels of prone",
            "condition Orc prone level=2",
            is_sure=False,
        ),
        Rewrite(
            "<one> <number> <dice> [<kind>] <trait>",
            "damage {one} {dice} {kind} save={trait} dc={number}",
            "Orc dexterity dc 13 against 3d6 fire",
            "damage Orc 3d6 fire save=dexterity dc=13",
            is_sure=False,
        ),
        Rewrite(
            "<one-hidden>", "set {one-hidden} visible", "the Spy jumps out", "set Spy visible", is_sure=False
        ),
        Rewrite(
            "<one> <number> [successes] <trait> [<rounds>]",
            "prolonged {one} {trait} need={number} {rounds}",
            "by sheer strength Orc wants 12 successes",
            "prolonged Orc strength 12",
            is_sure=False,
        ),
        Rewrite(
            "[<one>] <one2> <condition> [<length>]",
            "condition {one2} {condition} {length}",
            "Ana knocks Orc prone",
            "condition Orc prone",
            is_sure=False,
        ),
        Rewrite(
            "[<one>] <one2> <condition>",
            "clear {one2} {condition}",
            "Ana gets rid of prone",
            "clear Ana prone",
            is_sure=False,
        ),
        Rewrite(
            "<one> <place>",
            "move {one} {place}",
            "Orc sneaks down to the Cellar",
            "move Orc Cellar",
            is_sure=False,
        ),
        Rewrite(
            "<one> <action>",
            "adjust {action} join={one}",
            "Orc helps with the Door",
            "adjust Door join=Orc",
            is_sure=False,
        ),
        Rewrite(
            "[<one>] <encounter>", "switch {encounter}", "back to the Tower", "switch Tower", is_sure=False
        ),
        Rewrite(
            "<one> <encounter>",
            "send {one} {encounter}",
            "Orc sneaks off to the Tower",
            "send Orc Tower",
            is_sure=False,
        ),
        Rewrite(
            "[<amount>] <clock>", "tick {clock} {amount}", "the Alarm rises", "tick Alarm", is_sure=False
        ),
        Rewrite("[<one>] <time>", "wait {time}", "they search for 10 min", "wait 10 min", is_sure=False),
        Rewrite("[<one>] <days>", "days {days}", "they travel 3 days", "days 3", is_sure=False),
    ],
}
REWRITES = tuple(replace(row, stage=stage) for stage, rows in _BY_STAGE.items() for row in rows)


class Phrasebook:
    """The rewrites that a line may go through, by stage."""

    def __init__(self, rewrites: Iterable[Rewrite]) -> None:
        self.stages: dict[Stage, list[Rewrite]] = {stage: [] for stage in get_args(Stage)}
        for rewrite in rewrites:
            self.stages[rewrite.stage].append(rewrite)

    @cached_property
    def verbs_by_word(self) -> dict[str, set[str]]:
        """The English verbs that each other word, folded, may stand for."""
        verbs: dict[str, set[str]] = {}
        for rewrite in self.stages["verb"]:
            for word in rewrite.pattern.split("|"):
                verbs.setdefault(fold(word), set()).add(rewrite.line)
        return verbs

    def has_word(self, word: str) -> bool:
        """Whether any pattern has this very word in it."""
        return fold(word) in self._words

    @cached_property
    def _words(self) -> set[str]:
        """The words of all the patterns, folded."""
        patterns = (rewrite.pattern for rewrites in self.stages.values() for rewrite in rewrites)
        return {fold(word) for pattern in patterns for word in re.split(r"[][| ]", pattern)}


# The grammar would take these starts for new names. A script is refused, lest it differ from the screen.
_NOT_FOR_SCRIPTS = ("... <begun-condition> ...", "... <begun-encounter> ...")
FOR_SCRIPTS = Phrasebook(
    [
        *(row for row in REWRITES if row.stage == "tidying"),
        *(replace(row, is_sure=False) for row in REWRITES if row.pattern in _NOT_FOR_SCRIPTS),
    ]
)


@lru_cache(maxsize=8)
def for_the_screen(pack: Pack) -> Phrasebook:
    """Return every rewrite that holds in a game: those of the table, and then the pack's own.

    A sure one of the pack's takes the place of a sure one in the table that has the same pattern.
    """
    own = rewrites_of(pack)
    usual = {row.pattern for row in REWRITES if row.is_sure}
    by_pattern = {row.pattern: row for row in own if row.is_sure and row.pattern in usual}
    table = (
        replace(by_pattern[row.pattern], stage=row.stage) if row.pattern in by_pattern else row
        for row in REWRITES
    )
    return Phrasebook((*table, *(row for row in own if row not in by_pattern.values())))


def rewrites_of(pack: Pack) -> list[Rewrite]:
    """Return the rewrites that a pack adds."""
    return [
        Rewrite(rule.pattern, rule.line, rule.example, rule.gives, rule.sure, rule.coins, rule.stage)
        for rule in pack.rewrites.values()
    ]
