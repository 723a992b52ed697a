"""`todo` and `done`: the campaign's open threads, such as a promise or an unanswered question."""

import re
from collections.abc import Iterable
from typing import Any

from rules.engine.analysis import SceneAnalysis
from rules.engine.mechanic import Mechanic, Section
from rules.engine.step import Step
from rules.language.kinds import Text
from rules.language.params import TEXT, flag
from rules.language.phrases import word_before
from rules.language.verb import Context, Gone, Param, Verb
from rules.language.words import Words, in_quotes
from rules.mechanics.core.cast.sheets import VISIBLE
from rules.mechanics.core.menus import NOTE_KEY
from rules.model.events import EventKind, Remark, Tone
from rules.model.messages import N_, Refusal, unclear
from rules.model.records import replace
from rules.model.scene import Scene
from rules.model.state import Campaign
from rules.model.terms import SMALL_WORDS, Term
from rules.model.text import SHORTEST_START, fold
from rules.model.threads import Thread

OPENED = EventKind("thread-opened", N_("Secret thread {number}: {text}"), Tone.NOTICE)
OPENED_SEEN = EventKind("thread-opened-seen", N_("Still to do: {text}"), Tone.NOTICE, public=True)
OPENED_AHEAD = EventKind(
    "thread-opened-ahead", N_("Thread {number}, which the players will see when this scene opens: {text}")
)
CLOSED = EventKind("thread-closed", N_("Secret thread closed: {text}"), Tone.NOTICE)
CLOSED_SEEN = EventKind("thread-closed-seen", N_("Done: {text}"), Tone.GOOD, public=True)
STAYS_SECRET = Remark(
    "thread-stays-secret", N_("It is a secret. To show the players a thread, write {lines:commands}.")
)

_TODO = Term("todo", "pendiente")
# After `todo`, these make it the Spanish for "all", as in `todo el grupo`.
_AFTER_ALL = Term("el", "lo", "esto", "eso", "aquello", "su", "mi", "tu", "nuestro", "un")
_THE_PARTY = re.compile(r"(el +)?(grupo|mundo|equipo)\b", re.IGNORECASE)
_SPANISH_INFINITIVE = re.compile(r"\w*[aeií]r(se|le|les|lo|los|la|las)?")


def shown_to_players(campaign: Campaign) -> list[Thread]:
    """Return the open threads that the players may know of."""
    return [thread for thread in campaign.threads if thread.visible and not _is_held_back(thread, campaign)]


def _is_held_back(thread: Thread, campaign: Campaign) -> bool:
    """Return whether a thread waits for a scene that the players have not been shown."""
    if not thread.scene:
        return False
    scene = campaign.encounters.get(thread.scene)
    return not scene or scene.preparing or not (scene.opened or scene.id == campaign.current)


def _with_text(text: str, campaign: Campaign) -> Thread | None:
    """Return the open thread that has just this text, whatever its case and accents."""
    return next((thread for thread in campaign.threads if fold(thread.text) == fold(text)), None)


def _words_of(text: str) -> list[str]:
    """Return a text's words, folded and without punctuation."""
    return [fold(word) for word in re.findall(r"\w+", text)]


def _threads_meant(typed: str, campaign: Campaign) -> list[Thread]:
    """Return the thread with just this text, or else each that has all its words, whole or begun."""
    if whole := _with_text(typed, campaign):
        return [whole]
    wanted = [word for word in _words_of(typed) if not SMALL_WORDS.matches(word)]

    def has(thread: Thread, word: str) -> bool:
        may_be_begun = word.isalpha() and len(word) >= SHORTEST_START
        return any(own.startswith(word) if may_be_begun else own == word for own in _words_of(thread.text))

    return [thread for thread in campaign.threads if wanted and all(has(thread, word) for word in wanted)]


def _check_does_not_mean_all(words: Words, context: Context) -> None:
    """Refuse the words after `todo` if they may make it the Spanish for "all".

    To a GM who reads Spanish it is that in `todo arde`, but not before a capital or an infinitive.
    """
    first, rest = words.peek().raw, words.line[words.position :].strip()
    if party := _THE_PARTY.match(rest):
        raise Refusal(
            '"todo {words}" means the party, but the rest is not understood. Try a verb first.',
            words=party[0],
        )
    is_a_sentence = context.language == "es" and first.islower() and not _SPANISH_INFINITIVE.fullmatch(first)
    if is_a_sentence or _AFTER_ALL.matches(first):
        raise Refusal(
            '"todo" may mean "all" here. For a thread, write {lines:commands}.',
            lines=[context.line(_TODO.en, in_quotes(rest))],
        )


class ThreadText(Text):
    """The text of a new thread: a quotation before one last word, or else the rest of the line."""

    def take(self, words: Words, context: Context) -> str:
        """Take and return the text. Refuses the Spanish `todo` that means "all"."""
        first, start, shown = words.peek(), words.position, VISIBLE.spoken(context.language)
        if first.quoted and len(words) == 2:
            return super().take(Words(words.pop().raw), context)
        if not (first.quoted or context.by_id) and fold(word_before(words).raw) == _TODO.en:
            _check_does_not_mean_all(words, context)
        if len(words) == 2 and VISIBLE.matches(first.raw) and (quotation := words.peek(1)).quoted:
            words.drop(2)
            raise Refusal(
                "Write {lines:commands}.", lines=[words.with_instead(start, f"{quotation.raw} {shown}")]
            )
        text = super().take(words, context)
        before, _, last = text.rpartition(" ")
        if before and VISIBLE.matches(last) and not first.quoted:
            context.remarks.append(STAYS_SECRET(lines=[context.line(_TODO.en, in_quotes(before), shown)]))
        return text

    def spell(self, value: str, context: Context) -> str:
        """Return the text in quotes, so that `visible` can follow it."""
        return in_quotes(value)


