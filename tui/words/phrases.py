"""Turns messages into sentences. In a template, `{value:style}` names one of the `_STYLES` below.

`{value:one/several}` is whichever word agrees with a number, or with the length of a list.
"""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextvars import ContextVar
from functools import lru_cache
from string import Formatter
from typing import Any

from rules.language.plurals import is_plural
from rules.language.words import quote
from rules.model import limits, terms
from rules.model.house_rules import HOUSE_RULES
from rules.model.messages import N_, Message, Wording
from rules.model.pack import Pack
from rules.model.state import Place
from rules.model.status import Status
from rules.model.terms import Term
from rules.model.text import CONTROL, fold, ranges, split_number
from rules.model.time import MINUTE
from rules.views.commands import AT_ZERO, CROWDS, ZERO_HP, sentence_for
from tui.words.catalogue import _, language, ngettext
from tui.words.examples import example_of
from tui.words.rounds import game_in_play, round_number

_translating: ContextVar[Pack | None] = ContextVar("translating", default=None)

_MOST_LISTED = 10
_SCORES = {score.en: score for score in terms.SIX_SCORES}
# The words for numbers whose keys are no words, or that no pack translates.
_OF_A_SHEET = {
    "legendary": N_("legendary"),
    "level": N_("level"),
    "lowest": N_("lowest attribute"),
    "spell-dc": N_("spell DC"),
    "spell-attack": N_("spell attack"),
    "spell-modifier": N_("spell modifier"),
    "caster-level": N_("caster level"),
}
_SHORT_SCORES = {short.en for short in terms.SIX_SCORES.values()}
_KEEPS_ONE = re.compile(r"(?P<count>\d+)d(?P<sides>\d+)k(?P<end>[hl])1(?P<added>(?:[+-][-+\dd]*)?)")


@lru_cache(maxsize=2048)
def _parts(
    template: str, language: str, game: Pack | None
) -> list[tuple[str, str | None, Callable[[Any], str]]]:
    """Return a translated template in pieces: each text, with the name and style of the value after it."""
    pieces: list[tuple[str, str | None, Callable[[Any], str]]] = []
    is_to_type = False
    for text, name, style, _conversion in Formatter().parse(_(template)):
        to_words: Callable[[Any], str]
        is_to_type ^= text.count("`") % 2 == 1
        if is_to_type and (style or name) in ("term", "condition", "dice"):
            to_words = typed_term if style else _plain
        elif f"{{{name}:term}} save" in template:  # a sheet's own save must not be called one twice
            to_words = _saved_with
        else:
            to_words = _style(style) if style else _STYLES_BY_NAME.get(name or "", _plain)
        pieces.append((text, name, to_words))
    return pieces


def _style(name: str) -> Callable[[Any], str]:
    """Return the function that puts a value into words for a style that a template names."""
    if "/" in name:
        one, several = name.split("/")
        return lambda value: (
            one if (len(value) if isinstance(value, list | tuple) else value) == 1 else several
        )
    return _STYLES[name]


def say(message: Wording) -> str:
    """Return a message in the display language. A plain string is returned as it is."""
    return message if isinstance(message, str) else tr(message.template, **message.values)


def tr(template: str, /, **values: Any) -> str:
    """Return a template in the display language, filled in. Nothing in a value can act on a terminal."""
    words = [
        text if name is None else text + style(values[name])
        for text, name, style in _parts(template, language(), game_in_play())
    ]
    text = "".join(words)
    return text if text.isprintable() else CONTROL.sub("?", text)


def _plain(value: Any) -> str:
    """Return a value in words when its template names no style. Overlong text is cut."""
    if type(value) is int:
        return str(value)
    if isinstance(value, Message):
        return say(value)
    if isinstance(value, Term):
        return value.spoken(language())
    if isinstance(value, dict) and "template" in value:  # a message, as an event stores it
        return tr(value["template"], **value["values"])
    text = str(value)
    return text if len(text) <= limits.NOTE_LETTERS else f"{text[: limits.NAME_LETTERS]}..."


