"""Finds where a text begins to speak to the GM, in either language. What is unclear counts as doing so."""

import re

# No text for players has a use for these.
_THE_GM = (
    r"[gd]ms?|djs?|(?:game|dungeon) ?masters?|másters?|(?:el|al|del) master|directora? del? juego"
    r"|game ?keeper|(?:amo|señor) del calabozo"
)
# These are ordinary words too, so they count only in a label.
_IN_A_LABEL = (
    rf"{_THE_GM}|master|director|directora|keeper|referee|warden|judge|mc|mj|guardi[aá]n|[aá]rbitro"
    r"|secret[oa]?s?|notes?|notas?|nb|aside|aparte|spoilers?|private|privad[oa]s?|hidden|ocult[oa]s?"
    r"|truth|verdad|reminder|recordatorio|ooc|todo list|psst|ojo|(?:para|por) m[ií]|for (?:me|myself)"
)
_BESIDE_IT = (
    r"for|to|the|only|eyes|your|my|self|me|info|s|narrator|storyteller"
    r"|para|por|el|la|al|del?|s[oó]lo|solamente|m[ií]|narradora?"
)
_LABEL = (
    rf"(?:(?:{_BESIDE_IT})\W{{1,3}}){{0,3}}(?:{_IN_A_LABEL})"
    rf"(?:[ '’/-](?:{_BESIDE_IT}|{_IN_A_LABEL})){{0,5}}\b"
)
_NOT_ALOUD = (
    r"(?:do not|don['’]t|never) (?:read|tell the p|reveal)|not (?:to be read|for (?:the )?p|read.aloud)"
    r"|no (?:leer|leas|se lee|revelar)|(?:for|para) (?:the|el|la) (?:narra\w+|storyteller|keeper|referee)"
    r"|(?:for )?(?:my|your) eyes only|s[oó]lo para m[ií]"
)
_WHOLE_LABEL = re.compile(rf"\W*(?:{_LABEL}|(?:{_NOT_ALOUD})[^.]{{0,40}})\W*", re.IGNORECASE)
# At the head of a line, a sentence or a bracket, all that comes before it is the players'.
_HEAD = r"(?:^|(?<=[(\[])|(?<=[.!?…;—–])|(?<= -))[^\w\n(\[\"“«¿¡]{0,8}"
_LABELLED = re.compile(
    rf"{_HEAD}(?:{_LABEL} ?(?P<mark>[:)\]—–]|- |\.?$)"
    r"|(?-i:Secret(?:[oa]?s?|ly|amente)|SECRET\w*|En secreto|Note|Nota|NOT[EA]|TODO(?=:)|N\.B)\b"
    rf"|{_NOT_ALOUD})",
    re.IGNORECASE | re.MULTILINE,
)
# Asides that their signs mark. Round brackets do so only around a label, a condition or the truth.
_SET_APART = re.compile(
    r"[\[{←🔒]|<-|(?<!\S)//|(?<!\S)#[^\W\d]"
    r"|\((?=[^()]{0,200}:|(?:if|si|unless|really|actually|in (?:fact|truth|reality)|en realidad|de hecho)\b)",
    re.IGNORECASE,
)
_MENTION = re.compile(rf"\b(?:{_THE_GM}|(?:dc|cd) ?[0-9]+|no (?:decirl[oa]s?|leer))\b", re.IGNORECASE)
_NOT_TELLING = (
    r"(?:do not|don['’]t|never) (?:tell|say|mention|show|warn|let on)|keep (?:it|this|that) (?:secret|quiet)"
    r"|(?:no|nunca|sin) (?:(?:se|les?|l[oa]) ){0,2}"
    r"(?:digas|dec[ií]r|cuentes|cont[aá]r|revel[ae]|mencion[ae]|avis[ae])\w*"
)
# Within brackets or italics, these speak to the GM. A bare `them` does not, as in `(six of them)`.
_TO_THE_GM = re.compile(
    rf"\b(?:{_NOT_TELLING}|players?|(?-i:PCs?|PJs?)|the (?:party|characters)|jugador(?:a|es|as)?|personajes"
    r"|(?:tell|telling|let|ask|make|have|give|show|remind|warn|attacks?|(?:hidden|secret) from) them"
    r"|(?:unknown|unbeknownst) to|(?:if|when|unless|until|once|should) they"
    r"|they(?: \w+|['’]ll)?(?:['’]t| not)? (?:know|notice|reali[sz]e|suspect|find|spot|ask|search|roll)"
    r"|(?:no|aún|todavía) (?:lo )?(?:saben|sepan|sospechan)|(?:diles|díselo|pídeles|hazles|déjales)"
    r"|(?:si|cuando|que) (?:l[oa]s? )?(?:pregunt|busc|busqu|registr|examin|investig|tir|abr|toc|toqu)[ae]n"
    r"|checks?|saving throws?|(?:str|dex|con|int|wis|cha)\w* saves?"
    r"|roll (?:for|an?|initiative)|to (?:notice|spot)"
    r"|perception|investigation|insight|difficulty [0-9]+|[0-9]*d[0-9]+|[0-9]+ (?:successes|éxitos)"
    r"|tiradas? (?:de|para)|prueba de|salvación|percepción|dificultad [0-9]+)\b",
    re.IGNORECASE,
)
_ONLY_A_WARNING = re.compile(
    rf"\W*(?:{_NOT_TELLING})(?: (?:them|the|players|party|this|it|yet|a|los|jugadores|esto|nada|aún))*\W*",
    re.IGNORECASE,
)
# One that is never closed runs to the end.
_BRACKETS = re.compile(r"\((?:[^()]|\([^()]*+\))*+\)?")
_ITALICS = re.compile(r"(?<![\w*])(?:\*{1,3}[^\s*][^*]*+\*|_{1,3}[^\s_][^_]*+_)")
_WORDS_OF_A_NAME = 2  # emphasis on so few is no aside
_SPEECH = re.compile(r"\"[^\"]*+\"|“[^“”]*+”|«[^«»]*+»")
_SENTENCE_END = re.compile(r"[.!?…][\"'”’»)]*\s+|\n\n")
_WORD = re.compile(r"\w")


