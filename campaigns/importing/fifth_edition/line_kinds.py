"""Tells what a line of a stat block looks like: fields, an entry, a heading or the kind of creature."""

import re
from itertools import pairwise

from campaigns.fifth_edition_text import FIELD_LABELS, SECTION_LABELS, BlockPart, field_called
from campaigns.importing.fifth_edition.sentences import begins_with_a_roll, is_spanish
from campaigns.importing.fifth_edition.spellcasting import begins_a_list
from campaigns.importing.markup import Line


def _any_of(labels: list[str]) -> str:
    """Return a regular expression for any label in these lists, which tries the longest first."""
    return "|".join(sorted(",".join(labels).split(","), key=len, reverse=True))


ANY_FIELD = _any_of([labels for key, labels in FIELD_LABELS.items() if key != "scores"])
ANY_SECTION = _any_of(list(SECTION_LABELS.values()))
NUMERIC_FIELDS = ("ac", "hp", "speed", "initiative", "challenge", "proficiency")
_SIZE = "tiny|small|medium|large|huge|gargantuan"
_TYPE = (
    "aberration|beast|celestial|construct|dragon|elemental|fey|fiend|giant|humanoid|monstrosity|ooze|plant"
    "|undead"
)
_SPANISH_SIZE = "diminut[oa]|pequeñ[oa]|median[oa]|grande|enorme|gargantuesc[oa]"
_SPANISH_TYPE = (
    "aberración|bestia|celestial|autómata|constructo|dragón|elemental|feérico|fata|infernal|gigante|humanoide"
    "|monstruosidad|cieno|planta|muerto viviente|no[ -]muerto"
)
# With no further word straight after it, since `Huge Giant Crab` is a name.
SIZE_AND_TYPE = re.compile(
    rf"(?:(?:{_SIZE})(?: or (?:{_SIZE}))?,? (?:{_TYPE})"
    rf"|(?:{_SPANISH_TYPE}),? (?:{_SPANISH_SIZE})|(?:{_SPANISH_SIZE}),? (?:{_SPANISH_TYPE}))"
    r"(?=$|[,.;)]| [(/·–—-]| (?:ac|hp|cr|ca|pg|pv|vd)\b)",
    re.IGNORECASE,
)
KIND_OF_CREATURE = re.compile(
    rf"{SIZE_AND_TYPE.pattern}|(tiny|small|medium|large|huge|gargantuan) "
    r".*(,|beast|humanoid|dragon|undead|fiend|monstrosity|swarm of)"
    r"|.{3,40} (diminut|pequeñ|median|grande|enorme|gigante|gargantuesc).*,"
    r"|(size|type|subtype|alignment|tamaño|tipo|alineamiento): ",
    re.IGNORECASE,
)
BEGINS_A_SENTENCE = re.compile(
    r"(the|an?|it|its|if|on|each|this|while|hit|miss|trigger|response|(first |second )?failure|success"
    r"|el|la|los|las|una?|si|cada|todas|este|esta|no|se|puede|después|además|impacto|acierto"
    r"|(primer |segundo )?fallo|éxito|detonante|respuesta|legendary action uses|usos de acci\w+)\b",
    re.IGNORECASE,
)

_MOST_LABEL_WORDS, _MOST_TITLE_WORDS = 4, 6
_LABEL_WORD = re.compile(r"[^\W\d_]+")
_LABEL_OR_BRACKETS = re.compile(
    rf"\([^()]{{0,200}}\)|(?:\b|(?<=[0-9])|(?-i:(?<=[a-z])(?=[A-Z])))(?P<label>{ANY_FIELD})(?![^\W\d_])",
    re.IGNORECASE,
)
_A_NUMBER = re.compile(r"[:. ]{0,3}[+\u2212-]?[0-9]")
_TITLE = re.compile(
    r"(?:(?P<order>(?i:action|acción) [0-9]): )?"
    r"(?P<name>[¡¿]?[^\W\d_][^.:!?()\d]{0,60}[!?]? ?)(?P<tag>\([^()]{0,80}\))?"
    r"(?P<end>[.:]|$|(?<=[!?] )) ?(?P<body>.*)"
)
_SMALL_WORDS = ("a", "an", "and", "at", "by", "for", "from", "in", "of", "on", "or", "the", "to", "with")
_ONLY_WORDS = re.compile(r"[^\W\d_]+(?:[ '’-][^\W\d_]+){0,3}:?")


