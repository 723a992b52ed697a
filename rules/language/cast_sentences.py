"""Sentences about who comes, hides or leaves: `new Ogre hp 59`, `Orc runs away`."""

from rules.language.condition_sentences import IS
from rules.language.rewrite import Rewrite

_HIDES = "[se] hides|hide|esconde|esconden|oculta|ocultan"

CAST_SENTENCES = [
    Rewrite(
        "reveal|unhide|revelar|revela|aparece|aparecen [a|al] <who>",
        "set {who} visible",
        "reveal Spy",
        "set Spy visible",
    ),
    Rewrite(
        "show|muestra|mostrar [a|al] <who>", "set {who} visible", "show Spy", "set Spy visible", is_sure=False
    ),
    Rewrite(
        "<hidden> appears|appear|arrives|arrive|aparece|aparecen|llega|llegan",
        "set {hidden} visible",
        "Spy appears",
        "set Spy visible",
    ),
    Rewrite(
        "hide|oculta|ocultar|esconde|esconder [a|al] <who>",
        "set {who} hidden",
        "hide the Orc",
        "set Orc hidden",
    ),
    Rewrite(
        "<npcs> is|are|está|están hidden|oculto|oculta|ocultos|ocultas|escondido|escondida|escondidos",
        "set {npcs} hidden",
        "el Orc está oculto",
        "set Orc hidden",
    ),
    Rewrite(
        "[<players>] [aún|todavía] no|don't|cannot|can't ven|see [a|al] <who> [aún|todavía|yet]",
        "set {who} hidden",
        "los jugadores no ven al Orc todavía",
        "set Orc hidden",
        is_sure=False,
    ),
    # The standard game knows a trait only as it is spelt on the sheet.
    Rewrite(f"<players> {_HIDES}", "roll {players} stealth", "Ana hides", "roll Ana stealth", is_sure=False),
    Rewrite(
        f"<players> {_HIDES}", "roll {players} sigilo", "Bea se esconde", "roll Bea sigilo", is_sure=False
    ),
    Rewrite(
        f"<who> {_HIDES}",
        "set {who} hidden",
        "Orc hides",
        "set Orc hidden",
        is_sure=False,
    ),
    Rewrite(
        "<who> runs|run|se away|off|va|van|larga|largan|escapa|escapan",
        "flee {who}",
        "Orc runs away",
        "flee Orc",
    ),
    Rewrite(
        "<rest-of-a-group> [se] run|flee|escape|huyen|escapan|van|largan [away|off]",
        "flee {rest-of-a-group}",
        "the other guards run away",
        "flee Guard1,Guard2",
        is_sure=False,
    ),
    Rewrite("<who> escapes|escapa|escapan", "flee {who}", "Orc escapa", "flee Orc", is_sure=False),
    Rewrite(
        "vuelve|regresa <newcomer>", "add {newcomer}", "vuelve Cave Bear", 'add "Cave Bear"', is_sure=False
    ),
    Rewrite(
        "<some> returns|vuelve|regresa", "add {some}", "Cave Bear returns", 'add "Cave Bear"', is_sure=False
    ),
    Rewrite(
        "aparece|aparecen|llega|llegan <amount> <newcomer>",
        "add {amount} {newcomer}",
        "aparecen 2 cave bears",
        'add "Cave Bear" x2',
    ),
    Rewrite(
        "aparece|aparecen [un|una] <newcomer>",
        "add {newcomer}",
        "aparece un Cave Bear",
        'add "Cave Bear"',
        is_sure=False,
    ),
    Rewrite(
        "<bare-noun> shows|turns|appears|arrives|aparece|llega [up] use|usa|as|como [a|an|un|una] <newcomer>",
        "add {newcomer} named={bare-noun}",
        "Hakim shows up, use a Cave Bear",
        'add "Cave Bear" named=Hakim',
        is_sure=False,
    ),
    Rewrite("<side> <rest>", "add {rest} {side}=yes", "pc Cid hp 30", "add Cid player hp=30", may_coin=True),
    Rewrite(
        "new|nuevo|nueva|nuevos|nuevas <side> <rest>",
        "add {rest} {side}=yes",
        "nuevo pnj Cid",
        "add Cid npc",
        may_coin=True,
    ),
    Rewrite(
        "new|nuevo|nueva|nuevos|nuevas <own-verb> <rest>",
        "{own-verb} {rest}",
        "new place Attic",
        "place Attic",
        may_coin=True,
    ),
    Rewrite(
        "new|nuevo|nueva|nuevos|nuevas <sheet>",
        "add {sheet}",
        "new Ogre hp 59",
        "add Ogre hp=59",
        may_coin=True,
    ),
    Rewrite("new|nuevo|nueva|nuevos|nuevas <newcomer>", "add {newcomer}", "new Cave Bear", 'add "Cave Bear"'),
    Rewrite(
        "<word> is|es [a|an|un|una] player|pc|jugador|jugadora|pj [with|con] <rest>",
        "add {word} player {rest}",
        "Cid is a player with hp 30",
        "add Cid player hp=30",
        is_sure=False,
    ),
    Rewrite(
        "<word> is|es [a|an|un|una] <text> with|con <sheet>",
        "add {word} {sheet}",
        "Grak is an ogre with 59 hp",
        "add Grak hp=59",
        is_sure=False,
    ),
    Rewrite("<sheet>", "add {sheet}", "Ogre hp 59", "add Ogre hp=59", is_sure=False),
    Rewrite(f"<who> {IS} visible", "set {who} visible", "Spy is visible", "set Spy visible"),
]
