"""How GMs say things at the live screen, and the command that each stands for.

`patterns.py` explains the left side. A pattern that begins with a verb matches any way of saying that verb.
"""

from msgspec import Struct


class Phrase(Struct, frozen=True):
    pattern: str
    line: str
    is_sure: bool = True  # otherwise it is only offered


_IS = "is|are|está|están|queda|quedan|gets"
_SAVE = "save|saves|salvación|salva"
_VS = "vs|vs.|versus|against|contra|and|y"
_PAST = "ignore|ignores|ignoring|no|ignora|ignorando|sin"
_STRIKES = "stabs|shoots|swings|slashes|strikes|bites|apuñala|dispara|muerde"
_HP = "hp|pv|pg"

# These come before the plain reading, which would take their words for a name or a text.
FIRST = (
    Phrase("remind [me] <turns> <rest>", "in {turns} remind {rest}"),
    Phrase("remind [me] <text> <turns>", "in {turns} remind {text}"),
    Phrase("remind [me] [in|en] <number> <rest>", "in {number} remind {rest}"),
    Phrase("roll [for|de] initiative|init|iniciativa", "initiative all"),
    Phrase("roll [for|de] initiative|init|iniciativa [for|de|para] <who>", "initiative {who}"),
    Phrase("rest short|long|corto|largo", "rest players {short|long|corto|largo}"),
    Phrase("initiative", "initiative all"),
    Phrase(
        "condition <who> <condition> level|lvl|nivel <number> [<rest>]",
        "condition {who} {condition} level={number} {rest}",
    ),
    Phrase(
        "condition <who> <text> <turns> by|por <one> [<rest>]",
        "condition {who} {text} turns={turns} by={one} {rest}",
    ),
    Phrase(
        "condition <who> <text> unless|salvo <trait> [<rest>]", "condition {who} {text} unless={trait} {rest}"
    ),
    Phrase("every hour|hora <rest>", "every 1 h {rest}"),
    Phrase("every minute|minuto <rest>", "every 1 min {rest}"),
    Phrase("condition <who> <gained> [<rest>]", "condition {who} {gained} {rest}"),
    Phrase("condition <who> <lost>", "clear {who} {lost}"),
    Phrase("condition <who> dead|muerto|muerta", "kill {who}", is_sure=False),
    Phrase(f"condition <who> [{_IS}] not <rest>", "clear {who} {rest}"),
    Phrase(f"condition <who> [{_IS}] no longer <rest>", "clear {who} {rest}"),
    Phrase(f"condition <who> [ya] no [{_IS}] <condition>", "clear {who} {condition}"),
    Phrase(f"condition <who> {_IS} <rest>", "condition {who} {rest}"),
    Phrase("use <one> <word> <one2> <who>", "use {one} {word} {one2},{who}"),
    Phrase("add <some> pc [<rest>]", "add {some} player {rest}"),
)

