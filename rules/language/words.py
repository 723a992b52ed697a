"""A line, split into words. Double quotes group, and a doubled one inside them is a letter."""

import re
from collections.abc import Iterable
from functools import lru_cache

from msgspec import Struct

from rules.model.messages import Refusal
from rules.model.terms import Term
from rules.model.text import fold

_WORD = re.compile(r'(?:[^\s"]++|"[^"]*+"?)++')
_QUOTED = re.compile(r'"((?:[^"]++|"")*+)"?')
_ITEM = re.compile(r'(?:[^,"]++|"[^"]*+"?)++')
_KEY = re.compile(r'((?:[^="]++|"[^"]*+")++)=')
_ASSIGNS = re.compile(r"[-+\u2212–]?=")
_BETWEEN_WORDS = re.compile("[ -]")
_PLAIN = re.compile(r'[^\s",=]+')
_STOP = re.compile(r'(?<=[\w)%!"])(?<!\.[^\W\d])(?<!\b[JS]r)[.;]$')  # but not that of `J.R.` or `Jr.`


def _unquote(raw: str) -> str:
    """Return a word without its quotes, and with doubled ones made single."""
    return _QUOTED.sub(lambda match: match[1].replace('""', '"'), raw) if '"' in raw else raw


def in_quotes(text: str) -> str:
    """Return a text in double quotes, with any inside it doubled."""
    return '"' + text.replace('"', '""') + '"'


@lru_cache(maxsize=4096)
def quote(text: str) -> str:
    """Return a text as one word, in quotes only if it needs them."""
    return text if _PLAIN.fullmatch(text) and without_final_stop(text) == text else in_quotes(text)


def has_open_quote(text: str) -> bool:
    """Whether a text ends inside double quotes."""
    return text.count('"') % 2 == 1


def without_final_stop(line: str) -> str:
    """Return a line without the mark that ends it as a sentence, if it has one outside any quotes.

    An exclamation mark stays on a number, where it is a critical hit, and on a name such as `Ambush!`.
    """
    if has_open_quote(line):
        return line
    last = line.rpartition(" ")[2].rstrip("!")
    return line.rstrip("!") if last.isalpha() and last.islower() else _STOP.sub("", line)


class Word(Struct, frozen=True):
    """One word as it was typed, and where in the line it starts."""

    raw: str
    start: int

    @property
    def end(self) -> int:
        """The position in the line just after the word's last character."""
        return self.start + len(self.raw)

    @property
    def text(self) -> str:
        """The word without its quotes."""
        return _unquote(self.raw)

    @property
    def quoted(self) -> bool:
        """Whether the word starts with a quotation mark."""
        return self.raw.startswith('"')

    @property
    def key(self) -> str | None:
        """What comes before its equals sign, as `need` in `need=3`, or None."""
        match = _KEY.match(self.raw)
        return _unquote(match[1]) if match else None

    @property
    def value(self) -> "Word":
        """What comes after its equals sign, or else all of it."""
        match = _KEY.match(self.raw)
        skipped = match.end() if match else 0
        return Word(self.raw[skipped:], self.start + skipped)

    @property
    def items(self) -> list["Word"]:
        """Its parts between commas."""
        return [Word(match[0], self.start + match.start()) for match in _ITEM.finditer(self.raw)]


def unfinished_word_at(line: str) -> int:
    """Return where the word still being typed begins, or the end of the line if there is none."""
    last = next(reversed(list(_WORD.finditer(line))), None)
    return last.start() if last and last.end() == len(line) else len(line)


@lru_cache(maxsize=8192)
def _phrases_begun_by(word: str, term: Term) -> list[tuple[int, str]]:
    """Return those of a term's phrases that begin with a word. Each word is tried against many terms."""
    return [(length, spelling) for length, spelling in term.phrases if spelling.startswith(fold(word))]


