"""How the game in play names and numbers its rounds.

Messages are written in the standard game's words, where a turn is the time in which everyone acts once. A
game that calls that a round keeps "turn" for one creature's part, so only the messages listed here change.
"""

import re
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rules.model.pack import Pack

# The messages in which a turn is the whole round. One with a plural is listed by its singular.
OF_WHOLE_ROUNDS = frozenset(
    (
        " · turn {turn} · {count:characters}",
        "2t: two turns left; 2d, two days. ~3: about three turns to go.",
        "An action rolls each turn, for {limit} turns at most. For longer, give it `days=N`.",
        "Back to {encounter:title}, turn {turn}. {what}",
        "Counted in turns, and so left as they were: {names:terms}.",
        "Days are not turns, so these are still in danger: {who:names}.",
        "Give a length from 1 turn to {limit} days.",
        'Give the whole damage a turn, with no sign, not "{word}".',
        "Give turns or days, not both.",
        "Go to whoever acts next. After the last, step the turn.",
        "Hazard {name} is saved: {kind:term}, {damage} a turn{turns:for}.",
        "Hurt every turn, from the next one until rescued.",
        "In danger, which goes on turn by turn meanwhile: {who:names}.",
        "Last turn of {action}: needs {remaining} more ({chance:percent}).",
        "Let someone act out of order. It never steps the turn.",
        "Next turn",
        "No time can pass while {dangers:all}. Play it out in turns first.",
        "One roll a turn, until enough have succeeded. Several each keep their own count.",
        "Run a command after some turns, or some time.",
        "Step the turn, once or several times.",
        "Step until something happens, 100 turns at most.",
        "Successes add up each turn, alone or together.",
        "The turn",
        "The turn on which they arrive. Leave it empty if they are there from the start.",
        "These go by turns, and stand still meanwhile: {what:names}.",
        "This counts turns. To let time pass, write {lines:commands}.",
        "Turn {turn}",
        "Turn {turn}.",
        "Turns belong to a hazard, as in `place {name:quoted} fire small 3`.",
        "a hazard's dice are rolled anew each turn",
        "a project: it rolls each day, not each turn",
        "a size, or damage a turn",
        "a task of several turns",
        "after the last, the turn steps",
        "arrives on turn {turn}",
        "at most this many turns",
        "be hurt every turn",
        "end what is counted in turns",
        "how long: 3 turns, or 10 min",
        "how many turns",
        "hurt every turn",
        "it is turn {turn} of day {day}",
        "judge it only when the turns run out",
        "more foes in a few turns",
        "only what is counted in turns",
        "step the turn",
        "turn",
        "turns",
        "turns left",
        "turns of breath left",
        "{action} goes by turns. Give `turns=N`.",
        "{amount} damage{kind:from} a turn",
        "{count}t",
        "{damage} a turn{turns:for}",
        "{encounter:title} · turn {turn}",
        "{n} turn",
        "{n} turn left",
        "{place}: {kind:term}, {damage} a turn{turns:for}.",
        "{who} is caught in {ability:both}: {damage} damage{kind:from} a turn.",
        "{who} is caught in {kind:term}: {damage} a turn{turns:for}.",
        "{who}: {kind:term}, {damage} a turn{turns:for}",
        "↓2: down in two turns; ↓~2, in about two. @: a place.",
    )
)
# For each language, the word for a turn and the word for a round. In Spanish they have the same gender.
_WORDS = {"en": ("turn", "round"), "es": ("turno", "asalto")}
_KEPT = re.compile(r"(`[^`]*`|\{[^{}]*\})")  # what is to be typed, and the names of values
_SHORT_FOR_TURNS = re.compile(r"(?<=[0-9}])t\b")

# A program shows one campaign at a time, to the GM and to the players' pages alike.
_in_play: "Pack | None" = None


def use_rounds_of(pack: "Pack | None") -> None:
    """Word all messages from now on as this game does, or with None, as the standard game does."""
    global _in_play
    _in_play = pack


def game_in_play() -> "Pack | None":
    """Return the pack whose words the messages now take, if one has been named."""
    return _in_play


def says_round() -> bool:
    """Return whether the game in play says "round" where the standard game says "turn"."""
    return _in_play is not None and _in_play.rounds.called == "round"


def round_number(stepped: int) -> int:
    """Return the number that is shown for the round in play once so many have been stepped."""
    return stepped + (_in_play.rounds.first if _in_play else 0)


def is_numbered(stepped: int) -> bool:
    """Return whether the round's number is shown once so many have been stepped."""
    return bool(stepped) or _in_play is None or _in_play.rounds.counted


def in_the_games_words(template: str, text: str, language: str) -> str:
    """Return `text`, a template in some language, with the game's own words for a round and the stash."""
    if _in_play and _in_play.stash and language == "en" and "stash" in text:
        pieces, called = _KEPT.split(text), _in_play.stash.replace("{", "").replace("}", "")
        pieces[::2] = [prose.replace("he stash", f"he {called}") for prose in pieces[::2]]
        text = "".join(pieces)
    if not (says_round() and template in OF_WHOLE_ROUNDS):
        return text
    turn, word = _WORDS[language]
    pieces = _KEPT.split(_SHORT_FOR_TURNS.sub(word[0], text))
    pieces[::2] = [
        prose.replace(turn, word).replace(turn.capitalize(), word.capitalize()) for prose in pieces[::2]
    ]
    return "".join(pieces)
