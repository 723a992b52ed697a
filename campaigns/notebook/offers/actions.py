"""Finds long actions, such as `22 éxitos en 3 tiradas de Fuerza`, with the phrases of typed lines."""

import re

from campaigns.notebook.offers import game_words
from campaigns.notebook.offers.dangers import fall_in
from campaigns.notebook.offers.game_words import takes_option
from campaigns.notebook.offers.prose import any_of, on_one_line, whole
from campaigns.notebook.offers.stated_damage import damage_in
from campaigns.notebook.offers.surroundings import Surroundings
from rules.language.durations import length_ahead
from rules.language.phrases import (
    DAILY,
    DICE,
    GOOD_ROLLS,
    ROLLS,
    SUCCESSES,
    Phrase,
    counts_dice,
    phrase_ahead,
)
from rules.language.words import Words, in_quotes, quote
from rules.model import limits, terms
from rules.model.terms import Term
from rules.model.text import fold

_NEED = re.compile(rf"(?<![\w-])[0-9]{{1,3}} {any_of(SUCCESSES, GOOD_ROLLS)}\b", re.IGNORECASE)
_RACE = whole("race", "carrera", "first to", "el primero", "extendida opuesta")
_EXTENDED = whole("extendida", "extended action", "extended test", "extended roll", "extended check")
_PROLONGED = whole("prolongada", "prolonged action")
_JOINT = whole("acción conjunta", "joint action")
_SUFFERS = any_of(
    *("take", "takes", "suffer", "suffers", "lose", "loses", "fall", "falls", "be", "get", "they", "you"),
    *("sufre", "sufren", "recibe", "reciben", "pierde", "pierden", "cae", "caen", "caída", "se"),
)
# A bare `or` may only bring another trait or another need, so what follows it must tell of harm.
_HARM = rf"(?:{_SUFFERS}\b|[0-9]*d[0-9]|[0-9]+ (?:\w+ ){{0,2}}{any_of(terms.POINTS, terms.HIT_POINTS)}\b)"
_IF_IT_FAILS = re.compile(
    r"\b(?:(?:si|if)(?: \w+)? (?:fallan?|fails?)|on a fail(?:ure)?|or else|otherwise|(?:o )?si no(?=[,:])"
    rf"|(?:or?|u|si no)(?= {_HARM}))\b[,:]? (?P<what>.+)",
    re.IGNORECASE,
)
_SAYS_MORE = re.compile(rf"[,;] | {any_of(terms.AND, 'e', 'or', 'o', 'u')} ", re.IGNORECASE)
_LONGEST_NAME = 60
_TITLE = re.compile(rf"[^:(]{{3,{_LONGEST_NAME}}}?(?= ?[:(])")
# The task that opens `Forcing the door takes 12 successes` or `Forzar la puerta requiere 12 éxitos`.
_TASK = re.compile(
    r"(?:to \w+|(?!during|\w*thing)\w{2,}ing|(?!cualquier|after|either)\w+[aei]r(?:se|l[aeo]s?)?)"
    r"(?: [\w'’-]+){0,8}?"
    rf"(?= (?:will )?{any_of('take', 'takes', 'need', 'needs', 'require', 'requires')} $"
    rf"| {any_of('requiere', 'exige', 'necesita', 'cuesta', 'pide', 'lleva')} $)",
    re.IGNORECASE,
)
_A_ROLL = any_of(ROLLS, "intento", "prueba", "attempt", "check", "test", "try")
_LENGTH = r"(?:[0-9]{1,3} ?|(?:una?|media|an?|one|half an) )" + any_of(
    *("min", "minuto", "minutos", "minute", "minutes", "h", "hora", "horas", "hour", "hours"),
    *("día", "días", "day", "days", "semana", "semanas", "week", "weeks"),
)
_ONE_UNIT = any_of("minuto", "minute", "hora", "hour", "semana", "week")  # an action can roll by the day
_TIME_PER_ROLL = re.compile(
    rf"\b(?:(?:cada|each|every) {_A_ROLL}(?: \w+){{0,3}}? {_LENGTH}"
    rf"|{_LENGTH} (?:(?:por|per|cada|each|a) {_A_ROLL}|cada una|each|apiece)"
    rf"|{_A_ROLL} (?:de|of|cada|every) {_LENGTH}"
    rf"|(?:una|uno|one|once|{_A_ROLL}) (?:por|per|cada|each|every|al|a la|an?) (?:{_LENGTH}|{_ONE_UNIT}))\b",
    re.IGNORECASE,
)
_TARGET = re.compile(r"\b(?P<key>dc|cd|difficulty|dificultad) ?(?P<number>[0-9]{1,2})\b", re.IGNORECASE)


