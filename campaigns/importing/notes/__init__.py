"""A GM's own notes, in Markdown or plain text."""
