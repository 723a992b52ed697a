"""Sentences about attacks: `Ana stabs Orc`, `Ana hits Orc 17 9`."""

from rules.language.rewrite import Rewrite

_STRIKES = "stabs|swings|slashes|strikes|apuñala|golpea|golpean"

ATTACK_SENTENCES = [
    Rewrite(
        "<one> <weapon> [at|on|vs|a|al|contra] <who> [<rest>]",
        "attack {one} {who} with={weapon} {rest}",
        "Ana sword at Orc",
        "attack Ana Orc with=sword",
    ),
    Rewrite(
        "<one> shoots|fires|dispara|disparan [at|a|al] <who> [<no-bare-number>]",
        "attack {one} {who} ranged {no-bare-number}",
        "Ana shoots Orc",
        "attack Ana Orc ranged",
    ),
    Rewrite(
        f"<one> {_STRIKES} [at|a|al] <who> [<no-bare-number>]",
        "attack {one} {who} {no-bare-number}",
        "Ana stabs Orc",
        "attack Ana Orc",
    ),
    Rewrite(
        f"<one> {_STRIKES}|ataca|attacks [a|al] <who> por|from|in [la|the] espalda|detrás|behind|back",
        "attack {one} {who}",
        "Spy apuñala a Ana por la espalda",
        "attack Spy Ana",
        is_sure=False,
    ),
    Rewrite(
        "<biter> bites|muerde|muerden [a|al] <who> [<no-bare-number>]",
        "attack {biter} {who} with=bite {no-bare-number}",
        "Orc bites Ana",
        "attack Orc Ana with=bite",
    ),
    Rewrite(
        "<no-biter> bites|muerde|muerden [a|al] <who> [<no-bare-number>]",
        "attack {no-biter} {who} {no-bare-number}",
        "Ana bites Orc",
        "attack Ana Orc",
    ),
    Rewrite(
        "<biter> bites|muerde|muerden [a|al] <who> [<no-bare-number>]",
        "attack {biter} {who} with=mordisco {no-bare-number}",
        "Spy muerde a Ana",
        "attack Spy Ana with=mordisco",
    ),
    Rewrite(
        "<one> hits|golpea [a|al] <who> <number> <number2> [<rest>]",
        "attack {one} {who} {number} {number2} {rest}",
        "Ana hits Orc 17 9",
        "attack Ana Orc 17 9",
    ),
    Rewrite(
        "<one> hits|golpea [a|al] <who> <number> to|al hit|ataque <rest>",
        "attack {one} {who} {number} to hit {rest}",
        "Ana hits Orc 17 to hit, 9 damage",
        "attack Ana Orc 17 9",
    ),
    Rewrite(
        "<one> shoots|fires|dispara [at|a|al] <who-and-comma> <number> to|al hit|ataque <rest>",
        "attack {one} {who-and-comma} ranged {number} to hit {rest}",
        "Ana shoots Orc, 17 to hit, 9 damage",
        "attack Ana Orc ranged 17 9",
    ),
    Rewrite(
        f"<one> hits|{_STRIKES} [a|al] <who-and-comma> <number> to|al hit|ataque <rest>",
        "attack {one} {who-and-comma} {number} to hit {rest}",
        "Ana stabs Orc, 17 to hit, 9 damage",
        "attack Ana Orc 17 9",
    ),
    Rewrite(
        f"<one> hits|{_STRIKES} [a|al] <who> with|con [his|her|their|su] <some> "
        "<number> to|al hit|ataque <rest>",
        'attack {one} {who} with="{some}" {number} to hit {rest}',
        "Ana hits Orc with sword, 17 to hit, 9 damage",
        "attack Ana Orc with=sword 17 9",
    ),
    Rewrite(
        "a|al <who> [la|lo|le|los|las|les] ataca|atacan <one> [<rest>]",
        "attack {one} {who} {rest}",
        "al Orc lo ataca Ana",
        "attack Ana Orc",
    ),
]
