"""Finds what the rules can play from a sentence: an action, a danger, a timer, or what each day brings."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence

from campaigns.notebook.offers.actions import action_in
from campaigns.notebook.offers.dangers import danger_in, place_in
from campaigns.notebook.offers.loot import COINS, amount_of, coin_of
from campaigns.notebook.offers.offer import NotesOffer
from campaigns.notebook.offers.prose import Found, Prose, any_of, on_one_line, whole
from campaigns.notebook.offers.surroundings import Surroundings
from campaigns.notebook.offers.times import When, falls_in, time_in
from rules.language.goods import THE
from rules.language.synonyms import synonyms_of
from rules.language.things import things_meant
from rules.language.words import in_quotes, quote
from rules.model import terms
from rules.model.records import replace

_LONGEST = 400  # letters of a sentence; a longer one is no rule
_A_DAY = re.compile(
    rf"(?:/ ?|\b(?:por|al|per|a|cada|each|every|la) ){any_of('day', 'día', 'night', 'noche')}\b",
    re.IGNORECASE,
)
_A_HEAD = whole("cabeza", "persona", "cada uno", "head", "person", "apiece", "per character")
_EARNS = whole("earn", "earns", "gana", "ganan", "pays", "paga", "wage", "wages", "sueldo")
_HEALS = re.compile(
    rf"\b{any_of('heal', 'regain', 'recover', *synonyms_of('heal'))} "
    rf"(?P<points>[0-9]{{1,3}}) {any_of(terms.HIT_POINTS)} ",
    re.IGNORECASE,
)
_FLEES = whole("flee", "huir", *synonyms_of("flee"))
_STAYS = re.compile(r" (?:se quedan?|esperan?|stays?|waits?|remains?) (?=(?:en|in) )")
_ARTICLE = re.compile(rf"^{any_of(THE)} ", re.IGNORECASE)
_BETWEEN_NAMES = re.compile(rf" {any_of(terms.AND, 'e')} ")
_WHOEVER = re.compile(
    r"\b(?:quien(?:es)?|(?:el|la|los|las) que|si alguien|whoever|(?:anyone|those) who|if (?:anyone|someone)"
    r"|si|if|on an?|con una|en caso de)"
    r"(?: \w+){0,2}? (?:pifi\w+|fall[ae]n?|fallo|botch\w*|fumbles?|fails?|failure)\b",
    re.IGNORECASE,
)
_PUNCTUATION = " ,;:-–—"

Commands = tuple[list[str], int]  # the lines, and where in the sentence they are said


def _daily(text: str, surroundings: Surroundings) -> Commands | None:
    """Return the command for a rent or for healing by the day."""
    day = _A_DAY.search(text)
    if not day:
        return None
    if (heals := _HEALS.search(text)) and heals.end() == day.start() and surroundings.pack.health:
        return [f"rule day_heals={heals['points']}"], heals.start()
    for coins in COINS.finditer(text):
        if 0 <= day.start() - coins.end() <= len(" por cabeza y ") and not _EARNS.search(text):
            payer = "players" if _A_HEAD.search(text, coins.end()) else "stash"
            return [
                f"every 1 day spend {payer} {quote(coin_of(coins))} {amount_of(coins['amount'])}"
            ], coins.start()
    return None


def _one_called(words: str, names: Sequence[str]) -> str:
    """Return the one of some names that a few words mean, as `la capitana` does, in quotes. Or else ""."""
    said = _ARTICLE.sub("", words.strip(_PUNCTUATION))
    meant = things_meant(said, names) if said else []
    return quote(meant[0]) if len(meant) == 1 else ""


def _fleeing(text: str, names: Sequence[str]) -> str:
    """Return the command for `los matones huyen`, or "" if the words say anything else."""
    who = _FLEES.search(text) and _one_called(_FLEES.sub("", text), names)
    return f"flee {who}" if who else ""


def _reminder(text: str) -> str:
    """Return the command that reminds the GM of some words."""
    return f"remind {in_quotes(on_one_line(text).strip(_PUNCTUATION))}"


def _at_a_fall(text: str, names: Sequence[str]) -> Commands | None:
    """Return the timer for what happens when someone falls. The longest name that fits is theirs."""
    for who, what in sorted(falls_in(text), key=lambda reading: len(reading[1])):
        if fallen := _one_called(who, names):
            follows = _fleeing(what, names) or _reminder(what)
            return [f"when {fallen} falls {follows}"], max(0, text.find(who) - 2)
    return None


def _staying(text: str, surroundings: Surroundings) -> Commands | None:
    """Return the commands that leave some of the party in a place: `Ana y Bea se quedan en la sala`."""
    stays = _STAYS.search(text)
    if not stays or not (place := place_in(text[stays.end() :])):
        return None
    party = [member.name for member in surroundings.campaign.party.values()]
    named = _BETWEEN_NAMES.split(re.split("[,;:]", text[: stays.start()])[-1])
    who = [_one_called(name, party) for name in named]
    return ([f"place {place}", f"move {','.join(who)} {place}"], stays.start() + 1) if all(who) else None


def _timed(text: str, when: When, cast: Sequence[NotesOffer], names: Sequence[str]) -> list[str]:
    """Return the timers for a sentence with a time: for those who arrive or flee, or else a reminder."""
    rest = f"{text[: when.start].rstrip(_PUNCTUATION)} {text[when.end :].lstrip(' ')}"
    rest = rest.replace(" ,", ",").replace(" )", ")")
    if fleeing := _fleeing(rest, names):
        return [f"{when.timer} {fleeing}"]
    if when.timer.startswith("every"):
        return [f"{when.timer} {_reminder(text)}"]
    commands = [offer.command for offer in cast if offer.command]
    if any(line.startswith("in ") for command in commands for line in command.split("\n")):
        return []  # their own offer keeps the time, and a second would bring them twice
    if commands and all(command.startswith("add ") and "\n" not in command for command in commands):
        return [f"{when.timer} {command}" for command in commands] if when.timer else []
    return [f"{when.timer} {_reminder(rest if any(map(str.isalpha, rest)) else text)}"]


def names_around(cast: Sequence[NotesOffer], surroundings: Surroundings) -> list[str]:
    """Return the names that a section's sentences may use: of those that it offers, and of those here."""
    offered = [str(offer.details.get("name", "")) for offer in cast]
    here = [re.sub(r" [0-9]+$", "", who.name) for who in surroundings.context.scene.cast.values()]
    return [name for name in dict.fromkeys([*here, *offered]) if name]


