"""The lines to offer in place of one that was refused at the live screen."""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice, permutations

from rules.engine.analysis import SceneAnalysis
from rules.foresight.doubts import SECRECY, coins_a_qualifier
from rules.foresight.meaning import MOST_OFFERED, NOT_CERTAIN, Elsewhere, LineReader, pieces
from rules.foresight.steps import BETWEEN_STEPS, steps_in
from rules.language import parser, spelling
from rules.language.deeds import deed_in, names_an_ability
from rules.language.directory import singulars
from rules.language.durations import SECONDS, length_ahead
from rules.language.references import called
from rules.language.sayings import verbs_said_by
from rules.language.search import opened, skimmed_lines
from rules.language.singulars import crowds_in, means_only_some
from rules.language.skimming import is_filler, says_another_deed, skim
from rules.language.verb import Command, Context
from rules.language.who import Who
from rules.language.words import Words, has_open_quote, in_quotes, quote, without_final_stop
from rules.mechanics.core.tracks.moving import CannotPay
from rules.model.messages import Incomplete, Lacking, Refusal, Unclear
from rules.model.pack import Pack
from rules.model.terms import (
    ALL,
    CONSTITUTION,
    EVERYONE,
    FORTITUDE,
    PLAYERS,
    QUALIFYING_WORDS,
    SMALL_WORDS,
    Term,
    canonical,
    spoken,
)
from rules.model.text import begins, closest, fold, is_slip_for

_MUCH_THE_SAME = (FORTITUDE, CONSTITUTION)
_HIDDEN = Term("hidden", "oculto")
_MEASURE = re.compile(  # a number that is no amount of damage
    r"\b([0-9]+) (?:turn|round|ronda|asalto|minut|hour|hora|dice|hit di|dado"
    r"|metr|meter|feet|ft|pies|times|veces)",
    re.IGNORECASE,
)
_MOST_LEFT_OUT = 4  # words at the end of a line


def suggestions(analysis: SceneAnalysis, typed: str, refusal: Refusal) -> dict[str, list[str]]:
    """Return lines that would go through in place of a refused one, each with the words that it drops."""
    offers = _offers(analysis, typed, refusal)
    if SECRECY.search(typed):  # any other line would do it in front of the players
        return {line: dropped for line, dropped in offers.items() if _is_secret(line)}
    return offers


def _is_secret(line: str) -> bool:
    """Whether a line hides what it does, or keeps the GM's own words for that."""
    return bool(SECRECY.search(line)) or any(map(_HIDDEN.matches, line.split()))


def _offers(analysis: SceneAnalysis, typed: str, refusal: Refusal) -> dict[str, list[str]]:
    """Return what `suggestions` does, with no regard for secrecy."""
    reader, typed = _Suggester(analysis), without_final_stop(typed)
    whole = reader.unseen_first(reader.working(refusal.lines))
    if steps := steps_in(analysis, typed):  # any part of it alone would lose a deed
        return {line: [] for line in (BETWEEN_STEPS.join(steps), *whole)[:MOST_OFFERED]}
    if has_open_quote(typed):  # nobody can tell where the words of an open quote end
        return {line: [] for line in whole[:MOST_OFFERED]}
    # After the first the GM has only to type on. The second was understood, and wants no other reading.
    if isinstance(refusal, Incomplete | CannotPay) or (whole and isinstance(refusal, Unclear)):
        is_a_guess = refusal.message.template == NOT_CERTAIN
        return {line: reader.unread(typed, line) if is_a_guess else [] for line in whole[:MOST_OFFERED]}
    if not whole:
        near = list(_with_near_words(typed, refusal, reader.keys_for(typed), analysis.language))
        whole = reader.working(near) or reader.offered_for(
            near if "options" in refusal.message.values else []
        )
    if isinstance(refusal, Lacking):
        whole += reader.working(_for_the_players(typed, analysis.language))
        whole += reader.working(_by_a_like_trait(typed, refusal, analysis.context()))
    partial = []
    # These would leave out the ability, or whoever is away.
    if not (isinstance(refusal, Elsewhere) or reader.is_about_an_ability(typed)):
        skimmed = reader.skimmed(typed)
        if isinstance(refusal, Lacking):  # one that lacks the trait too would only ask again
            skimmed = reader.working(skimmed)
        partial = _losing_no_rule(reader.harmless(skimmed, typed), typed, analysis.pack)
        if not (whole or partial):
            shorter = reader.working(_cut_short(typed, analysis.context()))
            partial = _losing_no_rule(reader.harmless(shorter, typed), typed, analysis.pack)
    distinct: dict[str, str] = {}
    for line in (*whole, *reader.unseen_first(partial), *reader.working(reader.as_a_note(typed))):
        distinct.setdefault(line.casefold(), line)
    return {
        line: reader.left_out(typed, line) if line in partial and line not in whole else []
        for line in list(distinct.values())[:MOST_OFFERED]
    }


