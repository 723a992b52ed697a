"""The table of rewrites: how GMs say things, and the command that each stands for.

`patterns.py` explains a row's first column, and `search.py` says when each stage is tried. Once a line has
its verb at the front, that verb is the English one. A pack may add rows of its own.
`tests/rules/test_phrasebook.py` carries out every example, in a scene that it describes.
"""

from collections.abc import Iterable
from functools import cached_property, lru_cache
from typing import Literal, get_args

from msgspec import Struct

from rules.model.pack import Pack
from rules.model.records import replace
from rules.model.text import fold

# When a rewrite is tried. `search.py` goes through them.
Stage = Literal[
    "verb",  # another word for a verb
    "tidying",  # a small change to a line that the grammar refuses; the only stage that scripts have
    "shorthand",  # words that the grammar can read, but that say more on the screen
    "first",  # before the plain reading, which would take its words for a name or a text
    "verb to the front",  # for a line that does not begin with a whole verb
    "spacing",  # before a line is taken for a sentence
    "sentence",  # for a line that has no verb, or has it in another place
    "otherwise",  # for a line whose words after the verb do not read as they stand
    "respelling",  # likewise, but each works on what the one before it has made
    "reordering",  # the last resort
    "timing",  # for a sentence that says when it is to happen
    "reminder",  # for what a timer holds, if it is no command
]


class Rewrite(Struct, frozen=True):
    """A line that fits `pattern` may stand for `line`, as `example` stands for the command that it `gives`.

    `patterns.py` explains how a pattern is written.
    """

    pattern: str
    line: str
    example: str
    gives: str
    is_sure: bool = True  # otherwise it is only offered
    may_coin: bool = False  # whether a sentence of this form is plainly meant to bring in a new word
    stage: Stage = "sentence"


_IS = "is|are|está|están|queda|quedan|gets"
_SAVE = "save|saves|salvación|salva"
_VS = "vs|vs.|versus|against|contra|and|y"
_PAST = "ignore|ignores|ignoring|no|ignora|ignorando|sin"
_STRIKES = "stabs|shoots|swings|slashes|strikes|bites|apuñala|dispara|muerde"
_SHEET = "add|set|template"
_HARM = "damage|condition|hazard"
_COUNT = "spend|regain|mark|clear"