def term(word: str) -> str:
    """Return a word of the game as it is shown: a save, a sum or a track in words, and in the right language.

    A page translates any spelling of the pack's words. The GM's own spelling of one is left as it is.
    """
    if _KEEPS_ONE.fullmatch(word):  # a roll with no trait goes by its dice
        return _dice(word)
    if not (pack := _translating.get() or game_in_play()):
        return typed_term(word)
    if "+" in word:
        return "+".join(map(term, word.split("+")))
    if trait := pack.saved_trait(word):
        return tr("{trait:term} save", trait=trait)
    if word in _OF_A_SHEET and (pack.has("spells") or word in pack.traits.derived):
        return _(_OF_A_SHEET[word])
    english = pack.english(word)
    is_english = english.partition(" (")[0] in pack.spanish and word == english
    is_a_score = bool(pack.traits.save_endings) and word in _SHORT_SCORES
    has_a_title = english in pack.tracks and pack.tracks[english].title
    if _translating.get() or has_a_title or (language() == "es" and (is_english or is_a_score)):
        shown = pack.in_language(word, language())
        shown = pack.spoken(word, language()) if shown == word else shown
    else:
        shown = typed_term(word)
    return shown.replace("-", " ") if english in pack.spanish else shown


def typed_term(word: str) -> str:
    """Return a word of the game as the GM types it in a command."""
    return _SCORES[word].spoken(language()) if word in _SCORES else terms.spoken(word, language())


def _saved_with(trait: str) -> str:
    """Return the trait that a save is made with, be it given as `dex` or as `dex_save`."""
    pack = _translating.get() or game_in_play()
    return term((pack and pack.saved_trait(trait)) or trait)


def _word(value: object) -> str:
    """Return a value in words, as one of the game's if it is text."""
    return term(value) if isinstance(value, str) else _plain(value)


def _dice(formula: object) -> str:
    """Return dice as they are written, but in words if one of several is kept: `d20+6 (best of 2)`."""
    if not (isinstance(formula, str) and (kept := _KEEPS_ONE.fullmatch(formula))):
        return _plain(formula)
    die = f"d{kept['sides']}{kept['added']}"
    if kept["count"] == "1":
        return die
    template = N_("{die} (best of {count})") if kept["end"] == "h" else N_("{die} (worst of {count})")
    return tr(template, die=die, count=kept["count"])


def _action(name: object) -> str:
    """Return an action's name. A page translates one that is only the trait that it rolls."""
    if not (_translating.get() and isinstance(name, str)):
        return _plain(name)
    trait, number = split_number(name)
    shown = term(trait.lower())
    return name if shown == trait.lower() else f"{shown.capitalize()} {number or ''}".rstrip()


def translate_words_of(pack: Pack | None) -> None:
    """Have `term` translate this pack's words in the current context, or with None, stop that.

    The GM reads their own spellings as they were typed, and a player's page in its own language.
    """
    _translating.set(pack)


def title(name: str) -> str:
    """Return a scene's name as it is shown: `Scene 2` for one that has only a number."""
    return tr("Scene {number}", number=name) if name.isdigit() else name


def percent(chance: float) -> str:
    """Return a chance as a percentage, which is never 0% or 100% unless it is certain."""
    if chance in (0, 1) or 0.01 <= chance <= 0.99:
        return f"{chance:.0%}"
    if chance < 0.001 or chance > 0.999:
        return _decimal("<0.1%" if chance < 0.5 else ">99.9%")
    return _decimal(f"{chance:.1%}")


def _decimal(number: str) -> str:
    """Return a number's text with the display language's decimal mark."""
    return number.replace(".", ",") if language() == "es" else number


def turns(count: int) -> str:
    """Return a count of turns in words, as in `3 turns`."""
    return ngettext("{n} turn", "{n} turns", count)


def days(count: int) -> str:
    """Return a count of days in words, as in `3 days`."""
    return ngettext("{n} day", "{n} days", count)


def day(number: int) -> str:
    """Return the campaign's day in words, or nothing until days have passed."""
    return tr("Day {day}", day=number) if number else ""


