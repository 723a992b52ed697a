"""Sentences about wounds and healing: `Orc -4`, `Bea heals Ana 3`."""

from rules.language.condition_sentences import IS
from rules.language.rewrite import Rewrite

# What is lost is what got past any armour.
LOSSES = [
    Rewrite(
        "<armoured> loses|lose <amount> [<hp>]",
        "damage {armoured} {amount} direct",
        "Golem loses 10",
        "damage Golem 10 direct",
    ),
    Rewrite(
        "<armoured> pierde|pierden <amount> [de] [<hp>]",
        "damage {armoured} {amount} directo",
        "Golem pierde 10 de vida",
        "damage Golem 10 directo",
    ),
]

HARM_SENTENCES = [
    Rewrite("<who> <minus> [<rest>]", "damage {who} {minus} {rest}", "Orc -4", "damage Orc 4"),
    Rewrite("<who> <plus> [<hp>]", "heal {who} {plus}", "Ana +5", "heal Ana 5"),
    Rewrite(
        "<who> regains|recovers|recupera|recuperan all|todos|toda [the|his|her|los|la|sus] <hp>",
        "heal {who} full",
        "Ana recupera todos los pv",
        "heal Ana full",
    ),
    Rewrite(
        "<who> falls|fall|cae|caen to|a 0 [<hp>]",
        "set {who} hp=0",
        "Orc falls to 0",
        "set Orc hp=0",
    ),
    Rewrite(
        "<who> [is|goes|se] down|up|back|drops|drop|queda|baja|sube|vuelve [up] to|a|en <number> [<hp>]",
        "set {who} hp={number}",
        "Orc is down to 5",
        "set Orc hp=5",
    ),
    Rewrite("<who> is|está at|on|a <number> [<hp>]", "set {who} hp={number}", "Orc is at 5", "set Orc hp=5"),
    Rewrite(
        "<who> recibe|reciben <amount> [puntos] de vida|salud|curación",
        "heal {who} {amount}",
        "Ana recibe 5 de curación",
        "heal Ana 5",
    ),
    Rewrite("<who> has <number> <hp> left", "set {who} hp={number}", "Orc has 5 hp left", "set Orc hp=5"),
    Rewrite(
        "<who> gains|gets|gana|ganan <amount> <hp> [back]",
        "heal {who} {amount}",
        "Ana gana 5 pv",
        "heal Ana 5",
        is_sure=False,
    ),
    Rewrite(
        "<who> gains|gets|has <amount> temp|temporary [<hp>]",
        "temp {who} {amount}",
        "Ana gains 5 temp hp",
        "temp Ana 5",
    ),
    Rewrite(
        "<who> takes|take|recibe|reciben [la] half|mitad [of|de] <number> [<rest>]",
        "damage {who} {number}/2 {rest}",
        "Orc takes half of 15",
        "damage Orc 15/2",
    ),
    Rewrite(
        "<who> takes|take|recibe|reciben [el] double|doble [of|de] <number> [<rest>]",
        "damage {who} {number}*2 {rest}",
        "Orc recibe el doble de 5",
        "damage Orc 5*2",
    ),
    Rewrite(
        f"<who> [{IS}|goes|drops] down|ko|drops|caído|caída",
        "set {who} hp=0",
        "Orc goes down",
        "set Orc hp=0",
        is_sure=False,
    ),
    Rewrite(
        "<one> le|les hace|causa|inflige <amount> [<hp>] [de] [daño] a|al <who>",
        "damage {who} {amount}",
        "Ana le hace 7 de daño al Orc",
        "damage Orc 7",
    ),
    Rewrite(
        "<one> hiere|hieren|wounds|hurts [a|al] <fallen> [por|for] <amount> [de] [daño|damage]",
        "damage {fallen} {amount}",
        "Ana hiere al Orc, 7 de daño",
        "damage Orc 7",
    ),
    Rewrite(
        "[<one>] <amount> [<kind>] to|a|al <who>", "damage {who} {amount} {kind}", "9 to Orc", "damage Orc 9"
    ),
    Rewrite("<one> kills|mata [a|al] <who>", "kill {who}", "Ana kills Orc", "kill Orc"),
    Rewrite(
        "<one> heals|cures|cura|sana [a|al] <who> [<rest>]",
        "heal {who} {rest}",
        "Bea heals Ana 3",
        "heal Ana 3",
    ),
    Rewrite(
        "<one> heals|cura <amount> [<hp>] to|a|al <who>",
        "heal {who} {amount}",
        "Bea cura 3 a Ana",
        "heal Ana 3",
    ),
    Rewrite(
        "<one> hits|golpea [a|al] <who> [for|por] <amount> [<rest>]",
        "damage {who} {amount} {rest}",
        "Ana hits Orc for 4",
        "damage Orc 4",
    ),
    Rewrite(
        "<who> takes|take|recibe|reciben <amount> [<kind>] from|de|del|por <one>",
        "damage {who} {amount} {kind}",
        "Ana takes 5 from Orc",
        "damage Ana 5",
    ),
    Rewrite(
        "a|al <who> le|les quedan|queda <number> [<hp>]",
        "set {who} hp={number}",
        "a Ana le quedan 5 pv",
        "set Ana hp=5",
    ),
    Rewrite(
        "<one> deals|does|hace|causa <amount> [<some>] to|a|al <who>",
        "damage {who} {amount} {some}",
        "Ana deals 4 fire to Orc",
        "damage Orc 4 fire",
    ),
]
