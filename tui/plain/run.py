"""Commands from standard input: from a pipe for scripts, or prompted at a terminal."""

import sys
from collections.abc import Iterable, Iterator
from typing import Any

import msgspec

from campaigns.game import Game
from rules.dice.rolls import Request, RollsNeeded
from rules.language.results import read_result
from rules.language.syntax import usage
from rules.model import limits
from rules.model.messages import Refusal
from rules.model.results import TableResult
from rules.model.terms import HELP, QUIT, SHOW
from rules.packs.shelf import pack_of
from rules.play import Applied
from rules.views.commands import verbs_by_heading
from rules.views.gm import GmView
from rules.views.script import report, report_step
from tui.plain.show import describe
from tui.words import rolls
from tui.words.catalogue import _, language
from tui.words.phrases import say, tr


def print_json(value: Any) -> None:
    print(msgspec.json.encode(value).decode(), flush=True)


def run(game: Game, *, as_json: bool) -> None:
    interactive = sys.stdin.isatty()
    game.refresh()
    _tell_notices(game)
    if interactive:
        print(_("Type commands; also `show`, `help` and `quit`."))
    for number, line in enumerate(_prompted() if interactive else _piped(), 1):
        line = line.strip()
        if QUIT.matches(line[: limits.NAME_LETTERS]):
            break
        try:
            if line and not line.startswith("#"):
                carry_out(game, line, as_json=as_json, interactive=interactive)
        except Refusal as refusal:
            if not interactive:
                raise Refusal("Line {line}: {problem}", line=number, problem=refusal.message) from None
            print(say(refusal.message), file=sys.stderr)
        finally:
            _tell_notices(game)


def _piped() -> Iterator[str]:
    sys.stdin.reconfigure(encoding="utf-8-sig", errors="surrogateescape")  # type: ignore[union-attr]
    return iter(lambda: sys.stdin.readline(limits.LINE_LETTERS + 2), "")


def _prompted() -> Iterator[str]:
    try:
        while True:
            yield input("> ")
    except EOFError:
        print()


def _tell_notices(game: Game) -> None:
    while game.notices:
        print(say(game.notices.pop(0)), file=sys.stderr)


def carry_out(game: Game, line: str, *, as_json: bool, interactive: bool) -> None:
    word = line[: limits.NAME_LETTERS]
    if HELP.matches(word):
        listing = (
            f"{usage(verb, language())}\n    {_(verb.help)}"
            for each in verbs_by_heading(pack_of(game.campaign)).values()
            for verb in each
        )
        print(*listing, sep="\n", file=sys.stderr if as_json else sys.stdout)
    elif SHOW.matches(word):
        game.refresh()
        if as_json:
            print_json(report(game.campaign))
        else:
            print(*describe(game.campaign), sep="\n")
    else:
        steps = _asking(game, line) if interactive else _refusing(game, line)
        (_print_report if as_json else _print_events)(steps)


def _print_events(steps: Iterable[Applied]) -> None:
    for step in steps:
        print(*(say(event.message) for event in step.events), sep="\n", flush=True)


def _print_report(steps: Iterable[Applied]) -> None:
    made, told = [], []
    for step in steps:
        made += step.rolls
        told = step.events
    print_json(
        report_step(step.campaign, made, step.verdict) | {"said": [say(each.message) for each in told]}
    )


def _refusing(game: Game, line: str) -> Iterator[Applied]:
    try:
        yield from game.steps(line, whole=True)
    except RollsNeeded as needed:
        view = GmView(game.campaign)
        missing = [needed.requests[at] for at in needed.owed]
        raise Refusal(
            "The table must roll first: {rolls:all}. Give results with `rolled {who:quoted} N`, "
            "or let the program roll with `set {who:quoted} dice=auto`.",
            rolls=[f"{view.cast[each.who].name} ({say(each.wording())})" for each in missing],
            who=view.cast[missing[0].who].name,
        ) from None


def _asking(game: Game, line: str) -> Iterator[Applied]:
    answers: dict[int, TableResult] = {}
    while True:
        try:
            for step in game.steps(line, answers=answers, seen=game.campaign if answers else None):
                line, answers = step.rest, {}
                yield step
            return
        except RollsNeeded as needed:
            at = needed.owed[0]
            answers[at] = _ask(GmView(game.campaign), needed.requests[at])


def _ask(view: GmView, request: Request) -> TableResult:
    while True:
        try:
            typed = read_result(
                input(
                    tr("{roll} (or auto): ", roll=rolls.owed(view.cast[request.who].name, request))
                ).strip(),
                view.pack,
            )
            request.check(typed, view.cast[request.who].name)
            return typed
        except Refusal as refusal:
            print(say(refusal.message), file=sys.stderr)
        except (EOFError, KeyboardInterrupt):
            raise Refusal("Put off.") from None
