"""Bringing characters and templates in from other files, as one step or not at all."""

from collections.abc import Sequence
from pathlib import Path

from campaigns.game import Game
from campaigns.importing.files import read_file
from campaigns.importing.source import Request
from campaigns.importing.taking import take
from rules.model.messages import Message
from rules.packs.shelf import pack_of

__all__ = ["import_files"]


def import_files(
    game: Game, paths: Sequence[Path], *, templates: bool = False, name_column: str = ""
) -> list[Message]:
    """Returns what was taken and what was left. With `templates`, nobody joins the encounter."""
    request = Request(pack_of(game.campaign), templates, name_column)
    sources = [source for path in paths for source in read_file(path, request)]
    lines: list[Message] = []
    game.change(lambda step: lines.extend(take(step, sources, as_templates=templates)))
    return lines
