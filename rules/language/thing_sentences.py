"""The rewrites for things and money: `party gets 23 gp`, `Ana drinks a potion`, `botín: 40 mp`."""

from rules.language.rewrite import Rewrite

_GETS = "gets|get|gains|gain|finds|find|earns|earn|receives|receive|wins|win"
_GETS += "|recibe|reciben|gana|ganan|encuentra|encuentran|cobra|cobran|consigue|consiguen|obtiene|obtienen"
_BUYS = "buys|buy|compra|compran"
_PICKS_UP = "takes|take|grabs|picks|keeps|coge|cogen|agarra|recoge|guarda"
_KEEPS = "se queda|quedan|lleva|llevan|guarda [con]"
_STEALS = "takes|take|steals|loots|gets|receives|coge|roba|quita|recibe"
_GIVES = "gives|give|hands|passes|pays|pay|da|dan|entrega|entregan|pasa|paga|pagan"
_PAYS = "pays|pay|paga|pagan"
_LOSES = "loses|lose|drops|pierde|pierden"
_CONSUMES = "drinks|drink|quaffs|eats|eat|bebe|beben|come|comen|consume|consumen"
_PUTS = "puts|leaves|adds|mete|deja|pone|guarda|aporta"
_SPLIT = "[se|nos|they|we] split|divide|reparte|reparten|repartimos"
_AMONG = "[between|among|entre]"

