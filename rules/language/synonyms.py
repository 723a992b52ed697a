"""The rewrites that give other words for a verb, such as `dmg` for `damage`."""

from rules.language.rewrite import Rewrite

SYNONYMS = [
    Rewrite("añade|agrega|spawn|create|crear|crea", "add", "spawn Wolf", "add Wolf"),
    Rewrite("attacks|atk|atks|att|ataca|atacan|pega|pegan", "attack", "atk Ana Orc", "attack Ana Orc"),
    Rewrite(
        "breathes|surfaces|surface|respira|respiran|emerge|emergen", "breathe", "breathes Bea", "breathe Bea"
    ),
    Rewrite("remove|cure|quitar|quita|limpia", "clear", "cure Ana prone", "clear Ana prone"),
    Rewrite("status", "condition", "status Orc dazed", "condition Orc dazed"),
    Rewrite(
        "dmg|hit|hurt|deal|takes|take|took|loses|lose|suffers|suffer", "damage", "dmg Orc 3", "damage Orc 3"
    ),
    Rewrite(
        "daña|herir|hiere|recibe|reciben|pierde|pierden|sufre|sufren",
        "damage",
        "herir Orc 3",
        "damage Orc 3",
    ),
    Rewrite(
        "explodes|explota|explotan|estalla|estallan", "explode", "explodes Orc small", "explode Orc small"
    ),
    Rewrite("fails|failed|falla", "fail", "failed Door", "fail Door"),
    Rewrite("falls|fell|cae|caen", "fall", "fell Orc 3", "fall Orc 3"),
    Rewrite("flees|fled|retreats|huye|huyen|retira|retiran", "flee", "huye Orc", "flee Orc"),
    Rewrite(
        "heals|healed|regains|recovers|restore|cura|curan|sana|sanar|recupera|recuperan",
        "heal",
        "restore Ana 3",
        "heal Ana 3",
    ),
    Rewrite(
        "holds|dives|dive|aguanta|aguantan|contiene|contienen|bucea|bucean", "hold", "Orc aguanta", "hold Orc"
    ),
    Rewrite(
        "drowns|drown|drowning|suffocates|suffocating|choking"
        "|ahoga|ahogan|ahogando|ahogándose|asfixia|asfixian|asfixiando",
        "choke",
        "Orc se ahoga",
        "choke Orc",
    ),
    Rewrite("extinguish|douse|apaga|apagan|apagar|rescata|rescatan", "rescue", "apagan al Spy", "rescue Spy"),
    Rewrite("init|ini", "initiative", "Orc init 12", "initiative Orc 12"),
    Rewrite(
        "dead|dies|die|died|killed|slain|mata|muere|mueren|muerto|muerta|muertos|muertas",
        "kill",
        "slain Orc",
        "kill Orc",
    ),
    Rewrite("marks|marca", "mark", "marks Ana strain 2", "mark Ana strain 2"),
    Rewrite(
        "moves|enters|enter|goes|go|climbs|mueve|mueven|entra|entran|va|van|sube|suben|baja|bajan"
        "|vamos|entramos|subimos|bajamos",
        "move",
        "mueve Orc Hall",
        "move Orc Hall",
    ),
    Rewrite("regains|recovers|recupera|recuperan", "regain", "recovers Ana arrows 2", "regain Ana arrows 2"),
    Rewrite("reminder|recuérdame|recuerda|recordatorio", "remind", "reminder dawn", "remind dawn"),
    Rewrite("rm|delete|quita|eliminar|elimina|borrar", "remove", "rm Orc", "remove Orc"),
    Rewrite("apunta|anota|anotar", "log", "anota that it rains", "log that it rains"),
    Rewrite("stops|detiene|detener|abandona", "stop", "abandona Door", "stop Door"),
    Rewrite("renombra", "rename", 'Orc renombra "Grak"', "rename Orc Grak"),
    Rewrite(
        "rests|descansa|descansan|sleep|sleeps|dormir|duerme|duermen",
        "rest",
        "sleep Orc long",
        "rest Orc long",
    ),
    Rewrite("rez|resurrect|resucitar|resucita", "revive", "rez Rat", "revive Rat"),
    Rewrite("rolls|check|tiran|lanzar", "roll", "check Orc strength", "roll Orc strength"),
    Rewrite("envía|manda", "send", "Orc envía Tower", "send Orc Tower"),
    Rewrite("change|pon|cambia", "set", "change Orc hp=3", "set Orc hp=3"),
    Rewrite("spends|gasta|gastan", "spend", "spends Ana arrows 2", "spend Ana arrows 2"),
    Rewrite("succeeds|succeeded|logra", "succeed", "succeeded Door", "succeed Door"),
    Rewrite("advance|avanza", "tick", "advance Alarm 2", "tick Alarm 2"),
    Rewrite("uses|usa|usan|casts|lanza|lanzan", "use", "casts Ana spark Orc", "use Ana spark Orc"),
    Rewrite("espera|esperan|waits", "wait", "esperan 1 min", "wait 1 min"),
]


def synonyms_of(verb: str) -> list[str]:
    """Return the other words for a verb, which is given in English."""
    return [word for rewrite in SYNONYMS if rewrite.line == verb for word in rewrite.pattern.split("|")]