def span(count: int, *, daily: bool) -> str:
    """Return a count of days, if `daily`, or else of turns, in words."""
    return days(count) if daily else turns(count)


def by_the_clock(seconds: int) -> str:
    """Return a length of time in its two largest units, rounded up to a minute if it is over one."""
    if seconds < MINUTE:
        return f"{seconds} s"
    hours, minutes = divmod(-(-seconds // MINUTE), 60)
    parts = [(hours // 24, "d"), (hours % 24, "h"), (minutes, "min")]
    return " ".join([f"{count} {unit}" for count, unit in parts if count][:2])


def _span(length: Sequence[Any]) -> str:
    """Return in words a length that is given as a count and its unit: turns, seconds or days."""
    count, unit = length
    return by_the_clock(count) if unit == "seconds" else span(count, daily=unit == "days")


def about(count: int, *, daily: bool) -> str:
    """Return an estimate of days or turns in words, as in `about 3 turns`."""
    return tr("about {count:days}", count=count) if daily else tr("about {count:turns}", count=count)


def _listed(items: Iterable[Any], last: str = "", *, may_cut: bool = True) -> str:
    """Return items with commas between them, and the word `last` before the last. A long list may be cut."""
    words = [_plain(item) for item in items]
    if may_cut and len(words) > _MOST_LISTED:
        return tr(
            "{some} and {count} more", some=", ".join(words[:_MOST_LISTED]), count=len(words) - _MOST_LISTED
        )
    if len(words) > 1 and last:
        if last == "y" and re.match("h?i(?![aeou])", fold(words[-1])):  # Ana e Inés
            last = "e"
        return f"{', '.join(words[:-1])} {last} {words[-1]}"
    return ", ".join(words) or _("none")


def names(people: Sequence[str]) -> str:
    """Return people's names as a list, with runs of copies as ranges, or `nobody`."""
    return _listed(ranges(people)) if people else _("nobody")


def _by_group(people: Sequence[str]) -> Callable[[str], tuple[int, int]]:
    """Return a sort key that puts numbered copies together and in order, where the first of them was."""
    groups = [split_number(person)[0] for person in people]
    return lambda name: (groups.index(split_number(name)[0]), split_number(name)[1] or 0)


def _sheet(sheet: Mapping[str, Any]) -> str:
    """Return the summary of a sheet in words, with commas between its facts."""
    most = sheet.get("max_hp", 0)
    rolled = ", ".join(map(str, sheet.get("hp_rolled", ())))
    now = sheet.get("hp", 0)
    points = rolled or sheet.get("hp_dice") or (most if most == now else f"{now}/{most}")
    facts = [tr("{points} hp", points=points) if points else ""]
    flags = {"player": _("player"), "hidden": _("hidden"), "ally": _("ally")}
    facts += [word for key, word in flags.items() if sheet.get(key)]
    facts += [{"table": _("table dice"), "auto": _("program dice")}.get(sheet.get("dice", ""), "")]
    facts += [tr("armour {points}", points=sheet["armour"]) if "armour" in sheet else ""]
    facts += [f"{term(name)} {value}" for name, value in sheet.get("traits", {}).items()]
    weapons = sheet.get("weapons", {})
    facts += [tr("{weapon} ({does:facts})", weapon=name, does=does) for name, does in weapons.items()]
    facts += [f"{term(name)} {figures}".strip() for name, figures in sheet.get("features", {}).items()]
    carried = sheet.get("things", {}).items()
    things = ", ".join(
        name if count == 1 and is_plural(name) else f"{count} {name}" for name, count in carried
    )
    facts += [tr("carries {things}", things=things)] if things else []
    facts += [tr("immune to {names:terms}", names=sheet["immune"])] if "immune" in sheet else []
    facts += [
        tr("immune to {names:terms}", names=[kind])
        if amount == "100%"
        else tr("resists {kind:term} {points}", kind=kind, points=amount)
        for kind, amount in sheet.get("resist", {}).items()
    ]
    facts += [
        tr("vulnerable to {kind:term}", kind=kind)
        if amount == "100%"
        else tr("vulnerable {kind:term} {points}", kind=kind, points=amount)
        for kind, amount in sheet.get("vulnerable", {}).items()
    ]
    facts += [tr("worth {points} XP", points=sheet["xp"])] if "xp" in sheet else []
    facts += [tr("regenerates {points}", points=sheet["regen"])] if "regen" in sheet else []
    facts += [tr("stopped by {names:terms}", names=sheet["stopped_by"])] if "stopped_by" in sheet else []
    facts += [f"{_('at 0 hp')}: {at_zero(sheet['at_zero'])}"] if "at_zero" in sheet else []
    return ", ".join(filter(None, facts))


def at_zero(fate: str) -> str:
    """Return in the display language what happens to someone at 0 hit points."""
    return _plain(terms.match(fate, AT_ZERO.options))


def either(words: Sequence[str]) -> str:
    """Return whichever of a pack's English and Spanish words is in the display language."""
    if words[0] == words[1] and (pack := _translating.get()):  # as it was typed, in whichever language
        return pack.in_language(" ".join(words[0].split()), language())
    english, spanish = words
    if (pack := _translating.get() or game_in_play()) and (english in pack.tracks or english in _OF_A_SHEET):
        return term(english if language() == "en" else spanish)
    return " ".join((spanish if language() == "es" else english).split())


def said(words: str | Message) -> str:
    """Return a message in the display language. Unlike `say`, it translates a plain string too."""
    return _(words) if isinstance(words, str) else say(words)


def _left_of(hazard: Status) -> str:
    """Return how long a hazard has left, as in ` for 3 turns`, or nothing if it has no end."""
    return _for((hazard.lasts.seconds, "seconds") if hazard.lasts.seconds else hazard.lasts.turns)


def _place(place: Place) -> str:
    """Return a place's dangers in words, or `safe`."""
    dangers = [f"{term(hazard.name)} {hazard.harm}{_left_of(hazard)}" for hazard in place.statuses]
    return ", ".join([*dangers, _("no air")] if place.airless else dangers) or _("safe")


def _for(lasts: int | Sequence[Any] | None) -> str:
    """Return a length as in ` for 3 turns`, or nothing if there is none. A plain number is of turns."""
    return (
        tr(" for {lasts:span}", lasts=(lasts, "turns") if isinstance(lasts, int) else lasts) if lasts else ""
    )


_ADJECTIVES_OF_DAMAGE = {"bludgeoning", "necrotic", "piercing", "psychic", "radiant", "slashing"}


def _from(kind: str) -> str:
    """Return the kind of some damage as in ` from fire`, or nothing if it has none."""
    if terms.KINDS_JOINER in kind:
        kinds = [term(part) if part else _("the blow") for part in kind.split(terms.KINDS_JOINER)]
        return tr(" from {kind}", kind=_listed(kinds, _("and")))
    if kind == terms.FALL.en:
        return _(" from the fall")
    # Spanish can say `por fuego`, but not `por contundente`.
    is_a_noun = kind in (terms.FIRE.en, terms.ELECTRICITY.en, terms.SUFFOCATION.en)
    return kind and tr(N_(" from {kind:term}") if is_a_noun else N_(" from {kind}"), kind=term(kind))


def _in_words_of_damage(kind: str, template: str) -> str:
    """Return a kind of damage by `template` if it is an adjective, like `piercing`, or else by `_from`."""
    parts = kind.split(terms.KINDS_JOINER)
    if all(parts) and not _ADJECTIVES_OF_DAMAGE.isdisjoint(parts):
        return tr(template, kind=_listed([term(part) for part in parts], _("and")))
    return _from(kind)


def _damage(kind: str) -> str:
    """Return damage of no stated amount, as in `slashing damage` or `damage from fire`."""
    if kind in _ADJECTIVES_OF_DAMAGE:
        return tr("{kind} damage", kind=term(kind))
    return _("damage") + _from(kind)


def _facts(facts: Sequence[Any]) -> str:
    """Return facts with commas between them. Each is a word of the game, or a template with its values."""
    return ", ".join(map(_fact, facts))


def _fact(fact: Any) -> str:
    """Return one of the facts that `_facts` lists."""
    if isinstance(fact, str):
        return term(fact)
    return _plain(fact) if isinstance(fact, dict) else tr(fact[0], **fact[1])


def _command(wording: Mapping[str, Any]) -> str:
    """Return a timer's command as a sentence. Histories of format 1 hold only how it is typed."""
    told = _plain(wording.get("gist") or _command_of_format_2(wording) or wording[language()])
    return told.removesuffix(".")  # the message around it has its own


def _described(command: object) -> str:
    """Return what a command does, in words. If a history holds only how it is typed, that is quoted."""
    return tr("`{line}`", line=command) if isinstance(command, str) else _plain(command).removesuffix(".")


def _command_of_format_2(wording: Mapping[str, Any]) -> str:
    """Return the sentence for a timer's command that a history holds in parts, or nothing if it has none."""
    parts = wording.get("parts", {}).get(language(), {})
    template = sentence_for(wording.get("verb", ""), list(parts), several=wording.get("several", False))
    told = {name for _text, name, _spec, _conversion in Formatter().parse(template) if name}
    if not template or not told <= {"who", *parts}:
        return ""
    rest = [text for name, text in parts.items() if name not in told]
    who = [*wording["names"], *(tr("those in {place}", place=place) for place in wording["places"])]
    who += [_(CROWDS[crowd]) for crowd in wording["crowds"]]
    return tr(template, **parts | {"who": _listed(who, _("and"))}) + (f" ({', '.join(rest)})" if rest else "")


def _needed(need: int | Mapping[str, int]) -> str:
    """Return what an action needs: a number of successes, or of successful `rolls`. Spanish says which."""
    if language() == "en":
        return str(need if isinstance(need, int) else need["rolls"])
    if isinstance(need, int):
        return ngettext("{n} success", "{n} successes", need)
    return ngettext("{n} successful roll", "{n} successful rolls", need["rolls"])


def rule_value(value: int | bool | str) -> str:
    """Return the value of a house rule as it is shown."""
    if value == limits.POINTS:
        return _("all")
    if isinstance(value, bool):
        return (terms.YES if value else terms.NO).spoken(language())
    return _plain(
        (terms.match(value, (*ZERO_HP.options, terms.NO)) or value) if isinstance(value, str) else value
    )


_STATUSES = {
    "up": N_("up"),
    "down": N_("down"),
    "dead": N_("dead"),
    "succeeded": N_("succeeded"),
    "failed": N_("failed"),
    "drawn": N_("drawn"),
    "stopped": N_("stopped"),
}


def status(word: str) -> str:
    """Return the state of a character or an action, such as `down` or `failed`, in the display language."""
    return _(_STATUSES[word])


# For a value whose template names no style. A `turn` is how many have been stepped.
_STYLES_BY_NAME: dict[str, Callable[[Any], str]] = {
    "action": _action,
    "condition": _word,
    "dice": _dice,
    "turn": lambda stepped: str(round_number(stepped)),
}


def _working(text: object) -> str:
    """Return the numbers behind a roll, with the `vs` between them in the reader's language."""
    return re.sub(r"(?<!\S)vs ", tr("{dice} vs {target}", dice="", target="").lstrip(), str(text))


_STYLES: dict[str, Callable[[Any], str]] = {
    "working": _working,
    "absorbed": lambda points: tr(" ({points} absorbed)", points=points) if points else "",
    "against": lambda target: "" if target is None else _working(f" vs {target}"),
    "all": lambda items: _listed(items, _("and")),
    "any": lambda items: _listed(items, _("or")),
    "any_sheet": lambda sheet: f": {told}" if (told := _sheet(sheet)) else "",
    "bare": lambda name: term(name).replace(" (", ", ").removesuffix(")"),  # for use between brackets
    "blows": lambda count: ngettext("{n} blow", "{n} blows", count),
    "both": either,
    "characters": lambda count: ngettext("{n} character", "{n} characters", count),
    "clause": lambda clause: _facts([clause]).removesuffix("."),
    "clauses": lambda clauses: "; ".join(_facts([clause]) for clause in clauses),
    "command": _command,
    "commands": lambda lines: _listed([f"`{line}`" for line in lines], _("or")),
    "counters": lambda counts: ", ".join(f"{either(name)} {count}".strip() for name, count in counts),
    "critical": lambda was: _(", a critical") if was else "",
    "days": days,
    "decimal": _decimal,
    "degrees": lambda chances: " · ".join(
        f"{either(name)} {percent(chance)}" for name, chance in chances if chance
    ),
    "described": _described,
    "dice": lambda count: ngettext("{n} die", "{n} dice", count),
    "effects": lambda told: (
        f" ({' · '.join(say(message).removesuffix('.') for message in told)})" if told else ""
    ),
    "every": lambda items: _listed(items, _("and"), may_cut=False),
    "everyone": lambda items: ", ".join(map(_plain, items)),
    "details": lambda facts: f", {_facts(facts)}" if facts else "",
    "facts": _facts,
    "for": _for,
    "forgotten": lambda table: {
        "places": _("the place"),
        "clocks": _("the clock"),
        "templates": _("the template"),
        "hazards": _("the saved hazard"),
        "party": _("the member of the party"),
    }.get(table, _("the scene")),
    "from": _from,
    "damage": _damage,
    "cause": lambda kind: _in_words_of_damage(kind, N_(" from {kind} damage")),
    "taken": lambda kind: _in_words_of_damage(kind, N_(" {kind} damage")),
    "hand": lambda main: _("main hand") if main else _("off hand"),
    "label": lambda name: f"{name}:" if name[-1].isdigit() else name,  # for when a number follows
    "days_left": lambda count: f" ({ngettext('{n} day left', '{n} days left', count)})" if count else "",
    "in_days": lambda count: tr(" in {count:days}", count=count) if count else "",
    "left": lambda count: f" ({ngettext('{n} turn left', '{n} turns left', count)})" if count else "",
    "names": names,
    "needed": _needed,
    "outcome": lambda end: {"succeeded": _("succeeds"), "failed": _("fails"), "drawn": _("is drawn")}[end],
    "out_of": lambda most: tr(" of {most}", most=most) if most else "",
    "past": lambda points: tr(", {points} past zero", points=points) if points else "",
    "paused": lambda paused: f", {_('paused')}" if paused else "",
    "penalty": lambda points: tr(" (with {points})", points=f"{points:+}") if points else "",
    "percent": lambda chance: (
        percent(chance) if isinstance(chance, float) else "?" if chance is None else "…"
    ),
    "places": lambda places: " · ".join(f"{place.name} ({_place(place)})" for place in places),
    "preparing": lambda is_prepared: (
        _(" Players see it once you play or `switch` to it.") if is_prepared else ""
    ),
    "quoted": quote,
    "rule": lambda key: next(_plain(rule.term) for rule in HOUSE_RULES if rule.term.en == key),
    "said": said,
    "several": lambda count: ngettext(" {n} step, from", " {n} steps, from", count) if count > 1 else "",
    "example": lambda verb: f"`{example_of(verb, language())}`",
    "sentences": lambda parts: " ".join(map(say, parts)),
    "sheet": lambda sheet: _sheet(sheet) or _("a blank sheet"),
    "span": _span,
    "spectacular": lambda was: _(" (spectacular)") if was else "",
    "status": status,
    "steps": lambda count: ngettext("{n} step", "{n} steps", count),
    "term": term,
    "terms": lambda words: _listed(map(term, words)),
    "timers": lambda count: ngettext("{n} timer", "{n} timers", count),
    "title": title,
    "titled": lambda name: name and f" ({name})",
    "together": lambda people: _listed(ranges(sorted(people, key=_by_group(people))), _("and")),
    "turns": turns,
    "value": rule_value,
    "verdict": lambda success: _("success") if success else _("failure"),
    "with": lambda name: (
        "" if name is None else tr(" with {weapon}", weapon=name) if name else _(" with fists")
    ),
    "within": lambda count: tr(" in {count:turns}", count=count) if count else "",
}