THING_SENTENCES = [
    Rewrite(
        f"[<stash>] [they|we] {_GETS} <opening> [and|y] [se] [lo|la|los|las] "
        "split|splits|share|divide|reparte|reparten [it|them]",
        "share {opening} players found",
        "party finds 120 gp, split it",
        "share 120 gp players found",
    ),
    Rewrite(
        "[they|we] find|encuentran|encontramos|consiguen|cobran <things>",
        "give stash {things}",
        "they find 60 gp",
        "give stash 60 gp",
    ),
    Rewrite(
        "gastan|gastamos|pagan|pagamos <paid-thing>",
        "spend stash {paid-thing}",
        "gastan 4 gp",
        "spend stash gp 4",
    ),
    Rewrite(
        "<stash> has|have|carries|tiene|tienen|lleva|llevan <things>",
        "give stash {things}",
        "el grupo tiene 5 gp",
        "give stash 5 gp",
    ),
    Rewrite(
        "<one> carries|lleva <rest>",
        "set {one} carries {rest}",
        "Ana lleva un hacha daño 4 y una cuerda",
        "set Ana carries un hacha daño 4 y una cuerda",
        is_sure=False,
    ),
    Rewrite(
        "<no-numbers> costs|cuesta <spent> a|per|al|por day|night|día|noche",
        "every 1 day spend stash {spent}",
        "the inn costs 2 gp a day",
        "every 1 day spend stash gp 2",
        is_sure=False,
    ),
    Rewrite(f"<holder> {_GETS} <things>", "give {holder} {things}", "party gets 23 gp", "give stash 23 gp"),
    Rewrite(
        f"<who> {_GETS} <things> each|apiece",
        "give {who} {things}",
        "party gets 23 gp each",
        "give players 23 gp",
    ),
    Rewrite(
        f"<who> {_GETS} <things> cada uno|una",
        "give {who} {things}",
        "el grupo recibe 23 gp cada uno",
        "give players 23 gp",
    ),
    Rewrite(
        f"<holder> {_GETS} <number> <some> worth|de <number2> gp|po each|cada [uno|una]",
        'give {holder} {number} "{some} ({number2} {gp|po})"',
        "party gets 3 garnets worth 50 gp each",
        'give stash 3 "garnets (50 gp)"',
        is_sure=False,
    ),
    Rewrite(
        f"<holder> {_PICKS_UP}|{_GETS} [up] the|a|an|el|la|un|una <some> "
        "worth|valorado|valorada [en] <number> gp|po",
        'give {holder} 1 "{some} ({number} {gp|po})"',
        "Ana takes the crown worth 500 gp",
        'give Ana 1 "crown (500 gp)"',
        is_sure=False,
    ),
    Rewrite(
        f"<holder> {_PICKS_UP}|{_GETS} [up] the|a <plus> <some>",
        'give {holder} 1 "+{plus} {some}"',
        "Ana takes the +1 longsword",
        'give Ana 1 "+1 longsword"',
        is_sure=False,
    ),
    Rewrite("<things> each|apiece", "give players {things}", "600 xp each", "give players 600 xp"),
    Rewrite(
        "<things> por cabeza|persona",
        "give players {things}",
        "50 gp por cabeza",
        "give players 50 gp",
    ),
    Rewrite(
        "<opening-things> to|for|a|al|para <holder>",
        "give {holder} {opening-things}",
        "5 gp para Bea",
        "give Bea 5 gp",
    ),
    Rewrite(
        "loot|treasure|botín|tesoro <any-things>",
        "give stash {any-things}",
        "loot: 42 gp, brass key",
        "give stash 42 gp, 1 brass key",
    ),
    Rewrite("<holder> <things-more>", "give {holder} {things-more}", "Ana +5 gp", "give Ana 5 gp"),
    Rewrite("<holder> <things-fewer>", "spend {holder} {things-fewer}", "Ana -2 gp", "spend Ana gp 2"),
    Rewrite(f"<holder> {_BUYS} <things>", "give {holder} {things}", "Bea buys a potion", "give Bea 1 potion"),
    Rewrite(
        f"<holder> {_BUYS} <things> for|por <things2>",
        "give {holder} {things} paying {things2}",
        "Ana buys a potion for 5 gp",
        "give Ana 1 potion paying=5 gp",
    ),
    Rewrite(
        "[they|we] buy|compran|compramos <things> for|por <things2>",
        "give stash {things} paying {things2}",
        "compran 2 potions por 6 gp",
        "give stash 2 potions paying=6 gp",
    ),
    Rewrite(
        "<holder> sells|sell|vende|venden <things> for|por <things2>",
        "give {holder} {things2} paying {things}",
        "Ana sells a potion for 5 gp",
        "give Ana 5 gp paying=1 potion",
    ),
    Rewrite(
        f"<people> {_PICKS_UP}|toma [up] <stashed>",
        "give {people} {stashed} from=stash",
        "Bea coge la key",
        "give Bea 1 key from=stash",
    ),
    Rewrite(
        f"<people> {_KEEPS} <stashed>",
        "give {people} {stashed} from=stash",
        "Bea se queda con la key",
        "give Bea 1 key from=stash",
    ),
    Rewrite(
        f"<holder> {_PICKS_UP}|toma|steals|roba [up] <noted>",
        "give {holder} {noted}",
        "Bea takes the green jade idol",
        "give Bea 1 green jade idol",
    ),
    Rewrite(
        f"<holder> {_KEEPS} <noted>",
        "give {holder} {noted}",
        "Bea se lleva el green jade idol",
        "give Bea 1 green jade idol",
    ),
    Rewrite(
        f"<holder> {_KEEPS} <partly-noted>",
        "give {holder} {partly-noted}",
        "Bea se lleva el idol",
        "give Bea 1 green jade idol",
        is_sure=False,
    ),
    Rewrite(
        f"<holder> {_PICKS_UP}|toma|steals|roba|{_GETS} [up] <partly-noted>",
        "give {holder} {partly-noted}",
        "Bea coge el idol",
        "give Bea 1 green jade idol",
        is_sure=False,
    ),
    Rewrite(
        f"<holder> {_PICKS_UP}|toma [up] <unstashed>",
        "give {holder} {unstashed}",
        "Bea picks up a potion",
        "give Bea 1 potion",
        is_sure=False,  # it may be someone else's, and not one more
    ),
    Rewrite(
        f"<holder> [le] {_STEALS} <things> from|de|del|a|al <holder2>",
        "give {holder} {things} from={holder2}",
        "Bea steals 3 gp from Ana",
        "give Bea 3 gp from=Ana",
    ),
    Rewrite(
        "<holder> loots|loot|searches|saquea|saquean|desvalija|registra [a|al] <who>",
        "give {holder} all from={who}",
        "Bea loots Ana",
        "give Bea all from=Ana",
    ),
    Rewrite(
        f"<holder> [le|les] {_GIVES} <any-things> to|a|al <holder2>",
        "give {holder2} {any-things} from={holder}",
        "Ana da 10 gp a Bea",
        "give Bea 10 gp from=Ana",
    ),
    Rewrite(
        f"<holder> [le|les] {_GIVES} [a|al] <holder2> <things>",
        "give {holder2} {things} from={holder}",
        "Ana gives Bea the potion",
        "give Bea 1 potion from=Ana",
    ),
    Rewrite(
        f"<one> {_PUTS} <things> in|into|to|en|al <stash>",
        "give stash {things} from={one}",
        "Ana mete 5 gp en el fondo",
        "give stash 5 gp from=Ana",
    ),
    Rewrite(f"<holder> {_PAYS} <paid>", "spend {holder} {paid}", "el grupo paga 8 gp", "spend stash gp 8"),
    Rewrite(
        f"<holder> {_PAYS} <paid> for|por|en|de <purpose>",
        "spend {holder} {paid}",
        "Ana pays 5gp for rooms",
        "spend Ana gp 5",
        is_sure=False,
    ),
    Rewrite(f"<holder> {_LOSES} <spent>", "spend {holder} {spent}", "Ana pierde 3 gp", "spend Ana gp 3"),
    Rewrite(
        "<one> loses <known-things> to <holder>",
        "give {holder} {known-things} from={one}",
        "Ana loses 3 gp to Bea",
        "give Bea 3 gp from=Ana",
    ),
    Rewrite(
        "take|remove|quita|quitar|quítale|resta <spent> from|off|a|de <holder>",
        "spend {holder} {spent}",
        "quita 3 gp a Ana",
        "spend Ana gp 3",
    ),
    Rewrite(f"<one> [se] {_CONSUMES} <things>", "use {one} {things}", "Ana drinks a potion", "use Ana sip"),
    Rewrite(
        f"everyone|everybody|each|todos|cada [uno] [se] {_CONSUMES} <for-each-player>",
        "spend stash {for-each-player}",
        "todos consumen 2 gp",
        "spend stash gp 4",
        is_sure=False,
    ),
    Rewrite(
        "<one> lights|enciende <known-things>",
        "use {one} {known-things}",
        "Ana lights a potion",
        "use Ana sip",
    ),
    Rewrite(
        "<one> lights|enciende [a|the|his|her|una|la|su] torch|antorcha",
        "condition {one} {torch|antorcha} 1 h",
        "Bea enciende una antorcha",
        "condition Bea antorcha 1 h",
        is_sure=False,
    ),
    Rewrite("<one> se toma <things>", "use {one} {things}", "Ana se toma una potion", "use Ana sip"),
    Rewrite(f"{_SPLIT} <uncounted> {_AMONG} [<who>]", "share {uncounted} {who}", "split the gp", "share gp"),
    Rewrite(
        f"{_SPLIT} <stashed> {_AMONG} [<who>]",
        "share {stashed} {who}",
        "split 10 gp",
        "share 10 gp",
        is_sure=False,
    ),
    Rewrite(
        f"{_SPLIT} <things> {_AMONG} [<who>]",
        "share {things} {who} found",
        "split 300gp between the party",
        "share 300 gp players found",
        is_sure=False,
    ),
    Rewrite(
        "<one> carries|has|lleva|tiene <things>",
        "set {one} carries {things}",
        "Bea lleva 3 potions",
        "set Bea carries 3 potions",
    ),
    # It is last, so that in `Ana gets the bell` giving is offered first.
    Rewrite(
        "<who> gets <word> [<rest>]",
        "condition {who} {word} {rest}",
        "Orc gets angry",
        "condition Orc angry",
        is_sure=False,
    ),
]

# For a line that has its verb, with the rest in another order than the grammar's.
THINGS_OTHERWISE = [
    Rewrite("spend <holder> <paid-thing>", "spend {holder} {paid-thing}", "Ana gasta 2 gp", "spend Ana gp 2"),
    Rewrite(
        "spend <holder> <spent> on|for|en|por <purpose>",
        "spend {holder} {spent}",
        "el grupo gasta 2 gp en vino",
        "spend stash gp 2",
        is_sure=False,
    ),
    Rewrite("use <user-and-ability>", "use {user-and-ability}", "use Ana a potion", "use Ana sip"),
    Rewrite("use <user-and-thing>", "spend {user-and-thing}", "Ana usa 2 gp", "spend Ana gp 2"),
]

# Without these, `add` would make characters of things.
THINGS_FIRST = [
    Rewrite(
        "add <known-things> to|a|al <holder>",
        "give {holder} {known-things}",
        "add 5 gp to Ana",
        "give Ana 5 gp",
    ),
    Rewrite(
        "add <number> <known-things>",
        "give stash {number} {known-things}",
        "add 5 gp",
        "give stash 5 gp",
        is_sure=False,
    ),
]
