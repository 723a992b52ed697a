"""Lays out the lines of a stat block that a GM has typed in short, as a book would have them."""

import re
from itertools import pairwise

from campaigns.fifth_edition_text import field_called, section_called
from campaigns.importing.fifth_edition import multiattack
from campaigns.importing.fifth_edition.defences import begins_with_a_defence
from campaigns.importing.fifth_edition.line_kinds import (
    BEGINS_A_SENTENCE,
    SIZE_AND_TYPE,
    entry_in,
    field_in,
    has_its_number,
    is_in_title_case,
)
from campaigns.importing.fifth_edition.scores import score_called
from campaigns.importing.fifth_edition.sentences import begins_with_a_roll, is_spanish
from campaigns.importing.markup import Line
from rules.model.records import replace
from rules.model.text import find

# Each group is named for the label that is written in its place.
_DEFENCE = re.compile(
    r"(?:^|(?<=[.,;/·)0-9] )|(?<= )(?:and|but|y|e|pero) )"
    r"(?P<label>(?P<Immune>immun(?:e|ity|ities))|(?P<Resists>resist(?:s|ant|ances?)?)"
    r"|(?P<Vulnerable>vulnerab(?:le|ility|ilities)|weak(?:ness|nesses)?)"
    r"|(?P<Inmunidades>inmun(?:e|idad|idades))|(?P<Resistencias>resist(?:e|ente|encias?))"
    r"|(?P<Vulnerabilidades>vulnerabilidad(?:es)?|débil|debilidad(?:es)?))"
    r"(?P<link> (?:to|against|al?|ante|contra))?:? ",
    re.IGNORECASE,
)
_LABELS = ("Immune", "Resists", "Vulnerable", "Inmunidades", "Resistencias", "Vulnerabilidades")
_FIRST_FIGURE = re.compile(r"\b(?:armou?r class|ac|hit points|hp|cr|ca|pg|pv|vd):? [0-9]", re.IGNORECASE)
_POINTS_FIRST = re.compile(r"(?<=[,;/·] )([0-9]{1,4}) (hp|pg|pv)\b(?!:? [0-9])", re.IGNORECASE)
_DICE = r"[0-9]{1,3}d[0-9]{1,3}(?: ?[+-] ?[0-9]{1,3})?"
_ATTACK = re.compile(
    r"(?P<name>[^\W\d_]+(?:[ '’-][^\W\d_]+){0,2})[.:,]? (?P<bonus>[+-][0-9]{1,2})"
    rf"(?: to hit| al ataque)?(?:,? \((?P<bracketed>{_DICE}[^()]{{0,60}})\)|,? (?P<damage>{_DICE}))"
)
_BETWEEN_ATTACKS = re.compile(r"[,;.] (?!(?:and|or|plus|y|o) )")
_TITLED = re.compile(r"(?P<name>[^\W\d_][^.:()\d]{0,40}?)(?P<tag> \([^()]{0,40}\))?: (?P<body>.+)")
_A_PRICE = re.compile(r"recharge|recarga|[0-9]/", re.IGNORECASE)
_A_SAVE = re.compile(r"\bDC [0-9]+ \w+ save\b|\bsave,? DC [0-9]|\bCD [0-9]", re.IGNORECASE)
_ACTION = re.compile(
    r"(?P<name>[^\W\d_]+(?:[ '’-][^\W\d_]+){0,3})"
    r"(?: (?P<tag>\([^()]{1,40}\))|, (?P<price>(?i:recharge|recarga) [0-9](?:[-–][0-9])?))?"
    r"(?:(?:[.:,]| [-–—]) (?P<body>.+)|\.?)"
)
_BLOWS = {"two": 2, "three": 3, "four": 4, "dos": 2, "tres": 3, "cuatro": 4, "2": 2, "3": 3, "4": 4}
_SEVERAL_ATTACKS = re.compile(
    rf"(?P<damage>{_DICE}(?: [^\W\d_]+){{0,2}}?\)?)[,;.]? (?P<open>\()?(?:makes |hace )?"
    rf"(?P<count>{'|'.join(_BLOWS)}) (?:attacks|ataques)"
    r"(?: (?:per|a|each|por) (?:turno?|round|asalto|ronda))?"
    r"(?(open)\))(?=$|[,;.])",
    re.IGNORECASE,
)
_ONLY_BLOWS = re.compile(
    rf"(?:makes |hace )?((?:{'|'.join(_BLOWS)}) (?:attacks|(ataques)))"
    r"(?: (?:per|a|each|por) (?:turno?|round|asalto|ronda))?\.?",
    re.IGNORECASE,
)
_TIMES = re.compile(r",? \(?[x×]([2-8])\)?\.?$")
_LONGEST = 600  # letters


def with_blows_counted(text: str) -> str:
    """Return a text with `x2` for the `two attacks` that follows the damage of its only weapon so far."""
    found = _SEVERAL_ATTACKS.search(text[:_LONGEST])
    if not found or len(_ATTACK.findall(text[: found.end()])) > 1:
        return text
    return f"{text[: found.end('damage')]} x{_BLOWS[found['count'].lower()]}{text[found.end() :]}"


def blows_apart(attack: str) -> tuple[str, int]:
    """Return an attack without the `x2` or `two attacks` at its end, and that number, or else 0."""
    counted = with_blows_counted(attack)
    times = _TIMES.search(counted)
    return (counted[: times.start()], int(times[1])) if times else (attack, 0)


