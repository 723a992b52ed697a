"""The calls that print lines and need no terminal."""
