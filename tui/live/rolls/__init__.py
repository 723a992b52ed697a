"""The table's rolls: the grid that asks for them, and the ruling that settles a blow again."""
