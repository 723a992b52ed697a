"""The corrections of the last step that a line such as `no, it was 4` or `no, it was Bo` asks for."""

import re
from itertools import dropwhile

from campaigns.game import Game
from rules.dice.rolls import RollsNeeded
from rules.language import parser
from rules.language.skimming import skim
from rules.language.spelling import spell
from rules.language.verb import Command, Mention
from rules.language.who import Who
from rules.language.words import Words
from rules.model.messages import Refusal
from rules.model.terms import Term
from rules.model.work import finish
from rules.play import in_language
from rules.views.commands import FIX, Correction
from rules.views.gm import GmView
from tui.words.catalogue import language

_A_NUMBER = re.compile(r"(?<=[ =])[0-9]+(?= |$)")
_IT_WAS = Term("was", "era", "eran", "were", "fue", "fueron", "meant", *FIX.term.spellings)
_SORRY = Term("no", "perdón", "mejor", "sorry", "oops", "actually", "wait", "it", "that", "they", "i", "a")


def fixes_asked_for(game: Game, typed: str) -> list[str]:
    """Return each `fix` of the last step that a line may ask for: of its one number, or of someone in it."""
    if FIX.term.matches(typed.removesuffix(" 1")):  # there the number is the step
        return []
    said = list(dropwhile(_SORRY.matches, typed.replace(",", " ").rstrip(".!").split()))
    if len(said) < 2 or not _IT_WAS.matches(said[0]):
        return []
    try:
        return _fixes(game, said[1:])
    except (Refusal, RollsNeeded):
        return []


def _fixes(game: Game, said: list[str]) -> list[str]:
    """Return the fixes for what the GM says that it was. A line that changes more than one thing has none."""
    past = finish(game.past_step(1))
    line = in_language(past.before, past.entry.commands[0].line, language())
    context = GmView(past.before, language()).context()
    known = skim(" ".join(said), context)
    people = [mention for mention in parser.mentions(line, context) if isinstance(mention.kind, Who)]
    named = {mention.value for mention in people}
    others = [name for name in known.names if Who().first_of(Words(name), context) not in named]
    numbers = [word for word in said if word.isdecimal()]
    fix = f"{FIX.term.spoken(language())} 1"
    if known.unknown:
        return []
    if len(others) == 1 and not known.others:
        return [f"{fix} {_with_instead(line, mention, others[0])}" for mention in reversed(people)]
    if others or len(numbers) != 1:
        return []
    dice = enumerate(past.dice(game.for_replays), 1)
    amounts = [(place, die.recalled.amount) for place, die in dice if die.recalled.amount]
    if len(amounts) == 1 and amounts[0][1].lowest <= int(numbers[0]) <= amounts[0][1].highest:
        correction = Correction("roll", numbers[0], amounts[0][0])
        now = GmView(game.campaign, language()).context()
        return [spell(Command(FIX, {"steps": 1, "correction": correction}), now)]
    mended, changes = _A_NUMBER.subn(numbers[0], line)
    return [f"{fix} {mended}"] if changes == 1 and mended != line else []


def _with_instead(line: str, mention: Mention, name: str) -> str:
    """Return a line with another name in place of one that it mentions."""
    return f"{line[: mention.start]}{name} {line[mention.end :]}".strip()
