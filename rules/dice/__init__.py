"""Dice: the seeded generator, and amounts such as `4d6kh3 + 2`."""
