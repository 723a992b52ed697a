"""Rewrites for long actions and clocks, for a fall on failing, and for parries and two weapons."""

from rules.language.rewrite import Rewrite

_STARTS = "prolonged|extended|roll"
_IF_IT_FAILS = f"{_STARTS} <opening> si|if [she|he|they|it] falla|fallan|fails|fail"
_FALLS = "cae|caen|falls|fall <number> [<word>]"  # the word is the unit
_PARRIES = "para|parries"
_THE_BLOW = "[el|the] [golpe|ataque|blow|attack]"
_BOTH_WEAPONS = "con|with [las|sus|his|her] dos|ambas|two|both armas|weapons"
_EACH_WEAPON = "con|with [la|el] <weapon> y|and [la|el] <weapon2>"
_ATTACKS = "ataca|attacks [a|al]"

ACTION_PHRASES = [
    Rewrite(
        f"{_STARTS} <opening> o|or [se] {_FALLS}",
        "{prolonged|extended|roll} {opening} else fall them {number} {word}",
        "tirar Orc destreza dif 7 o cae 4 metros",
        "roll Orc dexterity difficulty=7 else fall them 4",
    ),
    Rewrite(
        f"{_IF_IT_FAILS} [she|he|they|se] {_FALLS}",
        "{prolonged|extended|roll} {opening} else fall them {number} {word}",
        "prolonged Orc strength 22 3 if she fails she falls 6 m",
        "prolonged Orc strength 22 3 else fall them 6",
    ),
    Rewrite(
        f"{_IF_IT_FAILS} <who> [se] {_FALLS}",
        "{prolonged|extended|roll} {opening} else fall {who} {number} {word}",
        "prolongada Orc fuerza 22 3 si falla Bea cae 6 metros",
        "prolonged Orc strength 22 3 else fall Bea 6",
    ),
    Rewrite(
        "roll <opening> si|if [she|he|they|it] falla|fallan|fails|fail <rest>",
        "roll {opening} else {rest}",
        "roll Orc strength if he fails damage them 3",
        "roll Orc strength else damage them 3",
    ),
    Rewrite(
        "attack <opening> con|with acciones|divided divididas|actions",
        "attack {opening} divided",
        "atacar Ana Orc con acciones divididas",
        "attack Ana Orc divided",
    ),
    Rewrite(
        f"when <action> falla|fails [she|he|they|se] {_FALLS}",
        "when {action} fails fall them {number} {word}",
        "when Door fails she falls 6 m",
        "when Door fails fall them 6",
    ),
]