def _is_drastic(command: Command, dropped: list[str]) -> bool:
    """Whether a command undoes steps, or takes away all of something where the words dropped meant a part."""
    verb, is_for_all_of_it = command.verb.term.en, command.args.keys() <= {"who"}
    return verb in ("undo", "redo") or (bool(dropped) and is_for_all_of_it and verb in ("remove", "clear"))


def _losing_no_rule(lines: list[str], typed: str, pack: Pack) -> list[str]:
    """Return the lines that keep each word of the typed one that would change a roll or its cost."""
    names = [name for name, option in pack.options.items() if option.at_once]
    names += [name for name, ability in pack.abilities.items() if ability.players]

    def named_in(line: str) -> set[str]:
        """Return those names whose last word is in a line, in either language."""
        words = {fold(word.strip('",.')) for word in line.split()}
        spellings = ((name, spelling) for name in names for spelling in pack.term(name).spellings)
        return {name for name, spelling in spellings if fold(spelling.split()[-1]) in words}

    said = named_in(typed)
    return [line for line in lines if said <= named_in(line)]


def _with_near_words(typed: str, refusal: Refusal, keys: list[str], language: str) -> Iterator[str]:
    """Yield the line with its refused word as each that it may have been meant for, or as the start of a
    name.
    """
    values, words = refusal.message.values, Words(typed)
    wrong = values.get("word") or values.get("trait")
    named = values.get("options") or values.get("names") or values.get("verbs") or values.get("traits") or ()
    spelt = [name.spoken(language) if isinstance(name, Term) else str(name) for name in named]
    if "traits" in values:
        spelt = [spoken(name, language) for name in spelt]
    for word in [word for word in words.ahead(len(words)) if word.text == wrong][-1:]:
        near = [key for key in keys if begins(key, word.text)] or closest(word.text, spelt)
        is_near = len(near) < len(spelt) or any(is_slip_for(word.text, meant) for meant in near)
        is_part_of_each = all(fold(word.text) in fold(meant) for meant in near)
        if is_near or is_part_of_each or "verbs" in values or ("options" in values and len(near) == 1):
            yield from (typed[: word.start] + quote(meant) + typed[word.end :] for meant in near)
        if "verb" in values and not any(letter.isdigit() for letter in typed[word.start :]):
            yield typed[: word.start] + in_quotes(typed[word.start :])


def _for_the_players(typed: str, language: str) -> Iterator[str]:
    """Yield a line that says `all` with the players in its place, as the foes' sheets are often shorter."""
    words = Words(typed)
    for word in words.ahead(len(words)):
        if ALL.matches(word.raw) or EVERYONE.matches(word.raw):
            yield typed[: word.start] + PLAYERS.spoken(language) + typed[word.end :]


def _by_a_like_trait(typed: str, lacking: Lacking, context: Context) -> Iterator[str]:
    """Yield the line with a trait that is much the same as the one lacked, or else one that copies it."""
    values, words = lacking.message.values, Words(typed)
    character = called(str(values.get("who")), context.scene.cast.values())
    for lacked, like in permutations(_MUCH_THE_SAME):
        held = [trait for trait in character.traits if like.matches(trait)] if character else []
        if not (character and held and lacked.matches(str(values["trait"]))):
            continue
        if word := next((word for word in words.ahead(len(words)) if lacked.matches(word.raw)), None):
            yield typed[: word.start] + quote(held[0]) + typed[word.end :]
        else:
            score = f"{lacked.spoken(context.language)}={character.traits[held[0]]}"
            yield context.line("set", quote(character.name), score)


def _cut_short(typed: str, context: Context) -> Iterator[str]:
    """Yield the line without its last words, as long as no name or number is lost.

    Three stay, as a verb and a name alone would say too little.
    """
    words = Words(typed)
    for word in reversed(words.ahead(len(words))[3:][-_MOST_LEFT_OUT:]):
        if has_name_or_number(word.raw, context):
            return
        if not SMALL_WORDS.matches(typed[: word.start].split()[-1]):
            yield typed[: word.start]


def has_name_or_number(text: str, context: Context) -> bool:
    """Whether a text has a figure in it, or a word that names someone here."""
    names = (word for word in text.split() if Who().surely_starts(Words(word), context))
    return any(letter.isdigit() for letter in text) or any(names)