# These have no verb, or have it in another place.
SENTENCES = (
    Phrase("<who> <minus> [<rest>]", "damage {who} {minus} {rest}"),
    Phrase(f"<who> <plus> [{_HP}]", "heal {who} {plus}"),
    Phrase("<who> takes|gains|gets|recibe|gana <amount> [de] <filling>", "mark {who} {filling} {amount}"),
    Phrase("<who> loses|uses|pierde|usa <amount> [de] <draining>", "spend {who} {draining} {amount}"),
    Phrase("<who> gains|gets|finds|gana <amount> [de] <draining>", "regain {who} {draining} {amount}"),
    Phrase("<who> resists|resiste [el|al] <kind>", "set {who} resist.{kind}=50%"),
    Phrase(f"<who> [{_IS}|es] resistant|resistente [to|al|a] <kind>", "set {who} resist.{kind}=50%"),
    Phrase("reveal|revelar [a|al] <who>", "set {who} visible"),
    Phrase("<who> leaves|sale|salen [the|de|del] [la] <place>", "move {who} out"),
    Phrase("<who> surrenders|surrender", "condition {who} surrendered idle"),
    Phrase("<who> se rinde|rinden", "condition {who} rendición idle"),
    Phrase("<one> assists|helps|ayuda [a|al] <one2>", "use {one} assist {one2}"),
    Phrase("<who> joins|join [the] <action>", "adjust {action} join={who}"),
    Phrase("<who> se une|unen [a|al] [la] <action>", "adjust {action} join={who}"),
    Phrase("<who> <signed> <score>", "set {who} {score} {signed}"),
    Phrase("<who> <setting> [<rest>]", "set {who} {setting} {rest}"),
    Phrase("<who> <trait> [<rest>]", "roll {who} {trait} {rest}"),
    Phrase(f"<place> [{_IS}] [on|en] fire|llamas|fuego [<rest>]", "place {place} fire {rest}"),
    Phrase("<one> <word> [at|a|al] <who> [<rest>]", "attack {one} {who} {rest}", is_sure=False),
    Phrase("short|long rest", "rest players {short|long}"),
    Phrase("short|long rest [for] <who>", "rest {who} {short|long}"),
    Phrase("<who> [take|takes] [a] short|long rest", "rest {who} {short|long}"),
    Phrase("<turns> later|pass|passes|después", "wait {turns}"),
    Phrase("<clock> <signed>", "tick {clock} {signed}"),
    Phrase("<action> <signed>", "adjust {action} {signed}"),
    Phrase(f"<who> [{_IS}] <condition> [<rest>]", "condition {who} {condition} {rest}"),
    Phrase("<who> <participle>", "condition {who} {participle}"),
    Phrase("<who> <participle> <turns>", "condition {who} {participle} {turns}"),
    Phrase(f"<who> {_IS} <participle> [<rest>]", "condition {who} {participle} {rest}"),
    Phrase(f"<who> {_IS} <rest>", "condition {who} {rest}", is_sure=False),
    Phrase(f"<who> {_IS} dead|muerto|muerta|muertos", "kill {who}"),
    Phrase(f"<who> {_IS} in|en [the|el|la] <place>", "move {who} {place}"),
    Phrase(f"<who> [{_IS}] not|no [longer] <rest>", "clear {who} {rest}"),
    Phrase(f"<who> ya no [{_IS}] <rest>", "clear {who} {rest}"),
    Phrase("<who> <gained>", "condition {who} {gained}"),
    Phrase("<who> <lost>", "clear {who} {lost}"),
    Phrase("<inflicted> [a|al] <who> [<turns>]", "condition {who} {inflicted} {turns}"),
    Phrase("<inflicted> [a|al] <who> <rest>", "condition {who} {inflicted} {rest}", is_sure=False),
    Phrase(f"{_SAVE} [de] <trait> [de|for] <who> [<rest>]", "roll {who} {trait} save {rest}"),
    Phrase(f"{_SAVE} <who> <trait> [<rest>]", "roll {who} {trait} save {rest}"),
    Phrase(f"<trait> {_SAVE} [for] <who> [<rest>]", "roll {who} {trait} save {rest}"),
    Phrase(f"<who> {_SAVE} [de] <trait> [<rest>]", "roll {who} {trait} save {rest}"),
    Phrase("<one> kills|mata [a|al] <who>", "kill {who}"),
    Phrase("<one> heals|cura [a|al] <who> <rest>", "heal {who} {rest}"),
    Phrase("<one> hits|golpea [a|al] <who> [for|por] <amount> [<rest>]", "damage {who} {amount} {rest}"),
    Phrase(f"<one> {_STRIKES} [at|a|al] <who> [<rest>]", "attack {one} {who} {rest}"),
    Phrase(f"<who> {_IS} hit|hurt [for|por] <amount> [<rest>]", "damage {who} {amount} {rest}"),
    Phrase(f"<who> {_IS} visible", "set {who} visible"),
    Phrase("<one> deals|does|hace|causa <amount> [<some>] to|a|al <who>", "damage {who} {amount} {some}"),
    Phrase("a|al <who> [la|lo|le|los|las|les] ataca|atacan <one> [<rest>]", "attack {one} {who} {rest}"),
    Phrase("<one> chokes|strangles|estrangula [a|al] <who>", "choke {who} by={one}"),
    Phrase(f"<one> <trait> {_VS} <one2> [<trait2>]", "oppose {one} {trait} {one2} {trait2}"),
    Phrase("give|dar [a|al] <who> <condition> [<rest>]", "condition {who} {condition} {rest}"),
    Phrase("give|dar [a|al] <who> <rest>", "weapon {who} {rest}", is_sure=False),
    Phrase("<who> <amount> [<rest>]", "damage {who} {amount} {rest}", is_sure=False),
    Phrase("<who> <amount>", "heal {who} {amount}", is_sure=False),
)

# These are tried when the words that follow a verb do not read as they stand.
OTHERWISE = (
    Phrase("next turn|turno|round|ronda|asalto", "next"),
    Phrase(
        "spend|regain|mark|clear <who> <amount> [de|of] <track>",
        "{spend|regain|mark|clear} {who} {track} {amount}",
    ),
    Phrase(
        "spend|regain|mark|clear <who> a|an|one|un|una <track>", "{spend|regain|mark|clear} {who} {track} 1"
    ),
    Phrase(
        "condition <who> harm|daño <number> <text>", 'condition {who} "{harm|daño} ({text})" level={number}'
    ),
    Phrase("clear <condition>", "clear all {condition}"),
    Phrase(f"damage <who> <amount> {_PAST} armour|armor|armadura", "damage {who} {amount} direct"),
    Phrase("roll <who> <trait> <trait2> [<rest>]", "roll {who} {trait}+{trait2} {rest}", is_sure=False),
    Phrase("damage <who> <kind> <amount> [<rest>]", "damage {who} {amount} {kind} {rest}"),
    Phrase("attack a|al <one2> <one> [<rest>]", "attack {one} {one2} {rest}", is_sure=False),
    Phrase("hazard <place> <rest>", "place {place} {rest}"),
    Phrase("hold [the|el|la] breath|aliento|respiración [de] <who>", "hold {who}"),
    Phrase("hold <who> [el|la] breath|aliento|respiración", "hold {who}"),
    Phrase(f"temp {_HP} <rest>", "temp {rest}"),
    Phrase(f"temp <who> {_HP} <rest>", "temp {who} {rest}"),
    Phrase(f"heal <who> to|a|hasta <number> [{_HP}]", "set {who} hp={number}"),
    Phrase(f"oppose <one> [{_VS}] <one2> <trait> [<trait2>]", "oppose {one} {trait} {one2} {trait2}"),
    Phrase(f"oppose <trait> <one> [{_VS}] <one2>", "oppose {one} {trait} {one2}"),
    Phrase("set <who> <number> <setting>", "set {who} {setting} {number}"),
    Phrase("set <who> <signed> <setting>", "set {who} {setting} {signed}"),
    Phrase("tick <amount> [<some>] <clock>", "tick {clock} {amount} {some}"),
    Phrase("adjust <action> <number>", "adjust {action} progress={number}", is_sure=False),
)
