"""Reads fifth-edition stat blocks from their words, in English or Spanish.

`boundaries` finds each block in a text, and `layout` sorts its lines into a `Block`, as `exports` does with
JSON. `sheets` makes a character of that, from its `numbers`, `defences` and `actions`.
"""
