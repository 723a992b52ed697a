"""Offers to add the monsters that a section names.

Only a name with a count, in bold type, as a link or in an `encounter` fence is lit. The others are listed.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby

from campaigns.importing.notes.sorts_of_people import is_a_rank, own_name_in
from campaigns.notebook.offers.characters import Mention, searched_text, sheets_in
from campaigns.notebook.offers.head_counts import (
    ONE_OF_A_KIND,
    HeadCount,
    are_hidden,
    clause_around,
    count_after,
    count_before,
    count_ending_at,
    read_count,
    turn_of_arrival,
)
from campaigns.notebook.offers.known_names import WORD, NameKey, key_of, stem
from campaigns.notebook.offers.newcomers import Model, Models, Newcomer, ended_scenes, lines_to_add
from campaigns.notebook.offers.offer import NotesOffer
from campaigns.notebook.offers.surroundings import Surroundings
from campaigns.notebook.text import Block, Section
from rules.language.plurals import is_plural
from rules.language.references import called
from rules.model import terms
from rules.model.records import replace
from rules.model.terms import Term
from rules.model.text import fold, split_number

_FENCE = "encounter"
_COUNT_COLUMN = Term("count", "cantidad", "number", "número", "qty", "quantity", "amount", "num", "cuántos")
_WITHIN_A_NAME = re.compile(r"[-\u2010\u2011'’]{0,2}[ \n]?|['’]-| \(|, ")
_NEXT_WORD = re.compile(r"[ -]([^\W\d_]+)|['’]s\b")
# After a monster's name these say what it does, as in `3 goblin archers`, where `3 wolf pelts` are things.
_ROLE = re.compile(r"\w{2,}(?:ers?|ors?|ists?|ians?|m[ae]n|ants?|ards?|outs?|ins?|ages?|ies|oss|ief)", re.I)
_VERB = re.compile(r"\w+(?:ing|ed|s)|with|who|that|near", re.IGNORECASE)
_CAPITAL_WORD = r"[^\W\d_a-zà-ÿ][\w'’-]{1,24}"
_OWN_NAME = rf"(?<![\w'’-])({_CAPITAL_WORD}(?: (?:(?:the|of|el|la|de|del) )?{_CAPITAL_WORD}){{0,3}})"
_NAME_AND_BRACKET = re.compile(rf"{_OWN_NAME} \((?:an? |una? |use |as )?$")
_NAME_AND_COMMA = re.compile(rf"(?:^|[:;\n\t] ?){_OWN_NAME}, $")
_END_OF_BRACKET = re.compile(r"(?: stats| stat block)?(?:\)|(?=[,;]))")
_END_OF_PHRASE = re.compile(r" ?(?:[(,.;\n\t]|$)")
_BESIDE_A_MARKED_NAME = re.compile(r"[\W\d]*(?:(?:the|an?|el|la|los|las|una?) )?(?:\(.*)?", re.IGNORECASE)
# Between some who are counted and one who is with them, as in `3 wolves, led by a dire wolf`.
_WITH_THEM = re.compile(
    r"(?:,? (?:and|plus|y)"
    r"|[^.;:!?\n\t]{0,60} (?:(?:led|commanded) by|(?:lider|gui|dirig|mand)[ai]d[oa]s por))"
    r" (?P<one>an?|una?) ",
    re.IGNORECASE,
)
_REACH = 100  # letters before a name


def _names_in(
    text: str, file: str, models: Models, local: Mapping[NameKey, Model]
) -> Iterator[tuple[Model, int, int]]:
    """Yield each monster that a text names, with where the name starts and ends. The longest name wins."""
    words, names, taken = list(WORD.finditer(text)), models.names, 0
    stems = [stem(word[0]) for word in words]
    for first, word in enumerate(words):
        if (
            first < taken
            or stems[first] not in names.longest
            or text[word.start() - 1 : word.start()].isdigit()
        ):
            continue
        for last in reversed(range(first, min(len(words), first + names.longest[stems[first]]))):
            key = tuple(stems[first : last + 1])
            gaps = (text[words[at].end() : words[at + 1].start()] for at in range(first, last))
            if key not in names or not all(map(_WITHIN_A_NAME.fullmatch, gaps)):
                continue
            model = local.get(key) or models.called(key, file)
            if model and _has_its_number(model.name, text, words[last].end()):
                yield model, word.start(), words[last].end()
                taken = last + 1
                break


def _has_its_number(name: str, text: str, end: int) -> bool:
    """Whether a text goes on with the number that a name ends in, if it has one, as `Agent 47` has."""
    number = split_number(name)[1]
    return number is None or bool(re.compile(rf" ?0*{number}\b").match(text, end))


def _marked_runs(block: Block) -> dict[int, range]:
    """Return, for each position in a block that is bold or part of a link, the whole run that it is in."""
    runs, start = {}, 0
    for (is_bold, link), spans in groupby(block.spans, lambda span: ("bold" in span.styles, span.link)):
        run = range(start, start + sum(len(span.text) for span in spans))
        if is_bold or link:
            runs.update(dict.fromkeys(run, run))
        start = run.stop
    return runs


class _BlockReader:
    """Reads what stands around each monster's name in one block."""

    def __init__(self, blocks: Sequence[Block], index: int, header: Block | None, first_round: int) -> None:
        self._first_round = first_round
        self._block, self._index, self._header = blocks[index], index, header
        self.text = searched_text(self._block)
        self._runs = _marked_runs(self._block)
        is_fenced = self._block.kind == "code" and self._block.marker.lower().startswith(_FENCE)
        self._is_fenced = is_fenced or f"{_FENCE}:" in (
            span.text[: len(_FENCE) + 1] for span in self._block.spans if "code" in span.styles
        )
        self._earliest = 0  # the end of the last name, to which any count before that belongs
        self._counted_to = 0  # the end of the last name that had a count

    def mention(self, model: Model, start: int, end: int) -> Mention:
        """Return what a name at this place gives. Names must be asked about in order."""
        has_a_rank = self._has_a_rank(model, start, end)
        count = (
            None if has_a_rank else self._count(model, start, end) or self._count_in_its_column(start, end)
        )
        count = count or (None if has_a_rank else self._one_with_them(start, end))
        self._counted_to = end if count else self._counted_to
        is_listed = self._is_fenced and self._is_an_entry(start, end)
        is_sure = is_listed or (not self._is_fenced and (bool(count) or self._is_marked(start, end)))
        is_sure = is_sure and not has_a_rank
        own_name, first, last = ("", start, end) if count else self._own_name(start, end)
        if own_name and (several := count_ending_at(self.text, first, self._earliest)):
            own_name, count, is_sure = "", several, True  # as in `4 Raiders (bandit)`
        before = "".join(self.text[max(0, start - 10) : start].split()[-1:])
        is_one = count.amount == "1" if count else ONE_OF_A_KIND.matches(before) and not own_name
        if is_one and (model.saved or model.block):  # as in `1 mage (Vesna)`
            own_name = own_name_in(self.text[end : end + _REACH])
            last += len(f" ({own_name})") if own_name else 0
        if count:
            first, last = min(first, count.start), max(last, count.end)
        clause, self._earliest = clause_around(self.text, first, last), end
        if ONE_OF_A_KIND.matches(before) or self._is_plural(model, start, end):
            model = replace(model, may_be_someone=False)
        newcomer = Newcomer(
            model=model,
            count=count.amount if count else "1" if is_listed else "",
            own_name=own_name,
            is_hidden=bool(model.args.get("hidden")) or are_hidden(clause),
            turn=turn_of_arrival(clause, self._first_round),
        )
        is_a_range = bool(count and count.is_a_range)
        return Mention(
            newcomer=newcomer,
            block=self._index,
            start=first,
            end=last,
            is_sure=is_sure,
            is_a_range=is_a_range,
        )

    def _has_a_rank(self, model: Model, start: int, end: int) -> bool:
        """Whether a rank follows a name, as in `goblin boss`, who may well have other numbers."""
        following = _NEXT_WORD.match(self.text, end)
        if not (following and following[1]) or model.may_be_someone:
            return False
        is_a_verb = self._is_plural(model, start, end) and not is_plural(following[1])  # `goblins lord it`
        return is_a_rank(following[1]) and not is_a_verb

    def _is_plural(self, model: Model, start: int, end: int) -> bool:
        """Whether a name is written in the plural."""
        written = self.text[start:end]
        return is_plural(written) and fold(written) != fold(model.name)

    def _count(self, model: Model, start: int, end: int) -> HeadCount | None:
        """Return the count before or after a name, unless it counts something else."""
        if after := count_after(self.text, end):
            is_several = after.is_marked or self._is_plural(model, start, end)
            return after if is_several else None
        if not (before := count_before(self.text, start, self._earliest)):
            return None
        following = _NEXT_WORD.match(self.text, end)
        if self._is_plural(model, start, end) or is_plural(model.name):
            return None if before.amount == "1" and self._is_plural(model, start, end) else before
        if before.end != start and before.amount != "1":
            return None
        if not following or before.is_marked:
            return before
        word = following[1] or ""
        is_its_own = terms.SMALL_WORDS.matches(word) or _ROLE.fullmatch(word)
        return before if is_its_own or (before.amount == "1" and _VERB.fullmatch(word)) else None

    def _one_with_them(self, start: int, end: int) -> HeadCount | None:
        """Return a count of one for the `a` of someone who leads or joins those just counted."""
        joined = _WITH_THEM.fullmatch(self.text, self._counted_to, start) if self._counted_to else None
        following = _NEXT_WORD.match(self.text, end)
        word = (following[1] or "") if following else ""
        is_whole = not following or terms.SMALL_WORDS.matches(word) or _VERB.fullmatch(word)  # no `wolf pelt`
        return HeadCount("1", joined.start("one"), start) if joined and is_whole else None

    def _count_in_its_column(self, start: int, end: int) -> HeadCount | None:
        """Return the count in a table's column for it, if the name fills a cell of the row."""
        cells = self.text.split("\t") if self._header else []
        if self._header and self.text[start:end] in cells:
            for heading, cell in zip(self._header.text.split("\t"), cells, strict=False):
                if _COUNT_COLUMN.matches(heading):
                    return read_count(cell, start, end)
        return None

    def _is_an_entry(self, start: int, end: int) -> bool:
        """Whether a name is the whole of one creature's entry in an `encounter` fence."""
        before = self.text[max(0, start - _REACH) : start].rpartition("\n")[2].rstrip(" [")
        is_first = not before or before.endswith(("-", ",", f"{_FENCE}:")) or re.search("[0-9]:$", before)
        return bool(is_first) and not _NEXT_WORD.match(self.text, end)

    def _is_marked(self, start: int, end: int) -> bool:
        """Whether a name is in bold type or is a link, and is not only a word of a title that is."""
        run = self._runs.get(start)
        if not run or end > run.stop or len(run) > _REACH or self._block.kind == "heading":
            return False
        beside = self.text[run.start : start], self.text[end : run.stop]
        return all(map(_BESIDE_A_MARKED_NAME.fullmatch, beside))

    def _own_name(self, start: int, end: int) -> tuple[str, int, int]:
        """Return the name in `Corvin (mage)` or `Skarn, white dragon`, and where the two start and end."""
        first = max(self._earliest, start - _REACH)
        before = self.text[first:start]
        if (named := _NAME_AND_BRACKET.search(before)) and (closing := _END_OF_BRACKET.match(self.text, end)):
            end = closing.end()
        else:
            is_a_description = self.text[start].islower() and not is_plural(self.text[start:end])
            is_whole = is_a_description and not self._earliest and _END_OF_PHRASE.match(self.text, end)
            named = _NAME_AND_COMMA.search(before) if is_whole else None
        if not named:
            return "", start, end
        opening, _, rest = named[1].partition(" ")
        name = (
            rest
            if rest and (terms.SMALL_WORDS.matches(opening) and opening not in ("El", "La"))
            else named[1]
        )
        return name, first + named.end(1) - len(name), end


