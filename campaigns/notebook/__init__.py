"""The GM's own notes, read as they are: their files, their sections, and what can be acted on in them."""
