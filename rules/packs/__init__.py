"""The games, as TOML; their reader; and what a pack makes of a character's sheet."""
