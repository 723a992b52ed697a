"""Keeping the game: the TOML file, its history and lock, import, and the bundled campaigns."""

from campaigns.files import load
from campaigns.game import Game
from campaigns.store import create

__all__ = ["Game", "create", "load"]