class _Suggester(LineReader):
    """Makes lines to offer from the words of a refused one, and says what each leaves out."""

    def is_about_an_ability(self, typed: str) -> bool:
        """Whether a line names an ability or a spell, or has someone act with a weapon."""
        try:
            return bool(deed_in(typed, self._loose)) or names_an_ability(typed, self._loose)
        except Refusal:
            return True

    def unseen_first(self, lines: list[str]) -> list[str]:
        """Return the lines, with the way to go there in secret before each that would show a scene's foes."""
        found = []
        for line in lines:
            if self._verb_of(line) == "switch" and (unseen := self.understand(line).preview.instead):
                found.append(unseen.line)
            found.append(line)
        return found

    def keys_for(self, typed: str) -> list[str]:
        """Return the options of the verb that a line begins with."""
        verbs = verbs_said_by(typed.split()[0], self._loose)[:1]
        return [
            param.term.spoken(self._loose.language) for verb in verbs for param in verb.params if param.keyed
        ]

    def skimmed(self, typed: str) -> list[str]:
        """Return the commands that are made of the line's known words and would go through, spelt out.

        One that lacks only someone's trait is among them, since picking it leads to giving that.
        """
        found = []
        for line in islice(skimmed_lines(typed, self._loose), 3 * MOST_OFFERED):
            try:
                found.append(spelling.spell(self.understand(line).reading.command(), self._plain))
            except Lacking:
                with suppress(Refusal):
                    found.append(spelling.spell(parser.parse(line, self._loose), self._plain))
            except Refusal as refusal:
                found += self.working(refusal.lines[:1])
        return found

    def offered_for(self, lines: list[str]) -> list[str]:
        """Return the first line that would be offered for each of some lines, if it would go through."""
        found = []
        for line in lines[:MOST_OFFERED]:
            try:
                self.understand(line)
            except Refusal as refusal:
                found += self.working(refusal.lines[:1])
        return found

    def harmless(self, lines: list[str], typed: str) -> list[str]:
        """Return those of some lines, made by dropping words, that hit no more people than may be meant.

        Nor does any of them drop a word such as `not`, put a verb of its own for a word that says what
        happens, or rewrite a sheet unless the GM began with the verb for that.
        """
        is_for_some = means_only_some(typed, self._plain)
        may_set = any(verb.term.en == "set" for verb in verbs_said_by(typed.split()[0], self._loose))
        said = skim(opened(typed, self._loose), self._loose).verbs if lines else []
        measures, kept = _MEASURE.findall(typed), []
        for line in lines:
            command = parser.parse(line, self._loose)
            if command.args.get("encounter") == self._plain.scene.encounter.id:
                continue  # it only names the scene that the GM is in
            rewrites = command.verb.term.en == "set" and command.args.keys() - {"who", "hidden", "visible"}
            if (is_for_some and crowds_in(command)) or (rewrites and not may_set):
                continue
            dropped = self.left_out(typed, line)
            if command.verb.term.en in ("damage", "heal") and str(command.args["amount"]) in measures:
                continue
            is_qualified = any(map(QUALIFYING_WORDS.matches, dropped)) or coins_a_qualifier(command)
            if is_qualified or _is_drastic(command, dropped):
                continue
            dropped = [] if command.verb in said else dropped
            if not any(says_another_deed(word, command.verb, self._loose) for word in dropped):
                kept.append(line)
        return kept

    def left_out(self, typed: str, line: str) -> list[str]:
        """Return the words of the typed line, small ones aside, for which an offered line has nothing."""
        context = self._loose
        verb = parser.parse(line, context).verb
        offered = pieces(line)
        dropped = []
        for word in re.findall(r"\w+", opened(typed, context)):
            spellings = [
                word,
                spoken(canonical(word), context.language),
                *context.pack.term(canonical(word)).spellings,
                *singulars(word),
            ]
            spellings += [
                name for param in verb.params if param.term.matches(word) for name in param.term.spellings
            ]
            is_kept = any(
                all(any(part.startswith(piece) for part in offered) for piece in pieces(spelling))
                for spelling in spellings
            )
            if not (is_kept or is_filler(word) or verb in verbs_said_by(word, context)):
                dropped.append(word)
        return dropped

    def unread(self, typed: str, line: str) -> list[str]:
        """Return the words that an offered line leaves out, less those that a rewrite may have stood for."""
        unread = [word for word in self.left_out(typed, line) if not self._loose.phrasebook.has_word(word)]
        if not unread:
            return []
        passing, words = self.understand(line).preview.seconds, Words(typed)
        while words:  # a rest or a wait that takes just so long has used the words for its length
            if (length := length_ahead(words)) and length.unit is SECONDS and length.count == passing:
                used = [word.raw for word in words.ahead(length.words)]
                return [word for word in unread if word not in used]
            words.pop()
        return unread

    def as_a_note(self, typed: str) -> Iterator[str]:
        """Yield the line as an entry for the log, if it is a sentence that begins with no verb."""
        if " " in typed and not verbs_said_by(typed.split()[0], self._loose):
            yield self._loose.line("log", typed)