def field_in(text: str) -> BlockPart | None:
    """Return the field that a line gives, such as `Speed 30 ft.`, or None if it begins with no label."""
    words = list(_LABEL_WORD.finditer(text[:60]))[:_MOST_LABEL_WORDS]
    for word in reversed(words):
        if (key := field_called(text[: word.end()])) and key != "scores":
            return BlockPart("field", key, text[: word.end()], text[word.end() :].lstrip(":. ").strip('"'))
    return None


def has_its_number(field: BlockPart) -> bool:
    """Return whether a field is of a kind that begins with a number, and does so."""
    return field.key in NUMERIC_FIELDS and bool(_A_NUMBER.match(field.body))


def split_at_labels(text: str) -> list[str]:
    """Return a line in pieces, with a new one at each further field that stands on it."""
    starts, keys = [0], set[str]()
    for found in _LABEL_OR_BRACKETS.finditer(text):
        if not found["label"] or (key := field_called(found["label"])) in keys:
            continue
        is_numeric = key in NUMERIC_FIELDS
        if not found.start():
            keys.add(key)
        elif _A_NUMBER.match(text, found.end()) if is_numeric else found["label"][0].isupper():
            keys.add(key)
            starts.append(found.start())
    if len(starts) == 1:
        return [text]
    *earlier, last = (text[start:end] for start, end in pairwise([*starts, len(text)]))
    return [*(piece.rstrip(" ,;·") for piece in earlier), last]


def is_in_title_case(words: str) -> bool:
    """Return whether each word has a capital, apart from small ones such as `of`."""
    return words[:1].isupper() and all(word[0].isupper() or word in _SMALL_WORDS for word in words.split())


def _is_a_title(name: str, body: str) -> bool:
    """Return whether some words look like an entry's title. In English each has a capital."""
    name = name.lstrip("¡¿")
    if len(name.split()) > _MOST_TITLE_WORDS or BEGINS_A_SENTENCE.match(name) or not name[0].isupper():
        return False
    return is_in_title_case(name) or is_spanish(f"{name} {body}")


def is_surely_an_action(entry: BlockPart) -> bool:
    """Return whether an entry has both a title's capitals and a roll, which no wrapped sentence has."""
    return _is_a_title(entry.title.partition(" (")[0], entry.body) and begins_with_a_roll(entry.body)


def may_be_a_heading(text: str) -> bool:
    """Return whether a line is a few words like those of a title, with no full stop."""
    return bool(_ONLY_WORDS.fullmatch(text)) and _is_a_title(text, "")


def entry_in(line: Line, following: str, section: str) -> BlockPart | None:
    """Return the entry that a line begins, such as `Bite. Melee Weapon Attack`, or None.

    The line is taken to follow the end of a sentence. `following` is the next line's text.
    """
    found = _TITLE.fullmatch(line.text)
    if not found:
        return None
    name, body = found["name"].strip(), found["body"]
    if BEGINS_A_SENTENCE.match(name) or begins_a_list(line.text):
        return None
    has_ended = found["end"] == "." or name.endswith(("!", "?"))
    is_an_entry = (
        line.starts_bold
        or line.level
        or (has_ended and (body or following) and _is_a_title(name, f"{body} {following}"))
        or (len(name.split()) <= _MOST_TITLE_WORDS and begins_with_a_roll(body or following))
    )
    if not is_an_entry or begins_with_a_roll(line.text):
        return None
    tags = ", ".join(filter(None, ((found["tag"] or "")[1:-1], found["order"])))
    return BlockPart("entry", section, f"{name} ({tags})" if tags else name, body)