def _phrases(text: str) -> dict[Term, Phrase]:
    """Return the first phrase of each sort in a sentence. A deadline in turns counts as so many rolls."""
    words, phrases = Words(re.sub("[(),;]", " ", text.lower())), dict[Term, Phrase]()
    while words:
        phrase = phrase_ahead(words)
        if not phrase and phrases and (length := length_ahead(words)) and length.unit is terms.TURNS:
            phrase = Phrase(ROLLS, str(length.count), length.words)
        if phrase:
            phrases.setdefault(phrase.unit, phrase)
        words.drop(phrase.words if phrase else 1)
    return phrases


def _options(verb: str, phrases: dict[Term, Phrase], text: str, surroundings: Surroundings) -> list[str]:
    """Return the options of an action but for its need and its name."""
    options = []
    if (rolls := phrases.get(ROLLS)) and rolls.count.isdecimal() and 0 < int(rolls.count) <= limits.COUNT:
        options.append(f"turns={rolls.count}")
    if (dice := phrases.get(DICE)) and dice.is_signed and counts_dice(surroundings.pack, "bonus"):
        is_a_drop = (
            dice.is_for_each and dice.count.startswith("-") and takes_option(verb, "drop", surroundings)
        )
        options.append(f"drop={dice.count[1:]}" if is_a_drop else f"bonus={dice.count}")
    if target := _TARGET.search(text):
        if "dc" in surroundings.pack.options:
            options.append(f"dc={target['number']}")
        elif len(target["key"]) > len("dc") and takes_option(verb, "difficulty", surroundings):
            options.append(f"difficulty={target['number']}")
    if DAILY in phrases and verb != "race":
        options.append("daily=true")
    return options


def _verb_for(asked: str, phrases: dict[Term, Phrase], *, may_fail: bool) -> str:
    """Return the verb of the action that a sentence names, or else of the one that its words imply."""
    if _RACE.search(asked):
        return "race"
    if _EXTENDED.search(asked):
        return "extended"
    if _PROLONGED.search(asked):
        return "prolonged"
    if _JOINT.search(asked) and not (may_fail or ROLLS in phrases or DAILY in phrases):  # it is one roll
        return "joint"
    return "extended" if GOOD_ROLLS in phrases else "prolonged"


def _task_in(opening: str, surroundings: Surroundings) -> str:
    """Return the task that the words before a need name, or "". `Javier` only looks like a verb."""
    task = _TASK.match(opening)
    if not task or len(task[0]) > _LONGEST_NAME:
        return ""
    people = (*surroundings.campaign.party.values(), *surroundings.context.scene.cast.values())
    return "" if any(opening.startswith(f"{person.name} ") for person in people) else task[0]


def _free_name(name: str, surroundings: Surroundings) -> str:
    """Return a name that no action has yet, since several people may try the same thing one by one."""
    taken = {fold(action.name) for action in surroundings.context.scene.actions.values()}
    numbered = (f"{name} {number}" for number in range(2, len(taken) + 2))
    return next(free for free in (name, *numbered) if fold(free) not in taken)


def _consequences(text: str, surroundings: Surroundings) -> list[str]:
    """Return the commands for what a failure leads to. What the rules cannot play is a reminder."""
    reminder = f"remind {in_quotes(on_one_line(text))}"
    fall, damage = fall_in(text, surroundings), damage_in(text, surroundings)
    harm = fall.command if fall else damage.command() if damage else ""
    if not harm:
        return [reminder]
    return [harm, reminder] if _SAYS_MORE.search(text) else [harm]


def action_in(text: str, surroundings: Surroundings) -> tuple[list[str], int] | None:
    """Return the commands for the action that a sentence asks for, and where it says the need."""
    need = _NEED.search(text)
    if not need or not (count := int(need[0].split()[0])):
        return None
    failure = _IF_IT_FAILS.search(text, need.end())
    asked = text[: failure.start()] if failure else text
    phrases = _phrases(asked)
    verb = _verb_for(asked, phrases, may_fail=bool(failure))
    if not surroundings.context.verbs.called(verb):
        return None
    traits = surroundings.cached(game_words.traits)
    named = traits.found_in(asked, need.end()) or traits.found_in(asked, 0, need.start())[::-1]
    title = _TITLE.match(text, 0, need.start() + 1)
    name = title[0] if title else _task_in(on_one_line(text[: need.start()]) + " ", surroundings)
    name = on_one_line(name or (need[0] if failure else ""))
    name = _free_name(name, surroundings) if name and verb != "joint" else ""
    party = (member.name for member in surroundings.campaign.party.values())
    who = next(
        (quote(member) for member in party if verb != "race" and text.startswith(f"{member} ")), "them"
    )

    words = [verb, who, quote(named[0].word) if named else "trait", f"need={count}"]
    words += _options(verb, phrases, asked, surroundings)
    lines = [" ".join([*words, f"as={in_quotes(name)}"] if name else words)]
    if pace := _TIME_PER_ROLL.search(asked):  # an action rolls by the turn, so the GM is to pass this time
        lines.append(f"remind {in_quotes(on_one_line(pace[0]))}")
    if failure:
        for follows in _consequences(failure["what"], surroundings):
            lines.append(f"when {in_quotes(name)} fails {follows}")
    return lines, need.start()
