"""Showing the game: the live screen, the players' screen, the command line, both languages."""
