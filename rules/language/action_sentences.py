"""Rewrites for what a GM's notes say around a long action: a fall for failing, or a divided attack."""

from rules.language.rewrite import Rewrite

_STARTS = "prolonged|extended|roll"
_IF_IT_FAILS = f"{_STARTS} <opening> si|if [she|he|they|it] falla|fallan|fails|fail"
_FALLS = "cae|caen|falls|fall <number> [<word>]"  # the word is the unit

ACTION_PHRASES = [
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
