"""Reads fifth-edition stat blocks from their words, in English or Spanish.

`boundaries` finds each block in a text, and `layout` sorts its lines into a `Block`, as `exports` does with
JSON. `sheets` makes a character of that, from its `numbers`, `defences` and `actions`. `leftovers`
then compares the two, so that whatever was not used is reported and marked.
"""
