"""What a line typed at the live screen means, judged by which of its readings could be carried out."""

import re
from collections.abc import Iterable
from contextlib import suppress
from itertools import islice

from msgspec import Struct

from rules.engine.analysis import SceneAnalysis
from rules.engine.rolling import MISSING
from rules.foresight.doubts import (
    check_user_is_spared,
    coins_a_qualifier,
    coins_nonsense,
    coins_rashly,
    names_someone_by_chance,
)
from rules.foresight.preview import Preview, preview
from rules.language import parser, spelling
from rules.language.absentees import answers_to
from rules.language.deed_checks import (
    check_attacker_is_armed,
    check_experience_is_not_stashed,
    with_the_strikers_kind,
)
from rules.language.deeds import Deed, deed_in
from rules.language.directory import Nobody
from rules.language.exceptions import with_exceptions_made
from rules.language.goods import NearAThing
from rules.language.params import DIFFICULTY
from rules.language.patterns import fits
from rules.language.phrasebook import for_the_screen
from rules.language.reading import Reading
from rules.language.sayings import verbs_said_by
from rules.language.search import Guess, opened, plain_guesses, question_about, rounds
from rules.language.singulars import (
    check_everyone_is_meant,
    check_no_singular_for_a_group,
    with_one_of_a_group,
)
from rules.language.skimming import is_filler, skim
from rules.language.things import known_things, things_in_the_notes, things_with_words
from rules.language.who import Who, members
from rules.language.words import Words, in_quotes, quote, without_final_stop
from rules.mechanics.abilities.lingering import check_not_cast_twice
from rules.model import limits
from rules.model.messages import N_, Incomplete, Lacking, Refusal, Unclear, unclear
from rules.model.records import replace
from rules.model.terms import PLAYERS, Term
from rules.model.text import check_text, fold
from rules.model.whereabouts import elsewhere

MOST_OFFERED = 4
NOT_CERTAIN = N_("That is not certain. Do you mean {lines:commands}?")
_ARTICLES = Term("the", "el", "a", "an", "la", "los", "las", "un", "una", "unos", "unas")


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
    return LineReader(analysis).understand(typed)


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


