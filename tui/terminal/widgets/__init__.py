"""The regions of the screen. Each draws its part of a `Display`, and holds no state of the game."""
