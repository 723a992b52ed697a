"""Sentences that pass time, or say when something is to happen: at someone's fall, or on a later day."""

from rules.language.rewrite import Rewrite
from rules.model.terms import FALLS_DOWN, Term

_FALLS = "|".join(word for word in FALLS_DOWN.spellings if " " not in word)
_THEN = "[then|entonces]"
# After `falls`, these tell of another kind of fall or of a second condition. No timer can wait for those.
_ANOTHER_FALL = Term(
    *(
        "into",
        "down",
        "al",
        "in",
        "off",
        "from",
        "on",
        "onto",
        "over",
        "through",
        "out",
        "back",
        "asleep",
        "prone",
    ),
    *("en", "por", "de", "del", "desde", "sobre", "dormido", "dormida"),
    *("or", "o", "and", "y"),
)
_EXCEPT = Term("except", "salvo", "even", "excepto", "menos", "incluso", "aun")  # before a closing `if`


def changes_the_fall(start: str, held: str) -> bool:
    """Return whether the words after `when WHO falls` say more of when it is to run, and not just what."""
    words = held.split()
    is_more = _ANOTHER_FALL.matches(words[0]) or _EXCEPT.matches(words[-1])
    return FALLS_DOWN.matches(start.split()[-1]) and is_more


AT_A_FALL = [
    Rewrite(
        f"when <fallen> {_FALLS} then|entonces <rest>",
        "when {fallen} falls {rest}",
        "when Orc falls then flee guards",
        "when Orc falls flee guards",
    ),
    Rewrite(
        f"when {_FALLS} <fallen> {_THEN} <rest>",
        "when {fallen} falls {rest}",
        "cuando caiga Orc huyen los guards",
        "when Orc falls flee guards",
    ),
]


def if_someone_falls(who: str, opening: str) -> list[tuple[Rewrite, str]]:
    """Return each rewrite for `if WHO falls, WHAT`, with the slot that holds that consequence.

    `who` is the slot to take the name, and `opening` the one to take a consequence that comes first.
    """
    forms = [
        (f"if|when|once|si|cuando <{who}> {_FALLS} {_THEN} <rest>", "rest", "if Orc falls the guards flee"),
        (f"si {_FALLS} <{who}> {_THEN} <rest>", "rest", "si cae Orc, huyen los guards"),
        (f"<{opening}> if|when|once|si|cuando <{who}> {_FALLS}", opening, "the guards flee if Orc dies"),
        (f"<{opening}> si|cuando {_FALLS} <{who}>", opening, "los guards huyen si cae el Orc"),
    ]
    return [
        (Rewrite(pattern, f"when {{{who}}} falls {{{what}}}", example, "when Orc falls flee guards"), what)
        for pattern, what, example in forms
    ]


LATER = [
    *(rewrite for rewrite, _what in if_someone_falls(who="fallen", opening="opening")),
    Rewrite(
        "tomorrow|mañana <rest>", "in 1 day {rest}", "mañana llega el barco", "in 1 day remind llega el barco"
    ),
    Rewrite(
        "pasado mañana <rest>",
        "in 2 days {rest}",
        "pasado mañana llega el barco",
        "in 2 days remind llega el barco",
    ),
    Rewrite(  # `por la mañana` is the morning, so this is only offered
        "<text> tomorrow|mañana",
        "in 1 day {text}",
        "dawn comes tomorrow",
        "in 1 day remind dawn comes",
        is_sure=False,
    ),
    Rewrite("each day <rest>", "every 1 day {rest}", "each day Orc takes 1", "every 1 day damage Orc 1"),
    Rewrite(
        "todos los días <rest>", "every 1 day {rest}", "todos los días llueve", "every 1 day remind llueve"
    ),
    Rewrite(
        "<text> each|every|cada day|día",
        "every 1 day {text}",
        "Orc takes 1 every day",
        "every 1 day damage Orc 1",
    ),
]

TIME_SENTENCES = [
    Rewrite("short|long rest", "rest players {short|long}", "long rest", "rest players long"),
    Rewrite("short|long rest [for] <who>", "rest {who} {short|long}", "long rest for Orc", "rest Orc long"),
    Rewrite(
        "<who> [take|takes] [a] short|long rest",
        "rest {who} {short|long}",
        "Orc takes a long rest",
        "rest Orc long",
    ),
    Rewrite(
        "[they|we] spend|pasan|pasamos the|la night|noche [<no-numbers>]",
        "rest players long",
        "pasan la noche en la venta",
        "rest players long",
        is_sure=False,
    ),
    Rewrite("<turns> later|pass|passes|después", "wait {turns}", "2 min later", "wait 2 min"),
    Rewrite("<days> later|pass|passes|después", "days {days}", "a week later", "days 7"),
    Rewrite("pasa|pasan|transcurre|transcurren <rounds>", "next {rounds}", "pasan 3 asaltos", "next 3"),
    Rewrite("pasa|pasan|transcurre|transcurren <time>", "wait {time}", "pasan 20 min", "wait 20 min"),
    Rewrite("pasa|pasan|transcurre|transcurren <days>", "days {days}", "pasa una semana", "days 7"),
    Rewrite("[al] día siguiente", "days 1", "al día siguiente", "days 1"),
    Rewrite("viaja|viajan|viajamos [durante] <days>", "days {days}", "viajan tres días", "days 3"),
    Rewrite(
        "<who> descansa|descansan|rest|rests",
        "rest {who} long",
        "Orc descansa",
        "rest Orc long",
        is_sure=False,
    ),
    Rewrite(
        "<who> descansa|descansan|rest|rests",
        "rest {who} short",
        "Orc rests",
        "rest Orc short",
        is_sure=False,
    ),
    Rewrite("new|nuevo|nueva|nuevos|nuevas round|turn|ronda|turno|asalto", "next", "new round", "next"),
    Rewrite("new|nuevo|nueva|nuevos|nuevas day|día", "days 1", "new day", "days 1"),
    Rewrite(
        "new|nuevo|nueva|nuevos|nuevas session|sesión [<rest>]", "session {rest}", "new session", "session"
    ),
]