class OpenThread(Text):
    """An open thread, by its number or some of its words.

    Its value is the thread's text, so that a correction which renumbers the threads closes no other.
    """

    def take(self, words: Words, context: Context) -> str:
        """Take the rest of the line, and return the text of the one thread that it can mean."""
        start, is_quoted, campaign = words.position, words.peek().quoted, context.scene.campaign
        typed = super().take(words, context)
        if context.by_id or (is_quoted and not _threads_meant(typed, campaign)):
            return typed  # it is looked for when the command runs
        if not campaign.threads:
            raise Refusal("No thread is open. `todo` opens one.")
        if not is_quoted and (number := re.fullmatch(r"#?([0-9]{1,9})", typed)):
            meant = [thread for thread in campaign.threads if thread.number == int(number[1])]
        else:
            meant = _threads_meant(typed, campaign)
        if len(meant) > 1:
            raise unclear(*(words.with_instead(start, in_quotes(thread.text)) for thread in meant))
        if not meant:
            listed = [f"{thread.number} ({thread.text})" for thread in campaign.threads]
            raise Refusal(
                'No open thread fits "{text}". These are open: {open:all}.', text=typed, open=listed
            )
        return meant[0].text

    def choices(self, context: Context) -> Iterable[str]:
        """Return the text of each open thread, in quotes."""
        return [in_quotes(thread.text) for thread in context.scene.campaign.threads]

    def spell(self, value: str, context: Context) -> str:
        """Return the thread's whole text, in quotes."""
        return in_quotes(value)

    def resolve(self, value: str, scene: Scene) -> Thread:
        """Return the thread that has this text. Raises `Gone` if none is open."""
        if thread := _with_text(value, scene.campaign):
            return thread
        raise Gone(value, N_("“{name}” is not an open thread."))


def _put(step: Step, thread: Thread, before: Thread | None) -> None:
    """Store a thread in place of the one `before`, or else after all the others."""
    campaign = step.campaign
    kept = tuple(thread if other is before else other for other in campaign.threads)
    last = max(campaign.last_thread, thread.number)
    step.campaign = replace(campaign, threads=kept if before else (*kept, thread), last_thread=last)


def todo(step: Step, text: str, visible: bool = False) -> None:
    """Run `todo`: open a thread, or show the players one that has been a secret."""
    campaign = step.campaign
    before = _with_text(text, campaign)
    if before and (not visible or before in shown_to_players(campaign)):
        raise Refusal("That is open already, as thread {number}.", number=before.number)
    numbers = [campaign.last_thread, *(thread.number for thread in campaign.threads)]
    number = before.number if before else max(numbers) + 1
    scene = step.encounter.id if visible and step.encounter.preparing else ""
    _put(step, Thread(number=number, text=text, visible=visible, scene=scene), before)
    if visible and not scene:
        step.tell(OPENED_SEEN, text=text)
    else:
        step.tell(OPENED_AHEAD if visible else OPENED, number=number, text=text)


def done(step: Step, thread: Thread) -> None:
    """Run `done`: close a thread. The players are told if they knew of it."""
    campaign = step.campaign
    step.tell(CLOSED_SEEN if thread in shown_to_players(campaign) else CLOSED, text=thread.text)
    step.campaign = replace(campaign, threads=tuple(other for other in campaign.threads if other != thread))


VERBS = (
    Verb(
        _TODO,
        N_("Keep an open thread, such as a promise. It is secret, unless `visible` follows it in quotes."),
        (replace(TEXT, kind=ThreadText()), flag(VISIBLE, N_("show on the players' screen"))),
        todo,
        NOTE_KEY,
        "tp",
    ),
    Verb(
        Term("done", "hecho"),
        N_("Close an open thread."),
        (
            Param(
                Term("thread", "asunto"), OpenThread(), N_("its number, or some of its words"), required=True
            ),
        ),
        done,
        NOTE_KEY,
        "dh",
    ),
)


class Threads(Mechanic):
    """The verbs that open and close threads, and the open ones in JSON."""

    section = Section.CAMPAIGN
    verbs = VERBS

    def settle(self, step: Step) -> None:
        """Tell the players of each thread whose prepared scene has opened."""
        for thread in step.campaign.threads:
            if thread.scene and not step.encounter.preparing and not _is_held_back(thread, step.campaign):
                _put(step, replace(thread, scene=""), thread)
                step.tell(OPENED_SEEN, text=thread.text)

    def on_ending(self, step: Step) -> None:
        """Tell of the threads that waited for this scene, if it was opened by the step before."""
        self.settle(step)

    def report(self, analysis: SceneAnalysis) -> dict[str, Any]:
        """Return the JSON key for the texts of the open threads."""
        return {"todo": [thread.text for thread in analysis.scene.campaign.threads]}