def is_a_label(text: str) -> bool:
    """Return whether a whole line or heading says only that what follows is for the GM."""
    return bool(_WHOLE_LABEL.fullmatch(text))


def _start_of_sentence(text: str, position: int) -> int:
    """Return where the sentence that holds a position begins."""
    return max((end.end() for end in _SENTENCE_END.finditer(text, 0, position)), default=0)


def _start_of_labelled(text: str, label: re.Match[str]) -> int:
    """Return where the text that a label is about begins. With nothing after it, it looks back."""
    before, after = text[: label.start()], text[label.end() :]
    if _WORD.search(after.partition("\n")[0]):
        return len(before.rstrip("([—–- "))
    line_start = before.rfind("\n") + 1
    if _WORD.search(before, line_start):
        return _start_of_sentence(text, line_start)
    return line_start if _WORD.search(after) else 0


def _ends_a_wrapped_sentence(text: str, label: re.Match[str]) -> bool:
    """Return whether a seeming label only ends a sentence from the line above, as in `a / secret.`"""
    return label["mark"] in ("", ".") and label[0].islower() and text[: label.start()].rstrip()[-1:].isalpha()


def _start_of_remark(text: str, remark: re.Match[str]) -> int:
    """Return where an aside to the GM begins. A bare `don't tell them` is about the sentence before it."""
    if _ONLY_A_WARNING.fullmatch(remark[0].strip("_")):
        return _start_of_sentence(text, len(text[: remark.start()].rstrip()) - 1)
    return remark.start()


def start_of_italic_aside(markdown: str) -> int:
    """Return where the first emphasis that speaks to the GM begins, or else the text's length.

    What someone says in quotation marks does not count, and brackets are left to `start_of_aside`.
    """
    unspoken = _SPEECH.sub(lambda speech: "'" * len(speech[0]), markdown)
    for italics in _ITALICS.finditer(unspoken):
        words = _BRACKETS.sub(" ", italics[0].strip("_"))
        if len(words.split()) > _WORDS_OF_A_NAME and _TO_THE_GM.search(words):
            return _start_of_remark(markdown, italics)
    return len(markdown)


def start_of_aside(text: str) -> int:
    """Return where the first thing that is for the GM begins, or else the text's length."""
    labels = (found for found in _LABELLED.finditer(text) if not _ends_a_wrapped_sentence(text, found))
    label = next(labels, None)
    end = _start_of_labelled(text, label) if label else len(text)
    if set_apart := _SET_APART.search(text, 0, end):
        end = set_apart.start()
    remarks = (bracket for bracket in _BRACKETS.finditer(text, 0, end) if _TO_THE_GM.search(bracket[0]))
    if remark := next(remarks, None):
        end = _start_of_remark(text, remark)
    if mention := _MENTION.search(text, 0, end):
        # A bracket that names the GM may be about the sentence before it.
        end = _start_of_sentence(text, len(text[: mention.start()].rstrip("( ")) - 1)
    return end