def mentions_in(section: Section, blocks: Sequence[Block], surroundings: Surroundings) -> Iterator[Mention]:
    """Yield each place where a section names a monster. Numbers written there outweigh any saved ones."""
    models, header = surroundings.cached(Models), None
    players = [member for member in surroundings.campaign.party.values() if member.player]
    written = list(sheets_in(section, blocks, surroundings))
    local = {key_of(sheet.newcomer.model.name): sheet.newcomer.model for sheet in reversed(written)}
    in_sheets = {(sheet.block, place) for sheet in written for place in range(sheet.start, sheet.end)}
    for index, block in enumerate(blocks):
        header = block if block.is_header else header if block.kind == "row" else None
        reader = _BlockReader(blocks, index, header, surroundings.pack.rounds.first)
        for model, start, end in _names_in(reader.text, section.file, models, local):
            mention = reader.mention(model, start, end)
            newcomer = mention.newcomer
            if not (newcomer.model.is_a_player or (newcomer.is_someone and called(newcomer.name, players))):
                yield replace(mention, is_in_a_sheet=(index, start) in in_sheets)


def monsters_in(
    section: Section, blocks: Sequence[Block], surroundings: Surroundings
) -> Iterator[NotesOffer]:
    """Yield an offer for each monster that a section names."""
    commands: dict[tuple[object, ...], list[str]] = {}  # a long section names the same few again and again
    for mention in mentions_in(section, blocks, surroundings):
        newcomer = mention.newcomer
        model, count = newcomer.model, newcomer.count
        key = model.name, model.may_be_someone, count, newcomer.own_name, newcomer.is_hidden, newcomer.turn
        if key not in commands:
            commands[key] = lines_to_add(newcomer, surroundings.campaign, ended_scenes(surroundings))
        yield mention.offer(
            "monsters",
            blocks,
            commands[key],
            is_lit=mention.is_sure and not mention.is_in_a_sheet,
            count=int(count) if count.isdigit() else count or None,
            sure=mention.is_sure,
        )
