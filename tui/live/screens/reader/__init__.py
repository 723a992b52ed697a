"""The reader of the GM's own notes."""

from tui.live.screens.reader.mode import open_reader

__all__ = ["open_reader"]
