"""The command language: words, the kinds of argument, and how a verb is declared and read."""