def as_an_action(text: str, *, needs_a_price: bool = False) -> str:
    """Return a line as a book would title it, if it is an attack, a multiattack, a price or a save.

    If it `needs_a_price`, a save alone is not enough.
    """
    if _ATTACK.match(text):
        return "" if field_in(text) else text
    if blows := _ONLY_BLOWS.fullmatch(text):
        return (
            f"{'Multiataque. El monstruo hace' if blows[2] else 'Multiattack. It makes'} {blows[1].lower()}."
        )
    found = _ACTION.fullmatch(text)
    if not found or field_called(found["name"]) or score_called(found["name"].split()[-1]):
        return ""
    name, body = found["name"], found["body"] or ""
    tag = f"({found['price']})" if found["price"] else found["tag"] or ""
    is_titled = name[0].isupper() and not BEGINS_A_SENTENCE.match(name) and not section_called(name)
    is_a_save = _A_SAVE.search(body)
    is_played = _A_PRICE.search(tag) or (
        not (is_a_save and needs_a_price) and (_A_SAVE.match(body) or begins_with_a_roll(body))
    )
    if not (find(name, multiattack.NAMES) or (is_titled and is_played)):
        return ""
    return f"{name} {tag}".strip() + f". {body}".rstrip()


def kind_and_fields(text: str) -> tuple[str, str]:
    """Split a line such as `Medium undead, AC 14, HP 52` before its figures. Any other has no first part."""
    kind = SIZE_AND_TYPE.match(text)
    figure = kind and _FIRST_FIGURE.search(text[:_LONGEST], kind.end())
    if not (kind and figure) or ":" in text[: figure.start()]:
        return "", text
    before, fields = text[: figure.start()], text[figure.start() :]
    return before.rstrip(" ,.;/·(–—-"), fields.replace(")", "", 1) if before.endswith("(") else fields


def with_labels_first(text: str) -> str:
    """Return a line of fields with `HP 33` for `33 HP`, and commas for any slashes between them."""
    field = field_in(text)
    if not (field and has_its_number(field)):
        return text
    return re.sub(r" / (?=[^\W\d_])", ", ", _POINTS_FIRST.sub(r"\2 \1", text))


def fields_apart(line: Line) -> list[Line]:
    """Return a line as several if it runs on from the kind of creature, or says `Weak to fire`."""
    if len(line.text) > _LONGEST or line.level:
        return [line]
    kind, fields = kind_and_fields(line.text)
    rest = replace(line, text=with_labels_first(fields))
    if defences := _defences_apart(rest):
        return [
            replace(line, text=text, starts_bold=bool(field_in(text))) for text in (kind, *defences) if text
        ]
    return [replace(line, text=kind), rest] if kind else [rest]


def _defences_apart(line: Line) -> list[str]:
    """Return a line in pieces, with a field for each phrase like `Immune to poison`, if it has any."""
    text = line.text
    if not (text[0].isupper() or line.is_listed):  # it may be the wrapped end of a sentence
        return []
    found = [label for label in _DEFENCE.finditer(text) if begins_with_a_defence(text[label.end() :])]
    if all(label[0][0].isupper() and field_called(label["label"]) and not label["link"] for label in found):
        return []
    if found[0].start() and (not field_in(text) or entry_in(line, "", "")):
        return []
    pieces = [text[: found[0].start()]]
    for label, end in zip(found, [*(later.start() for later in found[1:]), len(text)], strict=True):
        listed, _, rest = text[label.end() : end].partition(". ")
        pieces += [f"{next(name for name in _LABELS if label[name])}: {listed}".rstrip(" ."), rest]
    return [piece.rstrip(" ,;/·") for piece in pieces]


def entries_apart(line: Line) -> list[Line]:
    """Return a titled line for each attack like `bite +4 (1d6)`, or for an action like `Roar (1/day):`."""
    text = line.text
    if len(text) > _LONGEST or line.level:
        return [line]
    label, _, listed = text.partition(": ")
    if section_called(label) and _ATTACK.match(listed):
        return [replace(line, text=label), *_attacks_apart(replace(line, text=listed))]
    if _ATTACK.match(text) and (text[0].isupper() or line.is_listed) and not field_in(text):
        return _attacks_apart(line)
    titled = _TITLED.fullmatch(text)
    if titled and _is_an_action(titled):
        return [replace(line, starts_bold=True)]
    if line.is_listed and not line.starts_bold and (action := as_an_action(text)):
        return [replace(line, text=action, starts_bold=True)]
    return [line]


def _is_an_action(titled: re.Match[str]) -> bool:
    """Return whether the words before a colon are the title of a multiattack, a price or a save."""
    name = titled["name"]
    if find(name, multiattack.NAMES):
        return True
    is_a_title = name[0].isupper() and (is_in_title_case(name) or is_spanish(titled[0]))
    is_played = _A_PRICE.search(titled["tag"] or "") or _A_SAVE.search(titled["body"])
    # A page's edge may leave `Destreza: CD 21` at the start of a line.
    return bool(is_a_title and is_played and not (field_called(name) or score_called(name.split()[-1])))


def _attacks_apart(line: Line) -> list[Line]:
    """Return a titled line for each of the attacks on a line that begins with one."""
    text = line.text
    breaks = (gap.end() for gap in _BETWEEN_ATTACKS.finditer(text))
    starts = [0, *(start for start in breaks if _ATTACK.match(text, start))]
    texts = (text[start:end].rstrip(" ,;") for start, end in pairwise([*starts, len(text)]))
    return [replace(line, text=_ATTACK.sub(_in_full, piece, count=1), starts_bold=True) for piece in texts]


def _in_full(attack: re.Match[str]) -> str:
    """Return an attack with a title and the words `to hit`, in its own language."""
    name, damage = attack["name"], attack["bracketed"] or attack["damage"]
    to_hit = "al ataque" if is_spanish(attack.string) else "to hit"
    return f"{name[0].upper()}{name[1:]}. {attack['bonus']} {to_hit}, {damage}"
