"""Weapons, and attacks from the first die to the damage."""