def rules_in(
    prose: Prose, cast: Sequence[NotesOffer], names: Sequence[str], surroundings: Surroundings
) -> Iterator[Found]:
    """Yield an offer for each sentence that the rules can play. `cast` are the block's offers of people."""
    hazard, starts = "", [offer.start for offer in cast]
    for sentence in prose.sentences:
        text = sentence.text
        if len(text) > _LONGEST:
            continue
        found = action_in(text, surroundings) or _daily(text, surroundings) or _at_a_fall(text, names)
        danger = None
        if not found:
            when = time_in(text, surroundings)
            untimed = text[: when.start] + " " * (when.end - when.start) + text[when.end :] if when else text
            is_each_turn = when and when.timer == "every 1"  # which is how a hazard hurts anyway
            danger = danger_in(text if is_each_turn else untimed, hazard, surroundings, is_timed=bool(when))
            hazard = danger.hazard if danger else ""
            if danger:
                timer = when.timer if when and not (is_each_turn and hazard) else ""
                found = [f"{timer} {danger.command}"], danger.anchor
            elif when:
                here = cast[bisect_left(starts, sentence.start) : bisect_left(starts, sentence.end)]
                found = _timed(text, when, here, names), when.start
        found = found or _staying(text, surroundings)
        if found and found[0]:
            offer = prose.offer("rule", sentence.start, sentence.end, map(str.strip, found[0]))
            if danger and (whoever := _WHOEVER.search(text)):
                offer = replace(offer, only_for=whoever[0])
            yield Found(offer, sentence.start + found[1])
