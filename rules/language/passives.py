"""The rewrites that turn a passive sentence round, so that whoever does it comes first."""

from rules.language.rewrite import Rewrite

_IS = "[is|are|was|were|gets|get|got|es|son|fue|fueron|está|queda]"


def _turned_round(participles: str, verb: str, example: str, gives: str) -> Rewrite:
    """Return the rewrite that says of these participles what the verb says."""
    pattern = f"<who> {_IS} {participles} by|por <one> [<rest>]"
    return Rewrite(pattern, f"{{one}} {verb} {{who}} {{rest}}", example, gives)


PASSIVES = [
    _turned_round(
        "attacked|atacado|atacada|atacados", "attacks", "Ana was attacked by Orc", "attack Orc Ana"
    ),
    _turned_round(
        "hit|hurt|wounded|struck|stabbed|slashed|shot|bitten|golpeado|golpeada|herido|herida",
        "hits",
        "Orc hit by Ana for 8",
        "damage Orc 8",
    ),
    _turned_round("healed|cured|curado|curada", "heals", "Ana healed by Bea for 3", "heal Ana 3"),
    _turned_round("killed|slain|matado|matada|muerto|muerta", "kills", "Orc is killed by Ana", "kill Orc"),
]