class LineReader:
    """Judges the search's guesses at a line by previewing each against one scene."""

    def __init__(self, analysis: SceneAnalysis) -> None:
        self._analysis = analysis
        self._plain = analysis.context()
        self._loose = replace(self._plain, phrasebook=for_the_screen(analysis.pack), slots={})

    def understand(self, typed: str) -> Meaning:
        """Return what a line means. A final full stop counts only in the GM's own text. Raises `Refusal`."""
        typed = check_text(typed.replace("\t", " "), limits.LINE_LETTERS).strip()
        bare = without_final_stop(typed)
        meaning = self._checked_meaning(bare)
        if bare != typed and meaning.reading.ends_in_text:
            with suppress(Refusal):
                return self._checked_meaning(typed)
        return meaning

    def _checked_meaning(self, typed: str) -> Meaning:
        """Return what a line means by the rewrites, or else by the sheet of whoever it names first.

        Raises `Refusal`.
        """
        try:
            meaning = self._by_the_rewrites(typed)
        except Refusal as refusal:
            if question := question_about(typed, self._loose):
                raise question from None
            if lines := self.working(readings := with_exceptions_made(typed, self._loose)):
                if len(readings) > 1:
                    raise unclear(*lines) from None
                return replace(self._checked_meaning(lines[0]), is_spelt_out=True)
            if not (deed := deed_in(typed, self._loose)):
                self._check_nobody_is_away(typed, refusal)
                self._check_not_for_one_of_a_group(typed, refusal)
                raise
            meaning = self._by_the_sheet(deed, typed, refusal)
        else:
            self._check_no_ability_is_passed_over(typed, meaning)
        check_user_is_spared(meaning.reading.command(), self._plain)
        self._check_doer_lives(typed, meaning)
        check_attacker_is_armed(meaning.reading.command(), self._plain)
        self._check_difficulty_is_meant(typed, meaning)
        check_everyone_is_meant(typed, meaning.reading.command(), self._plain)
        if meaning.is_spelt_out:
            check_experience_is_not_stashed(meaning.reading.command(), self._plain)
            if line := with_the_strikers_kind(typed, meaning.reading.command(), self._loose):
                return replace(self._by_the_rewrites(line), is_spelt_out=True)
        return meaning

    def _check_difficulty_is_meant(self, typed: str, meaning: Meaning) -> None:
        """Ask whether a very low difficulty is the successes needed, unless it has its equals sign."""
        words = Words(typed)
        keys = (word.key for word in words.ahead(len(words)) if word.key)
        if meaning.preview.as_a_need and not any(map(DIFFICULTY.term.matches, keys)):
            raise unclear(meaning.preview.as_a_need, spelling.spell(meaning.reading.command(), self._plain))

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
            raise Unclear(NOT_CERTAIN, lines=lines)
        verbs = (verb for word in typed.split()[:2] for verb in verbs_said_by(word, self._loose))
        is_a_use = any(verb.term.en == "use" for verb in verbs)
        if is_a_use and (deed.unknown or isinstance(otherwise, Unclear)):
            raise otherwise
        if otherwise.lines and not tried.obstacles and isinstance(tried.misfits[0], Incomplete):
            raise otherwise  # the game's own rewrites offer what the sentence lacks
        raise (tried.obstacles or tried.misfits)[0]

    def _check_no_ability_is_passed_over(self, typed: str, meaning: Meaning) -> None:
        """Refuse a sentence that names an ability, such as `tail attack`, and also reads in another way."""
        if not meaning.is_spelt_out or meaning.reading.verb.term.en == "use":
            return
        if (deed := deed_in(typed, self._loose)) and deed.is_named_in_full:
            tried = self._sift(deed.guesses, typed, is_bold=False)
            if lines := [*tried.meant, *tried.offered]:
                raise unclear(*lines, meaning.line)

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
                    if not self._begins_with_a_verb_and_a_name(typed):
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

    def _begins_with_a_verb_and_a_name(self, typed: str) -> bool:
        """Whether a line's first word is both, as `cura` may be, so that its boldest readings count too."""
        words = Words(typed)
        return bool(verbs_said_by(words.peek().raw, self._loose)) and Who().surely_starts(words, self._loose)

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
            return Unclear(NOT_CERTAIN, lines=lines)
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
            return self._not_understood(typed, filled["rest"])
        try:
            parser.parse(typed, self._loose)
        except Refusal as refusal:
            if tried.misfits and "verbs" not in refusal.message.values:
                return tried.misfits[0]
            first, _, rest = typed.partition(" ")
            return self._not_understood(typed, rest) if rest and _ARTICLES.matches(first) else refusal
        return tried.misfits[0]

    def _not_understood(self, typed: str, rest: str) -> Refusal:
        """Return the refusal of a sentence, which blames its first word that means nothing here, if any."""
        scene = self._plain.scene
        things = (*known_things(scene), *things_in_the_notes(scene))
        unknown = skim(opened(typed, self._loose), self._loose).unknown
        unknown = unknown or [word.rstrip(",") for word in rest.split() if not is_filler(word)]
        blamed = [
            word for word in unknown if not (_ARTICLES.matches(word) or things_with_words(word, things))
        ]
        if not blamed:
            return Refusal("Not all of that fits. `help` lists the commands.")
        return Refusal(
            N_('"{word}" is not understood. Try a verb first, as in `damage Ana 5`.')
            if self._plain.pack.health
            else N_('"{word}" is not understood. Try a verb first, such as `roll`, `use` or `mark`.'),
            word=blamed[0],
        )

    def _sift(self, guesses: Iterable[Guess], typed: str, *, is_bold: bool) -> _Tried:
        """Preview each guess, and sort them by how it goes.

        A bold one that draws a remark is only offered, and so is a sentence that would coin a word.
        """
        tried = _Tried()
        for guess in dict.fromkeys(guesses):
            command = None
            try:
                reading = parser.read(guess.line, self._loose)
                if is_bold and names_someone_by_chance(guess.line, reading):
                    continue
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
            if (
                coined
                and is_bold
                and (coins_a_qualifier(command) or coins_nonsense(command, typed, self._loose))
            ):
                continue
            if coined and (not guess.may_coin or (is_bold and coins_rashly(command, self._plain))):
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
    blamed = set(pieces(str(refusal.message.values.get("word", ""))))
    was_put_in = blamed and blamed <= set(pieces(line)) and blamed.isdisjoint(pieces(typed))
    if not was_put_in or refusal.lines or type(refusal) is not Refusal:
        return refusal
    if verb := refusal.message.values.get("verb"):
        return Refusal("Not all of that fits. For example: {verb:example}", verb=verb)
    return Refusal("Not all of that fits. `help` lists the commands.")


def pieces(text: str) -> list[str]:
    """Return a text's runs of letters and of figures, folded."""
    return [fold(piece) for piece in re.findall(r"[^\W\d]+|[0-9]+", text)]