class Words:
    """The words of a line that have not been taken yet."""

    def __init__(self, line: str, left: list[Word] | None = None) -> None:
        """Split a line, unless the words that are `left` of it are given, with the next one last."""
        self.line = line
        if left is None:
            left = [Word(match[0], match.start()) for match in _WORD.finditer(line)][::-1]
        self._left = left

    def __len__(self) -> int:
        return len(self._left)

    def peek(self, ahead: int = 0) -> Word:
        """Return the next word, or a later one, without taking it."""
        return self._left[-1 - ahead]

    def ahead(self, most: int) -> list[Word]:
        """Return up to `most` of the next words, without taking them."""
        return self._left[: -most - 1 : -1]

    def after(self, count: int) -> "Words":
        """Return a copy without the next `count` words, for looking ahead. Its positions count from there."""
        start = self.peek(count).start if len(self) > count else len(self.line)
        shifted = [Word(word.raw, word.start - start) for word in self._left[: max(0, len(self) - count)]]
        return Words(self.line[start:], shifted)

    def without(self, count: int) -> "Words":
        """Return a copy without the next `count` words, whose positions are still those of this line."""
        return Words(self.line, self._left[: max(0, len(self) - count)])

    @property
    def position(self) -> int:
        """Where in the line the next word begins."""
        return self.peek().start if self._left else len(self.line)

    def with_instead(self, start: int, text: str) -> str:
        """Return the whole line, with `text` for what has been taken since `start`."""
        return " ".join(filter(None, (self.line[:start] + text, self.line[self.position :].strip()))).strip()

    def drop(self, count: int) -> None:
        """Take the next `count` words and discard them."""
        for _ in range(count):
            self.pop()

    def spell_out(self, term: Term) -> int:
        """Return how many of the next words spell a term, which may be a phrase such as `no air`.

        0 if none do.
        """
        for length, spelling in _phrases_begun_by(self._left[-1].raw, term) if self._left else ():
            if len(self) >= length and fold("".join(word.raw for word in self.ahead(length))) == spelling:
                return length
        return 0

    def pop_term(self, term: Term | None) -> bool:
        """Take the next words if they spell a term, and say whether they did."""
        length = self.spell_out(term) if term else 0
        del self._left[len(self) - length :]
        return bool(length)

    def starts_loose_assignment(self) -> bool:
        """Whether the next words are a key and a separate equals sign, as in `hp = 5` and `blood -= 1`."""
        return len(self) > 1 and self.peek().key is None and bool(_ASSIGNS.match(self.peek(1).raw))

    def close_up_assignment(self) -> None:
        """Make one word of `hp = 5`, `hp =5` or `hp= 5`."""
        if self.starts_loose_assignment():
            self._join_two()
        if len(self) > 1 and self.peek().key and not self.peek().value.raw and self.peek(1).key is None:
            self._join_two()

    def close_up_name(self, names: Iterable[str]) -> None:
        """Make one word of the next few, if they spell one of these names, as `animal handling` may."""
        parted = ((name, _BETWEEN_WORDS.split(name)) for name in names if not name.isalpha())
        for name, parts in sorted(parted, key=lambda one: -len(one[1])):
            typed = self.ahead(len(parts))
            if len(parts) > 1 and [fold(word.raw) for word in typed] == list(map(fold, parts)):
                self.drop(len(parts))
                self.push(Word(quote(name), typed[0].start))
                return

    def _join_two(self) -> None:
        """Make one word of the next two."""
        first, second = self._left.pop(), self._left.pop()
        self.push(Word(first.raw + second.raw, second.start - len(first.raw)))

    def push(self, word: Word) -> None:
        """Put a word back, to be taken next."""
        self._left.append(word)

    def pop(self) -> Word:
        """Take the next word. Refuses one whose quote is never closed."""
        word = self._left.pop()
        if has_open_quote(word.raw):
            raise Refusal("The quote in {word} is never closed.", word=word.raw)
        return word

    def pop_list(self) -> Word:
        """Take a list with commas as one word, even if there are spaces beside its commas."""
        first = last = self.pop()
        pieces = [first.raw]
        while self._left and (last.raw.endswith(",") or self.peek().raw.startswith(",")):
            last = self.pop()
            pieces.append(last.raw)
        return Word("".join(pieces), first.start)

    def pop_rest(self) -> str:
        """Take the rest as free text, exactly as typed unless it is one quoted word."""
        first, alone = self.peek(), len(self) == 1
        self._left.clear()
        return first.text if alone and _QUOTED.fullmatch(first.raw) else self.line[first.start :].strip()
