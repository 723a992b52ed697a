"""The players' answers for a turn that has yet to step. They are kept beside the history."""

import msgspec
from msgspec import Struct

from campaigns import disk
from campaigns.game import Game
from rules.model.messages import Refusal
from rules.model.results import TableResult

_FILE = "answers.json"


class TurnAnswers(Struct):
    """The results that players have sent in for one turn of one encounter."""

    game: str = ""  # the campaign's id
    encounter: str = ""
    turn: int = 0
    results: dict[str, TableResult] = {}  # by whatever tells the turn's rolls apart


def read_answers(game: Game) -> TurnAnswers:
    """Return the answers that were last saved. If they cannot be read, the players are asked again."""
    try:
        return msgspec.json.decode(disk.read_limited(game.store.folder.path / _FILE), type=TurnAnswers)
    except (OSError, Refusal, msgspec.DecodeError):
        return TurnAnswers()


def keep_answers(game: Game, answers: TurnAnswers) -> None:
    """Save the players' answers in the history folder. Raises `Refusal` if they cannot be written."""
    folder = game.store.folder
    try:
        with folder.locked():
            folder.write(folder.path / _FILE, msgspec.json.encode(answers))
    except OSError as error:
        raise Refusal(
            "Cannot create {file}: {cause}.", file=folder.path / _FILE, cause=disk.cause(error)
        ) from None
