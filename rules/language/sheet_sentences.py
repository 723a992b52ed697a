"""Sentences about what stands on a sheet: `Orc hp 12`, `Ana uses 2 arrows`."""

from rules.language.condition_sentences import IS
from rules.language.rewrite import Rewrite

_DEFENCE = "vulnerable|resistant|resistente|immune|inmune"
_HAS = "has|have|wields|tiene|tienen|lleva|llevan|empuña"

SHEET_SENTENCES = [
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
        f"<who> [{IS}|es|son] resistant|resistente|resistentes [to|al|a] <kind>",
        "set {who} resist.{kind}=50%",
        "Orc is resistant to fire",
        "set Orc resist.fire=50%",
    ),
    Rewrite(
        f"<who> [{IS}|es|son] vulnerable|vulnerables to|al|a [la] <kind>",
        "set {who} vulnerable to {kind}",
        "Orc is vulnerable to fire",
        "set Orc vulnerable.fire=100%",
    ),
    Rewrite(
        f"<who> [{IS}|es|son] immune|inmune|inmunes to|al|a [la] <kind>",
        "set {who} immune to {kind}",
        "Orc es inmune al fuego",
        "set Orc resist.fire=100%",
    ),
    Rewrite(
        f"<who> [{IS}|es|son] immune|inmune|inmunes to|al|a <condition>",
        "set {who} immune to {condition}",
        "Orc is immune to prone",
        "set Orc immune.prone",
    ),
    Rewrite(
        f"<who> [{IS}|es|son] {_DEFENCE} to|al|a <kind> <rest>",
        f"set {{who}} {{{_DEFENCE}}} to {{kind}} {{rest}}",
        "Orc is vulnerable to fire and cold",
        "set Orc vulnerable.fire=100% vulnerable.cold=100%",
        is_sure=False,
    ),
    *(
        Rewrite(  # for a kind of damage that is new here
            f"<who> [{IS}|es|son] {said} to|al|a [la] <word>",
            f"set {{who}} {key}.{{word}}={share}",
            f"Orc is {said.partition('|')[0]} to silver",
            f"set Orc {key}.silver={share}",
            is_sure=False,
        )
        for said, key, share in (
            ("vulnerable|vulnerables", "vulnerable", "100%"),
            ("resistant|resistente|resistentes", "resist", "50%"),
            ("immune|inmune|inmunes", "resist", "100%"),
        )
    ),
    Rewrite(
        "[the|el|los] everyone|everybody|party|players|todos|grupo|jugadores "
        "levels|level|sube|suben up|de [nivel]",
        "set players level+=1",
        "everyone levels up",
        "set players level+=1",
        is_sure=False,
    ),
    Rewrite("<who> <plus> <filling>", "mark {who} {filling} {plus}", "Ana +2 strain", "mark Ana strain 2"),
    Rewrite("<who> <filling> <plus>", "mark {who} {filling} {plus}", "Ana strain +2", "mark Ana strain 2"),
    Rewrite(
        "<who> <minus> <filling>", "clear {who} {filling} {minus}", "Ana -1 strain", "clear Ana strain 1"
    ),
    Rewrite(
        "<who> <signed> <unfilled-score>",
        "set {who} {unfilled-score} {signed}",
        "Orc +1 strength",
        "set Orc strength+=1",
    ),
    Rewrite("<who> <setting> [<rest>]", "set {who} {setting} {rest}", "Orc hp 12", "set Orc hp=12"),
    Rewrite(
        f"<who> {_HAS} [a|an|un|una] <rest>", "set {who} {rest}", "Orc has strength 7", "set Orc strength=7"
    ),
    Rewrite(
        "<who> se queda|quedan|equipa [con] [el|la|un|una] <rest>",
        "set {who} {rest}",
        "Orc se queda la ballesta, daño 9",
        "set Orc ballesta 9",
        is_sure=False,
    ),
    Rewrite(
        "<who> <strange-word> <amount> [<rest>]",
        "set {who} {strange-word} {amount} {rest}",
        "Orc swimming 4",
        "set Orc swimming=4",
        is_sure=False,
    ),
]
