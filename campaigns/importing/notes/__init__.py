"""Reads a GM's own notes, in Markdown or plain text.

`sections` sorts a text into scenes and their items, and changes nothing. `scenes` carries those out in a
campaign, and `ledger` remembers what came from which file.
"""
