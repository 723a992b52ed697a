"""Commands from standard input: from a pipe for scripts, or prompted at a terminal."""

import sys
from collections.abc import Iterable, Iterator
from typing import Any

import msgspec

from campaigns.game import Game
from rules.dice.called_dice import die_that_counts
from rules.dice.rolls import Request, RollsNeeded
from rules.language.results import read_result
from rules.language.syntax import usage
from rules.model import limits
from rules.model.messages import Refusal
from rules.model.results import TableResult
from rules.model.terms import HELP, QUIT, SHOW
from rules.packs.shelf import pack_of
from rules.play import Applied, parse
from rules.views.commands import ADD, verbs_by_heading
from rules.views.gm import GmView
from rules.views.script import report, report_step
from tui.plain.show import describe
from tui.words import rolls
from tui.words.catalogue import _, language
from tui.words.phrases import say, tr
from tui.words.rounds import use_rounds_of


def print_json(value: Any) -> None:
    """Print a value as one line of JSON, at once."""
    print(msgspec.json.encode(value).decode(), flush=True)


def run(game: Game, *, as_json: bool) -> None:
    """Play each line of standard input as a command.

    A refusal ends a script, and names the line. At a terminal it is only printed.
    """
    interactive = sys.stdin.isatty()
    game.refresh()
    _tell_notices(game)
    if interactive:
        print(_("Type commands; also `show`, `help` and `quit`."))
    may_mention_the_srd = not as_json
    for number, line in enumerate(_prompted_lines() if interactive else _piped_lines(), 1):
        line = line.strip()
        if QUIT.matches(line[: limits.NAME_LETTERS]):
            break
        try:
            if line and not line.startswith("#"):
                carry_out(game, line, as_json=as_json, interactive=interactive)
                if may_mention_the_srd and (remark := _on_the_srd(game, line)):
                    print(remark, file=sys.stderr)
                    may_mention_the_srd = False
        except Refusal as refusal:
            if not interactive:
                raise Refusal("Line {line}: {problem}", line=number, problem=refusal.message) from None
            print(say(refusal.message), file=sys.stderr)
        finally:
            _tell_notices(game)


def _on_the_srd(game: Game, line: str) -> str:
    """Return a remark on `turnkeeper download`, if a line has added a blank sheet for want of the SRD."""
    if not ADD.term.matches(line.split()[0]):
        return ""
    from campaigns import bestiary, library_files  # only `add` pays for the imports
    from campaigns.downloading.blanks import is_only_an_unknown_name

    edition = bestiary.edition_of(game.campaign)
    if not edition or library_files.has_srd(edition):
        return ""
    try:
        arguments = parse(game.campaign, line, game.language, game.ended).args
    except Refusal:  # it named a monster of the library, or it reads otherwise now that it has been played
        return ""
    if not is_only_an_unknown_name(arguments, game.campaign):
        return ""
    return tr("The sheet is blank. `turnkeeper download {edition}` gets the SRD's monsters.", edition=edition)


def _piped_lines() -> Iterator[str]:
    """Return the lines of piped input, read as UTF-8. A line that is too long is cut just past the limit."""
    sys.stdin.reconfigure(encoding="utf-8-sig", errors="surrogateescape")  # type: ignore[union-attr]
    return iter(lambda: sys.stdin.readline(limits.LINE_LETTERS + 2), "")


def _prompted_lines() -> Iterator[str]:
    """Yield the lines that are typed at a prompt, until the input ends."""
    try:
        while True:
            yield input("> ")
    except EOFError:
        print()


def _tell_notices(game: Game) -> None:
    """Print the game's waiting notices on standard error, and clear them."""
    while game.notices:
        print(say(game.notices.pop(0)), file=sys.stderr)


def carry_out(game: Game, line: str, *, as_json: bool, interactive: bool) -> None:
    """Carry out one line, which may be `help` or `show`, and print what came of it."""
    use_rounds_of(pack_of(game.campaign))
    word = line[: limits.NAME_LETTERS]
    if HELP.matches(word):
        print(*_help_entries(game), sep="\n", file=sys.stderr if as_json else sys.stdout)
    elif SHOW.matches(word):
        game.refresh()
        if as_json:
            print_json(report(game.campaign))
        else:
            print(*describe(game.campaign), sep="\n")
    else:
        steps = _steps_asking_for_rolls(game, line) if interactive else _steps_without_asking(game, line)
        if as_json:
            _print_report(steps)
        else:
            _print_events(steps)


def _help_entries(game: Game) -> Iterator[str]:
    """Yield the usage of each verb that the game has, with what it does on the line below."""
    for verbs in verbs_by_heading(pack_of(game.campaign)).values():
        for verb in verbs:
            yield f"{usage(verb, language())}\n    {_(verb.help)}"


def _print_events(steps: Iterable[Applied]) -> None:
    """Print each step's events in sentences, as soon as the step is played."""
    for step in steps:
        print(*(say(event.message) for event in step.events), sep="\n", flush=True)


def _print_report(steps: Iterable[Applied]) -> None:
    """Play all of a command's steps, and print one JSON report with all their rolls."""
    made, told = [], []
    for step in steps:
        made += step.rolls
        told = step.events
    print_json(
        report_step(step.campaign, made, step.verdict) | {"said": [say(event.message) for event in told]}
    )


def _steps_without_asking(game: Game, line: str) -> Iterator[Applied]:
    """Yield the steps of a script's line. It is refused if the table would have to roll."""
    try:
        yield from game.steps(line, whole=True)
    except RollsNeeded as needed:
        view = GmView(game.campaign)
        missing = [needed.requests[index] for index in needed.owed]
        raise Refusal(
            "The table must roll first: {rolls:all}. Give results with `rolled {who:quoted} N`, "
            "or let the program roll with `set {who:quoted} dice=auto`.",
            rolls=[f"{view.cast[request.who].name} ({say(request.wording())})" for request in missing],
            who=view.cast[missing[0].who].name,
        ) from None


def _steps_asking_for_rolls(game: Game, line: str) -> Iterator[Applied]:
    """Yield the steps of a typed line, and prompt for each roll that the table owes."""
    answers: dict[int, TableResult] = {}
    while True:
        try:
            for step in game.steps(line, answers=answers, seen=game.campaign if answers else None):
                line, answers = step.rest, {}
                yield step
            return
        except RollsNeeded as needed:
            index = needed.owed[0]
            answers[index] = _ask_for_roll(GmView(game.campaign), needed.requests[index])


def _ask_for_roll(view: GmView, request: Request) -> TableResult:
    """Prompt for a table roll until a valid result is typed. Ctrl+C or Ctrl+D puts the command off."""
    name = view.cast[request.who].name
    while True:
        try:
            text = input(tr("{roll} (or auto): ", roll=rolls.owed(name, request)))
            text = die_that_counts(request, text) or text
            typed = read_result(text.strip() or ("auto" if request.is_optional else ""), view.pack)
            request.check(typed, name)
            return typed
        except Refusal as refusal:
            print(say(refusal.message), file=sys.stderr)
        except (EOFError, KeyboardInterrupt):
            raise Refusal("Put off.") from None