ACTION_SENTENCES = [
    Rewrite(
        "<who> <task> [acción] extendida|prolongada|extended|prolonged [action] [de|of] <rest>",
        '{extendida|prolongada|extended|prolonged} {who} {rest} as="{task}"',
        "Orc abre la reja, extendida destreza 4 éxitos",
        'extended Orc dexterity 4 as="abre la reja"',
        is_sure=False,
        may_coin=True,
    ),
    Rewrite(
        "<who> <task> con|with <some> <number> éxitos|successes [<rest>]",
        'prolonged {who} {some} {number} successes {rest} as="{task}"',
        "Orc y Ana derriban el muro con fuerza, 10 éxitos en 4 turnos",
        'prolonged Orc,Ana strength 10 4 as="derriban el muro"',
        is_sure=False,
        may_coin=True,
    ),
    Rewrite(
        "<who> <task> <number> éxitos|successes en|in <number2> tiradas|turnos|rolls|turns de|of <trait>",
        'prolonged {who} {trait} {number} {number2} as="{task}"',
        "Orc y Ana despejan el derrumbe, 15 éxitos en 4 tiradas de fuerza",
        'prolonged Orc,Ana strength 15 4 as="despejan el derrumbe"',
        is_sure=False,
        may_coin=True,
    ),
    Rewrite(
        "<who> [tries|try|intenta|intentan|trata|tratan] [to|de] <task> <number> éxitos|successes "
        "[con|with|de|of|en|in] <trait> [<rest>]",
        'prolonged {who} {trait} {number} successes {rest} as="{task}"',
        "Orc intenta apagar el fuego, 8 éxitos con destreza",
        'prolonged Orc dexterity 8 as="apagar el fuego"',
        is_sure=False,
        may_coin=True,
    ),
    # The weapon may be in either hand, so both are offered.
    *(
        Rewrite(
            f"<fighter> {_PARRIES} {_THE_BLOW} con|with [la|el|su|the|his|her] <weapon>",
            f"dual {{fighter}} parry {hand}",
            "Ana para con la sword",
            f"dual Ana parry {hand}",
            is_sure=False,
        )
        for hand in ("main", "off")
    ),
    Rewrite(
        f"<fighter> {_PARRIES} {_THE_BLOW} {_BOTH_WEAPONS}",
        "dual {fighter} parry both",
        "Ana para con las dos armas",
        "dual Ana parry both",
    ),
    Rewrite(
        f"<fighter> {_PARRIES} el|the golpe|ataque|blow|attack",
        "dual {fighter} parry",
        "Ana para el golpe",
        "dual Ana parry",
    ),
    Rewrite("parada|parry [de] <fighter>", "dual {fighter} parry", "parada Ana", "dual Ana parry"),
    # `parar` is also to stop, so these two are only offered.
    Rewrite(f"<fighter> {_PARRIES}", "dual {fighter} parry", "Ana para", "dual Ana parry", is_sure=False),
    Rewrite("parar|para <fighter>", "dual {fighter} parry", "parar Ana", "dual Ana parry", is_sure=False),
    Rewrite(
        f"<two-armed> {_ATTACKS} <who> {_BOTH_WEAPONS}",
        "attack {two-armed} {who}",
        "Spy ataca a Ana y Orc con dos armas",
        "attack Spy Ana,Orc",
    ),
    Rewrite(  # they may hold a third weapon, which the usual attack would use
        f"<two-armed> {_ATTACKS} <who> {_EACH_WEAPON}",
        "attack {two-armed} {who}",
        "Spy ataca a Ana y Orc con mordisco y daga",
        "attack Spy Ana,Orc",
        is_sure=False,
    ),
    Rewrite(
        f"<not-two-armed> {_ATTACKS} <one> {_BOTH_WEAPONS}",
        "attack {not-two-armed} {one}",
        "Orc ataca a Ana con dos armas",
        "attack Orc Ana",
        is_sure=False,
    ),
    # With no weapon in the off hand there is no damage to work out, but the hands can still be rolled.
    Rewrite(
        f"<not-two-armed> {_ATTACKS} <one> {_BOTH_WEAPONS}",
        "dual {not-two-armed} attack",
        "Orc ataca a Ana con dos armas",
        "dual Orc attack",
        is_sure=False,
    ),
    Rewrite(
        f"<not-two-armed> {_ATTACKS} <one> con|with <some> y|and <some2>",
        "dual {not-two-armed} attack",
        "Orc ataca a Ana con espada y daga",
        "dual Orc attack",
        is_sure=False,
    ),
    Rewrite(
        f"<not-two-armed> {_ATTACKS} <one> y|and [a|al] <one2> {_BOTH_WEAPONS}",
        "dual {not-two-armed} split",
        "Orc ataca a Ana y Bea con dos armas",
        "dual Orc split",
        is_sure=False,
    ),
    Rewrite(
        "<who> joins|join [the] <action>",
        "adjust {action} join={who}",
        "Orc joins the Door",
        "adjust Door join=Orc",
    ),
    Rewrite(
        "<who> leaves|leave|quits|deja|dejan [the|el|la] <action>",
        "adjust {action} leave={who}",
        "Ana deja la Door",
        "adjust Door leave=Ana",
        is_sure=False,
    ),
    Rewrite(
        "<who> se une|unen [a|al] [la] <action>",
        "adjust {action} join={who}",
        "Orc se une a Door",
        "adjust Door join=Orc",
    ),
    Rewrite(
        "<who> helps|help|ayuda|ayudan [a|al] <actor> [<purpose>]",
        "adjust {actor} join={who}",
        "Orc ayuda a Ana con la puerta",
        "adjust Door join=Orc",
        is_sure=False,
    ),
    Rewrite(
        "<who> tries|try|intenta|intentan|trata|tratan [to|de] <some> <number> <rest>",
        'prolonged {who} {number} {rest} as="{some}"',
        "Orc intenta abrir la reja, 12 éxitos en 3 turnos de fuerza",
        'prolonged Orc strength 12 3 as="abrir la reja"',
        is_sure=False,
    ),
    Rewrite(
        "<heading> <clock-size>",
        "clock {heading} {clock-size}",
        "Escape: 8-clock",
        "clock Escape 8",
        may_coin=True,
    ),
    Rewrite("<clock> <signed>", "tick {clock} {signed}", "Alarm +2", "tick Alarm 2"),
    Rewrite(
        "[the|la|el] <clock> [goes] down|back|drops|baja|retrocede [by] <number>",
        "tick {clock} -{number}",
        "the Alarm goes down by 1",
        "tick Alarm -1",
        is_sure=False,
    ),
    Rewrite(
        "[the|la|el] <clock> [goes] down|back|drops|baja|retrocede",
        "tick {clock} -1",
        "la Alarm retrocede",
        "tick Alarm -1",
        is_sure=False,
    ),
    Rewrite(
        "take|subtract|resta|quita|baja <number> from|off|a|al|de [the|la] <clock>",
        "tick {clock} -{number}",
        "resta 1 a la Alarm",
        "tick Alarm -1",
    ),
    Rewrite("<action> <signed> [<rest>]", "adjust {action} {signed} {rest}", "Door +2", "adjust Door +2"),
]
