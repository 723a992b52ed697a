"""Sentences about traits, with their rolls, saves and contests: `Orc strength`, `Ana vs Orc strength`."""

from rules.language.rewrite import Rewrite
from rules.model import terms

VS = "vs|vs.|versus|against|contra|and|y"
_SAVE = "|".join((*terms.SAVE.spellings, "saves", "salva"))

ROLL_SENTENCES = [
    Rewrite(
        "<who> <trait> [<no-bare-number>]",
        "roll {who} {trait} {no-bare-number}",
        "Orc strength",
        "roll Orc strength",
    ),
    Rewrite("<who> <trait> <signed>", "set {who} {trait} {signed}", "Orc stealth +7", "set Orc stealth=+7"),
    Rewrite("<dice> [<signed>]", "roll {dice}{signed}", "1d6", "roll 1d6"),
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
    Rewrite(
        "<one> rolls|rolled [a|an] <number> [on|for|in] <trait> [<rest>]",
        "roll {one} {trait} {rest} rolled={number}",
        "Ana rolls 3 on strength",
        "roll Ana strength rolled=3",
    ),
    Rewrite(
        "<one> saca|sacó [un] <number> en <trait> [<rest>]",
        "roll {one} {trait} {rest} rolled={number}",
        "Ana saca 3 en strength",
        "roll Ana strength rolled=3",
    ),
    Rewrite(
        "<who> <trait> <number>", "roll {who} {trait} {number}", "Orc stealth 15", "roll Orc stealth dc=15"
    ),
    Rewrite(
        "<one> <trait> <number>",
        "roll {one} {trait} rolled={number}",
        "Ana stealth 17",
        "roll Ana stealth rolled=17",
    ),
    Rewrite(
        "<who> [salvación|salva|salvan] [de] <trait> [save|saves] dc|cd <number> <amount> [<kind>] [damage] "
        "half|mitad [and|y] <condition> on|si [a] fail|failure|falla|fallan",
        "damage {who} {amount} {kind} save={trait} dc={number} else condition them {condition}",
        "Orc dex save dc 14 3d6 fire half, prone on a fail",
        "damage Orc 3d6 fire save=dex dc=14 else condition them prone",
    ),
    Rewrite(
        "<who> [salvación|salva|salvan] [de] <trait> [save|saves] <halved-damage>",
        "damage {who} {halved-damage} save={trait}",
        "Ana and Orc dexterity save dc 14, 3d6 fire damage, half on a success",
        "damage Ana,Orc 3d6 fire save=dexterity dc=14",
    ),
    Rewrite(
        f"<one> <trait> {VS} <one2> [<trait2>]",
        "oppose {one} {trait} {one2} {trait2}",
        "Ana strength vs Orc",
        "oppose Ana strength Orc",
    ),
    Rewrite(
        f"<one> {VS} <one2> [en] <trait> [<trait2>]",
        "oppose {one} {trait} {one2} {trait2}",
        "Ana vs Orc strength",
        "oppose Ana strength Orc",
    ),
    Rewrite(
        f"<trait> [de] <one> {VS} <one2>",
        "oppose {one} {trait} {one2}",
        "strength Ana vs Orc",
        "oppose Ana strength Orc",
    ),
    Rewrite(
        "<trait> [check|roll] [for|de|para] <who> [<rest>]",
        "roll {who} {trait} {rest}",
        "strength for Orc",
        "roll Orc strength",
    ),
]
