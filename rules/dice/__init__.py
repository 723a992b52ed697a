"""Dice: amounts such as `4d6kh3 + 2`, the kinds of roll, and the seeded generator."""
