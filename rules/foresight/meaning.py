"""What a line typed at the live screen means, judged by which of its readings could be carried out."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice

from msgspec import Struct

from rules.engine.analysis import SceneAnalysis
from rules.engine.rolling import MISSING
from rules.foresight.preview import Preview, preview
from rules.language import parser, spelling
from rules.language.absentees import answers_to
from rules.language.deed_checks import check_experience_is_not_stashed, with_the_strikers_kind
from rules.language.deed_words import others_than
from rules.language.deeds import Deed, deed_in, names_an_ability
from rules.language.directory import Nobody, singulars
from rules.language.durations import SECONDS, length_ahead
from rules.language.goods import NearAThing
from rules.language.patterns import fits
from rules.language.phrasebook import for_the_screen
from rules.language.reading import Reading
from rules.language.sayings import verbs_said_by
from rules.language.search import Guess, opened, plain_guesses, question_about, rounds, skimmed_lines
from rules.language.singulars import (
    check_everyone_is_meant,
    check_no_singular_for_a_group,
    crowds_in,
    means_only_some,
    with_one_of_a_group,
)
from rules.language.skimming import is_filler, says_another_deed, skim
from rules.language.verb import Command, Context
from rules.language.who import Who, members
from rules.language.words import Words, in_quotes, quote
from rules.mechanics.abilities.lingering import check_not_cast_twice
from rules.mechanics.core.tracks.moving import CannotPay
from rules.model import limits
from rules.model.messages import N_, Incomplete, Lacking, Refusal, Unclear, unclear
from rules.model.pack import Pack
from rules.model.records import replace
from rules.model.terms import ALL, EVERYONE, PLAYERS, SMALL_WORDS, Term, canonical, spoken
from rules.model.text import begins, check_text, closest, fold, is_slip_for
from rules.model.whereabouts import elsewhere
from rules.packs.abilities import usable_called

MOST_OFFERED = 4
_MOST_LEFT_OUT = 4  # words at the end of a line
_NOT_CERTAIN = N_("That is not certain. Do you mean {lines:commands}?")
_HARMS = re.compile(r"^(?:damage|attack|hazard|kill) | (?:save|unless)=")  # in an ability's command


class Meaning(Struct, frozen=True):
    """What a typed line comes to.

    `line` means the same in a script, and is the typed one unless that had to be spelt out.
    """

    line: str
    reading: Reading
    preview: Preview
    is_spelt_out: bool


class Elsewhere(Refusal):
    """A line names players in another scene. Its `lines` bring them and the GM together, and do no more."""


def understand(analysis: SceneAnalysis, typed: str) -> Meaning:
    """Return what a typed line means. Raises `Refusal`, whose `lines` are any readings to choose from."""
    return _Reader(analysis).understand(typed)


def suggestions(analysis: SceneAnalysis, typed: str, refusal: Refusal) -> dict[str, list[str]]:
    """Return lines that would go through in place of a refused one, each with the words that it drops."""
    reader = _Reader(analysis)
    whole = reader.working(refusal.lines)
    # After the first the GM has only to type on. The second was understood, and wants no other reading.
    if isinstance(refusal, Incomplete | CannotPay) or (whole and isinstance(refusal, Unclear)):
        is_a_guess = refusal.message.template == _NOT_CERTAIN
        return {line: reader.unread(typed, line) if is_a_guess else [] for line in whole[:MOST_OFFERED]}
    if not whole:
        near = list(_with_near_words(typed, refusal, reader.keys_for(typed), analysis.language))
        whole = reader.working(near) or reader.offered_for(
            near if "options" in refusal.message.values else []
        )
    if isinstance(refusal, Lacking):
        whole += reader.working(_for_the_players(typed, analysis.language))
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
    for line in (*whole, *partial, *reader.working(reader.as_a_note(typed))):
        distinct.setdefault(line.casefold(), line)
    return {
        line: reader.left_out(typed, line) if line in partial and line not in whole else []
        for line in list(distinct.values())[:MOST_OFFERED]
    }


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


class _Tried(Struct):
    """What came of some guesses."""

    meant: dict[str, Meaning] = {}  # by how each is spelt
    offered: list[str] = []  # they would go through, but may not be what was meant
    new_words: list[str] = []  # that a sentence would have coined
    obstacles: list[Refusal] = []  # of those that were understood, and cannot be done
    misfits: list[Refusal] = []  # of those that were not

    def add(self, other: "_Tried") -> None:
        """Take in what came of some more guesses."""
        self.meant |= other.meant
        self.offered += other.offered
        self.new_words += other.new_words
        self.obstacles += other.obstacles
        self.misfits += other.misfits


class _Reader:
    """Judges the search's guesses at a line by previewing each against one scene."""

    def __init__(self, analysis: SceneAnalysis) -> None:
        self._analysis = analysis
        self._plain = analysis.context()
        self._loose = replace(self._plain, phrasebook=for_the_screen(analysis.pack), slots={})

    def understand(self, typed: str) -> Meaning:
        """Return what a line means by the rewrites, or else by the sheet of whoever it names first.

        Raises `Refusal`.
        """
        typed = check_text(typed.replace("\t", " "), limits.LINE_LETTERS).strip()
        try:
            meaning = self._by_the_rewrites(typed)
        except Refusal as refusal:
            if question := question_about(typed, self._loose):
                raise question from None
            if not (deed := deed_in(typed, self._loose)):
                self._check_nobody_is_away(typed, refusal)
                self._check_not_for_one_of_a_group(typed, refusal)
                raise
            meaning = self._by_the_sheet(deed, typed, refusal)
        else:
            self._check_no_ability_is_passed_over(typed, meaning)
        self._check_user_is_spared(meaning.reading.command())
        self._check_doer_lives(typed, meaning)
        check_everyone_is_meant(typed, meaning.reading.command(), self._plain)
        if meaning.is_spelt_out:
            check_experience_is_not_stashed(meaning.reading.command(), self._plain)
            if line := with_the_strikers_kind(typed, meaning.reading.command(), self._loose):
                return replace(self._by_the_rewrites(line), is_spelt_out=True)
        return meaning

    def _check_not_for_one_of_a_group(self, typed: str, refusal: Refusal) -> None:
        """Ask which member is meant, if a refused line such as `a goblin flees` would do with any one."""
        if not refusal.lines and (lines := self.working(with_one_of_a_group(typed, self._plain))):
            raise unclear(*lines)

    def _check_nobody_is_away(self, typed: str, refusal: Refusal) -> None:
        """Refuse a line that fails as it names players in another scene, and offer to join or fetch them."""
        context, values = self._plain, refusal.message.values
        is_a_sentence = not any(verbs_said_by(word, self._loose) for word in typed.split()[:1])
        said = (
            typed.replace(",", " ").split()
            if is_a_sentence
            else str(values.get("word") or values.get("name", "")).split()
        )
        said = [word for word in said if not Who().surely_starts(Words(word), context)]
        party, scenes = context.scene.campaign.party, elsewhere(context.scene.campaign)
        away = [id for id in scenes if any(answers_to(party[id].name, word) for word in said)]
        # `Nur loses 3 hp` also has the form of a newcomer's sheet.
        if away and all(is_a_sentence and self._verb_of(line) == "add" for line in refusal.lines):
            names = [quote(party[id].name) for id in away]
            fetched = [PLAYERS.spoken(context.language)] if len(scenes) == len(away) > 1 else names
            raise Elsewhere(
                N_("{name} is not in this scene. The line is not done, and comes back once you choose."),
                name=party[away[0]].name,
                lines=[
                    context.line("switch", quote(scenes[away[0]].name)),
                    *(context.line("add", name) for name in fetched),
                ],
            )

    def _check_doer_lives(self, typed: str, meaning: Meaning) -> None:
        """Refuse a sentence in which the dead hurt or heal someone. Its command would not name them."""
        if not meaning.is_spelt_out or meaning.reading.verb.term.en not in ("damage", "heal"):
            return
        scene = self._plain.scene
        reached = members(scene, meaning.reading.command().args["who"])
        for filled in islice(fits("<one> <rest>", Words(typed), self._loose), 1):
            doers = members(scene, Who().first_of(Words(filled["one"]), self._plain))
            if doers and all(doer.dead and doer not in reached for doer in doers):
                raise Unclear(
                    "Dead: {who:names}. To do it all the same, write {lines:commands}.",
                    who=[doer.name for doer in doers],
                    lines=[meaning.line],
                )

    def _by_the_sheet(self, deed: Deed, typed: str, otherwise: Refusal) -> Meaning:
        """Return the meaning of a sentence about an ability, which the rewrites have refused `otherwise`."""
        tried = self._sift(deed.guesses, typed, is_bold=False)
        if tried.meant:
            (meaning,) = tried.meant.values()
            check_no_singular_for_a_group(typed, meaning.reading.command(), self._plain)
            return meaning
        if lines := tried.offered[:MOST_OFFERED]:
            raise Unclear(_NOT_CERTAIN, lines=lines)
        verbs = (verb for word in typed.split()[:2] for verb in verbs_said_by(word, self._loose))
        is_a_use = any(verb.term.en == "use" for verb in verbs)
        if is_a_use and (deed.unknown or isinstance(otherwise, Unclear)):
            raise otherwise
        raise (tried.obstacles or tried.misfits)[0]

    def _check_no_ability_is_passed_over(self, typed: str, meaning: Meaning) -> None:
        """Refuse a sentence that names an ability, such as `tail attack`, and also reads in another way."""
        if not meaning.is_spelt_out or meaning.reading.verb.term.en == "use":
            return
        if (deed := deed_in(typed, self._loose)) and deed.is_named_in_full:
            tried = self._sift(deed.guesses, typed, is_bold=False)
            if lines := [*tried.meant, *tried.offered]:
                raise unclear(*lines, meaning.line)

    def _check_user_is_spared(self, command: Command) -> None:
        """Refuse a harmful ability that is aimed at `all`, and offer the lists that may be meant."""
        if command.verb.term.en != "use" or ALL.en not in (command.args.get("targets") or ()):
            return
        user, *more = members(self._plain.scene, command.args["who"])
        ability = usable_called(self._plain.pack, user, command.args["name"])
        if more or not ability or not _HARMS.search(ability.rule.do):
            return
        others = others_than(user, self._plain)
        foes = [other for other in others if other.is_on_players_side != user.is_on_players_side]
        lists = dict.fromkeys(
            tuple(one.id for one in some) for some in (foes, others, [*others, user]) if some
        )
        aimed = (replace(command, args=command.args | {"targets": ids}) for ids in lists)
        raise Unclear(
            "That would catch {who} too. Do you mean {lines:commands}?",
            who=user.name,
            lines=[spelling.spell(other, self._plain) for other in aimed],
        )

    def is_about_an_ability(self, typed: str) -> bool:
        """Whether a line names an ability or a spell, or has someone act with a weapon."""
        try:
            return bool(deed_in(typed, self._loose)) or names_an_ability(typed, self._loose)
        except Refusal:
            return True

    def _by_the_rewrites(self, typed: str) -> Meaning:
        """Return the one guess, of the earliest round that has any, that can be carried out.

        Raises `Refusal`.
        """
        plain = plain_guesses(typed, self._loose) if typed else [Guess(typed)]
        tried = self._sift(plain, typed, is_bold=False)
        if typed and not (tried.meant or tried.obstacles):
            for guesses in rounds(typed, self._loose):
                tried.add(latest := self._sift(guesses, typed, is_bold=True))
                doubts = [
                    line for misfit in latest.misfits if isinstance(misfit, Unclear) for line in misfit.lines
                ]
                if tried.meant:
                    if tried.obstacles:  # what the rules forbid does not make another reading the right one
                        raise tried.obstacles[0]
                    if others := [line for line in self.working(doubts) if line not in tried.meant]:
                        raise unclear(*[*tried.meant, *others][:MOST_OFFERED])
                    break
        if tried == _Tried() and self._needs_only_tidying(typed):
            tried = self._sift([Guess(typed)], typed, is_bold=False)
        if len(tried.meant) == 1:
            (meaning,) = tried.meant.values()
            check_no_singular_for_a_group(typed, meaning.reading.command(), self._plain)
            return meaning
        if tried.meant:
            raise unclear(*list(tried.meant)[:MOST_OFFERED])
        raise self._refusal(typed, tried, has_verb=bool(plain))

    def _verb_of(self, line: str) -> str:
        """Return the English name of a command's verb, or "" if the line does not read."""
        with suppress(Refusal):
            return parser.parse(line, self._plain).verb.term.en
        return ""

    def _needs_only_tidying(self, typed: str) -> bool:
        """Whether tidying alone makes a command of a line with no plain verb, such as `damage, Ana 3`."""
        try:
            parser.parse(typed, self._loose)
        except Refusal:
            return False
        return True

    def _refusal(self, typed: str, tried: _Tried, *, has_verb: bool) -> Refusal:
        """Return the refusal that comes closest to what was meant."""
        with_lines = [misfit for misfit in tried.misfits if misfit.lines]
        if tried.obstacles or (has_verb and with_lines and with_lines[0] is tried.misfits[0]):
            return (tried.obstacles or with_lines)[0]
        if near := next((misfit for misfit in tried.misfits if isinstance(misfit, NearAThing)), None):
            return near
        if lines := list(dict.fromkeys(tried.offered))[:MOST_OFFERED]:
            if tried.new_words and len(tried.new_words) >= len(tried.offered):
                return Refusal(
                    '"{word}" is not known here. Do you mean {lines:commands}?',
                    word=tried.new_words[0],
                    lines=lines,
                )
            if [self._verb_of(line) for line in lines] == ["initiative", "end"]:
                return Unclear(
                    "Do you mean {lines:commands}? The first stops the turns, and you stay in this scene. "
                    "The second ends the scene.",
                    lines=lines,
                )
            return Unclear(_NOT_CERTAIN, lines=lines)
        if lacking := next((misfit for misfit in tried.misfits if isinstance(misfit, Lacking)), None):
            return lacking  # all its words were understood
        if with_lines or has_verb:
            return (with_lines or tried.misfits)[0]
        if filled := next(fits("<who> [<rest>]", Words(typed), self._loose), None):
            if tried.misfits:
                return tried.misfits[0]
            if not filled["rest"]:
                return Incomplete(
                    N_("Say what happens to them, as in `Ana takes 5`.")
                    if self._plain.pack.health
                    else N_("Say what they do, or what happens to them.")
                )
            return Refusal(
                N_('"{word}" is not understood. Try a verb first, as in `damage Ana 5`.')
                if self._plain.pack.health
                else N_('"{word}" is not understood. Try a verb first, such as `roll`, `use` or `mark`.'),
                word=self._word_not_understood(typed, filled["rest"]),
            )
        try:
            parser.parse(typed, self._loose)
        except Refusal as refusal:
            return tried.misfits[0] if tried.misfits and "verbs" not in refusal.message.values else refusal
        return tried.misfits[0]

    def _word_not_understood(self, typed: str, rest: str) -> str:
        """Return the first word of a sentence that means nothing here, or else one after its subject."""
        unknown = skim(opened(typed, self._loose), self._loose).unknown
        return [
            *unknown,
            *(word.rstrip(",") for word in rest.split() if not is_filler(word)),
            rest.split()[0],
        ][0]

    def _sift(self, guesses: Iterable[Guess], typed: str, *, is_bold: bool) -> _Tried:
        """Preview each guess, and sort them by how it goes.

        A bold one that draws a remark is only offered, and so is a sentence that would coin a word.
        """
        tried = _Tried()
        for guess in dict.fromkeys(guesses):
            command = None
            try:
                reading = parser.read(guess.line, self._loose)
                command = reading.command()
                check_not_cast_twice(command, self._plain)
                shown = preview(self._analysis, command)
            except Refusal as refusal:
                was_understood = command and not isinstance(refusal, Nobody | Lacking | Incomplete)
                if guess.is_sure or not is_bold:
                    (tried.obstacles if was_understood else tried.misfits).append(
                        _blaming_only_what_was_typed(refusal, guess.line, typed)
                    )
                continue
            spelt = spelling.spell(command, self._plain)
            is_doubtful = command.remarks or any(
                remark.template == MISSING.template for remark in shown.remarks
            )
            coined = [new.word for new in command.new_words if in_quotes(new.word) not in typed]
            if coined and not guess.may_coin:
                tried.offered.append(spelt)
                tried.new_words += coined
            elif not guess.is_sure or (is_bold and is_doubtful):
                tried.offered.append(spelt)
            elif self._reads_as(typed, spelt):
                tried.meant[spelt] = Meaning(typed, reading, shown, is_spelt_out=False)
            else:
                tried.meant[spelt] = Meaning(spelt, reading, shown, is_spelt_out=True)
        return tried

    def _reads_as(self, line: str, spelt: str) -> bool:
        """Whether a script would read a line as the command that is spelt so."""
        try:
            return spelling.spell(parser.parse(line, self._plain), self._plain) == spelt
        except Refusal:
            return False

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

        Nor does any of them put a verb of its own for a word that says what happens, or rewrite a sheet
        unless the GM began with the verb for that.
        """
        is_for_some = means_only_some(typed, self._plain)
        may_set = any(verb.term.en == "set" for verb in verbs_said_by(typed.split()[0], self._loose))
        said = skim(opened(typed, self._loose), self._loose).verbs if lines else []
        kept = []
        for line in lines:
            command = parser.parse(line, self._loose)
            rewrites = command.verb.term.en == "set" and command.args.keys() - {"who", "hidden", "visible"}
            if (is_for_some and crowds_in(command)) or (rewrites and not may_set):
                continue
            dropped = [] if command.verb in said else self.left_out(typed, line)
            if not any(says_another_deed(word, command.verb, self._loose) for word in dropped):
                kept.append(line)
        return kept

    def left_out(self, typed: str, line: str) -> list[str]:
        """Return the words of the typed line, small ones aside, for which an offered line has nothing."""
        context = self._loose
        verb = parser.parse(line, context).verb
        offered = _pieces(line)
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
                all(any(part.startswith(piece) for part in offered) for piece in _pieces(spelling))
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

    def _in_the_gms_language(self, meaning: Meaning) -> str:
        """Return a meaning's line, spelt out if it begins with an English verb that the GM does not use."""
        verb = meaning.reading.verb.term
        is_foreign = meaning.line.split()[0] == verb.en != verb.spoken(self._plain.language)
        return spelling.spell(meaning.reading.command(), self._plain) if is_foreign else meaning.line

    def working(self, lines: Iterable[str]) -> list[str]:
        """Return those of the first few lines that would go through, each once and spelt out."""
        found = []
        for line in islice(lines, 3 * MOST_OFFERED):
            with suppress(Refusal):
                found.append(self._in_the_gms_language(self.understand(line)))
        return list(dict.fromkeys(found))


def _blaming_only_what_was_typed(refusal: Refusal, line: str, typed: str) -> Refusal:
    """Return the refusal of a rewritten line, or a plainer one if it blames a word that was put in."""
    blamed = set(_pieces(str(refusal.message.values.get("word", ""))))
    was_put_in = blamed and blamed <= set(_pieces(line)) and blamed.isdisjoint(_pieces(typed))
    if not was_put_in or refusal.lines or type(refusal) is not Refusal:
        return refusal
    if verb := refusal.message.values.get("verb"):
        return Refusal("Not all of that fits. For example: {verb:example}", verb=verb)
    return Refusal("Not all of that fits. `help` lists the commands.")


def _pieces(text: str) -> list[str]:
    """Return a text's runs of letters and of figures, folded."""
    return [fold(piece) for piece in re.findall(r"[^\W\d]+|[0-9]+", text)]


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
