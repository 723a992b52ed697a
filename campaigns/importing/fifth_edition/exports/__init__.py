"""Monsters, characters and spells in the JSON of other programs."""