_BY_STAGE: dict[Stage, list[Rewrite]] = {
    "verb": [
        Rewrite("añade|agrega|spawn|new|nuevo|nueva|crear", "add", "spawn Wolf", "add Wolf"),
        Rewrite("attacks|atk|ataca|atacan", "attack", "atk Ana Orc", "attack Ana Orc"),
        Rewrite("breathes|respira", "breathe", "breathes Bea", "breathe Bea"),
        Rewrite("remove|cure|quitar|quita|limpia", "clear", "cure Ana prone", "clear Ana prone"),
        Rewrite("status", "condition", "status Orc dazed", "condition Orc dazed"),
        Rewrite(
            "dmg|hit|hurt|deal|takes|take|took|loses|lose|suffers", "damage", "dmg Orc 3", "damage Orc 3"
        ),
        Rewrite(
            "daña|herir|hiere|recibe|reciben|pierde|pierden|sufre|sufren",
            "damage",
            "herir Orc 3",
            "damage Orc 3",
        ),
        Rewrite("explodes|explota", "explode", "explodes Orc small", "explode Orc small"),
        Rewrite("fails|failed|falla", "fail", "failed Door", "fail Door"),
        Rewrite("falls|fell|cae|caen", "fall", "fell Orc 3", "fall Orc 3"),
        Rewrite("flees|fled|huye|huyen", "flee", "huye Orc", "flee Orc"),
        Rewrite(
            "heals|healed|regains|recovers|restore|cura|sana|sanar|recupera|recuperan",
            "heal",
            "restore Ana 3",
            "heal Ana 3",
        ),
        Rewrite("aguanta", "hold", "Orc aguanta", "hold Orc"),
        Rewrite("init|ini", "initiative", "Orc init 12", "initiative Orc 12"),
        Rewrite(
            "dead|dies|die|died|killed|slain|mata|muere|mueren|muerto|muerta|muertos|muertas",
            "kill",
            "slain Orc",
            "kill Orc",
        ),
        Rewrite("marks|marca", "mark", "marks Ana strain 2", "mark Ana strain 2"),
        Rewrite("moves|enters|goes|mueve|entra|entran|va", "move", "mueve Orc Hall", "move Orc Hall"),
        Rewrite(
            "regains|recovers|recupera|recuperan", "regain", "recovers Ana arrows 2", "regain Ana arrows 2"
        ),
        Rewrite("reminder|recuérdame|recuerda|recordatorio", "remind", "reminder dawn", "remind dawn"),
        Rewrite("rm|delete|quita|eliminar|elimina|borrar", "remove", "rm Orc", "remove Orc"),
        Rewrite("renombra", "rename", "renombra Orc Grak", "rename Orc Grak"),
        Rewrite(
            "rests|descansa|descansan|sleep|sleeps|dormir|duermen", "rest", "sleep Orc long", "rest Orc long"
        ),
        Rewrite("rez|resurrect|resucitar|resucita", "revive", "rez Rat", "revive Rat"),
        Rewrite("rolls|check|tiran", "roll", "check Orc strength", "roll Orc strength"),
        Rewrite("envía|manda", "send", "Orc envía Tower", "send Orc Tower"),
        Rewrite("change|pon|cambia", "set", "change Orc hp=3", "set Orc hp=3"),
        Rewrite("spends|gasta|gastan", "spend", "spends Ana arrows 2", "spend Ana arrows 2"),
        Rewrite("succeeds|succeeded|logra", "succeed", "succeeded Door", "succeed Door"),
        Rewrite("advance|avanza", "tick", "advance Alarm 2", "tick Alarm 2"),
        Rewrite("uses|usa|usan|cast|casts|lanza|lanzan", "use", "cast Ana spark Orc", "use Ana spark Orc"),
        Rewrite("espera|esperan|pasan", "wait", "pasan 1 min", "wait 1 min"),
    ],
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
        Rewrite("... <count-first> ...", "{count-first}", "add 2 more guards", "add Guard x2 alike"),
        Rewrite("... <group-to-join> ...", "{group-to-join} alike", "add Guard", "add Guard alike"),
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
        Rewrite("initiative", "initiative all", "initiative", "initiative all"),
        Rewrite(
            "condition <who> <condition> level|lvl|nivel <number> [<rest>]",
            "condition {who} {condition} level={number} {rest}",
            "condition Orc exhaustion lvl 2",
            "condition Orc exhaustion level=2",
        ),
        Rewrite(
            "condition <who> <text> <turns> by|por <one> [<rest>]",
            "condition {who} {text} turns={turns} by={one} {rest}",
            "condition Orc dazed 2 turns by Ana",
            "condition Orc dazed turns=2 by=Ana",
        ),
        Rewrite(
            "condition <who> <text> unless|salvo <trait> [<rest>]",
            "condition {who} {text} unless={trait} {rest}",
            "condition Orc dazed unless strength",
            "condition Orc dazed unless=strength",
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
            f"condition <who> [{_IS}] not <rest>",
            "clear {who} {rest}",
            "condition Ana not prone",
            "clear Ana prone",
        ),
        Rewrite(
            f"condition <who> [{_IS}] no longer <rest>",
            "clear {who} {rest}",
            "condition Ana no longer prone",
            "clear Ana prone",
        ),
        Rewrite(
            f"condition <who> [ya] no [{_IS}] <condition>",
            "clear {who} {condition}",
            "estado Ana ya no está prone",
            "clear Ana prone",
        ),
        Rewrite(
            f"condition <who> {_IS} <rest>",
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
        Rewrite("add <some> <pc> [<rest>]", "add {some} player {rest}", "add Cid pc", "add Cid player"),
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
    "sentence": [
        Rewrite("<who> <minus> [<rest>]", "damage {who} {minus} {rest}", "Orc -4", "damage Orc 4"),
        Rewrite("<who> <plus> [<hp>]", "heal {who} {plus}", "Ana +5", "heal Ana 5"),
        Rewrite(
            "<who> takes|gains|gets|recibe|gana <amount> [de] <filling>",
            "mark {who} {filling} {amount}",
            "Ana gains 2 strain",
            "mark Ana strain 2",
        ),
        Rewrite(
            "<who> loses|uses|pierde|usa <amount> [de] <draining>",
            "spend {who} {draining} {amount}",
            "Ana uses 2 arrows",
            "spend Ana arrows 2",
        ),
        Rewrite(
            "<who> gains|gets|finds|gana <amount> [de] <draining>",
            "regain {who} {draining} {amount}",
            "Ana finds 2 arrows",
            "regain Ana arrows 2",
        ),
        Rewrite(
            "<who> resists|resiste [el|al] <kind>",
            "set {who} resist.{kind}=50%",
            "Orc resists fire",
            "set Orc resist.fire=50%",
        ),
        Rewrite(
            f"<who> [{_IS}|es] resistant|resistente [to|al|a] <kind>",
            "set {who} resist.{kind}=50%",
            "Orc is resistant to fire",
            "set Orc resist.fire=50%",
        ),
        Rewrite("reveal|revelar [a|al] <who>", "set {who} visible", "reveal Spy", "set Spy visible"),
        Rewrite(
            "<who> leaves|sale|salen [the|de|del] [la] <place>",
            "move {who} out",
            "Bea leaves the Hall",
            "move Bea out",
        ),
        Rewrite(
            "<who> surrenders|surrender",
            "condition {who} surrendered idle",
            "Orc surrenders",
            "condition Orc surrendered idle",
        ),
        Rewrite(
            "<who> se rinde|rinden",
            "condition {who} rendición idle",
            "Orc se rinde",
            "condition Orc rendición idle",
        ),
        Rewrite(
            "<who> joins|join [the] <action>",
            "adjust {action} join={who}",
            "Orc joins the Door",
            "adjust Door join=Orc",
        ),
        Rewrite(
            "<who> se une|unen [a|al] [la] <action>",
            "adjust {action} join={who}",
            "Orc se une a Door",
            "adjust Door join=Orc",
        ),
        Rewrite(
            "<who> <signed> <score>", "set {who} {score} {signed}", "Orc +1 strength", "set Orc strength+=1"
        ),
        Rewrite("<who> <setting> [<rest>]", "set {who} {setting} {rest}", "Orc hp 12", "set Orc hp=12"),
        Rewrite("<who> <trait> [<rest>]", "roll {who} {trait} {rest}", "Orc strength", "roll Orc strength"),
        Rewrite(
            f"<place> [{_IS}] [on|en] fire|llamas|fuego [<rest>]",
            "place {place} fire {rest}",
            "Hall is on fire small",
            "place Hall fire small",
        ),
        Rewrite(
            "<one> <word> [at|a|al] <who> [<rest>]",
            "attack {one} {who} {rest}",
            "Ana lunges at Orc",
            "attack Ana Orc",
            is_sure=False,
        ),
        Rewrite("short|long rest", "rest players {short|long}", "long rest", "rest players long"),
        Rewrite(
            "short|long rest [for] <who>", "rest {who} {short|long}", "long rest for Orc", "rest Orc long"
        ),
        Rewrite(
            "<who> [take|takes] [a] short|long rest",
            "rest {who} {short|long}",
            "Orc takes a long rest",
            "rest Orc long",
        ),
        Rewrite("<turns> later|pass|passes|después", "wait {turns}", "2 min later", "wait 2 min"),
        Rewrite("<clock> <signed>", "tick {clock} {signed}", "Alarm +2", "tick Alarm 2"),
        Rewrite("<action> <signed>", "adjust {action} {signed}", "Door +2", "adjust Door +2"),
        Rewrite(
            f"<who> [{_IS}] <condition> [<rest>]",
            "condition {who} {condition} {rest}",
            "Orc prone",
            "condition Orc prone",
        ),
        Rewrite(
            "<who> <participle>",
            "condition {who} {participle}",
            "Orc cursed",
            "condition Orc cursed",
            is_sure=False,
        ),
        Rewrite(
            "<who> <word> <turns>",
            "condition {who} {word} {turns}",
            "Orc drunk for 2 turns",
            "condition Orc drunk 2",
            is_sure=False,
        ),
        Rewrite(
            f"<who> {_IS} <participle> [<turns>]",
            "condition {who} {participle} {turns}",
            "Orc is cursed",
            "condition Orc cursed",
            may_coin=True,
        ),
        Rewrite(
            f"<who> {_IS} <rest>",
            "condition {who} {rest}",
            "Orc is angry",
            "condition Orc angry",
            is_sure=False,
        ),
        Rewrite(f"<who> {_IS} dead|muerto|muerta|muertos", "kill {who}", "Orc is dead", "kill Orc"),
        Rewrite(
            f"<who> {_IS} in|en [the|el|la] <place>",
            "move {who} {place}",
            "Orc is in the Hall",
            "move Orc Hall",
        ),
        Rewrite(
            f"<who> [{_IS}] not|no [longer] <rest>",
            "clear {who} {rest}",
            "Ana is no longer prone",
            "clear Ana prone",
        ),
        Rewrite(
            f"<who> ya no [{_IS}] <rest>", "clear {who} {rest}", "Ana ya no está prone", "clear Ana prone"
        ),
        Rewrite("<who> <gained>", "condition {who} {gained}", "Orc +dazed", "condition Orc dazed"),
        Rewrite("<who> <lost>", "clear {who} {lost}", "Ana -prone", "clear Ana prone"),
        Rewrite(
            "<inflicted> [a|al] <who> [<turns>]",
            "condition {who} {inflicted} {turns}",
            "stun Orc",
            "condition Orc stunned",
        ),
        Rewrite(
            "<inflicted> [a|al] <who> <rest>",
            "condition {who} {inflicted} {rest}",
            "stun Orc 2",
            "condition Orc stunned 2",
            is_sure=False,
        ),
        Rewrite(
            f"{_SAVE} [de] <trait> [de|for] <who> [<rest>]",
            "roll {who} {trait} save {rest}",
            "save strength for Orc",
            "roll Orc strength save",
        ),
        Rewrite(
            f"{_SAVE} <who> <trait> [<rest>]",
            "roll {who} {trait} save {rest}",
            "salvación Orc strength",
            "roll Orc strength save",
        ),
        Rewrite(
            f"<trait> {_SAVE} [for] <who> [<rest>]",
            "roll {who} {trait} save {rest}",
            "strength save for Orc",
            "roll Orc strength save",
        ),
        Rewrite(
            f"<who> {_SAVE} [de] <trait> [<rest>]",
            "roll {who} {trait} save {rest}",
            "Orc saves strength",
            "roll Orc strength save",
        ),
        Rewrite("<one> kills|mata [a|al] <who>", "kill {who}", "Ana kills Orc", "kill Orc"),
        Rewrite("<one> heals|cura [a|al] <who> <rest>", "heal {who} {rest}", "Bea heals Ana 3", "heal Ana 3"),
        Rewrite(
            "<one> hits|golpea [a|al] <who> [for|por] <amount> [<rest>]",
            "damage {who} {amount} {rest}",
            "Ana hits Orc for 4",
            "damage Orc 4",
        ),
        Rewrite(
            f"<one> {_STRIKES} [at|a|al] <who> [<rest>]",
            "attack {one} {who} {rest}",
            "Ana stabs Orc",
            "attack Ana Orc",
        ),
        Rewrite(
            f"<who> {_IS} hit|hurt [for|por] <amount> [<rest>]",
            "damage {who} {amount} {rest}",
            "Orc is hit for 4",
            "damage Orc 4",
        ),
        Rewrite(f"<who> {_IS} visible", "set {who} visible", "Spy is visible", "set Spy visible"),
        Rewrite(
            "<one> deals|does|hace|causa <amount> [<some>] to|a|al <who>",
            "damage {who} {amount} {some}",
            "Ana deals 4 fire to Orc",
            "damage Orc 4 fire",
        ),
        Rewrite(
            "a|al <who> [la|lo|le|los|las|les] ataca|atacan <one> [<rest>]",
            "attack {one} {who} {rest}",
            "al Orc lo ataca Ana",
            "attack Ana Orc",
        ),
        Rewrite(
            "<one> chokes|strangles|estrangula [a|al] <who>",
            "choke {who} by={one}",
            "Orc strangles Ana",
            "choke Ana by=Orc",
        ),
        Rewrite(
            f"<one> <trait> {_VS} <one2> [<trait2>]",
            "oppose {one} {trait} {one2} {trait2}",
            "Ana strength vs Orc",
            "oppose Ana strength Orc",
        ),
        Rewrite(
            "give|dar [a|al] <who> <condition> [<rest>]",
            "condition {who} {condition} {rest}",
            "give Orc prone",
            "condition Orc prone",
        ),
        Rewrite(
            "give|dar [a|al] <who> <rest>",
            "weapon {who} {rest}",
            "give Orc axe 4",
            "weapon Orc axe 4",
            is_sure=False,
        ),
        Rewrite(
            "<who> <amount> [<rest>]", "damage {who} {amount} {rest}", "Ana 4", "damage Ana 4", is_sure=False
        ),
        Rewrite("<who> <amount>", "heal {who} {amount}", "Ana 3", "heal Ana 3", is_sure=False),
    ],
    "otherwise": [
        Rewrite("next turn|turno|round|ronda|asalto", "next", "next round", "next"),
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
            "hold [the|el|la] breath|aliento|respiración [de] <who>",
            "hold {who}",
            "hold breath Orc",
            "hold Orc",
        ),
        Rewrite("hold <who> [el|la] breath|aliento|respiración", "hold {who}", "hold Orc breath", "hold Orc"),
        Rewrite("temp <hp> <rest>", "temp {rest}", "temp hp Ana 5", "temp Ana 5"),
        Rewrite("temp <who> <hp> <rest>", "temp {who} {rest}", "temp Ana hp 5", "temp Ana 5"),
        Rewrite(
            "heal <who> to|a|hasta <number> [<hp>]",
            "set {who} hp={number}",
            "heal Ana to 18",
            "set Ana hp=18",
        ),
        Rewrite(
            f"oppose <one> [{_VS}] <one2> <trait> [<trait2>]",
            "oppose {one} {trait} {one2} {trait2}",
            "oppose Ana vs Orc strength",
            "oppose Ana strength Orc",
        ),
        Rewrite(
            f"oppose <trait> <one> [{_VS}] <one2>",
            "oppose {one} {trait} {one2}",
            "oppose strength Ana vs Orc",
            "oppose Ana strength Orc",
        ),
        Rewrite(
            "set <who> <number> <setting>",
            "set {who} {setting} {number}",
            "set Orc 4 strength",
            "set Orc strength=4",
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
            f"{_SHEET} <stats-without-commas>",
            f"{{{_SHEET}}} {{stats-without-commas}}",
            "add Ogre, 59 hp",
            "add Ogre hp=59",
        ),
        Rewrite(
            f"{_SHEET} <stats-spaced>", f"{{{_SHEET}}} {{stats-spaced}}", "add Ogre hp:59", "add Ogre hp=59"
        ),
        Rewrite(
            f"{_SHEET} <stats-turned-round>",
            f"{{{_SHEET}}} {{stats-turned-round}}",
            "add Ogre 59hp",
            "add Ogre hp=59",
        ),
        Rewrite(
            f"{_SHEET} [<letters>] <digits> <stat> <digits2> <stat2>",
            f"{{{_SHEET}}} {{letters}} {{stat}} {{digits}} {{stat2}} {{digits2}}",
            "add Ogre 59 hp 3 armour",
            "add Ogre hp=59 armour=3",
        ),
        Rewrite(
            f"{_SHEET} [<letters>] [<copies>] <digits> <stat-alone> [<rest>]",
            f"{{{_SHEET}}} {{letters}} {{copies}} {{stat-alone}} {{digits}} {{rest}}",
            "add Ogre x2 59 hp",
            "add Ogre x2 hp=59",
        ),
        Rewrite(
            f"{_SHEET} <copies-turned-round>",
            f"{{{_SHEET}}} {{copies-turned-round}}",
            "add Ogre 3x",
            "add Ogre x3",
        ),
        Rewrite(
            f"{_HARM} <text> <any> save [<target>] [for] [half]",
            f"{{{_HARM}}} {{text}} save={{any}} {{target}}",
            "damage Orc 8 dexterity save for half",
            "damage Orc 8 save=dexterity",
        ),
        Rewrite(
            f"{_HARM} <text> <any> saving throw [<target>] [for] [half]",
            f"{{{_HARM}}} {{text}} save={{any}} {{target}}",
            "damage Orc 8 dexterity saving throw",
            "damage Orc 8 save=dexterity",
        ),
        Rewrite(
            f"{_HARM} <text> salvación [de] <any> [<target>] [mitad]",
            f"{{{_HARM}}} {{text}} save={{any}} {{target}}",
            "daño Orc 8 salvación de destreza mitad",
            "damage Orc 8 save=dexterity",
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
        Rewrite(
            "<text> in|en <length>", "in {length} {text}", "dawn comes in 2 rounds", "in 2 remind dawn comes"
        ),
    ],
    "reminder": [
        Rewrite("<prose>", "remind {prose}", "in 2 the roof falls in", "in 2 remind the roof falls in"),
        Rewrite(
            "<no-command>", "remind {no-command}", "in 2 Orc howls", "in 2 remind Orc howls", is_sure=False
        ),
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
    """Return every rewrite that holds in a game: those of the table, and then the pack's own."""
    return Phrasebook((*REWRITES, *rewrites_of(pack)))


def rewrites_of(pack: Pack) -> list[Rewrite]:
    """Return the rewrites that a pack adds."""
    return [
        Rewrite(rule.pattern, rule.line, rule.example, rule.gives, rule.sure, stage=rule.stage)
        for rule in pack.rewrites.values()
    ]
