"""Sentences about conditions that begin or end: `Orc prone`, `Bea se levanta`."""

from rules.language.rewrite import Rewrite

_STAYS = "is|are|está|están|queda|quedan"
_SHAKES_OFF = "shakes|shake|throws|recovers|se off|from|libra|libran|sacude|recupera"
_GAINS = "gets|get|gains|gain|takes|take|suffers|gana|ganan|recibe|reciben|sufre|sufren"
_THEIR = "the|his|her|their|el|la|su"
IS = f"{_STAYS}|gets"

CONDITION_SENTENCES = [
    Rewrite(
        "<who> <signed> dice|die|dados|dado",
        'condition {who} "{signed} {dice|die|dados|dado}" bonus={signed}',
        "Orc -2 dados",
        'condition Orc "-2 dados" bonus=-2',
        is_sure=False,
    ),
    Rewrite(
        "<lying> stands|stand|gets|get|se up|levanta|levantan",
        "clear {lying}",
        "Bea se levanta",
        "clear Bea derribada",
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
        "<people> falls|fall|drops down|prone",
        "condition {people} prone",
        "Orc falls down",
        "condition Orc prone",
    ),
    Rewrite(
        "<people> [se] cae|caen|tira|tiran al suelo",
        "condition {people} derribado",
        "Orc cae al suelo",
        "condition Orc derribado",
    ),
    Rewrite(
        "<people> falls|fall|cae|caen <condition> [<length>]",
        "condition {people} {condition} {length}",
        "Orc cae inconsciente",
        "condition Orc inconsciente",
    ),
    Rewrite(
        f"<who> {_GAINS} a|one|another|un|otro level|nivel of|de <condition>",
        "condition {who} {condition} level+=1",
        "Golem gets a level of fatigue",
        "condition Golem fatigue level+=1",
    ),
    Rewrite(
        f"<who> {_GAINS} <number> level|levels|nivel|niveles of|de <condition>",
        "condition {who} {condition} level+={number}",
        "Golem gains 2 levels of fatigue",
        "condition Golem fatigue level+=2",
    ),
    Rewrite(
        f"<who> [se] [le] drops|douses|suelta|apaga {_THEIR} <condition>",
        "clear {who} {condition}",
        "Golem suelta la antorcha",
        "clear Golem antorcha",
        is_sure=False,
    ),
    Rewrite(
        f"se apaga|apagan|acaba|consume {_THEIR} <condition> de|del <who>",
        "clear {who} {condition}",
        "se apaga la antorcha del Golem",
        "clear Golem antorcha",
    ),
    Rewrite(
        f"se apaga|apagan|acaba|consume {_THEIR} <borne>",
        "clear {borne}",
        "se apaga la antorcha",
        "clear Golem antorcha",
        is_sure=False,
    ),
    Rewrite(
        f"{_THEIR} <borne> se|goes|burns apaga|acaba|consume|out",
        "clear {borne}",
        "la antorcha se apaga",
        "clear Golem antorcha",
        is_sure=False,
    ),
    Rewrite(
        f"<who> [{IS}] <condition> [<rest>]",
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
        f"<who> {IS} <participle> [<length>]",
        "condition {who} {participle} {length}",
        "Orc is cursed",
        "condition Orc cursed",
        may_coin=True,
    ),
    Rewrite(
        f"<who> {IS} <participle> by|por <one>",
        "condition {who} {participle} by {one}",
        "Orc is cursed by Ana",
        "condition Orc cursed by Ana",
        may_coin=True,
    ),
    Rewrite(
        f"<who> [{IS}] not|no [longer] <rest>",
        "clear {who} {rest}",
        "Ana is no longer prone",
        "clear Ana prone",
    ),
    Rewrite(f"<who> ya no [{IS}] <rest>", "clear {who} {rest}", "Ana ya no está prone", "clear Ana prone"),
    Rewrite(
        f"<who> {_SHAKES_OFF} [de|del] [the|el|la] <shaken-off>",
        "clear {who} {shaken-off}",
        "Bea se libra del derribo",
        "clear Bea derribada",
        is_sure=False,
    ),
    Rewrite(
        f"<who> {_STAYS} <strange-word> [<rest>]",
        "condition {who} {strange-word} {rest}",
        "Orc is angry",
        "condition Orc angry",
        is_sure=False,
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
        "<one> <inflicted> [a|al] <who> [<turns>]",
        "condition {who} {inflicted} {turns}",
        "Ana stuns Orc",
        "condition Orc stunned",
        is_sure=False,
    ),
    Rewrite(
        "<inflicted> [a|al] <who> <rest>",
        "condition {who} {inflicted} {rest}",
        "stun Orc 2",
        "condition Orc stunned 2",
        is_sure=False,
    ),
    Rewrite(
        "give|dar [a|al] <who> <condition> [<rest>]",
        "condition {who} {condition} {rest}",
        "give Orc prone",
        "condition Orc prone",
    ),
]
