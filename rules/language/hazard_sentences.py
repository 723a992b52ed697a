"""Sentences about fire, other hazards and the want of air: `Orc is on fire`, `Bea sale a respirar`."""

from rules.language.condition_sentences import IS
from rules.language.rewrite import Rewrite

_BURNS = "burns|burn|burning|arde|arden|ardiendo"
_COMES_UP = "vuelve|vuelven|sale|salen|salimos|sube|suben|comes|come|swims|swim"
_EACH_TURN = "a|per|each|every|por|cada turn|round|turno|asalto|ronda"
_PUTS_OUT = "[se] apaga|apagan|apagamos|extingue|extinguish|douse"
_THE_FIRE = "[el|la|las|the] fuego|incendio|llamas|fire|flames"

HAZARD_SENTENCES = [
    Rewrite(
        f"<people> [{IS}] {_BURNS}",
        "hazard {people} fire small",
        "Orc arde",
        "hazard Orc fire small",
        is_sure=False,
    ),
    Rewrite(
        f"<people> [{IS}|catches|catch|se] [on|en|prende] fire|llamas|fuego",
        "hazard {people} fire small",
        "Orc is on fire",
        "hazard Orc fire small",
        is_sure=False,
    ),
    Rewrite(
        f"<people> [{IS}] {_BURNS} <rest>", "hazard {people} fire {rest}", "Orc burns 5", "hazard Orc fire 5"
    ),
    Rewrite(
        f"<people> se quema|queman <amount> {_EACH_TURN}",
        "hazard {people} fire {amount} per turn",
        "Orc se quema 1d6 por asalto",
        "hazard Orc fire 1d6 reroll",
    ),
    Rewrite(
        f"[the|el|la] <place> [{IS}] {_BURNS}",
        "place {place} fire small",
        "el Hall arde",
        "place Hall fire small",
        is_sure=False,
    ),
    Rewrite(
        f"the|el|la <bare-noun> [{IS}] {_BURNS}",
        "place {bare-noun} fire small",
        "el molino arde",
        "place molino fire small",
        is_sure=False,
    ),
    Rewrite(
        f"<people> [{IS}] on|en fire|llamas <rest>",
        "hazard {people} fire {rest}",
        "Orc on fire 5",
        "hazard Orc fire 5",
    ),
    Rewrite(
        f"<place> [{IS}] [on|en] fire|llamas|fuego [<rest>]",
        "place {place} fire {rest}",
        "Hall is on fire small",
        "place Hall fire small",
    ),
    Rewrite(
        f"<people> <kind> <amount> [de] [daño|damage] {_EACH_TURN} [<turns>]",
        "hazard {people} {kind} {amount} per turn {turns}",
        "Orc veneno 2 por turno 3 turnos",
        "hazard Orc veneno 2 turns=3",
    ),
    # These two leave out the condition, so they are only offered.
    Rewrite(
        f"<people> [{IS}] envenenado|envenenada|envenenados|envenenadas [con] "
        f"<amount> [de] [daño] {_EACH_TURN} [<turns>]",
        "hazard {people} veneno {amount} per turn {turns}",
        "Orc está envenenado, 2 de daño por turno durante 3 turnos",
        "hazard Orc veneno 2 turns=3",
        is_sure=False,
    ),
    Rewrite(
        f"<people> [{IS}] poisoned [for] <amount> [damage] {_EACH_TURN} [<turns>]",
        "hazard {people} poison {amount} per turn {turns}",
        "Orc is poisoned, 2 damage per turn for 3 turns",
        "hazard Orc poison 2 turns=3",
        is_sure=False,
    ),
    Rewrite(
        f"<people> [ya] [{IS}] no|not [longer] [{IS}|se] [on|en] {_BURNS}|fire|llamas|quema|queman",
        "rescue {people} fire",
        "Spy ya no arde",
        "rescue Spy fire",
    ),
    Rewrite(
        "<people> stops|stop|deja|dejan [de] burning|arder",
        "rescue {people} fire",
        "Spy deja de arder",
        "rescue Spy fire",
    ),
    Rewrite(
        "<one> apaga|apagan|douses|extinguishes [a|al] <people>",
        "rescue {people} fire",
        "Ana apaga a Spy",
        "rescue Spy fire",
    ),
    Rewrite(
        "<who> sale|salen|gets|get [out] de|del|of [the|la|las] <kind>",
        "rescue {who} {kind}",
        "Spy sale del fuego",
        "rescue Spy fire",
    ),
    Rewrite(
        "[<one>] saca|sacan a|al <who> de|del [la|las] <kind>",
        "rescue {who} {kind}",
        "sacan a Spy del fuego",
        "rescue Spy fire",
    ),
    Rewrite(
        f"{_PUTS_OUT} {_THE_FIRE}",
        "rescue all fire",
        "se apaga el fuego",
        "rescue all fire",
        is_sure=False,
    ),
    Rewrite(
        f"{_THE_FIRE} se|goes|go|is|are|dies apaga|apagan|extingue|out",
        "rescue all fire",
        "the fire goes out",
        "rescue all fire",
        is_sure=False,
    ),
    Rewrite(
        f"{_PUTS_OUT} {_THE_FIRE} de|del|en|in [el|la|the] <place>",
        "place {place} fire 0",
        "se apaga el fuego del Forge",
        "place Forge fire 0",
    ),
    Rewrite(
        f"<who> {_COMES_UP} a|up [for] respirar|air",
        "breathe {who}",
        "Bea sale a respirar",
        "breathe Bea",
    ),
    Rewrite(
        f"[they|we] {_COMES_UP} a|up [for] <air-for-all>",
        "breathe {air-for-all}",
        "salen a respirar",
        "breathe Bea",
        is_sure=False,
    ),
    Rewrite(
        f"<without-air> {_COMES_UP} [up] a|to la|the superficie|surface",
        "breathe {without-air}",
        "Bea sube a la superficie",
        "breathe Bea",
    ),
    Rewrite(
        "<others-without-air> [ya] [vuelven|salen] [a] respiran|respirar|respira|breathe|surface [again]",
        "breathe {others-without-air}",
        "los demás respiran",
        "breathe Bea",
        is_sure=False,
    ),
    Rewrite(
        "<one> [is|está] chokes|choking|strangles|drowns|estrangula|ahoga|ahogando|asfixia [a|al] <who>",
        "choke {who} by={one}",
        "Orc strangles Ana",
        "choke Ana by=Orc",
    ),
]

# For a `damage` that says when it falls.
DAMAGE_EACH_TURN = [
    Rewrite(
        f"damage <people> <amount> [de] [daño] [de] <kind> [damage] {_EACH_TURN}",
        "hazard {people} {kind} {amount} per turn",
        "Orc takes 1d6 poison per round",
        "hazard Orc poison 1d6 reroll",
    ),
    Rewrite(  # a hazard must be of some kind
        f"damage <people> <amount> [de] [daño|damage] [<hp>] {_EACH_TURN}",
        "every 1 damage {people} {amount}",
        "Orc recibe 1d6 por asalto",
        "every 1 damage Orc 1d6",
        is_sure=False,
    ),
]
