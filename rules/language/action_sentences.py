"""Rewrites for a fall that follows from an action's failure, as a GM's notes put it."""

from rules.language.rewrite import Rewrite

_STARTS = "prolonged|extended"
_IF_IT_FAILS = f"{_STARTS} <opening> si|if [she|he|they|it] falla|fallan|fails|fail"
_FALLS = "cae|caen|falls|fall <number> [<word>]"  # the word is the unit

FALLS_ON_FAILURE = [
    Rewrite(
        f"{_IF_IT_FAILS} [she|he|they|se] {_FALLS}",
        "{prolonged|extended} {opening} else fall them {number} {word}",
        "prolonged Orc strength 22 3 if she fails she falls 6 m",
        "prolonged Orc strength 22 3 else fall them 6",
    ),
    Rewrite(
        f"{_IF_IT_FAILS} <who> [se] {_FALLS}",
        "{prolonged|extended} {opening} else fall {who} {number} {word}",
        "prolongada Orc fuerza 22 3 si falla Bea cae 6 metros",
        "prolonged Orc strength 22 3 else fall Bea 6",
    ),
    Rewrite(
        f"when <action> falla|fails [she|he|they|se] {_FALLS}",
        "when {action} fails fall them {number} {word}",
        "when Door fails she falls 6 m",
        "when Door fails fall them 6",
    ),
]
