"""From an offer to the lines that the GM sees, and from those to one step that also ticks it."""

from collections.abc import Iterable, Sequence

from msgspec import Struct

from campaigns.game import Game
from campaigns.notebook.offers.offer import NotesOffer, TableRow
from campaigns.notebook.offers.used import ticking
from rules.language.spelling import spell
from rules.language.verb import Context
from rules.language.words import Word, Words, quote
from rules.mechanics import RULEBOOK
from rules.model.events import Event
from rules.model.messages import Refusal
from rules.model.scene import Scene
from rules.model.terms import THEM, TRAIT, YES, Term
from rules.packs.shelf import pack_of
from rules.views.commands import ROW_ROLLED


class NeedsSomeone(Refusal):
    """An offer is for someone, and nobody has been named."""


class Outcome(Struct, frozen=True):
    """What came of an offer: its events, and the row that came up if it was a table."""

    events: list[Event]
    row: TableRow | None = None


def _placeholder(line: str, term: Term) -> Word | None:
    """Return the `them` or the `trait` that is to be filled in, if a line has one.

    After `when` or `else`, `them` is whoever has failed, which the rules work out for themselves.
    """
    words = Words(line)
    for word in words.ahead(len(words)):
        if word.raw in ("when", "else"):
            break
        if word.raw == term.en:
            return word
    return None


def _lines_of(offer: NotesOffer) -> list[str]:
    """Return an offer's commands as they were found."""
    return offer.command.split("\n") if offer.command else []


def needs_someone(offer: NotesOffer) -> bool:
    """Return whether an offer must be told whom to act on."""
    return any(_placeholder(line, THEM) for line in _lines_of(offer))


def needs_a_trait(offer: NotesOffer) -> bool:
    """Return whether an offer is a roll for which the notes name no trait."""
    return any(_placeholder(line, TRAIT) for line in _lines_of(offer))


def _filled(line: str, term: Term, value: str) -> str:
    """Return a line with a value in place of its placeholder, if it has that one."""
    word = _placeholder(line, term)
    return f"{line[: word.start]}{value} {line[word.end :].lstrip()}".strip() if word else line


def _with_its_words_in(language: str, line: str, game: Game) -> str:
    """Return a line that cannot be read as yet, with its verb and its keys in a language."""
    words = Words(line)
    first, *others = words.ahead(len(words))
    verb = RULEBOOK.lexicon(pack_of(game.campaign)).called(first.text)
    if not verb:
        return line
    for word in reversed(others):
        if word.key and (option := verb.option(word.key)):
            value = YES.spoken(language) if word.value.raw == YES.en else word.value.raw
            line = f"{line[: word.start]}{option.term.spoken(language)}={value}{line[word.end :]}"
    return verb.term.spoken(language) + line[first.end :]


def lines_for(game: Game, offer: NotesOffer, names: Sequence[str] = (), trait: str = "") -> list[str]:
    """Return the lines that carry out an offer for the people named, in the GM's language.

    Raises `NeedsSomeone` if it must ask who. A line that would be refused is still given, for the GM to
    mend, and one that lacks its trait ends where that is to be typed.
    """
    if not names and needs_someone(offer):
        raise NeedsSomeone("Say who this is for.")
    trial, spoken = game.trial(), []
    for written in _lines_of(offer):
        line = _filled(written, THEM, ",".join(map(quote, names)))
        if not trait and _placeholder(line, TRAIT):
            line = " ".join(_filled(line, TRAIT, "").split())
            spoken.append(_with_its_words_in(game.language, line, game) + " ")
            continue
        line = _filled(line, TRAIT, quote(trait))
        said = _with_its_words_in(game.language, line, game)
        try:
            command = trial.parse(line)
            said = spell(command, Context(Scene(trial.campaign), game.language))
            if len(spoken) + 1 < len(_lines_of(offer)):  # the next line may name what this one makes
                trial.command(command)
        except Refusal:
            pass  # the GM is told why when it is previewed or carried out
        spoken.append(said)
    return spoken


def row_rolled(offer: NotesOffer, events: Iterable[Event]) -> TableRow | None:
    """Return the row of an offered table that came up in a step, if one did."""
    totals = [event.values["total"] for event in events if event.code == ROW_ROLLED.code]
    return next((row for total in totals for row in offer.rows if row.lowest <= total <= row.highest), None)


def carry_out(game: Game, offer: NotesOffer, lines: Sequence[str]) -> Outcome:
    """Carry out an offer's lines and tick it, as one step or not at all. Raises `Refusal`.

    It cannot wait for the table's dice. Play a line that may need them as any other, and then `tick` it.
    """
    with game.batch() as batch:
        events = [event for line in lines for event in batch.command(batch.parse(line))]
        batch.command(batch.parse(ticking(offer)))
    return Outcome(events, row_rolled(offer, events))


def tick(game: Game, offer: NotesOffer) -> None:
    """Tick an offer whose line has just been played, so that one undo takes back both."""
    game.amend(ticking(offer), game.campaign)
