"""Keeping the game: the TOML file, its history and lock, import, and the bundled campaigns."""

from campaigns.game import Game
from campaigns.library import load
from campaigns.store import create

__all__ = ["Game", "create", "load"]
